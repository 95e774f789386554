//! The checks on assembly formats. An input is a sequence of choices, which gives a spec and IR for it.

mod choices;
mod def;
mod layout;
mod op;
#[rustfmt::skip]
mod words;

use opsmith::{Ir, LoadOptions, Op, ParseOptions, PrintOptions, Registry};

use crate::spec::library::PRELUDE;
use choices::Choices;
use words::{SHARED, TOKENS, TYPES};

const END: &str = r#"def End : Op<D, "end", [Terminator]> {
  let arguments = (ins Optional<I32>:$value); let assemblyFormat = "attr-dict $value"; }"#;

/// A spec, and ops that use it.
struct Case {
    spec: String,
    uses: Vec<String>,
}

/// A format is refused at a place, or else all valid IR reads back from its custom form, also after edits to that form.
///
/// Returns how many texts were valid.
pub fn round_trip(input: &[u8]) -> usize {
    let choices = &mut Choices(input);
    let Case { spec, uses } = if choices.one_in(3) { def::case(choices) } else { op::case(choices) };
    let shared = SHARED.iter().filter(|(name, _)| spec.contains(name)).map(|&(_, text)| text);
    let whole = PRELUDE.complete(&shared.chain([END, &spec]).collect::<Vec<_>>().join("\n"));
    let mut registry = Registry::new();
    if let Err(error) = registry.load_text("d.td", &whole, &LoadOptions::new()) {
        assert!(error.to_string().contains("--> d.td:"), "a refusal has no place:\n{error}");
        return 0;
    }
    let mut ir = Ir::new(&registry);
    ir.set_threading(false);
    let types = TYPES.iter().enumerate().filter(|(_, ty)| spec.contains("Boxed") || !ty.contains("boxed"));
    let values = types.map(|(number, ty)| format!("%v{number}: {ty}")).collect::<Vec<_>>().join(", ");
    let mut valid = 0;
    for ops in uses {
        let text = format!("\"x.f\"() ({{\n^bb0({values}):\n{ops}\n^bb1:\nd.end\n}}) : () -> ()");
        let Some(custom) = check(&mut ir, &spec, &text) else { continue };
        let edited = choices.some(0, 3, |choices| {
            let mut text = custom.replace("%arg", "%v");
            let start = text.find("):\n").unwrap_or(0);
            choices.some(1, 2, |it| it.edit(&mut text, start, TOKENS));
            text
        });
        valid += 1 + edited.iter().filter_map(|text| check(&mut ir, &spec, text)).count();
    }
    valid
}

/// The custom form of `text`, if that is valid.
fn check(ir: &mut Ir, spec: &str, text: &str) -> Option<String> {
    let parsing = ParseOptions::new().allow_unregistered_dialects(true);
    let module = ir.parse_with(text, &parsing).ok()?;
    let print = |ir: &Ir, op: Op, options| op.display(ir).with_options(options).to_string();
    let (plain, generic) = (PrintOptions::new(), PrintOptions::new().generic(true));
    for options in [plain, plain.debug_info(true).local_scope(true)] {
        let custom = print(ir, module, options);
        let again = ir.parse_with(&custom, &parsing);
        let again = again.unwrap_or_else(|errors| panic!("the output is refused\n{spec}\n{custom}\n{errors}"));
        let [before, after] = [module, again].map(|op| print(ir, op, generic));
        assert!(before == after, "the output reads back as other IR\n{spec}\n{custom}\n{before}\n{after}");
    }
    Some(print(ir, module, plain))
}

#[cfg(test)]
mod tests {
    #[test]
    fn seeded_inputs_pass() {
        let mut state = 1u32;
        let mut byte = || {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            state.to_be_bytes()[0]
        };
        let valid: usize = (0..200).map(|_| super::round_trip(&[(); 100].map(|()| byte()))).sum();
        assert!(valid > 20, "{valid} texts are valid");
    }
}
