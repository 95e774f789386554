//! MLIR's op definition system for Rust.
