//! The values in the fields of evaluated records.

use std::fmt;
use std::ops::Range;

use super::records::Record;
use super::store::{DagData, Data, Datum, Store, TextId, TextSource};
use crate::base::source::{Sources, Span};

/// A value and the place where it was written. It is displayed as TableGen.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    pub(super) store: &'a Store,
    pub(super) datum: Datum,
}

/// What a [`Value`] is.
#[derive(Clone, Debug)]
pub(crate) enum ValueKind<'a> {
    Unset,
    Bit(bool),
    Int(i64),
    /// The bits, least significant first.
    Bits(List<'a>),
    String(&'a str),
    Code(&'a str),
    List(List<'a>),
    Dag(Dag<'a>),
    Def(Record<'a>),
}

impl<'a> Value<'a> {
    /// Where the value was written, even if it came through template arguments and fields. For a def this is the
    /// mention, not the definition. For a computed value it is the expression.
    pub(crate) fn span(self) -> Span {
        self.datum.span
    }

    pub(crate) fn kind(self) -> ValueKind<'a> {
        let store = self.store;
        match self.datum.data {
            Data::Unset | Data::FieldBit(..) => ValueKind::Unset,
            Data::Bit(bit) => ValueKind::Bit(bit),
            Data::Int(int) => ValueKind::Int(int),
            Data::Bits(run) => ValueKind::Bits(List::new(store, store.items(run))),
            Data::Text(id) if store.texts[id.0 as usize].is_code => ValueKind::Code(store.text(id)),
            Data::Text(id) => ValueKind::String(store.text(id)),
            Data::List(items) => ValueKind::List(List::new(store, store.items(items.run))),
            Data::Dag(id) => ValueKind::Dag(Dag { store, data: &store.dags[id.0 as usize] }),
            Data::Def(id) => ValueKind::Def(Record { store, id }),
        }
    }

    pub(crate) fn is_unset(self) -> bool {
        matches!(self.datum.data, Data::Unset)
    }

    /// The number in an `int`, a `bit`, or `bits` that are all set.
    pub(crate) fn as_int(self) -> Option<i64> {
        self.store.int(self.datum.data)
    }

    /// The text of a `string` or `code`.
    pub(crate) fn as_str(self) -> Option<&'a str> {
        if let Data::Text(id) = self.datum.data { Some(self.store.text(id)) } else { None }
    }

    pub(crate) fn as_def(self) -> Option<Record<'a>> {
        if let ValueKind::Def(record) = self.kind() { Some(record) } else { None }
    }

    pub(crate) fn as_list(self) -> Option<List<'a>> {
        if let ValueKind::List(list) = self.kind() { Some(list) } else { None }
    }

    pub(crate) fn as_dag(self) -> Option<Dag<'a>> {
        if let ValueKind::Dag(dag) = self.kind() { Some(dag) } else { None }
    }

    /// Where the given bytes of a string or code value were written.
    ///
    /// This is exact for literals and for strings pasted from literals, where a range ends with the piece that it
    /// starts in. For text that an operator such as `!subst` computed, it is the span of that expression.
    pub(crate) fn span_of(self, sources: &Sources, mut range: Range<usize>) -> Span {
        let mut piece = self.datum;
        while let Data::Text(id) = piece.data {
            match self.store.texts[id.0 as usize].source {
                TextSource::Computed => break,
                TextSource::Literal(literal) => return span_in_literal(sources.text(literal), literal, range),
                TextSource::Joined(parts) => {
                    let Some((last, others)) = self.store.items(parts).split_last() else { break };
                    piece = *last;
                    for part in others {
                        let len = part.text().map_or(0, |id| self.store.text(id).len());
                        if range.start < len {
                            piece = *part;
                            break;
                        }
                        range = range.start - len..range.end.saturating_sub(len);
                    }
                }
            }
        }
        piece.span
    }
}

fn span_in_literal(written: &str, literal: Span, range: Range<usize>) -> Span {
    if written.starts_with("[{") {
        return literal.slice(range.start + 2..range.end + 2);
    }
    // Each escape is two bytes that stand for one.
    let bytes = written.as_bytes();
    let offset = |count| (0..count).fold(1, |at, _| at + if bytes.get(at) == Some(&b'\\') { 2 } else { 1 });
    literal.slice(offset(range.start)..offset(range.end))
}

impl Datum {
    pub(super) fn text(self) -> Option<TextId> {
        if let Data::Text(id) = self.data { Some(id) } else { None }
    }
}

impl Store {
    /// The number that `data` stands for, if it is one and fits.
    pub(super) fn int(&self, data: Data) -> Option<i64> {
        match data {
            Data::Int(int) => Some(int),
            Data::Bit(bit) => Some(i64::from(bit)),
            Data::Bits(run) => self.items(run).iter().enumerate().try_fold(0, |int, (index, bit)| match bit.data {
                Data::Bit(false) => Some(int),
                Data::Bit(true) if index < 64 => Some(int | 1 << index),
                _ => None,
            }),
            _ => None,
        }
    }
}

/// The elements of a list, as an iterator.
#[derive(Clone)]
pub(crate) struct List<'a> {
    store: &'a Store,
    items: std::slice::Iter<'a, Datum>,
}

impl<'a> List<'a> {
    pub(super) fn new(store: &'a Store, items: &'a [Datum]) -> List<'a> {
        List { store, items: items.iter() }
    }
}

impl<'a> Iterator for List<'a> {
    type Item = Value<'a>;

    fn next(&mut self) -> Option<Value<'a>> {
        self.items.next().map(|&datum| Value { store: self.store, datum })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.items.size_hint()
    }
}

impl ExactSizeIterator for List<'_> {}

/// A value such as `(ins I32:$lhs, I32:$rhs)`.
#[derive(Clone, Copy)]
pub(crate) struct Dag<'a> {
    store: &'a Store,
    data: &'a DagData,
}

/// An argument of a dag, or its operator, with the name that it is bound to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DagArg<'a> {
    /// Unset for a bare `$name`.
    pub(crate) value: Value<'a>,
    /// The name without its `$`.
    pub(crate) name: Option<&'a str>,
    /// The span of `$name`, or that of the value if there is no name.
    pub(crate) name_span: Span,
}

impl<'a> Dag<'a> {
    fn arg(self, value: Datum, name: Datum) -> DagArg<'a> {
        DagArg {
            value: Value { store: self.store, datum: value },
            name: name.text().map(|id| self.store.text(id)),
            name_span: if name.text().is_some() { name.span } else { value.span },
        }
    }

    /// The operator and its name, as in `(AddOp:$sum ...)`.
    pub(crate) fn operator(self) -> DagArg<'a> {
        self.arg(self.data.operator, self.data.operator_name)
    }

    pub(crate) fn args(self) -> impl ExactSizeIterator<Item = DagArg<'a>> + Clone + use<'a> {
        let values = self.store.items(self.data.args.run).iter();
        values.zip(self.store.items(self.data.names)).map(move |(&value, &name)| self.arg(value, name))
    }
}

fn write_separated(f: &mut fmt::Formatter<'_>, items: impl Iterator<Item = impl fmt::Display>) -> fmt::Result {
    items.enumerate().try_for_each(|(index, item)| write!(f, "{}{item}", if index > 0 { ", " } else { "" }))
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Data::FieldBit(field, index) = self.datum.data {
            f.write_str(self.store.names.text(field))?;
            return index.map_or(Ok(()), |index| write!(f, "{{{index}}}"));
        }
        match self.kind() {
            ValueKind::Unset => f.write_str("?"),
            ValueKind::Bit(bit) => write!(f, "{}", u8::from(bit)),
            ValueKind::Int(int) => write!(f, "{int}"),
            ValueKind::Bits(bits) => {
                f.write_str("{ ")?;
                write_separated(f, bits.items.rev().map(|&datum| Value { datum, ..*self }))?;
                f.write_str(" }")
            }
            ValueKind::String(text) => write!(f, "\"{text}\""),
            ValueKind::Code(text) => write!(f, "[{{{text}}}]"),
            ValueKind::List(list) => write!(f, "{list:?}"),
            ValueKind::Dag(dag) => write!(f, "{dag:?}"),
            ValueKind::Def(record) => f.write_str(record.name()),
        }
    }
}

impl fmt::Display for DagArg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.value)?;
        self.name.map_or(Ok(()), |name| write!(f, ":${name}"))
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for List<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[")?;
        write_separated(f, self.clone())?;
        f.write_str("]")
    }
}

impl fmt::Debug for Dag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}{}", self.operator(), if self.args().len() > 0 { " " } else { "" })?;
        write_separated(f, self.args())?;
        f.write_str(")")
    }
}
