//! Passes.

use heck::ToSnakeCase;

use super::{Checker, duplicate_name, names, repeats};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::model::{Anchor, Pass, Text};
use crate::schema::{NativeTrait, is_pass_name};

pub(super) fn check_pass(checker: &mut Checker, pass: &Pass) {
    name_is_a_flag(checker, "a pass", pass.name);
    pass.options.iter().for_each(|option| name_is_a_flag(checker, "an option", option.name));
    members_are_distinct(checker, "options", &Vec::from_iter(pass.options.iter().map(|it| (it.field, it.name))));
    let statistics = Vec::from_iter(pass.statistics.iter().map(|it| (it.constant, it.name)));
    members_are_distinct(checker, "statistics", &statistics);
    anchor_is_isolated(checker, pass);
    names::dependencies_are_registered(checker, pass.name.text);
}

/// The command line and a pipeline must read the name as one word.
fn name_is_a_flag(checker: &mut Checker, what: &str, name: Text) {
    if !is_pass_name(name.text) {
        let error =
            Diagnostic::new(Code::InvalidName, name.span, format!("`{}` cannot be the name of {what}", name.text));
        checker.report(error.help("start it with a letter or a digit, and go on with letters, digits, `-` and `_`"));
    }
}

/// Each option or statistic has a name in Rust and one for users, and is found by either.
fn members_are_distinct(checker: &mut Checker, things: &str, members: &[(Text, Text)]) {
    for (in_rust, _) in members {
        names::name_is_an_identifier(checker, "a Rust field or constant", in_rust.text, in_rust.span);
    }
    let in_rust = repeats(members.iter().map(|it| it.0), |it| it.text.to_snake_case());
    for (first, second) in in_rust.into_iter().chain(repeats(members.iter().map(|it| it.1), |it| it.text)) {
        let owner = checker.item.rust_name.clone();
        checker.report(duplicate_name(&owner, things, (first.text, first.span), (second.text, second.span)));
    }
}

/// A pass may change only what is within its op, which therefore must not use a value from outside.
fn anchor_is_isolated(checker: &mut Checker, pass: &Pass) {
    if let Anchor::Op(name, written) = pass.anchor
        && let Some(op) = checker.model.ops.iter().find(|op| op.name == name && !op.item.is_broken)
        && op.native_trait(NativeTrait::IsolatedFromAbove).is_none()
    {
        let message = format!("a pass cannot run on `{name}`, which is not `IsolatedFromAbove`");
        let error = Diagnostic::new(Code::InvalidAnchor, written.span, message)
            .related(op.item.span, "the op is declared here")
            .help("leave the op out, and let the pass walk to the ops that it changes");
        checker.report(error);
    }
}
