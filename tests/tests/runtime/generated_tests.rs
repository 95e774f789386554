//! The one-line test of a dialect passes the bundled dialects, and finds planted bugs.

use opsmith::eval::{Fault, Step};
use opsmith::opt::Tool;
use opsmith::testing::{DialectTest, FailureKind, Property, run_file, test_dialect};
use opsmith::{ApInt, LoadOptions, Registry};

/// Few enough for a debug build. `OPSMITH_CASES` and `OPSMITH_SEED` ask for others.
const BUNDLED_CASES: u32 = 2;

macro_rules! bundled {
    ($($dialect:ident)*) => {
        mod bundled {$(
            #[test]
            fn $dialect() {
                let mut registry = opsmith::Registry::new();
                opsmith_dialects::register_all(&mut registry);
                super::DialectTest::new(registry, stringify!($dialect)).cases(super::BUNDLED_CASES).assert();
            }
        )*}
    };
}

bundled!(affine arith builtin cf func linalg math memref scf tensor ub);

/// The bugs in Rust. The others are in the specs.
#[derive(PartialEq)]
enum Bug {
    Fold,
    Printer,
    Verifier,
}

macro_rules! planted {
    ($name:ident, $spec:tt, $bug:expr) => {
        mod $name {
            use opsmith::eval::Step;
            use opsmith::{
                CustomSyntax, Fold, Folded, Folder, IntegerAttr, Ir, OpParser, OpPrinter, OpState, ParseResult,
                Registry, Type, Verify, VerifyResult,
            };

            use super::Bug;

            opsmith::dialect!($spec);

            const BUG: Option<Bug> = $bug;

            pub fn registry() -> Registry {
                let mut registry = Registry::new();
                register(&mut registry);
                registry.add_evaluator(|_: SubOp, _| {
                    Step::elementwise(|[a, b]| Ok(a.int()?.wrapping_sub(b.int()?).into()))
                });
                registry.add_evaluator(|op: PokeOp, ir| {
                    let (cell, value) = (op.cell(ir), op.value(ir));
                    Step::new(move |m| m.store(&*m.buffer(cell)?, &[], m.get(value).clone()))
                });
                registry
            }

            impl Fold for MulOp {
                fn fold(self, f: &mut Folder<'_>) -> Option<Folded> {
                    match (self.lhs(f).splat_int(f), self.rhs(f).splat_int(f)) {
                        (Some(a), Some(b)) => Some(IntegerAttr::from_ap_int(f, Type::I32, a.wrapping_mul(b)).into()),
                        (_, Some(b)) if b.is_zero() => {
                            Some(if BUG == Some(Bug::Fold) { self.lhs(f) } else { self.rhs(f) }.into())
                        }
                        _ => None,
                    }
                }
            }

            impl CustomSyntax for WaitOp {
                fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
                    p.attr_dict_into(state)
                }

                fn print(self, p: &mut OpPrinter<'_>) {
                    p.op_attrs(self, if BUG == Some(Bug::Printer) { &["cycles"] } else { &[] });
                }
            }

            impl Verify for FirstOp {
                fn verify(self, ir: &Ir) -> VerifyResult {
                    let values = self.values(ir);
                    let first = if BUG == Some(Bug::Verifier) { Some(&values[0]) } else { values.first() };
                    first.map(drop).ok_or_else(|| self.error(ir, "needs a value"))
                }
            }
        }
    };
}

planted!(sound, "tests/runtime/planted/sound.td", None);
planted!(fold, "tests/runtime/planted/sound.td", Some(Bug::Fold));
planted!(printer, "tests/runtime/planted/sound.td", Some(Bug::Printer));
planted!(verifier, "tests/runtime/planted/sound.td", Some(Bug::Verifier));
planted!(commutative, "tests/runtime/planted/commutative.td", None);
planted!(effect, "tests/runtime/planted/effect.td", None);

fn failure_kind(registry: Registry, file_test: &str) -> Option<FailureKind> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.mlir");
    std::fs::write(&path, file_test).unwrap();
    run_file(&Tool::new(registry), path).err().map(|failure| failure.kind())
}

/// Requires that the one line fails for one op, with `message` and a small file test that fails with the bug and passes
/// without it. Gives that test.
#[track_caller]
fn finding(registry: fn() -> Registry, message: &str, most_lines: usize) -> String {
    let panic = std::panic::catch_unwind(|| test_dialect(registry(), "bug")).expect_err("the bug is found");
    let panic = panic.downcast::<String>().unwrap();
    assert!(
        panic.starts_with("bug: 1 of 6 tested ops failed") && panic.contains(&format!("error: {message}")),
        "{panic}"
    );
    let (_, file_test) = panic.split_once("Keep this as a file test:\n\n").unwrap();
    assert!(file_test.lines().filter(|line| !line.starts_with("//")).count() <= most_lines, "{file_test}");
    assert_eq!(failure_kind(registry(), file_test), Some(FailureKind::Check), "{file_test}");
    assert_eq!(failure_kind(sound::registry(), file_test), None, "{file_test}");
    file_test.to_owned()
}

#[test]
fn a_wrong_fold_is_found() {
    let file_test = finding(fold::registry, "bug.mul: folding changes what is computed: for the arguments (", 9);
    assert!(file_test.contains("bug.const 0"), "{file_test}");
}

#[test]
fn a_printer_that_drops_an_attribute_is_found() {
    finding(printer::registry, "bug.wait: the custom form of 'bug.wait' reads back with nothing for its cycles", 7);
}

#[test]
fn a_false_commutative_is_found() {
    finding(commutative::registry, "bug.sub: 'bug.sub' is declared Commutative, but for the operands (", 8);
}

#[test]
fn a_missing_effect_is_found() {
    finding(effect::registry, "bug.poke: 'bug.poke' has the effect Write on the memory of operand 0", 8);
}

#[test]
fn a_verifier_that_panics_is_found() {
    let file_test = finding(verifier::registry, "bug.first: ", 8);
    assert!(file_test.contains("panicked: index out of bounds"), "{file_test}");
}

mod claim {
    opsmith::dialect!("tests/runtime/planted/claims.td");
}

#[test]
fn other_false_claims_are_found() {
    let mut registry = Registry::new();
    claim::register(&mut registry);
    let binary =
        |compute: fn(&ApInt, &ApInt) -> ApInt| Step::elementwise(move |[a, b]| Ok(compute(a.int()?, b.int()?).into()));
    registry.add_evaluator(move |_: claim::SubOp, _| binary(ApInt::wrapping_sub));
    registry.add_evaluator(move |_: claim::AddOp, _| binary(ApInt::wrapping_add));
    registry.add_evaluator(move |_: claim::MulOp, _| binary(ApInt::wrapping_mul));
    registry.add_evaluator(|_: claim::SquareOp, _| Step::elementwise(|[a]| Ok(a.int()?.wrapping_mul(a.int()?).into())));
    registry.add_evaluator(|_: claim::DivOp, _| {
        Step::elementwise(|[a, b]| {
            let quotient = a.index()?.checked_div(b.index()?).ok_or_else(|| Fault::undefined("it divides by zero"))?;
            Ok(ApInt::from_i64(8, quotient).into())
        })
    });
    let report = DialectTest::new(registry, "claim").run();
    let found: Vec<_> = report.findings.iter().map(|it| (it.op, it.property)).collect();
    let expected = [
        ("claim.div", Property::Speculation),
        ("claim.sub", Property::Algebra),
        ("claim.add", Property::Algebra),
        ("claim.mul", Property::Fold),
        ("claim.square", Property::Algebra),
    ];
    assert_eq!(found, expected, "{report}");
}

#[test]
fn what_was_not_tested_is_listed() {
    let mut registry = sound::registry();
    let spec = r#"include "mlir/IR/OpBase.td"
        def D : Dialect { let name = "odd"; }
        def LostOp : Op<D, "lost", [HasParent<"LostOp">]> { let regions = (region AnyRegion:$body); }"#;
    registry.load_text("odd.td", spec, &LoadOptions::new()).unwrap();
    let report = DialectTest::new(registry, "odd").cases(1).run();
    assert_eq!((report.tested, report.not_generated[0].0), (0, "odd.lost"));

    let test = DialectTest::new(sound::registry(), "bug").skip("bug.first").cases(4).seed(7);
    let report = test.run();
    assert_eq!(report, test.run());
    let expected = "\
bug: 0 of 5 tested ops failed, with 4 cases and the seed 7
  not run: bug.wait: it has neither an evaluator nor a folder
  run only by their own folders: bug.mul
  skipped: bug.first";
    assert_eq!(report.to_string(), expected);
}

#[test]
#[should_panic(expected = "the registry has no dialect 'bugs', only bug, builtin")]
fn a_misspelt_dialect_is_refused() {
    test_dialect(sound::registry(), "bugs");
}

#[test]
fn a_kept_test_cannot_pass_for_nothing() {
    for test in [
        "// RUN: test-op bug.sub %s\n\"bug.sub\"() : () -> ()",
        "// RUN: test-op bug.sub %s\nbug.wait",
        "// RUN: test-op bug.zip %s --may-be-invalid",
        "// RUN: test-op bug.wait %s --seed\nbug.wait",
    ] {
        assert_eq!(failure_kind(sound::registry(), test), Some(FailureKind::Script), "{test}");
    }
}
