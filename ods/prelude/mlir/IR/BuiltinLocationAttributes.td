// The kinds of location, as constraints. The summaries are MLIR's, since messages print them.
#ifndef OPSMITH_BUILTINLOCATIONATTRIBUTES_TD
#define OPSMITH_BUILTINLOCATIONATTRIBUTES_TD
include "mlir/IR/BuiltinDialect.td"

class Builtin_LocationAttr<string name, list<Trait> traits = []> : LocationAttrDef<Builtin_Dialect, name, traits> {
  let cppClassName = name;
  let storageType = "::mlir::LocationAttr";
  let predicate = And<[AttrKindPred<"Location">,
      UntestablePred<"use `LocationAttr`, and test its kind with a `RustPred`">]>;
}

def CallSiteLoc : Builtin_LocationAttr<"CallSiteLoc"> { let summary = "A callsite source location"; }
def FileLineColRange : Builtin_LocationAttr<"FileLineColRange"> {
  let summary = "A file:line:column source location range";
}
def FusedLoc : Builtin_LocationAttr<"FusedLoc"> { let summary = "A tuple of other source locations"; }
def NameLoc : Builtin_LocationAttr<"NameLoc"> { let summary = "A named source location"; }
def OpaqueLoc : Builtin_LocationAttr<"OpaqueLoc"> { let summary = "An opaque source location"; }
def UnknownLoc : Builtin_LocationAttr<"UnknownLoc"> { let summary = "An unspecified source location"; }

#endif
