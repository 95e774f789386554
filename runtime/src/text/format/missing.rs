//! Names the code for lack of which a custom form cannot be read.

use opsmith_ods::schema::{Element, Syntax};

use crate::dialect::{Hook, Hooks};

/// What `syntax` lacks, for a message. `traits` names what a syntax that is all Rust implements.
#[cold]
pub(crate) fn missing_syntax(syntax: Syntax, hooks: Hooks, traits: &str) -> String {
    let Syntax::Format(format) = syntax else { return format!("its {traits}") };
    match missing_directive(format.elements, hooks) {
        Some(name) => format!("`custom<{name}>`"),
        None => "the code that infers the types that its format leaves out".to_owned(),
    }
}

fn missing_directive(elements: &[Element], hooks: Hooks) -> Option<&'static str> {
    elements.iter().find_map(|element| match *element {
        Element::Group(group) => [group.then, group.otherwise].iter().find_map(|it| missing_directive(it, hooks)),
        Element::Clauses(clauses, _) => clauses.iter().find_map(|it| missing_directive(it.then, hooks)),
        Element::Custom(it) if it.built_in.is_none() && matches!(hooks.get(it.hook), Hook::Missing) => Some(it.name),
        _ => None,
    })
}
