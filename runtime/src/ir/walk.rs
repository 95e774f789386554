//! Visiting nested ops, by following links instead of recursing.

use std::iter::successors;

use crate::ir::{Block, Ir, Op, Region};

/// An op and all ops within it, each before those that it holds. Collect them first to change the IR on the way.
#[derive(Clone, Debug)]
pub struct Walk<'a> {
    ir: &'a Ir,
    cursor: Cursor,
    /// The op returned last.
    current: Option<Op>,
    descend: bool,
    started: bool,
}

impl Walk<'_> {
    /// Passes over the ops within the one that was returned last.
    pub fn skip_regions(&mut self) {
        self.descend = false;
    }
}

impl Iterator for Walk<'_> {
    type Item = Op;

    #[inline]
    fn next(&mut self) -> Option<Op> {
        if let Some(op) = self.current
            && !self.cursor.is_at_root()
            && !op.has_regions(self.ir)
            && let Some(next) = op.next_op(self.ir)
        {
            (self.current, self.descend) = (Some(next), true);
            return self.current;
        }
        self.leave_or_enter()
    }
}

impl Walk<'_> {
    fn leave_or_enter(&mut self) -> Option<Op> {
        if !std::mem::replace(&mut self.started, true) {
            return self.current;
        }
        let mut op = self.current?;
        self.current = if std::mem::replace(&mut self.descend, true) { self.cursor.enter(self.ir, op) } else { None };
        while self.current.is_none() && !self.cursor.is_at_root() {
            match self.cursor.advance(self.ir, op) {
                Step::Sibling(next) => self.current = Some(next),
                Step::Parent(parent) => op = parent,
            }
        }
        self.current
    }
}

/// The enclosing ops below the root of a walk, each with the position of the region that is being visited.
#[derive(Clone, Debug, Default)]
struct Cursor(smallvec::SmallVec<[(Op, u32); 8]>);

enum Step {
    Sibling(Op),
    Parent(Op),
}

impl Cursor {
    #[inline]
    fn is_at_root(&self) -> bool {
        self.0.is_empty()
    }

    /// Moves to the first op within `op`, if there is one.
    #[inline]
    fn enter(&mut self, ir: &Ir, op: Op) -> Option<Op> {
        if op.has_regions(ir) { self.enter_from(ir, op, 0) } else { None }
    }

    #[inline]
    fn enter_from(&mut self, ir: &Ir, op: Op, first_region: u32) -> Option<Op> {
        let mut regions = op.regions(ir)[first_region as usize..].iter().zip(first_region..);
        let (first, position) =
            regions.find_map(|(region, position)| Some((first_op_from(ir, region.entry(ir))?, position)))?;
        self.0.push((op, position));
        Some(first)
    }

    /// Moves past `op`, which is not the root.
    #[inline]
    fn advance(&mut self, ir: &Ir, op: Op) -> Step {
        if let Some(next) = op.next_op(ir).or_else(|| first_op_from(ir, op.parent_block(ir)?.next_block(ir))) {
            return Step::Sibling(next);
        }
        let (parent, position) = self.0.pop().expect("the op is not the root");
        self.enter_from(ir, parent, position + 1).map_or(Step::Parent(parent), Step::Sibling)
    }

    fn innermost_first(&mut self, ir: &Ir, mut op: Op) -> Op {
        while let Some(first) = self.enter(ir, op) {
            op = first;
        }
        op
    }
}

/// The first op of `block` or of a block after it.
fn first_op_from(ir: &Ir, block: Option<Block>) -> Option<Op> {
    successors(block, |block| block.next_block(ir)).find_map(|block| block.first_op(ir))
}

impl Op {
    /// This op and all ops within it, each before those that it holds.
    pub fn walk(self, ir: &Ir) -> Walk<'_> {
        Walk { ir, cursor: Cursor::default(), current: Some(self), descend: true, started: false }
    }

    /// This op and all ops within it, each after those that it holds.
    pub fn walk_post_order(self, ir: &Ir) -> impl Iterator<Item = Op> {
        let mut cursor = Cursor::default();
        successors(Some(cursor.innermost_first(ir, self)), move |&op| {
            (!cursor.is_at_root()).then(|| match cursor.advance(ir, op) {
                Step::Sibling(next) => cursor.innermost_first(ir, next),
                Step::Parent(parent) => parent,
            })
        })
    }
}

impl Region {
    /// All ops within the region, each before those that it holds.
    pub fn walk(self, ir: &Ir) -> impl Iterator<Item = Op> {
        self.ops(ir).flat_map(move |op| op.walk(ir))
    }
}
