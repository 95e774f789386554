//! `scf.execute_region` and `scf.index_switch`

use opsmith::interfaces::DynFunctionOpInterface;
use opsmith::{Builder, CanonicalPatterns, InsertionPoint, Patterns, Rewriter, Values};

use super::{forwarding, replace_with_region};
use crate::cf::BranchOp;
use crate::scf::body::terminator_of;
use crate::scf::{ExecuteRegionOp, IndexSwitchOp, YieldOp};

impl CanonicalPatterns for IndexSwitchOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        forwarding::add_patterns::<Self>(patterns.add(take_constant_case));
    }
}

fn take_constant_case(op: IndexSwitchOp, r: &mut Rewriter<'_>) -> Option<()> {
    let region = op.region_for(r, op.arg(r).constant_int(r)?);
    replace_with_region(r, *op, region, &[])
}

impl CanonicalPatterns for ExecuteRegionOp {
    fn canonical_patterns(patterns: &mut Patterns) {
        forwarding::add_patterns::<Self>(patterns.add(inline_one_block).add(inline_blocks));
    }
}

fn inline_one_block(op: ExecuteRegionOp, r: &mut Rewriter<'_>) -> Option<()> {
    let region = op.region(r);
    terminator_of::<YieldOp>(r, region).filter(|_| region.num_blocks(r) == 1 && !op.no_inline(r))?;
    replace_with_region(r, *op, region, &[])
}

/// Where the region around the op may have several blocks, the op's own become part of it.
fn inline_blocks(op: ExecuteRegionOp, r: &mut Rewriter<'_>) -> Option<()> {
    let (parent, region) = (op.parent_op(r)?, op.region(r));
    let (before, outer, entry) = (op.parent_block(r)?, op.parent_region(r)?, region.entry(r)?);
    let exits: Vec<_> =
        region.blocks(r).filter_map(|block| block.last_op(r)).filter(|end| end.successors(r).is_empty()).collect();
    let has_room = parent.is::<ExecuteRegionOp>(r)
        || parent.is::<DynFunctionOpInterface>(r) && !parent.has_trait(r, opsmith::Trait::SingleBlock);
    // Any other terminator would come to leave the outer op.
    if !has_room || op.no_inline(r) || region.num_blocks(r) == 1 || !exits.iter().all(|end| end.is::<YieldOp>(r)) {
        return None;
    }
    region.may_replace(r, op).then_some(())?;
    let (after, loc) = (r.split_block(InsertionPoint::Before(*op)), op.loc(r));
    r.move_blocks(region, outer, Some(after));
    BranchOp::build(&mut r.at(InsertionPoint::End(before)), [], entry);
    for end in exits {
        let values = Values::from(end.operands(r));
        BranchOp::build(&mut Builder::before(r, end), values, after);
        r.erase_op(end);
    }
    let types: Vec<_> = op.result_types(r).collect();
    let results: Values = types.into_iter().map(|ty| r.add_argument(after, ty, loc)).collect();
    r.replace_op(op, results);
    Some(())
}
