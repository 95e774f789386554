use super::load;

/// The errors for a format on a line of its own, each as its column in the format, its code and its words.
fn errors(definition: &str, format: &str) -> Vec<String> {
    let Err(text) = load(&format!("{definition} let assemblyFormat = [{{\n{format}\n}}]; }}")) else {
        return Vec::new();
    };
    let lines: Vec<_> = text.lines().collect();
    let errors =
        lines.windows(2).filter_map(|pair| Some((pair[0].strip_prefix("error[")?, pair[1].rsplit_once(':')?.1)));
    errors.map(|(message, column)| format!("{column} {}", message.replacen("]:", "", 1))).collect()
}

#[track_caller]
fn check_op(arguments: &str, format: &str, expected: &[&str]) {
    let traits = if arguments.matches("Variadic<").count() > 1 { "AttrSizedOperandSegments" } else { "" };
    let definition = format!("def X : Op<D, \"x\", [{traits}]> {{ let arguments = (ins {arguments});");
    assert_eq!(errors(&definition, format), expected);
}

#[track_caller]
fn check_type(parameters: &str, format: &str, expected: &[&str]) {
    let definition = format!("def X : TypeDef<D, \"X\"> {{ let mnemonic = \"x\"; let parameters = (ins {parameters});");
    assert_eq!(errors(&definition, format), expected);
}

#[test]
fn independent_mistakes_come_in_one_run() {
    check_op(
        "I32:$a, AnyType:$b, I32:$c",
        "$a `a b` $a $b",
        &[
            "4 E0502 `a b` is neither one keyword nor one punctuation mark",
            "10 E0506 the format has the operand `a` twice",
            "1 E0507 the format of `d.x` leaves out the operand `c`",
            "1 E0507 the format of `d.x` has no `attr-dict`",
            "1 E0508 the format of `d.x` does not give the type of operand `b`",
        ],
    );
}

#[test]
fn ambiguous_ops() {
    let comma = "E0510 the parser takes the following `,` as more of";
    check_op("Variadic<I32>:$a, I32:$b", "$a attr-dict `,` $b", &[&format!("1 {comma} `$a`")]);
    check_op("Variadic<AnyType>:$a", "$a `:` type($a) `,` `index` attr-dict", &[&format!("8 {comma} `type($a)`")]);
    check_op(
        "Optional<I32>:$a, I32:$b",
        "$a attr-dict $b",
        &["1 E0510 when `$a` is left out, the parser takes the following `$b` for it"],
    );
    check_op(
        "UnitAttr:$a, UnitAttr:$b",
        "(`x` $a^)? (`x` $b^)? attr-dict",
        &["1 E0510 when (`x` $a^)? is left out, the parser takes the following `x` for it"],
    );
    check_op(
        "AnyAttr:$a",
        "$a attr-dict `:`",
        &["1 E0510 the parser takes the `:` after `$a` as the start of the attribute's own type"],
    );
    check_op(
        "DictionaryAttr:$a",
        "attr-dict $a",
        &["1 E0510 when `attr-dict` is left out, the parser takes the following `$a` for it"],
    );
    check_op(
        "I32:$a",
        "$a `` `x` attr-dict",
        &["7 E0510 `x` is printed right after `$a`, so the two are read as one token"],
    );
    check_op(
        "UnitAttr:$a",
        "attr-dict (`loc` $a^)?",
        &["11 E0510 when (`loc` $a^)? is left out, the parser takes the op's location for it"],
    );
    check_op(
        "UnitAttr:$a, UnitAttr:$b",
        "oilist(`x` $a | `x` $b) attr-dict",
        &["8 E0510 when `x` is left out, the parser takes the following `x` for it"],
    );
}

#[test]
fn a_last_line_that_looks_like_the_next_op() {
    for (arguments, group, what) in [
        ("OptionalAttr<StrAttr>:$a", "(`\\n` $a^)?", "the quoted name of the next op"),
        ("Optional<I32>:$a", "(`\\n` `d.o` $a^)?", "the name of the next op"),
        ("Optional<I32>:$a", "(`\\n` $a^ `=`)?", "the results of the next op"),
    ] {
        let expected = format!("11 E0510 when {group} is left out, the parser takes {what} for it");
        check_op(arguments, &format!("attr-dict {group}"), &[&expected]);
    }
    check_op("Optional<I32>:$a", "attr-dict (`\\n` $a^)?", &[]);
}

#[test]
fn neighbours_that_differ_are_accepted() {
    let one_case = |name| format!(r#"I32EnumAttr<"{name}", "", [I32EnumAttrCase<"{name}", 0>]>"#);
    let enums = format!("def A : {}; def B : {};", one_case("A"), one_case("B"));
    let op = "def X : Op<D, \"x\"> { let arguments = (ins OptionalAttr<A>:$a, B:$b);";
    assert_eq!(errors(&format!("{enums} {op}"), "($a^)? $b attr-dict"), [""; 0]);
    check_op("OptionalAttr<StrAttr>:$a, AffineMapAttr:$b, I32Attr:$c", "($a^)? $b $c `:` attr-dict", &[]);
    check_op("Variadic<I32>:$a", "$a attr-dict `,` `x`", &[]);
    check_op("Variadic<I32>:$a, Variadic<I32>:$b", "$a `to` $b attr-dict", &[]);
    check_type(r#""unsigned":$a, "Type":$b"#, "`<` $a `` `x` $b `>`", &[]);
}

#[test]
fn misplaced_elements() {
    check_op("I32Attr:$a", "type($a) attr-dict", &["6 E0505 `$a` has no type that a format can show"]);
    check_op(
        "I32:$a",
        "custom<X>(ref($a)) $a attr-dict",
        &["11 E0505 `ref($a)` refers to something that has not been read yet"],
    );
    check_op(
        "I32:$a",
        "$a^ attr-dict",
        &["1 E0509 `$a` is marked as an anchor, but is no element of an optional group"],
    );
    check_op("I32:$a", "operands $a attr-dict", &["10 E0506 the format has the operand `a` twice"]);
    check_op("", &"(".repeat(100), &["33 E0501 a format may nest at most 32 deep"]);
}

#[test]
fn ambiguous_types() {
    let list = r#"ArrayRefParameter<"int">:$a, "int":$b"#;
    check_type(list, "`<` params `>`", &["5 E0510 the parser takes the parameter after `a` as more of `a`"]);
    check_type(list, "`<` `[` $a `]` `,` $b `>`", &[]);
    let optional = r#"OptionalParameter<"Type">:$a, "Type":$b"#;
    check_type(optional, "`<` params `>`", &["5 E0510 when `a` is left out, the parser takes `b` for it"]);
    check_type(optional, "`<` struct(params) `>`", &[]);
    check_type(
        optional,
        "`<` $a (`,` $b^)? `>`",
        &["13 E0509 the parameter `b` is always present, so it cannot anchor an optional group"],
    );
}
