//! What a spec says about the text of an op, worked out once for each kind.

use opsmith_ods::schema::{self, BuiltIn, Element, Rule, Syntax};

use crate::dialect::plan::looks_beyond_parts;
use crate::dialect::{Hook, Hooks};

#[derive(Default)]
pub(crate) struct SyntaxInfo {
    /// Whether the op has a custom form, and every hook that this needs.
    pub has_custom_form: bool,
    /// The dialect whose prefix is left out in the op's regions; empty for none.
    pub default_dialect: &'static str,
    /// Whether an op's signature and its discardable attributes decide its custom form, but for the names of values.
    pub follows_signature: bool,
    pub(crate) result_names: ResultNames,
    /// What must hold of an op for the custom form to write it, each with its words.
    pub(crate) assumptions: Vec<(&'static str, &'static schema::OpPred)>,
}

#[derive(Clone, Copy, Default)]
pub(crate) enum ResultNames {
    #[default]
    None,
    /// One for each result group, from `AsmResultNames`.
    Listed(&'static [&'static str]),
    /// The names of the result groups themselves, as MLIR gives to an op that declares several.
    OfGroups,
}

impl SyntaxInfo {
    pub fn new(op: &schema::Op, hooks: Hooks) -> Self {
        let has_custom_form = match op.syntax {
            _ if !crate::support::is_bare_identifier(op.name.as_bytes()) => false,
            Syntax::None | Syntax::Verbatim => false,
            Syntax::Format(format) => has_its_hooks(format, hooks),
            Syntax::Custom(hook) => matches!(hooks.get(hook), Hook::OpSyntax { .. }),
        };
        let mut info = Self { has_custom_form, ..Self::default() };
        if op.results.len() > 1
            && op.results.iter().any(|group| !group.name.is_empty())
            && op.traits.iter().all(|listed| listed.name != "OpAsmOpInterface")
        {
            info.result_names = ResultNames::OfGroups;
        }
        for listed in op.traits {
            match listed.rule {
                Rule::DefaultDialect(name) => info.default_dialect = name,
                Rule::Assumed(words, pred) => info.assumptions.push((words, pred)),
                Rule::ResultNames(names) => info.result_names = ResultNames::Listed(names),
                _ => {}
            }
        }
        info.follows_signature = op.regions.len() + op.successors.len() == 0
            && info.assumptions.iter().all(|(_, pred)| !looks_beyond_parts(pred))
            && matches!(op.syntax, Syntax::Format(format)
                if !format.ambiguous && !format.infers_results && see_only_signature(format.elements));
        info
    }
}

/// Whether no element runs Rust that is given values, or asks which operands are the same, as subscripts do.
fn see_only_signature(elements: &[Element]) -> bool {
    elements.iter().all(|element| match *element {
        Element::Group(group) => see_only_signature(group.then) && see_only_signature(group.otherwise),
        Element::Clauses(clauses, _) => clauses.iter().all(|clause| see_only_signature(clause.then)),
        Element::Custom(directive) => {
            directive.hook.is_none() && !matches!(directive.built_in, None | Some(BuiltIn::Subscripts))
        }
        _ => true,
    })
}

/// Whether every hook that `format` calls is there.
pub(crate) fn has_its_hooks(format: &schema::Format, hooks: Hooks) -> bool {
    format.hooks.iter().all(|&id| !matches!(hooks.get(id), Hook::Missing))
}
