//! Sharing read-only work on isolated ops among the cores.

use crate::ir::{Ir, Op};

/// In a smaller IR, starting the threads costs more than they save.
#[cfg(feature = "threads")]
const FEWEST_OPS: usize = 10_000;

/// Several runs for each thread even out ops of different sizes.
#[cfg(feature = "threads")]
const RUNS_PER_THREAD: usize = 8;

/// The threads that all `Ir`s share, or `None` if there is one core or the system grants none. Rayon's own pool would panic
/// then.
#[cfg(feature = "threads")]
static POOL: std::sync::LazyLock<Option<rayon::ThreadPool>> = std::sync::LazyLock::new(|| {
    rayon::ThreadPoolBuilder::new().build().ok().filter(|pool| pool.current_num_threads() > 1)
});

impl Ir {
    /// Whether isolated ops are verified and printed on all cores, as they are by default with the `threads` feature.
    /// The output and the order of errors are the same either way.
    pub fn set_threading(&mut self, enabled: bool) {
        self.is_threaded = enabled;
    }

    /// Whether [`map_runs`](Self::map_runs) may use threads.
    pub(crate) fn shares_work(&self) -> bool {
        #[cfg(feature = "threads")]
        return self.is_threaded && self.ops.capacity() >= FEWEST_OPS && POOL.is_some();
        #[cfg(not(feature = "threads"))]
        false
    }

    /// Cuts `ops` into runs, and returns what `work` makes of each, in order.
    pub(crate) fn map_runs<T: Send>(&self, ops: &[Op], work: impl Fn(&[Op]) -> T + Send + Sync) -> Vec<T> {
        #[cfg(feature = "threads")]
        if ops.len() > 1
            && self.shares_work()
            && let Some(pool) = &*POOL
        {
            use rayon::prelude::*;
            let run_len = ops.len().div_ceil(RUNS_PER_THREAD * pool.current_num_threads());
            return pool.install(|| ops.par_chunks(run_len).map(work).collect());
        }
        if ops.is_empty() { Vec::new() } else { vec![work(ops)] }
    }
}
