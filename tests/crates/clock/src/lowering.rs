//! From hours to integers.

use opsmith::{Builder, Conversion, Ir, Op, PassResult, Patterns, Rewriter, RunPass, Type, Value};
use opsmith_dialects::{arith, scf};

use crate::{ConstantOp, HourType, LowerClock, MirrorOp, RepeatOp};

impl RunPass for LowerClock {
    fn run(&self, ir: &mut Ir, op: Op) -> PassResult {
        let mut patterns = Patterns::new();
        crate::add_lowering_patterns(&mut patterns);
        patterns.add_lowering(constant).add_lowering(mirror).add_lowering(repeat);
        Conversion::new(patterns)
            .convert_type(|_: HourType, _| Type::I64)
            .illegal_dialect("clock")
            .apply_partial(ir, op)
    }
}

/// The number of hours on the dial of `hour`.
pub fn dial(b: &mut Builder<'_>, hour: Value) -> Option<Value> {
    let dial = hour.ty(b).cast::<HourType>(b)?.dial(b);
    Some(arith::ConstantOp::integer(b, Type::I64, dial.into()))
}

fn constant(op: ConstantOp, []: [Value; 0], b: &mut Rewriter<'_>) -> Value {
    arith::ConstantOp::integer(b, Type::I64, op.value(b).into())
}

fn mirror(op: MirrorOp, [hour]: [Value; 1], b: &mut Rewriter<'_>) -> Option<arith::RemUIOp> {
    let dial = dial(b, op.input(b))?;
    let rest = arith::SubIOp::build(b, dial, hour);
    Some(arith::RemUIOp::build(b, rest, dial))
}

fn repeat(op: RepeatOp, [times, start]: [Value; 2], b: &mut Rewriter<'_>) -> scf::ForOp {
    let [zero, one] = [0, 1].map(|value| arith::ConstantOp::index(b, value));
    scf::ForOp::carrying(b, zero, times, one, [start], |b, _, now| b.inline_region(op.body(b), [now[0]]))
}
