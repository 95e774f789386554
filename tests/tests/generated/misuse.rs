//! A mistake in the calling program panics at the caller's line, and says which op it is about.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, Location};
use std::sync::Once;

use opsmith::{Builder, Ir, Type};

use crate::ir_with;
use crate::meaning::say;

/// The message with which `misuse` panics. It must be written on the line of this call.
#[track_caller]
fn panic_of<T>(misuse: impl FnOnce() -> T) -> String {
    thread_local!(static PLACE: Cell<(String, u32)> = Cell::default());
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            PLACE.set(info.location().map(|it| (it.file().to_owned(), it.line())).unwrap_or_default());
            print(info);
        }));
    });
    let payload = panic::catch_unwind(AssertUnwindSafe(misuse)).err().expect("it panics");
    let caller = Location::caller();
    assert_eq!(PLACE.take(), (caller.file().to_owned(), caller.line()));
    payload.downcast_ref::<String>().cloned().or(payload.downcast_ref::<&str>().map(|it| it.to_string())).unwrap()
}

#[test]
fn a_panic_names_the_op() {
    let (mut ir, block, [x]) = ir_with(say::register, [Type::I32]);
    let b = &mut Builder::at_end(&mut ir, block);
    let product = say::ProductOp::build(b, 2, 3);
    let stamp = say::StampOp::build(b, x, product.result(b));
    assert!(panic_of(|| ir.erase_op(product)).ends_with("is still used by 'say.stamp'"));
    assert!(panic_of(|| ir.replace_op(product, [x, x])).contains("'say.product'"));
    assert!(panic_of(|| ir.set_operand(*stamp, 2, x)).contains("'say.stamp'"));
    ir.remove_attr(product, "factor");
    assert!(panic_of(|| product.factor(&ir)).contains("'say.product'"));
    ir.erase_op(stamp);
    assert!(panic_of(|| stamp.paper(&ir)).contains("erased"));
}

#[test]
fn building_an_op_of_a_dialect_that_is_not_registered_names_it() {
    let (mut ir, block, []) = ir_with(|_| {}, []);
    let b = &mut Builder::at_end(&mut ir, block);
    assert!(panic_of(|| say::ProductOp::build(b, 2, 3)).contains("say.product"));
}

#[test]
#[cfg(feature = "default")]
fn a_builder_of_a_bundled_dialect_names_its_op() {
    use opsmith::{AffineMap, FoldResult, Values};
    use opsmith_dialects::{affine, arith, cf, tensor};

    let (mut ir, block, [x]) = ir_with(opsmith_dialects::register_all, [Type::F32]);
    let b = &mut Builder::at_end(&mut ir, block);
    let (negative, unit, map) = (FoldResult::index(b, -1), opsmith::Attr::UNIT.into(), AffineMap::identity(b, 1));
    assert!(panic_of(|| affine::folded_apply(b, map, &[])).contains("'affine.apply'"));
    assert!(panic_of(|| affine::folded_max(b, map, &[unit])).contains("'affine.max'"));
    assert!(panic_of(|| arith::ConstantOp::index_value(b, unit)).contains("'arith.constant'"));
    assert!(panic_of(|| cf::SwitchOp::with_cases(b, x, (block, Values::new()), [])).contains("'cf.switch'"));
    assert!(panic_of(|| tensor::EmptyOp::with_sizes(b, &[negative], Type::F32)).contains("'tensor.empty'"));
    assert!(panic_of(|| tensor::PadOp::build(b, x, &[negative], &[], x)).contains("'tensor.pad'"));
}

#[test]
#[cfg(debug_assertions)]
fn a_handle_of_another_ir_is_caught() {
    let make = || {
        let (mut ir, block, [x]) = ir_with(say::register, [Type::I32]);
        let op = *say::ProductOp::build(&mut Builder::at_end(&mut ir, block), 2, 3);
        let (ty, attr) = (ir.parse_type("vector<3xi7>").unwrap(), ir.parse_attr("[1]").unwrap());
        (ir, block, x, op, ty, attr)
    };
    let ((_, block, x, op, ty, attr), (other, ..)) = (make(), make());
    let other: &Ir = &other;
    let (ty, attr) = (|| ty.display(other).to_string(), || attr.display(other).to_string());
    assert_eq!(panic_of(|| op.name(other)), "this op belongs to another Ir");
    assert_eq!(panic_of(|| x.ty(other)), "this value belongs to another Ir");
    assert_eq!(panic_of(|| block.arguments(other)), "this block belongs to another Ir");
    assert!(panic::catch_unwind(AssertUnwindSafe(ty)).is_err());
    assert!(panic::catch_unwind(AssertUnwindSafe(attr)).is_err());
}
