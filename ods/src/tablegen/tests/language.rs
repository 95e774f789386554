//! What correct specs evaluate to.

use super::Run;

const GIVEN: &str =
    "class K<int n = 0> { int v = n; } class L : K<5>; def op; def a : K<1>; def b : L { int own = 7; }";

/// A type, an expression and its value.
const VALUES: &[(&str, &str, &str)] = &[
    ("list<int>", "[0x1F, -3, +4, 0b101, true, 0xFFFFFFFFFFFFFFFF,]", "[31, -3, 4, 5, 1, -1]"),
    ("list<int>", "[!add(1, 2, 3), !sub(1, 4), !mul(2, 3, 4), !div(-7, 2), !logtwo(9)]", "[6, -3, 24, -3, 3]"),
    ("list<int>", "[!and(6, 3), !or(4, 1), !xor(7, 2), !not(5), !not(0)]", "[2, 5, 5, 0, 1]"),
    ("list<int>", "[!shl(1, 4), !sra(-8, 1), !srl(-1, 60)]", "[16, -4, 15]"),
    ("list<bit>", r#"[!eq(a, a), !ne(a, b), !lt("a", "b"), !le(2, 2), !gt(0b10, 2), !ge(1, 2)]"#, "[1, 1, 1, 1, 0, 0]"),
    ("list<bit>", "[!eq(K<1>, K<!sub(2, 1)>), !eq(K<1>, K<2>), !eq(K<1>, a)]", "[1, 0, 0]"),
    ("bits<4>", "-2", "{ 1, 1, 1, 0 }"),
    ("bits<5>", "{ 0b10, ?, 1, 0 }", "{ 1, 0, ?, 1, 0 }"),
    ("bits<6>", "0b110010{0...2, 5-4, 3}", "{ 0, 1, 0, 1, 1, 0 }"),
    ("int", "12{3...2}", "3"),
    ("string", r#""a\t" "b\"" # 1 # a # "" #"#, "\"a\tb\"1a\""),
    ("string", r#"[{ x } ] }] # "y""#, "[{ x } ] y}]"),
    (
        "string",
        r#"!strconcat(!toupper("aB"), !tolower("Cd"), !substr("hello", 1, 3), !substr("xy", 1))"#,
        r#""ABcdelly""#,
    ),
    ("list<int>", r#"[!find("abab", "b"), !find("abab", "b", 2), !find("a", "z"), !size("abc")]"#, "[1, 3, -1, 3]"),
    (
        "string",
        r#"!subst("an", "o", "banana") # !interleave([1, 2], "+") # !interleave([]<string>, "+")"#,
        r#""booa1+2""#,
    ),
    ("list<bit>", r#"[!match("i32", "^[if][0-9]+$"), !match("x", "[[:digit:]]")]"#, "[1, 0]"),
    ("list<K>", "[!subst(a, b, a), !subst(a, b, b)]", "[b, b]"),
    ("list<int>", "[1] # [2] # !listsplat(3, 2) # !tail([0, 4]) # [!head([5, 6])]", "[1, 2, 3, 3, 4, 5]"),
    (
        "list<int>",
        "!listconcat(!range(2), !range(5, 7), !range(9, 0, -4), !range([a]), !range(3, 1))",
        "[0, 1, 5, 6, 9, 5, 1, 0]",
    ),
    ("list<int>", "!listremove(!listflatten([[1, 2], []<int>, [3, 2]]), [2])", "[1, 3]"),
    ("list<int>", "[10, 11, 12, 13][3...1, 0] # [10, 11][1,] # [10, 11][[1, 0]]", "[13, 12, 11, 10, 11, 11, 10]"),
    ("list<int>", "!foreach(k, !filter(k, [a, b, K<9>], !gt(k.v, 1)), k.v)", "[5, 9]"),
    ("list<list<int>>", "!foreach(i, [1, 2], !foreach(j, [10, 20], !add(i, j)))", "[[11, 21], [12, 22]]"),
    ("string", r#"!foldl("", ["a", "b"], all, one, one # all)"#, r#""ba""#),
    ("list<int>", "[!if(1, 2, 3), !cond(0: 1, !empty([]<int>): 4, true: 5,)]", "[2, 4]"),
    ("list<int>", r#"[b.own, !cast<L>("b").own, !head([b, a]).v, K<n = 3>.v, K<>.v]"#, "[7, 7, 5, 3, 0]"),
    ("L", "!head([b, a])", "b"),
    ("list<bit>", r#"[!isa<L>(b), !isa<L>(a), !isa<int>("a"), !exists<K>("a"), !exists<L>("a")]"#, "[1, 0, 0, 1, 0]"),
    ("list<bit>", "[!initialized(?), !initialized(0)]", "[0, 1]"),
    ("list<list<K>>", r#"[!instances<K>(), !instances<K>("^b")]"#, "[[a, b], [b]]"),
    (
        "string",
        "!cast<string>(0b11) # !repr([1, 2]) # !repr(b)",
        "\"3[1, 2]b {\t// K L\n  int v = 5;\n  int own = 7;\n}\n\"",
    ),
    ("dag", "!con((op:$all 1:$x), (? $y), (op))", "(op:$all 1:$x, ?:$y)"),
    ("dag", r#"!con(!dag(op, [1, 2], ["p", ?]), !dag(op, ?, ["q"]))"#, "(op 1:$p, 2, ?:$q)"),
    (
        "dag",
        r#"!setdagopname(!setdagop(!setdagname(!setdagarg((op 1:$x, 2), "x", a), 1, "y"), b), "n")"#,
        "(b:$n a:$x, 2:$y)",
    ),
    (
        "list<string>",
        r#"[!getdagname((op 1:$x), 0), !getdagopname((op:$n)), !getdagarg<string>((op 1), 0)]"#,
        r#"["x", "n", ?]"#,
    ),
    ("list<int>", r#"[!getdagarg<int>((op 1, 2:$x), "x"), !getdagop<K>((a)).v, !size((op 1, 2))]"#, "[2, 1, 2]"),
    ("dag", "!foreach(x, (a a:$n, (op a)), !subst(a, b, x))", "(b b:$n, (op b))"),
];

#[test]
fn expressions_have_their_values() {
    for (ty, expression, value) in VALUES {
        let run = Run::new(&format!("{GIVEN} def X {{ {ty} x = {expression}; }}"));
        assert_eq!(run.records().def("X").unwrap().field("x").unwrap().value().to_string(), *value, "{expression}");
    }
}

/// A spec and its named defs.
const SPECS: &[(&str, &str)] = &[
    ("", ""),
    ("/* a /* b */ c */ def 2nd; // d", "2nd"),
    ("class C { int a = 1; int b = !add(a, 1); } def X : C { let a = 5; }", "X{a=5 b=6}"),
    ("class A { int a = 1; } class B<int n> { int b = n; } def X : A, B<a> { let a = 2; }", "X{a=2 b=2}"),
    ("class A { int a = 1; } class B { int a = 2; } def X : A, B; def Y : A { int a; }", "X{a=2} Y{a=?}"),
    ("class C<int a, int b = !add(a, 1), int c = 0> { int s = !add(a, b, c); } def X : C<1, c = 10>;", "X{s=13}"),
    ("class C { string n = NAME; } class D : C; def X : D;", r#"X{n="X"}"#),
    (
        "class F<int n> { int v = !if(!lt(n, 2), n, !add(F<!sub(n, 1)>.v, F<!sub(n, 2)>.v)); } def X : F<40>;",
        "X{v=102334155}",
    ),
    ("class N; class E { N to; } class N { int id = 1; } def n : N; def X : E { let to = n; }", "n{id=1} X{to=n}"),
    ("class N { int id = 3; } def X : N { N me = X; int again = me.id; }", "X{id=3 me=X again=3}"),
    (
        "class C { int a = 0; int b = 0; } let a = 1, b = 1 in { let b = 2 in def X : C; def Y : C { let a = 3; } }",
        "X{a=1 b=2} Y{a=3 b=1}",
    ),
    ("class C { int a = 0; } let a = 4 in class D : C; def X : D;", "X{a=4}"),
    ("class C { bits<4> b = 0; } let b<3> = 1 in def X : C { let b{1-0} = 2; }", "X{b={ 1, 0, 1, 0 }}"),
    (
        "def X { bits<2> r; bit f; bits<4> b; let b{1...0} = r; let b{2} = f; }",
        "X{r={ ?, ? } f=? b={ ?, f, r{1}, r{0} }}",
    ),
    ("def X { bits<2> b; let b{0} = 1; let b{1} = b{0}; }", "X{b={ 1, 1 }}"),
    ("foreach i = 1...2 in foreach j = {7, 4-3} in def X#i#j;", "X17 X14 X13 X27 X24 X23"),
    (r#"foreach s = ["a", "b"] in { defvar t = s # s; def t { string u = t; } }"#, r#"aa{u="aa"} bb{u="bb"}"#),
    ("foreach i = 0-2 in if !eq(i, 0) then def A; else if !eq(i, 1) then def B; else { def C; }", "A B C"),
    ("class C { int i = 9; int j = i; } foreach i = [3] in def X : C { int k = C<>.j; }", "X{i=9 j=3 k=9}"),
    ("class C<list<int> l> { int a = !and(!size(l), l[0]); int o = !or(-1, l[0]); } def X : C<[]>;", "X{a=0 o=-1}"),
    ("class C<bit c> { defvar v = !if(c, {?, 0}, 3); bits<2> b = v; } def X : C<1>;", "X{b={ ?, 0 }}"),
    (
        "def o; def X { int i = !if(1, 0b11, 0); dag d = (o !if(1, 0b11, 0), !cond(1: 0b11, 1: 0)); }",
        "o X{i=3 d=(o { 1, 1 }, 3)}",
    ),
    ("def o; def X { dag d = !setdagop((?:$n 1:$a), o); }", "o X{d=(o 1:$a)}"),
    (
        r#"class C { int v = 4; } defvar v = !cast<C>("L").v; defvar e = !exists<C>("L"); def L : C; def X { int i = v; bit b = e; }"#,
        "L{v=4} X{i=4 b=1}",
    ),
    ("if 1 then if 0 then def A; else def B;", "B"),
    (r#"defvar g = 1; def X { string s = "a" # g; int i = g; }"#, r#"X{s="ag" i=1}"#),
    (
        "defvar v = 1; class C<int n> { defvar v = !add(n, 1); int a = v; } def X : C<4> { defvar w = a; int b = w; }",
        "X{a=5 b=5}",
    ),
    ("deftype Row = list<int>; def X { list<Row> r = [[1]]; }", "X{r=[[1]]}"),
    (
        "class C; defset list<C> all = { def A : C; defset list<C> some = { def B : C; } } def X { list<C> l = all # some; }",
        "A B X{l=[A, B, B]}",
    ),
    (r#"multiclass M<int n> { def _a { int v = n; } def b_ # NAME; def ""; } defm X : M<1>;"#, "X_a{v=1} b_X X"),
    ("multiclass A { def a; } multiclass B : A { defm b : A; } defm X : B;", "Xa Xba"),
    ("multiclass M { defvar n = NAME # 1; def n; } defm X : M;", "X1"),
    (
        "class C { int a = 0; } class T { int t = 1; } multiclass M { def m : C { let a = 1; } } let a = 2 in defm X : M, T;",
        "Xm{a=2 t=1}",
    ),
    (
        r#"class C; multiclass M { def a : C; def b { C other = !cast<C>(NAME # "a"); } } defm X : M;"#,
        "Xa Xb{other=Xa}",
    ),
    ("class C<int n> { assert n, \"zero\"; } def X : C<1>; assert !eq(1, 1), \"differ\";", "X"),
    ("#ifdef GIVEN\ndef A;\n#else\ndef B;\n#endif", "A"),
    (
        "#define M\n#ifndef M // c\n\"\n#ifdef M\n#else\n#endif\n  #else\ndef B {\n#ifdef M\nint a = 1;\n#endif\n}\n#endif",
        "B{a=1}",
    ),
    ("def A { code c = [{\n#endif }]; }", "A{c=[{\n#endif }]}"),
];

#[test]
fn statements_make_their_defs() {
    for (spec, defs) in SPECS {
        assert_eq!(Run::new(spec).defs(), *defs, "{spec}");
    }
}

#[test]
fn a_tolerant_field_that_cannot_be_resolved_is_unset() {
    assert_eq!(Run::new("def X { int a; field int b = !add(a, 1); }").defs(), "X{a=? b=?}");
}

#[test]
fn includes_are_sought_beside_the_including_file_first() {
    let files = [
        ("lib/a.td", "#ifndef A\n#define A\ninclude \"b.td\" include \"../top.td\" include \"a.td\"\n#endif"),
        ("lib/b.td", "def Near;"),
        ("b.td", "def Far;"),
        ("top.td", "def Top;"),
        ("fields.td", "int a = 1;"),
    ];
    let run = Run::with_files("include \"lib/a.td\" include \"lib/a.td\" def X { include \"fields.td\" }", &files);
    assert_eq!(run.defs(), "Near Top X{a=1}");
}
