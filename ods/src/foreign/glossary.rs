//! The classes and functions that many specs use, and that MLIR defines only in C++ or in files that they do not include.

use crate::schema::Pred::{self, All, Any, Element, Interface, Is, Param, Rank, Signedness, Spelled, Type};
use crate::schema::{self, Bounds, TypeKind};

/// Each class of types with the name that the text form gives it.
const CLASSES: &[(&str, &str)] = &[
    ("LLVM::LLVMArrayType", "llvm.array"),
    ("LLVM::LLVMFunctionType", "llvm.func"),
    ("LLVM::LLVMPointerType", "llvm.ptr"),
    ("LLVM::LLVMStructType", "llvm.struct"),
    ("LLVM::LLVMTokenType", "llvm.token"),
    ("LLVM::LLVMVoidType", "llvm.void"),
    ("gpu::AsyncTokenType", "gpu.async.token"),
    ("gpu::MMAMatrixType", "gpu.mma_matrix"),
    ("gpu::SparseDnTensorHandleType", "gpu.sparse.dntensor_handle"),
    ("gpu::SparseSpGEMMOpHandleType", "gpu.sparse.spgemmop_handle"),
    ("gpu::SparseSpMatHandleType", "gpu.sparse.spmat_handle"),
    ("quant::QuantizedType", "quant."),
    ("spirv::ArrayType", "spirv.array"),
    ("spirv::CooperativeMatrixType", "spirv.coopmatrix"),
    ("spirv::ImageType", "spirv.image"),
    ("spirv::MatrixType", "spirv.matrix"),
    ("spirv::PointerType", "spirv.ptr"),
    ("spirv::RuntimeArrayType", "spirv.rtarray"),
    ("spirv::SampledImageType", "spirv.sampled_image"),
    ("spirv::StructType", "spirv.struct"),
    ("spirv::TensorArmType", "spirv.arm.tensor"),
];

/// The types whose one parameter is a number, left out if it is 0, with the accessor of that.
const NUMBERED: &[(&str, &str)] = &[("llvm.ptr", "getAddressSpace")];

const SIGNLESS: Pred = All(&[Type(TypeKind::Integer), Signedness(schema::Signedness::Signless)]);
const FLAT_VECTOR: Pred = All(&[Type(TypeKind::Vector), Rank(Bounds::exactly(1))]);
const LLVM_FLOAT: Pred = Any(&[Is("bf16"), Is("f16"), Is("f32"), Is("f64"), Is("f80"), Is("f128")]);
const LLVM_PTR: Pred = All(&[Spelled("ptr.ptr"), Param("memorySpace", &Interface("LLVMAddrSpaceAttrInterface"))]);

/// Each function that tests one type, with what it accepts.
const FUNCTIONS: &[(&str, Pred)] = &[
    ("LLVM::isCompatibleFloatingPointType", Any(&[LLVM_FLOAT, Spelled("llvm.ppc_fp128")])),
    ("LLVM::isCompatibleOuterType", Any(&[SIGNLESS, LLVM_FLOAT, FLAT_VECTOR, Spelled("llvm."), LLVM_PTR])),
    (
        "LLVM::isCompatibleVectorType",
        All(&[FLAT_VECTOR, Element(&Any(&[SIGNLESS, LLVM_FLOAT, Spelled("llvm.ptr"), LLVM_PTR]))]),
    ),
    ("LLVM::isScalableVectorType", Pred::Scalable),
];

fn entry<T: Copy>(table: &[(&str, T)], path: &str) -> Option<T> {
    table.iter().find(|it| it.0 == path.strip_prefix("mlir::").unwrap_or(path)).map(|it| it.1)
}

pub(super) fn class(path: &str) -> Option<Pred> {
    entry(CLASSES, path).map(Spelled)
}

pub(super) fn function(path: &str) -> Option<Pred> {
    entry(FUNCTIONS, path)
}

pub(super) fn number_accessor(name: &str) -> Option<&'static str> {
    entry(NUMBERED, name)
}

/// The text of the type `name` with this number.
pub(super) fn numbered(name: &str, number: i128) -> String {
    if number == 0 { format!("!{name}") } else { format!("!{name}<{number}>") }
}
