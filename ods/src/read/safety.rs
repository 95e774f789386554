//! Reads the condition of a `SpeculatableIf`.

use super::Reader;
use super::op_pred::OwningTrait;
use super::pred::not_data;
use super::requirement::describe;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::leak::{leak, leak_slice, leak_str};
use crate::base::limits;
use crate::model::Subject;
use crate::schema::{OpPred, Part, Pred, Rule, Safety};
use crate::tablegen::{Record, Value};

impl<'a> Reader<'a, '_> {
    pub(super) fn speculation(&mut self, holder: &mut OwningTrait<'a, '_>, record: Record<'a>) -> Rule {
        let errors = self.diagnostics.error_count();
        let safety = record.value("predicate").map_or(Safety::All(&[]), |pred| self.safety(holder, pred, 0));
        let mut clause = record.string("summary").unwrap_or("").to_owned();
        // Only a predicate that was read is known to be of a modest size.
        if let Some(pred) =
            record.def("predicate").filter(|_| clause.is_empty() && errors == self.diagnostics.error_count())
        {
            describe(pred, 0, &mut clause);
        }
        Rule::Speculates(leak_str(&clause), leak(safety))
    }

    fn safety(&mut self, holder: &mut OwningTrait<'a, '_>, value: Value<'a>, depth: usize) -> Safety {
        holder.size += 1;
        // What exceeds a limit is left to the reader of relations, which reports that.
        match value.as_def().filter(|_| depth <= limits::DEPTH && holder.size <= limits::COUNT) {
            Some(record) if record.is_a("KnownOperandPred") => {
                self.known_operand(holder, record).unwrap_or(Safety::Holds(&OpPred::Unknown))
            }
            Some(record) if record.is_a("And") || record.is_a("Or") => {
                let children = leak_slice(record.list("children").map(|child| self.safety(holder, child, depth + 1)));
                if record.is_a("And") { Safety::All(children) } else { Safety::Any(children) }
            }
            _ => Safety::Holds(leak(self.op_pred(holder, value, depth))),
        }
    }

    fn known_operand(&mut self, holder: &OwningTrait<'a, '_>, record: Record<'a>) -> Option<Safety> {
        let name = self.text(record, "operand")?;
        let Part::Operand(group) = self.part(holder, name)? else {
            let message = format!("`{}` of `{}` is not an operand", name.text, holder.op.name);
            self.error(Diagnostic::new(Code::UnknownPart, name.span, message));
            return None;
        };
        Some(match (record.string("knowledge"), self.text(record, "shaped")) {
            (Some("Constant"), _) => {
                let inner = record.value("inner").map(|inner| self.pred(inner, Subject::Attr, holder.span, 0));
                Safety::Constant(group, inner.unwrap_or(&Pred::All(&[])))
            }
            (Some("Dim"), Some(shaped)) => Safety::Dim(group, self.part(holder, shaped)?),
            (Some("Indices"), Some(shaped)) => Safety::Indices(group, self.part(holder, shaped)?),
            (Some("Sizes"), _) => Safety::Sizes(group),
            _ => {
                self.error(not_data(record, holder.span));
                return None;
            }
        })
    }
}
