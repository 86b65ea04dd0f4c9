//! `before` for the three inner men, whose moves stay within a block.
//!
//! With `ADD`, the positions that have a move into `source` are added to the work block. Without it
//! they are removed from the work block, which leaves those that have no such move.

use super::axis::axis_moves;
use super::twins::twin_columns;
use crate::geometry::Moves;
use crate::geometry::bits::{self, MOST_WORDS, SquareSet};
use crate::index::Unit;
use crate::kernel::sets::{Cell, Layout, Site, WorkBlock, keep_flagged, put, with_lanes};
use crate::vector::{Vector, Words};
use mansuba_core::Colour;

/// Room for eight rows, transposed.
pub(crate) struct Tiles {
    pub source: Vec<Words>,
    pub reached: Vec<Words>,
    /// For each square, the positions in which it is free; see [`Inner::note_obstacles`].
    pub free: Vec<Words>,
    /// The squares on which `free` has a man other than the lane king.
    obstacles: Vec<usize>,
}

impl Tiles {
    pub fn new(layout: &Layout<'_>) -> Self {
        let geometry = &*layout.frame.geometry;
        let vectors = vec![Words::default(); layout.columns * 8 * geometry.words];
        let free = |n: usize| Words::splat(!bits::only(n / geometry.words, n % geometry.words));
        Self {
            source: vectors.clone(),
            reached: vectors,
            free: (0..geometry.area * geometry.words).map(free).collect(),
            obstacles: Vec::new(),
        }
    }
}

pub(crate) struct Inner<'a> {
    pub layout: &'a Layout<'a>,
    pub site: &'a Site,
    pub side: Colour,
    pub source: &'a [Words],
    pub tiles: &'a mut Tiles,
}

impl Inner<'_> {
    /// Adds the positions with a move into `cells` of the source.
    pub fn add_to(&mut self, work: &mut WorkBlock, cells: &[Cell]) {
        if self.side == Colour::Black {
            self.lane_moves::<true>(cells, &mut work.vectors, &mut work.flags);
            cells.iter().for_each(|cell| work.mark(cell.index as usize));
        }
        if self.layout.has_twins {
            return self.twin_moves::<true>(work, &twin_columns(cells));
        }
        let (columns, rows) = span(cells);
        self.row_moves::<true>(work, &rows);
        self.fibre_moves::<true>(work, &columns);
    }

    /// Removes the listed positions that have a move into the source.
    pub fn remove_from(&mut self, work: &mut WorkBlock) {
        if self.side == Colour::Black {
            self.lane_moves::<false>(&work.cells, &mut work.vectors, &mut work.flags);
            keep_flagged(&mut work.cells, &work.flags);
        }
        let moves = |man: &Unit| man.colour == self.side;
        let (row_man, fibre_man) = (
            moves(self.layout.row_man()),
            self.layout.fibre_man().is_some_and(moves),
        );
        if row_man && self.layout.has_twins {
            self.twin_moves::<false>(work, &twin_columns(&work.cells));
            return work.prune(self.layout);
        }
        if row_man {
            self.row_moves::<false>(work, &span(&work.cells).1);
            work.prune(self.layout);
        }
        if fibre_man {
            self.fibre_moves::<false>(work, &span(&work.cells).0);
            work.prune(self.layout);
        }
    }

    /// The fibre man's squares are the cells of a column.
    fn fibre_moves<const ADD: bool>(&mut self, work: &mut WorkBlock, columns: &[u64]) {
        let layout = self.layout;
        let Some(man) = layout.fibre_man().filter(|man| man.colour == self.side) else {
            return;
        };
        let (moves, words) = (man.moves(), layout.frame.geometry.words);
        for column in bits::members(columns) {
            self.note_obstacles(moves, layout.rows(column));
            let at = layout.cell_at(column, 0) * words;
            let (source, reached) = (&self.source[at..], &mut work.vectors[at..]);
            axis_moves::<ADD>(layout, moves, &self.tiles.free, source, reached);
            if ADD {
                work.mark_column(layout, column);
            }
        }
    }

    /// The row man's squares are the words of a row. Eight rows, transposed, become a column,
    /// and move by the same code as the fibre man.
    fn row_moves<const ADD: bool>(&mut self, work: &mut WorkBlock, rows: &[u64]) {
        if self.layout.row_man().colour != self.side {
            return;
        }
        let mut rows = bits::members(rows);
        while let Some(first) = rows.next() {
            // A short last batch repeats a row, which does no harm.
            let mut batch = [first; 8];
            batch[1..]
                .iter_mut()
                .zip(&mut rows)
                .for_each(|(slot, row)| *slot = row);
            self.row_batch::<ADD>(work, batch);
        }
    }

    fn row_batch<const ADD: bool>(&mut self, work: &mut WorkBlock, fibres: [usize; 8]) {
        let layout = self.layout;
        let moves = layout.row_man().moves();
        self.note_obstacles(moves, fibres.into_iter().filter(|_| layout.has_fibre));
        let (source, tiles) = (self.source, &mut *self.tiles);
        with_lanes!(layout.frame, |V, W| {
            let words = layout.frame.geometry.lane_words::<W>();
            for n in 0..layout.columns * words {
                let (column, word, mut tile) = (n / words, n % words, [V::splat(0); 8]);
                for (vector, fibre) in tile.iter_mut().zip(fibres) {
                    *vector = V::load(&source[layout.cell_at(column, fibre) * words + word]);
                }
                for (i, vector) in V::transpose(tile).into_iter().enumerate() {
                    tiles.source[(column * 8 + i) * words + word] = vector.words();
                }
            }
        });
        axis_moves::<true>(
            layout,
            moves,
            &tiles.free,
            &tiles.source,
            &mut tiles.reached,
        );
        with_lanes!(layout.frame, |V, W| {
            let words = layout.frame.geometry.lane_words::<W>();
            for n in 0..layout.columns * words {
                let (column, word, mut tile) = (n / words, n % words, [V::splat(0); 8]);
                for (i, vector) in tile.iter_mut().enumerate() {
                    let reached = &mut tiles.reached[(column * 8 + i) * words + word];
                    *vector = V::load(&std::mem::take(reached));
                }
                for (vector, fibre) in V::transpose(tile).into_iter().zip(fibres) {
                    let at = layout.cell_at(column, fibre) * words + word;
                    put::<V, ADD>(&mut work.vectors[at], vector);
                }
            }
        });
        if ADD {
            fibres.into_iter().for_each(|fibre| work.mark_row(fibre));
        }
    }

    /// Sets the free squares for when the other inner man stands on `squares[i]` in word `i`.
    pub(super) fn note_obstacles(&mut self, moves: &Moves, squares: impl Iterator<Item = usize>) {
        if moves.lines.is_empty() && moves.odd_jumps.is_empty() {
            return;
        }
        let (
            Tiles {
                free, obstacles, ..
            },
            frame,
        ) = (&mut *self.tiles, self.layout.frame);
        with_lanes!(frame, |V, W| {
            let words = frame.geometry.lane_words::<W>();
            for square in obstacles.drain(..) {
                for (word, free) in free[square * words..][..words].iter_mut().enumerate() {
                    *free = V::splat(!bits::only(square, word)).words();
                }
            }
            let placed = bits::members(&self.site.occupied[..words]).map(|square| (square, 0));
            for (square, clear) in placed.chain(squares.zip((0..8).map(|i| !(1 << i)))) {
                obstacles.push(square);
                for free in &mut free[square * words..][..words] {
                    *free = V::load(free).keep(clear).words();
                }
            }
        });
    }
}

/// The columns and the rows that `cells` lie in.
fn span(cells: &[Cell]) -> ([u64; 2], SquareSet) {
    let (mut columns, mut rows) = (0_u128, [0; MOST_WORDS]);
    let mut first_rows = 0;
    for cell in cells {
        columns |= 1 << cell.column;
        match usize::from(cell.fibre) {
            fibre @ 0..64 => first_rows |= 1 << fibre,
            fibre => bits::insert(&mut rows, fibre),
        }
    }
    rows[0] = first_rows;
    ([columns as u64, (columns >> 64) as u64], rows)
}
