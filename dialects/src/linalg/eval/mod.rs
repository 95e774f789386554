//! Running the ops. Every structured op runs through its interface, whichever crate declares it.

mod relayout;
mod winograd;

use std::rc::Rc;

use opsmith::eval::{Array, Buffer, Datum, Eval, Fault, Interpreter, Step};
use opsmith::{AffineExpr, ApFloat, Ir, List, MemRefType, RankedTensorType, Registry, Value};

use super::interface::defining_dims;
use super::{DynLinalgOp, IndexOp, SoftmaxOp};
use crate::math::eval::in_f64;
use crate::shapes::eval::check_equal;

pub(crate) fn register(registry: &mut Registry) {
    registry.add_evaluator(structured);
    // The structured op has set the result before it runs its body.
    registry.add_evaluator(|op: IndexOp, _| Step::giving(move |m| m.index(op.result(m.ir()))));
    registry.add_evaluator(softmax);
    relayout::register(registry);
    winograd::register(registry);
}

/// An operand, whose elements are read and written alike whatever holds them.
enum Operand {
    Scalar(Datum),
    Input(Rc<Array>),
    Output(Array),
    Buffer(Rc<Buffer>),
}

impl Operand {
    fn of(m: &mut Interpreter<'_>, value: Value, is_init: bool) -> Eval<Self> {
        Ok(match value.ty(m.ir()) {
            ty if ty.is::<MemRefType>(m.ir()) => Self::Buffer(m.buffer(value)?),
            ty if !ty.is::<RankedTensorType>(m.ir()) => Self::Scalar(m.get(value).clone()),
            _ if is_init => Self::Output(m.take_array(value)?),
            _ => Self::Input(m.array(value)?),
        })
    }

    fn shape(&self) -> &[i64] {
        match self {
            Self::Scalar(_) => &[],
            Self::Input(array) => array.shape(),
            Self::Output(array) => array.shape(),
            Self::Buffer(buffer) => buffer.shape(),
        }
    }

    #[inline]
    fn get(&self, m: &mut Interpreter<'_>, indices: &[i64]) -> Eval<Datum> {
        match self {
            Self::Scalar(datum) => Ok(datum.clone()),
            Self::Input(array) => array.get(indices).cloned(),
            Self::Output(array) => array.get(indices).cloned(),
            Self::Buffer(buffer) => m.load(buffer, indices),
        }
    }

    #[inline]
    fn set(&mut self, m: &mut Interpreter<'_>, indices: &[i64], element: Datum) -> Eval {
        match self {
            Self::Output(array) => array.set(indices, element),
            Self::Buffer(buffer) => m.store(buffer, indices, element),
            Self::Scalar(_) | Self::Input(_) => Err(Fault::unsupported("a destination is no tensor or buffer")),
        }
    }

    /// The result that a tensor destination has become.
    fn into_result(self) -> Option<Datum> {
        if let Self::Output(array) = self { Some(array.into()) } else { None }
    }
}

/// The subscripts of an operand, each with the loop that it is, if it is just one.
type Subscripts = Vec<(AffineExpr, Option<usize>)>;

/// Writes the values of `subscripts` at `point` to `indices`.
#[inline]
fn locate(ir: &Ir, subscripts: &Subscripts, point: &[i64], indices: &mut Vec<i64>) -> Eval {
    indices.clear();
    for &(subscript, dim) in subscripts {
        let index = dim.map_or_else(|| subscript.evaluate(ir, point, &[]), |dim| Some(point[dim]));
        indices.push(index.ok_or_else(|| Fault::undefined("a subscript overflows or divides by zero"))?);
    }
    Ok(())
}

fn structured(op: DynLinalgOp, ir: &Ir) -> Step {
    let (maps, body, inits) = (op.indexing_maps(ir), op.body(ir), op.init_positions(ir));
    let defining = defining_dims(ir, &maps, op.num_loops(ir));
    let subscripts: Vec<Subscripts> =
        maps.iter().map(|map| map.results(ir).iter().map(|&it| (it, it.as_dim(ir))).collect()).collect();
    let reads: Vec<(usize, Value)> =
        body.arguments(ir).iter().copied().enumerate().filter(|(_, it)| !it.is_unused(ir)).collect();
    let counters: Vec<_> =
        body.ops(ir).filter_map(|it| ir.cast::<IndexOp>(it)).map(|it| (it.result(ir), it.dim(ir) as usize)).collect();
    Step::new(move |m| {
        let (ir, mut indices) = (m.ir(), Vec::new());
        let operands =
            op.operands(ir).iter().enumerate().map(|(at, &value)| Operand::of(m, value, inits.contains(&at)));
        let mut operands = operands.collect::<Eval<Vec<_>>>()?;
        let range =
            |defining: &Option<(usize, usize)>| defining.map_or(0, |(operand, dim)| operands[operand].shape()[dim]);
        let ranges: List<i64> = defining.iter().map(range).collect();
        for (position, (operand, subscripts)) in operands.iter().zip(&subscripts).enumerate() {
            let sizes = subscripts.iter().zip(operand.shape());
            let expected: List<i64> = sizes.map(|(&(_, dim), &size)| dim.map_or(size, |dim| ranges[dim])).collect();
            check_equal(format_args!("operand #{position}"), operand.shape(), &expected)?;
        }
        m.for_each_index(&ranges, |m, point| {
            for &(position, argument) in &reads {
                locate(ir, &subscripts[position], point, &mut indices)?;
                let element = operands[position].get(m, &indices)?;
                m.set(argument, element)?;
            }
            counters.iter().try_for_each(|&(counter, dim)| m.set(counter, point[dim].into()))?;
            for (position, &yielded) in inits.clone().zip(m.run_body(op.regions(ir)[0])?) {
                locate(ir, &subscripts[position], point, &mut indices)?;
                operands[position].set(m, &indices, m.get(yielded).clone())?;
            }
            Ok(())
        })?;
        m.set_results(operands.into_iter().filter_map(Operand::into_result))
    })
}

/// A row that has poison gives poison.
fn softmax(op: SoftmaxOp, ir: &Ir) -> Step {
    let (input, output, dim) = (op.input(ir), op.output(ir), op.dimension(ir) as usize);
    Step::new(move |m| {
        let (input, mut output) = (Operand::of(m, input, false)?, Operand::of(m, output, true)?);
        check_equal("the output", output.shape(), input.shape())?;
        let mut rows = List::from(input.shape());
        let len = std::mem::replace(
            rows.get_mut(dim).ok_or_else(|| Fault::unsupported("its input is no tensor or buffer"))?,
            1,
        );
        m.for_each_index(&rows, |m, start| {
            let at = |index: &[i64]| -> List<i64> {
                start.iter().enumerate().map(|(own, &it)| if own == dim { index[0] } else { it }).collect()
            };
            let row = m.build_array(&[len], |m, index| input.get(m, &at(index)))?;
            if let Some(poison) = row.elements().iter().find(|element| matches!(element, Datum::Poison(_))) {
                return m.for_each_index(&[len], |m, index| output.set(m, &at(index), poison.clone()));
            }
            let row: Vec<ApFloat> = row.elements().iter().map(Datum::float).collect::<Eval<_>>()?;
            let greatest = row
                .iter()
                .copied()
                .reduce(|a, b| if a.is_nan() || a.compare(b).is_some_and(|it| it.is_lt()) { b } else { a });
            let powers =
                row.iter().zip(greatest.iter().cycle()).map(|(x, &greatest)| in_f64(x.minus(greatest), libm::exp));
            let powers = powers.collect::<Eval<Vec<_>>>()?;
            let Some(sum) = powers.iter().copied().reduce(ApFloat::plus) else { return Ok(()) };
            m.for_each_index(&[len], |m, index| {
                output.set(m, &at(index), powers[index[0] as usize].divided_by(sum).into())
            })
        })?;
        m.set_results(output.into_result())
    })
}
