//! The types and attributes that a dialect defines.

use super::{Checker, constraints, names, shape, traits, warnings};
use crate::model::Def;

pub(super) fn check_def(checker: &mut Checker, def: &Def) {
    let owner = def.item.rust_name.as_str();
    names::type_name_is_an_identifier(checker, "a type or an attribute", "cppClassName");
    if let Some(mnemonic) = def.mnemonic {
        names::mnemonic_is_a_word(checker, mnemonic, "");
    }
    shape::names_are_distinct(checker, owner, "parameters", def.params.iter().map(|it| it.name));
    shape::builders_can_be_told_apart(checker, owner, &def.members);
    def.params.iter().for_each(|param| constraints::check_param(checker, param));
    if !def.item.is_broken {
        traits::check_list(checker, owner, &def.traits);
        warnings::check_def(checker, def);
    }
}
