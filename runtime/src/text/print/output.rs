//! Writes out a printer's buffer, replacing its markers and adding the definitions that they refer to.

use super::Printer;
use super::aliases::{Alias, Aliases};
use super::attrs::Elision;
use super::marker::{self, Kind, Marker};
use crate::context::external_resources::{Entry, Group};
use crate::context::{Attr, AttrData, Context, Ident, SubElement};
use hashbrown::{HashMap, HashSet};
use std::io::{self, BufWriter, Write};

const CHUNK: usize = 1 << 16;

impl Printer<'_> {
    /// Writes the text to `out`. If the printer uses aliases, their definitions and the resources surround it, so the
    /// text should end with a newline.
    pub(crate) fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_parts(out, CHUNK, self.uses_aliases, self.uses_aliases)
    }

    /// The text that [`write_to`](Self::write_to) writes.
    pub(crate) fn finish(self) -> String {
        self.to_text(self.uses_aliases, self.uses_aliases)
    }

    /// The text with or without its aliases, and without resources, to try how it is read.
    pub(crate) fn draft(&self, defines_aliases: bool) -> String {
        self.to_text(defines_aliases, false)
    }

    fn to_text(&self, defines_aliases: bool, has_metadata: bool) -> String {
        let mut bytes = Vec::with_capacity(self.buffers().map(<[u8]>::len).sum());
        self.write_parts(&mut bytes, 0, defines_aliases, has_metadata).expect("writing to memory succeeds");
        String::from_utf8(bytes).expect("only markers are not UTF-8")
    }

    fn write_parts(
        &self,
        out: &mut dyn Write,
        buffered: usize,
        defines_aliases: bool,
        has_metadata: bool,
    ) -> io::Result<()> {
        let aliases = if defines_aliases { Aliases::collect(self.cx, self.buffers()) } else { Aliases::default() };
        let mut output = Output {
            cx: self.cx,
            out: BufWriter::with_capacity(buffered, out),
            aliases: &aliases,
            distinct_ids: HashMap::new(),
            resources: Vec::new(),
            spare_buffer: Vec::new(),
        };
        aliases.list.iter().filter(|alias| !alias.is_deferred).try_for_each(|alias| output.definition(alias))?;
        self.buffers().try_for_each(|buffer| output.write(buffer, 0))?;
        aliases.list.iter().filter(|alias| alias.is_deferred).try_for_each(|alias| output.definition(alias))?;
        if has_metadata {
            output.metadata()?;
        }
        output.out.flush()
    }
}

struct Output<'a> {
    cx: &'a Context,
    out: BufWriter<&'a mut dyn Write>,
    aliases: &'a Aliases<'a>,
    distinct_ids: HashMap<Attr, usize>,
    /// The key of each reference to a resource, in the order of the text.
    resources: Vec<Ident>,
    spare_buffer: Vec<u8>,
}

impl<'a> Output<'a> {
    fn write(&mut self, buffer: &[u8], depth: usize) -> io::Result<()> {
        for (text, marker) in marker::pieces(buffer) {
            self.out.write_all(text)?;
            if let Some(marker) = marker {
                self.replace(marker, depth)?;
            }
        }
        Ok(())
    }

    /// Writes what `print` prints.
    fn print(
        &mut self,
        depth: usize,
        print: impl for<'p> FnOnce(&'p mut Printer<'a>) -> &'p mut Printer<'a>,
    ) -> io::Result<()> {
        let mut printer = Printer::new(self.cx);
        (printer.buffer, printer.uses_aliases, printer.depth) = (std::mem::take(&mut self.spare_buffer), true, depth);
        print(&mut printer);
        self.write(&printer.buffer, depth + 1)?;
        printer.buffer.clear();
        self.spare_buffer = printer.buffer;
        Ok(())
    }

    fn replace(&mut self, marker: Marker, depth: usize) -> io::Result<()> {
        let cx = self.cx;
        match marker.kind {
            Kind::Attr | Kind::Type | Kind::Location => match self.aliases.find(marker.element()) {
                Some(alias) => self.alias(alias),
                None => self.print(depth, |p| p.unaliased(marker)),
            },
            Kind::HiddenAttr | Kind::HiddenType => Ok(()),
            Kind::DistinctId => {
                let next = self.distinct_ids.len();
                write!(self.out, "{}", self.distinct_ids.entry(marker.attr()).or_insert(next))
            }
            Kind::Resource => {
                if let AttrData::DenseResource { key, .. } = *marker.attr().data(cx) {
                    self.resources.push(key);
                }
                Ok(())
            }
            Kind::Hex => self.hex(&super::dense::hex_data(cx, marker.attr())),
        }
    }

    fn alias(&mut self, alias: &Alias<'_>) -> io::Result<()> {
        self.out.write_all(if matches!(alias.element, SubElement::Type(_)) { b"!" } else { b"#" })?;
        self.out.write_all(alias.name.as_bytes())?;
        if alias.name.ends_with(|last: char| last.is_ascii_digit()) {
            // Without this separator, the suffix would run into the digit that the name ends with, and two aliases
            // could clash.
            self.out.write_all(b"_")?;
        }
        if alias.number == 0 { Ok(()) } else { self.out.write_all(itoa::Buffer::new().format(alias.number).as_bytes()) }
    }

    fn definition(&mut self, alias: &Alias<'_>) -> io::Result<()> {
        self.alias(alias)?;
        self.print(0, |p| p.text(" = ").in_place(alias.element).text("\n"))
    }

    fn hex(&mut self, bytes: &[u8]) -> io::Result<()> {
        let digit = |nibble: u8| nibble + if nibble < 10 { b'0' } else { b'A' - 10 };
        let mut digits = Vec::new();
        for chunk in bytes.chunks(CHUNK) {
            digits.clear();
            digits.extend(chunk.iter().map(|byte| [digit(byte >> 4), digit(byte & 15)]));
            self.out.write_all(digits.as_flattened())?;
        }
        Ok(())
    }

    /// Writes the `{-# … #-}` at the end of a file, unless it would be empty.
    fn metadata(&mut self) -> io::Result<()> {
        let cx = self.cx;
        let mut seen = HashSet::new();
        let blobs = self
            .resources
            .iter()
            .filter(|&&key| seen.insert(key))
            .filter_map(|&key| Some((key, Entry::Blob(cx.resource(key)?))));
        let builtin = Group { name: Ident::new(cx, "builtin"), entries: blobs.collect() };
        let external = cx.external_resources.iter().map(|(_, group)| group.clone()).collect();
        let mut sections = vec![("dialect_resources", vec![builtin]), ("external_resources", external)];
        sections.iter_mut().for_each(|(_, groups)| groups.retain(|group| !group.entries.is_empty()));
        sections.retain(|(_, groups)| !groups.is_empty());
        if sections.is_empty() {
            return Ok(());
        }
        self.out.write_all(b"\n{-#")?;
        self.lines(1, &sections, |output, (name, groups)| {
            write!(output.out, "{name}: {{")?;
            output.lines(2, groups, |output, group| {
                output.print(0, |p| p.text(group.name.as_str(cx)).text(": {"))?;
                output.lines(3, &group.entries, |output, (key, entry)| output.resource(*key, entry))?;
                output.out.write_all(b"\n    }")
            })?;
            output.out.write_all(b"\n  }")
        })?;
        self.out.write_all(b"\n#-}\n")
    }

    /// Writes each item on a new line, with commas between them.
    fn lines<T>(
        &mut self,
        indent: usize,
        items: &[T],
        mut write: impl FnMut(&mut Self, &T) -> io::Result<()>,
    ) -> io::Result<()> {
        for (index, item) in items.iter().enumerate() {
            write!(self.out, "{}\n{}", if index == 0 { "" } else { "," }, "  ".repeat(indent))?;
            write(self, item)?;
        }
        Ok(())
    }

    fn resource(&mut self, key: Ident, entry: &Entry) -> io::Result<()> {
        let cx = self.cx;
        self.print(0, |p| p.keyword_or_string(key.as_bytes(cx)).text(": "))?;
        match entry {
            Entry::Bool(value) => write!(self.out, "{value}"),
            Entry::String(text) => self.print(0, |p| p.string(text.as_bytes(cx))),
            Entry::Blob(blob) => {
                self.out.write_all(b"\"0x")?;
                self.hex(&blob.alignment().to_le_bytes())?;
                self.hex(blob.bytes())?;
                self.out.write_all(b"\"")
            }
        }
    }
}

impl Printer<'_> {
    pub(super) fn in_place(&mut self, element: SubElement) -> &mut Self {
        match element {
            SubElement::Type(ty) => self.type_in_place(ty),
            SubElement::Attr(attr) => self.attr_in_place(attr, Elision::Never),
            SubElement::Location(location) => self.location(location),
        }
    }

    fn unaliased(&mut self, marker: Marker) -> &mut Self {
        if marker.kind == Kind::Location
            && let AttrData::Location(data) = marker.attr().data(self.cx)
        {
            return self.nested(|p| p.location_data(data));
        }
        self.in_place(marker.element())
    }
}
