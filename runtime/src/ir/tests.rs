use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::context::Type;
use crate::dialect::{OpKind, Registry};
use crate::interfaces::dominance::Dominance;
use crate::ir::{Block, Builder, Change, InsertionPoint, Ir, Mapping, Op, OpOperand, OpState, Value};
use crate::text::ParseOptions;

fn parse(text: &str) -> (Ir, Op) {
    let mut ir = Ir::new(&Registry::new());
    let module = ir.parse_with(text, &ParseOptions::new().allow_unregistered_dialects(true)).unwrap();
    (ir, module)
}

fn find(ir: &Ir, root: Op, name: &str) -> Op {
    root.walk(ir).find(|op| op.name(ir) == name).unwrap()
}

fn create(ir: &mut Ir, operands: &[Value]) -> Op {
    let mut state = OpState::new(ir, OpKind::new(ir, "t.op"));
    state.add_operands(operands.iter().copied()).add_results([Type::I32]);
    ir.create_op(state)
}

const NESTED: &str = r#"
    %x = "t.a"() ({ "t.b"() ({ "t.c"(%x) : (i1) -> () }) : () -> () }, {}, { "t.d"() : () -> () }) : () -> i1
    "t.e"(%x) : (i1) -> ()"#;

#[test]
fn walks_visit_parents_first_or_last() {
    let (ir, module) = parse(NESTED);
    let letters =
        |ops: &mut dyn Iterator<Item = Op>| ops.map(|op| op.name(&ir).chars().nth(2).unwrap()).collect::<String>();
    assert_eq!(letters(&mut module.walk(&ir).skip(1)), "abcde");
    assert_eq!(letters(&mut find(&ir, module, "t.a").walk_post_order(&ir)), "cbda");
    let mut walk = module.walk(&ir);
    walk.nth(2);
    walk.skip_regions();
    assert_eq!(letters(&mut walk), "de");
}

#[test]
fn a_clone_uses_its_own_values() {
    let (mut ir, module) = parse(NESTED);
    let (original, mut mapping) = (find(&ir, module, "t.a"), Mapping::new());
    let copy = Builder::after(&mut ir, original).insert_clone(original, &mut mapping);
    assert_eq!(find(&ir, copy, "t.c").operands(&ir), copy.results(&ir));
    assert_eq!(mapping.value(original.results(&ir)[0]), copy.results(&ir)[0]);
    assert_eq!(original.results(&ir)[0].uses(&ir).count(), 2);
    ir.erase_op(copy);
    assert_eq!(module.walk(&ir).count(), 6);
}

#[test]
#[should_panic(expected = "cannot erase 't.a': a value that it defines is still used")]
fn erasing_a_used_op_is_caught() {
    let (mut ir, module) = parse(NESTED);
    ir.erase_op(find(&ir, module, "t.a"));
}

#[test]
#[should_panic(expected = "this op was erased")]
fn an_erased_handle_is_caught_after_its_slot_is_reused() {
    let (mut ir, module) = parse(NESTED);
    let op = find(&ir, module, "t.e");
    ir.erase_op(op);
    create(&mut ir, &[]);
    op.operands(&ir);
}

#[test]
#[should_panic(expected = "cannot move 't.a' into itself")]
fn moving_an_op_into_itself_is_caught() {
    let (mut ir, module) = parse(NESTED);
    ir.move_op(find(&ir, module, "t.a"), InsertionPoint::Before(find(&ir, module, "t.c")));
}

#[test]
fn changes_are_reported_in_order() {
    let (mut ir, module) = parse(NESTED);
    let op = find(&ir, module, "t.e");
    let value = op.operands(&ir)[0];
    let mut changes = Vec::new();
    ir.track_changes_in(&mut changes, |ir| {
        ir.set_attr(op, "flag", crate::context::Attr::UNIT);
        ir.erase_op(op);
    });
    assert_eq!(changes, [Change::Modified(op), Change::LostUse(value), Change::Erased(op)]);
}

#[test]
fn order_survives_many_insertions_at_one_place() {
    let mut ir = Ir::new(&Registry::new());
    let block = ir.create_block([]);
    let anchor = create(&mut ir, &[]);
    ir.move_op(anchor, InsertionPoint::End(block));
    for point in
        [InsertionPoint::Before(anchor), InsertionPoint::After(anchor), InsertionPoint::Start(block)].repeat(3000)
    {
        let op = create(&mut ir, &[]);
        ir.move_op(op, point);
    }
    assert!(block.ops(&ir).zip(block.ops(&ir).skip(1)).all(|(a, b)| a.is_before(&ir, b) && !b.is_before(&ir, a)));
}

/// Whether some path from the first block reaches `target` without passing through `avoided`.
fn reaches(edges: &[Vec<usize>], target: usize, avoided: usize) -> bool {
    let (mut seen, mut pending) = (vec![false; edges.len()], vec![0]);
    while let Some(block) = pending.pop() {
        if block != avoided && !std::mem::replace(&mut seen[block], true) {
            pending.extend(&edges[block]);
        }
    }
    seen[target]
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// The model is a list of ops, each with its operands.
    #[test]
    fn random_edits_keep_use_lists_and_order(edits in prop::collection::vec((0..6_u8, any::<[u8; 3]>()), 1..80)) {
        let mut ir = Ir::new(&Registry::new());
        let block = ir.create_block([Type::I32]);
        let mut model: Vec<(Op, Vec<Value>)> = Vec::new();
        for (kind, picks) in edits {
            let values: Vec<Value> = model.iter().map(|(op, _)| op.results(&ir)[0]).chain([block.arguments(&ir)[0]]).collect();
            let [a, b, count] = picks.map(usize::from);
            let (old, new) = (values[a % values.len()], values[b % values.len()]);
            let operands: Vec<Value> = values.iter().copied().cycle().skip(b).take(count % 12).collect();
            let at = a % model.len().max(1);
            let place = |ir: &mut Ir, model: &mut Vec<(Op, Vec<Value>)>, entry: (Op, Vec<Value>)| {
                let position = b % (model.len() + 1);
                ir.move_op(entry.0, model.get(position).map_or(InsertionPoint::End(block), |next| InsertionPoint::Before(next.0)));
                model.insert(position, entry);
            };
            match kind {
                2 if !model.is_empty() => {
                    let entry = model.remove(at);
                    place(&mut ir, &mut model, entry);
                }
                3 if !model.is_empty() => {
                    ir.set_operands(model[at].0, operands.clone());
                    model[at].1 = operands;
                }
                4 | 5 => {
                    ir.replace_all_uses(old, new);
                    model.iter_mut().flat_map(|(_, operands)| operands).filter(|value| **value == old).for_each(|value| *value = new);
                    if let Some(op) = old.defining_op(&ir).filter(|_| kind == 5 && old != new) {
                        ir.erase_op(op);
                        model.retain(|entry| entry.0 != op);
                    }
                }
                _ => {
                    let op = create(&mut ir, &operands);
                    place(&mut ir, &mut model, (op, operands));
                }
            }
            prop_assert_eq!(&block.ops(&ir).map(|op| (op, op.operands(&ir).to_vec())).collect::<Vec<_>>(), &model);
            prop_assert!(model.windows(2).all(|pair| pair[0].0.is_before(&ir, pair[1].0)));
            for value in values.into_iter().filter(|value| value.is_live(&ir)) {
                let all = model.iter().flat_map(|(op, operands)| (0..operands.len()).map(|position| OpOperand::new(*op, position)));
                let expected: Vec<OpOperand> = all.filter(|operand| operand.value(&ir) == value).collect();
                prop_assert_eq!(value.uses(&ir).count(), expected.len());
                prop_assert!(value.uses(&ir).all(|operand| expected.contains(&operand)));
            }
        }
    }

    #[test]
    fn a_block_dominates_those_that_cannot_be_reached_without_it(
        edges in prop::collection::vec(prop::collection::vec(1..12_usize, 0..3), 12),
    ) {
        let mut ir = Ir::new(&Registry::new());
        let region = ir.create_region();
        let blocks: Vec<Block> = edges.iter().map(|_| ir.append_block(region, [])).collect();
        for (&block, targets) in blocks.iter().zip(&edges) {
            let branch = create(&mut ir, &[]);
            ir.move_op(branch, InsertionPoint::End(block));
            ir.set_successors(branch, &targets.iter().map(|&target| blocks[target]).collect::<Vec<_>>());
        }
        let mut dominance = Dominance::default();
        for (a, b) in (0..12).flat_map(|a| (0..12).map(move |b| (a, b))) {
            prop_assert_eq!(dominance.dominates(&ir, blocks[a], blocks[b]), !reaches(&edges, b, a));
        }
    }
}
