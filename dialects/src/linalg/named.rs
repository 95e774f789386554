//! The builder, syntax and maps of a named op, from the few lines that its spec has.

use opsmith::{
    AffineMap, AffineMapAttr, ArrayAttr, Attr, Builder, Context, DeclaredOp, DenseElementsAttr, Diagnostic,
    IntegerAttr, Ir, Op, OpParser, OpPrinter, OpState, OpView, ParseResult, RankedTensorType, Type, Value,
};

use super::body::Formula;
use super::interface::shape_of;
use super::{Body, DynLinalgOp, IteratorType, MEMOIZED_MAPS, Nest, Scalar, syntax};

/// Where the loops and maps of a named op come from.
#[derive(Debug)]
pub enum Indexing {
    /// There is a parallel loop for each dimension of the output, and an operand uses all of them or none.
    Pointwise,
    /// The op's `indexing_maps` attribute gives them, and the loops that the output does not use are reductions.
    Given,
    /// The spec gives them.
    Nest {
        /// The loops and maps.
        nest: Nest,
        /// Whether the op's `indexing_maps` attribute replaces the maps.
        replaceable: bool,
    },
}

/// What the spec of a named op says. It implements the op's hooks.
#[derive(Debug)]
pub struct Definition {
    /// The number of inputs. There is one output.
    pub inputs: usize,
    /// The loops and maps.
    pub indexing: Indexing,
    /// Gives the output's new element from the element of each operand.
    pub scalar: for<'a> fn(&'a Body, &[Scalar<'a>]) -> Scalar<'a>,
}

pub(super) fn output_rank(ir: &Ir, op: Op) -> usize {
    op.operands(ir).last().map_or(0, |&output| shape_of(ir, output).len())
}

impl Definition {
    /// The number of axes of the op's window.
    pub const fn window_rank(&self) -> usize {
        if let Indexing::Nest { nest, .. } = &self.indexing { nest.windows.len() } else { 0 }
    }

    fn has_maps_attr(&self) -> bool {
        matches!(self.indexing, Indexing::Given | Indexing::Nest { replaceable: true, .. })
    }

    fn formula(&self) -> Formula<'_> {
        Formula { inputs: self.inputs, scalar: &self.scalar }
    }

    /// The maps that the spec gives, whatever the op's attribute says.
    pub(super) fn declared_maps(&self, ir: &Ir, op: Op) -> Vec<AffineMap> {
        if let Indexing::Nest { nest, .. } = &self.indexing {
            return nest.indexing_maps(ir, &|name| op.attr(ir, name));
        }
        let loops = output_rank(ir, op);
        let used = |operand| if shape_of(ir, operand).is_empty() { 0 } else { loops };
        op.operands(ir).iter().map(|&operand| AffineMap::projection(ir, loops, 0..used(operand))).collect()
    }

    /// The map of each operand of `op`.
    pub fn indexing_maps(&self, op: Op, ir: &Ir) -> Vec<AffineMap> {
        let own = || op.attr(ir, "indexing_maps")?.cast::<ArrayAttr>(ir)?.values_as::<AffineMapAttr>(ir);
        match self.has_maps_attr().then(own).flatten() {
            Some(maps) => maps.into_iter().map(|map| map.value(ir)).collect(),
            None => self.declared_maps(ir, op),
        }
    }

    /// The kind of each loop of `op`.
    pub fn iterator_types(&self, op: Op, ir: &Ir) -> Vec<IteratorType> {
        match &self.indexing {
            Indexing::Pointwise => vec![IteratorType::Parallel; output_rank(ir, op)],
            Indexing::Given => self.indexing_maps(op, ir).last().map_or_else(Vec::new, |output| {
                let used = output.used_inputs(ir).into_iter().take(output.num_dims(ir));
                used.map(|is_used| if is_used { IteratorType::Parallel } else { IteratorType::Reduction }).collect()
            }),
            Indexing::Nest { nest, .. } => nest.iterator_types(ir),
        }
    }

    /// Stores the maps where MLIR's generic form has them, unless they are there.
    fn store_maps(&self, cx: &Context, state: &mut OpState) {
        let Indexing::Nest { nest, replaceable } = &self.indexing else { return };
        let name = if *replaceable { "indexing_maps" } else { MEMOIZED_MAPS };
        if state.attr(cx, name).is_none() {
            let maps = nest.indexing_maps(cx, &|name| state.attr(cx, name));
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
        if self.has_maps_attr()
            && let Some(maps) = syntax::parse_maps(p)?
        {
            state.set_attr(p.cx(), "indexing_maps", maps);
        } else if matches!(self.indexing, Indexing::Given) {
            return Err(p.error("expected 'indexing_maps' attribute"));
        }
        syntax::parse_named(p, state)?;
        self.store_maps(p.cx(), state);
        self.formula().parsed(p, state)
    }

    /// Whether `op` has the body and the maps that its custom form leaves out.
    pub fn fits_custom_form(&self, op: DynLinalgOp, ir: &Ir) -> bool {
        self.formula().is_body_of(ir, op) && syntax::has_true_memo(op, ir)
    }

    /// Writes the custom form.
    pub fn print(&self, op: DynLinalgOp, p: &mut OpPrinter<'_>) {
        if !self.has_maps_attr() {
            return syntax::print_named(p, op, &[]);
        }
        let maps = op.indexing_maps(p.ir());
        if matches!(self.indexing, Indexing::Given) || maps != self.declared_maps(p.ir(), *op) {
            syntax::print_maps(p, &maps);
        }
        syntax::print_named(p, op, &["indexing_maps"]);
    }
}

fn steps_attr(cx: &Context, steps: &[i64]) -> Attr {
    let elements: Vec<Attr> = steps.iter().map(|&step| *IntegerAttr::i64(cx, step)).collect();
    DenseElementsAttr::new(cx, RankedTensorType::new(cx, &[steps.len() as i64], Type::I64), &elements).into()
}
