// The names of the builtin encodings, for those of other dialects to refer to. Their members are not given.
#ifndef OPSMITH_BUILTINDIALECTBYTECODE_TD
#define OPSMITH_BUILTINDIALECTBYTECODE_TD
include "mlir/IR/BytecodeBase.td"

def LocationAttr : AttributeKind;
def String : WithParser;
foreach name = ["Location", "NamedAttribute"] in
  def "" # name : CompositeBytecode<name> { dag members = (attr); }
foreach name = ["DenseElementsAttr", "DenseIntElementsAttr", "MemRefLayout", "ShapedType"] in
  def "" # name : WithType<name>;
defvar FloatType = Type;

foreach name = ["ArrayAttr", "CallSiteLoc", "DenseArrayAttr", "DenseIntOrFPElementsAttr", "DenseResourceElementsAttr",
                "DenseStringElementsAttr", "DictionaryAttr", "DistinctAttr", "FileLineColLoc", "FileLineColRange",
                "FlatSymbolRefAttr", "FloatAttr", "FusedLoc", "FusedLocWithMetadata", "IntegerAttr", "NameLoc",
                "SparseElementsAttr", "StringAttr", "StringAttrWithType", "SymbolRefAttr", "TypeAttr", "UnitAttr",
                "UnknownLoc"] in
  def "" # name : DialectAttribute<(attr)>;
foreach name = ["BFloat16Type", "ComplexType", "Float16Type", "Float32Type", "Float64Type", "Float80Type", "Float128Type",
                "FunctionType", "IndexType", "IntegerType", "MemRefType", "MemRefTypeWithMemSpace", "NoneType",
                "RankedTensorType", "RankedTensorTypeWithEncoding", "TupleType", "UnrankedMemRefType",
                "UnrankedMemRefTypeWithMemSpace", "UnrankedTensorType", "VectorType", "VectorTypeWithScalableDims"] in
  def "" # name : DialectType<(type)>;

def BuiltinDialectAttributes : DialectAttributes<"Builtin">;
def BuiltinDialectTypes : DialectTypes<"Builtin">;

#endif
