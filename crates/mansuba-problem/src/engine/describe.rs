//! What the solver needs of an engine beyond searching: to set up a position, and to tell of its moves.

use super::{Engine, Visitor};
use crate::model::diagram::Diagram;
use crate::model::language::Language;
use crate::model::task::Task;
use mansuba_core::{Colour, Result, Square};
use smallvec::SmallVec;
use std::hash::{Hash, Hasher};

/// What a move did, as far as goals ask.
pub(crate) struct Facts {
    pub from: Square,
    /// Where the mover stands after all effects.
    pub to: Square,
    /// Whether he has left the board; `to` is then where his step ended.
    pub has_vanished: bool,
    pub is_capture: bool,
    pub is_en_passant: bool,
    pub is_castling: bool,
    /// Where men were reborn, the mover apart.
    pub rebirths: SmallVec<[Square; 2]>,
}

/// The men on 64 squares in a row, as a bit for each square.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Census {
    /// A neutral man is in both.
    pub sides: [u64; 2],
    /// Plane `n` has the men whose place in [`Task::species`] has bit `n` set.
    pub planes: [u64; 5],
}

impl Hash for Census {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let mix = |sum: u64, set: &u64| sum.rotate_left(23).wrapping_add(*set);
        hasher.write_u64(self.sides.iter().fold(0, mix));
        hasher.write_u64(self.planes.iter().fold(0, mix));
    }
}

impl Census {
    #[inline]
    pub fn add(&mut self, at: usize, owner: Option<Colour>, kind: usize) {
        for side in Colour::BOTH {
            self.sides[side as usize] |= u64::from(owner != Some(!side)) << at;
        }
        self.name(1 << at, kind);
    }

    /// Gives some men, who have no kind yet, theirs.
    #[inline]
    pub fn name(&mut self, men: u64, kind: usize) {
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            *plane |= men * (kind as u64 >> bit & 1);
        }
    }

    #[inline]
    pub fn men(&self) -> u64 {
        self.sides[0] | self.sides[1]
    }

    #[inline]
    pub fn kind_at(&self, at: usize) -> usize {
        (self.planes.iter().rev()).fold(0, |kind, plane| kind << 1 | (plane >> at & 1) as usize)
    }

    /// The squares on which the two have different men, or only one has a man.
    #[inline]
    pub fn differences(&self, other: &Self) -> u64 {
        let sides = self.sides.iter().zip(&other.sides);
        (sides.chain(self.planes.iter().zip(&other.planes)))
            .fold(0, |all, (own, other)| all | (own ^ other))
    }

    /// The men of one side alone.
    #[inline]
    pub fn of(&self, side: Colour) -> Self {
        let men = self.sides[side as usize];
        Self {
            sides: self.sides.map(|own| own & men),
            planes: self.planes.map(|plane| plane & men),
        }
    }
}

/// The most that one move can do to a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sway {
    /// A man moves by his own walk, takes at most one enemy, and may promote; or a side castles.
    Walks,
    /// The same, but a king may get to any square. If he `castles` there, a man of his side goes
    /// along by his own walk.
    KingsRoam {
        castles: bool,
    },
    /// As [`Walks`](Self::Walks), but any man may get to any square.
    OneMan,
    /// Up to two men leave their squares, and up to two arrive on others, as whatever they may be.
    TwoMen,
    /// Any men may vanish, but only so many squares get a new man, and one more in castling.
    /// `are_movers` if he is always of the side that moves.
    Arrivals {
        most: usize,
        are_movers: bool,
    },
    Any,
}

pub(crate) trait Describe: Engine {
    /// The task's diagram with `turn` to move.
    fn start_of(&self, task: &Task, turn: Colour) -> Self::State;

    /// The position after a legal move.
    fn after(&self, state: &Self::State, played: Self::Move) -> Self::State;

    /// A move in Popeye's notation, with its effects and without marks.
    fn spell(&self, state: &Self::State, played: Self::Move, language: Language) -> String;

    fn facts(&self, state: &Self::State, played: Self::Move) -> Facts;

    /// What the player chose. A threat keeps this number when a defence makes it a capture.
    fn choices(&self, played: Self::Move) -> u64;

    /// A position, on the board of the task's diagram.
    fn diagram(&self, state: &Self::State, task: &Task) -> Diagram;

    /// The men on the squares from `64 * word` on, in the order of [`Board::squares`](mansuba_core::Board::squares).
    fn census(&self, state: &Self::State, word: usize) -> Census;

    fn sway(&self) -> Sway {
        Sway::Any
    }

    /// Whether the man on a square is royal.
    fn is_royal(&self, state: &Self::State, square: Square) -> bool;

    /// Where the man on a square stood in the diagram. Asked only for a goal that
    /// [follows men](crate::model::aim::Aim::follows_men).
    fn origin(&self, _state: &Self::State, _square: Square) -> Option<Square> {
        None
    }

    /// Visits the moves that are illegal only for leaving the mover in check. Asked only for a goal
    /// that [allows that](crate::model::aim::Aim::allows_self_check).
    fn self_checks(&self, _state: &Self::State, _visit: Visitor<'_, Self>) -> bool {
        false
    }

    /// Whether play may start with the side that is not to move in check.
    fn tolerates_check(&self) -> bool {
        false
    }

    /// Fails if the engine has met a move that it could not judge.
    fn finish(&self) -> Result<()> {
        Ok(())
    }
}
