//! `--view-op-graph`.

use opsmith::Registry;
use opsmith::opt::Tool;

fn graph(text: &str) -> String {
    let flags = ["--view-op-graph", "--allow-unregistered-dialect", "--no-implicit-module"];
    Tool::new(Registry::new()).run(flags, text).stderr
}

#[test]
fn uses_and_branches_are_edges() {
    let text = r#""a.f"() ({
        ^entry(%x: i1):
          %p:2 = "a.split"(%x) {n = 1 : i8} : (i1) -> (i2, i3)
          "a.jump"(%p#1, %x)[^exit] : (i3, i1) -> ()
        ^exit:
          "a.end"() : () -> ()
        }) : () -> ()"#;
    let expected = r##"digraph ir {
node [shape = box];
subgraph cluster_0 {
style = solid;
n0 [label = "a.f\l"];
subgraph cluster_1 {
style = dotted;
n1 [shape = plain, label = "^bb0"];
n2 [style = rounded, label = "argument 0: i1\l"];
n3 [label = "a.split\ln = 1 : i8\l-> i2\l-> i3\l"];
n4 [label = "a.jump\l"];
}
subgraph cluster_5 {
style = dotted;
n5 [shape = plain, label = "^bb1"];
n6 [label = "a.end\l"];
}
}
n2 -> n3;
n3 -> n4 [taillabel = "#1", label = 0];
n2 -> n4 [label = 1];
n4 -> n5 [style = dashed];
}
"##;
    assert_eq!(graph(text), expected);
}

#[test]
fn text_stays_text() {
    let text = format!(r#""a.\22]; x\0A\5CN&lt;"() {{long = "{}"}} : () -> ()"#, "z".repeat(99));
    let expected = format!(r#"n0 [label = "a.\"]; x\\0A\\N&amp;lt;\llong = \"{}...\l"];"#, "z".repeat(52));
    assert!(graph(&text).lines().any(|line| line == expected), "{}", graph(&text));
}
