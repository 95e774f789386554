//! Defaults that are written as C++.

use super::{assert_printed, load_as};
use crate::ir::Ir;
use crate::text::PrintOptions;

/// The attribute that an op is given for `default`, if any.
fn default_of(constraint: &str, default: &str, is_foreign: bool) -> Option<String> {
    let spec = format!(
        "def X : Op<D, \"x\"> {{ let arguments = (ins DefaultValuedAttr<{constraint}, [{{{default} }}]>:$a); }}"
    );
    let mut ir = Ir::new(&load_as(&spec, is_foreign).ok()?);
    let module = ir.parse("\"d.x\"() : () -> ()").unwrap();
    let text = module.display(&ir).with_options(PrintOptions::new().generic(true)).to_string();
    Some(text.split_once("<{a = ")?.1.split_once("}> :")?.0.to_owned())
}

#[test]
fn a_literal_has_the_value_that_it_has_in_cpp() {
    for (constraint, default, expected) in [
        ("I16Attr", "0777", "511 : i16"),
        ("I64Attr", "-1U", "4294967295 : i64"),
        ("I8Attr", "'x'", "120 : i8"),
        ("I64Attr", "int64_t()", "0 : i64"),
        ("F64Attr", "0.7F", "0.69999998807907104 : f64"),
        ("F32Attr", "012", "1.000000e+01 : f32"),
        ("DenseI32ArrayAttr", "{011, 0x11}", "array<i32: 9, 17>"),
        ("StrAttr", r#""\101\x42" "\r""#, r#""AB\0D""#),
    ] {
        for is_foreign in [false, true] {
            assert_eq!(default_of(constraint, default, is_foreign).as_deref(), Some(expected), "{default}");
        }
    }
    assert_eq!(default_of("StrAttr", r#""\41\0z""#, true).unwrap(), r#""!""#);
    assert_eq!(default_of("StrAttr", r#""\41\00z""#, false).unwrap(), r#""A\00z""#);
}

#[test]
fn a_call_is_not_taken_for_a_constructor() {
    for (constraint, default) in [
        ("I64Attr", "laneCount()"),
        ("BoolAttr", "my::IsFast()"),
        ("StrAttr", "hostName()"),
        ("DenseI64ArrayAttr", "reversed({1, 2})"),
        ("DenseI64ArrayAttr", "ones<2>()"),
    ] {
        assert_eq!(default_of(constraint, default, true), None, "{default}");
    }
}

#[test]
fn a_case_may_be_called_none() {
    let spec = r#"def Pad : I32EnumAttr<"Pad", "pad", [I32EnumAttrCase<"Zero", 0, "zero">, I32EnumAttrCase<"None", 1, "off">]>;
    def X : TypeDef<D, "X"> {
      let mnemonic = "x"; let assemblyFormat = "(`<` $pad^ `>`)?";
      let parameters = (ins DefaultValuedParameter<"std::optional<Pad>", "Pad::None">:$pad);
    }"#;
    assert_printed(
        &load_as(spec, true).unwrap(),
        "\"x.y\"() {a = !d.x<off>} : () -> ()",
        "\"x.y\"() {a = !d.x} : () -> ()",
    );
}
