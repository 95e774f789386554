//! Placeholders in a printer's buffer, for text that is decided or produced when the buffer is written out.

use crate::context::{Attr, SubElement, Type};

/// Starts a marker. UTF-8 never contains this byte.
const LEAD: u8 = 0xff;
const LENGTH: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// The alias of an attribute, or the attribute if it gets none.
    Attr,
    /// The alias of a type, or the type if it gets none.
    Type,
    /// The alias of a location, or the location without `loc(…)` if it gets none.
    Location,
    /// No text: the attribute is only visited.
    HiddenAttr,
    /// No text: the type is only visited.
    HiddenType,
    /// The number of a distinct attribute.
    DistinctId,
    /// No text: the file needs the blob of this resource attribute.
    Resource,
    /// The data of dense elements in hexadecimal, which is too large to hold twice.
    Hex,
}

/// Whether a marker asks for an alias. Aliases are numbered in the order in which they are asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Visit {
    No,
    Yes,
    /// The alias may be defined at the end of the file.
    Deferred,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Marker {
    pub kind: Kind,
    pub visit: Visit,
    /// The type or attribute.
    handle: u32,
}

impl Marker {
    pub fn of_attr(kind: Kind, visit: Visit, attr: Attr) -> Marker {
        Marker { kind, visit, handle: attr.to_bits() }
    }

    pub fn of_type(kind: Kind, visit: Visit, ty: Type) -> Marker {
        Marker { kind, visit, handle: ty.to_bits() }
    }

    pub fn attr(self) -> Attr {
        Attr::from_bits(self.handle)
    }

    pub fn element(self) -> SubElement {
        match self.kind {
            Kind::Type | Kind::HiddenType => SubElement::Type(Type::from_bits(self.handle)),
            _ => SubElement::Attr(self.attr()),
        }
    }

    pub fn encode(self) -> [u8; LENGTH] {
        let [a, b, c, d] = self.handle.to_le_bytes();
        [LEAD, self.kind as u8, self.visit as u8, a, b, c, d]
    }

    fn decode(&[_, kind, visit, a, b, c, d]: &[u8; LENGTH]) -> Marker {
        use Kind::*;
        Marker {
            kind: [Attr, Type, Location, HiddenAttr, HiddenType, DistinctId, Resource, Hex][usize::from(kind)],
            visit: [Visit::No, Visit::Yes, Visit::Deferred][usize::from(visit)],
            handle: u32::from_le_bytes([a, b, c, d]),
        }
    }
}

/// Splits a buffer into stretches of text, each with the marker after it. The last has none.
pub(super) fn pieces(buffer: &[u8]) -> impl Iterator<Item = (&[u8], Option<Marker>)> {
    let mut rest = Some(buffer);
    std::iter::from_fn(move || {
        let buffer = rest?;
        let (text, tail) = buffer.split_at(memchr::memchr(LEAD, buffer).unwrap_or(buffer.len()));
        let marker = tail.split_first_chunk();
        rest = marker.map(|(_, rest)| rest);
        Some((text, marker.map(|(bytes, _)| Marker::decode(bytes))))
    })
}

/// Makes the markers in `buffer` ask for no alias.
pub(super) fn clear_visits(mut buffer: &mut [u8]) {
    while let Some(start) = memchr::memchr(LEAD, buffer) {
        let (bytes, rest) = buffer[start..].split_first_chunk_mut().expect("markers are written whole");
        *bytes = Marker { visit: Visit::No, ..Marker::decode(bytes) }.encode();
        buffer = rest;
    }
}
