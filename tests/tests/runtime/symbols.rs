//! Inserting, renaming and erasing symbols.

use opsmith::{Ident, Ir, Mapping, Op, ParseOptions, Registry, SymbolOp, SymbolTables};

/// The module, and the symbols within it in the order of the text.
fn parse(text: &str) -> (Ir, Op, Vec<SymbolOp>) {
    let mut registry = Registry::new();
    opsmith_dialects::register_all(&mut registry);
    let mut ir = Ir::new(&registry);
    let module = ir.parse_with(text, &ParseOptions::new().allow_unregistered_dialects(true)).unwrap();
    let symbols = module.walk(&ir).filter_map(|op| ir.cast(op)).collect();
    (ir, module, symbols)
}

const LIBRARY: &str = "module {
  module @library {
    func.func nested @f(tensor<1xi8, @f>)
    func.func @g(%arg0: tensor<1xi8, @f>) {
      call @f(%arg0) : (tensor<1xi8, @f>) -> ()
      return
    }
  }
  func.func @f() attributes {my.list = [{deep = @library::@f}, @f, @library]} {
    return
  }
}
";

#[test]
fn renaming_follows_paths_and_leaves_namesakes() {
    let (mut ir, module, symbols) = parse(LIBRARY);
    let users: Vec<&str> = symbols[1].users(&ir).into_iter().map(|op| op.name(&ir)).collect();
    assert_eq!(users, ["func.func", "func.func", "func.call", "func.func"]);
    ir.rename_symbols(&[(symbols[0], Ident::new(&ir, "lib")), (symbols[1], Ident::new(&ir, "new"))]).unwrap();
    ir.verify(module).unwrap();
    let (inner, outer) = LIBRARY.split_at(LIBRARY.find("  func.func @f()").unwrap());
    let expected = inner.replace("@f", "@new") + &outer.replace("::@f", "::@new");
    assert_eq!(module.display(&ir).to_string(), expected.replace("@library", "@lib"));
}

#[test]
fn a_renaming_that_fails_changes_nothing() {
    for (user, name, message) in [
        ("", "g", "cannot be renamed to 'g', which is taken"),
        (r#""my.op"() {a = distinct[0]<@f>} : () -> ()"#, "h", "the attribute that holds it cannot be rebuilt"),
        (r#""my.op"() ({ "my.op"() {a = @f} : () -> () }) : () -> ()"#, "h", "may be a symbol table"),
    ] {
        let (mut ir, module, symbols) =
            parse(&format!("func.func private @f() func.func private @g() attributes {{my.f = @f}} {user}"));
        let before = module.display(&ir).to_string();
        let error = ir.rename_symbol(symbols[0], name).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert_eq!(module.display(&ir).to_string(), before);
    }
}

#[test]
fn only_a_symbol_without_other_users_is_erased() {
    let (mut ir, module, symbols) = parse(LIBRARY);
    assert!(ir.erase_symbol(symbols[0]).unwrap_err().to_string().contains("while it is referred to"));
    ir.erase_symbol(symbols[3]).unwrap();
    ir.erase_symbol(symbols[0]).unwrap();
    assert_eq!(module.display(&ir).to_string(), "module {\n}\n");
}

#[test]
fn an_inserted_symbol_gets_a_free_name() {
    let (mut ir, module, symbols) = parse("func.func private @f() func.func private @f_1()");
    let mut tables = SymbolTables::new();
    for expected in ["f_0", "f_2"] {
        let copy = ir.clone_op(symbols[0], &mut Mapping::new());
        let name = tables.insert(&mut ir, module, copy);
        assert_eq!((name.as_str(&ir), tables.lookup(&ir, module, name)), (expected, Some(copy)));
    }
    assert_eq!(tables.insert(&mut ir, module, symbols[0]).as_str(&ir), "f");
    ir.verify(module).unwrap();
}
