//! What the ops share about their single-block regions.

use opsmith::interfaces::RegionPoint;
use opsmith::{
    Block, Builder, FoldResult, IntoValues, Ir, List, Op, OpView, Region, Type, Types, Value, Values, VerifyResult,
};

use super::YieldOp;

/// The block of a region that the spec says has one.
pub(super) fn block_of(ir: &Ir, region: Region) -> Block {
    region.entry(ir).expect("the region has a block")
}

/// The op that ends the last block of `region`, if it is a `T`.
pub(super) fn terminator_of<T: OpView>(ir: &Ir, region: Region) -> Option<T> {
    ir.cast(region.last_block(ir)?.last_op(ir)?)
}

/// What the `scf.yield` at the end of `region` hands on; nothing if there is none.
pub(super) fn yielded_by(ir: &Ir, region: Region) -> Values {
    terminator_of::<YieldOp>(ir, region).map_or_else(Values::new, |end| end.values(ir))
}

/// The `T` that ends `region`, or else an error about `op` that points at what does.
pub(super) fn expect_terminator<T: OpView>(ir: &Ir, op: Op, region: Region, message: &str) -> VerifyResult<T> {
    terminator_of(ir, region).ok_or_else(|| match region.ops(ir).last() {
        Some(last) => op.error(ir, message).with_note(ir, last.loc(ir), "terminator here"),
        None => op.error(ir, message),
    })
}

pub(super) fn types_of(ir: &Ir, values: &[Value]) -> Types {
    values.iter().map(|value| value.ty(ir)).collect()
}

pub(super) fn as_bounds(values: &[Value]) -> Option<List<FoldResult>> {
    Some(values.iter().copied().map(FoldResult::Value).collect())
}

/// Where control goes next in an op that runs one of `regions` once, or none for a region without a block.
pub(super) fn one_of(ir: &Ir, from: RegionPoint, regions: &[Region]) -> List<RegionPoint> {
    match from {
        RegionPoint::Parent => regions
            .iter()
            .map(|&region| if region.is_empty(ir) { RegionPoint::Parent } else { region.into() })
            .collect(),
        RegionPoint::Region(_) => [RegionPoint::Parent].into(),
    }
}

/// Gives `region` a block that `body` fills, and that yields what `body` returns. Returns the types of that.
pub(super) fn fill_and_yield<R: IntoValues>(
    b: &mut Builder<'_>,
    region: Region,
    types: impl IntoIterator<Item = Type>,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
) -> Types {
    b.build_block(region, types, |b, arguments| {
        let values = body(b, arguments);
        YieldOp::build(b, values).operand_types(b).collect()
    })
}

/// Moves the blocks of each of `regions` into the matching region of `op`.
pub(super) fn adopt(ir: &mut Ir, op: Op, regions: &[Region]) {
    for (position, &region) in regions.iter().enumerate() {
        let own = op.regions(ir)[position];
        ir.move_blocks(region, own, None);
    }
}
