// The spec asks for none of these, so none would run.
use opsmith::{Fold, Folded, Folder, Inline, Ir, Verify, VerifyResult};

opsmith::dialect!("unasked.td");

impl Verify for PlainOp {
    fn verify(self, _: &Ir) -> VerifyResult {
        Ok(())
    }
}

impl Fold for PlainOp {
    fn fold(self, _: &mut Folder<'_>) -> Option<Folded> {
        None
    }
}

impl Inline for ToyDialect {}

impl Costed for PlainOp {}

impl ListedOp {
    pub fn cost(self, _: &Ir) -> u32 {
        2
    }
}

fn parse_either(_: &mut opsmith::OpParser<'_>) -> opsmith::ParseResult<bool> {
    Ok(true)
}

fn main() {}
