// The options of a pass that applies patterns.
#ifndef OPSMITH_PASSUTIL_TD
#define OPSMITH_PASSUTIL_TD
include "mlir/Pass/PassBase.td"

def RewritePassUtils {
  list<Option> options = [
    ListOption<"disabledPatterns", "disable-patterns", "std::string", "The patterns to leave out.">,
    ListOption<"enabledPatterns", "enable-patterns", "std::string", "The only patterns to apply.">
  ];
}

#endif
