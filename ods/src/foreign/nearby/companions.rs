//! The spec files that define a dialect's types and attributes, but that the file with its ops does not include.

use std::collections::HashSet;
use std::path::PathBuf;

use super::{dialects, files_in, folders, text_of};
use crate::base::limits;
use crate::base::source::{FileId, Origin, Sources};
use crate::tablegen::Records;

/// The records of the spec followed by its companions, which `evaluate` is given. One that has errors there, or that
/// brings ops, is left out.
pub(crate) fn with_companions(
    records: Records,
    sources: &mut Sources,
    root: FileId,
    evaluate: impl Fn(&mut Sources, &[FileId]) -> Option<Records>,
) -> Records {
    let paths = candidates(&records, sources, root);
    let files: Vec<FileId> =
        paths.iter().take(limits::ALTERNATIVES).filter_map(|path| sources.read(path).ok()).collect();
    let ops = records.defs_of("Op").count();
    let mut attempt = |files: &[FileId]| evaluate(sources, files).filter(|it| it.defs_of("Op").count() == ops);
    if let Some(all) = (files.len() > 1).then(|| attempt(&files)).flatten() {
        return all;
    }
    let (mut best, mut kept) = (records, Vec::new());
    for file in files {
        kept.push(file);
        match attempt(&kept) {
            Some(more) => best = more,
            None => _ = kept.pop(),
        }
    }
    best
}

fn candidates(records: &Records, sources: &Sources, root: FileId) -> Vec<PathBuf> {
    let on_disk = sources.files().filter_map(|it| if let Origin::Disk(path) = it.origin() { Some(path) } else { None });
    let included: HashSet<PathBuf> = on_disk.filter_map(|path| path.canonicalize().ok()).collect();
    let paths = folders(records, sources, root).into_iter().flat_map(|it| files_in(&it, &["td"]));
    let others: Vec<(String, PathBuf)> =
        paths.filter(|path| !included.contains(path)).filter_map(|path| Some((text_of(&path)?, path))).collect();

    let dialects: HashSet<&str> = dialects(records).map(|it| it.name()).collect();
    let texts = sources.files().map(|file| file.text()).chain(others.iter().map(|it| it.0.as_str()));
    let classes: HashSet<&str> = texts.flat_map(|text| definers(text, &dialects)).flatten().collect();
    let defines = |text: &str| {
        let derives = |class: &&str| text.contains(&format!(": {class}<")) || text.contains(&format!(": {class} "));
        definers(text, &dialects).next().is_some() || classes.iter().any(derives)
    };
    let has_ops = |text: &str| text.contains("let arguments") || text.contains("let results");
    others.iter().filter(|(text, _)| !has_ops(text) && defines(text)).map(|it| it.1.clone()).collect()
}

/// Each mention of `TypeDef<DIALECT` or its like, with the name of the class that derives from it, if it is one.
fn definers<'t>(text: &'t str, dialects: &HashSet<&str>) -> impl Iterator<Item = Option<&'t str>> {
    let word = |text: &'t str| text.trim_start().split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next();
    let mentions = ["TypeDef<", "AttrDef<", "EnumAttr<"].into_iter().flat_map(|class| text.match_indices(class));
    mentions.filter(move |(at, class)| word(&text[at + class.len()..]).is_some_and(|it| dialects.contains(it))).map(
        move |(at, _)| {
            let mut lines = text[..at].lines().rev().take(8);
            word(lines.find(|it| it.starts_with("class ") || it.starts_with("def"))?.strip_prefix("class ")?)
        },
    )
}
