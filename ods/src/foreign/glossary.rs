//! The four functions of the llvm dialect that say which types LLVM can hold.
//!
//! They are all that is known here of any dialect by name. Every dialect of intrinsics builds its constraints on them,
//! and an installed MLIR has only their declarations.

use crate::schema::Pred::{self, All, Any, Element, Interface, Is, Param, Rank, Signedness, Spelled, Type};
use crate::schema::{self, Bounds, TypeKind};

const SIGNLESS: Pred = All(&[Type(TypeKind::Integer), Signedness(schema::Signedness::Signless)]);
const FLAT_VECTOR: Pred = All(&[Type(TypeKind::Vector), Rank(Bounds::exactly(1))]);
const FLOAT: Pred = Any(&[Is("bf16"), Is("f16"), Is("f32"), Is("f64"), Is("f80"), Is("f128")]);
const PTR: Pred = All(&[Spelled("ptr.ptr"), Param("memorySpace", &Interface("LLVMAddrSpaceAttrInterface"))]);

/// What the function at `path` accepts.
pub(super) fn function(path: &str) -> Option<Pred> {
    Some(match path.strip_prefix("mlir::").unwrap_or(path).strip_prefix("LLVM::")? {
        "isCompatibleFloatingPointType" => Any(&[FLOAT, Spelled("llvm.ppc_fp128")]),
        "isCompatibleOuterType" => Any(&[SIGNLESS, FLOAT, FLAT_VECTOR, Spelled("llvm."), PTR]),
        "isCompatibleVectorType" => All(&[FLAT_VECTOR, Element(&Any(&[SIGNLESS, FLOAT, Spelled("llvm.ptr"), PTR]))]),
        "isScalableVectorType" => Pred::Scalable,
        _ => return None,
    })
}
