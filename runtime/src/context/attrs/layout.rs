//! Affine maps, integer sets and strided layouts as attributes.

use super::{Attr, AttrData};
use crate::context::{AffineMap, Context, IntegerSet};

attr_view! {
    /// `affine_map<(d0) -> (d0 + 1)>`
    AffineMapAttr, AttrData::AffineMap(_)
}

impl AffineMapAttr {
    /// The attribute that holds `map`.
    pub fn new(cx: &Context, map: AffineMap) -> Self {
        Self(Attr::intern(cx, AttrData::AffineMap(map)))
    }

    /// The map.
    pub fn value(self, cx: &Context) -> AffineMap {
        let AttrData::AffineMap(map) = *self.data(cx) else { unreachable!() };
        map
    }
}

attr_view! {
    /// `affine_set<(d0) : (d0 >= 0)>`
    IntegerSetAttr, AttrData::IntegerSet(_)
}

impl IntegerSetAttr {
    /// The attribute that holds `set`.
    pub fn new(cx: &Context, set: IntegerSet) -> Self {
        Self(Attr::intern(cx, AttrData::IntegerSet(set)))
    }

    /// The set.
    pub fn value(self, cx: &Context) -> IntegerSet {
        let AttrData::IntegerSet(set) = *self.data(cx) else { unreachable!() };
        set
    }
}

attr_view! {
    /// `strided<[4, 1], offset: ?>`: where a memref's elements lie. Each number may be [`DYNAMIC`](crate::DYNAMIC).
    StridedLayoutAttr, AttrData::StridedLayout { .. }
}

impl StridedLayoutAttr {
    /// The layout with this offset and these strides, both in elements.
    pub fn new(cx: &Context, offset: i64, strides: &[i64]) -> Self {
        Self(Attr::intern(cx, AttrData::StridedLayout { offset, strides: strides.into() }))
    }

    /// Where the first element lies.
    pub fn offset(self, cx: &Context) -> i64 {
        let AttrData::StridedLayout { offset, .. } = *self.data(cx) else { unreachable!() };
        offset
    }

    /// The distance between neighbours along each dimension.
    pub fn strides(self, cx: &Context) -> &[i64] {
        let AttrData::StridedLayout { strides, .. } = self.data(cx) else { unreachable!() };
        strides
    }
}
