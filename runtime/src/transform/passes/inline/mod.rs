//! `--inline`: works up the call graph, so that a callee is simplified before it is copied.

mod callee;
mod components;
mod cycles;
mod splice;

use hashbrown::{HashMap, HashSet};

use self::callee::Summary;
use self::components::components;
use self::cycles::Cycles;
use super::{Canonicalizer, Inliner};
use crate::dialect::Trait;
use crate::interfaces::{DynCallOpInterface, DynCallableOpInterface};
use crate::ir::{Ir, Op, Region};
use crate::support::limits::{INLINED_OPS, MAX_ATTEMPTS};
use crate::transform::references::{References, is_hidden_symbol};
use crate::transform::{PassResult, PipelineError, RunPass, invalid_option};

/// A callee of at most this many ops does not count against [`INLINED_OPS`], at a call that the input has.
const SMALL_CALLEE: usize = 32;

impl RunPass for Inliner {
    fn check_options(&self) -> Result<(), PipelineError> {
        match self.default_pipeline.as_str() {
            "canonicalize" | "" => Ok(()),
            other => Err(invalid_option("default-pipeline", other, "expected 'canonicalize' or ''")),
        }
    }

    fn run(&self, ir: &mut Ir, root: Op) -> PassResult {
        if !root.has_trait(ir, Trait::SymbolTable) {
            return Err(root
                .error(ir, "was scheduled to run under the inliner, but does not define a symbol table")
                .into());
        }
        let mut run = Run::new(ir, root);
        let (simplify, canonicalizer) = (!self.default_pipeline.is_empty(), Canonicalizer::default());
        for component in run.bottom_up(ir) {
            for round in 0..=self.max_iterations {
                for &callable in &component {
                    if simplify && callable.is_live(ir) && callable.has_trait(ir, Trait::IsolatedFromAbove) {
                        canonicalizer.run(ir, callable)?;
                        run.summaries.remove(&callable);
                    }
                }
                let inline = |callable: &Op| run.inline_calls_in(ir, *callable, round == 0);
                if round == self.max_iterations || component.iter().map(inline).sum::<usize>() == 0 {
                    break;
                }
            }
        }
        let Run { mut references, spent, .. } = run;
        references.erase_unreferenced(ir, root, |ir, op| spent.contains(&op) && is_hidden_symbol(ir, root, op));
        Ok(())
    }
}

struct Run {
    root: Op,
    references: References,
    summaries: HashMap<Op, Summary>,
    /// The callables that were inlined or never referred to, and so may have no use left.
    spent: HashSet<Op>,
    /// How many more ops may be copied.
    allowance: usize,
}

/// A call to consider.
struct Site {
    call: DynCallOpInterface,
    /// Whether it may run more than once before the stack of its scope is freed.
    cycles: bool,
    /// The entry of the history for the inlining that made this call.
    origin: Option<usize>,
}

impl Run {
    fn new(ir: &Ir, root: Op) -> Self {
        let mut references = References::default();
        let mut spent: HashSet<Op> = root.walk(ir).filter(|&op| body_of(ir, op).is_some()).collect();
        let mut allowance = INLINED_OPS.base;
        for op in root.walk(ir) {
            allowance += INLINED_OPS.per_unit;
            references.visit_symbols(ir, op, |symbol| _ = spent.remove(&symbol));
        }
        Self { root, references, summaries: HashMap::new(), spent, allowance }
    }

    /// The callables in groups that refer to each other, each after the groups that it refers to or holds.
    fn bottom_up(&mut self, ir: &Ir) -> Vec<Vec<Op>> {
        let callables: Vec<Op> = self.root.walk(ir).filter(|&op| body_of(ir, op).is_some()).collect();
        let numbers: HashMap<Op, usize> = callables.iter().copied().zip(0..).collect();
        let targets = |&callable: &Op| {
            let mut targets = Vec::new();
            for op in body_of(ir, callable).into_iter().flat_map(|body| own_ops(ir, body)) {
                targets.extend(numbers.get(&op));
                self.references.visit_symbols(ir, op, |symbol| targets.extend(numbers.get(&symbol)));
            }
            targets
        };
        let edges: Vec<Vec<usize>> = callables.iter().map(targets).collect();
        components(&edges)
            .iter()
            .map(|members| members.iter().rev().map(|&member| callables[member]).collect())
            .collect()
    }

    /// Gives the number of calls that were inlined.
    fn inline_calls_in(&mut self, ir: &mut Ir, caller: Op, is_first_round: bool) -> usize {
        let Some(own) = caller.is_live(ir).then(|| body_of(ir, caller)).flatten() else { return 0 };
        // The last call comes first, so that splitting a block never moves an op twice.
        let mut sites: Vec<Site> =
            calls_in(ir, own).map(|(call, cycles)| Site { call, cycles, origin: None }).collect();
        // Each inlined callee, with the entry for the inlining that made its call.
        let mut history: Vec<(Op, Option<usize>)> = Vec::new();
        while let Some(Site { call, cycles, origin }) = sites.pop() {
            let Some(callee) = call.resolve_callable(ir, &mut self.references.tables).map(Op::from) else { continue };
            let Some(body) = body_of(ir, callee).filter(|_| self.root.contains(ir, callee)) else { continue };
            let summary =
                self.summaries.entry(callee).or_insert_with(|| Summary::new(ir, callee, body, &mut self.references));
            let mut origins = std::iter::successors(origin, |&entry| history[entry].1);
            let is_recursive = summary.callees.contains(&callee)
                || summary.callees.contains(&caller)
                || callee.contains(ir, call)
                || origins.any(|entry| history[entry].0 == callee);
            let is_free = is_first_round && origin.is_none() && summary.size <= SMALL_CALLEE;
            let cost = if is_free { 0 } else { summary.size };
            let is_hopeless = summary.refusals >= MAX_ATTEMPTS && summary.size > SMALL_CALLEE;
            if is_recursive || is_hopeless || cost > self.allowance || (cycles && summary.grows_stack) {
                continue;
            }
            if !summary.suits(ir, body, call) {
                summary.refusals += 1;
                continue;
            }
            self.allowance -= cost;
            let Some(copies) = splice::inline(ir, call, callee, body) else { continue };
            let origin = Some(history.len()).inspect(|_| history.push((callee, origin)));
            sites.extend(copies.into_iter().map(|(call, inner)| Site { call, cycles: cycles || inner, origin }));
            self.spent.insert(callee);
        }
        if !history.is_empty() {
            std::iter::once(caller).chain(caller.ancestors(ir)).for_each(|op| drop(self.summaries.remove(&op)));
        }
        history.len()
    }
}

fn body_of(ir: &Ir, op: Op) -> Option<Region> {
    ir.cast::<DynCallableOpInterface>(op)?.callable_region(ir).filter(|body| !body.is_empty(ir))
}

/// The ops within `body`, without those within the callables that it holds.
fn own_ops(ir: &Ir, body: Region) -> impl Iterator<Item = Op> {
    body.ops(ir).flat_map(move |outer| {
        let mut walk = outer.walk(ir);
        std::iter::from_fn(move || {
            let op = walk.next()?;
            if op.is::<DynCallableOpInterface>(ir) {
                walk.skip_regions();
            }
            Some(op)
        })
    })
}

/// The calls that `body` makes, and whether each may repeat.
fn calls_in(ir: &Ir, body: Region) -> impl Iterator<Item = (DynCallOpInterface, bool)> {
    let mut cycles = Cycles::default();
    own_ops(ir, body).filter_map(move |op| Some((ir.cast(op)?, cycles.may_repeat(ir, op))))
}
