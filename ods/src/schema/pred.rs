//! Constraints as data.

use super::{Comparison, Enum, HookId, Part, Quantity, Transform};

/// A predicate with the words that messages use for it.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Constraint {
    /// What it asks for, such as `32-bit signless integer`.
    pub summary: &'static str,
    /// The test.
    pub pred: &'static Pred,
}

/// The integers from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The least.
    pub min: i64,
    /// The greatest.
    pub max: i64,
}

impl Bounds {
    /// Only `value`.
    pub const fn exactly(value: i64) -> Bounds {
        Bounds { min: value, max: value }
    }

    /// Whether `value` lies within the bounds.
    pub fn contains(self, value: i64) -> bool {
        self.min <= value && value <= self.max
    }

    /// The bounds for numbers that need not fit an `i64`. Its least and greatest value stand for no bound, unless both
    /// bounds are that value.
    pub fn widened(self) -> (i128, i128) {
        let widen =
            |bound: i64, end: i64, open: i128| if bound == end && self.min != self.max { open } else { bound.into() };
        (widen(self.min, i64::MIN, i128::MIN), widen(self.max, i64::MAX, i128::MAX))
    }

    /// Whether `value` lies within the [`widened`](Self::widened) bounds.
    pub fn contains_wide(self, value: i128) -> bool {
        let (min, max) = self.widened();
        min <= value && value <= max
    }

    /// As [`contains_wide`](Self::contains_wide). No bounds contain a NaN.
    pub fn contains_float(self, value: f64) -> bool {
        !value.is_nan() && [value.floor(), value.ceil()].into_iter().all(|it| self.contains_wide(it as i128))
    }
}

/// A test of a type, an attribute or a region. A leaf is false of a subject that it does not apply to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pred {
    /// All hold; true when empty.
    All(&'static [Pred]),
    /// At least one holds; false when empty.
    Any(&'static [Pred]),
    /// This does not hold.
    Not(&'static Pred),
    /// A Rust function. Where it is missing the answer is unknown, and nothing is refused for it.
    Hook(HookId),
    /// Something that the spec asks for and that cannot be tested; the answer is unknown.
    Unknown,
    /// The very type or attribute that this MLIR text gives.
    Is(&'static str),
    /// A type or attribute that a dialect defines, by its [`Def::name`](super::Def::name).
    Def(&'static str),
    /// A type that the text form gives this name, whether or not a spec defines it; for `d.`, any type of the dialect.
    Spelled(&'static str),
    /// A type whose [`Transform::Bracketed`] satisfies this; unknown if it has none.
    Bracketed(&'static Pred),
    /// A type or attribute with the interface of this name.
    Interface(&'static str),
    /// A type or attribute of a dialect whose parameter of this name satisfies this; an integer does so as an element.
    Param(&'static str, &'static Pred),

    /// A builtin type of this kind.
    Type(TypeKind),
    /// An integer or float type with this many bits.
    Width(Bounds),
    /// An integer type of this signedness.
    Signedness(Signedness),
    /// A shaped or complex type whose element type satisfies this.
    Element(&'static Pred),
    /// A tuple type whose members all satisfy this.
    Members(&'static Pred),
    /// A tuple type whose members, with nested tuples flattened, all satisfy this.
    NestedMembers(&'static Pred),
    /// A ranked type with this many dimensions.
    Rank(Bounds),
    /// A ranked type with no dynamic dimension.
    StaticShape,
    /// A statically shaped type with this many elements.
    ElementCount(Bounds),
    /// A ranked type whose dimension at this index, counted from the end if negative, has this size.
    Dim(i64, Bounds),
    /// A vector type with a scalable dimension.
    Scalable,
    /// A vector type whose dimensions are all scalable.
    AllScalable,
    /// A ranked type whose dimensions, as integer elements, all satisfy this.
    Dims(&'static Pred),
    /// A ranked memref whose layout can be written as strides.
    Strided,
    /// A ranked memref with the identity layout.
    IdentityLayout,

    /// A builtin attribute of this kind.
    Attr(AttrKind),
    /// An attribute whose type satisfies this; for a dense array, its element type.
    AttrType(&'static Pred),
    /// A type attribute that holds a type satisfying this.
    HeldType(&'static Pred),
    /// An integer attribute, or any element of a dense array, with this value.
    Value(Bounds),
    /// An integer attribute or element that is a power of two.
    PowerOfTwo,
    /// An integer attribute or element that is a value of this enum.
    Case(&'static Enum),
    /// An array, dense array or string with this many elements.
    Len(Bounds),
    /// An array or dense array whose elements all satisfy this.
    Each(&'static Pred),
    /// An array or dense array that has an element at this index, which satisfies this.
    Nth(u32, &'static Pred),
    /// An array or dense array of numbers in rising order; strictly so if true.
    Sorted(bool),
    /// An array or dense array in which no element occurs twice.
    Distinct,
    /// Dense elements that are all one value.
    Splat,

    /// A region with this many blocks.
    Blocks(Bounds),
}

impl Pred {
    /// The predicates directly inside this one.
    pub fn children(&self) -> &'static [Pred] {
        match *self {
            Pred::All(children) | Pred::Any(children) => children,
            Pred::Not(child)
            | Pred::Param(_, child)
            | Pred::Bracketed(child)
            | Pred::Element(child)
            | Pred::Members(child)
            | Pred::NestedMembers(child)
            | Pred::Dims(child)
            | Pred::AttrType(child)
            | Pred::HeldType(child)
            | Pred::Each(child)
            | Pred::Nth(_, child) => std::slice::from_ref(child),
            _ => &[],
        }
    }

    /// Whether it nests at most `depth` deep and has few enough tests. Each adds 1 to `size`, which may reach `most`.
    pub fn is_within(&self, depth: usize, most: usize, size: &mut usize) -> bool {
        *size += 1;
        *size <= most && self.children().iter().all(|child| depth > 0 && child.is_within(depth - 1, most, size))
    }
}

/// The builtin kinds of type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is named after its type")]
pub enum TypeKind {
    Integer,
    Index,
    Float,
    Complex,
    Function,
    None,
    Tuple,
    Vector,
    RankedTensor,
    UnrankedTensor,
    MemRef,
    UnrankedMemRef,
    Opaque,
}

/// The builtin kinds of attribute. A boolean is an integer of type `i1`, and a flat symbol reference is also a symbol
/// reference; no other two overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is named after its attribute")]
pub enum AttrKind {
    Unit,
    Integer,
    Float,
    String,
    Type,
    Array,
    Dictionary,
    SymbolRef,
    FlatSymbolRef,
    AffineMap,
    IntegerSet,
    DenseArray,
    DenseElements,
    SparseElements,
    DenseResource,
    StridedLayout,
    Distinct,
    Location,
    Opaque,
}

/// How an integer type is to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`: each op decides.
    Signless,
    /// `si32`.
    Signed,
    /// `ui32`.
    Unsigned,
}

/// A test that relates the parts of an op. It holds of a group that has no values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OpPred {
    /// All hold; true when empty.
    All(&'static [OpPred]),
    /// At least one holds; false when empty.
    Any(&'static [OpPred]),
    /// This does not hold.
    Not(&'static OpPred),
    /// A Rust function. Where it is missing the answer is unknown.
    Hook(HookId),
    /// Something that cannot be tested.
    Unknown,
    /// The type of each value of the part satisfies this.
    TypeOf(Part, &'static Pred),
    /// The types of all values of these parts agree in this respect.
    Same(Aspect, &'static [Part]),
    /// The two parts have as many values as each other, with the same types in order.
    SameTypeLists(Part, Part),
    /// The second part's type is the first's after each transform in turn.
    Derived(Part, Part, &'static [Transform]),
    /// The two numbers compare so; unknown if the op lacks one.
    Compare(Comparison, &'static Quantity, &'static Quantity),
    /// The attribute in this slot satisfies this; unknown if it is absent.
    AttrIs(u16, &'static Pred),
    /// The region with this index has a block.
    HasBlock(u16),
}

/// What is compared between types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aspect {
    /// The whole type.
    Type,
    /// The element type, or the type itself if it has no shape.
    ElementType,
    /// The size of every dimension.
    Shape,
    /// The number of dimensions.
    Rank,
    /// The number of elements.
    ElementCount,
    /// The rank and the sizes, where both types give them.
    CompatibleShape,
    /// The memory space of a memref.
    MemorySpace,
}
