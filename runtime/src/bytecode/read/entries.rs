//! Decodes the tables of attributes and types.
//!
//! An entry may refer to any other. One that needs an entry that is not decoded yet waits for the next round. So nothing
//! recurses, each round finishes at least one more level of nesting, and a round that finishes nothing has found a cycle.

use super::cursor::{Cursor, ReadError, ReadResult};
use super::dialects::Dialect;
use super::reader::{EntryId, Reader, StoredAttr, Tables};
use crate::bytecode::format::attr_code;
use crate::bytecode::limits::{self, Expansion};
use crate::context::{LocationFile, SubElement};
use crate::support::limits::MAX_NESTING;
use crate::text::parse::Fragments;

/// Twice the limit on nesting, as an entry also waits for names and layouts, which do not count towards that.
const MAX_ROUNDS: usize = 2 * MAX_NESTING;

#[derive(Clone, Copy)]
struct Entry<'a> {
    id: EntryId,
    dialect: &'a Dialect,
    is_text: bool,
    contents: Cursor<'a>,
}

/// What decoding one entry leaves for the next.
pub(super) struct Shared {
    pub fragments: Fragments,
    /// The file of the last point, and the index of its name.
    pub file: Option<(LocationFile, u64)>,
}

pub(super) struct Decoder<'a, 't> {
    pub tables: &'t mut Tables<'a>,
    pub expansion: &'t mut Expansion,
    pub shared: Shared,
}

impl Decoder<'_, '_> {
    /// Fills the tables from the section that lists the entries and the one that holds them.
    pub fn decode_all(mut self, dialects: &[Dialect], mut sizes: Cursor<'_>, mut data: Cursor<'_>) -> ReadResult {
        let (attrs, types) = (sizes.count()?, sizes.count()?);
        (self.tables.attrs, self.tables.types) = (vec![None; attrs], vec![None; types]);
        let mut ids = (0..attrs).map(EntryId::Attr).chain((0..types).map(EntryId::Type)).peekable();
        let mut waiting = Vec::new();
        while ids.peek().is_some() {
            let dialect = &dialects[sizes.index(dialects.len(), "dialect")?];
            for _ in 0..sizes.count()? {
                let (size, is_encoded) = sizes.flagged()?;
                let id = ids.next().ok_or_else(|| sizes.error("there are more entries than were announced"))?;
                let entry = Entry { id, dialect, is_text: !is_encoded, contents: data.part(size)? };
                if self.point_in_last_file(entry).is_none() {
                    waiting.extend(self.decode(entry)?.map(|awaited| (entry, awaited)));
                }
            }
        }
        sizes.finish("the list of attributes and types")?;
        for round in 0.. {
            let (Some(&(first, _)), count) = (waiting.first(), waiting.len()) else { break };
            let mut kept = 0;
            for position in 0..count {
                let (entry, awaited) = waiting[position];
                let awaited = if self.is_decoded(awaited) { self.decode(entry)? } else { Some(awaited) };
                if let Some(awaited) = awaited {
                    waiting[kept] = (entry, awaited);
                    kept += 1;
                }
            }
            waiting.truncate(kept);
            if kept == count {
                return Err(first.contents.error("types and attributes refer to each other in a cycle"));
            } else if round == MAX_ROUNDS {
                return Err(first.contents.error(limits::too_deep()));
            }
        }
        Ok(())
    }

    /// Decodes the kind of entry that most are, whose name has been checked already.
    #[inline]
    fn point_in_last_file(&mut self, Entry { id, dialect, is_text, mut contents }: Entry<'_>) -> Option<()> {
        let (cx, (file, name)) = (self.tables.cx, self.shared.file.filter(|_| dialect.is_builtin && !is_text)?);
        let mut number = || contents.number().ok();
        let (EntryId::Attr(index), true) = (id, number()? == attr_code::FILE_POINT && number()? == name) else {
            return None;
        };
        let (line, column) = (number()?.try_into().ok()?, number()?.try_into().ok()?);
        (contents.remaining() == 0).then(|| {
            self.expansion.add(file.name().as_bytes(cx).len());
            self.tables.attrs[index] = Some(StoredAttr::Location(file.at(cx, line, column)));
        })
    }

    fn is_decoded(&self, id: EntryId) -> bool {
        match id {
            EntryId::Attr(index) => self.tables.attrs[index].is_some(),
            EntryId::Type(index) => self.tables.types[index].is_some(),
        }
    }

    /// Decodes `entry`, or else returns the entry that it has to wait for.
    fn decode(&mut self, entry: Entry<'_>) -> ReadResult<Option<EntryId>> {
        let cx = self.tables.cx;
        let mut r = Reader::new(entry.contents, self.tables, *self.expansion);
        r.dialect = Some(entry.dialect);
        let decoded = self.shared.element(&mut r, entry);
        if r.awaited.is_some() {
            return Ok(r.awaited);
        }
        let element = decoded?;
        r.cursor.finish("a type or attribute")?;
        r.expansion.admit(cx, element).map_err(|problem| entry.contents.error(problem))?;
        r.check_expansion()?;
        *self.expansion = r.expansion;
        let (EntryId::Attr(index) | EntryId::Type(index)) = entry.id;
        match element {
            SubElement::Type(ty) => self.tables.types[index] = Some(ty),
            SubElement::Attr(attr) => self.tables.attrs[index] = Some(StoredAttr::new(cx, attr)),
            SubElement::Location(location) => self.tables.attrs[index] = Some(StoredAttr::Location(location)),
        }
        Ok(None)
    }
}

impl Shared {
    fn element(&mut self, r: &mut Reader<'_>, entry: Entry<'_>) -> ReadResult<SubElement> {
        if entry.is_text {
            let start = r.cursor.offset();
            let text = str::from_utf8(r.cursor.terminated()?).map_err(|_| r.error("a text is not valid UTF-8"))?;
            let element = self.fragments.parse(r.cx(), text, matches!(entry.id, EntryId::Type(_)));
            return element.map_err(|error| ReadError::at(start, error.message()));
        }
        match (entry.id, entry.dialect.support.hooks) {
            (EntryId::Attr(index), _) if entry.dialect.is_builtin => r.builtin_attr(self, index),
            (EntryId::Type(_), _) if entry.dialect.is_builtin => r.builtin_type().map(SubElement::Type),
            (EntryId::Attr(_), Some(hooks)) => hooks.read_attr(r).map(SubElement::Attr),
            (EntryId::Type(_), Some(hooks)) => hooks.read_type(r).map(SubElement::Type),
            (EntryId::Attr(_), None) => Err(r.unknown_encoding("an attribute")),
            (EntryId::Type(_), None) => Err(r.unknown_encoding("a type")),
        }
    }
}
