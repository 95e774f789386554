//! `--mem2reg`: turns slots of memory into values and block arguments.
//!
//! The slots of one region are promoted together, so that each branch is rebuilt once.

mod branches;
mod reaching;
mod users;

use hashbrown::{HashMap, HashSet};

use self::branches::Branches;
use self::reaching::Sources;
use self::users::{Order, SlotUser, slot_users};
use super::Mem2Reg;
use crate::interfaces::{DynPromotableAllocationOpInterface, MemorySlot};
use crate::ir::{Block, Builder, Ir, Op, Region, Value};
use crate::support::List;
use crate::transform::{PassResult, RunPass};

impl RunPass for Mem2Reg {
    fn run(&self, ir: &mut Ir, root: Op) -> PassResult {
        // Promoting one slot may free the address of another, which it held.
        loop {
            let mut seen = HashSet::new();
            let slots = root.walk(ir).skip(1).flat_map(|op| slots_of(ir, op));
            let regions = slots.filter_map(|(_, slot)| slot.pointer.parent_region(ir));
            let regions: Vec<Region> = regions.filter(|&region| !region.is_graph(ir) && seen.insert(region)).collect();
            if regions.into_iter().filter(|&region| region.is_live(ir) && promote_in(ir, region)).count() == 0 {
                return Ok(());
            }
        }
    }
}

fn slots_of(ir: &Ir, op: Op) -> impl Iterator<Item = (DynPromotableAllocationOpInterface, MemorySlot)> {
    let allocator = ir.cast::<DynPromotableAllocationOpInterface>(op);
    allocator.into_iter().flat_map(|it| it.promotable_slots(ir).into_iter().map(move |slot| (it, slot)))
}

/// A slot that can be promoted.
struct Promotion {
    allocator: DynPromotableAllocationOpInterface,
    slot: MemorySlot,
    /// Where it is allocated.
    home: Block,
    users: Vec<SlotUser>,
    sources: Sources,
}

/// Says whether any slot was promoted.
fn promote_in(ir: &mut Ir, region: Region) -> bool {
    let (order, mut branches) = (Order::new(ir, region), Branches::default());
    let allocators = region.parent_op(ir).into_iter().chain(region.ops(ir));
    let slots: Vec<_> = allocators.flat_map(|op| slots_of(ir, op)).collect();
    let (mut promotions, mut claimed) = (Vec::new(), HashSet::new());
    for (allocator, slot) in slots {
        let Some(home) = slot.pointer.parent_block(ir).filter(|&home| order.is_reachable(home)) else { continue };
        let Some(users) = slot_users(ir, slot, &order) else { continue };
        // An op that touches two slots changes when the first is promoted, so the second waits for the next round.
        let ops = || users.iter().map(|user| user.op).chain([*allocator]);
        if ops().any(|op| claimed.contains(&op)) {
            continue;
        }
        let sources = Sources::new(ir, slot, home, &users, &order);
        if sources.merges.iter().all(|&block| branches.can_pass_more_to(ir, block, slot.pointer)) {
            claimed.extend(ops());
            promotions.push(Promotion { allocator, slot, home, users, sources });
        }
    }
    let held: Vec<Held> = promotions.iter().map(|promotion| promotion.find_values(ir, &mut branches)).collect();
    branches.rebuild(ir);
    ir.count(Mem2Reg::PROMOTED, promotions.len());
    ir.count(Mem2Reg::NEW_ARGUMENTS, promotions.iter().map(|it| it.sources.merges.len()).sum());

    // The last user goes first, since what it finds in a slot may be the result of an earlier one.
    let mut users = Vec::new();
    for (promotion, held) in promotions.iter().zip(&held) {
        let shown = promotion.users.iter().zip(&held.at_users);
        let stores: Vec<_> = shown.clone().filter(|it| it.0.stores).map(|(user, held)| (user.op, held.1)).collect();
        promotion.users.iter().for_each(|user| user.show_stores(ir, &stores));
        users.extend(shown.map(|(user, held)| (user, promotion.slot, held.0)));
    }
    users.sort_unstable_by_key(|(user, ..)| std::cmp::Reverse(user.position));
    users.into_iter().for_each(|(user, slot, held)| user.release(ir, slot, held));
    for (Promotion { allocator, slot, .. }, held) in promotions.iter().zip(held) {
        allocator.handle_promotion_complete(&mut Builder::before(ir, *allocator), *slot, Some(held.default));
    }
    !promotions.is_empty()
}

/// What a slot holds.
struct Held {
    /// Before the first store.
    default: Value,
    /// Before and after each user.
    at_users: List<(Value, Value)>,
}

impl Promotion {
    /// Adds the block arguments, and works out what the slot holds everywhere.
    fn find_values(&self, ir: &mut Ir, branches: &mut Branches) -> Held {
        let (slot, loc) = (self.slot, self.slot.pointer.loc(ir));
        let mut b = Builder::at_start(ir, self.home);
        b.set_location(loc);
        let default = self.allocator.default_value(&mut b, slot);
        // What is held at the end of each block that stores or merges. The users come in order of dominance, so an
        // entry is final before another block reads it.
        let mut latest: HashMap<Block, Value> = HashMap::from([(self.home, default)]);
        for &block in &self.sources.merges {
            let argument = ir.add_argument(block, slot.element_type, loc);
            self.allocator.handle_block_argument(&mut Builder::at_start(ir, block), slot, argument);
            latest.insert(block, argument);
        }
        let held_in = |latest: &HashMap<Block, Value>, block: Option<Block>| {
            let source = block.and_then(|block| latest.get(&block).or_else(|| latest.get(&self.sources.of(block)?)));
            source.copied().unwrap_or(default)
        };
        let mut at_users = List::new();
        for user in &self.users {
            let before = held_in(&latest, user.block);
            let stored = user.stored(ir, slot, before);
            latest.extend(user.block.zip(stored));
            at_users.push((before, stored.unwrap_or(before)));
        }
        for (branch, successor) in self.sources.merges.iter().flat_map(|block| block.uses(ir)) {
            branches.pass(branch, successor, held_in(&latest, branch.parent_block(ir)));
        }
        Held { default, at_users }
    }
}
