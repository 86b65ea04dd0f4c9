//! An exact solver for chess with any pieces on any board.

mod error;
mod monitor;
mod rules;
mod store;
pub mod text;

pub use error::{Error, ErrorKind, Result};
pub use monitor::{Monitor, Progress};
pub use rules::{Board, Colour, Piece, Square};
