//! What the ops share about their single-block regions.

use opsmith::{Block, Builder, IntoValues, Ir, Op, OpView, Region, Types, Value, Values};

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

pub(super) fn types_of(ir: &Ir, values: &[Value]) -> Types {
    values.iter().map(|value| value.ty(ir)).collect()
}

/// Gives `region` a block that `body` fills, and that yields what `body` returns.
pub(super) fn fill_and_yield<R: IntoValues>(
    b: &mut Builder<'_>,
    region: Region,
    body: impl FnOnce(&mut Builder<'_>) -> R,
) {
    b.build_block(region, [], |b, _| {
        let values = body(b);
        YieldOp::build(b, values);
    });
}

/// Moves the blocks of each of `regions` into the matching region of `op`.
pub(super) fn adopt(ir: &mut Ir, op: Op, regions: &[Region]) {
    for (position, &region) in regions.iter().enumerate() {
        let own = op.regions(ir)[position];
        ir.move_blocks(region, own, None);
    }
}
