//! One table to make, and what it takes under the memory allowed.

use super::cost::{Cost, Extras};
use crate::general::{GeneralEnding, Variant};
use crate::index::{CompiledRules, Ending, Identity};
use crate::store::TableStore;
use mansuba_core::{Material, Result};
use std::sync::Arc;

/// Above this many positions a build takes long enough to deserve checkpoints, whatever the memory.
const CHECKPOINTED_POSITIONS: u64 = 1 << 32;

pub(crate) struct KernelWork {
    pub compiled: Arc<CompiledRules>,
    pub ending: Arc<Ending>,
}

/// An ending, and the generator that solves it.
pub(crate) enum Work {
    Kernel(KernelWork),
    General(Arc<Variant>, Arc<GeneralEnding>),
}

pub(crate) struct Job {
    pub work: Work,
    pub cost: Cost,
    /// Whether it is kept compressed, if it stays in memory.
    pub is_packed: bool,
    /// The memory that the tables of earlier jobs keep.
    pub held: u64,
    pub needs: Vec<usize>,
}

impl Job {
    /// The memory that it takes, if `memory` is allowed.
    pub fn claim(&self, memory: u64) -> u64 {
        let needed = self.cost.memory.saturating_add(self.extras(memory).bytes());
        if self.spills(memory) { memory } else { needed }
    }

    /// The pawnless tables of `jobs` that one or two promotions lead to.
    pub fn promotions<'a>(&'a self, jobs: &'a [Job]) -> impl Iterator<Item = usize> + 'a {
        let men = |job: &Job| job.kernel_ending().map(|ending| ending.men.len());
        let has_all_men = move |n: &&usize| men(&jobs[**n]) == men(self);
        let direct = self.needs.iter().filter(has_all_men);
        let both = direct.flat_map(move |n| jobs[*n].needs.iter().filter(has_all_men).chain([n]));
        both.copied()
            .filter(|&n| jobs[n].kernel_ending().map(Ending::pawns) == Some(0))
    }

    pub fn material(&self) -> Material {
        match &self.work {
            Work::Kernel(work) => work.compiled.material(&work.ending.sides),
            Work::General(_, ending) => ending.material(),
        }
    }

    pub fn identity(&self) -> &Identity {
        match &self.work {
            Work::Kernel(work) => &work.ending.identity,
            Work::General(_, ending) => &ending.identity,
        }
    }

    /// The command-line flags that ask for its table.
    pub fn flags(&self) -> String {
        match &self.work {
            Work::Kernel(work) => work.compiled.flags(),
            Work::General(variant, _) => variant.flags(),
        }
    }

    pub fn is_made(&self, store: &TableStore) -> Result<bool> {
        let table = match &self.work {
            Work::Kernel(work) => store.find(&work.ending),
            Work::General(_, ending) => store.find_general(ending),
        };
        Ok(table?.is_some())
    }

    pub fn kernel_ending(&self) -> Option<&Ending> {
        match &self.work {
            Work::Kernel(work) => Some(&work.ending),
            Work::General(..) => None,
        }
    }

    /// What it spends beyond its needs, if `memory` is allowed.
    pub fn extras(&self, memory: u64) -> Extras {
        let spare = memory.saturating_sub(self.held.saturating_add(self.cost.memory));
        self.cost.extras.within(spare)
    }

    pub fn scratch_disk(&self, memory: u64) -> u64 {
        u64::from(self.spills(memory)) * self.cost.spilled
            + u64::from(self.pages_planes(memory)) * self.cost.paged
    }

    pub fn pages_planes(&self, memory: u64) -> bool {
        self.cost.spilling_memory > memory
    }

    /// Whether it goes through the disk, given a folder.
    pub fn spills(&self, memory: u64) -> bool {
        self.kernel_ending().is_some()
            && (self.cost.memory > memory || self.cost.positions > CHECKPOINTED_POSITIONS)
    }
}
