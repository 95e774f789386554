//! A port in `dialect!`, with the Rust that it still needs.

use opsmith::{Ir, Registry};

mod kiln {
    use opsmith::{Context, Ir, Op, OpParser, OpPrinter, ParseResult, Type, VerifyResult};

    opsmith::dialect!("tests/generated/specs/ported.td", foreign, ported = [custom::OneType]);

    struct Narrow {
        most: u32,
    }

    impl Narrow {
        fn verify(&self, op: Op, ir: &Ir) -> VerifyResult {
            let is_wide = op.results(ir)[0].ty(ir).int_or_float_width(ir) > Some(self.most);
            if is_wide { Err(op.error(ir, "is too wide")) } else { Ok(()) }
        }
    }

    fn is_clay(ty: Type, _: &Context) -> bool {
        ty != Type::F32
    }

    fn parse_one_type(p: &mut OpParser<'_>, count: usize) -> ParseResult<Vec<Type>> {
        Ok(vec![p.ty()?; count])
    }

    fn print_one_type(p: &mut OpPrinter<'_>, _: Op, types: &[Type]) {
        p.ty(types[0]);
    }
}

fn read(ty: &str, ops: &str) -> String {
    let mut registry = Registry::new();
    kiln::register(&mut registry);
    let mut ir = Ir::new(&registry);
    let parsed = ir.parse(&format!("%0 = unrealized_conversion_cast to {ty}\n{ops} : {ty}"));
    parsed.map_or_else(|errors| errors.to_string(), |module| module.display(&ir).to_string())
}

#[test]
fn one_directive_takes_any_number_of_arguments() {
    for op in ["%1 = kiln.fire %0", "%1 = kiln.glaze %0, %0 @red"] {
        assert!(read("i8", op).contains(&format!("  {op} : i8\n")), "{}", read("i8", op));
    }
}

#[test]
fn the_rust_that_a_port_names_is_called() {
    assert!(read("i64", "%1 = kiln.fire %0").contains("'kiln.fire' op is too wide"));
    assert!(read("i64", "%1 = kiln.glaze %0, %0 @red").contains("'kiln.glaze' op is too wide"));
    assert!(read("f32", "%1 = kiln.fire %0").contains("operand #0 must be clay"));
}
