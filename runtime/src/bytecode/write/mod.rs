//! Writes a file: first the ops, which number all that they refer to, and then the tables of those things.

mod buffer;
mod builtin;
mod entries;
mod ops;
mod properties;
mod resources;
mod use_orders;
mod writer;

use std::io::{self, BufWriter, Write};

pub use self::writer::Writer;

use self::buffer::Buffer;
use self::ops::{OpWriter, refusal};
use self::resources::Resources;
use super::format::{MAGIC, VERSION, section, since};
use super::hooks::Support;
use super::limits;
use crate::context::{Diagnostic, Ident};
use crate::dialect::OpKind;
use crate::ir::{Ir, Op};
use crate::support::limits::EXPANSION;
use crate::text::parse::Fragments;

const PRODUCER: &str = concat!("opsmith ", env!("CARGO_PKG_VERSION"), "\0");

/// A whole file of bytecode, ready to be written. It borrows the large constants of its IR and holds no copy of them.
pub struct Encoded<'a>(Buffer<'a>);

crate::support::debug_by_name!(Encoded<'_>);

impl Encoded<'_> {
    /// Writes the file to `output`, which needs no buffer of its own.
    ///
    /// # Errors
    /// If `output` fails.
    pub fn write_to(&self, output: &mut dyn Write) -> io::Result<()> {
        let mut output = BufWriter::new(output);
        self.0.write_to(&mut output)?;
        output.flush()
    }

    /// The bytes of the file.
    pub fn to_vec(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.0.len());
        self.0.write_to(&mut bytes).expect("writing to memory succeeds");
        bytes
    }
}

/// Encodes `op` and all within it in this version of the format, which is usually [`VERSION`]. It does not verify.
///
/// # Errors
/// If the file could not hold all of it, or could not be read back. That is so if `op` has results or uses a value from
/// outside, if the version is too old for some property, or if the IR exceeds a limit of the reader.
pub fn encode(ir: &Ir, op: impl Into<Op>, version: u64) -> Result<Encoded<'_>, Diagnostic> {
    let op = op.into();
    if version > VERSION {
        return Err(refusal(ir, op, &format!("version {version} is newer than the current version {VERSION}")));
    }
    file(OpWriter::write(ir, op, version)?).map(Encoded).map_err(|problem| refusal(ir, op, &problem))
}

fn file(OpWriter { mut w, kinds, properties, .. }: OpWriter<'_>) -> Result<Buffer<'_>, String> {
    let ops = std::mem::take(&mut w.out);
    let op_names = w.op_names(&kinds);
    let mut fragments = Fragments::for_drafts();
    let [entry_sizes, entries] = w.entries(&mut fragments)?;
    let resources = w.resources()?;
    let mut dialects = w.dialects()?;
    dialects.append(op_names);

    let mut file = Buffer::default();
    file.bytes(MAGIC);
    file.number(w.version);
    file.bytes(PRODUCER.as_bytes());
    file.section(section::DIALECTS, dialects);
    file.section(section::ENTRY_SIZES, entry_sizes);
    file.section(section::ENTRIES, entries);
    file.section(section::OPS, ops);
    let mut all_padding = 0;
    if let Some(Resources { list, data, alignment, padding }) = resources {
        file.section(section::RESOURCE_SIZES, list);
        all_padding = padding + file.aligned_section(section::RESOURCES, data, alignment);
    }
    file.section(section::STRINGS, w.strings());
    if w.version >= since::PROPERTIES {
        file.section(section::PROPERTIES, properties.into_section());
    }
    if all_padding > EXPANSION.of(file.len() - all_padding) {
        return Err(format!("the alignments of the resources need {all_padding} bytes of padding"));
    }
    let fits = w.expansion.fits(file.len()) && fragments.expanded() <= EXPANSION.of(file.len());
    if fits { Ok(file) } else { Err(limits::too_large()) }
}

impl<'a> Writer<'a> {
    fn op_names(&mut self, kinds: &[OpKind]) -> Buffer<'a> {
        let cx = self.cx();
        let mut split = |kind: &OpKind| {
            // The reader puts no dot before an empty rest.
            let name = kind.name(cx);
            let (dialect, rest) = name.split_once('.').filter(|it| !it.1.is_empty()).unwrap_or((name, ""));
            self.expansion.add(dialect.len());
            let rest = self.string_number(Ident::new(cx, rest));
            (self.dialects.number(Ident::new(cx, dialect)), rest, kind.is_registered(cx))
        };
        let names: Vec<_> = kinds.iter().map(&mut split).collect();
        let mut out = Buffer::default();
        if self.version >= since::OP_NAME_COUNT {
            out.count(names.len());
        }
        for run in names.chunk_by(|a, b| a.0 == b.0) {
            out.count(run[0].0);
            out.count(run.len());
            for &(_, rest, is_registered) in run {
                if self.version < since::PROPERTIES { out.count(rest) } else { out.flagged(rest, is_registered) }
            }
        }
        out
    }

    fn dialects(&mut self) -> Result<Buffer<'a>, String> {
        let (cx, mut out) = (self.cx(), Buffer::default());
        out.count(self.dialects.list.len());
        for dialect in std::mem::take(&mut self.dialects.list) {
            let (name, version) = (self.string_number(dialect), Support::of(cx, dialect.as_str(cx)).version);
            if self.version >= since::DIALECT_VERSIONS {
                out.flagged(name, version > 0);
            } else if version == 0 {
                out.count(name);
            } else {
                return Err(format!("version 0 cannot hold the version of dialect '{}'", dialect.as_str(cx)));
            }
            if version > 0 {
                let mut contents = Buffer::default();
                contents.number(version);
                out.section(section::DIALECT_VERSION, contents);
            }
        }
        Ok(out)
    }

    fn strings(&self) -> Buffer<'a> {
        let (cx, mut out) = (self.cx(), Buffer::default());
        let strings = self.strings.list.iter().map(|string| string.as_bytes(cx));
        out.count(strings.len());
        strings.clone().rev().for_each(|string| out.count(string.len() + 1));
        for string in strings {
            out.bytes(string);
            out.byte(0);
        }
        out
    }
}
