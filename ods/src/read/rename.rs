//! Keeps the Rust types of a spec with several dialects apart.

use std::collections::HashMap;

use heck::ToUpperCamelCase;

use super::unqualified;
use crate::model::{Item, Model};

/// Where items of different dialects would have one Rust name, each gets its dialect's name as a prefix.
///
/// C++ has a namespace for each dialect, but a spec is one Rust module.
pub(super) fn separate_dialects(model: &mut Model) {
    let Model { dialects, ops, defs, enums, .. } = model;
    let names: Vec<&str> = dialects.iter().map(|dialect| dialect.name.text).collect();
    let mut items: Vec<(&mut Item, &str)> = dialects.iter_mut().map(|it| (&mut it.item, it.name.text)).collect();
    items.extend(ops.iter_mut().map(|it| (&mut it.item, names[it.dialect.0])));
    items.extend(defs.iter_mut().map(|it| (&mut it.item, names[it.dialect.0])));
    items.extend(enums.iter_mut().filter_map(|it| {
        let namespace = unqualified(it.item.record.string("cppNamespace")?);
        names.contains(&namespace).then_some((&mut it.item, namespace))
    }));
    // Each spec is a module of its own.
    let mut owners: HashMap<_, Vec<&str>> = HashMap::new();
    for (item, dialect) in &items {
        owners.entry((item.input, item.rust_name.clone())).or_default().push(dialect);
    }
    for (item, dialect) in items {
        if owners[&(item.input, item.rust_name.clone())].iter().any(|&other| other != dialect) {
            item.rust_name.insert_str(0, &dialect.to_upper_camel_case());
        }
    }
}
