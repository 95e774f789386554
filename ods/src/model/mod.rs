//! What a spec declares, as data. It must not know how that is read, checked or generated.
//!
//! The model borrows from the records and keeps the place of everything that a check may point at: the author's own
//! mention wherever there is one. Constraints are already in their final form, interned [`schema`](crate::schema) data.
//! Items of used specs and of the prelude are here too, so that names resolve; only [`Input::Own`] items are checked,
//! lowered and generated.

mod def;
mod foreign;
mod hook;
mod interface;
mod law;
mod op;
mod pass;
mod pattern;
mod repr;
mod shared;
mod text;
mod view;

pub(crate) use def::*;
pub(crate) use foreign::*;
pub(crate) use hook::*;
pub(crate) use interface::*;
pub(crate) use law::*;
pub(crate) use op::*;
pub(crate) use pass::*;
pub(crate) use pattern::*;
pub(crate) use repr::*;
pub(crate) use shared::*;
pub(crate) use text::*;
pub(crate) use view::*;

use crate::base::diagnostic::{Code, Diagnostic, Level};
use crate::base::source::{Sources, Span};
use crate::schema::Constraint;
use crate::tablegen::Record;

/// Everything that a spec and its includes declare, each kind in the order of its definitions.
#[derive(Debug, Default)]
pub(crate) struct Model<'a> {
    pub(crate) dialects: Vec<Dialect<'a>>,
    pub(crate) ops: Vec<Op<'a>>,
    /// The `TypeDef`s and `AttrDef`s.
    pub(crate) defs: Vec<Def<'a>>,
    pub(crate) enums: Vec<Enum<'a>>,
    pub(crate) interfaces: Vec<Interface<'a>>,
    /// The spec's own patterns that have no errors.
    pub(crate) patterns: Vec<Pattern<'a>>,
    /// The spec's own passes.
    pub(crate) passes: Vec<Pass<'a>>,
    /// Each `ConstantAttr`: the item that first mentions it, its constraint, its value as MLIR text and where that is written.
    pub(crate) constants: Vec<(Item<'a>, &'static Constraint, &'static str, Span)>,
    /// What each [`Hook::Native`] stands for.
    pub(crate) natives: Vec<Native<'a>>,
    /// The Rust that the constraints and traits of own items call. Lowering extends a copy of it.
    pub(crate) hooks: Hooks<'a>,
    /// Present if the spec is written for C++.
    pub(crate) foreign: Option<Foreign>,
    /// Each string outside a format that names a part of an op, with that op.
    #[cfg(feature = "lsp")]
    pub(crate) mentions: Vec<(Record<'a>, Text<'a>)>,
}

impl<'a> Model<'a> {
    /// The name of the dialect that an entry of `dependentDialects` means: by its type, its record or its name.
    pub(crate) fn dialect_meant(&self, written: &str) -> Option<&'a str> {
        // C++ spells `ScfDialect` as `::mlir::scf::SCFDialect`, and a namespace may be all that tells the dialect.
        let mut segments = written.rsplit("::").map(str::trim);
        let (class, namespace) = (segments.next().unwrap_or(""), segments.next());
        let is_named = |it: &&Dialect| {
            it.item.rust_name.eq_ignore_ascii_case(class) || [it.name.text, it.item.record.name()].contains(&class)
        };
        let dialects = || self.dialects.iter();
        let found = dialects().find(is_named).or_else(|| dialects().find(|it| namespace == Some(it.name.text)));
        let is_builtin = class == "builtin" || class.eq_ignore_ascii_case("BuiltinDialect");
        found.map(|it| it.name.text).or(is_builtin.then_some("builtin"))
    }

    /// The names of the dialects in the `dependentDialects` of `item`.
    pub(crate) fn dependent_dialects(&self, item: &Item) -> Vec<&'a str> {
        item.record.list("dependentDialects").filter_map(|entry| self.dialect_meant(entry.as_str()?)).collect()
    }
}

/// Which text something was written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Input {
    /// The spec that is being compiled, or a file on disk that it includes.
    Own,
    /// The used spec with this index.
    Used(usize),
    /// The prelude, whose Rust items are in the runtime.
    Prelude,
}

/// What every declaration has.
#[derive(Clone, Debug)]
pub(crate) struct Item<'a> {
    pub(crate) record: Record<'a>,
    /// The name after `def`, or the `defm` that made it.
    pub(crate) span: Span,
    pub(crate) input: Input,
    /// The name of its Rust type: an identifier, though possibly a keyword.
    pub(crate) rust_name: String,
    pub(crate) summary: &'a str,
    /// Markdown, indented as it was written.
    pub(crate) description: &'a str,
    /// Whether reading it gave an error. Parts of it are then missing, so nothing more is said about it.
    pub(crate) is_broken: bool,
}

impl Item<'_> {
    /// Whether it is to be checked, lowered and generated.
    pub(crate) fn is_own(&self) -> bool {
        self.input == Input::Own
    }

    /// Adds the instantiations through which the place of `diagnostic` became part of this item, if it is in a class.
    pub(crate) fn trace(&self, sources: &Sources, diagnostic: Diagnostic) -> Diagnostic {
        let span = diagnostic.span;
        let fields = || self.record.fields();
        // The place is an argument of a class, or else in a `let` of one.
        let as_argument = fields().find_map(|field| {
            let depth = field.instantiations().position(|mention| mention.contains(span))?;
            Some((field, depth + 1))
        });
        let in_field = || fields().find(|field| field.span().contains(span) || field.value().span().contains(span));
        let found = as_argument.or_else(|| Some((in_field()?, 0)));
        let chain = found.map(|(field, inner_steps)| field.instantiations().skip(inner_steps));
        diagnostic.instantiated_at(sources, chain.into_iter().flatten().chain(self.record.instantiations()))
    }
}

/// A namespace of ops, types and attributes.
#[derive(Debug)]
pub(crate) struct Dialect<'a> {
    pub(crate) item: Item<'a>,
    pub(crate) name: Text<'a>,
    /// Where `hasConstantMaterializer` is set.
    pub(crate) has_constant_materializer: Option<Span>,
    pub(crate) has_inliner: Option<Span>,
    pub(crate) has_operation_attr_verify: Option<Span>,
    pub(crate) has_bytecode_hooks: Option<Span>,
    /// Items for the `impl` of the dialect's type.
    pub(crate) extra_declarations: Option<Text<'a>>,
    /// What the `allow` and `deny` fields say of warnings.
    pub(crate) levels: Vec<(Code, Level)>,
}

macro_rules! ids {
    ($($id:ident $field:ident $own:ident $item:ident,)*) => {$(
        #[doc = concat!("An index into [`Model::", stringify!($field), "`]; the model can be indexed with it.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) struct $id(pub(crate) usize);

        impl<'a> std::ops::Index<$id> for Model<'a> {
            type Output = $item<'a>;

            fn index(&self, id: $id) -> &$item<'a> {
                &self.$field[id.0]
            }
        }

        impl<'a> Model<'a> {
            /// Those that the spec itself declares, in the order in which the schema lists them.
            pub(crate) fn $own(&self) -> impl Iterator<Item = ($id, &$item<'a>)> + Clone {
                self.$field.iter().enumerate().filter(|(_, it)| it.item.is_own()).map(|(index, it)| ($id(index), it))
            }
        }
    )*};
}

ids! {
    DialectId dialects own_dialects Dialect,
    OpId ops own_ops Op,
    DefId defs own_defs Def,
    EnumId enums own_enums Enum,
    InterfaceId interfaces own_interfaces Interface,
}
