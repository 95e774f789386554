//! Properties, and the interfaces that no pass uses.

use opsmith::interfaces::{DataLayoutTypeInterface, DynDataLayoutTypeInterface, DynSelectLikeOpInterface};
use opsmith::{Attr, Builder, Context, Ir, Type};

use crate::ir_with;

mod kit {
    opsmith::dialect!("tests/generated/specs/vocabulary.td");

    impl opsmith::interfaces::DataLayoutTypeInterface for WordType {
        fn type_size_in_bits(self, _: &super::Context, _: &[super::Attr]) -> u64 {
            12
        }

        fn abi_alignment(self, _: &super::Context, _: &[super::Attr]) -> u64 {
            4
        }
    }
}

use kit::{PickOp, TimerOp, WordType, register};

fn check(ir: &mut Ir, text: &str) -> Result<(), String> {
    let module = ir.parse(text).map_err(|error| error.to_string())?;
    ir.verify(module).map_err(|error| error.to_string())
}

#[test]
fn properties_are_written_and_stored_as_in_mlir() {
    let (mut ir, _, []) = ir_with(register, []);
    for (text, delay, label) in [
        (r#"kit.timer 3 some<"tea"> [1, 2] speed<fast> 4"#, Some(3), Some("tea")),
        ("kit.timer none none [] speed<slow> 4", None, None),
    ] {
        let module = ir.parse(text).unwrap();
        let timer: TimerOp = module.walk(&ir).find_map(|op| ir.cast(op)).unwrap();
        assert_eq!((timer.delay(&ir), timer.label(&ir)), (delay, label));
        assert_eq!(timer.display(&ir).to_string().trim(), text);
        timer.set_delay(&mut ir, Some(9));
        assert_eq!(timer.attr(&ir, "delay").unwrap().display(&ir).to_string(), "[9 : i32]");
    }
    let error = check(&mut ir, "kit.timer none none [] speed<slow> 0").unwrap_err();
    assert!(error.contains("failed to satisfy constraint: count"), "{error}");
}

#[test]
fn an_interface_is_answered_by_accessors_or_by_an_impl() {
    let (mut ir, block, [condition, x, y]) = ir_with(register, [Type::I1, Type::F32, Type::F32]);
    let b = &mut Builder::at_end(&mut ir, block);
    let pick = PickOp::build(b, condition, x, y);
    assert_eq!(b.cast::<DynSelectLikeOpInterface>(*pick).unwrap().false_value(b), y);

    let word = WordType::new(b);
    assert_eq!(word.type_size(b, &[]), 2);
    assert_eq!(word.cast::<DynDataLayoutTypeInterface>(b).unwrap().preferred_alignment(b, &[]), 4);
}

#[test]
fn weights_match_the_regions() {
    let (mut ir, _, []) = ir_with(register, []);
    let mut fork = |weights: &str| {
        let text = format!(r#""kit.fork"() ({{}}, {{}}) {{region_weights = array<i32: {weights}>}} : () -> ()"#);
        check(&mut ir, &text)
    };
    assert_eq!(fork("1, 9"), Ok(()));
    assert!(fork("1").unwrap_err().contains("to match number of regions: 1 vs 2"));
    assert!(fork("0, 0").unwrap_err().contains("cannot all be zero"));
}
