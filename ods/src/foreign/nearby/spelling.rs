//! How the text form tells the classes of types that have no `TypeDef`.
//!
//! Such a class states a `name`, which by convention is how its types are written. Its printer is free to differ, so the
//! examples in the files beside it are asked too, and a type that goes by none of the known names is never refused.

use std::collections::{BTreeSet, HashMap};

use super::declarations::CppClass;
use super::{files_in, text_of};
use crate::base::leak::{leak_slice, leak_str};
use crate::model::Undeclared;
use crate::schema::Pred;
use crate::tablegen::Records;

pub(super) fn undeclared(classes: &[CppClass], records: &Records) -> Vec<Undeclared> {
    // The name and the base class of each `TypeDef`.
    let defs: Vec<(String, &str)> = records
        .defs_of("TypeDef")
        .filter_map(|def| {
            let name = format!("{}.{}", def.def("dialect")?.string("name")?, def.string("mnemonic").unwrap_or(""));
            Some((name, def.string("cppBaseClassName").map_or("", last_segment)))
        })
        .collect();
    let names = || classes.iter().filter_map(|it| it.name.as_deref()).chain(defs.iter().map(|it| it.0.as_str()));

    let mut examples = HashMap::new();
    let mut spell = |class: &CppClass| {
        let name = class.name.as_deref()?;
        let written = examples.entry(class.file.clone()).or_insert_with(|| written_beside(class));
        let mut short = written.iter().filter(|it| abbreviates(it, name) && names().all(|name| name != *it));
        let only = short.next().filter(|_| short.next().is_none() && !written.contains(name));
        Some(leak_str(only.map_or(name, String::as_str)))
    };
    let spellings: Vec<Option<&'static str>> = classes.iter().map(&mut spell).collect();

    let concrete = |class: &CppClass, spelling: &'static str| {
        let dialect = dialect_of(spelling);
        let siblings = || spellings.iter().flatten().copied().filter(|it| dialect_of(it) == dialect);
        let known = siblings().chain(defs.iter().filter(|it| dialect_of(&it.0) == dialect).map(|it| leak_str(&it.0)));
        let unlisted = Pred::Unlisted(leak_slice(known));
        // `d.a_b` may well be a kind of `d.a` that is written like it.
        let extends = |long: &str, short: &str| long.strip_prefix(short).is_some_and(|rest| rest.starts_with('_'));
        let is_written = |name: &str| examples.get(&class.file).is_some_and(|all| all.contains(name));
        let hides = |long, short| extends(long, short) && !is_written(long);
        let mut alike = siblings().filter(|it| hides(it, spelling) || hides(spelling, it)).peekable();
        match alike.peek() {
            None => (Pred::Any(leak_slice([Pred::Spelled(spelling), unlisted])), Some(spelling)),
            Some(_) => {
                let any = Pred::Any(leak_slice(alike.chain([spelling]).map(Pred::Spelled).chain([unlisted])));
                (Pred::All(leak_slice([any, Pred::Unknown])), None)
            }
        }
    };
    // What a base class accepts is up to its `classof`. Only that of all of a dialect's types needs none of its own.
    let whole_dialect = |base: &CppClass| {
        let (namespace, name) = base.path.rsplit_once("::").unwrap_or(("", &base.path));
        let in_namespace = classes.iter().filter(|it| it.path.starts_with(namespace) && it.path != base.path);
        let members = in_namespace.map(|it| (it.name.as_deref(), it.base.as_str()));
        let members: Vec<_> = members.chain(defs.iter().map(|(name, base)| (Some(name.as_str()), *base))).collect();
        let dialect = dialect_of(members.iter().find(|it| it.1 == name)?.0?);
        let fits = |&(member, base): &(Option<&str>, &str)| match member {
            Some(member) => (dialect_of(member) == dialect) == (base == name),
            None => base != name,
        };
        members.iter().all(fits).then(|| dialect.to_owned())
    };

    let undeclared = classes.iter().zip(&spellings).filter_map(|(class, spelling)| {
        let (dialect, (pred, spelling)) = match *spelling {
            Some(spelling) => (dialect_of(spelling).to_owned(), concrete(class, spelling)),
            None => whole_dialect(class).map(|it| (it.clone(), (Pred::Spelled(leak_str(&format!("{it}."))), None)))?,
        };
        let type_accessor = if let [only] = &class.type_accessors[..] { spelling.map(|_| only.clone()) } else { None };
        let (path, interfaces) = (class.path.clone(), class.interfaces.clone());
        Some(Undeclared { path, dialect, pred, spelling, interfaces, type_accessor })
    });
    undeclared.collect()
}

fn last_segment(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

fn dialect_of(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// Each `!dialect.name` in the specs and headers beside `class`.
fn written_beside(class: &CppClass) -> BTreeSet<String> {
    let files = class.file.parent().map(|folder| files_in(folder, &["td", "h", "md"])).unwrap_or_default();
    let mut names = BTreeSet::new();
    for text in files.iter().filter_map(|it| text_of(it)) {
        let words = text.split('!').skip(1).filter_map(|it| it.split(|c| !is_in_name(c)).next());
        names.extend(words.map(|it| it.trim_end_matches('.')).filter(|it| it.contains('.')).map(str::to_owned));
    }
    names
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '.'
}

/// Whether `short` is `name` with other punctuation, or with letters left out from within it.
fn abbreviates(short: &str, name: &str) -> bool {
    let (Some((dialect, short)), Some((own, name))) = (short.split_once('.'), name.split_once('.')) else {
        return false;
    };
    let mut letters = name.chars();
    dialect == own
        && short.chars().next() == name.chars().next()
        && short.chars().next_back() == name.chars().next_back()
        && short.chars().filter(char::is_ascii_alphanumeric).all(|wanted| letters.any(|it| it == wanted))
}
