//! An exact solver for chess with any pieces on any board.

mod error;
mod hunt;
mod monitor;
mod position;
pub mod problem;
mod rules;
mod store;
mod sweep;
mod table;
mod tablebase;
pub mod text;

pub use error::{Error, ErrorKind, Result};
pub use hunt::{Hunt, HuntOptions, Hunter};
pub use monitor::{Monitor, Progress};
pub use position::{Man, Move, Outcome, Position, Setup};
pub use rules::{
    Board, CatalogueEntry, Colour, Material, Piece, Reach, RuleOptions, Rules, Square, Stalemate,
};
pub use sweep::vector::VectorPath;
pub use table::{Category, SideStats, Stats, Value};
pub use tablebase::{
    Chances, DenseTable, Frequency, PlannedTable, StoredTable, SurveyRow, Tablebase,
    TablebaseOptions, Verification, available_memory, default_folder,
};
