//! The spec checker's reader of MLIR text agrees with the runtime's parser.

use opsmith::{Ir, Registry};
use opsmith_ods::survey::mistake_in_attr;

use crate::choices::Choices;

/// What each capital letter of a template stands for, with `|` between the ways to write it. The first way ends.
const GRAMMAR: &[(char, &str)] = &[
    (
        'A',
        "N|N : T|N : S|N : S|T|T|unit|true|\"a\\n\"|\"\" : T|@a|@a::@\"b c\"|[]|[A, A]|{}|{a, b = A}|{a = A, \"a\"}|\
         array<S>|array<S: V, V>|dense<L> : tensor<DS>|dense<L> : T|dense<> : tensor<DS>|dense<[V, V]> : vector<2xS>|\
         dense<(V, V)> : tensor<2xcomplex<S>>|M|affine_set<(i)[n] : (X >= X, X == 0)>|#q.a<[1]>|loc(\"f\":1:2)|\
         distinct[0]<A>|sparse<[[0]], [V]> : tensor<2xS>",
    ),
    (
        'T',
        "S|S|none|complex<T>|tuple<>|tuple<T, T>|(T) -> T|() -> (T, T)|vector<DT>|tensor<DT>|tensor<DS, A>|memref<DT>|\
           memref<DS, M>|memref<DS, A>|memref<DS, M, A>|!q.t<i1>",
    ),
    ('S', "i32|i1|i8|si8|ui8|i0|i64|ui64|i130|index|f16|bf16|f32|f64|f80|f8E5M2|f4E2M1FN|tf32|i7"),
    ('D', "2x||2x|2x2x|0x|1x|?x|*x|[2]x|2x?x"),
    (
        'N',
        "1|0|-0|-1|2|127|128|-128|-129|255|256|0x7F|-0x1|0xFFFFF|1.5|-2.|1.0e9|9223372036854775808|18446744073709551616",
    ),
    ('V', "N|N|N|true|\"s\""),
    ('L', "V|[V, V]|[V]|[]|[L, L]|[[V, V], [V, V]]|(V, V)"),
    ('M', "strided<[1]>|strided<[?, N], offset: N>|affine_map<(i) -> (X)>|affine_map<(i, j)[n] -> (X, X)>"),
    ('X', "i|i|j|n|2|-X|(X)|X + X|X * 2|X floordiv 3|X mod X"),
];

const WORDS: &[&str] =
    &["<", ">", ",", ":", " ", "x", "-", "0", ".", "e", "[", "]", "(", ")", "\"", "\\", "?", "//", "\n"];

/// What only the runtime reads in full. The spec checker may accept too much of it.
const LEFT_TO_RUNTIME: &[&str] = &["!", "#", "loc", "sparse", "dense_resource", "distinct", "\"0x"];

fn expand(choices: &mut Choices, symbol: char, depth: usize, text: &mut String) {
    let Some((_, ways)) = GRAMMAR.iter().find(|rule| rule.0 == symbol) else { return text.push(symbol) };
    let ways: Vec<&str> = ways.split('|').collect();
    let way = if depth > 6 { ways[0] } else { choices.pick(&ways) };
    // The capitals in these are their own.
    if matches!(symbol, 'S' | 'N') {
        return text.push_str(way);
    }
    way.chars().for_each(|symbol| expand(choices, symbol, depth + 1, text));
}

/// Makes an attribute from the choices in `input`, perhaps damages it, and says whether it is valid.
pub fn compare(input: &[u8]) -> bool {
    let (choices, mut text) = (&mut Choices(input), String::new());
    expand(choices, 'A', 0, &mut text);
    while choices.one_in(3) {
        choices.edit(&mut text, 0, WORDS);
    }
    check(&text)
}

fn check(text: &str) -> bool {
    let parsed = Ir::new(&Registry::new()).parse_attr(text);
    match (&parsed, mistake_in_attr(text)) {
        (Ok(_), Some(mistake)) => panic!("only the spec checker refuses `{text}`: {mistake}"),
        // Whether a product is affine is known only once its factors are simplified.
        (Err(error), None) if !error.message().starts_with("non-affine") => {
            assert!(LEFT_TO_RUNTIME.iter().any(|it| text.contains(it)), "only the runtime refuses `{text}`: {error}");
        }
        _ => {}
    }
    parsed.is_ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn seeded_inputs_pass() {
        let mut input = [0; 64];
        let is_valid = |&seed: &u32| {
            crate::format::mutate(&mut input, seed);
            super::compare(&input)
        };
        let valid = (0..20_000).filter(is_valid).count();
        assert!((5_000..15_000).contains(&valid), "{valid} texts are valid");
    }

    #[test]
    fn deep_nesting_is_refused() {
        for (open, close) in [("[", "]"), ("tuple<", ">"), ("{a = ", "}"), ("(", ") -> i1")] {
            for depth in [150, 100_000] {
                let text = format!("{}i1{}", open.repeat(depth), close.repeat(depth));
                let check = || assert_eq!(super::check(&text), depth == 150);
                std::thread::scope(|scope| {
                    _ = std::thread::Builder::new().stack_size(64 << 20).spawn_scoped(scope, check)
                });
            }
        }
    }
}
