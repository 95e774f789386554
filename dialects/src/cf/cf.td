// Control flow between blocks.
#ifndef CF_CF_TD
#define CF_CF_TD
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opsmith/Relations.td"

def ControlFlow_Dialect : Dialect {
  let name = "cf";
  let summary = "branches between blocks";
  let hasInliner = 1;
}

class ControlFlow_BranchingOp<string mnemonic, list<Trait> traits = []> : Op<ControlFlow_Dialect, mnemonic,
    !listconcat(traits, [DeclareOpInterfaceMethods<BranchOpInterface, ["getSuccessorForOperands"]>, Pure, Terminator])> {
  let hasCanonicalizer = 1;
}

// The syntax of a successor with the operands that it receives.
class ControlFlow_Edge<string block, string values> {
  string syntax = "$" # block # " (`(` $" # values # "^ `:` type($" # values # ") `)`)?";
}

def ControlFlow_AssertOp : Op<ControlFlow_Dialect, "assert", [MemoryEffects<[MemWrite]>]> {
  let summary = "a check at run time";
  let description = [{
    Ends the program with the message unless the operand is true.

    ```mlir
    cf.assert %in_bounds, "the index is out of bounds"
    ```
  }];
  let arguments = (ins I1:$arg, StrAttr:$msg);
  let assemblyFormat = "$arg `,` $msg attr-dict";
}

def : Pattern<(ControlFlow_AssertOp (ConstantLikeMatcher ConstBoolAttrTrue), $_), []>;

def ControlFlow_BranchOp : ControlFlow_BranchingOp<"br"> {
  let summary = "a jump";
  let description = [{
    Goes to a block, whose arguments the operands become.

    ```mlir
    func.func @pass_on(%x: i32) -> i32 {
      cf.br ^next(%x : i32)
    ^next(%y: i32):
      return %y : i32
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$destOperands);
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = ControlFlow_Edge<"dest", "destOperands">.syntax # " attr-dict";
}

class ControlFlow_HasWeights<int count> : Equal<LengthOf<"branch_weights">, Exactly<count>>;

def ControlFlow_CondBranchOp : ControlFlow_BranchingOp<"cond_br", [
    AttrSizedOperandSegments,
    RequiresPlain<Or<[ControlFlow_HasWeights<0>, ControlFlow_HasWeights<2>]>,
                  "expects number of branch weights to match number of successors: {0} vs {1}">,
    RequiresPlain<Implies<ControlFlow_HasWeights<2>, Neg<AttrIs<"branch_weights", EachEntry<IntIsOneOf<[0]>>>>>,
                  "branch weights cannot all be zero">]> {
  let summary = "a two-way branch";
  let description = [{
    Goes to the first block if the condition holds, and else to the second. The weights say how likely each is.

    ```mlir
    func.func @either(%first: i1, %a: f32, %b: f32) -> f32 {
      cf.cond_br %first weights([9, 1]), ^done(%a : f32), ^done(%b : f32)
    ^done(%chosen: f32):
      return %chosen : f32
    }
    ```
  }];
  let arguments = (ins I1:$condition, Variadic<AnyType>:$trueDestOperands, Variadic<AnyType>:$falseDestOperands,
                       OptionalAttr<DenseI32ArrayAttr>:$branch_weights);
  let successors = (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest);
  let assemblyFormat = "$condition (`weights` `(` $branch_weights^ `)`)? `,` "
      # ControlFlow_Edge<"trueDest", "trueDestOperands">.syntax # " `,` "
      # ControlFlow_Edge<"falseDest", "falseDestOperands">.syntax # " attr-dict";
}

def ControlFlow_SwitchOp : ControlFlow_BranchingOp<"switch", [
    AttrSizedOperandSegments,
    Requires<IsElementOf<"flag", "case_values">, "'flag' type ({0}) should match case value type ({1})">,
    AllLengthsMatch<["case_values", "caseDestinations"],
                    "number of case values ({0}) should match number of case destinations ({1})">,
    AllLengthsMatch<["case_operand_segments", "caseDestinations"],
                    "number of case operand lists ({0}) should match number of case destinations ({1})">]> {
  let summary = "a many-way branch";
  let description = [{
    Goes to the block of the first case that equals the flag, or else to the default.

    ```mlir
    func.func @dispatch(%code: i8, %x: f32) -> f32 {
      cf.switch %code : i8, [
        default: ^done(%x : f32),
        1: ^negate
      ]
    ^negate:
      %y = arith.negf %x : f32
      cf.br ^done(%y : f32)
    ^done(%result: f32):
      return %result : f32
    }
    ```
  }];
  let arguments = (ins AnyInteger:$flag, Variadic<AnyType>:$defaultOperands,
                       VariadicOfVariadic<AnyType, "case_operand_segments">:$caseOperands,
                       OptionalAttr<AnyIntElementsAttr>:$case_values, DenseI32ArrayAttr:$case_operand_segments);
  let successors = (successor AnySuccessor:$defaultDestination, VariadicSuccessor<AnySuccessor>:$caseDestinations);
  let hasCustomAssemblyFormat = 1;
}

#endif
