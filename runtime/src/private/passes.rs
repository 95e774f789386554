//! What generated passes share.

use std::fmt::{Debug, Display, Write};
use std::str::FromStr;

use crate::ir::{Ir, Op};
use crate::transform::pass::written_value;
use crate::transform::{PassResult, PipelineError, RunPass};

pub fn option_default<T: FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().expect("the default was checked with the spec")
}

pub fn checked_pass<P: RunPass>(pass: P) -> Result<P, PipelineError> {
    pass.check_options().map(|()| pass)
}

/// A pass that was made in Rust has not had its options checked yet.
pub fn run_pass<P: RunPass>(pass: &P, ir: &mut Ir, op: Op) -> PassResult {
    pass.check_options().map_err(|error| op.plain_error(ir, error))?;
    pass.run(ir, op)
}

/// Writes options as `PassOptions` reads them.
#[derive(Default)]
pub struct OptionText(String);

impl OptionText {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn value(self, name: &str, value: &dyn Display) -> Self {
        self.entry(name, &written_value(value.to_string()))
    }

    /// An empty list is the default, and is left out.
    pub fn list(self, name: &str, values: &[impl Display]) -> Self {
        let values = Vec::from_iter(values.iter().map(|value| written_value(value.to_string())));
        if values.is_empty() { self } else { self.entry(name, &format!("{{{}}}", values.join(","))) }
    }

    pub fn finish(self) -> String {
        self.0
    }

    fn entry(mut self, name: &str, text: &str) -> Self {
        let gap = if self.0.is_empty() { "" } else { " " };
        let _ = write!(self.0, "{gap}{name}={text}");
        self
    }
}
