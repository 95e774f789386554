//! The vocabulary of specs, embedded at the paths where MLIR keeps it.

use crate::tablegen::MemoryFile;

macro_rules! files {
    ($($name:literal,)*) => {
        /// Every file of the prelude.
        pub(crate) static FILES: &[MemoryFile<'static>] =
            &[$(MemoryFile { name: $name, text: include_str!(concat!("../../prelude/", $name)) },)*];
    };
}

files! {
    "mlir/Bytecode/BytecodeOpInterface.td",
    "mlir/IR/AttrTypeBase.td",
    "mlir/IR/BuiltinAttributeInterfaces.td",
    "mlir/IR/BuiltinAttributes.td",
    "mlir/IR/BuiltinDialect.td",
    "mlir/IR/BuiltinDialectBytecode.td",
    "mlir/IR/BuiltinLocationAttributes.td",
    "mlir/IR/BuiltinOps.td",
    "mlir/IR/BuiltinTypeInterfaces.td",
    "mlir/IR/BuiltinTypes.td",
    "mlir/IR/BytecodeBase.td",
    "mlir/IR/CommonAttrConstraints.td",
    "mlir/IR/CommonTypeConstraints.td",
    "mlir/IR/Constraints.td",
    "mlir/IR/DialectBase.td",
    "mlir/IR/EnumAttr.td",
    "mlir/IR/Interfaces.td",
    "mlir/IR/OpAsmInterface.td",
    "mlir/IR/OpBase.td",
    "mlir/IR/PatternBase.td",
    "mlir/IR/Properties.td",
    "mlir/IR/RegionKindInterface.td",
    "mlir/IR/SymbolInterfaces.td",
    "mlir/IR/TensorEncoding.td",
    "mlir/IR/Traits.td",
    "mlir/IR/Utils.td",
    "mlir/Interfaces/AlignmentAttrInterface.td",
    "mlir/Interfaces/CallInterfaces.td",
    "mlir/Interfaces/CastInterfaces.td",
    "mlir/Interfaces/ControlFlowInterfaces.td",
    "mlir/Interfaces/DataLayoutInterfaces.td",
    "mlir/Interfaces/DerivedAttributeOpInterface.td",
    "mlir/Interfaces/DestinationStyleOpInterface.td",
    "mlir/Interfaces/FunctionInterfaces.td",
    "mlir/Interfaces/IndexingMapOpInterface.td",
    "mlir/Interfaces/InferIntRangeInterface.td",
    "mlir/Interfaces/InferStridedMetadataInterface.td",
    "mlir/Interfaces/InferTypeOpInterface.td",
    "mlir/Interfaces/LoopLikeInterface.td",
    "mlir/Interfaces/MemOpInterfaces.td",
    "mlir/Interfaces/MemorySlotInterfaces.td",
    "mlir/Interfaces/ParallelCombiningOpInterface.td",
    "mlir/Interfaces/RuntimeVerifiableOpInterface.td",
    "mlir/Interfaces/ShapedOpInterfaces.td",
    "mlir/Interfaces/SideEffectInterfaceBase.td",
    "mlir/Interfaces/SideEffectInterfaces.td",
    "mlir/Interfaces/SubsetOpInterface.td",
    "mlir/Interfaces/TilingInterface.td",
    "mlir/Interfaces/ValueBoundsOpInterface.td",
    "mlir/Interfaces/VectorInterfaces.td",
    "mlir/Interfaces/ViewLikeInterface.td",
    "mlir/Pass/PassBase.td",
    "mlir/Rewrite/PassUtil.td",
    "mlir/Transforms/DialectInlinerInterface.td",
    "mlir/Transforms/Passes.td",
    "opsmith/Algebra.td",
    "opsmith/Composites.td",
    "opsmith/Hooks.td",
    "opsmith/Ports.td",
    "opsmith/Regions.td",
    "opsmith/Relations.td",
    "opsmith/Speculation.td",
}

/// Whether the runtime has a Rust trait for the op interface of this name.
pub(super) fn has_op_interface(name: &str) -> bool {
    let heads = [format!(" : OpInterface<\"{name}\""), format!(" : EffectOpInterfaceBase<\"{name}\"")];
    let mut bodies = FILES.iter().flat_map(|file| heads.iter().filter_map(|head| file.text.split_once(head)));
    bodies.any(|(_, rest)| rest.split('}').next().is_some_and(|body| !body.contains("standsFor")))
}
