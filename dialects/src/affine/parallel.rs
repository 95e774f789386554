//! `affine.parallel`.

use opsmith::{
    AffineExpr, AffineMapAttr, AffineScope, ArrayAttr, Attr, Builder, Context, CustomSyntax, Delimiter,
    DenseElementsAttr, Fold, Folded, Folder, IntegerAttr, IntoValues, Ir, OpParser, OpPrinter, OpState, Operand,
    ParseResult, RankedTensorType, Type, Value, Values, Verify, VerifyResult,
};

use super::compose::Inputs;
use super::ranges::Extreme;
use super::{AppliedMap, Compose, ParallelOp, YieldOp};
use crate::arith::AtomicRmwKind;

/// The names of the attributes that hold one side's map and the sizes of its groups.
const LOWER: [&str; 2] = ["lowerBoundsMap", "lowerBoundsGroups"];
const UPPER: [&str; 2] = ["upperBoundsMap", "upperBoundsGroups"];

/// Gives `state` one map with the results of all `groups`, its operands, and the size of each group.
fn add_bounds(cx: &Context, state: &mut OpState, [map, sizes]: [&str; 2], groups: &[AppliedMap]) {
    let mut inputs = Inputs::default();
    let results: Vec<_> = groups.iter().flat_map(|group| inputs.absorb(cx, group)).collect();
    let joined = inputs.apply(cx, &results);
    let size = |group: &AppliedMap| IntegerAttr::new(cx, Type::I32, group.map().num_results(cx) as i64).into();
    let group_sizes: Vec<Attr> = groups.iter().map(size).collect();
    let ty = RankedTensorType::new(cx, &[groups.len() as i64], Type::I32);
    state.set_attr(cx, sizes, DenseElementsAttr::new(cx, ty, &group_sizes));
    state.set_attr(cx, map, AffineMapAttr::new(cx, joined.map())).add_operands(joined.operands().iter().copied());
}

fn add_steps_and_reductions(cx: &Context, state: &mut OpState, steps: &[i64], reductions: &[AtomicRmwKind]) {
    let reductions: Vec<i64> = reductions.iter().map(|kind| kind.value() as i64).collect();
    state.set_attr(cx, "steps", ArrayAttr::from_i64s(cx, steps));
    state.set_attr(cx, "reductions", ArrayAttr::from_i64s(cx, &reductions));
}

impl ParallelOp {
    /// Builds a nest with a loop for each `(lower, upper, step)`. `body` is given the induction variables.
    pub fn build(
        b: &mut Builder<'_>,
        loops: impl IntoIterator<Item = (AppliedMap, AppliedMap, i64)>,
        body: impl FnOnce(&mut Builder<'_>, &[Value]),
    ) -> Self {
        Self::reducing(b, loops, [], |b, induction_vars| {
            body(b, induction_vars);
            []
        })
    }

    /// Builds a nest with a result for each of `reductions`. `body` returns what one turn adds to each result.
    pub fn reducing<Yielded: IntoValues>(
        b: &mut Builder<'_>,
        loops: impl IntoIterator<Item = (AppliedMap, AppliedMap, i64)>,
        reductions: impl IntoIterator<Item = (AtomicRmwKind, Type)>,
        body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Yielded,
    ) -> Self {
        let (lower, upper, steps): (Vec<_>, Vec<_>, Vec<_>) = loops.into_iter().collect();
        let (kinds, types): (Vec<_>, Vec<_>) = reductions.into_iter().collect();
        let (mut state, region) = (OpState::of::<Self>(b), b.create_region());
        add_bounds(b, &mut state, LOWER, &lower);
        add_bounds(b, &mut state, UPPER, &upper);
        add_steps_and_reductions(b, state.add_results(types).add_region(region), &steps, &kinds);
        let op = b.create(state);
        b.build_block(region, steps.iter().map(|_| Type::INDEX), |b, induction_vars| {
            let values = body(b, induction_vars);
            YieldOp::build(b, values);
        });
        b.cast(op).expect("the op was built as one")
    }

    /// The lower bounds of all loops in one map, and the upper bounds in another.
    pub fn bounds(self, ir: &Ir) -> [AppliedMap; 2] {
        let (lower, operands) = (self.lower_bounds_map(ir), self.operands(ir));
        let (first, rest) = operands.split_at(lower.num_inputs(ir).min(operands.len()));
        [
            AppliedMap::new(lower, first.iter().copied()),
            AppliedMap::new(self.upper_bounds_map(ir), rest.iter().copied()),
        ]
    }

    /// The lower and the upper bounds of each loop.
    pub fn loop_bounds(self, ir: &Ir) -> Vec<[AppliedMap; 2]> {
        let side = |bounds: &AppliedMap, groups| {
            let mut results = 0..;
            let group = |size| bounds.with_map(bounds.map().submap(ir, results.by_ref().take(size)));
            group_sizes(ir, groups).map(group).collect::<Vec<_>>()
        };
        let ([lower, upper], [lower_groups, upper_groups]) = (self.bounds(ir), self.groups(ir));
        side(&lower, lower_groups).into_iter().zip(side(&upper, upper_groups)).map(Into::into).collect()
    }

    pub(super) fn groups(self, ir: &Ir) -> [DenseElementsAttr; 2] {
        [LOWER, UPPER]
            .map(|[_, name]| self.attr(ir, name).and_then(|attr| attr.cast(ir)).expect("the op has its shape"))
    }
}

pub(super) fn group_sizes(cx: &Context, groups: DenseElementsAttr) -> impl Iterator<Item = usize> {
    groups.values(cx).map(|size| size.cast::<IntegerAttr>(cx).map_or(0, |size| size.as_i64(cx) as u32 as usize))
}

fn can_reduce(cx: &Context, kind: AtomicRmwKind, ty: Type) -> bool {
    match kind.keyword() {
        "assign" => true,
        "addf" | "mulf" | "maximumf" | "minimumf" => ty.is_float(),
        "addi" | "muli" | "andi" | "ori" => ty.is_integer(cx),
        "maxs" | "mins" => ty.is_signed_integer(cx),
        "maxu" | "minu" => ty.is_unsigned_integer(cx),
        _ => false,
    }
}

impl Verify for ParallelOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let (bounds, groups, reductions) = (self.bounds(ir), self.groups(ir), self.reductions(ir));
        let (arguments, steps) = (self.region(ir).arguments(ir).len(), self.steps(ir).len());
        let [lower, upper] = groups.map(|groups| groups.len(ir));
        if [arguments, lower, upper] != [steps; 3] {
            return Err(self.error(
                ir,
                format_args!(
                    "the number of region arguments ({arguments}) and the number of map groups for lower ({lower}) and \
                 upper bound ({upper}), and the number of steps ({steps}) must all match"
                ),
            ));
        }
        for ((side, bounds), groups) in ["lower", "upper"].into_iter().zip(&bounds).zip(groups) {
            if group_sizes(ir, groups).any(|size| size == 0) {
                return Err(self.error(ir, format_args!("expected {side} bound map to have at least one result")));
            }
            let total = group_sizes(ir, groups).fold(0, usize::saturating_add);
            if total != bounds.map().num_results(ir) {
                return Err(self.error(ir, format_args!("expected {side} bounds map to have {total} results")));
            }
        }
        if let Some(step) = self.steps(ir).into_iter().find(|&step| step <= 0) {
            return Err(self.error(ir, format_args!("expected step to be a positive integer, got {step}")));
        }
        if reductions.len() != self.results(ir).len() {
            return Err(self.error(ir, "a reduction must be specified for each output"));
        }
        if !reductions.iter().zip(self.result_types(ir)).all(|(&kind, ty)| can_reduce(ir, kind, ty)) {
            return Err(self.error(ir, "result type cannot match reduction attribute"));
        }
        bounds.iter().try_for_each(|bounds| AffineScope::around(ir, self).verify(*self, bounds))?;
        // As in MLIR, there may be more operands than that, which mean nothing.
        if bounds.iter().any(|bounds| bounds.operands().len() < bounds.map().num_inputs(ir)) {
            return Err(self.error(ir, "expected an operand for each input of the bounds maps"));
        }
        Ok(())
    }
}

impl Fold for ParallelOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        let old = self.bounds(f);
        let [lower, upper] = Some(old.each_ref().map(|bounds| bounds.composed(f))).filter(|new| *new != old)?;
        self.set_lower_bounds_map(f, lower.map());
        self.set_upper_bounds_map(f, upper.map());
        f.set_operands(self, lower.operands().iter().chain(upper.operands()).copied());
        Some(Folded::InPlace)
    }
}

/// Reads one expression, or several inside `min(…)` or `max(…)`.
fn parse_group<'a>(p: &mut OpParser<'a>, extreme: Extreme) -> ParseResult<AppliedMap> {
    let (map, operands) = if p.eat(extreme.keyword()) {
        p.affine_map_of_operands(Delimiter::Paren)?
    } else {
        let (expr, mut dims, symbols) = p.affine_expr_of_operands()?;
        let map = opsmith::AffineMap::new(p.cx(), dims.len(), symbols.len(), &[expr]);
        dims.extend(symbols);
        (map, dims)
    };
    let resolve = |operand: Operand<'a>| p.resolve(operand, Type::INDEX);
    Ok(AppliedMap::new(map, operands.into_iter().map(resolve).collect::<ParseResult<Values>>()?))
}

fn parse_step(p: &mut OpParser<'_>) -> ParseResult<i64> {
    let position = p.position();
    let (step, ..) = p.affine_expr_of_operands()?;
    step.as_constant(p.cx()).ok_or_else(|| p.error_at(position, "steps must be constant integers"))
}

fn parse_reduction(p: &mut OpParser<'_>) -> ParseResult<AtomicRmwKind> {
    let position = p.position();
    let name = p.string()?.as_str(p.cx());
    name.parse().map_err(|_| p.error_at(position, format_args!("invalid reduction value: \"{name}\"")))
}

fn print_bounds(p: &mut OpPrinter<'_>, bounds: &AppliedMap, groups: DenseElementsAttr, extreme: Extreme) {
    let ir = p.ir();
    let (dims, symbols) = bounds.dims_and_symbols(ir);
    let mut rest: &[AffineExpr] = bounds.map().results(ir);
    p.text("(").list(group_sizes(ir, groups), |p, size| {
        let group = rest.split_off(..size).unwrap_or_default();
        if size > 1 {
            p.text(extreme.keyword()).text("(");
        }
        p.list(group, |p, &expr| p.affine_expr_of_operands(expr, dims, symbols)).text(if size > 1 { ")" } else { "" })
    });
    p.text(")");
}

impl CustomSyntax for ParallelOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let cx = p.cx();
        let arguments = p.arguments(Delimiter::Paren, |p| Ok(p.argument()?.with_type(Type::INDEX)))?;
        for (before, names, extreme) in [("=", LOWER, Extreme::Greatest), ("to", UPPER, Extreme::Least)] {
            p.expect(before)?;
            add_bounds(cx, state, names, &p.list_of(Delimiter::Paren, |p| parse_group(p, extreme))?);
        }
        let steps = if p.eat("step") { p.list_of(Delimiter::Paren, parse_step)? } else { vec![1; arguments.len()] };
        let reductions = if p.eat("reduce") { p.list_of(Delimiter::Paren, parse_reduction)? } else { Vec::new() };
        add_steps_and_reductions(cx, state, &steps, &reductions);
        state.add_results(p.optional_arrow_types()?);
        let body = p.region(&arguments)?;
        p.ensure_terminator(state, body);
        p.attr_dict_into(state.add_region(body))
    }

    fn fits_custom_form(self, ir: &Ir) -> bool {
        self.region(ir).arguments(ir).iter().all(|argument| argument.ty(ir).is_index())
            && self.bounds(ir).iter().all(|bounds| bounds.has_all_operands(ir))
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        let ([lower, upper], [lower_groups, upper_groups]) = (self.bounds(ir), self.groups(ir));
        let (steps, yields) = (self.steps(ir), !self.results(ir).is_empty());
        p.text(" (").operands(self.region(ir).arguments(ir));
        print_bounds(p.text(") = "), &lower, lower_groups, Extreme::Greatest);
        print_bounds(p.text(" to "), &upper, upper_groups, Extreme::Least);
        if steps.iter().any(|&step| step != 1) {
            p.text(" step (").list(steps, |p, step| p.integer(step)).text(")");
        }
        if yields {
            p.text(" reduce (").list(self.reductions(ir), |p, kind| p.string(kind.keyword()));
            p.text(") -> (").types(self.result_types(ir)).text(")");
        }
        p.text(" ").body(self.region(ir), yields).op_attrs(self, &[LOWER, UPPER, ["steps", "reductions"]].concat());
    }
}
