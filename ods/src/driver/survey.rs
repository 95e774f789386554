//! Runs every phase and every generator on one reading of a spec, for the fuzz targets. This is not a public API.

use crate::base::diagnostic::{Diagnostics, Style};
use crate::base::source::Sources;
use crate::driver::pipeline::{self, Options};
use crate::emit;
use crate::emit::docs::porting::{porting_report, unenforced};
use crate::emit::rust::Target;
use crate::lower::Outcome;
use crate::tablegen::JsonDump;

/// What became of a spec.
#[derive(Debug)]
pub struct Survey {
    /// Each error and warning, as the program prints it.
    pub messages: Vec<String>,
    /// What `dialect!` gives, which it does for a refused spec too.
    pub expansion: String,
    /// None if the spec is refused.
    pub outputs: Option<Outputs>,
}

/// What the program writes for a spec.
#[derive(Debug)]
pub struct Outputs {
    /// That of `--gen-rust`.
    pub rust: syn::Result<String>,
    /// That of `--gen-doc`.
    pub markdown: String,
    /// Those of `--gen-stats` and `--porting-report`, and what a loaded spec goes without.
    pub reports: [String; 3],
}

/// Checks the spec `text`, and generates all there is from it.
pub fn survey(text: &str, foreign: bool) -> Survey {
    let mut sources = Sources::new();
    let root = sources.add_text("spec.td", text);
    let options = Options { foreign, ..Options::default() };
    pipeline::compile(&mut sources, root, &options, &mut Diagnostics::new(), |outcome, sources, diagnostics| {
        let expansion = emit::rust::items(outcome, sources, Target::Macro { routes: &[], direct_uses: 0, files: &[] });
        let outputs = match outcome {
            Outcome::Checked(checked) => Some(Outputs {
                rust: emit::rust::rust_file(checked, sources),
                markdown: emit::docs::reference(checked.model),
                reports: [
                    emit::docs::stats::stats(checked),
                    porting_report(checked, sources),
                    unenforced(checked, sources).concat(),
                ],
            }),
            Outcome::Refused(_) => None,
        };
        Survey { messages: diagnostics.iter().map(|it| it.render(sources, Style::Plain)).collect(), expansion, outputs }
    })
}

/// What `--dump-json` writes for the spec `text`, or else its messages as JSON.
pub fn records(text: &str) -> Result<String, String> {
    let (mut sources, mut diagnostics) = (Sources::new(), Diagnostics::new());
    let root = sources.add_text("spec.td", text);
    let options = Options { share_spans: true, ..Options::default() };
    match pipeline::evaluate(&mut sources, root, &options, &mut diagnostics) {
        Some(records) => {
            Ok(serde_json::to_string(&JsonDump { sources: &sources, records: &records }).expect("all keys are strings"))
        }
        None => Err(diagnostics.iter().map(|it| it.to_json(&sources) + "\n").collect()),
    }
}

/// Why a spec could not have `text` as an attribute, if it could not.
pub fn mistake_in_attr(text: &str) -> Option<String> {
    crate::base::stack::on_large_stack(|| crate::literal::parse_attr(text).err().map(|mistake| mistake.message))
}
