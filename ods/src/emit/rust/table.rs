//! Prints the schema as Rust statics.
//!
//! Whatever sits behind a reference is printed once and named, so ops that share a constraint, a list of traits or a
//! format share its static, and rustc never meets one huge expression.

use std::collections::HashMap;
use std::fmt::Write;

use crate::schema::*;

/// The statics printed so far. They are text, since the macro is not optimised and tokens would take it ten times as long.
#[derive(Default)]
pub(super) struct Tables {
    items: String,
    /// The number of each static.
    by_text: HashMap<String, usize>,
    by_address: HashMap<(usize, &'static str), usize>,
}

impl Tables {
    /// The number of a static with this type and value.
    fn share(&mut self, ty: &str, value: String) -> usize {
        let next = self.by_text.len();
        *self.by_text.entry(value).or_insert_with_key(|value| {
            _ = writeln!(self.items, "static T{next}: {ty} = {value};");
            next
        })
    }

    /// The definitions, for a module that imports all of the schema.
    pub(super) fn into_items(self) -> String {
        self.items
    }

    /// `name(items)`, or `name { fields }` if the items have `labels`.
    pub(super) fn compound(&mut self, name: &str, labels: &[&str], items: &[&dyn Printed]) -> String {
        let mut text = name.to_owned();
        for (position, item) in items.iter().enumerate() {
            text.push(if position > 0 {
                ','
            } else if labels.is_empty() {
                '('
            } else {
                '{'
            });
            if let Some(label) = labels.get(position) {
                text.push_str(label);
                text.push(':');
            }
            text.push_str(&item.printed(self));
        }
        if !items.is_empty() {
            text.push(if labels.is_empty() { ')' } else { '}' });
        }
        text
    }

    fn list(&mut self, ty: Option<&str>, items: &mut dyn ExactSizeIterator<Item = &dyn Printed>) -> String {
        let (mut text, len) = ("[".to_owned(), items.len());
        for item in items {
            text.push_str(&item.printed(self));
            text.push(',');
        }
        text.push(']');
        match ty.filter(|_| len > 0) {
            Some(ty) => format!("&T{}", self.share(&format!("[{ty}; {len}]"), text)),
            None => format!("&{text}"),
        }
    }

    fn reference(&mut self, ty: Option<&'static str>, value: &dyn Printed) -> String {
        let Some(ty) = ty else { return format!("&{}", value.printed(self)) };
        let key = (std::ptr::from_ref(value).addr(), ty);
        let number = self.by_address.get(&key).copied().unwrap_or_else(|| {
            let text = value.printed(self);
            self.share(ty, text)
        });
        self.by_address.insert(key, number);
        format!("&T{number}")
    }
}

/// A part of the schema that can be printed as a constant expression.
pub(super) trait Table {
    /// The name of the type in the schema, if values behind a reference are worth sharing.
    const NAME: Option<&'static str> = None;

    /// The expression. Statics that it names are added to `tables`.
    fn print(&self, tables: &mut Tables) -> String;
}

/// [`Table`] as a trait object, so that the code which joins parts is compiled once.
pub(super) trait Printed {
    fn printed(&self, tables: &mut Tables) -> String;
}

impl<T: Table> Printed for T {
    fn printed(&self, tables: &mut Tables) -> String {
        self.print(tables)
    }
}

/// Implements [`Table`] for a struct, given all its fields.
macro_rules! table_struct {
    ($name:ident { $($field:ident),* $(,)? }) => {
        impl $crate::emit::rust::table::Table for $name {
            const NAME: Option<&'static str> = Some(stringify!($name));

            fn print(&self, tables: &mut $crate::emit::rust::table::Tables) -> String {
                let $name { $($field),* } = self;
                tables.compound(stringify!($name), &[$(stringify!($field)),*], &[$($field),*])
            }
        }
    };
}

/// Implements [`Table`] for an enum, given all its variants as patterns.
macro_rules! table_enum {
    ($name:ident { $($variant:ident $(($($item:ident),*))? $({ $($field:ident),* $(,)? })?),* $(,)? }) => {
        impl $crate::emit::rust::table::Table for $name {
            const NAME: Option<&'static str> = Some(stringify!($name));

            fn print(&self, tables: &mut $crate::emit::rust::table::Tables) -> String {
                match self {
                    $($name::$variant $(($($item),*))? $({ $($field),* })? => tables.compound(
                        concat!(stringify!($name), "::", stringify!($variant)),
                        &[$($(stringify!($field)),*)?],
                        &[$($($item),*)? $($($field),*)?],
                    ),)*
                }
            }
        }
    };
}

/// Implements [`Table`] for enums whose variants have no fields.
macro_rules! table_unit_enums {
    ($($name:ident),*) => {$(
        impl Table for $name {
            fn print(&self, _: &mut Tables) -> String {
                format!("{}::{self:?}", stringify!($name))
            }
        }
    )*};
}

/// Implements [`Table`] for types whose `Debug` writes a literal.
macro_rules! table_literals {
    ($($ty:ty),*) => {$(
        impl Table for $ty {
            fn print(&self, _: &mut Tables) -> String {
                format!("{self:?}")
            }
        }
    )*};
}

pub(super) use {table_enum, table_struct};

impl Table for HookId {
    fn print(&self, tables: &mut Tables) -> String {
        tables.compound("HookId", &[], &[&self.0])
    }
}

/// Ops are many and most of their fields are blank, which rustc would check one by one.
impl Table for Op {
    const NAME: Option<&'static str> = Some("Op");

    fn print(&self, tables: &mut Tables) -> String {
        let mut text = "Op{".to_owned();
        let mut add = |label: &str, value: &dyn Printed, blank: &dyn Printed| {
            let value = value.printed(tables);
            if value != blank.printed(tables) {
                _ = write!(text, "{label}:{value},");
            }
        };
        macro_rules! fields {
            ($($field:ident)*) => {
                let Op { $($field),* } = self;
                $(add(stringify!($field), $field, &Op::BLANK.$field);)*
            };
        }
        fields!(name operands results attrs regions successors operand_segments result_segments traits result_types
            effects syntax verify verify_regions fold canonicalize examples);
        text + "..Op::BLANK}"
    }
}

impl<T: Table> Table for Option<T> {
    fn print(&self, tables: &mut Tables) -> String {
        match self {
            Some(value) => tables.compound("Some", &[], &[value]),
            None => "None".to_owned(),
        }
    }
}

impl<A: Table, B: Table> Table for (A, B) {
    fn print(&self, tables: &mut Tables) -> String {
        tables.compound("", &[], &[&self.0, &self.1])
    }
}

impl<T: Table> Table for &T {
    fn print(&self, tables: &mut Tables) -> String {
        tables.reference(T::NAME, *self)
    }
}

impl<T: Table> Table for &[T] {
    fn print(&self, tables: &mut Tables) -> String {
        tables.list(T::NAME, &mut self.iter().map(|item| item as &dyn Printed))
    }
}

table_literals!(bool, char, &str, u8, u16, u32, u64, i32, i64);
table_unit_enums!(Aspect, AttrKind, Comparison, EffectKind, Finding, NativeTrait, Signedness, TypeKind);

table_struct!(Spec { dialects, ops, types, attrs, patterns });
table_struct!(Dialect {
    name,
    is_foreign,
    neighbours,
    has_undeclared_types,
    has_undeclared_attrs,
    materialize_constant,
    inliner,
    verify_op_attr,
    bytecode_version,
    bytecode
});
table_struct!(ValueGroup { name, arity, constraint, is_destination });
table_struct!(AttrSlot { name, constraint, storage, optional, default, is_flag, packing });
table_enum!(Packing { Attr, Dictionary, Converted, Flag, Int { bits, signed }, Str, Array(each), Dense(bits), Optional(held), Unknown });
table_struct!(RegionGroup { name, variadic, constraint, body });
table_struct!(Body { arguments, wrong_arguments, terminator, wrong_terminator, yields, wrong_yields });
table_struct!(ArgumentGroup { name, types, is_single, is_carried });
table_struct!(ListMessages { count, ty, is_plain });
table_struct!(Flow { start, condition, passed, results, regions });
table_struct!(RegionFlow { receiver, next });
table_struct!(Counting { region, counters, range, unsigned });
table_struct!(Composite { name, kind, operands, slot, inputs, wrong_count });
table_enum!(TypeList { One(text), Repeated(text, count), Like(part, transforms), Inputs(part), Results(part), Any });
table_enum!(Target { Exit, Region(index) });
table_enum!(Limit { Part(part), Composite(composite) });
table_unit_enums!(CompositeKind, InputRule);
table_struct!(SuccessorGroup { name, variadic });
table_struct!(Effect { kind, on, resource });
table_struct!(Trait { name, rule });
table_struct!(Constraint { summary, pred });
table_struct!(Bounds { min, max });
table_struct!(Def {
    name,
    has_mnemonic,
    is_borrowed,
    has_alias,
    params,
    has_self_type,
    type_param,
    syntax,
    traits,
    verify
});
table_struct!(Param { name, kind, optional, default });
table_struct!(Enum { name, summary, bits, cases, flags });
table_struct!(EnumCase { keyword, value });
table_struct!(Flags { separator, print_groups });

table_enum!(Arity { Single, Optional, Variadic, VariadicOfVariadic(slot) });
table_enum!(Segments { Fixed, Equal, Stored(slot) });
table_enum!(Part { Operand(index), Result(index), Attr(index) });
table_enum!(TypeSource { Fixed(text), From(part, transforms) });
table_enum!(Transform { Element, ElementOrSelf, WithElement(text), Complex, TensorOfMemRef, Param(name), Bracketed, Holder(name), Resized(how), Spread, Inputs, Results, Hook(hook) });
table_enum!(Resize { DropDim(index), SetDim(index, size), Vector(sizes, scalable), Integer(size), Widen(factor) });
table_struct!(Size { dim, times, per });
table_enum!(Syntax { None, Format(format), Custom(hook), Verbatim });
table_enum!(ParamKind { Bool, Int { bits, signed }, Float { bits }, Str, Enum(of), Type(of), Attr(of), List(of) });
table_enum!(Rule {
    Marker,
    Native(native),
    Parent(names),
    Ancestor(names),
    ImplicitTerminator(name),
    Holds(summary, pred),
    Requires(requirement),
    ResultNames(names),
    DefaultDialect(name),
    Assumed(summary, pred),
    Composite(composite),
    Flow(flow),
    HandsOn(operands, condition),
    Counts(counting),
    Calls(name),
    SizedBy(operands),
    SizedLike(operand),
    Verify(hook),
    Interface(hook),
    Law(law),
    Speculates(clause, safety),
});
table_enum!(Safety { All(each), Any(each), Holds(pred), Constant(group, pred), Dim(group, of), Indices(group, of), Sizes(group) });
table_enum!(Law { Identity(at, given), Absorbing(at, given), Gives(at, given, result), SelfGives(result), Undoes(inner), SameType(group) });
table_unit_enums!(Special);
table_enum!(Pred {
    All(preds),
    Any(preds),
    Not(pred),
    Hook(hook),
    Unknown,
    Is(text),
    Def(name),
    Interface(name),
    Type(kind),
    Width(bounds),
    Signedness(signedness),
    Element(pred),
    Members(pred),
    NestedMembers(pred),
    Rank(bounds),
    StaticShape,
    ElementCount(bounds),
    Dim(index, bounds),
    Scalable,
    AllScalable,
    Spelled(name),
    Bracketed(pred),
    Dims(pred),
    Param(name, pred),
    Strided,
    IdentityLayout,
    Attr(kind),
    AttrType(pred),
    HeldType(pred),
    Value(bounds),
    PowerOfTwo,
    Case(of),
    Len(bounds),
    Each(pred),
    Nth(index, pred),
    Sorted(strictly),
    Distinct,
    Splat,
    Blocks(bounds),
});
table_enum!(OpPred {
    All(preds),
    Any(preds),
    Not(pred),
    Hook(hook),
    Unknown,
    TypeOf(part, pred),
    Same(aspect, parts),
    SameTypeLists(first, second),
    Derived(from, to, transforms),
    Compare(comparison, first, second),
    AttrIs(slot, pred),
    HasBlock(region),
});
table_struct!(Requirement { summary, pred, message, names_the_op });
table_enum!(MessagePiece { Text(text), Found(finding), Types(part, transforms), Attr(slot) });
table_enum!(Quantity { Constant(number), Sum(terms), Of(measure, part), RegionsAfter(count), SuccessorsAfter(count) });
table_enum!(Measure {
    Length,
    Rank,
    DynamicDims,
    Dim(index),
    Elements,
    Width,
    Inputs,
    Results,
    Symbols,
    Value,
    LargestEntry,
    DynamicEntries,
});
