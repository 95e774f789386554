//! Parsing and printing ops through the library.

use opsmith::builtin::ModuleOp;
use opsmith::{Builder, Ir, Op, ParseOptions, PrintOptions, Registry};

/// The limits that docs/limits.md promises.
const MAX_NESTING: usize = 200;
const MAX_REGION_NESTING: usize = 256;

fn new_ir() -> Ir {
    let mut registry = Registry::new();
    crate::syntax::register(&mut registry);
    Ir::new(&registry)
}

fn parse(ir: &mut Ir, text: &str) -> Result<Op, String> {
    ir.parse_with(text, &ParseOptions::new().allow_unregistered_dialects(true)).map_err(|errors| errors.to_string())
}

#[test]
fn a_failed_parse_leaves_nothing() {
    let text = r#"%v = "x.op"(%late) : (index) -> index
        syntax.func @f(%a: index) { let (%b = %a) -> index { syntax.index[%c] } jump ^b(%a : index) ^b(%c: index): yield }
        %late = "x.op"() ({ "x.op"(%v) : (index) -> () }, {}) : () -> index"#;
    // The last text parses whole, and then fails to verify.
    for end in 1..=text.len() {
        let mut ir = new_ir();
        let error = parse(&mut ir, &text[..end]).unwrap_err();
        assert_eq!(error.contains("does not dominate"), end == text.len(), "{error}");
        // Erased slots are reused, so a new op gets a small index only if no op was left behind.
        let made: Vec<String> =
            (0..16).map(|_| format!("{:?}", *ModuleOp::build(&mut Builder::new(&mut ir), None))).collect();
        assert!((1..=16).all(|index| made.contains(&format!("op{index}"))), "{made:?} after {error}");
    }
}

#[test]
fn a_nested_op_prints_with_the_names_around_it() {
    let ir = &mut new_ir();
    let text = r#"syntax.func @f(%a: i1) { %b = "x.op"(%a) {m = affine_map<() -> (1)>} : (i1) -> i1  yield %b : i1 }"#;
    let ops: Vec<Op> = parse(ir, text).unwrap().walk(ir).collect();
    assert_eq!(ops[2].display(ir).to_string(), r#"%0 = "x.op"(%arg0) {m = affine_map<() -> (1)>} : (i1) -> i1"#);
    assert_eq!(format!("{:?}", ops[3].display(ir)), "syntax.yield %0 : i1");
    let located = PrintOptions::new().generic(true).debug_info(true);
    assert_eq!(
        ops[3].display(ir).with_options(located).to_string(),
        r#""syntax.yield"(%0) : (i1) -> () loc("<text>":1:84)"#
    );
}

#[test]
fn invalid_ir_prints_in_the_generic_form() {
    let ir = &mut new_ir();
    let module = ir.parse_with(r#""syntax.index"() : () -> ()"#, &ParseOptions::new().verify(false)).unwrap();
    assert_eq!(
        module.display(ir).to_string(),
        "\"builtin.module\"() ({\n  \"syntax.index\"() : () -> ()\n}) : () -> ()\n"
    );
}

#[test]
fn the_deepest_regions_fit_a_small_stack() {
    let attr = format!("{}1{}", "[".repeat(MAX_NESTING - 2), "]".repeat(MAX_NESTING - 2));
    let core = format!(r#""x.op"() {{a = {attr}}} : () -> ()"#);
    let check = move || {
        for (open, close) in [
            ("builtin.module {\n", "}\n"),
            ("\"x.op\"() ({\n", "}) : () -> ()\n"),
            ("syntax.func @f() {\n", "yield }\n"),
            ("syntax.let () {\n", "}\n"),
        ] {
            let nest =
                |depth: usize| format!("module {{\n{}{core}{}}}", open.repeat(depth - 1), close.repeat(depth - 1));
            let ir = &mut new_ir();
            let module = parse(ir, &nest(MAX_REGION_NESTING)).unwrap();
            for options in [PrintOptions::new(), PrintOptions::new().generic(true)] {
                let printed = module.display(ir).with_options(options).to_string();
                let again = parse(ir, &printed).unwrap();
                assert!(again.display(ir).with_options(options).to_string() == printed);
            }
            let (line, column) = (MAX_REGION_NESTING + 1, open.len() - 1);
            let refusal = format!("<text>:{line}:{column}: error: regions may nest at most {MAX_REGION_NESTING} deep");
            assert_eq!(parse(ir, &nest(MAX_REGION_NESTING + 1)), Err(refusal));
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn regions_built_too_deep_are_not_written() {
    let ir = &mut new_ir();
    let top = ModuleOp::build(&mut Builder::new(ir), Some("top"));
    let mut inner = top;
    for _ in 0..MAX_REGION_NESTING {
        let body = inner.body(ir);
        inner = ModuleOp::build(&mut Builder::at_end(ir, body), None);
    }
    let mut written = Vec::new();
    let error = top.display(ir).write_to(&mut written).unwrap_err();
    assert_eq!(
        (error.to_string(), written),
        (format!("regions may nest at most {MAX_REGION_NESTING} deep"), Vec::new())
    );
    assert!(top.display(ir).to_string().contains("{<<NESTED TOO DEEPLY>>}"));
}
