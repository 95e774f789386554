use super::{reprint, reprint_file};
use crate::context::{ArrayAttr, Attr, Context};
use crate::support::limits::{MAX_AFFINE_DEPTH, MAX_AFFINE_NESTING, MAX_NESTING};

/// Half of a default thread's stack, since regions may be nested around an attribute.
fn on_small_stack(test: fn()) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

fn nest(opening: &str, core: &str, closing: &str, depth: usize) -> String {
    opening.repeat(depth) + core + &closing.repeat(depth)
}

/// Each kind of nesting at `depth`, in normal form.
fn nested_texts(depth: usize) -> [String; 9] {
    [
        nest("tuple<", "i1", ">", depth),
        nest("(", "i1", ") -> i1", depth),
        nest("memref<1x", "i1", ">", depth),
        nest("tensor<i1, ", "unit", ">", depth / 2),
        nest("[", "1", "]", depth),
        nest("{a = ", "true", "}", depth),
        format!("dense<{}> : tensor<{}2xi8>", nest("[", "1, 2", "]", depth), "1x".repeat(depth - 1)),
        format!("loc({})", nest("\"n\"(", "\"n\"", ")", depth)),
        format!("loc({})", nest("callsite(unknown at ", "unknown", ")", depth)),
    ]
}

const TOO_DEEP: &str = "types and attributes may nest at most 200 deep";

#[test]
fn nesting_works_up_to_the_limit_and_is_refused_past_it() {
    on_small_stack(|| {
        for text in nested_texts(MAX_NESTING - 2) {
            assert_eq!(reprint(&text), text);
        }
        for text in nested_texts(20_000) {
            assert!(reprint(&text).ends_with(TOO_DEEP), "{}", &text[..40]);
        }
        assert_eq!(reprint(&"[".repeat(300)), format!("1:201: {TOO_DEEP}"));
    });
}

#[test]
fn affine_expressions_are_bounded() {
    on_small_stack(|| {
        let map = |result: String| reprint(&format!("affine_map<(d0)[s0] -> ({result})>"));
        assert_eq!(map(nest("(", "d0", ")", MAX_NESTING - 1)), "affine_map<(d0)[s0] -> (d0)>");
        assert_eq!(map(nest("(", "d0", ")", 20_000)), format!("1:225: {TOO_DEEP}"));
        assert_eq!(map(nest("-", "d0", "", 20_000)), format!("1:225: {TOO_DEEP}"));

        let cx = &Context::new();
        let sum = format!("affine_map<(d0)[s0] -> (d0{})>", " + s0 + d0".repeat(MAX_AFFINE_DEPTH / 2 - 1));
        assert_eq!(reprint(&sum), sum);
        let sum = cx.parse_attr(&sum).unwrap().cast::<crate::context::AffineMapAttr>(cx).unwrap().value(cx);
        assert_eq!(sum.compose(cx, sum).simplify(cx).evaluate(cx, &[1, 0, 0]), Some(vec![256 * 256]));
        let error = "an affine expression may be at most 512 deep, or 192 in products and quotients, and have at most 100000 parts";
        let quotient = map(format!("d0{}", " floordiv s0".repeat(MAX_AFFINE_NESTING + 1)));
        assert_eq!(reprint(&quotient), quotient);
        assert_eq!(map(format!("d0{}", " floordiv s0".repeat(20_000))), format!("1:2344: {error}"));
        // A balanced sum is printed as a flat one.
        let balanced = (0..10).fold("d0".to_owned(), |half, _| format!("({half} + (s0 + {half}))"));
        assert!(map(balanced.replace("s0", "d0 mod 3")).ends_with(error));

        let remainders = (0..100).fold("d0".to_owned(), |inner, step| format!("({inner} + 1) mod {}", 1001 - 2 * step));
        let remainders =
            cx.parse_attr(&map(remainders)).unwrap().cast::<crate::context::AffineMapAttr>(cx).unwrap().value(cx);
        assert_eq!(remainders.simplify(cx), remainders);
    });
}

#[test]
fn aliases_count_as_what_they_stand_for() {
    let chain = |count: usize, body: &str| {
        let definition = |index: usize| format!("#a{} = {}\n", index + 1, body.replace('@', &format!("#a{index}")));
        reprint_file(&format!("#a0 = unit\n{}= #a{count}", (0..count).map(definition).collect::<String>()))
    };
    assert_eq!(chain(150, "[@]"), format!("= {}\n", nest("[", "unit", "]", 150)));
    assert_eq!(chain(300, "[@]"), format!("201:10: {TOO_DEEP}"));
    let error = "25:9: aliases and wide elements may expand to at most 32 MiB plus 64 times the size of the input";
    assert_eq!(chain(60, "[@, @]"), error);
}

#[test]
fn wide_numbers_are_bounded() {
    assert_eq!(reprint("-1 : i16777215"), "-1 : i16777215");
    let literal = format!("{} : i16777215", "9".repeat(100_000));
    assert_eq!(reprint(&literal), "1:1: an integer literal may have at most 262144 bits");
    let elements = format!("dense<[{}1]> : tensor<1000xi16777215>", "0, ".repeat(999));
    assert!(reprint(&elements).starts_with("1:1: aliases and wide elements may expand"));
}

#[test]
fn what_was_built_too_deep_is_cut_off() {
    let cx = &Context::new();
    let deep = (0..20_000).fold(Attr::UNIT, |inner, _| ArrayAttr::new(cx, &[inner]).into());
    assert_eq!(deep.display(cx).to_string(), nest("[", "<<NESTED TOO DEEPLY>>", "]", 2 * MAX_NESTING + 1));
}
