//! Registers a spec that was never compiled.

use std::fmt;
use std::path::{Path, PathBuf};

use opsmith_ods::load::{Accepted, Request};

use crate::Registry;

/// How [`Registry::load`] reads a spec.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    include_dirs: Vec<PathBuf>,
    foreign: bool,
}

impl LoadOptions {
    /// Includes are sought beside the including file, and then in the prelude.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder in which includes are sought before the prelude.
    #[must_use]
    pub fn include_dir(mut self, dir: impl Into<PathBuf>) -> Self {
        self.include_dirs.push(dir.into());
        self
    }

    /// Says that the spec was written for C++, against MLIR's own include files.
    #[must_use]
    pub fn foreign(self, foreign: bool) -> Self {
        Self { foreign, ..self }
    }

    fn request<'a>(&'a self, path: &'a Path, text: Option<&'a str>) -> Request<'a> {
        Request { path, text, include_dirs: &self.include_dirs, foreign: self.foreign }
    }
}

/// A spec that has been registered.
#[derive(Clone, Debug)]
pub struct Loaded {
    warnings: String,
    unenforced: Vec<String>,
}

impl Loaded {
    /// The warnings about the spec, as `opsmith-tblgen --check` prints them; empty if there are none.
    pub fn warnings(&self) -> &str {
        &self.warnings
    }

    /// A line, with its place, for each thing that needs code, so that reading and verifying IR go without it.
    pub fn unenforced(&self) -> impl Iterator<Item = &str> {
        self.unenforced.iter().map(String::as_str)
    }
}

/// Why a spec was not registered. It displays as `opsmith-tblgen --check` prints the mistakes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError(String);

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.trim_end())
    }
}

impl std::error::Error for LoadError {}

impl Registry {
    /// Checks the spec in the file `path` and adds what it declares, with none of the Rust that it asks for.
    ///
    /// Its ops, types and attributes are parsed, verified and printed as far as the spec itself says how. An op whose
    /// syntax needs Rust has only the generic form. The spec's description is kept until the process ends.
    pub fn load(&mut self, path: impl AsRef<Path>, options: &LoadOptions) -> Result<Loaded, LoadError> {
        self.load_request(&options.request(path.as_ref(), None))
    }

    /// As [`load`](Self::load), for a spec that messages call `name`.
    pub fn load_text(&mut self, name: &str, text: &str, options: &LoadOptions) -> Result<Loaded, LoadError> {
        self.load_request(&options.request(Path::new(name), Some(text)))
    }

    fn load_request(&mut self, request: &Request<'_>) -> Result<Loaded, LoadError> {
        let (spec, messages) = opsmith_ods::load::load(request);
        let Some(Accepted { spec, unenforced }) = spec else { return Err(LoadError(messages)) };
        match self.add(spec, &[]) {
            Ok(_) => Ok(Loaded { warnings: messages, unenforced }),
            Err(clash) => Err(LoadError(format!("error: cannot load `{}`: {clash}", request.path.display()))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Ir;

    const BOXES: &str = r#"include "mlir/IR/OpBase.td"
        def B : Dialect { let name = "b"; }
        def B_Box : TypeDef<B, "Box"> {
          let mnemonic = "box"; let parameters = (ins "Type":$held); let hasCustomAssemblyFormat = 1;
        }"#;
    const MAKE: &str = r#"def B_MakeOp : Op<B, "make"> {
          let results = (outs B_Box:$box); let assemblyFormat = "attr-dict `:` type($box)";
        }"#;
    const OPEN: &str = r#"def U : Dialect { let name = "u"; }
        def U_OpenOp : Op<U, "open", [PredOpTrait<"it gives what is held",
            CPred<"std::equal_to<>()(cast<BoxType>($box.getType()).getHeld(), $held.getType())">>]> {
          let arguments = (ins B_Box:$box); let results = (outs AnyType:$held);
          let assemblyFormat = "$box attr-dict `:` qualified(type($box))";
        }"#;

    fn reprinted(ops: &[&str], text: &str) -> String {
        let mut registry = Registry::new();
        for ops in ops {
            registry.load_text("t.td", &format!("{BOXES}{ops}"), &LoadOptions::new().foreign(true)).unwrap();
        }
        let mut ir = Ir::new(&registry);
        ir.parse(text).map_or_else(|errors| errors.to_string(), |module| module.display(&ir).to_string())
    }

    #[test]
    fn types_whose_syntax_is_cpp_keep_their_text() {
        let text =
            "module attributes {b.x = !b.undeclared<1>, b.y = !b<box of 2>} {\n  %0 = b.make : <[a -> \">\"]>\n}";
        assert_eq!(reprinted(&[MAKE], text).trim_end(), text);
    }

    #[test]
    fn a_borrowed_type_is_the_registered_one_in_either_order() {
        let text = "module {\n  %0 = b.make : <i32>\n  %1 = u.open %0 : !b.box<i32>\n}";
        assert_eq!(reprinted(&[MAKE, OPEN], text).trim_end(), text);
        assert_eq!(reprinted(&[OPEN, MAKE], text).trim_end(), text);
        let refusal = reprinted(&[OPEN, MAKE], r#"%0 = b.make : <i32> %1 = "u.open"(%0) : (!b.box<i32>) -> f32"#);
        assert!(refusal.contains("'u.open' op failed to verify that it gives what is held"), "{refusal}");
    }
}
