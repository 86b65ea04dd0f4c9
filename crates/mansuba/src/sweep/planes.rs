//! The sets of a whole frame, and the passes that run a [`Step`] on all shards in parallel.

use super::buffer::Buffer;
use super::layout::Layout;
use super::prepare::Escapes;
use super::score::Ply;
use super::shard::{Attack, Shard, Step};
use super::sheet::CellList;
use super::vector::Words;
use super::worker::Worker;
use crate::{Monitor, Result};
use rayon::prelude::*;
use std::sync::{Mutex, PoisonError};

pub(super) struct Planes<'a> {
    pub crew: Crew<'a>,
    pub shards: Vec<Shard>,
    pub safe: Buffer,
    pub open: Buffer,
    /// By block, the positions lost at the last even ply.
    pub lost: Vec<CellList>,
    /// The frontier that is being written while `lost` is read.
    next: Vec<CellList>,
}

/// A [`Worker`] for each thread, made when first needed. No thread ever waits for another's.
pub(super) struct Crew<'a> {
    pub layout: &'a Layout<'a>,
    workers: Vec<Mutex<Option<Worker<'a>>>>,
    monitor: &'a Monitor,
}

impl<'a> Crew<'a> {
    pub fn with_worker<T>(&self, work: impl FnOnce(&mut Worker<'a>) -> T) -> T {
        let slot = &self.workers[rayon::current_thread_index().unwrap_or(0) % self.workers.len()];
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        work(slot.get_or_insert_with(|| Worker::new(self.layout)))
    }

    /// Runs `work` on every shard, with that shard's item of `parts`.
    fn pass<P: Send>(
        &self,
        attack: Attack<'_>,
        shards: &mut [Shard],
        parts: impl IndexedParallelIterator<Item = P>,
        work: impl Fn(&mut Step<'_, 'a>, P) -> Result<()> + Sync,
    ) -> Result<()> {
        let shards = shards.par_iter_mut().zip(parts).enumerate();
        shards.try_for_each(|(n, (shard, part))| {
            self.monitor.check()?;
            self.with_worker(|worker| {
                let blocks = self.layout.shard(n);
                let mut step = Step {
                    attack,
                    blocks,
                    shard,
                    worker,
                };
                work(&mut step, part)
            })
        })
    }

    fn plane<'p>(&self, plane: &'p mut Buffer) -> rayon::slice::ChunksMut<'p, Words> {
        let vectors = self.layout.shard_blocks * self.layout.block_vectors();
        plane.as_mut_slice().par_chunks_mut(vectors)
    }

    fn lists<'p>(&self, lists: &'p mut [CellList]) -> rayon::slice::ChunksMut<'p, CellList> {
        lists.par_chunks_mut(self.layout.shard_blocks)
    }
}

fn empty_lists(layout: &Layout<'_>) -> Vec<CellList> {
    (0..layout.blocks).map(|_| CellList::default()).collect()
}

impl<'a> Planes<'a> {
    pub fn new(layout: &'a Layout<'a>, shards: Vec<Shard>, monitor: &'a Monitor) -> Result<Self> {
        let plane = || Buffer::zeroed(layout.blocks * layout.block_vectors() * size_of::<Words>());
        let workers = (0..rayon::current_num_threads()).map(|_| Mutex::default());
        Ok(Self {
            crew: Crew {
                layout,
                workers: workers.collect(),
                monitor,
            },
            shards,
            safe: plane()?,
            open: plane()?,
            lost: empty_lists(layout),
            next: empty_lists(layout),
        })
    }

    pub fn prepare(&mut self, attack: Attack<'_>, escapes: Escapes) -> Result<()> {
        let crew = &self.crew;
        let parts = crew.plane(&mut self.safe).zip(crew.plane(&mut self.open));
        crew.pass(attack, &mut self.shards, parts, |step, (safe, open)| {
            step.prepare(escapes, safe, open)
        })
    }

    /// The positions in which the defender has none of `escapes`: with all of them, stalemates.
    pub fn trapped(&mut self, attack: Attack<'_>, escapes: Escapes) -> Result<Vec<CellList>> {
        self.prepare(attack, escapes)?;
        let (crew, safe) = (&self.crew, self.safe.as_slice());
        let mut trapped = empty_lists(crew.layout);
        let parts = crew.plane(&mut self.open).zip(crew.lists(&mut trapped));
        crew.pass(attack, &mut self.shards, parts, |step, (open, trapped)| {
            step.find_trapped(escapes == Escapes::All, safe, open, trapped);
            Ok(())
        })?;
        Ok(trapped)
    }

    pub fn first_losses(&mut self, attack: Attack<'_>) -> Result<()> {
        let (crew, safe) = (&self.crew, self.safe.as_slice());
        let parts = crew.plane(&mut self.open).zip(crew.lists(&mut self.lost));
        crew.pass(attack, &mut self.shards, parts, |step, (open, lost)| {
            step.first_losses(safe, open, lost)
        })
    }

    /// The odd `ply` and the next.
    pub fn round(&mut self, attack: Attack<'_>, ply: Ply) -> Result<()> {
        let (crew, shards) = (&self.crew, &mut self.shards[..]);
        if crew.layout.is_local(!attack.attacker) {
            let planes = crew.plane(&mut self.safe).zip(crew.plane(&mut self.open));
            let parts = planes.zip(crew.lists(&mut self.next));
            crew.pass(attack, shards, parts, |step, (planes, next)| {
                step.wins_and_losses(ply, &self.lost, planes, next)
            })?;
            std::mem::swap(&mut self.lost, &mut self.next);
            return Ok(());
        }
        let parts = crew.plane(&mut self.safe).zip(crew.lists(&mut self.next));
        crew.pass(attack, shards, parts, |step, (safe, won)| {
            step.wins(ply, &self.lost, safe, won)
        })?;
        let decided = (&self.next[..], self.safe.as_slice());
        let parts = crew.plane(&mut self.open).zip(crew.lists(&mut self.lost));
        crew.pass(attack, shards, parts, |step, (open, lost)| {
            step.losses(ply + 1, decided, open, lost)
        })
    }

    /// The number of cells lost at the last even ply.
    pub fn frontier(&self) -> usize {
        self.lost.iter().map(|list| list.cells.len()).sum()
    }

    /// The ply of the last event, if there is any.
    pub fn last_event(&self) -> Option<Ply> {
        let slots = self.shards.iter().map(|shard| shard.events.len()).max()?;
        Some((slots.checked_sub(1)? / 2) as Ply)
    }
}
