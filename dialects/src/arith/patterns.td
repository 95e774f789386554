// The canonicalization of arith's ops, beyond their folders.
include "mlir/IR/PatternBase.td"

class Arith_Holds<string rust> : Constraint<RustPred<rust>>;
def Arith_IsMinusOne : Arith_Holds<"$0.splat_int(ir).is_some_and(ApInt::is_all_ones)">;
def Arith_IsZero : Arith_Holds<"$0.splat_int(ir).is_some_and(ApInt::is_zero)">;
def Arith_HaveOneType : Arith_Holds<"$0.ty(ir) == $1.ty(ir)">;
def Arith_IsWider : Arith_Holds<"fold::width_of(ir, $0) > fold::width_of(ir, $1)">;
def Arith_IsNoNarrower : Arith_Holds<"fold::width_of(ir, $0) >= fold::width_of(ir, $1)">;
def Arith_IsFoldable : Arith_Holds<"fold::is_foldable(ir, $0.ty(ir), 1)">;
def Arith_Zero : NativeCodeCall<"fold::filled(b, $0, false)">;
def Arith_AllOnes : NativeCodeCall<"fold::filled(b, $0, true)">;

def Arith_Sum : NativeCodeCall<"patterns::Combine::Sum">;
def Arith_Difference : NativeCodeCall<"patterns::Combine::Difference">;
def Arith_Product : NativeCodeCall<"patterns::Combine::Product">;

// Two ops with a constant each become one. `source` binds `$x`, the constants `$a` and `$b`, and the flags `$f` and `$g`.
// The new constant is `a combine b`, and a flag is kept only if that does not wrap.
class Arith_MergeConstants<dag source, NativeCodeCall combine, Op op, bit constantFirst = false> : Pat<source, !con(
    !if(constantFirst, (op), (op $x)),
    (op (Arith_ConstantOp (NativeCodeCall<"patterns::Combine::constant($0, b, $1, $2)"> (combine), $a, $b))),
    !if(constantFirst, (op $x), (op)),
    (op (NativeCodeCall<"patterns::Combine::flags($0, b, [$1, $2], [$3, $4])"> (combine), $a, $b, $f, $g))),
    [(Arith_IsFoldable $x)]>;

// The block keeps these short names from the specs that include this one.
if true then {
  defvar a = (ConstantLikeMatcher APIntAttr:$a);
  defvar b = (ConstantLikeMatcher APIntAttr:$b);
  def : Arith_MergeConstants<(Arith_AddIOp (Arith_AddIOp $x, a, $f), b, $g), Arith_Sum, Arith_AddIOp>;
  def : Arith_MergeConstants<(Arith_AddIOp (Arith_SubIOp $x, b, $f), a, $g), Arith_Difference, Arith_AddIOp>;
  def : Arith_MergeConstants<(Arith_AddIOp (Arith_SubIOp a, $x, $f), b, $g), Arith_Sum, Arith_SubIOp, true>;
  def : Arith_MergeConstants<(Arith_SubIOp (Arith_AddIOp $x, a, $f), b, $g), Arith_Difference, Arith_AddIOp>;
  def : Arith_MergeConstants<(Arith_SubIOp a, (Arith_AddIOp $x, b, $f), $g), Arith_Difference, Arith_SubIOp, true>;
  def : Arith_MergeConstants<(Arith_SubIOp (Arith_SubIOp $x, a, $f), b, $g), Arith_Sum, Arith_SubIOp>;
  def : Arith_MergeConstants<(Arith_SubIOp (Arith_SubIOp a, $x, $f), b, $g), Arith_Difference, Arith_SubIOp, true>;
  def : Arith_MergeConstants<(Arith_SubIOp a, (Arith_SubIOp $x, b, $f), $g), Arith_Sum, Arith_SubIOp, true>;
  def : Arith_MergeConstants<(Arith_SubIOp a, (Arith_SubIOp b, $x, $f), $g), Arith_Difference, Arith_AddIOp>;
  def : Arith_MergeConstants<(Arith_MulIOp (Arith_MulIOp $x, a, $f), b, $g), Arith_Product, Arith_MulIOp>;
}

def : Pat<(Arith_AddIOp $x, (Arith_MulIOp $y, $factor, $_), $_), (Arith_SubIOp $x, $y, ?), [(Arith_IsMinusOne $factor)]>;
def : Pat<(Arith_AddIOp (Arith_MulIOp $y, $factor, $_), $x, $_), (Arith_SubIOp $x, $y, ?), [(Arith_IsMinusOne $factor)]>;
def : Pat<(Arith_SubIOp (Arith_SubIOp $x, $y, $f), $x, $g),
          (Arith_SubIOp (Arith_ConstantOp (Arith_Zero $x)), $y,
                        (NativeCodeCall<"IntegerOverflowFlagsAttr::new(b, $0.value(b) & $1.value(b))"> $f, $g))>;

// An unused second result may be replaced by any value of its type.
def : Pattern<(Arith_AddUIExtendedOp:$op $x, $y), [(Arith_AddIOp $x, $y, ?), (Arith_ConstantOp (Arith_Zero $op__1))],
              [(HasNoUseOf $op__1)]>;
foreach product = [Arith_MulSIExtendedOp, Arith_MulUIExtendedOp] in
  def : Pattern<(product:$op $x, $y), [(Arith_MulIOp $x, $y, ?), (replaceWithValue $x)], [(HasNoUseOf $op__1)]>;
def : Pattern<(Arith_MulSIExtendedOp $x, $factor),
              [(replaceWithValue $x),
               (Arith_ExtSIOp (Arith_CmpIOp ConstantEnumCase<Arith_CmpIPredicateAttr, "slt">, $x,
                                            (Arith_ConstantOp (Arith_Zero $x))))],
              [(Arith_Holds<"$0.splat_int(ir).is_some_and(|factor| factor.to_i64() == Some(1))"> $factor)]>;

def : Pat<(Arith_XOrIOp (Arith_CmpIOp $predicate, $x, $y), $mask),
          (Arith_CmpIOp (NativeCodeCall<"patterns::negated(b, $0)"> $predicate), $x, $y), [(Arith_IsMinusOne $mask)]>;

// Bitwise ops and tests for equality are done before extending.
foreach extend = [Arith_ExtUIOp, Arith_ExtSIOp] in {
  foreach bitwise = [Arith_AndIOp, Arith_OrIOp, Arith_XOrIOp] in
    def : Pat<(bitwise (extend $x), (extend $y)), (extend (bitwise $x, $y)), [(Arith_HaveOneType $x, $y)]>;
  def : Pat<(Arith_CmpIOp $predicate, (extend $x), (extend $y)), (Arith_CmpIOp $predicate, $x, $y),
            [(Arith_HaveOneType $x, $y), (Arith_Holds<"patterns::tests_equality"> $predicate)]>;
  def : Pat<(Arith_TruncIOp:$narrow (extend $x), $_), (extend $x), [(Arith_IsWider $narrow, $x)]>;
}
def : Pat<(Arith_ExtSIOp (Arith_ExtUIOp $x)), (Arith_ExtUIOp $x)>;

// The bits that an arithmetic shift fills in do not matter if all are cut off.
def : Pat<(Arith_TruncIOp:$narrow (Arith_ShRSIOp $x, $amount, $exact), $_),
          (Arith_TruncIOp (Arith_ShRUIOp $x, $amount, $exact), ?),
          [(Arith_Holds<"patterns::keeps_the_top"> $x, $amount, $narrow)]>;

// There and back is the identity only if nothing is lost on the way.
foreach cast = [Arith_IndexCastOp, Arith_IndexCastUIOp] in
  def : Pat<(cast:$back (cast:$there $x)), (replaceWithValue $x),
            [(Arith_HaveOneType $x, $back), (Arith_IsNoNarrower $there, $x)]>;
def : Pat<(Arith_IndexCastOp (Arith_ExtSIOp $x)), (Arith_IndexCastOp $x)>;
def : Pat<(Arith_IndexCastUIOp (Arith_ExtUIOp $x)), (Arith_IndexCastUIOp $x)>;
def : Pat<(Arith_BitcastOp (Arith_BitcastOp $x)), (Arith_BitcastOp $x)>;

def : Pat<(Arith_SelectOp (Arith_XOrIOp $condition, $mask), $x, $y), (Arith_SelectOp $condition, $y, $x),
          [(Arith_IsMinusOne $mask)]>;
def : Pat<(Arith_SelectOp $condition, (Arith_SelectOp $condition, $x, $_), $y), (Arith_SelectOp $condition, $x, $y)>;
def : Pat<(Arith_SelectOp $condition, $x, (Arith_SelectOp $condition, $_, $y)), (Arith_SelectOp $condition, $x, $y)>;
def : Pat<(Arith_SelectOp $condition, $no, $yes), (Arith_XOrIOp $condition, $yes),
          [(Arith_HaveOneType $condition, $yes), (Arith_IsZero $no), (Arith_IsMinusOne $yes)]>;

def Arith_AreOneAndZero : Arith_Holds<"patterns::are_one_and_zero">;
def : Pat<(Arith_SelectOp $condition, $x, $y), (Arith_ExtUIOp $condition), [(Arith_AreOneAndZero $x, $y)]>;
def : Pat<(Arith_SelectOp $condition, $x, $y),
          (Arith_ExtUIOp (Arith_XOrIOp $condition, (Arith_ConstantOp (Arith_AllOnes $condition)))),
          [(Arith_AreOneAndZero $y, $x)]>;

foreach op = [Arith_MulFOp, Arith_DivFOp] in
  def : Pat<(op (Arith_NegFOp $x, $_), (Arith_NegFOp $y, $_), $flags), (op $x, $y, $flags)>;

foreach convert = [Arith_SIToFPOp, Arith_UIToFPOp] in {
  // Rounding twice can give another number than rounding once, so the first conversion must be exact.
  def : Pat<(Arith_TruncFOp (convert:$wide $x), IsNullAttr, $_), (convert $x),
            [(Arith_Holds<"patterns::converts_exactly"> $x, $wide)]>;
  def : Pat<(Arith_CmpFOp $predicate, (convert $x), $bound, $_),
            (NativeCodeCall<"patterns::compare_integer(b, $0, $1, $2, "
                            # !if(!eq(convert, Arith_SIToFPOp), "true", "false") # ")"> $predicate, $x, $bound)>;
}
