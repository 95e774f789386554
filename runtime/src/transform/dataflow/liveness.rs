//! Where each value may still be used.

use hashbrown::{HashMap, HashSet};

use crate::ir::{Block, Ir, Op, Value};

/// Says where the values that are used within an op may still be needed. It is out of date once the IR changes.
///
/// A use within an op's regions counts as a use by that op.
#[derive(Debug, Default)]
pub struct Liveness {
    live_in: LiveSets,
    live_out: LiveSets,
    last_users: HashMap<(Block, Value), Op>,
}

#[derive(Debug, Default)]
struct LiveSets {
    lists: HashMap<Block, Vec<Value>>,
    members: HashSet<(Block, Value)>,
}

impl LiveSets {
    fn insert(&mut self, block: Block, value: Value) -> bool {
        let is_new = self.members.insert((block, value));
        if is_new {
            self.lists.entry(block).or_default().push(value);
        }
        is_new
    }

    fn of(&self, block: Block) -> &[Value] {
        self.lists.get(&block).map_or(&[], Vec::as_slice)
    }
}

impl Liveness {
    /// Looks at all uses within `root`.
    pub fn new(ir: &Ir, root: impl Into<Op>) -> Self {
        let (root, mut liveness) = (root.into(), Self::default());
        for user in root.walk(ir).skip(1) {
            for &value in user.operands(ir) {
                for (op, block) in places_of_use(ir, user, value).take_while(|&(op, _)| op != root) {
                    if liveness.last_users.insert((block, value), op).is_none() {
                        liveness.mark_paths_to(ir, block, value);
                    }
                }
            }
        }
        liveness
    }

    /// The values from before `block` that it uses, or a block that may follow it in its region, in order of first use.
    pub fn live_in(&self, block: Block) -> &[Value] {
        self.live_in.of(block)
    }

    /// The values that are live into some successor of `block`.
    pub fn live_out(&self, block: Block) -> &[Value] {
        self.live_out.of(block)
    }

    /// Whether `value` may be used after `op` has run. A region may run again, so a value from outside it stays live
    /// throughout if it is used anywhere within the region's op.
    pub fn is_live_after(&self, ir: &Ir, value: Value, op: impl Into<Op>) -> bool {
        let op = op.into();
        places_of_use(ir, op, value).any(|(outer, block)| {
            let is_unordered = || block.parent_region(ir).is_some_and(|region| region.is_graph(ir));
            let comes_later =
                |&last: &Op| outer.is_before(ir, last) || (outer == last && outer != op) || is_unordered();
            self.live_out.members.contains(&(block, value))
                || self.last_users.get(&(block, value)).is_some_and(comes_later)
        })
    }

    fn mark_paths_to(&mut self, ir: &Ir, block: Block, value: Value) {
        let (home, mut pending) = (value.parent_block(ir), vec![block]);
        while let Some(block) = pending.pop() {
            if Some(block) != home && self.live_in.insert(block, value) {
                pending.extend(block.predecessors(ir).filter(|&before| self.live_out.insert(before, value)));
            }
        }
    }
}

/// `user` and the ops around it, each with its block, up to the region that defines `value`.
fn places_of_use(ir: &Ir, user: Op, value: Value) -> impl Iterator<Item = (Op, Block)> {
    let home = value.parent_region(ir);
    let outer = move |op: &Op| op.parent_op(ir).filter(|_| op.parent_region(ir) != home);
    std::iter::successors(Some(user), outer).map_while(|op| Some((op, op.parent_block(ir)?)))
}
