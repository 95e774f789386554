// The canonicalization of tensor's ops that needs no arithmetic on shapes. A pattern declines if the op that it builds
// would not accept an operand, as `tensor.extract` does not accept an unranked one.
include "arith/base.td"
include "arith/casts.td"
include "mlir/IR/PatternBase.td"

def : Pat<(Tensor_BitcastOp:$result (Tensor_BitcastOp $x)), (Tensor_BitcastOp $x),
          [(Constraint<RustPred<"$0.ty(ir).has_compatible_shape(ir, $1.ty(ir))">> $x, $result)]>;
def : Pat<(Tensor_ConcatOp $_, (variadic $only)), (Tensor_CastOp $only)>;

// A cast has the sizes of its source, and an updated tensor those of its destination.
def : Pat<(Tensor_DimOp (Tensor_CastOp $x), $dim), (Tensor_DimOp $x, $dim)>;
def : Pat<(Tensor_DimOp (NativeCodeCall<"destination_of(ir, $_self)"> $x), $dim), (Tensor_DimOp $x, $dim)>;

def : Pat<(Tensor_ExtractOp (Tensor_CastOp $x), $indices), (Tensor_ExtractOp $x, $indices)>;
def : Pat<(Tensor_ExtractOp (Arith_IndexCastOp $x), $indices), (Arith_IndexCastOp (Tensor_ExtractOp $x, $indices))>;
def : Pat<(Tensor_InsertOp $scalar, (Tensor_CastOp:$vague $x), $indices),
          (Tensor_CastOp (Tensor_InsertOp $scalar, $x, $indices)),
          [(Constraint<RustPred<"casts::refines(ir, $0.ty(ir), $1.ty(ir))">> $x, $vague)]>;

// A splat or a list of elements can have its final shape from the start.
multiclass Tensor_Reshaped<dag maker, dag remade, dag condition> {
  def : Pat<(Tensor_CollapseShapeOp:$result maker, $_), remade, [condition]>;
  def : Pat<(Tensor_ExpandShapeOp:$result maker, $_, $_, $_), remade, [condition]>;
}
defm : Tensor_Reshaped<(Tensor_SplatOp $scalar, $_), (Tensor_SplatOp $scalar, ?), (AnyStaticShapeTensor $result)>;
defm : Tensor_Reshaped<(Tensor_FromElementsOp $elements), (Tensor_FromElementsOp $elements),
                       (Constraint<RustPred<"creation::has_room_for">> $result, $elements)>;
