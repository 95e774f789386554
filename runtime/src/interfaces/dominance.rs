//! Which blocks and values come before which on every path.

use std::hash::Hash;

use hashbrown::HashMap;

use crate::dialect::Trait;
use crate::ir::{Block, Ir, Op, Region, Value};

/// Answers questions of dominance, building each region's tree when it is first needed. It is out of date once a branch
/// or block of such a region changes.
#[derive(Debug, Default)]
pub struct Dominance {
    trees: HashMap<Region, DominatorTree>,
}

impl Dominance {
    /// One that has computed nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether `op` may use `value`: every path to `op` defines it first, or it is defined in an enclosing graph region.
    pub fn is_available_at(&mut self, ir: &Ir, value: Value, op: Op) -> bool {
        let Some(defining_block) = value.parent_block(ir) else { return false };
        let region = defining_block.parent_region(ir);
        let mut user = op;
        let using_block = loop {
            let Some(block) = user.parent_block(ir) else { return false };
            if block == defining_block || (region.is_some() && block.parent_region(ir) == region) {
                break block;
            }
            let Some(parent) = block.parent_op(ir) else { return false };
            user = parent;
        };
        if using_block != defining_block {
            return self.dominates(ir, defining_block, using_block);
        }
        value
            .defining_op(ir)
            .is_none_or(|def| def.is_before(ir, user) || region.is_some_and(|region| region.is_graph(ir)))
    }

    /// Whether both blocks are in one region and every path from its entry to `b` passes through `a`.
    pub fn dominates(&mut self, ir: &Ir, a: Block, b: Block) -> bool {
        let region = a.parent_region(ir).filter(|&region| b.parent_region(ir) == Some(region));
        a == b || region.is_some_and(|region| a.is_entry(ir) || self.tree(ir, region).dominates(a, b))
    }

    /// Whether some path leads to `block` from the entry of its region.
    pub fn is_reachable(&mut self, ir: &Ir, block: Block) -> bool {
        block.is_entry(ir)
            || block.parent_region(ir).is_none_or(|region| self.tree(ir, region).numbers.contains_key(&block))
    }

    fn tree(&mut self, ir: &Ir, region: Region) -> &DominatorTree {
        self.trees.entry(region).or_insert_with(|| DominatorTree::new(ir, region))
    }
}

impl Region {
    /// Whether a value may be used here before it is defined. That is assumed of a single block
    /// whose op is unregistered, or decides in C++.
    pub fn is_graph(self, ir: &Ir) -> bool {
        self.num_blocks(ir) <= 1
            && self.parent_op(ir).is_some_and(|op| {
                op.kind(ir).may_have_trait(ir, Trait::HasOnlyGraphRegion)
                    || op.has_trait(ir, Trait::RegionKindInterface)
            })
    }
}

/// The dominator tree of the reachable nodes of a graph, which are numbered in depth-first order.
#[derive(Debug)]
pub(crate) struct DominatorTree<N = Block> {
    numbers: HashMap<N, usize>,
    nodes: Vec<N>,
    /// Each node's place in a preorder of the tree, and how many places its subtree takes.
    subtrees: Vec<(usize, usize)>,
}

impl DominatorTree {
    pub fn new(ir: &Ir, region: Region) -> Self {
        let is_own = |block: &Block| block.parent_region(ir) == Some(region);
        let successors = |block: Block| block.successors(ir).iter().copied().filter(is_own);
        Self::of_graph(region.entry(ir), successors, |block| block.predecessors(ir))
    }
}

impl<N: Copy + Eq + Hash> DominatorTree<N> {
    pub fn of_graph<S: DoubleEndedIterator<Item = N>, P: Iterator<Item = N>>(
        entry: Option<N>,
        successors: impl Fn(N) -> S,
        predecessors: impl Fn(N) -> P,
    ) -> Self {
        let (mut numbers, mut nodes, mut parents) = (HashMap::new(), Vec::new(), Vec::new());
        let mut pending = Vec::from_iter(entry.map(|entry| (entry, 0)));
        while let Some((node, parent)) = pending.pop() {
            let number = nodes.len();
            if numbers.try_insert(node, number).is_ok() {
                nodes.push(node);
                parents.push(parent);
                pending.extend(successors(node).rev().map(|successor| (successor, number)));
            }
        }
        let predecessors = |number: usize| predecessors(nodes[number]).filter_map(|node| numbers.get(&node).copied());
        let subtrees = subtrees(&immediate_dominators(parents, predecessors));
        Self { numbers, nodes, subtrees }
    }

    /// An unreachable node is dominated by all, and dominates no reachable one.
    pub fn dominates(&self, a: N, b: N) -> bool {
        let subtree = |node: N| self.numbers.get(&node).map(|&number| self.subtrees[number]);
        subtree(b).is_none_or(|(place, _)| subtree(a).is_some_and(|(start, len)| (start..start + len).contains(&place)))
    }

    /// The reachable nodes, each followed at once by all that it dominates.
    pub fn preorder(&self) -> Vec<N> {
        let mut order = self.nodes.clone();
        self.nodes.iter().zip(&self.subtrees).for_each(|(&node, &(place, _))| order[place] = node);
        order
    }
}

/// The Semi-NCA algorithm, on nodes in depth-first order with the given parents in the search.
fn immediate_dominators<I: Iterator<Item = usize>>(
    parents: Vec<usize>,
    predecessors: impl Fn(usize) -> I,
) -> Vec<usize> {
    let count = parents.len();
    let mut semi: Vec<usize> = (0..count).collect();
    // A forest over the finished nodes: `least[n]` is the least semidominator from `n` up to `ancestors[n]`, exclusive.
    let (mut ancestors, mut least) = (parents.clone(), semi.clone());
    let mut path = Vec::new();
    for node in (1..count).rev() {
        for predecessor in predecessors(node) {
            let mut top = predecessor;
            while top > node && ancestors[top] > node {
                path.push(top);
                top = ancestors[top];
            }
            while let Some(below) = path.pop() {
                (least[below], ancestors[below]) = (least[below].min(least[top]), ancestors[top]);
                top = below;
            }
            semi[node] = semi[node].min(least[predecessor]);
        }
        least[node] = semi[node];
    }
    let mut dominators = parents;
    for node in 1..count {
        while dominators[node] > semi[node] {
            dominators[node] = dominators[dominators[node]];
        }
    }
    dominators
}

/// Lays out a tree in which each node's number exceeds its parent's.
fn subtrees(parents: &[usize]) -> Vec<(usize, usize)> {
    let mut subtrees = vec![(0, 1); parents.len()];
    for node in (1..parents.len()).rev() {
        subtrees[parents[node]].1 += subtrees[node].1;
    }
    let mut next_free = vec![1; parents.len()];
    for node in 1..parents.len() {
        let place = next_free[parents[node]];
        next_free[parents[node]] += subtrees[node].1;
        (subtrees[node].0, next_free[node]) = (place, place + 1);
    }
    subtrees
}
