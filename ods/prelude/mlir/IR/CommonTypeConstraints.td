// Constraints on types. The summaries are MLIR's, since messages print them.
#ifndef OPSMITH_COMMONTYPECONSTRAINTS_TD
#define OPSMITH_COMMONTYPECONSTRAINTS_TD
include "mlir/IR/Constraints.td"
include "mlir/IR/DialectBase.td"

class Type<Pred condition, string descr = "", string cppType = "::mlir::Type">
    : TypeConstraint<condition, descr, cppType> {
  string description = "";
  // The type to use where none is given, as MLIR text. A predicate that allows just one type needs none.
  string builderCall = "";
}
class BuildableType<code builder> { code builderCall = builder; }
class SameBuildabilityAs<Type type, code builder> { code builderCall = !if(!empty(type.builderCall), "", builder); }
class TypeAlias<Type t, string summary = t.summary> : Type<t.predicate, summary, t.cppType> {
  let description = t.description;
  let builderCall = t.builderCall;
}
class DialectType<Dialect d, Pred condition, string descr = "", string cppType = "::mlir::Type">
    : Type<condition, descr, cppType> {
  Dialect dialect = d;
}

// These take any constraint, so that a wrong one gets a better message than TableGen could give.
class ArityOf<Constraint type, string prefix> : TypeConstraint<type.predicate, prefix # type.summary> {
  let cppType = !if(!isa<TypeConstraint>(type), !cast<TypeConstraint>(type).cppType, "");
  Constraint baseType = type;
}
class Variadic<Constraint type> : ArityOf<type, "variadic of "> {
  int minSize = 0;
  string refusal = !if(!eq(minSize, 0), "",
      "for `minSize`, list `Requires<AtMost<Exactly<" # minSize # ">, LengthOf<\"name\">>>` of `opsmith/Relations.td`");
}
class VariadicOfVariadic<Constraint type, string variadicSegmentAttrName>
    : Variadic<type> { string segmentAttrName = variadicSegmentAttrName; }
class Optional<Constraint type> : ArityOf<type, "">;

def AnyType : Type<TruePred, "any type">;

class AnyTypeOf<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type"> : Type<
    Or<!foreach(t, allowedTypeList, t.predicate)>,
    !if(!empty(summary), !interleave(!foreach(t, allowedTypeList, t.summary), " or "), summary), cppType> {
  list<Type> allowedTypes = allowedTypeList;
}
class AllOfType<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type"> : Type<
    And<!foreach(t, allowedTypeList, t.predicate)>,
    !if(!empty(summary), !interleave(!foreach(t, allowedTypeList, t.summary), " and "), summary), cppType> {
  list<Type> allowedTypes = allowedTypeList;
}
class ConfinedType<Type type, list<Pred> predicates, string summary = "", string cppType = type.cppType>
    : Type<And<[type.predicate] # predicates>, summary, cppType> {
  Type baseType = type;
  list<Pred> predicateList = predicates;
}

// In a native spec, `elementTypeCall` is `element($_self)`.
class ContainerType<Type etype, Pred containerPred, code elementTypeCall, string descr, string cppType = "::mlir::Type">
    : Type<And<[containerPred, SubstLeaves<"$_self", elementTypeCall, etype.predicate>]>,
           descr # " of " # etype.summary # " values", cppType>;
// `elementTypesCall` is C++, so a native spec uses `TupleOf` or a `RustPred`.
class MixedContainerType<Type etype, Pred containerPred, code elementTypesCall, string descr> : Type<
    And<[containerPred, Concat<"llvm::all_of(" # elementTypesCall # ", [](Type member) { return ",
                               SubstLeaves<"$_self", "member", etype.predicate>, "; })">]>,
    descr # " with any combination of " # etype.summary # " values"> {
  Type elementType = etype;
  code getElementTypesCall = elementTypesCall;
}

// Scalars.

class ExactType<string mlir, string descr, string view = "::mlir::Type">
    : Type<ExactlyPred<mlir>, descr, view>, BuildableType<mlir>;
class TypeOfKind<string kind, string descr> : Type<TypeKindPred<kind>, descr, "::mlir::" # kind # "Type">;

def NoneType : ExactType<"none", "none type", "::mlir::NoneType">;
def Index : ExactType<"index", "index", "::mlir::IndexType">;
def AnyInteger : TypeOfKind<"Integer", "integer">;
def AnySignlessInteger : Type<TestPred<"Signless">, "signless integer", "::mlir::IntegerType">;
def AnySignedInteger : Type<TestPred<"Signed">, "signed integer", "::mlir::IntegerType">;
def AnyUnsignedInteger : Type<TestPred<"Unsigned">, "unsigned integer", "::mlir::IntegerType">;
def AnySignlessIntegerOrIndex : AnyTypeOf<[AnySignlessInteger, Index]>;
def AnyFloat : TypeOfKind<"Float", "floating-point">;

class AnyI<int width>
    : Type<And<[AnyInteger.predicate, RangePred<"Width", width, width>]>, width # "-bit integer", "::mlir::IntegerType"> {
  int bitwidth = width;
}
class SizedType<string prefix, int width, string kind, string view>
    : ExactType<prefix # width, width # "-bit " # kind, view> {
  int bitwidth = width;
}
class I<int width> : SizedType<"i", width, "signless integer", "::mlir::IntegerType">;
class SI<int width> : SizedType<"si", width, "signed integer", "::mlir::IntegerType">;
class UI<int width> : SizedType<"ui", width, "unsigned integer", "::mlir::IntegerType">;
class F<int width> : SizedType<"f", width, "float", "::mlir::FloatType">;

foreach width = [1, 8, 16, 32, 64] in {
  def AnyI # width : AnyI<width>;
  def I # width : I<width>;
  def SI # width : SI<width>;
  def UI # width : UI<width>;
}
def I128 : I<128>;
foreach width = [16, 32, 64, 80, 128] in
  def F # width : F<width>;
def BF16 : ExactType<"bf16", "bfloat16 type", "::mlir::FloatType">;
def TF32 : ExactType<"tf32", "tf32 type", "::mlir::FloatType">;
foreach layout = ["8E4M3FN", "8E5M2", "8E4M3", "8E4M3FNUZ", "8E4M3B11FNUZ", "8E5M2FNUZ", "8E3M4", "8E8M0FNU",
                  "4E2M1FN", "6E2M3FN", "6E3M2FN"] in
  def F # layout : ExactType<"f" # layout, "f" # layout # " type", "::mlir::FloatType">;

class AnyIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, AnyI<w>), !interleave(widths, "/") # "-bit integer", "::mlir::IntegerType">;
class SignlessIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, I<w>), !interleave(widths, "/") # "-bit signless integer", "::mlir::IntegerType">;
class SignedIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, SI<w>), !interleave(widths, "/") # "-bit signed integer", "::mlir::IntegerType">;
class UnsignedIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, UI<w>), !interleave(widths, "/") # "-bit unsigned integer", "::mlir::IntegerType">;
class FloatOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, F<w>), !interleave(widths, "/") # "-bit float", "::mlir::FloatType">;

def AnyComplex : TypeOfKind<"Complex", "complex-type">;
class Complex<Type elType>
    : ConfinedType<AnyComplex, [InnerPred<"Element", elType.predicate>],
        "complex type with " # elType.summary # " elements">,
      SameBuildabilityAs<elType, "complex<" # elType.builderCall # ">"> {
  Type elementType = elType;
}
def FunctionType : TypeOfKind<"Function", "function type">;
def GraphType : Type<UntestablePred<"there is no builtin graph type; use `FunctionType`">, "graph type">;
class OpaqueType<string dialect, string name, string summary>
    : ExactType<"!" # dialect # "." # name, summary, "::mlir::OpaqueType">;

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
def HasValueSemanticsPred : Or<[IsVectorOfAnyRankTypePred, IsTensorTypePred, ListedPred<"ValueSemantics">]>;
def IsShapedTypePred : Or<[IsVectorOfAnyRankTypePred, IsTensorTypePred, IsBaseMemRefTypePred, ListedPred<"ShapedType">]>;
def HasStaticShapePred : TestPred<"StaticShape">;
def HasStridesPred : TestPred<"Strided">;
def HasIdentityLayoutPred : TestPred<"IdentityLayout">;
def HasRankPred : RangePred<"Rank", 0, ?>;
class HasAnyRankOfPred<list<int> ranks> : OneOfPred<"Rank", ranks>;
class HasRankGreaterOrEqualPred<int rank> : RangePred<"Rank", rank, ?>;
// The least rank that has the dimension at this index, which counts from the end if it is negative.
class NormalizeIndex<int value> { int ret = !if(!ge(value, 0), !add(value, 1), !mul(value, -1)); }
class IsNthDimSizeIsOneOfPred<int n, list<int> allowedSizes> : Or<!foreach(size, allowedSizes, DimPred<n, size, size>)>;
class HasExactShapePred<list<int> shape> : And<[RangePred<"Rank", !size(shape), !size(shape)>] #
    !foreach(dim, !range(shape), DimPred<dim, shape[dim], shape[dim]>)>;

class ShapedContainerType<list<Type> allowedTypes, Pred containerPred, string descr, string cppType = "::mlir::Type">
    : Type<
    And<[containerPred, InnerPred<"Element", Or<!foreach(t, allowedTypes, t.predicate)>>]>,
    descr # " of " # !interleave(!foreach(t, allowedTypes, t.summary), " or ") # " values", cppType>;
class ValueSemanticsContainerOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, HasValueSemanticsPred, "container with value semantics", "::mlir::ShapedType">;
class TensorOrMemRef<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsTensorOrMemRefTypePred, "Tensor or MemRef", "::mlir::ShapedType">;
class ShapedTypeWithNthDimOfSize<int n, list<int> allowedSizes> : Type<IsNthDimSizeIsOneOfPred<n, allowedSizes>,
    " with dim " # n # " having a size of {" # !interleave(allowedSizes, ", ") # "}", "::mlir::ShapedType">;
def AnyShaped : ShapedContainerType<[AnyType], IsShapedTypePred, "shaped", "::mlir::ShapedType">;

// Vectors.

def IsVectorTypeWithAnyDimScalablePred : TestPred<"Scalable">;
def IsVectorOfNonZeroRankTypePred : And<[IsVectorOfAnyRankTypePred, HasRankGreaterOrEqualPred<1>]>;
def IsFixedVectorOfAnyRankTypePred : And<[IsVectorOfAnyRankTypePred, Neg<IsVectorTypeWithAnyDimScalablePred>]>;
def IsFixedVectorOfNonZeroRankTypePred : And<[IsFixedVectorOfAnyRankTypePred, HasRankGreaterOrEqualPred<1>]>;
def IsVectorTypeWithAllDimsScalablePred : And<[IsVectorOfNonZeroRankTypePred, TestPred<"AllScalable">]>;
def IsVectorTypeWithOnlyTrailingDimScalablePred : And<[IsVectorTypeWithAnyDimScalablePred,
    UntestablePred<"to test which dimensions are scalable, name a Rust function with `RustPred`">]>;
class IsVectorOfRankPred<list<int> allowedRanks> : And<[IsVectorOfNonZeroRankTypePred, HasAnyRankOfPred<allowedRanks>]>;
class IsFixedVectorOfRankPred<list<int> allowedRanks>
    : And<[IsFixedVectorOfAnyRankTypePred, HasAnyRankOfPred<allowedRanks>]>;
class IsScalableVectorOfRankPred<list<int> allowedRanks>
    : And<[IsVectorTypeWithAnyDimScalablePred, HasAnyRankOfPred<allowedRanks>]>;
class IsVectorOfLengthPred<list<int> allowedLengths>
    : And<[IsVectorOfNonZeroRankTypePred, OneOfPred<"ElementCount", allowedLengths>]>;
class IsFixedVectorOfLengthPred<list<int> allowedLengths>
    : And<[IsFixedVectorOfAnyRankTypePred, OneOfPred<"ElementCount", allowedLengths>]>;
class IsScalableVectorOfLengthPred<list<int> allowedLengths>
    : And<[IsVectorTypeWithAnyDimScalablePred, OneOfPred<"ElementCount", allowedLengths>]>;
class IsVectorOfMinLengthPred<int minLength>
    : And<[IsVectorOfNonZeroRankTypePred, RangePred<"ElementCount", minLength, ?>]>;
class IsVectorOfMaxLengthPred<int maxLength>
    : And<[IsVectorOfNonZeroRankTypePred, RangePred<"ElementCount", ?, maxLength>]>;
class IsVectorOfShape<list<int> shape> : HasExactShapePred<shape>;

class VectorOfAnyRankOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsVectorOfAnyRankTypePred, "vector", "::mlir::VectorType">;
class VectorOfNonZeroRankOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsVectorOfNonZeroRankTypePred, "vector", "::mlir::VectorType">;
class FixedVectorOfAnyRank<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsFixedVectorOfAnyRankTypePred, "fixed-length vector", "::mlir::VectorType">;
class FixedVectorOfNonZeroRankOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsFixedVectorOfNonZeroRankTypePred, "fixed-length vector", "::mlir::VectorType">;
class ScalableVectorOfAnyRank<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsVectorTypeWithAnyDimScalablePred, "scalable vector", "::mlir::VectorType">;
class VectorWithTrailingDimScalableOf<list<Type> allowedTypes> : ShapedContainerType<
    allowedTypes, IsVectorTypeWithOnlyTrailingDimScalablePred, "trailing scalable vector", "::mlir::VectorType">;
def AnyVectorOfAnyRank : VectorOfAnyRankOf<[AnyType]>;
def AnyVectorOfNonZeroRank : VectorOfNonZeroRankOf<[AnyType]>;
def AnyFixedVectorOfAnyRank : FixedVectorOfAnyRank<[AnyType]>;
def AnyFixedVectorOfNonZeroRank : FixedVectorOfNonZeroRankOf<[AnyType]>;
def AnyScalableVectorOfAnyRank : ScalableVectorOfAnyRank<[AnyType]>;

class VectorWith<Pred pred, string what, list<int> numbers>
    : Type<pred, " of " # what # " " # !interleave(numbers, "/"), "::mlir::VectorType">;
class VectorOfRank<list<int> allowedRanks>
    : VectorWith<IsVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class FixedVectorOfRank<list<int> allowedRanks>
    : VectorWith<IsFixedVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class ScalableVectorOfRank<list<int> allowedRanks>
    : VectorWith<IsScalableVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class VectorOfLength<list<int> allowedLengths>
    : VectorWith<IsVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class FixedVectorOfLength<list<int> allowedLengths>
    : VectorWith<IsFixedVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class ScalableVectorOfLength<list<int> allowedLengths>
    : VectorWith<IsScalableVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class VectorOfMinLength<int minLength> : VectorWith<IsVectorOfMinLengthPred<minLength>, "at least length", [minLength]>;
class VectorOfMaxLength<int maxLength> : VectorWith<IsVectorOfMaxLengthPred<maxLength>, "at most length", [maxLength]>;

class VectorOfAll<list<Type> types>
    : AllOfType<types, !interleave(!foreach(t, types, t.summary), ""), "::mlir::VectorType">;
class VectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : VectorOfAll<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfRank<allowedRanks>]>;
class FixedVectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : VectorOfAll<[FixedVectorOfAnyRank<allowedTypes>, VectorOfRank<allowedRanks>]>;
class VectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : VectorOfAll<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfLength<allowedLengths>]>;
class FixedVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : VectorOfAll<[FixedVectorOfAnyRank<allowedTypes>, FixedVectorOfLength<allowedLengths>]>;
class ScalableVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : VectorOfAll<[ScalableVectorOfAnyRank<allowedTypes>, ScalableVectorOfLength<allowedLengths>]>;
class ScalableVectorOfRankAndLengthAndType<list<int> allowedRanks, list<int> allowedLengths, list<Type> allowedTypes>
    : VectorOfAll<[ScalableVectorOfRank<allowedRanks>, ScalableVectorOfAnyRank<allowedTypes>,
        ScalableVectorOfLength<allowedLengths>]>;
class VectorOfMinMaxLengthAndType<int minLength, int maxLength, list<Type> allowedTypes>
    : VectorOfAll<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfMinLength<minLength>, VectorOfMaxLength<maxLength>]>;
class VectorWithTrailingDimScalableOfSizeAndType<list<int> allowedTrailingSizes, list<Type> allowedTypes>
    : VectorOfAll<[VectorWithTrailingDimScalableOf<allowedTypes>, ShapedTypeWithNthDimOfSize<-1, allowedTrailingSizes>]>;
class FixedVectorOfShapeAndType<list<int> shape, Type elType> : ShapedContainerType<[elType],
    And<[IsFixedVectorOfAnyRankTypePred, HasExactShapePred<shape>]>,
    "vector<" # !interleave(shape, "x") # "x" # !cast<string>(elType) # ">", "::mlir::VectorType">,
    SameBuildabilityAs<elType, "vector<" # !interleave(shape, "x") # "x" # elType.builderCall # ">">;

// Tensors.

class TensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "tensor">
    : ShapedContainerType<allowedTypes, And<[IsTensorTypePred] # preds>, summary, "::mlir::TensorType">;
class RankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "ranked tensor">
    : ShapedContainerType<allowedTypes, And<[IsRankedTensorTypePred] # preds>, summary, "::mlir::RankedTensorType">;
class UnrankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "unranked tensor">
    : ShapedContainerType<allowedTypes, And<[IsUnrankedTensorTypePred] # preds>, summary, "::mlir::UnrankedTensorType">;
class Non0RankedTensorOf<list<Type> allowedTypes>
    : TensorOf<allowedTypes, [HasRankGreaterOrEqualPred<1>], "non-0-ranked.tensor">;
class StaticShapeTensorOf<list<Type> allowedTypes>
    : RankedTensorOf<allowedTypes, [HasStaticShapePred], "statically shaped tensor">;
class TensorRankOf<list<Type> allowedTypes, list<int> ranks>
    : RankedTensorOf<allowedTypes, [HasAnyRankOfPred<ranks>], !interleave(ranks, "D/") # "D tensor">;
class 0DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [0]>;
class 1DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [1]>;
class 2DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [2]>;
class 3DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [3]>;
class 4DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [4]>;

def AnyTensor : TensorOf<[AnyType]>;
def AnyRankedTensor : RankedTensorOf<[AnyType]>;
def AnyUnrankedTensor : UnrankedTensorOf<[AnyType]>;
def AnyNon0RankedTensor : Non0RankedTensorOf<[AnyType]>;
def AnyStaticShapeTensor : StaticShapeTensorOf<[AnyType]>;
def AnyNon0RankedOrUnrankedTensor
    : AnyTypeOf<[AnyUnrankedTensor, AnyNon0RankedTensor], "non-0-ranked or unranked tensor", "::mlir::TensorType">;
def IndexTensor : TensorOf<[Index]>;

// Memrefs.

class MemRefOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsMemRefTypePred, "memref", "::mlir::MemRefType">;
class UnrankedMemRefOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsUnrankedMemRefTypePred, "unranked.memref", "::mlir::UnrankedMemRefType">;
class RankedOrUnrankedMemRefOf<list<Type> allowedTypes, list<Pred> preds = [],
    string summary = "ranked or unranked memref">
    : ShapedContainerType<allowedTypes, And<[IsBaseMemRefTypePred] # preds>, summary, "::mlir::BaseMemRefType">;
class ConfinedMemRefOf<list<Type> types, Pred pred, string prefix>
    : ConfinedType<MemRefOf<types>, [pred], prefix # MemRefOf<types>.summary>;
class Non0RankedMemRefOf<list<Type> allowedTypes>
    : ConfinedMemRefOf<allowedTypes, HasRankGreaterOrEqualPred<1>, "non-0-ranked.">;
class StaticShapeMemRefOf<list<Type> allowedTypes>
    : ConfinedMemRefOf<allowedTypes, HasStaticShapePred, "statically shaped ">;
class StridedMemRefOf<list<Type> allowedTypes> : ConfinedMemRefOf<allowedTypes, HasStridesPred, "strided ">;
class MemRefRankOf<list<Type> allowedTypes, list<int> ranks>
    : ConfinedMemRefOf<allowedTypes, HasAnyRankOfPred<ranks>, !interleave(ranks, "D/") # "D ">;
class StridedMemRefRankOf<list<Type> allowedTypes, list<int> ranks> : MemRefRankOf<allowedTypes, ranks>;

def AnyMemRef : MemRefOf<[AnyType]>;
def AnyUnrankedMemRef : UnrankedMemRefOf<[AnyType]>;
def AnyRankedOrUnrankedMemRef : RankedOrUnrankedMemRefOf<[AnyType]>;
def AnyNon0RankedMemRef : Non0RankedMemRefOf<[AnyType]>;
def AnyNon0RankedOrUnrankedMemRef : AnyTypeOf<[AnyUnrankedMemRef, AnyNon0RankedMemRef], "", "::mlir::BaseMemRefType">;
def AnyStaticShapeMemRef : StaticShapeMemRefOf<[AnyType]>;
def AnyStridedMemRef : StridedMemRefOf<[AnyType]>;
class AnyStridedMemRefOfRank<int rank> : AllOfType<
    [AnyStridedMemRef, MemRefRankOf<[AnyType], [rank]>], AnyStridedMemRef.summary # " of rank " # rank,
        "::mlir::MemRefType">;

foreach element = [I1, I8, I16, I32, I64, BF16, F16, F32, F64] in {
  def !cast<string>(element) # Tensor : TensorOf<[element]>;
  def !cast<string>(element) # MemRef : MemRefOf<[element]>;
}

// Tuples.

def AnyTuple : Type<IsTupleTypePred, "tuple", "::mlir::TupleType">;
class TupleWith<string members, Type type, string descr> : MixedContainerType<type, IsTupleTypePred, "", descr> {
  let predicate = InnerPred<members, type.predicate>;
  let cppType = "::mlir::TupleType";
}
class TupleOf<list<Type> allowedTypes> : TupleWith<"Members", AnyTypeOf<allowedTypes>, "tuple">;
class NestedTupleOf<list<Type> allowedTypes> : TupleWith<"NestedMembers", AnyTypeOf<allowedTypes>, "nested tuple">;

// A scalar, or a vector or tensor of such scalars.

class TypeOrValueSemanticsContainer<Type allowedType, string name>
    : Type<Or<[allowedType.predicate, And<[HasValueSemanticsPred, InnerPred<"Element", allowedType.predicate>]>]>, name>;
def BoolLike : TypeOrValueSemanticsContainer<I1, "bool-like">;
def SignlessIntegerLike : TypeOrValueSemanticsContainer<AnySignlessInteger, "signless-integer">;
def SignlessIntegerOrIndexLike : TypeOrValueSemanticsContainer<AnySignlessIntegerOrIndex, "signless-integer-like">;
def FloatLike : TypeOrValueSemanticsContainer<AnyFloat, "floating-point-like">;
def SignlessIntegerOrFloatLike
    : AnyTypeOf<[SignlessIntegerLike, FloatLike], "signless-integer-like or floating-point-like">;
def SignlessIntegerOrIndexOrFloatLike
    : AnyTypeOf<[SignlessIntegerOrIndexLike, FloatLike], "signless-integer-or-index-like or floating-point-like">;

#endif
