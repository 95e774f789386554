include "mill.td"
include "opsmith/Ports.td"
include "opsmith/Regions.td"

def : PortFunction<"mill::isGrain", AnyTypeOf<[I8, I16]>>;
def : PortClass<"store::SackType", SpelledType<"store.sack">>;
def : PortPred<Mill_IsFine, I8>;
def : PortTrait<Mill_KeepsRank, [Requires<SameRanks<["lhs", "result"]>, "changes the rank">]>;

def : PortDirective<"Types", "$0 `into` $1 `->` $2">;
def : PortDirective<"Packed", [{ custom<SameOrFunctionType>($0, "members", $1) }]>;
def : PortDirective<"Paired", [{ custom<SameOrFunctionType>($0, "own", $1, "real", $2) }]>;
def : PortDirective<"Order", [{ custom<DimensionLabels>($0, "b", $1) }]>;

def : PortDef<Mill_Sieve, "`<` struct(params) `>`"> {
  let parameters = (ins BracketedList<"int64_t", 1>:$holes, DefaultValuedParameter<"int64_t", "1">:$layers);
}

def : PortOpClass<"Mill_BinaryOp", "operands attr-dict `:` custom<SameOrFunctionType>(type($lhs), type($rhs), type($result))">;
def : PortOp<Mill_TakeOp, "", [Requires<IsElementOf<"piece", "from">>]> {
  let arguments = (ins AnyRankedTensor:$from);
  let hasVerifier = 0;
}
def : PortOp<Mill_SetOp, [{
  custom<AsSymbol>($stone) params($sieve: `holes` $holes (`times` $layers^)?) `,`
  custom<NumberedWord>("w", $width, "h", $height) custom<ColonRanges>($starts, $limits, $strides)
  `(` oilist<`,`>(`speeds` `=` custom<BareEntries>($speeds) | `gaps` `=` custom<IntegerRows>($gaps, "2")) `)` attr-dict
}]>;
def : PortOp<Mill_TurnOp, [{
  custom<Assignments>($carried, $inits) `:` type($inits) $test `do` custom<WithArgumentsOf>($body, $test) attr-dict
}], [AsmDefaultDialect<"mill">]> {
  let regions = (region Body<(ins AnyValues:$carried)>:$test);
}
def : PortOp<Mill_GrindOp, [{
  custom<KeyedPairs>($inputs, "seed", $seeds) custom<AppliedOp>($body, "by", "Commutative") attr-dict
  `:` type(operands) custom<PairedRegion>($body, "with")
}]>;
