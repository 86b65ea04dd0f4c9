//! The builds that clients have asked for. They go on when the client leaves, and those who ask
//! for the same tables share one.

use super::queue::Queue;
use super::reply::{Refusal, Reply};
use super::{Limits, locked};
use crate::flags::Flags;
use crate::layout::bytes;
use mansuba::{ErrorKind, Material, Monitor, PlannedTable, Tablebase};
use serde::Serialize;
use std::collections::VecDeque;
use std::slice;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use tokio::sync::watch;
use tokio::task::AbortHandle;

/// How many builds can still be asked about after their end.
const MOST_ENDED: usize = 64;

/// What building an ending takes, with all that it depends on. Sizes are estimates, in bytes.
#[derive(Clone, Debug, Serialize)]
pub struct Cost {
    pub material: String,
    pub tables: usize,
    pub positions: u64,
    pub memory: u64,
    pub disk: u64,
    /// Whether it is built without asking.
    pub small: bool,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "state", rename_all = "lowercase")]
pub enum Stage {
    Waiting,
    Running { task: String, fraction: f64 },
    Done,
    Cancelled,
    Failed(Refusal),
}

impl Stage {
    fn has_ended(&self) -> bool {
        !matches!(self, Stage::Waiting | Stage::Running { .. })
    }
}

#[derive(Clone)]
pub struct Build {
    id: u64,
    material: Material,
    stage: watch::Sender<Stage>,
    task: AbortHandle,
}

#[derive(Serialize)]
pub struct Status {
    id: u64,
    material: String,
    #[serde(flatten)]
    stage: Stage,
}

impl Build {
    pub fn status(&self) -> Status {
        Status {
            id: self.id,
            material: self.material.to_string(),
            stage: self.stage.borrow().clone(),
        }
    }

    pub fn cancel(&self) {
        advance(&self.stage, Stage::Cancelled);
        self.task.abort();
    }

    pub async fn finished(&self) -> Reply<()> {
        let mut stages = self.stage.subscribe();
        match stages.wait_for(Stage::has_ended).await.as_deref() {
            Ok(Stage::Done) => Ok(()),
            Ok(Stage::Failed(refusal)) => Err(refusal.clone()),
            _ => Err(Refusal::busy("the table's build was cancelled")),
        }
    }

    fn has_ended(&self) -> bool {
        self.stage.borrow().has_ended()
    }
}

/// An end is final, whatever a cancelled thread still reports.
fn advance(stage: &watch::Sender<Stage>, next: Stage) {
    stage.send_if_modified(|stage| {
        let is_open = !stage.has_ended();
        if is_open {
            *stage = next;
        }
        is_open && stage.has_ended()
    });
}

/// Where built tables stay, and how many bytes they may take there.
enum Room {
    Disk(Option<u64>),
    Memory { limit: Option<u64>, used: AtomicU64 },
}

pub struct Builds {
    tablebase: Arc<Tablebase>,
    queue: Queue,
    room: Room,
    auto_build: u64,
    known: Mutex<VecDeque<Build>>,
}

impl Builds {
    pub fn new(tablebase: Arc<Tablebase>, flags: &Flags, limits: &Limits) -> Self {
        let room = if flags.stores() {
            Room::Disk(limits.disk)
        } else {
            let (limit, used) = (flags.memory, AtomicU64::new(0));
            Room::Memory { limit, used }
        };
        Self {
            tablebase,
            queue: Queue::new(limits.queue, limits.build_time),
            room,
            auto_build: limits.auto_build,
            known: Mutex::default(),
        }
    }

    pub fn is_working(&self) -> bool {
        self.queue.is_working()
    }

    pub fn cost(&self, material: &Material) -> Reply<Cost> {
        let plan = self.tablebase.plan(slice::from_ref(material))?;
        let positions = total(&plan, |table| table.positions);
        Ok(Cost {
            material: material.to_string(),
            tables: plan.len(),
            positions,
            memory: peak(&plan, |table| table.memory),
            disk: match self.room {
                Room::Disk(_) => total(&plan, |table| table.disk),
                Room::Memory { .. } => 0,
            },
            small: positions <= self.auto_build,
        })
    }

    pub fn find(&self, id: u64) -> Option<Build> {
        let known = locked(&self.known);
        known.iter().find(|build| build.id == id).cloned()
    }

    /// Queues a build, or returns the one that is under way.
    pub fn start(self: &Arc<Self>, material: Material) -> Reply<Build> {
        let mut known = locked(&self.known);
        let is_same = |build: &&Build| build.material == material && !build.has_ended();
        if let Some(build) = known.iter().find(is_same) {
            return Ok(build.clone());
        }
        let place = self.queue.enter()?;
        let stage = watch::Sender::new(Stage::Waiting);
        let (builds, wanted, reports, end) =
            (self.clone(), material.clone(), stage.clone(), stage.clone());
        let monitor = Monitor::new(move |progress| {
            let (task, fraction) = (progress.task.to_owned(), progress.fraction);
            advance(&reports, Stage::Running { task, fraction });
        });
        let built = place.run(monitor, move |monitor| builds.build(&wanted, monitor));
        let task = tokio::spawn(async move {
            advance(
                &end,
                built.await.map_or_else(Stage::Failed, |()| Stage::Done),
            );
        });
        let build = Build {
            id: known.back().map_or(1, |last| last.id + 1),
            material,
            stage,
            task: task.abort_handle(),
        };
        if known.iter().filter(|build| build.has_ended()).count() >= MOST_ENDED
            && let Some(oldest) = known.iter().position(Build::has_ended)
        {
            known.remove(oldest);
        }
        known.push_back(build.clone());
        Ok(build)
    }

    fn build(&self, material: &Material, monitor: &Monitor) -> Reply<()> {
        let materials = slice::from_ref(material);
        let plan = self.tablebase.plan(materials)?;
        if plan.is_empty() {
            return Ok(());
        }
        self.check_room(material, &plan)?;
        let built = self.tablebase.build(materials, monitor);
        if let Room::Memory { used, .. } = &self.room {
            let left = self.tablebase.plan(materials)?;
            used.fetch_add(resident(&plan) - resident(&left), Ordering::Relaxed);
        }
        built.map_err(|error| match error.kind() {
            // A client's cancel has ended the build already, so this one is the clock's.
            ErrorKind::Cancelled => Refusal::bad(format!(
                "building {material} takes longer than --build-time allows: raise that, \
                 or use `mansuba build`"
            )),
            _ => error.into(),
        })
    }

    /// The library checks a build against the machine. This checks it against all before it.
    fn check_room(&self, material: &Material, plan: &[PlannedTable]) -> Reply<()> {
        let (flag, limit, used, needed) = match &self.room {
            Room::Disk(Some(limit)) => {
                let stored = self.tablebase.tables()?.into_iter().flatten();
                let files = total(plan, |table| table.disk);
                let needed = files.saturating_add(peak(plan, |table| table.scratch_disk));
                (
                    "--disk",
                    *limit,
                    stored.map(|table| table.bytes).sum(),
                    needed,
                )
            }
            Room::Memory {
                limit: Some(limit),
                used,
            } => {
                let needed = peak(plan, |table| table.memory);
                ("--memory", *limit, used.load(Ordering::Relaxed), needed)
            }
            _ => return Ok(()),
        };
        if needed.saturating_add(used) > limit {
            return Err(Refusal::bad(format!(
                "building {material} needs about {}, other tables take {}, and {flag} allows {}: \
                 raise it, or use fewer men",
                bytes(needed),
                bytes(used),
                bytes(limit)
            )));
        }
        Ok(())
    }
}

/// A table in memory keeps a byte for each position.
fn resident(plan: &[PlannedTable]) -> u64 {
    total(plan, |table| table.positions)
}

fn total(plan: &[PlannedTable], size: fn(&PlannedTable) -> u64) -> u64 {
    plan.iter().map(size).fold(0, u64::saturating_add)
}

fn peak(plan: &[PlannedTable], size: fn(&PlannedTable) -> u64) -> u64 {
    plan.iter().map(size).max().unwrap_or(0)
}
