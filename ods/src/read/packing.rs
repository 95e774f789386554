//! How bytecode holds the attributes and properties of ops.

use super::Reader;
use crate::base::leak::leak;
use crate::base::limits;
use crate::model::{Scalar, scalar_named};
use crate::schema::Packing;
use crate::tablegen::Record;

impl Reader<'_, '_> {
    /// The packing of an argument of an op.
    pub(super) fn packing(&self, record: Record) -> Packing {
        if record.is_a("Property") { self.property_packing(record, 0) } else { Packing::Attr }
    }

    fn property_packing(&self, record: Record, depth: usize) -> Packing {
        if depth > limits::DEPTH {
            return Packing::Unknown;
        }
        let cpp_type = record.string("interfaceType").unwrap_or("");
        // MLIR's own classes of lists keep no record of their elements, but name their type.
        let held = || match record.def("baseProperty") {
            Some(base) => self.property_packing(base, depth + 1),
            None => {
                cpp_type.split_once('<').and_then(|it| it.1.strip_suffix('>')).map_or(Packing::Unknown, of_cpp_type)
            }
        };
        let (packing, usual_code) = if record.is_a("DefaultValuedProp") || record.is_a("ConfinedProp") {
            (held(), "")
        } else if record.is_a("OptionalProp") {
            (Packing::Optional(leak(held())), "writeOwnedBool($_storage.has_value())")
        } else if record.is_a("ArrayProp") {
            let list = match held() {
                Packing::Int { bits, .. } if record.is_a("IntArrayProp") => Packing::Dense(bits),
                each => Packing::Array(leak(each)),
            };
            (list, "writeVarInt($_storage.size())")
        } else if let Some(info) = record.def("enum").filter(|_| record.is_a("EnumProp")) {
            let bits = info.int("bitwidth").and_then(|bits| u8::try_from(bits).ok());
            let bits = bits.filter(|bits| (2..=64).contains(bits) && !record.flag("storeInCustomAttribute"));
            let packing = bits.map_or(Packing::Unknown, |bits| Packing::Int { bits, signed: false });
            (packing, "writeVarInt(static_cast<uint64_t>($_storage))")
        } else if record.is_a("_cls_UnitProp") {
            (Packing::Flag, "writeOwnedBool($_storage)")
        } else if record.is_a("_cls_BoolProp") {
            (of_cpp_type(cpp_type), "writeOwnedBool($_storage)")
        } else if record.is_a("_cls_StringProp") {
            (Packing::Str, "writeOwnedString($_storage)")
        } else if record.is_a("IntProp") {
            (of_cpp_type(cpp_type), "writeVarInt($_storage)")
        } else {
            (Packing::Unknown, "")
        };
        let code = record.string("writeToMlirBytecode").filter(|code| self.is_foreign() && !code.is_empty());
        match (packing, code) {
            (Packing::Unknown, None) if record.flag("isStoredAsAttr") => Packing::Converted,
            (Packing::Unknown, Some(code)) if code.contains("writeAttribute(convertToAttribute(") => Packing::Converted,
            // A spec for C++ may replace the encoding that its class gives.
            (_, Some(code)) if !code.contains(usual_code) => Packing::Unknown,
            _ => packing,
        }
    }
}

fn of_cpp_type(name: &str) -> Packing {
    let name = name.trim().trim_start_matches("::").trim_start_matches("std::");
    match scalar_named(name) {
        Some(Scalar::Bool) => Packing::Int { bits: 1, signed: false },
        Some(Scalar::Int { bits, signed }) => Packing::Int { bits, signed },
        _ if name == "string" || name == "llvm::StringRef" => Packing::Str,
        _ => Packing::Unknown,
    }
}
