//! The limits that keep an input from hanging a tool, exhausting its memory or overflowing its stack.
//!
//! Past a limit the parser refuses the input with a located error, and a pass leaves the work undone. `docs/limits.md`
//! states those that a user may meet.

/// A limit that grows with the input: `base`, plus `per_unit` for each byte or op.
pub struct Allowance {
    pub base: usize,
    pub per_unit: usize,
}

impl Allowance {
    pub fn of(&self, units: usize) -> usize {
        units.saturating_mul(self.per_unit).saturating_add(self.base)
    }

    /// The allowance for one of this many parts of an input.
    pub fn divided(&self, parts: usize) -> Self {
        Self { base: self.base.div_ceil(parts), per_unit: self.per_unit }
    }
}

/// How deep types, attributes, locations, dense literals and affine parentheses may nest, through aliases too.
pub const MAX_NESTING: usize = 200;

/// The height of an affine expression's tree. A sum of `n` terms is `n` high.
pub const MAX_AFFINE_DEPTH: usize = 512;

/// How deep parentheses may nest when an affine expression is printed. It leaves room for the attributes around it.
pub const MAX_AFFINE_NESTING: usize = MAX_NESTING - 8;

/// The number of operators and operands in one affine expression.
pub const MAX_AFFINE_SIZE: usize = 100_000;

/// How many bytes of text an input may stand for, by its own bytes: when its aliases and lists of elements are expanded,
/// or its locations are printed without aliases.
pub const EXPANSION: Allowance = Allowance { base: 32 << 20, per_unit: 64 };

/// The size in bits of a number written as an integer literal. Converting one takes more than linear time.
pub const MAX_LITERAL_BITS: usize = 1 << 18;

/// How deep regions may nest.
pub const MAX_REGION_NESTING: usize = 256;

/// How often something costly is tried and fails before it is given up: reading one op, type or attribute in yet another
/// way, inlining one large callee at yet another call, or following a chain of casts yet another step.
pub const MAX_ATTEMPTS: usize = 256;

/// How many types or attributes that a spec gives as text may be parsed one within another. Parsing one checks its
/// constraints, which may name the next.
pub const MAX_OPEN_TEXTS: usize = 16;

/// How many rewrites one run of the greedy driver may make, by the number of ops.
pub const REWRITES: Allowance = Allowance { base: 10_000, per_unit: 32 };

/// How many patterns of a conversion may apply in a row, each to an op that the one before left.
#[cfg(feature = "convert")]
pub const MAX_LOWERING_STEPS: usize = 1000;

/// How many bytes of constants it may compute, by the bytes of those in the input. None is ever freed.
pub const FOLDED_BYTES: Allowance = Allowance { base: 64 << 20, per_unit: 16 };

/// How often the fact about one value may change before the dataflow solver gives it up.
pub const MAX_FACT_CHANGES: usize = 16;

/// How many ops the inliner may copy, by the number of ops.
pub const INLINED_OPS: Allowance = Allowance { base: 100_000, per_unit: 16 };

/// How many of the values that an affine operand is computed from are looked at, as each op of a chain may ask about all
/// before it. The verifier refuses an operand that takes more.
pub const MAX_AFFINE_SOURCES: usize = 4096;

/// The same for a rewrite, which gives up much sooner.
pub const MAX_AFFINE_SOURCES_IN_REWRITES: usize = 256;

/// How many literals, regexes and variables one `CHECK` pattern may have.
#[cfg(feature = "testing")]
pub const MAX_PATTERN_STEPS: usize = 1000;

/// How many bytes may be looked at to match one `CHECK` pattern that has choices or refers back, by those of the output.
#[cfg(feature = "testing")]
pub const SEARCHED_BYTES: Allowance = Allowance { base: 8 << 20, per_unit: 64 };
