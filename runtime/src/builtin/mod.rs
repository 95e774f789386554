//! The builtin dialect, which every [`Registry`](crate::Registry) has.
//!
//! It is declared in a spec like any other, and knows no other dialect or any pass.

use crate::context::VerifyResult;
use crate::ir::{Block, Builder, Fold, FoldResult, Folded, Folder, Ir, Op, Value};
use crate::verify::Verify;

crate::dialect!("src/builtin/builtin.td");

impl ModuleOp {
    /// Builds an empty module, which is a symbol if it has a `name`.
    pub fn build(b: &mut Builder<'_>, name: Option<&str>) -> Self {
        let module = Self::default_build(b);
        module.set_sym_name(b, name);
        let region = module.body_region(b);
        b.append_block(region, []);
        module
    }

    /// Builds a top-level module, whose ops `body` builds.
    pub fn define(ir: &mut Ir, body: impl FnOnce(&mut Builder<'_>)) -> Self {
        let module = Self::build(&mut Builder::new(ir), None);
        let block = module.body(ir);
        body(&mut Builder::at_end(ir, block));
        module
    }

    /// The block that holds the module's ops.
    pub fn body(self, ir: &Ir) -> Block {
        self.body_region(ir).entry(ir).expect("a module has a block")
    }
}

impl Verify for ModuleOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let attrs = self.discardable_attrs(ir).map_or(&[][..], |attrs| attrs.entries(ir));
        match attrs.iter().map(|entry| entry.name.as_str(ir)).find(|name| !name.contains('.')) {
            Some(name) => Err(self
                .error(ir, format_args!("can only contain attributes with dialect-prefixed names, found: '{name}'"))),
            None => Ok(()),
        }
    }
}

impl Verify for UnrealizedConversionCastOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        if self.results(ir).is_empty() {
            return Err(self.error(ir, "expected at least one result for cast operation"));
        }
        Ok(())
    }
}

impl Fold for UnrealizedConversionCastOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let fit = |values: &&[Value]| values.iter().map(|value| value.ty(f)).eq(self.result_types(f));
        let inputs = self.operands(f);
        let undone = || {
            let inner = inputs.first()?.defined_by::<Self>(f).filter(|inner| inner.results(f) == inputs)?;
            Some(Op::operands(*inner, f)).filter(fit)
        };
        // In a graph region a cast may feed itself, and cannot then be replaced by its input.
        let is_foreign = |values: &&[Value]| values.iter().all(|value| value.defining_op(f) != Some(*self));
        let values = Some(inputs).filter(fit).or_else(undone).filter(is_foreign)?;
        Some(Folded::Results(values.iter().copied().map(FoldResult::Value).collect()))
    }
}
