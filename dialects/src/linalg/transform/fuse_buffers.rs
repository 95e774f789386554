//! Moving the op that fills a buffer into the loops of the tiled op that uses it.

use opsmith::{Builder, Ir};

use super::alias::{Access, AccessTable, Memories};
use super::dependence::check_sinking;
use super::legality::{check_copy_beside, check_cuts, ordered_loops};
use super::part::{Part, Sizes};
use super::tile::{partition, spans_of, tiled_accesses, with_first_op};
use super::{Declined, DeclinedKind, TiledOp};
use crate::linalg::DynLinalgOp;

impl TiledOp {
    /// Replaces `producer`, which fills a buffer that the ops in these loops use, by a copy that fills one tile of it at the
    /// start of each turn. Every buffer ends with the contents that it would have had.
    ///
    /// # Errors
    /// If the producer has several destinations, if the tiles do not cover its buffer exactly once, if an op between it and
    /// the loops may depend on it, if one in the loops may do so across tiles, if its own buffers may overlap, or if it
    /// could not be tiled.
    pub fn fuse_buffer_producer(&mut self, ir: &mut Ir, producer: DynLinalgOp) -> Result<DynLinalgOp, Declined> {
        check_sinking(ir, *producer, *self.loops[0])?;
        let mut later = AccessTable::default();
        self.accesses.iter().for_each(|&access| later.insert(access, 0));
        self.fuse_buffer_producer_with(ir, producer, (&mut later, 0), &mut Memories::default())
    }

    /// As [`fuse_buffer_producer`](Self::fuse_buffer_producer), given the accesses that come `later` than the producer,
    /// and the `place` that these loops have among them. Those of the copy are added there.
    pub(super) fn fuse_buffer_producer_with(
        &mut self,
        ir: &mut Ir,
        producer: DynLinalgOp,
        (later, place): (&mut AccessTable, usize),
        memories: &mut Memories,
    ) -> Result<DynLinalgOp, Declined> {
        let (inits, depth) = (producer.init_operands(ir), self.loops.len());
        DeclinedKind::Unsupported.require(
            producer.has_buffer_semantics(ir) && inits.len() == 1,
            "the producer does not write exactly one buffer",
        )?;
        let (buffer, map) = (inits[0].value(ir), producer.indexing_map(ir, inits[0]));
        let cuts = later.first_access(buffer).and_then(|(_, cuts)| cuts).ok_or_else(|| {
            DeclinedKind::Hazard.error("the tiles do not visit each element of the producer's buffer exactly once")
        })?;

        let mut tiled_by = vec![None; producer.num_loops(ir)];
        for (subscript, cut) in map.results(ir).iter().zip(cuts.results(ir)) {
            if let Some(position) = subscript.as_dim(ir) {
                tiled_by[position] = cut.as_dim(ir);
            }
        }
        let is_in_step = partition(ir, map, &tiled_by, depth) == Some(cuts);
        DeclinedKind::Unsupported.require(is_in_step, "the producer's buffer is not indexed by distinct loops")?;
        check_cuts(ir, producer, |position| tiled_by[position].is_some())?;
        check_copy_beside(ir, *producer, self.front)?;
        let accesses = tiled_accesses(ir, producer, &tiled_by, depth, memories);
        if let Some(hazard) = accesses.iter().find_map(|&access| hazard(access, later, place)) {
            return Err(DeclinedKind::Hazard.error(format!("there is a {hazard} hazard between tiles")));
        }
        let mut loops = ordered_loops(ir, producer, memories).into_iter().zip(&tiled_by);
        let cuts_order = loops.any(|(is_ordered, cut)| is_ordered && cut.is_some());
        DeclinedKind::Hazard.require(!cuts_order, "the producer's buffers may overlap")?;

        let sizes = &mut Sizes::default();
        let mut part = Part::new(ir, producer, sizes);
        part.spans = spans_of(&tiled_by, &self.spans);
        let b = &mut Builder::before(ir, self.front);
        b.set_location(producer.loc(b));
        let (front, (copy, _)) = with_first_op(b, |b| part.build(b, |_| None));
        b.erase_op(producer);
        self.front = front;
        accesses.iter().for_each(|&access| later.insert(access, place));
        self.accesses.extend(accesses);
        Ok(copy)
    }
}

/// What would go wrong if `access` were made a tile at a time in the loops at `place`, instead of before all of `later`.
fn hazard(access: Access, later: &AccessTable, place: usize) -> Option<&'static str> {
    let conflict = later.first_conflict(access).filter(|it| (it.place, it.is_in_step) < (place, true))?;
    Some(match (access.is_write, conflict.is_write) {
        (false, _) => "write-after-read",
        (true, false) => "read-after-write",
        (true, true) => "write-after-write",
    })
}
