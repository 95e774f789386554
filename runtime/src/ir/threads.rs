//! Sharing work among the cores.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::ir::{Ir, Op};

/// For fewer ops, waking another thread costs more than it saves.
const FEWEST_OPS_PER_THREAD: usize = 2048;

/// Many runs for each thread even out ops of different sizes.
const RUNS_PER_THREAD: usize = 32;

impl Ir {
    /// Whether isolated ops are read, verified, transformed and printed on all cores, as they are by default with the
    /// `threads` feature. The output and the order of errors are the same either way.
    pub fn set_threading(&mut self, enabled: bool) {
        self.is_threaded = enabled;
    }

    /// How many threads may work on this IR.
    pub(crate) fn threads(&self) -> usize {
        if self.is_threaded { pool::threads() } else { 1 }
    }

    /// How many threads should share `ops`. It is one unless they hold many ops, and at least `fewest`.
    pub(crate) fn threads_for(&self, ops: &[Op], fewest: usize) -> usize {
        let (fewest, most) = (fewest.max(2 * FEWEST_OPS_PER_THREAD), self.op_capacity() / FEWEST_OPS_PER_THREAD);
        let are_large = || ops.iter().flat_map(|op| op.walk(self)).nth(fewest).is_some();
        let pays = ops.len() > 1 && most > 1 && self.threads() > 1 && are_large();
        if pays { self.threads().min(most).min(ops.len()) } else { 1 }
    }
}

/// Cuts `ops` into runs, for that many `threads` to share.
pub(crate) fn runs<T>(ops: &[T], threads: usize) -> Vec<&[T]> {
    ops.chunks(ops.len().div_ceil(RUNS_PER_THREAD * threads).max(1)).collect()
}

/// What `work` makes of each number below `jobs`, in order. Each of `workers` takes the next job on a thread of its own.
pub(crate) fn share<W: Send, T: Send>(
    workers: &mut [W],
    jobs: usize,
    work: &(dyn Fn(&mut W, usize) -> T + Sync),
) -> Vec<T> {
    if !cfg!(feature = "threads") || workers.len() == 1 {
        return (0..jobs).map(|job| work(&mut workers[0], job)).collect();
    }
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&job| job < jobs);
    let mut done: Vec<Vec<(usize, T)>> = workers.iter().map(|_| Vec::new()).collect();
    let tasks = workers.iter_mut().zip(&mut done).map(|(worker, done)| -> Task<'_> {
        Box::new(move || done.extend(std::iter::from_fn(take).map(|job| (job, work(worker, job)))))
    });
    pool::run(tasks.collect());
    let mut results: Vec<Option<T>> = std::iter::repeat_with(|| None).take(jobs).collect();
    done.into_iter().flatten().for_each(|(job, result)| results[job] = Some(result));
    results.into_iter().flatten().collect()
}

type Task<'a> = Box<dyn FnOnce() + Send + 'a>;

#[cfg(feature = "threads")]
mod pool {
    use std::sync::LazyLock;

    use rayon_core::{Scope, ThreadPool, ThreadPoolBuilder};

    /// As much as the main thread has on most systems. Only what is used takes memory.
    const STACK_BYTES: usize = 8 << 20;

    /// The threads that all `Ir`s share, or `None` if the system grants none. Rayon's global pool would panic then.
    static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
        let (builder, is_size_set) = (ThreadPoolBuilder::new(), std::env::var_os("RUST_MIN_STACK").is_some());
        if is_size_set { builder } else { builder.stack_size(STACK_BYTES) }.build().ok()
    });

    /// A caller that is in a pool already has its work done there.
    fn is_in_pool() -> bool {
        rayon_core::current_thread_index().is_some()
    }

    pub fn threads() -> usize {
        if is_in_pool() {
            rayon_core::current_num_threads()
        } else {
            POOL.as_ref().map_or(1, ThreadPool::current_num_threads)
        }
    }

    /// A caller outside the pool only waits. So the same threads take part each time, and each can use again the memory
    /// that the allocator keeps for it.
    pub fn run<'a>(tasks: Vec<super::Task<'a>>) {
        let start = |scope: &Scope<'a>| tasks.into_iter().for_each(|task| scope.spawn(|_| task()));
        if is_in_pool() {
            rayon_core::scope(start);
        } else {
            POOL.as_ref().expect("there are several tasks only if there are threads").scope(start);
        }
    }
}

#[cfg(not(feature = "threads"))]
mod pool {
    pub fn threads() -> usize {
        1
    }

    pub fn run(tasks: Vec<super::Task<'_>>) {
        tasks.into_iter().for_each(|task| task());
    }
}
