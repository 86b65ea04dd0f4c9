//! `before` where the fibre man and the row man are twins, and a block keeps one order of them.
//!
//! A move of the row man is the transpose of the same move of the fibre man, so only he is moved.

use super::axis::axis_moves;
use super::inner::Inner;
use crate::geometry::bits::{self, Spot};
use crate::kernel::sets::{Cell, Layout, WorkBlock, put, with_lanes};
use crate::vector::{Vector, Words};

/// The columns in which either twin stands in `cells`.
pub(super) fn twin_columns(cells: &[Cell]) -> [u64; 2] {
    let own = |cell: &Cell| 1_u128 << cell.column | 1 << (usize::from(cell.fibre) / 8);
    let columns = cells.iter().fold(0, |all, cell| all | own(cell));
    [columns as u64, (columns >> 64) as u64]
}

/// One lane word of eight cells that follow each other.
#[derive(Clone, Copy)]
struct Tile {
    first: usize,
    words: usize,
}

impl Tile {
    #[inline(always)]
    fn new(first_cell: usize, words: usize, word: usize) -> Self {
        let first = first_cell * words + word;
        Self { first, words }
    }

    #[inline(always)]
    fn load<V: Vector>(self, block: &[Words]) -> [V; 8] {
        let (block, mut tile) = (&block[self.first..][..=7 * self.words], [V::splat(0); 8]);
        for (i, vector) in tile.iter_mut().enumerate() {
            *vector = V::load(&block[i * self.words]);
        }
        tile
    }

    #[inline(always)]
    fn store<V: Vector>(self, tile: [V; 8], block: &mut [Words]) {
        let block = &mut block[self.first..][..=7 * self.words];
        for (i, vector) in tile.into_iter().enumerate() {
            block[i * self.words] = vector.words();
        }
    }

    #[inline(always)]
    fn put<V: Vector, const ADD: bool>(self, tile: [V; 8], block: &mut [Words]) {
        let block = &mut block[self.first..][..=7 * self.words];
        for (i, vector) in tile.into_iter().enumerate() {
            put::<V, ADD>(&mut block[i * self.words], vector);
        }
    }
}

impl Inner<'_> {
    /// Moves either twin, with the other in one of `columns`.
    pub(super) fn twin_moves<const ADD: bool>(&mut self, work: &mut WorkBlock, columns: &[u64]) {
        let (layout, man) = (self.layout, self.layout.row_man());
        if man.colour != self.side {
            return;
        }
        for column in bits::members(columns) {
            self.note_obstacles(man.moves(), layout.rows(column));
            let tiles = &mut *self.tiles;
            unfold(layout, column, self.source, &mut tiles.source);
            let (source, reached) = (&tiles.source, &mut tiles.reached);
            axis_moves::<true>(layout, man.moves(), &tiles.free, source, reached);
            fold::<ADD>(layout, column, reached, &mut work.vectors);
            if ADD {
                work.mark_column(layout, column);
                layout.rows(column).for_each(|fibre| work.mark_row(fibre));
            }
        }
    }
}

/// Sets `whole` to a column of `block` with all its fibres.
fn unfold(layout: &Layout<'_>, column: usize, block: &[Words], whole: &mut [Words]) {
    with_lanes!(layout.frame, |V, W| {
        let words = layout.frame.geometry.lane_words::<W>();
        for n in 0..layout.columns * words {
            let (other, word) = (n / words, n % words);
            let kept = layout.cell_at(column.max(other), 8 * column.min(other));
            let tile: [V; 8] = Tile::new(kept, words, word).load(block);
            let tile = if other > column {
                V::transpose(tile)
            } else {
                tile
            };
            Tile::new(8 * other, words, word).store(tile, whole);
        }
    });
}

/// Adds a `whole` column and its transpose to `block`, or removes them, and empties the column.
fn fold<const ADD: bool>(
    layout: &Layout<'_>,
    column: usize,
    whole: &mut [Words],
    block: &mut [Words],
) {
    with_lanes!(layout.frame, |V, W| {
        let words = layout.frame.geometry.lane_words::<W>();
        for n in 0..layout.columns * words {
            let (other, word) = (n / words, n % words);
            let (own, kept) = (
                8 * other,
                layout.cell_at(column.max(other), 8 * column.min(other)),
            );
            let [own, kept] = [own, kept].map(|first_cell| Tile::new(first_cell, words, word));
            let tile: [V; 8] = own.load(whole);
            own.store([V::splat(0); 8], whole);
            if other <= column {
                kept.put::<V, ADD>(tile, block);
            }
            if other >= column {
                kept.put::<V, ADD>(V::transpose(tile), block);
            }
        }
    });
}

/// Adds the listed words of `source` to `work`, with each twin taken to his square in `images`.
#[inline(always)]
pub(super) fn scatter_twins<V: Vector, const W: usize>(
    layout: &Layout<'_>,
    images: &[Spot],
    source: &WorkBlock,
    work: &mut WorkBlock,
) {
    let (words, mut diagonal) = (layout.frame.geometry.lane_words::<W>(), 0_u128);
    for cell in &source.cells {
        let fibre = images[usize::from(cell.fibre)];
        let rows = &images[usize::from(cell.column) * 8..];
        for (word, lanes) in source.vectors[cell.index as usize * words..][..words]
            .iter()
            .enumerate()
        {
            for i in bits::ones(V::load(lanes).nonzero_words().into()) {
                let (low, high) = (
                    usize::from(fibre.min(rows[i])),
                    usize::from(fibre.max(rows[i])),
                );
                let at = layout.cell_at(high / 8, low);
                work.vectors[at * words + word].0[high % 8] |= lanes.0[i % 8];
                work.mark(at);
                diagonal |= u128::from(low / 8 == high / 8) << (low / 8);
            }
        }
    }
    // A tile on the diagonal has both orders.
    for column in bits::members(&[diagonal as u64, (diagonal >> 64) as u64]) {
        for word in 0..words {
            let tile = Tile::new(layout.cell_at(column, 8 * column), words, word);
            tile.put::<V, true>(V::transpose(tile.load(&work.vectors)), &mut work.vectors);
        }
        layout
            .rows(column)
            .for_each(|fibre| work.mark(layout.cell_at(column, fibre)));
    }
}
