//! Running a check on the smallest stack that opsmith promises to work on.

use std::sync::mpsc::{Sender, channel};
use std::{panic, thread};

const STACK_SIZE: usize = 2 << 20;

type Job = (fn(&[u8]), Vec<u8>, Sender<thread::Result<()>>);

thread_local! {
    /// Starting a thread takes longer than most inputs do, so one serves them all.
    static WORKER: Sender<Job> = {
        let (sender, jobs) = channel::<Job>();
        let work = move || {
            for (check, input, done) in jobs {
                let _ = done.send(panic::catch_unwind(|| check(&input)));
            }
        };
        thread::Builder::new().stack_size(STACK_SIZE).spawn(work).expect("a thread starts");
        sender
    };
}

/// Runs `check` on a thread with a stack of 2 MiB, and passes its panic on.
pub fn on_small_stack(check: fn(&[u8]), input: &[u8]) {
    let (done, outcome) = channel();
    WORKER.with(|worker| worker.send((check, input.to_vec(), done))).expect("the worker lives");
    outcome.recv().expect("the worker answers").unwrap_or_else(|payload| panic::resume_unwind(payload));
}
