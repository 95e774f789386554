// Each mistake in the spec is one error, and the code that uses its ops adds none.
mod toy {
    opsmith::dialect!("mistakes.td");
}

use toy::{AddOp, NegOp};

pub fn negate(b: &mut opsmith::Builder, add: AddOp) -> NegOp {
    let lhs = add.lhs(b);
    NegOp::of(b, lhs)
}

fn main() {
    toy::register(&mut opsmith::Registry::new());
}
