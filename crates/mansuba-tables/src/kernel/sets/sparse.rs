//! Sparse sets within one block: a dense [`WorkBlock`] to work on, and a packed [`CellList`] to keep.

use super::layout::{Cell, Layout, Site, with_lanes};
use crate::geometry::bits::{self, MOST_WORDS, SquareSet};
use crate::vector::{Vector, Words};

/// The cells of a block that hold positions, with their vectors end to end.
pub(crate) struct CellList<'a> {
    pub cells: Vec<Cell>,
    /// Room for a whole block, of which the listed cells take the start.
    pub vectors: &'a mut [Words],
    /// The same cells as a set.
    pub marks: Vec<u64>,
}

/// A block that is mostly empty. Whoever writes to a cell marks it; [`list`](Self::list) then
/// finds the cells that hold positions, so that no step has to visit the others.
pub(crate) struct WorkBlock {
    pub vectors: Vec<Words>,
    pub cells: Vec<Cell>,
    /// Room for a flag for each listed cell; see [`keep_flagged`].
    pub flags: Vec<bool>,
    marks: Vec<u64>,
    marked_rows: SquareSet,
}

/// Keeps the cells that a pass has flagged. Filtering in the pass itself would make the address
/// of each store wait for a load from far memory.
#[inline(always)]
pub(crate) fn keep_flagged(cells: &mut Vec<Cell>, flags: &[bool]) {
    let (slots, mut kept) = (&mut cells[..], 0);
    for (n, &keep) in flags[..slots.len()].iter().enumerate() {
        slots[kept] = slots[n];
        kept += usize::from(keep);
    }
    cells.truncate(kept);
}

impl WorkBlock {
    pub fn new(layout: &Layout<'_>) -> Self {
        Self {
            vectors: vec![Words::default(); layout.block_vectors()],
            cells: Vec::new(),
            flags: vec![false; layout.cells.len()],
            marks: vec![0; layout.cells.len().div_ceil(64)],
            marked_rows: [0; MOST_WORDS],
        }
    }

    #[inline(always)]
    pub fn mark(&mut self, cell: usize) {
        bits::insert(&mut self.marks, cell);
    }

    #[inline(always)]
    pub fn mark_like(&mut self, list: &CellList<'_>) {
        bits::unite(&mut self.marks, &list.marks);
    }

    #[inline(always)]
    pub fn mark_row(&mut self, fibre: usize) {
        bits::insert(&mut self.marked_rows, fibre);
    }

    pub fn mark_column(&mut self, layout: &Layout<'_>, column: usize) {
        self.mark_fibres(layout, column, layout.kept_fibres(column));
    }

    /// Marks the cells that `fibres` have in a column.
    #[inline(always)]
    pub fn mark_fibres(&mut self, layout: &Layout<'_>, column: usize, fibres: &[u64]) {
        for (word, (fibres, kept)) in fibres.iter().zip(layout.kept_fibres(column)).enumerate() {
            self.mark_from(layout.cell_at(column, word * 64), fibres & kept);
        }
    }

    /// Marks some of the 64 cells from `first` on.
    #[inline(always)]
    pub fn mark_from(&mut self, first: usize, cells: u64) {
        let shifted = u128::from(cells) << (first % 64);
        let words = self.marks.iter_mut().skip(first / 64);
        for (own, part) in words.zip([shifted, shifted >> 64]) {
            *own |= part as u64;
        }
    }

    /// Lists every marked cell, empty or not.
    pub fn list_marked(&mut self, layout: &Layout<'_>) {
        let words = layout.fibres.div_ceil(64);
        if self.marked_rows[..words].iter().any(|&word| word != 0) {
            let rows = std::mem::take(&mut self.marked_rows);
            (0..layout.columns).for_each(|column| self.mark_fibres(layout, column, &rows));
        }
        self.cells.clear();
        for (cells, &marks) in layout.cells.chunks(64).zip(&self.marks) {
            if marks == !0 {
                self.cells.extend_from_slice(cells);
            } else {
                self.cells.extend(bits::ones(marks).map(|n| cells[n]));
            }
        }
    }

    /// Lists the cells that hold positions.
    pub fn list(&mut self, layout: &Layout<'_>) {
        self.list_marked(layout);
        self.prune(layout);
    }

    /// Drops the listed cells that have become empty.
    pub fn prune(&mut self, layout: &Layout<'_>) {
        self.rewrite(layout, Rewrite::Nothing);
    }

    /// Changes each listed cell, and drops those that come out empty.
    pub fn rewrite(&mut self, layout: &Layout<'_>, how: Rewrite<'_>) {
        let (cells, vectors, flags) = (&self.cells[..], &mut self.vectors[..], &mut self.flags[..]);
        with_lanes!(layout.frame, |V, W| {
            let words = layout.frame.geometry.lane_words::<W>();
            macro_rules! each_vector {
                (|$cell:ident, $word:ident, $at:ident, $old:ident| $new:expr) => {
                    for (&$cell, flag) in cells.iter().zip(flags) {
                        let mut any = false;
                        for $word in 0..words {
                            let $at = $cell.index as usize * words + $word;
                            let $old = V::load(&vectors[$at]);
                            let new: V = $new;
                            vectors[$at] = new.words();
                            any |= new.any();
                        }
                        *flag = any;
                    }
                };
            }
            match how {
                Rewrite::Nothing => each_vector!(|cell, word, at, old| old),
                Rewrite::CopyOf(block) => each_vector!(|c, w, at, _old| V::load(&block[at])),
                Rewrite::Within(block) => {
                    each_vector!(|c, w, at, old| old.and(V::load(&block[at])))
                }
                Rewrite::Outside(block) => {
                    each_vector!(|cell, word, at, old| old.minus(V::load(&block[at])))
                }
                Rewrite::ApartWithin(site, block) => each_vector!(|cell, word, at, old| {
                    let apart = layout.apart::<V, W>(site, cell, word);
                    old.and(V::load(&block[at])).and(apart)
                }),
            }
        });
        keep_flagged(&mut self.cells, &self.flags);
    }

    /// Takes the listed positions out of `block`, and counts them.
    pub fn remove_from(&self, layout: &Layout<'_>, block: &mut [Words]) -> u64 {
        with_lanes!(layout.frame, |V, W| {
            let (words, mut count) = (layout.frame.geometry.lane_words::<W>(), 0);
            for cell in &self.cells {
                let at = cell.index as usize * words;
                for (own, positions) in block[at..][..words].iter_mut().zip(&self.vectors[at..]) {
                    let positions = V::load(positions);
                    put::<V, false>(own, positions);
                    count += positions.count_ones() << u32::from(layout.counts_twice(*cell));
                }
            }
            count
        })
    }

    /// Adds the positions of `list`, or removes them.
    pub fn merge<const ADD: bool>(&mut self, layout: &Layout<'_>, list: &CellList<'_>) {
        self.mark_like(list);
        with_lanes!(layout.frame, |V, W| {
            let words = layout.frame.geometry.lane_words::<W>();
            for (cell, lanes) in list.cells.iter().zip(list.vectors.chunks_exact(words)) {
                let own = &mut self.vectors[cell.index as usize * words..][..words];
                for (own, lanes) in own.iter_mut().zip(lanes) {
                    put::<V, ADD>(own, V::load(lanes));
                }
            }
        });
    }

    /// Empties the work block. All cells that hold positions must be listed.
    pub fn clear(&mut self, layout: &Layout<'_>) {
        self.marks.fill(0);
        with_lanes!(layout.frame, |V, W| {
            let words = layout.frame.geometry.lane_words::<W>();
            for cell in self.cells.drain(..) {
                for vector in &mut self.vectors[cell.index as usize * words..][..words] {
                    *vector = V::splat(0).words();
                }
            }
        });
    }

    /// Moves the listed positions to `list`, and leaves the work block empty.
    pub fn move_to(&mut self, layout: &Layout<'_>, list: &mut CellList<'_>) {
        list.cells.clear();
        list.marks.clear();
        if !self.cells.is_empty() {
            // Growing by doubling would take more memory than a build is admitted with.
            list.cells.reserve_exact(self.cells.len());
            list.cells.extend_from_slice(&self.cells);
            list.marks.resize(self.marks.len(), 0);
            with_lanes!(layout.frame, |V, W| {
                let words = layout.frame.geometry.lane_words::<W>();
                for (cell, lanes) in self.cells.iter().zip(list.vectors.chunks_exact_mut(words)) {
                    bits::insert(&mut list.marks, cell.index as usize);
                    let own = &self.vectors[cell.index as usize * words..];
                    for (lanes, own) in lanes.iter_mut().zip(own) {
                        *lanes = V::load(own).words();
                    }
                }
            });
        }
        self.clear(layout);
    }
}

/// What becomes of the positions of a cell, given a dense block.
#[derive(Clone, Copy)]
pub(crate) enum Rewrite<'a> {
    Nothing,
    CopyOf(&'a [Words]),
    Within(&'a [Words]),
    Outside(&'a [Words]),
    /// Those in the block that are real positions, not captures.
    ApartWithin(&'a Site, &'a [Words]),
}

impl<'a> CellList<'a> {
    /// An empty list for each block of `plane`.
    pub fn for_blocks(layout: &Layout<'_>, plane: &'a mut [Words]) -> Vec<Self> {
        let list = |vectors| Self {
            cells: Vec::new(),
            vectors,
            marks: Vec::new(),
        };
        plane.chunks_mut(layout.block_vectors()).map(list).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }
}

/// Adds `positions` to `set`, or removes them.
#[inline(always)]
pub(crate) fn put<V: Vector, const ADD: bool>(set: &mut Words, positions: V) {
    let old = V::load(set);
    *set = if ADD {
        old.or(positions)
    } else {
        old.minus(positions)
    }
    .words();
}
