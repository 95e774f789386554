//! Describes passes, for rustdoc, for a reference and for `--help`.

use super::Page;
use super::markdown::{code, line};
use crate::model::{Anchor, Model, OptionType, Pass, PassOption, quoted};

pub(crate) fn pass(model: &Model, pass: &Pass, level: usize) -> String {
    let mut page = Page::new(&pass.item, &format!("The pass {}.", code(pass.name.text)), level);
    let anchor = match pass.anchor {
        Anchor::Any => None,
        Anchor::Op(name, _) | Anchor::Cpp(name) => Some(code(name)),
        Anchor::Interface(id) => Some(format!("op that has {}", code(&model[id].item.rust_name))),
    };
    let dialects = model.dependent_dialects(&pass.item);
    let facts = [
        (level == 0).then(|| format!("Its flag is {}.", code(&format!("--{}", pass.name.text)))),
        anchor.map(|anchor| format!("It runs on each {anchor}.")),
        (!dialects.is_empty()).then(|| format!("It needs {} to be registered.", quoted(dialects))),
    ];
    if let Some(facts) = facts.into_iter().flatten().reduce(|first, second| format!("{first} {second}")) {
        page.block(&(facts + "\n"));
    }
    let options = pass.options.iter().map(|it| {
        let values = match it.ty {
            OptionType::Bool => code("bool"),
            OptionType::Number(name) | OptionType::Cpp(name) => code(name),
            OptionType::String => code("String"),
            OptionType::Enum(_) => Vec::from_iter(keywords(model, it).into_iter().map(code)).join(", "),
        };
        let values = if it.is_list { format!("any number of: {values}") } else { values };
        let default = if it.default.is_empty() { String::new() } else { code(&it.default) };
        [code(it.name.text), values, default, line(it.description)]
    });
    page.table("Options", ["Name", "Values", "Default", "Description"], options);
    let statistics = pass.statistics.iter().map(|it| [code(it.name.text), line(it.description)]);
    page.table("Statistics", ["Name", "Description"], statistics);
    page.text
}

/// An entry for each pass that a spec itself declares, in the order of their flags.
#[cfg(feature = "generator")]
pub(crate) fn reference(model: &Model) -> String {
    let mut passes = Vec::from_iter(&model.passes);
    passes.sort_by_key(|it| it.name.text);
    let entry = |it: &Pass| {
        let flag = code(&format!("--{}", it.name.text));
        format!("### {flag} ({})\n\n{}", code(&it.item.rust_name), pass(model, it, 3))
    };
    Vec::from_iter(passes.into_iter().map(entry)).join("\n")
}

/// What `--help` says of an option.
pub(crate) fn help(model: &Model, option: &PassOption) -> String {
    let keywords = keywords(model, option);
    let parts = [
        Some(one_line(option.description)).filter(|it| !it.is_empty()),
        option.is_list.then(|| "[a list]".to_owned()),
        (!keywords.is_empty()).then(|| format!("[values: {}]", keywords.join(", "))),
        (!option.default.is_empty()).then(|| format!("[default: {}]", option.default)),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" ")
}

pub(crate) fn one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

fn keywords(model: &Model, option: &PassOption) -> Vec<&'static str> {
    let OptionType::Enum(id) = option.ty else { return Vec::new() };
    model[id].schema.cases.iter().map(|case| case.keyword).collect()
}
