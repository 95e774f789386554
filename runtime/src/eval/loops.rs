//! Loops that count, as `CountingLoop` or `LoopLikeOpInterface` describes them.

use opsmith_ods::schema::{CompositeKind, Limit};

use super::flow::Edge;
use super::{Eval, Fault, Interpreter};
use crate::context::IntegerAttr;
use crate::interfaces::counting::counting_of;
use crate::interfaces::{DynLoopLikeOpInterface, DynRegionBranchOpInterface, RegionPoint};
use crate::ir::{AppliedMap, FoldResult, Ir, Op, Value};
use crate::support::{ApInt, List};

/// A bound or a step.
enum Bound {
    Number(ApInt),
    Value(Value),
    /// The greatest result of a map for a lower bound, and the least for an upper one.
    Map(AppliedMap, fn(i64, i64) -> i64),
}

/// An induction variable. Its own slot is all the state that it needs.
struct Counter {
    value: Value,
    width: u32,
    lower: Bound,
    upper: Bound,
    step: Bound,
}

/// The start of a loop, or the end of its body.
pub(super) struct Counting {
    /// Outermost first.
    counters: Vec<Counter>,
    is_unsigned: bool,
    into_body: Edge,
    out: Edge,
}

/// The lower bounds, the upper bounds or the steps, for `which` of 0, 1 or 2.
fn bounds(ir: &Ir, looping: DynLoopLikeOpInterface, which: usize) -> Option<Vec<Bound>> {
    let ask = [
        DynLoopLikeOpInterface::loop_lower_bounds,
        DynLoopLikeOpInterface::loop_upper_bounds,
        DynLoopLikeOpInterface::loop_steps,
    ];
    let bound = |entry| match entry {
        FoldResult::Value(value) => Some(Bound::Value(value)),
        FoldResult::Attr(attr) => Some(Bound::Number(attr.cast::<IntegerAttr>(ir)?.value(ir).clone())),
    };
    if let Some(entries) = ask[which](looping, ir) {
        return entries.into_iter().map(bound).collect();
    }
    let Limit::Composite(map) = (*counting_of(ir, *looping)?.range.get(which)?)? else { return None };
    let applied = AppliedMap::stored_in(ir, *looping, map.operands.into(), map.slot.into())?;
    let is_sole = applied.map().num_results(ir) == 1;
    (is_sole || (map.kind == CompositeKind::AffineBound && which < 2))
        .then(|| vec![Bound::Map(applied, if which == 0 { i64::max } else { i64::min })])
}

impl Counting {
    /// How `op` counts at its start or at `terminator`; `None` if it is no loop that counts.
    pub fn of(ir: &Ir, op: Op, terminator: Option<Op>) -> Eval<Option<Self>> {
        let Some(looping) = ir.cast::<DynLoopLikeOpInterface>(op) else { return Ok(None) };
        let values = looping.loop_induction_vars(ir);
        let region = match values.first() {
            Some(counter) => counter.parent_region(ir),
            None => counting_of(ir, op).and_then(|it| op.regions(ir).get(usize::from(it.region)).copied()),
        };
        let Some(body) = region.map(RegionPoint::Region) else { return Ok(None) };
        let is_plain = |from: RegionPoint| {
            let targets =
                ir.cast::<DynRegionBranchOpInterface>(op).map_or_else(List::new, |it| it.successor_regions(ir, from));
            targets.iter().all(|&to| to == body || to == RegionPoint::Parent)
        };
        // A terminator that can end the loop early has a say that counting would ignore.
        let has_condition =
            terminator.is_some_and(|it| it.operands(ir).len() > body.forwarded_by(ir, it).map_or(0, <[_]>::len));
        let counters = || {
            let [lower, upper, step] =
                [0, 1, 2].map(|which| bounds(ir, looping, which).filter(|it| it.len() == values.len()));
            let ranges = lower?.into_iter().zip(upper?).zip(step?);
            let counter = |(&value, ((lower, upper), step)): (&Value, _)| {
                Some(Counter { value, width: value.ty(ir).int_or_index_width(ir)?, lower, upper, step })
            };
            values.iter().zip(ranges).map(counter).collect::<Option<Vec<_>>>()
        };
        let only_counts =
            op.regions(ir).len() == 1 && is_plain(RegionPoint::Parent) && is_plain(body) && !has_condition;
        let counters = counters().filter(|_| only_counts);
        let counters = counters
            .ok_or_else(|| Fault::unsupported("it has no evaluator, and its bounds do not say how the loop runs"))?;
        let is_unsigned =
            counting_of(ir, op).and_then(|it| it.unsigned).is_some_and(|slot| op.slot(ir, slot.into()).is_some());
        let (into_body, out) =
            (Edge::of(ir, op, terminator, body)?, Edge::of(ir, op, terminator, RegionPoint::Parent)?);
        Ok(Some(Self { counters, is_unsigned, into_body, out }))
    }

    #[inline]
    fn read(&self, m: &Interpreter<'_>, bound: &Bound, width: u32) -> Eval<ApInt> {
        let number = match bound {
            Bound::Number(number) => number,
            Bound::Value(value) => m.get(*value).int()?,
            Bound::Map(map, pick) => &ApInt::from_i64(64, m.apply(map)?.into_iter().reduce(pick).unwrap_or_default()),
        };
        Ok(match number.width() == width {
            true => number.clone(),
            false if self.is_unsigned => number.unsigned_resize(width),
            false => number.signed_resize(width),
        })
    }

    #[inline]
    fn is_within(&self, m: &Interpreter<'_>, counter: &Counter, number: &ApInt) -> Eval<bool> {
        let upper = self.read(m, &counter.upper, counter.width)?;
        Ok(if self.is_unsigned { number.unsigned_cmp(&upper) } else { number.signed_cmp(&upper) }.is_lt())
    }

    pub fn start(&self, m: &mut Interpreter<'_>) -> Eval {
        for counter in &self.counters {
            let first = self.read(m, &counter.lower, counter.width)?;
            if !self.is_within(m, counter, &first)? {
                return self.out.follow(m);
            }
            m.put(counter.value, first.into());
        }
        // A loop without turns never uses its steps, so nested loops may be merged into one.
        for counter in &self.counters {
            let step = self.read(m, &counter.step, counter.width)?;
            if step.is_zero() || (step.is_negative() && !self.is_unsigned) {
                return Err(Fault::undefined(format_args!("its step is {}", step.to_decimal(true))));
            }
        }
        self.into_body.follow(m)
    }

    pub fn turn(&self, m: &mut Interpreter<'_>) -> Eval {
        for (position, counter) in self.counters.iter().enumerate().rev() {
            let (now, step) = (m.get(counter.value).int()?, self.read(m, &counter.step, counter.width)?);
            let (next, has_wrapped) = if self.is_unsigned { now.unsigned_add(&step) } else { now.signed_add(&step) };
            if !has_wrapped && self.is_within(m, counter, &next)? {
                // The terminator may hand on a counter, so the edge comes first.
                self.into_body.follow(m)?;
                m.put(counter.value, next.into());
                for inner in &self.counters[position + 1..] {
                    let first = self.read(m, &inner.lower, inner.width)?;
                    m.put(inner.value, first.into());
                }
                return Ok(());
            }
        }
        self.out.follow(m)
    }
}
