//! The side to move that a table does not keep: one move deep, for a whole frame at once.

use super::fixed_moves::{DoubleStep, keep_legal, lanes_allowing};
use super::views::Views;
use crate::sweep::bits::{self, MOST_WORDS, Spot, SquareSet};
use crate::sweep::score::{self, DRAW, NONE, Score};
use crate::sweep::vector::{SHORTS, Vector, with_vectors};
use crate::sweep::{Frame, Jump, Lookup, Place, Scores, Spots, with_lanes};
use crate::{Colour, Result, Stalemate};
use rayon::prelude::*;
use smallvec::SmallVec;

const LOST: Score = score::ending_in(0);

impl Views<'_> {
    /// The worths of `frame` with `side` to move, from those of the positions that he can reach.
    pub(super) fn reply(
        &self,
        frame: &Frame,
        side: Colour,
        last: Option<DoubleStep>,
    ) -> Result<Scores> {
        let mut best = match self.fixed_moves(frame, side, last)? {
            Some(best) => best,
            None => Scores::new(frame.clone())?,
        };
        let mut reached = frame.clone();
        // White's king may leave his region.
        reached.symmetry.take_if(|_| side == Colour::White);
        let (quiet, captures) = (
            self.worths(&reached, !side)?,
            self.captures(&reached, side)?,
        );
        let axes = frame.axes.len();
        let captures = captures
            .iter()
            .map(|(at, worths)| (*at, worths.seen_from(axes, Some(*at))));
        let mover = Mover::new(frame, side, quiet.seen_from(axes, None), captures.collect());

        let ruling = self.game.ruling();
        let stalemated = match ruling.stalemate {
            Stalemate::Draw => DRAW,
            Stalemate::Loss => LOST,
            Stalemate::Win => score::ending_in(1),
        };
        let is_bare = ruling.bare_king_loses && frame.victims(side).next().is_none();
        best.par_pages().try_for_each(|(outer, page)| {
            self.monitor.check()?;
            if frame.occupied(&outer).1 {
                mover.improve(&outer, true, page);
                mover.end_games(&outer, stalemated, page);
                if is_bare {
                    mover.bare(&outer, page);
                }
            }
            keep_legal(frame, &outer, side, page);
            Ok(())
        })?;
        Ok(best)
    }
}

/// The unfixed men of one side, and the worths of where they can go.
struct Mover<'a> {
    frame: &'a Frame,
    side: Colour,
    quiet: Lookup<'a>,
    captures: Vec<(Place, Lookup<'a>)>,
    /// For each square, the squares from which the lane king leaps onto it.
    lane_attackers: Vec<SquareSet>,
    /// The lane king's moves that are no plain leaps.
    lane_jumps: Vec<Jump>,
}

/// One line of a page.
struct Line<'a, const W: usize> {
    /// Of every axis.
    squares: &'a [Spot],
    occupied: [u64; W],
    /// Where the same line starts in the worths after a quiet move.
    quiet_at: usize,
    /// For each victim, his square and where the line without him starts.
    victims: &'a [(usize, usize)],
}

impl<'a> Mover<'a> {
    fn new(
        frame: &'a Frame,
        side: Colour,
        quiet: Lookup<'a>,
        captures: Vec<(Place, Lookup<'a>)>,
    ) -> Self {
        let (mut lane_attackers, mut lane_jumps) =
            (vec![[0; MOST_WORDS]; frame.geometry.area], Vec::new());
        for jump in frame
            .lane
            .moves()
            .from
            .iter()
            .flatten()
            .filter(|_| side == Colour::Black)
        {
            if jump.is_plain() {
                bits::insert(&mut lane_attackers[usize::from(jump.to)], jump.from.into());
            } else {
                lane_jumps.push(*jump);
            }
        }
        Self {
            frame,
            side,
            quiet,
            captures,
            lane_attackers,
            lane_jumps,
        }
    }

    /// Raises the scores of a page to the worths of the captures, and the quiet moves if asked.
    fn improve(&self, outer: &[Spot], with_quiet: bool, page: &mut [Score]) {
        let (frame, row_axis) = (self.frame, outer.len());
        let (occupied, quiet_at) = (frame.occupied(outer).0, self.quiet.start(outer));
        let starts: SmallVec<[usize; 8]> = self
            .captures
            .iter()
            .map(|(_, after)| after.start(outer))
            .collect();
        let mut squares: Spots = outer.iter().copied().chain([0]).collect();
        let mut victims = SmallVec::<[_; 8]>::from_elem((0, 0), starts.len());
        let (squares, victims) = (&mut squares[..], &mut victims[..]);
        with_lanes!(frame, |V, W| {
            let mut sources = Vec::with_capacity(64);
            let mut padded = vec![NONE; 3 * frame.line_length()];
            for (row, best) in page.chunks_exact_mut(frame.line_length()).enumerate() {
                if bits::contains(&occupied, row) {
                    continue;
                }
                squares[row_axis] = row as Spot;
                for ((victim, (place, after)), start) in
                    victims.iter_mut().zip(&self.captures).zip(&starts)
                {
                    let square = match *place {
                        Place::Axis(axis) => squares[axis],
                        Place::Fixed(man) => frame.fixed[man].1,
                    };
                    *victim = (square.into(), start + row * after.strides[row_axis]);
                }
                let mut line = Line::<W> {
                    squares,
                    occupied: std::array::from_fn(|word| occupied[word]),
                    quiet_at: quiet_at + row * self.quiet.strides[row_axis],
                    victims,
                };
                bits::insert(&mut line.occupied, row);
                self.axis_moves::<V, W>(&line, with_quiet, &mut sources, best);
                if self.side == Colour::Black {
                    self.lane_leaps::<V, W>(&line, with_quiet, &mut padded, best);
                    self.lane_jumps(&line, with_quiet, best);
                }
            }
        });
    }

    /// A move of a man on an axis leads to another line.
    #[inline(always)]
    fn axis_moves<V: Vector, const W: usize>(
        &'a self,
        line: &Line<'_, W>,
        with_quiet: bool,
        sources: &mut Vec<(&'a [Score], [u64; W])>,
        best: &mut [Score],
    ) {
        sources.clear();
        for (axis, unit) in self
            .frame
            .axes
            .iter()
            .enumerate()
            .filter(|(_, unit)| unit.colour == self.side)
        {
            let (moves, from) = (unit.moves(), usize::from(line.squares[axis]));
            for jump in &moves.from[from] {
                let to = usize::from(jump.to);
                let (after, start) = if !bits::contains(&line.occupied, to) {
                    if !(with_quiet && jump.mode.moves()) {
                        continue;
                    }
                    (&self.quiet, line.quiet_at)
                } else {
                    let victim = line.victims.iter().position(|victim| victim.0 == to);
                    let Some(victim) = victim.filter(|_| jump.mode.captures()) else {
                        continue;
                    };
                    (&self.captures[victim].1, line.victims[victim].1)
                };
                if let Some(lanes) =
                    lanes_allowing(moves.gates::<W>(jump), jump.hurdle, &line.occupied)
                {
                    let stride = after.strides[axis];
                    sources.push((&after.scores[start + to * stride - from * stride..], lanes));
                }
            }
        }
        for (n, best) in best.chunks_exact_mut(SHORTS).enumerate() {
            let mut found = V::load_shorts(best);
            for (worths, lanes) in &*sources {
                let worths = V::load_shorts(&worths[n * SHORTS..]);
                found = found.max_shorts(worths.keep_shorts(bits::half_word(lanes, n)));
            }
            found.store_shorts(best);
        }
    }

    /// A leap of the lane king reads the same line, shifted.
    #[inline(always)]
    fn lane_leaps<V: Vector, const W: usize>(
        &self,
        line: &Line<'_, W>,
        with_quiet: bool,
        padded: &mut [Score],
        best: &mut [Score],
    ) {
        let (length, scores) = (best.len(), self.quiet.scores);
        let around =
            match scores.get(line.quiet_at.wrapping_sub(length)..line.quiet_at + 2 * length) {
                Some(around) => around,
                None => {
                    padded[length..2 * length].copy_from_slice(&scores[line.quiet_at..][..length]);
                    padded
                }
            };
        let slides = if with_quiet {
            &self.frame.lane.moves().slides[..]
        } else {
            &[]
        };
        for (n, best) in best.chunks_exact_mut(SHORTS).enumerate() {
            let mut found = V::load_shorts(best);
            for slide in slides {
                let worths = V::load_shorts(
                    &around[(length + n * SHORTS).wrapping_add_signed(slide.distance)..],
                );
                found = found.max_shorts(worths.keep_shorts(bits::half_word(&slide.from[..W], n)));
            }
            for (&(square, start), (_, after)) in line.victims.iter().zip(&self.captures) {
                let from = bits::half_word(&self.lane_attackers[square][..W], n);
                found = found
                    .max_shorts(V::splat_short(after.scores[start + square]).keep_shorts(from));
            }
            found.store_shorts(best);
        }
    }

    #[inline(always)]
    fn lane_jumps<const W: usize>(&self, line: &Line<'_, W>, with_quiet: bool, best: &mut [Score]) {
        for jump in &self.lane_jumps {
            let (to, gates) = (
                usize::from(jump.to),
                self.frame.lane.moves().gates::<W>(jump),
            );
            let has_hurdle = jump
                .hurdle
                .is_none_or(|square| bits::contains(&line.occupied, square.into()));
            let worth = match line.victims.iter().position(|victim| victim.0 == to) {
                _ if !has_hurdle || bits::meet(gates, &line.occupied) => NONE,
                Some(victim) if jump.mode.captures() => {
                    self.captures[victim].1.scores[line.victims[victim].1 + to]
                }
                None if with_quiet && jump.mode.moves() => self.quiet.scores[line.quiet_at + to],
                _ => NONE,
            };
            let best = &mut best[usize::from(jump.from)];
            *best = worth.max(*best);
        }
    }

    /// Scores the positions without a move, and turns all scores into worths for the other side.
    fn end_games(&self, outer: &[Spot], stalemated: Score, page: &mut [Score]) {
        // Where the other side could not be the one to move, this side is in check.
        let unchecked = &self.quiet.scores[self.quiet.start(outer)..][..page.len()];
        with_vectors!(self.frame.vectors, |V| {
            let _: Option<V> = None;
            for (best, &unchecked) in page.iter_mut().zip(unchecked) {
                let stuck = if unchecked == NONE { LOST } else { stalemated };
                *best = score::before(if *best == NONE { stuck } else { *best });
            }
        });
    }

    /// A bare king has lost unless he can take the other side's last man.
    fn bare(&self, outer: &[Spot], page: &mut [Score]) {
        let mut bares_back = vec![NONE; page.len()];
        if self.captures.len() == 1 {
            self.improve(outer, false, &mut bares_back);
        }
        let lost = page
            .iter_mut()
            .zip(bares_back)
            .filter(|(_, capture)| *capture == NONE);
        lost.for_each(|(worth, _)| *worth = score::before(LOST));
    }
}
