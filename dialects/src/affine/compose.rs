//! Brings an applied map into its simplest form, absorbing the `affine.apply` ops that feed it.

use hashbrown::HashMap;
use opsmith::{AffineExpr, AffineExprKind, AffineMap, AffineOperator, Context, Ir, Op, Value};

use super::rejoin::rejoined;
use super::{AppliedMap, ApplyOp, is_valid_dim, is_valid_symbol};

/// How many producers one call absorbs. It bounds the work on a long chain, which a later call continues.
const MOST_ABSORBED: usize = 64;

/// How many parts a result may grow to by absorbing or simplifying. Each `mod` in a chain can double them.
const MOST_PARTS: usize = 512;

/// Numbers distinct values as dimensions and symbols.
#[derive(Default)]
pub(super) struct Inputs {
    dims: Vec<Value>,
    symbols: Vec<Value>,
    known: HashMap<(Value, bool), AffineExpr>,
}

impl Inputs {
    pub fn dim(&mut self, cx: &Context, value: Value) -> AffineExpr {
        *self.known.entry((value, false)).or_insert_with(|| {
            self.dims.push(value);
            AffineExpr::dim(cx, self.dims.len() - 1)
        })
    }

    pub fn symbol(&mut self, cx: &Context, value: Value) -> AffineExpr {
        *self.known.entry((value, true)).or_insert_with(|| {
            self.symbols.push(value);
            AffineExpr::symbol(cx, self.symbols.len() - 1)
        })
    }

    /// The results of `applied`, over these inputs.
    pub fn absorb(&mut self, cx: &Context, applied: &AppliedMap) -> Vec<AffineExpr> {
        let (dims, symbols) = applied.dims_and_symbols(cx);
        let dims: Vec<_> = dims.iter().map(|&dim| self.dim(cx, dim)).collect();
        let symbols: Vec<_> = symbols.iter().map(|&symbol| self.symbol(cx, symbol)).collect();
        applied.map().results(cx).iter().map(|result| result.replace_dims_and_symbols(cx, &dims, &symbols)).collect()
    }

    pub fn apply(self, cx: &Context, results: &[AffineExpr]) -> AppliedMap {
        let map = AffineMap::new(cx, self.dims.len(), self.symbols.len(), results);
        AppliedMap::new(map, self.dims.into_iter().chain(self.symbols))
    }
}

/// Brings an [`AppliedMap`] into its simplest form.
pub trait Compose {
    /// The same results with the `affine.apply` ops that give operands absorbed, and then simplified.
    #[must_use]
    fn composed(&self, ir: &Ir) -> Self;

    /// The same results without unused, repeated or constant operands, and with a symbol for each that can be one.
    #[must_use]
    fn with_canonical_operands(&self, ir: &Ir) -> Self;
}

impl Compose for AppliedMap {
    fn composed(&self, ir: &Ir) -> Self {
        composed_with(ir, self, |value| value.defined_by(ir))
    }

    fn with_canonical_operands(&self, ir: &Ir) -> Self {
        let (num_dims, used) = (self.map().num_dims(ir), self.map().used_inputs(ir));
        let is_symbol = |position: usize, value: Value| {
            is_valid_symbol(ir, value) || (position >= num_dims && !is_valid_dim(ir, value))
        };
        let mut operands: Vec<_> = (self.operands().iter().copied().enumerate().zip(&used))
            .filter(|(_, is_used)| **is_used)
            .map(|((position, value), _)| (position, value, is_symbol(position, value)))
            .collect();
        let stays = |&(position, value, is_symbol): &(usize, Value, bool)| {
            is_symbol == (position >= num_dims) && value.constant_int(ir).is_none()
        };
        if operands.len() == used.len()
            && self.has_all_operands(ir)
            && are_few_and_distinct(self.operands())
            && operands.iter().all(stays)
        {
            return self.clone();
        }
        // An operand that changes its role goes after those that already have it.
        operands.sort_by_key(|&(position, _, is_symbol)| is_symbol == (position < num_dims));

        let mut inputs = Inputs::default();
        let mut replacements = vec![AffineExpr::constant(ir, 0); used.len()];
        for (position, value, is_symbol) in operands {
            replacements[position] = match value.constant_int(ir) {
                Some(constant) => AffineExpr::constant(ir, constant),
                None if is_symbol => inputs.symbol(ir, value),
                None => inputs.dim(ir, value),
            };
        }
        let (dims, symbols) = replacements.split_at(num_dims);
        let results = self.map().map_results(ir, |result| result.replace_dims_and_symbols(ir, dims, symbols));
        Some(inputs.apply(ir, results.results(ir)))
            .filter(|new| can_be_written(ir, new.map()))
            .unwrap_or_else(|| self.clone())
    }
}

fn are_few_and_distinct(values: &[Value]) -> bool {
    values.len() <= 8 && values.iter().enumerate().all(|(position, value)| !values[..position].contains(value))
}

/// As [`Compose::composed`], without the ops that have attributes which `op` would not keep.
pub(super) fn composed_for(ir: &Ir, applied: &AppliedMap, op: Op) -> AppliedMap {
    composed_with(ir, applied, |value| value.mergeable_into(ir, op))
}

fn composed_with(ir: &Ir, applied: &AppliedMap, producer: impl Fn(Value) -> Option<ApplyOp>) -> AppliedMap {
    let mut composed = applied.clone();
    for _ in 0..MOST_ABSORBED {
        let absorb = |(position, &operand)| absorbing(ir, &composed, position, producer(operand)?);
        match composed.operands().iter().enumerate().find_map(absorb).or_else(|| rejoined(ir, &composed)) {
            Some(next) => composed = next,
            None => break,
        }
    }
    let canonical = composed.with_canonical_operands(ir);
    let map = Some(canonical.map().simplify(ir))
        .filter(|&map| may_replace(ir, map, canonical.map()))
        .unwrap_or(canonical.map());
    canonical.with_map(map).with_canonical_operands(ir)
}

/// The same results with the operand at `position` replaced by the `producer` that gives it.
fn absorbing(ir: &Ir, applied: &AppliedMap, position: usize, producer: ApplyOp) -> Option<AppliedMap> {
    let producer = producer.applied_map(ir);
    if !producer.has_all_operands(ir) || producer.map().num_results(ir) != 1 {
        return None;
    }
    let producer = producer.with_canonical_operands(ir);
    let (num_dims, is_dim) = (applied.map().num_dims(ir), position < applied.map().num_dims(ir));
    let (dims, symbols) = applied.dims_and_symbols(ir);
    let (more_dims, more_symbols) = producer.dims_and_symbols(ir);
    let (kept_dims, kept_symbols) = (num_dims - usize::from(is_dim), symbols.len() - usize::from(!is_dim));
    let result = producer.map().results(ir)[0].shift_dims(ir, kept_dims, 0).shift_symbols(ir, kept_symbols, 0);

    let mut new_dims: Vec<_> = (0..kept_dims).map(|dim| AffineExpr::dim(ir, dim)).collect();
    let mut new_symbols: Vec<_> = (0..kept_symbols).map(|symbol| AffineExpr::symbol(ir, symbol)).collect();
    let (mut dims, mut symbols) = (dims.to_vec(), symbols.to_vec());
    if is_dim {
        new_dims.insert(position, result);
        dims.remove(position);
    } else {
        new_symbols.insert(position - num_dims, result);
        symbols.remove(position - num_dims);
    }
    dims.extend(more_dims);
    symbols.extend(more_symbols);
    let map = applied.map().replace_dims_and_symbols(ir, &new_dims, &new_symbols, dims.len(), symbols.len());
    may_replace(ir, map, applied.map()).then(|| AppliedMap::new(map, dims.into_iter().chain(symbols)))
}

/// Whether `new` can be written, and none of its results has grown too far from that of `old`.
fn may_replace(cx: &Context, new: AffineMap, old: AffineMap) -> bool {
    let parts = |expr: &AffineExpr| {
        let mut count = 0;
        expr.walk(cx, &mut |_| count += 1);
        count
    };
    let mut pairs = new.results(cx).iter().zip(old.results(cx));
    can_be_written(cx, new) && pairs.all(|(new, old)| new == old || parts(new) <= MOST_PARTS.max(parts(old)))
}

/// Whether the parser would accept `map`: it is within the limits, and multiplies and divides by no dimension.
pub(super) fn can_be_written(cx: &Context, map: AffineMap) -> bool {
    if map.is_oversized(cx) {
        return false;
    }
    let mut is_affine = true;
    for result in map.results(cx).iter().filter(|result| !result.is_pure_affine(cx)) {
        result.walk(cx, &mut |expr| {
            if let AffineExprKind::Binary(operator, _, rhs) = expr.kind(cx) {
                is_affine &= operator == AffineOperator::Add || rhs.is_symbolic_or_constant(cx);
            }
        });
    }
    is_affine
}
