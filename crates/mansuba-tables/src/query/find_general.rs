//! [`find`](Tablebase::find) in a table of the general generator: the codes pick the candidates,
//! and probes answer the other filters.

use super::Query;
use super::found::{Found, Search};
use super::sieve::Meaning;
use crate::format::TableFile;
use crate::general::GeneralEnding;
use crate::objective::score::{Code, Score};
use crate::objective::{Category, Scoring};
use crate::parallel;
use crate::probe::Prober;
use crate::tablebase::Tablebase;
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Monitor, Position, Result};
use std::collections::BTreeSet;
use std::ops::ControlFlow;

/// The pages that are searched side by side.
const BATCH: usize = 16;
/// In random order, a page gives this share of its positions at a time.
const RANDOM_ROUNDS: u16 = 256;

pub(super) struct GeneralFinder<'a> {
    pub tablebase: &'a Tablebase,
    pub query: &'a Query,
    pub scoring: Scoring,
    /// By worth. In opposed play they are the same for either side to move.
    pub meanings: Vec<Meaning>,
    pub ending: &'a GeneralEnding,
    pub swapped: bool,
    pub file: &'a TableFile,
    pub monitor: &'a Monitor,
}

impl Search for GeneralFinder<'_> {
    fn count(&self) -> Result<u64> {
        let counts = parallel::map(self.ending.pages(), |page| {
            let found = self.search(page, &|_, _| true)?;
            Ok(found.iter().map(|(_, images)| images).sum::<u64>())
        })?;
        Ok(counts.iter().sum())
    }

    fn list(&self, visit: &mut dyn FnMut(Found) -> ControlFlow<()>) -> Result<()> {
        let mut left = self.query.limit.unwrap_or(u64::MAX);
        let mut rng = fastrand::Rng::with_seed(self.query.random.unwrap_or(0));
        let salt = rng.u64(..);
        let rank = |page: usize, place: usize, code: Code| match self.query.random {
            Some(_) => {
                fastrand::Rng::with_seed(salt ^ (page << 16 | place) as u64).u16(..RANDOM_ROUNDS)
            }
            None => self.meaning_of(code).length,
        };
        let ranks_in = |page| {
            self.monitor.check()?;
            let codes = self.ending.codes(self.file, page)?;
            let wanted = codes.filter(|&(_, code)| self.meaning_of(code).is_kept);
            Ok(wanted
                .map(|(place, code)| rank(page, place, code))
                .collect::<BTreeSet<_>>())
        };
        let ranks = parallel::map(self.ending.pages(), ranks_in)?;
        let all: BTreeSet<_> = ranks.iter().flatten().collect();
        for &wanted in all.into_iter().rev() {
            let mut pages: Vec<_> = (0..ranks.len())
                .filter(|&n| ranks[n].contains(&wanted))
                .collect();
            if self.query.random.is_some() {
                rng.shuffle(&mut pages);
            }
            for pages in pages.chunks(BATCH) {
                let batch = parallel::map(pages.len(), |n| {
                    self.search(pages[n], &|place, code| {
                        rank(pages[n], place, code) == wanted
                    })
                })?;
                let mut batch: Vec<_> = batch.into_iter().flatten().collect();
                if self.query.random.is_some() {
                    rng.shuffle(&mut batch);
                }
                for (found, _) in batch {
                    if left == 0 || visit(found).is_break() {
                        return Ok(());
                    }
                    left -= 1;
                }
            }
        }
        Ok(())
    }
}

impl GeneralFinder<'_> {
    fn meaning(&self, worth: Score) -> Meaning {
        self.meanings[usize::from(worth.short())]
    }

    fn meaning_of(&self, code: Code) -> Meaning {
        self.meaning(self.scoring.worth(Colour::White, code))
    }

    /// The positions of a page that pass, each with the number of its mirror images that do.
    fn search(
        &self,
        page: usize,
        is_wanted: &dyn Fn(usize, Code) -> bool,
    ) -> Result<Vec<(Found, u64)>> {
        let task = format!("searching {}", self.ending.material());
        self.monitor
            .report(&task, page as f64 / self.ending.pages() as f64);
        self.monitor.check()?;
        let mut found = Vec::new();
        for (place, code) in self.ending.codes(self.file, page)? {
            if !self.meaning_of(code).is_kept || !is_wanted(place, code) {
                continue;
            }
            let mut images = self.ending.images_at(page, place, self.swapped)?;
            images.retain(|image| self.has_wanted_men(image));
            if let Some(position) = images.first()
                && let Some(passed) = self.examine(position)?
            {
                found.push((passed, images.len() as u64));
            }
        }
        Ok(found)
    }

    fn has_wanted_men(&self, position: &Position) -> bool {
        self.query.turn.is_none_or(|turn| turn == position.turn())
            && self.query.men_on.iter().all(|(man, squares)| {
                squares
                    .iter()
                    .any(|&square| position.man_at(square) == Some(*man))
            })
    }

    fn examine(&self, position: &Position) -> Result<Option<Found>> {
        let (query, mut prober) = (
            self.query,
            Prober::new(self.tablebase, position, self.scoring.objective)?,
        );
        let value = self.meaning(prober.worth(position)?);
        if query.zugzwang && !self.is_zugzwang(&mut prober, position, value)? {
            return Ok(None);
        }
        if query.only_move {
            let choices = prober.choices(position)?;
            let result = |score: Score| self.meaning(self.scoring.before(score)).category;
            if choices
                .get(1)
                .is_none_or(|second| result(second.score) == value.category)
            {
                return Ok(None);
            }
        }
        if let Some(wanted) = query.wanted_solutions() {
            let solutions = prober.solutions(position, wanted + 1)?;
            let shows_all = |line| query.themes.iter().all(|theme| theme.is_shown_by(line));
            let is_over = position.outcome().is_some();
            if is_over || solutions.len() != wanted || !solutions.iter().any(shows_all) {
                return Ok(None);
            }
        }
        Ok(Some(Found {
            position: position.clone(),
            plies: value.length.checked_sub(1).map(u32::from),
            category: value.category,
        }))
    }

    /// Of the two positions of a zugzwang, the one that is lost passes, and the slower if both are.
    fn is_zugzwang(
        &self,
        prober: &mut Prober<'_>,
        position: &Position,
        own: Meaning,
    ) -> Result<bool> {
        let turn = position.turn();
        let passed = Position::if_legal(position.rules(), position.men(), !turn);
        let Some(passed) = passed.filter(|_| own.category != Category::Win) else {
            return Ok(false);
        };
        let other = self.meaning(prober.worth(&self.ending.with_checks(passed, self.swapped))?);
        let is_lost = |side: Meaning| side.category == Category::Loss;
        let claim = |side: Meaning, turn| (side.is_kept, is_lost(side), side.length, turn);
        Ok(other.category != Category::Win
            && (is_lost(own) || is_lost(other))
            && (self.query.turn.is_some() || claim(own, !turn) > claim(other, turn)))
    }
}
