//! The types and attributes that a dialect defines.

use super::{Checker, constraints, names, shape, traits, warnings};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Def, quoted};

pub(super) fn check_def(checker: &mut Checker, def: &Def) {
    let owner = def.item.rust_name.as_str();
    names::type_name_is_an_identifier(checker, "a type or an attribute", "cppClassName");
    if let Some(mnemonic) = def.mnemonic {
        names::mnemonic_is_a_word(checker, mnemonic, "");
    }
    shape::names_are_distinct(checker, owner, "parameters", def.params.iter().map(|it| it.name).chain(def.self_type));
    shape::check_members(checker, owner, &def.members);
    def.params.iter().for_each(|param| constraints::check_param(checker, param));
    syntax_is_whole(checker, def);
    if !def.item.is_broken {
        traits::check_list(checker, owner, &def.traits);
        warnings::check_def(checker, def);
    }
}

/// The text form is the mnemonic and then the parameters; with only one of them, it cannot be parsed back.
fn syntax_is_whole(checker: &mut Checker, def: &Def) {
    let name = &def.item.rust_name;
    let format = def.members.assembly_format.map(|format| ("assemblyFormat", format.span));
    let syntax = format.or(def.members.has_custom_assembly_format.map(|span| ("hasCustomAssemblyFormat", span)));
    match (def.mnemonic, syntax, def.params.first()) {
        (None, Some((field, span)), _) => {
            let error = Diagnostic::new(
                Code::IncompleteSyntax,
                span,
                format!("`{name}` sets `{field}`, but has no `mnemonic`"),
            );
            checker.report(error.help("add `let mnemonic = \"...\";`"));
        }
        (Some(mnemonic), None, Some(first)) => {
            let params = quoted(def.params.iter().map(|param| param.name.text));
            let message = format!("`{name}` has no `assemblyFormat` to say how to write {params}");
            let error = Diagnostic::new(Code::IncompleteSyntax, first.span, message)
                .related(mnemonic.span, "this gives it a text form")
                .help("add `let assemblyFormat = \"`<` params `>`\";`, or set `hasCustomAssemblyFormat`");
            checker.report(error);
        }
        _ => {}
    }
}
