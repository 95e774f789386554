use super::*;
use crate::context::{IntegerAttr, InvalidParameters, StridedLayoutAttr};
use crate::text::Parser;

fn memref(cx: &Context, text: &str) -> MemRefType {
    Parser::new(cx, text, "test", 1).ty().unwrap().cast(cx).unwrap()
}

fn refusal<T: std::fmt::Debug>(result: Result<T, InvalidParameters>) -> String {
    result.unwrap_err().into()
}

#[test]
fn constants_name_their_types() {
    let cx = &Context::new();
    for (ty, width) in [(Type::I1, 1), (Type::I8, 8), (Type::I16, 16), (Type::I32, 32), (Type::I64, 64)] {
        assert_eq!(*ty.data(cx), TypeData::Integer { width, signedness: Signedness::Signless });
    }
    assert_eq!([Type::NONE.data(cx), Type::INDEX.data(cx)], [&TypeData::None, &TypeData::Index]);
    for &kind in FloatKind::ALL {
        assert_eq!(*Type::float(kind).data(cx), TypeData::Float(kind));
        assert_eq!(Type::float(kind).float_kind(), Some(kind));
    }
    assert_eq!(IntegerType::new(cx, 7).float_kind(), None);
    assert_eq!(size_of::<Option<Type>>(), 4);
}

#[test]
fn threads_agree_on_handles() {
    let cx = &Context::new();
    let make = || (0..2000).map(|size| RankedTensorType::new(cx, &[size], Type::F32)).collect::<Vec<_>>();
    let made = std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(make)).map(|thread| thread.join().unwrap()));
    assert!(made.iter().all(|types| *types == made[0]));
    assert!(made[0].iter().zip(0..).all(|(ty, size)| ty.shape(cx) == [size]));
}

#[test]
fn invalid_parameters_are_refused() {
    let cx = &Context::new();
    let strides = Some(StridedLayoutAttr::new(cx, 0, &[1]).into());
    assert_eq!(
        [
            refusal(IntegerType::try_new(cx, 1 << 24, Signedness::Signed)),
            refusal(ComplexType::try_new(cx, Type::INDEX)),
            refusal(VectorType::try_new(cx, &[3, 0], Type::I8, &[])),
            refusal(VectorType::try_new(cx, &[3, 2], Type::I8, &[true])),
            refusal(RankedTensorType::try_new(cx, &[-1], Type::I8, None)),
            refusal(UnrankedTensorType::try_new(cx, Type::NONE)),
            refusal(MemRefType::try_new(cx, &[2, 2], Type::I8, strides, None)),
            refusal(UnrankedMemRefType::try_new(cx, Type::I8, strides)),
        ],
        [
            "integer bitwidth is limited to 16777215 bits",
            "invalid element type for complex",
            "vector types must have positive constant sizes but got 3, 0",
            "number of dims must match, got 1 and 2",
            "invalid tensor dimension size",
            "invalid tensor element type",
            "expected the number of strides to match the rank",
            "unsupported memory space Attribute",
        ]
    );
}

#[test]
fn shapes_answer_without_overflow() {
    let cx = &Context::new();
    let count = |shape: &[i64]| RankedTensorType::new(cx, shape, Type::I8).num_elements(cx);
    assert_eq!([count(&[]), count(&[2, 3]), count(&[i64::MAX, i64::MAX, 0])], [Some(1), Some(6), Some(0)]);
    assert_eq!([count(&[i64::MAX, 2]), count(&[DYNAMIC, 0])], [None, None]);

    let tensor = RankedTensorType::new(cx, &[DYNAMIC, 4, DYNAMIC], Type::I8);
    assert_eq!([0, 1, 2, 3].map(|dim| tensor.dynamic_dim_index(cx, dim)), [Some(0), None, Some(1), None]);
    assert!(tensor.has_compatible_shape(cx, VectorType::new(cx, &[1, 4, 9], Type::F32)));
    assert!(!tensor.has_compatible_shape(cx, VectorType::new(cx, &[1, 5, 9], Type::F32)));
    assert!(!tensor.has_compatible_shape(cx, Type::I8));
}

#[test]
fn a_memref_drops_defaults_and_keeps_the_rest() {
    let cx = &Context::new();
    let plain = MemRefType::new(cx, &[4], Type::F32);
    assert_eq!(memref(cx, "memref<4xf32, affine_map<(i) -> (i)>>"), plain);
    assert_eq!(MemRefType::try_new(cx, &[4], Type::F32, None, Some(IntegerAttr::i32(cx, 0).into())), Ok(plain));
    assert_eq!(
        memref(cx, "memref<4xf32, strided<[2]>, 3>").with_element(cx, Type::I1),
        memref(cx, "memref<4xi1, strided<[2]>, 3>")
    );
    assert!(memref(cx, "memref<4xf32, strided<[1]>>").has_identity_layout(cx));
    // As a map, this is `() -> (0)`.
    assert!(!memref(cx, "memref<f32, strided<[]>>").has_identity_layout(cx));
}

#[test]
fn layouts_come_to_strides() {
    let cx = &Context::new();
    for (text, expected) in [
        ("memref<2x3x4xi8>", Some((vec![12, 4, 1], 0))),
        ("memref<2x?x4xi8>", Some((vec![DYNAMIC, 4, 1], 0))),
        ("memref<2x3xi8, affine_map<(i, j) -> (j * 8 + i + 5)>>", Some((vec![1, 8], 5))),
        ("memref<2x3xi8, affine_map<(i, j)[s, t] -> (i * s + j + t)>>", Some((vec![DYNAMIC, 1], DYNAMIC))),
        ("memref<2x3xi8, affine_map<(i, j) -> (j, i)>>", None),
        ("memref<8xi8, affine_map<(i) -> (i mod 3)>>", None),
    ] {
        let found = memref(cx, text).strides_and_offset(cx);
        assert_eq!(found.map(|(strides, offset)| (strides.to_vec(), offset)), expected, "{text}");
    }
}
