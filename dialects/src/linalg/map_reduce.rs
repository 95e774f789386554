//! `linalg.map` and `linalg.reduce`, whose body may be written as the name of its one op.

use opsmith::{
    AffineMap, Builder, CustomSyntax, Delimiter, IntoValue, IntoValues, Ir, Op, OpKind, OpParser, OpPrinter, OpState,
    ParseResult, Region, Value, Values, Verify, VerifyResult,
};

use super::interface::{element_of, shape_of};
use super::verify::{listed, require};
use super::{IteratorType, LinalgOp, MapOp, ReduceOp, body, syntax};
use crate::arith::{FastMathFlags, FastMathFlagsAttr};

/// The operands of the one op in a short body, from the elements of the inputs and inits.
type Operands = fn(&[Value]) -> Values;

fn inputs_in_order(elements: &[Value]) -> Values {
    elements.split_last().map_or_else(Values::new, |(_, inputs)| inputs.into())
}

fn init_first(elements: &[Value]) -> Values {
    elements.last().copied().into_iter().chain(inputs_in_order(elements)).collect()
}

/// Reads a whole op, whose body is `{ name attributes }` before the operands or a region after them.
fn parse(p: &mut OpParser<'_>, state: &mut OpState, list: Option<&str>, operands: Operands) -> ParseResult {
    let mut payload = None;
    if p.eat("{") {
        let (cx, name) = (p.cx(), p.keyword()?);
        p.attr_dict_into(payload.insert(OpState::new(cx, OpKind::new(cx, name))))?;
        p.expect("}")?;
    }
    syntax::parse_short(p, state, list)?;
    let Some(mut payload) = payload else {
        let arguments = p.arguments(Delimiter::OptionalParen, OpParser::argument_with_attrs)?;
        state.add_region(p.region(&arguments)?);
        return Ok(());
    };
    let region = p.empty_region();
    state.add_region(region);
    let Some(&last) = state.operands().last() else { return Ok(()) };
    let b = &mut Builder::new(p.ir_mut());
    b.set_location(state.loc());
    body::fill(b, region, state.operands(), |b, elements| {
        payload.add_operands(operands(elements)).add_results([element_of(b, last)]);
        Values::from(b.create(payload).results(b))
    });
    Ok(())
}

fn is_keyword(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_$.".contains(&byte))
}

/// The one op of `region`, if the short form would give back this very body.
fn short_payload(ir: &Ir, region: Region, operands: Operands) -> Option<Op> {
    let block = region.entry(ir)?;
    let (payload, end) = (block.first_op(ir)?, block.last_op(ir)?);
    let is_short = payload.next_op(ir) == Some(end)
        && !payload.operands(ir).is_empty()
        && *payload.operands(ir) == *operands(block.arguments(ir))
        && payload.result_types(ir).eq(block.argument_types(ir).last())
        && is_keyword(payload.name(ir))
        && end.operands(ir) == payload.results(ir)
        && payload.regions(ir).is_empty()
        && payload.unregistered_properties(ir).is_none()
        && end.discardable_attrs(ir).is_none();
    is_short.then_some(payload)
}

/// Writes a whole op. `middle` writes what lies between the two places for its body.
fn print(p: &mut OpPrinter<'_>, region: Region, operands: Operands, middle: impl FnOnce(&mut OpPrinter<'_>)) {
    let ir = p.ir();
    let Some(payload) = short_payload(ir, region, operands) else {
        middle(p);
        p.indent().newline();
        p.text("(").list(region.arguments(ir), |p, &argument| p.typed_argument(argument)).text(") ");
        p.body(region, true).dedent();
        return;
    };
    let declared = payload.declared_attrs(ir).find(|&(name, _)| name == "fastmath");
    let flags = declared.and_then(|(_, flags)| flags.cast::<FastMathFlagsAttr>(ir));
    let elided: &[&str] =
        if flags.is_some_and(|flags| flags.value(ir) == FastMathFlags::NONE) { &["fastmath"] } else { &[] };
    p.text(" { ").text(payload.name(ir)).op_attrs(payload, elided).text(" }");
    middle(p);
}

impl MapOp {
    /// Builds the op. `compute` is given the element of each input and of `init`, and returns the new element.
    pub fn build(
        b: &mut Builder<'_>,
        inputs: &[Value],
        init: impl IntoValue,
        compute: impl FnOnce(&mut Builder<'_>, &[Value]) -> Value,
    ) -> Self {
        let init = init.into_value(b);
        let op = Self::default_build(b, body::tensor_types(b, &[init]), inputs.iter().copied(), init);
        body::fill_op(b, *op, |b, elements| [compute(b, elements)]);
        op
    }
}

impl LinalgOp for MapOp {
    fn indexing_maps(self, ir: &Ir) -> Vec<AffineMap> {
        vec![AffineMap::identity(ir, shape_of(ir, self.init(ir)).len()); self.operands(ir).len()]
    }

    fn iterator_types(self, ir: &Ir) -> Vec<IteratorType> {
        vec![IteratorType::Parallel; shape_of(ir, self.init(ir)).len()]
    }
}

impl CustomSyntax for MapOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        parse(p, state, None, inputs_in_order)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        print(p, self.mapper(p.ir()), inputs_in_order, |p| {
            syntax::print_operands(p, self.into());
            p.op_attrs(self, &[]);
        });
    }
}

impl Verify for MapOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let (inputs, arguments) = (self.inputs(ir), self.mapper(ir).arguments(ir));
        let (operands, arity) = (inputs.len() + 1, arguments.len());
        require!(
            self,
            ir,
            operands == arity,
            "expects number of operands to match the arity of mapper, but got: {operands} and {arity}"
        );
        for (&input, argument) in inputs.iter().zip(arguments) {
            let (element, ty) = (element_of(ir, input), argument.ty(ir));
            require!(
                self,
                ir,
                element == ty,
                "expected element type of input {} to match bbArg type {}",
                element.quoted(ir),
                ty.quoted(ir)
            );
        }
        let output = shape_of(ir, self.init(ir));
        for shape in inputs.iter().map(|&input| shape_of(ir, input)) {
            require!(
                self,
                ir,
                shape == output,
                "expected shape of input ({}) to match shape of output ({})",
                listed(shape),
                listed(output)
            );
        }
        Ok(())
    }
}

impl ReduceOp {
    /// Builds the op. `combine` is given the element of each input and init, and returns the inits' new elements.
    pub fn build<Yielded: IntoValues>(
        b: &mut Builder<'_>,
        inputs: &[Value],
        inits: &[Value],
        dimensions: &[i64],
        combine: impl FnOnce(&mut Builder<'_>, &[Value]) -> Yielded,
    ) -> Self {
        let op = Self::default_build(
            b,
            body::tensor_types(b, inits),
            inputs.iter().copied(),
            inits.iter().copied(),
            dimensions,
        );
        body::fill_op(b, *op, combine);
        op
    }
}

impl LinalgOp for ReduceOp {
    fn indexing_maps(self, ir: &Ir) -> Vec<AffineMap> {
        let kinds = LinalgOp::iterator_types(self, ir);
        let kept = (0..kinds.len()).filter(|&position| kinds[position] == IteratorType::Parallel);
        let maps = [AffineMap::identity(ir, kinds.len()), AffineMap::projection(ir, kinds.len(), kept)];
        maps.into_iter().flat_map(|map| std::iter::repeat_n(map, self.inputs_operands(ir).len())).collect()
    }

    fn iterator_types(self, ir: &Ir) -> Vec<IteratorType> {
        let rank = self.operands(ir).first().map_or(0, |&input| shape_of(ir, input).len());
        let is_reduced = |dim| self.dimensions(ir).binary_search(&dim).is_ok();
        (0..rank as i64)
            .map(|dim| if is_reduced(dim) { IteratorType::Reduction } else { IteratorType::Parallel })
            .collect()
    }
}

impl CustomSyntax for ReduceOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        parse(p, state, Some("dimensions"), init_first)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        print(p, self.combiner(ir), init_first, |p| {
            syntax::print_short(p, self.into(), "dimensions", self.dimensions(ir))
        });
    }
}

impl Verify for ReduceOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let (inputs, inits) = (self.inputs(ir), self.inits(ir));
        let is_paired = !inputs.is_empty() && inputs.len() + inits.len() == self.operands(ir).len();
        require!(self, ir, is_paired, "expects as many outputs as inputs, and at least one");
        for (role, values) in [("input", &inputs), ("output", &inits)] {
            let odd = values.iter().position(|&value| shape_of(ir, value) != shape_of(ir, values[0]));
            require!(
                self,
                ir,
                odd.is_none(),
                "expects all {role}s to have the same shapes. Shape at {role}-index {} is not equal to the shape at {role}-index 0.",
                odd.unwrap_or(0)
            );
        }

        let (input, init) = (shape_of(ir, inputs[0]), shape_of(ir, inits[0]));
        let rank = input.len() as i64;
        let are_dims = self.dimensions(ir).iter().all(|dim| (0..rank).contains(dim));
        require!(self, ir, are_dims, "dimensions for reduction should be in the range [0, {}].", rank - 1);
        let kinds = LinalgOp::iterator_types(self, ir);
        let kept: Vec<i64> =
            input.iter().zip(kinds).filter(|it| it.1 == IteratorType::Parallel).map(|it| *it.0).collect();
        let (left, init_rank) = (kept.len(), init.len());
        require!(
            self,
            ir,
            left == init_rank,
            "number of dimensions after reduction {left} doesn't match the init rank {init_rank}"
        );
        require!(
            self,
            ir,
            kept == init,
            "init dimensions [{}] doesn't match input dimensions after reduction [{}]",
            listed(init),
            listed(&kept)
        );

        let arguments = self.combiner(ir).arguments(ir);
        require!(
            self,
            ir,
            arguments.len() == self.operands(ir).len(),
            "mismatching number of operands and block arguments"
        );
        for (position, (&operand, argument)) in self.operands(ir).iter().zip(arguments).enumerate() {
            let (element, ty) = (element_of(ir, operand), argument.ty(ir));
            let role = if position < inputs.len() { "input" } else { "output" };
            require!(
                self,
                ir,
                element == ty,
                "{role} element type {} does not match corresponding block argument type {}",
                element.quoted(ir),
                ty.quoted(ir)
            );
        }
        Ok(())
    }
}
