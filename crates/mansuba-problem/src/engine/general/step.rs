//! Moves: what a man does by his walk, and what his player chooses on top of that.

use super::{Cell, Kind};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Special {
    None,
    /// A pawn passes one or two squares.
    LongStep,
    EnPassant,
    /// The man on [`Step::via`] goes to the square that the king crosses.
    Castling,
    /// The same with any partner, anywhere.
    FreeCastling,
    /// The mover and the man on [`Step::to`] change places.
    Swap,
    /// No man moves.
    Pass,
    /// No man moves, and the players change sides.
    RoleExchange,
}

/// A move before the conditions act on it.
// Aligned, as `Reading` is, so that copies read whole the words that the last one wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(16))]
pub(crate) struct Step {
    pub from: Cell,
    /// Where his walk starts: `from`, unless a condition carries him elsewhere first.
    pub start: Cell,
    pub to: Cell,
    /// Where the captured man stands, or [`Cell::NONE`].
    pub victim: Cell,
    /// His hurdle or his partner in castling, or [`Cell::NONE`].
    pub via: Cell,
    /// The kind whose walk he uses.
    pub walk: Kind,
    pub special: Special,
    /// What the player chose before the step, in the numbers of the condition that asked; else 0.
    pub prelude: u8,
}

pub(crate) type Steps = SmallVec<[Step; 30]>;

impl Step {
    pub const PASS: Step = Step::new(Kind::KING, Cell::NONE, Cell::NONE, Special::Pass);

    /// A step that captures nobody.
    #[inline(always)]
    pub const fn new(walk: Kind, from: Cell, to: Cell, special: Special) -> Self {
        Self {
            from,
            start: from,
            to,
            victim: Cell::NONE,
            via: Cell::NONE,
            walk,
            special,
            prelude: 0,
        }
    }

    #[inline(always)]
    pub fn is_capture(&self) -> bool {
        self.victim != Cell::NONE
    }

    #[inline]
    pub fn is_castling(&self) -> bool {
        matches!(self.special, Special::Castling | Special::FreeCastling)
    }

    #[inline]
    pub fn moves_a_man(&self) -> bool {
        self.from != Cell::NONE
    }

    /// The square between the two of a double step or of the king in castling.
    pub fn crossed(&self) -> Cell {
        Cell((self.start.0 + self.to.0) / 2)
    }
}

const MAX_CHOICES: usize = 20;

/// A move with every choice that its player has, in the order in which they come up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub step: Step,
    pub(super) choices: Reading,
}

/// One way to make the choices of a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub(super) struct Reading {
    /// The place of each choice among its options.
    places: [u8; MAX_CHOICES],
    /// A digest of what was chosen, which is the same in a position that offers other options.
    pub meaning: u16,
}

/// Counts through the choices of a step like an odometer: the step is played once for each reading.
#[derive(Default)]
pub(super) struct Choices {
    pub taken: Reading,
    counts: [u8; MAX_CHOICES],
    asked: usize,
}

impl Choices {
    pub fn of(played: Move) -> Self {
        Self {
            taken: played.choices,
            ..Self::default()
        }
    }

    /// One of `count` options, unless the move has had too many choices.
    #[inline]
    pub fn choose(&mut self, count: u8) -> Option<u8> {
        *self.counts.get_mut(self.asked)? = count;
        self.asked += 1;
        Some(self.taken.places[self.asked - 1])
    }

    /// Moves the last choice on to a later option.
    #[inline]
    pub fn skip_to(&mut self, place: u8) {
        if let Some(last) = self.asked.checked_sub(1) {
            self.taken.places[last] = place;
        }
    }

    /// Adds a number that names what was chosen to the reading's meaning.
    #[inline]
    pub fn mean(&mut self, name: u16) {
        self.taken.meaning = (self.taken.meaning.wrapping_mul(769)).wrapping_add(name + 1);
    }

    /// Goes on to the next reading; after the last it is as new.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        self.taken.meaning = 0;
        for at in (0..std::mem::take(&mut self.asked)).rev() {
            self.taken.places[at] += 1;
            if self.taken.places[at] < self.counts[at] {
                return true;
            }
            self.taken.places[at] = 0;
        }
        false
    }
}
