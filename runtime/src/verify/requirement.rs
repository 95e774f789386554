//! Checks a `Requires`, and fills in its message.

use opsmith_ods::schema::{Aspect, AttrKind, Finding, MessagePiece, OpPred, Part, Pred, Requirement, Transform};

use crate::constraints::pred::{Subject, Tester, failing_entry, integer_of};
use crate::constraints::relation::{agree, holds, listed};
use crate::constraints::{Parts, transformed};
use crate::context::{ArrayAttr, Attr, DYNAMIC, DenseArrayAttr, StringAttr, Type, VerifyResult};
use crate::dialect::Hooks;
use crate::ir::{Ir, Op};

#[inline]
pub(super) fn check(ir: &Ir, op: Op, hooks: Hooks, requirement: &Requirement) -> VerifyResult {
    if holds(ir, Parts::Of(op), hooks, requirement.pred) != Some(false) {
        return Ok(());
    }
    let message =
        worded(ir, op, requirement.message, &Failure { ir, op, hooks }.findings(requirement.pred).unwrap_or_default());
    Err(if requirement.names_the_op { op.error(ir, message) } else { op.plain_error(ir, message) })
}

/// What a message shows for a type or an attribute that is not there.
const NOTHING: &str = "nothing";

/// What the test that failed has to show.
#[derive(Default)]
pub(super) struct Findings {
    pub first: Option<String>,
    pub second: Option<String>,
    pub index: Option<usize>,
    pub entry: Option<String>,
}

impl Findings {
    pub fn compared(first: impl ToString, second: impl ToString) -> Self {
        Self { first: Some(first.to_string()), second: Some(second.to_string()), ..Self::default() }
    }
}

/// A message of the spec of `op`, filled in.
#[cold]
pub(super) fn worded(ir: &Ir, op: Op, message: &[MessagePiece], found: &Findings) -> String {
    Failure { ir, op, hooks: op.info(ir).hooks }.message(message, found)
}

struct Failure<'a> {
    ir: &'a Ir,
    op: Op,
    hooks: Hooks,
}

impl Failure<'_> {
    fn message(&self, message: &[MessagePiece], found: &Findings) -> String {
        let pieces = message.iter().map(|piece| match *piece {
            MessagePiece::Text(text) => Some(text.to_owned()),
            MessagePiece::Found(Finding::First) => found.first.clone(),
            MessagePiece::Found(Finding::Second) => found.second.clone(),
            MessagePiece::Found(Finding::Index) => found.index.map(|index| index.to_string()),
            MessagePiece::Found(Finding::Entry) => found.entry.clone(),
            MessagePiece::Types(part, transforms) => {
                let types = self.types(part).into_iter().map(|ty| transformed(self.ir, self.hooks, ty, transforms));
                let types: Vec<String> = types.map(|ty| self.quoted(ty)).collect::<Option<_>>()?;
                (!types.is_empty()).then(|| types.join(", "))
            }
            MessagePiece::Attr(slot) => self.attr_text(slot),
        });
        pieces.map(|piece| piece.unwrap_or_else(|| NOTHING.to_owned())).collect()
    }

    /// `pred` is known to fail.
    fn findings(&self, pred: &OpPred) -> Option<Findings> {
        let (ir, parts, hooks) = (self.ir, Parts::Of(self.op), self.hooks);
        let of_types = |first, second, index| {
            Some(Findings { first: self.quoted(first), second: self.quoted(second), index, entry: None })
        };
        let first_difference = |found: &[Type], wanted: &[Type]| {
            let index = (0..found.len().max(wanted.len())).find(|&index| found.get(index) != wanted.get(index))?;
            of_types(found.get(index).copied(), wanted.get(index).copied(), Some(index))
        };
        match *pred {
            OpPred::All(preds) => {
                self.findings(preds.iter().find(|pred| holds(ir, parts, hooks, pred) == Some(false))?)
            }
            OpPred::Any(preds) => self.findings(preds.last()?),
            OpPred::Compare(_, first, second) | OpPred::Not(&OpPred::Compare(_, first, second)) => {
                let [first, second] = [first, second].map(|it| parts.count(ir, it).map(|number| number.to_string()));
                Some(Findings { first, second, ..Findings::default() })
            }
            OpPred::TypeOf(part, pred) => {
                let types = self.types(part);
                let index = types.iter().position(|&ty| !Subject::Type(ty).may_satisfy(ir, hooks, pred))?;
                of_types(Some(types[index]), None, Some(index))
            }
            OpPred::AttrIs(slot, pred) => {
                let attr = parts.attr(ir, Part::Attr(slot))?;
                let index = failing_entry(Tester { cx: ir, hooks }, attr, pred);
                let entry = index.and_then(|index| self.entry_text(attr, index));
                Some(Findings { first: self.attr_text(slot), second: None, index, entry })
            }
            OpPred::Same(aspect, all) => {
                let mut types = all.iter().flat_map(|&part| self.types(part));
                let first = types.next()?;
                let shown = |ty: Type| if aspect == Aspect::ElementType { ty.element_or_self(ir) } else { ty };
                of_types(Some(shown(first)), types.find(|&ty| !agree(ir, aspect, first, ty)).map(shown), None)
            }
            OpPred::SameTypeLists(from, to) => first_difference(&self.types(to), &self.types(from)),
            OpPred::Derived(from, to, transforms) => {
                let (source, found) = (parts.types(ir, from).next()?, self.types(to));
                if let Some(wanted) = listed(ir, source, transforms) {
                    return first_difference(&found, wanted);
                }
                let wanted = transformed(ir, hooks, source, transforms);
                match found.iter().position(|&ty| Some(ty) != wanted) {
                    Some(index) => of_types(Some(found[index]), wanted, Some(index)),
                    None if transforms == [Transform::Spread] => {
                        let count = usize::try_from(crate::constraints::pred::element_count(ir, source)?).ok()?;
                        let (is_long, index) = (found.len() > count, found.len().min(count));
                        of_types(wanted.filter(|_| is_long), wanted.filter(|_| !is_long), Some(index))
                    }
                    None => None,
                }
            }
            OpPred::Not(_) | OpPred::Hook(_) | OpPred::HasBlock(_) | OpPred::Unknown => None,
        }
    }

    fn types(&self, part: Part) -> Vec<Type> {
        Parts::Of(self.op).types(self.ir, part).collect()
    }

    fn quoted(&self, ty: Option<Type>) -> Option<String> {
        ty.map(|ty| ty.quoted(self.ir).to_string())
    }

    /// An attribute that is declared as an integer shows as its number, or as its case of an enum. A string has no
    /// quotes.
    fn attr_text(&self, slot: u16) -> Option<String> {
        let ir = self.ir;
        let attr = self.op.slot_or_default(ir, slot.into())?;
        let pred = self.op.info(ir).schema?.attrs[usize::from(slot)].constraint.pred;
        let tests = if let Pred::All(tests) = pred { tests } else { std::slice::from_ref(pred) };
        let number = integer_of(ir, attr);
        let case = tests.iter().find_map(|test| match test {
            Pred::Case(of) => of.cases.iter().find(|case| Some(i128::from(case.value)) == number),
            _ => None,
        });
        Some(match (case, number) {
            (Some(case), _) => case.keyword.to_owned(),
            (_, Some(number)) if tests.contains(&Pred::Attr(AttrKind::Integer)) => number.to_string(),
            _ if let Some(text) = attr.cast::<StringAttr>(ir) => text.value(ir).to_owned(),
            _ => attr.display(ir).to_string(),
        })
    }

    fn entry_text(&self, array: Attr, index: usize) -> Option<String> {
        let ir = self.ir;
        let entry = match array.cast::<ArrayAttr>(ir) {
            Some(array) => *array.values(ir).get(index)?,
            None => array.cast::<DenseArrayAttr>(ir)?.get(ir, index)?,
        };
        Some(match integer_of(ir, entry) {
            Some(number) if number == DYNAMIC.into() => "dynamic".to_owned(),
            Some(number) => number.to_string(),
            None => entry.display(ir).to_string(),
        })
    }
}
