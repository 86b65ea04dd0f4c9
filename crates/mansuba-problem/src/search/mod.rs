//! The searches: AND/OR search for battle play, and a search over positions for help play.

mod adviser;
mod battle;
mod control;
mod fast;
mod general;
mod help;
mod journal;
mod oracle;
mod ordering;
#[cfg(feature = "test-hooks")]
pub(super) mod plain;
mod plans;
mod proof;
mod schedule;
mod survey;
mod table;

pub(super) use adviser::Adviser;
pub(super) use battle::{Battle, Prover};
pub(super) use control::{Control, Stop};
pub(super) use help::{Help, Line};
pub use journal::Journal;
pub(super) use oracle::Oracle;
pub use oracle::{TableGoal, Tables};
pub(super) use plans::Course;
pub(super) use schedule::Schedule;
pub(super) use survey::{Request, Watcher};
pub(super) use table::{Finding, Fold, Key, Table};
