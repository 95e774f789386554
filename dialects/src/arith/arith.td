// The arith dialect: constants, comparisons and selection, and the files with its other ops.
#ifndef ARITH_ARITH_TD
#define ARITH_ARITH_TD
include "casts.td"
include "float.td"
include "integer.td"
include "mlir/IR/OpAsmInterface.td"

class Arith_CompareOp<string mnemonic, Attr predicate, TypeConstraint type, Arith_Flag flag>
    : Arith_ElementwiseOp<Arith_Dialect, mnemonic, (ins predicate:$predicate, type:$lhs, type:$rhs), flag, "type($lhs)",
                          [AlwaysSpeculatable, SameTypeOperands, Arith_BoolResult<"lhs">]> {
  let results = (outs BoolLike:$result);
  let hasFolder = 1;
}

defvar Arith_WithSign = AnyTypeOf<[AnySignedInteger, AnyUnsignedInteger]>;
defvar Arith_Literal = AnyAttrOf<[APIntAttr, Attr<AttrKindPred<"Float">, "float attribute">, ElementsAttr]>;

def Arith_ConstantOp : Op<Arith_Dialect, "constant", [
    ConstantLike, Pure, AllTypesMatch<["value", "result"]>, DeclareOpInterfaceMethods<OpAsmOpInterface>,
    Requires<Neg<Or<[TypeIsPred<"result", Arith_WithSign>, ElementTypeIsPred<"result", Arith_WithSign>]>>,
             "integer return type must be signless">,
    Requires<AttrIs<"value", Arith_Literal>, "value must be an integer, float, or elements attribute">,
    Requires<Implies<TypeIsPred<"result", AnyScalableVectorOfAnyRank>, AttrIs<"value", SplatEntries>>,
             "initializing scalable vectors with elements attribute is not supported unless it's a vector splat">]> {
  let summary = "a constant";
  let description = [{
    A signless integer, an index, a float, or a vector or tensor of elements.

    ```mlir
    %answer = arith.constant 42 : i32
    %weights = arith.constant dense<[0.5, 0.25]> : tensor<2xf32>
    ```
  }];
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
  let builders = [
    OpBuilder<"index", (ins "i64":$value), "Self::integer(b, Type::INDEX, value)", "Value">,
    OpBuilder<"boolean", (ins "bool":$value), "Self::integer(b, Type::I1, value.into())", "Value">,
    OpBuilder<"integer", (ins "Type":$ty, "i64":$value),
              "Self::build(b, IntegerAttr::new(b, ty, value).into()).result(b)", "Value">,
    OpBuilder<"float", (ins "Type":$ty, "f64":$value),
              "Self::build(b, FloatAttr::new(b, ty, value).into()).result(b)", "Value">
  ];
}

def Arith_CmpIOp : Arith_CompareOp<"cmpi", Arith_CmpIPredicateAttr, SignlessIntegerOrIndexLike, Arith_NoFlag> {
  let summary = "integer comparison";
  let description = [{
    Whether `lhs` stands to `rhs` as the predicate says: equal or not, or less or greater as signed or as unsigned.

    ```mlir
    %inside = arith.cmpi ult, %position, %size : index
    ```
  }];
}

def Arith_CmpFOp : Arith_CompareOp<"cmpf", Arith_CmpFPredicateAttr, FloatLike, Arith_FastMath> {
  let summary = "floating-point comparison";
  let description = [{
    Whether `lhs` stands to `rhs` as the predicate says. If either is NaN, the predicates that start with `o` are
    false and those that start with `u` are true.

    ```mlir
    %warmer = arith.cmpf ogt, %today, %yesterday : f32
    ```
  }];
}

def Arith_SelectOp : Op<Arith_Dialect, "select", [
    Pure, ElementwiseMappable, AllTypesMatch<["true_value", "false_value", "result"]>,
    PredOpTrait<"condition is signless i1 or has matching shape", Or<[
        TypeIsPred<"condition", I1>, And<[TypeIsPred<"result", AnyShaped>, SameShapes<["condition", "result"]>]>]>>,
    Requires<Or<[TypeIsPred<"condition", I1>, HasTypeOf<"condition", "result", "with_element($_self, i1)">]>,
             "expected condition type to have the same shape as the result type, expected {1}, but got {0}">]> {
  let summary = "a choice between two values";
  let description = [{
    `true_value` where the condition holds and `false_value` elsewhere. A vector or tensor of conditions chooses for
    each element.

    ```mlir
    %chosen = arith.select %condition, %a, %b : f32
    %mixed = arith.select %mask, %u, %v : vector<4xi1>, vector<4xf32>
    ```
  }];
  let arguments = (ins BoolLike:$condition, AnyType:$true_value, AnyType:$false_value);
  let results = (outs AnyType:$result);
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
}

include "patterns.td"

#endif
