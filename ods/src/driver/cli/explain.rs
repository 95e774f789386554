//! The explanation of each code, for `--explain` and for `docs/errors.md`.

use crate::base::diagnostic::Code;

/// The explanation as a section of Markdown.
pub(super) fn page(code: Code) -> String {
    let (title, text) = code.explanation().split_once('\n').unwrap_or_default();
    let mut text = text.trim().to_owned();
    for (kind, caption) in [("wrong", "Wrong"), ("mended", "Mended")] {
        text = text.replace(&format!("```tablegen,{kind}\n"), &format!("{caption}:\n\n```tablegen\n"));
    }
    let name = code.lint_name().map(|name| format!("This warning is allowed or denied as `{name}`.\n\n"));
    format!("## {}: {}\n\n{}{text}\n", code.number(), title.trim_start_matches("# "), name.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::base::diagnostic::{Diagnostics, Style};
    use crate::base::source::Sources;
    use crate::driver::pipeline;

    const INTRODUCTION: &str = "# Errors and warnings\n\n\
        Every mistake in a spec has a stable code. `opsmith-tblgen --explain CODE` prints the same text as this page,\n\
        which is generated from `ods/src/base/diagnostic/explanations`.\n";

    fn example(code: Code, kind: &str) -> Option<&'static str> {
        let (_, rest) = code.explanation().split_once(&format!("```tablegen,{kind}\n"))?;
        Some(&rest[..rest.find("\n```")? + 1])
    }

    /// The codes that a spec gives, and its messages.
    fn diagnose(code: Code, spec: &str) -> (Vec<Code>, String) {
        let (mut sources, mut diagnostics) = (Sources::new(), Diagnostics::new());
        let root = sources.add_text("spec.td", spec);
        let options = pipeline::Options {
            foreign: matches!(code, Code::ForeignMistake | Code::InvalidPort | Code::Unenforced),
            ..Default::default()
        };
        pipeline::compile(&mut sources, root, &options, &mut diagnostics, |outcome, _, diagnostics| {
            if let (crate::lower::Outcome::Checked(checked), Code::Unenforced) = (outcome, code) {
                crate::emit::docs::porting::warn_of_unenforced(checked, diagnostics);
            }
        });
        let messages: Vec<_> = diagnostics.iter().map(|it| it.render(&sources, Style::Plain) + "\n").collect();
        (diagnostics.iter().map(|it| it.code).collect(), messages.join("\n"))
    }

    /// Compares a file with `text`, or with `OPSMITH_BLESS=1` writes it.
    fn compare(path: &str, text: &str) -> Result<(), String> {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
        if std::fs::read_to_string(&path).is_ok_and(|known| known.replace("\r\n", "\n") == text) {
            Ok(())
        } else if std::env::var_os("OPSMITH_BLESS").is_some() {
            std::fs::write(path, text).map_err(|error| error.to_string())
        } else {
            Err(format!("{} is out of date; rerun with OPSMITH_BLESS=1 and review the change", path.display()))
        }
    }

    fn check_examples(code: Code) -> Result<(), String> {
        let (true, Some(wrong), Some(mended)) =
            (code.explanation().starts_with("# "), example(code, "wrong"), example(code, "mended"))
        else {
            return Err("its page needs a title, a wrong example and a mended one".to_owned());
        };
        let (codes, messages) = diagnose(code, mended);
        if !codes.is_empty() {
            return Err(format!("the mended example gives:\n{messages}"));
        }
        let (codes, messages) = diagnose(code, wrong);
        if !codes.contains(&code) {
            return Err(format!("the wrong example does not give this code, but:\n{messages}"));
        }
        compare(&format!("tests/messages/{}.txt", code.number()), &messages)
            .map_err(|error| format!("{error}\n{messages}"))
    }

    #[test]
    fn every_code_has_examples_that_hold() {
        let failures =
            Code::ALL.iter().filter_map(|&code| Some(format!("{}: {}\n", code.number(), check_examples(code).err()?)));
        let failures: String = failures.collect();
        assert!(failures.is_empty(), "{failures}");
    }

    #[test]
    fn the_docs_page_is_current() {
        let pages: String = Code::ALL.iter().map(|&code| format!("\n{}", page(code))).collect();
        assert_eq!(compare("../docs/errors.md", &format!("{INTRODUCTION}{pages}")), Ok(()));
    }

    #[test]
    fn numbers_are_unique_and_say_which_codes_are_warnings() {
        for &code in Code::ALL {
            assert_eq!(Code::find(code.number()), Some(code));
            assert_eq!(code.number().starts_with('W'), code.lint_name().is_some(), "{code:?}");
        }
    }
}
