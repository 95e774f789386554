//! Specs that use other specs, in a diamond.

use opsmith::{Builder, Registry};

use crate::ir_with;

mod top {
    opsmith::dialect!("tests/generated/specs/top.td", uses = [super::left, crate::crossing::right]);
}

mod left {
    opsmith::dialect!(
        "tests/generated/specs/left.td",
        uses = [super::base],
        include = ["tests/generated/specs/shared"]
    );
}

mod right {
    use super::base;

    opsmith::dialect!("tests/generated/specs/right.td", uses = [base]);

    impl PayOp {
        fn cost(self, _: &opsmith::Ir) -> base::Cost {
            base::Cost(1)
        }
    }
}

mod base {
    opsmith::dialect!("tests/generated/specs/base/base.td", include = ["tests/generated/specs/shared"]);

    #[derive(Debug, PartialEq)]
    pub struct Cost(pub i32);

    pub fn price(width: i32) -> Cost {
        Cost(10 * width)
    }
}

#[test]
fn registering_a_spec_registers_those_that_it_uses() {
    let mut registry = Registry::new();
    top::register(&mut registry);
    let mut dialects = registry.dialects();
    dialects.retain(|&name| name != "builtin");
    assert_eq!(dialects, ["base", "left", "right"]);
}

#[test]
fn a_used_spec_s_items_are_not_generated_again() {
    let (mut ir, block, []) = ir_with(top::register, []);
    let b = &mut Builder::at_end(&mut ir, block);
    let near = left::MakeOp::build(b, base::Mode::On);
    let far = top::MakeOp::builder(b, base::Mode::Off).width(5).build();
    assert_eq!(
        (far.name(b), far.mode(b), far.cell(b).ty(b)),
        ("left.make_more", base::Mode::Off, *base::CellType::new(b))
    );

    let pay = right::PayOp::build(b);
    let costs = [*near, *far, *pay].map(|op| b.cast::<base::DynCosted>(op).unwrap().cost(b));
    assert_eq!(costs, [base::Cost(30), base::Cost(50), base::Cost(1)]);
    assert_eq!(right::DynTaxed::from(pay).cost(b), base::Cost(1));
}
