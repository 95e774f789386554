//! The modules of Rust crates: which of them call `dialect!`, and which one a path names.
//!
//! It reads tokens, not items, so a mistake elsewhere in a file does not hide a call. Every `cfg` counts as true.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::UseTree;

use super::is_word;
use super::packages::{Package, Packages};
use super::project::Stamps;
use crate::base::limits;
use crate::base::source::identity;
use crate::driver::call::Arguments;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ModuleId(usize);

#[derive(Default)]
struct Module {
    package: usize,
    parent: Option<ModuleId>,
    /// The arguments of its `dialect!` call, and the file that has it.
    call: Option<(TokenStream, PathBuf)>,
    children: HashMap<String, ModuleId>,
    imports: HashMap<String, Vec<String>>,
    globs: Vec<Vec<String>>,
}

/// Where the tokens of a module are, and where the files of its children are.
struct Site<'a> {
    file: &'a Path,
    children_dir: &'a Path,
    /// What a `#[path]` is relative to.
    path_dir: &'a Path,
}

pub(super) struct Modules {
    packages: Packages,
    pub(super) stamps: Stamps,
    all: Vec<Module>,
    /// The crates that were read, by their root files.
    crates: HashMap<PathBuf, ModuleId>,
    /// The files that are being read, and the names that are being looked up. Either may lead back to itself.
    reading: Vec<PathBuf>,
    seeking: HashSet<(ModuleId, String)>,
}

impl Modules {
    pub(super) fn new(packages: Packages, stamps: Stamps) -> Modules {
        let (all, crates, reading, seeking) = Default::default();
        Modules { packages, stamps, all, crates, reading, seeking }
    }

    /// The modules with a call in the package at `manifest`, and in the other members that depend on opsmith.
    pub(super) fn callers_in_workspace(&mut self, manifest: &Path) -> Vec<ModuleId> {
        let members = self.packages.all.iter().enumerate();
        let members = members.filter(|(_, it)| it.can_call_the_macro() || identity(&it.manifest_path) == manifest);
        let roots = members.flat_map(|(index, it)| it.targets.iter().map(move |it| (index, it.src_path.clone())));
        for (package, root) in roots.collect::<Vec<_>>() {
            self.crate_at(package, root);
        }
        (0..self.all.len()).filter(|&index| self.all[index].call.is_some()).map(ModuleId).collect()
    }

    /// The arguments of a module's call, with its file and its package. rustc reports those that do not parse.
    pub(super) fn call(&self, module: ModuleId) -> Option<(Arguments, PathBuf, &Package)> {
        let module = &self.all[module.0];
        let (tokens, file) = module.call.clone()?;
        Some((syn::parse2(tokens).ok()?, file, &self.packages.all[module.package]))
    }

    /// The module that `path` names in `from`, or if that has no call, the one whose items it exports.
    pub(super) fn caller_named(&mut self, from: ModuleId, path: &[String]) -> Option<ModuleId> {
        let module = self.resolve(from, path)?;
        self.member(module, SPEC_MODULE)
    }

    fn resolve(&mut self, from: ModuleId, path: &[String]) -> Option<ModuleId> {
        let (first, rest) = path.split_first()?;
        let Module { package, ref children, ref imports, .. } = self.all[from.0];
        // Seeking a dependency among the glob imports would read the crates of those.
        let is_local = children.contains_key(first)
            || imports.contains_key(first)
            || !self.packages.all[package].depends_on(first);
        let start = is_local.then(|| self.member(from, first)).flatten().or_else(|| {
            let package = self.packages.named(package, first)?;
            Some(self.crate_at(package, self.packages.all[package].library()?.src_path.clone()))
        });
        rest.iter().try_fold(start?, |module, name| self.member(module, name))
    }

    fn member(&mut self, id: ModuleId, name: &str) -> Option<ModuleId> {
        let module = &self.all[id.0];
        match name {
            "self" => return Some(id),
            "super" => return module.parent,
            "crate" => return std::iter::successors(Some(id), |it| self.all[it.0].parent).last(),
            SPEC_MODULE if module.call.is_some() => return Some(id),
            _ if let Some(&child) = module.children.get(name) => return Some(child),
            _ => {}
        }
        let (import, globs) = (module.imports.get(name).cloned(), module.globs.clone());
        if self.seeking.len() > limits::SYNTAX_DEPTH || !self.seeking.insert((id, name.to_owned())) {
            return None;
        }
        let found = match import {
            Some(path) => self.resolve(id, &path),
            None => globs.iter().find_map(|glob| self.resolve_glob(id, glob).and_then(|it| self.member(it, name))),
        };
        self.seeking.remove(&(id, name.to_owned()));
        found
    }

    /// The module of a glob import. Globs are not followed while it is sought, or each would be tried for every other.
    fn resolve_glob(&mut self, id: ModuleId, glob: &[String]) -> Option<ModuleId> {
        let globs = std::mem::take(&mut self.all[id.0].globs);
        let found = self.resolve(id, glob);
        self.all[id.0].globs = globs;
        found
    }

    fn crate_at(&mut self, package: usize, root: PathBuf) -> ModuleId {
        if let Some(&known) = self.crates.get(&root) {
            return known;
        }
        let module = self.add(Module { package, ..Module::default() });
        self.read_file(module, &root, root.parent().unwrap_or(&root));
        self.crates.insert(root, module);
        module
    }

    fn add(&mut self, module: Module) -> ModuleId {
        self.all.push(module);
        ModuleId(self.all.len() - 1)
    }

    fn read_file(&mut self, module: ModuleId, file: &Path, children_dir: &Path) {
        self.stamps.add(file.to_owned());
        let Some(text) = file.is_file().then(|| std::fs::read_to_string(file).ok()).flatten() else { return };
        if self.reading.contains(&identity(file)) || !may_matter(&text) {
            return;
        }
        self.reading.push(identity(file));
        let site = Site { file, children_dir, path_dir: file.parent().unwrap_or(file) };
        self.read_tokens(module, text.parse().unwrap_or_default(), &site);
        self.reading.pop();
    }

    fn read_tokens(&mut self, module: ModuleId, tokens: TokenStream, site: &Site) {
        use TokenTree::{Group, Ident, Punct};
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let (mut rest, mut given_path) = (&tokens[..], None);
        while !rest.is_empty() {
            let taken = match rest {
                [Punct(hash), Group(attribute), ..] if hash.as_char() == '#' => {
                    given_path = path_attribute(attribute.stream()).or(given_path);
                    2
                }
                [Ident(word), Ident(name), body, ..] if word == "mod" => {
                    self.read_child(module, name.to_string(), body, given_path.take(), site);
                    3
                }
                [Ident(word), ..] if word == "use" => {
                    let tree = rest[1..].iter().take_while(|it| !matches!(it, Punct(it) if it.as_char() == ';'));
                    if let Ok(tree) = syn::parse2(tree.skip_while(|it| matches!(it, Punct(_))).cloned().collect()) {
                        self.all[module.0].import(Vec::new(), &tree);
                    }
                    1
                }
                [Ident(name), Punct(bang), Group(arguments), ..] if name == "dialect" && bang.as_char() == '!' => {
                    self.all[module.0].call.get_or_insert((arguments.stream(), site.file.to_owned()));
                    3
                }
                // A block has names of its own, and sees those of the module around it.
                [Group(block), ..] if block.delimiter() == Delimiter::Brace => {
                    let Module { package, parent, .. } = self.all[module.0];
                    if block.stream().into_iter().any(|it| matches!(it, Ident(it) if it == "mod" || it == "dialect")) {
                        let globs = vec![vec![AROUND.to_owned()]];
                        let children = HashMap::from([(AROUND.to_owned(), module)]);
                        let scope = self.add(Module {
                            package,
                            parent: parent.or(Some(module)),
                            globs,
                            children,
                            ..Module::default()
                        });
                        self.read_tokens(scope, block.stream(), site);
                    }
                    1
                }
                _ => 1,
            };
            rest = &rest[taken..];
        }
    }

    fn read_child(&mut self, parent: ModuleId, name: String, body: &TokenTree, given: Option<String>, site: &Site) {
        let child = self.add(Module { package: self.all[parent.0].package, parent: Some(parent), ..Module::default() });
        let dir = site.children_dir.join(name.trim_start_matches("r#"));
        self.all[parent.0].children.insert(name, child);
        match (body, given.map(|path| site.path_dir.join(path))) {
            (TokenTree::Group(body), given) => {
                let dir = &given.unwrap_or(dir);
                self.read_tokens(child, body.stream(), &Site { file: site.file, children_dir: dir, path_dir: dir });
            }
            (_, Some(file)) => self.read_file(child, &file, file.parent().unwrap_or(&file)),
            (_, None) => {
                [dir.with_extension("rs"), dir.join("mod.rs")].iter().for_each(|it| self.read_file(child, it, &dir))
            }
        }
    }
}

/// What a call adds to its module. `uses` looks for it, so it is found through glob imports as any item is.
const SPEC_MODULE: &str = "__opsmith";
/// The name by which a block knows the module around it. No Rust can spell it.
const AROUND: &str = "{}";

impl Module {
    fn import(&mut self, mut prefix: Vec<String>, tree: &UseTree) {
        let (name, alias) = match tree {
            UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                return self.import(prefix, &path.tree);
            }
            UseTree::Group(group) => return group.items.iter().for_each(|tree| self.import(prefix.clone(), tree)),
            UseTree::Glob(_) => return self.globs.push(prefix),
            UseTree::Name(it) => (&it.ident, None),
            UseTree::Rename(it) => (&it.ident, Some(it.rename.to_string())),
        };
        prefix.extend((name != "self" || prefix.is_empty()).then(|| name.to_string()));
        self.imports.extend(alias.or_else(|| prefix.last().cloned()).map(|alias| (alias, prefix)));
    }
}

/// Whether a file may have a call, a module in another file or an export. Most have none, and are not even lexed.
fn may_matter(text: &str) -> bool {
    let ends_declaration =
        |rest: &str| rest.trim_start_matches(|c| is_word(c) || c == '#' || c == ' ').starts_with(';');
    ["dialect!", "pub use ", ") use "].iter().any(|it| text.contains(it))
        || text.split("mod ").skip(1).any(ends_declaration)
}

/// The string of `path = "…"`.
fn path_attribute(tokens: TokenStream) -> Option<String> {
    let mut tokens = tokens.into_iter();
    matches!(tokens.next()?, TokenTree::Ident(name) if name == "path").then_some(())?;
    Some(syn::parse2::<syn::LitStr>(tokens.skip(1).collect()).ok()?.value())
}
