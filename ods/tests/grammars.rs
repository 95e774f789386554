//! Holds each generated parser to its grammar. `OPSMITH_BLESS=1` writes them again.
//!
//! They are checked in because `pest_derive` would have every author compile pest's generator and its stack guard, which
//! needs a C compiler. Each parser bounds the nesting of its text beforehand, so it needs no such guard.

use std::path::Path;

/// Has the closures passed as function pointers, or rustc would compile each of pest's combinators again for every use.
fn with_function_pointers(mut code: String) -> String {
    for combinator in ["sequence", "rule", "optional", "repeat", "lookahead", "atomic"] {
        code = code
            .replace(&format!(". {combinator} ("), &format!(". {combinator} :: < super :: super :: Step < '_ > > ("));
    }
    for combinator in ["and_then", "or_else"] {
        let typed = format!(". {combinator} :: < _ , super :: super :: Step < '_ > > (| state");
        code = code.replace(&format!(". {combinator} (| state"), &typed);
    }
    let state = "Box < :: pest :: ParserState < 'i , Rule > >";
    code + &format!(" type Step < 'i > = fn ({state}) -> :: pest :: ParseResult < {state} > ;")
}

#[test]
fn the_parsers_are_those_of_their_grammars() {
    for folder in ["literal", "tablegen"] {
        let derive = format!("#[grammar = \"{folder}/grammar.pest\"] struct Grammar;");
        let code = with_function_pointers(pest_generator::derive_parser(derive.parse().unwrap(), false).to_string());
        let text = format!(
            "// Generated from grammar.pest by tests/grammars.rs.\n{}\n",
            code.replace(" # [inline]", "\n# [inline]")
        );
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("src/{folder}/grammar.generated.rs"));
        if std::env::var_os("OPSMITH_BLESS").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        let is_current = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n") == text;
        assert!(is_current, "{} is out of date: rerun with OPSMITH_BLESS=1", path.display());
    }
}
