//! The description of an op.

use super::{Body, Constraint, Format, HookId, Pred, Trait};

/// One op: its parts, its rules and its syntax.
#[derive(Debug)]
pub struct Op {
    /// The full name, such as `arith.addi`.
    pub name: &'static str,
    /// The operand groups.
    pub operands: &'static [ValueGroup],
    /// The result groups.
    pub results: &'static [ValueGroup],
    /// The stored attributes; an op keeps `attrs[i]` in its slot `i`. Derived attributes are not listed.
    pub attrs: &'static [AttrSlot],
    /// The regions; only the last may be variadic.
    pub regions: &'static [RegionGroup],
    /// The successors; only the last may be variadic.
    pub successors: &'static [SuccessorGroup],
    /// How the operands divide among their groups.
    pub operand_segments: Segments,
    /// How the results divide among their groups.
    pub result_segments: Segments,
    /// Traits and interfaces, flattened and without repeats, in the order in which they are verified.
    pub traits: &'static [Trait],
    /// A source for each result group, if all of them have one. Otherwise `InferTypeOpInterface` may know.
    pub result_types: Option<&'static [TypeSource]>,
    /// Every memory effect that the op itself has, or `None` if the spec does not say. `Pure` gives an empty list.
    pub effects: Option<&'static [Effect]>,
    /// The custom form.
    pub syntax: Syntax,
    /// Checks the op before the ops in its regions are checked.
    pub verify: Option<HookId>,
    /// Checks the op after the ops in its regions.
    pub verify_regions: Option<HookId>,
    /// Folds the op.
    pub fold: Option<HookId>,
    /// Adds the op's canonicalization patterns to a set.
    pub canonicalize: Option<HookId>,
    /// The `mlir` blocks of the description.
    pub examples: &'static [&'static str],
}

impl Op {
    /// What a generated table leaves unsaid.
    pub const BLANK: Self = Self {
        name: "",
        operands: &[],
        results: &[],
        attrs: &[],
        regions: &[],
        successors: &[],
        operand_segments: Segments::Fixed,
        result_segments: Segments::Fixed,
        traits: &[],
        result_types: None,
        effects: None,
        syntax: Syntax::None,
        verify: None,
        verify_regions: None,
        fold: None,
        canonicalize: None,
        examples: &[],
    };
}

/// A named operand or result, which may stand for any number of values.
#[derive(Debug)]
pub struct ValueGroup {
    /// The name in the spec; may be empty.
    pub name: &'static str,
    /// How many values the group holds.
    pub arity: Arity,
    /// What each value's type must satisfy. Messages put `variadic of ` before the summary of a variadic group.
    pub constraint: &'static Constraint,
    /// Whether the operands are inits of a destination-style op. Such groups are next to each other.
    pub is_destination: bool,
}

/// How many values a group holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arity {
    /// Exactly one.
    Single,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
    /// Any number of lists, whose lengths are an `array<i32>` in the given slot.
    VariadicOfVariadic(u16),
}

/// How a list of values divides among groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Segments {
    /// Every group is single.
    Fixed,
    /// The groups that are not single share the remaining values equally; usually there is just one.
    Equal,
    /// The sizes are an `array<i32>` in the given slot, which [`Op::attrs`] lists after the declared attributes as
    /// `operandSegmentSizes` or `resultSegmentSizes`.
    Stored(u16),
}

/// An attribute that an op declares.
#[derive(Debug)]
pub struct AttrSlot {
    /// The name in the spec and in the IR.
    pub name: &'static str,
    /// What the attribute must satisfy.
    pub constraint: &'static Constraint,
    /// The kind of attribute that the slot can hold at all, such as any integer for `I64Attr`. The generic form refuses
    /// another kind while parsing, as MLIR does.
    pub storage: &'static Pred,
    /// Whether the op is valid without it. A slot that has a default and is not optional is filled when the op is made.
    pub optional: bool,
    /// The value that a missing attribute stands for, as MLIR text.
    pub default: Option<&'static str>,
    /// Whether it is a `UnitProp`, which is stored as `unit` or `false` and may be given as `true`.
    pub is_flag: bool,
    /// How bytecode holds it.
    pub packing: Packing,
}

/// How bytecode holds the value of a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    /// As an attribute. Such slots come first among an op's properties, sorted by name.
    Attr,
    /// In the op's dictionary of attributes, as its dialect keeps none among the properties.
    Dictionary,
    /// As a property that is written as its attribute. The properties keep the order of the spec.
    Converted,
    /// As a byte that says whether it is `unit`, and not `false`.
    Flag,
    /// As a number, for a signless integer attribute. One of a single bit takes a byte.
    Int {
        /// The width, at most 64.
        bits: u8,
        /// Whether the number is sign-extended to 64 bits.
        signed: bool,
    },
    /// As a string.
    Str,
    /// As a count and the elements of an array attribute.
    Array(&'static Packing),
    /// As a count and the numbers of a dense array of this width.
    Dense(u8),
    /// As a byte that says whether an array attribute has its one element, and that element.
    Optional(&'static Packing),
    /// In a way that only C++ knows.
    Unknown,
}

/// A named region, or a list of them.
#[derive(Debug)]
pub struct RegionGroup {
    /// The name in the spec.
    pub name: &'static str,
    /// Whether this stands for all remaining regions.
    pub variadic: bool,
    /// What each region must satisfy.
    pub constraint: &'static Constraint,
    /// What each takes and hands back, if the spec says.
    pub body: Option<&'static Body>,
}

/// A named successor, or a list of them.
#[derive(Debug)]
pub struct SuccessorGroup {
    /// The name in the spec.
    pub name: &'static str,
    /// Whether this stands for all remaining successors.
    pub variadic: bool,
}

/// A part of an op that has a type, by its index in [`Op::operands`], [`Op::results`] or [`Op::attrs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// An operand group.
    Operand(u16),
    /// A result group.
    Result(u16),
    /// An attribute slot.
    Attr(u16),
}

/// Where a type comes from when nobody spells it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeSource {
    /// The constraint allows only this type, given as MLIR text.
    Fixed(&'static str),
    /// The type of another part (of its first value, for a group), after each transform in turn.
    From(Part, &'static [Transform]),
}

/// A function from a type to a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transform {
    /// The element type of a shaped or complex type.
    Element,
    /// The element type of a shaped type, or else the type itself.
    ElementOrSelf,
    /// The same shape with this element type, given as MLIR text; for a scalar, that type alone.
    WithElement(&'static str),
    /// The complex type with this element type.
    Complex,
    /// The tensor type with the shape and element type of a memref.
    TensorOfMemRef,
    /// The type in the parameter of this name, of a type that a dialect defines.
    Param(&'static str),
    /// The first thing between the angle brackets of a type whose syntax is C++, less any dimensions; unknown if that is
    /// not a type.
    Bracketed,
    /// The type with this [`Def::name`](super::Def::name), whose one parameter is this type.
    Holder(&'static str),
    /// A type with other sizes than a vector's.
    Resized(&'static Resize),
    /// The element type of a statically shaped type, once for each element. It is the only transform in its list.
    Spread,
    /// The inputs of a function type. It is the only transform in its list.
    Inputs,
    /// The results of a function type. It is the only transform in its list.
    Results,
    /// A Rust function.
    Hook(HookId),
}

impl Transform {
    /// Whether it makes a list of types of one type.
    pub fn gives_a_list(self) -> bool {
        matches!(self, Self::Spread | Self::Inputs | Self::Results)
    }
}

/// A type that is made from the sizes of a vector. An index of a dimension counts from the end if negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Resize {
    /// The vector without this dimension.
    DropDim(i64),
    /// The vector with another size in this dimension.
    SetDim(i64, Size),
    /// The vector of the same elements with these sizes, which are scalable where the second list says so.
    Vector(&'static [Size], &'static [bool]),
    /// The signless integer type of this width.
    Integer(Size),
    /// The vector whose integer elements are this many times as wide.
    Widen(u32),
}

/// The size of a dimension, or else 1, multiplied by `times` and divided by `per`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the formula names them")]
pub struct Size {
    pub dim: Option<i64>,
    pub times: i64,
    pub per: i64,
}

/// One thing that an op does to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Effect {
    /// What is done.
    pub kind: EffectKind,
    /// The values or symbol affected, or `None` for memory at large.
    pub on: Option<Part>,
    /// The name of the resource, such as `DefaultResource` or `AutomaticAllocationScopeResource`.
    pub resource: &'static str,
}

/// What an op does to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EffectKind {
    /// It allocates.
    Allocate,
    /// It frees.
    Free,
    /// It reads.
    Read,
    /// It writes.
    Write,
}

/// The custom form of an op, type or attribute. Where a hook is missing, an op has only the generic form.
#[derive(Clone, Copy, Debug)]
pub enum Syntax {
    /// An op has only the generic form; a type or attribute is just its mnemonic.
    None,
    /// A compiled `assemblyFormat`.
    Format(&'static Format),
    /// A parser and printer written in Rust.
    Custom(HookId),
    /// A type or attribute whose one parameter is the text that follows its mnemonic.
    Verbatim,
}
