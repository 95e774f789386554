//! Running `linalg.pack` and `linalg.unpack`.

use opsmith::eval::{Eval, Fault, Interpreter, Step};
use opsmith::{FoldResult, List, Op, Registry};

use crate::linalg::pack::Relayout;
use crate::linalg::{PackOp, UnPackOp};
use crate::shapes::eval::{check_equal, shape};

pub(super) fn register(registry: &mut Registry) {
    registry.add_evaluator(|op: PackOp, _| {
        Step::giving(move |m| {
            let (ir, source) = (m.ir(), m.array(op.source(m.ir()))?);
            let (packed, padding) = (shape(m, op.dest(ir))?, op.padding_value(ir));
            let tiling = Tiling::of(m, *op, PackOp::RELAYOUT, source.shape(), &packed)?;
            m.build_array(&packed, |m, indices| match (tiling.place(indices), padding) {
                (Some(place), _) => source.get(&place).cloned(),
                (None, Some(padding)) => Ok(m.get(padding).clone()),
                (None, None) => Err(Fault::undefined("a tile is not full, and there is no padding value")),
            })
        })
    });
    registry.add_evaluator(|op: UnPackOp, _| {
        Step::giving(move |m| {
            let (source, mut whole) = (m.array(op.source(m.ir()))?, m.take_array(op.dest(m.ir()))?);
            let tiling = Tiling::of(m, *op, UnPackOp::RELAYOUT, whole.shape(), source.shape())?;
            m.for_each_index(source.shape(), |_, indices| match tiling.place(indices) {
                Some(place) => whole.set(&place, source.get(indices)?.clone()),
                None => Ok(()),
            })?;
            Ok(whole)
        })
    });
}

struct Tiling {
    whole: List<i64>,
    /// For each outer dimension of the packed tensor, the dimension of the whole that it steps through.
    order: List<usize>,
    /// For each inner one, that dimension and the size of the tile.
    tiles: List<(usize, i64)>,
}

impl Tiling {
    fn of(m: &Interpreter<'_>, op: Op, relayout: &Relayout, whole: &[i64], packed: &[i64]) -> Eval<Self> {
        let ir = m.ir();
        let sizes = m.indices(&FoldResult::mixed(ir, (relayout.tiles)(op, ir), &(relayout.dynamic_tiles)(op, ir)))?;
        if sizes.iter().any(|&size| size <= 0) {
            return Err(Fault::undefined(format_args!("the tile sizes {sizes:?} are not positive")));
        }
        let tiles: List<_> =
            (relayout.inner_dims_pos)(op, ir).iter().map(|&dim| dim as usize).zip(sizes.iter().copied()).collect();
        let order: List<usize> = match (relayout.outer_dims_perm)(op, ir) {
            [] => (0..whole.len()).collect(),
            order => order.iter().map(|&dim| dim as usize).collect(),
        };
        let mut outer = List::from(whole);
        tiles.iter().for_each(|&(dim, tile)| outer[dim] = (outer[dim] as u64).div_ceil(tile as u64) as i64);
        check_equal(
            "the packed tensor",
            packed,
            &order.iter().map(|&dim| outer[dim]).chain(sizes).collect::<List<_>>(),
        )?;
        Ok(Self { whole: whole.into(), order, tiles })
    }

    /// Where the packed element at `indices` lies in the whole, unless it is padding.
    fn place(&self, indices: &[i64]) -> Option<List<i64>> {
        let ((outer, inner), mut place) = (indices.split_at(self.order.len()), self.whole.clone());
        self.order.iter().zip(outer).for_each(|(&dim, &index)| place[dim] = index);
        self.tiles.iter().zip(inner).for_each(|(&(dim, tile), index)| place[dim] = place[dim] * tile + index);
        place.iter().zip(&self.whole).all(|(index, size)| index < size).then_some(place)
    }
}
