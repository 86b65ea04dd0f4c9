//! Lists and counts the positions of an ending that pass a [`Query`].
//!
//! Positions go out by falling *rank*: their length, or a random number. A pass over the table
//! hands out those of the highest rank left at once, and holds back as many of the next ranks as
//! fit in a buffer. What does not fit waits for another pass.

use super::Query;
use super::bounds::{count_from_statistics, longest};
use super::find_general::GeneralFinder;
use super::found::{Found, Search};
use super::scan::{Part, Scan};
use super::sieve::{Meaning, Sieve, meanings};
use super::view::EndingView;
use crate::geometry::bits::Spot;
use crate::index::Spots;
use crate::objective::{Metric, Scoring};
use crate::parallel;
use crate::probe::Prober;
use crate::tablebase::Tablebase;
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Material, Monitor, Position, Result};
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering};

/// The positions that a pass holds back, if the memory allows.
const MOST_HELD: usize = 1 << 19;
/// The positions whose solutions are examined side by side.
const EXAMINED: usize = 512;

/// A position that the sieve has passed, in the table's colours.
struct Hit {
    squares: Spots,
    turn: Colour,
    meaning: Meaning,
    rank: u16,
}

struct Finder<'a> {
    tablebase: &'a Tablebase,
    query: &'a Query,
    view: &'a EndingView<'a>,
    sieve: Sieve<'a>,
    /// The table's sides to move that may have such positions.
    turns: Vec<Colour>,
    longest: u16,
}

impl Tablebase {
    /// Calls `visit` with the positions of an ending that pass `query`: the longest first, draws
    /// last, and one of each set of mirror images. Its table must be built.
    ///
    /// Its memory does not grow with the number of positions.
    ///
    /// ```
    /// # use mansuba_core::{Material, Monitor, Rules};
    /// # use mansuba_tables::{Goal, Query, Tablebase, TablebaseOptions};
    /// # use std::ops::ControlFlow;
    /// let tablebase = Tablebase::open(TablebaseOptions::default())?.with_objective(Goal::Helpmate);
    /// let (ending, monitor) = (Material::parse("KRvK", &Rules::default())?, Monitor::default());
    /// tablebase.build(&[ending.clone()], &monitor)?;
    /// let (mut query, mut longest) = (Query::default(), None);
    /// query.sound = true;
    /// tablebase.find(&ending, &query, &monitor, |found| {
    ///     longest = found.plies;
    ///     ControlFlow::Break(())
    /// })?;
    /// assert_eq!(longest, Some(9));
    /// # Ok::<(), mansuba_core::Error>(())
    /// ```
    pub fn find(
        &self,
        material: &Material,
        query: &Query,
        monitor: &Monitor,
        mut visit: impl FnMut(Found) -> ControlFlow<()> + Send,
    ) -> Result<()> {
        let visit: &mut (dyn FnMut(Found) -> ControlFlow<()> + Send) = &mut visit;
        self.with_finder(material, query, monitor, &mut |finder| {
            finder.list(visit).map(|()| 0)
        })
        .map(drop)
    }

    /// How many real positions pass `query`, as [`stats`](Self::stats) counts them; for zugzwangs,
    /// how many placements.
    pub fn count(&self, material: &Material, query: &Query, monitor: &Monitor) -> Result<u64> {
        query.check(self.objective.goal(), material)?;
        match count_from_statistics(query, &self.for_distances().stats(material)?) {
            Some(count) => Ok(count),
            None => self.with_finder(material, query, monitor, &mut |finder| finder.count()),
        }
    }

    /// The view whose tables a search reads: a table of results has no distances.
    #[must_use]
    pub fn for_distances(&self) -> Self {
        match self.objective.metric() {
            Metric::Wdl => self.with_objective(Metric::Dtz),
            _ => self.with_objective(self.objective),
        }
    }

    fn with_finder(
        &self,
        material: &Material,
        query: &Query,
        monitor: &Monitor,
        work: &mut (dyn FnMut(&dyn Search) -> Result<u64> + Send),
    ) -> Result<u64> {
        query.check(self.objective.goal(), material)?;
        let tablebase = &self.for_distances();
        if let Some((ending, swapped)) = tablebase.general_ending(material)? {
            let table = self.store.require_general(&ending)?;
            let (ending, file) = (&*ending, &**table.general_file().0);
            let scoring = Scoring::new(tablebase.objective, material.rules());
            let finder = GeneralFinder {
                tablebase,
                query,
                scoring,
                meanings: meanings(scoring, query, Colour::White),
                ending,
                swapped,
                file,
                monitor,
            };
            return self.in_parallel(|| work(&finder));
        }
        let (view, stats) = (
            &EndingView::new(tablebase, material)?,
            tablebase.stats(material)?,
        );
        let lengths = Colour::BOTH.map(|turn| longest(query, &stats, turn));
        let turns = Colour::BOTH
            .into_iter()
            .filter(|&turn| lengths[turn as usize].is_some());
        let unfolds = Sieve::ranks_moves(query, view.ending.scoring);
        let finder = Finder {
            tablebase,
            query,
            view,
            sieve: Sieve::new(Scan::new(tablebase, view, unfolds, monitor)?, query),
            turns: turns.map(|turn| view.recoloured(turn)).collect(),
            longest: lengths.into_iter().max().flatten().unwrap_or(0),
        };
        self.in_parallel(|| work(&finder))
    }
}

impl Search for Finder<'_> {
    fn count(&self) -> Result<u64> {
        let (all, mut total) = ((&self.turns[..], &(|| 0..u32::MAX) as _), 0);
        if self.query.men_on.is_empty() && !self.examines_solutions() {
            let weigh =
                |part: &Part, _, squares: &[Spot], sum: &mut u64| *sum += part.weight(squares[0]);
            self.sieve.sift(all, &weigh, &mut |sums| {
                total += sums.iter().sum::<u64>();
                Ok(true)
            })?;
            return Ok(total / self.view.ending.orders() * self.view.letterings());
        }
        let gather = |part: &Part, value, squares: &[Spot], hits: &mut Vec<Hit>| {
            hits.extend(self.hit(part, value, squares, |_| true))
        };
        self.sieve.sift(all, &gather, &mut |pages| {
            let hits: Vec<_> = pages.into_iter().flatten().collect();
            for hits in hits.chunks(EXAMINED) {
                total += self
                    .examine(hits)?
                    .iter()
                    .flatten()
                    .map(|found| found.1)
                    .sum::<u64>();
            }
            Ok(true)
        })?;
        Ok(total * self.view.letterings())
    }

    fn list(&self, visit: &mut dyn FnMut(Found) -> ControlFlow<()>) -> Result<()> {
        let mut left = self.query.limit.unwrap_or(u64::MAX);
        let mut hand_out = |hits: &[Hit]| -> Result<bool> {
            for hits in hits.chunks(EXAMINED) {
                for (found, _) in self.examine(hits)?.into_iter().flatten() {
                    if left == 0 || visit(found).is_break() {
                        return Ok(false);
                    }
                    left -= 1;
                }
                if left == 0 {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        let mut top = Some(if self.query.random.is_some() {
            u16::MAX
        } else {
            self.longest
        });
        while let Some(rank) = top {
            top = self.pass(rank, &mut hand_out)?;
        }
        Ok(())
    }
}

impl Finder<'_> {
    /// Hands out the positions of rank `top` and of some below. Returns the top rank that is left.
    fn pass(
        &self,
        top: u16,
        hand_out: &mut dyn FnMut(&[Hit]) -> Result<bool>,
    ) -> Result<Option<u16>> {
        let floor = AtomicU32::new(0);
        let most_held = MOST_HELD.min((self.tablebase.memory() / 8) as usize / size_of::<Hit>());
        let ranks = || floor.load(Ordering::Relaxed)..u32::from(top) + 1;
        let lengths = || {
            if self.query.random.is_some() {
                0..u32::MAX
            } else {
                ranks()
            }
        };
        let gather = |part: &Part, value, squares: &[Spot], hits: &mut Vec<Hit>| {
            hits.extend(self.hit(part, value, squares, |rank| ranks().contains(&rank.into())));
        };
        let (mut held, mut count, mut goes_on) = (BTreeMap::<u16, Vec<Hit>>::new(), 0, true);
        self.sieve
            .sift((&self.turns, &lengths), &gather, &mut |pages| {
                for hit in pages.into_iter().flatten() {
                    count += usize::from(hit.rank != top);
                    held.entry(hit.rank).or_default().push(hit);
                }
                goes_on = hand_out(&held.remove(&top).unwrap_or_default())?;
                while count > most_held
                    && let Some((rank, dropped)) = held.pop_first()
                {
                    count -= dropped.len();
                    floor.store(u32::from(rank) + 1, Ordering::Relaxed);
                }
                Ok(goes_on)
            })?;
        for hits in held.into_values().rev() {
            goes_on = goes_on && hand_out(&hits)?;
        }
        Ok(ranks()
            .start
            .checked_sub(1)
            .filter(|_| goes_on)
            .map(|rank| rank as u16))
    }

    /// A position of a part, if its rank is wanted and it stands for its mirror images.
    fn hit(
        &self,
        part: &Part,
        (turn, meaning): (Colour, Meaning),
        squares: &[Spot],
        is_wanted: impl Fn(u16) -> bool,
    ) -> Option<Hit> {
        let squares = part.placement(squares);
        let rank = self.query.random.map_or(meaning.length, |seed| {
            let mix =
                |state: u64, number: usize| fastrand::Rng::with_seed(state ^ number as u64).u64(..);
            squares
                .iter()
                .map(|&square| usize::from(square))
                .fold(mix(mix(seed, 0), turn as usize), mix) as u16
        });
        let is_kept = is_wanted(rank)
            && self.sieve.scan.is_first(part, &squares)
            && (self.query.men_on.is_empty() || self.images(&squares).next().is_some());
        is_kept.then_some(Hit {
            squares,
            turn,
            meaning,
            rank,
        })
    }

    /// The mirror images of a placement that have the men on the squares asked for.
    fn images(&self, squares: &[Spot]) -> impl Iterator<Item = Spots> {
        let (view, board) = (self.view, self.view.compiled.rules.board());
        view.images(squares).into_iter().filter(move |image| {
            self.query.men_on.iter().all(|(wanted, allowed)| {
                let mut men = view.men.iter().zip(image).filter(|(man, _)| *man == wanted);
                men.any(|(_, &at)| {
                    allowed
                        .iter()
                        .any(|&square| board.index(square) == view.index(at))
                })
            })
        })
    }

    fn examines_solutions(&self) -> bool {
        !self.query.themes.is_empty() || self.query.solutions > Some(1)
    }

    /// For each hit whose solutions pass, its position and the number of its mirror images.
    fn examine(&self, hits: &[Hit]) -> Result<Vec<Option<(Found, u64)>>> {
        let (rules, query) = (self.view.material.rules(), self.query);
        parallel::map(hits.len(), |n| {
            let (hit, mut images) = (&hits[n], self.images(&hits[n].squares));
            let men = images.next().and_then(|image| self.view.men_on(&image));
            let position = Position::new(
                rules,
                men.unwrap_or_default(),
                self.view.recoloured(hit.turn),
            )?;
            if let Some(wanted) = query
                .wanted_solutions()
                .filter(|_| self.examines_solutions())
            {
                self.sieve.scan.views.monitor.check()?;
                let mut prober = Prober::new(self.tablebase, &position, self.tablebase.objective)?;
                let solutions = prober.solutions(&position, wanted + 1)?;
                let shows_all = |line| query.themes.iter().all(|theme| theme.is_shown_by(line));
                if solutions.len() != wanted || !solutions.iter().any(shows_all) {
                    return Ok(None);
                }
            }
            let Meaning {
                category, length, ..
            } = hit.meaning;
            let plies = length.checked_sub(1).map(u32::from);
            Ok(Some((
                Found {
                    position,
                    plies,
                    category,
                },
                1 + images.count() as u64,
            )))
        })
    }
}
