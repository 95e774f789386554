//! The check on bytecode.

use opsmith::PrintOptions;
use opsmith::bytecode::{self, VERSION};

use super::{check_reads_back, check_same, new_ir, parse, parse_options, print};

/// Any bytecode is refused with an error, or else holds IR that reads back from text. That IR, or that of a text, also
/// reads back from bytecode.
pub fn bytecode(input: &[u8]) {
    let mut ir = new_ir();
    let module = if bytecode::is_bytecode(input) {
        let refusal = |errors: &opsmith::Diagnostics| assert!(errors.to_string().contains("error: "), "{errors}");
        bytecode::read(&mut ir, input, &parse_options()).inspect_err(refusal).ok()
    } else {
        parse(&mut ir, &String::from_utf8_lossy(input))
    };
    let Some(module) = module else { return };
    let options = PrintOptions::new().generic(true).debug_info(true);
    match bytecode::encode(&ir, module, VERSION) {
        Ok(encoded) => {
            let (mut fresh, text) = (new_ir(), print(&ir, module, options));
            let again = bytecode::read(&mut fresh, &encoded.to_vec(), &parse_options());
            let again = again.unwrap_or_else(|errors| panic!("the output is refused: {errors}\n{text}"));
            // A resource that asks for no alignment comes back with 1.
            if !text.contains(": \"0x00000000") {
                check_same((&text, &ir, module), (&print(&fresh, again, options), &fresh, again));
            }
        }
        Err(error) => {
            let is_limit =
                ["at most", "bytes of padding", "null character"].iter().any(|it| error.message().contains(it));
            assert!(is_limit, "{error}");
        }
    }
    if bytecode::is_bytecode(input) {
        check_reads_back(&mut ir, module, options);
    }
}

/// The bytecode of a valid text, in the version that `seed` picks.
pub fn to_bytecode(input: &[u8], seed: u32) -> Option<Vec<u8>> {
    let mut ir = new_ir();
    let module = parse(&mut ir, str::from_utf8(input).ok()?)?;
    let version = (u64::from(seed) % (2 * VERSION)).min(VERSION);
    bytecode::encode(&ir, module, version).ok().map(|encoded| encoded.to_vec())
}
