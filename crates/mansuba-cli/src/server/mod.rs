//! The HTTP server behind `mansuba serve`.
//!
//! `listener` accepts connections, `guard` turns away what other websites send, and `routes`
//! parse, call the library and answer. Probes are answered at once. Builds and searches each wait
//! in a `queue` of their own, and run at a lower priority.

mod builds;
mod guard;
mod listener;
mod page;
mod query;
mod queue;
mod reply;
mod routes;
mod rulebook;

pub use listener::{Listener, run};

use crate::flags::Flags;
use builds::Builds;
use mansuba::{Result, Tablebase};
use queue::Queue;
use reply::{Refusal, Reply};
use rulebook::Rulebook;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// What the operator allows. Sizes are in bytes.
#[derive(Debug)]
pub struct Limits {
    pub disk: Option<u64>,
    pub build_time: Option<Duration>,
    pub solve_time: Duration,
    pub solve_memory: u64,
    /// How many jobs may wait in each queue.
    pub queue: usize,
    /// The most positions that are built without asking.
    pub auto_build: u64,
}

/// What all requests share.
pub struct Server {
    tablebase: Arc<Tablebase>,
    rulebook: Rulebook,
    builds: Arc<Builds>,
    searches: Queue,
    limits: Limits,
    threads: usize,
    is_read_only: bool,
}

impl Server {
    pub fn new(flags: &Flags, limits: Limits) -> Result<Self> {
        let tablebase = Arc::new(flags.tablebase()?);
        Ok(Self {
            rulebook: Rulebook::new(flags.rule_options()?)?,
            builds: Arc::new(Builds::new(tablebase.clone(), flags, &limits)),
            searches: Queue::new(limits.queue, Some(limits.solve_time)),
            tablebase,
            limits,
            threads: flags.threads(),
            is_read_only: flags.read_only,
        })
    }

    /// Runs work that may take milliseconds, away from the threads that serve connections.
    async fn aside<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let server = self.clone();
        tokio::task::spawn_blocking(move || work(&server)).await?
    }

    fn check_may_work(&self) -> Reply<()> {
        if self.is_read_only {
            return Err(Refusal::forbidden(
                "this server is read-only: it answers from stored tables, and starts no work",
            ));
        }
        Ok(())
    }
}

/// No lock here guards an invariant that a panic could break.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
