//! Sets of the lane man's squares: for one line, and for the eight lines of a cell.

use crate::geometry::bits::Spot;
use crate::vector::{Vector, Words};
use mansuba_core::geometry::{SquareIndex, SquareSet};
use mansuba_core::{Board, Region};

/// A bit for each square.
pub(super) type Lanes = u128;

#[inline(always)]
pub(super) fn index_of(spot: Spot) -> SquareIndex {
    SquareIndex(usize::from(spot) as u16)
}

pub(super) fn lanes_of(region: Region, board: Board) -> Lanes {
    let index = |square| SquareIndex(board.index(square) as u16);
    Lanes::gather(region.squares(board).map(index))
}

/// A set of squares for each of some lines. How men move is written on this, and so only once.
pub(super) trait LineSets: Copy {
    /// The same set for every line.
    fn all(lanes: Lanes) -> Self;
    fn or(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// Adds `distance` to every square.
    fn moved_by(self, distance: i16) -> Self;
    /// Empties the set of each line for which `other` is not empty.
    fn unless(self, other: Self) -> Self;
}

impl LineSets for Lanes {
    #[inline(always)]
    fn all(lanes: Lanes) -> Self {
        lanes
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn moved_by(self, distance: i16) -> Self {
        self.shifted(distance)
    }

    #[inline(always)]
    fn unless(self, other: Self) -> Self {
        self.when(other == 0)
    }
}

/// Eight sets of `W` words in registers: their low words, and on a large board their high ones.
#[derive(Clone, Copy)]
pub(super) struct Cell<V, const W: usize>(pub [V; W]);

impl<V: Vector, const W: usize> Cell<V, W> {
    #[inline(always)]
    pub fn load(words: &[Words; W]) -> Self {
        let mut cell = Self::all(0);
        for (own, words) in cell.0.iter_mut().zip(words) {
            *own = V::load(words);
        }
        cell
    }

    #[inline(always)]
    pub fn store(self, words: &mut [Words; W]) {
        for (words, own) in words.iter_mut().zip(self.0) {
            *words = own.words();
        }
    }

    /// Word `n` is 0 if set `n` is empty.
    #[inline(always)]
    pub fn folded(self) -> V {
        self.0[0].or(self.0[W - 1])
    }
}

/// A closure would not be compiled for the vector's instructions, so this is a macro.
macro_rules! word_by_word {
    ($operation:ident) => {
        #[inline(always)]
        fn $operation(mut self, other: Self) -> Self {
            for word in 0..W {
                self.0[word] = self.0[word].$operation(other.0[word]);
            }
            self
        }
    };
}

impl<V: Vector, const W: usize> LineSets for Cell<V, W> {
    word_by_word!(or);
    word_by_word!(and);
    word_by_word!(minus);

    #[inline(always)]
    fn all(lanes: Lanes) -> Self {
        let mut words = [V::splat((lanes >> 64) as u64); W];
        words[0] = V::splat(lanes as u64);
        Self(words)
    }

    #[inline(always)]
    fn moved_by(self, distance: i16) -> Self {
        let (low, high, none) = (self.0[0], self.0[W - 1], V::splat(0));
        let by = u64::from(distance.unsigned_abs() % 64);
        let (low, high) = match distance {
            ..0 if W == 1 => (low.down(by), none),
            0.. if W == 1 => (low.up(by), none),
            ..=-64 => (high.down(by), none),
            -63..0 => (low.down(by).or(high.up(64 - by)), high.down(by)),
            0 => (low, high),
            1..64 => (low.up(by), high.up(by).or(low.down(64 - by))),
            64.. => (none, low.up(by)),
        };
        let mut words = [high; W];
        words[0] = low;
        Self(words)
    }

    #[inline(always)]
    fn unless(mut self, other: Self) -> Self {
        let kept = !other.folded().nonzero_words();
        for word in 0..W {
            self.0[word] = self.0[word].keep(kept);
        }
        self
    }
}
