//! A declaration means what it says, whatever its parts are called.

use opsmith::interfaces::DynDestinationStyleOpInterface;
use opsmith::{Builder, Fold, Folded, Folder, IntegerAttr, Ir, Registry, Trait, Type};

use crate::ir_with;

pub(crate) mod say {
    opsmith::dialect!("tests/generated/specs/meaning.td");
}

impl Fold for say::ProductOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        Some(IntegerAttr::new(f, Type::I32, i64::from(self.value(f) * self.factor(f))).into())
    }
}

#[test]
fn a_constant_is_what_its_folder_gives() {
    let (mut ir, block, []) = ir_with(say::register, []);
    let b = &mut Builder::at_end(&mut ir, block);
    assert_eq!(say::ProductOp::build(b, 6, 7).result(b).constant_int(b), Some(42));
}

#[test]
fn without_a_folder_only_an_attribute_that_fits_is_the_value() {
    let (mut ir, block, []) = ir_with(say::register, []);
    let b = &mut Builder::at_end(&mut ir, block);
    for (literal, is_value) in [("3 : i32", true), ("3 : i64", false), ("\"three\"", false), ("@three", false)] {
        let attr = b.parse_attr(literal).unwrap();
        let constant = say::NumberOp::build(b, Type::I32, attr).result(b).constant(b);
        assert_eq!(constant, is_value.then_some(attr), "{literal}");
    }
}

#[test]
fn a_function_is_a_symbol() {
    let (mut ir, _, []) = ir_with(say::register, []);
    let routine =
        r#""say.routine"() <{sym_name = "f", function_type = () -> ()}> ({}) {sym_visibility = "private"} : () -> ()"#;
    let module = ir.parse(routine).unwrap();
    assert!(module.walk(&ir).last().unwrap().has_trait(&ir, Trait::Symbol));
    let errors = ir.parse(&format!("{routine}\n{routine}")).unwrap_err();
    assert_eq!(errors.first().message(), "redefinition of symbol named 'f'");
}

#[test]
fn the_destination_is_the_operand_that_is_marked() {
    let (mut ir, block, [ink]) = ir_with(say::register, [Type::F32]);
    let ty = ir.parse_type("memref<4xf32>").unwrap();
    let loc = opsmith::Location::UNKNOWN;
    let paper = ir.add_argument(block, ty, loc);
    let stamp = say::StampOp::build(&mut Builder::at_end(&mut ir, block), paper, ink);
    assert_eq!(ir.cast::<DynDestinationStyleOpInterface>(*stamp).unwrap().init_positions(&ir), 0..1);
}

fn tune(properties: &str) -> Option<(Ir, say::TuneOp)> {
    let mut registry = Registry::new();
    say::register(&mut registry);
    let mut ir = Ir::new(&registry);
    let module = ir.parse(&format!(r#""say.tune"() <{{{properties}}}> : () -> ()"#)).ok()?;
    let op = module.walk(&ir).find_map(|op| ir.cast(op))?;
    Some((ir, op))
}

#[test]
fn a_unit_property_may_be_written_as_a_truth_value() {
    for (properties, is_loud) in [("", false), ("loud = false", false), ("loud", true), ("loud = true", true)] {
        let (ir, op) = tune(properties).unwrap();
        assert_eq!(op.loud(&ir), is_loud, "{properties}");
    }
}

#[test]
fn an_optional_attribute_has_no_default() {
    let (ir, op) = tune("").unwrap();
    assert_eq!(op.level(&ir), None);
}

#[test]
fn conditions_hold_of_wide_integers_and_of_floats() {
    for (properties, is_valid) in [
        ("count = 36893488147419103232 : i80", true),
        ("count = -36893488147419103226 : i80", false),
        ("count = 4 : i200", false),
        ("gains = array<f32: 0.25, 3.0>", true),
        ("gains = array<f32: 0.25, -0.0>", false),
        ("gains = array<f32: -0.5>", false),
        ("gains = array<f32: 0x7FC00000>", false),
    ] {
        assert_eq!(tune(properties).is_some(), is_valid, "{properties}");
    }
}
