//! The `mlir` code blocks in the descriptions of a spec.
//!
//! An example is the body of a module, or else of a function. A value that it uses without defining is declared for
//! it, with the type of its first use.

use std::fs;
use std::path::Path;

use opsmith::{Diagnostic, Ir, ParseOptions, Registry};

pub struct Example {
    /// The spec file's name and the line of the opening fence.
    pub place: String,
    text: String,
}

/// The examples in the `.td` files in `folder` and below it.
pub fn in_folder(folder: &Path) -> Vec<Example> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let mut examples = Vec::new();
    for path in paths {
        if path.is_dir() {
            examples.extend(in_folder(&path));
        } else if path.extension().is_some_and(|extension| extension == "td") {
            let spec = fs::read_to_string(&path).unwrap();
            let mut lines = spec.lines().map(str::trim).zip(1..);
            while let Some((_, number)) = lines.find(|&(line, _)| line == "```mlir") {
                let body = lines.by_ref().map(|(line, _)| line).take_while(|line| !line.starts_with("```"));
                let place = format!("{}:{number}", path.file_name().unwrap().display());
                examples.push(Example { place, text: body.collect::<Vec<_>>().join("\n") });
            }
        }
    }
    examples
}

/// The name and type of each free value.
type Free = [(String, String)];

impl Example {
    /// Checks that the example parses and verifies, and that what it prints as does too.
    pub fn check(&self, registry: &Registry) -> Result<(), String> {
        let printed = self.print(registry, Self::as_module).or_else(|in_module| {
            let both = |in_function| format!("in a module: {in_module}\n\nin a function: {in_function}");
            self.print(registry, Self::as_function).map_err(both)
        })?;
        print(registry, &printed).map(drop).map_err(|error| format!("once printed: {error}\n{printed}"))
    }

    fn as_module(&self, free: &Free) -> String {
        let declare = |(name, ty): &(String, String)| format!("{name} = \"example.value\"() : () -> ({ty})\n");
        free.iter().map(declare).collect::<String>() + &self.text
    }

    fn as_function(&self, free: &Free) -> String {
        let (aliases, body): (Vec<_>, Vec<_>) =
            self.text.lines().partition(|line| line.starts_with(['#', '!']) && line.contains(" = "));
        let arguments: Vec<_> = free.iter().map(|(name, ty)| format!("{name}: {ty}")).collect();
        let (aliases, arguments, body) = (aliases.join("\n"), arguments.join(", "), body.join("\n"));
        format!("{aliases}\nfunc.func @example({arguments}) {{\n{body}\n\"example.end\"() : () -> ()\n}}")
    }

    /// Learns the free values from the parser's complaints, one at a time.
    fn print(&self, registry: &Registry, wrap: fn(&Self, &Free) -> String) -> Result<String, String> {
        const UNKNOWN: &str = "!example.unknown";
        let mut free: Vec<(String, String)> = Vec::new();
        loop {
            let text = wrap(self, &free);
            let error = match print(registry, &text) {
                Ok(printed) => return Ok(printed),
                Err(error) => error,
            };
            let name = value_at(&text, &error);
            let used_type =
                error.message().split_once("prior uses: '").and_then(|(_, types)| types.split_once("' vs '"));
            match (free.iter_mut().find(|(known, _)| known == name), used_type) {
                (None, _) if error.message() == "use of undeclared SSA value name" => {
                    free.push((name.into(), UNKNOWN.into()))
                }
                (Some((_, ty)), Some((used_type, _))) if ty == UNKNOWN => *ty = used_type.to_owned(),
                _ => return Err(format!("{error}\n{text}")),
            }
        }
    }
}

fn print(registry: &Registry, text: &str) -> Result<String, Diagnostic> {
    let mut ir = Ir::new(registry);
    let module = ir.parse_with(text, &ParseOptions::new().allow_unregistered_dialects(true));
    Ok(module.map_err(|errors| errors.first().clone())?.display(&ir).to_string())
}

/// The `%name` that `error` points at, if it does.
fn value_at<'a>(text: &'a str, error: &Diagnostic) -> &'a str {
    let rest = error.position().and_then(|(_, line, column)| {
        text.lines().nth(line.checked_sub(1)? as usize)?.get(column.checked_sub(1)? as usize..)
    });
    rest.and_then(|rest| rest.split(|c: char| !c.is_ascii_alphanumeric() && !"%_$.-".contains(c)).next()).unwrap_or("")
}
