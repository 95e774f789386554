// How an op shapes the text form around it.
#ifndef OPSMITH_OPASMINTERFACE_TD
#define OPSMITH_OPASMINTERFACE_TD
include "mlir/IR/OpBase.td"

// The names that the op's results are printed with, one for each entry of `results`.
class AsmResultNames<list<string> resultNames> : NativeOpTrait<"AsmResultNames"> { list<string> names = resultNames; }
// In the op's regions, the prefix of this dialect may be left out.
class AsmDefaultDialect<string name> : NativeOpTrait<"AsmDefaultDialect"> { string dialect = name; }

#endif
