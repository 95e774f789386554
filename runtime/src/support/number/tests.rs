use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{ApFloat, ApInt, FloatKind};

fn config() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn wide(value: i128) -> ApInt {
    ApInt::from_i128(128, value)
}

fn edgy() -> impl Strategy<Value = i128> {
    prop_oneof![any::<i128>(), any::<i64>().prop_map(i128::from), -2..3_i128, Just(i128::MIN), Just(i128::MAX)]
}

/// Compares the operations of one width with those of the Rust integers of that width.
macro_rules! agrees_with {
    ($signed:ident, $unsigned:ident, $a:expr, $b:expr, $shift:expr) => {{
        let (a, b, shift) = ($a as $signed, $b as $signed, $shift % $signed::BITS);
        let (ua, ub) = (a as $unsigned, b as $unsigned);
        let int = |value: $signed| ApInt::from_i128($signed::BITS, value.into());
        let signed = |(value, overflowed): ($signed, bool)| (int(value), overflowed);
        let unsigned = |(value, overflowed): ($unsigned, bool)| (int(value as $signed), overflowed);
        let (x, y) = (int(a), int(b));
        assert_eq!(x.signed_add(&y), signed(a.overflowing_add(b)));
        assert_eq!(x.signed_sub(&y), signed(a.overflowing_sub(b)));
        assert_eq!(x.signed_mul(&y), signed(a.overflowing_mul(b)));
        assert_eq!(x.unsigned_add(&y), unsigned(ua.overflowing_add(ub)));
        assert_eq!(x.unsigned_sub(&y), unsigned(ua.overflowing_sub(ub)));
        assert_eq!(x.unsigned_mul(&y), unsigned(ua.overflowing_mul(ub)));
        assert_eq!(x.signed_div_rem(&y), a.checked_div(b).map(|quotient| (int(quotient), int(a % b))));
        assert_eq!(x.unsigned_div_rem(&y), ua.checked_div(ub).map(|q| (int(q as $signed), int((ua % ub) as $signed))));
        assert_eq!([x.and(&y), x.or(&y), x.xor(&y), x.not()], [a & b, a | b, a ^ b, !a].map(int));
        assert_eq!([x.shl(shift), x.signed_shr(shift)], [a << shift, a >> shift].map(int));
        assert_eq!(x.unsigned_shr(shift), int((ua >> shift) as $signed));
        assert_eq!((x.signed_cmp(&y), x.unsigned_cmp(&y)), (a.cmp(&b), ua.cmp(&ub)));
        assert_eq!(
            [x.count_ones(), x.leading_zeros(), x.trailing_zeros()],
            [a.count_ones(), a.leading_zeros(), a.trailing_zeros()]
        );
        assert_eq!([x.to_decimal(true), x.to_decimal(false)], [a.to_string(), ua.to_string()]);
        assert_eq!([x.signed_resize(128), x.unsigned_resize(128)], [wide(a.into()), wide(ua as i128)]);
        assert_eq!(ApInt::from_le_bytes($signed::BITS, &a.to_le_bytes()), x);
    }};
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn integers_agree_with_rust(a in edgy(), b in edgy(), shift in 0..128_u32) {
        agrees_with!(i8, u8, a, b, shift);
        agrees_with!(i64, u64, a, b, shift);
        agrees_with!(i128, u128, a, b, shift);
    }

    #[test]
    fn single_precision_agrees_with_rust(a in any::<f32>(), b in any::<f32>(), double in any::<f64>(), integer in edgy()) {
        let float = |value: f32| ApFloat::from_bits(FloatKind::F32, value.to_bits().into());
        let (x, y) = (float(a), float(b));
        for (found, expected) in [(x.plus(y), a + b), (x.minus(y), a - b), (x.times(y), a * b), (x.divided_by(y), a / b)] {
            prop_assert!(found == float(expected) || (found.is_nan() && expected.is_nan()));
        }
        prop_assert_eq!(x.to_f64(), f64::from(a));
        prop_assert_eq!(ApFloat::from_f64(FloatKind::F32, double), float(double as f32));
        prop_assert_eq!(ApFloat::from_f64(FloatKind::F128, double).convert(FloatKind::F32).0, float(double as f32));
        prop_assert_eq!(ApFloat::from_int(FloatKind::F32, &wide(integer), true), float(integer as f32));
        prop_assert_eq!(x.to_int(128, true), (a.abs() < 2_f32.powi(127)).then(|| wide(a as i128)));
    }
}

#[test]
fn every_pattern_of_a_small_kind_survives_a_trip_through_f64() {
    for &kind in FloatKind::ALL.iter().filter(|kind| kind.width() <= 16) {
        for float in (0..1 << kind.width()).map(|bits| ApFloat::from_bits(kind, bits)) {
            let again = ApFloat::from_f64(kind, float.to_f64());
            assert!(again == float || (again.is_nan() && float.is_nan()), "{float:?} became {again:?}");
        }
    }
}

#[test]
fn too_large_a_value_becomes_what_the_kind_has() {
    let bits = |kind| ApFloat::from_f64(kind, 1e9).to_bits();
    assert_eq!(
        [FloatKind::F16, FloatKind::F8E4M3FN, FloatKind::F8E5M2FNUZ, FloatKind::F4E2M1FN].map(bits),
        [0x7c00, 0x7f, 0x80, 7]
    );
}

#[test]
fn floats_print_as_in_mlir() {
    let text = |kind, value| ApFloat::from_f64(kind, value).to_string();
    assert_eq!(text(FloatKind::F32, -2.5), "-2.500000e+00");
    assert_eq!(text(FloatKind::F32, 0.1), "1.000000e-01");
    assert_eq!(text(FloatKind::F32, 1.0 / 3.0), "0.333333343");
    assert_eq!(text(FloatKind::F64, 1.0 / 3.0), "0.33333333333333331");
    assert_eq!(text(FloatKind::F16, 0.1), "9.997550e-02");
    assert_eq!(text(FloatKind::F32, 16_777_215.0), "0x4B7FFFFF");
    assert_eq!(text(FloatKind::BF16, f64::INFINITY), "0x7F80");
}

#[test]
fn a_wide_negative_one_stays_small() {
    let ones = ApInt::all_ones(crate::context::IntegerType::MAX_WIDTH);
    assert_eq!((ones.to_i64(), ones.significant_bits(), ones.to_u64()), (Some(-1), 1, None));
}

#[test]
#[should_panic(expected = "the integers have different widths: 8 and 16")]
fn mixing_widths_is_caught() {
    ApInt::zero(8).wrapping_add(&ApInt::zero(16));
}

#[test]
#[should_panic(expected = "the floats have different kinds: f32 and f64")]
fn mixing_kinds_is_caught() {
    ApFloat::from_f64(FloatKind::F32, 1.0).plus(ApFloat::from_f64(FloatKind::F64, 1.0));
}
