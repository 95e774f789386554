//! What specs and IR are put together from.

/// Declarations that a spec gets if it names them.
pub const SHARED: &[(&str, &str)] = &[
    ("Mode", r#"def Mode : I32EnumAttr<"Mode", "m", [I32EnumAttrCase<"A", 0, "a">, I32EnumAttrCase<"Z", 1, "z z">, I32EnumAttrCase<"I", 2, "i32">]>;"#),
    ("Flags", r#"def FlagB : I32BitEnumAttrCaseBit<"b", 0>; def FlagY : I32BitEnumAttrCaseBit<"y", 1>;
        def Flags : I32BitEnumAttr<"Flags", "f", [I32BitEnumAttrCaseNone<"none">, FlagB, FlagY, I32BitEnumAttrCaseBit<"q", 2, "q-q">, I32BitEnumAttrCaseGroup<"all", [FlagB, FlagY]>]> { let printBitEnumPrimaryGroups = 1; }"#),
    ("Commas", r#"def Commas : I32BitEnumAttr<"Commas", "c", [I32BitEnumAttrCaseBit<"c", 0>, I32BitEnumAttrCaseBit<"to", 1>]> { let separator = ", "; }"#),
    ("ModeAttr", r#"def ModeAttr : EnumAttr<D, Mode, "mode">;"#),
    ("FlagsAttr", r#"def FlagsAttr : EnumAttr<D, Flags, "flags"> { let assemblyFormat = "`<` $value `>`"; }"#),
    ("Counted", r#"def Counted : AttrDef<D, "Counted"> { let mnemonic = "counted"; let assemblyFormat = "(`<` $n^ `>`)?"; let parameters = (ins DefaultValuedParameter<"u8", "0">:$n); }"#),
    ("Wide", r#"def Wide : Type<AnyInteger.predicate>, BuildableType<"i32">;"#),
    ("Boxed", r#"def Boxed : TypeDef<D, "Boxed"> { let mnemonic = "boxed"; let assemblyFormat = "(`<` $t^ `>`)?"; let parameters = (ins OptionalParameter<"Type">:$t); }"#),
];

pub const LITERALS: &[&str] = &[
    ",", "a", "b", "c", "to", ":", "=", "(", ")", "[", "]", "<", ">", "{", "}", "->", "-", "*", "+", "?", "|", "...",
    "", " ", "\\n", "index", "unit", "module", "loc", "attributes", "x", "true", "i32", "none", "dense", "d.end", "p0",
];

/// What a format is edited with.
pub const ELEMENTS: &[&str] = &[
    " attr-dict ", " prop-dict ", " operands ", " results ", " regions ", " successors ", " params ", "type(", "ref(",
    "qualified(", "functional-type(", "custom<A>(", "oilist(", "struct(", "(", ")", ")?", ") : (", "^", ",", "|", "`",
    " `,` ", " $p0 ", " $p1 ", "\"a\"",
];

/// What IR is edited with.
pub const TOKENS: &[&str] = &[
    " ", "\n", ",", ":", "=", "(", ")", "[", "]", "<", ">", "{", "}", "{}", "<{}>", "->", "-", "|", "a", "b", " %v0",
    ", %v0", "#1", " ^bb1", "i32", ", i32", " 1", "300", "0x10", "1.5", "\"s\"", "@f", "!x.t", "#x.a", "{p0}", "{p1 = 1}",
    "{operandSegmentSizes = array<i32: 9>}", " attributes ", " loc(unknown)", "p0 = ",
];

/// The types of the values `%v0`, `%v1` and so on.
pub const TYPES: &[&str] = &["i32", "f32", "index", "!x.t", "() -> ()", "tensor<2xi32>", "i1", "complex<f32>", "!d.boxed", "!d.boxed<i1>"];

/// Type constraints, each with the positions of its values in [`TYPES`].
pub const CONSTRAINTS: &[(&str, &[usize])] = &[
    ("I32", &[0]), ("AnyType", &[0, 1, 3, 4, 5, 6, 7]), ("AnyType", &[0, 5]), ("Index", &[2]), ("AnyTensor", &[5]),
    ("AnyInteger", &[0, 6]), ("FunctionType", &[4]), ("Complex<F32>", &[7]), ("Boxed", &[8, 9]),
    ("Wide", &[0, 6]),
];

/// Attribute constraints, each with a default and values.
pub const ATTRS: &[(&str, &str, &[&str])] = &[
    ("UnitAttr", "", &["unit"]),
    ("I32Attr", "0", &["0 : i32", "-7 : i32"]),
    ("UI8Attr", "255", &["255 : ui8", "1 : ui8"]),
    ("I1Attr", "", &["true", "false"]),
    ("IndexAttr", "1", &["1 : index", "-1 : index"]),
    ("APIntAttr", "", &["1 : i64", "1 : i128", "true"]),
    ("F32Attr", "1.5", &["1.5 : f32", "0x7FC00000 : f32", "-0.0 : f32"]),
    ("F64Attr", "0.0", &["0.0", "-0.0", "1.0e+308"]),
    ("BoolAttr", "true", &["true", "false"]),
    ("StrAttr", r#"\"s\""#, &["\"s\"", "\"s\" : i8", "\"\"", "\"\\0A\\22\""]),
    ("SymbolNameAttr", "", &["\"name\"", "\"\"", "\"a b\"", "\"s\" : i8"]),
    ("FlatSymbolRefAttr", "", &["@f", "@\"a b\""]),
    ("SymbolRefAttr", "", &["@f", "@f::@g"]),
    ("TypeAttr", "", &["index", "() -> ()", "!x.t", "() -> !x.t"]),
    ("TypeAttrOf<Boxed>", "", &["!d.boxed", "!d.boxed<i1>"]),
    ("ArrayAttr", "{}", &["[]", "[1]"]),
    ("I64ArrayAttr", "{1}", &["[]", "[1]", "[1, 2]"]),
    ("DictionaryAttr", "", &["{}", "{k}"]),
    ("DenseI64ArrayAttr", "{}", &["array<i64>", "array<i64: 1, 2>"]),
    ("DenseBoolArrayAttr", "", &["array<i1>", "array<i1: true>"]),
    ("DenseF32ArrayAttr", "", &["array<f32: 1.5, 0x7F800000>"]),
    ("ElementsAttr", "", &["dense<1> : tensor<2xi8>", "sparse<0, 1> : tensor<2xi8>"]),
    ("AffineMapAttr", "", &["affine_map<(d0) -> (d0)>"]),
    ("LocationAttr", "", &["loc(unknown)", "loc(\"a\":1:2)"]),
    ("AnyAttr", "", &["unit", "\"s\"", "#x.a", "3", "i1", "{}", "[]", "@f", "1.0", "loc(unknown)", "#x.a<1> : i1", "() -> ()", "true"]),
    ("Mode", "Mode::A", &["0 : i32", "1 : i32", "2 : i32"]),
    ("Flags", "Flags::none", &["0 : i32", "1 : i32", "3 : i32", "4 : i32", "7 : i32"]),
    ("Commas", "", &["0 : i32", "1 : i32", "3 : i32"]),
    ("ModeAttr", "Mode::A", &["#d<mode a>", "#d<mode \"z z\">", "#d<mode i32>"]),
    ("FlagsAttr", "Flags::none", &["#d.flags<none>", "#d.flags<b|y>", "#d.flags<y>"]),
    ("Counted", "", &["#d.counted", "#d.counted<2>"]),
];

/// Parameters, each with whether it may be left out, and values.
pub const PARAMETERS: &[(&str, bool, &[&str])] = &[
    ("\"int\"", false, &["0", "-4"]),
    ("\"u8\"", false, &["255", "0x10"]),
    ("\"bool\"", false, &["true", "false"]),
    ("\"double\"", false, &["0.5", "0x7FF0000000000000", "-0.0", "1"]),
    ("\"f32\"", false, &["0.1", "0x7FC00001"]),
    ("StringRefParameter<>", false, &["\"a>\\22\"", "\"\""]),
    ("\"Type\"", false, &["index", "!x.t", "() -> ()", "() -> !x.t"]),
    ("\"Attribute\"", false, &["unit", "\"s\"", "1", "#x.a", "@f", "[]", "{}", "1.0 : f32"]),
    ("\"IntegerAttr\"", false, &["1", "1 : i8", "true"]),
    ("Boxed", false, &["!d.boxed", "<i1>", "!d.boxed<i1>"]),
    ("Counted", false, &["#d.counted", "<2>"]),
    ("ModeAttr", false, &["a", "#d<mode \"z z\">"]),
    ("EnumParameter<Mode>", false, &["a", "\"z z\"", "i32"]),
    ("EnumParameter<Flags>", false, &["none", "b", "b | y", "all", "\"q-q\" | b"]),
    ("EnumParameter<Commas>", false, &["c", "c, to", "\"\""]),
    ("ArrayRefParameter<\"int\">", false, &["1, 2", "1", ""]),
    ("ArrayRefParameter<\"Type\">", false, &["i1, !x.t", "() -> ()", ""]),
    ("\"Vec<Vec<u8>>\"", false, &["1, 2", "[1], []", ""]),
    ("OptionalArrayRefParameter<\"int\">", true, &["1, 2", ""]),
    ("OptionalArrayRefParameter<\"Attribute\">", true, &["1, \"s\"", "[]", ""]),
    ("OptionalParameter<\"Type\">", true, &["i1", "!x.t", "() -> ()", ""]),
    ("OptionalParameter<\"Attribute\">", true, &["unit", "1", "\"s\"", "{}", ""]),
    ("\"Option<u8>\"", true, &["0", ""]),
    ("\"Option<String>\"", true, &["\"\"", "\"s\"", ""]),
    ("DefaultValuedParameter<\"int\", \"3\">", true, &["3", "-1", ""]),
    ("DefaultValuedParameter<\"f64\", \"0.0\">", true, &["0.0", "-0.0", ""]),
    ("DefaultValuedParameter<\"bool\", \"true\">", true, &["true", "false", ""]),
    ("DefaultValuedParameter<\"Vec<u8>\", \"{1}\">", true, &["1", "2, 3", ""]),
    ("DefaultValuedParameter<\"Mode\", \"Mode::A\">", true, &["a", "i32", ""]),
];

/// Traits, in which each `@` stands for the name of a part.
pub const TRAITS: &[&str] = &[
    "SameOperandsAndResultType", "SameTypeOperands", "AllTypesMatch<[@, @]>", "AllTypesMatch<[@, @, @]>",
    "TypesMatchWith<\"m\", @, @, \"$_self\">", "TypesMatchWith<\"m\", @, @, \"element_or_self($_self)\">",
    "OptionalTypesMatchWith<\"m\", @, @, \"with_element($_self, i1)\">", "RangedTypesMatchWith<\"m\", @, @, \"$_self\">",
    "TypesMatchWith<\"m\", @, @, \"element($_self)\">", "TypesMatchWith<\"m\", @, @, \"complex($_self)\">",
    "FirstAttrDerivedResultType", "SingleBlock", "SingleBlock, NoTerminator", "SingleBlockImplicitTerminator<\"End\">",
    "IsolatedFromAbove", "NoRegionArguments", "AsmDefaultDialect<\"d\">", "AsmResultNames<[\"n\"]>",
];

pub const REGIONS: &[&str] = &[
    "{}", "{\nd.end\n}", "{\n^bb0:\n}", "{\n^bb0(%a: i1):\nd.end\n}", "{\nd.end {k}\n}", "{\nd.end\n^bb1:\nd.end\n}",
    "{\n\"x.y\"() : () -> ()\n}", "{\n\"x.y\"() : () -> ()\nd.end\n}", "{\nd.end %v0\n}",
];

/// What follows an op that is no terminator.
pub const NEXT_OPS: &[&str] = &["d.end", "\"x.y\"() : () -> ()", "%n:2 = \"x.y\"() : () -> (i1, i1)", "module {\n}\nd.end"];
