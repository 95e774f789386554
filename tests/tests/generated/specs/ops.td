include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Kit_Dialect : Dialect {
  let name = "kit";
  let summary = "ops with <every> kind of [part]";
  let description = [{
    An indented block is no doctest:

        this is not Rust
  }];
}
class Kit_Op<string mnemonic, list<Trait> traits = []> : Op<Kit_Dialect, mnemonic, traits>;

def Kit_Speed : I32EnumAttr<"Speed", "speed", [I32EnumAttrCase<"Slow", 7, "slow">, I32EnumAttrCase<"Fast", 2, "fast">]>;

def Kit_AddOp : Kit_Op<"add", [SameOperandsAndResultType]> {
  let arguments = (ins AnyInteger:$lhs, AnyInteger:$rhs);
  let results = (outs AnyInteger:$sum);
  let builders = [OpBuilder<"twice", (ins "Value":$value), "Self::build(b, value, value)">];
  let extraClassDeclaration = [{
    /// Whether both operands are one value.
    pub fn doubles(self, ir: &Ir) -> bool { self.lhs(ir) == self.rhs(ir) }
  }];
  DerivedAttr width = DerivedAttr<"Option<u32>", "self.sum(ir).ty(ir).int_or_float_width(ir)">;
}

def Kit_GatherOp : Kit_Op<"gather", [AttrSizedOperandSegments, AllTypesMatch<["first", "copy"]>]> {
  let arguments = (ins AnyType:$first, Optional<AnyType>:$mask, Variadic<AnyType>:$rest,
                       VariadicOfVariadic<AnyType, "listSizes">:$lists, DenseI32ArrayAttr:$listSizes);
  let results = (outs I1:$found, AnyType:$copy, AnyRankedTensor:$packed);
}

def Kit_SplitOp : Kit_Op<"split", [AttrSizedResultSegments]> {
  let results = (outs Optional<AnyType>:$head, Variadic<AnyType>:$tail);
}

def Kit_ConfigOp : Kit_Op<"config"> {
  let arguments = (ins I32Attr:$count, UI8Attr:$byte, F32Attr:$scale, BoolAttr:$enabled, StrAttr:$label,
                       FlatSymbolRefAttr:$target, TypeAttr:$held, DenseI64ArrayAttr:$sizes, StrArrayAttr:$tags,
                       AffineMapAttr:$map, Kit_Speed:$speed, AnyAttr:$payload);
}

def Kit_TuneOp : Kit_Op<"tune"> {
  let arguments = (ins UnitAttr:$pinned, OptionalAttr<I64Attr>:$limit, DefaultValuedAttr<I64Attr, "4">:$lanes,
                       DefaultValuedOptionalAttr<Kit_Speed, "Speed::Fast">:$speed);
}

def Kit_SwitchOp : Kit_Op<"switch", [Terminator]> {
  let regions = (region AnyRegion:$setup, VariadicRegion<AnyRegion>:$arms);
  let successors = (successor AnySuccessor:$fallback, VariadicSuccessor<AnySuccessor>:$targets);
}

def Kit_WidenOp : Kit_Op<"widen", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins AnyInteger:$input);
  let results = (outs AnyInteger);
}

def Kit_ScopeOp : Kit_Op<"scope", [NoTerminator, SingleBlock]> {
  let regions = (region AnyRegion:$body);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<"build", (ins "impl FnOnce(&mut Builder<'_>) -> Result<(), u8>":$fill), [{
    let scope = Self::default_build(b);
    let body = scope.body(b);
    let block = b.append_block(body, []);
    fill(&mut b.at(InsertionPoint::End(block))).map(|()| scope)
  }], "Result<$Self, u8>">];
}
