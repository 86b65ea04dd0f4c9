//! Pages as the format's callers see them: unpacked codes and a care mask.

use mansuba_core::{Board, Result};

/// The shape of every page of a table: `rows` rows, each with a lane for every square.
///
/// The code of a row and lane is `codes[row * squares + lane]`: 0 for a draw, `n + 1` for a game
/// that ends after `n` plies. Its care bit is bit `lane % 64` of
/// `care[row * row_words + lane / 64]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PageShape {
    pub board: Board,
    /// From 1 to the number of squares.
    pub rows: usize,
}

impl PageShape {
    /// The length of a page's codes.
    pub fn values(self) -> usize {
        self.rows * self.board.area()
    }

    /// The words of care mask in one row.
    pub fn row_words(self) -> usize {
        self.board.area().div_ceil(64)
    }

    /// The length of a page's care mask.
    pub fn care_words(self) -> usize {
        self.rows * self.row_words()
    }
}

/// The order in which the rows of a page are packed. The first can be unpacked without the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowOrder {
    Ascending = 0,
    /// Rank by rank from the last. A page must have a row for each square.
    LastRankFirst = 1,
}

impl RowOrder {
    pub(super) fn rows(self, shape: PageShape) -> Vec<usize> {
        let rows: Vec<usize> = (0..shape.rows).collect();
        match self {
            Self::Ascending => rows,
            Self::LastRankFirst => rows
                .rchunks(shape.board.files().into())
                .flatten()
                .copied()
                .collect(),
        }
    }
}

/// The index of every table of format 1, and of most since. `docs/format.md` explains its fields.
pub(crate) const USUAL_INDEX: &str =
    "sides=white;axes=mobility;domains=board;fold=symmetry+like;legality=1";

/// A solved table, ready to be written. Pages are read in any order, some more than once.
pub(crate) trait PageSource: Sync {
    fn shape(&self) -> PageShape;

    /// How positions are numbered, and which are cared for. A reader must know the same index.
    fn index(&self) -> &str {
        USUAL_INDEX
    }

    fn row_order(&self) -> RowOrder {
        RowOrder::Ascending
    }

    /// Whether its codes are results alone, from 0 to 4. A page must have a row for each square.
    fn holds_results(&self) -> bool {
        false
    }

    /// The number of pages, empty ones included.
    fn pages(&self) -> u64;

    /// Sets the whole care mask of page `n`, and at least the codes that it cares for.
    fn read(&self, n: u64, care: &mut [u64], codes: &mut [u16]) -> Result<()>;
}

/// Room for one unpacked page.
#[derive(Clone, Debug)]
pub(super) struct Page {
    pub care: Vec<u64>,
    pub codes: Vec<u16>,
}

impl Page {
    pub fn new(shape: PageShape) -> Self {
        Self {
            care: vec![0; shape.care_words()],
            codes: vec![0; shape.values()],
        }
    }

    /// Reads page `n`, and tells whether it cares for any code.
    pub fn load(&mut self, source: &dyn PageSource, n: u64) -> Result<bool> {
        source.read(n, &mut self.care, &mut self.codes)?;
        Ok(self.care.iter().any(|&word| word != 0))
    }
}
