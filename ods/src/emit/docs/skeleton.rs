//! Writes the outline of a port: a word for each place whose C++ is missing, with what it means left to fill in.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::base::source::{FileId, Sources};
use crate::foreign::{self, is_recognised};
use crate::lower::Checked;
use crate::model::{CppRole, Hook, Members, Model, Op, Subject};
use crate::read::calls;
use crate::schema::Pred;
use crate::tablegen::Record;

/// Each word is a comment, so the skeleton is a port that changes nothing.
pub(crate) fn porting_skeleton(checked: Checked, sources: &Sources, root: FileId) -> String {
    let Checked { model, lowered } = checked;
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    let mut add = |word: String, count: usize| *uses.entry(word).or_default() += count;
    let ops = || model.own_ops().map(|(_, op)| op);
    let mut traits = HashSet::new();
    for hook in lowered.hooks.iter().filter(|hook| model.lacks(hook) && model.port(hook).is_some()) {
        match *hook {
            Hook::OpSyntax(op) if model[op].item.record.flag("hasCustomAssemblyFormat") => {
                add(format!("PortOp<{}, \"FORMAT\">;", model[op].item.record.name()), 1);
            }
            Hook::OpVerifier(op) => {
                let name = model[op].item.record.name();
                add(format!("PortOp<{name}, \"\", [Requires<PREDICATE>]> {{ let hasVerifier = 0; }}"), 1);
            }
            Hook::DefSyntax(id) => {
                let has_it = |op: &&Op| op.parts().any(|part| mentions(op.constraint(part).0.pred, model[id].name));
                add(
                    format!("PortDef<{}, \"FORMAT\">;", model[id].item.record.name()),
                    ops().filter(has_it).count().max(1),
                );
            }
            Hook::Cpp { role: CppRole::OpTrait, what, .. } => traits.extend(what.split('`').nth(1)),
            _ => {}
        }
    }
    let defs = model.own_defs().filter(|(_, def)| !model.is_borrowed(def)).map(|(_, def)| (&def.item, &def.members));
    for (item, members) in ops().map(|op| (&op.item, &op.members)).chain(defs) {
        for name in missing_directives(item.record, members) {
            add(format!("PortDirective<\"{name}\", \"ELEMENTS\">;"), 1);
        }
    }
    let mut leaves = HashMap::new();
    for op in ops() {
        for listed in within(op.item.record, &["traits"]).into_iter().filter(|it| !it.is_anonymous()) {
            if listed.is_a("NativeOpTrait") && listed.string("trait").is_some_and(|name| traits.contains(name)) {
                add(format!("PortTrait<{}, [TRAITS]>;", listed.name()), 1);
            }
        }
        let parts = ["arguments", "results"].into_iter().filter_map(|field| op.item.record.dag(field));
        let constraints = parts.flat_map(|dag| dag.args()).filter_map(|it| it.value.as_def());
        let preds = constraints.flat_map(|it| within(it, &["constraint", "predicate", "children"]));
        for leaf in preds.filter(|it| it.is_a("CPred")).collect::<HashSet<_>>() {
            leaves
                .entry(leaf)
                .or_insert_with(|| word_for(model, sources, leaf))
                .iter()
                .for_each(|word| add(word.clone(), 1));
        }
    }
    let mut words = Vec::from_iter(uses);
    words.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let name = sources.file(root).name().replace('\\', "\\\\").replace('"', "\\\"");
    let mut text = format!("include \"{name}\"\ninclude \"opsmith/Ports.td\"\ninclude \"opsmith/Relations.td\"\n");
    let mut last = 0;
    for (word, count) in words {
        if std::mem::replace(&mut last, count) != count {
            text += &format!("\n// Used in {count} {}:\n", if count == 1 { "place" } else { "places" });
        }
        text += &format!("// def : {}\n", word.replace('\n', "\n// "));
    }
    text
}

fn mentions(pred: &Pred, def: &str) -> bool {
    matches!(*pred, Pred::Def(name) if name == def) || pred.children().iter().any(|it| mentions(it, def))
}

/// The directives in the format of `record`, even one that was dropped, that opsmith does not have.
fn missing_directives<'a>(record: Record<'a>, members: &Members) -> Vec<&'a str> {
    let is_known = |name: &str| {
        matches!(name, "DynamicIndexList" | "DimensionList") && record.is_a("Op")
            || members.is_ported && crate::format::is_built_in(name)
    };
    calls(record.string("assemblyFormat").unwrap_or("")).iter().map(|it| it.name).filter(|it| !is_known(it)).collect()
}

/// The records that `root` leads to through these fields, each once.
fn within<'a>(root: Record<'a>, fields: &[&str]) -> Vec<Record<'a>> {
    let (mut found, mut seen, mut next) = (vec![root], HashSet::from([root]), 0);
    while let Some(&record) = found.get(next) {
        let values = fields.iter().flat_map(|field| record.value(field).into_iter().chain(record.list(field)));
        found.extend(values.filter_map(|it| it.as_def()).filter(|&it| seen.insert(it)));
        next += 1;
    }
    found
}

/// The word that would explain a `CPred`, unless it is recognised.
fn word_for(model: &Model, sources: &Sources, leaf: Record) -> Option<String> {
    let code = leaf.string("predExpr").filter(|code| code.contains("$_self"))?;
    // MLIR's own `CPred` puts parentheses around its text.
    let is_mlirs = sources.is_authored(leaf.field("predExpr")?.span());
    let code = code.strip_prefix('(').and_then(|it| it.strip_suffix(')')).filter(|_| is_mlirs).unwrap_or(code);
    if [Subject::Type, Subject::Attr].into_iter().any(|it| is_recognised(&foreign::pred(model, code, it))) {
        return None;
    }
    let is_path = |text: &&str| !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "_:".contains(c));
    let callee = code.trim().strip_suffix("($_self)").unwrap_or("");
    let class = callee.strip_suffix('>').and_then(|it| it.split_once('<')).filter(|it| it.0.ends_with("isa"));
    Some(match (class.map(|it| it.1).filter(is_path), Some(callee).filter(is_path)) {
        (Some(class), _) => format!("PortClass<\"{class}\", CONSTRAINT>;"),
        (_, Some(function)) => format!("PortFunction<\"{function}\", CONSTRAINT>;"),
        _ if leaf.is_anonymous() => format!("PortPred<CPred<[{{{code}}}]>, CONSTRAINT>;"),
        _ => format!("PortPred<{}, CONSTRAINT>;", leaf.name()),
    })
}
