//! The rules of a game: its board, how its men move, and how it ends.

mod betza;
mod board;
mod catalogue;
mod game;
mod material;
mod options;
mod piece;
mod variants;
mod walk;

pub use board::{Board, Colour, Square};
pub(crate) use board::{Offset, is_fen_space};
pub use catalogue::CatalogueEntry;
pub use game::{Rules, Stalemate};
pub use material::Material;
pub use options::RuleOptions;
pub use piece::Piece;
pub(crate) use piece::{Gait, Mode, Path, UNLIMITED};
pub use walk::Reach;
pub(crate) use walk::{Landing, Walker};
