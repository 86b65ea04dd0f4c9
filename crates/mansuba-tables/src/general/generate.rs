//! Makes a general table from those that it leads to, and tells beforehand what that takes.

use super::ending::GeneralEnding;
use super::events::Event;
use super::exit_steps::Probe;
use super::line::each;
use super::pages::{SolvedTable, Unpacked};
use super::planes::CELL;
use super::routes::{Route, RowRoutes};
use super::solver::Solver;
use super::successors::Successors;
use super::variant::Variant;
use crate::format::TableFile;
use crate::objective::Tally;
use crate::vector::Words;
use mansuba_core::geometry::SquareSet;
use mansuba_core::{Colour, Monitor, Result};
use std::collections::HashMap;
use std::sync::Arc;

/// The sets that the solver keeps for each side to move.
const PLANES: u64 = 8;
/// The bits of a code. Few tables have distances that need more.
const CODE_BITS: u64 = 10;

pub(crate) struct GeneralGenerator<'a> {
    pub variant: &'a Variant,
    pub ending: &'a GeneralEnding,
    /// Opens the table of a successor.
    pub open: &'a (dyn Fn(&GeneralEnding) -> Result<Arc<TableFile>> + Sync),
    pub probe: Probe<'a>,
    pub monitor: &'a Monitor,
    pub task: &'a str,
}

impl<'a> GeneralGenerator<'a> {
    /// The table, and its statistics by side to move.
    pub fn generate(&self) -> Result<(SolvedTable<'a>, [Tally; 2])> {
        let mut opened = HashMap::new();
        let mut open = |ending: &Arc<GeneralEnding>| {
            if let Some(known) = opened.get(&ending.identity) {
                return Ok(Arc::clone(known));
            }
            let (file, scoring) = ((self.open)(ending)?, self.variant.scoring);
            let table = Arc::new(Unpacked::new(ending.clone(), file, scoring));
            opened.insert(ending.identity.clone(), table.clone());
            Ok(table)
        };
        let mut successors = |mover| Successors::new(self.variant, self.ending, mover, &mut open);
        let successors = [successors(Colour::White)?, successors(Colour::Black)?];
        // The successors' pages are needed only until the exits are known.
        drop(opened);
        let solver = Solver {
            variant: self.variant,
            ending: self.ending,
            probe: self.probe,
            monitor: self.monitor,
            task: self.task,
        };
        let mut sides = solver.solve(successors)?;
        let tallies = sides
            .each_mut()
            .map(|side| std::mem::take(&mut side.values.tally));
        let table = SolvedTable {
            ending: self.ending,
            sides,
            vectors: self.variant.vectors,
        };
        Ok((table, tallies))
    }
}

impl GeneralEnding {
    /// The places in its index for one side to move.
    pub fn positions(&self) -> u64 {
        (self.index.lines * self.width()) as u64
    }

    /// The bytes that solving it takes. The events depend on the values: a line is given one for
    /// each successor, and a few more.
    pub fn memory(&self, successors: &[Arc<Self>]) -> u64 {
        let (layout, lines, width) = (self.layout, self.index.lines as u64, self.width() as u64);
        let row = (layout.rows_length(1) * size_of::<Words>()) as u64;
        let plane = layout.rows as u64 * row;
        let events = width.min(2 + successors.len().min(8) as u64) * size_of::<Event>() as u64;
        let reading = successors.iter().map(|next| 2 * next.positions()).sum();
        let values = match self.stages() {
            1 => (CODE_BITS * plane).max(reading),
            _ => CODE_BITS * plane + reading,
        };
        let transposed = CELL as u64 * row;
        2 * (PLANES * plane + lines * events + values) + transposed + self.routes_memory()
    }

    fn routes_memory(&self) -> u64 {
        let (layout, [white, black]) = (self.layout, self.sides);
        let routes = each(white.outer | black.outer).map(|man| {
            let is_row_man = self.index.row().0 >> man & 1 == 1;
            let lists = if is_row_man {
                layout.row_lines
            } else {
                layout.rows
            };
            lists
                * self.men[man]
                    .mobility()
                    .div_ceil(self.men[man].domain.count().max(1))
        });
        let rows = 2 * layout.rows * size_of::<RowRoutes<'_>>();
        (rows + routes.sum::<usize>() * size_of::<Route<'_>>()) as u64
    }
}
