//! The ops that use the address of a slot, and whether they can do without it.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};

use crate::interfaces::dominance::DominatorTree;
use crate::interfaces::{DynPromotableMemOpInterface, DynPromotableOpInterface, MemorySlot};
use crate::ir::{Block, Builder, Ir, Op, OpOperand, Region, Value};

/// Numbers the ops of a region so that each comes after those that dominate it.
pub(super) struct Order {
    positions: HashMap<Op, usize>,
    reachable: HashSet<Block>,
}

impl Order {
    pub fn new(ir: &Ir, region: Region) -> Self {
        let preorder = DominatorTree::new(ir, region).preorder();
        let reachable: HashSet<Block> = preorder.iter().copied().collect();
        let blocks = preorder.into_iter().chain(region.blocks(ir).filter(|block| !reachable.contains(block)));
        Self { positions: blocks.flat_map(|block| block.ops(ir)).zip(1..).collect(), reachable }
    }

    pub fn is_reachable(&self, block: Block) -> bool {
        self.reachable.contains(&block)
    }
}

pub(super) struct SlotUser {
    pub op: Op,
    pub position: usize,
    /// Its block, if control can come there.
    pub block: Option<Block>,
    pub stores: bool,
    /// The operands that it must give up.
    uses: Vec<OpOperand>,
}

/// The users of `slot` and of what they derive from it, in order, if all are in its region and can give it up.
pub(super) fn slot_users(ir: &Ir, slot: MemorySlot, order: &Order) -> Option<Vec<SlotUser>> {
    let (mut users, mut pending) = (Vec::<SlotUser>::new(), BTreeMap::<usize, Vec<OpOperand>>::new());
    let mut found: Vec<OpOperand> = slot.pointer.uses(ir).collect();
    loop {
        let done = users.last().map_or(0, |user| user.position);
        for operand in found {
            let position = order.positions.get(&operand.owner()).filter(|&&position| position > done)?;
            pending.entry(*position).or_default().push(operand);
        }
        let Some((position, uses)) = pending.pop_first() else { return Some(users) };
        let op = uses[0].owner();
        let access = ir.cast::<DynPromotableMemOpInterface>(op);
        found = match access {
            Some(access) => access.can_uses_be_removed(ir, slot, &uses)?,
            None => ir.cast::<DynPromotableOpInterface>(op)?.can_uses_be_removed(ir, &uses)?,
        };
        let block = op.parent_block(ir).filter(|&block| order.is_reachable(block));
        users.push(SlotUser { op, position, block, stores: access.is_some_and(|it| it.stores_to(ir, slot)), uses });
    }
}

impl SlotUser {
    /// Whether what the slot held before matters to it.
    pub fn reads(&self, ir: &Ir, slot: MemorySlot) -> bool {
        ir.cast::<DynPromotableMemOpInterface>(self.op).is_some_and(|access| access.loads_from(ir, slot))
    }

    /// What it leaves in the slot, if it writes there.
    pub fn stored(&self, ir: &mut Ir, slot: MemorySlot, before: Value) -> Option<Value> {
        let access = ir.cast::<DynPromotableMemOpInterface>(self.op).filter(|_| self.stores)?;
        Some(access.stored(&mut Builder::before(ir, self.op), slot, before))
    }

    pub fn show_stores(&self, ir: &mut Ir, stores: &[(Op, Value)]) {
        if let Some(user) = ir.cast::<DynPromotableOpInterface>(self.op).filter(|it| it.requires_replaced_values(ir)) {
            user.visit_replaced_values(&mut Builder::before(ir, self.op), stores);
        }
    }

    /// Has the op give up the slot, in which it would find `held`.
    pub fn release(&self, ir: &mut Ir, slot: MemorySlot, held: Value) {
        let (access, other) =
            (ir.cast::<DynPromotableMemOpInterface>(self.op), ir.cast::<DynPromotableOpInterface>(self.op));
        let mut b = Builder::before(ir, self.op);
        let is_spent = match access {
            Some(access) => access.remove_blocking_uses(&mut b, slot, &self.uses, held),
            None => other.is_some_and(|other| other.remove_blocking_uses(&mut b, &self.uses)),
        };
        if is_spent {
            ir.erase_op(self.op);
        }
    }
}
