use std::path::Path;

use super::declarations::Declarations;

fn read(code: &str) -> Declarations {
    let mut found = Declarations::default();
    found.read(code, Path::new("a.h"));
    found
}

#[test]
fn classes_are_found_in_namespaces_and_macros() {
    let found = read(
        r#"namespace a::b { struct Other { char c = '{'; };
        class Base : public Type {};
        class Box : public ::mlir::Type::TypeBase<Box, b::Base, Storage, ShapedType::Trait> {
          static constexpr StringLiteral name = "b.box"; Type getHeld() const; Type with(int n);
        };
        #define PLAIN(C, N) \
          class C : public Type::TypeBase<C, Type, TypeStorage> { static constexpr StringLiteral name = N; }
        PLAIN(Key, "b.key");
        } class Outer : public Type {};"#,
    );
    let classes: Vec<_> = found.classes.iter().map(|it| (&*it.path, &*it.base, it.name.as_deref())).collect();
    let expected = [
        ("a::b::Base", "Type", None),
        ("a::b::Box", "Base", Some("b.box")),
        ("a::b::Key", "Type", Some("b.key")),
        ("Outer", "Type", None),
    ];
    assert_eq!(classes, expected);
    assert_eq!(found.classes[1].interfaces, ["ShapedType"]);
    assert_eq!(found.classes[1].type_accessors, ["getHeld"]);
}

#[test]
fn only_definitions_of_one_type_or_attribute_are_functions() {
    let found = read(
        "namespace a { bool declared(Type t); inline bool f(const ::mlir::Type &t) { return true; }
        bool two(Type a, Type b) { return true; } int n(int i) { return i; } }
        bool a::g(IntegerAttr value) { return false; }",
    );
    let functions: Vec<_> = found.functions.iter().map(|it| (&*it.path, &*it.class, &*it.parameter)).collect();
    assert_eq!(functions, [("a::f", "::mlir::Type", "t"), ("a::g", "IntegerAttr", "value")]);
}

#[test]
fn what_lies_too_deep_is_passed_over() {
    let class = |name| format!("class {name} : Type {{}};");
    let found =
        read(&format!("{}{}{}{}", "namespace a {".repeat(40), class("A"), "}".repeat(40), class("B").repeat(1100)));
    assert_eq!(found.classes.iter().map(|it| &*it.path).collect::<Vec<_>>(), ["B"; 1000]);
}

#[test]
fn broken_code_declares_nothing() {
    let texts = [
        "}}{",
        "class A : TypeBase {",
        "bool f(Type t",
        "( {",
        "'",
        "'é'",
        "\"",
        "#define TypeBase\nTypeBase",
        "#define",
    ];
    for code in texts {
        assert!(!Declarations::default().read(code, Path::new("a.h")), "{code}");
    }
}
