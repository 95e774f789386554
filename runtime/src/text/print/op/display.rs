//! The entry point of printing.

use std::{fmt, io};

use super::OpPrinter;
use super::numbering::Numbering;
use crate::dialect::Trait;
use crate::ir::{Ir, Op};
use crate::support::limits::{EXPANSION, MAX_REGION_NESTING};
use crate::text::Printer;

/// How an op is printed. All options are off by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PrintOptions {
    pub(super) generic: bool,
    pub(super) debug_info: bool,
    local_scope: bool,
    assume_verified: bool,
}

impl PrintOptions {
    /// The options of [`Op::display`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Says whether every op is written in the generic form.
    #[must_use]
    pub fn generic(self, generic: bool) -> Self {
        Self { generic, ..self }
    }

    /// Says whether locations are written.
    #[must_use]
    pub fn debug_info(self, debug_info: bool) -> Self {
        Self { debug_info, ..self }
    }

    /// Says whether the op is written alone: without aliases, resources or a final newline.
    #[must_use]
    pub fn local_scope(self, local_scope: bool) -> Self {
        Self { local_scope, ..self }
    }

    /// Says whether the printer skips verifying the IR. The custom form of an op that is not valid may panic.
    #[must_use]
    pub fn assume_verified(self, assume_verified: bool) -> Self {
        Self { assume_verified, ..self }
    }
}

/// The text of an op, for `{}` and `{:?}`. [`Op::display`] makes one.
#[derive(Clone, Copy)]
pub struct OpDisplay<'a> {
    ir: &'a Ir,
    op: Op,
    options: PrintOptions,
}

impl Op {
    /// Displays as the op's text: in the custom form if the IR is valid, and otherwise in the generic form.
    ///
    /// An op with no parent is written as a whole file, with aliases and a final newline. Any other is written alone,
    /// with the names that its values have in the nearest op around it that is isolated from above.
    pub fn display(self, ir: &Ir) -> OpDisplay<'_> {
        OpDisplay { ir, op: self, options: PrintOptions::new() }
    }
}

impl OpDisplay<'_> {
    /// The same op, printed with `options`.
    #[must_use]
    pub fn with_options(self, options: PrintOptions) -> Self {
        Self { options, ..self }
    }

    /// Writes the text to `output`, which needs no buffer of its own.
    ///
    /// # Errors
    /// If `output` fails, or the regions nest deeper than any text may. `Display` marks where it cuts those off.
    /// Also if the locations are too large to write without aliases. `Display` leaves those out.
    pub fn write_to(&self, output: &mut dyn io::Write) -> io::Result<()> {
        if self.has_outsized_locations() {
            return Err(io::Error::new(
                io::ErrorKind::InvalidData,
                "the locations are too large to write without aliases",
            ));
        }
        self.print(self.options, |printer, is_cut_off| {
            if is_cut_off {
                let message = format!("regions may nest at most {MAX_REGION_NESTING} deep");
                return Err(io::Error::new(io::ErrorKind::InvalidData, message));
            }
            printer.write_to(output)
        })
    }

    /// Prints into a buffer, and hands that to `finish` with whether regions were cut off.
    fn print<T>(&self, mut options: PrintOptions, finish: impl FnOnce(Printer<'_>, bool) -> T) -> T {
        let Self { ir, op, .. } = *self;
        let scope = self.scope();
        options.generic = options.generic || !options.assume_verified && ir.verify(scope).is_err();
        let mut numbering = Numbering::new(ir, options.generic, scope == op && op.stands_alone(ir));
        let is_file = self.is_file();
        let printer = Printer::for_ops(ir, is_file);
        let mut p = OpPrinter {
            printer,
            ir,
            names: numbering.name(scope),
            options,
            default_dialect: "builtin",
            region_depth: 0,
            is_draft: false,
            is_cut_off: false,
            may_fork: true,
        };
        p.op(op).text(if is_file { "\n" } else { "" });
        finish(p.printer, p.is_cut_off)
    }

    fn is_file(&self) -> bool {
        !self.options.local_scope && self.op.parent_block(self.ir).is_none()
    }

    /// Whether the locations would be too long without aliases. They share their parts, so a few can stand for any
    /// amount of text. Each counts as 256 bytes of input.
    fn has_outsized_locations(&self) -> bool {
        let ir = self.ir;
        let blocks = self.op.walk(ir).flat_map(|op| op.regions(ir)).flat_map(|region| region.blocks(ir));
        let arguments = blocks.flat_map(|block| block.arguments(ir)).map(|argument| argument.loc(ir));
        let mut totals = self
            .op
            .walk(ir)
            .map(|op| op.loc(ir))
            .chain(arguments)
            .scan(0_usize, |total, location| {
                *total = total.saturating_add(location.extent(ir).size as usize);
                Some(*total)
            })
            .zip(1..);
        self.options.debug_info && !self.is_file() && totals.any(|(total, count)| total > EXPANSION.of(256 * count))
    }

    /// The op that holds every value and block that the printed op can mention.
    fn scope(&self) -> Op {
        let (ir, mut scope) = (self.ir, self.op);
        while let Some(parent) = scope.parent_op(ir) {
            if scope.has_trait(ir, Trait::IsolatedFromAbove) && (scope != self.op || scope.stands_alone(ir)) {
                break;
            }
            scope = parent;
        }
        scope
    }
}

impl fmt::Display for OpDisplay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = self.options.debug_info(self.options.debug_info && !self.has_outsized_locations());
        f.write_str(&self.print(options, |printer, _| printer.finish()))
    }
}

impl fmt::Debug for OpDisplay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
