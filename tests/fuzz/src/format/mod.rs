//! The checks on assembly formats. An input is a sequence of choices, which gives a spec and IR for it.

mod def;
mod layout;
mod op;
#[rustfmt::skip]
mod words;

use opsmith::{Ir, LoadOptions, Op, ParseOptions, PrintOptions, Registry};

use crate::choices::Choices;
use crate::spec::library::PRELUDE;
use words::{SHARED, TOKENS, TYPES};

const END: &str = r#"def End : Op<D, "end", [Terminator]> {
  let arguments = (ins Optional<I32>:$value); let assemblyFormat = "attr-dict $value"; }"#;

/// Evaluating the prelude takes longer than one format does, so an input holds several.
const CASE_BYTES: usize = 160;

/// A definition on one line, and ops that use it.
struct Case {
    spec: String,
    uses: Vec<String>,
}

/// A format is refused at a place, or else all valid IR reads back from its custom form, also after edits to that form.
///
/// Returns how many texts were valid.
pub fn round_trip(input: &[u8]) -> usize {
    let case = |(number, bytes)| {
        let mut choices = Choices(bytes);
        let case = if choices.one_in(3) { def::case(&mut choices, number) } else { op::case(&mut choices, number) };
        (Case { spec: case.spec.replace(['\n', '\r'], " "), ..case }, choices)
    };
    let mut cases: Vec<_> = input.chunks(CASE_BYTES).enumerate().map(case).collect();
    let Some(registry) = load_accepted(&mut cases) else { return 0 };
    let mut ir = Ir::new(&registry);
    ir.set_threading(false);
    cases.iter_mut().map(|(case, choices)| check_uses(&mut ir, case, choices)).sum()
}

/// Changes every case, since each one costs as much to check whether or not it is new.
pub fn mutate(input: &mut [u8], seed: u32) {
    let mut state = u64::from(seed);
    let mut byte = || {
        state = state.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(0x1405_7B7E_F767_814F);
        state.to_be_bytes()[0]
    };
    for case in input.chunks_mut(CASE_BYTES) {
        match byte() % 4 {
            0 => case.fill_with(&mut byte),
            // The early choices make the format, and the later ones its uses.
            edits => (0..=edits).for_each(|edit| case[usize::from(byte()) % (32 << edit) % case.len()] = byte()),
        }
    }
}

/// Drops the cases whose lines have errors, and loads the others.
fn load_accepted(cases: &mut Vec<(Case, Choices)>) -> Option<Registry> {
    while !cases.is_empty() {
        let own: Vec<&str> = cases.iter().map(|(case, _)| case.spec.as_str()).collect();
        let shared = SHARED.iter().filter(|(name, _)| own.iter().any(|spec| spec.contains(name))).map(|it| it.1);
        let spec = PRELUDE.complete(&shared.chain([END]).chain(own.iter().copied()).collect::<Vec<_>>().join("\n"));
        let mut registry = Registry::new();
        let Err(errors) = registry.load_text("d.td", &spec, &LoadOptions::new()) else { return Some(registry) };
        let errors = errors.to_string();
        assert!(errors.contains("--> d.td:"), "a refusal has no place:\n{errors}");
        let number = |line: &str| line.split_once(" |")?.0.trim().parse::<usize>().ok();
        let quoted: Vec<usize> = errors.lines().filter_map(number).collect();
        let (count, mut line) = (cases.len(), spec.lines().count() - cases.len());
        cases.retain(|_| {
            line += 1;
            !quoted.contains(&line)
        });
        if cases.len() == count {
            break;
        }
    }
    None
}

fn check_uses(ir: &mut Ir, Case { spec, uses }: &Case, choices: &mut Choices) -> usize {
    let types = TYPES.iter().enumerate().filter(|(_, ty)| spec.contains("Boxed") || !ty.contains("boxed"));
    let values = types.map(|(number, ty)| format!("%v{number}: {ty}")).collect::<Vec<_>>().join(", ");
    let mut valid = 0;
    for ops in uses {
        let text = format!("\"x.f\"() ({{\n^bb0({values}):\n{ops}\n^bb1:\nd.end\n}}) : () -> ()");
        let Some(custom) = check(ir, spec, &text) else { continue };
        let edited = choices.some(0, 3, |choices| {
            let mut text = custom.replace("%arg", "%v");
            let start = text.find("):\n").unwrap_or(0);
            choices.some(1, 2, |it| it.edit(&mut text, start, TOKENS));
            text
        });
        valid += 1 + edited.iter().filter_map(|text| check(ir, spec, text)).count();
    }
    valid
}

/// The custom form of `text`, if that is valid.
fn check(ir: &mut Ir, spec: &str, text: &str) -> Option<String> {
    let parsing = ParseOptions::new().allow_unregistered_dialects(true);
    let module = ir.parse_with(text, &parsing).ok()?;
    let print = |ir: &Ir, op: Op, options| op.display(ir).with_options(options).to_string();
    let plain = PrintOptions::new();
    // As in MLIR, an optional attribute that is set to its default is not printed, and so comes back unset.
    let compared = plain.generic(!spec.contains("DefaultValuedOptionalAttr"));
    for options in [plain, plain.debug_info(true).local_scope(true)] {
        let custom = print(ir, module, options);
        let again = ir.parse_with(&custom, &parsing);
        let again = again.unwrap_or_else(|errors| panic!("the output is refused\n{spec}\n{custom}\n{errors}"));
        let [before, after] = [module, again].map(|op| print(ir, op, compared));
        assert!(before == after, "the output reads back as other IR\n{spec}\n{custom}\n{before}\n{after}");
    }
    Some(print(ir, module, plain))
}

#[cfg(test)]
mod tests {
    #[test]
    fn seeded_inputs_pass() {
        let mut input = [0; 16 * super::CASE_BYTES];
        let mut valid = 0;
        for seed in 0..30 {
            super::mutate(&mut input, seed);
            valid += super::round_trip(&input);
        }
        assert!(valid > 100, "{valid} texts are valid");
    }
}
