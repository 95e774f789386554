//! Reads enums.

use super::{Reader, unqualified};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::leak::{leak, leak_slice, leak_str};
use crate::model::{Enum, EnumCase, EnumId};
use crate::schema;
use crate::tablegen::{Record, Value};

impl<'a> Reader<'a, '_> {
    pub(super) fn read_enum(&mut self, record: Record<'a>) {
        let name = record.string("className").unwrap_or("");
        self.begin(record, name);
        let width = record.int("bitwidth").unwrap_or(32);
        let bits = u8::try_from(width).ok().filter(|bits| (1..=64).contains(bits)).unwrap_or_else(|| {
            let message = format!("the enum `{name}` is {width} bits wide, but a width is from 1 to 64");
            self.error(Diagnostic::new(Code::EnumValue, self.place(record.span()), message));
            64
        });
        let cases: Vec<EnumCase> = record.list("enumerants").filter_map(|case| self.enum_case(case, bits)).collect();
        let schema = leak(schema::Enum {
            name: leak_str(record.string("cppType").filter(|_| self.is_foreign()).unwrap_or(name)),
            summary: leak_str(record.string("summary").unwrap_or("")),
            bits,
            cases: leak_slice(cases.iter().map(|case| schema::EnumCase {
                keyword: leak_str(case.keyword.text),
                value: case.value.cast_unsigned() & u64::MAX >> (64 - bits),
            })),
            flags: record.is_a("BitEnumBase").then(|| schema::Flags {
                separator: leak_str(record.string("separator").unwrap_or("|")),
                print_groups: record.flag("printBitEnumPrimaryGroups"),
            }),
        });
        let item = self.end();
        self.model.enums.push(Enum { item, schema, cases, is_non_exhaustive: record.flag("nonExhaustive") });
    }

    fn enum_case(&mut self, mention: Value<'a>, bits: u8) -> Option<EnumCase<'a>> {
        let span = self.place(mention.span());
        let case = mention.as_def().and_then(|record| {
            Some(EnumCase {
                symbol: self.text(record, "symbol")?,
                keyword: self.text(record, "str")?,
                value: record.int("value")?,
                span,
                is_group: record.classes().any(|class| class.ends_with("CaseGroup")),
            })
        });
        let Some(case) = case else {
            self.error(Diagnostic::new(Code::EnumValue, span, "a case needs a name, a value and a keyword"));
            return None;
        };
        let position = mention.as_def().and_then(|record| record.value("position"));
        if let Some((position, bit)) = position.and_then(|position| Some((position, position.as_int()?)))
            && !(0..i64::from(bits)).contains(&bit)
        {
            let message = format!("the case `{}` is at bit {bit}, but its enum has {bits} bits", case.symbol.text);
            let mut error = Diagnostic::new(Code::EnumValue, self.place(position.span()), message)
                .label(format!("expected a position from 0 to {}", bits - 1))
                .related(span, "listed here");
            if bit > 0 && bit.count_ones() == 1 {
                error = error.help(format!("if this is a mask, its position is {}", bit.trailing_zeros()));
            }
            self.error(error);
        }
        Some(case)
    }

    /// The enum with this Rust or C++ name; an own one if there are several.
    pub(super) fn find_enum(&self, path: &str) -> Option<EnumId> {
        let named =
            self.model.enums.iter().enumerate().filter(|(_, it)| unqualified(it.schema.name) == unqualified(path));
        let namespace = path.trim_start_matches("::").rsplit_once("::").map_or("", |it| it.0);
        let is_elsewhere = |it: &Enum| !crate::foreign::is_in_namespace(it.item.record, namespace);
        named.min_by_key(|(_, it)| (!it.item.is_own(), is_elsewhere(it))).map(|(index, _)| EnumId(index))
    }

    pub(super) fn enum_of_record(&self, record: Record<'a>) -> Option<EnumId> {
        self.model.enums.iter().position(|it| it.item.record == record).map(EnumId)
    }

    /// The enum that an `EnumValuePred` is about. A record cannot name itself, so this goes by name and cases.
    pub(super) fn enum_of_pred(&self, pred: Record<'a>) -> Option<EnumId> {
        let cases = |record: Record<'a>| record.list("enumerants").map(Value::as_def);
        let named = self
            .model
            .enums
            .iter()
            .enumerate()
            .filter(|(_, it)| pred.string("text") == Some(unqualified(it.schema.name)));
        named.min_by_key(|(_, it)| !cases(it.item.record).eq(cases(pred))).map(|(index, _)| EnumId(index))
    }
}
