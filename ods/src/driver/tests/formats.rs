//! Formats whose text could not be read back.

use super::messages;

#[test]
fn two_colons_cannot_follow_a_symbol() {
    let found = |format: &str| {
        let arguments = "let arguments = (ins SymbolRefAttr:$s, OptionalAttr<I8Attr>:$n);";
        messages(&format!("def X : Op<D, \"x\"> {{ {arguments} let assemblyFormat = [{{\n{format} attr-dict }}]; }}"))
    };
    let refusal = "error[E0510]: the parser takes two `:` after a symbol as the start of a nested one";
    assert_eq!(found("$s `:` `:` $n"), [format!("3:8 {refusal}")]);
    assert_eq!(found("$s (`:` `:` $n^)?"), [format!("3:5 {refusal}")]);
    assert_eq!(found("$s `:` $n `:`"), [format!("3:11 {refusal}")]);
    assert_eq!(found("`:` `:` $s `:` `(` $n `)` `:`"), [""; 0]);
}
