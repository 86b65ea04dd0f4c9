//! What is known of a row before any of its page is read: the board, and the care mask.

use crate::geometry::bits::{self, MOST_WORDS, SquareSet};
use mansuba_core::Board;

/// The lanes of one strip, by how their squares lie to the square of a row.
#[derive(Clone, Copy, Default)]
pub(super) struct Bearings {
    pub touching: u64,
    /// At most two files and two ranks away.
    pub near: u64,
    pub straight: u64,
    pub diagonal: u64,
    /// One line away in one direction, and two in the other.
    pub oblique: u64,
}

/// A board, as its pages are coded.
pub(super) struct Chart {
    pub files: usize,
    pub lanes: usize,
    /// The words in a row.
    pub strips: usize,
    /// By row, then by strip.
    bearings: Vec<Bearings>,
}

impl Chart {
    pub fn new(board: Board) -> Self {
        let (lanes, strips) = (board.area(), board.area().div_ceil(64));
        let mut bearings = vec![Bearings::default(); lanes * strips];
        for (row, from) in board.squares().enumerate() {
            for (lane, to) in board.squares().enumerate() {
                let files = from.file().abs_diff(to.file());
                let ranks = from.rank().abs_diff(to.rank());
                let (less, more) = (files.min(ranks), files.max(ranks));
                let own = &mut bearings[row * strips + lane / 64];
                let lane_if = |holds: bool| u64::from(holds) << (lane % 64);
                own.touching |= lane_if(more == 1);
                own.near |= lane_if(more <= 2);
                own.straight |= lane_if(less == 0);
                own.diagonal |= lane_if(less == more);
                own.oblique |= lane_if((less, more) == (1, 2));
            }
        }
        Self {
            files: board.files().into(),
            lanes,
            strips,
            bearings,
        }
    }
}

/// What a page's care mask betrays of the men who stay put.
pub(super) struct Surroundings<'a> {
    chart: &'a Chart,
    /// The lanes that no row cares for: their squares are taken, or under attack.
    barred: SquareSet,
    /// The lanes that touch a square with neither a row nor a lane that is cared for.
    by_men: SquareSet,
}

/// One strip of one row.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub files: usize,
    /// How many rows are coded before it.
    pub place: usize,
    pub starts_rank: bool,
    /// Whether the lane of the row's own square is barred.
    pub is_barred: bool,
    pub by_men: u64,
    pub bearings: &'a Bearings,
}

impl<'a> Surroundings<'a> {
    #[inline(always)]
    pub fn new(chart: &'a Chart, care: &[u64]) -> Self {
        let (strips, mut barred, mut by_men) = (chart.strips, [0; MOST_WORDS], [0; MOST_WORDS]);
        for strip in 0..strips {
            let words = care[strip..].iter().step_by(strips);
            barred[strip] = !words.fold(0, |all, word| all | word);
        }
        for square in bits::members(&barred[..strips]).take_while(|&square| square < chart.lanes) {
            let row = square * strips..(square + 1) * strips;
            if care[row.clone()].iter().all(|&word| word == 0) {
                for (word, bearings) in by_men.iter_mut().zip(&chart.bearings[row]) {
                    *word |= bearings.touching;
                }
            }
        }
        Self {
            chart,
            barred,
            by_men,
        }
    }

    #[inline(always)]
    pub fn setting(&self, place: usize, row: usize, strip: usize) -> Setting<'a> {
        let chart = self.chart;
        Setting {
            files: chart.files,
            place,
            starts_rank: (row as u32).is_multiple_of(chart.files as u32),
            is_barred: bits::contains(&self.barred, row),
            by_men: self.by_men[strip],
            bearings: &chart.bearings[row * chart.strips + strip],
        }
    }
}
