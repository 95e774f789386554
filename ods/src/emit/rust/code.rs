//! Reads the Rust that is written inside a spec, and reports where it does not parse.

use std::ops::Range;

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::quote;
use syn::parse::{Parse, ParseStream, Parser};
use syn::spanned::Spanned;

use super::names::snake;
use super::nesting::excess;
use super::signature::is_context;
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::base::source::{Sources, Span};
use crate::model::{Data, Hook, Interface, InterfaceKind, Item, Members, Method, Model, Parameter, Text};

/// What a piece of code must be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grammar {
    Type,
    Expression,
    /// Statements, and perhaps a final expression.
    Body,
    /// The inside of an `impl`.
    ImplItems,
    /// The inside of a module.
    Items,
}

/// What is wrong with some bytes of a piece of code.
pub(super) struct Fault {
    code: Code,
    range: Range<usize>,
    message: String,
}

/// Reports the mistakes in the Rust of a spec's own items.
pub(crate) fn check(model: &Model, sources: &Sources, diagnostics: &mut Diagnostics) {
    let mut checker = Checker { model, sources, diagnostics };
    for (_, dialect) in model.own_dialects() {
        checker.code(Some(&dialect.item), "extraClassDeclaration", dialect.extra_declarations, Grammar::ImplItems);
    }
    for (_, op) in model.own_ops() {
        checker.members(&op.item, &op.members, "b");
        checker.code(Some(&op.item), "verifier", op.verifier, Grammar::Body);
        for shared in &op.shared {
            checker.code(Some(&op.item), "SharedHooks", Some(shared.path), Grammar::Type);
            shared.fields.iter().for_each(|(_, data)| checker.data(&op.item, data));
        }
        for derived in &op.derived_attrs {
            checker.code(Some(&op.item), derived.name.text, Some(derived.return_type), Grammar::Type);
            checker.code(Some(&op.item), derived.name.text, Some(derived.body), Grammar::Body);
        }
    }
    model.own_defs().for_each(|(_, def)| checker.members(&def.item, &def.members, "cx"));
    model.own_interfaces().for_each(|(_, interface)| checker.interface(interface));
    for hook in model.hooks.iter() {
        let (field, text) = match *hook {
            Hook::Pred(_, text) => ("RustPred", text),
            Hook::TraitVerifier(_, text) => ("RustTrait", text),
            Hook::Transform(text) => ("TypesMatchWith", text),
            _ => continue,
        };
        checker.code(None, field, Some(text), Grammar::Expression);
    }
    for (text, arguments) in model.natives.iter().flat_map(|native| native.expression.texts()) {
        checker.pattern_code(text, arguments);
    }
}

/// The position of the argument that `$name` stands for in the Rust of a pattern.
pub(super) fn argument_named(name: &str, arguments: usize) -> Option<usize> {
    (if name == "_self" { Some(0) } else { name.parse().ok() }).filter(|&position| position < arguments)
}

struct Checker<'a> {
    model: &'a Model<'a>,
    sources: &'a Sources,
    diagnostics: &'a mut Diagnostics,
}

impl Checker<'_> {
    fn members(&mut self, owner: &Item, members: &Members, context: &str) {
        self.code(Some(owner), "extraClassDeclaration", members.extra_declarations, Grammar::ImplItems);
        self.code(Some(owner), "extraClassDefinition", members.extra_definitions, Grammar::Items);
        for builder in &members.builders {
            self.parameters(owner, "builders", &builder.parameters, Some(context));
            self.code(Some(owner), "builders", builder.return_type, Grammar::Type);
            self.code(Some(owner), "builders", Some(builder.body), Grammar::Body);
        }
    }

    fn data(&mut self, owner: &Item, data: &Data) {
        match data {
            Data::List(items) => items.iter().for_each(|item| self.data(owner, item)),
            Data::Expression(text) => self.code(Some(owner), "RustValue", Some(*text), Grammar::Expression),
            Data::Struct(path, fields) => {
                self.code(Some(owner), "RustValue", Some(*path), Grammar::Type);
                fields.iter().for_each(|(_, data)| self.data(owner, data));
            }
            Data::Closure { body, .. } => self.code(Some(owner), "RustClosure", Some(*body), Grammar::Body),
            _ => {}
        }
    }

    fn interface(&mut self, interface: &Interface) {
        let owner = Some(&interface.item);
        self.code(owner, "verify", interface.verify, Grammar::Body);
        self.code(owner, "extraClassDeclaration", interface.extra_declarations, Grammar::ImplItems);
        self.code(owner, "extraSharedClassDeclaration", interface.extra_shared_declarations, Grammar::ImplItems);
        self.code(owner, "extraTraitClassDeclaration", interface.extra_trait_declarations, Grammar::ImplItems);
        for method in &interface.methods {
            let has_own_context = method.parameters.first().is_some_and(|first| is_context(first.rust_type.text));
            let context = if interface.kind == InterfaceKind::Op { "ir" } else { "cx" };
            self.parameters(&interface.item, "methods", &method.parameters, (!has_own_context).then_some(context));
            self.code(owner, "methods", method.return_type, Grammar::Type);
            self.code(owner, "methods", method.body, Grammar::Body);
            self.code(owner, "methods", method.default, Grammar::Body);
            self.callable_through_pointer(method);
        }
    }

    /// Checks declared parameters. None may be named as the generated first parameter, `context`.
    fn parameters(&mut self, owner: &Item, field: &str, parameters: &[Parameter], context: Option<&str>) {
        for parameter in parameters {
            self.code(Some(owner), field, Some(parameter.rust_type), Grammar::Type);
            if let Some(context) = context.filter(|&context| snake(parameter.name.text) == context) {
                let message = format!("the name `{context}` is taken by the parameter that comes before these");
                let error = Diagnostic::new(Code::RustSignature, parameter.name.span, message);
                self.diagnostics.push(error.help("give this parameter another name"));
            }
        }
    }

    /// Checks that a method can be a function pointer, since the dynamic view calls every implementation through one.
    fn callable_through_pointer(&mut self, method: &Method) {
        for text in method.parameters.iter().map(|parameter| parameter.rust_type).chain(method.return_type) {
            let mut words = text.text.split(|c: char| !c.is_alphanumeric() && c != '_');
            let (word, help) = match words.find(|word| matches!(*word, "impl" | "Self")) {
                Some("impl") => ("impl", "use a concrete type, a slice or `&mut dyn FnMut(…)`"),
                Some(_) => ("Self", "use `Op`, `Type`, `Attr` or the interface's dynamic view"),
                None => continue,
            };
            let message = format!("`{word}` cannot be in the signature of the interface method `{}`", method.name.text);
            let span = text.span_of(self.sources, 0..text.text.len());
            self.diagnostics.push(Diagnostic::new(Code::RustSignature, span, message).help(help));
        }
    }

    fn pattern_code(&mut self, text: Text, arguments: usize) {
        let is_dialect = |name: &str| self.model.dialects.iter().any(|dialect| dialect.item.record.name() == name);
        let resolve = |name: &str| {
            let is_known = matches!(name, "opsmith" | "_builder" | "_loc") || is_dialect(name);
            (is_known || argument_named(name, arguments).is_some()).then(|| quote!(name))
        };
        let parsed = read(text.text, &resolve).and_then(|tokens| validate(text.text, tokens, Grammar::Body));
        let Err(Fault { code, range, message }) = parsed else { return };
        let span = text.span_of(self.sources, range);
        self.diagnostics.push(match code {
            Code::UnknownPlaceholder => {
                Diagnostic::new(code, span, format!("`${message}` stands for nothing in this pattern's Rust")).note(format!(
                    "it is given {arguments} argument(s), which it names from `$0` on; it may also use `$_builder` and `$_loc`"
                ))
            }
            Code::LimitExceeded => too_deep(span, "this pattern", &message),
            _ => Diagnostic::new(code, span, "the Rust in this pattern does not parse").label(message),
        });
    }

    fn code(&mut self, owner: Option<&Item>, field: &str, text: Option<Text>, grammar: Grammar) {
        let Some(text) = text else { return };
        let is_dialect = |name: &str| self.model.dialects.iter().any(|dialect| dialect.item.record.name() == name);
        let resolve = |name: &str| match name {
            "Self" if owner.is_none() => None,
            "Self" | "opsmith" | "_self" | "_op" | "_type" | "_attr" => Some(quote!(name)),
            _ => is_dialect(name).then(|| quote!(name)),
        };
        let Err(fault) = read(text.text, &resolve).and_then(|tokens| validate(text.text, tokens, grammar)) else {
            return;
        };
        let place =
            owner.map_or_else(|| format!("this `{field}`"), |it| format!("`{field}` of `{}`", it.record.name()));
        let span = text.span_of(self.sources, fault.range.clone());
        let mut error = match fault.code {
            Code::UnknownPlaceholder => {
                let dialects = self.model.dialects.iter().map(|dialect| dialect.item.record.name());
                Diagnostic::new(fault.code, span, format!("`${}` stands for nothing in {place}", fault.message))
                    .note("Rust in a spec may use `$Self`, `$opsmith` and `$` before the name of a `Dialect` record")
                    .suggest(&fault.message, ["Self", "opsmith"].into_iter().chain(dialects))
            }
            Code::LimitExceeded => too_deep(span, &place, &fault.message),
            _ => Diagnostic::new(fault.code, span, format!("the Rust in {place} does not parse")).label(fault.message),
        };
        if fault.code == Code::RustSyntax
            && ["::mlir::", "::llvm::", "const ", "auto "].iter().any(|it| text.text.contains(it))
        {
            error = error.note("code in a spec is Rust, not C++");
        }
        self.diagnostics.push(match owner {
            Some(owner) => owner.trace(self.sources, error),
            None => error,
        });
    }
}

fn too_deep(span: Span, place: &str, limit: &str) -> Diagnostic {
    Diagnostic::new(Code::LimitExceeded, span, format!("the Rust in {place} exceeds the limit of {limit}"))
        .help("move it to a function in a `.rs` file")
}

/// The tokens of `text`, with each `$name` replaced by what `resolve` gives for the name.
pub(super) fn read(text: &str, resolve: &dyn Fn(&str) -> Option<TokenStream>) -> Result<TokenStream, Fault> {
    let tokens: TokenStream = text.parse().map_err(|error: proc_macro2::LexError| {
        let start = error.span().byte_range().start;
        let message = match text.get(start..).and_then(|rest| rest.chars().next()) {
            Some('(' | '[' | '{') => "this is never closed",
            Some(')' | ']' | '}') => "this closes nothing",
            _ => "this is not a Rust token",
        };
        Fault { code: Code::RustSyntax, range: start..start + 1, message: message.to_owned() }
    })?;
    if let Some((range, limit)) = excess(tokens.clone()) {
        return Err(Fault { code: Code::LimitExceeded, range, message: limit });
    }
    if text.contains('$') { substitute(tokens, resolve) } else { Ok(tokens) }
}

fn substitute(tokens: TokenStream, resolve: &dyn Fn(&str) -> Option<TokenStream>) -> Result<TokenStream, Fault> {
    let mut out = TokenStream::new();
    let mut tokens = tokens.into_iter();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Group(group) => {
                let mut replaced = Group::new(group.delimiter(), substitute(group.stream(), resolve)?);
                replaced.set_span(group.span());
                out.extend([TokenTree::Group(replaced)]);
            }
            TokenTree::Punct(dollar) if dollar.as_char() == '$' => {
                let name = tokens.next().filter(|name| matches!(name, TokenTree::Ident(_) | TokenTree::Literal(_)));
                let span = name.as_ref().and_then(|name| dollar.span().join(name.span())).unwrap_or(dollar.span());
                let message = name.map_or_else(String::new, |name| name.to_string());
                let Some(value) = resolve(&message) else {
                    return Err(Fault { code: Code::UnknownPlaceholder, range: span.byte_range(), message });
                };
                out.extend(value.into_iter().map(|mut token| {
                    token.set_span(span);
                    token
                }));
            }
            other => out.extend([other]),
        }
    }
    Ok(out)
}

/// Checks that `tokens`, which were read from `text`, follow `grammar`.
pub(super) fn validate(text: &str, tokens: TokenStream, grammar: Grammar) -> Result<(), Fault> {
    let parsed = match grammar {
        Grammar::Type => syn::parse2(tokens).and_then(check_sized),
        Grammar::Expression => syn::parse2::<syn::Expr>(tokens).map(drop),
        Grammar::Body => syn::Block::parse_within.parse2(tokens).map(drop),
        Grammar::ImplItems => all::<syn::ImplItem>(tokens).map(drop),
        Grammar::Items => all::<syn::Item>(tokens).map(drop),
    };
    parsed.map_err(|error| {
        let end = text.trim_end().len();
        // An error at the end of the input has no place of its own.
        let range = Some(error.span().byte_range()).filter(|range| !range.is_empty());
        Fault { code: Code::RustSyntax, range: range.unwrap_or(end.saturating_sub(1)..end), message: error.to_string() }
    })
}

/// Refuses a bare `dyn A + B`, which no parameter or result can have and which breaks a function pointer's syntax.
fn check_sized(ty: syn::Type) -> syn::Result<()> {
    match ty {
        syn::Type::TraitObject(_) | syn::Type::Verbatim(_) => {
            Err(syn::Error::new(ty.span(), "expected a type with a size, such as `&dyn Trait` or `Box<dyn Trait>`"))
        }
        _ => Ok(()),
    }
}

/// Parses `tokens` as any number of `T`s.
pub(super) fn all<T: Parse>(tokens: TokenStream) -> syn::Result<Vec<T>> {
    let items = |input: ParseStream| std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse())).collect();
    items.parse2(tokens)
}
