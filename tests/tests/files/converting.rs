//! The lowering of the dialect `cv`, with which `tests/files/conversion` tests conversions.

use opsmith::{Attr, Conversion, Ir, Op, PassResult, Patterns, Rewriter, RunPass, StringAttr, Type, Value, Values};
use opsmith_dialects::{arith, func, scf};

opsmith::dialect!("tests/files/converting.td", uses = [opsmith_dialects::scf]);

impl RunPass for Convert {
    fn run(&self, ir: &mut Ir, op: Op) -> PassResult {
        let mut conversion = Conversion::new(self.patterns())
            .convert_type(|_: NumType, _| Type::I64)
            .convert_type(|_: PairType, cx| [*NumType::new(cx); 2])
            .convert_type(|_: TokenType, _| [])
            .convert_type(|ty: EndlessType, cx| BoxType::new(cx, *ty))
            .convert_attr(|text: StringAttr, cx| (text.value(cx) == "old").then(|| StringAttr::new(cx, "new")))
            .legal::<WrapOp>()
            .legal::<UnwrapOp>()
            .illegal_dialect("cv")
            .legal_if(|op: arith::MulIOp, ir| op.lhs(ir) != op.rhs(ir))
            .skip_if(|op, ir| op.attr(ir, "cv.skip").is_some());
        conversion = ["arith", "cf", "func"].into_iter().fold(conversion, Conversion::legal_dialect);
        conversion = self.retype.iter().fold(conversion, |conversion, name| conversion.retype_dialect(name));
        if self.casts {
            conversion = conversion
                .cast_to_new(|_: NumType, old, b| UnwrapOp::build(b, old))
                .cast_to_old(|_: NumType, new, b| WrapOp::build(b, new[0]));
        }
        if self.keep_public {
            conversion = conversion.retype_if(|op: func::FuncOp, ir| op.sym_visibility(ir) == Some("private"));
        }
        if self.to_branches {
            conversion = conversion.illegal_dialect("affine").illegal_dialect("scf");
        }
        if self.full { conversion.apply_full(ir, op) } else { conversion.apply_partial(ir, op) }
    }
}

impl Convert {
    fn patterns(&self) -> Patterns {
        let mut patterns = Patterns::new();
        add_lowering_patterns(&mut patterns);
        patterns.add_lowering(|_: PackOp, both: Values, _| both);
        patterns.add_lowering(|_: FirstOp, [first, _]: [Value; 2], _| first);
        patterns.add_lowering(|_: SwapOp, [first, second]: [Value; 2], _| [second, first]);
        patterns.add_lowering(|_: StuckOp, [x, _]: [Value; 2], _| x).named("of_two");
        patterns.add(builds_and_declines).add(spin).add(rude);
        if self.to_branches {
            scf::add_affine_to_scf_patterns(&mut patterns);
            scf::add_scf_to_cf_patterns(&mut patterns);
        }
        patterns
    }
}

fn builds_and_declines(op: StuckOp, r: &mut Rewriter<'_>) -> Option<()> {
    let input = r.converted([op.input(r)])[0];
    arith::AddIOp::build(r, input, input);
    r.decline(format_args!("it dislikes {}", input.ty(r).quoted(r)))
}

fn spin(op: SpinOp, r: &mut Rewriter<'_>) -> Option<()> {
    let once = SpinOp::build(r, op.input(r));
    let twice = SpinOp::build(r, once);
    r.replace_op_with(op, twice);
    Some(())
}

fn rude(op: RudeOp, r: &mut Rewriter<'_>) -> Option<()> {
    r.set_attr(op, "touched", Attr::UNIT);
    None
}
