//! Where an op or a value came from.

use std::borrow::Cow;
use std::fmt;
use std::num::NonZeroU32;

use hashbrown::HashSet;

use crate::context::intern::owned;
use crate::context::{Attr, AttrData, Context, Extent, Ident, IntoIdent, SubElement};

const COLUMN_BITS: u32 = 18;
const LINE_BITS: u32 = 28;
const FILE_SHIFT: u32 = COLUMN_BITS + LINE_BITS;

/// A place in a source file, or a name, call site or fusion of such places. Equal locations have equal bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
// The bits hold a file's number, a line and a column, so that parsing an op interns nothing. File number 0 marks
// every other location, and a point that does not fit: the rest is then the index of a location attribute.
pub struct Location(u64);

/// A line and column of a file, each counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Position {
    /// The file's name.
    pub file: Ident,
    /// The line.
    pub line: u32,
    /// The column, in bytes.
    pub column: u32,
}

/// What a [`Location`] is made of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LocationData<'a> {
    /// `unknown`
    Unknown,
    /// `"file":1:2 to 3:4`, or a point, which ends where it starts.
    FileRange {
        /// The file's name.
        file: Ident,
        /// The first line.
        line: u32,
        /// The column in the first line.
        column: u32,
        /// The last line.
        end_line: u32,
        /// The column in the last line.
        end_column: u32,
    },
    /// `"name"(child)`
    Name {
        /// The name.
        name: Ident,
        /// The location that is named, which may be unknown.
        child: Location,
    },
    /// `callsite(callee at caller)`
    CallSite {
        /// The place in the function that was called.
        callee: Location,
        /// The place of the call.
        caller: Location,
    },
    /// `fused<metadata>[a, b]`
    Fused {
        /// The locations, each once.
        locations: Cow<'a, [Location]>,
        /// Why they were fused.
        metadata: Option<Attr>,
    },
}

/// A file whose name was looked up once, to make many locations in it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LocationFile {
    name: Ident,
    number: NonZeroU32,
}

impl LocationFile {
    pub(crate) fn new(cx: &Context, name: impl IntoIdent) -> Self {
        let name = name.into_ident(cx);
        Self { name, number: cx.files.intern_value(name) }
    }

    #[cfg(feature = "bytecode")]
    pub(crate) fn name(self) -> Ident {
        self.name
    }

    #[inline]
    pub(crate) fn at(self, cx: &Context, line: u32, column: u32) -> Location {
        let number = u64::from(self.number.get());
        if number >> (u64::BITS - FILE_SHIFT) == 0 && line >> LINE_BITS == 0 && column >> COLUMN_BITS == 0 {
            return Location(number << FILE_SHIFT | u64::from(line) << COLUMN_BITS | u64::from(column));
        }
        Location::intern(cx, LocationData::point(Position { file: self.name, line, column }))
    }
}

impl Location {
    /// `unknown`
    pub const UNKNOWN: Self = Self(Attr::UNKNOWN_LOCATION.to_bits() as u64);

    /// `"file":line:column`
    pub fn file(cx: &Context, file: impl IntoIdent, line: u32, column: u32) -> Self {
        LocationFile::new(cx, file).at(cx, line, column)
    }

    /// `"file":line:column to line:column`
    pub fn file_range(cx: &Context, file: impl IntoIdent, start: (u32, u32), end: (u32, u32)) -> Self {
        let ((line, column), (end_line, end_column)) = (start, end);
        if start == end {
            return Self::file(cx, file, line, column);
        }
        Self::intern(cx, LocationData::FileRange { file: file.into_ident(cx), line, column, end_line, end_column })
    }

    /// `"name"(child)`
    pub fn name(cx: &Context, name: impl IntoIdent, child: Location) -> Self {
        Self::intern(cx, LocationData::Name { name: name.into_ident(cx), child })
    }

    /// `callsite(callee at caller)`
    pub fn call_site(cx: &Context, callee: Location, caller: Location) -> Self {
        Self::intern(cx, LocationData::CallSite { callee, caller })
    }

    /// The fusion of `locations`, simplified as in MLIR: unknown and repeated ones are dropped, fusions with the same
    /// metadata are flattened, and a single location without metadata stands for itself.
    pub fn fused(cx: &Context, locations: &[Location], metadata: Option<Attr>) -> Self {
        let mut parts = Vec::with_capacity(locations.len());
        for &location in locations {
            match location.data(cx) {
                LocationData::Unknown => {}
                LocationData::Fused { locations, metadata: inner } if inner == metadata => parts.extend(&*locations),
                _ => parts.push(location),
            }
        }
        let mut seen = HashSet::new();
        parts.retain(|&part| seen.insert(part));
        if parts.is_empty() {
            parts.push(Self::UNKNOWN);
        }
        match (&parts[..], metadata) {
            (&[only], None) => only,
            _ => Self::intern(cx, LocationData::Fused { locations: parts.into(), metadata }),
        }
    }

    fn intern(cx: &Context, data: LocationData<'_>) -> Self {
        Self(Attr::intern(cx, AttrData::Location(data)).to_bits() as u64)
    }

    /// The location that `attr` holds, if it is a location attribute.
    pub fn from_attr(cx: &Context, attr: Attr) -> Option<Self> {
        match *attr.data(cx) {
            AttrData::Location(LocationData::FileRange { file, line, column, end_line, end_column }) => {
                Some(Self::file_range(cx, file, (line, column), (end_line, end_column)))
            }
            AttrData::Location(_) => Some(Self(attr.to_bits() as u64)),
            _ => None,
        }
    }

    /// This location as an attribute.
    pub fn to_attr(self, cx: &Context) -> Attr {
        match self.inline_position(cx) {
            Some(position) => Attr::intern(cx, AttrData::Location(LocationData::point(position))),
            None => self.interned(),
        }
    }

    fn interned(self) -> Attr {
        Attr::from_bits(self.0 as u32)
    }

    /// The position that the bits themselves hold, as those of most points do.
    #[inline]
    pub(crate) fn inline_position(self, cx: &Context) -> Option<Position> {
        let file = *cx.files.get(NonZeroU32::new((self.0 >> FILE_SHIFT) as u32)?);
        let (line, column) = self.inline_line_and_column();
        Some(Position { file, line, column })
    }

    fn inline_line_and_column(self) -> (u32, u32) {
        ((self.0 >> COLUMN_BITS) as u32 & ((1 << LINE_BITS) - 1), self.0 as u32 & ((1 << COLUMN_BITS) - 1))
    }

    /// What this location is made of.
    pub fn data(self, cx: &Context) -> LocationData<'_> {
        if let Some(position) = self.inline_position(cx) {
            return LocationData::point(position);
        }
        match self.interned().data(cx) {
            AttrData::Location(LocationData::Fused { locations, metadata }) => {
                LocationData::Fused { locations: Cow::Borrowed(locations), metadata: *metadata }
            }
            AttrData::Location(data) => data.clone(),
            _ => unreachable!(),
        }
    }

    pub(crate) fn extent(self, cx: &Context) -> Extent {
        match self.inline_position(cx) {
            Some(position) => Extent::leaf(position.file.as_bytes(cx).len()),
            None => self.interned().extent(cx),
        }
    }

    /// The first file position in this location, which is where a diagnostic points. A callee comes before its caller.
    pub fn position(self, cx: &Context) -> Option<Position> {
        if let Some(position) = self.inline_position(cx) {
            return Some(position);
        }
        let mut seen = HashSet::new();
        let mut pending = vec![self];
        while let Some(location) = pending.pop() {
            if !seen.insert(location) {
                continue;
            }
            match location.data(cx) {
                LocationData::Unknown => {}
                LocationData::FileRange { file, line, column, .. } => return Some(Position { file, line, column }),
                LocationData::Name { child, .. } => pending.push(child),
                LocationData::CallSite { callee, caller } => pending.extend([caller, callee]),
                LocationData::Fused { locations, .. } => pending.extend(locations.iter().rev()),
            }
        }
        None
    }
}

impl Default for Location {
    fn default() -> Self {
        Self::UNKNOWN
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = self.inline_line_and_column();
        match self.0 >> FILE_SHIFT {
            0 if *self == Self::UNKNOWN => f.write_str("Location(unknown)"),
            0 => write!(f, "Location({:?})", self.interned()),
            file => write!(f, "Location(file {file}:{line}:{column})"),
        }
    }
}

impl LocationData<'_> {
    fn point(Position { file, line, column }: Position) -> Self {
        Self::FileRange { file, line, column, end_line: line, end_column: column }
    }

    pub(crate) fn into_owned(self) -> LocationData<'static> {
        use LocationData as L;
        match self {
            L::Unknown => L::Unknown,
            L::FileRange { file, line, column, end_line, end_column } => {
                L::FileRange { file, line, column, end_line, end_column }
            }
            L::Name { name, child } => L::Name { name, child },
            L::CallSite { callee, caller } => L::CallSite { callee, caller },
            L::Fused { locations, metadata } => L::Fused { locations: owned(locations), metadata },
        }
    }

    /// Visits the metadata and the locations directly inside this location, in printing order.
    pub(crate) fn visit_sub_elements(&self, visit: &mut dyn FnMut(SubElement)) {
        match self {
            Self::Unknown | Self::FileRange { .. } | Self::Name { child: Location::UNKNOWN, .. } => {}
            Self::Name { child, .. } => visit(SubElement::Location(*child)),
            Self::CallSite { callee, caller } => {
                visit(SubElement::Location(*callee));
                visit(SubElement::Location(*caller));
            }
            Self::Fused { locations, metadata } => {
                metadata.iter().for_each(|&attr| visit(SubElement::Attr(attr)));
                locations.iter().for_each(|&location| visit(SubElement::Location(location)));
            }
        }
    }
}
