// Ops that compute indices.

class Affine_MapOp<string mnemonic> : Affine_Op<mnemonic, [NoMemoryEffect, Affine_MayDivide]> {
  let arguments = (ins AffineMapAttr:$map, Variadic<Index>:$mapOperands);
  let results = (outs Index);
  let assemblyFormat = "$map `` custom<MapInputs>(ref($map), $mapOperands) attr-dict";
  let builders = [
    OpBuilder<"of", (ins "&AppliedMap":$applied), "Self::build(b, applied.map(), applied.operands().iter().copied())">
  ];
  let extraClassDeclaration = [{
    /// The map together with its operands.
    pub fn applied_map(self, ir: &Ir) -> AppliedMap {
        AppliedMap::new(self.map(ir), self.map_operands(ir))
    }
  }];
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}

def Affine_ApplyOp : Affine_MapOp<"apply"> {
  let summary = "evaluates an affine map with one result";
  let description = [{
    ```mlir
    %offset = affine.apply affine_map<(d0)[s0] -> (d0 * 8 + s0)>(%row)[%base]
    ```
  }];
}

def Affine_MinOp : Affine_MapOp<"min"> {
  let summary = "the least result of an affine map";
  let description = [{
    ```mlir
    %tile = affine.min affine_map<(d0)[s0] -> (32, s0 - d0)>(%start)[%size]
    ```
  }];
}

def Affine_MaxOp : Affine_MapOp<"max"> {
  let summary = "the greatest result of an affine map";
  let description = [{
    ```mlir
    %first = affine.max affine_map<(d0) -> (0, d0 - 2)>(%centre)
    ```
  }];
}

def Affine_DelinearizeIndexOp : Affine_Op<"delinearize_index", [NoMemoryEffect, Affine_MayDivide]> {
  let summary = "splits an index into digits of a mixed radix";
  let description = [{
    The basis gives the range of each result, most significant first. That of the first result may be left out, and is
    only a promise if it is given. A basis element that is not positive is undefined behaviour.

    ```mlir
    %plane, %row, %column = affine.delinearize_index %cell into (%height, 16) : index, index, index
    ```
  }];
  let arguments = (ins Index:$linear_index, Variadic<Index>:$dynamic_basis, DenseI64ArrayAttr:$static_basis);
  let results = (outs Variadic<Index>:$multi_index);
  let assemblyFormat = [{
    $linear_index `into` custom<DelimitedIndexList>($dynamic_basis, $static_basis, "Delimiter::Paren")
    attr-dict `:` type($multi_index)
  }];
  let skipDefaultBuilders = 1;
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}

def Affine_LinearizeIndexOp : Affine_Op<"linearize_index", [Pure, AttrSizedOperandSegments]> {
  let summary = "joins digits of a mixed radix into an index";
  let description = [{
    Each index is multiplied by the basis elements after its own, and the products are added. The first index needs no
    basis element. `disjoint` promises that every index is at least zero and below its element.

    ```mlir
    %cell = affine.linearize_index disjoint [%plane, %row, %column] by (%height, 16) : index
    ```
  }];
  let arguments = (ins
    Variadic<Index>:$multi_index,
    Variadic<Index>:$dynamic_basis,
    DenseI64ArrayAttr:$static_basis,
    DefaultValuedAttr<AnyAttrOf<[UnitAttr, BoolAttr]>, "false">:$disjoint);
  let results = (outs Index:$linear_index);
  let assemblyFormat = [{
    `` custom<Disjoint>($disjoint) ` ` `[` $multi_index `]`
    `by` custom<DelimitedIndexList>($dynamic_basis, $static_basis, "Delimiter::Paren") attr-dict `:` type($linear_index)
  }];
  let skipDefaultBuilders = 1;
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}
