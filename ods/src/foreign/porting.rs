//! How the author of a foreign spec names and supplies each hook.

use heck::ToSnakeCase;

use crate::base::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::base::source::Span;
use crate::model::{CppRole, Def, DefKind, DirectiveOwner, Foreign, Hook, Hooks, Item, Model, Subject};
use crate::schema::{Argument, HookTrait, Transform, TypeSource};

/// A place where a spec asks for code.
pub(crate) struct Port {
    /// How `ported` lists it.
    pub(crate) key: String,
    pub(crate) span: Span,
    pub(crate) what: String,
    /// The Rust that stands for it.
    pub(crate) rust: String,
    /// Whether IR is read or checked differently without it.
    pub(crate) affects_ir: bool,
}

/// The key of the syntax of a type or an attribute, which decides how its parameters are stored.
pub(crate) fn syntax_key(def: &Def) -> String {
    format!("{}::{}", def.item.rust_name, syntax_trait(def))
}

fn syntax_trait(def: &Def) -> &'static str {
    if def.kind == DefKind::Type { "CustomTypeSyntax" } else { "CustomAttrSyntax" }
}

impl Model<'_> {
    /// Whether the spec is foreign and nothing stands in for the C++ behind `hook`.
    pub(crate) fn lacks(&self, hook: &Hook) -> bool {
        let is_listed = |foreign: &Foreign| self.port(hook).is_some_and(|it| foreign.ported.contains(&it.key));
        self.foreign.as_ref().is_some_and(|foreign| !self.is_named_by_port(hook) && !is_listed(foreign))
    }

    /// Whether a port names the Rust for `hook`, in a `SharedHooks` or a `RustPred`.
    pub(crate) fn is_named_by_port(&self, hook: &Hook) -> bool {
        let (op, traits): (_, &[HookTrait]) = match *hook {
            Hook::Pred(..) | Hook::Transform(_) => return true,
            Hook::OpVerifier(op) => (op, &[HookTrait::Verify]),
            Hook::OpRegionVerifier(op) => (op, &[HookTrait::VerifyRegions]),
            Hook::OpFold(op) => (op, &[HookTrait::Fold]),
            Hook::OpCanonicalize(op) => (op, &[HookTrait::Canonicalize, HookTrait::CanonicalPatterns]),
            Hook::OpSyntax(op) => (op, &[HookTrait::CustomSyntax]),
            _ => return false,
        };
        self[op].shared.iter().flat_map(|it| &it.hooks).any(|it| traits.contains(&it.0))
    }

    /// Whether a foreign spec calls the directive `name` with different numbers of arguments, which it reads and writes.
    /// C++ has a template for that, and Rust gets them as one list.
    pub(crate) fn takes_any_number(&self, hooks: &Hooks, name: &str) -> bool {
        let calls = hooks.iter().filter_map(|hook| match *hook {
            Hook::Directive { name: own, arguments, .. } if own == name => Some(arguments),
            _ => None,
        });
        self.foreign.is_some()
            && calls.clone().map(<[_]>::len).min() != calls.clone().map(<[_]>::len).max()
            && calls.flatten().all(|it| matches!(it, Argument::Bound(_)))
    }

    /// Whether the Rust that these sources call is there.
    pub(crate) fn can_derive(&self, sources: &[TypeSource]) -> bool {
        let transforms = sources.iter().flat_map(|it| if let TypeSource::From(_, all) = *it { all } else { &[] });
        let hook =
            |it: &Transform| if let Transform::Hook(id) = *it { self.hooks.iter().nth(id.0 as usize) } else { None };
        !transforms.filter_map(hook).any(|hook| self.lacks(hook))
    }

    /// Whether `op` has an `InferTypeOpInterface` in Rust.
    pub(crate) fn infers_results(&self, op: &crate::model::Op) -> bool {
        let key = || format!("{}::InferTypeOpInterface", op.item.rust_name);
        op.trait_named("InferTypeOpInterface").is_some()
            && self.foreign.as_ref().is_none_or(|it| it.ported.contains(&key()))
    }

    /// How `hook` is ported. There is no port if it is built in, or if another dialect's spec must supply it.
    pub(crate) fn port(&self, hook: &Hook) -> Option<Port> {
        let implemented = |item: &Item, name: &str, rust_trait: &str, what: &str, affects_ir| Port {
            key: format!("{}::{rust_trait}", item.rust_name),
            span: item.span,
            what: format!("{what} of `{name}`"),
            rust: format!("impl {rust_trait} for {}", item.rust_name),
            affects_ir,
        };
        let of_op = |id, rust_trait: &str, what: &str, affects_ir| {
            let op: &crate::model::Op = &self[id];
            Some(implemented(&op.item, op.name, rust_trait, what, affects_ir))
        };
        let of_def = |id, rust_trait: &str, what: &str| {
            let def: &Def = &self[id];
            (!self.is_borrowed(def)).then(|| implemented(&def.item, def.name, rust_trait, what, true))
        };
        let of_dialect = |id, rust_trait, what, affects_ir| {
            let dialect: &crate::model::Dialect = &self[id];
            Some(implemented(&dialect.item, dialect.name.text, rust_trait, what, affects_ir))
        };
        let function = |name: &str, span, what: String, signature: &str| {
            Some(Port { key: name.to_owned(), span, what, rust: format!("fn {name}{signature}"), affects_ir: true })
        };
        match *hook {
            Hook::Cpp { role, name, what, span } => function(name, span, what.to_owned(), signature(role)),
            Hook::Pred(_, code) | Hook::Transform(code) | Hook::TraitVerifier(_, code) => {
                function(code.text, code.span, format!("the Rust `{}`", code.text), "")
            }
            Hook::OpVerifier(op) => of_op(op, "Verify", "the verifier", true),
            Hook::OpRegionVerifier(op) => of_op(op, "VerifyRegions", "the region verifier", true),
            Hook::OpFold(op) => of_op(op, "Fold", "the folder", false),
            Hook::OpCanonicalize(op) => match self[op].has_canonicalizer {
                Some(_) => of_op(op, "CanonicalPatterns", "the canonicalization", false),
                None => of_op(op, "Canonicalize", "the canonicalization", false),
            },
            Hook::OpSyntax(op) => of_op(op, "CustomSyntax", "the custom form", true),
            Hook::OpInterface(op, interface) => {
                let interface = &self[interface];
                let name = &interface.item.rust_name;
                let is_verified = interface.item.record.string("verify").is_some_and(|code| !code.trim().is_empty());
                of_op(op, name, &format!("the interface `{name}`"), is_verified || interface.verify.is_some())
            }
            Hook::DefVerifier(def) => of_def(def, "VerifyParams", "the verifier"),
            Hook::DefSyntax(def) => of_def(def, syntax_trait(&self[def]), "the syntax"),
            Hook::DefInterface(def, interface) => of_def(def, &self[interface].item.rust_name, "an interface"),
            Hook::MaterializeConstant(id) => of_dialect(id, "MaterializeConstant", "the constant materializer", false),
            Hook::Inliner(id) => of_dialect(id, "Inline", "the inliner", false),
            Hook::VerifyOpAttr(id) => of_dialect(id, "VerifyOpAttr", "the verifier of attributes", true),
            Hook::Bytecode(id) => of_dialect(id, "BytecodeHooks", "the bytecode hooks", false),
            Hook::Native(_) => None,
            Hook::Directive { name: "DynamicIndexList", arguments: [_, _], .. } => None,
            Hook::Directive { owner, name, .. } => {
                let (item, owner) = match owner {
                    DirectiveOwner::Op(op) => (&self[op].item, self[op].name),
                    DirectiveOwner::Def(def) => (&self[def].item, self[def].name),
                };
                let snake = name.to_snake_case();
                Some(Port {
                    key: format!("custom::{name}"),
                    span: item.span,
                    what: format!("`custom<{name}>` in the format of `{owner}`"),
                    rust: format!("fn parse_{snake} and fn print_{snake}"),
                    affects_ir: true,
                })
            }
        }
    }
}

fn signature(role: CppRole) -> &'static str {
    match role {
        CppRole::Pred(Subject::Type) => "(Type, &Context) -> bool",
        CppRole::Pred(Subject::Attr) => "(Attr, &Context) -> bool",
        CppRole::Pred(Subject::Region) => "(Region, &Ir) -> bool",
        CppRole::Pred(Subject::Op) => "(Op, &Ir) -> bool",
        CppRole::Transform => "(Type, &Context) -> Option<Type>",
        CppRole::OpTrait => "(Op, &Ir) -> VerifyResult",
    }
}

/// Refuses a key in `ported` that names no hook, since its Rust would never be called.
pub(crate) fn check_ported(model: &Model, hooks: &Hooks, ported: &[String], diagnostics: &mut Diagnostics) {
    if ported.is_empty() {
        return;
    }
    let keys: Vec<String> = hooks.iter().filter_map(|hook| Some(model.port(hook)?.key)).collect();
    for key in ported.iter().filter(|key| !keys.contains(key)) {
        let error = Diagnostic::new(Code::UnknownName, Span::NONE, format!("the spec has no hook `{key}` to port"));
        let error = error.note("`opsmith-tblgen --foreign --porting-report` lists the hooks");
        diagnostics.push(error.suggest(key, keys.iter().map(String::as_str)));
    }
}
