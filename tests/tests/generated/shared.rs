//! One implementation of hooks for a class of ops.

use opsmith::{Builder, Folded, Ir, Patterns, Registry, Type};

use crate::ir_with;

mod meter {
    use opsmith::{
        AttrText, DeclaredOp, Folded, Folder, IntegerAttr, Ir, Op, OpParser, OpPrinter, OpState, ParseResult, Patterns,
        Type, Value, VerifyResult,
    };

    opsmith::dialect!("tests/generated/specs/shared.td");

    struct Limit {
        least: AttrText,
        most: i64,
    }

    struct Scale {
        neutral: i64,
        is_strict: bool,
        units: &'static [&'static str],
        input: fn(Op, &Ir) -> Value,
        by: fn(Op, &Ir) -> i64,
        price: fn(i64, &[i64]) -> i64,
        limit: Limit,
    }

    impl Scale {
        fn verify(&self, op: Op, ir: &Ir) -> VerifyResult {
            let least = self.limit.least.get(ir).and_then(|it| it.cast::<IntegerAttr>(ir)?.to_i64(ir)).unwrap();
            let is_fine = !self.is_strict || (least..=self.limit.most).contains(&(self.by)(op, ir));
            if is_fine { Ok(()) } else { Err(op.error(ir, format_args!("is below {least}"))) }
        }

        fn fold(&self, op: Op, f: &mut Folder<'_>) -> Option<Folded> {
            ((self.by)(op, f) == self.neutral).then(|| (self.input)(op, f).into())
        }

        fn parse(&self, p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
            let input = p.operand()?;
            p.expect(self.units[0])?;
            p.add_operands(state, &[input], Type::I64)?;
            state.add_results([Type::I64]);
            state.set_attr(p.cx(), "by", IntegerAttr::i64(p.cx(), self.neutral));
            Ok(())
        }

        fn print(&self, op: Op, p: &mut OpPrinter<'_>) {
            let input = (self.input)(op, p.ir());
            p.text(" ").operands([input]).text(" ").text(self.units[0]);
        }

        fn fits_custom_form(&self, op: Op, ir: &Ir) -> bool {
            (self.by)(op, ir) == self.neutral
        }

        fn price(&self, _: Op, _: &Ir, runs: i64) -> i64 {
            (self.price)(runs, &[10, 0])
        }

        fn label(&self, op: DynPriced, ir: &Ir) -> String {
            format!("{} {}", op.price(ir, 1), self.units.join("/"))
        }
    }

    struct Widening;

    impl Widening {
        fn are_cast_compatible(&self, ir: &Ir, inputs: &[Type], outputs: &[Type]) -> bool {
            inputs[0].int_or_float_width(ir) < outputs[0].int_or_float_width(ir)
        }

        fn canonical_patterns<T: DeclaredOp>(&self, patterns: &mut Patterns) {
            patterns.add(|op: T, r| op.is_unused(r).then(|| r.erase_op(op)));
        }
    }
}

#[test]
fn each_op_hands_its_own_data_to_the_hooks() {
    let (mut ir, block, [x]) = ir_with(meter::register, [Type::I64]);
    let b = &mut Builder::at_end(&mut ir, block);
    let ops = [0, 1, -10].map(|by| [*meter::AddOp::build(b, x, by), *meter::MulOp::build(b, x, by)]);
    let same = || Some(Folded::from(x));
    assert_eq!(ops.map(|pair| pair.map(|op| b.fold(op))), [[same(), None], [None, same()], [None, None]]);
    let verdicts = ops[2].map(|op| b.verify(op).err().map(|error| error.first().message().to_owned()));
    assert_eq!(verdicts, [None, Some("'meter.mul' op is below -9".to_owned())]);

    let priced = ops[0].map(|op| b.cast::<meter::DynPriced>(op).unwrap());
    let answers = priced.map(|op| (op.price(b, 3), op.label(b), op.currency(b)));
    assert_eq!(answers, [(13, "11 m".to_owned(), '$'), (30, "10 m/s".to_owned(), '$')]);
}

#[test]
fn syntax_static_methods_and_patterns_are_shared() {
    let mut registry = Registry::new();
    meter::register(&mut registry);
    let mut ir = Ir::new(&registry);
    let text = r#"%0 = unrealized_conversion_cast to i64
        %1 = meter.mul %0 m
        %2 = "meter.add"(%1) <{by = 2}> : (i64) -> i64
        %3 = "meter.widen"(%2) : (i64) -> i128"#;
    let module = ir.parse(text).unwrap();
    let printed = module.display(&ir).to_string();
    assert!(printed.contains("meter.mul %0 m\n") && printed.contains(r#""meter.add"(%1)"#), "{printed}");
    let refusal = ir.parse(&text.replace("i128", "i8")).unwrap_err().to_string();
    assert!(refusal.contains("are cast incompatible"), "{refusal}");

    let mut patterns = Patterns::new();
    patterns.add_canonical(&ir);
    ir.apply_patterns(module, &patterns);
    assert!(!module.display(&ir).to_string().contains("meter.widen"));
}
