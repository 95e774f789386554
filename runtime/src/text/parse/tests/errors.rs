use super::{reprint, reprint_file};
use crate::context::Context;

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (text, error) in cases {
        assert_eq!(reprint(text), *error, "{text}");
    }
}

#[test]
fn bad_tokens() {
    check(&[
        ("", "1:1: expected attribute value"),
        ("[1, é]", "1:5: unexpected character"),
        ("\u{feff}[$", "1:2: unexpected character"),
        ("[\r\n  \"open\r\n]", "2:8: expected '\"' in string literal"),
        (r#""a\q""#, "1:3: unknown escape in string literal"),
        ("@1", "1:2: @ identifier expected to start with letter or '_'"),
        ("[1 // one\n\n 2]", "1:3: expected ',' or ']'"),
        ("[!geo.a<\n\n>, ?]", "3:3: expected attribute value"),
        ("!geo.a<[>]>", "1:7: unbalanced '[' character in pretty dialect name"),
        ("i1 i1", "1:4: found trailing characters: 'i1'"),
    ]);
}

#[test]
fn bad_types() {
    check(&[
        ("i16777216", "1:1: integer bitwidth is limited to 16777215 bits"),
        ("complex<index>", "1:9: invalid element type for complex"),
        ("vector<[4xf32>", "1:10: missing ']' closing scalable dimension"),
        ("tensor<4f32>", "1:9: expected 'x' in dimension list"),
        ("tensor<9223372036854775808xf32>", "1:8: invalid dimension"),
        ("tensor<4xtensor<f32>>", "1:10: invalid tensor element type"),
        ("memref<4xf32, 1, 2>", "1:19: multiple memory spaces specified in memref type"),
        ("memref<4xf32, 1, strided<[1]>>", "1:30: expected memory space to be last in memref type"),
        ("(i1) i1", "1:5: expected '->' in function type"),
        ("!missing", "1:9: undefined symbol alias id 'missing'"),
    ]);
}

#[test]
fn bad_numbers() {
    check(&[
        ("256 : i8", "1:1: integer constant out of range for attribute"),
        ("-129 : i8", "1:2: integer constant out of range for attribute"),
        ("128 : si8", "1:1: integer constant out of range for attribute"),
        ("-604462909807314587353089 : i80", "1:2: integer constant out of range for attribute"),
        ("-1 : ui8", "1:2: negative integer literal not valid for unsigned integer type"),
        ("0x1FFFF : f16", "1:1: hexadecimal float constant out of range for type"),
        ("[1.0 : i32]", "1:11: floating point value not valid for specified type"),
    ]);
    assert_eq!(
        Context::new().parse_attr("1 : f32").unwrap_err().to_string(),
        "<text>:1:1: error: unexpected decimal integer literal for a floating point value\n\
         <text>:1:1: note: add a trailing dot to make the literal a float"
    );
}

#[test]
fn bad_elements() {
    check(&[
        (
            "dense<[[1], 2]> : tensor<2x1xi8>",
            "1:14: tensor literal is invalid; ranks are not consistent between elements",
        ),
        ("dense<[1]> : tensor<3xi8>", "1:1: inferred shape of elements literal ([1]) does not match type ([3])"),
        ("dense<> : tensor<i8>", "1:1: parsed zero elements, but type ('tensor<i8>') expected at least 1"),
        ("dense<1> : tensor<complex<i8>>", "1:1: parsed 1 elements, but type ('complex<i8>') expected 2 elements"),
        ("dense<[1,\n -1]> : tensor<2xui8>", "2:3: expected unsigned integer elements, but parsed negative value"),
        ("dense<\"0x0G\"> : tensor<i8>", "1:7: expected string containing hex digits starting with `0x`"),
        ("dense<\"0x0102\"> : tensor<i8>", "1:1: elements hex data size is invalid for provided type: 'tensor<i8>'"),
        ("dense<1> : tensor<?xi8>", "1:1: elements literal type must have static shape"),
        ("array<i4: 1>", "1:7: element type bitwidth must be a multiple of 8"),
        ("array<index: 1>", "1:7: expected integer or float type, got: 'index'"),
    ]);
}

#[test]
fn bad_structures() {
    check(&[
        ("{a, b, a}", "1:8: duplicate key 'a' in dictionary attribute"),
        ("[distinct[0]<1>, distinct[0]<2>]", "1:18: referenced attribute does not match previous definition: 1 : i64"),
        ("loc(\"a\":1:4294967296)", "1:11: expected integer column number in FileLineColRange"),
        ("affine_map<(i, i) -> ()>", "1:16: redefinition of identifier 'i'"),
        ("affine_map<(i) -> (j)>", "1:20: use of undeclared identifier"),
        ("affine_map<(i) : (i >= 0)>", "1:12: expected AffineMap, but got IntegerSet"),
        (
            "affine_map<(i) -> (1 mod i)>",
            "1:22: non-affine expression: right operand of mod has to be either a constant or symbolic",
        ),
    ]);
    let names: String = (0..100).map(|index| format!("a{index:02}, ")).collect();
    assert_eq!(reprint(&format!("{{{names}a70}}")), "1:502: duplicate key 'a70' in dictionary attribute");
}

#[test]
fn bad_definitions() {
    for (text, error) in [
        ("#a = 1\n#a = 2", "2:1: redefinition of attribute alias id 'a'"),
        ("!a.b = i1", "1:1: type names with a '.' are reserved for dialect-defined names"),
        ("{-# notes: {} #-}", "1:5: unknown key 'notes' in file metadata dictionary"),
        (
            "{-# dialect_resources: {builtin: {a: \"0x01\"}} #-}",
            "1:38: expected hex string blob for key 'a' to encode alignment in first 4 bytes",
        ),
    ] {
        assert_eq!(reprint_file(text), error);
    }
}
