//! References from ops to values or blocks, each on its target's doubly linked list of uses.

use std::iter::successors;

use super::Op;
use super::arena::Handle;
use super::pool::{Pool, Span};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    owner: Op,
    previous: u32,
    next: u32,
}

/// An edge is named by its place in `targets`.
pub(super) struct Edges<T> {
    targets: Pool<T>,
    /// Parallel to `targets`.
    links: Vec<Link>,
    /// The newest use of each target, by the target's slot.
    heads: Vec<u32>,
}

impl<T> Default for Edges<T> {
    fn default() -> Self {
        Self { targets: Pool::default(), links: Vec::new(), heads: Vec::new() }
    }
}

impl<T: Handle> Edges<T> {
    #[inline]
    pub fn insert(&mut self, owner: Op, targets: &[T]) -> Span {
        if targets.is_empty() {
            return Span::default();
        }
        let span = self.targets.insert(targets);
        self.links.resize(self.targets.items.len(), Link { owner, previous: NONE, next: NONE });
        for edge in span.range() {
            self.links[edge].owner = owner;
            self.link(edge);
        }
        span
    }

    pub fn release(&mut self, span: Span) {
        span.range().for_each(|edge| self.unlink(edge));
        self.targets.release(span);
    }

    #[inline]
    pub fn targets(&self, span: Span) -> &[T] {
        &self.targets[span]
    }

    /// Points `edge` at `target` and returns what it pointed at.
    pub fn retarget(&mut self, edge: usize, target: T) -> T {
        self.unlink(edge);
        let old = std::mem::replace(&mut self.targets.items[edge], target);
        self.link(edge);
        old
    }

    /// The edges to `target` with their owners, newest first.
    pub fn uses(&self, target: T) -> impl Iterator<Item = (Op, usize)> + Clone {
        let present = |edge: u32| (edge != NONE).then_some(edge as usize);
        successors(present(self.head(target)), move |&edge| present(self.links[edge].next))
            .map(|edge| (self.links[edge].owner, edge))
    }

    #[inline]
    pub fn head(&self, target: T) -> u32 {
        self.heads.get(target.slot()).copied().unwrap_or(NONE)
    }

    #[inline]
    fn link(&mut self, edge: usize) {
        let slot = self.targets.items[edge].slot();
        if self.heads.len() <= slot {
            self.heads.resize((slot + 1).next_multiple_of(256), NONE);
        }
        let next = std::mem::replace(&mut self.heads[slot], edge as u32);
        (self.links[edge].previous, self.links[edge].next) = (NONE, next);
        if next != NONE {
            self.links[next as usize].previous = edge as u32;
        }
    }

    fn unlink(&mut self, edge: usize) {
        let Link { previous, next, .. } = self.links[edge];
        match previous {
            NONE => self.heads[self.targets.items[edge].slot()] = next,
            _ => self.links[previous as usize].next = next,
        }
        if next != NONE {
            self.links[next as usize].previous = previous;
        }
    }
}
