//! Where the value comes from that a slot holds at the start of a block.
//!
//! Take the graph of the blocks into which the slot is live, under a root that leads to each store. A block needs an
//! argument exactly if only the root dominates it, and any other block gets its value from its topmost dominator. So the
//! work grows with the part of the region where the slot is live, and not with the region.

use hashbrown::{HashMap, HashSet};

use super::users::{Order, SlotUser};
use crate::interfaces::MemorySlot;
use crate::interfaces::dominance::DominatorTree;
use crate::ir::{Block, Ir};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Root,
    /// The end of a block that stores to the slot or allocates it.
    Stored(Block),
    /// The start of a block into which the slot is live.
    Live(Block),
}

#[derive(Default)]
pub(super) struct Sources {
    /// The blocks where different stores meet.
    pub merges: Vec<Block>,
    /// The node that gives each block its value. A merge is its own.
    origins: HashMap<Block, Node>,
}

impl Sources {
    pub fn new(ir: &Ir, slot: MemorySlot, home: Block, users: &[SlotUser], order: &Order) -> Self {
        let (mut storing, mut pending) = (HashSet::<_>::from([home]), Vec::new());
        for (user, block) in users.iter().filter_map(|user| Some((user, user.block?))) {
            pending.extend((user.reads(ir, slot) && !storing.contains(&block)).then_some(block));
            storing.extend(user.stores.then_some(block));
        }
        let (mut edges, mut live) = (HashMap::<Node, Vec<Node>>::new(), HashSet::new());
        let end_of = |block: Block| if storing.contains(&block) { Node::Stored(block) } else { Node::Live(block) };
        let before = |block: Block| block.predecessors(ir).filter(|&block| order.is_reachable(block));
        while let Some(block) = pending.pop() {
            if live.insert(block) {
                for from in before(block) {
                    edges.entry(end_of(from)).or_default().push(Node::Live(block));
                    match storing.contains(&from) {
                        true => edges.entry(Node::Root).or_default().push(Node::Stored(from)),
                        false => pending.push(from),
                    }
                }
            }
        }
        let successors = |node: Node| edges.get(&node).into_iter().flatten().copied();
        let predecessors = |node: Node| {
            let starting = if let Node::Live(block) = node { Some(block) } else { None };
            starting.into_iter().flat_map(before).map(end_of).chain(starting.is_none().then_some(Node::Root))
        };
        let tree = DominatorTree::of_graph(Some(Node::Root), successors, predecessors);
        let (mut sources, mut top) = (Self::default(), Node::Root);
        for node in tree.preorder() {
            if top == Node::Root || !tree.dominates(top, node) {
                top = node;
            }
            if let Node::Live(block) = node {
                sources.merges.extend((top == node).then_some(block));
                sources.origins.insert(block, top);
            }
        }
        sources
    }

    /// The block at whose end the slot holds what it holds at the start of `block`.
    pub fn of(&self, block: Block) -> Option<Block> {
        match *self.origins.get(&block)? {
            Node::Stored(source) | Node::Live(source) => Some(source),
            Node::Root => None,
        }
    }
}
