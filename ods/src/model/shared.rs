//! Hooks that one Rust struct implements for many ops.

use super::{InterfaceId, Name, Text};
use crate::base::source::Span;
use crate::schema::HookTrait;

/// A `SharedHooks` among the traits of an op.
#[derive(Debug)]
pub(crate) struct Shared<'a> {
    /// The path of the struct.
    pub(crate) path: Text<'a>,
    /// The traits of hooks that it implements, each with its mention.
    pub(crate) hooks: Vec<(HookTrait, Span)>,
    pub(crate) interfaces: Vec<(InterfaceId, Span)>,
    pub(crate) fields: Fields<'a>,
}

pub(crate) type Fields<'a> = Vec<(Name<'a>, Data<'a>)>;

/// A value that a spec hands to Rust.
#[derive(Debug)]
pub(crate) enum Data<'a> {
    Bool(bool),
    Int(i64),
    Str(&'a str),
    List(Vec<Data<'a>>),
    /// A `RustValue` without fields.
    Expression(Text<'a>),
    /// A `RustValue` with fields.
    Struct(Text<'a>, Fields<'a>),
    Closure {
        parameters: Vec<Text<'a>>,
        /// The names for the items of one more parameter, if there are any.
        slice_items: Vec<Text<'a>>,
        body: Text<'a>,
    },
    /// The accessor of the part with this name.
    Accessor(&'a str),
    /// An attribute as MLIR text.
    Attr(&'a str),
}

impl Shared<'_> {
    /// The name of the struct, without its module.
    pub(crate) fn name(&self) -> &str {
        self.path.text.rsplit("::").next().unwrap_or_default()
    }

    /// The name of the op's constant.
    pub(crate) fn constant(&self) -> String {
        heck::AsShoutySnakeCase(self.name()).to_string()
    }
}
