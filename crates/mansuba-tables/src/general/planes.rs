//! How a set of positions lies in memory.
//!
//! A *row* is the lines that differ only in the last axis, whose men are the *row men*. It is
//! padded to whole cells, and each place in it is a *node*.
//!
//! ```text
//! plane   [ row ][ row ][ row ] ...          one for each placement of the far men
//! row     [ cell ][ cell ] ...               a node for each placement of the row men
//! cell    [w w w w w w w w]                  eight nodes; a bit for each square of the lane man
//!         [w w w w w w w w]                  their high words, on a board of over 64 squares
//! ```

use super::index::Index;
use super::lanes::Lanes;
use crate::scratch::Buffer;
use crate::vector::Words;
use mansuba_core::Result;
use std::ops::{Deref, DerefMut, Range};

/// The nodes of a cell.
pub(super) const CELL: usize = 8;
/// The nodes that one thread takes at a time, if the rows are short.
const SHARD_NODES: usize = 4096;
pub(super) const MOST_SHARD_ROWS: usize = SHARD_NODES / CELL;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The words of a node.
    pub words: usize,
    pub row_lines: usize,
    pub row_nodes: usize,
    /// The rows that hold the index's lines.
    pub rows: usize,
}

impl Layout {
    pub fn new(index: &Index, area: usize) -> Self {
        let row_lines = index.row().1;
        Self {
            words: area.div_ceil(64),
            row_lines,
            row_nodes: row_lines.next_multiple_of(CELL),
            rows: index.lines / row_lines,
        }
    }

    #[inline(always)]
    pub fn node(self, line: usize) -> usize {
        let row = (line as u32 / self.row_lines as u32) as usize;
        line + row * (self.row_nodes - self.row_lines)
    }

    /// The vectors that hold so many nodes.
    #[inline(always)]
    pub fn vectors(self, nodes: usize) -> usize {
        nodes / CELL * self.words
    }

    /// The vectors that hold so many rows.
    #[inline(always)]
    pub fn rows_length(self, rows: usize) -> usize {
        rows * self.vectors(self.row_nodes)
    }

    /// Where a row lies among a plane's vectors.
    #[inline(always)]
    pub fn row(self, row: usize) -> Range<usize> {
        self.rows_length(row)..self.rows_length(row + 1)
    }

    /// The rows that one thread takes at a time. The row men move in eight rows at once.
    pub fn shard_rows(self) -> usize {
        (SHARD_NODES / self.row_nodes)
            .next_multiple_of(CELL)
            .max(CELL)
    }

    #[inline(always)]
    pub fn get(self, cells: &[Words], node: usize) -> Lanes {
        let word = |n: usize| Lanes::from(cells[self.vectors(node) + n].0[node % CELL]);
        match self.words {
            1 => word(0),
            _ => word(0) | word(1) << 64,
        }
    }

    #[inline(always)]
    pub fn put(self, cells: &mut [Words], node: usize, lanes: Lanes) {
        cells[self.vectors(node)].0[node % CELL] = lanes as u64;
        if self.words > 1 {
            cells[self.vectors(node) + 1].0[node % CELL] = (lanes >> 64) as u64;
        }
    }

    #[inline(always)]
    pub fn change(self, cells: &mut [Words], node: usize, new: impl FnOnce(Lanes) -> Lanes) {
        self.put(cells, node, new(self.get(cells, node)));
    }
}

/// A set of the positions with one side to move.
pub(super) struct Plane(Buffer);

impl Plane {
    pub fn empty(layout: Layout, rows: usize) -> Result<Self> {
        Buffer::zeroed(layout.rows_length(rows) * size_of::<Words>()).map(Self)
    }
}

impl Deref for Plane {
    type Target = [Words];

    #[inline(always)]
    fn deref(&self) -> &[Words] {
        self.0.as_slice()
    }
}

impl DerefMut for Plane {
    fn deref_mut(&mut self) -> &mut [Words] {
        self.0.as_mut_slice()
    }
}

/// Sets each word of `own` from it and that of `other`.
#[inline(always)]
pub(super) fn combine(own: &mut [Words], other: &[Words], word: impl Fn(u64, u64) -> u64) {
    let own: &mut [u64] = bytemuck::cast_slice_mut(own);
    for (own, &other) in own.iter_mut().zip(bytemuck::cast_slice(other)) {
        *own = word(*own, other);
    }
}

#[inline(always)]
pub(super) fn has_any(cells: &[Words]) -> bool {
    let words = bytemuck::cast_slice::<_, u64>(cells).iter();
    words.fold(0, |all, word| all | word) != 0
}
