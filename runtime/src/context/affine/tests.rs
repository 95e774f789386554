use super::{AffineExpr, AffineExprKind, AffineMap, AffineOperator, IntegerSet};
use crate::context::Context;
use crate::text::Parser;
use num_bigint::BigInt;
use num_traits::{Euclid, Signed, Zero};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

fn map(cx: &Context, text: &str) -> AffineMap {
    Parser::new(cx, text, "test", 1).affine_map().unwrap()
}

fn expr(cx: &Context, text: &str) -> AffineExpr {
    map(cx, &format!("(d0, d1)[s0, s1] -> ({text})")).results(cx)[0]
}

#[test]
fn building_gives_the_normal_form() {
    let cx = &Context::new();
    for (text, built) in [
        ("7 + d1", "d1 + 7"),
        ("d1 + d0", "d0 + d1"),
        ("s1 * s0", "s0 * s1"),
        ("s0 + d1 * 2", "d1 * 2 + s0"),
        ("d0 + 3 + d1 - 5", "d0 + d1 - 2"),
        ("d0 * 3 - d0", "d0 * 2"),
        ("3 * d0 * s0", "(d0 * s0) * 3"),
        ("d0 - (d1 + s0)", "d0 - (d1 + s0)"),
        ("d0 - d1 * 6", "d0 - d1 * 6"),
        ("-7 floordiv 2", "-4"),
        ("-7 ceildiv 2", "-3"),
        ("7 floordiv -2", "-4"),
        ("-7 mod 5", "3"),
        ("7 mod 0", "7 mod 0"),
        ("(d0 * 12) ceildiv 4", "d0 * 3"),
        ("(d0 * 12 + d1) floordiv 4", "d0 * 3 + d1 floordiv 4"),
        ("(d0 * 12 + d1) mod 4", "d1 mod 4"),
        ("d0 mod 12 mod 3", "d0 mod 3"),
        ("d0 - d0 floordiv 5 * 5", "d0 mod 5"),
        ("d0 - d0 floordiv s1 * s1", "d0 mod s1"),
        ("d0 * 9 + d1 - d1 floordiv 5 * 5", "d0 * 9 + d1 mod 5"),
        ("9223372036854775807 + 1", "9223372036854775807 + 1"),
        ("d0 + 9223372036854775807 + 1", "d0 + 9223372036854775807 + 1"),
        ("d0 * 4611686018427387904 * 2", "(d0 * 4611686018427387904) * 2"),
        ("d0 - 9223372036854775807 - 1", "d0 + (-9223372036854775807 - 1)"),
        ("(-9223372036854775807 - 1) floordiv -1", "(-9223372036854775807 - 1) floordiv -1"),
    ] {
        assert_eq!(expr(cx, text).display(cx).to_string(), built, "{text}");
    }
}

#[test]
fn simplifying_collects_and_cancels() {
    let cx = &Context::new();
    for (text, simplified) in [
        ("d1 + d0 * 2 + s0 - d1", "d0 * 2 + s0"),
        ("(d0 + d1) * 3 - d0", "d0 * 2 + d1 * 3"),
        ("(d0 * 4 + d1 * 2) floordiv 6", "(d0 * 2 + d1) floordiv 3"),
        ("(d0 * 4 + 8) ceildiv 4", "d0 + 2"),
        ("d0 mod 8 + (d0 floordiv 8) * 8", "d0"),
        ("(d0 * s0 + s0) floordiv s0", "d0 + 1"),
        ("(d0 * s0) mod s0", "0"),
        ("(d0 - d0 mod s0) mod s0", "0"),
        ("d0 floordiv -2 + d1 + d0 - d1", "d0 floordiv -2 + d1 + d0 - d1"),
    ] {
        assert_eq!(expr(cx, text).simplify(cx).display(cx).to_string(), simplified, "{text}");
    }
}

#[test]
fn maps_are_queried() {
    let cx = &Context::new();
    let facts = |text| {
        let map = map(cx, text);
        (map.is_identity(cx), map.is_permutation(cx), map.is_projected_permutation(cx))
    };
    assert_eq!(facts("(a, b) -> (a, b)"), (true, true, true));
    assert_eq!(facts("(a, b)[s] -> (a, b)"), (true, false, false));
    assert_eq!(facts("(a, b) -> (b, a)"), (false, true, true));
    assert_eq!(facts("(a, b) -> (b)"), (false, false, true));
    assert_eq!(facts("(a, b) -> (a, a)"), (false, false, false));
    assert_eq!(map(cx, "(a, b)[s, t] -> (b * t)").used_inputs(cx), [false, true, false, true]);
    assert_eq!(map(cx, "(a)[s] -> (a mod s, -a)").evaluate(cx, &[-1, 4]), Some(vec![3, 1]));
    assert_eq!(map(cx, "(a)[s] -> (a floordiv s)").evaluate(cx, &[1, 0]), None);
    assert_eq!(expr(cx, "d0 * 12 + s0 * 18").largest_known_divisor(cx), 6);
    assert!(expr(cx, "d0 mod 3").is_pure_affine(cx) && !expr(cx, "d0 * s0").is_pure_affine(cx));
}

#[test]
fn maps_are_transformed() {
    let cx = &Context::new();
    let composed = map(cx, "(a, b)[s] -> (a + b * s)").compose(cx, map(cx, "(i)[n] -> (n, i)"));
    assert_eq!(composed, map(cx, "(i)[s, n] -> (i * s + n)"));
    let joined = AffineMap::concat(cx, &[map(cx, "(a)[s] -> (a + s)"), map(cx, "(a, b)[t] -> (b, t)")]);
    assert_eq!(joined, map(cx, "(a, b)[s, t] -> (a + s, b, t)"));
    assert_eq!(joined.submap(cx, [2, 1]), map(cx, "(a, b)[s, t] -> (t, b)"));
}

#[test]
fn sets_hold_points() {
    let cx = &Context::new();
    let set = IntegerSet::new(cx, map(cx, "(a)[n] -> (n - a, a mod 2)"), &[false, true]);
    assert_eq!([[4, 4], [3, 4], [6, 4]].map(|point| set.contains(cx, &point)), [Some(true), Some(false), Some(false)]);
    assert_eq!(IntegerSet::empty(cx, 1, 0).display(cx).to_string(), "(d0) : (1 == 0)");
    assert_eq!(IntegerSet::empty(cx, 1, 0).contains(cx, &[0]), Some(false));
}

/// An expression as it was written, before any simplification.
#[derive(Clone, Debug)]
enum Tree {
    Leaf(AffineExprKind),
    Node(AffineOperator, Box<Tree>, Box<Tree>),
}

impl Tree {
    fn of(cx: &Context, expr: AffineExpr) -> Tree {
        match expr.kind(cx) {
            AffineExprKind::Binary(op, lhs, rhs) => Tree::Node(op, Tree::of(cx, lhs).into(), Tree::of(cx, rhs).into()),
            leaf => Tree::Leaf(leaf),
        }
    }

    fn build(&self, cx: &Context) -> AffineExpr {
        match self {
            Tree::Leaf(kind) => AffineExpr::intern(cx, *kind),
            Tree::Node(operator, lhs, rhs) => AffineExpr::binary(cx, *operator, lhs.build(cx), rhs.build(cx)),
        }
    }

    /// The value over the unbounded integers, or `None` after a division by less than 1.
    fn value(&self, inputs: &[i64; 4]) -> Option<BigInt> {
        let (operator, lhs, rhs) = match self {
            Tree::Leaf(AffineExprKind::Constant(value)) => return Some((*value).into()),
            Tree::Leaf(AffineExprKind::Dim(position)) => return Some(inputs[*position].into()),
            Tree::Leaf(AffineExprKind::Symbol(position)) => return Some(inputs[2 + position].into()),
            Tree::Leaf(AffineExprKind::Binary(..)) => unreachable!(),
            Tree::Node(operator, lhs, rhs) => (operator, lhs.value(inputs)?, rhs.value(inputs)?),
        };
        match operator {
            AffineOperator::Add => Some(lhs + rhs),
            AffineOperator::Mul => Some(lhs * rhs),
            _ if rhs.is_zero() || rhs.is_negative() => None,
            AffineOperator::Mod => Some(lhs.rem_euclid(&rhs)),
            AffineOperator::FloorDiv => Some(lhs.div_euclid(&rhs)),
            AffineOperator::CeilDiv => Some(-(-lhs).div_euclid(&rhs)),
        }
    }
}

fn number() -> impl Strategy<Value = i64> + Clone {
    let extremes = [i64::MIN, i64::MIN + 1, i64::MAX, i64::MAX - 1, 1 << 62, -(1 << 62), 1 << 32];
    prop_oneof![5 => -3..9i64, 1 => prop::sample::select(extremes.to_vec())]
}

fn tree() -> impl Strategy<Value = Tree> {
    use AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};
    let constant = number().prop_map(AffineExprKind::Constant);
    let symbolic = prop_oneof![3 => constant, 1 => (0..2usize).prop_map(AffineExprKind::Symbol)].prop_map(Tree::Leaf);
    let leaf = prop_oneof![symbolic.clone(), (0..2usize).prop_map(|dim| Tree::Leaf(AffineExprKind::Dim(dim)))];
    leaf.prop_recursive(5, 32, 2, move |inner| {
        let scaling = prop::sample::select(vec![Mul, Mul, Mod, FloorDiv, CeilDiv]);
        prop_oneof![(Just(Add), inner.clone(), inner.clone()), (scaling, inner, symbolic.clone())]
            .prop_map(|(operator, lhs, rhs)| Tree::Node(operator, lhs.into(), rhs.into()))
    })
}

#[test]
fn building_simplifying_and_printing_keep_values() {
    let cx = &Context::new();
    let config = Config { cases: 3000, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let check = |(tree, inputs): (Tree, [i64; 4])| {
        let built = tree.build(cx);
        let reread = expr(cx, &built.display(cx).to_string());
        if let Some(value) = tree.value(&inputs) {
            for form in [built, built.simplify(cx), reread] {
                prop_assert_eq!(Tree::of(cx, form).value(&inputs), Some(value.clone()), "{}", form.display(cx));
            }
            let evaluated = built.evaluate(cx, &inputs[..2], &inputs[2..]);
            prop_assert!(evaluated.is_none_or(|evaluated| BigInt::from(evaluated) == value));
        }
        Ok(())
    };
    runner.run(&(tree(), prop::array::uniform4(number())), check).unwrap();
}
