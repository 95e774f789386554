// The types and attributes that a dialect defines.
#ifndef OPSMITH_ATTRTYPEBASE_TD
#define OPSMITH_ATTRTYPEBASE_TD
include "mlir/IR/CommonAttrConstraints.td"
include "mlir/IR/Traits.td"

class NativeTypeTrait<string name, code extraTypeDeclaration = "", code extraTypeDefinition = "">
    : NativeTrait<name, "Type", extraTypeDeclaration, extraTypeDefinition>;
class ParamNativeTypeTrait<string prop, string params> : ParamNativeTrait<prop, params, "Type">;
class GenInternalTypeTrait<string prop> : GenInternalTrait<prop, "Type">;
class PredTypeTrait<string descr, Pred pred> : PredTrait<descr, pred> {
  string refusal = "constrain the parameters, or set `genVerifyDecl` and test them in Rust";
}
class NativeAttrTrait<string name, code extraAttrDeclaration = "", code extraAttrDefinition = "">
    : NativeTrait<name, "Attribute", extraAttrDeclaration, extraAttrDefinition>;
class ParamNativeAttrTrait<string prop, string params> : ParamNativeTrait<prop, params, "Attribute">;
class GenInternalAttrTrait<string prop> : GenInternalTrait<prop, "Attribute">;
class PredAttrTrait<string descr, Pred pred> : PredTrait<descr, pred> {
  string refusal = "constrain the parameters, or set `genVerifyDecl` and test them in Rust";
}
def MutableType : NativeTypeTrait<"IsMutable"> {
  let refusal = "a type cannot change once it is made; for a recursive one, give it a parameter that names the other";
}

// A named constructor: its parameters as `(ins "RustType":$name)`, its Rust body, and what it returns if not `Self`.
class NamedBuilder<string builderName, dag parameters, code rust, string returns = ""> {
  string name = builderName;
  string summary = "";
  dag dagParams = parameters;
  code body = rust;
  string returnType = returns;
}
class AttrOrTypeBuilder<string name, dag parameters, code rust, string returns = "">
    : NamedBuilder<name, parameters, rust, returns> {
  // This only means something to C++.
  bit hasInferredContextParam = 0;
}
class TypeBuilder<string name, dag parameters, code rust, string returns = "">
    : AttrOrTypeBuilder<name, parameters, rust, returns>;
class AttrBuilder<string name, dag parameters, code rust, string returns = "">
    : AttrOrTypeBuilder<name, parameters, rust, returns>;

// MLIR's builders have no name. Where a dag comes first, opsmith reads a class `X` of the prelude as `UnnamedX`.
class UnnamedAttrOrTypeBuilder<dag parameters, code bodyCode = "", string returnTypeStr = "">
    : AttrOrTypeBuilder<"", parameters, bodyCode, returnTypeStr>;
class UnnamedTypeBuilder<dag parameters, code bodyCode = "", string returnType = "">
    : TypeBuilder<"", parameters, bodyCode, returnType>;
class UnnamedAttrBuilder<dag parameters, code bodyCode = "", string returnType = "">
    : AttrBuilder<"", parameters, bodyCode, returnType>;
class AttrOrTypeBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
    : UnnamedTypeBuilder<parameters, bodyCode, returnType> {
  let hasInferredContextParam = 1;
}
class TypeBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilderWithInferredContext<parameters, bodyCode, returnType>;
class AttrBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilderWithInferredContext<parameters, bodyCode, returnType>;

class DefinitionPred<Dialect d, string name> : TestPred<"Definition"> { Dialect dialect = d; string text = name; }

class AttrOrTypeDef<string valueType, string name, list<Trait> defTraits, string baseCppClass> {
  // The name of the Rust type.
  string cppClassName = name # valueType;
  string description = "";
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
  string cppBaseClassName = baseCppClass;
  string storageClass = "";
  string storageNamespace = "";
  bit genStorageClass = 1;
  bit hasStorageCustomConstructor = 0;
  // This has no effect, and changing it is warned about.
  bit genAccessors = 1;
  // Prints each value once, as an alias that is named after the mnemonic.
  bit genMnemonicAlias = 0;
}

class TypeDef<Dialect dialect, string name, list<Trait> traits = [], string baseCppClass = "::mlir::Type">
    : DialectType<dialect, ?>, AttrOrTypeDef<"Type", name, traits, baseCppClass> {
  let predicate = DefinitionPred<dialect, cppClassName>;
  let cppType = dialect.cppNamespace # "::" # cppClassName;
  string typeName = "";
}

class AttrDef<Dialect dialect, string name, list<Trait> traits = [], string baseCppClass = "::mlir::Attribute">
    : DialectAttr<dialect, ?>, AttrOrTypeDef<"Attr", name, traits, baseCppClass> {
  let predicate = DefinitionPred<dialect, cppClassName>;
  let storageType = dialect.cppNamespace # "::" # cppClassName;
  let returnType = storageType;
  string cppType = storageType;
  string attrName = "";
}
class LocationAttrDef<Dialect dialect, string name, list<Trait> traits = []> : AttrDef<dialect, name,
    traits # [CppOnlyTrait<"IsLocation", "Attribute",
        "declare an `AttrDef`, and make it the metadata of a fused location">],
    "::mlir::LocationAttr">;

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
class AttrParameter<string type, string desc, string accessorType = ""> : AttrOrTypeParameter<type, desc, accessorType>;
class TypeParameter<string type, string desc, string accessorType = ""> : AttrOrTypeParameter<type, desc, accessorType>;
class OptionalParameter<string type, string desc = ""> : AttrOrTypeParameter<type, desc>;
class DefaultValuedParameter<string type, string value, string desc = ""> : AttrOrTypeParameter<type, desc> {
  let defaultValue = value;
}
class StringRefParameter<string desc = "", string value = ""> : DefaultValuedParameter<"String", value, desc>;
class APIntParameter<string desc> : AttrOrTypeParameter<"i64", desc>;
class APFloatParameter<string desc> : AttrOrTypeParameter<"f64", desc>;
class ArrayRefParameter<string arrayOf, string desc = ""> : AttrOrTypeParameter<"Vec<" # arrayOf # ">", desc>;
class OptionalArrayRefParameter<string arrayOf, string desc = ""> : OptionalParameter<"Vec<" # arrayOf # ">", desc>;
// The context owns every parameter, so these are as the plain ones.
class SelfAllocationParameter<string type, string desc> : AttrOrTypeParameter<type, desc>;
class ArrayRefOfSelfAllocationParameter<string arrayOf, string desc> : ArrayRefParameter<arrayOf, desc>;
// The attribute's own type, which is written after a colon. Left out, it is `value`, or `none` if any type will do.
class AttributeSelfTypeParameter<string desc, string derivedType = "Type", string typeBuilder = "">
    : DefaultValuedParameter<derivedType, typeBuilder, desc>;

class ArrayOfAttr<Dialect dialect, string name, string attrMnemonic, string eltName, list<Trait> traits = []>
    : AttrDef<dialect, name, traits> {
  let mnemonic = attrMnemonic;
  let parameters = (ins OptionalArrayRefParameter<eltName>:$value);
  let assemblyFormat = "`[` (`]`) : ($value^ `]`)?";
}

#endif
