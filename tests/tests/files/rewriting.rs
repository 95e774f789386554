//! The hooks of the dialect `rw`, with which `tests/files/passes` tests rewriting and the generic passes.

use std::ops::Range;

use opsmith::interfaces::{
    BranchOpInterface, CastOpInterface, ConditionallySpeculatable, MemoryEffectOpInterface,
    ReifyRankedShapedTypeOpInterface,
};
use opsmith::{
    Attr, Block, Builder, Canonicalize, CustomSyntax, Effect, Fold, FoldResult, Folded, Folder, Inline, IntegerAttr,
    Ir, List, MaterializeConstant, Op, OpParser, OpPrinter, OpState, ParseResult, Pass, PassOptions, PassResult,
    Patterns, PipelineError, Registry, Rewriter, Speculatability, Type, Value,
};

opsmith::dialect!("tests/files/rewriting.td");

pub fn register_with_passes(registry: &mut Registry) {
    register(registry);
    registry.add_pass::<Lower>();
}

/// Applies the patterns of the group `lowering`.
struct Lower {
    breaks_ir: bool,
}

impl Pass for Lower {
    const NAME: &str = "rw-lower";
    const SUMMARY: &str = "Lower subtraction";
    const OPTIONS: &[(&str, &str)] = &[("break-ir", "Leave an op that does not verify")];

    fn from_options(options: &PassOptions<'_>) -> Result<Self, PipelineError> {
        Ok(Self { breaks_ir: options.flag("break-ir")?.unwrap_or(false) })
    }

    fn run(&self, ir: &mut Ir, op: Op) -> PassResult {
        let mut patterns = Patterns::new();
        add_lowering_patterns(&mut patterns);
        ir.apply_patterns(op, &patterns);
        let constant = op.walk(ir).find(|op| self.breaks_ir && op.is::<ConstOp>(ir));
        constant.map(|constant| ir.remove_attr(constant, "value"));
        Ok(())
    }
}

fn has_one_use(value: Value, ir: &Ir) -> bool {
    value.single_use(ir).is_some()
}

impl MaterializeConstant for RwDialect {
    fn materialize_constant(b: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Op> {
        let value = value.cast::<IntegerAttr>(b)?.as_i64(b);
        if ty == Type::INDEX {
            return Some(IndexOp::build(b, value).into());
        }
        // For any type but `i32` this is the wrong op, which the driver must notice.
        Some(ConstOp::build(b, value as i32).into())
    }
}

impl Inline for RwDialect {
    fn may_inline_call(&self, ir: &Ir, call: Op, _: Op) -> bool {
        call.attr(ir, "keep").is_none()
    }

    fn convert_call_value(&self, b: &mut Builder<'_>, value: Value, ty: Type) -> Option<Value> {
        (ty != Type::I8).then(|| CastOp::build(b, ty, value).results(b)[0])
    }

    fn build_branch(&self, b: &mut Builder<'_>, target: Block, arguments: &[Value]) -> Option<Op> {
        Some(JumpOp::build(b, arguments.iter().copied(), target).into())
    }
}

impl Fold for AddOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        match (self.lhs(f).constant_int(f), self.rhs(f).constant_int(f)?) {
            (_, 0) => Some(self.lhs(f).into()),
            (lhs, rhs) => Some(IntegerAttr::new(f, Type::I32, lhs? + rhs).into()),
        }
    }
}

impl Fold for WidenOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        Some(self.input(f).into())
    }
}

impl Fold for PairOp {
    fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
        Some([IntegerAttr::i32(f, 1), IntegerAttr::i64(f, 2)].into_iter().collect())
    }
}

impl Canonicalize for PingOp {
    fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {
        PongOp::build(r, self.inputs(r));
        r.erase_op(self);
        Some(())
    }
}

impl Canonicalize for PongOp {
    fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {
        PingOp::build(r, self.inputs(r));
        r.erase_op(self);
        Some(())
    }
}

/// Merges a block into its only predecessor.
impl Canonicalize for JumpOp {
    fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {
        let (block, target, inputs) = (self.parent_block(r)?, self.target(r), self.inputs(r));
        (target != block && target.uses(r).nth(1).is_none()).then(|| {
            assert!(inputs.iter().all(|input| !depends_on_block(r, *input, target)), "the block cannot be reached");
            r.erase_op(self);
            r.merge_blocks(target, block, inputs);
        })
    }
}

fn depends_on_block(ir: &Ir, value: Value, block: Block) -> bool {
    let operands = value.defining_op(ir).map_or(&[][..], |op| op.operands(ir));
    operands.iter().chain([&value]).any(|value| value.parent_block(ir) == Some(block))
}

impl Canonicalize for IfOp {
    fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {
        let target = if self.test(r).constant_int(r)? == 0 { self.no(r) } else { self.yes(r) };
        JumpOp::build(r, [], target);
        r.erase_op(self);
        Some(())
    }
}

impl BranchOpInterface for JumpOp {
    fn successor_operands(self, ir: &Ir, _: usize) -> Range<usize> {
        self.inputs_operands(ir)
    }
}

impl CastOpInterface for CastOp {
    fn are_cast_compatible(_: &Ir, _: &[Type], _: &[Type]) -> bool {
        true
    }
}

impl ConditionallySpeculatable for DivOp {
    fn speculatability(self, ir: &Ir) -> Speculatability {
        self.rhs(ir).constant_int(ir).is_some_and(|divisor| divisor > 0).into()
    }
}

impl MemoryEffectOpInterface for TouchOp {
    fn effects(self, ir: &Ir) -> List<Effect> {
        [if self.writes(ir) { Effect::write(self.cell(ir)) } else { Effect::read(self.cell(ir)) }].into()
    }
}

impl ReifyRankedShapedTypeOpInterface for ZerosOp {
    fn reify_dim_of_result(self, b: &mut Builder<'_>, _: usize, dim: usize) -> Option<FoldResult> {
        let size = self.output(b).ty(b).ranked_shape(b)?[dim];
        Some(if dim == 0 { self.rows(b).into() } else { FoldResult::index(b, size) })
    }
}

impl SizeOp {
    fn shaped_value(self, ir: &Ir) -> Value {
        self.source(ir)
    }

    fn dimension(self, ir: &Ir) -> FoldResult {
        self.dim(ir).into()
    }
}

impl CustomSyntax for FuncOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        p.function(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.function(self);
    }
}
