//! Castling, which exists on the orthodox board alone.
//!
//! Kings and rooks have a right each, because a man reborn at home gets his own back.

use super::{Cell, Game, Kind, Special, State, Step, Steps, View};
use mansuba_core::{Board, Colour};

/// The man whom each bit of a position's rights belongs to.
const HOMES: [(Cell, Colour, Kind); 6] = [
    (Cell(4), Colour::White, Kind::KING),
    (Cell(7), Colour::White, Kind::ROOK),
    (Cell(0), Colour::White, Kind::ROOK),
    (Cell(60), Colour::Black, Kind::KING),
    (Cell(63), Colour::Black, Kind::ROOK),
    (Cell(56), Colour::Black, Kind::ROOK),
];

/// The right that ends when the man on `cell` leaves.
#[inline]
pub(crate) fn right_of(cell: Cell) -> u8 {
    const RIGHTS: [u8; 64] = {
        let (mut rights, mut bit) = ([0; 64], 0);
        while bit < HOMES.len() {
            rights[HOMES[bit].0.0 as usize] = 1 << bit;
            bit += 1;
        }
        rights
    };
    RIGHTS.get(cell.index()).copied().unwrap_or(0)
}

impl Game {
    /// Treats the man on `cell` as one who has never moved.
    pub fn renew_castling(&self, state: &mut State, cell: Cell) {
        let right = right_of(cell);
        if right != 0 && self.plane.board == Board::ORTHODOX && self.has_castling {
            let (_, side, role) = HOMES[right.trailing_zeros() as usize];
            let man = state.at(cell);
            state.castling &= !right;
            if man.is_of(side) && man.kind() == self.standard(role) {
                state.castling |= right;
            }
        }
    }
}

impl View<'_> {
    pub fn add_castlings(self, king: Cell, steps: &mut Steps) {
        if self.has_right(&HOMES[3 * self.side as usize]) {
            steps.extend(
                self.castlings_from(king)
                    .filter(|step| self.may_cross(step)),
            );
        }
    }

    /// The castlings that the side's rooks offer to whoever stands on `king`, safe or not.
    pub fn castlings_from(self, king: Cell) -> impl Iterator<Item = Step> {
        let homes = &HOMES[3 * self.side as usize..][..3];
        let rooks = homes[1..]
            .iter()
            .filter(move |home| king == homes[0].0 && self.has_right(home));
        rooks.filter_map(move |&(rook, ..)| {
            let to = Cell(if rook > king { king.0 + 2 } else { king.0 - 2 });
            let mut between = (king.0.min(rook.0) + 1..king.0.max(rook.0)).map(Cell);
            between.all(|cell| self.state.is_empty(cell)).then(|| Step {
                via: rook,
                ..Step::new(self.at(king).kind(), king, to, Special::Castling)
            })
        })
    }

    fn has_right(self, &(home, _, role): &(Cell, Colour, Kind)) -> bool {
        self.state.castling & right_of(home) != 0
            && self.at(home).is_of(self.side)
            && self.at(home).kind() == self.game.standard(role)
    }

    /// Whether the king is safe where he stands, and on the square that he crosses.
    pub fn may_cross(self, castling: &Step) -> bool {
        !self.is_check()
            && !(self.of(&self.state.with_man_moved(castling.from, castling.crossed()))).is_check()
    }
}
