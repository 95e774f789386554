//! Passes the parts of an op, type or attribute to the functions of a `custom` directive, and takes them back.

use opsmith_ods::schema::Field;
pub use opsmith_ods::schema::Select;

use super::codec::FromParam;
use crate::context::{Attr, Context, DenseI32ArrayAttr, DictionaryAttr, IntoIdent, NamedAttr, Param};
use crate::ir::{Block, Ir, Op, Region, Types, Value};
use crate::support::List;
use crate::text::format::OpFields;
pub use crate::text::format::parsed::Parsed;
use crate::text::{OpPrinter, ParseResult, Parser, Printer};

/// What a printer prints from, borrowed for longer than the printer itself.
pub trait Source {
    type Target;

    fn source(&self) -> Self::Target;
}

impl<'a> Source for OpPrinter<'a> {
    type Target = &'a Ir;

    fn source(&self) -> &'a Ir {
        self.ir()
    }
}

impl<'a> Source for Printer<'a> {
    type Target = &'a Context;

    fn source(&self) -> &'a Context {
        self.cx()
    }
}

pub fn operands(ir: &Ir, op: Op, select: Select) -> &[Value] {
    OpFields::new(ir, op).values(Field::Operands(select))
}

pub fn operand_types(ir: &Ir, op: Op, select: Select) -> Types {
    operands(ir, op, select).iter().map(|value| value.ty(ir)).collect()
}

pub fn result_types(ir: &Ir, op: Op, select: Select) -> Types {
    OpFields::new(ir, op).values(Field::ResultTypes(select)).iter().map(|value| value.ty(ir)).collect()
}

pub fn regions(ir: &Ir, op: Op, select: Select) -> &[Region] {
    OpFields::new(ir, op).regions(select)
}

pub fn successors(ir: &Ir, op: Op, select: Select) -> &[Block] {
    OpFields::new(ir, op).successors(select)
}

pub fn attr(ir: &Ir, op: Op, slot: u16) -> Option<Attr> {
    OpFields::new(ir, op).attr(slot)
}

/// What `attr-dict` would show.
pub fn dictionary(ir: &Ir, op: Op) -> DictionaryAttr {
    let fields = OpFields::new(ir, op);
    let mut entries = op.discardable_attrs(ir).map_or_else(Vec::new, |attrs| attrs.entries(ir).to_vec());
    if let opsmith_ods::schema::Syntax::Format(format) = fields.schema.syntax {
        for (slot, (declared, attr)) in fields.schema.attrs.iter().zip(op.slots(ir)).enumerate() {
            let shown = attr.filter(|&attr| !format.has_prop_dict && fields.is_in_dictionary(format, slot, attr));
            entries.extend(shown.map(|attr| NamedAttr::new(ir, declared.name, attr)));
        }
    }
    DictionaryAttr::new(ir, &entries)
}

#[track_caller]
pub fn verified(attr: Option<Attr>) -> Attr {
    attr.expect("only a verified op is printed in its custom form")
}

/// The item that a `ref` names, or an error if an optional group left it out.
pub fn required<T: Copy>(p: &Parser<'_>, item: Option<&T>) -> ParseResult<T> {
    item.copied().ok_or_else(|| p.error("refers to a part that the text has left out"))
}

/// What the parser of a directive returned, if that has an item for each argument.
pub fn exactly<T, const N: usize>(p: &Parser<'_>, items: impl IntoIterator<Item = T>) -> ParseResult<[T; N]> {
    let miscounted = |items: Vec<T>| p.error(format_args!("expected {N} items, but got {}", items.len()));
    Vec::from_iter(items).try_into().map_err(miscounted)
}

/// Returns `item`. Generated code calls this so that a parser which returns a list for an optional part does not
/// compile.
pub fn option<T>(item: Option<T>) -> Option<T> {
    item
}

/// Cuts `items` into lists of the lengths that `sizes` holds.
pub fn nested<T: Copy>(cx: &Context, mut items: &[T], sizes: Option<Attr>) -> Vec<List<T>> {
    let sizes = sizes.and_then(|sizes| sizes.cast::<DenseI32ArrayAttr>(cx)).map_or(&[][..], |sizes| sizes.values(cx));
    let mut take =
        |size: i32| items.split_off(..usize::try_from(size).unwrap_or(0).min(items.len())).unwrap_or_default();
    sizes.iter().map(|&size| take(size).into()).collect()
}

pub fn flattened<T>(lists: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> (Vec<T>, Vec<i32>) {
    let (mut items, mut sizes) = (Vec::new(), Vec::new());
    for list in lists {
        let start = items.len();
        items.extend(list);
        sizes.push((items.len() - start).try_into().unwrap_or(i32::MAX));
    }
    (items, sizes)
}

pub fn param<'a, T>(cx: &'a Context, param: &Param, codec: impl FromParam<'a, T>) -> T {
    codec.read(cx, param).expect("a parameter is of its declared kind")
}

pub fn optional_param<'a, T>(cx: &'a Context, param: &Param, codec: impl FromParam<'a, T>) -> Option<T> {
    codec.read(cx, param)
}

pub fn text(cx: &Context, text: impl IntoIdent) -> Param {
    Param::Str(text.into_ident(cx))
}

pub fn list<T>(items: impl IntoIterator<Item = T>, store: impl FnMut(T) -> Param) -> Param {
    Param::List(items.into_iter().map(store).collect())
}

pub fn maybe<T>(item: Option<T>, store: impl FnOnce(T) -> Param) -> Param {
    item.map_or(Param::Absent, store)
}

#[diagnostic::on_unimplemented(
    message = "nothing would call this function, since a `custom` directive of its name is built in",
    label = "`{Self}` is never used",
    note = "delete it and its printer, or give your directive another name"
)]
pub trait NoFunction {}

impl NoFunction for () {}

pub fn is_built_in(_: impl NoFunction) {}
