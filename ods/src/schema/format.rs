//! A compiled `assemblyFormat`.

/// The custom form of an op, type or attribute, as a program for the runtime's parser and printer.
#[derive(Debug)]
pub struct Format {}
