//! Running the ops.

use opsmith::eval::{Buffer, Datum, Eval, Fault, Interpreter, Layout, Lifetime, Step};
use opsmith::interfaces::OffsetSizeAndStrideOpInterface;
use opsmith::{BaseMemRefType, DYNAMIC, IntegerAttr, Ir, List, MemRefType, Registry, Value, Values};

use super::*;
use crate::shapes::eval::{self as shapes, Window, check_equal, joined, product, unchanged};
use crate::shapes::reshape::pieces;
use crate::shapes::slice::kept;

pub(crate) fn register(registry: &mut Registry) {
    register_allocations(registry);
    register_accesses(registry);
    register_views(registry);
    registry.add_evaluator(|op: DimOp, ir| shapes::dim(op.source(ir), op.index(ir)));
    registry.add_evaluator(|op: RankOp, ir| shapes::rank(op.memref(ir)));
    registry.add_evaluator(|op: ExtractAlignedPointerAsIndexOp, _| {
        Step::giving(move |m| Ok(m.buffer(op.source(m.ir()))?.address()))
    });
    registry.add_evaluator(|op: ExtractStridedMetadataOp, _| {
        Step::new(move |m| {
            let source = m.buffer(op.source(m.ir()))?;
            let (base, Layout { offset, sizes, strides }) =
                (source.with_layout(Layout::row_major(&[])), source.layout());
            let numbers = [offset].into_iter().chain(sizes).chain(strides).map(|&number| Datum::from(number));
            m.set_results([base.into()].into_iter().chain(numbers))
        })
    });
}

fn ranked(ir: &Ir, memref: Value) -> MemRefType {
    memref.ty(ir).cast(ir).expect("the op has a ranked memref")
}

fn register_allocations(registry: &mut Registry) {
    fn allocating(ir: &Ir, result: Value, sizes: Values, symbols: Values, lifetime: Lifetime) -> Step {
        let (ty, sizes) = (ranked(ir, result), shapes::mixed_sizes(ir, result, &sizes));
        Step::giving(move |m| {
            let layout = Layout::of(m.ir(), ty, &m.indices(&sizes)?, &m.indices(&symbols)?)?;
            m.allocate(ty.element(m.ir()), layout, lifetime)
        })
    }
    registry.add_evaluator(|op: AllocOp, ir| {
        allocating(ir, op.memref(ir), op.dynamic_sizes(ir), op.symbol_operands(ir), Lifetime::Heap)
    });
    registry.add_evaluator(|op: AllocaOp, ir| {
        allocating(ir, op.memref(ir), op.dynamic_sizes(ir), op.symbol_operands(ir), Lifetime::Stack)
    });
    registry.add_evaluator(|op: DeallocOp, _| Step::new(move |m| m.free(&*m.buffer(op.memref(m.ir()))?)));
    registry.add_evaluator(|op: ReallocOp, ir| {
        let sizes = shapes::mixed_sizes(ir, op.result(ir), op.dynamic_result_size(ir).as_slice());
        Step::giving(move |m| {
            let (old, sizes) = (m.buffer(op.source(m.ir()))?, m.indices(&sizes)?);
            let new = m.allocate(old.element(), Layout::row_major(&sizes), Lifetime::Heap)?;
            let shared = Layout::row_major(&[sizes[0].min(old.shape()[0])]);
            m.copy(&old.with_layout(shared.clone()), &new.with_layout(shared))?;
            m.free(&old).map(|()| new)
        })
    });
    registry.add_evaluator(|op: GetGlobalOp, _| {
        Step::giving(move |m| {
            let (ir, symbol) = (m.ir(), m.resolve(op.name_attr(m.ir()))?);
            m.global(symbol, |m| {
                let (global, ty) =
                    (ir.cast::<GlobalOp>(symbol).expect("the op names a global"), ranked(ir, op.result(ir)));
                let initial =
                    global.initial_value(ir).ok_or_else(|| Fault::unsupported("the global is only declared"))?;
                let contents = initial.ty(ir).map(|ty| m.constant(initial, ty)).transpose()?;
                let contents = contents.as_ref().map(Datum::array).transpose()?;
                let lifetime = if global.constant(ir) { Lifetime::Constant } else { Lifetime::Global };
                let layout = Layout::of(ir, ty, ty.shape(ir), &[])?;
                m.preallocate(ty.element(ir), layout, lifetime, contents.map(|it| &**it)).map(Datum::from)
            })
        })
    });
}

fn register_accesses(registry: &mut Registry) {
    registry.add_evaluator(|op: LoadOp, ir| {
        let (memref, indices) = (op.memref(ir), op.indices(ir));
        Step::giving(move |m| m.load(&*m.buffer(memref)?, &m.indices(&indices)?))
    });
    registry.add_evaluator(|op: StoreOp, ir| {
        let (value, memref, indices) = (op.value(ir), op.memref(ir), op.indices(ir));
        Step::new(move |m| m.store(&*m.buffer(memref)?, &m.indices(&indices)?, m.get(value).clone()))
    });
    registry.add_evaluator(|op: CopyOp, ir| {
        let (source, target) = (op.source(ir), op.target(ir));
        Step::new(move |m| m.copy(&*m.buffer(source)?, &*m.buffer(target)?))
    });
    registry.add_evaluator(|op: AtomicRMWOp, ir| {
        let (kind, value) = (op.kind(ir), op.value(ir));
        updating(op.memref(ir), op.indices(ir), move |m, old| Ok([kind.combine(&old, m.get(value))?, old]))
    });
    registry.add_evaluator(|op: GenericAtomicRMWOp, ir| {
        let body = op.atomic_body(ir);
        updating(op.memref(ir), op.indices(ir), move |m, old| {
            let new = m.run_region(body, [old.clone()])?.first().map(|&it| m.get(it).clone());
            Ok([new.unwrap_or_default(), old])
        })
    });
    registry.add_evaluator(|op: DmaStartOp, ir| {
        let DmaTransfer { source, destination, count, stride, .. } = op.transfer(ir).expect("the op is verified");
        Step::new(move |m| {
            let [from, to] = [&source, &destination].map(|end| m.indices(&end.indices));
            transfer(m, [(source.memref, from?), (destination.memref, to?)], count, stride)
        })
    });
    registry.add_evaluator(|_: DmaWaitOp, _| Step::new(|_| Ok(())));
    registry.add_evaluator(|_: PrefetchOp, _| Step::new(|_| Ok(())));
}

/// `update` makes the new element and the op's result of the old element.
fn updating(
    memref: Value,
    indices: Values,
    update: impl Fn(&mut Interpreter<'_>, Datum) -> Eval<[Datum; 2]> + 'static,
) -> Step {
    Step::giving(move |m| {
        let (buffer, indices) = (m.buffer(memref)?, m.indices(&indices)?);
        let old = m.load(&buffer, &indices)?;
        let [new, result] = update(m, old)?;
        m.store(&buffer, &indices, new).map(|()| result)
    })
}

/// Does a DMA transfer at once, between `ends` that are each a memref and the indices of its first element. A stride
/// applies to the end in the slower memory, which has the lower number.
pub(crate) fn transfer(
    m: &mut Interpreter<'_>,
    ends: [(Value, List<i64>); 2],
    count: Value,
    stride: Option<[Value; 2]>,
) -> Eval {
    let (ir, count) = (m.ir(), m.index(count)?);
    let [step, run] = stride.map_or(Ok([count, count].into()), |stride| m.indices(&stride))?[..] else {
        unreachable!("there are two")
    };
    if count < 0 || (count > 0 && (run <= 0 || count % run != 0)) {
        return Err(Fault::undefined(format_args!("{count} elements cannot be moved in runs of {run}")));
    }
    let space = |memref: Value| match memref.ty(ir).cast::<BaseMemRefType>(ir)?.memory_space(ir) {
        Some(space) => space.cast::<IntegerAttr>(ir)?.to_i64(ir),
        None => Some(0),
    };
    let slower =
        space(ends[0].0).zip(space(ends[1].0)).filter(|(from, to)| from != to).map(|(from, to)| usize::from(to < from));
    if slower.is_none() && step != run {
        return Err(Fault::unsupported("the memory spaces do not tell which end has the stride"));
    }
    let [source, target] = [0, 1].map(|at| {
        let (buffer, indices) = (m.buffer(ends[at].0)?, &ends[at].1);
        let is_within = indices.len() == buffer.shape().len()
            && indices.iter().zip(buffer.shape()).all(|(index, &size)| (0..size).contains(index));
        let offset = buffer.layout().place(indices).filter(|_| is_within || count == 0);
        let offset = offset.ok_or_else(|| Fault::undefined(format_args!("the index {indices:?} is out of bounds")))?;
        let (sizes, strides) = ([count / run.max(1), run.max(0)], [if slower == Some(at) { step } else { run }, 1]);
        Eval::Ok(buffer.with_layout(Layout { offset, sizes: sizes.into(), strides: strides.into() }))
    });
    let (source, target) = (source?, target?);
    if source.element() != target.element() {
        return Err(Fault::unsupported("the ends have different element types"));
    }
    m.copy(&source, &target)
}

/// The step of an op whose result is `source` with the layout that `relayout` makes.
fn viewing(source: Value, relayout: impl Fn(&mut Interpreter<'_>, &Layout) -> Eval<Layout> + 'static) -> Step {
    Step::giving(move |m| {
        let source = m.buffer(source)?;
        let layout = relayout(m, source.layout())?;
        with_declared_layout(m, &source, layout)
    })
}

/// `source` with `layout`, which must agree with the type of the op's result wherever an element depends on that.
fn with_declared_layout(m: &Interpreter<'_>, source: &Buffer, mut layout: Layout) -> Eval<Buffer> {
    let ir = m.ir();
    let ty = m.op().results(ir)[0].ty(ir).cast::<MemRefType>(ir).filter(|ty| ty.rank(ir) == layout.sizes.len());
    let Some((ty, (mut strides, offset))) = ty.and_then(|ty| Some((ty, ty.strides_and_offset(ir)?))) else {
        return Ok(source.with_layout(layout));
    };
    if ty.layout(ir).is_none() {
        strides = Layout::row_major(&layout.sizes).strides;
    }
    let is_empty = layout.sizes.contains(&0);
    let entries = layout.strides.iter_mut().zip(strides).zip(layout.sizes.iter().copied());
    for ((actual, declared), size) in entries.chain([((&mut layout.offset, offset), 2)]) {
        if declared != DYNAMIC && std::mem::replace(actual, declared) != declared && size != 1 && !is_empty {
            return Err(Fault::poison("the layout is not that of the result's type"));
        }
    }
    Ok(source.with_layout(layout))
}

fn register_views(registry: &mut Registry) {
    registry.add_evaluator(|_: MemorySpaceCastOp, _| unchanged());
    registry.add_evaluator(|_: AssumeAlignmentOp, _| unchanged());
    registry.add_evaluator(|_: DistinctObjectsOp, _| unchanged());
    registry.add_evaluator(|op: CastOp, ir| viewing(op.source(ir), |_, layout| Ok(layout.clone())));
    registry.add_evaluator(|op: SubViewOp, ir| {
        let (slice, dropped) = (op.mixed_slice(ir), op.dropped_dims(ir));
        viewing(op.source(ir), move |m, whole| {
            let window = Window::of(m, &slice)?;
            let offset = whole.place(&window.offsets).filter(|_| window.is_within(&whole.sizes));
            let offset = offset.ok_or_else(|| Fault::poison("the view is out of bounds of its source"))?;
            let strides: List<i64> =
                window.strides.iter().zip(&whole.strides).map(|(a, &b)| a.saturating_mul(b)).collect();
            Ok(Layout { offset, sizes: kept(&window.sizes, &dropped), strides: kept(&strides, &dropped) })
        })
    });
    registry.add_evaluator(|op: ReinterpretCastOp, ir| {
        if op.source(ir).ty(ir).cast::<MemRefType>(ir).is_some_and(|ty| !ty.is_strided(ir)) {
            return Step::fail(Fault::unsupported("the layout of its source cannot be written as strides"));
        }
        let slice = op.mixed_slice(ir);
        viewing(op.source(ir), move |m, _| {
            let Window { offsets, sizes, strides } = Window::of(m, &slice)?;
            let declared = ranked(m.ir(), op.result(m.ir())).shape(m.ir());
            if sizes.iter().any(|&size| size < 0) || !opsmith::compatible_shapes(declared, &sizes) {
                return Err(Fault::poison("a size is negative, or not that of the result's type"));
            }
            Ok(Layout { offset: offsets[0], sizes, strides })
        })
    });
    registry.add_evaluator(|op: TransposeOp, ir| {
        let order: List<usize> = op.permutation(ir).results(ir).iter().filter_map(|it| it.as_dim(ir)).collect();
        viewing(op.r#in(ir), move |_, old| {
            let [sizes, strides] = [&old.sizes, &old.strides].map(|list| order.iter().map(|&dim| list[dim]).collect());
            Ok(Layout { offset: old.offset, sizes, strides })
        })
    });
    registry.add_evaluator(|op: CollapseShapeOp, ir| {
        let groups = op.reassociation(ir);
        viewing(op.src(ir), move |_, old| collapsed(old, &groups))
    });
    registry.add_evaluator(|op: ExpandShapeOp, ir| {
        let (groups, sizes) = (op.reassociation(ir), op.mixed_output_shape(ir));
        viewing(op.src(ir), move |m, old| {
            let mut new = Layout { offset: old.offset, ..Layout::row_major(&m.indices(&sizes)?) };
            check_equal("the source", &old.sizes, &joined(&new.sizes, &groups)?)?;
            let split = |(sizes, &stride): (&[i64], &i64)| {
                Layout::row_major(sizes).strides.into_iter().map(move |it| it.saturating_mul(stride))
            };
            if !groups.is_empty() {
                new.strides = pieces(&groups, &new.sizes).zip(&old.strides).flat_map(split).collect();
            }
            Ok(new)
        })
    });
    registry.add_evaluator(|op: ReshapeOp, ir| {
        viewing(op.source(ir), move |m, old| {
            let shape = m.buffer(op.shape(m.ir()))?;
            let sizes = m.build_array(shape.shape(), |m, at| m.load(&shape, at))?;
            let sizes: List<i64> = sizes.elements().iter().map(Datum::index).collect::<Eval<_>>()?;
            if product(&sizes)? != product(&old.sizes)? {
                return Err(Fault::undefined(format_args!("the shapes {:?} and {sizes:?} differ in size", old.sizes)));
            }
            Ok(Layout { offset: old.offset, ..Layout::row_major(&sizes) })
        })
    });
    registry.add_evaluator(|op: ViewOp, ir| {
        let (element, sizes) =
            (ranked(ir, op.result(ir)).element(ir), shapes::mixed_sizes(ir, op.result(ir), &op.sizes(ir)));
        Step::giving(move |m| {
            let (bytes, shift, sizes) =
                (m.buffer(op.source(m.ir()))?, m.index(op.byte_shift(m.ir()))?, m.indices(&sizes)?);
            if shift < 0 || sizes.iter().any(|&size| size < 0) {
                return Err(Fault::poison("a size or the shift is negative"));
            }
            Ok(bytes.with_element(m.ir(), element, shift)?.with_layout(Layout::row_major(&sizes)))
        })
    });
}

fn collapsed(old: &Layout, groups: &[Vec<i64>]) -> Eval<Layout> {
    let stride = |(sizes, strides): (&[i64], &[i64])| {
        // The stride of a dimension of size 1 means nothing.
        let dims: List<(i64, i64)> =
            sizes.iter().copied().zip(strides.iter().copied()).filter(|&(size, _)| size != 1).collect();
        let is_even = dims.windows(2).all(|pair| pair[1].0.checked_mul(pair[1].1) == Some(pair[0].1));
        if !is_even && !old.sizes.contains(&0) {
            return Err(Fault::undefined("the elements of a group are not evenly spaced"));
        }
        Ok(dims.last().map(|&(_, stride)| stride).or(strides.last().copied()).unwrap_or(1))
    };
    let strides = pieces(groups, &old.sizes).zip(pieces(groups, &old.strides)).map(stride).collect::<Eval<_>>()?;
    Ok(Layout { offset: old.offset, sizes: joined(&old.sizes, groups)?, strides })
}
