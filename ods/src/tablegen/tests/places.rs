//! Where values, records and errors say that they were written.

use super::Run;
use crate::base::source::Span;

const LIBRARY: [(&str, &str); 1] = [(
    "lib.td",
    "def ins; class T; def I : T; class Many<T t> : T { T base = t; }
     class Base<list<T> given> { list<T> all = given # [Many<I>]; dag args = (ins); string format = \"\"; }
     class Positive<int n> : T { assert !gt(n, 0), \"not positive\"; } class Wrap<int n> : Base<[Positive<n>]>;
     class First<list<int> l> { int first = !head(l); }",
)];

fn run(text: &str) -> Run {
    Run::with_files(&format!("include \"lib.td\"\n{text}"), &LIBRARY)
}

fn place(run: &Run, span: Span) -> String {
    format!("{} {}", run.sources.location(span).unwrap(), run.sources.text(span))
}

#[test]
fn values_keep_their_mention_through_classes() {
    let run = run("class Mid<list<T> l> : Base<l>;\ndef X : Mid<[I]> { let args = (ins I:$x); }");
    let def = run.records().def("X").unwrap();
    assert_eq!(place(&run, def.list("all").next().unwrap().span()), "t.td:3:14 I");
    let argument = def.dag("args").unwrap().args().next().unwrap();
    assert_eq!(place(&run, argument.value.span()), "t.td:3:36 I");
    assert_eq!(place(&run, argument.name_span), "t.td:3:38 $x");
    assert_eq!(place(&run, def.field("args").unwrap().span()), "t.td:3:24 args");
    let inner = def.list("all").nth(1).unwrap().as_def().unwrap();
    assert_eq!(place(&run, inner.authored_span(&run.sources)), "t.td:2:24 Base<l>");
}

#[test]
fn equal_anonymous_records_are_one_with_the_spans_of_each_mention() {
    let run = run("def X : Base<[Many<I>,\n Many<I>]>;");
    let [first, second] = [0, 1].map(|n| run.records().def("X").unwrap().list("all").nth(n).unwrap().as_def().unwrap());
    assert_eq!((first, first.name()), (second, second.name()));
    assert_eq!(run.records().defs_of("Many").count(), 1);
    assert_eq!(place(&run, first.value("base").unwrap().span()), "t.td:2:20 I");
    assert_eq!(place(&run, second.value("base").unwrap().span()), "t.td:3:7 I");
}

#[test]
fn offsets_in_strings_map_back_through_escapes_and_pastes() {
    let run = run(
        "defvar tail = [{ three}];\ndef X : Base<[]> { let format = \"\\\"one\\\" \" \"two\" # \"\" # !strconcat(\"\", tail); }",
    );
    let format = run.records().def("X").unwrap().value("format").unwrap();
    let word = |word: &str| {
        let start = format.as_str().unwrap().find(word).unwrap();
        place(&run, format.span_of(&run.sources, start..start + word.len()))
    };
    assert_eq!(["one", "two", "three"].map(word), ["t.td:3:36 one", "t.td:3:45 two", "t.td:2:18 three"]);
}

#[test]
fn errors_in_built_in_files_are_shown_at_the_authors_line() {
    assert_eq!(
        run("def A : Wrap<0>;\ndef B : Wrap<0>;\ndef C : First<[]>;").messages(),
        [
            "2:9 E0114 assertion failed: not positive",
            "3:9 E0114 assertion failed: not positive",
            "4:9 E0112 `!head` needs a list that is not empty",
        ]
    );
    let early = Run::with_files("def ins;\ninclude \"lib.td\"", &LIBRARY);
    assert_eq!(early.messages(), ["1:5 E0108 `ins` is defined twice"]);
}
