//! `scf.for`

use opsmith::interfaces::{ConditionallySpeculatable, LoopLikeOpInterface, RegionBranchOpInterface, RegionPoint};
use opsmith::{Attr, Block, Builder, FoldResult, IntoValue, IntoValues, Ir, List, Speculatability, Value, Values};

use super::ForOp;
use super::body::block_of;
use crate::arith::{AddIOp, IntegerOverflowFlags};

impl ForOp {
    /// Builds a loop that carries nothing. `body` is given the induction variable.
    pub fn build(
        b: &mut Builder<'_>,
        lower: impl IntoValue,
        upper: impl IntoValue,
        step: impl IntoValue,
        body: impl FnOnce(&mut Builder<'_>, Value),
    ) -> Self {
        Self::carrying(b, lower, upper, step, [], |b, counter, _| {
            body(b, counter);
            []
        })
    }

    /// The block that runs on each turn.
    pub fn body(self, ir: &Ir) -> Block {
        block_of(ir, self.region(ir))
    }

    /// The number that a constant bound or step stands for in this loop's comparison.
    fn number(self, ir: &Ir, value: Value) -> Option<i128> {
        FoldResult::Value(value).constant_number(ir, value.ty(ir), self.unsigned_cmp(ir))
    }

    /// How far the upper bound is above the lower.
    fn span(self, ir: &Ir) -> Option<i128> {
        let (lower, upper) = (self.lower_bound(ir), self.upper_bound(ir));
        if lower == upper {
            return Some(0);
        }
        let Some(sum) = upper.defined_by::<AddIOp>(ir) else {
            return Some(self.number(ir, upper)? - self.number(ir, lower)?);
        };
        let no_wrap = if self.unsigned_cmp(ir) { IntegerOverflowFlags::NUW } else { IntegerOverflowFlags::NSW };
        (sum.lhs(ir) == lower && sum.overflow_flags(ir).contains(no_wrap)).then(|| self.number(ir, sum.rhs(ir)))?
    }
}

/// Builds an `scf.for` for each `(lower, upper, step)`, each inside the one before, all carrying `inits`.
///
/// `body` is given the induction variables and the carried values, and returns those of the next turn. The answer is
/// the loops, outermost first, and the values at the end. With no bounds, the body is built in place.
pub fn loop_nest<R: IntoValues>(
    b: &mut Builder<'_>,
    bounds: &[(Value, Value, Value)],
    inits: impl IntoValues,
    body: impl FnOnce(&mut Builder<'_>, &[Value], &[Value]) -> R,
) -> (Vec<ForOp>, Values) {
    let (mut loops, mut counters, mut carried) = (Vec::<ForOp>::new(), Values::new(), inits.into_values(b));
    let last_in = |ir: &Ir, op: ForOp| op.body(ir).last_op(ir).expect("a built loop has a terminator");
    for &(lower, upper, step) in bounds {
        let inits = std::mem::take(&mut carried);
        let note_arguments = |_: &mut Builder<'_>, counter, arguments: &[Value]| {
            counters.push(counter);
            carried = arguments.into();
            carried.clone()
        };
        let op = match loops.last().map(|&outer| last_in(b, outer)) {
            None => ForOp::carrying(b, lower, upper, step, inits, note_arguments),
            Some(end) => {
                let op = ForOp::carrying(&mut Builder::before(b, end), lower, upper, step, inits, note_arguments);
                let results = op.results(b);
                b.set_operands(end, results);
                op
            }
        };
        loops.push(op);
    }
    let (Some(&outermost), Some(&innermost)) = (loops.first(), loops.last()) else {
        return (loops, body(b, &[], &carried).into_values(b));
    };
    let end = last_in(b, innermost);
    let yielded = body(&mut Builder::before(b, end), &counters, &carried).into_values(b);
    b.set_operands(end, yielded);
    (loops, outermost.results(b))
}

impl LoopLikeOpInterface for ForOp {
    fn static_trip_count(self, ir: &Ir) -> Option<u64> {
        let Ok(span @ 1..) = u64::try_from(self.span(ir)?) else { return Some(0) };
        let step = u64::try_from(self.number(ir, self.step(ir))?).ok().filter(|&step| step > 0)?;
        Some(span.div_ceil(step))
    }
}

impl RegionBranchOpInterface for ForOp {
    fn successor_regions(self, ir: &Ir, from: RegionPoint) -> List<RegionPoint> {
        Self::successor_regions(self, ir, from)
    }

    fn entry_successor_regions(self, ir: &Ir, _: &[Option<Attr>]) -> List<RegionPoint> {
        match self.span(ir) {
            Some(1..) => [self.region(ir).into()].into(),
            Some(_) => [RegionPoint::Parent].into(),
            None => self.successor_regions(ir, RegionPoint::Parent),
        }
    }
}

impl ConditionallySpeculatable for ForOp {
    fn speculatability(self, ir: &Ir) -> Speculatability {
        // Any other step may be zero, or carry the counter past the bound and around.
        match self.number(ir, self.step(ir)) {
            Some(1) => Speculatability::RecursivelySpeculatable,
            _ => Speculatability::NotSpeculatable,
        }
    }
}
