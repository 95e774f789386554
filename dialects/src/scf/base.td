// The dialect, and the terminator that most of its ops share.
#ifndef OPSMITH_SCF_BASE_TD
#define OPSMITH_SCF_BASE_TD
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opsmith/Regions.td"

def SCF_Dialect : Dialect {
  let name = "scf";
  let summary = "Loops and conditionals whose bodies are regions";
  let hasInliner = 1;
}

class SCF_Terminator<string mnemonic, list<Trait> traits> : Op<SCF_Dialect, mnemonic, traits # [Terminator]>;

// An op that runs its regions and does nothing else. Its builders take the bodies as closures.
class SCF_ControlOp<string mnemonic, list<Trait> traits> : Op<SCF_Dialect, mnemonic, traits # [RecursiveMemoryEffects]> {
  let results = (outs Variadic<AnyType>:$results);
  let skipDefaultBuilders = 1;
  let hasCanonicalizer = 1;
}

def SCF_YieldOp : SCF_Terminator<"yield", [
    Pure, ReturnLike, ParentOneOf<["ExecuteRegionOp", "ForOp", "IfOp", "IndexSwitchOp", "WhileOp"]>]> {
  let summary = "the end of a region, with the values that it hands on";
  let description = [{
    Hands its operands to the next turn of the loop around it, or makes them the results of the op around it. Where
    there are none, the custom forms of `scf.for` and `scf.if` leave it out.

    ```mlir
    %pair:2 = scf.execute_region -> (i32, f32) {
      scf.yield %count, %weight : i32, f32
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

defvar SCF_ImplicitYield = SingleBlockImplicitTerminator<"YieldOp">;

#endif
