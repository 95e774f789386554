// Dialects.
#ifndef OPSMITH_DIALECTBASE_TD
#define OPSMITH_DIALECTBASE_TD
include "mlir/IR/Utils.td"

class Dialect {
  // The prefix of the dialect's ops, types and attributes.
  string name = ?;
  string summary = "";
  string description = "";

  // The dialects that must be registered with this one, as in "arith::ArithDialect". The spec includes and uses them.
  list<string> dependentDialects = [];

  // Each of these asks for a Rust impl on the dialect's type.
  bit hasConstantMaterializer = 0;
  bit hasInliner = 0;
  bit hasOperationAttrVerify = 0;
  bit hasBytecodeHooks = 0;
  // Rust items for the `impl` of the dialect's type.
  code extraClassDeclaration = "";

  // The number that bytecode records for the dialect. Raise it when files that were written before need an upgrade.
  int bytecodeVersion = 0;
  assert !ge(bytecodeVersion, 0), "`bytecodeVersion` cannot be negative";
  // If this is cleared, bytecode holds the attributes of ops in their dictionaries.
  bit usePropertiesForAttributes = 1;

  // The names of warnings to silence, or to make errors, in the whole dialect.
  list<string> allow = [];
  list<string> deny = [];

  // These only mean something to C++.
  string cppNamespace = !if(!initialized(name), name, "");
  bit useDefaultAttributePrinterParser = 0;
  bit useDefaultTypePrinterParser = 0;
  bit hasNonDefaultDestructor = 0;

  // These have no effect, and setting one is warned about.
  dag discardableAttrs = (ins);
  bit hasCanonicalizer = 0;
  bit hasRegionArgAttrVerify = 0;
  bit hasRegionResultAttrVerify = 0;
  bit hasOperationInterfaceFallback = 0;
  bit isExtensible = 0;
}

#endif
