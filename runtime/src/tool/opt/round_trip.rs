//! `--verify-roundtrip`: checks that what is printed reads back as the same IR.

use crate::context::{Diagnostic, VerifyResult};
use crate::dialect::Registry;
use crate::ir::{Ir, Op};
use crate::text::{ParseOptions, PrintOptions};

/// Tries both forms of `top`, which has been verified. Only the generic form keeps every location.
pub(super) fn verify(registry: &Registry, ir: &Ir, top: Op, parse: &ParseOptions) -> VerifyResult {
    let parse = parse.clone().file_name("<printed>").first_line(1).verify(true);
    for (form, is_generic) in [("generic", true), ("custom", false)] {
        let print = PrintOptions::new().debug_info(is_generic).assume_verified(true);
        let text = |ir: &Ir, op: Op, generic| op.display(ir).with_options(print.generic(generic)).to_string();
        let failure = |what: &str, note: String| -> Diagnostic {
            top.plain_error(ir, format_args!("the {form} form {what}")).with_note(ir, top.loc(ir), note)
        };
        let (printed, mut other) = (text(ir, top, is_generic), Ir::new(registry));
        let read = other.parse_with(&printed, &parse).map_err(|errors| {
            let line =
                errors.first().position().and_then(|(_, line, _)| printed.lines().nth(line.checked_sub(1)? as usize));
            let place = line.map_or_else(String::new, |line| format!(", in: {}", line.trim()));
            failure("does not read back", format!("{}{place}", errors.first().message()))
        })?;
        let (before, after) = (text(ir, top, true), text(&other, read, true));
        if before != after {
            let (old, new) =
                before.lines().zip(after.lines()).find(|(old, new)| old != new).unwrap_or((&before, &after));
            return Err(failure("reads back as other IR", format!("{}\nbecame: {}", old.trim(), new.trim())));
        }
    }
    Ok(())
}
