//! How a set of a frame's positions lies in memory.
//!
//! ```text
//!  plane   | block 0 | block 1 | ...          a block for each placement of the far men
//!              |
//!  block       column 0      column 1   ...   a column for 8 squares of the row man
//!  fibre a1  [ w w w w w w w w ][ ...         a cell: 8 words, one vector, one cache line
//!  fibre b1  [ w w w w w w w w ][ ...
//!    ...       |
//!  word        64 bits                        a bit for each square of the lane king
//! ```
//!
//! The last axis is the *row man* and the one before it the *fibre man*; the others are *far*.
//! A block of 8x8 is 32 KiB, so the moves of the three inner men never leave the cache. On boards
//! of more than 64 squares a lane is several words, and a cell as many vectors.
//!
//! If the fibre man and the row man are *twins*, a block is its own transpose. It then keeps only
//! the tiles of 8 by 8 words on and above the diagonal: column `c` has the first `8c + 8` fibres.

use super::fold::Placements;
use crate::geometry::bits::{self, MOST_WORDS, Spot, SquareSet};
use crate::index::{Frame, Spots, Unit};
use crate::vector::{Vector, Words};
use bytemuck::{Pod, Zeroable};
use mansuba_core::Colour;

/// Blocks are dealt into at most this many shards, the units of work and of spilling.
const MOST_SHARDS: usize = 1024;

/// Eight squares of the row man, for one square of the fibre man.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Cell {
    /// Its place in the block.
    pub index: u32,
    pub column: u16,
    pub fibre: Spot,
}

pub(crate) struct Layout<'a> {
    pub frame: &'a Frame,
    pub far_axes: usize,
    pub has_fibre: bool,
    /// The squares of the fibre man; 1 without him.
    pub fibres: usize,
    pub has_twins: bool,
    pub columns: usize,
    /// For each column, its first cell and the fibres that it keeps.
    column_starts: Vec<usize>,
    column_fibres: Vec<SquareSet>,
    pub cells: Vec<Cell>,
    pub placements: Placements<'a>,
    /// For each block, its placement of the far men and its [weight](Site::weight).
    blocks: Vec<(usize, u64)>,
    /// For each placement that has a block, that block.
    block_of: Vec<u32>,
    pub shard_blocks: usize,
    /// For each column and lane word, the lanes that the row man does not stand on.
    beside_row_man: Vec<Words>,
}

/// The men who stay put throughout a block.
pub(crate) struct Site {
    pub block: usize,
    pub far: Spots,
    pub occupied: SquareSet,
    /// False where two of them share a square, so that the block holds captures alone.
    pub apart: bool,
    /// How many real positions each of its own stands for.
    pub weight: u64,
}

impl<'a> Layout<'a> {
    pub fn new(frame: &'a Frame) -> Self {
        let mut layout = Self::without_blocks(frame);
        for placement in 0..layout.placements.count() {
            layout.block_of.push(layout.blocks.len() as u32);
            let weight = layout.placements.weight(placement);
            layout
                .blocks
                .extend((weight > 0).then_some((placement, weight)));
        }
        layout.shard_blocks = layout.blocks.len().div_ceil(MOST_SHARDS);
        layout
    }

    fn without_blocks(frame: &'a Frame) -> Self {
        let geometry = &*frame.geometry;
        let has_fibre = frame.axes.len() - usize::from(frame.symmetry.is_some()) >= 2;
        let far_axes = frame.axes.len() - 1 - usize::from(has_fibre);
        let has_twins = has_fibre && frame.axes[far_axes] == frame.axes[far_axes + 1];
        let fibres = if has_fibre { geometry.area } else { 1 };
        let columns = geometry.area.div_ceil(8);
        let (mut cells, mut column_starts, mut column_fibres) =
            (Vec::new(), Vec::new(), Vec::new());
        for column in 0..columns {
            let (start, mut kept) = (cells.len(), [0; MOST_WORDS]);
            let length = if has_twins { 8 * column + 8 } else { fibres };
            (0..length.min(fibres)).for_each(|fibre| bits::insert(&mut kept, fibre));
            // An odd length keeps the cells of a row from evicting each other.
            cells.extend((0..length | 1).map(|fibre| Cell {
                index: (start + fibre) as u32,
                column: column as u16,
                fibre: Spot::new(fibre),
            }));
            column_starts.push(start);
            column_fibres.push(kept);
        }
        let beside = |n: usize| {
            let (column, word) = (n / geometry.words, n % geometry.words);
            Words(std::array::from_fn(|i| !bits::only(column * 8 + i, word)))
        };
        Self {
            frame,
            far_axes,
            has_fibre,
            fibres,
            has_twins,
            columns,
            column_starts,
            column_fibres,
            cells,
            placements: Placements::new(frame, far_axes),
            blocks: Vec::new(),
            block_of: Vec::new(),
            shard_blocks: 1,
            beside_row_man: (0..columns * geometry.words).map(beside).collect(),
        }
    }

    pub fn blocks(&self) -> usize {
        self.blocks.len()
    }

    /// The block of a placement that is its own [home](Placements::home).
    #[inline(always)]
    pub fn block_of(&self, placement: usize) -> usize {
        self.block_of[placement] as usize
    }

    pub fn placement(&self, block: usize) -> usize {
        self.blocks[block].0
    }

    pub fn block_vectors(&self) -> usize {
        self.cells.len() * self.frame.geometry.words
    }

    pub fn plane_vectors(&self) -> usize {
        self.blocks() * self.block_vectors()
    }

    pub fn shards(&self) -> usize {
        self.blocks().div_ceil(self.shard_blocks)
    }

    pub fn shard(&self, shard: usize) -> std::ops::Range<usize> {
        shard * self.shard_blocks..self.blocks().min((shard + 1) * self.shard_blocks)
    }

    pub fn row_man(&self) -> &'a Unit {
        &self.frame.axes[self.frame.axes.len() - 1]
    }

    pub fn fibre_man(&self) -> Option<&'a Unit> {
        self.has_fibre.then(|| &self.frame.axes[self.far_axes])
    }

    /// Whether every move of `side` stays within its block.
    pub fn is_local(&self, side: Colour) -> bool {
        let far = &self.frame.axes[..self.far_axes];
        far.iter().all(|unit| unit.colour != side)
    }

    pub fn site(&self, block: usize) -> Site {
        let (placement, weight) = self.blocks[block];
        let far = self.frame.squares(self.far_axes, placement);
        let (occupied, apart) = self.frame.occupied(&far);
        Site {
            weight,
            block,
            far,
            occupied,
            apart,
        }
    }

    /// The squares of all axes but the last.
    pub fn outer(&self, site: &Site, fibre: usize) -> Spots {
        let fibre = self.has_fibre.then_some(Spot::new(fibre));
        site.far.iter().copied().chain(fibre).collect()
    }

    /// The first square of the fibre man that tables keep. If the last far man is his twin, the
    /// squares before that man's are kept with the two exchanged.
    pub fn first_kept_fibre(&self, site: &Site) -> Spot {
        let has_twin = |_: &&Spot| self.fibre_man() == self.frame.axes.get(self.far_axes - 1);
        site.far
            .last()
            .filter(has_twin)
            .copied()
            .unwrap_or_default()
    }

    /// The place of a cell in its block.
    #[inline(always)]
    pub fn cell_at(&self, column: usize, fibre: usize) -> usize {
        self.column_starts[column] + fibre
    }

    /// The squares of the row man in a column.
    #[inline(always)]
    pub fn rows(&self, column: usize) -> std::ops::Range<usize> {
        column * 8..self.frame.geometry.area.min(column * 8 + 8)
    }

    /// The fibres that have a cell in a column.
    #[inline(always)]
    pub fn kept_fibres(&self, column: usize) -> &[u64] {
        &self.column_fibres[column][..self.fibres.div_ceil(64)]
    }

    /// The first column in which a fibre has a cell.
    #[inline(always)]
    pub fn first_column(&self, fibre: usize) -> usize {
        if self.has_twins { fibre / 8 } else { 0 }
    }

    /// Whether a cell also stands for its positions with the twins exchanged.
    #[inline(always)]
    pub fn counts_twice(&self, cell: Cell) -> bool {
        self.has_twins & (usize::from(cell.fibre) / 8 < cell.column.into())
    }

    /// The place of a kept word among the words of its block.
    #[inline(always)]
    pub fn word_at(&self, fibre: usize, row: usize, word: usize) -> usize {
        (self.cell_at(row / 8, fibre) * self.frame.geometry.words + word) * 8 + row % 8
    }

    /// As [`word_at`](Self::word_at), with twins in either order.
    #[inline(always)]
    pub fn word_holding(&self, fibre: usize, row: usize, word: usize) -> usize {
        match self.has_twins {
            true => self.word_at(fibre.min(row), fibre.max(row), word),
            false => self.word_at(fibre, row, word),
        }
    }

    /// The cell, the row and the lane word of a word: undoes [`word_at`](Self::word_at).
    #[inline(always)]
    pub fn locate<const W: usize>(&self, at: usize) -> (Cell, usize, usize) {
        let words = self.frame.geometry.lane_words::<W>();
        let (vector, words) = (at as u32 / 8, words as u32);
        let cell = self.cells[(vector / words) as usize];
        (
            cell,
            usize::from(cell.column) * 8 + at % 8,
            (vector % words) as usize,
        )
    }

    /// The positions of a cell in which the lane king and the inner men each stand alone.
    #[inline(always)]
    pub fn apart<V: Vector, const W: usize>(&self, site: &Site, cell: Cell, word: usize) -> V {
        let (column, fibre) = (usize::from(cell.column), usize::from(cell.fibre));
        let words = self.frame.geometry.lane_words::<W>();
        let occupied = &site.occupied[..W];
        let mut lanes = self.frame.geometry.all_squares[word] & !occupied[word];
        let mut rows = !bits::byte(occupied, column);
        if self.has_fibre {
            lanes &= !bits::only(fibre, word);
            rows &= !bits::only_in_byte(fibre, column);
            rows &= u8::from(bits::contains(occupied, fibre)).wrapping_sub(1);
        }
        let beside = V::load(&self.beside_row_man[column * words + word]);
        beside.and(V::splat(lanes)).keep(rows)
    }
}

impl Frame {
    /// The bytes of one block, and at most those of a whole plane.
    pub fn block_and_plane_bytes(&self) -> (u64, u64) {
        let layout = Layout::without_blocks(self);
        let block = (layout.block_vectors() * size_of::<Words>()) as u64;
        (block, block * layout.placements.most_blocks())
    }
}

/// [`with_vectors!`](crate::vector::with_vectors) for a frame, with `$w` the capacity of a lane:
/// 1 word on boards of up to 64 squares, 2 on those of up to 128, else enough for any board.
/// Code that is not hot asks for `few` copies, and does without that for 2.
macro_rules! with_lanes {
    (few, $frame:expr, |$v:ident, $w:ident| $body:expr) => {
        if $frame.geometry.words == 1 {
            const $w: usize = 1;
            $crate::vector::with_vectors!($frame.vectors, |$v| $body)
        } else {
            const $w: usize = $crate::geometry::bits::MOST_WORDS;
            $crate::vector::with_vectors!($frame.vectors, |$v| $body)
        }
    };
    ($frame:expr, |$v:ident, $w:ident| $body:expr) => {
        if $frame.geometry.words == 2 {
            const $w: usize = 2;
            $crate::vector::with_vectors!($frame.vectors, |$v| $body)
        } else {
            $crate::kernel::with_lanes!(few, $frame, |$v, $w| $body)
        }
    };
}

pub(crate) use with_lanes;
