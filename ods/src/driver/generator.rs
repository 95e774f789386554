//! Generates Rust or Markdown from a spec, for a build script.

use std::path::{Path, PathBuf};

use crate::base::diagnostic::Diagnostics;
use crate::base::source::Sources;
use crate::driver::pipeline::{self, Options};
use crate::driver::refused::{Refused, mistakes};
use crate::emit;
use crate::lower::{Checked, Outcome};

/// A spec on disk, and how to read it. `opsmith::dialect!` needs no build script; this is for those who want a file.
///
/// ```no_run
/// let generated = opsmith_ods::Generator::new("src/toy.td").include_dir("specs").rust()?;
/// for path in generated.paths_read() {
///     println!("cargo::rerun-if-changed={}", path.display());
/// }
/// std::fs::write(std::env::var("OUT_DIR")? + "/toy.rs", generated.text())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    path: PathBuf,
    options: Options<'static>,
}

/// What a [`Generator`] made.
#[derive(Clone, Debug)]
pub struct Generated {
    text: String,
    warnings: Vec<String>,
    paths_read: Vec<PathBuf>,
}

impl Generator {
    /// A generator for the spec whose root file is at `path`.
    pub fn new(path: impl Into<PathBuf>) -> Generator {
        Generator { path: path.into(), options: Options::default() }
    }

    /// Adds a folder in which `include` looks, after that of the including file.
    #[must_use]
    pub fn include_dir(mut self, dir: impl Into<PathBuf>) -> Generator {
        self.options.include_dirs.push(dir.into());
        self
    }

    /// Defines a name for `#ifdef`.
    #[must_use]
    pub fn define(mut self, name: impl Into<String>) -> Generator {
        self.options.defines.push(name.into());
        self
    }

    /// Says that the spec was written for C++, against MLIR's own include files.
    #[must_use]
    pub fn foreign(self, foreign: bool) -> Generator {
        Generator { options: Options { foreign, ..self.options }, ..self }
    }

    /// Says that this hook of a foreign spec is written in Rust. `opsmith-tblgen --porting-report` gives the names.
    #[must_use]
    pub fn ported(mut self, hook: impl Into<String>) -> Generator {
        self.options.ported.push(hook.into());
        self
    }

    /// The items that `dialect!` would give, for a module to `include!` in a crate that depends on `opsmith`.
    ///
    /// # Errors
    /// If the spec cannot be read or has mistakes.
    pub fn rust(&self) -> Result<Generated, Refused> {
        self.run(|checked, sources, diagnostics| {
            emit::docs::porting::warn_of_unenforced(checked, diagnostics);
            emit::rust::rust_file(checked, sources).map_err(|error| Refused::InvalidRust(error.to_string()))
        })
    }

    /// The reference of the spec's dialects.
    ///
    /// # Errors
    /// If the spec cannot be read or has mistakes.
    pub fn markdown(&self) -> Result<Generated, Refused> {
        self.run(|checked, _, _| Ok(emit::docs::reference(checked.model)))
    }

    fn run(
        &self,
        emit: impl FnOnce(Checked, &Sources, &mut Diagnostics) -> Result<String, Refused> + Send,
    ) -> Result<Generated, Refused> {
        let (mut sources, mut diagnostics) = (Sources::new(), Diagnostics::new());
        let root = sources.read(&self.path);
        let root = root.map_err(|error| Refused::Unreadable(self.path.clone(), error.to_string()))?;

        let text =
            pipeline::compile(&mut sources, root, &self.options, &mut diagnostics, |outcome, sources, diagnostics| {
                match outcome {
                    Outcome::Checked(checked) => Some(emit(checked, sources, diagnostics)),
                    Outcome::Refused(_) => None,
                }
            });
        let mistakes = mistakes(&diagnostics, &sources);
        let Some(text) = text.transpose()? else { return Err(Refused::Mistakes(mistakes)) };
        let warnings = mistakes.into_iter().map(|it| it.rendered).collect();
        Ok(Generated { text, warnings, paths_read: sources.disk_paths().map(Path::to_owned).collect() })
    }
}

impl Generated {
    /// The Rust or the Markdown.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each warning, as `opsmith-tblgen` prints it.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The files on which the text depends.
    pub fn paths_read(&self) -> &[PathBuf] {
        &self.paths_read
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    const SPEC: &str = r#"
        include "mlir/IR/EnumAttr.td"
        include "mlir/Interfaces/SideEffectInterfaces.td"
        include "mlir/IR/OpBase.td"
        def Toy_Dialect : Dialect { let name = "toy"; let summary = "a | b */ <c>"; }
        def Toy_Mode : I32EnumAttr<"Mode", "mode", [I32EnumAttrCase<"Either", 1, "a|b">]>;
        def Toy_BoxType : TypeDef<Toy_Dialect, "Box"> {
          let mnemonic = "box";
          let parameters = (ins DefaultValuedParameter<"u32", "8", "its size">:$size);
          let assemblyFormat = "`<` $size `>`";
        }
        def Toy_LoadOp : Op<Toy_Dialect, "load", [AllTypesMatch<["other", "value"]>]> {
          let summary = "reads a [value]";
          let description = [{
            Example:

            ```mlir
            %0 = toy.load %buffer, %other : memref<f32>, f32
            ```
          }];
          let arguments = (ins Arg<AnyMemRef, "where | from", [MemRead]>:$buffer, AnyFloat:$other,
                               DefaultValuedAttr<I64Attr, "4">:$lanes);
          let results = (outs AnyFloat:$value);
          let assemblyFormat = "$buffer `,` $other attr-dict `:` type($buffer) `,` type($other)";
        }
    "#;

    const REFERENCE: &str = r"# The `toy` dialect

A | b \*/ \<c\>.

## Ops

### `toy.load` (`LoadOp`)

Reads a \[value\].

Example:

```mlir
%0 = toy.load %buffer, %other : memref<f32>, f32
```

#### Syntax

```text
toy.load $buffer `,` $other attr-dict `:` type($buffer) `,` type($other)
```

#### Operands

| Name | Type | Description |
| --- | --- | --- |
| `buffer` | memref of any type values | where \| from |
| `other` | floating-point |  |

#### Attributes

| Name | Kind | Default |
| --- | --- | --- |
| `lanes` | 64-bit signless integer attribute | `4 : i64` |

#### Results

| Name | Type |
| --- | --- |
| `value` | floating-point |

#### Traits

`AllTypesMatch` (all of {other, value} have same type)

#### Memory effects

Reads `buffer`.

## Types

### `!toy.box` (`BoxType`)

The type `!toy.box`.

#### Syntax

```text
!toy.box `<` $size `>`
```

#### Parameters

| Name | Default | Description |
| --- | --- | --- |
| `size` | `8` | its size |

## Enums

### `Mode`

Mode.

#### Cases

| Keyword | Value |
| --- | --- |
| `a\|b` | 1 |
";

    fn with_spec<T>(text: &str, run: impl FnOnce(Generator) -> T) -> T {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        run(Generator::new(file.path()))
    }

    #[test]
    fn the_reference_keeps_text_as_text() {
        assert_eq!(with_spec(SPEC, |generator| generator.markdown()).unwrap().text(), REFERENCE);
    }

    #[test]
    fn the_rust_is_laid_out_for_reading() {
        let generated = with_spec(SPEC, |generator| generator.rust()).unwrap();
        let accessor = "
    /// The operand `other`: floating-point.
    #[inline]
    #[track_caller]
    pub fn other(self, ir: &__rt::Ir) -> __rt::Value {
        __rt::__private::operand(ir, self.0, 1)
    }
";
        assert!(generated.text().contains(accessor));
        assert!(generated.text().contains("\n/// A | b \\*/ \\<c\\>.\n"));
        assert_eq!((generated.warnings().len(), generated.paths_read().len()), (0, 1));
    }

    #[test]
    fn an_enum_is_non_exhaustive_on_request() {
        for (value, is_marked) in [(0, false), (1, true)] {
            let spec = format!(
                r#"include "mlir/IR/EnumAttr.td"
                def Side : I32Enum<"Side", "", [I32EnumCase<"Left", 0>]> {{ let nonExhaustive = {value}; }}"#
            );
            let generated = with_spec(&spec, |generator| generator.rust()).unwrap();
            assert_eq!(generated.text().contains("#[non_exhaustive]"), is_marked);
        }
    }

    #[test]
    fn a_refusal_holds_every_error() {
        let spec = "#ifdef BAD\nassert 0, \"one\";\nassert 0, \"two\";\n#endif\n";
        let refused = with_spec(spec, |generator| generator.define("BAD").rust()).unwrap_err();
        assert_eq!(refused.to_string().matches("error[E0114]").count(), 2);
        let Refused::Mistakes(mistakes) = refused else { panic!("{refused}") };
        let found = Vec::from_iter(mistakes.iter().map(|it| (it.code, it.position.as_ref().unwrap().1)));
        assert_eq!(found, [("E0114", 2), ("E0114", 3)]);
    }

    #[test]
    fn the_error_for_a_missing_impl_shows_the_methods() {
        let spec = r#"include "mlir/IR/OpBase.td"
            def Costed : OpInterface<"Costed"> { let methods = [
              InterfaceMethod<"", "Option<(u32, u8)>", "getCost", (ins "&mut [std::primitive::u8]":$cores)>,
              InterfaceMethod<"", "bool", "isFree", (ins), "", "false">]; }"#;
        let generated = with_spec(spec, |generator| generator.rust()).unwrap();
        let cost = "`fn cost(self, ir: &Ir, cores: &mut [std::primitive::u8]) -> Option<(u32, u8)>`";
        assert!(generated.text().contains(&format!("the impl must have {cost}")));
        assert!(generated.text().contains("the impl may override `is_free`"));
    }
}
