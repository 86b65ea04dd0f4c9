//! The JSON shapes of the interface, which the commands and the server share.

use mansuba::Move;
use serde::Serialize;
use std::io::{self, Write};

/// Writes one object on a line of its own.
pub fn write_line(out: &mut impl Write, object: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", to_string(object))
}

pub fn to_string(object: &impl Serialize) -> String {
    serde_json::to_string(object).expect("our shapes have only text keys")
}

pub fn uci(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

#[derive(Debug, Serialize)]
pub struct Hunt {
    moves: Option<usize>,
    solutions: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    partial: bool,
}

impl Hunt {
    pub fn new(hunt: &mansuba::Hunt) -> Self {
        Self {
            moves: hunt.moves(),
            solutions: hunt.solutions().iter().map(|moves| uci(moves)).collect(),
            partial: hunt.is_partial(),
        }
    }
}
