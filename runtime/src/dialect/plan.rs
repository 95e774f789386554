//! The rules of a kind of op, sorted once by when they are checked and by what they look at.

use opsmith_ods::schema::{self, Flow, InputRule, Law, OpPred, Rule};

use crate::dialect::{Hook, Hooks, Trait};

#[derive(Default)]
pub(crate) struct Plan {
    /// What other ops' hooks rely on: single blocks, parents and ancestors.
    pub(crate) structure: Box<[Rule]>,
    /// The rules before and after the op's regions, in MLIR's order.
    pub(crate) on_entry: Phase,
    pub(crate) on_exit: Phase,
    /// Whether the spec declares what some region takes and hands back.
    pub(crate) has_bodies: bool,
    /// The full name of the op that this one calls, if the spec says.
    pub(crate) callee: Option<&'static str>,
    /// Whether the spec gives the op no regions or successors, and no rule that reads more than its signature.
    pub(crate) has_only_signature: bool,
    /// Whether the spec leaves some effects to Rust, which a spec loaded at run time does not have.
    pub(crate) lists_effect_hook: bool,
    pub(crate) flow: Option<&'static Flow>,
    pub(crate) laws: Box<[Law]>,
}

#[derive(Default)]
pub(crate) struct Phase {
    pub all: Box<[Rule]>,
    /// Those of `all` that read only the op's kind, types and declared attributes. The verifier caches their answers.
    pub by_signature: Box<[Rule]>,
    /// The rest, which are checked for each op.
    pub by_op: Box<[Rule]>,
}

impl Plan {
    pub fn new(op: &schema::Op, hooks: Hooks) -> Self {
        let rules = || op.traits.iter().map(|listed| listed.rule);
        let interface = |id| if let Hook::Interface(interface) = hooks.get(id) { Some(interface) } else { None };
        let is_structural =
            |rule: &Rule| matches!(rule, Rule::Native(Trait::SingleBlock) | Rule::Parent(_) | Rule::Ancestor(_));
        let is_on_entry = |rule: &Rule| match *rule {
            Rule::Native(_) | Rule::Verify(_) => true,
            Rule::Interface(id) => interface(id).is_some_and(|interface| interface.verify.is_some()),
            _ => false,
        };
        let is_on_exit = |rule: &Rule| match *rule {
            Rule::ImplicitTerminator(_) | Rule::Native(Trait::SymbolTable) => true,
            Rule::Native(Trait::SameOperandsAndResultType) => op.result_types.is_some(),
            Rule::Interface(id) => interface(id).is_some_and(|interface| interface.verify_regions.is_some()),
            _ => false,
        };
        let those = |is_wanted: &dyn Fn(&Rule) -> bool| Vec::from_iter(rules().filter(is_wanted));
        let on_entry = [
            those(&|rule| matches!(rule, Rule::Holds(..))),
            those(&is_on_entry),
            those(&|rule| matches!(rule, Rule::Requires(_))),
            those(&|rule| matches!(rule, Rule::Composite(_))),
        ];
        let mut interfaces = op.traits.iter().filter(|it| matches!(it.rule, Rule::Interface(_) | Rule::Marker));
        let mut plan = Self {
            has_only_signature: false,
            lists_effect_hook: interfaces.any(|it| it.name == "MemoryEffectOpInterface"),
            flow: rules().find_map(|rule| if let Rule::Flow(flow) = rule { Some(flow) } else { None }),
            laws: rules().filter_map(|rule| if let Rule::Law(law) = rule { Some(law) } else { None }).collect(),
            has_bodies: op.regions.iter().any(|region| region.body.is_some()),
            callee: rules().find_map(|rule| if let Rule::Calls(name) = rule { Some(name) } else { None }),
            structure: those(&is_structural).into(),
            on_entry: Phase::new(on_entry.concat(), &|rule| match *rule {
                Rule::Native(native) => !looks_beyond_types(native),
                // Its one method is given only types.
                Rule::Interface(id) => interface(id).is_some_and(|interface| interface.name == "CastOpInterface"),
                Rule::Composite(composite) => composite.inputs == InputRule::Any,
                _ => rule.relation().is_some_and(|pred| !looks_beyond_parts(pred)),
            }),
            on_exit: Phase::new(those(&is_on_exit), &|rule| {
                matches!(rule, Rule::Native(Trait::SameOperandsAndResultType))
            }),
        };
        let rules_by_op = plan.structure.len() + plan.on_entry.by_op.len() + plan.on_exit.by_op.len();
        plan.has_only_signature = rules_by_op + op.regions.len() + op.successors.len() == 0
            && [op.verify, op.verify_regions].iter().all(|&hook| !matches!(hooks.get(hook), Hook::Verify(_)));
        plan
    }
}

impl Phase {
    fn new(all: Vec<Rule>, reads_only_signature: &dyn Fn(&Rule) -> bool) -> Self {
        let (by_signature, by_op): (Vec<Rule>, Vec<Rule>) = all.iter().copied().partition(reads_only_signature);
        Self { all: all.into(), by_signature: by_signature.into(), by_op: by_op.into() }
    }
}

/// Whether `pred` looks into a region, or hands the whole op to Rust code. The hooks within the other predicates are
/// given only a type or an attribute.
pub(crate) fn looks_beyond_parts(pred: &OpPred) -> bool {
    match *pred {
        OpPred::All(preds) | OpPred::Any(preds) => preds.iter().any(looks_beyond_parts),
        OpPred::Not(pred) => looks_beyond_parts(pred),
        OpPred::Hook(_) | OpPred::HasBlock(_) => true,
        OpPred::Unknown
        | OpPred::TypeOf(..)
        | OpPred::Same(..)
        | OpPred::SameTypeLists(..)
        | OpPred::Derived(..)
        | OpPred::Compare(..)
        | OpPred::AttrIs(..) => false,
    }
}

/// Whether checking the trait needs more of the op than its types. A debug build of the verifier asserts that the
/// answers for the other traits do not vary within a signature.
fn looks_beyond_types(native: Trait) -> bool {
    matches!(native, Trait::Terminator | Trait::NoRegionArguments | Trait::Symbol)
}
