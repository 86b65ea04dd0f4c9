//! The rules of a game: its board, how its men move, and how it ends.

mod board;
mod piece;

pub(crate) use board::Offset;
pub use board::{Board, Colour, Square};
pub use piece::Piece;
pub(crate) use piece::{Gait, Mode, Path, UNLIMITED};
