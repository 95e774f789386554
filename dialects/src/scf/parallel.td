// Loops whose turns may run in any order, or at once.
#ifndef OPSMITH_SCF_PARALLEL_TD
#define OPSMITH_SCF_PARALLEL_TD
include "base.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"

class SCF_ParallelLoopOp<string mnemonic, string terminator, list<Trait> traits = []> : SCF_ControlOp<mnemonic,
    [AutomaticAllocationScope, AttrSizedOperandSegments, DeclareOpInterfaceMethods<LoopLikeOpInterface>],
    [SingleBlockImplicitTerminator<terminator>, HasParallelRegion] # traits> {
  let regions = (region SizedRegion<1>:$region);
}

def SCF_ParallelOp : SCF_ParallelLoopOp<"parallel", "ReduceOp"> {
  let summary = "a nest of parallel loops, with reductions";
  let description = [{
    Runs its body once for each point of a grid, in any order. Each dimension goes from its lower bound, in positive
    steps, up to but not including its upper bound. Each result starts as an `init` value, into which `scf.reduce`
    combines one value from each point.

    ```mlir
    scf.parallel (%row, %column) = (%zero, %zero) to (%rows, %columns) step (%one, %one) {
      "some.visit"(%row, %column) : (index, index) -> ()
    }
    ```
  }];
  let arguments = (ins Variadic<Index>:$lowerBound, Variadic<Index>:$upperBound, Variadic<Index>:$step,
                       Variadic<AnyType>:$initVals);
}

def SCF_ReduceOp : SCF_Terminator<"reduce", [
    HasParent<"ParallelOp">, RecursiveMemoryEffects, DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>,
    SingleBlock]> {
  let summary = "the end of a parallel loop's body, with its reductions";
  let description = [{
    Has an operand and a region for each result of the loop. The region combines two values into one. It should be
    associative and commutative, as the order in which it is applied is not fixed.

    ```mlir
    %peak = scf.parallel (%i) = (%zero) to (%count) step (%one) init (%lowest) -> f32 {
      %sample = "some.sample"(%i) : (index) -> f32
      scf.reduce(%sample : f32) {
      ^bb0(%a: f32, %b: f32):
        %larger = arith.maximumf %a, %b : f32
        scf.reduce.return %larger : f32
      }
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$values);
  let regions = (region VariadicRegion<SizedRegion<1>>:$reductions);
  let assemblyFormat = "(`(` $values^ `:` type($values) `)`)? $reductions attr-dict";
  let skipDefaultBuilders = 1;
  let hasRegionVerifier = 1;
}

def SCF_ReduceReturnOp : SCF_Terminator<"reduce.return", [HasParent<"ReduceOp">, Pure]> {
  let summary = "the combination of the two values of a reduction";
  let description = [{
    Ends a region of `scf.reduce`. Its operand has the type of the region's two arguments.

    ```mlir
    %any = scf.parallel (%i) = (%zero) to (%count) step (%one) init (%false) -> i1 {
      scf.reduce(%found : i1) {
      ^bb0(%a: i1, %b: i1):
        %either = arith.ori %a, %b : i1
        scf.reduce.return %either : i1
      }
    }
    ```
  }];
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def SCF_DeviceMappingAttrInterface : AttrInterface<"DeviceMappingAttrInterface"> {
  let description = "An attribute that ties a dimension of `scf.forall` to the processors of a device.";
  let methods = [InterfaceMethod<"Which dimension of the device's processors is meant.", "i64", "getMappingId">];
}

def SCF_DeviceMappingArrayAttr
    : TypedArrayAttrBase<Attr<RustPred<"forall::may_be_device_mapping">, "device mapping">, "Device Mapping array attribute">;

def SCF_ForallOp : SCF_ParallelLoopOp<"forall", "InParallelOp", [DestinationStyleOpInterface]> {
  let summary = "a grid of threads that fill in shared tensors";
  let description = [{
    Runs its body once for each point of a grid, each in a thread of its own. `in (…)` is short for lower bounds of 0
    and steps of 1. The results are the `shared_outs` tensors, once every thread has written its part in
    `scf.forall.in_parallel`. An optional `mapping` names a dimension of a device for each dimension of the grid.

    ```mlir
    scf.forall (%row, %column) = (0, %first) to (64, %end) step (8, 1) {
      "some.visit"(%row, %column) : (index, index) -> ()
    }
    ```
  }];
  let arguments = (ins Variadic<Index>:$dynamicLowerBound, Variadic<Index>:$dynamicUpperBound,
                       Variadic<Index>:$dynamicStep, DenseI64ArrayAttr:$staticLowerBound,
                       DenseI64ArrayAttr:$staticUpperBound, DenseI64ArrayAttr:$staticStep,
                       Destination<Variadic<AnyRankedTensor>>:$outputs,
                       OptionalAttr<SCF_DeviceMappingArrayAttr>:$mapping);
}

def SCF_InParallelOp : SCF_Terminator<"forall.in_parallel", [
    Pure, DeclareOpInterfaceMethods<InParallelOpInterface>, HasParent<"ForallOp">, GraphRegionNoTerminator]> {
  let summary = "the end of a thread, with its writes to the shared tensors";
  let description = [{
    Holds ops such as `tensor.parallel_insert_slice`, each of which updates one of the `shared_outs` arguments. They
    take effect in no particular order, so the parts that threads write should not overlap.

    ```mlir
    %same = scf.forall (%i) in (4) shared_outs(%out = %initial) -> (tensor<4xf32>) {
      scf.forall.in_parallel {
      }
    }
    ```
  }];
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "$region attr-dict";
  let skipDefaultBuilders = 1;
  let hasVerifier = 1;
}

#endif
