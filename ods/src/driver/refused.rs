//! The error that a program gets for a spec that is not accepted.

use std::fmt;
use std::path::PathBuf;

use crate::base::diagnostic::{Diagnostics, Style};
use crate::base::source::Sources;

/// Why a spec was not accepted. It displays as `opsmith-tblgen` prints it.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refused {
    /// The root file cannot be read, for this reason.
    Unreadable(PathBuf, String),
    /// The spec has errors. Its warnings are listed too.
    Mistakes(Vec<Mistake>),
    /// The Rust that the spec gives does not parse, for this reason.
    InvalidRust(String),
}

/// An error or a warning about a spec.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The code that `opsmith-tblgen --explain` takes, such as `E0114`. That of a warning starts with `W`.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// The file, line and column.
    pub position: Option<(String, usize, usize)>,
    /// All of it as it is printed, with the lines of the spec.
    pub rendered: String,
}

pub(super) fn mistakes(diagnostics: &Diagnostics, sources: &Sources) -> Vec<Mistake> {
    let mistakes = diagnostics.iter().map(|it| Mistake {
        code: it.code.number(),
        message: it.message.clone(),
        position: sources.location(it.span).map(|at| (at.file.to_owned(), at.line, at.column)),
        rendered: it.render(sources, Style::Plain),
    });
    mistakes.collect()
}

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(path, reason) => write!(f, "error: cannot read `{}`: {reason}", path.display()),
            Self::Mistakes(all) => f.write_str(&Vec::from_iter(all.iter().map(|it| &*it.rendered)).join("\n")),
            Self::InvalidRust(reason) => write!(f, "error: the generated Rust does not parse: {reason}"),
        }
    }
}

/// The same as `Display`, since this is what a build script shows when it unwraps.
impl fmt::Debug for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Refused {}
