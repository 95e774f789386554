// Passes. Each def becomes a struct of its options, for which the author implements `opsmith::RunPass`.
#ifndef OPSMITH_PASSBASE_TD
#define OPSMITH_PASSBASE_TD

// The field `varName` of the struct, written `arg=value` on the command line. Its type is `bool`, a number, `String`
// or an enum of the spec. An empty default stands for false, zero or the empty string.
class Option<string varName, string arg, string valueType, string default, string desc, string additionalFlags = ""> {
  string cppName = varName;
  string argument = arg;
  string type = valueType;
  string defaultValue = default;
  string description = desc;
  string additionalOptFlags = additionalFlags;
}
// A `Vec` of such values, written with commas, and empty by default.
class ListOption<string varName, string arg, string valueType, string desc, string additionalFlags = "">
    : Option<varName, arg, valueType, "", desc, additionalFlags>;

// A number that the pass counts. It becomes the constant `varName`, in upper case, to hand to `Ir::count`.
class Statistic<string varName, string statName, string desc> {
  string cppName = varName;
  string name = statName;
  string description = desc;
}

class PassBase<string passArg, string base> {
  // The flag of the pass, and its name in a pipeline.
  string argument = passArg;
  string summary = "";
  string description = "";
  list<Option> options = [];
  list<Statistic> statistics = [];
  // The dialects whose ops, types or attributes it may build.
  list<string> dependentDialects = [];
  string baseClass = base;
  code constructor = "";
}
// The second argument names the op or the interface that it runs on.
class Pass<string passArg, string operation = ""> : PassBase<passArg, operation>;
class InterfacePass<string passArg, string interface> : PassBase<passArg, interface>;

#endif
