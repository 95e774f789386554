// Constraints on types. The summaries are MLIR's, since messages print them.
#ifndef OPSMITH_COMMONTYPECONSTRAINTS_TD
#define OPSMITH_COMMONTYPECONSTRAINTS_TD
include "mlir/IR/Constraints.td"
include "mlir/IR/DialectBase.td"

class Type<Pred condition, string descr = "", string view = "Type"> : TypeConstraint<condition, descr, view> {
  string description = "";
  // The type to use where none is given, as MLIR text. A predicate that allows just one type needs none.
  string builderCall = "";
}
class BuildableType<code mlir> { code builderCall = mlir; }
class TypeAlias<Type t, string descr = t.summary> : Type<t.predicate, descr, t.cppType> {
  let description = t.description;
  let builderCall = t.builderCall;
}
class DialectType<Dialect d, Pred condition, string descr = "", string view = "Type"> : Type<condition, descr, view> {
  Dialect dialect = d;
}

// These take any constraint, so that a wrong one gets a better message than TableGen could give.
class Variadic<Constraint type> : TypeConstraint<type.predicate, "variadic of " # type.summary> {
  Constraint baseType = type;
}
class VariadicOfVariadic<Constraint type, string sizesAttr> : Variadic<type> { string segmentAttrName = sizesAttr; }
class Optional<Constraint type> : TypeConstraint<type.predicate, type.summary> { Constraint baseType = type; }

def AnyType : Type<TruePred, "any type">;

class AnyTypeOf<list<Type> types, string descr = "", string view = "Type"> : Type<
    Or<!foreach(t, types, t.predicate)>,
    !if(!empty(descr), !interleave(!foreach(t, types, t.summary), " or "), descr), view> {
  list<Type> allowedTypes = types;
}
class AllOfType<list<Type> types, string descr = "", string view = "Type"> : Type<
    And<!foreach(t, types, t.predicate)>,
    !if(!empty(descr), !interleave(!foreach(t, types, t.summary), " and "), descr), view> {
  list<Type> allowedTypes = types;
}
class ConfinedType<Type type, list<Pred> preds, string descr = "", string view = type.cppType>
    : Type<And<[type.predicate] # preds>, descr, view> {
  Type baseType = type;
}

// Scalars.

class ExactType<string mlir, string descr, string view = "Type"> : Type<ExactlyPred<mlir>, descr, view>;
class TypeOfKind<string kind, string descr> : Type<TypeKindPred<kind>, descr, kind # "Type">;

def NoneType : ExactType<"none", "none type", "NoneType">;
def Index : ExactType<"index", "index", "IndexType">;
def AnyInteger : TypeOfKind<"Integer", "integer">;
def AnySignlessInteger : Type<TestPred<"Signless">, "signless integer", "IntegerType">;
def AnySignedInteger : Type<TestPred<"Signed">, "signed integer", "IntegerType">;
def AnyUnsignedInteger : Type<TestPred<"Unsigned">, "unsigned integer", "IntegerType">;
def AnySignlessIntegerOrIndex : AnyTypeOf<[AnySignlessInteger, Index]>;
def AnyFloat : TypeOfKind<"Float", "floating-point">;

class AnyI<int width>
    : Type<And<[AnyInteger.predicate, RangePred<"Width", width, width>]>, width # "-bit integer", "IntegerType"> {
  int bitwidth = width;
}
class SizedType<string prefix, int width, string kind, string view>
    : ExactType<prefix # width, width # "-bit " # kind, view> {
  int bitwidth = width;
}
class I<int width> : SizedType<"i", width, "signless integer", "IntegerType">;
class SI<int width> : SizedType<"si", width, "signed integer", "IntegerType">;
class UI<int width> : SizedType<"ui", width, "unsigned integer", "IntegerType">;
class F<int width> : SizedType<"f", width, "float", "FloatType">;

foreach width = [1, 8, 16, 32, 64] in {
  def AnyI # width : AnyI<width>;
  def I # width : I<width>;
  def SI # width : SI<width>;
  def UI # width : UI<width>;
}
def I128 : I<128>;
foreach width = [16, 32, 64, 80, 128] in
  def F # width : F<width>;
def BF16 : ExactType<"bf16", "bfloat16 type", "FloatType">;
def TF32 : ExactType<"tf32", "tf32 type", "FloatType">;
foreach layout = ["8E4M3FN", "8E5M2", "8E4M3", "8E4M3FNUZ", "8E4M3B11FNUZ", "8E5M2FNUZ", "8E3M4", "8E8M0FNU",
                  "4E2M1FN", "6E2M3FN", "6E3M2FN"] in
  def F # layout : ExactType<"f" # layout, "f" # layout # " type", "FloatType">;

class AnyIntOfWidths<list<int> ws>
    : AnyTypeOf<!foreach(w, ws, AnyI<w>), !interleave(ws, "/") # "-bit integer", "IntegerType">;
class SignlessIntOfWidths<list<int> ws>
    : AnyTypeOf<!foreach(w, ws, I<w>), !interleave(ws, "/") # "-bit signless integer", "IntegerType">;
class SignedIntOfWidths<list<int> ws>
    : AnyTypeOf<!foreach(w, ws, SI<w>), !interleave(ws, "/") # "-bit signed integer", "IntegerType">;
class UnsignedIntOfWidths<list<int> ws>
    : AnyTypeOf<!foreach(w, ws, UI<w>), !interleave(ws, "/") # "-bit unsigned integer", "IntegerType">;
class FloatOfWidths<list<int> ws> : AnyTypeOf<!foreach(w, ws, F<w>), !interleave(ws, "/") # "-bit float", "FloatType">;

def AnyComplex : TypeOfKind<"Complex", "complex-type">;
class Complex<Type element> : ConfinedType<AnyComplex, [InnerPred<"Element", element.predicate>],
                                           "complex type with " # element.summary # " elements"> {
  Type elementType = element;
}
def FunctionType : TypeOfKind<"Function", "function type">;
class OpaqueType<string dialect, string name, string descr>
    : ExactType<"!" # dialect # "." # name, descr, "OpaqueType">;

// Shapes.

def IsVectorOfAnyRankTypePred : TypeKindPred<"Vector">;
def IsRankedTensorTypePred : TypeKindPred<"RankedTensor">;
def IsUnrankedTensorTypePred : TypeKindPred<"UnrankedTensor">;
def IsMemRefTypePred : TypeKindPred<"MemRef">;
def IsUnrankedMemRefTypePred : TypeKindPred<"UnrankedMemRef">;
def IsTupleTypePred : TypeKindPred<"Tuple">;
def IsTensorTypePred : Or<[IsRankedTensorTypePred, IsUnrankedTensorTypePred]>;
def IsBaseMemRefTypePred : Or<[IsMemRefTypePred, IsUnrankedMemRefTypePred]>;
def IsTensorOrMemRefTypePred : Or<[IsTensorTypePred, IsMemRefTypePred]>;
def HasValueSemanticsPred : Or<[IsVectorOfAnyRankTypePred, IsTensorTypePred]>;
def IsShapedTypePred : Or<[HasValueSemanticsPred, IsBaseMemRefTypePred]>;
def HasStaticShapePred : TestPred<"StaticShape">;
def HasStridesPred : TestPred<"Strided">;
def HasIdentityLayoutPred : TestPred<"IdentityLayout">;
def HasRankPred : RangePred<"Rank", 0, ?>;
class HasAnyRankOfPred<list<int> ranks> : OneOfPred<"Rank", ranks>;
class HasRankGreaterOrEqualPred<int rank> : RangePred<"Rank", rank, ?>;
class IsNthDimSizeIsOneOfPred<int n, list<int> sizes> : Or<!foreach(size, sizes, DimPred<n, size, size>)>;
class HasExactShapePred<list<int> shape> : And<[RangePred<"Rank", !size(shape), !size(shape)>] #
    !foreach(dim, !range(shape), DimPred<dim, shape[dim], shape[dim]>)>;

class ShapedContainerType<list<Type> types, Pred container, string descr, string view = "Type"> : Type<
    And<[container, InnerPred<"Element", Or<!foreach(t, types, t.predicate)>>]>,
    descr # " of " # !interleave(!foreach(t, types, t.summary), " or ") # " values", view>;
class ValueSemanticsContainerOf<list<Type> types>
    : ShapedContainerType<types, HasValueSemanticsPred, "container with value semantics", "ShapedType">;
class TensorOrMemRef<list<Type> types>
    : ShapedContainerType<types, IsTensorOrMemRefTypePred, "Tensor or MemRef", "ShapedType">;
class ShapedTypeWithNthDimOfSize<int n, list<int> sizes> : Type<IsNthDimSizeIsOneOfPred<n, sizes>,
    " with dim " # n # " having a size of {" # !interleave(sizes, ", ") # "}", "ShapedType">;
def AnyShaped : ShapedContainerType<[AnyType], IsShapedTypePred, "shaped", "ShapedType">;

// Vectors.

def IsVectorTypeWithAnyDimScalablePred : TestPred<"Scalable">;
def IsVectorOfNonZeroRankTypePred : And<[IsVectorOfAnyRankTypePred, HasRankGreaterOrEqualPred<1>]>;
def IsFixedVectorOfAnyRankTypePred : And<[IsVectorOfAnyRankTypePred, Neg<IsVectorTypeWithAnyDimScalablePred>]>;
def IsFixedVectorOfNonZeroRankTypePred : And<[IsFixedVectorOfAnyRankTypePred, HasRankGreaterOrEqualPred<1>]>;

class VectorOfAnyRankOf<list<Type> types>
    : ShapedContainerType<types, IsVectorOfAnyRankTypePred, "vector", "VectorType">;
class VectorOfNonZeroRankOf<list<Type> types>
    : ShapedContainerType<types, IsVectorOfNonZeroRankTypePred, "vector", "VectorType">;
class FixedVectorOfAnyRank<list<Type> types>
    : ShapedContainerType<types, IsFixedVectorOfAnyRankTypePred, "fixed-length vector", "VectorType">;
class FixedVectorOfNonZeroRankOf<list<Type> types>
    : ShapedContainerType<types, IsFixedVectorOfNonZeroRankTypePred, "fixed-length vector", "VectorType">;
class ScalableVectorOfAnyRank<list<Type> types>
    : ShapedContainerType<types, IsVectorTypeWithAnyDimScalablePred, "scalable vector", "VectorType">;
def AnyVectorOfAnyRank : VectorOfAnyRankOf<[AnyType]>;
def AnyVectorOfNonZeroRank : VectorOfNonZeroRankOf<[AnyType]>;
def AnyFixedVectorOfAnyRank : FixedVectorOfAnyRank<[AnyType]>;
def AnyFixedVectorOfNonZeroRank : FixedVectorOfNonZeroRankOf<[AnyType]>;
def AnyScalableVectorOfAnyRank : ScalableVectorOfAnyRank<[AnyType]>;

class VectorWithRank<Pred kind, list<int> ranks>
    : Type<And<[kind, HasAnyRankOfPred<ranks>]>, " of ranks " # !interleave(ranks, "/"), "VectorType">;
class VectorOfRank<list<int> ranks> : VectorWithRank<IsVectorOfNonZeroRankTypePred, ranks>;
class FixedVectorOfRank<list<int> ranks> : VectorWithRank<IsFixedVectorOfAnyRankTypePred, ranks>;
class ScalableVectorOfRank<list<int> ranks> : VectorWithRank<IsVectorTypeWithAnyDimScalablePred, ranks>;
class VectorWithLength<Pred kind, list<int> lengths>
    : Type<And<[kind, OneOfPred<"ElementCount", lengths>]>, " of length " # !interleave(lengths, "/"), "VectorType">;
class VectorOfLength<list<int> lengths> : VectorWithLength<IsVectorOfNonZeroRankTypePred, lengths>;
class FixedVectorOfLength<list<int> lengths> : VectorWithLength<IsFixedVectorOfAnyRankTypePred, lengths>;
class ScalableVectorOfLength<list<int> lengths> : VectorWithLength<IsVectorTypeWithAnyDimScalablePred, lengths>;
class VectorOfMinLength<int n> : Type<And<[IsVectorOfNonZeroRankTypePred, RangePred<"ElementCount", n, ?>]>,
                                      " of at least length " # n, "VectorType">;
class VectorOfMaxLength<int n> : Type<And<[IsVectorOfNonZeroRankTypePred, RangePred<"ElementCount", ?, n>]>,
                                      " of at most length " # n, "VectorType">;

class VectorOfAll<list<Type> types> : AllOfType<types, !interleave(!foreach(t, types, t.summary), ""), "VectorType">;
class VectorOfRankAndType<list<int> ranks, list<Type> types>
    : VectorOfAll<[VectorOfNonZeroRankOf<types>, VectorOfRank<ranks>]>;
class FixedVectorOfRankAndType<list<int> ranks, list<Type> types>
    : VectorOfAll<[FixedVectorOfAnyRank<types>, VectorOfRank<ranks>]>;
class VectorOfLengthAndType<list<int> lengths, list<Type> types>
    : VectorOfAll<[VectorOfNonZeroRankOf<types>, VectorOfLength<lengths>]>;
class FixedVectorOfLengthAndType<list<int> lengths, list<Type> types>
    : VectorOfAll<[FixedVectorOfAnyRank<types>, FixedVectorOfLength<lengths>]>;
class ScalableVectorOfLengthAndType<list<int> lengths, list<Type> types>
    : VectorOfAll<[ScalableVectorOfAnyRank<types>, ScalableVectorOfLength<lengths>]>;
class ScalableVectorOfRankAndLengthAndType<list<int> ranks, list<int> lengths, list<Type> types>
    : VectorOfAll<[ScalableVectorOfRank<ranks>, ScalableVectorOfAnyRank<types>, ScalableVectorOfLength<lengths>]>;
class VectorOfMinMaxLengthAndType<int least, int most, list<Type> types>
    : VectorOfAll<[VectorOfNonZeroRankOf<types>, VectorOfMinLength<least>, VectorOfMaxLength<most>]>;
class FixedVectorOfShapeAndType<list<int> shape, Type element> : ShapedContainerType<[element],
    And<[IsFixedVectorOfAnyRankTypePred, HasExactShapePred<shape>]>,
    "vector<" # !interleave(shape, "x") # "x" # !cast<string>(element) # ">", "VectorType">;

// Tensors.

class TensorOf<list<Type> types, list<Pred> preds = [], string descr = "tensor">
    : ShapedContainerType<types, And<[IsTensorTypePred] # preds>, descr, "TensorType">;
class RankedTensorOf<list<Type> types, list<Pred> preds = [], string descr = "ranked tensor">
    : ShapedContainerType<types, And<[IsRankedTensorTypePred] # preds>, descr, "RankedTensorType">;
class UnrankedTensorOf<list<Type> types, list<Pred> preds = [], string descr = "unranked tensor">
    : ShapedContainerType<types, And<[IsUnrankedTensorTypePred] # preds>, descr, "UnrankedTensorType">;
class Non0RankedTensorOf<list<Type> types> : TensorOf<types, [HasRankGreaterOrEqualPred<1>], "non-0-ranked.tensor">;
class StaticShapeTensorOf<list<Type> types> : RankedTensorOf<types, [HasStaticShapePred], "statically shaped tensor">;
class TensorRankOf<list<Type> types, list<int> ranks>
    : RankedTensorOf<types, [HasAnyRankOfPred<ranks>], !interleave(ranks, "D/") # "D tensor">;
class 0DTensorOf<list<Type> types> : TensorRankOf<types, [0]>;
class 1DTensorOf<list<Type> types> : TensorRankOf<types, [1]>;
class 2DTensorOf<list<Type> types> : TensorRankOf<types, [2]>;
class 3DTensorOf<list<Type> types> : TensorRankOf<types, [3]>;
class 4DTensorOf<list<Type> types> : TensorRankOf<types, [4]>;

def AnyTensor : TensorOf<[AnyType]>;
def AnyRankedTensor : RankedTensorOf<[AnyType]>;
def AnyUnrankedTensor : UnrankedTensorOf<[AnyType]>;
def AnyNon0RankedTensor : Non0RankedTensorOf<[AnyType]>;
def AnyStaticShapeTensor : StaticShapeTensorOf<[AnyType]>;
def AnyNon0RankedOrUnrankedTensor
    : AnyTypeOf<[AnyUnrankedTensor, AnyNon0RankedTensor], "non-0-ranked or unranked tensor", "TensorType">;
def IndexTensor : TensorOf<[Index]>;

// Memrefs.

class MemRefOf<list<Type> types> : ShapedContainerType<types, IsMemRefTypePred, "memref", "MemRefType">;
class UnrankedMemRefOf<list<Type> types>
    : ShapedContainerType<types, IsUnrankedMemRefTypePred, "unranked.memref", "UnrankedMemRefType">;
class RankedOrUnrankedMemRefOf<list<Type> types, list<Pred> preds = [], string descr = "ranked or unranked memref">
    : ShapedContainerType<types, And<[IsBaseMemRefTypePred] # preds>, descr, "BaseMemRefType">;
class ConfinedMemRefOf<list<Type> types, Pred pred, string prefix>
    : ShapedContainerType<types, And<[IsMemRefTypePred, pred]>, prefix # "memref", "MemRefType">;
class Non0RankedMemRefOf<list<Type> types> : ConfinedMemRefOf<types, HasRankGreaterOrEqualPred<1>, "non-0-ranked.">;
class StaticShapeMemRefOf<list<Type> types> : ConfinedMemRefOf<types, HasStaticShapePred, "statically shaped ">;
class StridedMemRefOf<list<Type> types> : ConfinedMemRefOf<types, HasStridesPred, "strided ">;
class MemRefRankOf<list<Type> types, list<int> ranks>
    : ConfinedMemRefOf<types, HasAnyRankOfPred<ranks>, !interleave(ranks, "D/") # "D ">;
class StridedMemRefRankOf<list<Type> types, list<int> ranks> : MemRefRankOf<types, ranks>;

def AnyMemRef : MemRefOf<[AnyType]>;
def AnyUnrankedMemRef : UnrankedMemRefOf<[AnyType]>;
def AnyRankedOrUnrankedMemRef : RankedOrUnrankedMemRefOf<[AnyType]>;
def AnyNon0RankedMemRef : Non0RankedMemRefOf<[AnyType]>;
def AnyNon0RankedOrUnrankedMemRef : AnyTypeOf<[AnyUnrankedMemRef, AnyNon0RankedMemRef], "", "BaseMemRefType">;
def AnyStaticShapeMemRef : StaticShapeMemRefOf<[AnyType]>;
def AnyStridedMemRef : StridedMemRefOf<[AnyType]>;
class AnyStridedMemRefOfRank<int rank>
    : ConfinedType<AnyStridedMemRef, [HasAnyRankOfPred<[rank]>], AnyStridedMemRef.summary # " of rank " # rank>;

foreach element = [I1, I8, I16, I32, I64, BF16, F16, F32, F64] in {
  def !cast<string>(element) # Tensor : TensorOf<[element]>;
  def !cast<string>(element) # MemRef : MemRefOf<[element]>;
}

// Tuples.

def AnyTuple : Type<IsTupleTypePred, "tuple", "TupleType">;
class TupleWith<string members, Type type, string descr> : Type<InnerPred<members, type.predicate>,
    descr # " with any combination of " # type.summary # " values", "TupleType">;
class TupleOf<list<Type> types> : TupleWith<"Members", AnyTypeOf<types>, "tuple">;
class NestedTupleOf<list<Type> types> : TupleWith<"NestedMembers", AnyTypeOf<types>, "nested tuple">;

// A scalar, or a vector or tensor of such scalars.

class TypeOrValueSemanticsContainer<Type type, string descr>
    : Type<Or<[type.predicate, And<[HasValueSemanticsPred, InnerPred<"Element", type.predicate>]>]>, descr>;
def BoolLike : TypeOrValueSemanticsContainer<I1, "bool-like">;
def SignlessIntegerLike : TypeOrValueSemanticsContainer<AnySignlessInteger, "signless-integer">;
def SignlessIntegerOrIndexLike : TypeOrValueSemanticsContainer<AnySignlessIntegerOrIndex, "signless-integer-like">;
def FloatLike : TypeOrValueSemanticsContainer<AnyFloat, "floating-point-like">;
def SignlessIntegerOrFloatLike
    : AnyTypeOf<[SignlessIntegerLike, FloatLike], "signless-integer-like or floating-point-like">;
def SignlessIntegerOrIndexOrFloatLike
    : AnyTypeOf<[SignlessIntegerOrIndexLike, FloatLike], "signless-integer-or-index-like or floating-point-like">;

#endif
