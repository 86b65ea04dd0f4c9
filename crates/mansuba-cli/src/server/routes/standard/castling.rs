//! Castling, which tables do not know, but which Lichess's clients expect among the legal moves.

use super::{Facts, MoveFacts};
use mansuba::{Board, Colour, Man, Position, Square};

const KING_FILE: u8 = 4;

/// A right whose king and rook stand at home.
pub struct Right {
    colour: Colour,
    rook_file: u8,
}

pub fn usable_rights(position: &Position, letters: &str) -> Vec<Right> {
    let mut rights = Vec::new();
    for (colour, names) in [(Colour::White, ["KH", "QA"]), (Colour::Black, ["kh", "qa"])] {
        for (rook_file, names) in [7, 0].into_iter().zip(names) {
            let right = Right { colour, rook_file };
            let stands = |file, letter| {
                position.man_at(right.square(file)) == Some(Man::new(colour, letter))
            };
            if letters.contains(|letter| names.contains(letter))
                && stands(KING_FILE, 'K')
                && stands(rook_file, 'R')
            {
                rights.push(right);
            }
        }
    }
    rights
}

impl Right {
    /// The move, if it is legal now.
    pub fn castle(&self, position: &Position) -> Option<MoveFacts> {
        let (name, between, crossed, reached) = match self.rook_file {
            0 => ("O-O-O", 1..4, 3, 2),
            _ => ("O-O", 5..7, 5, 6),
        };
        let [king, rook, crossed, reached] =
            [KING_FILE, self.rook_file, crossed, reached].map(|file| self.square(file));
        let is_blocked = between
            .into_iter()
            .any(|file| position.man_at(self.square(file)).is_some());
        if self.colour != position.turn() || is_blocked || position.is_check() {
            return None;
        }
        position.parse_uci(&format!("{king}{crossed}")).ok()?;
        let men = position.men().iter().map(|&(at, man)| match at {
            _ if at == king => (reached, man),
            _ if at == rook => (crossed, man),
            _ => (at, man),
        });
        let after = Position::new(position.rules(), men, !self.colour).ok()?;
        let facts = Facts::new(&after, None);
        let mark = match after.is_check() {
            true if facts.checkmate => "#",
            true => "+",
            false => "",
        };
        Some(MoveFacts {
            uci: format!("{king}{reached}"),
            san: format!("{name}{mark}"),
            zeroing: false,
            reached: facts,
        })
    }

    fn square(&self, file: u8) -> Square {
        let rank = if self.colour == Colour::White { 0 } else { 7 };
        let square = Board::ORTHODOX.square(file, rank);
        square.expect("castling stays on the board")
    }
}
