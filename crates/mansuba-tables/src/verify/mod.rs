//! Checks a table with the plain move generator. With the kernel and with probes it shares only
//! the way to a position's code: the index and the file format.
//!
//! If every value is the best of its successors', one ply on, then all are right, by induction on
//! the distance. Where a table holds one side to move, the other side's values are found by that
//! very rule, so a full run notes them once and then checks the stored side against them.

mod histogram;
mod placements;
#[cfg(test)]
mod tests;
mod verdict;

use crate::build::size;
use crate::general::Variant;
use crate::objective::Metric;
use crate::store::{Lookup, Table};
use crate::tablebase::Tablebase;
use histogram::{Histogram, distance};
use mansuba_core::prelude::*;
use mansuba_core::{
    Colour, Error, ErrorKind, Material, Monitor, Move, Position, Result, Setting, WayOut,
};
use placements::{Placement, Placements};
use rayon::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use verdict::{Judge, Verdict};

/// Placements that a thread takes at a time.
const CHUNK: usize = 4096;
/// A sample gives up on a position after so many illegal placements.
const MOST_DRAWS: usize = 1000;

/// What a verification covered. It found no fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// The positions checked.
    pub positions: u64,
    /// Whether those were all positions, and the statistics were checked too.
    pub complete: bool,
}

impl Tablebase {
    /// Checks a table's checksums, then its values against their successors': all of them, or a
    /// `sample` that is the same on every run.
    ///
    /// Smaller tables are read and trusted. A fault is an error of kind
    /// [`Damaged`](ErrorKind::Damaged). A full run needs two bytes for each placement of the men,
    /// less mirror images: 320 MiB for five pieces on 8x8.
    ///
    /// A table of results proves nothing by itself. It is held against that of [`Metric::Dtz`],
    /// which must be built, and is checked with it.
    pub fn verify(
        &self,
        material: &Material,
        sample: Option<u64>,
        monitor: &Monitor,
    ) -> Result<Verification> {
        let (table, stored) = self.reopen(material)?;
        let verifier = Verifier {
            tablebase: self,
            variant: self.for_distances().variant_of(material)?,
            own_variant: self.variant_of(material)?,
            material,
            table: &table,
            judge: Judge::new(self.objective, material.rules().move_rule()),
            placements: Placements::new(material, stored[0]),
            stored,
            task: format!("verifying {material}"),
        };
        self.in_parallel(|| {
            if let Table::File(file, _) = &*table {
                file.check_all()?;
            }
            match sample.filter(|&size| size < verifier.placements.count()) {
                Some(size) => verifier.check_sample(size, monitor),
                None => verifier.check_all(monitor),
            }
        })
    }

    /// The table of an ending and the sides to move that it holds. A file that is open may since
    /// have been replaced, and its pages are cached.
    fn reopen(&self, material: &Material) -> Result<(Arc<Table>, Vec<Colour>)> {
        if let Some((ending, _)) = self.general_ending(material)? {
            self.store.close(&ending.identity);
            return Ok((self.store.require_general(&ending)?, Colour::BOTH.into()));
        }
        let compiled = self.compiled(material.rules());
        let (ending, swapped) = compiled.ending_of(material)?;
        self.store.close(&ending.identity);
        let stored = ending
            .turns
            .iter()
            .map(|&turn| if swapped { !turn } else { turn });
        Ok((self.store.require(&compiled, &ending)?, stored.collect()))
    }
}

struct Verifier<'a> {
    tablebase: &'a Tablebase,
    /// For the table of distances, and for the one to check, if they are general ones.
    variant: Option<Arc<Variant>>,
    own_variant: Option<Arc<Variant>>,
    material: &'a Material,
    table: &'a Table,
    judge: Judge,
    placements: Placements,
    /// The sides to move in the positions that the table holds.
    stored: Vec<Colour>,
    task: String,
}

/// One thread's way into the tables.
struct Reader<'a> {
    judge: Judge,
    distances: Lookup<'a>,
    /// The table of results, if that is the one to check.
    results: Option<Lookup<'a>>,
}

impl Reader<'_> {
    /// What the tables say of a position, be it through its successors.
    fn verdict(&mut self, position: &Position) -> Result<Verdict> {
        let judge = self.judge;
        match self.distances.code(position)? {
            Some(code) if position.en_passant().is_none() => {
                Ok(judge.read(position.turn(), code.0))
            }
            _ => self.required(position),
        }
    }

    fn required(&mut self, position: &Position) -> Result<Verdict> {
        let judge = self.judge;
        judge.required(position, &mut |_, next| self.verdict(next))
    }
}

impl Verifier<'_> {
    fn check_sample(&self, size: u64, monitor: &Monitor) -> Result<Verification> {
        let progress = self.progress(size, monitor.clone());
        let check_one = |seed| {
            progress(1)?;
            let (mut rng, turn) = (
                fastrand::Rng::with_seed(seed),
                self.stored[seed as usize % self.stored.len()],
            );
            let mut draws = (0..MOST_DRAWS).map(|_| self.placements.random(&mut rng));
            let Some(position) = draws.find_map(|at| self.placements.position(&at, turn)) else {
                return Ok(0);
            };
            let mut reader = self.reader();
            let right = reader.required(&position)?;
            self.expect(&position, right, &mut reader).map(|()| 1)
        };
        let checked = (0..size).into_par_iter().map(check_one);
        Ok(Verification {
            positions: checked.try_reduce(|| 0, |a, b| Ok(a + b))?,
            complete: false,
        })
    }

    fn check_all(&self, monitor: &Monitor) -> Result<Verification> {
        let (first, early) = (self.stored[0], monitor.part(0.0, 0.4));
        let (replies, second) = match self.stored[..] {
            [_] => self.note_replies(!first, early)?,
            _ => (Vec::new(), self.check_side(!first, &[], early)?),
        };
        let counted = self.check_side(first, &replies, monitor.part(0.4, 0.6))?;
        self.check_statistics(first, &counted)?;
        self.check_statistics(!first, &second)?;
        Ok(Verification {
            positions: counted.total() + second.total(),
            complete: true,
        })
    }

    /// The [packed](Verdict::packed) verdict of each placement with the side to move that is not stored.
    fn note_replies(&self, turn: Colour, monitor: Monitor) -> Result<(Vec<i16>, Histogram)> {
        let count = self.placements.count();
        let (needed, allowed) = (count.saturating_mul(2), self.tablebase.memory());
        if needed > allowed {
            let error = Error::limit(format!(
                "verifying all of {} needs {} of memory, and {} is allowed",
                self.material,
                size(needed),
                size(allowed),
            ));
            let sample = WayOut::With("check only some positions", Setting::named("sample"));
            return Err(error
                .of_table(self.material)
                .needing_memory(needed)
                .way_out(sample));
        }
        let (mut replies, progress) = (vec![0; count as usize], self.progress(count, monitor));
        let noted = replies
            .par_chunks_mut(CHUNK)
            .enumerate()
            .map(|(chunk, replies)| {
                progress(replies.len() as u64)?;
                let (mut reader, mut histogram) = (self.reader(), Histogram::default());
                for (number, reply) in (chunk * CHUNK..).zip(replies) {
                    if let Some((placement, position)) = self.position(number, turn) {
                        let verdict = reader.verdict(&position)?;
                        histogram.add(verdict, self.placements.images(&placement).len() as u64);
                        *reply = verdict.packed();
                    }
                }
                Ok(histogram)
            });
        let histogram = noted.try_reduce(Histogram::default, Histogram::merged)?;
        Ok((replies, histogram))
    }

    /// Checks every position with `turn` to move. `replies` may be empty.
    fn check_side(&self, turn: Colour, replies: &[i16], monitor: Monitor) -> Result<Histogram> {
        let count = self.placements.count() as usize;
        let progress = self.progress(count.div_ceil(CHUNK) as u64, monitor);
        let checked = (0..count).into_par_iter().step_by(CHUNK).map(|start| {
            progress(1)?;
            let (mut reader, mut histogram) = (self.reader(), Histogram::default());
            let numbers = start..count.min(start + CHUNK);
            for (placement, position) in numbers.filter_map(|number| self.position(number, turn)) {
                let right = self.judge.required(&position, &mut |played, next| {
                    let noted = played.filter(|_| !replies.is_empty());
                    match noted.and_then(|played| moved(&placement, played, next)) {
                        Some(at) => Ok(Verdict::unpacked(
                            replies[self.placements.number(&at) as usize],
                        )),
                        None => reader.verdict(next),
                    }
                })?;
                let images = self.placements.images(&placement);
                for image in images
                    .iter()
                    .filter_map(|image| self.placements.position(image, turn))
                {
                    self.expect(&image, right, &mut reader)?;
                    histogram.add(self.judge.counted(turn, right), 1);
                }
            }
            Ok(histogram)
        });
        checked.try_reduce(Histogram::default, Histogram::merged)
    }

    fn check_statistics(&self, turn: Colour, counted: &Histogram) -> Result<()> {
        let stats = self.tablebase.stats(self.material)?;
        let (side, is_help) = (stats.side(turn), self.tablebase.objective.goal().is_help());
        if Histogram::of(side, is_help) != *counted || side.legal != counted.total() {
            return Err(self.fault(format!(
                "its statistics for {turn} to move are not those of its values"
            )));
        }
        for (fen, is_loss) in [(&side.longest_loss, true), (&side.longest_win, false)] {
            let verdict = |fen| {
                self.reader()
                    .verdict(&Position::from_fen(fen, self.material.rules())?)
            };
            let verdict = fen.as_deref().map(verdict).transpose()?;
            if verdict.and_then(|verdict| distance(verdict, is_loss)) != counted.longest(is_loss) {
                return Err(self.fault(format!(
                    "its longest mate with {turn} to move is not the longest"
                )));
            }
        }
        Ok(())
    }

    fn position(&self, number: usize, turn: Colour) -> Option<(Placement, Position)> {
        let placement = self.placements.get(number as u64)?;
        let position = self.placements.position(&placement, turn)?;
        Some((placement, position))
    }

    fn reader(&self) -> Reader<'_> {
        let (tablebase, objective) = (self.tablebase, self.tablebase.objective);
        let lookup = |objective, variant: &Option<_>| {
            Lookup::new(
                &tablebase.store,
                tablebase.compiled_for(self.material.rules(), objective),
                variant.clone(),
            )
        };
        let has_results = objective.metric() == Metric::Wdl;
        Reader {
            judge: self.judge,
            distances: lookup(
                if has_results {
                    Metric::Dtz.into()
                } else {
                    objective
                },
                &self.variant,
            ),
            results: has_results.then(|| lookup(objective, &self.own_variant)),
        }
    }

    fn expect(&self, position: &Position, right: Verdict, reader: &mut Reader<'_>) -> Result<()> {
        let found = reader.verdict(position)?;
        if found != right {
            let cause = format!("\"{position}\" is stored as {found}, but its moves give {right}");
            return Err(match reader.results {
                Some(_) => Error::new(ErrorKind::Damaged, cause)
                    .at(format_args!("the dtz table of {}", self.material)),
                None => self.fault(cause),
            });
        }
        if let Some(results) = &mut reader.results
            && results.code(position)?.map(|code| code.0) != Some(self.judge.result_code(right))
        {
            return Err(self.fault(format!(
                "\"{position}\" is stored otherwise, but its moves give {right}"
            )));
        }
        Ok(())
    }

    fn fault(&self, cause: String) -> Error {
        let error = match self.table {
            Table::File(file, _) => file.damaged(cause),
            Table::Memory(..) | Table::Packed(..) => {
                Error::new(ErrorKind::Damaged, cause).at(self.material)
            }
        };
        error.of_table(self.material)
    }

    /// A function to call with each amount of work begun, out of `total`.
    fn progress(&self, total: u64, monitor: Monitor) -> impl Fn(u64) -> Result<()> {
        let begun = AtomicU64::new(0);
        move |amount| {
            let before = begun.fetch_add(amount, Ordering::Relaxed);
            monitor.report(&self.task, before as f64 / total as f64);
            monitor.check()
        }
    }
}

/// The placement after a move, unless the move changes the men or allows a capture en passant.
fn moved(placement: &[u16], played: Move, next: &Position) -> Option<Placement> {
    if played.is_capture() || played.promotion().is_some() || next.en_passant().is_some() {
        return None;
    }
    let [from, to] = [played.from(), played.to()].map(|at| next.rules().board().index(at) as u16);
    let squares = placement
        .iter()
        .map(|&square| if square == from { to } else { square });
    Some(squares.collect())
}
