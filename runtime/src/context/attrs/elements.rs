//! Sparse elements, and what all attributes that give a shaped type's elements share.

use super::{Attr, AttrData, DenseElementsAttr, DenseResourceElementsAttr};
use crate::context::{Context, InvalidParameters, ParameterKind, ShapedType, Type};

attr_view! {
    /// The elements of a shaped type: dense, sparse or in a resource.
    ElementsAttr,
    AttrData::DenseElements { .. } | AttrData::DenseStrings { .. } | AttrData::SparseElements { .. } | AttrData::DenseResource { .. }
}

family!(ElementsAttr: DenseElementsAttr, SparseElementsAttr, DenseResourceElementsAttr);

impl ElementsAttr {
    /// The type.
    pub fn ty(self, cx: &Context) -> ShapedType {
        ShapedType(self.0.ty(cx).expect("elements have a type"))
    }
}

attr_view! {
    /// `sparse<indices, values>`: the elements of a shaped type that are not zero.
    SparseElementsAttr, AttrData::SparseElements { .. }
}

impl SparseElementsAttr {
    /// The attribute that has each of `values` at the matching row of `indices`.
    pub fn try_new(
        cx: &Context,
        ty: ShapedType,
        indices: DenseElementsAttr,
        values: DenseElementsAttr,
    ) -> Result<Self, InvalidParameters> {
        let [shape, indices_shape, values_shape] =
            [ty, indices.ty(cx), values.ty(cx)].map(|ty| ty.shape(cx).unwrap_or_default());
        let &[count] = values_shape else {
            return Err(ParameterKind::Shape.error("expected 1-d tensor for sparse element values"));
        };
        if indices_shape != [count, shape.len() as i64] && (indices_shape != [count] || shape.len() != 1) {
            return Err(ParameterKind::Shape.error(format!(
                "expected shape ({shape:?}); inferred shape of indices literal ({indices_shape:?}); inferred shape of \
                 values literal ({values_shape:?})"
            )));
        }
        let integer = |position: usize| indices.get(cx, position)?.cast::<super::IntegerAttr>(cx)?.to_i64(cx);
        for row in 0..if indices.is_splat(cx) { count.min(1) } else { count } as usize {
            let index: Vec<i64> = (0..shape.len()).map(|dim| integer(row * shape.len() + dim).unwrap_or(-1)).collect();
            if index.iter().zip(shape).any(|(position, size)| !(0..*size).contains(position)) {
                let (index, ty) = (index.iter().map(|&position| position as u64).collect::<Vec<_>>(), ty.quoted(cx));
                return Err(ParameterKind::Shape.error(format!(
                    "sparse index #{row} is not contained within the value shape, with index={index:?}, and type={ty}"
                )));
            }
        }
        Ok(Self(Attr::intern(
            cx,
            AttrData::SparseElements { ty: Type::from(ty), indices: indices.0, values: values.0 },
        )))
    }

    /// The type.
    pub fn ty(self, cx: &Context) -> ShapedType {
        ElementsAttr(self.0).ty(cx)
    }

    /// A row of coordinates for each value.
    pub fn indices(self, cx: &Context) -> DenseElementsAttr {
        let AttrData::SparseElements { indices, .. } = *self.data(cx) else { unreachable!() };
        DenseElementsAttr(indices)
    }

    /// The elements that are given.
    pub fn values(self, cx: &Context) -> DenseElementsAttr {
        let AttrData::SparseElements { values, .. } = *self.data(cx) else { unreachable!() };
        DenseElementsAttr(values)
    }
}
