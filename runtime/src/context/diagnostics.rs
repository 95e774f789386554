//! Errors, warnings and notes about IR.

use crate::context::{Context, Location, LocationData};
use std::fmt;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The IR or its text is wrong.
    Error,
    /// The IR is valid, but probably not what was meant.
    Warning,
    /// Information that was asked for.
    Remark,
    /// More about another diagnostic.
    Note,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Remark => "remark",
            Severity::Note => "note",
        })
    }
}

/// A message about a place in the IR. It displays as `file:line:column: error: message`, with a line for each note.
///
/// It holds all its text, so it may outlive the IR that it is about.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic(Box<Content>);

#[derive(Clone, PartialEq, Eq)]
struct Content {
    severity: Severity,
    location: Location,
    place: Place,
    message: String,
    notes: Vec<Diagnostic>,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Place {
    File {
        name: String,
        line: u32,
        column: u32,
    },
    /// A location that has a name and no position.
    Named(String),
    Unknown,
}

impl Place {
    pub fn new(name: &str, line: u32, column: u32) -> Place {
        Place::File { name: name.to_owned(), line, column }
    }

    pub fn of(cx: &Context, location: Location) -> Place {
        match (location.position(cx), location.data(cx)) {
            (Some(at), _) => Place::new(at.file.as_str(cx), at.line, at.column),
            (None, LocationData::Name { name, .. }) => Place::Named(name.as_str(cx).into()),
            (None, _) => Place::Unknown,
        }
    }
}

impl Diagnostic {
    /// A diagnostic at the first file position in `location`.
    #[cold]
    pub fn new(cx: &Context, severity: Severity, location: Location, message: impl fmt::Display) -> Diagnostic {
        let (place, message) = (Place::of(cx, location), message.to_string());
        Diagnostic(Box::new(Content { severity, location, place, message, notes: Vec::new() }))
    }

    /// An error at `location`.
    pub fn error(cx: &Context, location: Location, message: impl fmt::Display) -> Diagnostic {
        Diagnostic::new(cx, Severity::Error, location, message)
    }

    /// Adds a note at `location`.
    #[must_use]
    pub fn with_note(mut self, cx: &Context, location: Location, message: impl fmt::Display) -> Diagnostic {
        self.0.notes.push(Diagnostic::new(cx, Severity::Note, location, message));
        self
    }

    /// How serious it is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The message, without place, severity or notes.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The location that it was made with, which has a meaning only in the same IR.
    pub fn location(&self) -> Location {
        self.0.location
    }

    /// The file, line and column that it points at, if its location has any.
    pub fn position(&self) -> Option<(&str, u32, u32)> {
        match &self.0.place {
            Place::File { name, line, column } => Some((name, *line, *column)),
            _ => None,
        }
    }

    /// Its notes.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.0.notes
    }

    /// Displays the place, severity and message, without the notes.
    pub(crate) fn headline(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            match &self.0.place {
                Place::File { name, line, column } => write!(f, "{name}:{line}:{column}"),
                Place::Named(name) => write!(f, "loc({name:?})"),
                Place::Unknown => f.write_str("<unknown>:0"),
            }?;
            write!(f, ": {}: {}", self.0.severity, self.0.message)
        })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.headline())?;
        self.notes().iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

/// The same as `Display`, so that `unwrap` and `main` show it readably.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}

/// What a verifier returns. [`Op::error`](crate::Op::error) makes the usual kind of diagnostic.
pub type VerifyResult<T = ()> = Result<T, Diagnostic>;

/// One or more [`Diagnostic`]s, in the order in which they were found.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// `Ok` if there are no `diagnostics`, and otherwise all of them.
    pub(crate) fn check(diagnostics: Vec<Diagnostic>) -> Result<(), Diagnostics> {
        if diagnostics.is_empty() { Ok(()) } else { Err(Diagnostics(diagnostics)) }
    }

    /// The first one.
    pub fn first(&self) -> &Diagnostic {
        &self.0[0]
    }

    /// Adds one at the end.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Diagnostics(vec![diagnostic])
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.first())?;
        self.0[1..].iter().try_for_each(|diagnostic| write!(f, "\n{diagnostic}"))
    }
}

impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostics {}
