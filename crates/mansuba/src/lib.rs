//! An exact solver for chess with any pieces on any board.

mod error;
mod hunt;
mod monitor;
mod position;
mod rules;
mod store;
pub mod text;

pub use error::{Error, ErrorKind, Result};
pub use hunt::{Hunt, HuntOptions, Hunter};
pub use monitor::{Monitor, Progress};
pub use position::{Man, Move, Outcome, Position, Setup};
pub use rules::{
    Board, CatalogueEntry, Colour, Material, Piece, Reach, RuleOptions, Rules, Square, Stalemate,
};
