//! What the mutator writes into specs.

pub const NUMBERS: &[&str] = &[
    "0", "0", "1", "1", "2", "3", "-1", "-2", "7", "8", "31", "32", "63", "64", "65", "128", "255", "256", "65535",
    "65536", "2147483648", "4294967295", "4294967296", "9223372036854775807", "-9223372036854775808", "0b10", "0x7f",
];

/// Names that Rust or the generated code has a use for.
pub const NAMES: &[&str] = &[
    "a", "b", "c", "x", "A", "B", "X", "self", "Self", "_", "__", "type", "crate", "super", "fn", "dyn", "gen", "build",
    "new", "ir", "cx", "op", "get", "getA", "set_a", "a_attr", "aB", "a_b", "2d", "ALL", "sym_name", "result", "value",
    "operandSegmentSizes", "Option", "u8", "register", "r#a", "a.b", "d.x", "d::X", "operand 0", "result 0", "",
];

/// Text that means something to Rust, Markdown, JSON or a terminal.
pub const MARKUP: &[&str] = &[
    "\\\"", "\\\\", "{", "}", "{0}", "*/", "/*", "//", "`", "``", "```", "```rust", "~~~", "|", "\\n", "\\n\\n", "\\t",
    "    ", "\\n    a", "\\n- ", "\\n1. ", "\\n> ", "\\n# ", "\\n===", "\\n---", "<b>", "<!--", "[a]", "[a]: b", "![",
    "](", "[a](https://a.example)", "https://", "&lt;", "*", "_", "\0", "\u{1b}", "\u{c}", "\u{85}", "\u{a0}", "é",
    "\u{202e}", "\u{2028}", "\u{2066}", "\u{feff}", "😀", "$", "#", " ",
];

/// Types and attributes in MLIR's syntax, defaults, and the types of parameters.
pub const VALUES: &[&str] = &[
    "i32", "i0", "ui64", "si8", "f32", "index", "tensor<4xf32>", "vector<[2]xi1>", "3 : i64", "-1 : i8", "1.5 : f32",
    "array<i64: 1, 2>", "[1, [2]]", "unit", "@f", "true", "false", "0", "-0", "1.0f", "1e999", "0x10", "1u", "300",
    "-9223372036854775808", "18446744073709551616", "{}", "{1, 2}", "\\\"s\\\"", "nullptr", "std::nullopt", "E::A",
    "A | B", "(1)", "u8", "i64", "f64", "bool", "int", "unsigned", "String", "Type", "Attr", "IntegerType", "Vec<u8>",
    "Vec<Type>", "Option<Attr>", "ArrayRef<int64_t>", "std::optional<bool>", "Vec<Vec<String>>", "Option<Option<u8>>",
    "Element", "Each", "Rank", "Width", "Value", "Len", "SameType", "Integer", "Vector", "Read", ",", "|",
];

pub const RUST: &[&str] = &[
    "$_self", "$Self", "$opsmith::f", "$D::f", "$0", "$1", "$_builder", "$_loc", "Ok(())", "loop {}", "a::b", "Value",
    "&str", "&'a [u8]", "&mut Ir", "&Context", "impl Fn()", "Self", "()", "_", "dyn A + B", "m!()", "|a| a", "a; b",
    "let a = 1;", "#![a]", "#[a] b", "/// a\\n", "//! a\\n", "if a {} else {}", "{} - 1", "a..", "return", "struct A;",
    "fn a(self) {}", "fn a();", "pub fn a<T>(&self, (b, c): T) -> u8 where T: A { 1 }", "const A: u8 = 1;",
    "const A: u8;", "type A = u8;", "impl A for $Self {}", "use a::*;", "mod a;", "macro a() {}", "become a",
    "builtin # a()", "element($_self)", "with_element($_self, i1)", "complex(element_or_self($_self))",
];

pub const FORMAT: &[&str] = &[
    "attr-dict", "attr-dict-with-keyword", "prop-dict", "operands", "results", "regions", "successors", "params",
    "type(", "functional-type(", "qualified(", "ref(", "custom<A>(", "oilist(", "struct(", "(", ")", ")?", ") : (", "^",
    ",", "|", "`a`", "`,`", "`:`", "`<`", "`>`", "`(`", "`)`", "``", "` `", "`\\\\n`", "\\\"a\\\"",
];

/// C++, in which each `@` stands for more of it.
pub const CPP: &[&str] = &[
    "$_self", "$_op", "$a", "$b", "$_builder", "a", "true", "false", "0", "1", "-1", "32", "9223372036854775807",
    "ShapedType::kDynamic", "(@)", "!@", "-@", "@ && @", "@ || @", "@ == @", "@ != @", "@ < @", "@ >= @", "@ > @",
    "@ + @", "@ - @", "@ * @", "@ ? @ : @", "@[@]", "{@, @}", "ArrayRef<int64_t>({@, @})", "isa<IntegerType>(@)",
    "isa<VectorType, TupleType>(@)", "isa<StringAttr>(@)", "isa<d::XType>(@)", "cast<ShapedType>(@)",
    "cast<VectorType>(@)", "cast<IntegerType>(@)", "cast<IntegerAttr>(@)", "cast<ArrayAttr>(@)", "cast<TypeAttr>(@)",
    "cast<DenseI64ArrayAttr>(@)", "cast<TupleType>(@).getTypes()", "static_cast<int>(@)", "getElementTypeOrSelf(@)",
    "@.getType()", "@.getElementType()", "@.getRank()", "@.getShape()", "@.getDimSize(@)", "@.getNumElements()",
    "@.getWidth()", "@.getValue()", "@.getInt()", "@.size()", "@.empty()", "@.front()", "@.back()", "@.asArrayRef()",
    "@.isF32()", "@.isInteger(@)", "@.isSignlessInteger(@)", "@.hasRank()", "@.hasStaticShape()", "@.isNegative()",
    "@.sge(@)", "@.getOperand(@)", "@.getResult(@)", "@.getNumOperands()", "@.clone(@)", "@.getIntegerType(@)",
    "IntegerType::get(@, @)", "VectorType::get({@}, @)", "all_of(@, [](auto a) { return @; })", "is_sorted(@)",
    "any_of(@, [&](Type a) { return @; })", "is_contained(@, @)", "all_equal({@, @})", "std::equal_to<>()(@, @)",
    "hasNItems(@, @)", "hasNItemsOrMore(@, @)", "APInt(@, @)", "cast<ShapedType>($_self).getRank() > @",
    "cast<IntegerAttr>($_self).getInt() < @", "cast<ShapedType>($_self).getDimSize(@) == @",
];

/// Expressions by their type. `I`, `S`, `L` and `G` after an `@` stand for an int, a string, a list of ints and a dag,
/// and `=` for another of the same type.
pub const OPERATORS: &[(&str, &[&str])] = &[
    ("", &["?", "!if(@I, @=, @=)", "!cond(@I: @=, @I: @=)", "!head([@=])", "[@=, @=][@I]", "!foldl(@=, @L, a, b, a)"]),
    ("int", &[
        "!add(@I, @I)", "!sub(@I, @I)", "!mul(@I, @I)", "!div(@I, @I)", "!shl(@I, @I)", "!sra(@I, @I)", "!srl(@I, @I)",
        "!xor(@I, @I)", "!not(@I)", "!logtwo(@I)", "!size(@S)", "!size(@G)", "!empty(@L)", "!find(@S, @S, @I)",
        "!eq(@S, @S)", "!lt(@I, @I)", "!match(@S, @S)", "!isa<Pred>(@G)", "!exists<Pred>(@S)", "!initialized(@I)",
        "!cast<bits<3>>(@I)", "!cast<bits<70>>(@I){69...2}", "{@I, 0b1}", "!getdagarg<int>(@G, @I)",
    ]),
    ("string", &[
        "@S # @S", "@S # @I", "!substr(@S, @I, @I)", "!subst(@S, @S, @S)", "!toupper(@S)", "!interleave(@L, @S)",
        "!repr(@G)", "!cast<string>(@I)", "!getdagname(@G, @I)", "!getdagopname(@G)", "NAME",
    ]),
    ("list", &[
        "!listconcat(@=, @=)", "@= # @=", "!tail(@=)", "!listremove(@=, @=)", "!listflatten([@=, @=])", "@=[1...0]",
        "!foreach(a, @=, a)", "!filter(a, @=, @I)", "!listsplat(!head(@=), 3)", "@=[@L]",
    ]),
    ("dag", &[
        "!con(@G, @G)", "!setdagop(@G, outs)", "!setdagarg(@G, @I, @S)", "!setdagname(@G, @I, @S)", "(@G @G)",
        "!dag(ins, @L, [@S])", "!setdagopname(@G, @S)", "!foreach(a, @G, a)",
    ]),
];

/// Statements, in which `@=` stands for another.
pub const STATEMENTS: &[&str] = &[
    "foreach i = @L in { @= }", "foreach i = 0...1 in @=", "if @I then { @= } else { @= }", "let summary = @S in @=",
    "multiclass M<int a = @I> { @= } defm N : M;", "defset list<Op> s = { @= }", "defvar v = @L; @=",
    "deftype T = list<int>; @=", "assert @I, @S; @=", "dump @S; @=", "\n#ifdef A\n@=\n#else\n@=\n#endif\n",
    "class C<int a, string b = @S> { bits<4> c; let c{1...0} = a; field int d = c{@I}; } def : C<@I, b = @S>; @=",
];
