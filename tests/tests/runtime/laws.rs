//! The laws of algebra and the conditions of speculation, in a spec that was never compiled.

use opsmith::{GreedyOutcome, Ir, LoadOptions, Patterns, Registry};

fn ring_ir() -> Ir {
    let mut registry = Registry::new();
    registry.load_text("laws.td", include_str!("laws.td"), &LoadOptions::new()).unwrap();
    Ir::new(&registry)
}

/// What `%r` comes to: `x`, `y`, a constant, or the name of the op that stays. `$` in `ops` stands for `ty`.
fn folded(ty: &str, ops: &str) -> String {
    let mut ir = ring_ir();
    let text = format!("%x, %y = unrealized_conversion_cast to $, $ {ops}");
    let module = ir.parse(&text.replace('$', ty)).unwrap();
    let block = module.regions(&ir)[0].entry(&ir).unwrap();
    let (sources, end) = (block.first_op(&ir).unwrap(), block.last_op(&ir).unwrap());
    let result = end.results(&ir)[0];
    let mut user = opsmith::OpState::new(&ir, opsmith::OpKind::new(&ir, "test.use"));
    user.add_operands([result, sources.results(&ir)[0]]);
    let user = opsmith::Builder::at_end(&mut ir, block).create(user);
    let outcome: GreedyOutcome = ir.apply_patterns(module, &Patterns::new());
    assert!(outcome.converged, "{ops}");
    let value = user.operands(&ir)[0];
    match (sources.results(&ir).iter().position(|&it| it == value), value.constant(&ir)) {
        (Some(position), _) => ["x", "y"][position].to_owned(),
        (_, Some(constant)) => constant.display(&ir).to_string(),
        _ => value.defining_op(&ir).unwrap().name(&ir).to_owned(),
    }
}

#[test]
fn a_special_operand_folds() {
    let cases = [
        ("i8", "0", "add %x, %c", "x"),
        ("i8", "0", "add %c, %x", "x"),
        ("i8", "1", "add %x, %c", "ring.add"),
        ("i8", "0", "sub %x, %c", "ring.sub"),
        ("f32", "0.0", "add %x, %c", "x"),
        ("f32", "-0.0", "add %x, %c", "ring.add"),
        ("i1", "1", "mul %c, %y", "y"),
        ("i200", "0", "mul %c, %x", "0 : i200"),
        ("vector<2xi8>", "dense<1>", "mul %x, %c", "x"),
        ("vector<2xi8>", "dense<[1, 0]>", "mul %x, %c", "ring.mul"),
        ("f16", "0.0", "pow %x, %c", "1.000000e+00 : f16"),
        ("i8", "0", "pow %c, %x", "ring.pow"),
        ("i8", "-128", "pow %c, %x", "-1 : i8"),
        ("i8", "127", "max %x, %c", "127 : i8"),
        ("f32", "0xFF800000", "max %x, %c", "x"),
        ("f32", "0x7F800000", "max %x, %c", "ring.max"),
        ("f32", "0x7FC00000", "max %x, %c", "x"),
        ("f32", "0x7FA00000", "max %x, %c", "ring.max"),
    ];
    for (ty, constant, op, expected) in cases {
        assert_eq!(
            folded(ty, &format!("%c = ring.const {constant} : $ %r = ring.{op} : $")),
            expected,
            "{op}, {constant}"
        );
    }
}

#[test]
fn a_constant_is_made_only_where_there_is_one() {
    let cases = [
        ("i1", "false"),
        ("tensor<2xf32>", "dense<0.000000e+00> : tensor<2xf32>"),
        ("tensor<?xf32>", "ring.sub"),
        ("f8E8M0FNU", "ring.sub"),
        ("i5000", "ring.sub"),
        ("index", "ring.sub"),
    ];
    for (ty, expected) in cases {
        assert_eq!(folded(ty, "%r = ring.sub %x, %x : $"), expected, "{ty}");
    }
}

#[test]
fn an_op_undoes_another() {
    let cases = [
        ("%t = ring.add %x, %y : $ %r = ring.sub %t, %y : $", "x"),
        ("%t = ring.add %x, %y : $ %r = ring.sub %t, %x : $", "y"),
        ("%t = ring.add %x, %y : $ %r = ring.sub %y, %t : $", "ring.sub"),
        ("%t = ring.sub %x, %y : $ %r = ring.add %y, %t : $", "x"),
        ("%t = ring.sub %x, %y : $ %r = ring.add %t, %x : $", "ring.add"),
        ("%t = ring.wrap %x : $ to f32 %r = ring.unwrap %t : f32 to $", "x"),
        ("%t = ring.wrap %x : $ to f32 %r = ring.unwrap %t : f32 to i1", "ring.unwrap"),
        ("%r = ring.wrap %y : $ to $", "y"),
        ("%r = ring.wrap %y : $ to i1", "ring.wrap"),
    ];
    for (ops, expected) in cases {
        assert_eq!(folded("i8", ops), expected, "{ops}");
    }
}

#[test]
fn an_op_is_speculated_where_its_condition_is_known() {
    let start = "%x, %t, %d, %u, %one = unrealized_conversion_cast to i8, tensor<2x3xf32>, tensor<?xf32>, tensor<*xf32>, tensor<1xf32>
        %0 = ring.const 0 : i8  %1 = ring.const 1 : i8  %2 = ring.const 2 : i8  %minus = ring.const -1 : i8
        %twos = ring.const dense<2> : vector<2xi8>  %mixed = ring.const dense<[1, 0]> : vector<2xi8>";
    let cases = [
        (r#""ring.div"(%2) : (i8) -> ()"#, true),
        (r#""ring.div"(%0) : (i8) -> ()"#, false),
        (r#""ring.div"(%x) : (i8) -> ()"#, false),
        (r#""ring.div"(%twos) : (vector<2xi8>) -> ()"#, true),
        (r#""ring.div"(%mixed) : (vector<2xi8>) -> ()"#, false),
        (r#""ring.pick"(%t, %1, %2) : (tensor<2x3xf32>, i8, i8) -> ()"#, true),
        (r#""ring.pick"(%t, %2, %1) : (tensor<2x3xf32>, i8, i8) -> ()"#, false),
        (r#""ring.pick"(%t, %1) : (tensor<2x3xf32>, i8) -> ()"#, false),
        (r#""ring.pick"(%d, %0) : (tensor<?xf32>, i8) -> ()"#, false),
        (r#""ring.pick"(%one) : (tensor<1xf32>) -> ()"#, true),
        (r#""ring.measure"(%t, %1) : (tensor<2x3xf32>, i8) -> ()"#, true),
        (r#""ring.measure"(%t, %2) : (tensor<2x3xf32>, i8) -> ()"#, false),
        (r#""ring.measure"(%u, %0) : (tensor<*xf32>, i8) -> ()"#, false),
        (r#""ring.repeat"(%0) ({ "ring.div"(%2) : (i8) -> () }) : (i8) -> ()"#, true),
        (r#""ring.repeat"(%0) ({ "ring.div"(%x) : (i8) -> () }) : (i8) -> ()"#, false),
        (r#""ring.repeat"(%minus) ({}) : (i8) -> ()"#, false),
        (r#""ring.ask"() : () -> ()"#, false),
    ];
    let mut ir = ring_ir();
    for (op, expected) in cases {
        let module = ir.parse(&format!("{start} {op}")).unwrap();
        let last = module.regions(&ir)[0].entry(&ir).unwrap().last_op(&ir).unwrap();
        assert_eq!(last.is_speculatable(&ir), expected, "{op}");
    }
}
