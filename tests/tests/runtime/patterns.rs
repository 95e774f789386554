//! The names of patterns, and their reasons for declining.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use opsmith::builtin::ModuleOp;
use opsmith::interfaces::DynFunctionOpInterface;
use opsmith::{Ir, OpView, Patterns, Registry, Rewriter};

fn plain(_: ModuleOp, _: &mut Rewriter<'_>) -> Option<()> {
    None
}

fn generic<T: OpView>(_: T, _: &mut Rewriter<'_>) -> Option<()> {
    None
}

#[test]
fn a_pattern_is_named_by_its_function_its_place_or_its_author() {
    let mut patterns = Patterns::new();
    patterns.add(plain).add(generic::<ModuleOp>).add_with_benefit(9, plain).named("given");
    let (_, line) = (patterns.add(|_: ModuleOp, _| None), line!());
    assert_eq!(patterns.names(), ["generic", "given", "plain", &format!("runtime/patterns.rs:{line}")]);
    assert_eq!(patterns.retain(|name| name.starts_with('g')).names(), ["generic", "given"]);
}

#[test]
fn a_reason_is_formatted_only_for_a_trace() {
    let formatted = Arc::new(AtomicUsize::new(0));
    let (mut patterns, count) = (Patterns::new(), Arc::clone(&formatted));
    let shy = move |_: ModuleOp, r: &mut Rewriter<'_>| {
        r.decline(fmt::from_fn(|f| write!(f, "reason {}", count.fetch_add(1, Ordering::Relaxed))))
    };
    patterns.add(shy).named("shy").add(generic::<DynFunctionOpInterface>);
    let mut ir = Ir::new(&Registry::new());
    let module = ir.parse("module { module @inner {} }").unwrap();

    ir.apply_patterns(module, &patterns);
    assert_eq!((formatted.load(Ordering::Relaxed), ir.take_diagnostics().len()), (0, 0));

    ir.set_pattern_tracing(true);
    ir.apply_patterns(module, &patterns);
    let trace = ir.take_diagnostics();
    let messages: Vec<&str> = trace.iter().map(|remark| remark.message()).collect();
    assert_eq!(messages, ["pattern 'shy' declined 'builtin.module': reason 0"]);
}
