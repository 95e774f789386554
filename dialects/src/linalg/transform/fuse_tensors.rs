//! Computing, just before its consumers, only the slice of a tensor that they read.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use opsmith::interfaces::DynOffsetSizeAndStrideOpInterface;
use opsmith::{AffineMap, Builder, FoldResult, Ir, Op, OpOperand, TensorType, Value, ValueDef};

use super::alias::Memories;
use super::legality::{check_copy_beside, check_cuts, check_results, ordered_loops};
use super::part::{Part, Sizes, Span};
use super::{Declined, DeclinedKind, TiledOp};
use crate::affine::ApplyOp;
use crate::linalg::DynLinalgOp;
use crate::tensor::{DimOp, ExtractSliceOp, cast_to};

/// How many different tiles of one producer a turn may compute. Along a chain of stencils each op would need more than
/// the next, and computing it once is then the better choice.
const MOST_TILES: usize = 4;

/// Makes `operand`, a structured op's result or a slice of one, use a copy of that producer which computes no more than is
/// read. The copy stands just before the operand's op, with a cast if its type differs. The producer itself stays.
///
/// # Errors
/// If no structured op on tensors produces the operand, if the slice skips elements or drops dimensions, if the producer's
/// result is not indexed by distinct loops, or if the producer reduces along those or could not be tiled along them.
pub fn fuse_tensor_producer(ir: &mut Ir, operand: OpOperand) -> Result<DynLinalgOp, Declined> {
    fuse_operand(ir, None, operand)
}

impl TiledOp {
    /// As [`fuse_tensor_producer`], for an operand of an op in these loops. It may also be a slice of a tensor that the
    /// loops carry. The loops then start from the producer's own destination, so that the producer is no longer needed.
    ///
    /// # Errors
    /// Also if a carried tensor has elements that are in several tiles or in none.
    pub fn fuse_tensor_producer(&self, ir: &mut Ir, operand: OpOperand) -> Result<DynLinalgOp, Declined> {
        fuse_operand(ir, Some(self), operand)
    }
}

/// Fuses the producer of `operand`, for each operand of its op that is the same value.
fn fuse_operand(ir: &mut Ir, nest: Option<&TiledOp>, operand: OpOperand) -> Result<DynLinalgOp, Declined> {
    let alike = operands_of(ir, operand.owner()).filter(|other| other.value(ir) == operand.value(ir));
    let reads: Vec<Read> = alike.map(|operand| Read::new(ir, nest, operand)).collect();
    let producer = reads[0].result.defined_by::<DynLinalgOp>(ir).filter(|producer| producer.has_tensor_semantics(ir));
    let producer =
        producer.ok_or_else(|| DeclinedKind::NothingToDo.error("no structured op on tensors produces the operand"))?;
    let sizes = &mut Sizes::default();
    let tile = plan(ir, producer, reads, sizes)?.remove(0);
    Ok(tile.build(ir, producer, sizes))
}

/// Moves the producers of `nest` into it, and theirs. `places` numbers the structured ops of its block in order, and has
/// given the nest's own op `place`.
///
/// The latest producer comes first, when all its readers are in the loops, so each of its tiles is computed once. One that
/// is also needed elsewhere stays out, unless it reads no tensor, as a fill does.
pub(super) fn fuse_tensor_producers(
    ir: &mut Ir,
    nest: &TiledOp,
    (places, place): (&HashMap<Op, usize>, usize),
    sizes: &mut Sizes,
) {
    type Pending = BTreeMap<usize, (DynLinalgOp, Vec<Read>)>;
    let note_reads = |ir: &Ir, pending: &mut Pending, consumer: DynLinalgOp, before: usize| {
        for read in operands_of(ir, *consumer).map(|operand| Read::new(ir, Some(nest), operand)) {
            if let Some(producer) = read.result.defined_by::<DynLinalgOp>(ir)
                && let Some(&place) = places.get(&*producer).filter(|&&place| place < before)
            {
                pending.entry(place).or_insert((producer, Vec::new())).1.push(read);
            }
        }
    };
    let mut pending = Pending::new();
    note_reads(ir, &mut pending, nest.op(), place);
    while let Some((place, (producer, reads))) = pending.pop_last() {
        let is_moved = is_used_only_in(ir, *producer, *nest.loops[0]);
        if !is_moved && reads_a_tensor(ir, producer) {
            continue;
        }
        for tile in plan(ir, producer, reads, sizes).unwrap_or_default() {
            let copy = tile.build(ir, producer, sizes);
            if is_moved {
                note_reads(ir, &mut pending, copy, place);
            }
        }
        if producer.is_trivially_dead(ir) {
            ir.erase_op(producer);
        }
    }
}

fn operands_of(ir: &Ir, op: Op) -> impl Iterator<Item = OpOperand> + use<> {
    (0..op.operands(ir).len()).map(move |position| OpOperand::new(op, position))
}

/// Whether only `nest` and the ops in it use the results of `op`, or slices of them.
fn is_used_only_in(ir: &Ir, op: Op, nest: Op) -> bool {
    let users = |op: Op| op.results(ir).iter().flat_map(|result| result.users(ir));
    let is_inside = |user: Op| nest.contains(ir, user);
    users(op).all(|user| is_inside(user) || (user.is::<ExtractSliceOp>(ir) && users(user).all(is_inside)))
}

fn reads_a_tensor(ir: &Ir, op: DynLinalgOp) -> bool {
    operands_of(ir, *op).any(|operand| operand.value(ir).ty(ir).is::<TensorType>(ir) && op.body_reads(ir, operand))
}

/// An operand, with the tensor that it is or is a slice of.
struct Read {
    operand: OpOperand,
    slice: Option<ExtractSliceOp>,
    /// That tensor, or the one that the loops start from if they carry it.
    result: Value,
    carried: Option<Carried>,
}

/// A tensor that tiling loops carry.
#[derive(Clone, Copy)]
struct Carried {
    /// Its value in the innermost loop.
    argument: Value,
    /// The operand of the outermost loop that it starts from.
    start: OpOperand,
    is_partitioned: bool,
}

impl Read {
    fn new(ir: &Ir, nest: Option<&TiledOp>, operand: OpOperand) -> Self {
        let slice = operand.value(ir).defined_by::<ExtractSliceOp>(ir);
        let source = slice.map_or(operand.value(ir), |slice| slice.source(ir));
        let carried = nest.and_then(|nest| {
            let ValueDef::Argument(block, position) = source.def(ir) else { return None };
            let (outermost, innermost) = (nest.loops[0], nest.loops.last()?);
            let position = position.checked_sub(1).filter(|_| innermost.body(ir) == block)?;
            let start = OpOperand::new(outermost, outermost.init_args_operands(ir).start + position);
            Some(Carried { argument: source, start, is_partitioned: nest.is_partitioned[position] })
        });
        Self { operand, slice, result: carried.map_or(source, |carried| carried.start.value(ir)), carried }
    }

    /// The span of each loop of the producer that computes what is read, given the map of that result.
    fn spans(&self, ir: &Ir, map: AffineMap, sizes: &mut Sizes) -> Result<Vec<Option<Span>>, Declined> {
        if let Some(carried) = self.carried {
            let message = "the tiles do not visit each element of the destination exactly once";
            DeclinedKind::Hazard.require(carried.is_partitioned, message)?;
            let is_alone = self.slice.is_some() && self.operand.value(ir).single_use(ir).is_some();
            DeclinedKind::Hazard.require(is_alone, "the destination's tile is not read by one op alone")?;
        }
        let mut spans = vec![None; map.num_dims(ir)];
        let Some(op) = self.slice else { return Ok(spans) };
        let slice = DynOffsetSizeAndStrideOpInterface::from(op).mixed_slice(ir);
        let is_dense = slice.strides.iter().all(|stride| stride.constant_int(ir) == Some(1));
        DeclinedKind::Unsupported.require(is_dense, "the slice skips elements")?;
        DeclinedKind::Unsupported
            .require(op.result_type(ir).rank(ir) == slice.sizes.len(), "the slice drops dimensions")?;
        let loops: Option<Vec<usize>> = map.results(ir).iter().map(|subscript| subscript.as_dim(ir)).collect();
        let loops = loops.filter(|_| map.is_projected_permutation(ir));
        let loops = loops
            .ok_or_else(|| DeclinedKind::Unsupported.error("the producer's result is not indexed by distinct loops"))?;
        for (dim, position) in loops.into_iter().enumerate() {
            let (offset, size) = (slice.offsets[dim], slice.sizes[dim]);
            DeclinedKind::NothingToDo.require(size.constant_int(ir) != Some(0), "the slice is empty")?;
            let is_whole = offset.constant_int(ir) == Some(0) && sizes.measures(ir, size, self.result, dim);
            spans[position] = (!is_whole).then_some(Span { offset, size });
        }
        Ok(spans)
    }
}

/// A part of a producer that has been found fusable, with the operands that read it.
struct Tile {
    /// The first op that reads it, before which `spans` are defined.
    first: Op,
    spans: Vec<Option<Span>>,
    reads: Vec<Read>,
}

/// Groups the `reads` of `producer`, whose ops are in one block, by the tiles that they need.
fn plan(ir: &Ir, producer: DynLinalgOp, reads: Vec<Read>, sizes: &mut Sizes) -> Result<Vec<Tile>, Declined> {
    check_results(ir, producer)?;
    check_copy_beside(ir, *producer, reads[0].operand.owner())?;
    let (maps, mut tiles) = (producer.indexing_maps(ir), Vec::<Tile>::new());
    for read in reads {
        let map = maps[producer.init_positions(ir).start + read.result.position(ir)];
        let (spans, reader) = (read.spans(ir, map, sizes)?, read.operand.owner());
        match tiles.iter_mut().find(|tile| tile.spans.iter().zip(&spans).all(|(&a, &b)| is_same_span(ir, a, b))) {
            Some(tile) => {
                if reader.is_before(ir, tile.first) {
                    (tile.first, tile.spans) = (reader, spans);
                }
                tile.reads.push(read);
            }
            None => tiles.push(Tile { first: reader, spans, reads: vec![read] }),
        }
        DeclinedKind::Limit.require(tiles.len() <= MOST_TILES, "too many different tiles of the producer are read")?;
    }
    // What one turn of such a loop leaves in another result may go into the next turn's element of this one.
    let is_ordered = ordered_loops(ir, producer, &mut Memories::default());
    for tile in &tiles {
        let cuts_order = tile.spans.iter().zip(&is_ordered).any(|(span, &is_ordered)| span.is_some() && is_ordered);
        DeclinedKind::Hazard.require(!cuts_order, "the producer reduces along a loop that the slice cuts")?;
        check_cuts(ir, producer, |position| tile.spans[position].is_some())?;
    }
    Ok(tiles)
}

fn is_same_span(ir: &Ir, a: Option<Span>, b: Option<Span>) -> bool {
    /// A span is a sum of sizes, each of which is asked for by a constant.
    const DEPTH: usize = 2;
    match (a, b) {
        (Some(a), Some(b)) => is_same_index(ir, a.offset, b.offset, DEPTH) && is_same_index(ir, a.size, b.size, DEPTH),
        _ => a.is_none() && b.is_none(),
    }
}

/// Whether `a` and `b` are equal, or are computed alike by at most `depth` levels of ops.
fn is_same_index(ir: &Ir, a: FoldResult, b: FoldResult, depth: usize) -> bool {
    let computed = |index: FoldResult| {
        index.as_value()?.defining_op(ir).filter(|op| depth > 0 && (op.is::<ApplyOp>(ir) || op.is::<DimOp>(ir)))
    };
    let are_alike = |(a, b): (Op, Op)| {
        let is_same = |(&a, &b): (&Value, &Value)| is_same_index(ir, a.into(), b.into(), depth - 1);
        a.kind(ir) == b.kind(ir)
            && a.declared_attrs(ir).eq(b.declared_attrs(ir))
            && a.operands(ir).iter().zip(b.operands(ir)).all(is_same)
    };
    a.is_known_equal(ir, b) || computed(a).zip(computed(b)).is_some_and(are_alike)
}

impl Tile {
    /// Builds the copy of `producer`, and makes the readers use it.
    fn build(self, ir: &mut Ir, producer: DynLinalgOp, sizes: &mut Sizes) -> DynLinalgOp {
        let inits = producer.init_positions(ir).start;
        let mut destinations = HashMap::new();
        for (result, carried) in self.reads.iter().filter_map(|read| Some((read.result, read.carried?))) {
            // The copy computes in the first tensor that is carried, whose unvisited tiles now hold what the producer
            // starts from. Any other is only overwritten.
            let position = inits + result.position(ir);
            let is_destination = *destinations.entry(position).or_insert(carried.argument) == carried.argument;
            let start = if is_destination { producer.operands(ir)[position] } else { sizes.origin(ir, result) };
            ir.set_operand(carried.start.owner(), carried.start.position(), start);
        }
        let mut part = Part::new(ir, producer, sizes);
        part.spans = self.spans;
        let b = &mut Builder::before(ir, self.first);
        b.set_location(producer.loc(b));
        let (copy, _) = part.build(b, |position| destinations.get(&position).copied());
        for Read { operand, slice, result, .. } in self.reads {
            let computed = cast_to(b, copy.results(b)[result.position(b)], operand.value(b).ty(b));
            b.set_operand(operand.owner(), operand.position(), computed);
            if let Some(slice) = slice.filter(|slice| slice.is_unused(b)) {
                b.erase_op(slice);
            }
        }
        copy
    }
}
