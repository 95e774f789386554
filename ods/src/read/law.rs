//! Reads the laws of `opsmith/Algebra.td`.

use super::Reader;
use super::traits::Listed;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::for_editors;
use crate::model::{Op, SPECIALS};
use crate::schema::Law;

impl<'a> Reader<'a, '_> {
    /// There is none after an error.
    pub(super) fn law(&mut self, op: &Op<'a>, listed: Listed<'a>) -> Option<Law> {
        let record = listed.record;
        if let Some(inner) = self.text(record, "undone") {
            return self.op_named(op, inner).map(Law::Undoes);
        }
        if let Some(name) = self.text(record, "source") {
            for_editors!(self.model.mentions.push((op.item.record, name)));
            let names = op.operands.iter().map(|it| it.name.text);
            let group = names.clone().position(|it| !it.is_empty() && it == name.text);
            if group.is_none() {
                let message = format!("`{}` has no operand named `{}`", op.name, name.text);
                self.error(Diagnostic::new(Code::UnknownPart, name.span, message).suggest(name.text, names));
            }
            return group.map(|group| Law::SameType(group as u16));
        }
        let special = |field| {
            let name = record.def(field)?.string("special")?;
            SPECIALS.iter().find(|it| it.name == name).map(|it| it.special)
        };
        let position = record.int("operand").filter(|it| matches!(it, 0 | 1)).map(|it| it as u16);
        let law = match (record.string("law"), position.zip(special("given")), special("gives")) {
            (Some("Identity"), Some((position, given)), None) => Law::Identity(position, given),
            (Some("Absorbing"), Some((position, given)), None) => Law::Absorbing(position, given),
            (Some("Gives"), Some((position, given)), Some(result)) => Law::Gives(position, given, result),
            (Some("SelfGives"), None, Some(result)) => Law::SelfGives(result),
            _ => {
                let message = format!("`{}` is not a law that opsmith knows", listed.listed_as);
                let help = "use a class of `opsmith/Algebra.td`, with its constants such as `ConstZero`";
                self.error(Diagnostic::new(Code::InvalidLaw, listed.span, message).help(help));
                return None;
            }
        };
        Some(law)
    }
}
