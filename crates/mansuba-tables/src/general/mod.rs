//! The general generator: tables under rules that the orthodox kernel cannot play, such as
//! regions, explosions, forced captures, goal squares and counted checks.
//!
//! It needs no king, and every man ranges only over his own squares. One man, the *lane man*, is a
//! set of squares, and all the others pick a *line*:
//!
//! ```text
//! xiangqi KRvKAABB    anchor     axes                        lane man
//!                     K: 6 of 9  AA: 10 · BB: 21 · k: 9      R: a bit for each of 90 squares
//! ```
//!
//! To read the code, start with `line` and `planes`, then `solver`, `settle` and `sweep`.

mod address;
mod best;
mod codes;
mod ending;
mod events;
mod exit_steps;
mod exits;
mod gaits;
mod generate;
mod index;
mod jumps;
mod lanes;
mod laws;
mod line;
mod links;
mod men;
mod nodes;
mod pages;
mod planes;
mod prepare;
mod routes;
mod sets;
mod settle;
mod solver;
mod spelling;
mod stages;
mod steps;
mod successors;
mod sweep;
mod variant;

pub(crate) use ending::{Armies, GeneralEnding};
pub(crate) use generate::GeneralGenerator;
pub(crate) use pages::INDEX;
pub(crate) use variant::Variant;
