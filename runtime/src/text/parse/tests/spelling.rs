use super::reprint;
use crate::context::{Context, DYNAMIC, Type};
use crate::text::{Delimiter, Parser};

#[test]
fn normal_forms_print_as_they_were_written() {
    for text in [
        "tuple<i0, si7, ui16777215, index, none, f8E4M3B11FNUZ, tf32, complex<bf16>, tuple<>>",
        "(i1, () -> ()) -> ((i1) -> i1)",
        "vector<2x[4]xf32>",
        "tensor<0x0x?xbf16, 1 : i64>",
        "tensor<*xvector<f32>>",
        "memref<4x?xf32, strided<[?, -3], offset: 7>, 1>",
        "memref<4xi8, affine_map<(d0)[s0] -> (d0 + s0)>, \"shared\">",
        "memref<*xi8, 3 : i32>",
        "!geo.ring<(i1) -> i1, \">\">",
        "!geo<two words>",
        "#geo.origin : i32",
        "[1, 1.000000e+00, 0x7FF0000000000000 : f64, 1 : i32, true, unit, i1]",
        "{a = 1 : i64, b, \"c d\" = {}}",
        "\"\\22\\\\\\FF\" : i32",
        "@a::@\"b c\"::@d",
        "@\"\"",
        "-604462909807314587353088 : i80",
        "1208925819614629174706175 : ui80",
        "0x3FFB999999999999999999999999999A : f128",
        "array<i1: true, false>",
        "array<ui8: 200>",
        "array<i128: -1, 18446744073709551616>",
        "array<f64>",
        "dense<> : tensor<2x0xf32>",
        "dense<[[[1], [2]], [[3], [-4]]]> : tensor<2x2x1xindex>",
        "dense<[(1,2), (3,-4)]> : tensor<2xcomplex<i16>>",
        "dense<[\"a\", \"b\"]> : tensor<2x!geo.name>",
        "dense<1> : tensor<1000000000x1000000000xi8>",
        "sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi8>",
        "sparse<> : tensor<2xi8>",
        "sparse<[[1, 1], [1, 1]], [5, 6]> : tensor<2x2xi8>",
        "sparse<[1, 1], [5, 6]> : tensor<2xi8>",
        "sparse<[[], []], [5, 6]> : tensor<i8>",
        "sparse<[[]], 5> : tensor<i8>",
        "dense_resource<\"a b\"> : tensor<2xi8>",
        "affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 mod 2 == 0)>",
        "loc(callsite(\"f\"(\"a.c\":1:2 to :5) at fused<\"why\">[\"a.c\":1:2 to 3:4, \"g\"]))",
    ] {
        assert_eq!(reprint(text), text);
    }
}

#[test]
fn other_spellings_print_in_normal_form() {
    for (text, printed) in [
        ("\u{feff}\t// Größe\r\n tensor< 1 x ? x0xf32 >", "tensor<1x?x0xf32>"),
        ("memref<4xf32, affine_map<(i) -> (i)>, 0>", "memref<4xf32>"),
        ("!geo<ring<3>>", "!geo.ring<3>"),
        ("!geo<ring<3><4>>", "!geo<ring<3><4>>"),
        ("0xFF : i8", "-1 : i8"),
        ("1 : i1", "true"),
        ("00000000000000000000000000000001 : i8", "1 : i8"),
        ("1.e3", "1.000000e+03 : f64"),
        ("1.0e400", "0x7FF0000000000000 : f64"),
        ("0x3F800000 : f32", "1.000000e+00 : f32"),
        (r#""a\"\n\té""#, r#""a\22\0A\09\C3\A9""#),
        ("{b = unit, \"a\" = 1}", "{a = 1 : i64, b}"),
        ("strided<[1], offset: 0>", "strided<[1]>"),
        ("[distinct[7]<unit>, distinct[3]<1>, distinct[7]<>]", "[distinct[0]<>, distinct[1]<1 : i64>, distinct[0]<>]"),
        ("dense<[2, 2]> : tensor<2xi32>", "dense<2> : tensor<2xi32>"),
        ("dense<\"0x0100FEFF\"> : tensor<2xi16>", "dense<[1, -2]> : tensor<2xi16>"),
        ("dense<\"0x05\"> : tensor<3xi1>", "dense<[true, false, true]> : tensor<3xi1>"),
        ("dense<\"0xFF\"> : tensor<20xi1>", "dense<true> : tensor<20xi1>"),
        ("affine_set<(i) : (i <= 4)>", "affine_set<(d0) : (-d0 + 4 >= 0)>"),
        ("affine_set<(i) : ()>", "affine_set<(d0) : (0 == 0)>"),
        ("loc(fused[unknown, \"a.c\":3])", "loc(\"a.c\":3:0)"),
    ] {
        assert_eq!(reprint(text), printed, "{text}");
    }
}

#[test]
fn more_than_a_hundred_elements_print_in_hexadecimal() {
    let dense = |first: &str, zero: &str, count: usize, ty: &str| {
        format!("dense<[{first}{}]> : tensor<{count}x{ty}>", format!(", {zero}").repeat(count - 1))
    };
    assert_eq!(reprint(&dense("-2", "0", 100, "i8")), dense("-2", "0", 100, "i8"));
    assert_eq!(reprint(&dense("-2", "0", 101, "i8")), format!("dense<\"0xFE{}\"> : tensor<101xi8>", "00".repeat(100)));
    let bits = format!("dense<\"0x01{}\"> : tensor<101xi1>", "00".repeat(12));
    assert_eq!(reprint(&dense("true", "false", 101, "i1")), bits);
}

#[test]
fn the_toolkit_reads_parts() {
    let cx = &Context::new();
    let p = &mut Parser::new(cx, "to -0x10 300 4x?x0 2x3xf32 [a, \"b c\"] -> (i1, i8) 2.5", "test", 1);
    assert!(!p.eat("t") && p.eat("to"));
    assert_eq!(p.integer::<i8>(), Ok(-16));
    assert_eq!(p.integer::<u8>().unwrap_err().to_string(), "test:1:10: error: integer value too large");
    assert_eq!(p.dimension_list().unwrap()[..], [4, DYNAMIC, 0]);
    assert_eq!((p.shape_prefix().unwrap().to_vec(), p.ty()), (vec![2, 3], Ok(Type::F32)));
    assert_eq!(p.list_of(Delimiter::OptionalParen, Parser::keyword), Ok(vec![]));
    let names = p.list_of(Delimiter::Square, |p| Ok(p.keyword_or_string()?.as_str(cx)));
    assert_eq!(names, Ok(vec!["a", "b c"]));
    assert_eq!(p.arrow_types().unwrap()[..], [Type::I1, Type::I8]);
    p.set_custom_op(Some("geo.turn"));
    assert_eq!(p.expect("by").unwrap_err().to_string(), "test:1:51: error: custom op 'geo.turn' expected 'by'");
    assert_eq!(p.expect(",").unwrap_err().to_string(), "test:1:50: error: expected ','");
    assert_eq!(p.float(), Ok(2.5));
}

#[test]
fn a_last_minus_makes_no_arrow() {
    for text in ["!d.a-", "#d.1$-", "!d.-"] {
        assert_eq!(reprint(text), text);
    }
    let cx = &crate::context::Context::new();
    let ty = crate::context::OpaqueType::try_new(cx, "d", crate::context::Ident::new(cx, "a b-")).unwrap();
    assert_eq!(reprint(&ty.display(cx).to_string()), "!d<a b- >");
}

#[test]
fn wide_floats_keep_the_digits_of_their_literals() {
    assert_eq!(reprint("-0.1 : f128"), "0xBFFB999999999999999999999999999A : f128");
    assert_eq!(
        reprint("dense<[0.1, 0.5]> : tensor<2xf80>"),
        "dense<[0x3FFBCCCCCCCCCCCCCCCD, 5.000000e-01]> : tensor<2xf80>"
    );
    assert_eq!(reprint("array<f80: 0.1>"), "array<f80: 0x3FFBCCCCCCCCCCCCCCCD>");
}
