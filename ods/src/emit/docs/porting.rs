//! Lists the places where a spec asks for code that is not there.

use crate::base::source::{Sources, Span};
use crate::lower::Checked;

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
struct Entry {
    span: Span,
    what: String,
    remedy: String,
    affects_ir: bool,
}

/// In the order of the sources.
fn entries(Checked { model, lowered }: Checked) -> Vec<Entry> {
    let is_missing =
        |hook: &&_| if model.foreign.is_some() { model.lacks(hook) } else { model.default_interface(hook).is_none() };
    let ports = lowered.hooks.iter().filter(is_missing).filter_map(|hook| model.port(hook)).map(|port| Entry {
        span: port.span,
        what: port.what,
        remedy: format!("ported = [{}] and {}", port.key, port.rust),
        affects_ir: port.affects_ir,
    });
    let omissions = model.foreign.iter().flat_map(|foreign| &foreign.omissions).map(|it| Entry {
        span: it.span,
        what: it.what.clone(),
        remedy: it.remedy.clone(),
        affects_ir: it.affects_ir,
    });
    let mut entries: Vec<Entry> = ports.chain(omissions).collect();
    entries.sort_by_key(|entry| entry.span);
    entries
}

fn place(sources: &Sources, span: Span) -> String {
    sources.location(span).map_or_else(String::new, |location| format!("{location}: "))
}

/// A line for each thing that reading and verifying IR go without, if no hook is there.
pub(crate) fn unenforced(checked: Checked, sources: &Sources) -> Vec<String> {
    let entries = entries(checked).into_iter().filter(|entry| entry.affects_ir);
    entries.map(|entry| format!("{}not enforced: {}", place(sources, entry.span), entry.what)).collect()
}

/// Each place that is not carried over with what would replace it, and then totals.
#[cfg(any(feature = "cli", test))]
pub(crate) fn porting_report(checked: Checked, sources: &Sources) -> String {
    let entries = entries(checked);
    let mut text: String =
        entries.iter().map(|it| format!("{}{}\n    {}\n", place(sources, it.span), it.what, it.remedy)).collect();
    let Checked { model, lowered } = checked;
    let ops = || model.own_ops().map(|(_, op)| op).zip(lowered.spec.ops);
    text += if entries.is_empty() { "" } else { "\n" };
    for (_, dialect) in model.own_dialects() {
        let ops: Vec<_> = ops().filter(|(op, _)| std::ptr::eq(&model[op.dialect], dialect)).collect();
        let is_declarative =
            |syntax| matches!(syntax, crate::schema::Syntax::Format(format) if format.hooks.is_empty());
        let declarative = ops.iter().filter(|(_, op)| is_declarative(op.syntax)).count();
        let constraints: Vec<bool> = ops.iter().flat_map(|(op, _)| recognised_constraints(op)).collect();
        let (recognised, all) = (constraints.iter().filter(|&&it| it).count(), constraints.len());
        let share = if all == 0 { 100.0 } else { 100.0 * recognised as f64 / all as f64 };
        text += &format!("dialect {}\n", dialect.name.text);
        text += &format!("    ops: {}, of which {declarative} have a custom form that needs no code\n", ops.len());
        text += &format!("    constraints recognised: {recognised} of {all} ({share:.1}%)\n");
    }
    let affecting = entries.iter().filter(|entry| entry.affects_ir).count();
    text + &format!(
        "places not carried over: {}, of which {affecting} affect how IR is read or verified\n",
        entries.len()
    )
}

/// For each operand, attribute and result, whether all of its constraint is data.
#[cfg(any(feature = "cli", test))]
fn recognised_constraints(op: &crate::model::Op) -> impl Iterator<Item = bool> {
    op.parts().map(|part| crate::foreign::is_recognised(op.constraint(part).0.pred))
}
