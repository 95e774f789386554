//! How a format writes the properties of the prelude, which are otherwise read as attributes.

use super::Reader;
use super::constraint::wrappers;
use crate::base::leak::leak;
use crate::model::{AttrRepr, PropertyStyle, Scalar};
use crate::tablegen::Record;

impl<'a> Reader<'a, '_> {
    /// The style of a property, unless it is written as the attribute that stores it.
    pub(super) fn property_style(&mut self, record: Record<'a>, repr: &AttrRepr) -> Option<PropertyStyle> {
        let style = self.nested_style(record, repr).filter(|_| wrappers(record).any(|it| it.is_a("Property")))?;
        match style {
            PropertyStyle::Untyped(_) | PropertyStyle::Dense(_) => None,
            // A native spec writes a plain `EnumProp` as it does an enum attribute.
            PropertyStyle::Cases("", _) if !self.is_foreign() => None,
            _ => Some(style),
        }
    }

    /// The style of a property within another. `repr` bounds the recursion.
    fn nested_style(&mut self, record: Record<'a>, repr: &AttrRepr) -> Option<PropertyStyle> {
        let of_class = |class| wrappers(record).find(|it| it.is_a(class));
        Some(match *repr {
            _ if of_class("_cls_UnitProp").is_some() => PropertyStyle::Flag,
            AttrRepr::Scalar(_, ty) => PropertyStyle::Untyped(ty),
            AttrRepr::Str => PropertyStyle::Untyped("none"),
            AttrRepr::Enum(id) => {
                PropertyStyle::Cases(self.pool.text(of_class("EnumProp")?.string("mnemonic").unwrap_or("")), id)
            }
            AttrRepr::DenseArray(Scalar::Bool) => PropertyStyle::Dense("i1"),
            AttrRepr::DenseArray(Scalar::Int { bits, .. }) => PropertyStyle::Dense(self.pool.text(&format!("i{bits}"))),
            AttrRepr::Array(ref each) => {
                PropertyStyle::Each(leak(self.nested_style(of_class("ArrayProp")?.def("baseProperty")?, each)?))
            }
            AttrRepr::AtMostOne(ref held) => {
                let optional = of_class("OptionalProp")?;
                let held = self.nested_style(optional.def("baseProperty")?, held)?;
                PropertyStyle::AtMostOne(leak(held), optional.flag("isBare"))
            }
            _ => return None,
        })
    }
}

/// Whether this is a property whose record does not say which attribute stores it.
pub(super) fn needs_cpp_storage(record: Record) -> bool {
    record.is_a("Property") && !record.flag("isStoredAsAttr")
}
