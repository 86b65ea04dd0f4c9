//! A line: the positions that differ only in the square of the lane man.
//!
//! Every question about a position is asked of a whole line, and answered with the lanes in which
//! it holds.

use super::ending::{GeneralEnding, MenSet};
use super::index::Squares;
use super::jumps::{Jump, Jumps};
use super::lanes::Lanes;
use mansuba_core::Colour;
use mansuba_core::geometry::{SquareIndex, SquareSet};

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub ending: &'a GeneralEnding,
    pub number: usize,
    pub squares: Squares,
    /// The holes, and all men but the lane man.
    pub occupied: Lanes,
    /// The lanes in which no two men share a square.
    pub lanes: Lanes,
    /// Every square, or none if there is no lane man.
    pub solid: Lanes,
}

#[inline(always)]
pub(super) fn each(men: MenSet) -> impl Iterator<Item = usize> {
    men.squares().map(SquareIndex::index)
}

impl GeneralEnding {
    #[inline(always)]
    pub(super) fn line(&self, number: usize) -> Line<'_> {
        let squares = self.index.squares(number);
        let (mut occupied, mut shared) = (self.ground.holes, 0);
        for &square in &squares[..self.lane.unwrap_or(self.men.len())] {
            shared |= occupied & Lanes::of(square);
            occupied |= Lanes::of(square);
        }
        let lanes = self
            .lane
            .map_or(1, |lane| self.men[lane].domain & !occupied);
        Line {
            ending: self,
            number,
            squares,
            occupied,
            lanes: lanes.when(shared == 0),
            solid: self.solid(),
        }
    }

    /// The squares that the lane man may block: all, or none if there is no lane man.
    #[inline(always)]
    pub(super) fn solid(&self) -> Lanes {
        Lanes::FULL.when(self.lane.is_some())
    }
}

impl Line<'_> {
    /// The lanes in which the lane man stands on none of `squares`.
    #[inline(always)]
    pub fn vacating(&self, squares: Lanes) -> Lanes {
        !(squares & self.solid)
    }

    /// The lanes in which the way of another man than the lane man is as `jump` needs it.
    #[inline(always)]
    pub fn allows(&self, jump: &Jump) -> Lanes {
        jump.allowed(Lanes::FULL, self.occupied, self.solid)
    }

    /// The lanes in which one of `jumps` leads from one square to another. One of the two may be
    /// [`SquareIndex::NONE`], for the lane man's.
    #[inline(always)]
    pub fn joins(&self, jumps: &Jumps, from: SquareIndex, to: SquareIndex) -> Lanes {
        match (from, to) {
            (SquareIndex::NONE, _) => jumps.origins(to, self.occupied),
            (_, SquareIndex::NONE) => jumps.targets(from, self.occupied),
            _ => Lanes::union(jumps.between(from, to).iter().map(|jump| self.allows(jump))),
        }
    }

    /// The lanes in which one of `attackers` could take `target`.
    #[inline]
    pub fn attacked(&self, target: usize, attackers: MenSet) -> Lanes {
        Lanes::union(each(attackers).map(|man| {
            let captures = &self.ending.men[man].captures;
            self.joins(captures, self.squares[man], self.squares[target])
        }))
    }

    /// The lanes in which the king of `colour`, if there is one, is attacked.
    #[inline]
    pub fn king_attacked(&self, colour: Colour) -> Lanes {
        let (king, enemies) = (self.ending.side(colour).king, self.ending.side(!colour).men);
        king.map_or(0, |king| self.attacked(king, enemies))
    }

    /// The lanes in which two men stand side by side.
    pub fn adjacent(&self, one: usize, other: usize) -> Lanes {
        let neighbours = |square: SquareIndex| self.ending.ground.neighbours[square.index()];
        match (self.squares[one], self.squares[other]) {
            (SquareIndex::NONE, square) | (square, SquareIndex::NONE) => neighbours(square),
            (one, other) => Lanes::FULL.when(neighbours(one).has(other)),
        }
    }
}
