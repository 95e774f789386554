//! Runs an op by asking what it folds to when its operands are constants.

use opsmith_ods::schema::Rule;

use super::step::Action;
use super::{Datum, Eval, Fault, Interpreter};
use crate::context::{Attr, Type};
use crate::dialect::{Hook, OpKind, Trait};
use crate::interfaces::DynCastOpInterface;
use crate::ir::{Builder, FoldResult, Folded, Folder, Ir, Op, OpState, Value};
use crate::support::List;

/// How often a folder may change its op in place before it answers.
const ATTEMPTS: usize = 8;

/// A scratch IR takes copies until it has this many ops or values, since a new one costs as much as many copies.
const SCRATCH_CAPACITY: usize = 4096;

/// A copy of `op` in `scratch`, without regions, and with each type as `retype` makes it. An operand is the constant that
/// `known` has for it, or else an argument of its block. Each successor is a new block.
pub(super) fn copy(scratch: &mut Ir, ir: &Ir, op: Op, known: &[Option<Attr>], retype: impl Fn(Type) -> Type) -> Op {
    let region = scratch.create_region();
    let block = scratch.append_block(region, []);
    let b = &mut Builder::at_end(scratch, block);
    let mut state = OpState::like(ir, op);
    for (position, operand) in state.operands.iter_mut().enumerate() {
        let ty = retype(operand.ty(ir));
        *operand = match known.get(position).copied().flatten() {
            Some(attr) => {
                let mut constant =
                    OpState::new(ir, *ir.catalog.evaluators.constant.get_or_init(|| OpKind::constant(ir)));
                constant.add_results([ty]).slots[0] = Some(attr);
                b.create(constant).results(b)[0]
            }
            None => b.add_argument(block, ty, op.loc(ir)),
        };
    }
    state.result_types.iter_mut().for_each(|ty| *ty = retype(*ty));
    state.successors.iter_mut().for_each(|successor| *successor = b.append_block(region, []));
    b.create(state)
}

/// The action of an op that has a folder or laws, or is a cast.
pub(super) fn by_folding(ir: &Ir, op: Op) -> Eval<Action> {
    let has_laws = op.info(ir).rules().any(|rule| matches!(rule, Rule::Law(_)));
    if folder(ir, op).is_none() && !has_laws && !op.is::<DynCastOpInterface>(ir) {
        return Err(Fault::unsupported("it has neither an evaluator nor a folder"));
    }
    let is_elementwise = op.has_trait(ir, Trait::Elementwise) && op.has_trait(ir, Trait::Scalarizable);
    Ok(Box::new(move |m| {
        let operands: List<Datum> = op.operands(m.ir).iter().map(|&operand| m.get(operand).clone()).collect();
        if is_elementwise && operands.iter().any(|operand| matches!(operand, Datum::Array(_))) {
            return m.map_elements(&|m, elements| m.fold(elements, true));
        }
        let results = m.fold(&operands.iter().collect::<List<_>>(), false)?;
        m.set_results(results)
    }))
}

fn folder(ir: &Ir, op: Op) -> Option<fn(Op, &mut Folder<'_>) -> Option<Folded>> {
    let info = op.info(ir);
    if let Hook::Fold(fold) = info.hooks.get(info.schema?.fold) { Some(*fold) } else { None }
}

/// What `op` folds to. Its own folder is asked before its laws, so that a run can show a law to be false.
fn folded(ir: &mut Ir, op: Op) -> Option<List<FoldResult>> {
    for _ in 0..ATTEMPTS {
        match folder(ir, op).and_then(|fold| fold(op, &mut Folder::changing(ir))).or_else(|| ir.fold(op))? {
            Folded::Results(results) => return Some(results).filter(|it| it.len() == op.results(ir).len()),
            Folded::InPlace => {}
            Folded::Partly(_) => return None,
        }
    }
    None
}

impl Interpreter<'_> {
    /// The results of the running op for these `operands`, which are elements of its own if it runs `on_elements`.
    fn fold(&mut self, operands: &[&Datum], on_elements: bool) -> Eval<List<Datum>> {
        let (op, ir) = (self.op(), self.ir);
        let retype = |ty: Type| if on_elements { ty.element_or_self(ir) } else { ty };
        self.spend(
            operands
                .iter()
                .map(|it| if let Datum::Array(array) = it { array.elements().len() as u64 } else { 0 })
                .sum(),
        )?;
        self.interning(|m| {
            let known: List<_> =
                operands.iter().zip(op.operand_types(ir)).map(|(it, ty)| it.to_attr(ir, retype(ty))).collect();
            m.scratch.take_if(|full| full.value_capacity().max(full.op_capacity()) > SCRATCH_CAPACITY);
            let scratch = m.scratch.get_or_insert_with(|| Box::new(ir.scratch()));
            let copy = copy(scratch, ir, op, &known, retype);
            let copied: List<Value> = copy.operands(scratch).into();
            let results = folded(scratch, copy).ok_or_else(|| declined(operands))?;
            let datum = |(result, ty)| match result {
                FoldResult::Attr(attr) => m.constant(attr, retype(ty)),
                FoldResult::Value(value) => {
                    let position = copied.iter().position(|&operand| operand == value);
                    position.map(|position| operands[position].clone()).ok_or_else(|| declined(operands))
                }
            };
            results.into_iter().zip(op.result_types(ir)).map(datum).collect()
        })
    }
}

/// The fault of a folder that has no answer: the use of poison, if it was given any.
fn declined(operands: &[&Datum]) -> Fault {
    if let Some(poison) = operands.iter().find(|operand| matches!(operand, Datum::Poison(_))) {
        return poison.misused("a constant");
    }
    let shown = operands.iter().map(|operand| operand.briefly()).collect::<Vec<_>>().join(", ");
    Fault::unsupported(format_args!("it has no evaluator, and does not fold for the operands ({shown})"))
}
