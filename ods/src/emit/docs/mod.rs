//! Describes the items of a spec in Markdown, for rustdoc and for a dialect's reference.
//!
//! Each function gives the text below an item's title, whose heading has the level `level`; in rustdoc that is 0.

pub(crate) mod markdown;
pub(crate) mod passes;
pub(crate) mod porting;
mod regions;
#[cfg(any(feature = "cli", test))]
pub(crate) mod skeleton;
#[cfg(feature = "cli")]
pub(crate) mod stats;

use crate::model::{Def, DefKind, Dialect, Enum, Interface, Item, Members, Model, Op, Trait, TraitKind, ValueGroup};
use crate::schema::{Arity, EffectKind, Rule};
use markdown::{blocks, code, fenced, line, row, sentence};

/// Blocks of Markdown below one heading.
struct Page {
    text: String,
    level: usize,
}

impl Page {
    /// Starts with the item's summary, or `fallback`, and its description.
    fn new(item: &Item, fallback: &str, level: usize) -> Page {
        let mut page = Page { text: String::new(), level };
        page.block(&(if item.summary.trim().is_empty() { fallback.to_owned() } else { sentence(item.summary) } + "\n"));
        page.block(&blocks(item.description, level));
        page
    }

    fn block(&mut self, block: &str) {
        if !block.is_empty() {
            self.text.extend([if self.text.is_empty() { "" } else { "\n" }, block]);
        }
    }

    fn section(&mut self, title: &str, body: &str) {
        if !body.is_empty() {
            self.block(&format!("{} {title}\n\n{body}", "#".repeat(self.level + 1)));
        }
    }

    /// A section with a table, if there are any rows. A column that is empty throughout is left out.
    fn table<const N: usize>(&mut self, title: &str, header: [&str; N], rows: impl Iterator<Item = [String; N]>) {
        let mut cells = Vec::new();
        for row in rows {
            cells.extend(row);
        }
        self.table_of_cells(title, &header, &cells);
    }

    fn table_of_cells(&mut self, title: &str, header: &[&str], cells: &[String]) {
        let rows = cells.chunks(header.len());
        let columns = Vec::from_iter((0..header.len()).filter(|&at| rows.clone().any(|row| !row[at].is_empty())));
        if !columns.is_empty() {
            let mut text =
                row(&Vec::from_iter(columns.iter().map(|&at| header[at]))) + &row(&vec!["---"; columns.len()]);
            for cells in rows {
                text += &row(&Vec::from_iter(columns.iter().map(|&at| cells[at].as_str())));
            }
            self.section(title, &text);
        }
    }

    fn syntax(&mut self, name: &str, members: &Members) {
        match members.assembly_format {
            Some(format) => self.section("Syntax", &fenced("text", &wrapped(name, format.text))),
            None if members.has_custom_assembly_format.is_some() => {
                self.section("Syntax", &format!("{} has a parser and a printer of its own.\n", code(name)));
            }
            None => self.section("Syntax", &fenced("text", name)),
        }
    }

    fn traits(&mut self, model: &Model, op: Option<&Op>, traits: &[Trait]) {
        let (mut names, mut interfaces, mut requirements) = (Vec::new(), Vec::new(), String::new());
        for listed in traits {
            let (list, name) = match &listed.kind {
                TraitKind::Interface(used) => (&mut interfaces, code(&model[used.interface].item.rust_name)),
                TraitKind::Rule(Rule::Parent(ops) | Rule::Ancestor(ops)) => {
                    (&mut names, code(&format!("{}<{}>", listed.name, ops.join(", "))))
                }
                TraitKind::Rule(Rule::Composite(_) | Rule::Flow(_)) => continue,
                TraitKind::Rule(Rule::Counts(counting)) if let Some(op) = op => {
                    (&mut names, format!("{} ({})", code(listed.name), regions::counting(op, counting)))
                }
                &TraitKind::Rule(Rule::HandsOn(Some(group), _) | Rule::SizedBy(group) | Rule::SizedLike(group))
                    if let Some(op) = op =>
                {
                    (&mut names, code(&format!("{}<{}>", listed.name, op.operands[usize::from(group)].name.text)))
                }
                TraitKind::Rule(Rule::ImplicitTerminator(op) | Rule::Calls(op)) => {
                    (&mut names, code(&format!("{}<{op}>", listed.name)))
                }
                TraitKind::Rule(Rule::Holds(words, _) | Rule::Assumed(words, _)) => {
                    (&mut names, format!("{} ({})", code(listed.name), line(words)))
                }
                TraitKind::Rule(Rule::Requires(requirement)) => {
                    requirements.extend(["- ", &sentence(&requirement.summary.replace('\'', "`")), "\n"]);
                    continue;
                }
                TraitKind::Rule(Rule::Law(_) | Rule::Speculates(..)) => continue,
                TraitKind::Rule(_) => (&mut names, code(listed.name)),
            };
            list.push(name);
        }
        self.section("Requirements", &requirements);
        for (title, list) in [("Traits", names), ("Interfaces", interfaces)] {
            self.section(title, &if list.is_empty() { String::new() } else { list.join(", ") + "\n" });
        }
    }
}

/// `name` and an assembly format, on lines of at most about 100 columns.
fn wrapped(name: &str, format: &str) -> String {
    let (mut text, mut column) = (name.to_owned(), name.len());
    for word in format.split_whitespace() {
        let gap = if column + word.len() >= 100 { "\n    " } else { " " };
        column = if gap == " " { column + 1 } else { 4 } + word.len();
        text.extend([gap, word]);
    }
    text
}

pub(crate) fn dialect(dialect: &Dialect, level: usize) -> String {
    Page::new(&dialect.item, &format!("The dialect {}.", code(dialect.name.text)), level).text
}

pub(crate) fn op(model: &Model, op: &Op, level: usize) -> String {
    let mut page = Page::new(&op.item, &format!("The op {}.", code(op.name)), level);
    if op.members.assembly_format.is_some() || op.members.has_custom_assembly_format.is_some() {
        page.syntax(op.name, &op.members);
    } else {
        page.section("Syntax", &format!("{} has only the generic form.\n", code(op.name)));
    }
    page.table("Operands", ["Name", "Type", "Description"], op.operands.iter().map(value_row));
    let attrs = op.attrs.iter().map(|attr| {
        let kind = format!("{}{}", if attr.optional { "optional " } else { "" }, attr.constraint.summary);
        [
            code(attr.name.text),
            line(&kind),
            attr.default.map_or_else(String::new, |(text, _)| code(text)),
            line(attr.description),
        ]
    });
    page.table("Attributes", ["Name", "Kind", "Default", "Description"], attrs);
    page.table(
        "Composite arguments",
        ["Name", "Kind", "Stored in"],
        op.composites().map(|it| regions::composite(op, it.1)),
    );
    page.table("Results", ["Name", "Type", "Description"], op.results.iter().map(value_row));
    let many = |variadic: bool, what: &str| line(&format!("{}{what}", if variadic { "any number of: " } else { "" }));
    page.table(
        "Regions",
        ["Name", "Kind", "Arguments", "Ends with"],
        op.regions.iter().map(|it| {
            [
                code(it.name.text),
                many(it.variadic, it.constraint.summary),
                regions::arguments(op, it),
                regions::ending(op, it),
            ]
        }),
    );
    page.table("Control flow", ["From", "To"], op.flow().into_iter().flat_map(|flow| regions::flow(op, flow)));
    page.table(
        "Successors",
        ["Name", "Kind"],
        op.successors.iter().map(|it| [code(it.name.text), many(it.variadic, "block")]),
    );
    page.traits(model, Some(op), &op.traits);
    page.section("Folds", &op.laws().map(|(law, _)| format!("- {}\n", op.law_in_words(law))).collect::<String>());
    let conditions = op.traits.iter().filter_map(|listed| match listed.kind {
        TraitKind::Rule(Rule::Speculates(clause, _)) => Some(line(&clause.replace('\'', "`"))),
        _ => None,
    });
    if let Some(condition) = conditions.reduce(|first, second| format!("{first}, and {second}")) {
        page.section("Speculation", &format!("It may be speculated if {condition}.\n"));
    }
    let shared = op.shared.iter().filter(|it| it.hooks.len() + it.interfaces.len() > 0).map(|shared| {
        let interfaces = shared.interfaces.iter().map(|&(id, _)| model[id].item.rust_name.as_str());
        let hooks = shared.hooks.iter().map(|(hook, _)| hook.name()).chain(interfaces);
        format!("{} implements {}.\n", code(shared.name()), crate::model::quoted(hooks))
    });
    page.section("Shared hooks", &shared.collect::<String>());
    if let Some(effects) = &op.effects {
        let effects = effects.iter().map(|(effect, _)| {
            let verb = match effect.kind {
                EffectKind::Allocate => "Allocates",
                EffectKind::Free => "Frees",
                EffectKind::Read => "Reads",
                EffectKind::Write => "Writes",
            };
            let target = effect.on.map(|part| code(op.part_name(part).text)).filter(|name| !name.is_empty());
            format!("{verb} {}.", target.as_deref().unwrap_or("memory"))
        });
        let effects = effects.collect::<Vec<_>>().join(" ");
        page.section(
            "Memory effects",
            &(if effects.is_empty() { "None of its own.".to_owned() } else { effects } + "\n"),
        );
    }
    page.text
}

fn value_row(group: &ValueGroup) -> [String; 3] {
    let count = match group.arity {
        Arity::Single => "",
        Arity::Optional => "optional ",
        Arity::Variadic => "any number of: ",
        Arity::VariadicOfVariadic(_) => "any number of lists of: ",
    };
    [code(group.name.text), line(&format!("{count}{}", group.constraint.summary)), line(group.description)]
}

/// How the text form starts a type or attribute.
fn def_name(def: &Def) -> String {
    format!("{}{}", if def.kind == DefKind::Type { '!' } else { '#' }, def.name)
}

pub(crate) fn def(model: &Model, def: &Def, level: usize) -> String {
    let noun = if def.kind == DefKind::Type { "type" } else { "attribute" };
    let mut page = Page::new(&def.item, &format!("The {noun} {}.", code(&def_name(def))), level);
    if def.mnemonic.is_some() {
        page.syntax(&def_name(def), &def.members);
    }
    let params = def.params.iter().map(|param| {
        let default = param.default.map(|(text, _)| if text.is_empty() { "empty".to_owned() } else { code(text) });
        [
            code(param.name.text),
            default.unwrap_or_else(|| if param.optional { "absent" } else { "" }.to_owned()),
            line(param.summary),
        ]
    });
    page.table("Parameters", ["Name", "Default", "Description"], params);
    page.traits(model, None, &def.traits);
    page.text
}

pub(crate) fn enumeration(enumeration: &Enum, level: usize) -> String {
    let mut page = Page::new(&enumeration.item, &format!("The enum {}.", code(&enumeration.item.rust_name)), level);
    if let Some(flags) = &enumeration.schema.flags {
        page.block(&format!("A value is any set of the cases, written with {} between them.\n", code(flags.separator)));
    }
    let cases = enumeration.schema.cases.iter().map(|case| [code(case.keyword), case.value.to_string()]);
    page.table("Cases", ["Keyword", "Value"], cases);
    page.text
}

pub(crate) fn interface(interface: &Interface, level: usize) -> String {
    let mut page = Page { text: String::new(), level };
    let description = blocks(interface.item.description, level);
    if description.is_empty() || !interface.item.summary.trim().is_empty() {
        page = Page::new(&interface.item, &format!("The interface {}.", code(&interface.item.rust_name)), level);
    } else {
        page.block(&description);
    }
    page.text
}

/// The reference of all that a spec itself declares.
#[cfg(feature = "generator")]
pub(crate) fn reference(model: &Model) -> String {
    let mut parts: Vec<String> = Vec::new();
    for (_, it) in model.own_dialects() {
        parts.push(format!("# The {} dialect\n\n{}", code(it.name.text), dialect(it, 1)));
    }
    let mut chapter = |title: &str, mut entries: Vec<(String, &Item, String)>| {
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        parts.extend((!entries.is_empty()).then(|| format!("## {title}\n")));
        for (name, item, body) in entries {
            let in_rust = if name == item.rust_name { String::new() } else { format!(" ({})", code(&item.rust_name)) };
            parts.push(format!("### {}{in_rust}\n\n{body}", code(&name)));
        }
    };
    chapter("Ops", model.own_ops().map(|(_, it)| (it.name.to_owned(), &it.item, op(model, it, 3))).collect());
    for (title, kind) in [("Types", DefKind::Type), ("Attributes", DefKind::Attr)] {
        let defs = model.own_defs().filter(|(_, it)| it.kind == kind);
        chapter(title, defs.map(|(_, it)| (def_name(it), &it.item, def(model, it, 3))).collect());
    }
    chapter(
        "Enums",
        model.own_enums().map(|(_, it)| (it.item.rust_name.clone(), &it.item, enumeration(it, 3))).collect(),
    );
    let interfaces = model.own_interfaces().map(|(_, it)| {
        let mut page = Page { text: interface(it, 3), level: 3 };
        page.table(
            "Methods",
            ["Name", "Description"],
            it.methods.iter().map(|it| [code(&it.rust_name()), line(it.description)]),
        );
        (it.item.rust_name.clone(), &it.item, page.text)
    });
    chapter("Interfaces", interfaces.collect());
    parts.extend((!model.passes.is_empty()).then(|| format!("## Passes\n\n{}", passes::reference(model))));
    parts.join("\n")
}
