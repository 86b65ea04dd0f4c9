//! A piece as data: the one definition that tables, hunts and problems all compile from.

use super::Offset;

/// A range that no board can exhaust.
pub(crate) const UNLIMITED: u8 = u8::MAX;

/// Whether a gait may end on an empty square, on an enemy man, or on either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Mode {
    Either,
    Quiet,
    Capture,
}

impl Mode {
    pub fn moves(self) -> bool {
        self != Mode::Capture
    }

    pub fn captures(self) -> bool {
        self != Mode::Quiet
    }
}

/// What a gait needs of the squares on its way.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Path {
    /// Up to `range` steps over empty squares; a leap has range 1.
    Ride { range: u8 },
    /// One step, if the `gates` are empty. They are counted from the starting square.
    Lame { gates: Vec<Offset> },
    /// Up to `approach` steps onto a hurdle of either colour, then up to `beyond` steps more.
    Hop { approach: u8, beyond: u8 },
    /// Rides onto an enemy man, takes him, and lands on the empty square one step behind.
    Locust,
}

/// One way to move in one direction, as White sees the board.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Gait {
    pub step: Offset,
    pub path: Path,
    pub mode: Mode,
}

/// How a kind of man moves.
#[derive(Clone, Debug)]
pub struct Piece {
    name: String,
    gaits: Vec<Gait>,
    pawn: bool,
}

impl Piece {
    pub(crate) fn new(name: impl Into<String>, mut gaits: Vec<Gait>, pawn: bool) -> Self {
        gaits.sort();
        gaits.dedup();
        let name = name.into();
        Self { name, gaits, pawn }
    }

    /// The catalogue name or the Betza text that it was made from.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it steps twice, takes en passant and promotes, as far as the rules allow.
    pub fn is_pawn(&self) -> bool {
        self.pawn
    }

    /// Two gaits may reach the same square. A pawn's are single steps forward.
    pub(crate) fn gaits(&self) -> &[Gait] {
        &self.gaits
    }
}

/// Pieces are equal when they have the same gaits, whatever they are called.
impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        (&self.gaits, self.pawn) == (&other.gaits, other.pawn)
    }
}

impl Eq for Piece {}
