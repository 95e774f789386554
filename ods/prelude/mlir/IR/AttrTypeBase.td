// The types and attributes that a dialect defines.
#ifndef OPSMITH_ATTRTYPEBASE_TD
#define OPSMITH_ATTRTYPEBASE_TD
include "mlir/IR/CommonAttrConstraints.td"
include "mlir/IR/Traits.td"

class NativeTypeTrait<string name> : NativeTrait<name>;
class NativeAttrTrait<string name> : NativeTrait<name>;

// A named constructor: its parameters as `(ins "RustType":$name)`, its Rust body, and what it returns if not `Self`.
class NamedBuilder<string builderName, dag parameters, code rust, string returns = ""> {
  string name = builderName;
  string summary = "";
  dag dagParams = parameters;
  code body = rust;
  string returnType = returns;
}
class AttrOrTypeBuilder<string name, dag parameters, code rust, string returns = "">
    : NamedBuilder<name, parameters, rust, returns>;
class TypeBuilder<string name, dag parameters, code rust, string returns = "">
    : AttrOrTypeBuilder<name, parameters, rust, returns>;
class AttrBuilder<string name, dag parameters, code rust, string returns = "">
    : AttrOrTypeBuilder<name, parameters, rust, returns>;

class DefinitionPred<Dialect d, string name> : TestPred<"Definition"> { Dialect dialect = d; string text = name; }

class AttrOrTypeDef<string name, list<Trait> defTraits> {
  // The name of the Rust type.
  string cppClassName = name;
  // What follows the dialect's name in the text form.
  string mnemonic = ?;
  dag parameters = (ins);
  list<Trait> traits = defTraits;
  string assemblyFormat = ?;
  list<AttrOrTypeBuilder> builders = [];
  bit skipDefaultBuilders = 0;

  // Each of these asks for a Rust impl.
  bit hasCustomAssemblyFormat = 0;
  bit genVerifyDecl = 0;
  // Rust items for the type's `impl`, and for its module, where `$Self` is the type.
  code extraClassDeclaration = "";
  code extraClassDefinition = "";

  // These only mean something to C++.
  string cppBaseClassName = "";
  string storageClass = "";
  string storageNamespace = "";
  bit genStorageClass = 1;
  bit hasStorageCustomConstructor = 0;
  // This has no effect, and changing it is warned about.
  bit genAccessors = 1;
  // Prints each value once, as an alias that is named after the mnemonic.
  bit genMnemonicAlias = 0;
}

class TypeDef<Dialect d, string name, list<Trait> traits = [], string baseCppClass = "">
    : DialectType<d, ?>, AttrOrTypeDef<name # "Type", traits> {
  let predicate = DefinitionPred<d, cppClassName>;
  let cppType = d.name # "::" # cppClassName;
  let cppBaseClassName = baseCppClass;
  string typeName = "";
}

class AttrDef<Dialect d, string name, list<Trait> traits = [], string baseCppClass = "">
    : DialectAttr<d, ?>, AttrOrTypeDef<name # "Attr", traits> {
  let predicate = DefinitionPred<d, cppClassName>;
  let storageType = d.name # "::" # cppClassName;
  let cppBaseClassName = baseCppClass;
  string cppType = storageType;
  string attrName = "";
}

// `type` is spelled in Rust or in C++: an integer, a float, a string, an enum, a type, an attribute or a list.
class AttrOrTypeParameter<string type, string desc, string accessorType = ""> {
  string cppType = type;
  string summary = desc;
  string defaultValue = "";

  // These only mean something to C++.
  string cppAccessorType = accessorType;
  string cppStorageType = type;
  string convertFromStorage = "";
  code allocator = "";
  code comparator = "";
  string syntax = "";
  // These have no effect, and setting one is warned about.
  string parser = ?;
  string printer = ?;
}
class AttrParameter<string type, string desc, string accessor = ""> : AttrOrTypeParameter<type, desc, accessor>;
class TypeParameter<string type, string desc, string accessor = ""> : AttrOrTypeParameter<type, desc, accessor>;
class OptionalParameter<string type, string desc = ""> : AttrOrTypeParameter<type, desc>;
class DefaultValuedParameter<string type, string value, string desc = ""> : AttrOrTypeParameter<type, desc> {
  let defaultValue = value;
}
class StringRefParameter<string desc = "", string value = ""> : DefaultValuedParameter<"String", value, desc>;
class APIntParameter<string desc> : AttrOrTypeParameter<"i64", desc>;
class APFloatParameter<string desc> : AttrOrTypeParameter<"f64", desc>;
class ArrayRefParameter<string element, string desc = ""> : AttrOrTypeParameter<"Vec<" # element # ">", desc>;
class OptionalArrayRefParameter<string element, string desc = ""> : OptionalParameter<"Vec<" # element # ">", desc>;
// The attribute's own type, which is written after a colon. Left out, it is `value`, or `none` if any type will do.
class AttributeSelfTypeParameter<string desc, string type = "Type", string value = "">
    : DefaultValuedParameter<type, value, desc>;

class ArrayOfAttr<Dialect d, string name, string keyword, string element, list<Trait> traits = []>
    : AttrDef<d, name, traits> {
  let mnemonic = keyword;
  let parameters = (ins OptionalArrayRefParameter<element>:$value);
  let assemblyFormat = "`[` (`]`) : ($value^ `]`)?";
}

#endif
