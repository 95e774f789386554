// Passes, as C++ declares them. A spec for C++ may hold these, and nothing is generated from them.
#ifndef OPSMITH_PASSBASE_TD
#define OPSMITH_PASSBASE_TD

class Option<string varName, string arg, string valueType, string default, string desc, string additionalFlags = ""> {
  string cppName = varName;
  string argument = arg;
  string type = valueType;
  string defaultValue = default;
  string description = desc;
  string additionalOptFlags = additionalFlags;
}
class ListOption<string varName, string arg, string valueType, string desc, string additionalFlags = "">
    : Option<varName, arg, valueType, "", desc, additionalFlags>;

class Statistic<string varName, string statName, string desc> {
  string cppName = varName;
  string name = statName;
  string description = desc;
}

class PassBase<string passArg, string base> {
  string argument = passArg;
  string summary = "";
  string description = "";
  list<Option> options = [];
  list<Statistic> statistics = [];
  list<string> dependentDialects = [];
  string baseClass = base;
  code constructor = "";
  string refusal = "a pass is written in Rust: implement `opsmith::Pass`";
}
// The second argument names the op or the interface that it runs on.
class Pass<string passArg, string operation = ""> : PassBase<passArg, operation>;
class InterfacePass<string passArg, string interface> : PassBase<passArg, interface>;

#endif
