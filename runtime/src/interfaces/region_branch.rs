//! Control flow into, between and out of an op's regions.

use super::{DynRegionBranchOpInterface, DynRegionBranchTerminatorOpInterface};
use crate::context::VerifyResult;
use crate::ir::{Ir, Op, Region, Value, Values};

/// One end of an edge of control flow through an op's regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RegionPoint {
    /// The op itself: its start as a source, its results as a target.
    Parent,
    /// One of its regions: the end as a source, the start as a target.
    Region(Region),
}

impl RegionPoint {
    /// The results of `op`, or the arguments of the region.
    pub fn inputs(self, ir: &Ir, op: impl Into<Op>) -> Values {
        match self {
            Self::Parent => op.into().results(ir).into(),
            Self::Region(region) => region.arguments(ir).into(),
        }
    }

    /// The values that `terminator` hands on when control comes here, or `None` if it is not known to leave its region.
    pub fn forwarded_by(self, ir: &Ir, terminator: Op) -> Option<&[Value]> {
        let branch = ir.cast::<DynRegionBranchTerminatorOpInterface>(terminator)?;
        terminator.operands(ir).get(branch.successor_operands(ir, self))
    }
}

impl From<Region> for RegionPoint {
    fn from(region: Region) -> Self {
        Self::Region(region)
    }
}

pub(super) fn verify(ir: &Ir, op: DynRegionBranchOpInterface) -> VerifyResult {
    for to in op.successor_regions(ir, RegionPoint::Parent) {
        verify_edge(ir, op, None, to, &op.entry_successor_operands(ir, to))?;
    }
    for &region in op.regions(ir) {
        for terminator in region.blocks(ir).filter_map(|block| block.last_op(ir)) {
            for to in op.successor_regions(ir, region.into()) {
                if let Some(values) = to.forwarded_by(ir, terminator) {
                    verify_edge(ir, op, Some(terminator), to, values)?;
                }
            }
        }
    }
    Ok(())
}

fn verify_edge(
    ir: &Ir,
    op: DynRegionBranchOpInterface,
    from: Option<Op>,
    to: RegionPoint,
    values: &[Value],
) -> VerifyResult {
    let inputs = op.successor_inputs(ir, to);
    let mut types = values.iter().zip(&inputs).map(|(value, input)| (value.ty(ir), input.ty(ir))).enumerate();
    let fault = if values.len() != inputs.len() {
        format!("region branch point has {} operands, but region successor needs {} inputs", values.len(), inputs.len())
    } else if let Some((position, (given, needed))) = types.find(|&(_, (a, b))| !op.are_types_compatible(ir, a, b)) {
        let (given, needed) = (given.quoted(ir), needed.quoted(ir));
        format!("successor operand type #{position} {given} should match successor input type #{position} {needed}")
    } else {
        return Ok(());
    };
    let source = from.map_or_else(|| "parent".to_owned(), |terminator| format!("Operation {}", terminator.name(ir)));
    let target = match to {
        RegionPoint::Parent => "parent".to_owned(),
        RegionPoint::Region(region) => format!("Region #{}", region.position(ir).unwrap_or_default()),
    };
    let error = op.error(ir, format_args!("along control flow edge from {source} to {target}: {fault}"));
    Err(error.with_note(ir, from.unwrap_or(*op).loc(ir), "region branch point"))
}
