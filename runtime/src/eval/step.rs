//! How an op says what it does, and how that is found for one that does not.

use std::sync::{Arc, OnceLock};

use super::array::Array;
use super::{Datum, Eval, Fault, Interpreter, calls, constants, flow, folding};
use crate::context::{Context, Type, TypeView};
use crate::dialect::{OpKind, Registry, Trait};
use crate::interfaces::{DynCallOpInterface, RegionPoint};
use crate::ir::{Ir, Op, OpView, Value};
use crate::support::List;

pub(super) type Action<T = ()> = Box<dyn Fn(&mut Interpreter<'_>) -> Eval<T>>;

/// Makes an element of each result from one of each operand.
type OnElements<'a> = &'a dyn Fn(&mut Interpreter<'_>, &[&Datum]) -> Eval<List<Datum>>;

/// What one op does each time that it runs. Its evaluator makes it when the op is first reached.
pub struct Step(Kind);

enum Kind {
    Runs(Action),
    Chooses(Action<RegionPoint>),
    Branches(Action<usize>),
}

crate::support::debug_by_name!(Step);

impl Step {
    /// Runs `run`, which reads the op's operands, runs its regions and sets each of its results. After a terminator,
    /// control goes on as its spec says.
    pub fn new(run: impl Fn(&mut Interpreter<'_>) -> Eval + 'static) -> Self {
        Self(Kind::Runs(Box::new(run)))
    }

    /// Gives the op's one result what `compute` returns.
    pub fn giving<T: Into<Datum>>(compute: impl Fn(&mut Interpreter<'_>) -> Eval<T> + 'static) -> Self {
        Self::new(move |m| {
            let result = compute(m)?.into();
            m.set_result(result)
        })
    }

    /// Computes the one result from all `N` operands. On vectors and tensors it does so for each element, and a scalar
    /// operand stands for all. Where `compute` uses poison, or fails with [`Fault::poison`], the result is poison.
    pub fn elementwise<const N: usize>(compute: impl Fn([&Datum; N]) -> Eval<Datum> + 'static) -> Self {
        Self::on_elements(compute, |m, result| m.set_result(result), |result| [result].into())
    }

    /// As [`elementwise`](Self::elementwise), for an op with `M` results.
    pub fn elementwise_results<const N: usize, const M: usize>(
        compute: impl Fn([&Datum; N]) -> Eval<[Datum; M]> + 'static,
    ) -> Self {
        Self::on_elements(compute, |m, results| m.set_results(results), List::from)
    }

    /// On scalars the results are `set` as they are, and only those of elements are `listed`.
    fn on_elements<const N: usize, T: 'static>(
        compute: impl Fn([&Datum; N]) -> Eval<T> + 'static,
        set: impl Fn(&mut Interpreter<'_>, T) -> Eval + 'static,
        listed: fn(T) -> List<Datum>,
    ) -> Self {
        Self::new(move |m| {
            let Ok(values) = <&[Value; N]>::try_from(m.op().operands(m.ir)) else {
                return Err(Fault::unsupported(format_args!("its evaluator takes {N} operands")));
            };
            let operands: [&Datum; N] = std::array::from_fn(|at| m.get(values[at]));
            if operands.iter().any(|operand| matches!(operand, Datum::Array(_))) {
                return m.map_elements(&|_, elements| compute(std::array::from_fn(|at| elements[at])).map(listed));
            }
            match compute(operands) {
                Ok(results) => set(m, results),
                Err(fault) => m.give_poison(fault),
            }
        })
    }

    /// Goes first where `choose` says, and from there as the op's declared control flow does.
    pub fn choose(choose: impl Fn(&mut Interpreter<'_>) -> Eval<RegionPoint> + 'static) -> Self {
        Self(Kind::Chooses(Box::new(choose)))
    }

    /// The same step, for an op that may also give other results than it computes, as under fast-math flags. The test of
    /// a dialect does not compare a run that has such a step with another.
    #[must_use]
    pub fn inexact(self) -> Self {
        fn noting<T: 'static>(action: Action<T>) -> Action<T> {
            Box::new(move |m| {
                m.is_exact = false;
                action(m)
            })
        }
        Self(match self.0 {
            Kind::Runs(run) => Kind::Runs(noting(run)),
            Kind::Chooses(choose) => Kind::Chooses(noting(choose)),
            Kind::Branches(choose) => Kind::Branches(noting(choose)),
        })
    }

    /// Goes to the successor at the position that `choose` gives, with the values that `BranchOpInterface` forwards.
    pub fn branch(choose: impl Fn(&mut Interpreter<'_>) -> Eval<usize> + 'static) -> Self {
        Self(Kind::Branches(Box::new(choose)))
    }

    /// Stops the run with `fault`.
    pub fn fail(fault: Fault) -> Self {
        Self(Kind::Runs(failing(fault)))
    }
}

fn failing(fault: Fault) -> Action {
    Box::new(move |_| Err(fault.clone()))
}

type Evaluator = Arc<dyn Fn(&Ir, Op) -> Option<Step> + Send + Sync>;
type Sampler = Arc<dyn Fn(&Context, Type, &mut dyn FnMut() -> u64) -> Option<Datum> + Send + Sync>;

/// What a registry was told about running ops and types.
#[derive(Clone, Default)]
pub(crate) struct Evaluators {
    ops: Arc<Vec<Evaluator>>,
    pub(super) types: Vec<Sampler>,
    /// The kind of op that hands constants to folders. Each context makes its own.
    pub(super) constant: OnceLock<OpKind>,
}

impl Registry {
    /// Says how to run each `T`, which is an op or the view of an interface. `evaluator` is called once for each such
    /// op that a run reaches, and reads what the op needs of the IR. Where several apply, the last one added is used.
    pub fn add_evaluator<T: OpView>(&mut self, evaluator: impl Fn(T, &Ir) -> Step + Send + Sync + 'static) {
        Arc::make_mut(&mut self.evaluators.ops).push(Arc::new(move |ir, op| Some(evaluator(ir.cast(op)?, ir))));
    }

    /// Says how [`Interpreter::random`] makes a value of a dialect's type `T`, from the numbers that it may draw.
    pub fn add_sampler<T: TypeView>(
        &mut self,
        sampler: impl Fn(T, &Context, &mut dyn FnMut() -> u64) -> Option<Datum> + Send + Sync + 'static,
    ) {
        self.evaluators.types.push(Arc::new(move |cx, ty, draw| sampler(ty.cast(cx)?, cx, draw)));
    }
}

/// An op that is ready to run.
pub(super) struct Prepared {
    pub action: Action,
    /// The op after it, to which control goes unless the action says otherwise.
    pub next: Option<Op>,
    /// Whether the action asks what the op folds to.
    pub folds: bool,
}

impl Interpreter<'_> {
    #[cold]
    pub(super) fn prepare(&mut self, op: Op) -> Prepared {
        let (action, folds) = self.action(op).unwrap_or_else(|fault| (failing(fault), false));
        Prepared { action, next: op.next_op(self.ir), folds }
    }

    /// The action of `op`, and whether it folds.
    fn action(&mut self, op: Op) -> Eval<(Action, bool)> {
        let ir = self.ir;
        op.operand_types(ir).chain(op.result_types(ir)).try_for_each(|ty| self.budget.admit(ir, ty))?;
        if op.operands(ir).iter().filter_map(|it| it.defining_op(ir)).any(|def| def == op || op.is_before(ir, def)) {
            return Err(Fault::unsupported("it comes before the op that defines its operand"));
        }
        let own = ir.catalog.evaluators.ops.iter().rev().find_map(|evaluator| evaluator(ir, op));
        let is_terminator = op.has_trait(ir, Trait::Terminator);
        let derived = match own {
            Some(Step(Kind::Runs(run))) if is_terminator => {
                let leave = flow::terminator(self, op).unwrap_or_else(failing);
                return Ok((Box::new(move |m| run(m).and_then(|()| leave(m))), false));
            }
            Some(Step(Kind::Runs(run))) => return Ok((run, false)),
            Some(Step(Kind::Chooses(choose))) => flow::enter(ir, op, Some(choose))?,
            Some(Step(Kind::Branches(choose))) => flow::branch(ir, op, Some(choose))?,
            None if !op.kind(ir).is_registered(ir) => calls::unregistered(self, op)?,
            None if is_terminator => {
                flow::check_no_effects(ir, op)?;
                flow::terminator(self, op)?
            }
            None if let Some(call) = ir.cast::<DynCallOpInterface>(op) => calls::call(self, call)?,
            None if !op.regions(ir).is_empty() => {
                flow::check_no_effects(ir, op)?;
                flow::enter(ir, op, None)?
            }
            None if let [result] = *op.results(ir)
                && let Some(attr) = result.constant(ir) =>
            {
                constants::giving(result, attr)
            }
            None => return Ok((folding::by_folding(ir, op)?, true)),
        };
        Ok((derived, false))
    }

    /// Sets the results of the op, of which some operands are arrays, to what `compute` makes of their elements.
    pub(super) fn map_elements(&mut self, compute: OnElements<'_>) -> Eval {
        let (op, ir) = (self.op(), self.ir);
        let operands: List<Datum> = op.operands(ir).iter().map(|&operand| self.get(operand).clone()).collect();
        let mut shapes =
            operands.iter().filter_map(|it| if let Datum::Array(array) = it { Some(array.shape()) } else { None });
        let shape = shapes.next().unwrap_or_default();
        if let Some(other) = shapes.find(|&other| other != shape) {
            return Err(Fault::undefined(format_args!("the shapes {shape:?} and {other:?} differ")));
        }
        let count = op.results(ir).len();
        let mut others: Vec<Array> = Vec::new();
        for _ in 1..count {
            others.push(self.build_array(shape, |_, _| Ok(Datum::Uninitialized))?);
        }
        let mut position = 0;
        let first = self.build_array(shape, |m, indices| {
            let elements =
                operands.iter().map(|it| if let Datum::Array(array) = it { &array.elements()[position] } else { it });
            let results = compute(m, &elements.collect::<List<_>>())
                .or_else(|fault| fault.into_poison(op).map(|poison| std::iter::repeat_n(poison, count).collect()))?;
            position += 1;
            let mut results = results.into_iter();
            let first = results.next().unwrap_or_default();
            others.iter_mut().zip(results).try_for_each(|(array, result)| array.set(indices, result))?;
            Ok(first)
        })?;
        self.set_results([first].into_iter().chain(others).take(count).map(Datum::from))
    }
}
