//! The cells from which the inner men of a side might reach some others.
//!
//! Within a block, to test all of these for a loss is cheaper than to find the very positions.

use crate::geometry::bits::{self, MOST_WORDS, SquareSet};
use crate::index::Unit;
use crate::kernel::sets::{Layout, WorkBlock};
use mansuba_core::Colour;

pub(super) struct Surroundings {
    /// For each square, those from which the fibre man has a move to it.
    fibres_before: Vec<SquareSet>,
    /// For each column, those from which the row man has a move into it.
    columns_before: Vec<Vec<usize>>,
    /// By column, the fibres found so far.
    found: Vec<SquareSet>,
}

impl Surroundings {
    pub fn new(layout: &Layout<'_>, side: Colour) -> Self {
        let jumps = |man: Option<&Unit>| {
            let own = man.into_iter().filter(|man| man.colour == side);
            let jumps = own.flat_map(|man| man.moves().from.iter().flatten());
            let squares = jumps.map(|jump| (usize::from(jump.from), usize::from(jump.to)));
            squares.collect::<Vec<_>>()
        };
        let mut fibres_before = vec![[0; MOST_WORDS]; layout.fibres];
        for (from, to) in jumps(layout.fibre_man()) {
            bits::insert(&mut fibres_before[to], from);
        }
        // The lane king moves within a cell.
        let mut columns_before: Vec<_> = (0..layout.columns).map(|own| vec![own]).collect();
        for (from, to) in jumps(Some(layout.row_man())) {
            if !columns_before[to / 8].contains(&(from / 8)) {
                columns_before[to / 8].push(from / 8);
            }
        }
        Self {
            fibres_before,
            columns_before,
            found: vec![[0; MOST_WORDS]; layout.columns],
        }
    }

    /// Replaces the listed positions of `work` by marks on their surroundings.
    pub fn mark(&mut self, layout: &Layout<'_>, work: &mut WorkBlock) {
        match layout.fibres {
            _ if work.cells.is_empty() => work.clear(layout),
            ..=64 => self.mark_sets_of::<1>(layout, work),
            _ => self.mark_sets_of::<MOST_WORDS>(layout, work),
        }
    }

    fn mark_sets_of<const W: usize>(&mut self, layout: &Layout<'_>, work: &mut WorkBlock) {
        let words = bits::words_of::<W>(layout.fibres.div_ceil(64));
        for cells in work.cells.chunk_by(|a, b| a.column == b.column) {
            let (column, [mut given, mut before]) = (usize::from(cells[0].column), [[0; W]; 2]);
            for fibre in cells.iter().map(|cell| usize::from(cell.fibre)) {
                bits::insert(&mut given, fibre);
                bits::unite(&mut before[..words], &self.fibres_before[fibre]);
            }
            bits::unite(&mut self.found[column], &before[..words]);
            for &other in &self.columns_before[column] {
                bits::unite(&mut self.found[other], &given[..words]);
            }
        }
        work.clear(layout);
        for (column, found) in self.found.iter_mut().enumerate() {
            let found = &mut found[..words];
            work.mark_fibres(layout, column, found);
            // With the twins exchanged, a cell lies in all eight of another tile.
            for other in (column..layout.columns).filter(|_| layout.has_twins) {
                let rows = u64::from(bits::byte(&layout.frame.geometry.all_squares, column));
                let cells = if bits::byte(found, other) == 0 {
                    0
                } else {
                    rows
                };
                work.mark_from(layout.cell_at(other, 8 * column), cells);
            }
            found.fill(0);
        }
    }
}
