//! Reads the arguments that are stored as a group of operands and an attribute.

use super::Reader;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::leak::{leak, leak_str};
use crate::model::{Op, Trait, TraitKind};
use crate::schema::{Composite, CompositeKind, Finding, InputRule, Part, Rule};
use crate::tablegen::{DagArg, Record};

/// The classes, each before its base.
const KINDS: [(&str, CompositeKind); 4] = [
    ("AffineBound", CompositeKind::AffineBound),
    ("AppliedMap", CompositeKind::AppliedMap),
    ("AppliedSet", CompositeKind::AppliedSet),
    ("MixedList", CompositeKind::MixedList),
];

/// The operands and the attribute that an entry of `arguments` stands for; nothing if it is no composite.
pub(super) fn parts_of(entry: DagArg<'_>) -> Vec<DagArg<'_>> {
    let record = entry.value.as_def().filter(|it| it.is_a("Composite") && !it.is_a("Constraint"));
    record.and_then(|it| it.dag("parts")).into_iter().flat_map(|parts| parts.args()).collect()
}

impl<'a> Reader<'a, '_> {
    /// The trait that stands for `entry`, if that is a composite whose parts `op` has.
    pub(super) fn composite(&mut self, op: &Op<'a>, entry: DagArg<'a>) -> Option<Trait<'a>> {
        let (record, name) = (entry.value.as_def()?, self.name(entry));
        let parts: Vec<_> = parts_of(entry).iter().map(|part| op.part_named(part.name?)).collect();
        let (class, kind) = KINDS.into_iter().find(|(class, _)| !parts.is_empty() && record.is_a(class))?;
        let ([Some(Part::Operand(operands)), Some(Part::Attr(slot))], false) = (&parts[..], name.text.is_empty())
        else {
            let message = format!("this `{class}` needs a name, and two more for the parts in which it is stored");
            let error = Diagnostic::new(Code::InvalidName, self.place(entry.value.span()), message);
            self.error(error.help(format!("write it as in `{class}<\"first\", \"second\">:$name`")));
            return None;
        };
        let inputs = match record.def("inputs").map(Record::name) {
            Some("AffineInputs") => InputRule::Affine,
            Some("AffineDimInputs") => InputRule::AffineDims,
            _ => InputRule::Any,
        };
        let wrong_count = self.own_message(op, record, "wrongCount", &[Finding::First, Finding::Second]);
        let composite =
            Composite { name: leak_str(name.text), kind, operands: *operands, slot: *slot, inputs, wrong_count };
        let (span, kind) = (name.span, TraitKind::Rule(Rule::Composite(leak(composite))));
        Some(Trait { name: class, listed_as: class, span, kind, prerequisites: Vec::new() })
    }
}
