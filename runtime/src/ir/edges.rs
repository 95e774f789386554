//! References from ops to values or blocks, each on its target's doubly linked list of uses.

use std::iter::successors;
use std::ops::IndexMut;

use super::Op;
use super::arena::Handle;
use super::pool::{Pool, Span};
use super::table::Table;

/// An edge, by its place among the targets, or none.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edge(u32);

impl Default for Edge {
    fn default() -> Self {
        Self(u32::MAX)
    }
}

impl Edge {
    #[inline]
    pub fn index(self) -> Option<usize> {
        (self != Self::default()).then_some(self.0 as usize)
    }
}

/// The data of a value or a block.
pub(super) trait Target {
    fn newest_use(&mut self) -> &mut Edge;
}

#[derive(Clone, Copy, PartialEq)]
struct Link {
    owner: Op,
    previous: Edge,
    next: Edge,
}

pub(super) struct Edges<T: Handle> {
    targets: Pool<T>,
    /// Parallel to `targets`.
    links: Table<[Link; 1024]>,
}

impl<T: Handle> Edges<T> {
    pub fn new() -> Self {
        let blank = Link { owner: Op::blank(), previous: Edge::default(), next: Edge::default() };
        Self { targets: Pool::new(T::blank()), links: Table::new(blank) }
    }

    #[inline]
    pub fn insert(&mut self, arena: &mut impl IndexMut<T, Output: Target>, owner: Op, targets: &[T]) -> Span {
        let span = self.targets.insert(targets);
        span.range().zip(targets).for_each(|(edge, &target)| self.link(&mut arena[target], owner, edge));
        span
    }

    #[inline]
    pub fn release(&mut self, arena: &mut impl IndexMut<T, Output: Target>, span: Span) {
        for (position, edge) in span.range().enumerate() {
            self.unlink(arena, self.targets[span][position], edge);
        }
        self.targets.release(span);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn targets(&self, span: Span) -> &[T] {
        &self.targets[span]
    }

    /// Points `edge`, which is in `span`, at `target` and returns what it pointed at.
    pub fn retarget(&mut self, arena: &mut impl IndexMut<T, Output: Target>, span: Span, edge: usize, target: T) -> T {
        let old = std::mem::replace(&mut self.targets[span][edge - span.range().start], target);
        self.unlink(arena, old, edge);
        self.link(&mut arena[target], self.get(edge).owner, edge);
        old
    }

    /// The edges from `newest` on, with their owners.
    #[inline]
    pub fn uses(&self, newest: Edge) -> impl Iterator<Item = (Op, usize)> + Clone {
        let with_link = move |edge: Edge| edge.index().map(|edge| (self.get(edge), edge));
        successors(with_link(newest), move |(link, _)| with_link(link.next)).map(|(link, edge)| (link.owner, edge))
    }

    #[inline]
    fn get(&self, edge: usize) -> &Link {
        let (page, place) = self.links.page(edge).expect("the edge was linked");
        &page[place]
    }

    #[inline]
    fn get_mut(&mut self, edge: usize) -> &mut Link {
        let (page, place) = self.links.page_mut(edge);
        &mut page[place]
    }

    #[inline]
    fn link(&mut self, target: &mut (impl Target + ?Sized), owner: Op, edge: usize) {
        let next = std::mem::replace(target.newest_use(), Edge(edge as u32));
        *self.get_mut(edge) = Link { owner, previous: Edge::default(), next };
        if let Some(next) = next.index() {
            self.get_mut(next).previous = Edge(edge as u32);
        }
    }

    fn unlink(&mut self, arena: &mut impl IndexMut<T, Output: Target>, target: T, edge: usize) {
        let Link { previous, next, .. } = *self.get(edge);
        match previous.index() {
            None => *arena[target].newest_use() = next,
            Some(previous) => self.get_mut(previous).next = next,
        }
        if let Some(next) = next.index() {
            self.get_mut(next).previous = previous;
        }
    }

    pub fn fork(&mut self, forks_left: usize) -> Self {
        Self { targets: self.targets.fork(forks_left), links: self.links.fork() }
    }

    pub fn joined(&self, forks: Vec<Self>) -> Option<Self> {
        let (targets, links) = forks.into_iter().map(|fork| (fork.targets, fork.links)).unzip();
        Some(Self { targets: self.targets.joined(targets)?, links: self.links.joined(links)? })
    }
}
