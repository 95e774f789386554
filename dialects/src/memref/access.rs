//! Loads, stores, copies, prefetches and atomic updates.

use opsmith::{
    BoolAttr, Builder, CustomSyntax, Delimiter, Fold, Folded, Folder, InsertionPoint, IntegerAttr, IntoValue,
    IntoValues, Ir, MemRefType, OpParser, OpPrinter, OpState, ParseResult, Type, Value, Verify, VerifyResult,
};

use super::casts::more_static_origin;
use super::{AtomicYieldOp, CopyOp, GenericAtomicRMWOp, PrefetchOp, ReshapeOp};

impl Fold for CopyOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let mut folded = None;
        for (side, other) in [(0, 1), (1, 0)] {
            let Some((origin, ty)) = more_static_origin(f, self.operands(f)[side]) else { continue };
            if ty.has_compatible_shape(f, self.operands(f)[other].ty(f)) {
                f.set_operand(self, side, origin);
                folded = Some(Folded::InPlace);
            }
        }
        folded
    }
}

/// Reads one of two keywords, and says whether it was the first.
fn parse_either(p: &mut OpParser<'_>, what: &str, [first, second]: [&str; 2]) -> ParseResult<bool> {
    let position = p.position();
    match p.keyword()? {
        word if word == first || word == second => Ok(word == first),
        _ => Err(p.error_at(position, format_args!("{what} has to be '{first}' or '{second}'"))),
    }
}

impl CustomSyntax for PrefetchOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let (cx, memref, indices) = (p.cx(), p.operand()?, p.operands(Delimiter::Square)?);
        p.expect(",")?;
        let is_read = parse_either(p, "rw specifier", ["read", "write"])?;
        [",", "locality", "<"].into_iter().try_for_each(|token| p.expect(token))?;
        let locality = IntegerAttr::i32(cx, p.integer()?);
        [">", ","].into_iter().try_for_each(|token| p.expect(token))?;
        let is_data = parse_either(p, "cache type", ["data", "instr"])?;
        p.attr_dict_into(state)?;
        state.set_attr(cx, "isWrite", BoolAttr::new(cx, !is_read)).set_attr(cx, "localityHint", locality);
        state.set_attr(cx, "isDataCache", BoolAttr::new(cx, is_data));
        p.expect(":")?;
        let ty = p.ty_as::<MemRefType>()?;
        p.add_operands(state, &[memref], ty)?;
        p.add_operands(state, &indices, Type::INDEX)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        p.text(" ").operand(self.memref(ir)).text("[").operands(self.indices(ir)).text("], ");
        p.text(if self.is_write(ir) { "write" } else { "read" }).text(", locality<").integer(self.locality_hint(ir));
        p.text(">, ").text(if self.is_data_cache(ir) { "data" } else { "instr" });
        p.op_attrs(self, &["isWrite", "localityHint", "isDataCache"]).text(" : ").type_of(self.memref(ir));
    }
}

impl GenericAtomicRMWOp {
    /// Builds an update of one element to what `update` makes of it.
    pub fn with_body(
        b: &mut Builder<'_>,
        memref: impl IntoValue,
        indices: impl IntoValues,
        update: impl FnOnce(&mut Builder<'_>, Value) -> Value,
    ) -> Self {
        let op = Self::build(b, memref, indices);
        let (region, element) = (op.atomic_body(b), op.result(b).ty(b));
        let block = b.append_block(region, [element]);
        let inside = &mut b.at(InsertionPoint::End(block));
        let new = update(inside, block.arguments(inside)[0]);
        AtomicYieldOp::build(inside, new);
        op
    }
}

impl CustomSyntax for GenericAtomicRMWOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let (memref, indices) = (p.operand()?, p.operands(Delimiter::Square)?);
        p.expect(":")?;
        let ty = p.ty_as::<MemRefType>()?;
        p.add_operands(state, &[memref], ty)?;
        p.add_operands(state, &indices, Type::INDEX)?;
        state.add_region(p.region(&[])?).add_results([ty.element(p.cx())]);
        p.attr_dict_into(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        p.text(" ").operand(self.memref(ir)).text("[").operands(self.indices(ir)).text("] : ");
        p.type_of(self.memref(ir)).text(" ").region(self.atomic_body(ir)).op_attrs(self, &[]);
    }
}

impl Verify for GenericAtomicRMWOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let body = self.atomic_body(ir);
        let [old] = body.arguments(ir) else {
            return Err(self.error(ir, "expected single number of entry block arguments"));
        };
        if old.ty(ir) != self.result(ir).ty(ir) {
            return Err(self.error(ir, "expected block argument of the same type result type"));
        }
        let mut nested = body.ops(ir).flat_map(|op| op.walk_post_order(ir));
        let message = "body of 'memref.generic_atomic_rmw' should contain only operations with no side effects";
        // MLIR allows a reshape here, though it reads its shape.
        let has_effects =
            |op: &opsmith::Op| !op.is::<ReshapeOp>(ir) && op.own_effects(ir).is_none_or(|effects| !effects.is_empty());
        nested.find(has_effects).map_or(Ok(()), |op| Err(op.plain_error(ir, message)))
    }
}

impl Verify for AtomicYieldOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let found = self.result(ir).ty(ir);
        match self.enclosing::<GenericAtomicRMWOp>(ir).map(|parent| parent.result(ir).ty(ir)) {
            Some(wanted) if wanted != found => {
                let (found, wanted) = (found.quoted(ir), wanted.quoted(ir));
                Err(self.error(ir, format_args!("types mismatch between yield op: {found} and its parent: {wanted}")))
            }
            _ => Ok(()),
        }
    }
}
