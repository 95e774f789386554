// Result types and shapes that follow from the rest of an op.
#ifndef OPSMITH_INFERTYPEOPINTERFACE_TD
#define OPSMITH_INFERTYPEOPINTERFACE_TD
include "mlir/IR/OpBase.td"

// Not needed where constraints and traits such as `AllTypesMatch` already give every result's type.
def InferTypeOpInterface : OpInterface<"InferTypeOpInterface"> {
  let description = "An op whose result types follow from its operands, attributes and regions.";
  let methods = [
    StaticInterfaceMethod<"The result types of an op with these parts, which have not been verified, or why it has none.",
      "Result<Types, InvalidParameters>", "inferReturnTypes", (ins "&OpState":$state), "",
          "state.declared_result_types(ir)">,
    StaticInterfaceMethod<"Whether an op may have the actual result types when these are inferred.",
      "bool", "isCompatibleReturnTypes", (ins "&[Type]":$inferred, "&[Type]":$actual), "", "inferred == actual">
  ];
  let verify = "infer::verify(ir, self)";
  let verifyWithRegions = 1;
}

def ReifyRankedShapedTypeOpInterface : OpInterface<"ReifyRankedShapedTypeOpInterface"> {
  let description = "An op whose results' sizes can be computed without running it.";
  let methods = [
    InterfaceMethod<[{Builds the size of one dimension of one ranked result from values that exist before the op. If it
      cannot, it builds nothing.}],
      "Option<FoldResult>", "reifyDimOfResult", (ins "&mut Builder<'_>":$b, "usize":$result, "usize":$dim)>
  ];
}

def InferShapedTypeOpInterface : OpInterface<"InferShapedTypeOpInterface"> {
  let description = "An op that knows the shapes or the element types of its results, if not their whole types.";
  let methods = [
    StaticInterfaceMethod<"What is known of each result of an op with these parts, which have not been verified.",
      "Result<Vec<ShapeComponents>, InvalidParameters>", "inferReturnTypeComponents", (ins "&OpState":$state)>,
    InterfaceMethod<"Builds the shape of each result from these operands, as a tensor of indices.",
      "Option<Values>", "reifyReturnTypeShapes", (ins "&mut Builder<'_>":$_b, "&[Value]":$_operands), "", "None">
  ];
}

// In C++ these choose among the signatures of the methods. Here each asks for the impls of its interfaces.
class InferTypeOpAdaptorBase<code additionalDecls = ""> : TraitList<[DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  string refusal = !if(!empty(additionalDecls), "", "list `InferTypeOpAdaptor`, and write the methods in its impl");
}
def InferTypeOpAdaptor : InferTypeOpAdaptorBase;
def InferTypeOpAdaptorWithIsCompatible : InferTypeOpAdaptorBase;

class InferShapedTypeOpAdaptorBase<list<string> overridenMethods = []>
    : TraitList<[DeclareOpInterfaceMethods<InferShapedTypeOpInterface, overridenMethods>]>;
def InferShapedTypeOpAdaptor : InferShapedTypeOpAdaptorBase;
def InferShapedTypeOpAdaptorWithReify : InferShapedTypeOpAdaptorBase<["reifyReturnTypeShapes"]>;

class InferTensorTypeBase<list<string> overridenMethods = []> : TraitList<[
    DeclareOpInterfaceMethods<InferTypeOpInterface>, DeclareOpInterfaceMethods<InferShapedTypeOpInterface,
        overridenMethods>]>;
class InferTensorTypeAdaptorBase<list<string> overridenMethods = []> : InferTensorTypeBase<overridenMethods>;
def InferTensorType : InferTensorTypeBase;
def InferTensorTypeWithReify : InferTensorTypeBase<["reifyReturnTypeShapes"]>;
def InferTensorTypeAdaptor : InferTensorTypeAdaptorBase;
def InferTensorTypeAdaptorWithReify : InferTensorTypeAdaptorBase<["reifyReturnTypeShapes"]>;

#endif
