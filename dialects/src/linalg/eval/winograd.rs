//! Running the three steps of a Winograd convolution. Each multiplies small tiles by a matrix from both sides.
//!
//! The matrices are those that MLIR's own lowering computes with, so either can run any one step.

use opsmith::eval::{Array, Datum, Eval, Fault, Interpreter, Step};
use opsmith::{ApFloat, Registry};

use crate::linalg::{
    WinogradConv2DFmr, WinogradFilterTransformOp, WinogradInputTransformOp, WinogradOutputTransformOp,
};
use crate::shapes::eval::{check_equal, shape};

/// Rows of whole numbers, and what they are all divided by.
#[derive(Clone, Copy)]
struct Matrix(&'static [&'static [i8]], f64);

/// For an axis that is left alone.
const IDENTITY: Matrix = Matrix(&[&[1]], 1.0);

/// The matrices for the filter, the input and the output.
#[rustfmt::skip]
fn matrices(fmr: WinogradConv2DFmr) -> [Matrix; 3] {
    match fmr {
        WinogradConv2DFmr::F2By3 => [
            Matrix(&[&[-2, 0, 0], &[1, -1, 1], &[1, 1, 1], &[0, 0, 2]], 2.0),
            Matrix(&[&[-1, 0, 1, 0], &[0, -1, 1, 0], &[0, 1, 1, 0], &[0, -1, 0, 1]], 1.0),
            Matrix(&[&[1, 1, 1, 0], &[0, -1, 1, 1]], 1.0),
        ],
        WinogradConv2DFmr::F4By3 => [
            Matrix(&[&[12, 0, 0], &[-4, 4, -4], &[-4, -4, -4], &[1, -2, 4], &[1, 2, 4], &[0, 0, 12]], 12.0),
            Matrix(&[&[4, 0, -5, 0, 1, 0], &[0, 4, -4, -1, 1, 0], &[0, -4, -4, 1, 1, 0],
                     &[0, 4, -2, -4, 2, 0], &[0, -4, -2, 4, 2, 0], &[0, 4, 0, -5, 0, 1]], 16.0),
            Matrix(&[&[1, 2, 2, 1, 1, 0], &[0, -2, 2, -2, 2, 0], &[0, 2, 2, 4, 4, 0], &[0, -2, 2, -8, 8, 4]], 0.25),
        ],
        WinogradConv2DFmr::F2By5 => [
            Matrix(&[&[60, 0, 0, 0, 0], &[10, -10, 10, -10, 10], &[-10, -10, -10, -10, -10],
                     &[-16, 8, -4, 2, -1], &[1, 2, 4, 8, 16], &[0, 0, 0, 0, 60]], 60.0),
            Matrix(&[&[2, 3, -4, -3, 2, 0], &[0, 2, 1, -5, 2, 0], &[0, -2, -5, -1, 2, 0],
                     &[0, 4, -2, -4, 2, 0], &[0, -2, -4, 2, 4, 0], &[0, 2, 3, -4, -3, 2]], 16.0),
            Matrix(&[&[1, 2, 2, 4, 2, 0], &[0, -2, 2, -2, 4, 1]], 0.125),
        ],
    }
}

impl Matrix {
    /// The matrix of one `step` for each of two axes, along which its transformed tiles have these sizes.
    fn pair(fmr: WinogradConv2DFmr, step: usize, tile: &[i64]) -> [Self; 2] {
        [tile[0], tile[1]].map(|size| if size == 1 { IDENTITY } else { matrices(fmr)[step] })
    }

    fn rows(self) -> i64 {
        self.0.len() as i64
    }

    fn columns(self) -> i64 {
        self.0[0].len() as i64
    }
}

/// The element at `[row, column]` of `left * tile * transpose(right)`.
fn transformed<'a>(
    [left, right]: [Matrix; 2],
    [row, column]: [i64; 2],
    tile: impl Fn(i64, i64) -> Eval<&'a Datum>,
) -> Eval<Datum> {
    let dot = |matrix: Matrix, row: i64, element: &dyn Fn(i64) -> Eval<Datum>| {
        (0..).zip(matrix.0[row as usize]).try_fold(Datum::Uninitialized, |sum, (at, &factor)| {
            let term = match element(at)? {
                Datum::Float(it) => it.times(ApFloat::from_f64(it.kind(), f64::from(factor) / matrix.1)).into(),
                other => other,
            };
            plus(&sum, term)
        })
    };
    dot(right, column, &|x| dot(left, row, &|y| tile(y, x).cloned()))
}

/// The sum of floats or poison, of which `sum` may have none yet.
fn plus(sum: &Datum, term: Datum) -> Eval<Datum> {
    Ok(match (sum, &term) {
        (_, Datum::Poison(_)) | (Datum::Uninitialized, Datum::Float(_)) => term,
        (Datum::Poison(_), _) => sum.clone(),
        _ => term.float().and_then(|term| Ok(sum.float()?.plus(term)))?.into(),
    })
}

fn sizes<const RANK: usize>(shape: &[i64]) -> [i64; RANK] {
    std::array::from_fn(|dim| shape[dim])
}

pub(super) fn register(registry: &mut Registry) {
    registry.add_evaluator(|op: WinogradFilterTransformOp, _| Step::giving(move |m| filter(m, op)));
    registry.add_evaluator(|op: WinogradInputTransformOp, _| Step::giving(move |m| input(m, op)));
    registry.add_evaluator(|op: WinogradOutputTransformOp, _| Step::giving(move |m| output(m, op)));
}

fn filter(m: &mut Interpreter<'_>, op: WinogradFilterTransformOp) -> Eval<Array> {
    let (filter, result) = (m.array(op.filter(m.ir()))?, shape(m, op.output(m.ir()))?);
    let (both @ [left, right], [filters, _, _, channels]) =
        (Matrix::pair(op.fmr(m.ir()), 0, &filter.shape()[1..]), sizes(filter.shape()));
    check_equal("the output", &result, &[left.rows(), right.rows(), channels, filters])?;
    m.build_array(&result, |_, at| transformed(both, sizes(at), |y, x| filter.get(&[at[3], y, x, at[2]])))
}

fn input(m: &mut Interpreter<'_>, op: WinogradInputTransformOp) -> Eval<Array> {
    let (fmr, image, result) = (op.fmr(m.ir()), m.array(op.input(m.ir()))?, shape(m, op.output(m.ir()))?);
    let (both @ [left, right], [batch, _, _, channels]) = (Matrix::pair(fmr, 1, &result), sizes(image.shape()));
    check_equal("the output", &result, &[left.rows(), right.rows(), result[2], result[3], batch, channels])?;
    let [down, across] = Matrix::pair(fmr, 2, &result).map(Matrix::rows);
    m.build_array(&result, |_, at| {
        transformed(both, sizes(at), |y, x| image.get(&[at[4], at[2] * down + y, at[3] * across + x, at[5]]))
    })
}

/// As in MLIR, the image is added to what the destination holds.
fn output(m: &mut Interpreter<'_>, op: WinogradOutputTransformOp) -> Eval<Array> {
    let (tiles, image) = (m.array(op.value(m.ir()))?, m.array(op.output(m.ir()))?);
    let (both @ [left, right], [_, _, rows, columns, batch, filters]) =
        (Matrix::pair(op.fmr(m.ir()), 2, tiles.shape()), sizes(tiles.shape()));
    let [down, across] = both.map(Matrix::rows);
    check_equal("the value", tiles.shape(), &[left.columns(), right.columns(), rows, columns, batch, filters])?;
    let size = |count: i64, tile| count.checked_mul(tile).ok_or_else(|| Fault::undefined("the image is too large"));
    check_equal("the output", image.shape(), &[batch, size(rows, down)?, size(columns, across)?, filters])?;
    m.build_array(image.shape(), |_, at| {
        let tile = |y, x| tiles.get(&[y, x, at[1] / down, at[2] / across, at[0], at[3]]);
        plus(image.get(at)?, transformed(both, [at[1] % down, at[2] % across], tile)?)
    })
}
