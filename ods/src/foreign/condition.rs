//! The C++ condition that a predicate record stands for.

use crate::base::limits;
use crate::tablegen::Record;

/// The text of `pred`, with its `Concat`s and `SubstLeaves` applied. It is empty if the limits are passed.
pub(crate) fn condition(pred: Record) -> String {
    let mut text = String::new();
    write(pred, &mut Vec::new(), 0, &mut text).map(|()| text).unwrap_or_default()
}

fn write<'a>(
    pred: Record<'a>,
    substitutions: &mut Vec<(&'a str, &'a str)>,
    depth: usize,
    out: &mut String,
) -> Option<()> {
    if depth > limits::DEPTH || out.len() > limits::ELEMENTS {
        return None;
    }
    let field = |name| substituted(pred.string(name).unwrap_or(""), substitutions);
    let is_kind = |class: &&str| matches!(*class, "CPred" | "And" | "Or" | "Neg" | "Concat" | "SubstLeaves");
    let outer = substitutions.len();
    let (before, between, after) = match pred.classes().find(is_kind) {
        Some("CPred") => (format!("({})", field("predExpr")?), "", String::new()),
        Some("Concat") => (format!("({}", field("prefix")?), "", field("suffix")? + ")"),
        Some("Or") if pred.list("children").len() == 0 => ("false".to_owned(), "", String::new()),
        Some("And") if pred.list("children").len() == 0 => ("true".to_owned(), "", String::new()),
        Some("Or") => ("(".to_owned(), " || ", ")".to_owned()),
        Some("And") => ("(".to_owned(), " && ", ")".to_owned()),
        Some("Neg") => ("!(".to_owned(), "", ")".to_owned()),
        Some(_) => {
            substitutions.push((pred.string("pattern")?, pred.string("replacement")?));
            (String::new(), "", String::new())
        }
        None if let Some(comparator) = pred.string("comparator") => {
            let parts: Vec<_> =
                pred.list("parts").filter_map(|it| Some(format!("${}.getType()", it.as_str()?))).collect();
            let derived = substituted(pred.string("transformer")?, &[("$_self", parts.first()?)])?;
            (format!("({comparator}({derived}, {}))", parts.last()?), "", String::new())
        }
        // The prelude's leaves are data, which the recogniser looks up by name.
        None if pred.is_a("TestPred") => {
            (format!("opsmith::data({:?}, {})", pred.name(), substituted("$_self", substitutions)?), "", String::new())
        }
        None => ("(?)".to_owned(), "", String::new()),
    };
    *out += &before;
    for (position, child) in pred.list("children").enumerate() {
        *out += if position > 0 { between } else { "" };
        write(child.as_def()?, substitutions, depth + 1, out)?;
    }
    *out += &after;
    substitutions.truncate(outer);
    Some(())
}

/// The innermost substitution comes first.
fn substituted(text: &str, substitutions: &[(&str, &str)]) -> Option<String> {
    substitutions.iter().rev().filter(|it| !it.0.is_empty()).try_fold(
        text.to_owned(),
        |text, (pattern, replacement)| {
            let growth = text.matches(pattern).count().saturating_mul(replacement.len());
            (growth.saturating_add(text.len()) <= limits::ELEMENTS).then(|| text.replace(pattern, replacement))
        },
    )
}
