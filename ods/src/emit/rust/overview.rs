//! The Rust of one op, type or attribute in brief, for an editor: the functions that it gets, and those that it needs.

use heck::ToSnakeCase;

use super::names::Namespace;
use super::{Emitter, Target};
use crate::base::diagnostic::Diagnostics;
use crate::base::source::Sources;
use crate::lower::lower;
use crate::model::{DefId, DefKind, DirectiveOwner, Hook, Item, Model, OpId, Trait, TraitKind};
use crate::schema::HookTrait;

/// Rust as an author would write it, without bodies.
pub(crate) struct Overview {
    /// The builders and the accessors.
    pub(crate) generated: String,
    /// The impls and the functions that the spec asks for.
    pub(crate) to_write: String,
}

pub(crate) fn op(model: &Model, sources: &Sources, id: OpId) -> Overview {
    let op = &model[id];
    let asked = [
        (op.has_verifier.filter(|_| op.verifier.is_none()), HookTrait::Verify),
        (op.has_region_verifier, HookTrait::VerifyRegions),
        (op.has_folder, HookTrait::Fold),
        (op.has_canonicalizer, HookTrait::CanonicalPatterns),
        (op.has_canonicalize_method, HookTrait::Canonicalize),
        (op.members.has_custom_assembly_format, HookTrait::CustomSyntax),
    ];
    let is_shared = |hook: &HookTrait| op.shared.iter().flat_map(|it| &it.hooks).any(|it| it.0 == *hook);
    let hooks = asked.into_iter().filter_map(|(flag, hook)| flag.and(Some(hook))).filter(|hook| !is_shared(hook));
    let traits = op.traits.iter().filter(|listed| match &listed.kind {
        TraitKind::Interface(used) => op.shared.iter().flat_map(|it| &it.interfaces).all(|it| it.0 != used.interface),
        TraitKind::Rule(_) => false,
    });
    with_emitter(model, sources, |emitter| {
        let generated = signatures(&emitter.op(op, 0, &mut Namespace::default()));
        let directives = emitter.directives(|owner| matches!(owner, DirectiveOwner::Op(it) if it == id));
        let to_write = impls(&op.item, hooks) + &emitter.interface_impls(&op.item, traits, &op.traits, &generated);
        Overview { to_write: to_write + &directives, generated }
    })
}

pub(crate) fn def(model: &Model, sources: &Sources, id: DefId) -> Overview {
    let def = &model[id];
    let syntax = if def.kind == DefKind::Type { HookTrait::CustomTypeSyntax } else { HookTrait::CustomAttrSyntax };
    let asked = [(def.has_verifier, HookTrait::VerifyParams), (def.members.has_custom_assembly_format, syntax)];
    let hooks = asked.into_iter().filter_map(|(flag, hook)| flag.and(Some(hook)));
    with_emitter(model, sources, |emitter| {
        let generated = signatures(&emitter.def(def, 0).to_string());
        let directives = emitter.directives(|owner| matches!(owner, DirectiveOwner::Def(it) if it == id));
        let interfaces = emitter.interface_impls(&def.item, def.traits.iter(), &def.traits, &generated);
        Overview { to_write: impls(&def.item, hooks) + &interfaces + &directives, generated }
    })
}

fn with_emitter<T>(model: &Model, sources: &Sources, run: impl FnOnce(&Emitter) -> T) -> T {
    let lowered = &lower(model, sources, &mut Diagnostics::new());
    run(&Emitter { model, lowered, sources, target: Target::File, is_refused: true })
}

/// The functions that an impl of a hook's trait must have. A test holds them to the runtime's.
fn required(hook: HookTrait) -> &'static [&'static str] {
    const PRINT: &str = "fn print(self, p: &mut Printer<'_>)";
    match hook {
        HookTrait::Verify => &["fn verify(self, ir: &Ir) -> VerifyResult"],
        HookTrait::VerifyRegions => &["fn verify_regions(self, ir: &Ir) -> VerifyResult"],
        HookTrait::VerifyParams => &["fn verify_params(self, cx: &Context) -> Result<(), InvalidParameters>"],
        HookTrait::Fold => &["fn fold(self, f: &mut Folder<'_>) -> Option<Folded>"],
        HookTrait::CanonicalPatterns => &["fn canonical_patterns(patterns: &mut Patterns)"],
        HookTrait::Canonicalize => &["fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()>"],
        HookTrait::CustomSyntax => &[
            "fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult",
            "fn print(self, p: &mut OpPrinter<'_>)",
        ],
        HookTrait::CustomTypeSyntax => &["fn parse(p: &mut Parser<'_>) -> ParseResult<Self>", PRINT],
        HookTrait::CustomAttrSyntax => &["fn parse(p: &mut Parser<'_>, ty: Option<Type>) -> ParseResult<Self>", PRINT],
        // The others are a dialect's.
        _ => &[],
    }
}

fn impls(owner: &Item, hooks: impl Iterator<Item = HookTrait>) -> String {
    let head = |hook: HookTrait| format!("opsmith::{} for {}", hook.name(), owner.rust_name);
    hooks.map(|hook| block(&head(hook), required(hook).iter().map(|&it| it.to_owned()))).collect()
}

fn block(head: &str, functions: impl Iterator<Item = String>) -> String {
    let body: String = functions.map(|function| format!("\n    {function};")).collect();
    format!("impl {head} {{{body}{}}}\n", if body.is_empty() { "" } else { "\n" })
}

impl Emitter<'_> {
    /// What the interfaces among `listed` need: an impl if their methods are declared, and otherwise inherent methods.
    fn interface_impls<'t>(
        &self,
        owner: &Item,
        listed: impl Iterator<Item = &'t Trait<'t>>,
        all: &[Trait],
        generated: &str,
    ) -> String {
        let mut text = String::new();
        for used in listed.filter_map(|it| if let TraitKind::Interface(used) = &it.kind { Some(used) } else { None }) {
            let interface = &self.model[used.interface];
            let needed = interface.methods.iter().filter(|method| {
                let is_overridden = used.overrides.iter().any(|it| it.text == method.name.text);
                let is_answered =
                    method.declared_by(all).is_some() || generated.contains(&format!("fn {}(", method.rust_name()));
                method.body.is_none()
                    && (method.default.is_none() || is_overridden)
                    && (used.declares_methods || !is_answered)
            });
            let mut needed = needed.map(|method| self.signature(interface, method).in_note()).peekable();
            if used.declares_methods {
                text += &block(&format!("{} for {}", interface.item.rust_name, owner.rust_name), needed);
            } else if needed.peek().is_some() {
                text += &block(&owner.rust_name, needed);
            }
        }
        text
    }

    fn directives(&self, is_wanted: impl Fn(DirectiveOwner) -> bool) -> String {
        let lines = self.lowered.hooks.iter().filter_map(|hook| match *hook {
            Hook::Directive { owner, name, .. } if is_wanted(owner) => {
                Some(format!("// `custom<{name}>` calls `parse_{0}` and `print_{0}`.\n", name.to_snake_case()))
            }
            _ => None,
        });
        lines.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }
}

/// The public functions in the inherent impls among `items`, with one impl for each type.
fn signatures(items: &str) -> String {
    let mut impls = Vec::new();
    for item in syn::parse_str::<syn::File>(items).map(|file| file.items).unwrap_or_default() {
        gather(item, &mut impls);
    }
    impls.into_iter().map(|(head, functions)| block(&head, functions.into_iter())).collect()
}

fn gather(item: syn::Item, impls: &mut Vec<(String, Vec<String>)>) {
    match item {
        // The Rust that a spec holds is in the blocks of a constant, which give it a scope.
        syn::Item::Const(constant) => gather_in_blocks(*constant.expr, impls),
        syn::Item::Impl(syn::ItemImpl { trait_: None, self_ty, items, .. }) => {
            let syn::Type::Path(path) = *self_ty else { return };
            let Some(name) = path.path.segments.last().map(|it| it.ident.to_string()) else { return };
            let functions = items.into_iter().filter_map(|item| match item {
                syn::ImplItem::Fn(syn::ImplItemFn { vis: syn::Visibility::Public(_), sig, .. }) => Some(printed(&sig)),
                _ => None,
            });
            match impls.iter_mut().find(|it| it.0 == name) {
                Some(known) => known.1.extend(functions),
                None => impls.push((name, functions.collect())),
            }
        }
        _ => {}
    }
}

fn gather_in_blocks(expression: syn::Expr, impls: &mut Vec<(String, Vec<String>)>) {
    let syn::Expr::Block(expression) = expression else { return };
    for statement in expression.block.stmts {
        match statement {
            syn::Stmt::Item(item) => gather(item, impls),
            syn::Stmt::Expr(inner, _) => gather_in_blocks(inner, impls),
            _ => {}
        }
    }
}

/// A function's head, laid out for the inside of an impl, without the paths that only generated code spells out.
fn printed(signature: &syn::Signature) -> String {
    let text = prettyplease::unparse(&syn::parse_quote!(#signature {}));
    let paths = ["__rt::", "self::", "::core::option::", "::core::ops::", "::core::iter::", "::core::convert::"];
    let paths = paths.into_iter().chain(["::core::primitive::", "::core::result::", "::std::vec::", "::std::string::"]);
    let text = paths.fold(text, |text, path| text.replace(path, ""));
    format!("pub {}", text.trim_end_matches(['\n', ' ', '{', '}']).replace('\n', "\n    "))
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn rust_below(path: &Path) -> String {
        match path.read_dir() {
            Ok(entries) => entries.map(|entry| rust_below(&entry.unwrap().path())).collect(),
            Err(_) => std::fs::read_to_string(path).unwrap_or_default(),
        }
    }

    #[test]
    fn the_functions_of_a_hook_are_those_that_its_trait_requires() {
        let runtime = rust_below(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../runtime/src"));
        for &hook in HookTrait::ALL.iter().filter(|&&hook| !required(hook).is_empty()) {
            let (_, rest) = runtime.split_once(&format!("pub trait {}:", hook.name())).unwrap();
            let lines = rest.lines().take_while(|&line| line != "}");
            let declared =
                lines.filter(|line| line.starts_with("    fn ")).filter_map(|it| it.trim().strip_suffix(';'));
            assert_eq!(declared.collect::<Vec<_>>(), required(hook));
        }
    }
}
