//! How large and how deep an input may be. Past a limit the parser refuses it with a located error.

/// How deep types, attributes, locations, dense literals and affine parentheses may nest, through aliases too.
pub const MAX_NESTING: usize = 200;

/// The height of an affine expression's tree. A sum of `n` terms is `n` high.
pub const MAX_AFFINE_DEPTH: usize = 512;

/// How deep parentheses may nest when an affine expression is printed. It leaves room for the attributes around it.
pub const MAX_AFFINE_NESTING: usize = MAX_NESTING - 8;

/// The number of operators and operands in one affine expression.
pub const MAX_AFFINE_SIZE: usize = 100_000;

/// How many bytes the aliases and lists of elements of any input may stand for.
pub const EXPANSION_BASE: usize = 32 << 20;

/// How many more bytes they may stand for, for each byte of the input.
pub const EXPANSION_FACTOR: usize = 64;

/// How many bytes each location may stand for, beyond [`EXPANSION_BASE`] for all, when they are printed without aliases.
pub const LOCATION_ALLOWANCE: usize = 16 << 10;

/// The size in bits of a number written as an integer literal. Converting one takes more than linear time.
pub const MAX_LITERAL_BITS: usize = 1 << 18;

/// How deep regions may nest.
pub const MAX_REGION_NESTING: usize = 256;
