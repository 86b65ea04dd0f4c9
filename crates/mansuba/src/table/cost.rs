//! What it takes to make a table, estimated before any of it is done.
//!
//! The planes and the arrays of worths have known sizes. The log, the events and the file depend
//! on the values; their bytes a position here are a little above those of the orthodox endings.

use super::ending::Ending;
use crate::Stalemate;

const LOG_BYTES: f64 = 2.5;
const SPILLED_LOG_BYTES: f64 = 1.8;
const SPILLED_PAGE_BYTES: f64 = 0.9;
const FILE_BYTES: f64 = 0.25;
/// The receipt for a page, its entry in the file's index, and its part of a checkpoint.
const INDEX_BYTES: f64 = 80.0;
/// The program, its threads and the codec.
const BASE_BYTES: f64 = 8e6;

const VIEW_CACHE_BYTES: u64 = 200 << 20;

/// Slices of up to this many lines are solved side by side, one to a thread.
const SMALL_SLICE_LINES: usize = 1 << 15;

/// All in bytes, but for `positions`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    /// The positions solved for each side to move.
    pub positions: u64,
    /// The memory that a build needs if it spills.
    pub least_memory: u64,
    /// The memory that a build needs if it does not.
    pub memory: u64,
    /// The memory that the table keeps if it is not stored.
    pub resident: u64,
    /// The memory that is worth spending on a cache of [`Views`](super::Views).
    pub cache: u64,
    pub file: u64,
    /// The disk that a build needs for a while if it spills.
    pub spilled: u64,
}

impl Ending {
    pub(super) fn has_small_slices(&self) -> bool {
        self.pawns() > 0 && self.frame.lines() <= SMALL_SLICE_LINES
    }

    pub fn cost(&self, threads: usize, rules: &crate::Rules) -> Cost {
        let (frame, threads, pawns) = (&self.frame, threads as f64, self.pawns() as f64);
        let (area, lines) = (frame.geometry.area as f64, frame.lines() as f64);
        let mirrors = if self.pawns() > 0 {
            self.turns.len()
        } else {
            1
        };
        let positions = lines * area * self.slices().div_ceil(mirrors as u64) as f64;

        let (block, plane) = frame.block_and_plane_bytes();
        let (block, plane) = (block as f64, plane as f64);
        let other_ends =
            u8::from(rules.stalemate() == Stalemate::Win) + u8::from(rules.bare_king_loses());
        // Two dense planes, and at most as much again for each list of cells.
        let planes = plane * (2.0 + 1.15 * f64::from(2 + other_ends));
        let worths = lines * frame.line_length() as f64 * 2.0;
        let captures = (frame.axes.len() - 1) as f64 * worths / area;
        let exits = captures + worths * (pawns + pawns.min(2.0));
        let finding_exits = match self.pawns() {
            0 => captures + 2.5 * worths / area,
            _ => captures + worths * (2.0 + 2.0 * pawns),
        };
        let together = if self.has_small_slices() {
            2.0 * threads
        } else {
            1.0
        };
        // Two sheets, a block of codes, and a shard's records.
        let workers = threads.min(together * plane / block)
            * (18.0 * block + 40.0 * block.max(plane / 1024.0));
        let working = together * finding_exits.max(exits + planes);
        let least_memory = BASE_BYTES + working + workers + INDEX_BYTES * self.pages() as f64;
        let log = together * lines * area * LOG_BYTES;
        Cost {
            positions: positions as u64,
            least_memory: least_memory as u64,
            memory: (least_memory + log + positions) as u64,
            resident: positions as u64,
            cache: if self.pawns() > 0 {
                VIEW_CACHE_BYTES
            } else {
                0
            },
            file: (positions * FILE_BYTES) as u64,
            spilled: (lines * area * SPILLED_LOG_BYTES
                + positions * SPILLED_PAGE_BYTES
                + 4.0 * plane) as u64,
        }
    }
}
