//! Passes that a spec declares: their options, where they run, and what they report.

use opsmith::opt::{Status, Tool};
use opsmith::{Diagnostic, Ir, Op, Pass, PassManager, PassResult, Registry, RunPass, Severity};
use proptest::prelude::*;

opsmith::dialect!("tests/runtime/declared_passes.td");

impl RunPass for Say {
    fn run(&self, ir: &mut Ir, op: Op) -> PassResult {
        match self.level {
            Level::Remark => ir.remark(op, &self.text),
            Level::Warning => ir.warn(op, &self.text),
            Level::Error => ir.emit(Diagnostic::error(ir, op.loc(ir), &self.text)),
        }
        Ok(())
    }
}

impl RunPass for WeighIr {
    fn run(&self, ir: &mut Ir, op: Op) -> PassResult {
        ir.count(Self::TOTAL_WEIGHT, ir.cast::<DynWeighed>(op).unwrap().weight(ir));
        Ok(())
    }
}

/// Remarks its own options.
impl RunPass for EveryOption {
    fn run(&self, ir: &mut Ir, op: Op) -> PassResult {
        ir.remark(op, format_args!("{self:?}"));
        Ok(())
    }
}

const BOXES: &str = "kit.box {}\nmodule { kit.box {} }\nkit.box {}";

fn registry() -> Registry {
    let mut registry = Registry::new();
    register(&mut registry);
    registry
}

/// The status, and the lines of standard error other than excerpts of the input.
fn report(arguments: &[&str], input: &str) -> (Status, Vec<String>) {
    let outcome = Tool::new(registry()).run(arguments, input);
    let is_message = |line: &&str| line.starts_with("<stdin>") || line.starts_with("error");
    (outcome.status, outcome.stderr.lines().filter(is_message).map(str::to_owned).collect())
}

fn emitted(manager: &PassManager) -> Vec<String> {
    let ir = &mut Ir::new(&registry());
    let module = ir.parse(BOXES).unwrap();
    manager.run(ir, module).unwrap();
    ir.take_diagnostics().iter().map(|it| it.message().to_owned()).collect()
}

#[test]
fn options_have_their_defaults_and_types() {
    let given = |options| emitted(PassManager::new().add_named(&registry(), "every-option", options).unwrap());
    assert_eq!(given(""), [r#"EveryOption { fast: false, type: 7, ratio: 0.5, label: "", names: [], levels: [] }"#]);
    assert_eq!(
        given("fast type=1 ratio=-2e3 label='a b' names=x,{y,z} levels=error"),
        [r#"EveryOption { fast: true, type: 1, ratio: -2000.0, label: "a b", names: ["x", "y,z"], levels: [Error] }"#]
    );
    assert_eq!((Say::default().level, Say::default().text.as_str()), (Level::Warning, "hello there"));
    assert_eq!((WeighIr::TITLE, EveryOption::TITLE), ("WeighIR", "EveryOption"));
}

#[test]
fn help_shows_the_options() {
    let help = Tool::new(registry()).run(["--help"], "").stdout;
    assert!(help.contains("level: How serious it is [values: remark, warning, error] [default: warning]\n"), "{help}");
}

#[test]
fn wrong_options_and_places_are_wrong_usage() {
    for (argument, message) in [
        (
            "--say=level=loud",
            "pass 'say': invalid value 'loud' for 'level': expected Level to be one of: remark, warning, error",
        ),
        ("--every-option=type=-1", "pass 'every-option': invalid value '-1' for 'type': invalid digit found in string"),
        (
            "--canonicalize=max-iterations=-2",
            "pass 'canonicalize': invalid value '-2' for 'max-iterations': expected a count or -1",
        ),
        (
            "-p=builtin.module(say)",
            "pass 'say' runs on 'kit.box', not on 'builtin.module'; nest it, as in 'kit.box(say)'",
        ),
    ] {
        assert_eq!(report(&[argument], ""), (Status::Usage, vec![format!("error: {message}")]));
    }
}

#[test]
fn options_that_are_set_in_rust_are_checked_too() {
    let ir = &mut Ir::new(&registry());
    let module = ir.parse("").unwrap();
    let errors = opsmith::passes::Inliner::default().with_default_pipeline("cse").run(ir, module).unwrap_err();
    assert_eq!(errors.first().message(), "invalid value 'cse' for 'default-pipeline': expected 'canonicalize' or ''");
}

#[test]
fn a_pass_runs_on_the_ops_directly_within_that_it_names() {
    let warnings = ["<stdin>:1:1: warning: hello there", "<stdin>:3:1: warning: hello there"].map(String::from);
    assert_eq!(report(&["--say"], BOXES), (Status::Success, warnings.to_vec()));
    assert_eq!(report(&["-p", "builtin.module(kit.box(say))"], BOXES).1, warnings);
    assert_eq!(report(&["--say", "--no-implicit-module"], "kit.box { kit.box {} }").1, warnings[..1]);

    let mut manager = PassManager::on("builtin.module");
    manager.add(Say::default().with_text("x"));
    assert_eq!(manager.to_string(), "builtin.module(kit.box(say{level=warning text=x}))");
}

#[test]
fn statistics_add_up_over_ops_and_runs() {
    let mut manager = PassManager::new();
    manager.add(WeighIr).nest("builtin.module").add(WeighIr);
    assert_eq!(manager.total(WeighIr::TOTAL_WEIGHT), 0);
    assert_eq!([emitted(&manager), emitted(&manager)].concat(), [""; 0]);
    assert_eq!(manager.total(WeighIr::TOTAL_WEIGHT), 18);
    let report = "WeighIR\n  (S) 12 weight - The sum of the weights\n\
                  'builtin.module' Pipeline\n  WeighIR\n    (S) 6 weight - The sum of the weights\n";
    assert_eq!(manager.statistics().to_string(), report);
}

#[test]
fn an_emitted_error_fails_the_pass_on_each_op_and_ends_the_pipeline() {
    let lines = [1, 3]
        .map(|line| [format!("<stdin>:{line}:1: error: no"), format!("<stdin>:{line}:1: note: the pass 'say' failed")]);
    assert_eq!(report(&["--say=level=error text=no", "--every-option"], BOXES), (Status::Failure, lines.concat()));
}

#[test]
fn warnings_and_remarks_can_be_expected() {
    let arguments = ["--say=text=first", "--say=level=remark", "--say=level=error", "--verify-diagnostics"];
    let expectations = "// expected-warning@+2 {{first}}\n// expected-error@+1 {{hello}}\n";
    let input = format!("{expectations}kit.box {{}} // expected-remark {{{{hello}}}}");
    assert_eq!(report(&arguments, &input), (Status::Success, Vec::new()));
    assert_eq!(
        report(&arguments, &format!("{expectations}kit.box {{}}")),
        (Status::Failure, vec!["<stdin>:2:4: error: 'remark' diagnostic emitted when expecting a 'error'".to_owned()])
    );
}

#[test]
fn a_pass_does_not_run_without_its_dialects() {
    struct NeedsKit;

    impl Pass for NeedsKit {
        const NAME: &str = "needs-kit";
        const SUMMARY: &str = "";
        const DEPENDENT_DIALECTS: &[&str] = Say::DEPENDENT_DIALECTS;

        fn from_options(_: &opsmith::PassOptions<'_>) -> Result<Self, opsmith::PipelineError> {
            Ok(Self)
        }

        fn run(&self, _: &mut Ir, _: Op) -> PassResult {
            unreachable!("the dialect is missing")
        }
    }

    let ir = &mut Ir::new(&Registry::new());
    let module = ir.parse("").unwrap();
    let errors = PassManager::new().add(NeedsKit).run(ir, module).unwrap_err();
    assert_eq!(errors.first().severity(), Severity::Error);
    assert_eq!(errors.first().message(), "the pass 'needs-kit' needs the dialect 'kit', which is not registered");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_printed_pipeline_reads_back(
        label in "[a=,{}() \"é]{0,6}",
        names in proptest::collection::vec("[a=,{}() ']{0,4}", 0..3),
        ratio in proptest::num::f64::ANY,
    ) {
        let mut manager = PassManager::new();
        manager.add(EveryOption::default().with_label(label).with_names(names).with_ratio(ratio)).add(Say::default());
        for text in [format!("{manager}"), format!("{manager:#}")] {
            prop_assert_eq!(emitted(&PassManager::parse(&registry(), &text).unwrap()), emitted(&manager));
        }
    }
}
