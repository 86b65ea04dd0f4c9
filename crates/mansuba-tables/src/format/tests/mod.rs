//! Made-up tables for the format's tests.

mod files;
mod folders;
mod plain;
mod plain_results;

use super::page::{Page, PageShape, PageSource, RowOrder};
use super::{Header, TableFile};
use mansuba_core::prelude::*;
use mansuba_core::{Board, Result};

/// SplitMix64. The stored fixture depends on these numbers, so they come from no library.
pub(super) struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        self.next() % bound
    }
}

/// What the codes of a made-up table look like.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pattern {
    Uniform,
    MostlyDrawn,
    /// Wins that lengthen toward one corner.
    Smooth,
    /// Wins, draws and losses, some far beyond 255 plies.
    Long,
    Noise,
    /// Each of the others in turn.
    Mixed,
    /// Results alone: one, a few in regions that shift from row to row, or all five at random.
    Results,
}

impl Pattern {
    pub const ALL: [Self; 5] = [
        Self::Uniform,
        Self::MostlyDrawn,
        Self::Smooth,
        Self::Long,
        Self::Noise,
    ];
}

/// A table that is a function of its shape and kind. Every seventh page is empty.
#[derive(Clone, Copy)]
pub(super) struct Made {
    pub shape: PageShape,
    pages: u64,
    kind: Pattern,
    pub row_order: RowOrder,
}

impl Made {
    pub fn new(board: &str, one_row: bool, pages: u64, kind: Pattern) -> Self {
        let board: Board = board.parse().unwrap();
        let rows = if one_row { 1 } else { board.area() };
        let shape = PageShape { board, rows };
        Self {
            shape,
            pages,
            kind,
            row_order: RowOrder::Ascending,
        }
    }

    pub fn page(&self, n: u64) -> Page {
        let mut page = Page::new(self.shape);
        page.load(self, n).unwrap();
        page
    }

    pub fn filled_pages(&self) -> impl Iterator<Item = Page> {
        let pages = (0..self.pages).map(|n| self.page(n));
        pages.filter(|page| page.care.iter().any(|&word| word != 0))
    }

    /// Reads every page of `file`, and panics if one that can be read is wrong.
    fn compare(&self, file: &TableFile) -> Result<()> {
        let mut codes = vec![0; self.shape.values()];
        let mut outcome = Ok(());
        for n in 0..self.pages {
            let page = self.page(n);
            match file.read_page(n, &page.care, &mut codes) {
                Ok(()) => assert_cared_equal(self.shape, &page, &codes),
                error => outcome = error,
            }
        }
        outcome
    }

    fn code(&self, n: u64, row: usize, lane: usize, random: &mut Random) -> u16 {
        let square = self.shape.board.square_at(lane);
        let slope = u64::from(square.file() / 2 + square.rank()) + row as u64 / 9 + n % 50;
        let kind = match self.kind {
            Pattern::Mixed => Pattern::ALL[n as usize % Pattern::ALL.len()],
            kind => kind,
        };
        (match (kind, random.below(200)) {
            (Pattern::Uniform, _) => n * 301,
            (Pattern::MostlyDrawn, 0) => 2 * (1 + random.below(20)),
            (Pattern::MostlyDrawn, _) | (Pattern::Long, 0..10) => 0,
            (Pattern::Smooth, chance) => 2 * (1 + slope + u64::from(chance < 10)),
            (Pattern::Long, 10..30) => 1 + 2 * random.below(300),
            (Pattern::Long, _) => 2 * (124 + slope),
            (Pattern::Noise | Pattern::Mixed, _) => random.next(),
            (Pattern::Results, _) if n.is_multiple_of(4) => n % 5,
            (Pattern::Results, chance) if n % 4 == 1 || chance == 0 => random.below(5),
            (Pattern::Results, _) => (slope / 4 + u64::from(row % 5 == 3)) % 3,
        }) as u16
    }
}

impl PageSource for Made {
    fn shape(&self) -> PageShape {
        self.shape
    }

    fn row_order(&self) -> RowOrder {
        self.row_order
    }

    fn holds_results(&self) -> bool {
        matches!(self.kind, Pattern::Results)
    }

    fn pages(&self) -> u64 {
        self.pages
    }

    fn read(&self, n: u64, care: &mut [u64], codes: &mut [u16]) -> Result<()> {
        let (lanes, mut random) = (self.shape.board.area(), Random::new(n));
        care.fill(0);
        for (entry, code) in codes.iter_mut().enumerate() {
            let (row, lane) = (entry / lanes, entry % lanes);
            *code = self.code(n, row, lane, &mut random);
            let is_cared = n % 7 != 6 && row % 11 != 10 && random.below(5) != 0;
            care[row * self.shape.row_words() + lane / 64] |= u64::from(is_cared) << (lane % 64);
        }
        Ok(())
    }
}

pub(super) fn assert_cared_equal(shape: PageShape, page: &Page, codes: &[u16]) {
    let lanes = shape.board.area();
    for (entry, (code, expected)) in codes.iter().zip(&page.codes).enumerate() {
        let (row, lane) = (entry / lanes, entry % lanes);
        if page.care[row * shape.row_words() + lane / 64] >> (lane % 64) & 1 != 0 {
            assert_eq!(code, expected, "row {row}, lane {lane} of {shape:?}");
        }
    }
}

fn header() -> Header {
    Header {
        identity: "made up".to_owned(),
        description: br#"{"material":"none"}"#.to_vec(),
    }
}
