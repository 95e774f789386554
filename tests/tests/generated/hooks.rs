//! The Rust that a spec calls.

use opsmith::{Attr, Builder, Op, TupleType, Type, Value};

use crate::ir_with;

mod gate {
    use opsmith::{Attr, Context, Ir, Op, Type, VerifyResult};

    opsmith::dialect!("tests/generated/specs/hooks.td");

    fn is_narrow(ty: Type, cx: &Context) -> bool {
        ty.int_or_float_width(cx).is_some_and(|width| width <= 16)
    }

    fn refuse(op: Op, ir: &Ir, code: i64, who: &str) -> VerifyResult {
        let has_code = ir.cast::<CheckedOp>(op).is_some_and(|op| op.code(ir) == code);
        if has_code { Err(op.error(ir, format_args!("is refused by {who}"))) } else { Ok(()) }
    }

    fn not_one(op: Op, ir: &Ir) -> VerifyResult {
        refuse(op, ir, 1, "a trait")
    }

    impl opsmith::Verify for CheckedOp {
        fn verify(self, ir: &Ir) -> VerifyResult {
            refuse(*self, ir, 2, "its verifier")
        }
    }

    impl opsmith::VerifyRegions for CheckedOp {
        fn verify_regions(self, ir: &Ir) -> VerifyResult {
            refuse(*self, ir, 3, "its region verifier")
        }
    }

    impl opsmith::VerifyOpAttr for GateDialect {
        fn verify_op_attr(ir: &Ir, op: Op, name: &str, _: Attr) -> VerifyResult {
            Err(op.error(ir, format_args!("is refused by the dialect of {name}")))
        }
    }
}

#[test]
fn the_verifier_calls_each_hook() {
    let (mut ir, block, [narrow, wide]) = ir_with(gate::register, [Type::I8, Type::I64]);
    let b = &mut Builder::at_end(&mut ir, block);
    let mut ops: Vec<Op> = (0..4).map(|code| *gate::CheckedOp::build(b, narrow, code)).collect();
    ops.extend([*gate::CheckedOp::build(b, wide, 0), *gate::InlineOp::build(b, wide, false)]);
    ops.push(*gate::InlineOp::build(b, wide, true));
    b.set_attr(ops[6], "gate.note", Attr::UNIT);
    let verdicts: Vec<String> = ops
        .iter()
        .map(|&op| b.verify(op).map_or_else(|error| error.first().message().to_owned(), |()| "ok".to_owned()))
        .collect();
    let expected = [
        "ok",
        "'gate.checked' op is refused by a trait",
        "'gate.checked' op is refused by its verifier",
        "'gate.checked' op is refused by its region verifier",
        "'gate.checked' op operand #0 must be narrow number, but got 'i64'",
        "'gate.inline' op is not fine",
        "'gate.inline' op is refused by the dialect of gate.note",
    ];
    assert_eq!(verdicts, expected);
}

#[test]
fn rust_in_a_spec_adds_items_and_infers_types() {
    let (mut ir, block, [input]) = ir_with(gate::register, [Type::I8]);
    let b = &mut Builder::at_end(&mut ir, block);
    let op = gate::InlineOp::build(b, input, true);
    assert_eq!(op.tuple(b).ty(b), *TupleType::new(b, &[Type::I8]));
    assert_eq!((Option::<Value>::from(op), gate::INLINE_OPS, gate::GateDialect::VERSION), (None, 1, 2));
}
