//! Lists the places where a spec asks for code that is not there.

use crate::base::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::base::source::{Sources, Span};
use crate::lower::Checked;
use crate::order;

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
struct Entry {
    span: Span,
    what: String,
    remedy: String,
    affects_ir: bool,
}

/// In the order of the sources. A spec that `is_loaded` also goes without the Rust that its port names.
fn entries(Checked { model, lowered }: Checked, is_loaded: bool) -> Vec<Entry> {
    let is_missing = |hook: &&_| match model.foreign {
        Some(_) => model.lacks(hook) || is_loaded && model.is_named_by_port(hook),
        None => model.default_interface(hook).is_none(),
    };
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
    order::sort_by_key(&mut entries, |entry| entry.span);
    entries
}

fn place(sources: &Sources, span: Span) -> String {
    sources.location(span).map_or_else(String::new, |location| format!("{location}: "))
}

/// A line for each thing that reading and verifying IR go without, if no hook is there.
pub(crate) fn unenforced(checked: Checked, sources: &Sources) -> Vec<String> {
    let entries = entries(checked, true).into_iter().filter(|entry| entry.affects_ir);
    entries.map(|entry| format!("{}not enforced: {}", place(sources, entry.span), entry.what)).collect()
}

/// Says how much the Rust that is generated for a foreign spec leaves unchecked.
pub(crate) fn warn_of_unenforced(checked: Checked, diagnostics: &mut Diagnostics) {
    let (Some(_), Some((_, dialect))) = (&checked.model.foreign, checked.model.own_dialects().next()) else { return };
    let (count, name) = (entries(checked, false).iter().filter(|it| it.affects_ir).count(), dialect.name);
    let checks = match count {
        0 => return,
        1 => format!("1 check of `{}` is not enforced, as it is", name.text),
        _ => format!("{count} checks of `{}` are not enforced, as they are", name.text),
    };
    let message = format!("{checks} C++; `opsmith-tblgen --porting-report` lists them");
    diagnostics.push(Diagnostic::new(Code::Unenforced, name.span, message));
}

/// Each place that is not carried over with what would replace it, and then totals.
#[cfg(any(feature = "cli", test))]
pub(crate) fn porting_report(checked: Checked, sources: &Sources) -> String {
    let entries = entries(checked, false);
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
