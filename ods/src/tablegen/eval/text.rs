//! The bang operators on strings.

use std::fmt::Write;

use regex_lite::{Regex, RegexBuilder};

use super::{Machine, Outcome, fault};
use crate::base::limits;
use crate::base::source::Span;
use crate::tablegen::operators::Operator;
use crate::tablegen::store::{Data, Datum};
use crate::tablegen::types::Type;

impl Machine<'_> {
    pub(super) fn text_operation(&mut self, operator: Operator, values: &[Datum], span: Span) -> Outcome {
        let text = match operator {
            Operator::StrConcat => return self.join_texts(values, span),
            Operator::Interleave => return self.interleave(values[0], values[1], span),
            Operator::Subst => return self.substitute(values[0], values[1], values[2], span),
            Operator::Substr => return self.substring(values, span),
            Operator::Find => return self.find(values, span),
            Operator::Match => {
                let regex = self.regex(values[1], self.text(values[0], span)?.len(), span)?;
                return Ok(Data::Bit(regex.is_match(self.text(values[0], span)?)).at(span));
            }
            Operator::ToLower => self.text(values[0], span)?.to_ascii_lowercase(),
            Operator::ToUpper => self.text(values[0], span)?.to_ascii_uppercase(),
            _ => self.repr(values[0], span)?,
        };
        self.new_text(&text, false, span)
    }

    fn interleave(&mut self, list: Datum, separator: Datum, span: Span) -> Outcome {
        let mut parts = Vec::new();
        for element in self.elements(list, span)? {
            if !parts.is_empty() {
                parts.push(separator);
            }
            parts.push(self.stringify(element, span)?);
        }
        self.join_texts(&parts, span)
    }

    fn substitute(&mut self, target: Datum, replacement: Datum, value: Datum, span: Span) -> Outcome {
        let (Data::Text(target), Data::Text(replacement), Data::Text(text)) =
            (target.data, replacement.data, value.data)
        else {
            return Ok(if self.is_same(target, value) { replacement } else { value });
        };
        self.charge(self.extent(value).0, span)?;
        let store = &self.heap.store;
        let count =
            if store.text(target).is_empty() { 0 } else { store.text(text).matches(store.text(target)).count() };
        if count == 0 {
            return Ok(value);
        }
        let kept = store.text(text).len() - count * store.text(target).len();
        self.reserve_text(kept.saturating_add(count.saturating_mul(store.text(replacement).len())), span)?;
        let store = &self.heap.store;
        let result = store.text(text).replace(store.text(target), store.text(replacement));
        self.new_text(&result, false, span)
    }

    /// The offset that an operator starts at, which is at most the length of `text`.
    fn start(&self, operator: Operator, text: &str, start: Option<&Datum>, span: Span) -> Outcome<usize> {
        let start = start.map_or(Ok(0), |&start| self.int(start, span))?;
        usize::try_from(start).ok().filter(|&start| start <= text.len()).ok_or_else(|| {
            fault(span, format!("`{}` cannot start at {start} in a string of length {}", operator.name(), text.len()))
        })
    }

    fn substring(&mut self, values: &[Datum], span: Span) -> Outcome {
        let id = self.text_id(values[0], span)?;
        let text = self.heap.store.text(id);
        let start = self.start(Operator::Substr, text, values.get(1), span)?;
        let len = values.get(2).map_or(Ok(i64::MAX), |&len| self.int(len, span))?;
        let len = u64::try_from(len).map_err(|_| fault(span, format!("`!substr` cannot take {len} bytes")))?;
        let end = start + len.min((text.len() - start) as u64) as usize;
        let part = text
            .get(start..end)
            .ok_or_else(|| fault(span, "`!substr` counts bytes, and here it splits a character"))?;
        let part = part.to_owned();
        self.new_text(&part, self.heap.store.texts[id.0 as usize].is_code, span)
    }

    fn find(&mut self, values: &[Datum], span: Span) -> Outcome {
        self.charge(self.extent(values[0]).0 + self.extent(values[1]).0, span)?;
        let (text, target) = (self.text(values[0], span)?, self.text(values[1], span)?);
        let start = text.ceil_char_boundary(self.start(Operator::Find, text, values.get(2), span)?);
        Ok(Data::Int(text[start..].find(target).map_or(-1, |distance| (start + distance) as i64)).at(span))
    }

    /// Compiles a pattern that is to search `bytes` bytes.
    pub(super) fn regex(&mut self, pattern: Datum, bytes: usize, span: Span) -> Outcome<Regex> {
        let text = self.text(pattern, span)?;
        // Matching takes the size of the text times that of the compiled pattern, which counted repetition multiplies.
        let size = if text.contains('{') { limits::REGEX_BYTES / 32 } else { text.len() + 1 };
        let regex = RegexBuilder::new(text).dot_matches_new_line(true).size_limit(limits::REGEX_BYTES).build();
        let regex = regex
            .map_err(|error| fault(span, format!("{} is not a regular expression: {error}", self.quote(pattern))))?;
        self.charge(size.saturating_mul(bytes + 16) / 8, span)?;
        Ok(regex)
    }

    /// A value as TableGen, and a record with all of its fields.
    pub(super) fn repr(&mut self, value: Datum, span: Span) -> Outcome<String> {
        let Data::Def(id) = value.data else {
            self.charge(self.extent(value).0, span)?;
            return Ok(self.view(value).to_string());
        };
        self.charge(self.heap.store.record(id).fields.iter().map(|field| self.extent(field.value).0).sum(), span)?;
        let (store, record) = (&self.heap.store, self.heap.store.record(id));
        let mut text = format!("{} {{", store.names.text(record.name));
        if !record.classes.is_empty() {
            text.push_str("\t//");
            text.extend(record.classes.iter().flat_map(|&class| [" ", store.class_name(class)]));
        }
        text.push('\n');
        let (tolerant, plain): (Vec<_>, Vec<_>) =
            record.fields.iter().copied().partition(|field| field.may_be_unresolved);
        for field in tolerant.into_iter().chain(plain) {
            let is_code =
                field.ty == Type::STRING && field.value.text().is_some_and(|id| store.texts[id.0 as usize].is_code);
            let ty = if is_code { "code".to_owned() } else { self.program.type_name(store, field.ty) };
            let keyword = if field.may_be_unresolved { "field " } else { "" };
            // Writing to a string cannot fail.
            let _ = writeln!(text, "  {keyword}{ty} {} = {};", store.names.text(field.name), self.view(field.value));
        }
        Ok(text + "}\n")
    }
}
