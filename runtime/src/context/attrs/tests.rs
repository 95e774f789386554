use super::*;
use crate::context::{AffineMap, Ident, Location, RankedTensorType};

#[test]
fn integers_wrap_to_their_type() {
    let cx = &Context::new();
    assert_eq!(*IntegerAttr::new(cx, Type::I1, 3), Attr::TRUE);
    assert_eq!(*Attr::FALSE.data(cx), AttrData::Integer { ty: Type::I1, value: ApInt::from_bool(false) });
    assert_eq!(IntegerAttr::new(cx, Type::I8, 200).to_i64(cx), Some(-56));
    assert_eq!(IntegerAttr::new(cx, crate::context::IntegerType::unsigned(cx, 8), -56).to_i64(cx), Some(200));
    assert_eq!(IntegerAttr::new(cx, crate::context::IntegerType::unsigned(cx, 64), -1).to_i64(cx), None);
}

#[test]
fn strings_keep_bytes_that_are_not_text() {
    let cx = &Context::new();
    let [a, b] = [b"x\xFE", b"x\xFF"].map(|bytes| StringAttr::new(cx, Ident::from_bytes(cx, bytes)));
    assert_ne!(a, b);
    assert_eq!((a.bytes(cx), a.value(cx)), (&b"x\xFE"[..], "x\u{FFFD}"));
    assert_ne!(StringAttr::new(cx, "x\u{FFFD}"), a);
}

#[test]
fn a_dictionary_is_sorted_by_text() {
    let cx = &Context::new();
    let entries = [("z", Attr::TRUE), ("a", Attr::UNIT), ("z", Attr::FALSE)].map(|(k, v)| NamedAttr::new(cx, k, v));
    let dictionary = DictionaryAttr::new(cx, &entries);
    assert_eq!(dictionary.entries(cx), &entries[1..]);
    assert_eq!([dictionary.get(cx, "z"), dictionary.get(cx, "m")], [Some(Attr::FALSE), None]);
    assert_eq!(DictionaryAttr::EMPTY.with(cx, "z", Attr::FALSE).with(cx, "a", Attr::UNIT), dictionary);
    assert_eq!(dictionary.without(cx, "a").without(cx, "z"), DictionaryAttr::EMPTY);
    let refusal = DictionaryAttr::try_new(cx, &entries).unwrap_err();
    assert_eq!(refusal.message(), "duplicate key 'z' in dictionary attribute");
}

#[test]
fn equal_elements_are_stored_once() {
    let cx = &Context::new();
    let [one, two] = [1, 2].map(|value| *IntegerAttr::new(cx, Type::I16, value));
    let dense =
        |size, elements: &[Attr]| DenseElementsAttr::new(cx, RankedTensorType::new(cx, &[size], Type::I16), elements);
    assert_eq!(dense(3, &[one; 3]), dense(3, &[one]));
    assert_eq!(dense(4, &[one, two, one, two]).values(cx).collect::<Vec<_>>(), [one, two, one, two]);

    let huge = dense(1 << 60, &[two]);
    assert_eq!(huge.bytes(cx), Some(&[2, 0][..]));
    assert_eq!([huge.get(cx, 1 << 30), huge.splat_value(cx)], [Some(two); 2]);
}

#[test]
fn distinct_attributes_and_resource_keys_never_repeat() {
    let cx = &Context::new();
    assert_ne!(DistinctAttr::new(cx, Attr::UNIT), DistinctAttr::new(cx, Attr::UNIT));
    assert_eq!([(); 3].map(|()| cx.declare_resource(Ident::new(cx, "w")).as_str(cx)), ["w", "w_1", "w_2"]);
}

#[test]
fn an_extent_counts_what_sharing_hides() {
    let cx = &Context::new();
    let doubled = |leaf: Attr, times| (0..times).fold(leaf, |attr, _| *ArrayAttr::new(cx, &[attr, attr])).extent(cx);
    assert_eq!(doubled(Attr::UNIT, 3), Extent { depth: 4, size: 15 });
    assert_eq!(doubled(Attr::UNIT, 60), Extent { depth: 61, size: u32::MAX });
    assert_eq!(doubled(*AffineMapAttr::new(cx, AffineMap::identity(cx, 50)), 1), Extent { depth: 2, size: 203 });
}

#[test]
fn a_location_survives_being_an_attribute() {
    let cx = &Context::new();
    for (line, column) in [(0, 0), (7, 9), ((1 << 28) - 1, (1 << 18) - 1), (1 << 28, 1), (1, 1 << 18)] {
        let location = Location::file(cx, "a.mlir", line, column);
        assert_eq!(LocationAttr::new(cx, location).value(cx), location);
        assert_eq!(Location::file_range(cx, "a.mlir", (line, column), (line, column)), location);
        let position = location.position(cx).unwrap();
        assert_eq!((position.file.as_str(cx), position.line, position.column), ("a.mlir", line, column));
    }
    assert_eq!(Location::UNKNOWN.data(cx), LocationData::Unknown);
}

#[test]
fn fusing_simplifies() {
    let cx = &Context::new();
    let [a, b] = [1, 2].map(|line| Location::file(cx, "f", line, 1));
    let both = Location::fused(cx, &[a, b], None);
    assert_eq!(Location::fused(cx, &[], None), Location::UNKNOWN);
    assert_eq!(Location::fused(cx, &[a, Location::UNKNOWN, a], None), a);
    assert_eq!(Location::fused(cx, &[both, a], None), both);
    let metadata = Some(Attr::UNIT);
    let tagged = Location::fused(cx, &[both], metadata);
    assert_eq!(tagged.data(cx), LocationData::Fused { locations: vec![both].into(), metadata });
    let nameless = Location::name(cx, "n", Location::UNKNOWN);
    assert_eq!(Location::call_site(cx, nameless, tagged).position(cx), a.position(cx));
}
