//! Evaluates every kind of expression but the bang operators.

use super::build::DagParts;
use super::{Failure, Frame, Lazy, Machine, Outcome, fault};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::tablegen::program::{Expr, ExprId, Op};
use crate::tablegen::store::{Data, Datum, Run, Symbol};
use crate::tablegen::types::TypeData;

impl Machine<'_> {
    pub(super) fn eval(&mut self, id: ExprId, frame: Frame) -> Outcome {
        let expr = &self.program.exprs[id.0 as usize];
        if let Op::Constant(data) = expr.op {
            self.heap.steps += 1;
            return Ok(Datum { data, span: expr.span });
        }
        if let Some(value) = self.heap.constants[id.0 as usize] {
            self.heap.steps += 1;
            return Ok(value);
        }
        let mut outcome = self.descend(expr.span).map(|()| Data::Unset.at(expr.span));
        if outcome.is_ok() {
            outcome = self.compute(expr, frame);
            self.depth -= 1;
        }
        match outcome {
            Ok(value) if !expr.is_open => self.heap.constants[id.0 as usize] = Some(value),
            Err(Failure(Some(_))) => drop(self.failure_site.get_or_insert(frame.site)),
            _ => {}
        }
        outcome
    }

    pub(super) fn eval_all(&mut self, exprs: &[ExprId], frame: Frame) -> Outcome<Vec<Datum>> {
        let mut values = Vec::with_capacity(exprs.len());
        for &expr in exprs {
            values.push(self.eval(expr, frame)?);
        }
        Ok(values)
    }

    pub(super) fn eval_int(&mut self, expr: ExprId, frame: Frame) -> Outcome<i64> {
        let value = self.eval(expr, frame)?;
        self.int(value, self.program.expr(expr).span)
    }

    fn compute(&mut self, expr: &Expr, frame: Frame) -> Outcome {
        let (operands, span) = (self.program.operands(expr.operands), expr.span);
        match expr.op {
            Op::Constant(data) => Ok(data.at(span)),
            Op::Default => Ok(Data::Unset.at(span)),
            Op::Slot(slot) => self.force_slot(frame.slots + slot as usize, span),
            Op::Bound(index) => Ok(self.bound[self.bound.len() - 1 - index as usize]),
            Op::OwnField(name, guess) => match self.loop_variable(name, frame) {
                Some(value) => self.convert(value, expr.ty, span),
                None => self.own_field(frame.record, name, guess as usize, span),
            },
            Op::OwnRecord => Ok(Data::Def(self.unfinished[frame.record].id).at(span)),
            Op::OwnName => {
                let id = self.unfinished[frame.record].id;
                self.stringify(Data::Def(id).at(self.heap.store.record(id).span), span)
            }
            Op::Field(name) => self.eval(operands[0], frame).and_then(|record| self.field_of(record, name, span)),
            Op::Instance(class) => self.instance(class, operands, frame, span),
            Op::Convert => self.eval(operands[0], frame).and_then(|value| self.convert(value, expr.ty, span)),
            Op::SelectBits(bits) => self.select_bits(operands[0], bits, frame, span),
            Op::Bang(operator, ty) => self.operation(operator, ty, operands, frame, span),
            _ => self.eval_all(operands, frame).and_then(|values| self.combine(expr, values)),
        }
    }

    /// The value of the loop variable `name`, if the current def is made by that loop. As in llvm-tblgen, the variable
    /// hides a field of the same name, even within the def's classes.
    fn loop_variable(&self, name: Symbol, frame: Frame) -> Option<Datum> {
        let variable = self.loops.iter().rev().find(|variable| variable.0 == name)?;
        self.unfinished[frame.record].is_stated.then_some(variable.1)
    }

    /// Computes an expression that needs all of its operands.
    fn combine(&mut self, expr: &Expr, mut values: Vec<Datum>) -> Outcome {
        let span = expr.span;
        match expr.op {
            Op::Paste => {
                for value in &mut values {
                    *value = self.stringify(*value, span)?;
                }
                self.join_texts(&values, span)
            }
            Op::Dag => {
                let (mut args, mut names) = (Vec::new(), Vec::new());
                for pair in values[2..].chunks(2) {
                    args.push(pair[0]);
                    names.push(pair[1]);
                }
                self.new_dag(&DagParts { operator: values[0], operator_name: values[1], args, names }, span)
            }
            Op::Bits => {
                let mut bits = Vec::new();
                for (&value, &operand) in values.iter().zip(self.program.operands(expr.operands)).rev() {
                    match self.program.types.data(self.program.expr(operand).ty) {
                        &TypeData::Bits(width) => bits.extend((0..width).map(|index| self.bit(value, index))),
                        _ => bits.push(value),
                    }
                }
                self.new_bits(&bits, span)
            }
            Op::Interval => {
                let (first, last) = (self.int(values[0], span)?, self.int(values[1], span)?);
                if first < 0 || last < 0 {
                    return Err(fault(span, "the ends of a range cannot be negative"));
                }
                self.progression(first, if first <= last { 1 } else { -1 }, first.abs_diff(last) + 1, span)
            }
            Op::Element => self.element(values[0], values[1], span),
            Op::Slice => {
                let mut elements = self.elements(values[1], span)?;
                for element in &mut elements {
                    *element = self.element(values[0], *element, span)?;
                }
                self.new_list(&elements, span)
            }
            _ => self.new_list(&values, span),
        }
    }

    fn element(&self, list: Datum, index: Datum, span: Span) -> Outcome {
        let (elements, index) = (self.heap.store.items(self.list(list, span)?), self.int(index, span)?);
        let element = usize::try_from(index).ok().and_then(|index| elements.get(index)).copied();
        element.ok_or_else(|| fault(span, format!("a list of length {} has no element {index}", elements.len())))
    }

    /// One bit of a number or of `bits`; unset if there is no such bit.
    pub(super) fn bit(&self, value: Datum, index: u32) -> Datum {
        match value.data {
            Data::Bits(run) if index < run.len => self.heap.store.items(run)[index as usize],
            Data::Bit(_) | Data::FieldBit(..) if index == 0 => value,
            Data::Int(int) if index < i64::BITS => Data::Bit(int >> index & 1 == 1).at(value.span),
            _ => Data::Unset.at(value.span),
        }
    }

    fn select_bits(&mut self, operand: ExprId, indices: Run, frame: Frame, span: Span) -> Outcome {
        let indices = &self.program.bit_indices[indices.range()];
        let bits: Vec<Datum> = match self.program.expr(operand).op {
            // One bit of a field can be set from another, so the field as a whole must not be needed.
            Op::OwnField(name, _) if self.unfinished[frame.record].has_bit_lets(name) => {
                indices.iter().map(|&index| self.own_bit(frame.record, name, index, span)).collect::<Outcome<_>>()?
            }
            _ => {
                let value = self.eval(operand, frame)?;
                if !matches!(value.data, Data::Bits(_) | Data::Bit(_) | Data::Int(_) | Data::Unset) {
                    return Err(self.unusable(value, "a number", span));
                }
                indices.iter().map(|&index| self.bit(value, index)).collect()
            }
        };
        self.new_bits(&bits, span)
    }

    fn force_slot(&mut self, slot: usize, span: Span) -> Outcome {
        match self.slots[slot] {
            Lazy::Done(value) => Ok(value),
            Lazy::Failed => Err(Failure(None)),
            Lazy::Busy => {
                let message = format!("the value of `{}` depends on itself", self.sources.text(span));
                Err(Diagnostic::new(Code::UnresolvedField, span, message).into())
            }
            pending @ Lazy::Pending(expr, frame) => {
                self.slots[slot] = Lazy::Busy;
                let outcome = self.eval(expr, frame);
                self.slots[slot] = match &outcome {
                    Ok(value) => Lazy::Done(*value),
                    // A field that was declared with `field` tolerates this failure, but the next one may not.
                    Err(Failure(Some(error))) if error.code == Code::UnresolvedField => pending,
                    Err(_) => Lazy::Failed,
                };
                outcome
            }
        }
    }
}
