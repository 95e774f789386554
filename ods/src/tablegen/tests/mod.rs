//! Tests of the language as a whole: text in, values or messages out.

mod language;
mod limits;
mod mistakes;
mod places;

use super::{MemoryFile, Options, Records, evaluate};
use crate::base::diagnostic::Diagnostics;
use crate::base::source::Sources;

struct Run {
    sources: Sources,
    records: Option<Records>,
    diagnostics: Diagnostics,
}

impl Run {
    fn new(text: &str) -> Run {
        Run::with_files(text, &[])
    }

    fn with_files(text: &str, files: &[(&str, &str)]) -> Run {
        let memory_files: Vec<_> = files.iter().map(|&(name, text)| MemoryFile { name, text }).collect();
        let options = Options { memory_files: &memory_files, defines: &["GIVEN".to_owned()], ..Options::default() };
        let (mut sources, mut diagnostics) = (Sources::new(), Diagnostics::new());
        let root = sources.add_text("t.td", text);
        let records = evaluate(&mut sources, root, &options, &mut diagnostics);
        Run { sources, records, diagnostics }
    }

    /// Each diagnostic as `line:column code message`.
    fn messages(&self) -> Vec<String> {
        let lines = self.diagnostics.iter().map(|it| {
            let place = self.sources.location(it.span).unwrap();
            assert_eq!(place.file, "t.td", "{}", it.message);
            format!("{}:{} {} {}", place.line, place.column, it.code.number(), it.message)
        });
        lines.collect()
    }

    fn records(&self) -> &Records {
        self.records.as_ref().unwrap_or_else(|| panic!("{:#?}", self.messages()))
    }

    /// The named defs, each as `Name{field=value ...}`.
    fn defs(&self) -> String {
        let defs = self.records().defs().filter(|def| !def.is_anonymous()).map(|def| {
            let fields: Vec<_> = def.fields().map(|field| format!("{}={}", field.name(), field.value())).collect();
            if fields.is_empty() { def.name().to_owned() } else { format!("{}{{{}}}", def.name(), fields.join(" ")) }
        });
        defs.collect::<Vec<_>>().join(" ")
    }
}
