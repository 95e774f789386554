//! Compiles and runs the Rust in the docs.

#[cfg(all(doctest, feature = "default"))]
#[doc = include_str!("../../docs/ir.md")]
struct TheIr;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/interfaces.md")]
struct Interfaces;

#[cfg(doctest)]
#[doc = include_str!("../../docs/functions.md")]
struct Functions;

#[cfg(doctest)]
#[doc = include_str!("../../docs/bytecode.md")]
struct Bytecode;

#[cfg(all(doctest, feature = "default"))]
#[doc = include_str!("../../docs/dataflow.md")]
struct Dataflow;

#[cfg(all(doctest, feature = "default"))]
#[doc = include_str!("../../docs/running.md")]
struct Running;

#[cfg(doctest)]
#[doc = include_str!("../../docs/passes.md")]
struct Passes;

#[cfg(all(doctest, feature = "default"))]
#[doc = include_str!("../../docs/generated-tests.md")]
struct GeneratedTests;

#[cfg(all(doctest, feature = "default"))]
#[doc = include_str!("../../docs/conversion.md")]
struct Conversion;
