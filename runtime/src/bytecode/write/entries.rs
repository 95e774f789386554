//! Encodes the tables of attributes and types. An entry adds those that it refers to at the end, so nothing recurses.

use std::mem;

use super::buffer::Buffer;
use super::writer::{StoredAttr, Writer};
use crate::bytecode::format::attr_code;
use crate::bytecode::hooks::Support;
use crate::context::{AttrData, Ident, SubElement, TypeData};
use crate::dialect::dialect_of;
use crate::text::parse::Fragments;
use crate::text::print::{Mention, fragment};

/// The part of one table that is encoded.
#[derive(Default)]
struct Table<'a> {
    data: Buffer<'a>,
    /// Each run of entries of one dialect: that dialect, the number of entries, and their sizes.
    runs: Vec<(usize, usize, Buffer<'a>)>,
    len: usize,
}

impl Table<'_> {
    fn add(&mut self, dialect: usize, size: usize, is_encoded: bool) {
        if self.runs.last().is_none_or(|run| run.0 != dialect) {
            self.runs.push((dialect, 0, Buffer::default()));
        }
        if let Some((_, count, sizes)) = self.runs.last_mut() {
            *count += 1;
            sizes.flagged(size, is_encoded);
        }
        self.len += 1;
    }
}

impl<'a> Writer<'a> {
    /// Encodes all that has been referred to. Returns the section that lists the entries and the one that holds them.
    pub(super) fn entries(&mut self, fragments: &mut Fragments) -> Result<[Buffer<'a>; 2], String> {
        let builtin = self.dialects.number(Ident::new(self.cx(), "builtin"));
        let (mut attrs, mut types) = (Table::default(), Table::default());
        while attrs.len < self.attrs.list.len() || types.len < self.types.list.len() {
            mem::swap(&mut self.out, &mut attrs.data);
            while let Some(&entry) = self.attrs.list.get(attrs.len) {
                let start = self.out.len();
                let (dialect, is_encoded) = match entry {
                    StoredAttr::Attr(attr) => self.entry(SubElement::Attr(attr), builtin, fragments)?,
                    StoredAttr::Point { file, line, column } => {
                        self.number(attr_code::FILE_POINT)
                            .number(file.into())
                            .number(line.into())
                            .number(column.into());
                        (builtin, true)
                    }
                };
                attrs.add(dialect, self.out.len() - start, is_encoded);
            }
            mem::swap(&mut self.out, &mut attrs.data);
            mem::swap(&mut self.out, &mut types.data);
            while let Some(&ty) = self.types.list.get(types.len) {
                let start = self.out.len();
                let (dialect, is_encoded) = self.entry(SubElement::Type(ty), builtin, fragments)?;
                types.add(dialect, self.out.len() - start, is_encoded);
            }
            mem::swap(&mut self.out, &mut types.data);
        }
        let mut list = Buffer::default();
        list.count(attrs.len);
        list.count(types.len);
        for (dialect, count, sizes) in attrs.runs.into_iter().chain(types.runs) {
            list.count(dialect);
            list.count(count);
            list.append(sizes);
        }
        attrs.data.append(types.data);
        Ok([list, attrs.data])
    }

    /// Writes one entry. Returns the number of its dialect, and whether that has an encoding for it.
    fn entry(
        &mut self,
        element: SubElement,
        builtin: usize,
        fragments: &mut Fragments,
    ) -> Result<(usize, bool), String> {
        let cx = self.cx();
        self.expansion.admit(cx, element)?;
        let (def, opaque) = match element {
            SubElement::Attr(attr) => match *attr.data(cx) {
                AttrData::Dialect { def, .. } => (Some(def), None),
                AttrData::Opaque { dialect, .. } => (None, Some(dialect)),
                _ if self.builtin_attr(attr) => return Ok((builtin, true)),
                _ => (None, None),
            },
            SubElement::Type(ty) => match *ty.data(cx) {
                TypeData::Dialect { def, .. } => (Some(def), None),
                TypeData::Opaque { dialect, .. } => (None, Some(dialect)),
                _ if self.builtin_type(ty) => return Ok((builtin, true)),
                _ => (None, None),
            },
            SubElement::Location(_) => unreachable!("a location is listed as an attribute"),
        };
        let declared = def.map(|def| dialect_of(cx.catalog.def(def).schema.name));
        let is_encoded = declared.is_some_and(|dialect| self.own_encoding(dialect, element));
        if !is_encoded {
            self.text(element, fragments)?;
        }
        let dialect = declared.map(|name| Ident::new(cx, name)).or(opaque);
        Ok((dialect.map_or(builtin, |name| self.dialects.number(name)), is_encoded))
    }

    /// Lets the hooks of `dialect` write `element`, and says whether they did.
    fn own_encoding(&mut self, dialect: &str, element: SubElement) -> bool {
        let Some(hooks) = Support::of(self.cx(), dialect).hooks else { return false };
        let before = mem::take(&mut self.out);
        let is_written = match element {
            SubElement::Type(ty) => hooks.write_type(self, ty),
            SubElement::Attr(attr) => hooks.write_attr(self, attr),
            SubElement::Location(_) => false,
        };
        let written = mem::replace(&mut self.out, before);
        if is_written {
            self.out.append(written);
        }
        is_written
    }

    fn text(&mut self, element: SubElement, fragments: &mut Fragments) -> Result<(), String> {
        let cx = self.cx();
        let text = fragment(cx, element, &mut |mention| match mention {
            Mention::Distinct(attr) => self.attr_number(attr),
            Mention::Resource(key) => self.resources.number(key),
        });
        // The API can make what no text spells, such as an opaque attribute with brackets that do not match.
        let parsed = fragments.parse(cx, &text, matches!(element, SubElement::Type(_)));
        let problem = match &parsed {
            Err(error) => error.message(),
            Ok(_) if text.contains('\0') => "it has a null character",
            Ok(_) => {
                self.out.bytes(text.into_bytes());
                self.out.byte(0);
                return Ok(());
            }
        };
        Err(format!("the text `{text:.80}` would not read back: {problem}"))
    }
}
