//! The filters that need only the scores of a part, applied to all its positions.

use super::Query;
use super::runner_up::{Ranking, Successors};
use super::scan::{Part, Scan};
use crate::geometry::bits::Spot;
use crate::index::Scores;
use crate::objective::help::{self, Lines};
use crate::objective::score::{DRAW, NONE, Score};
use crate::objective::{Category, Scoring, Wdl};
use crate::parallel;
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Result};
use std::ops::Range;

/// The positions that are sifted between two deliveries.
const BATCH_POSITIONS: usize = 1 << 18;

/// What a worth says, as far as the filters ask.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub category: Category,
    /// One more than the distance; 0 for a draw.
    pub length: u16,
    /// Whether the filters that need only this worth keep it.
    pub is_kept: bool,
}

pub(super) struct Sieve<'a> {
    pub scan: Scan<'a>,
    query: &'a Query,
    scoring: Scoring,
    /// By the table's side to move, and by worth.
    meanings: [Vec<Meaning>; 2],
}

/// A position that has passed: its side to move, what that holds, and the squares of the part's
/// axes and lane king.
pub(super) type Keep<'k, T> = dyn Fn(&Part, (Colour, Meaning), &[Spot], &mut T) + Sync + 'k;

/// One side to move in one part.
struct Side<'a> {
    part: &'a Part,
    turn: Colour,
    worths: &'a Scores,
    /// With the other side to move, if that matters.
    passed: Option<&'a Scores>,
    ranking: Option<Ranking<'a>>,
}

/// By worth.
pub(super) fn meanings(scoring: Scoring, query: &Query, turn: Colour) -> Vec<Meaning> {
    let worths = (0..=u16::MAX).map(bytemuck::cast);
    worths
        .map(|worth| meaning(scoring, query, turn, worth))
        .collect()
}

/// A win that the move-count rule spoils counts as a draw.
fn meaning(scoring: Scoring, query: &Query, turn: Colour, worth: Score) -> Meaning {
    let prospect = scoring.prospect(turn, worth);
    let category = match scoring.move_rule.judge(prospect, 0).wdl() {
        Wdl::CursedWin | Wdl::BlessedLoss if scoring.zeroes() => Category::Draw,
        _ => prospect.category,
    };
    let distance = prospect.distance();
    let has_solutions = |wanted: usize| {
        let is_single = || help::read(worth).1 == Lines::One;
        category == Category::Win
            && distance > Some(0)
            && (!scoring.is_help() || is_single() == (wanted == 1))
    };
    Meaning {
        category,
        length: distance.map_or(0, |plies| plies as u16 + 1),
        is_kept: worth != NONE
            && (query.plies.as_ref())
                .is_none_or(|wanted| distance.is_some_and(|plies| wanted.contains(&plies)))
            && query.wanted_solutions().is_none_or(has_solutions)
            && !(query.only_move && category == Category::Loss),
    }
}

impl<'a> Sieve<'a> {
    /// Whether the filters compare the moves of a position.
    pub fn ranks_moves(query: &Query, scoring: Scoring) -> bool {
        query.only_move || query.wanted_solutions().is_some() && !scoring.is_help()
    }

    pub fn new(scan: Scan<'a>, query: &'a Query) -> Self {
        let scoring = scan.view.ending.scoring;
        let meanings = Colour::BOTH.map(|turn| meanings(scoring, query, turn));
        Self {
            scan,
            query,
            scoring,
            meanings,
        }
    }

    /// Sifts the positions whose length is in `lengths`, with one of the table's `turns` to move.
    /// `keep` gathers them in batches, and `deliver` gets the batches in order until it says no.
    pub fn sift<T: Default + Send>(
        &self,
        (turns, lengths): (&[Colour], &(dyn Fn() -> Range<u32> + Sync)),
        keep: &Keep<'_, T>,
        deliver: &mut dyn FnMut(Vec<T>) -> Result<bool>,
    ) -> Result<()> {
        let (views, task) = (
            &self.scan.views,
            format!("searching {}", self.scan.view.material),
        );
        self.scan.each_part(&task, &mut |part| {
            let frame = &part.frame;
            for &turn in turns {
                let passed = self
                    .query
                    .zugzwang
                    .then(|| views.worths(frame, !turn))
                    .transpose()?;
                let worths = views.worths(frame, turn)?;
                let ranks = Self::ranks_moves(self.query, self.scoring);
                let successors = ranks
                    .then(|| Successors::new(&self.scan, frame, turn))
                    .transpose()?;
                let side = Side {
                    part,
                    turn,
                    worths: &worths,
                    passed: passed.as_deref(),
                    ranking: successors
                        .as_ref()
                        .map(|all| all.ranking(frame, turn, self.scoring)),
                };
                let batch = BATCH_POSITIONS.div_ceil(frame.geometry.area.pow(2));
                for first in (0..frame.pages()).step_by(batch) {
                    views.monitor.check()?;
                    let found = parallel::map(batch.min(frame.pages() - first), |n| {
                        let mut found = T::default();
                        self.sift_page(&side, first + n, lengths(), &mut |meaning, squares| {
                            keep(part, (turn, meaning), squares, &mut found)
                        });
                        Ok(found)
                    })?;
                    if !deliver(found)? {
                        return Ok(false);
                    }
                }
            }
            Ok(true)
        })
    }

    fn sift_page(
        &self,
        side: &Side<'_>,
        page: usize,
        lengths: Range<u32>,
        keep: &mut dyn FnMut(Meaning, &[Spot]),
    ) {
        let (frame, meanings) = (&side.part.frame, &self.meanings[side.turn as usize]);
        let (area, axes) = (frame.geometry.area, frame.axes.len());
        let mut squares = frame.squares(axes - 1, page);
        squares.extend([Spot::new(0); 2]);
        for row in 0..area {
            let start = (page * area + row) * frame.line_length();
            let line = &side.worths.all()[start..start + area];
            let passed = side.passed.map(|passed| &passed.all()[start..]);
            if passed.is_some_and(|passed| !self.may_hold_zugzwang(line, passed)) {
                continue;
            }
            for (lane, worth) in line.iter().enumerate() {
                let meaning = meanings[usize::from(worth.short())];
                if !(meaning.is_kept & lengths.contains(&meaning.length.into())) {
                    continue;
                }
                (squares[axes - 1], squares[axes]) = (Spot::new(row), Spot::new(lane));
                if passed.is_none_or(|passed| self.is_zugzwang(side.turn, meaning, passed[lane]))
                    && (side.ranking.as_ref())
                        .is_none_or(|ranking| self.suits(side.turn, ranking.best_two(&squares)))
                {
                    keep(meaning, &squares);
                }
            }
        }
    }

    /// Hardly any line does, and this loop is one of vectors.
    fn may_hold_zugzwang(&self, line: &[Score], passed: &[Score]) -> bool {
        // Under the move-count rule, any win may be a draw.
        let unwon = if self.scoring.zeroes() { NONE } else { DRAW }.short();
        line.iter().zip(passed).fold(false, |any, (own, other)| {
            let (own, other) = (own.short(), other.short());
            any | (own.min(other) >= unwon) & (own.max(other) > DRAW.short())
        })
    }

    /// `passed` is the worth of the same placement with the other side to move.
    fn is_zugzwang(&self, turn: Colour, own: Meaning, passed: Score) -> bool {
        let other = self.meanings[!turn as usize][usize::from(passed.short())];
        let is_mutual = match (own.category, other.category) {
            (Category::Loss, Category::Loss | Category::Draw)
            | (Category::Draw, Category::Loss) => passed != NONE,
            _ => false,
        };
        // Of its two positions, the one that is lost, and the slower if both are.
        let claim = |side: Meaning, turn: Colour| {
            (
                side.is_kept,
                side.category == Category::Loss,
                side.length,
                !turn,
            )
        };
        is_mutual && (self.query.turn.is_some() || claim(own, turn) > claim(other, !turn))
    }

    fn suits(&self, turn: Colour, [best, second]: [Score; 2]) -> bool {
        let result = |score| {
            self.meanings[turn as usize][usize::from(self.scoring.before(score).short())].category
        };
        let keys = self
            .query
            .wanted_solutions()
            .filter(|_| !self.scoring.is_help());
        best != NONE
            && keys.is_none_or(|keys| (best > second) == (keys == 1))
            && (!self.query.only_move || second != NONE && result(best) > result(second))
    }
}
