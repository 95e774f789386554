// Ops that compute indices.

class Affine_MapOp<string mnemonic, list<Trait> traits>
    : Affine_Op<mnemonic, [PureIf<RustPred<"speculation::map_divides_safely">, Affine_DividesSafely>] # traits> {
  let arguments = (ins AppliedMap<"map", "mapOperands",
      wrongCount = "operand count and affine map dimension and symbol count must match">:$appliedMap);
  let results = (outs Index);
  let assemblyFormat = "$appliedMap attr-dict";
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}

class Affine_ExtremeOp<string mnemonic, RustValue extreme> : Affine_MapOp<mnemonic, [
    SharedHooks<"apply::Extremum", [FoldHook, CanonicalizeHook],
                (ins extreme:$extreme, PartAccessor<"appliedMap">:$applied_map)>,
    Requires<LessThan<Exactly<0>, NumResultsOf<"map">>, "affine map expect at least one result">]>;

def Affine_ApplyOp : Affine_MapOp<"apply", [
    AffineFunction, Requires<Equal<NumResultsOf<"map">, Exactly<1>>, "mapping must produce one value">]> {
  let summary = "evaluates an affine map with one result";
  let description = [{
    ```mlir
    %offset = affine.apply affine_map<(d0)[s0] -> (d0 * 8 + s0)>(%row)[%base]
    ```
  }];
}

def Affine_MinOp : Affine_ExtremeOp<"min", RustValue<"ranges::Extreme::Least">> {
  let summary = "the least result of an affine map";
  let description = [{
    ```mlir
    %tile = affine.min affine_map<(d0)[s0] -> (32, s0 - d0)>(%start)[%size]
    ```
  }];
}

def Affine_MaxOp : Affine_ExtremeOp<"max", RustValue<"ranges::Extreme::Greatest">> {
  let summary = "the greatest result of an affine map";
  let description = [{
    ```mlir
    %first = affine.max affine_map<(d0) -> (0, d0 - 2)>(%centre)
    ```
  }];
}

defvar Affine_Basis = MixedList<"dynamic_basis", "static_basis",
    "mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry) -- this " #
    "can only happen due to an incorrect fold/rewrite">;

// Each digit has an element of the basis, but the first need not.
class Affine_DigitsFitBasis<string message> : Requires<
    Or<!foreach(extra, [0, 1], Equal<LengthOf<"multi_index">, SumOf<[LengthOf<"static_basis">, Exactly<extra>]>>)>, message>;

def Affine_DelinearizeIndexOp : Affine_Op<"delinearize_index", [
    PureIf<RustPred<"speculation::basis_is_positive">, "its basis is constant and positive, and the product fits">,
    AffineFunction,
    Affine_DigitsFitBasis<"should return an index for each basis element and up to one extra index">,
    Requires<AttrIs<"static_basis", EachEntry<OrDynamic<IntPositive>>>,
             "no basis element may be statically non-positive">]> {
  let summary = "splits an index into digits of a mixed radix";
  let description = [{
    The basis gives the range of each result, most significant first. That of the first result may be left out, and is
    only a promise if it is given. A basis element that is not positive is undefined behaviour.

    ```mlir
    %plane, %row, %column = affine.delinearize_index %cell into (%height, 16) : index, index, index
    ```
  }];
  let arguments = (ins Index:$linear_index, Affine_Basis:$basis);
  let results = (outs Variadic<Index>:$multi_index);
  let assemblyFormat = [{
    $linear_index `into` custom<DelimitedIndexList>($basis, "Delimiter::Paren") attr-dict `:` type($multi_index)
  }];
  let skipDefaultBuilders = 1;
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}

def Affine_LinearizeIndexOp : Affine_Op<"linearize_index", [
    Pure, AttrSizedOperandSegments, AffineFunction,
    Affine_DigitsFitBasis<"should be passed a basis element for each index except possibly the first">]> {
  let summary = "joins digits of a mixed radix into an index";
  let description = [{
    Each index is multiplied by the basis elements after its own, and the products are added. The first index needs no
    basis element. `disjoint` promises that every index is at least zero and below its element.

    ```mlir
    %cell = affine.linearize_index disjoint [%plane, %row, %column] by (%height, 16) : index
    ```
  }];
  let arguments = (ins Variadic<Index>:$multi_index, Affine_Basis:$basis, UnitProp:$disjoint);
  let results = (outs Index:$linear_index);
  let assemblyFormat = [{
    (`disjoint` $disjoint^)? ` ` `[` $multi_index `]` `by` custom<DelimitedIndexList>($basis, "Delimiter::Paren")
    attr-dict `:` type($linear_index)
  }];
  let skipDefaultBuilders = 1;
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}
