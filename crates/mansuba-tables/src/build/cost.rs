//! What it takes to make a table, estimated before any of it is done.
//!
//! The planes and the arrays of worths have known sizes. The log, the events and the file depend
//! on the values; their bytes a position here are a little above those of the orthodox endings.

use crate::exits::LASTING_FRAMES;
use crate::general::GeneralEnding;
use crate::index::Ending;
use crate::objective::Metric;
use mansuba_core::Colour;
use std::sync::Arc;

const LOG_BYTES: f64 = 2.5;
const SPILLED_LOG_BYTES: f64 = 1.8;
const SPILLED_PAGE_BYTES: f64 = 0.9;
const FILE_BYTES: f64 = 0.25;
const RESULT_FILE_BYTES: f64 = 0.02;
/// The receipt for a page, its entry in the file's index, and its part of a checkpoint.
const INDEX_BYTES: f64 = 80.0;
/// The program, its threads and the codec.
const BASE_BYTES: f64 = 17e6;

/// The shards of planes on disk that a thread touches in one step: its own, and a move away.
const PAGED_SHARDS: f64 = 128.0;
const VIEW_CACHE_BYTES: f64 = 210e6;
/// No slice brings more frames into the cache that are worth keeping.
const CACHED_FRAMES: f64 = 2.0;

/// Promotions are read ahead on all files at once, if that takes no more than this.
const MOST_READ_AHEAD_BYTES: f64 = 640e6;
const USUAL_PROMOTIONS: f64 = 4.0;
/// Black to move is kept for the slices of a few levels, if that takes no more than this.
const MOST_RECENT_BYTES: f64 = 1e9;

/// All in bytes, but for `positions`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    /// The positions solved for each side to move.
    pub positions: u64,
    /// The memory that a build needs if it spills even its planes.
    pub least_memory: u64,
    /// The memory that it needs if it spills all but its planes.
    pub spilling_memory: u64,
    /// The memory that it needs if it spills nothing.
    pub memory: u64,
    /// The memory that the table keeps if it is not stored.
    pub resident: u64,
    /// The positions that cannot be solved side by side: one slice of each level.
    pub serial_positions: u64,
    /// What further memory is worth spending on.
    pub extras: Extras,
    pub file: u64,
    /// The disk that a build needs for a while if it spills.
    pub spilled: u64,
    /// The disk that its planes take besides, if it spills them.
    pub paged: u64,
}

/// Memory that makes a build quicker, in bytes, the best use first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extras {
    /// For the cache of [`Views`](crate::exits::Views).
    pub cache: u64,
    /// For Black to move in the slices last solved; all of it or none.
    pub recent: u64,
    /// For the arrays that one slice frees and the next needs.
    pub recycled: u64,
    /// How many more large slices are solved side by side, and what each takes.
    pub slices: (u64, u64),
}

impl Cost {
    /// A general table is solved in memory, and packed even if it stays there.
    pub fn general(ending: &GeneralEnding, successors: &[Arc<GeneralEnding>]) -> Self {
        let positions = ending.positions();
        let file = (2.0 * positions as f64 * FILE_BYTES) as u64;
        let memory = BASE_BYTES as u64 + ending.memory(successors) + file;
        Self {
            positions,
            least_memory: memory,
            spilling_memory: memory,
            memory,
            resident: file,
            serial_positions: positions,
            extras: Extras::default(),
            file,
            spilled: 0,
            paged: 0,
        }
    }
}

impl Extras {
    pub fn bytes(self) -> u64 {
        self.cache + self.recent + self.recycled + self.slices.0 * self.slices.1
    }

    /// As much as fits in `spare` bytes.
    pub fn within(self, spare: u64) -> Self {
        let cache = self.cache.min(spare);
        let recent = if cache + self.recent <= spare {
            self.recent
        } else {
            0
        };
        let (count, each) = self.slices;
        let slices = (count.min((spare - cache - recent) / each.max(1)), each);
        Self {
            cache,
            recent,
            recycled: self.recycled.min(spare - cache - recent - slices.0 * each),
            slices,
        }
    }
}

impl Ending {
    /// `worths` is the size of a slice's scores, and `slice` the memory that solving it takes.
    fn extras(&self, threads: f64, worths: f64, slice: f64) -> Extras {
        if self.pawns() == 0 {
            return Extras::default();
        }
        let (board, mirrors) = (self.frame.geometry.board, self.transforms.len() as f64);
        let files = (f64::from(board.files()) / mirrors).ceil();
        // No level has more slices than there are with the first pawn on one rank.
        let level = self.slices() as f64 / f64::from(board.ranks() - 2) / mirrors;
        let has_white_pawn = self.men[0].colour == Colour::White;
        let recent = (3.0 * level + LOG_BYTES * threads) * worths / 2.0;
        let has_recent = has_white_pawn && self.turns.len() == 1 && recent <= MOST_RECENT_BYTES;
        let may_be_row_man =
            !has_white_pawn || self.sides.of(Colour::Black).is_empty() || self.pawns() > 1;
        let read_ahead = (LASTING_FRAMES as f64 + USUAL_PROMOTIONS * (files - 1.0)) * worths;
        let cache = match self.has_small_slices() {
            // Many small slices lie between two that lead into the same frame.
            true => 2.0 * VIEW_CACHE_BYTES,
            false if may_be_row_man => read_ahead.clamp(VIEW_CACHE_BYTES, MOST_READ_AHEAD_BYTES),
            false => VIEW_CACHE_BYTES,
        };
        let together = if self.has_small_slices() {
            1.0
        } else {
            threads.min(level)
        };
        Extras {
            cache: cache.min(CACHED_FRAMES * worths * self.slices() as f64) as u64,
            recent: if has_recent { recent as u64 } else { 0 },
            recycled: ((1.2 + 1.3 * together) * worths) as u64,
            slices: ((together - 1.0) as u64, slice as u64),
        }
    }

    pub fn cost(&self, threads: usize) -> Cost {
        let (frame, threads, pawns) = (&self.frame, threads as f64, self.pawns() as f64);
        let (area, lines) = (frame.geometry.area as f64, frame.lines() as f64);
        let mirrors = if self.pawns() > 0 {
            self.transforms.len()
        } else {
            1
        };
        let positions = lines * area * self.slices().div_ceil(mirrors as u64) as f64;

        let (block, plane) = frame.block_and_plane_bytes();
        let (block, plane) = (block as f64, plane as f64);
        let planes = plane * self.scoring.planes() as f64;
        // All but two planes hold lists, which also name their cells.
        let cell_names = (planes - 2.0 * plane) * 0.15;
        let worths = lines * frame.line_length() as f64 * 2.0;
        let victims = frame.axes[1..].chunk_by(|a, b| a == b).count();
        let captures = victims as f64 * worths / area;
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
        // Two work blocks, a block of codes, and a shard's records.
        let (busy, shard) = (
            threads.min(together * plane / block),
            block.max(plane / 1024.0),
        );
        let workers = busy * (18.0 * block + 40.0 * shard);
        let with_planes = |planes: f64| {
            let working = together * finding_exits.max(exits + cell_names + planes);
            BASE_BYTES + working + workers + INDEX_BYTES * self.stored_pages() as f64
        };
        let paged_planes = if self.has_small_slices() {
            planes
        } else {
            planes.min(busy * PAGED_SHARDS * shard)
        };
        let turns = self.turns.len() as f64;
        // Help play has few distances, and so decides many positions of a word at once.
        let logs = if self.scoring.is_help() { 1.0 } else { turns };
        let (log, codes) = (
            together * lines * area * LOG_BYTES * logs,
            positions * turns,
        );
        let file_bytes = match self.scoring.objective.metric() {
            Metric::Wdl => RESULT_FILE_BYTES,
            _ => FILE_BYTES,
        };
        let ranks = f64::from(frame.geometry.board.ranks() - 3);
        Cost {
            positions: positions as u64,
            least_memory: with_planes(paged_planes) as u64,
            spilling_memory: with_planes(planes) as u64,
            paged: planes as u64,
            memory: (with_planes(planes) + log + codes) as u64,
            resident: codes as u64,
            serial_positions: (lines * area * (pawns * ranks + 1.0)).min(positions) as u64,
            extras: self.extras(threads, worths, exits + cell_names + planes + log),
            file: (codes * file_bytes) as u64,
            spilled: (lines * area * SPILLED_LOG_BYTES * logs + codes * SPILLED_PAGE_BYTES + planes)
                as u64,
        }
    }
}
