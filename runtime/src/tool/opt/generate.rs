//! `--generate`, whose modules take the place of the input.

use std::io::Write;

use clap::builder::ArgPredicate;
use clap::{Arg, Command};

use super::input::{Input, SPLIT_MARKER};
use super::message::{Message, Reporter};
use crate::context::Severity;
use crate::dialect::Registry;
use crate::forward::generic_text;
use crate::tool::generate::{Choices, Generator, NotGenerated};
use crate::transform::{PassOptions, PipelineError};

const OPTIONS: &[(&str, &str)] =
    &[("dialect", ""), ("op", ""), ("seed", ""), ("count", ""), ("size", ""), ("examples", "")];

/// The modules are kept as text until all are made.
const MOST_MODULES: usize = 1_000_000;

/// What `--generate` asks for.
#[derive(Clone)]
pub(super) struct Request {
    dialects: Vec<String>,
    ops: Vec<String>,
    seed: u64,
    count: Option<usize>,
    size: Option<u32>,
    examples: bool,
}

pub(super) fn with_flags(command: Command) -> Command {
    let implied =
        |value: &'static str| move |flag: Arg| flag.default_value_if("generate", ArgPredicate::IsPresent, value);
    let generate = Arg::new("generate").long("generate").value_name("OPTIONS").value_parser(Request::parse);
    let help = "Read nothing, and take random valid modules as the input: 'dialect=NAME seed=1 count=20'";
    command
        .arg(generate.conflicts_with("input").help_heading("Reading").help(help))
        .mut_arg("split-input-file", implied(SPLIT_MARKER))
        .mut_arg("allow-unregistered-dialect", implied("true"))
}

impl Request {
    fn parse(text: &str) -> Result<Self, String> {
        let read = || {
            let options = PassOptions::parse(text, OPTIONS)?;
            Ok::<_, PipelineError>(Self {
                dialects: options.list("dialect")?.unwrap_or_default(),
                ops: options.list("op")?.unwrap_or_default(),
                seed: options.value("seed")?.unwrap_or(0),
                count: options.value("count")?,
                size: options.value("size")?,
                examples: options.flag("examples")?.unwrap_or(true),
            })
        };
        match read().map_err(|error| error.to_string())? {
            it if it.dialects.is_empty() && it.ops.is_empty() => Err("give a 'dialect' or an 'op'".into()),
            it if it.count.is_some_and(|count| !(1..=MOST_MODULES).contains(&count)) => {
                Err(format!("'count' must be from 1 to {MOST_MODULES}"))
            }
            it if it.size > Some(Generator::MAX_SIZE) => Err(format!("'size' must be at most {}", Generator::MAX_SIZE)),
            it => Ok(it),
        }
    }

    /// The modules, which take the ops in turn. An op that cannot be generated gets a warning, and loses its turns.
    pub fn input(&self, registry: &Registry, marker: &str, stderr: &mut dyn Write) -> Result<Input, Message> {
        let mut generator = Generator::new(registry).examples(self.examples);
        if let Some(size) = self.size {
            generator = generator.size(size);
        }
        let mut ops: Vec<&str> = self.ops.iter().map(String::as_str).collect();
        for dialect in &self.dialects {
            if !registry.dialects().contains(&dialect.as_str()) {
                let known = registry.dialects().join(", ");
                return Err(Message::of_tool(format!("no dialect is called '{dialect}'; there are {known}")));
            }
            ops.extend(generator.ops(dialect));
        }
        let (mut choices, mut modules) = (Choices::from_seed(self.seed), Vec::new());
        // With fewer modules than ops, each seed should show other ops.
        let mut turn = if self.count.is_some_and(|count| count < ops.len()) { choices.below(ops.len()) } else { 0 };
        while !ops.is_empty() && modules.len() < self.count.unwrap_or(ops.len()) {
            turn %= ops.len();
            match generator.instance(ops[turn], choices.below(usize::MAX) as u64) {
                Ok(instance) => {
                    modules.push(generic_text(&instance.ir, instance.module));
                    turn += 1;
                }
                Err(reason) => {
                    let text = format!("cannot generate '{}': {reason}", ops.remove(turn));
                    if !matches!(reason, NotGenerated::Refused(_)) {
                        return Err(Message::of_tool(text));
                    }
                    Reporter::new(None, stderr).report(&Message { severity: Severity::Warning, place: None, text });
                }
            }
        }
        if modules.is_empty() {
            return Err(Message::of_tool("no op could be generated".into()));
        }
        Ok(Input::of_text("<generated>".into(), modules.join(&format!("\n{marker}\n"))))
    }
}
