//! The tables of any rules behind one handle: plan, build, probe.

#[cfg(test)]
mod tests;

use crate::general::{GeneralEnding, Variant};
use crate::index::{CompiledRules, Identity};
use crate::objective::{Goal, Metric, Objective};
use crate::store::{StoredTable, TableStore};
use crate::vector::VectorPath;
use mansuba_core::prelude::*;
use mansuba_core::{Error, Material, Mechanism, Result, Rules, Setting, WayOut};
use quick_cache::Equivalent;
use quick_cache::sync::Cache;
use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

const DEFAULT_CACHE: u64 = 256 << 20;
pub(crate) const DEFAULT_CHECKPOINT_INTERVAL: Duration = Duration::from_secs(120);
const MOST_THREADS: usize = 4096;
pub(crate) const STACK_BYTES: usize = 16 << 20;
/// Compiled rules are kept for this many different rules and objectives.
const MOST_COMPILED: usize = 16;

/// How to open a [`Tablebase`]. By default it works in memory, on all cores.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TablebaseOptions {
    /// Where tables are stored. Without it they live in memory, as long as the [`Tablebase`].
    pub folder: Option<PathBuf>,
    /// Reads the folder but never writes it: what is built stays in memory.
    pub read_only: bool,
    /// The threads of a build; by default one for each core.
    pub threads: Option<usize>,
    /// The bytes that a build may use; by default [`available_memory`](crate::available_memory).
    pub memory: Option<u64>,
    /// The bytes of unpacked blocks that probes keep; by default 256 MiB.
    pub cache: Option<u64>,
    /// The fastest instructions to use; by default `$MANSUBA_SIMD`, else all there are.
    pub(crate) vectors: Option<VectorPath>,
    /// The time between the checkpoints of a build that spills; by default two minutes.
    pub(crate) checkpoint_interval: Option<Duration>,
}

impl TablebaseOptions {
    pub(crate) fn cache_bytes(&self) -> u64 {
        let usual = self
            .memory
            .map_or(DEFAULT_CACHE, |all| DEFAULT_CACHE.min(all / 2));
        self.cache.unwrap_or(usual)
    }
}

/// For the workspace's own tests.
#[cfg(feature = "test-hooks")]
impl TablebaseOptions {
    /// Caps the instructions to use.
    pub fn set_vectors(&mut self, path: VectorPath) {
        self.vectors = Some(path);
    }

    /// Sets the time between the checkpoints of a build that spills.
    pub fn set_checkpoint_interval(&mut self, interval: Duration) {
        self.checkpoint_interval = Some(interval);
    }
}

/// Builds, stores and probes endgame tables. One handle serves any rules and any number of threads.
///
/// ```
/// # use mansuba_core::{Monitor, Position, Rules};
/// # use mansuba_tables::{Tablebase, TablebaseOptions};
/// let tablebase = Tablebase::open(TablebaseOptions::default())?;
/// let position = Position::from_fen("8/k7/8/8/4R3/3K4/8/8 w", &Rules::default())?;
/// tablebase.build(&[position.material()], &Monitor::default())?;
/// assert_eq!(tablebase.probe(&position)?.moves(), Some(7));
/// # Ok::<(), mansuba_core::Error>(())
/// ```
pub struct Tablebase {
    pub(crate) options: TablebaseOptions,
    vectors: VectorPath,
    pub(crate) objective: Objective,
    pub(crate) store: Arc<TableStore>,
    compiled_rules: Arc<Cache<Game<Rules>, Arc<CompiledRules>>>,
    variants: Arc<Cache<Game<Rules>, Arc<Variant>>>,
    pool: Arc<OnceLock<Result<rayon::ThreadPool>>>,
    pub(crate) claims: Arc<Claims>,
}

/// The tables that are being made, and the bytes of memory that each takes.
pub(crate) type Claims = Mutex<HashMap<Identity, u64>>;

/// Rules, or a reference to them, with an objective.
#[derive(Clone, PartialEq, Eq)]
struct Game<R>(R, Objective);

impl<R: std::borrow::Borrow<Rules>> Hash for Game<R> {
    /// Few rules are kept, so a hash that is quick is worth more than one that is apt.
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0.borrow().board().area(), self.1).hash(state);
    }
}

impl Equivalent<Game<Rules>> for Game<&Rules> {
    fn equivalent(&self, key: &Game<Rules>) -> bool {
        self.1 == key.1 && *self.0 == key.0
    }
}

impl Tablebase {
    /// Opens a tablebase. No file is touched until one is needed.
    pub fn open(options: TablebaseOptions) -> Result<Self> {
        if let Some(threads) = options.threads.filter(|n| !(1..=MOST_THREADS).contains(n)) {
            let error = Error::limit(format!("{threads} threads"));
            return Err(error.way_out(format!("use 1 to {MOST_THREADS}")));
        }
        Ok(Self {
            vectors: VectorPath::best(options.vectors)?,
            objective: Objective::default(),
            store: Arc::new(TableStore::new(
                options.folder.clone(),
                options.cache_bytes(),
            )),
            options,
            compiled_rules: Arc::new(Cache::new(MOST_COMPILED)),
            variants: Arc::new(Cache::new(MOST_COMPILED)),
            pool: Arc::default(),
            claims: Arc::default(),
        })
    }

    /// The same tablebase, with its tables, caches and threads, but planning, building, verifying
    /// and searching the tables of another objective. A probe names its objective itself.
    #[must_use]
    pub fn with_objective(&self, objective: impl Into<Objective>) -> Self {
        Self {
            options: self.options.clone(),
            vectors: self.vectors,
            objective: objective.into(),
            store: self.store.clone(),
            compiled_rules: self.compiled_rules.clone(),
            variants: self.variants.clone(),
            pool: self.pool.clone(),
            claims: self.claims.clone(),
        }
    }

    /// The same tablebase with threads of its own, for a [search](Self::find) that its caller may
    /// keep waiting while he asks for other work.
    #[must_use]
    pub fn with_own_threads(&self) -> Self {
        Self {
            pool: Arc::default(),
            ..self.with_objective(self.objective)
        }
    }

    /// What it builds tables for; at first distance to mate.
    pub fn objective(&self) -> Objective {
        self.objective
    }

    /// Whether the table of an ending is at hand. Those that it leads to may not be.
    pub fn has(&self, material: &Material) -> Result<bool> {
        if let Some((ending, _)) = self.general_ending(material)? {
            return Ok(self.store.find_general(&ending)?.is_some());
        }
        let (ending, _) = self.compiled(material.rules()).ending_of(material)?;
        Ok(self.store.find(&ending)?.is_some())
    }

    /// The tables in the folder, by the names of their files. Each that cannot be read is an error.
    pub fn tables(&self) -> Result<Vec<Result<StoredTable>>> {
        self.store.list()
    }

    pub(crate) fn compiled(&self, rules: &Rules) -> Arc<CompiledRules> {
        self.compiled_for(rules, self.objective)
    }

    pub(crate) fn compiled_for(&self, rules: &Rules, objective: Objective) -> Arc<CompiledRules> {
        self.compiled_rules
            .get(&Game(rules, objective))
            .unwrap_or_else(|| {
                let compiled = Arc::new(CompiledRules::new(rules, objective, self.vectors));
                self.compiled_rules
                    .insert(Game(rules.clone(), objective), compiled.clone());
                compiled
            })
    }

    /// The rules compiled for the general generator, if some men need it for these `mechanisms`.
    pub(crate) fn variant_for(
        &self,
        rules: &Rules,
        mechanisms: &[Mechanism],
        objective: Objective,
    ) -> Result<Option<Arc<Variant>>> {
        if mechanisms.is_empty() {
            return Ok(None);
        }
        match (objective.goal(), objective.metric()) {
            // A check leaves its table without zeroing, so it needs the distance there.
            (Goal::Mate, Metric::Wdl) if mechanisms.contains(&Mechanism::CheckCount) => {
                Mechanism::refuse(&[Mechanism::CheckCount], "wdl tables")?;
            }
            (Goal::Mate, _) => {}
            (goal, _) => Mechanism::refuse(mechanisms, &format!("{goal} tables"))?,
        }
        let compile = || Variant::new(rules, objective, self.vectors).map(Arc::new);
        self.variants
            .get_or_insert_with(&Game(rules.clone(), objective), compile)
            .map(Some)
    }

    pub(crate) fn variant_of(&self, material: &Material) -> Result<Option<Arc<Variant>>> {
        self.variant_for(material.rules(), &material.mechanisms(), self.objective)
    }

    /// The ending of men who need the general generator, and whether it has their colours swapped.
    pub(crate) fn general_ending(
        &self,
        material: &Material,
    ) -> Result<Option<(Arc<GeneralEnding>, bool)>> {
        self.variant_of(material)?
            .map(|variant| variant.ending_of(material))
            .transpose()
    }

    /// The threads that a build has yet to start.
    pub(crate) fn unstarted_threads(&self) -> usize {
        self.pool.get().map_or(self.threads(), |_| 0)
    }

    pub(crate) fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.options.threads.unwrap_or_else(cores)
    }

    /// Runs `work` on this tablebase's threads.
    pub(crate) fn in_parallel<T: Send>(
        &self,
        work: impl FnOnce() -> Result<T> + Send,
    ) -> Result<T> {
        self.pool()?.install(work)
    }

    pub(crate) fn pool(&self) -> Result<&rayon::ThreadPool> {
        let pool = self.pool.get_or_init(|| {
            let builder = rayon::ThreadPoolBuilder::new().num_threads(self.threads());
            let failed = |cause| {
                let error = Error::limit(format!("cannot start the threads ({cause})"));
                error.way_out(WayOut::Lower(Setting::THREADS))
            };
            builder.stack_size(STACK_BYTES).build().map_err(failed)
        });
        pool.as_ref().map_err(Error::clone)
    }
}

impl std::fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Tablebase").field(&self.options).finish()
    }
}
