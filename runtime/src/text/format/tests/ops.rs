use super::{assert_kept, assert_printed, assert_refused, loaded};

#[test]
fn spaces_and_unwritten_types() {
    let registry = loaded(
        r#"def Add : O<"add", "$a `,` $b attr-dict `:` type($r)", [SameOperandsAndResultType]> {
             let arguments = (ins AnyType:$a, AnyType:$b); let results = (outs AnyType:$r); }
           def At : O<"at", "$a `[` $i `]` `` `<` `x` `>` ` ` `(` `)` `->` `y` `` `:` `\\n` `z` attr-dict"> {
             let arguments = (ins I32:$a, Variadic<Index>:$i); let results = (outs I1:$r); }
           def Call : O<"call", "`(` operands `)` attr-dict `:` functional-type(operands, results)"> {
             let arguments = (ins I32:$a, Variadic<AnyType>:$b); let results = (outs Variadic<AnyType>:$r); }
           def Same : O<"same", "operands attr-dict"> { let arguments = (ins I32:$a, Variadic<F32>:$b); }
           def Any : O<"any", "attr-dict $v"> { let arguments = (ins AnyAttr:$v); }
           def Const : O<"const", "attr-dict $v", [AllTypesMatch<["v", "r"]>]> {
             let arguments = (ins AnyAttr:$v); let results = (outs AnyType:$r); }"#,
    );
    assert_kept(
        &registry,
        &[
            "%1 = d.add %0#1, %0#1 {k} : f32",
            "%1 = d.at %0#0[%0#2, %0#2]<x> () -> y:\n z",
            "%1:2 = d.call(%0#0, %0#1) : (i32, f32) -> (i1, i2)",
            "d.same %0#0, %0#1, %0#1",
            "%1 = d.const {k = 1 : i64} 2.500000e+00 : f16",
            "\"d.any\"() <{v = {k}}> : () -> ()",
        ],
    );
    assert_refused(&registry, "d.add %0#1 %0#1 : f32", "11: error: expected ','");
    assert_refused(
        &registry,
        "d.call(%0#0) : () -> ()",
        "8: error: custom op 'd.call' number of operands and types do not match: got 1 operands and 0 types",
    );
    assert_refused(
        &registry,
        "d.same",
        "1: error: custom op 'd.same' cannot divide 0 operands among its operand groups",
    );
    assert_refused(
        &registry,
        "d.const []",
        "1: error: custom op 'd.const' cannot infer the type of 'r' without a type for 'v'",
    );
}

#[test]
fn attributes() {
    let registry = loaded(
        r#"def E : I32EnumAttr<"E", "e", [I32EnumAttrCase<"A", 0, "a">, I32EnumAttrCase<"B", 1, "b c">]>;
           def F : I32BitEnumAttr<"F", "f", [I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"x", 0>, I32BitEnumAttrCaseBit<"y", 31>]>;
           def Plain : O<"plain", "$n $i $s $l `as` $t attr-dict"> {
             let arguments = (ins SymbolNameAttr:$n, I8Attr:$i, StrAttr:$s, DenseI64ArrayAttr:$l, TypeAttr:$t, DefaultValuedAttr<I32Attr, "3">:$d); }
           def Enums : O<"enums", "$e `,` $f attr-dict"> { let arguments = (ins E:$e, F:$f); }
           def Props : O<"props", "prop-dict attr-dict-with-keyword"> { let arguments = (ins OptionalAttr<I32Attr>:$p); }"#,
    );
    assert_kept(
        &registry,
        &[
            "d.plain @f -3 \"s\" [1, 2] as i1",
            "d.plain @\"a b\" 0 \"\" [] as i1 {a, d = 4 : i32, z}",
            "d.enums a, y",
            "d.enums \"b c\", \"x|y\"",
            "d.enums a, \"none\"",
            "d.props <{p = 1 : i32}> attributes {q}",
        ],
    );
    assert_printed(&registry, "d.plain @f 1 \"s\" [] as i1 {d = 3 : i32}", "d.plain @f 1 \"s\" [] as i1");
    assert_printed(&registry, "d.enums \"a\", none", "d.enums a, \"none\"");
    assert_refused(&registry, "d.plain @f \"s\"", "12: error: custom op 'd.plain' invalid kind of attribute specified");
    assert_refused(
        &registry,
        "d.enums \"z\", x",
        "9: error: custom op 'd.enums' invalid e attribute specification: \"z\"",
    );
    assert_refused(
        &registry,
        "d.enums z",
        "9: error: custom op 'd.enums' expected string or keyword containing one of the following enum values for attribute 'e' [a, b c]",
    );
    assert_refused(
        &registry,
        "d.plain @f 1 \"s\" [] as i1 {d}",
        "27: error: custom op 'd.plain' 'd.plain' op attribute 'd' failed to satisfy constraint: 32-bit signless integer attribute",
    );
}

#[test]
fn groups_and_clauses() {
    let registry = loaded(
        r#"def G : O<"g", "(`size` $s^ `:` type($s))? (`on` $u^) : (`off`)? (`all`) : (`only` $n^)? attr-dict"> {
             let arguments = (ins Optional<AnyType>:$s, UnitAttr:$u, OptionalAttr<I64Attr>:$n); }
           def C : O<"c", "oilist(`a` `(` $a `)` | `b` $b `:` type($b) | `u` $u) attr-dict", [AttrSizedOperandSegments]> {
             let arguments = (ins Optional<Index>:$a, Variadic<AnyType>:$b, UnitAttr:$u); }
           def N : O<"n", "`[` $v `:` type($v) `]` attr-dict"> {
             let arguments = (ins VariadicOfVariadic<AnyType, "sizes">:$v, DenseI32ArrayAttr:$sizes); }"#,
    );
    assert_kept(
        &registry,
        &["d.g off all", "d.g size %0#0 : i32 on only 4", "d.c", "d.n[(%0#0, %0#1), () : (i32, f32), ()]", "d.n[ : ]"],
    );
    assert_printed(&registry, "d.c u b %0#0, %0#1 : i32, f32 a(%0#2)", "d.c a(%0#2) b %0#0, %0#1 : i32, f32 u");
    assert_refused(
        &registry,
        "d.c u u",
        "1: error: custom op 'd.c' `u` clause can appear at most once in the expansion of the oilist directive",
    );
}

#[test]
fn regions_and_successors() {
    let registry = loaded(
        r#"def End : O<"end", "attr-dict", [Terminator]>;
           def Loop : O<"loop", "$body (`else` $other^)? attr-dict", [SingleBlockImplicitTerminator<"End">]> {
             let regions = (region AnyRegion:$body, AnyRegion:$other); }
           def Many : O<"many", "$all attr-dict"> { let regions = (region VariadicRegion<AnyRegion>:$all); }
           def Go : O<"go", "attr-dict $to", [Terminator]> { let successors = (successor VariadicSuccessor<AnySuccessor>:$to); }"#,
    );
    assert_kept(
        &registry,
        &[
            "d.loop {\n}",
            "d.loop {\n  d.end {k}\n} else {\n} {k}",
            "d.many  {k}",
            "d.many  {k = 1 : i8}",
            "d.many {\n  d.end\n}, {\n} {k}",
            "d.many {\n  d.go \n^bb1:  // pred: ^bb1\n  d.go ^bb1\n}",
        ],
    );
}

#[test]
fn the_next_op_is_no_optional_part() {
    let registry = loaded(
        r#"def V : O<"v", "attr-dict ($v^ `:` type($v))?"> { let arguments = (ins Variadic<AnyType>:$v); }
           def S : O<"s", "attr-dict ($s^)?"> { let arguments = (ins OptionalAttr<StrAttr>:$s); }
           def K : O<"k", "(`module` $u^)? attr-dict"> { let arguments = (ins UnitAttr:$u); }"#,
    );
    assert_kept(
        &registry,
        &["d.v\n%1:2 = \"x.y\"() : () -> (i1, i1)", "d.s\n\"x.y\"() : () -> ()", "d.k\nmodule {\n}", "d.k module"],
    );
    assert_printed(&registry, "d.v\n%0#0 : i32", "d.v %0#0 : i32");
}

#[test]
fn what_a_format_cannot_say_is_printed_in_generic_form() {
    let registry = loaded(
        r#"def P : O<"p", "(`from` $a^ `to` $b)? attr-dict"> { let arguments = (ins OptionalAttr<I8Attr>:$a, OptionalAttr<I8Attr>:$b); }
           def R : O<"r", "custom<Rust>($a) attr-dict"> { let arguments = (ins I32:$a); }
           def L : O<"l", "custom<DynamicIndexList>($a, $b) attr-dict"> { let arguments = (ins Variadic<Index>:$a, DenseI64ArrayAttr:$b); }"#,
    );
    assert_kept(
        &registry,
        &[
            "d.p from 1 to 2",
            "\"d.p\"() <{a = 1 : i8}> : () -> ()",
            "\"d.p\"() <{b = 2 : i8}> : () -> ()",
            "\"d.r\"(%0#0) : (i32) -> ()",
            "d.l [-1, %0#2]",
        ],
    );
    assert_refused(
        &registry,
        "d.r %0#0",
        "1: error: custom op 'd.r' is read by `custom<Rust>`, which is not linked in; use the generic form",
    );
}

#[test]
fn a_list_of_lists_may_be_left_out() {
    let registry = loaded(
        r#"def Lists : O<"lists", "(`of` $l^)? attr-dict"> {
             let arguments = (ins VariadicOfVariadic<I32, "sizes">:$l, DenseI32ArrayAttr:$sizes); }"#,
    );
    assert_kept(&registry, &["d.lists", "d.lists of ()", "d.lists of (%0#0), ()"]);
}

#[test]
fn a_line_break_of_the_format_starts_no_op() {
    let registry = loaded(
        r#"def Broken : O<"broken", "attr-dict `\\n` (`module` $n^)?"> { let arguments = (ins OptionalAttr<I32Attr>:$n); }"#,
    );
    assert_kept(&registry, &["d.broken\n module 1", "d.broken\n\nmodule {\n}"]);
}

#[test]
fn no_op_starts_before_a_required_literal() {
    let registry = loaded(
        r#"def Late : O<"late", "attr-dict (`\\n` `module` $n^)? `end` (`with` $x^)?"> {
             let arguments = (ins OptionalAttr<I32Attr>:$n, Optional<I32>:$x); }"#,
    );
    assert_kept(&registry, &["d.late end", "d.late\n module 1 end with %0#0"]);
}

#[test]
fn no_op_starts_within_a_group_that_goes_on() {
    let registry = loaded(
        r#"def Inner : O<"inner", "attr-dict (`to` $x^ (`\\n` $s^)? `(` `)`)?"> {
             let arguments = (ins OptionalAttr<StrAttr>:$s, Optional<I32>:$x); }
           def Either : O<"either", "attr-dict (`\\n` $s^ `(` `)`) : (`*`)? (`with` $x^)?"> {
             let arguments = (ins OptionalAttr<StrAttr>:$s, Optional<I32>:$x); }"#,
    );
    assert_kept(&registry, &["d.inner", "d.inner to %0#0\n \"a\"()", "d.either\n \"a\"() with %0#0"]);
}

#[test]
fn a_group_that_starts_a_line_keeps_its_keyword() {
    let registry = loaded(
        r#"def Last : O<"last", "attr-dict (`\\n` `unrealized_conversion_cast` $n^)?"> {
             let arguments = (ins OptionalAttr<I32Attr>:$n); }"#,
    );
    assert_kept(&registry, &["d.last\n unrealized_conversion_cast 1"]);
}

#[test]
fn a_type_that_no_rule_enforces_is_not_lost() {
    let registry = loaded(
        r#"def Wide : Type<AnyInteger.predicate>, BuildableType<"i32">;
           def Built : O<"built", "attr-dict"> { let results = (outs Wide:$r); }
           def First : O<"first", "$v attr-dict", [FirstAttrDerivedResultType]> {
             let arguments = (ins APIntAttr:$v); let results = (outs AnyType:$r); }"#,
    );
    assert_kept(
        &registry,
        &[
            "%1 = d.built",
            "%1 = \"d.built\"() : () -> i8",
            "%1 = d.first 1 : i8",
            "%1 = \"d.first\"() <{v = 1 : i8}> : () -> f32",
        ],
    );
}
