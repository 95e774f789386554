//! Moving the op that fills a buffer into the loops of the tiled op that uses it.

use opsmith::{BaseMemRefType, Builder, Ir, OpOperand, Value};

use super::dependence::{check_sinking, may_alias};
use super::part::{Part, check_cuts};
use super::tile::{Partition, partition, spans_of, with_first_op};
use super::{Declined, TiledOp, check_copy_beside};
use crate::linalg::DynLinalgOp;

/// A buffer operand of an op in tiling loops.
#[derive(Debug)]
pub(super) struct Access {
    buffer: Value,
    is_write: bool,
    /// How the tiles divide the buffer, if each element is in exactly one.
    partition: Option<Partition>,
}

impl Access {
    /// The accesses of `op`, each of whose loops `tiled_by` gives the tiling loop for, of `depth` in all.
    pub fn all(ir: &Ir, op: DynLinalgOp, tiled_by: &[Option<usize>], depth: usize) -> Vec<Self> {
        let operands = op.operands(ir).iter().zip(op.indexing_maps(ir)).enumerate();
        let buffers = operands.filter(|(_, (value, _))| value.ty(ir).is::<BaseMemRefType>(ir));
        let access = |(position, (&buffer, map))| Self {
            buffer,
            is_write: op.is_init(ir, OpOperand::new(op, position)),
            partition: partition(ir, map, tiled_by, depth),
        };
        buffers.map(access).collect()
    }

    /// Whether running both a tile at a time could differ from running this one whole and then `later`.
    fn hazard(&self, ir: &Ir, later: &Self) -> Option<&'static str> {
        let keeps_in_step =
            self.buffer == later.buffer && self.partition.is_some() && self.partition == later.partition;
        let hazard = match (self.is_write, later.is_write) {
            (false, false) => return None,
            (false, true) => "write-after-read",
            (true, false) => "read-after-write",
            (true, true) => "write-after-write",
        };
        (!keeps_in_step && may_alias(ir, self.buffer, later.buffer)).then_some(hazard)
    }
}

impl TiledOp {
    /// Whether an op in the loops accesses `buffer` itself.
    pub(super) fn accesses_buffer(&self, buffer: Value) -> bool {
        self.accesses.iter().any(|access| access.buffer == buffer)
    }

    /// Replaces `producer`, which fills a buffer that the ops in these loops use, by a copy that fills one tile of it at the
    /// start of each turn. Every buffer ends with the contents that it would have had.
    ///
    /// # Errors
    /// If the producer has several destinations, if the tiles do not cover its buffer exactly once, if an op between it and
    /// the loops may depend on it, if one in the loops may do so across tiles, or if it could not be tiled.
    pub fn fuse_buffer_producer(&mut self, ir: &mut Ir, producer: DynLinalgOp) -> Result<DynLinalgOp, Declined> {
        let inits = producer.init_operands(ir);
        Declined::unless(
            producer.has_buffer_semantics(ir) && inits.len() == 1,
            "the producer does not write exactly one buffer",
        )?;
        let (buffer, map) = (inits[0].value(ir), producer.indexing_map(ir, inits[0]));
        let cuts =
            self.accesses.iter().filter(|access| access.buffer == buffer).find_map(|access| access.partition.as_ref());
        let cuts = cuts.ok_or_else(|| {
            Declined::new("the tiles do not visit each element of the producer's buffer exactly once")
        })?;

        let mut tiled_by = vec![None; producer.num_loops(ir)];
        for (subscript, &cut) in map.results(ir).iter().zip(cuts) {
            if let Some(position) = subscript.as_dim(ir) {
                tiled_by[position] = cut;
            }
        }
        let is_in_step = partition(ir, map, &tiled_by, self.loops.len()).as_ref() == Some(cuts);
        Declined::unless(is_in_step, "the producer's buffer is not indexed by distinct loops")?;
        check_cuts(ir, producer, |position| tiled_by[position].is_some())?;
        check_copy_beside(ir, *producer, self.front)?;
        check_sinking(ir, *producer, *self.loops[0])?;
        let accesses = Access::all(ir, producer, &tiled_by, self.loops.len());
        if let Some(hazard) =
            accesses.iter().find_map(|own| self.accesses.iter().find_map(|later| own.hazard(ir, later)))
        {
            return Err(Declined(format!("there is a {hazard} hazard between tiles")));
        }

        let b = &mut Builder::before(ir, self.front);
        b.set_location(producer.loc(b));
        let part = Part { op: producer, spans: &spans_of(&tiled_by, &self.spans) };
        let (front, copy) = with_first_op(b, |b| part.build(b, |_, _| None));
        b.erase_op(producer);
        self.front = front;
        self.accesses.extend(accesses);
        Ok(copy)
    }
}
