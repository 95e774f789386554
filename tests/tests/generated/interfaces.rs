//! Interfaces of ops, types and attributes.

use opsmith::{Attr, Builder, Ir, OpKind, Registry, Type};

use crate::ir_with;
use zoo::{BirdOp, CageType, CatOp, DogOp, DynLoud, DynNamed, DynRenamed, DynSized, KeepOp, Legs, RoarAttr, RockOp};

mod zoo {
    use opsmith::{Context, Ir};

    opsmith::dialect!("tests/generated/specs/interfaces.td");

    #[derive(Debug, PartialEq)]
    pub struct Legs(pub u8);

    impl Named for BirdOp {
        fn label(self, _: &Ir) -> &str {
            "robin"
        }

        fn legs(_: &Ir) -> Legs {
            Legs(2)
        }
    }

    impl DogOp {
        fn label(self, _: &Ir) -> &str {
            "rex"
        }
    }

    impl Loud for RoarAttr {
        fn volume(self, _: &Context, distance: u32) -> u32 {
            100 / distance
        }
    }
}

impl opsmith::HasInterface<DynNamed> for RockOp {}

impl zoo::Named for RockOp {
    fn label(self, _: &Ir) -> &str {
        "flint"
    }
}

#[test]
fn each_way_to_implement_an_interface_is_found_at_run_time() {
    let (mut ir, block, []) = ir_with(zoo::register, []);
    let b = &mut Builder::at_end(&mut ir, block);
    let ops = [*CatOp::build(b, "tom", 3), *BirdOp::build(b), *DogOp::build(b), *RockOp::build(b)];
    let facts = ops.map(|op| b.cast::<DynNamed>(op).map(|named| (named.label(b), named.weight(b), named.legs(b))));
    assert_eq!(
        facts,
        [Some(("tom", Some(3), Legs(4))), Some(("robin", None, Legs(2))), Some(("rex", None, Legs(4))), None]
    );
    let legs = ["zoo.bird", "zoo.rock"].map(|name| DynNamed::legs_for(OpKind::new(b, name), b));
    assert_eq!(legs, [Some(Legs(2)), None]);
}

#[test]
fn a_view_has_the_methods_of_its_bases() {
    let (mut ir, block, []) = ir_with(zoo::register, []);
    let cat = CatOp::build(&mut Builder::at_end(&mut ir, block), "tom", 3);
    let renamed = DynRenamed::from(cat);
    renamed.set_label(&mut ir, "tabby");
    assert_eq!((renamed.strip(&ir, &String::from("ta")), renamed.shout(&ir)), (Some("bby"), "TABBY".to_owned()));
    assert_eq!((Some(DynNamed::from(renamed)), zoo::Named::shout(cat, &ir)), (ir.cast(*cat), "TABBY".to_owned()));

    assert!(ir.verify(cat).is_ok());
    renamed.set_label(&mut ir, "");
    assert_eq!(ir.verify(cat).unwrap_err().first().message(), "'zoo.cat' op needs a name");
}

#[test]
fn an_interface_can_be_attached() {
    let register = |registry: &mut Registry| {
        zoo::register(registry);
        registry.attach::<DynNamed, RockOp>();
    };
    let (mut ir, block, []) = ir_with(register, []);
    let rock = RockOp::build(&mut Builder::at_end(&mut ir, block));
    assert_eq!(ir.cast::<DynNamed>(*rock).map(|named| named.label(&ir)), Some("flint"));
}

#[test]
fn types_and_attributes_have_interfaces_too() {
    let (mut ir, block, []) = ir_with(zoo::register, []);
    let b = &mut Builder::at_end(&mut ir, block);
    let (cage, roar) = (CageType::new(b, 6), RoarAttr::new(b));
    let keep = KeepOp::build(b, *cage, roar.into());
    assert_eq!((keep.cage_type(b).size(b), keep.sound(b).volume(b, 5)), (6, 20));
    assert_eq!((Type::I1.cast::<DynSized>(b), Attr::UNIT.cast::<DynLoud>(b)), (None, None));
}
