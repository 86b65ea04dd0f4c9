//! Scores the moves of a frame's fixed men: its pawns, and men who have just promoted.

use super::fixed_list::{FixedMove, PassingPawn};
use super::project::to_worths;
use super::raise::{Best, Way};
use super::unfinished::Solved;
use super::views::Views;
use crate::geometry::bits::Spot;
use crate::index::{Frame, PageReader, Place, Scores, Sides, legal_page};
use crate::kernel::with_lanes;
use crate::objective::help;
use crate::objective::score::{NONE, Score};
use crate::vector::with_vectors;
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Result};
use std::sync::Arc;

/// The worths from the start of a page on, and how far apart its rows lie.
type Rows<'a> = (&'a [Score], usize);

impl Views<'_> {
    /// For each legal position, the worth of the best move of a fixed man, if there is any. The
    /// illegal positions may have anything.
    pub(crate) fn fixed_moves(
        &self,
        frame: &Frame,
        side: Colour,
        last: Option<PassingPawn>,
    ) -> Result<Option<Scores>> {
        let moves = self.list(frame, side, last).into_iter();
        let is_pawn = |man: usize| frame.fixed[man].0.kind.piece.is_pawn();
        let (zeroing, quiet): (Vec<_>, _) =
            moves.partition(|found| found.victim.is_some() || is_pawn(found.man));
        let mut best = self.best_exits(frame, side, zeroing)?;
        self.raise_by(frame, side, quiet, &mut best)?;
        Ok(best)
    }

    /// The score of the best capture en passant, with anything in the illegal positions.
    pub(crate) fn captures_en_passant(
        &self,
        frame: &Frame,
        side: Colour,
        step: PassingPawn,
    ) -> Result<Option<Scores>> {
        self.best_exits(frame, side, self.en_passant(frame, side, step).collect())
    }

    fn best_exits(
        &self,
        frame: &Frame,
        side: Colour,
        moves: Vec<FixedMove>,
    ) -> Result<Option<Scores>> {
        let mut best = None;
        self.raise_by(frame, side, moves, &mut best)?;
        if let Some(best) = best
            .as_mut()
            .filter(|_| self.compiled.scoring.rescores_exits(side))
        {
            self.score_exits(side, None, best)?;
        }
        Ok(best)
    }

    fn raise_by(
        &self,
        frame: &Frame,
        side: Colour,
        moves: Vec<FixedMove>,
        best: &mut Option<Scores>,
    ) -> Result<()> {
        for fixed_move in moves {
            for after in self.frames_after(frame, &fixed_move) {
                let passing = self.passing(&after, side, &fixed_move);
                if passing.is_none() && self.raise_in_place(frame, &after, &fixed_move, best)? {
                    continue;
                }
                let worths = match passing {
                    Some(step) => Arc::new(self.after_double_step(&after, !side, step)?),
                    None => self.worths(&after, !side)?,
                };
                let lookup = worths.seen_from(frame.axes.len(), fixed_move.victim);
                scores_of(frame, best)?.each_page(&|outer, page| {
                    let after = (
                        &lookup.scores[lookup.start(outer)..],
                        lookup.strides[outer.len()],
                    );
                    self.raise_page(frame, outer, &fixed_move, after, page);
                    Ok(())
                })?;
            }
        }
        Ok(())
    }

    /// Raises `best` by a move into a solved slice whose pages match those of `frame`, without
    /// copying that slice first. Tells whether the move is such a one.
    fn raise_in_place(
        &self,
        frame: &Frame,
        after: &Frame,
        played: &FixedMove,
        best: &mut Option<Scores>,
    ) -> Result<bool> {
        let (turn, sides) = (
            !frame.fixed[played.man].0.colour,
            Sides::new(after.material()),
        );
        let solved = self
            .unfinished
            .and_then(|making| Some((making.ending, making.find(after, &sides, turn)?)));
        let Some((
            ending,
            Solved {
                pages,
                first_page: Some(first_page),
            },
        )) = solved
        else {
            return Ok(false);
        };
        let length = frame.line_length();
        scores_of(frame, best)?.each_run(&|run| {
            let (mut reader, mut worths) = (
                PageReader::new(ending),
                vec![NONE; frame.geometry.area * length],
            );
            for (number, outer, page) in run.filter(|(_, outer, _)| after.occupied(outer).1) {
                self.monitor.check()?;
                legal_page(after, &outer, turn, &mut reader.care);
                reader.read_cared(&*pages, first_page + number as u64)?;
                to_worths(ending, turn, &reader, &mut worths);
                self.raise_page(frame, &outer, played, (&worths, length), page);
            }
            Ok(())
        })?;
        Ok(true)
    }

    fn raise_page(
        &self,
        frame: &Frame,
        outer: &[Spot],
        played: &FixedMove,
        after: Rows<'_>,
        page: &mut [Score],
    ) {
        if !self.compiled.scoring.is_help() {
            return improve(frame, outer, played, after, page);
        }
        let mut alone = vec![NONE; page.len()];
        improve(frame, outer, played, after, &mut alone);
        with_vectors!(frame.vectors, |_V| {
            for (best, alone) in page.iter_mut().zip(alone) {
                *best = help::either(*best, alone);
            }
        });
    }

    /// Calls `visit` with the scores of each move of a fixed man in turn, each promotion apart.
    pub(crate) fn each_fixed_move(
        &self,
        frame: &Frame,
        side: Colour,
        visit: &mut dyn FnMut(&Scores) -> Result<()>,
    ) -> Result<()> {
        let (scoring, mut moves) = (self.compiled.scoring, self.list(frame, side, None));
        while let Some(played) = moves.pop() {
            // Two gaits that reach the same square are one move.
            let is_same = |other: &mut FixedMove| {
                (other.man, other.to, other.victim) == (played.man, played.to, played.victim)
            };
            let gaits: Vec<_> = moves.extract_if(.., is_same).chain([played]).collect();
            let is_zeroing =
                played.victim.is_some() || frame.fixed[played.man].0.kind.piece.is_pawn();
            for after in self.frames_after(frame, &played) {
                let worths = match self.passing(&after, side, &played) {
                    Some(step) => Arc::new(self.after_double_step(&after, !side, step)?),
                    None => self.worths(&after, !side)?,
                };
                let lookup = worths.seen_from(frame.axes.len(), played.victim);
                let mut scores = Scores::new(frame.clone())?;
                scores.each_page(&|outer, page| {
                    let rows = (
                        &lookup.scores[lookup.start(outer)..],
                        lookup.strides[outer.len()],
                    );
                    gaits
                        .iter()
                        .for_each(|gait| improve(frame, outer, gait, rows, page));
                    page.iter_mut()
                        .for_each(|score| *score = scoring.moved(side, is_zeroing, *score));
                    Ok(())
                })?;
                visit(&scores)?;
            }
        }
        Ok(())
    }
}

fn scores_of<'a>(frame: &Frame, best: &'a mut Option<Scores>) -> Result<&'a mut Scores> {
    Ok(match best {
        Some(best) => best,
        None => best.insert(Scores::new(frame.clone())?),
    })
}

/// Raises the scores of a page to the worths of a move, where it can be made. Where another man
/// stands on its target, the frame that it leads to has no position.
fn improve(
    frame: &Frame,
    outer: &[Spot],
    fixed_move: &FixedMove,
    after: Rows<'_>,
    page: &mut [Score],
) {
    let to = usize::from(fixed_move.to);
    let rows = match fixed_move.victim {
        Some(Place::Axis(axis)) if axis == outer.len() => to..to + 1,
        Some(Place::Axis(axis)) if outer[axis] != fixed_move.to => return,
        _ => 0..frame.geometry.area,
    };
    let (occupied, (worths, stride)) = (frame.occupied(outer).0, after);
    with_lanes!(few, frame, |V, W| {
        let (gates, hurdle) = (&fixed_move.gates[..W], fixed_move.hurdle);
        let mut best = Best::<W>::new(frame, &occupied, page);
        best.raise::<V>(rows, Way { gates, hurdle }, worths, stride);
    });
}
