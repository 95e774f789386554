//! Quotes, braces, comment marks and control characters in a spec's text, which compiles without a warning.

use opsmith::{Builder, Type};

use crate::ir_with;

mod spec {
    opsmith::dialect!("tests/generated/specs/text.td");
}

const LINE: &str = "\"q\" \\ {0} } */ /* `a | <b> [c] \n ``` é \u{202e} \u{1b}";

#[test]
fn text_arrives_unaltered() {
    let (mut ir, block, [wide]) = ir_with(spec::register, [Type::I64]);
    let b = &mut Builder::at_end(&mut ir, block);
    let op = spec::SayOp::build(b, wide, spec::Mark::Odd);
    assert_eq!((op.name(b), op.mark(b).keyword()), ("te$t.s.$y", LINE));
    let refusal = ir.verify(op).unwrap_err().to_string();
    assert!(refusal.contains(&format!("'te$t.s.$y' op failed to verify that {LINE}")), "{refusal}");
}
