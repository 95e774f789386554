//! `opsmith-tblgen --lsp` as an editor drives it. In a text or an excerpt, `‸` marks the cursor.
#![cfg(all(feature = "lsp", unix))]

mod answers;
mod editor;
mod projects;
mod renaming;
mod serving;

use std::collections::BTreeMap;
use std::fs;

use editor::Editor;
use serde_json::{Value, json};
use tempfile::TempDir;

const HEAD: &str = r#"include "mlir/IR/OpBase.td"
def Calc_Dialect : Dialect { let name = "calc"; }
// An op of the calculator.
class Calc_Op<string mnemonic, list<Trait> traits = []> : Op<Calc_Dialect, mnemonic, traits>;
"#;

const NEG: &str = r#"def Calc_NegOp : /* 𝛑 */ Calc_Op<"neg", [AllTypesMatch<["input", "output"]>]> {
  let summary = "changes the sign";
  let arguments = (ins AnyFloat:$input);
  let results = (outs AnyFloat:$output);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
"#;

const NONE: [Value; 0] = [];

/// An editor in a new folder with these files.
fn start(files: &[(&str, &str)]) -> (Editor, TempDir) {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    (Editor::start(folder.path()), folder)
}

/// The spec of `calc.neg`, with one change.
fn calc(from: &str, to: &str) -> String {
    assert!(format!("{HEAD}{NEG}").contains(from), "{from}");
    format!("{HEAD}{NEG}").replacen(from, to, 1)
}

fn offset(text: &str, position: &Value) -> usize {
    let mut lines = text.split_inclusive('\n');
    let start: usize = lines.by_ref().take(position["line"].as_u64().unwrap() as usize).map(str::len).sum();
    let units: Vec<u16> = lines.next().unwrap_or("").encode_utf16().collect();
    start + String::from_utf16(&units[..position["character"].as_u64().unwrap() as usize]).unwrap().len()
}

fn excerpt<'a>(text: &'a str, range: &Value) -> &'a str {
    &text[offset(text, &range["start"])..offset(text, &range["end"])]
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

fn codes(diagnostics: &[Value]) -> Vec<&str> {
    diagnostics.iter().map(|it| it["code"].as_str().unwrap_or_else(|| panic!("{it}"))).collect()
}

impl Editor {
    fn open(&mut self, name: &str) -> Vec<Value> {
        self.check(name, &self.text(name))
    }

    /// Asks about the cursor in the first occurrence of `marked`. A refusal gives its reason.
    fn ask(&mut self, method: &str, name: &str, marked: &str, mut params: Value) -> Result<Value, String> {
        let text = self.text(name);
        let start = text.find(&marked.replace('‸', "")).unwrap_or_else(|| panic!("{name} has no `{marked}`"));
        let before = &text[..start + marked.find('‸').unwrap()];
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        params["position"] = json!({ "line": before.matches('\n').count(), "character": character });
        params["textDocument"] = json!({ "uri": self.uri(name) });
        self.request(&format!("textDocument/{method}"), params).map_err(|error| error.message)
    }

    /// Each location as its file, its line from 1 and its text.
    fn places(&self, locations: &Value) -> Vec<String> {
        let place = |location: &Value| {
            let (name, line) = (self.name(location["uri"].as_str().unwrap()), &location["range"]["start"]["line"]);
            format!("{name}:{}:{}", line.as_u64().unwrap() + 1, excerpt(&self.text(&name), &location["range"]))
        };
        list(locations).iter().map(place).collect()
    }

    fn definition(&mut self, name: &str, marked: &str) -> Vec<String> {
        let locations = self.ask("definition", name, marked, json!({})).unwrap();
        self.places(&locations)
    }

    fn references(&mut self, name: &str, marked: &str) -> Vec<String> {
        let locations = self.ask("references", name, marked, json!({ "context": { "includeDeclaration": false } }));
        self.places(&locations.unwrap())
    }

    /// The text of each file that an edit changes.
    fn edited(&self, edit: &Value) -> BTreeMap<String, String> {
        let files = edit["changes"].as_object().unwrap().iter().map(|(uri, edits)| {
            let (name, mut text) = (self.name(uri), self.text(&self.name(uri)));
            for edit in list(edits).iter().rev() {
                let range = offset(&text, &edit["range"]["start"])..offset(&text, &edit["range"]["end"]);
                text.replace_range(range, edit["newText"].as_str().unwrap());
            }
            (name, text)
        });
        files.collect()
    }

    fn rename(&mut self, name: &str, marked: &str, new: &str) -> Result<BTreeMap<String, String>, String> {
        self.ask("rename", name, marked, json!({ "newName": new })).map(|edit| self.edited(&edit))
    }

    fn fixes(&mut self, name: &str, diagnostic: &Value) -> Vec<String> {
        let document = json!({ "uri": self.uri(name) });
        let params =
            json!({ "textDocument": document, "range": diagnostic["range"], "context": { "diagnostics": [] } });
        let actions = self.request("textDocument/codeAction", params).unwrap();
        list(&actions).iter().map(|action| self.edited(&action["edit"])[name].clone()).collect()
    }
}
