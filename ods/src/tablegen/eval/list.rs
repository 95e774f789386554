//! The bang operators on lists.

use super::{Frame, Machine, Outcome, fault};
use crate::base::source::Span;
use crate::tablegen::operators::Operator;
use crate::tablegen::program::ExprId;
use crate::tablegen::store::{Data, Datum};
use crate::tablegen::types::Type;

impl Machine<'_> {
    pub(super) fn list_operation(&mut self, operator: Operator, values: &[Datum], span: Span) -> Outcome {
        let elements = match operator {
            Operator::Range => return self.range(values, span),
            Operator::Head | Operator::Tail => {
                let Some((head, tail)) = self.heap.store.items(self.list(values[0], span)?).split_first() else {
                    return Err(fault(span, format!("`{}` needs a list that is not empty", operator.name())));
                };
                if operator == Operator::Head {
                    return Ok(*head);
                }
                tail.to_vec()
            }
            Operator::ListSplat => {
                let count = self.int(values[1], span)?;
                let count = usize::try_from(count)
                    .map_err(|_| fault(span, format!("`!listsplat` cannot make {count} copies")))?;
                self.reserve_list(count, span)?;
                vec![values[0]; count]
            }
            Operator::ListFlatten => {
                let lists = self.elements(values[0], span)?;
                if lists.iter().all(|list| !matches!(list.data, Data::List(_))) {
                    return Ok(values[0]);
                }
                self.concatenate(&lists, span)?
            }
            Operator::ListRemove => {
                let (mut kept, removed) = (self.elements(values[0], span)?, self.elements(values[1], span)?);
                self.charge(kept.len().saturating_mul(removed.len()), span)?;
                kept.retain(|&item| !removed.iter().any(|&other| self.is_same(item, other)));
                kept
            }
            _ => self.concatenate(values, span)?,
        };
        self.new_list(&elements, span)
    }

    /// Whether `!eq` would hold; values that it cannot compare differ.
    pub(super) fn is_same(&mut self, left: Datum, right: Datum) -> bool {
        match (left.data, right.data) {
            (Data::Def(_), Data::Def(_)) | (Data::Text(_), Data::Text(_)) => {
                self.compare(left, right, left.span).is_ok_and(|order| order.is_eq())
            }
            _ => self.heap.store.int(left.data).is_some_and(|int| self.heap.store.int(right.data) == Some(int)),
        }
    }

    fn concatenate(&mut self, lists: &[Datum], span: Span) -> Outcome<Vec<Datum>> {
        let mut elements = Vec::new();
        for &list in lists {
            let run = self.list(list, span)?;
            self.reserve_list(elements.len() + run.len as usize, span)?;
            elements.extend_from_slice(self.heap.store.items(run));
        }
        Ok(elements)
    }

    fn range(&mut self, values: &[Datum], span: Span) -> Outcome {
        let int = |index: usize| self.int(values[index], span);
        let (start, end, step) = match (values[0].data, values.len()) {
            (Data::List(items), _) => (0, items.run.len.into(), 1),
            (_, 1) => (0, int(0)?, 1),
            (_, 2) => (int(0)?, int(1)?, 1),
            _ => (int(0)?, int(1)?, int(2)?),
        };
        if step == 0 {
            return Err(fault(span, "the step of `!range` cannot be 0"));
        }
        let count = if (start < end) == (step > 0) { start.abs_diff(end).div_ceil(step.unsigned_abs()) } else { 0 };
        self.progression(start, step, count, span)
    }

    pub(super) fn progression(&mut self, start: i64, step: i64, count: u64, span: Span) -> Outcome {
        self.reserve_list(usize::try_from(count).unwrap_or(usize::MAX), span)?;
        let element = |index: u64| Data::Int(start.wrapping_add(step.wrapping_mul(index.cast_signed()))).at(span);
        self.new_list(&(0..count).map(element).collect::<Vec<_>>(), span)
    }

    /// Evaluates the body of `!foreach`, `!filter` or `!foldl`.
    pub(super) fn eval_with(&mut self, variables: &[Datum], body: ExprId, frame: Frame) -> Outcome {
        self.bound.extend_from_slice(variables);
        let outcome = self.eval(body, frame);
        self.bound.truncate(self.bound.len() - variables.len());
        outcome
    }

    pub(super) fn map(&mut self, sequence: ExprId, body: ExprId, frame: Frame, span: Span) -> Outcome {
        let value = self.eval(sequence, frame)?;
        if self.program.expr(sequence).ty == Type::DAG {
            return self.map_dag(value, body, frame, span);
        }
        let mut elements = self.elements(value, span)?;
        for element in &mut elements {
            *element = self.eval_with(&[*element], body, frame)?;
        }
        self.new_list(&elements, span)
    }

    pub(super) fn filter(&mut self, list: ExprId, body: ExprId, frame: Frame, span: Span) -> Outcome {
        let list = self.eval(list, frame)?;
        let mut kept = Vec::new();
        for element in self.elements(list, span)? {
            let verdict = self.eval_with(&[element], body, frame)?;
            if self.int(verdict, span)? != 0 {
                kept.push(element);
            }
        }
        self.new_list(&kept, span)
    }

    pub(super) fn fold(&mut self, operands: &[ExprId], frame: Frame, span: Span) -> Outcome {
        let mut total = self.eval(operands[0], frame)?;
        let list = self.eval(operands[1], frame)?;
        for element in self.elements(list, span)? {
            total = self.eval_with(&[total, element], operands[2], frame)?;
        }
        Ok(total)
    }
}
