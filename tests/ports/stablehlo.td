// A port of StableHLO: what the C++ of its spec means. `docs/stablehlo.md` walks through it.
//
//   opsmith-opt --foreign -I STABLEHLO --load=tests/ports/stablehlo.td module.mlir
include "stablehlo/dialect/StablehloOps.td"
include "opsmith/Ports.td"
include "opsmith/Regions.td"

// Types. Most ops write one type where that implies the others, and a function type where it does not.

def : PortDirective<"SameOperandsAndResultType", "custom<SameOrFunctionType>($*)">;
def : PortDirective<"VariadicSameOperandsAndResultType", "custom<SameOrFunctionType>($1, $2)">;
def : PortDirective<"ComplexOpType", [{ custom<SameOrFunctionType>($0, "real", $1, "real", $2) }]>;
def : PortDirective<"SelectOpType", [{ custom<SameOrFunctionType>($0, "own", $1, $2, $3) }]>;
def : PortDirective<"TupleOpType", [{ custom<SameOrFunctionType>($0, "members", $1) }]>;

// The results of a barrier have the types of its operands, so only those are written.
def : PortTrait<HLO_PairwiseSameOperandAndResultType, [Requires<SameTypes<"result", "operand">>]>;
def : PortDirective<"PairwiseOpType", "$0">;

// Operands and attributes.

def : PortDirective<"VariadicOperandWithAttribute", "($0^ `,`)?">;
def : PortDirective<"CustomCallTarget", "custom<AsSymbol>($0)">;
def : PortDirective<"SliceRanges", "custom<ColonRanges>($*)">;
def : PortDirective<"ExponentMantissa", [{ custom<NumberedWord>("e", $0, "m", $1) }]>;

defvar Precision = "(`,` `precision` `=` custom<BareEntries>($0)^)?";
def : PortDirective<"PrecisionConfig", Precision>;
def : PortDirective<"PrecisionConfigAndAlgorithm", Precision # "(`,` `algorithm` `=` $1^)?">;

def : PortDirective<"WindowAttributes", [{
  oilist<`,`>(`stride` `=` $0 | `pad` `=` custom<IntegerRows>($1, "2") | `lhs_dilate` `=` $2 | `rhs_dilate` `=` $3
              | `reverse` `=` $4)
}]>;

// Dimension numbers. Each key is the name of a parameter, and an empty list or a zero is left out.

def Dims : BracketedList<"int64_t", omitsEmpty = 1>;
def Dim : DefaultValuedParameter<"int64_t", "0">;
defvar Keyed = "`<` struct(params) `>`";

def : PortDef<StableHLO_GatherDimensionNumbers, Keyed> {
  let parameters = (ins Dims:$offset_dims, Dims:$collapsed_slice_dims, Dims:$operand_batching_dims,
                        Dims:$start_indices_batching_dims, Dims:$start_index_map, Dim:$index_vector_dim);
}

def : PortDef<StableHLO_ScatterDimensionNumbers, Keyed> {
  let parameters = (ins Dims:$update_window_dims, Dims:$inserted_window_dims, Dims:$input_batching_dims,
                        Dims:$scatter_indices_batching_dims, Dims:$scatter_dims_to_operand_dims, Dim:$index_vector_dim);
}

def : PortDef<StableHLO_DotDimensionNumbers, Keyed> {
  let parameters = (ins Dims:$lhs_batching_dimensions, Dims:$rhs_batching_dimensions,
                        Dims:$lhs_contracting_dimensions, Dims:$rhs_contracting_dimensions);
}

// `dot_general` writes the same attribute in another way.
def : PortDirective<"DotDimensionNumbers", [{
  params($0: (`batching_dims` `=` $lhs_batching_dimensions^ `x` $rhs_batching_dimensions `,`)?
             `contracting_dims` `=` $lhs_contracting_dimensions `x` $rhs_contracting_dimensions)
}]>;

defvar Layouts = [{
  custom<DimensionLabels>($input_spatial, "b", $input_batch, "f", $input_feature) `` `x` ``
  custom<DimensionLabels>($kernel_spatial, "i", $kernel_input, "o", $kernel_output) `` `->` ``
  custom<DimensionLabels>($output_spatial, "b", $output_batch, "f", $output_feature)
}];
def Spatial : ArrayRefParameter<"int64_t">;

def : PortDef<StableHLO_ConvDimensionNumbers, !strconcat("`<`", Layouts, "`>`")> {
  let parameters = (ins "int64_t":$input_batch, "int64_t":$input_feature, Spatial:$input_spatial,
                        "int64_t":$kernel_input, "int64_t":$kernel_output, Spatial:$kernel_spatial,
                        "int64_t":$output_batch, "int64_t":$output_feature, Spatial:$output_spatial);
}
def : PortDirective<"ConvolutionDimensions", !strconcat("params($0:", Layouts, ")")>;

// Other attributes.

def Indices : BracketedList<"int64_t">;
def : PortDef<StableHLO_OutputOperandAlias> {
  let parameters = (ins Indices:$outputTupleIndices, "int64_t":$operandIndex, Indices:$operandTupleIndices);
}

def Tolerance : DefaultValuedParameter<"double", "0.0">;
def : PortDef<StableHLO_ResultAccuracyAttr, "`<` struct($atol, $rtol, $ulps, qualified($mode)) `>`"> {
  let parameters = (ins Tolerance:$atol, Tolerance:$rtol, Dim:$ulps, StableHLO_ResultAccuracyModeAttr:$mode);
}

// Ops whose whole parser is C++.

def : PortOp<StableHLO_ConstantOp, "attr-dict custom<TypedValue>($value, type($output))">;

def : PortOp<StableHLO_WhileOp, [{
  `` custom<Assignments>($carried, $operand) (`:` type($operand)^)? attr-dict-with-keyword
  `\n` `` `cond` $cond `do` custom<WithTerminator>(custom<WithArgumentsOf>($body, $cond))
}], [CustomFormAssumes<"the results have the types of the operands", SameTypes<"result 0", "operand">>]> {
  let regions = (region Body<(ins AnyValues:$carried)>:$cond);
}

def : PortOp<StableHLO_ReduceOp, [{
  `` custom<KeyedPairs>($inputs, "init", $init_values) custom<AppliedOp>($body, "applies", "Commutative")
  `across` `dimensions` `=` $dimensions attr-dict `:` functional-type(operands, results)
  custom<PairedRegion>($body, "reducer")
}]>;

// Traits. These check nothing, and only tell passes in C++ what they may do.

foreach trait = [HLO_Commutative, HLO_BroadcastingElementwise,
                 HLO_SpeculatableIfAllInputsStaticImplTrait,
                 HLO_SpeculatableIfAllInputsStaticAndShapeConstantImplTrait,
                 HLO_SpeculatableIfStaticDimInOutputIsStaticInInputImplTrait,
                 HLO_RecursivelySpeculatableIfAllInputsStaticImplTrait,
                 HLO_RecursivelySpeculatableIfStaticDimInOutputIsStaticInInputImplTrait] in
  def : PortTrait<trait>;

// Predicates. No spec here defines the quantized types, so they are known by how they are written.

def Quantized : SpelledType<"quant.uniform">;
def : PortClass<"mlir::quant::UniformQuantizedType", Quantized>;
def : PortClass<"mlir::quant::UniformQuantizedPerAxisType", Quantized>;
