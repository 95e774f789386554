//! Random instances of ops, and shrinking them.

use opsmith::generate::{Generator, Instance, NotGenerated};
use opsmith::opt::{Status, Tool};
use opsmith::{Ir, ParseOptions, Registry, SymbolTables, VectorType};

mod dice {
    use opsmith::{Ir, Verify, VerifyResult};

    opsmith::dialect!("tests/runtime/generate.td");

    impl Verify for CheatOp {
        fn verify(self, ir: &Ir) -> VerifyResult {
            let is_right = self.word(ir) == "abracadabra" && self.stake(ir).ty(ir) == self.won(ir).ty(ir);
            if is_right { Ok(()) } else { Err(self.error(ir, "has the wrong word")) }
        }
    }

    impl Verify for DropOp {
        fn verify(self, ir: &Ir) -> VerifyResult {
            assert!(self.dice(ir).len() < 2, "too many dice");
            Ok(())
        }
    }
}

fn registry() -> Registry {
    let mut registry = Registry::new();
    dice::register(&mut registry);
    registry
}

fn text(instance: &Instance) -> String {
    instance.module.display(&instance.ir).to_string()
}

/// Some instances of `op`, each of which reads back and is made again from its choices.
fn instances(op: &str) -> Vec<Instance> {
    let (generator, options) = (Generator::new(&registry()), ParseOptions::new().allow_unregistered_dialects(true));
    let instance = |seed| {
        let instance = generator.instance(op, seed).unwrap();
        assert_eq!(instance.op.name(&instance.ir), op);
        Ir::new(&registry()).parse_with(&text(&instance), &options).unwrap();
        assert_eq!(text(&generator.replay(op, &instance.choices).unwrap()), text(&instance));
        instance
    };
    (0..12).map(instance).collect()
}

fn count_distinct(texts: impl Iterator<Item = String>) -> usize {
    texts.collect::<std::collections::HashSet<_>>().len()
}

#[test]
fn constraints_and_relations_are_met_in_many_ways() {
    let rolls = instances("dice.roll");
    assert!(rolls.iter().all(|roll| !roll.is_from_example && !roll.inputs().is_empty()));
    assert_eq!(count_distinct(rolls.iter().map(text)), rolls.len());
}

#[test]
fn an_op_gets_its_parents() {
    for Instance { ir, op, .. } in instances("dice.score") {
        let around: Vec<&str> = op.ancestors(&ir).map(|op| op.name(&ir)).collect();
        assert_eq!(around, ["dice.round", "dice.game", "generated.function", "builtin.module"]);
    }
}

#[test]
fn a_reference_names_a_symbol_of_its_dialect() {
    for Instance { ir, op, function, .. } in instances("dice.shake") {
        let symbol = SymbolTables::new().resolve(&ir, op, op.attr(&ir, "cup").unwrap());
        assert_eq!((symbol.map(|symbol| symbol.name(&ir)), function), (Some("dice.cup"), None));
    }
}

#[test]
fn an_example_is_varied_where_chance_finds_nothing() {
    let cheats = instances("dice.cheat");
    assert!(cheats.iter().all(|cheat| cheat.is_from_example));
    assert!(
        count_distinct(cheats.iter().map(|it| it.op.results(&it.ir)[0].ty(&it.ir).display(&it.ir).to_string())) > 3
    );
    let refusal = Generator::new(&registry()).size(0).examples(false).instance("dice.cheat", 1).unwrap_err();
    assert_eq!(refusal, NotGenerated::Refused("'dice.cheat' op has the wrong word".into()));
}

#[test]
fn a_panic_of_a_hook_is_caught_and_shrunk() {
    let generator = Generator::new(&registry());
    let Err(NotGenerated::Panicked(panic)) = generator.instance("dice.drop", 5) else { panic!("nothing panicked") };
    let panic = generator.shrink_panic(panic);
    assert_eq!(panic.message, "too many dice");
    let op = panic.text.lines().find(|line| line.contains("dice.drop")).unwrap();
    assert!(op.matches('%').count() == 2 && !op.contains('<'), "{op}");
}

#[test]
fn shrinking_keeps_what_fails_and_drops_the_rest() {
    let generator = Generator::new(&registry());
    let has_vector = |it: &Instance| it.op.result_types(&it.ir).any(|ty| ty.is::<VectorType>(&it.ir));
    let all = (0..).map(|seed| generator.instance("builtin.unrealized_conversion_cast", seed).unwrap());
    let large = all.filter(has_vector).take(8).max_by_key(|instance| text(instance).len()).unwrap();
    let small = generator.shrink(&large, |instance| has_vector(&instance));
    assert!(has_vector(&small));
    assert!(small.module.walk(&small.ir).count() == 4 && small.op.results(&small.ir).len() == 1, "{}", text(&small));
}

#[test]
fn an_instance_does_not_depend_on_those_before_it() {
    let used = Generator::new(&registry());
    used.ops("dice").into_iter().filter(|&op| op != "dice.drop").for_each(|op| drop(used.instance(op, 0)));
    for op in ["dice.roll", "dice.cheat"] {
        assert_eq!(text(&used.instance(op, 3).unwrap()), text(&Generator::new(&registry()).instance(op, 3).unwrap()));
    }
}

#[test]
fn the_flag_refuses_what_it_cannot_do() {
    for (options, status, message) in [
        ("seed=1", Status::Usage, "give a 'dialect' or an 'op'"),
        ("dialect=dice colour=red", Status::Usage, "no option is called 'colour'"),
        ("dialect=dice count=0", Status::Usage, "'count' must be from 1 to"),
        ("dialect=dice size=99", Status::Usage, "'size' must be at most 32"),
        ("dialect=cards", Status::Failure, "no dialect is called 'cards'; there are builtin, dice"),
        ("op=dice.deal", Status::Failure, "cannot generate 'dice.deal': no registered dialect declares it"),
        ("op=dice.drop", Status::Failure, "cannot generate 'dice.drop': a hook panicked with 'too many dice' on:"),
    ] {
        let outcome = Tool::new(registry()).run([format!("--generate={options}")], "");
        assert!(outcome.status == status && outcome.stderr.contains(message), "{options}: {outcome:?}");
    }
    assert_eq!(Tool::new(registry()).run(["--generate=dialect=dice", "input.mlir"], "").status, Status::Usage);
}

#[test]
fn the_flag_passes_over_an_op_with_a_warning() {
    let outcome = Tool::new(registry()).run(["--generate=op=dice.cheat,dice.cup count=3 size=0 examples=false"], "");
    assert_eq!((outcome.status, outcome.stdout.matches("\"dice.cup\"").count()), (Status::Success, 3));
    assert!(outcome.stderr.starts_with("warning: cannot generate 'dice.cheat'") && outcome.stderr.lines().count() == 1);
}

/// The one-line test of each dialect shows that its other ops are generated too.
#[cfg(feature = "default")]
#[test]
fn few_bundled_ops_need_an_example() {
    const FROM_EXAMPLES: [&str; 5] =
        ["affine.parallel", "affine.dma_start", "affine.dma_wait", "memref.dma_start", "tensor.parallel_insert_slice"];
    let mut registry = Registry::new();
    opsmith_dialects::register_all(&mut registry);
    let generator = Generator::new(&registry).size(0).examples(false);
    let ops = registry.dialects().into_iter().filter(|&it| it != "linalg").flat_map(|dialect| generator.ops(dialect));
    let missing: Vec<&str> =
        ops.filter(|op| !FROM_EXAMPLES.contains(op) && generator.instance(op, 1).is_err()).collect();
    assert_eq!(missing, [""; 0]);
}
