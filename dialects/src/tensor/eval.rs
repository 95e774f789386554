//! Running the ops. A tensor is changed in place where the op is its last use.

use hashbrown::HashSet;
use opsmith::eval::{Array, Datum, Eval, Fault, Interpreter, Step};
use opsmith::interfaces::{OffsetSizeAndStrideOpInterface, Slice};
use opsmith::{Ir, List, Region, Registry, Value};

use super::*;
use crate::arith::eval::bitcasting;
use crate::shapes::eval::{self as shapes, Window, check_equal, joined, unchanged};
use crate::shapes::slice::kept;

pub(crate) fn register(registry: &mut Registry) {
    register_creation(registry);
    register_parts(registry);
    registry.add_evaluator(|op: DimOp, ir| shapes::dim(op.source(ir), op.index(ir)));
    registry.add_evaluator(|op: RankOp, ir| shapes::rank(op.tensor(ir)));
    registry.add_evaluator(|_: CastOp, _| unchanged());
    registry.add_evaluator(|op: BitcastOp, ir| bitcasting(ir, op.dest(ir).ty(ir)));
    registry.add_evaluator(|op: CollapseShapeOp, ir| {
        let groups = op.reassociation(ir);
        reshaping(op.src(ir), move |_, old| joined(old, &groups))
    });
    registry.add_evaluator(|op: ExpandShapeOp, ir| {
        let (groups, sizes) = (op.reassociation(ir), op.mixed_sizes(ir));
        reshaping(op.src(ir), move |m, old| {
            let new = m.indices(&sizes)?;
            check_equal("the source", old, &joined(&new, &groups)?).map(|()| new)
        })
    });
    registry.add_evaluator(|op: ReshapeOp, ir| {
        let shape = op.shape(ir);
        reshaping(op.source(ir), move |m, _| m.array(shape)?.elements().iter().map(Datum::index).collect())
    });
}

fn reshaping(source: Value, reshape: impl Fn(&mut Interpreter<'_>, &[i64]) -> Eval<List<i64>> + 'static) -> Step {
    Step::giving(move |m| {
        let tensor = m.take_array(source)?;
        let shape = reshape(m, tensor.shape())?;
        tensor.reshaped(&shape)
    })
}

/// What `body` yields for the element at `indices`.
fn generated(m: &mut Interpreter<'_>, body: Region, indices: &[i64]) -> Eval<Datum> {
    let yielded = m.run_region(body, indices.iter().map(|&index| index.into()))?;
    Ok(yielded.first().map(|&element| m.get(element).clone()).unwrap_or_default())
}

fn register_creation(registry: &mut Registry) {
    registry.add_evaluator(|op: EmptyOp, ir| {
        let sizes = op.mixed_sizes(ir);
        Step::giving(move |m| m.build_array(&m.indices(&sizes)?, |m, _| Ok(m.poison("its elements are uninitialised"))))
    });
    registry.add_evaluator(|op: SplatOp, ir| {
        let (sizes, input) = (op.mixed_sizes(ir), op.input(ir));
        Step::giving(move |m| m.build_array(&m.indices(&sizes)?, |m, _| Ok(m.get(input).clone())))
    });
    registry.add_evaluator(|op: GenerateOp, ir| {
        let (sizes, body) = (op.mixed_sizes(ir), op.body(ir));
        Step::giving(move |m| m.build_array(&m.indices(&sizes)?, |m, indices| generated(m, body, indices)))
    });
    registry.add_evaluator(|op: FromElementsOp, _| {
        Step::giving(move |m| {
            let elements: Vec<_> = op.operands(m.ir()).iter().map(|&it| Ok(m.get(it).clone())).collect();
            m.collect_array(op.result(m.ir()).ty(m.ir()).ranked_shape(m.ir()).unwrap_or_default(), elements)
        })
    });
    registry.add_evaluator(concat);
    registry.add_evaluator(pad);
}

fn concat(op: ConcatOp, ir: &Ir) -> Step {
    let (inputs, dim) = (op.inputs(ir), op.dim(ir) as usize);
    Step::giving(move |m| {
        let inputs = inputs.iter().map(|&input| m.array(input)).collect::<Eval<Vec<_>>>()?;
        let (mut shape, mut ends) = (List::from(inputs[0].shape()), vec![0_i64]);
        for input in &inputs {
            shape[dim] = input.shape()[dim];
            check_equal("an input", input.shape(), &shape)?;
            ends.push(ends[ends.len() - 1].saturating_add(shape[dim]));
        }
        shape[dim] = ends[inputs.len()];
        m.build_array(&shape, |_, indices| {
            let (mut indices, which) = (List::from(indices), ends.partition_point(|&end| end <= indices[dim]) - 1);
            indices[dim] -= ends[which];
            inputs[which].get(&indices).cloned()
        })
    })
}

fn pad(op: PadOp, ir: &Ir) -> Step {
    let (source, low, high, body) = (op.source(ir), op.mixed_low(ir), op.mixed_high(ir), op.region(ir));
    Step::giving(move |m| {
        let (source, low, high) = (m.array(source)?, m.indices(&low)?, m.indices(&high)?);
        if low.iter().chain(&high).any(|&padding| padding < 0) {
            return Err(Fault::undefined(format_args!("the padding {low:?}, {high:?} is negative")));
        }
        let sizes = source.shape().iter().zip(&low).zip(&high);
        let shape: List<i64> =
            sizes.map(|((size, &low), &high)| size.saturating_add(low).saturating_add(high)).collect();
        m.build_array(&shape, |m, indices| {
            let inner: List<i64> = indices.iter().zip(&low).map(|(index, low)| index - low).collect();
            let is_inside = inner.iter().zip(source.shape()).all(|(index, &size)| (0..size).contains(index));
            if is_inside { source.get(&inner).cloned() } else { generated(m, body, indices) }
        })
    })
}

fn register_parts(registry: &mut Registry) {
    registry.add_evaluator(|op: ExtractOp, ir| {
        let (tensor, indices) = (op.tensor(ir), op.indices(ir));
        Step::giving(move |m| m.array(tensor)?.get(&m.indices(&indices)?).cloned())
    });
    registry.add_evaluator(|op: InsertOp, ir| {
        let (scalar, dest, indices) = (op.scalar(ir), op.dest(ir), op.indices(ir));
        Step::giving(move |m| {
            let mut tensor = m.take_array(dest)?;
            tensor.set(&m.indices(&indices)?, m.get(scalar).clone()).map(|()| tensor)
        })
    });
    registry.add_evaluator(|op: ExtractSliceOp, ir| {
        let (source, slice, dropped) = (op.source(ir), op.mixed_slice(ir), op.dropped_dims(ir));
        Step::giving(move |m| {
            let whole = m.array(source)?;
            let window = window(m, &slice, &whole)?;
            let part = m.build_array(&window.sizes, |_, indices| whole.get(&window.place(indices)).cloned())?;
            part.reshaped(&kept(&window.sizes, &dropped))
        })
    });
    registry.add_evaluator(|op: InsertSliceOp, ir| {
        let (source, dest, slice, dropped) = (op.source(ir), op.dest(ir), op.mixed_slice(ir), op.dropped_dims(ir));
        Step::giving(move |m| {
            let (part, whole) = (m.array(source)?, m.take_array(dest)?);
            inserted(m, &part, whole, &slice, &dropped)
        })
    });
    // Its destination is a shared output of the parallel op, which takes it back when all turns are over.
    registry.add_evaluator(|op: ParallelInsertSliceOp, ir| {
        let (source, dest, slice, dropped) = (op.source(ir), op.dest(ir), op.mixed_slice(ir), op.dropped_dims(ir));
        Step::new(move |m| {
            let (part, whole) = (m.array(source)?, m.array(dest)?);
            m.remove(dest);
            let whole = m.unshare(whole)?;
            let whole = inserted(m, &part, whole, &slice, &dropped)?;
            m.set(dest, whole.into())
        })
    });
    registry.add_evaluator(|op: GatherOp, _| {
        Step::giving(move |m| {
            let (ir, whole) = (m.ir(), m.array(op.source(m.ir()))?);
            let places = Places::of(m, op.indices(ir), op.gather_dims(ir), op.unique(ir), &whole, op.result(ir))?;
            m.build_array(&places.full, |_, indices| whole.get(&places.place(indices)?).cloned())?
                .reshaped(&places.declared)
        })
    });
    registry.add_evaluator(|op: ScatterOp, _| {
        Step::giving(move |m| {
            let (ir, parts, mut whole) = (m.ir(), m.array(op.source(m.ir()))?, m.take_array(op.dest(m.ir()))?);
            let places = Places::of(m, op.indices(ir), op.scatter_dims(ir), true, &whole, op.source(ir))?;
            check_equal("the source", parts.shape(), &places.declared)?;
            let mut elements = parts.elements().iter().cloned();
            m.for_each_index(&places.full, |_, indices| {
                whole.set(&places.place(indices)?, elements.next().unwrap_or_default())
            })?;
            Ok(whole)
        })
    });
}

fn window(m: &Interpreter<'_>, slice: &Slice, whole: &Array) -> Eval<Window> {
    let window = Window::of(m, slice)?;
    if !window.is_within(whole.shape()) {
        let (Window { offsets, sizes, strides }, shape) = (window, whole.shape());
        return Err(Fault::undefined(format_args!(
            "the slice {offsets:?} {sizes:?} {strides:?} is out of bounds of the shape {shape:?}"
        )));
    }
    Ok(window)
}

fn inserted(m: &mut Interpreter<'_>, part: &Array, mut whole: Array, slice: &Slice, dropped: &[bool]) -> Eval<Array> {
    let (window, mut elements) = (window(m, slice, &whole)?, part.elements().iter().cloned());
    check_equal("the source", part.shape(), &kept(&window.sizes, dropped))?;
    m.for_each_index(&window.sizes, |_, indices| {
        whole.set(&window.place(indices), elements.next().unwrap_or_default())
    })?;
    Ok(whole)
}

/// The places at which a gather or a scatter reaches into a tensor.
struct Places<'a> {
    coordinates: std::rc::Rc<Array>,
    dims: &'a [i64],
    /// The shape of all parts together, with each of `dims` at size 1, and as the op's type has it.
    full: List<i64>,
    declared: List<i64>,
}

impl<'a> Places<'a> {
    fn of(
        m: &mut Interpreter<'_>,
        indices: Value,
        dims: &'a [i64],
        are_unique: bool,
        whole: &Array,
        parts: Value,
    ) -> Eval<Self> {
        let (coordinates, mut seen) = (m.array(indices)?, HashSet::new());
        m.spend(coordinates.elements().len() as u64)?;
        for place in coordinates.elements().chunks(dims.len()).filter(|_| are_unique) {
            if let Some(place) = seen.replace(place.iter().map(Datum::index).collect::<Eval<List<_>>>()?) {
                return Err(Fault::undefined(format_args!("the place {place:?} occurs twice")));
            }
        }
        let leading = coordinates.shape().split_last().map_or(&[][..], |(_, leading)| leading);
        let shape = |chosen: Option<i64>| -> List<i64> {
            let part = (0..)
                .zip(whole.shape())
                .filter_map(|(dim, &size)| if dims.contains(&dim) { chosen } else { Some(size) });
            leading.iter().copied().chain(part).collect()
        };
        let full = shape(Some(1));
        let declared =
            shape(Some(1).filter(|_| parts.ty(m.ir()).ranked_shape(m.ir()).map(<[_]>::len) == Some(full.len())));
        Ok(Self { coordinates, dims, full, declared })
    }

    /// Where the element of the parts at `indices` lies in the whole.
    fn place(&self, indices: &[i64]) -> Eval<List<i64>> {
        let (leading, within) = indices.split_at(self.coordinates.shape().len() - 1);
        let mut place = List::from(within);
        for (position, &dim) in (0..).zip(self.dims) {
            place[dim as usize] =
                self.coordinates.get(&leading.iter().copied().chain([position]).collect::<List<_>>())?.index()?;
        }
        Ok(place)
    }
}
