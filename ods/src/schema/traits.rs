//! Traits and interfaces, as an op, type or attribute lists them.

use super::{Composite, Counting, Flow, HookId, OpPred, Requirement};

/// One entry in a list of traits.
#[derive(Debug)]
pub struct Trait {
    /// The name under which it can be queried: that of its record or class, such as `AllTypesMatch`.
    pub name: &'static str,
    /// What it demands.
    pub rule: Rule,
}

/// What a trait demands of an op.
#[derive(Clone, Copy, Debug)]
pub enum Rule {
    /// Nothing: it is there to be queried.
    Marker,
    /// Whatever the runtime asks of this trait.
    Native(NativeTrait),
    /// The parent op has one of these full names.
    Parent(&'static [&'static str]),
    /// Some enclosing op has one of these full names.
    Ancestor(&'static [&'static str]),
    /// Each non-empty region ends with the op of this full name, which the custom form may leave out. `SingleBlock` is
    /// listed before it.
    ImplicitTerminator(&'static str),
    /// A relation between the op's parts, with the words that follow `failed to verify that`.
    Holds(&'static str, &'static OpPred),
    /// A relation with a message of its own, which is checked after all other rules.
    Requires(&'static Requirement),
    /// Nothing to verify: the custom form names the results so, with one name for each group.
    ResultNames(&'static [&'static str]),
    /// Nothing to verify: in the op's regions, the custom form may leave out the prefix of this dialect.
    DefaultDialect(&'static str),
    /// Nothing to verify: the custom form can only write an op of which this holds, for the reason in these words.
    Assumed(&'static str, &'static OpPred),
    /// The operands of a composite argument suit its attribute.
    Composite(&'static Composite),
    /// Control goes through the op's regions in this way.
    Flow(&'static Flow),
    /// The terminator hands on only the first of these operand groups. The second says whether control stays in the
    /// parent.
    HandsOn(Option<u16>, Option<u16>),
    /// The loop counts in this way.
    Counts(&'static Counting),
    /// The call names an op of this full name, whose type it matches.
    Calls(&'static str),
    /// The dynamic sizes of the op's memref are this operand group.
    SizedBy(u16),
    /// The op's memref has the sizes of this operand.
    SizedLike(u16),
    /// A Rust function accepts the op.
    Verify(HookId),
    /// Nothing to verify: the op folds by this law.
    Law(super::Law),
    /// Nothing to verify: the op may be speculated if this is known, which these words say.
    Speculates(&'static str, &'static super::Safety),
    /// The hook is an implementation of an interface, whose own verifier must accept the op.
    Interface(HookId),
}

impl Rule {
    /// The relation between the op's parts that it demands.
    pub fn relation(self) -> Option<&'static OpPred> {
        match self {
            Self::Holds(_, pred) | Self::Requires(&Requirement { pred, .. }) => Some(pred),
            _ => None,
        }
    }
}

macro_rules! native_traits {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// A trait whose meaning the runtime knows. Each has the name that it has in a spec.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum NativeTrait {
            $($(#[$doc])* $name,)*
        }

        impl NativeTrait {
            /// The trait's name in a spec.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }

            /// The trait with this name in a spec.
            #[doc(hidden)]
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($name) => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

native_traits! {
    /// The op ends a block.
    Terminator,
    /// The op is a terminator that hands all its operands to its parent.
    ReturnLike,
    /// The blocks of the op's regions need no terminator.
    NoTerminator,
    /// Each region has at most one block.
    SingleBlock,
    /// No region has arguments.
    NoRegionArguments,
    /// Nothing in the op's regions uses a value from outside.
    IsolatedFromAbove,
    /// The op's regions are graphs: a value may be used before it is defined.
    HasOnlyGraphRegion,
    /// The op decides in C++ which of its regions are graphs, so each may be one.
    RegionKindInterface,
    /// The op's regions may run in parallel.
    HasParallelRegion,
    /// The op defines a symbol, named by its `sym_name` attribute.
    Symbol,
    /// The op's one block holds symbols with distinct names.
    SymbolTable,
    /// Values defined at the top of the op's regions are valid affine symbols.
    AffineScope,
    /// If the op has no effects, its results are affine symbols when its operands are, even though it may trap.
    AffineOp,
    /// The op's results are affine dimensions when its operands are.
    AffineFunction,
    /// The loop's induction variables are affine dimensions.
    AffineLoop,
    /// Stack allocations in the op's regions end with the op.
    AutomaticAllocationScope,
    /// The op's results depend on which op holds it, so it is neither moved into another nor merged with an op there.
    DependsOnParent,
    /// The layouts of the op's memrefs may be normalized.
    MemRefsNormalizable,
    /// The order of the operands does not matter.
    Commutative,
    /// Applying the op twice is the same as applying it once.
    Idempotent,
    /// Applying the op twice gives back the operand.
    Involution,
    /// The op's one result is a constant: what its folder gives, or else its sole attribute.
    ConstantLike,
    /// The op's dialect builds constants as this op, if it has no hook for that.
    ConstantMaterializer,
    /// On vectors and tensors, the op works on each element alone.
    Elementwise,
    /// The elementwise op also accepts scalars.
    Scalarizable,
    /// The elementwise op also accepts vectors.
    Vectorizable,
    /// The elementwise op also accepts tensors.
    Tensorizable,
    /// All operands have one type.
    SameTypeOperands,
    /// All operands have compatible shapes.
    SameOperandsShape,
    /// All operands have one element type.
    SameOperandsElementType,
    /// All operands and results have one element type and compatible shapes.
    SameOperandsAndResultType,
    /// All operands and results have compatible shapes.
    SameOperandsAndResultShape,
    /// All operands and results have one element type.
    SameOperandsAndResultElementType,
    /// All ranked operands and results have one rank.
    SameOperandsAndResultRank,
    /// The results have the shape to which the operands broadcast.
    ResultsBroadcastableShape,
    /// Every result is `i1` or a container of it.
    ResultsAreBoolLike,
    /// Every result is a float or a container of floats.
    ResultsAreFloatLike,
    /// Every result is a signless integer, an index or a container of them.
    ResultsAreSignlessIntegerLike,
    /// The `operandSegmentSizes` attribute divides the operands among their groups.
    AttrSizedOperandSegments,
    /// The `resultSegmentSizes` attribute divides the results among their groups.
    AttrSizedResultSegments,
    /// All variadic operand groups have one size.
    SameVariadicOperandSize,
    /// All variadic result groups have one size.
    SameVariadicResultSize,
    /// The op also has the memory effects of the ops in its regions.
    RecursiveMemoryEffects,
    /// Running the op where it would not have run is never undefined behaviour.
    AlwaysSpeculatable,
    /// The op may be speculated if all ops in its regions may.
    RecursivelySpeculatable,
}
