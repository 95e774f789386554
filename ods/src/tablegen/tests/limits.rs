//! Outsized specs are refused at a place, and deep ones work on the stack of a test thread.

use super::Run;

fn nest(opening: &str, core: &str, closing: &str, depth: usize) -> String {
    format!("{}{core}{}", opening.repeat(depth), closing.repeat(depth))
}

fn recursion(depth: usize) -> String {
    format!("class C<int n> {{ int x = !if(n, C<!sub(n, 1)>.x, 7); }} def A : C<{depth}>;")
}

#[test]
fn deep_specs_within_the_limits_work() {
    assert_eq!(Run::new(&format!("def A {{ int x = {}; }}", nest("!add(1, ", "0", ")", 250))).defs(), "A{x=250}");
    assert_eq!(Run::new(&nest("if 1 then ", "def A;", "", 250)).defs(), "A");
    assert_eq!(Run::new(&nest("/* ", "", "*/ ", 10_000)).defs(), "");
    assert_eq!(Run::new(&recursion(1000)).defs(), "A{x=7}");
    let dag = nest("(op ", "1", ")", 250);
    assert_eq!(Run::new(&format!("def op; def A {{ dag x = {dag}; }}")).defs(), format!("op A{{x={dag}}}"));
}

#[test]
fn outsized_specs_are_refused() {
    let diamonds: String =
        (0..20).map(|n| format!("class L{n} : C{n}; class R{n} : C{n}; class C{} : L{n}, R{n};\n", n + 1)).collect();
    let parameters: String = (0..5000).map(|n| format!("int a{n},\n")).collect();
    let cases = [
        (format!("class C<\n{parameters}int z>;"), "4098:1 E0116 this list exceeds the limit of 4096 parameters"),
        (
            nest("if 0 then def A; else ", "def B;", "", 300),
            "1:5638 E0116 the nesting here exceeds the limit of 256 levels",
        ),
        (format!("defvar x = {};", "[".repeat(300)), "1:268 E0116 the nesting here exceeds the limit of 256 levels"),
        (recursion(5000), "1:40 E0116 evaluating this exceeds the limit of 4096 levels"),
        ("foreach i = 0...2000000000 in def A#i;".into(), "1:13 E0116 this list exceeds the limit of 4194304 elements"),
        ("defvar x = !listsplat(1, 2000000000);".into(), "1:12 E0116 this list exceeds the limit of 4194304 elements"),
        ("def A { bits<2000000000> x; }".into(), "1:14 E0116 this width exceeds the limit of 65536 bits"),
        (
            r#"defvar x = !foldl("a", !range(60), s, i, s # s);"#.into(),
            "1:42 E0116 this string exceeds the limit of 67108864 bytes",
        ),
        (
            "def o; defvar x = !foldl((o), !range(60), d, i, (o d, d));".into(),
            "1:49 E0116 this value exceeds the limit of 4194304 elements at all levels",
        ),
        (
            "def o; defvar x = !foldl((o), !range(300), d, i, (o d));".into(),
            "1:50 E0116 the nesting of this value exceeds the limit of 256 levels",
        ),
        (
            "defvar x = !listremove(!range(9000), !range(9000));".into(),
            "1:12 E0116 evaluating the spec exceeds the limit of 16777216 steps",
        ),
        (
            format!("class C0;\n{diamonds}"),
            "12:52 E0116 this record exceeds the limit of 4096 fields, bases or assertions",
        ),
    ];
    for (spec, message) in cases {
        assert_eq!(Run::new(&spec).messages(), [message]);
    }
}

#[test]
fn a_file_that_includes_itself_is_refused() {
    let run = Run::with_files("include \"a.td\"", &[("a.td", "include \"a.td\"")]);
    let error = run.diagnostics.iter().next().unwrap();
    assert_eq!(error.message, "this include exceeds the limit of 100 levels");
    assert_eq!(error.helps, ["`a.td` includes itself; guard it with `#ifndef` and `#define`"]);
}

#[test]
fn errors_stop_at_a_thousand() {
    let spec: String = (0..1500).map(|n| format!("def A{n} : Missing;\n")).collect();
    assert_eq!(Run::new(&spec).messages().len(), 1000);
}
