//! Which values may be the dimensions and symbols of an affine op.

use hashbrown::HashSet;
use opsmith::Speculatability::NotSpeculatable;
use opsmith::interfaces::DynShapedDimOpInterface;
use opsmith::{DYNAMIC, FoldResult, Ir, MemRefType, Op, Region, Trait, Value, Values, VerifyResult};

use super::{AppliedMap, ApplyOp, DelinearizeIndexOp, ForOp, LinearizeIndexOp, ParallelOp};
use crate::memref::{AllocOp, CastOp, SubViewOp, ViewOp};

/// How many of the values that an operand is computed from are looked at, as each op of a chain may ask about all before
/// it. The verifier refuses an operand that takes more, and a rewrite gives up much sooner.
const MOST_VERIFIED: usize = 4096;
pub(super) const MOST_VISITED: usize = 256;

/// The region around `op` that belongs to the nearest op with the `AffineScope` trait.
pub fn affine_scope(ir: &Ir, op: impl Into<Op>) -> Option<Region> {
    std::iter::successors(op.into().parent_region(ir), |region| region.parent_region(ir)).find(|&at| is_scope(ir, at))
}

/// Whether `value` is known to be allowed as a dimension of a map, in the scope where it is defined.
pub fn is_valid_dim(ir: &Ir, value: Value) -> bool {
    Scope::defining(ir, value).allows(value, Role::Dim)
}

/// Whether `value` is known to be allowed as a symbol of a map, in the scope where it is defined.
pub fn is_valid_symbol(ir: &Ir, value: Value) -> bool {
    Scope::defining(ir, value).allows(value, Role::Symbol)
}

fn is_scope(ir: &Ir, region: Region) -> bool {
    region.parent_op(ir).is_some_and(|op| op.has_trait(ir, Trait::AffineScope))
}

pub(super) fn is_affine(ir: &Ir, op: Op) -> bool {
    op.kind(ir).dialect(ir) == "affine"
}

/// Which ops give a symbol if their operands are symbols.
#[derive(Clone, Copy)]
enum Standard {
    /// What is valid: any op without effects. A symbol stays one even if its op may trap.
    Valid,
    /// What a rewrite may come to rely on, as MLIR accepts it too: an op that may trap must be affine.
    Portable,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Dim,
    Symbol,
}

/// The place from which values are judged.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    ir: &'a Ir,
    /// The region of the op or value. The scope around it may be far away, so it is looked for only when needed.
    region: Option<Region>,
    /// A body that is judged as if it had been inlined here, and the values that its arguments would become.
    inlined: Option<(Region, &'a [Value])>,
}

impl<'a> Scope<'a> {
    pub fn around(ir: &'a Ir, op: impl Into<Op>) -> Self {
        Self { ir, region: op.into().parent_region(ir), inlined: None }
    }

    fn defining(ir: &'a Ir, value: Value) -> Self {
        Self { ir, region: value.parent_region(ir), inlined: None }
    }

    pub fn with_inlined(self, body: Region, arguments: &'a [Value]) -> Self {
        Self { inlined: Some((body, arguments)), ..self }
    }

    /// Checks that the operands of `applied` are valid dimensions and symbols.
    pub fn verify(self, op: Op, applied: &AppliedMap) -> VerifyResult {
        let (dims, symbols) = applied.dims_and_symbols(self.ir);
        if !self.accepts(op, dims, Role::Dim)? {
            return Err(op.error(self.ir, "operand cannot be used as a dimension id"));
        }
        if !self.accepts(op, symbols, Role::Symbol)? {
            return Err(op.error(self.ir, "operand cannot be used as a symbol"));
        }
        Ok(())
    }

    /// Whether all of `operands` are allowed. It is an error at `op` if that cannot be told.
    pub fn accepts(self, op: Op, operands: &[Value], role: Role) -> VerifyResult<bool> {
        let too_far = || op.error(self.ir, format_args!("operand is computed from more than {MOST_VERIFIED} values"));
        for &operand in operands {
            if !self.verdict(operand, role, Standard::Valid, MOST_VERIFIED).ok_or_else(too_far)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether `value` is known to be allowed.
    pub fn allows(self, value: Value, role: Role) -> bool {
        self.verdict(value, role, Standard::Portable, MOST_VISITED) == Some(true)
    }

    /// Whether `value` is known to be allowed as a symbol, or to be not even a dimension. MLIR's `affine.apply` takes
    /// either.
    pub fn allows_as_applied_symbol(self, value: Value) -> bool {
        self.allows(value, Role::Symbol) || self.is_known_not(value, Role::Dim, Standard::Portable)
    }

    /// Whether `value` is known to be a dimension and no symbol.
    pub fn is_only_dim(self, value: Value) -> bool {
        self.is_known_not(value, Role::Symbol, Standard::Portable) && self.allows(value, Role::Dim)
    }

    /// Whether the verifier may accept `value` as a symbol.
    pub fn may_be_symbol(self, value: Value) -> bool {
        !self.is_known_not(value, Role::Symbol, Standard::Valid)
    }

    fn is_known_not(self, value: Value, role: Role, standard: Standard) -> bool {
        self.verdict(value, role, standard, MOST_VISITED) == Some(false)
    }

    /// Whether `value` is allowed; `None` if it is computed from more than `most` others.
    fn verdict(self, value: Value, role: Role, standard: Standard, most: usize) -> Option<bool> {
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
    fn allows_given(self, value: Value, role: Role, standard: Standard, demands: &mut Vec<(Value, Role)>) -> bool {
        let ir = self.ir;
        if !value.ty(ir).is_index() {
            return false;
        }
        let Some(op) = value.defining_op(ir) else {
            return (role == Role::Dim && is_induction_var(ir, value)) || self.is_at_top_or_above(value);
        };
        if self.is_at_top_or_above(value) {
            return true;
        }
        if let Some(size) = ir.cast::<DynShapedDimOpInterface>(op) {
            return self.is_fixed_size(self.substituted(size.shaped_value(ir)), size.dimension(ir), demands);
        }
        let dims = match ir.cast::<ApplyOp>(op) {
            Some(apply) => apply.map(ir).num_dims(ir),
            None if op.is::<LinearizeIndexOp>(ir) || op.is::<DelinearizeIndexOp>(ir) => usize::MAX,
            None => 0,
        };
        let role_at = |position: usize| if position < dims { role } else { Role::Symbol };
        demands.extend(op.operands(ir).iter().enumerate().map(|(position, &operand)| (operand, role_at(position))));
        let is_plain = || match standard {
            Standard::Valid => {
                op.regions(ir).is_empty() || is_affine(ir, op) || op.own_speculatability(ir) != NotSpeculatable
            }
            Standard::Portable => (op.regions(ir).is_empty() && is_affine(ir, op)) || op.is_speculatable(ir),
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
    fn is_fixed_size(self, mut shaped: Value, dim: FoldResult, demands: &mut Vec<(Value, Role)>) -> bool {
        let ir = self.ir;
        if self.is_at_top_or_above(shaped) {
            return true;
        }
        let origins = std::iter::successors(Some(shaped), |&value| cast_source(ir, value));
        shaped = origins.take(MOST_VERIFIED).last().unwrap_or(shaped);
        let sizes = shaped.defining_op(ir).and_then(|op| dynamic_sizes(ir, op));
        let dim = dim.constant_int(ir).and_then(|dim| usize::try_from(dim).ok());
        let (Some(sizes), Some(dim), Some(ty)) = (sizes, dim, shaped.ty(ir).cast::<MemRefType>(ir)) else {
            return false;
        };
        match ty.shape(ir).get(dim) {
            Some(&DYNAMIC) => {
                let size = ty.dynamic_dim_index(ir, dim).and_then(|index| sizes.get(index));
                size.inspect(|&&size| demands.push((size, Role::Symbol))).is_some()
            }
            size => size.is_some(),
        }
    }
}

/// The dynamic sizes of an op that is given the sizes of the memref that it makes.
fn dynamic_sizes(ir: &Ir, op: Op) -> Option<Values> {
    (ir.cast::<AllocOp>(op).map(|alloc| alloc.dynamic_sizes(ir)))
        .or_else(|| ir.cast::<ViewOp>(op).map(|view| view.sizes(ir)))
        .or_else(|| ir.cast::<SubViewOp>(op).map(|subview| subview.sizes(ir)))
}

fn cast_source(ir: &Ir, value: Value) -> Option<Value> {
    Some(value.defined_by::<CastOp>(ir)?.source(ir)).filter(|source| source.ty(ir).is::<MemRefType>(ir))
}

fn is_induction_var(ir: &Ir, argument: Value) -> bool {
    let parent = argument.parent_block(ir).and_then(|block| block.parent_op(ir));
    parent.is_some_and(|op| op.is::<ParallelOp>(ir) || (op.is::<ForOp>(ir) && argument.position(ir) == 0))
}
