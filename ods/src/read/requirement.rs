//! Reads `Requires` with its message, and the numbers that predicates compare.

use super::op_pred::OwningTrait;
use super::pool::conjuncts;
use super::pred::too_large;
use super::transform::known_transforms;
use super::{Reader, spoken_name};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::for_editors;
use crate::base::leak::{leak, leak_slice, leak_str};
use crate::base::limits;
use crate::base::source::Span;
use crate::model::{Input, Name, Text};
use crate::schema::{Finding, Measure, MessagePiece, OpPred, Part, Pred, Quantity, Requirement};
use crate::tablegen::{Record, Value};

const FINDINGS: [(&str, Finding); 4] =
    [("0", Finding::First), ("1", Finding::Second), ("index", Finding::Index), ("entry", Finding::Entry)];

impl<'a> Reader<'a, '_> {
    pub(super) fn requirement(&mut self, holder: &mut OwningTrait<'a, '_>, record: Record<'a>) -> Requirement {
        let pred = record.value("predicate").map_or(OpPred::All(&[]), |pred| self.op_pred(holder, pred, 0));
        let mut summary = String::new();
        if let Some(pred) = record.def("predicate") {
            describe(pred, 0, &mut summary);
        }
        let message = match self.code(record, "message") {
            Some(text) => self.message(holder, text, &|finding| can_tell(&pred, finding)),
            None => derived_message(&summary, &pred),
        };
        Requirement {
            summary: leak_str(&summary),
            pred: leak(pred),
            message: leak_slice(message),
            names_the_op: record.flag("namesTheOp"),
        }
    }

    /// `None` if the number names something that the op does not have, which has then been reported.
    pub(super) fn quantity(
        &mut self,
        holder: &mut OwningTrait<'a, '_>,
        value: Value<'a>,
        depth: usize,
    ) -> Result<Option<Quantity>, Diagnostic> {
        holder.size += 1;
        if depth > limits::DEPTH || holder.size > limits::COUNT {
            return Err(too_large(holder.span));
        }
        let span = self.sources.first_authored([value.span(), holder.span]);
        let unreadable = || Diagnostic::new(Code::UnreadablePredicate, span, "this is not a number that opsmith knows");
        let record = value.as_def().ok_or_else(unreadable)?;
        if let Some(constant) = record.int("constant") {
            return Ok(Some(Quantity::Constant(constant)));
        }
        if record.is_a("SumOf") {
            let terms = record.list("terms").map(|term| self.quantity(holder, term, depth + 1));
            let terms: Option<Vec<Quantity>> = terms.collect::<Result<_, _>>()?;
            return Ok(terms.map(|terms| Quantity::Sum(leak_slice(terms))));
        }
        let name = self.text(record, "part").ok_or_else(unreadable)?;
        let measure = match record.string("measure").unwrap_or("") {
            "Length" => Measure::Length,
            "Rank" => Measure::Rank,
            "DynamicDims" => Measure::DynamicDims,
            "Dim" => Measure::Dim(record.int("index").ok_or_else(unreadable)?),
            "Elements" => Measure::Elements,
            "Width" => Measure::Width,
            "Inputs" => Measure::Inputs,
            "Results" => Measure::Results,
            "Symbols" => Measure::Symbols,
            "Value" => Measure::Value,
            "LargestEntry" => Measure::LargestEntry,
            "DynamicEntries" => Measure::DynamicEntries,
            _ => return Err(unreadable()),
        };
        let op = holder.op;
        let regions = op.regions.iter().map(|it| (it.name, it.variadic, "region"));
        let successors = op.successors.iter().map(|it| (it.name, it.variadic, "successor"));
        let is_named = |(it, _): &((Name, bool, &str), _)| !name.text.is_empty() && it.0.text == name.text;
        let mut lists = regions
            .zip((0..).map(Quantity::RegionsAfter as fn(u16) -> Quantity))
            .chain(successors.zip((0..).map(Quantity::SuccessorsAfter as fn(u16) -> Quantity)));
        match lists.find(is_named) {
            Some(((_, true, _), count)) if measure == Measure::Length => {
                for_editors!(self.model.mentions.push((op.item.record, name)));
                Ok(Some(count))
            }
            Some(((declared, _, role), _)) => {
                let message = format!("`{}` does not apply to {}", spoken_name(record), declared.described(role));
                let error = Diagnostic::new(Code::Unmeasurable, span, message).related(declared.span, "declared here");
                Err(error.note(format!("all that can be counted is the `LengthOf` a variadic {role}")))
            }
            None => Ok(self.part(holder, name).map(|part| Quantity::Of(measure, part))),
        }
    }

    /// `can_show` says what the check has to show when it fails.
    pub(super) fn message(
        &mut self,
        holder: &OwningTrait<'a, '_>,
        message: Text<'a>,
        can_show: &dyn Fn(Finding) -> bool,
    ) -> Vec<MessagePiece> {
        let (mut pieces, mut literal, mut rest) = (Vec::new(), String::new(), message.text);
        while let Some(brace) = rest.find(['{', '}']) {
            literal += &rest[..brace];
            rest = &rest[brace..];
            if rest.starts_with("{{") || rest.starts_with("}}") {
                literal += &rest[..1];
                rest = &rest[2..];
                continue;
            }
            let (start, len) = (message.text.len() - rest.len(), rest.find('}').unwrap_or(0) + 1);
            let span = if message.input == Input::Own {
                message.span_of(self.sources, start..start + len)
            } else {
                holder.span
            };
            if len == 1 {
                let error = Diagnostic::new(Code::InvalidMessage, span, "this brace of the message has no partner");
                self.error(error.help("double it to print a brace").fix(&rest[..1], &rest[..1].repeat(2)));
                break;
            }
            pieces.extend((!literal.is_empty()).then(|| MessagePiece::Text(leak_str(&std::mem::take(&mut literal)))));
            pieces.extend(self.placeholder(holder, Text { text: rest[1..len - 1].trim(), span, ..message }, can_show));
            rest = &rest[len..];
        }
        literal += rest;
        pieces.extend((!literal.is_empty()).then(|| MessagePiece::Text(leak_str(&literal))));
        pieces
    }

    /// What stands between two braces.
    fn placeholder(
        &mut self,
        holder: &OwningTrait<'a, '_>,
        written: Text<'a>,
        can_show: &dyn Fn(Finding) -> bool,
    ) -> Option<MessagePiece> {
        let Text { text, span, .. } = written;
        if let Some(&(_, finding)) = FINDINGS.iter().find(|(name, _)| *name == text) {
            if !can_show(finding) {
                let message = format!("the predicate can fail with nothing to show for `{{{text}}}`");
                let error = Diagnostic::new(Code::InvalidMessage, span, message)
                    .note("every test of an `And`, and the last of an `Or`, must have it");
                self.error(error.help("name a part instead, as in `{$name}`, or give each test its own `Requires`"));
            }
            return Some(MessagePiece::Found(finding));
        }
        let typed = text.strip_prefix("type(").and_then(|it| it.strip_suffix(')'));
        let parsed = typed.unwrap_or(text).split_once('$').and_then(|(before, after)| {
            let (name, after) = after.split_at(after.find([',', ')']).unwrap_or(after.len()));
            Some((name.trim(), known_transforms(&format!("{before}$_self{after}"))?))
        });
        let Some((name, transforms)) = parsed else {
            self.error(unknown_placeholder(holder, text, span));
            return None;
        };
        Some(match self.part(holder, Text { text: name, ..written })? {
            Part::Attr(slot) if typed.is_none() && transforms.is_empty() => MessagePiece::Attr(slot),
            part => MessagePiece::Types(part, self.checked_transforms(transforms, written)),
        })
    }
}

fn unknown_placeholder(holder: &OwningTrait, text: &str, span: Span) -> Diagnostic {
    let error = Diagnostic::new(Code::InvalidMessage, span, format!("a message has no placeholder `{{{text}}}`"));
    match holder.op.part_named(text) {
        Some(_) => error.help(format!("write `{{${text}}}`")).fix(text, &format!("${text}")),
        None => error.help("write `{0}`, `{1}`, `{index}`, `{entry}`, `{$name}` or a transform of `$name`"),
    }
}

/// Whether the runtime has `finding` to show, however `pred` fails.
fn can_tell(pred: &OpPred, finding: Finding) -> bool {
    let is_compared = matches!(finding, Finding::First | Finding::Second);
    match *pred {
        OpPred::All(preds) => preds.iter().all(|pred| can_tell(pred, finding)),
        OpPred::Any(preds) => preds.last().is_some_and(|pred| can_tell(pred, finding)),
        OpPred::Compare(..) | OpPred::Not(OpPred::Compare(..)) | OpPred::Same(..) => is_compared,
        OpPred::SameTypeLists(..) | OpPred::Derived(..) => finding != Finding::Entry,
        OpPred::TypeOf(..) => matches!(finding, Finding::First | Finding::Index),
        OpPred::AttrIs(_, pred) => finding == Finding::First || !is_compared && fails_at_an_entry(pred),
        OpPred::Not(_) | OpPred::Hook(_) | OpPred::HasBlock(_) => false,
        // It never fails, and may be what is left of a mistake.
        OpPred::Unknown => true,
    }
}

/// Whether `pred` asks nothing of the array as a whole, apart from its kind.
fn fails_at_an_entry(pred: &'static Pred) -> bool {
    let mut tests = conjuncts(pred).iter().filter(|it| !matches!(it, Pred::Attr(_) | Pred::AttrType(_))).peekable();
    tests.peek().is_some() && tests.all(|it| matches!(it, Pred::Each(_) | Pred::Sorted(_) | Pred::Distinct))
}

fn derived_message(summary: &str, pred: &OpPred) -> Vec<MessagePiece> {
    use Finding::{Entry, First, Index, Second};
    use MessagePiece::{Found, Text};
    let details: &[MessagePiece] = match [Entry, Second, First].into_iter().find(|&it| can_tell(pred, it)) {
        Some(Entry) => &[Text(" (entry #"), Found(Index), Text(" is "), Found(Entry), Text(")")],
        Some(Second) => &[Text(" ("), Found(First), Text(" vs "), Found(Second), Text(")")],
        Some(_) => &[Text(" (got "), Found(First), Text(")")],
        None => &[],
    };
    [&[Text(leak_str(&format!("failed to verify that {summary}")))], details].concat()
}

/// Adds a clause that says what `pred` asks for. A long one is cut short.
pub(super) fn describe(pred: Record, depth: usize, text: &mut String) {
    if depth > limits::DEPTH {
        return text.push('…');
    }
    if let Some(words) = own_words(pred) {
        return text.extend(words.chars().take(limits::MESSAGE_BYTES));
    }
    let children: Vec<Record> = pred.list("children").filter_map(Value::as_def).collect();
    let (before, between, children) = match children[..] {
        [_, ..] if pred.is_a("Neg") => ("it is false that ", " and ", children),
        [first, second] if pred.is_a("Or") && first.is_a("Neg") && own_words(first).is_none() => {
            let condition = first.list("children").filter_map(Value::as_def);
            ("if ", ", then ", condition.chain([second]).collect())
        }
        [_, ..] if pred.is_a("Or") => ("", " or ", children),
        [_, ..] if pred.is_a("And") => ("", " and ", children),
        _ => return text.push_str(&format!("`{}` holds", pred.string("path").unwrap_or(spoken_name(pred)))),
    };
    let is_nested = depth > 0 && (children.len() > 1 || !before.is_empty());
    text.extend([if is_nested { "(" } else { "" }, before]);
    for (position, &child) in children.iter().enumerate() {
        text.push_str(if position == 0 { "" } else { between });
        if text.len() > limits::MESSAGE_BYTES {
            return text.push('…');
        }
        describe(child, depth + 1, text);
    }
    text.push_str(if is_nested { ")" } else { "" });
}

fn own_words<'a>(pred: Record<'a>) -> Option<&'a str> {
    pred.string("words").filter(|words| !words.is_empty())
}
