//! The casts that are left where old and new types meet.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::context::{Diagnostic, Type};
use crate::dialect::Trait;
use crate::interfaces::dominance::Dominance;
use crate::ir::{Builder, InsertionPoint, Ir, Op, Value, ValueDef, Values};
use crate::transform::rewrite::declared::listed;

/// It is given the old type and the values to cast.
type CastRule = Arc<dyn Fn(Type, &[Value], &mut Builder<'_>) -> Option<Values> + Send + Sync>;

#[derive(Clone, Default)]
pub(super) struct CastRules {
    pub to_new: Vec<CastRule>,
    pub to_old: Vec<CastRule>,
}

impl CastRules {
    /// Puts each of `casts` where its inputs are available, and replaces it by the author's own. It returns the errors,
    /// among which with `is_full` is each cast that stays.
    pub fn realize(&self, ir: &mut Ir, casts: &[Op], is_full: bool) -> Vec<Diagnostic> {
        let (mut errors, mut dominance) = (Vec::new(), Dominance::new());
        // A value that stays old is cast once, where it is defined, however many patterns asked for it.
        let mut shared: HashMap<Value, Values> = HashMap::new();
        for &cast in casts {
            let inputs = Values::from(cast.operands(ir));
            let (from, to) = (ir.types_of(&inputs), ir.types_of(cast.results(ir)));
            let is_to_new = from.len() == 1 && ir.converted_types([from[0]]) == to;
            let is_to_old = to.len() == 1 && ir.converted_types([to[0]]) == from;
            let earlier = inputs.first().and_then(|input| shared.get(input));
            if let Some(values) = earlier.filter(|all| is_to_new && all.iter().all(|value| value.is_live(ir))) {
                ir.replace_op(cast, values.clone());
                continue;
            }
            let mut is_at_definition = false;
            for &input in &inputs {
                if is_to_new || !dominance.is_available_at(ir, input, cast) {
                    is_at_definition = place_after(ir, input).map(|point| ir.move_op(cast, point)).is_some();
                }
            }
            let (rules, old) = match (is_to_new, is_to_old) {
                (true, _) => (&self.to_new[..], from[0]),
                (_, true) => (&self.to_old[..], to[0]),
                _ => (&[][..], Type::NONE),
            };
            let built = rules.iter().find_map(|rule| rule(old, &inputs, &mut Builder::before(ir, cast)));
            let mut values = Values::from(cast.results(ir));
            match built.map(|built| (ir.types_of(&built), built)) {
                Some((types, built)) if types == to => {
                    values = built;
                    ir.replace_op(cast, values.clone());
                }
                Some((types, _)) => errors.push(error(ir, cast, &format!("its cast gives {}", listed(ir, &types)))),
                None if is_full => errors.push(error(ir, cast, "no cast is supplied")),
                None => {}
            }
            shared.extend((is_to_new && is_at_definition).then(|| (inputs[0], values)));
        }
        errors
    }
}

fn place_after(ir: &Ir, value: Value) -> Option<InsertionPoint> {
    match value.def(ir) {
        ValueDef::Argument(block, _) => Some(InsertionPoint::Start(block)),
        ValueDef::Result(op, _) => (!op.has_trait(ir, Trait::Terminator)).then_some(InsertionPoint::After(op)),
    }
}

fn error(ir: &Ir, cast: Op, problem: &str) -> Diagnostic {
    let (from, to) = (ir.types_of(cast.operands(ir)), ir.types_of(cast.results(ir)));
    let error =
        cast.plain_error(ir, format_args!("{} is needed as {}, but {problem}", listed(ir, &from), listed(ir, &to)));
    match cast.results(ir).iter().flat_map(|result| result.users(ir)).next() {
        Some(user) => error.with_note(ir, user.loc(ir), format_args!("'{}' uses it", user.name(ir))),
        None => error,
    }
}
