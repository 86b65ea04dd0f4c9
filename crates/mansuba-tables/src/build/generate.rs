//! Makes a table: solves its slices from the most advanced pawns back.

use super::cost::Extras;
use crate::exits::{Retained, Unfinished, Views};
use crate::index::{CompiledRules, Ending, SlicePages, Spots, UnpackedTable};
use crate::kernel::{Exits, Solver, discard_solution};
use crate::objective::Tally;
use crate::parallel;
use crate::scratch::{Chunk, ChunkStore, Recycling, Spill};
use crate::store::TableStore;
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Monitor, Result};
use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Instant;

const PAGES: &str = "pages";
const SLICES: &str = "slices";
/// Checkpoints lie between batches.
const SMALL_SLICES_TOGETHER: usize = 1024;

pub(crate) struct Generator<'a> {
    pub compiled: &'a CompiledRules,
    pub ending: &'a Ending,
    /// Has every ending that this one leads to.
    pub store: &'a TableStore,
    /// Where to put what does not fit in memory.
    pub spill: Option<&'a Spill>,
    pub extras: Extras,
    pub retained: &'a Retained,
    pub monitor: &'a Monitor,
    pub task: &'a str,
}

struct Slice {
    number: u64,
    pawns: Spots,
    /// The placements of the pawns that it stands for.
    weight: u64,
    /// The sum of the pawns' ranks. Slices lead only to those of a higher level.
    level: u32,
}

/// The tallies so far, and the pages of each finished slice.
type Finished = ([Tally; 2], Vec<(u64, Vec<Chunk>)>);

impl Generator<'_> {
    /// The table's pages, and its statistics by side to move.
    pub fn generate(&self) -> Result<(Arc<UnpackedTable>, [Tally; 2])> {
        let _recycling = Recycling::new(self.extras.recycled as usize);
        let (unpacked, mut tallies) = self.resume()?;
        let unfinished = Unfinished::new(self.ending, unpacked.clone());
        let views = Views::new(self.compiled, self.store, self.extras.cache, self.monitor);
        let (views, slices) = (
            views.while_making(&unfinished, self.retained),
            self.slices(),
        );
        let together = match self.ending.has_small_slices() {
            true => SMALL_SLICES_TOGETHER,
            false => 1 + self.extras.slices.0 as usize,
        };
        let (mut done, mut saved_at) = (0, Instant::now());
        for level in slices.chunk_by(|a, b| a.level == b.level) {
            for batch in level.chunks(together) {
                let share = |count: usize| count as f64 / slices.len() as f64;
                let part = self.monitor.part(
                    share(done),
                    share(batch.len().min(rayon::current_num_threads())),
                );
                let is_open =
                    |slice: &&Slice| unpacked.slices[slice.number as usize].get().is_none();
                let open: Vec<_> = batch.iter().filter(is_open).collect();
                for (solved, slice) in self
                    .solve_batch(&open, &views, &unfinished, &part)?
                    .into_iter()
                    .zip(&open)
                {
                    tallies
                        .iter_mut()
                        .zip(solved)
                        .for_each(|(all, own)| all.merge(own, slice.weight));
                }
                done += batch.len();
                if let Some(spill) = self.spill.filter(|_| !open.is_empty()) {
                    if done == slices.len() || saved_at.elapsed() >= spill.interval {
                        save(spill, &unpacked, &tallies)?;
                        saved_at = Instant::now();
                    }
                    discard_solution(spill);
                }
            }
            unfinished.finish_level(level[0].level);
        }
        tallies
            .iter_mut()
            .for_each(|tally| tally.divide(self.ending.orders()));
        Ok((unpacked, tallies))
    }

    fn slices(&self) -> Vec<Slice> {
        let (ending, board) = (self.ending, self.compiled.rules.board());
        let slice = |number| {
            let pawns = ending.pawn_squares(number);
            let ranks = pawns.iter().zip(&ending.men).map(|(&square, pawn)| {
                u32::from(board.relative_rank(pawn.colour, board.square_at(square.into())))
            });
            Slice {
                number,
                weight: ending.slice_weight(number, &pawns),
                level: ranks.sum(),
                pawns,
            }
        };
        let mut slices: Vec<_> = (0..ending.slices())
            .map(slice)
            .filter(|slice| slice.weight > 0)
            .collect();
        slices.sort_by_key(|slice| Reverse(slice.level));
        slices
    }

    /// Solves slices of one level side by side. Those that differ only in the file of the last pawn
    /// read the same pages, so they find their exits one after the other, through the cache.
    fn solve_batch(
        &self,
        slices: &[&Slice],
        views: &Views<'_>,
        unfinished: &Unfinished<'_>,
        monitor: &Monitor,
    ) -> Result<Vec<[Tally; 2]>> {
        let exits = |slice: &Slice| {
            monitor.report(self.task, 0.0);
            views.exits(&self.ending.frame_with(&slice.pawns))
        };
        if !self.ending.has_small_slices() {
            let exits = slices
                .iter()
                .map(|slice| exits(slice))
                .collect::<Result<Vec<_>>>()?;
            return parallel::map(slices.len(), |n| {
                self.solve(slices[n], &exits[n], unfinished, monitor)
            });
        }
        let others = self.ending.pawns() - 1;
        let runs: Vec<_> = slices
            .chunk_by(|a, b| others > 0 && a.pawns[..others] == b.pawns[..others])
            .collect();
        let solved = parallel::map(runs.len(), |n| {
            let solve = |slice: &&Slice| self.solve(slice, &exits(slice)?, unfinished, monitor);
            runs[n].iter().map(solve).collect::<Result<Vec<_>>>()
        })?;
        Ok(solved.concat())
    }

    fn solve(
        &self,
        slice: &Slice,
        exits: &[Exits; 2],
        unfinished: &Unfinished<'_>,
        monitor: &Monitor,
    ) -> Result<[Tally; 2]> {
        let (ending, frame) = (self.ending, self.ending.frame_with(&slice.pawns));
        let last_level = self
            .last_level_before(slice)
            .filter(|_| self.extras.recent > 0);
        let turns = if last_level.is_some() {
            &Colour::BOTH
        } else {
            ending.turns
        };
        let spill = self.spill.filter(|_| !ending.has_small_slices());
        let solver = Solver {
            frame: &frame,
            exits,
            scoring: ending.scoring,
            turns,
            spill: spill.map(|spill| (spill, slice.number)),
            monitor,
            task: self.task,
        };
        let (mut solution, in_memory) = (solver.solve()?, ChunkStore::default());
        for &turn in turns {
            let last_level = last_level.filter(|_| turn == Colour::Black);
            let chunk_store = last_level.map_or(&unfinished.table.chunk_store, |_| &in_memory);
            let pages = solution.take_pages(&frame, turn, &|number, packed| {
                monitor.check()?;
                let page = slice.number * frame.pages() as u64 + number as u64;
                match ending.is_kept(page, &ending.page_squares(page)) {
                    true => chunk_store.put(packed),
                    false => Ok(Chunk::Empty),
                }
            })?;
            if let Some(last_level) = last_level {
                unfinished.keep_black(slice.number, SlicePages(pages), last_level);
            } else {
                let place = turn as u64 * ending.slices() + slice.number;
                unfinished.table.slices[place as usize].get_or_init(|| pages);
            }
        }
        Ok(solution.tallies)
    }

    /// The lowest level from which a white pawn moves into `slice`, if any does.
    fn last_level_before(&self, slice: &Slice) -> Option<u32> {
        let (rules, pawns) = (
            &self.compiled.rules,
            slice.pawns.iter().zip(&self.ending.men),
        );
        let white = pawns.filter(|(_, pawn)| pawn.colour == Colour::White);
        let steps =
            white.filter_map(
                |(&square, _)| match rules.board().square_at(square.into()).rank() {
                    0 | 1 => None,
                    3 if rules.double_step() => Some(2),
                    _ => Some(1),
                },
            );
        steps.max().map(|steps| slice.level - steps)
    }

    /// The slices that an interrupted build finished.
    fn resume(&self) -> Result<(Arc<UnpackedTable>, [Tally; 2])> {
        let saved = self.spill.and_then(|spill| spill.load::<Finished>(SLICES));
        let chunk_store = match self.spill {
            Some(spill) => spill.chunk_store(PAGES, saved.is_some())?,
            None => ChunkStore::default(),
        };
        let (unpacked, (tallies, finished)) = (
            UnpackedTable::new(self.ending, chunk_store),
            saved.unwrap_or_default(),
        );
        for (slice, pages) in finished {
            unpacked.slices[slice as usize].get_or_init(|| pages);
        }
        Ok((Arc::new(unpacked), tallies))
    }
}

fn save(spill: &Spill, unpacked: &UnpackedTable, tallies: &[Tally; 2]) -> Result<()> {
    let slices = (0_u64..).zip(&unpacked.slices);
    let finished: Vec<_> = slices
        .filter_map(|(number, pages)| Some((number, pages.get()?)))
        .collect();
    unpacked.chunk_store.sync()?;
    spill.save(SLICES, &(tallies, finished))
}
