//! A compiled `assemblyFormat`.
//!
//! Lowering has made every choice that does not depend on the op: where spaces go, which tokens begin an optional part,
//! and where each unwritten type comes from.

use super::{Enum, HookId, Part, TypeSource};

/// The custom form of an op, type or attribute, as a program for the runtime's parser and printer.
#[derive(Debug, Default)]
pub struct Format {
    /// What follows the op's name or the mnemonic.
    pub elements: &'static [Element],
    /// The groups whose types the text leaves out. Each source is written in the text or comes earlier in this list.
    pub unwritten_types: &'static [UnwrittenType],
    /// The attributes and types that the text may leave out, each with the MLIR text of what it then is.
    pub defaults: &'static [(Field, &'static str)],
    /// Whether `InferTypeOpInterface` gives the result types.
    pub infers_results: bool,
    /// The slots that only `attr-dict` or `prop-dict` shows, sorted by name.
    pub dict_slots: &'static [u16],
    /// Whether `prop-dict` shows those slots, rather than `attr-dict`.
    pub has_prop_dict: bool,
    /// Whether the text may end where an optional part could begin, so that the next op must be told from that part.
    pub open_ended: bool,
    /// Whether the next token does not always tell how to go on, or the text may lose something. The parser then looks
    /// further ahead, and the printer makes sure that each text reads back.
    pub ambiguous: bool,
    /// Whether some valid ops cannot be written in this form. Those are printed in the generic form.
    pub partial: bool,
    /// The hooks of all `custom` directives that have no built-in stand-in.
    pub hooks: &'static [HookId],
}

/// Where the types of a group of operands or results come from.
#[derive(Clone, Copy, Debug)]
pub struct UnwrittenType {
    /// The group.
    pub part: Part,
    /// The type of each of its values.
    pub source: TypeSource,
    /// Whether it has one value for each of the source's, with a type made from that value's.
    pub pairwise: bool,
}

/// One step of a format.
#[derive(Clone, Copy, Debug)]
pub enum Element {
    /// A space, which the parser does not need.
    Space,
    /// A line break, likewise.
    Newline,
    /// A keyword or punctuation.
    Literal(&'static str),
    /// `(...)?`, with or without an else branch.
    Group(&'static Group),
    /// `custom<Name>(...)`.
    Custom(&'static Directive),

    /// Operands of an op.
    Operands(Select),
    /// Types of operands or results, separated by commas.
    Types(Field, Count),
    /// The type of one value, without the prefix of the `TypeDef` of this name.
    StrippedType(Field, &'static str),
    /// `(inputs) -> results`.
    FunctionalType(Field, Field),
    /// An attribute of an op.
    Attr(&'static AttrSyntax),
    /// The unit attribute in this slot, which has no text: it is set where the parser gets here.
    Flag(u16),
    /// Regions of an op.
    Regions(Select),
    /// One region that is written in a way of its own.
    Body(&'static BodySyntax),
    /// The names of a group of a region's arguments; with their locations, if true and if locations are printed.
    Arguments(u16, u16, bool),
    /// Successors of an op.
    Successors(Select),
    /// The other attributes, after `attributes` if true. It prints its own leading space.
    AttrDict(bool),
    /// The other declared attributes, as `<{...}>`.
    PropDict,
    /// `oilist`: groups that begin with a literal and are read in any order, each at most once. If true, there
    /// are commas between them.
    Clauses(&'static [Group], bool),

    /// A parameter of a type or attribute.
    Param(&'static ParamSyntax),
    /// Parameters separated by commas. Those that are absent or have their default are left out.
    Params(&'static [ParamSyntax]),
    /// Likewise, as `name = value` in any order.
    Struct(&'static [ParamSyntax]),
}

/// How a region is written, if its arguments come before it or its terminator is never left out.
#[derive(Clone, Copy, Debug)]
pub struct BodySyntax {
    /// Its index.
    pub region: u16,
    /// The region whose arguments the format names: this one, or an earlier one whose names it shares.
    pub named_for: u16,
    /// The group of operands that gives their types to its `AnyValues`, by `custom<Assignments>`.
    pub assigned: Option<u16>,
    /// Whether the format has named its arguments.
    pub has_named_arguments: bool,
    /// The types that are not written and that follow from the text before it. Those of its arguments may need them.
    pub known_types: &'static [UnwrittenType],
    /// Whether an implicit terminator is written even if it says nothing.
    pub keeps_terminator: bool,
}

/// One group of an op's operands, results, regions or successors, or all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Select {
    /// The group with this index.
    One(u16),
    /// Every group, as one list.
    All,
}

/// Something that the parser fills in and the printer reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// Operands.
    Operands(Select),
    /// The types of operands.
    OperandTypes(Select),
    /// The types of results.
    ResultTypes(Select),
    /// The attribute in this slot.
    Attr(u16),
    /// Regions.
    Regions(Select),
    /// Of the region with the first index, the group of arguments with the second.
    Arguments(u16, u16),
    /// Successors.
    Successors(Select),
    /// The attributes that have no place of their own in the format.
    AttrDict,
    /// The parameter with this index, of a type or attribute.
    Param(u16),
}

/// How the parser knows whether a list of types is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// It never is.
    Some,
    /// It is if the operands are, which have been read.
    AsOperands,
    /// It is unless a type comes next.
    Any,
}

/// Elements that are there or not as a whole.
#[derive(Debug)]
pub struct Group {
    /// The parser reads `then` if the next token is one of these, and else `otherwise`.
    pub first: First,
    /// The printer prints `then` if one of these is present, and else `otherwise`. A list is present if it is not
    /// empty, a region if it has a block, and an attribute or parameter if it is set to other than its default.
    pub anchors: &'static [Field],
    /// Whether the anchors choose `otherwise` instead.
    pub inverted: bool,
    /// The first branch.
    pub then: &'static [Element],
    /// The else branch.
    pub otherwise: &'static [Element],
}

/// How many line breaks there are before the first token of `elements`.
pub fn leading_line_breaks(elements: &[Element]) -> usize {
    let blanks = elements.iter().take_while(|element| matches!(element, Element::Space | Element::Newline));
    blanks.filter(|element| matches!(element, Element::Newline)).count()
}

/// The tokens with which something may begin.
#[derive(Clone, Copy, Debug, Default)]
pub struct First {
    /// A union of the constants of this type.
    pub classes: u16,
    /// Keywords and punctuation.
    pub literals: &'static [&'static str],
}

impl First {
    /// `%name`.
    pub const VALUE: u16 = 1;
    /// `^name`.
    pub const BLOCK: u16 = 1 << 1;
    /// `@name`.
    pub const SYMBOL: u16 = 1 << 2;
    /// `#name`.
    pub const HASH: u16 = 1 << 3;
    /// `!name`.
    pub const BANG: u16 = 1 << 4;
    /// A string literal.
    pub const STRING: u16 = 1 << 5;
    /// An integer or float literal.
    pub const NUMBER: u16 = 1 << 6;
    /// The name of a builtin type.
    pub const TYPE_KEYWORD: u16 = 1 << 7;
    /// A `{` that opens a region.
    pub const REGION: u16 = 1 << 8;
    /// A `{` that opens `attr-dict`.
    pub const DICT: u16 = 1 << 9;
    /// Whatever a function written in Rust reads. A group that begins with one is present if it reads anything.
    pub const UNKNOWN: u16 = 1 << 10;
}

/// How an attribute of an op is written.
#[derive(Debug)]
pub struct AttrSyntax {
    /// Where the op keeps it.
    pub slot: u16,
    /// Its spelling.
    pub style: AttrStyle,
    /// If the text may leave it out, the tokens that show that it is there.
    pub optional: Option<First>,
    /// Whether a dictionary, which it rarely is, would be taken for what comes before it.
    pub excludes_dictionary: bool,
}

/// The spelling of an attribute.
#[derive(Clone, Copy, Debug)]
pub enum AttrStyle {
    /// As anywhere else.
    Full,
    /// Without its type, which is this MLIR text.
    Untyped(&'static str),
    /// Without the prefix of the `AttrDef` of this name.
    Stripped(&'static str),
    /// A dense array as `[1, 2]`, whose element type is this MLIR text.
    DenseArray(&'static str),
    /// An integer as the keyword of a case, or else as a string.
    Enum(&'static Enum),
    /// An integer, written as a parameter of this enum would be: in angle brackets after the keyword, unless that is empty.
    Cases(&'static str, &'static Enum),
    /// An array as `[a, b]`, with each element in this style.
    Each(&'static AttrStyle),
    /// An array of at most one element as `none` or `some<a>`. If the flag is set, the element stands alone.
    AtMostOne(&'static AttrStyle, bool),
    /// A `UnitProp`, as `unit` or `unit_absent`.
    Flag,
    /// A string as `@name`.
    SymbolName,
    /// Dense `i64` elements with this many columns, as `[[0, 1], [2, 3]]`.
    Rows(u16),
    /// The parameters of the `AttrDef` of this name, in a format other than its own.
    Params(&'static str, &'static Format),
}

/// How a parameter of a type or attribute is written.
#[derive(Clone, Copy, Debug)]
pub struct ParamSyntax {
    /// Its index in [`Def::params`](super::Def::params).
    pub index: u16,
    /// For a type, an attribute or a list of them, how each is spelled: `Full`, `Stripped` or `DenseArray`.
    pub style: AttrStyle,
    /// The tokens with which a value begins.
    pub first: First,
    /// Whether it is a list in square brackets.
    pub is_bracketed: bool,
}

/// A call of a parser and a printer that are written in Rust.
#[derive(Debug)]
pub struct Directive {
    /// The name between the angle brackets.
    pub name: &'static str,
    /// What they are given and what the parser returns.
    pub arguments: &'static [Argument],
    /// The glue that calls them, unless only `built_in` can do the work.
    pub hook: Option<HookId>,
    /// What stands in for a missing hook.
    pub built_in: Option<BuiltIn>,
}

/// An argument of a `custom` directive.
#[derive(Clone, Copy, Debug)]
pub enum Argument {
    /// The parser returns it and the printer takes it.
    Bound(Field),
    /// `ref(...)`: both take it.
    Ref(Field),
    /// Both take the value of this Rust expression.
    Code(&'static str),
}

/// A directive that the runtime reads and writes itself. Most find what they work on in [`Directive::arguments`].
#[derive(Clone, Copy, Debug)]
pub enum BuiltIn {
    /// `custom<DynamicIndexList>`.
    IndexList(IndexList),
    /// `custom<DimensionList>`: the `array<i64>` in this slot as `4x?x8`, or as `[]`.
    Dimensions(u16),
    /// `(%argument = %operand, …)`.
    Assignments,
    /// The types that follow an arrow: in parentheses, unless there is one and this is false.
    ResultTypes(bool),
    /// `map(%dims)[%symbols]`, or the same with a set.
    Applied,
    /// `[%i + 1, symbol(%n)]`.
    Subscripts,
    /// A number, a symbol or an applied map. One with several results comes after this keyword.
    Bound(&'static str),
    /// The visibility, name, signature, attributes and body of a function.
    Function,
    /// One of two keywords, for true and for false.
    Either,
    /// An attribute whose type is also that of a value.
    TypedValue,
    /// One type that all operands and the result have, or else a function type.
    SameOrFunctionType,
    /// `[start:limit:stride, …]`, from three arrays.
    ColonRanges,
    /// One keyword with numbers in it, such as `e8m10`. They are attributes of the type that this MLIR text gives.
    NumberedWord(&'static str),
    /// `(%a key: %b), …`, from two groups of operands.
    KeyedPairs,
    /// A keyword and the name of an op, if that is all that a region applies to its arguments.
    AppliedOp,
    /// A keyword, the arguments of a region in pairs, and the region. An [`AppliedOp`](Self::AppliedOp) comes before
    /// it and may stand for it, if that needs the trait of this name.
    PairedRegion(Option<&'static str>),
    /// `[b, 0, 1, f]`: parameters that are positions in the list, by their letters, and a list of such by number.
    DimensionLabels,
}

/// `custom<DynamicIndexList>`: integers and values in one list.
#[derive(Clone, Copy, Debug)]
pub struct IndexList {
    /// The operand group with the values.
    pub operands: u16,
    /// The slot of the `array<i64>` with the integers.
    pub slot: u16,
    /// The slot of the `array<i1>` that says which entries are in square brackets of their own.
    pub scalable: Option<u16>,
    /// Whether it is in parentheses rather than square brackets.
    pub parenthesized: bool,
}
