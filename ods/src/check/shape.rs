//! The parts of an op, and the members that ops share with types and attributes.

use super::{Checker, duplicate_name, names, repeats};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::model::{Members, Name, Op, Parameter, ValueGroup};
use crate::schema::{Arity, NativeTrait, Segments};

pub(super) fn check_op(checker: &mut Checker, op: &Op) {
    names::mnemonic_is_a_word(checker, op.mnemonic, "dialect.");
    parts_have_distinct_names(checker, op);
    segment_attrs_are_not_declared(checker, op);
    only_the_last_is_variadic(checker, "region", op.regions.iter().map(|it| (it.name, it.span, it.variadic)));
    only_the_last_is_variadic(checker, "successor", op.successors.iter().map(|it| (it.name, it.span, it.variadic)));
    there_is_one_verifier(checker, op);
    builders_can_be_told_apart(checker, op.name, &op.members);
}

/// The parts of an op need distinct names, since formats and traits find a part by name and each becomes an accessor.
fn parts_have_distinct_names(checker: &mut Checker, op: &Op) {
    let names = op.parts().map(|part| op.part_name(part));
    let names = names.chain(op.regions.iter().map(|it| it.name)).chain(op.successors.iter().map(|it| it.name));
    let names = names.chain(op.composites().map(|it| it.0)).chain(op.region_arguments().map(|it| it.0));
    names_are_distinct(checker, op.name, "parts", names.chain(op.derived_attrs.iter().map(|it| it.name)));
}

pub(super) fn names_are_distinct<'a>(
    checker: &mut Checker,
    owner: &str,
    things: &str,
    names: impl Iterator<Item = Name<'a>>,
) {
    for (first, second) in repeats(names.filter(|name| !name.text.is_empty()), Name::rust_name) {
        checker.report(duplicate_name(owner, things, (first.text, first.span), (second.text, second.span)));
    }
}

/// An op may not declare the attribute of its segment sizes, since the trait adds it.
fn segment_attrs_are_not_declared(checker: &mut Checker, op: &Op) {
    let stored = [
        ("operandSegmentSizes", NativeTrait::AttrSizedOperandSegments),
        ("resultSegmentSizes", NativeTrait::AttrSizedResultSegments),
    ];
    for (name, native) in stored {
        if let (Some(attr), Some(adder)) = (op.attrs.iter().find(|it| it.name.text == name), op.native_trait(native)) {
            let message = format!("`{}` has two attributes named `{name}`", op.name);
            let error = Diagnostic::new(Code::DuplicateName, attr.name.span, message);
            checker.report(error.related(adder.span, "this adds one").help("remove it from `arguments`"));
        }
    }
}

/// Only the last region or successor may be variadic, since an op does not store the size of each group.
fn only_the_last_is_variadic<'a>(
    checker: &mut Checker,
    role: &str,
    groups: impl Iterator<Item = (Name<'a>, Span, bool)> + Clone,
) {
    for ((name, span, _), (_, next, _)) in groups.clone().zip(groups.skip(1)).filter(|(group, _)| group.2) {
        let message = format!("{} is variadic, but it is not the last", name.described(role));
        let error = Diagnostic::new(Code::VariadicNotLast, span, message).related(next, "this comes after it");
        checker.report(error.help(format!("an op can have one variadic {role}, at the end of the list")));
    }
}

/// Several groups that vary in size need a trait to divide them, since the total does not say where each one ends.
pub(super) fn values_can_be_divided(checker: &mut Checker, op: &Op) {
    let mut check = |role: &str, groups: &[ValueGroup], segments, stored: NativeTrait, equal: NativeTrait| {
        let varying: Vec<&ValueGroup> = groups.iter().filter(|group| group.arity != Arity::Single).collect();
        if let ([first, second, ..], Segments::Equal, None) = (&varying[..], segments, op.native_trait(equal)) {
            let message = match (first.name.text, second.name.text) {
                ("", _) | (_, "") => format!("nothing says how the {role}s of `{}` divide among their groups", op.name),
                (first, second) => format!("nothing says where the {role} `{first}` ends and `{second}` begins"),
            };
            let error = Diagnostic::new(Code::AmbiguousSegments, second.span, message)
                .label("this varies in size")
                .related(first.span, "this varies in size")
                .help(format!("add the trait `{}`, or `{}` if they always have one size", stored.name(), equal.name()));
            checker.report(error);
        }
    };
    use NativeTrait::{
        AttrSizedOperandSegments, AttrSizedResultSegments, SameVariadicOperandSize, SameVariadicResultSize,
    };
    check("operand", &op.operands, op.operand_segments, AttrSizedOperandSegments, SameVariadicOperandSize);
    check("result", &op.results, op.result_segments, AttrSizedResultSegments, SameVariadicResultSize);
}

/// An op may have its verifier in the spec or in Rust, but not both, since both would be the same impl.
fn there_is_one_verifier(checker: &mut Checker, op: &Op) {
    if let (Some(code), Some(flag)) = (op.verifier, op.has_verifier) {
        let message = format!("`{}` has both a `verifier` and `hasVerifier`", op.name);
        let error =
            Diagnostic::new(Code::InvalidMember, flag, message).related(code.span, "the verifier is given here");
        checker.report(error.help("keep one of them"));
    }
}

/// Builders need distinct names, since Rust has no overloading.
pub(super) fn builders_can_be_told_apart(checker: &mut Checker, owner: &str, members: &Members) {
    let names = members.builders.iter().map(|builder| Name { text: builder.name.text, span: builder.name.span });
    names_are_distinct(checker, owner, "builders", names);
    for builder in &members.builders {
        check_signature(
            checker,
            "a builder",
            Name { text: builder.name.text, span: builder.name.span },
            &builder.parameters,
        );
    }
}

/// The name and the parameters must be valid for a Rust function.
pub(super) fn check_signature(checker: &mut Checker, what: &str, name: Name, parameters: &[Parameter]) {
    names::name_is_an_identifier(checker, what, name.text, name.span);
    names_are_distinct(checker, name.text, "parameters", parameters.iter().map(|parameter| parameter.name));
}
