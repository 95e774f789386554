//! What the driver writes around each pass: dumps of the IR, and the warnings and remarks so far.

use std::hash::{DefaultHasher, Hash, Hasher};

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, Command};

use super::message::{Message, Reporter};
use super::options::{Options, flag};
use super::passes::Timing;
use crate::dialect::Registry;
use crate::ir::{Ir, Op};
use crate::text::PrintOptions;
use crate::transform::PassEvent;
use crate::transform::pass::Observer;

const BEFORE: &str = "mlir-print-ir-before";
const BEFORE_ALL: &str = "mlir-print-ir-before-all";
const AFTER: &str = "mlir-print-ir-after";
const AFTER_ALL: &str = "mlir-print-ir-after-all";
const AFTER_CHANGE: &str = "mlir-print-ir-after-change";
const AFTER_FAILURE: &str = "mlir-print-ir-after-failure";

pub(super) fn with_flags(command: Command, registry: &Registry) -> Command {
    let passes = |name: &'static str| {
        let arg = Arg::new(name).long(name).value_name("PASSES").value_delimiter(',').action(ArgAction::Append);
        arg.value_parser(PossibleValuesParser::new(registry.passes())).hide_possible_values(true)
    };
    command
        .arg(passes(BEFORE).help("Print the IR to standard error before these passes"))
        .arg(flag(BEFORE_ALL, "Print the IR before each pass"))
        .arg(passes(AFTER).help("Print the IR after these passes"))
        .arg(flag(AFTER_ALL, "Print the IR after each pass"))
        .arg(flag(AFTER_CHANGE, "Print the IR after a pass only if the pass changed it"))
        .arg(flag(AFTER_FAILURE, "Print the IR after a pass only if the pass failed"))
}

pub(super) struct Watch<'a, 'r> {
    options: &'a Options,
    reporter: &'a mut Reporter<'r>,
    timing: &'a mut Timing,
    /// That of the op before the running pass, if it is to be dumped only when it changes.
    fingerprint: Option<u64>,
    /// How many of the emitted diagnostics have been written.
    shown: usize,
    /// Whether any flag asks for a dump.
    dumps: bool,
}

impl<'a, 'r> Watch<'a, 'r> {
    pub fn new(options: &'a Options, reporter: &'a mut Reporter<'r>, timing: &'a mut Timing) -> Self {
        let dumps = [BEFORE_ALL, AFTER_ALL, AFTER_CHANGE, AFTER_FAILURE].into_iter().any(|flag| options.flag(flag))
            || [BEFORE, AFTER].into_iter().any(|list| options.matches.contains_id(list));
        Self { options, reporter, timing, fingerprint: None, shown: 0, dumps }
    }

    fn is_listed(&self, list: &str, pass: &str) -> bool {
        self.options.matches.get_many::<String>(list).into_iter().flatten().any(|name| name == pass)
    }

    /// Alone, the flag that asks for changes applies to every pass.
    fn dumps_after(&self, pass: &str) -> bool {
        let is_alone = self.options.flag(AFTER_CHANGE) && !self.options.matches.contains_id(AFTER);
        is_alone || self.options.flag(AFTER_ALL) || self.is_listed(AFTER, pass)
    }

    fn dump(&mut self, ir: &Ir, event: &PassEvent, when: &str) {
        let failed = if event.succeeded { "" } else { " Failed" };
        let print = self.options.print().assume_verified(event.succeeded && self.options.flag("verify-each"));
        let text = event.op.display(ir).with_options(print).to_string();
        let (title, name) = (event.title, event.name);
        self.reporter.write(&format!("// -----// IR Dump {when} {title}{failed} ({name}) //----- //\n{text}\n\n"));
    }
}

impl Observer for Watch<'_, '_> {
    fn looks_at_ir(&self) -> bool {
        self.dumps
    }

    fn before(&mut self, ir: &Ir, event: &PassEvent) {
        if self.options.flag(BEFORE_ALL) || self.is_listed(BEFORE, event.name) {
            self.dump(ir, event, "Before");
        }
        let compares = self.options.flag(AFTER_CHANGE) && self.dumps_after(event.name);
        self.fingerprint = compares.then(|| fingerprint(ir, event.op));
    }

    fn after(&mut self, ir: &Ir, event: &PassEvent) {
        self.timing.add(event);
        if self.shown < ir.report.diagnostics.len() && !self.options.expects_diagnostics() {
            let new = &ir.report.diagnostics[self.shown..];
            new.iter().flat_map(|it| Message::flatten(ir, it, true)).for_each(|it| self.reporter.report(&it));
            self.shown += new.len();
        }
        if !self.dumps {
            return;
        }
        let is_wanted = match self.options.flag(AFTER_FAILURE) {
            true => !event.succeeded,
            false => self.dumps_after(event.name),
        };
        if is_wanted && (!event.succeeded || self.fingerprint.is_none_or(|old| old != fingerprint(ir, event.op))) {
            self.dump(ir, event, "After");
        }
    }
}

/// Differs for ops that differ in anything that their text can show.
fn fingerprint(ir: &Ir, op: Op) -> u64 {
    let everything = PrintOptions::new().generic(true).debug_info(true).assume_verified(true);
    let mut hasher = DefaultHasher::new();
    op.display(ir).with_options(everything).to_string().hash(&mut hasher);
    hasher.finish()
}
