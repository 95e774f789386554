//! The bang operators: which operands each needs, and those on numbers and records.

use std::cmp::Ordering;

use super::{BYTES_PER_STEP, Failure, Frame, Machine, Outcome, fault};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::order;
use crate::tablegen::operators::Operator;
use crate::tablegen::program::{ExprId, Op};
use crate::tablegen::store::{Data, Datum, RecordId};
use crate::tablegen::types::{Type, TypeData};

impl Machine<'_> {
    pub(super) fn operation(
        &mut self,
        operator: Operator,
        ty: Type,
        operands: &[ExprId],
        frame: Frame,
        span: Span,
    ) -> Outcome {
        match operator {
            Operator::If | Operator::Cond => self.choose(operands, frame, span),
            Operator::And | Operator::Or => self.connective(operator, operands, frame, span),
            Operator::Foreach => self.map(operands[0], operands[1], frame, span),
            Operator::Filter => self.filter(operands[0], operands[1], frame, span),
            Operator::Foldl => self.fold(operands, frame, span),
            Operator::Initialized => self.is_initialized(operands[0], frame, span),
            _ => self.eval_all(operands, frame).and_then(|values| self.apply(operator, ty, &values, span)),
        }
    }

    fn choose(&mut self, cases: &[ExprId], frame: Frame, span: Span) -> Outcome {
        for case in cases.chunks(2) {
            if case.len() == 1 || self.eval_int(case[0], frame)? != 0 {
                return self.eval(case[case.len() - 1], frame);
            }
        }
        let error = Diagnostic::new(Code::Evaluation, span, "no condition of this `!cond` holds");
        Err(error.help("add a last case, `true: ...`").into())
    }

    /// `!and` stops at an operand that has no bit set, and `!or` at one that has all.
    fn connective(&mut self, operator: Operator, operands: &[ExprId], frame: Frame, span: Span) -> Outcome {
        let decisive: i64 = if operator == Operator::And { 0 } else { -1 };
        let mut result = !decisive;
        for &operand in operands {
            let int = self.eval(operand, frame).and_then(|value| self.int(value, span))?;
            result = arithmetic(operator, result, int, span)?;
            if int == decisive {
                break;
            }
        }
        Ok(Data::Int(result).at(span))
    }

    fn is_initialized(&mut self, operand: ExprId, frame: Frame, span: Span) -> Outcome {
        let value = match self.program.expr(operand).op {
            Op::OwnField(name, guess) => self.own_value(frame.record, name, guess as usize, span)?.0,
            _ => self.eval(operand, frame)?,
        };
        Ok(Data::Int((!matches!(value.data, Data::Unset)).into()).at(span))
    }

    /// Computes an operator that needs all of its operands.
    fn apply(&mut self, operator: Operator, ty: Type, values: &[Datum], span: Span) -> Outcome {
        use Operator::*;
        let data = match operator {
            Add | Div | Mul | Shl | Sra | Srl | Sub | Xor => {
                let first = self.int(values[0], span)?;
                let step = |left, &right| arithmetic(operator, left, self.int(right, span)?, span);
                Data::Int(values[1..].iter().try_fold(first, step)?)
            }
            Not => Data::Int((self.int(values[0], span)? == 0).into()),
            LogTwo => match self.int(values[0], span)? {
                int @ 1.. => Data::Int(int.ilog2().into()),
                int => return Err(fault(span, format!("`!logtwo` needs a positive number, not {int}"))),
            },
            Eq | Ne | Lt | Le | Gt | Ge => {
                let order = self.compare(values[0], values[1], span)?;
                Data::Bit(match operator {
                    Eq => order.is_eq(),
                    Ne => order.is_ne(),
                    Lt => order.is_lt(),
                    Le => order.is_le(),
                    Gt => order.is_gt(),
                    _ => order.is_ge(),
                })
            }
            Size => Data::Int(self.size(values[0], span)?.into()),
            Empty => Data::Int((self.size(values[0], span)? == 0).into()),
            Isa => {
                let is_set = !matches!(values[0].data, Data::Unset);
                Data::Int((is_set && self.try_convert(values[0], ty)?.is_some()).into())
            }
            Exists => Data::Bit(self.def_named(values[0], span)?.is_some_and(|id| self.is_a(id, ty))),
            Cast => return self.cast(values[0], ty, span),
            Instances => return self.instances(ty, values.first().copied(), span),
            Head | Tail | ListConcat | ListFlatten | ListRemove | ListSplat | Range => {
                return self.list_operation(operator, values, span);
            }
            StrConcat | Interleave | Subst | Substr | Find | Match | ToLower | ToUpper | Repr => {
                return self.text_operation(operator, values, span);
            }
            _ => return self.dag_operation(operator, ty, values, span),
        };
        Ok(data.at(span))
    }

    /// The order of two numbers or strings. Records are only equal or not.
    pub(super) fn compare(&mut self, left: Datum, right: Datum, span: Span) -> Outcome<Ordering> {
        let identity = |machine: &Self, id| machine.heap.store.record(id).identity;
        match left.data {
            Data::Def(id) => Ok(identity(self, id).cmp(&identity(self, self.def(right, span)?))),
            Data::Text(id) => {
                self.heap.steps += self.extent(left).0 / 8;
                Ok(self.heap.store.text(id).cmp(self.text(right, span)?))
            }
            Data::Unset => Err(self.unusable(left, "a value to compare", span)),
            _ => Ok(self.int(left, span)?.cmp(&self.int(right, span)?)),
        }
    }

    fn size(&self, value: Datum, span: Span) -> Outcome<u32> {
        match value.data {
            Data::Text(id) => Ok(self.heap.store.texts[id.0 as usize].bytes.len),
            Data::Dag(id) => Ok(self.heap.store.dag(id).args.run.len),
            Data::List(items) => Ok(items.run.len),
            _ => Err(self.unusable(value, "a list, a string or a dag", span)),
        }
    }

    /// The def with a name. It fails in silence if an earlier error may have kept that def from being made.
    fn def_named(&mut self, name: Datum, span: Span) -> Outcome<Option<RecordId>> {
        self.charge(self.extent(name).0, span)?;
        let symbol = self.heap.store.names.find(self.text(name, span)?);
        match symbol.and_then(|symbol| self.heap.store.defs_by_name.get(symbol)) {
            None if symbol.map_or(self.heap.lacks_defs, |symbol| self.heap.is_poisoned(symbol)) => Err(Failure(None)),
            def => {
                self.has_missed_def |= def.is_none();
                Ok(def)
            }
        }
    }

    fn cast(&mut self, value: Datum, ty: Type, span: Span) -> Outcome {
        match (value.data, self.program.types.data(ty)) {
            (Data::Unset, _) => Ok(value),
            (_, TypeData::String) => self.stringify(value, span),
            (Data::Text(id), TypeData::Record(_)) => {
                let Some(def) = self.def_named(value, span)? else {
                    let store = &self.heap.store;
                    let message = format!("`!cast` finds no def named {}", self.quote(value).replace('"', ""));
                    let candidates =
                        store.defs.iter().filter(|&&def| self.is_a(def, ty)).map(|&def| store.record_name(def));
                    let span = self.sources.first_authored([span, value.span]);
                    return Err(Diagnostic::new(Code::UnknownName, span, message)
                        .suggest(store.text(id), candidates)
                        .into());
                };
                self.convert(Data::Def(def).at(self.sources.first_authored([span, value.span])), ty, span)
            }
            _ => self.convert(value, ty, span),
        }
    }

    fn instances(&mut self, ty: Type, pattern: Option<Datum>, span: Span) -> Outcome {
        self.charge(self.heap.store.defs.len(), span)?;
        let mut defs: Vec<RecordId> = self.heap.store.defs.iter().copied().filter(|&def| self.is_a(def, ty)).collect();
        let bytes: usize = defs.iter().map(|&def| self.heap.store.record_name(def).len()).sum();
        self.charge(bytes / BYTES_PER_STEP + 4 * defs.len(), span)?;
        if let Some(pattern) = pattern {
            let regex = self.regex(pattern, bytes, span)?;
            defs.retain(|&def| regex.is_match(self.heap.store.record_name(def)));
        }
        let mut keyed =
            Vec::from_iter(defs.into_iter().map(|def| (natural_key(self.heap.store.record_name(def)), def)));
        order::sort(&mut keyed);
        self.new_list(&keyed.iter().map(|&(_, def)| Data::Def(def).at(span)).collect::<Vec<_>>(), span)
    }
}

fn arithmetic(operator: Operator, left: i64, right: i64, span: Span) -> Outcome<i64> {
    Ok(match operator {
        Operator::Add => left.wrapping_add(right),
        Operator::Sub => left.wrapping_sub(right),
        Operator::Mul => left.wrapping_mul(right),
        Operator::And => left & right,
        Operator::Or => left | right,
        Operator::Xor => left ^ right,
        Operator::Div => {
            left.checked_div(right).ok_or_else(|| fault(span, format!("`!div` cannot divide {left} by {right}")))?
        }
        _ if !(0..64).contains(&right) => {
            return Err(fault(span, format!("`{}` shifts by 0 to 63 bits, not by {right}", operator.name())));
        }
        Operator::Shl => left << right,
        Operator::Sra => left >> right,
        _ => (left.cast_unsigned() >> right).cast_signed(),
    })
}

/// Orders names so that `A9` comes before `A10`: each run of digits gets its length in front.
fn natural_key(name: &str) -> Vec<u8> {
    let mut key = Vec::new();
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.push(b'0');
            key.extend((run.len() as u32).to_be_bytes());
        }
        key.extend(run);
    }
    key
}
