use super::reprint_file;
use crate::context::Context;
use crate::support::FloatKind;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

fn runner(cases: u32) -> TestRunner {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

fn string() -> impl Strategy<Value = String> {
    let escaped = |bytes: Vec<u8>| bytes.iter().map(|byte| format!("\\{byte:02x}")).collect::<String>();
    vec(prop_oneof![any::<u8>(), b'a'..b'd'], 1..4).prop_map(move |bytes| format!("\"{}\"", escaped(bytes)))
}

/// A number type, and some literals of it.
fn numbers() -> impl Strategy<Value = (String, Vec<String>)> {
    let integer = (select(vec!["i", "ui"]), 1..=128u32).prop_map(|(sign, width)| (format!("{sign}{width}"), width));
    // `f80` is left out because some of its bit patterns are not numbers.
    let kinds: Vec<_> = FloatKind::ALL.iter().filter(|&&kind| kind != FloatKind::F80).collect();
    let float = select(kinds).prop_map(|kind| (kind.name().to_owned(), kind.width()));
    let bits = prop_oneof![9 => vec(any::<u128>(), 1..5), 1 => vec(any::<u128>(), 101..104)];
    (prop_oneof![integer, float], bits)
        .prop_map(|((ty, width), bits)| (ty, bits.iter().map(|bits| format!("{:#x}", bits >> (128 - width))).collect()))
}

fn ty() -> impl Strategy<Value = String> {
    let scalar = || numbers().prop_map(|(ty, _)| ty);
    let shape = || vec(select(vec!["?x", "0x", "1x", "17x"]), 0..4).prop_map(|sizes| sizes.concat());
    let leaf = prop_oneof![
        scalar(),
        string().prop_map(|body| format!("!geo<{body}>")),
        (shape(), scalar()).prop_map(|(shape, element)| format!("tensor<{shape}complex<{element}>>")),
        (shape(), scalar(), 0..3).prop_map(|(shape, element, space)| format!("memref<{shape}{element}, {space}>")),
        (-2..3, scalar()).prop_map(|(n, element)| format!("memref<2x{element}, affine_map<(i) -> (i * {n})>>")),
        scalar().prop_map(|element| format!("vector<3x[2]x{element}>")),
    ];
    leaf.prop_recursive(3, 12, 3, |inner| {
        let list = vec(inner, 0..3).prop_map(|types| types.join(","));
        prop_oneof![
            list.clone().prop_map(|types| format!("tuple<{types}>")),
            (list.clone(), list).prop_map(|(inputs, results)| format!("({inputs}) -> ({results})")),
        ]
    })
}

fn attr() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![
        ty(),
        string(),
        (string(), string()).prop_map(|(root, leaf)| format!("@{root}::@{leaf}")),
        numbers().prop_map(|(ty, values)| format!("{} : {ty}", values[0])),
        numbers().prop_map(|(ty, values)| format!("dense<[[{}]]> : tensor<1x{}x{ty}>", values.join(","), values.len())),
        any::<[i16; 2]>().prop_map(|[a, b]| format!("array<i16: {a}, {b}>")),
        (string(), any::<u32>()).prop_map(|(file, n)| format!("loc(callsite({file} at {file}:{n}:1 to 2:{n}))")),
    ];
    leaf.prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(|attrs| format!("[{}]", attrs.join(","))),
            (string(), inner.clone()).prop_map(|(name, value)| format!("{{{name} = {value}}}")),
            inner.prop_map(|metadata| format!("loc(fused<{metadata}>[\"a\"])")),
        ]
    })
}

#[test]
fn printing_then_parsing_is_the_identity() {
    let cx = &Context::new();
    let check = |text: String| {
        let attr = cx.parse_attr(&text)?;
        prop_assert_eq!(cx.parse_attr(&attr.display(cx).to_string())?, attr);
        let file = reprint_file(&format!("= {text}"));
        prop_assert_eq!(&reprint_file(&file), &file);
        Ok(())
    };
    runner(400).run(&attr(), check).unwrap();
}

#[test]
fn damaged_text_is_read_back_or_refused_inside_it() {
    let cx = &Context::new();
    let insertion = select(vec!["", "\"", "\\", "<", ">", "(", "[", "]", "-", "x", "0x", ",", ":", "é", "\n", "\0"]);
    let check = |(mut text, at, removed, inserted): (String, prop::sample::Index, usize, &str)| {
        let start = at.index(text.len());
        text.replace_range(start..text.len().min(start + removed), inserted);
        match cx.parse_attr(&text) {
            Ok(attr) => prop_assert_eq!(cx.parse_attr(&attr.display(cx).to_string())?, attr),
            Err(error) => {
                prop_assert!(error.position().is_some_and(|(_, _, column)| column as usize <= text.len() + 1))
            }
        }
        Ok(())
    };
    runner(1000).run(&(attr(), any::<prop::sample::Index>(), 0..4usize, insertion), check).unwrap();
}
