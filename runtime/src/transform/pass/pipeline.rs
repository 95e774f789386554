//! The text of a pipeline, such as `builtin.module(inline,func.func(cse,canonicalize{max-iterations=2}))`.

use std::fmt;

use super::PassManager;
use super::options::group_end;
use crate::dialect::Registry;
use crate::support::limits::MAX_NESTING;

/// What is wrong with a pipeline, or with the name or options of a pass.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "a variant's text names its fields")]
pub enum PipelineError {
    /// At `column`, counted in characters from 1, the pipeline lacks what is `expected`.
    Syntax { column: usize, expected: &'static str },
    /// The pipeline nests too deep.
    TooDeep,
    /// This quote or brace is missing at the end of some options.
    Unclosed(char),
    /// None of the `known` passes has this `name`.
    UnknownPass { name: String, known: Vec<&'static str> },
    /// `pass` runs on the op named `op`, but stands in a pipeline for the op named `pipeline`.
    WrongOp { pass: &'static str, op: &'static str, pipeline: String },
    /// The options of `pass` have this `error`.
    Options { pass: &'static str, error: Box<PipelineError> },
    /// None of the `known` options has this `name`.
    UnknownOption { name: String, known: Vec<&'static str> },
    /// `option` cannot have this `value`, for this `reason`.
    InvalidValue { option: String, value: String, reason: String },
    /// A pass's own objection to its options.
    Other(String),
}

impl PipelineError {
    /// A pass's own objection to its options.
    pub fn new(message: impl Into<String>) -> Self {
        Self::Other(message.into())
    }
}

impl fmt::Display for PipelineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax { column, expected } => {
                write!(f, "at character {column} of the pipeline: expected {expected}")
            }
            Self::TooDeep => write!(f, "the pipeline nests more than {MAX_NESTING} deep"),
            Self::Unclosed(closer) => write!(f, "missing closing {closer} in the pipeline"),
            Self::UnknownPass { name, known } => {
                write!(f, "no pass is called '{name}'; there are {}", known.join(", "))
            }
            Self::WrongOp { pass, op, pipeline } => {
                write!(f, "pass '{pass}' runs on '{op}', not on '{pipeline}'; nest it, as in '{op}({pass})'")
            }
            Self::Options { pass, error } => write!(f, "pass '{pass}': {error}"),
            Self::UnknownOption { name, known } => {
                let offer = if known.is_empty() { "none".to_owned() } else { format!("'{}'", known.join("', '")) };
                write!(f, "no option is called '{name}'; it has {offer}")
            }
            Self::InvalidValue { option, value, reason } => {
                write!(f, "invalid value '{value}' for '{option}': {reason}")
            }
            Self::Other(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for PipelineError {}

impl From<String> for PipelineError {
    fn from(message: String) -> Self {
        Self::new(message)
    }
}

impl From<&str> for PipelineError {
    fn from(message: &str) -> Self {
        Self::new(message)
    }
}

impl PassManager {
    /// Reads a pipeline: an op's name, or `any`, and in parentheses the passes and nested pipelines to run on it. A
    /// pass's options follow its name in braces.
    pub fn parse(registry: &Registry, text: &str) -> Result<Self, PipelineError> {
        let mut reader = Reader { registry, text, rest: text };
        let anchor = reader.name()?;
        if !reader.eat('(') {
            return Err(reader.error("the op to run on around the pipeline, as in 'builtin.module(cse)'"));
        }
        let mut manager = Self::on(anchor);
        reader.steps(&mut manager, 0)?;
        if reader.rest.trim().is_empty() { Ok(manager) } else { Err(reader.error("the end")) }
    }
}

struct Reader<'a> {
    registry: &'a Registry,
    text: &'a str,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    /// Reads through the closing parenthesis.
    fn steps(&mut self, manager: &mut PassManager, depth: usize) -> Result<(), PipelineError> {
        if depth == MAX_NESTING {
            return Err(PipelineError::TooDeep);
        }
        if self.eat(')') {
            return Ok(());
        }
        loop {
            let name = self.name()?;
            if self.eat('(') {
                self.steps(manager.nest(name), depth + 1)?;
            } else {
                manager.add_named(self.registry, name, self.options()?)?;
            }
            if self.eat(')') {
                return Ok(());
            }
            if !self.eat(',') {
                return Err(self.error("',' or ')'"));
            }
        }
    }

    fn name(&mut self) -> Result<&'a str, PipelineError> {
        self.rest = self.rest.trim_start();
        let end = self.rest.find(|c: char| c.is_whitespace() || "(){},".contains(c)).unwrap_or(self.rest.len());
        if end == 0 { Err(self.error("the name of a pass or an op")) } else { Ok(self.take(end)) }
    }

    fn options(&mut self) -> Result<&'a str, PipelineError> {
        if !self.rest.starts_with('{') {
            return Ok("");
        }
        let end = group_end(self.rest)?;
        Ok(&self.take(end)[1..end - 1])
    }

    fn take(&mut self, len: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(len);
        taken
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    fn error(&self, expected: &'static str) -> PipelineError {
        let column = self.text[..self.text.len() - self.rest.len()].chars().count() + 1;
        PipelineError::Syntax { column, expected }
    }
}
