//! Gives the phases that recurse a stack that holds what the limits allow, whatever stack the caller has.

use std::{panic, thread};

/// Enough for the deepest evaluation and the deepest Rust in an unoptimised build. Only what is used takes memory.
const STACK_BYTES: usize = 64 << 20;

/// Runs `work` on a thread of its own, or on this one if the system grants no other.
pub(crate) fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let mut work = Some(work);
    let mut run = || work.take().map(|work| work());
    let done = thread::scope(|scope| {
        let thread = thread::Builder::new().name("opsmith-ods".into()).stack_size(STACK_BYTES);
        thread.spawn_scoped(scope, &mut run).ok()?.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    });
    done.or_else(run).expect("one of the threads did the work")
}
