//! Which values may be the dimensions and symbols of an affine map.

use hashbrown::HashSet;
use opsmith_ods::schema::{Composite, CompositeKind, InputRule, Rule};

use super::effects::Speculatability::NotSpeculatable;
use super::{DynLoopLikeOpInterface, DynShapedDimOpInterface};
use crate::context::{DYNAMIC, MemRefType, VerifyResult};
use crate::dialect::Trait;
use crate::ir::{AppliedMap, FoldResult, Ir, Op, Region, Value};
use crate::support::limits::{MAX_AFFINE_SOURCES, MAX_AFFINE_SOURCES_IN_REWRITES};

/// Which ops give a symbol if their operands are symbols.
#[derive(Clone, Copy)]
enum Standard {
    /// What is valid: any op without effects. A symbol stays one even if its op may trap.
    Valid,
    /// What a rewrite may come to rely on, as MLIR accepts it too: an op that may trap must be an `AffineOp`.
    Portable,
}

/// What a value is to an affine map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineRole {
    /// A symbol, the induction variable of an `AffineLoop`, or an `AffineFunction` of such.
    Dim,
    /// A value that does not change within the affine scope.
    Symbol,
}

/// The place from which values are judged as the dimensions and symbols of affine maps.
#[derive(Clone, Copy, Debug)]
pub struct AffineScope<'a> {
    ir: &'a Ir,
    /// The region of the op or value. The scope around it may be far away, so it is looked for only when needed.
    region: Option<Region>,
    /// A body that is judged as if it had been inlined here, and the values that its arguments would become.
    inlined: Option<(Region, &'a [Value])>,
}

impl<'a> AffineScope<'a> {
    /// The place where `op` stands.
    pub fn around(ir: &'a Ir, op: impl Into<Op>) -> Self {
        Self { ir, region: op.into().parent_region(ir), inlined: None }
    }

    /// The place where `value` is defined.
    pub fn defining(ir: &'a Ir, value: Value) -> Self {
        Self { ir, region: value.parent_region(ir), inlined: None }
    }

    /// The region around the place that belongs to the nearest op with the `AffineScope` trait.
    pub fn region(self) -> Option<Region> {
        std::iter::successors(self.region, |region| region.parent_region(self.ir)).find(|&at| is_scope(self.ir, at))
    }

    /// The maps and sets for which the spec of `op` demands valid dimensions and symbols.
    pub fn restricted_maps(ir: &Ir, op: Op) -> impl Iterator<Item = AppliedMap> {
        applied_maps(ir, op).filter(|(declared, _)| declared.inputs != InputRule::Any).map(|(_, applied)| applied)
    }

    /// The same place, for judging `body` as if it had been inlined there with these `arguments`.
    #[must_use]
    pub fn with_inlined(self, body: Region, arguments: &'a [Value]) -> Self {
        Self { inlined: Some((body, arguments)), ..self }
    }

    /// Checks that the operands of `applied` are valid dimensions and symbols.
    pub fn verify(self, op: Op, applied: &AppliedMap) -> VerifyResult {
        let (dims, symbols) = applied.dims_and_symbols(self.ir);
        if !self.accepts(op, dims, AffineRole::Dim)? {
            return Err(op.error(self.ir, "operand cannot be used as a dimension id"));
        }
        if !self.accepts(op, symbols, AffineRole::Symbol)? {
            return Err(op.error(self.ir, "operand cannot be used as a symbol"));
        }
        Ok(())
    }

    /// Whether all of `operands` are allowed. It is an error at `op` if that cannot be told.
    pub fn accepts(self, op: Op, operands: &[Value], role: AffineRole) -> VerifyResult<bool> {
        let too_far =
            || op.error(self.ir, format_args!("operand is computed from more than {MAX_AFFINE_SOURCES} values"));
        for &operand in operands {
            if !self.verdict(operand, role, Standard::Valid, MAX_AFFINE_SOURCES).ok_or_else(too_far)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether `value` is known to be allowed.
    pub fn allows(self, value: Value, role: AffineRole) -> bool {
        self.verdict(value, role, Standard::Portable, MAX_AFFINE_SOURCES_IN_REWRITES) == Some(true)
    }

    /// Whether `value` is known to be allowed as a symbol, or to be not even a dimension. MLIR's `affine.apply` takes
    /// either.
    pub fn allows_as_applied_symbol(self, value: Value) -> bool {
        self.allows(value, AffineRole::Symbol) || self.is_known_not(value, AffineRole::Dim, Standard::Portable)
    }

    /// Whether MLIR too accepts the operands of the maps and sets of `op`, which stands here.
    #[cfg(feature = "generate")]
    pub(crate) fn is_portable(self, op: Op) -> bool {
        applied_maps(self.ir, op).all(|(declared, applied)| {
            let (dims, symbols) = applied.dims_and_symbols(self.ir);
            let are = |values: &[Value], role| values.iter().all(|&value| self.allows(value, role));
            match declared.inputs {
                InputRule::Any => symbols.iter().all(|&symbol| self.allows_as_applied_symbol(symbol)),
                InputRule::Affine => are(dims, AffineRole::Dim) && are(symbols, AffineRole::Symbol),
                InputRule::AffineDims => are(dims, AffineRole::Dim) && are(symbols, AffineRole::Dim),
            }
        })
    }

    /// Whether `value` is known to be a dimension and no symbol.
    pub fn is_only_dim(self, value: Value) -> bool {
        self.is_known_not(value, AffineRole::Symbol, Standard::Portable) && self.allows(value, AffineRole::Dim)
    }

    /// Whether the verifier may accept `value` as a symbol.
    pub fn may_be_symbol(self, value: Value) -> bool {
        !self.is_known_not(value, AffineRole::Symbol, Standard::Valid)
    }

    fn is_known_not(self, value: Value, role: AffineRole, standard: Standard) -> bool {
        self.verdict(value, role, standard, MAX_AFFINE_SOURCES_IN_REWRITES) == Some(false)
    }

    /// Whether `value` is allowed; `None` if it is computed from more than `most` others.
    fn verdict(self, value: Value, role: AffineRole, standard: Standard, most: usize) -> Option<bool> {
        // Chains of ops can be long and can share their parts, so this neither recurses nor repeats itself.
        let (mut pending, mut seen) = (Vec::new(), HashSet::new());
        let mut next = Some((value, role));
        while let Some((value, role)) = next {
            if !self.allows_given(self.substituted(value), role, standard, &mut pending) {
                return Some(false);
            }
            if seen.len() > most {
                return None;
            }
            next = std::iter::from_fn(|| pending.pop()).find(|&demand| seen.insert(demand));
        }
        Some(true)
    }

    /// Whether `value` is allowed, provided that all that this adds to `demands` is.
    fn allows_given(
        self,
        value: Value,
        role: AffineRole,
        standard: Standard,
        demands: &mut Vec<(Value, AffineRole)>,
    ) -> bool {
        let ir = self.ir;
        if !value.ty(ir).is_index() {
            return false;
        }
        let Some(op) = value.defining_op(ir) else {
            return (role == AffineRole::Dim && is_induction_var(ir, value)) || self.is_at_top_or_above(value);
        };
        if self.is_at_top_or_above(value) {
            return true;
        }
        if let Some(size) = ir.cast::<DynShapedDimOpInterface>(op) {
            return self.is_fixed_size(self.substituted(size.shaped_value(ir)), size.dimension(ir), demands);
        }
        // The op's dialect was loaded without the Rust that says what it measures.
        if op.kind(ir).has_trait_named(ir, "ShapedDimOpInterface") {
            return true;
        }
        let passed = if op.has_trait(ir, Trait::AffineFunction) { role } else { AffineRole::Symbol };
        demands.extend(op.operands(ir).iter().map(|&operand| (operand, passed)));
        for (_, applied) in applied_maps(ir, op).filter(|_| passed == AffineRole::Dim) {
            demands.extend(applied.dims_and_symbols(ir).1.iter().map(|&symbol| (symbol, AffineRole::Symbol)));
        }
        let is_affine = op.has_trait(ir, Trait::AffineOp);
        let is_plain = || match standard {
            Standard::Valid => op.regions(ir).is_empty() || is_affine || op.own_speculatability(ir) != NotSpeculatable,
            Standard::Portable => (op.regions(ir).is_empty() && is_affine) || op.is_speculatable(ir),
        };
        op.has_trait(ir, Trait::ConstantLike) || (is_plain() && op.is_effect_free(ir))
    }

    fn substituted(self, value: Value) -> Value {
        let Some((body, arguments)) = self.inlined else { return value };
        let position = value.position(self.ir);
        let is_argument = body.arguments(self.ir).get(position) == Some(&value);
        arguments.get(position).copied().filter(|_| is_argument).unwrap_or(value)
    }

    fn is_at_top_or_above(self, value: Value) -> bool {
        let ir = self.ir;
        let Some(defined_in) = value.parent_region(ir) else { return false };
        if is_scope(ir, defined_in) {
            return self.inlined.is_none_or(|(body, _)| body != defined_in);
        }
        // Otherwise a scope must lie between here and there.
        let outward = std::iter::successors(self.region, |region| region.parent_region(ir));
        let mut from_scope = outward.take_while(|&region| region != defined_in).skip_while(|&at| !is_scope(ir, at));
        from_scope.next().is_some_and(|scope| defined_in.contains(ir, scope))
    }

    /// Whether a size of `shaped` is a symbol, provided that all that this adds to `demands` is.
    fn is_fixed_size(self, mut shaped: Value, dim: FoldResult, demands: &mut Vec<(Value, AffineRole)>) -> bool {
        let ir = self.ir;
        if self.is_at_top_or_above(shaped) {
            return true;
        }
        let origins = std::iter::successors(Some(shaped), |&value| sized_like(ir, value));
        shaped = origins.take(MAX_AFFINE_SOURCES).last().unwrap_or(shaped);
        let sizes = shaped.defining_op(ir).and_then(|op| dynamic_sizes(ir, op));
        let dim = dim.constant_int(ir).and_then(|dim| usize::try_from(dim).ok());
        let (Some(sizes), Some(dim), Some(ty)) = (sizes, dim, shaped.ty(ir).cast::<MemRefType>(ir)) else {
            return false;
        };
        match ty.shape(ir).get(dim) {
            Some(&DYNAMIC) => {
                let size = ty.dynamic_dim_index(ir, dim).and_then(|index| sizes.get(index));
                size.inspect(|&&size| demands.push((size, AffineRole::Symbol))).is_some()
            }
            size => size.is_some(),
        }
    }
}

fn is_scope(ir: &Ir, region: Region) -> bool {
    region.parent_op(ir).is_some_and(|op| op.has_trait(ir, Trait::AffineScope))
}

/// The maps and sets among the arguments of `op`.
fn applied_maps(ir: &Ir, op: Op) -> impl Iterator<Item = (&'static Composite, AppliedMap)> {
    op.info(ir).rules().filter_map(move |rule| match *rule {
        Rule::Composite(it) if it.kind != CompositeKind::MixedList => {
            Some((it, AppliedMap::stored_in(ir, op, it.operands.into(), it.slot.into())?))
        }
        _ => None,
    })
}

/// The dynamic sizes of an op that is given the sizes of the memref that it makes.
fn dynamic_sizes(ir: &Ir, op: Op) -> Option<&[Value]> {
    op.info(ir)
        .rules()
        .find_map(|rule| if let Rule::SizedBy(group) = *rule { Some(op.operand_group(ir, group.into())) } else { None })
}

/// The ranked memref whose sizes `value` is declared to have.
fn sized_like(ir: &Ir, value: Value) -> Option<Value> {
    let op = value.defining_op(ir)?;
    let group =
        op.info(ir).rules().find_map(|rule| if let Rule::SizedLike(group) = *rule { Some(group) } else { None })?;
    op.operand_group(ir, group.into()).first().copied().filter(|source| source.ty(ir).is::<MemRefType>(ir))
}

fn is_induction_var(ir: &Ir, argument: Value) -> bool {
    let parent = argument
        .parent_block(ir)
        .and_then(|block| block.parent_op(ir))
        .filter(|op| op.has_trait(ir, Trait::AffineLoop));
    let Some(looping) = parent.and_then(|op| ir.cast::<DynLoopLikeOpInterface>(op)) else { return parent.is_some() };
    looping.loop_induction_vars(ir).contains(&argument)
}
