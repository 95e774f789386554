//! Keeping one op for each constant, at the start of the region that its users share.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::SideTable;
use crate::context::{Attr, DictionaryAttr, Location, Type};
use crate::dialect::OpKind;
use crate::ir::{Block, InsertionPoint, Ir, Op, Region};

/// The constants met so far in one walk.
#[derive(Default)]
pub(crate) struct Constants {
    unique: HashMap<(Block, OpKind, Attr, Type, Option<DictionaryAttr>), Op>,
    is_kept: SideTable<bool>,
}

impl Constants {
    /// Replaces `op` by an equal constant that was met before, and gives that. Otherwise `op` is kept and moved up.
    /// Nothing moves out of `scope`.
    pub fn unique(&mut self, ir: &mut Ir, scope: Region, op: Op) -> Option<Op> {
        let (&[result], [], []) = (op.results(ir), op.operands(ir), op.regions(ir)) else { return None };
        let (value, block) = (result.constant(ir)?, op.parent_block(ir)?);
        let may_move = |home: Block| home.parent_op(ir).is_none_or(|parent| op.may_stand_in(ir, parent));
        let home = home_block(ir, scope, block).filter(|&home| home == block || may_move(home))?;
        match self.unique.entry((home, op.kind(ir), value, result.ty(ir), op.discardable_attrs(ir))) {
            Entry::Occupied(first) => {
                // The constant that stays now stands for several, so no single location is right.
                ir.set_loc(*first.get(), Location::UNKNOWN);
                return Some(*first.get());
            }
            Entry::Vacant(entry) => entry.insert(op),
        };
        if block != home {
            ir.set_loc(op, Location::UNKNOWN);
        }
        if block != home || op.previous_op(ir).is_some_and(|previous| !self.is_kept.get(previous.index())) {
            ir.move_op(op, InsertionPoint::Start(home));
        }
        self.is_kept.replace(op.index(), true);
        None
    }
}

/// The entry of the innermost region around `block` that may be closed to values from outside.
fn home_block(ir: &Ir, scope: Region, block: Block) -> Option<Block> {
    let mut regions = std::iter::successors(block.parent_region(ir), |region| region.parent_region(ir));
    regions.find(|&region| region == scope || region.parent_op(ir).is_none_or(|op| op.may_be_closed(ir)))?.entry(ir)
}
