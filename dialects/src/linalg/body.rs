//! The body of a structured op: how one is made, and the ops that only occur in one.

use opsmith::{
    AsmNames, Attr, Builder, Diagnostic, Fold, Folded, Folder, InsertionPoint, IntegerAttr, IntoValues, Ir, Op,
    OpParser, OpState, ParseResult, RankedTensorType, Region, Type, Types, Value, Values, Verify, VerifyResult,
};

use super::interface::element_of;
use super::recipe::Recipe;
use super::verify::require;
use super::{Body, DynLinalgOp, IndexOp, Scalar, TypeFn, TypeFnAttr, YieldOp};

/// The result types of an op with these inits.
pub(super) fn tensor_types(ir: &Ir, inits: &[Value]) -> Types {
    inits.iter().map(|init| init.ty(ir)).filter(|ty: &Type| ty.is::<RankedTensorType>(ir)).collect()
}

/// Gives `region` a block with an argument for the element of each operand, which yields what `compute` builds.
pub(super) fn fill<Yielded: IntoValues>(
    b: &mut Builder<'_>,
    region: Region,
    operands: &[Value],
    compute: impl FnOnce(&mut Builder<'_>, &[Value]) -> Yielded,
) {
    let elements = element_types(b, operands);
    let block = b.append_block(region, elements);
    let arguments = Values::from(block.arguments(b));
    let b = &mut b.at(InsertionPoint::End(block));
    let yielded = compute(b, &arguments);
    YieldOp::build(b, yielded);
}

/// As [`fill`], for the region of an op that has been made.
pub(super) fn fill_op<Yielded: IntoValues>(
    b: &mut Builder<'_>,
    op: Op,
    compute: impl FnOnce(&mut Builder<'_>, &[Value]) -> Yielded,
) {
    let (region, operands) = (op.regions(b)[0], Values::from(op.operands(b)));
    fill(b, region, &operands, compute);
}

fn element_types(ir: &Ir, operands: &[Value]) -> Types {
    operands.iter().map(|&operand| element_of(ir, operand)).collect()
}

/// A body that is given as an expression in the elements of some inputs and of one output.
pub(super) struct Formula<'f> {
    pub(super) inputs: usize,
    pub(super) scalar: &'f dyn for<'a> Fn(&'a Body, &[Scalar<'a>]) -> Scalar<'a>,
}

impl Formula<'_> {
    /// The body for an op with these operands and this `cast` attribute.
    fn recipe(&self, ir: &Ir, operands: &[Value], cast: Option<Attr>) -> Result<Recipe, String> {
        let (expected, found) = (self.inputs + 1, operands.len());
        if expected != found {
            return Err(format!(
                "[parseNamedStructuredOpRegion] ods-gen generated region expects {expected} args, got {found}"
            ));
        }
        let sign = cast.and_then(|attr| attr.cast::<TypeFnAttr>(ir)).map_or(TypeFn::CastSigned, |sign| sign.value(ir));
        let body = Body::default();
        (self.scalar)(&body, &body.elements(found)).recipe(ir, &element_types(ir, operands), sign)
    }

    /// Adds the body to `state`, which has its operands and attributes, in the empty `region`.
    fn add_to(&self, b: &mut Builder<'_>, state: &mut OpState, region: Region) -> Result<(), String> {
        state.add_region(region);
        let recipe = self.recipe(b, state.operands(), state.attr(b, "cast"))?;
        fill(b, region, state.operands(), |b, elements| recipe.build(b, elements));
        Ok(())
    }

    /// Whether `op` has this body. The generic form and rewrites can give it any other.
    pub(super) fn is_body_of(&self, ir: &Ir, op: DynLinalgOp) -> bool {
        op.init_positions(ir) == (self.inputs..self.inputs + 1)
            && self.recipe(ir, op.operands(ir), op.attr(ir, "cast")).is_ok_and(|own| own.describes(ir, op.body(ir)))
    }

    /// Adds the body that the custom form leaves out.
    pub(super) fn parsed(&self, p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let region = p.empty_region();
        let b = &mut Builder::new(p.ir_mut());
        b.set_location(state.loc());
        self.add_to(b, state, region).map_err(|message| p.error_at_name(state, message))
    }

    /// Makes the op that `state` starts, with these operands. If the body does not suit them, nothing is left behind.
    pub(super) fn build(
        &self,
        b: &mut Builder<'_>,
        mut state: OpState,
        inputs: &[Value],
        output: Value,
    ) -> Result<Op, Diagnostic> {
        state.add_operands(inputs.iter().copied().chain([output])).set_operand_segments(b, &[inputs.len(), 1]);
        state.add_results(tensor_types(b, &[output]));
        let region = b.create_region();
        let Err(message) = self.add_to(b, &mut state, region) else { return Ok(b.create(state)) };
        state.set_loc(b.location());
        let op = b.create_op(state);
        let error = op.error(b, message);
        b.erase_op(op);
        Err(error)
    }
}

/// Names the arguments of a body: `in` for each input, and `init` for the rest.
pub(super) struct ArgumentNames {
    pub init: &'static str,
}

impl ArgumentNames {
    pub fn asm_block_argument_names(&self, op: DynLinalgOp, ir: &Ir, region: Region, names: &mut AsmNames) {
        let inputs = op.init_positions(ir).start;
        for (position, &argument) in region.arguments(ir).iter().enumerate() {
            names.value(argument, if position < inputs { "in" } else { self.init });
        }
    }
}

/// `None` for an op of a loaded spec, which lists the interface but has none of its methods.
fn structured_parent(ir: &Ir, op: Op) -> VerifyResult<Option<DynLinalgOp>> {
    let parent = op.parent_op(ir);
    match parent.and_then(|parent| ir.cast(parent)) {
        None if !parent.is_some_and(|parent| parent.kind(ir).has_trait_named(ir, "LinalgOp")) => {
            Err(op.error(ir, "expected parent op with LinalgOp interface"))
        }
        structured => Ok(structured),
    }
}

impl Verify for YieldOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let has_one_region = self.parent_op(ir).is_some_and(|parent| parent.regions(ir).len() == 1);
        require!(self, ir, has_one_region, "expected single non-empty parent region");
        let Some(parent) = structured_parent(ir, *self)? else { return Ok(()) };
        let (values, inits) = (self.operands(ir), parent.inits(ir));
        require!(
            self,
            ir,
            values.len() == inits.len(),
            "expected number of yield values ({}) to match the number of inits / outs operands of the enclosing LinalgOp ({})",
            values.len(),
            inits.len()
        );
        for (number, (value, &init)) in (1..).zip(values.iter().zip(&inits)) {
            // An init that has no rank is refused later, with a better reason than its element would give.
            let is_unranked = init.ty(ir).ranked_shape(ir).is_none();
            let element = if is_unranked { init.ty(ir).element_or_self(ir) } else { element_of(ir, init) };
            let ty = value.ty(ir);
            require!(
                self,
                ir,
                ty == element,
                "type of yield operand {number} ({}) doesn't match the element type of the enclosing linalg.generic op ({})",
                ty.quoted(ir),
                element.quoted(ir)
            );
        }
        Ok(())
    }
}

impl Verify for IndexOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let Some(parent) = structured_parent(ir, *self)? else { return Ok(()) };
        let (dim, loops) = (self.dim(ir), parent.num_loops(ir));
        let is_loop = usize::try_from(dim).is_ok_and(|dim| dim < loops);
        require!(
            self,
            ir,
            is_loop,
            "expected dim ({dim}) to be lower than the number of loops ({loops}) of the enclosing LinalgOp"
        );
        Ok(())
    }
}

impl Fold for IndexOp {
    /// A loop of one turn has the index 0.
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let ranges = f.cast::<DynLinalgOp>(self.parent_op(f)?)?.static_loop_ranges(f);
        (*ranges.get(usize::try_from(self.dim(f)).ok()?)? == 1).then(|| (*IntegerAttr::index(f, 0)).into())
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use opsmith::{Ir, LoadOptions, Registry};

    #[test]
    fn a_loaded_op_can_have_a_body() {
        let spec = r#"include "linalg/named.td" def G : Dialect { let name = "g"; }
            def G_SumOp : Linalg_NamedOp<G, "sum", "m", "", (ins "m":$a, "m":$out), "out + a">;
            def G_PlainOp : Op<G, "plain"> { let regions = (region AnyRegion:$body); }"#;
        let mut registry = Registry::new();
        crate::linalg::register(&mut registry);
        registry.load_text("g.td", spec, &LoadOptions::new()).unwrap();
        let sum = r#"%m = unrealized_conversion_cast to memref<2xf32>
            "g.sum"(%m, %m) <{operandSegmentSizes = array<i32: 1, 1>}> ({
            ^body(%x: f32, %y: f32): linalg.yield %x : f32
            }) : (memref<2xf32>, memref<2xf32>) -> ()"#;
        assert_eq!(Ir::new(&registry).parse(sum).err().map(|errors| errors.to_string()), None);
        let refusal = Ir::new(&registry).parse(r#""g.plain"() ({ linalg.yield }) : () -> ()"#).unwrap_err().to_string();
        assert!(refusal.contains("'linalg.yield' op expected parent op with LinalgOp interface"), "{refusal}");
    }
}
