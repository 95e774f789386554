//! The text and the place of each kind of mistake.

use super::Run;

/// A spec and its only message.
const MISTAKES: &[(&str, &str)] = &[
    ("def A { int x = ; }", "1:17 E0101 expected a value, found `;`"),
    ("def A { int x = 1 2; }", "1:19 E0101 expected `;`, found `2`"),
    ("def A { list<int> x = [1, 2; }", "1:28 E0101 expected `,` or `]`, found `;`"),
    ("def A { dag x = (A 1:x); }", "1:22 E0101 expected a name that starts with `$`, found `x`"),
    ("def A { x = 1; }", "1:11 E0101 expected a name, found `=`"),
    ("def A { int list; }", "1:13 E0101 expected a name, found the keyword `list`"),
    ("def A { int x = let; }", "1:17 E0101 expected a value, found the keyword `let`"),
    ("def A { list x; }", "1:9 E0101 expected `<` after `list`, as in `list<int>`"),
    ("def A {};", "1:9 E0101 expected a statement such as `def` or `class`, found `;`"),
    ("dfe A;", "1:1 E0101 expected a statement such as `def` or `class`, found `dfe`"),
    (r#"#include "a.td""#, "1:10 E0103 cannot find the included file `a.td`"),
    ("include a", "1:1 E0101 expected a file name in quotes after `include`"),
    ("def A { int x = 1 + 2; }", "1:19 E0101 unexpected character `+`"),
    (r#"def A { string s = "\q"; }"#, "1:21 E0101 unknown escape in a string"),
    ("def A { int x = 99999999999999999999; }", "1:17 E0101 this number does not fit in 64 bits"),
    ("def A {", "1:8 E0101 expected `let`, a field or `}`, found the end of the file"),
    ("foreach i = [1] def A;", "1:17 E0101 expected `in`, found the keyword `def`"),
    ("/* /* */", "1:1 E0102 this comment is never closed"),
    ("#endif", "1:1 E0104 this `#endif` has no `#ifdef` or `#ifndef` before it"),
    ("#ifdef", "1:1 E0104 expected the name of a macro after `#ifdef`"),
    ("#define A 1", "1:11 E0104 only a comment may follow this `#define`"),
    ("#ifdef A\n#else\n#else\n#endif", "3:1 E0104 a conditional can have only one `#else`"),
    ("class C; def A { C c = C; }", "1:24 E0105 nothing named `C` is defined here"),
    ("def A { string n = NAME; }", "1:20 E0105 nothing named `NAME` is defined here"),
    ("def A; def B : A;", "1:16 E0106 there is no class named `A`"),
    ("multiclass M { def a; } def A : M;", "1:33 E0106 there is no class named `M`"),
    ("class C; defm A : C;", "1:19 E0106 there is no multiclass named `C`"),
    ("def A { strng s; }", "1:9 E0106 there is no type named `strng`"),
    ("def A; def B { int x = A.y; }", "1:26 E0107 `A` has no field `y`"),
    (
        "class C { int a; } multiclass M { def m : C; } let b = 1 in defm X : M;",
        "1:52 E0107 `C` has no field `b` to set",
    ),
    ("class C { int a; } class C;", "1:26 E0108 `C` is defined twice"),
    ("class C; class D : C; def A : D, C;", "1:34 E0108 this record already derives from `C`"),
    ("class C : C;", "1:11 E0108 `C` cannot derive from itself"),
    ("class C<int a, int a>;", "1:20 E0108 `a` is defined twice"),
    ("foreach i = [1, 2] in def A;", "1:27 E0108 `A` is defined twice"),
    ("class C<int a>; def A : C<1, 2>;", "1:30 E0109 `C` takes only 1 argument"),
    ("class C<int a>; def A : C<b = 2>;", "1:27 E0109 `C` has no argument named `b`"),
    ("class C<int a>; def A : C<1, a = 2>;", "1:34 E0109 the argument `a` is given twice"),
    ("class C<int a, int b>; def A : C<a = 1, 2>;", "1:41 E0109 an argument without a name follows a named one"),
    ("def A { bit b = 2; }", "1:17 E0110 expected a value that fits `bit`, found `2`"),
    ("def A { bits<2> b = 4; }", "1:21 E0110 expected a value that fits `bits<2>`, found `4`"),
    ("def A { bits<2> b; let b{2} = 1; }", "1:24 E0110 the field `b` has type `bits<2>`, which has no bit 2"),
    (
        r#"def A { list<int> l = [1, "a"]; }"#,
        r#"1:27 E0110 an element of this list must be `int`, but `"a"` is `string`"#,
    ),
    (
        r#"defvar x = !if(1, 1, "a");"#,
        "1:22 E0110 the values to choose from must have one type, but this is `string` and comes after `int`",
    ),
    (
        r#"class B { int a; } class C { string a = ""; } def A : B, C;"#,
        "1:58 E0110 the field `a` is declared both as `int` and as `string`",
    ),
    (
        r#"class B; class C; def b : B; def A { C c = !cast<C>("b"); }"#,
        "1:44 E0110 expected a value that fits `C`, found `b`",
    ),
    ("class C; defset list<C> s = { def A; }", "1:35 E0110 a def in this `defset` must be `C`, but `A` is `record`"),
    ("defvar x = (1);", "1:13 E0110 a dag starts with a def as its operator, but this is `int`"),
    ("defvar x = !ad(1, 2);", "1:12 E0111 there is no operator `!ad`"),
    (r#"defvar x = !cast("a");"#, "1:12 E0111 `!cast` needs a type, as in `!cast<Class>(...)`"),
    ("defvar x = !cond(1);", "1:18 E0111 a case of `!cond` is `condition: value`"),
    ("defvar x = !foreach(1, [1], 2);", "1:21 E0111 `!foreach` needs the name of a new variable here"),
    ("defvar x = !div(1, 0);", "1:12 E0112 `!div` cannot divide 1 by 0"),
    ("defvar x = !shl(1, 64);", "1:12 E0112 `!shl` shifts by 0 to 63 bits, not by 64"),
    ("defvar x = [1][1];", "1:12 E0112 a list of length 1 has no element 1"),
    (r#"defvar x = !substr("é", 1);"#, "1:12 E0112 `!substr` counts bytes, and here it splits a character"),
    ("defvar x = !cond(0: 1);", "1:12 E0112 no condition of this `!cond` holds"),
    (
        r#"defvar x = !match("a", "(");"#,
        r#"1:12 E0112 `"("` is not a regular expression: found open group without closing ')'"#,
    ),
    (
        "def a; def b; defvar x = !con((a), (b));",
        "1:26 E0112 `!con` joins dags of one operator, but these have `a` and `b`",
    ),
    (r#"def a; defvar x = !getdagarg<int>((a), "x");"#, r#"1:19 E0112 this dag has no argument `"x"`"#),
    (r#"class C; defvar x = !cast<C>("nope"); def A { C c = x; }"#, "1:53 E0105 `!cast` finds no def named `nope`"),
    ("def A { int a = 0; int b = a; let a = b; }", "1:28 E0113 the value of the field `a` depends on itself"),
    ("class C<int a> { int a = a; }", "1:26 E0113 the field `a` is set to itself"),
    ("def A { int a; int b = a; }", "1:24 E0113 the field `a` is used, but has no value"),
    ("class C<int a> { int b = !add(a, 1); } def A : C<?>;", "1:26 E0113 expected a number, found `?`"),
    ("multiclass M { class C; }", "1:16 E0115 a `class` cannot be inside a multiclass"),
];

#[test]
fn each_mistake_has_its_message() {
    for (spec, message) in MISTAKES {
        let run = Run::new(spec);
        assert_eq!(run.messages(), [*message], "{spec}");
        assert!(run.records.is_none());
    }
}

#[test]
fn one_run_reports_independent_mistakes() {
    let lines = [
        r#"def A { int a = x; int b = "s"; let c = 1; }"#,
        "def B : Missing { let d = e; }",
        "def C { int f = A.a; int g = B.h; }",
        "def D { int i = !div(1, 0); int j = i; int k = [1][2]; }",
    ];
    assert_eq!(
        Run::new(&lines.join("\n")).messages(),
        [
            "1:17 E0105 nothing named `x` is defined here",
            r#"1:28 E0110 the field `b` must be `int`, but `"s"` is `string`"#,
            "1:37 E0107 this record has no field `c` to set",
            "2:9 E0106 there is no class named `Missing`",
            "4:17 E0112 `!div` cannot divide 1 by 0",
            "4:48 E0112 a list of length 1 has no element 2"
        ]
    );
}

#[test]
fn reading_goes_on_after_a_syntax_error() {
    let lines = [
        "class P { int a = ; }",
        "def A : P { let a = 1; }",
        "def B { int b = 1",
        "  int c = z; }",
        "def C { int d = 1;",
        "def D { int e = y; }",
    ];
    assert_eq!(
        Run::new(&lines.join("\n")).messages(),
        [
            "1:19 E0101 expected a value, found `;`",
            "3:18 E0101 expected `;`, found `int`",
            "4:11 E0105 nothing named `z` is defined here",
            "6:1 E0101 expected `let`, a field or `}`, found the keyword `def`",
            "6:17 E0105 nothing named `y` is defined here"
        ]
    );
}

#[test]
fn what_depends_on_a_mistake_is_not_reported() {
    let lines = [
        "class P : Missing;",
        "class Q : P { let a = b; }",
        "def A : Q;",
        "defvar v = A.c;",
        "def B { int d = v; string e = 1; }",
    ];
    assert_eq!(
        Run::new(&lines.join("\n")).messages(),
        ["1:11 E0106 there is no class named `Missing`", "5:31 E0110 the field `e` must be `string`, but `1` is `int`"]
    );
}

#[test]
fn an_assertion_fires_in_a_record_that_nothing_reads() {
    let classes = r#"class Even<int n> { assert !not(!and(n, 1)), "odd"; } class Box<int n> { Even e = Even<n>; }"#;
    for unread in
        ["class Drop<Box b>; def A : Drop<Box<1>>;", "def A { defvar e = Even<1>; }", "class D<Even e = Even<1>>;"]
    {
        let messages = Run::new(&format!("{classes}\n{unread}")).messages();
        assert!(matches!(&messages[..], [only] if only.ends_with("assertion failed: odd")), "{unread}: {messages:?}");
    }
}
