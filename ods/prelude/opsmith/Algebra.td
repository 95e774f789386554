// Laws of algebra, by which an op folds without Rust. `docs/algebra.md` describes them.
#ifndef OPSMITH_ALGEBRA_TD
#define OPSMITH_ALGEBRA_TD
include "mlir/Interfaces/SideEffectInterfaceBase.td"

// A constant of any width, or a vector or tensor whose elements are all that constant.
class LawConstant<string name> { string special = name; }
foreach name = ["Zero", "One",                                              // Integers and floats. The zero is +0.
                "AllOnes", "SignedMin", "SignedMax",                        // Integers.
                "NegativeZero", "Infinity", "NegativeInfinity", "QuietNaN"] // Floats.
    in def "Const" # name : LawConstant<name>;

// Folding erases the op, so it can have no effect.
class AlgebraicLaw<string name> : Trait {
  string law = name;
  list<Trait> dependentTraits = [NoMemoryEffect];
}
class OperandLaw<string name, int position, LawConstant c> : AlgebraicLaw<name> {
  int operand = position;
  LawConstant given = c;
}

// `x op c` is `x`, `c op x` is `x`, and both.
class RightIdentity<LawConstant c> : OperandLaw<"Identity", 1, c>;
class LeftIdentity<LawConstant c> : OperandLaw<"Identity", 0, c>;
class IdentityElement<LawConstant c> : TraitList<[RightIdentity<c>, LeftIdentity<c>]>;

// `x op c` is `c`, `c op x` is `c`, and both.
class RightAbsorbing<LawConstant c> : OperandLaw<"Absorbing", 1, c>;
class LeftAbsorbing<LawConstant c> : OperandLaw<"Absorbing", 0, c>;
class AbsorbingElement<LawConstant c> : TraitList<[RightAbsorbing<c>, LeftAbsorbing<c>]>;

// `x op c`, `c op x` or `x op x` is the constant `result`.
class RightGives<LawConstant c, LawConstant result> : OperandLaw<"Gives", 1, c> { LawConstant gives = result; }
class LeftGives<LawConstant c, LawConstant result> : OperandLaw<"Gives", 0, c> { LawConstant gives = result; }
class SelfGives<LawConstant result> : AlgebraicLaw<"SelfGives"> { LawConstant gives = result; }

// `op(inner(x))` is `x`, or with two operands, `(x inner y) op y` is `x`.
class Undoes<string inner> : AlgebraicLaw<"Undoes"> { string undone = inner; }

// The result is this operand, if the operand is one value of the result's type.
class NoOpIfSameType<string name> : AlgebraicLaw<"SameType"> { string source = name; }

// The op with which its dialect builds the constants that folding gives, if it has no Rust for that.
def ConstantMaterializer : NativeOpTrait<"ConstantMaterializer", [ConstantLike]>;

#endif
