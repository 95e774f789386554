//! Enums whose values would not survive being printed and parsed.

use super::{Checker, names, repeats};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::model::{Enum, EnumCase};

pub(super) fn check_enum(checker: &mut Checker, enumeration: &Enum) {
    names::type_name_is_an_identifier(checker, "an enum", "className");
    there_is_a_case(checker, enumeration);
    cases_are_distinct(checker, enumeration);
    for case in &enumeration.cases {
        case_can_be_written(checker, enumeration, case);
        value_fits(checker, enumeration, case);
        group_joins_cases(checker, enumeration, case);
    }
    separator_can_be_parsed(checker, enumeration);
}

/// An enum needs a case, or it would have no value.
fn there_is_a_case(checker: &mut Checker, enumeration: &Enum) {
    if enumeration.cases.is_empty() {
        let message = format!("the enum `{}` has no cases", enumeration.item.rust_name);
        checker.report(Diagnostic::new(Code::EnumValue, enumeration.item.span, message).help("list at least one"));
    }
}

/// Cases must differ in keyword and in value, so that printing and parsing undo each other. A group may repeat a value,
/// since it is only a name for a union.
fn cases_are_distinct(checker: &mut Checker, enumeration: &Enum) {
    let cases = || enumeration.cases.iter().zip(enumeration.schema.cases);
    let clashes = [
        ("name", repeats(cases(), |(case, _)| case.symbol.text)),
        ("keyword", repeats(cases(), |(case, _)| case.keyword.text)),
        ("value", repeats(cases().filter(|(case, _)| !case.is_group), |(_, case)| case.value)),
    ];
    let mut reported = Vec::new();
    for (what, pairs) in clashes {
        for ((first, _), (second, _)) in pairs {
            if reported.contains(&std::ptr::from_ref(second)) {
                continue;
            }
            reported.push(second);
            let (one, other, name) = (first.symbol.text, second.symbol.text, &enumeration.item.rust_name);
            let message = match what {
                "name" => format!("`{name}` has two cases named `{other}`"),
                "keyword" => {
                    format!("the cases `{one}` and `{other}` of `{name}` are both written `{}`", second.keyword.text)
                }
                _ => format!("the cases `{one}` and `{other}` of `{name}` both have the value {}", second.value),
            };
            // The same record may be listed twice, or two may be defined apart from the list.
            let (first, second) = match first.symbol.span == second.symbol.span {
                true => (first.span, second.span),
                false => (first.symbol.span, second.symbol.span),
            };
            let error = Diagnostic::new(Code::DuplicateCase, second, message).related(first, "the first is here");
            checker.report(error.help(format!("give each case its own {what}")));
        }
    }
}

/// A case must be a Rust identifier. In a bit enum its keyword must also be readable between separators.
fn case_can_be_written(checker: &mut Checker, enumeration: &Enum, case: &EnumCase) {
    if !case.symbol.text.contains(|c: char| c.is_ascii_alphanumeric()) {
        names::name_is_an_identifier(checker, "a case", case.symbol.text, case.symbol.span);
    } else if case.keyword.text.is_empty()
        || enumeration.schema.flags.is_some() && case.keyword.text.contains(['|', ','])
    {
        let message =
            format!("the keyword `{}` of the case `{}` cannot be parsed", case.keyword.text, case.symbol.text);
        let help = "a keyword is not empty, and in a bit enum it has no `|` or `,`";
        checker.report(Diagnostic::new(Code::EnumValue, case.keyword.span, message).help(help));
    }
}

/// A value must fit the enum's width, or it would be cut to another value.
fn value_fits(checker: &mut Checker, enumeration: &Enum, case: &EnumCase) {
    let bits = enumeration.schema.bits;
    if !(-(1i128 << (bits - 1))..1i128 << bits).contains(&case.value.into()) {
        let message =
            format!("the value {} of the case `{}` does not fit in {bits} bits", case.value, case.symbol.text);
        let error = Diagnostic::new(Code::EnumValue, case.symbol.span, message).related(case.span, "listed here");
        checker.report(error.help("use a smaller value, or a wider enum"));
    }
}

/// A group may only join bits that are cases. Any other bit could be stored but never printed.
fn group_joins_cases(checker: &mut Checker, enumeration: &Enum, case: &EnumCase) {
    if case.is_group
        && case.value & !enumeration.cases.iter().filter(|it| !it.is_group).fold(0, |all, it| all | it.value) != 0
    {
        let message = format!(
            "the group `{}` has a member that is not a case of `{}`",
            case.symbol.text, enumeration.item.rust_name
        );
        let error = Diagnostic::new(Code::EnumValue, case.symbol.span, message).related(case.span, "listed here");
        checker.report(error.help("add the member to the enum's cases"));
    }
}

/// The separator must be `|` or `,`, which are all that the parser knows.
fn separator_can_be_parsed(checker: &mut Checker, enumeration: &Enum) {
    if let Some(flags) = enumeration.schema.flags.as_ref().filter(|flags| !matches!(flags.separator.trim(), "|" | ","))
    {
        let span = enumeration.item.record.value("separator").map_or(enumeration.item.span, |it| it.span());
        let message = format!("the `separator` of a bit enum cannot be `{}`", flags.separator);
        checker.report(Diagnostic::new(Code::EnumValue, span, message).help("use `|` or `,`, with any spaces"));
    }
}
