//! The builder, syntax and maps of a named op, from the few lines that its spec has.

use opsmith::{
    AffineMap, AffineMapAttr, ArrayAttr, Attr, Builder, Context, DeclaredOp, DenseElementsAttr, Diagnostic,
    IntegerAttr, Ir, Op, OpParser, OpPrinter, OpState, OpView, ParseResult, RankedTensorType, Type, Value,
};

use super::body::Formula;
use super::interface::shape_of;
use super::{Body, DynLinalgOp, IteratorType, MEMOIZED_MAPS, Nest, Scalar, Space, syntax};

/// Where the loops and maps of a named op come from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Indexing {
    /// There is a parallel loop for each dimension of the output, and an operand uses all of them or none.
    Pointwise,
    /// This function gives them.
    Fixed(fn(Space<'_>) -> Nest),
    /// This function gives them, but the op's `indexing_maps` attribute replaces its maps.
    Replaceable(fn(Space<'_>) -> Nest),
}

/// What the spec of a named op says. The classes in `named.td` make one, and implement the op's hooks with it.
#[derive(Debug)]
pub struct Definition {
    inputs: usize,
    indexing: Indexing,
    scalar: fn(&Body) -> Scalar<'_>,
}

impl Definition {
    /// An op with this many inputs and one output, whose new element is what `scalar` gives.
    pub const fn new(inputs: usize, indexing: Indexing, scalar: fn(&Body) -> Scalar<'_>) -> Definition {
        Definition { inputs, indexing, scalar }
    }

    fn formula(&self) -> Formula<'_> {
        Formula { inputs: self.inputs, scalar: &self.scalar }
    }

    fn nest(&self, ir: &Ir, op: Op) -> Nest {
        match self.indexing {
            Indexing::Fixed(nest) | Indexing::Replaceable(nest) => {
                nest(Space { cx: ir, attr: &|name| op.attr(ir, name) })
            }
            Indexing::Pointwise => {
                let rank = |&operand: &Value| shape_of(ir, operand).len();
                let loops = op.operands(ir).last().map_or(0, rank);
                let map = |rank| AffineMap::projection(ir, loops, 0..if rank == 0 { 0 } else { loops });
                Nest {
                    iterator_types: vec![IteratorType::Parallel; loops],
                    maps: op.operands(ir).iter().map(rank).map(map).collect(),
                }
            }
        }
    }

    /// The maps that the spec gives, whatever the op's attribute says.
    pub(super) fn declared_maps(&self, ir: &Ir, op: Op) -> Vec<AffineMap> {
        self.nest(ir, op).maps
    }

    /// The map of each operand of `op`.
    pub fn indexing_maps(&self, ir: &Ir, op: Op) -> Vec<AffineMap> {
        let own = || op.attr(ir, "indexing_maps")?.cast::<ArrayAttr>(ir)?.values_as::<AffineMapAttr>(ir);
        match matches!(self.indexing, Indexing::Replaceable(_)).then(own).flatten() {
            Some(maps) => maps.into_iter().map(|map| map.value(ir)).collect(),
            None => self.declared_maps(ir, op),
        }
    }

    /// The kind of each loop of `op`.
    pub fn iterator_types(&self, ir: &Ir, op: Op) -> Vec<IteratorType> {
        self.nest(ir, op).iterator_types
    }

    /// Stores the maps where MLIR's generic form has them, unless they are there.
    fn store_maps(&self, cx: &Context, state: &mut OpState) {
        let (name, nest) = match self.indexing {
            Indexing::Pointwise => return,
            Indexing::Fixed(nest) => (MEMOIZED_MAPS, nest),
            Indexing::Replaceable(nest) => ("indexing_maps", nest),
        };
        if state.attr(cx, name).is_none() {
            let maps = nest(Space { cx, attr: &|name| state.attr(cx, name) }).maps;
            state.set_attr(cx, name, syntax::maps_attr(cx, &maps));
        }
    }

    /// Builds a `T`, which has this definition, with its body and these attributes.
    ///
    /// # Errors
    /// If the body cannot be computed with the operands' element types.
    pub fn build<T: DeclaredOp>(
        &self,
        b: &mut Builder<'_>,
        inputs: &[Value],
        output: Value,
        attrs: &[(&str, Attr)],
    ) -> Result<T, Diagnostic> {
        let op = self.build_op(b, OpState::of::<T>(b), inputs, output, attrs)?;
        Ok(T::from_op(b, op).expect("the op was made as one of this kind"))
    }

    fn build_op(
        &self,
        b: &mut Builder<'_>,
        mut state: OpState,
        inputs: &[Value],
        output: Value,
        attrs: &[(&str, Attr)],
    ) -> Result<Op, Diagnostic> {
        for &(name, attr) in attrs {
            state.set_attr(b, name, attr);
        }
        self.store_maps(b, &mut state);
        self.formula().build(b, state, inputs, output)
    }

    /// As [`Self::build`], with the attributes `strides` and `dilations`.
    ///
    /// # Errors
    /// If the body cannot be computed with the operands' element types.
    pub fn build_strided<T: DeclaredOp>(
        &self,
        b: &mut Builder<'_>,
        inputs: &[Value],
        output: Value,
        strides: &[i64],
        dilations: &[i64],
    ) -> Result<T, Diagnostic> {
        self.build(b, inputs, output, &[("strides", steps_attr(b, strides)), ("dilations", steps_attr(b, dilations))])
    }

    /// Reads the custom form, and adds the body that it leaves out.
    ///
    /// # Errors
    /// If the text is wrong, or the body cannot be computed with the operands' element types.
    pub fn parse(&self, p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        if matches!(self.indexing, Indexing::Replaceable(_))
            && let Some(maps) = syntax::parse_maps(p)?
        {
            state.set_attr(p.cx(), "indexing_maps", maps);
        }
        syntax::parse_named(p, state)?;
        self.store_maps(p.cx(), state);
        self.formula().parsed(p, state)
    }

    /// Whether `op` has the body that its custom form leaves out.
    pub fn fits_custom_form(&self, ir: &Ir, op: DynLinalgOp) -> bool {
        self.formula().is_body_of(ir, op)
    }

    /// Writes the custom form.
    pub fn print(&self, p: &mut OpPrinter<'_>, op: DynLinalgOp) {
        if !matches!(self.indexing, Indexing::Replaceable(_)) {
            return syntax::print_named(p, op, &[]);
        }
        let maps = op.indexing_maps(p.ir());
        if maps != self.declared_maps(p.ir(), *op) {
            syntax::print_maps(p, &maps);
        }
        syntax::print_named(p, op, &["indexing_maps"]);
    }
}

fn steps_attr(cx: &Context, steps: &[i64]) -> Attr {
    let elements: Vec<Attr> = steps.iter().map(|&step| *IntegerAttr::i64(cx, step)).collect();
    DenseElementsAttr::new(cx, RankedTensorType::new(cx, &[steps.len() as i64], Type::I64), &elements).into()
}
