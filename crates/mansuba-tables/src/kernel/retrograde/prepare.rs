//! The steps before the first ply: the planes, the events, and the ends of a game other than mate.

use super::events::{Block, Exit, ExitReader};
use super::shard::Step;
use crate::geometry::bits::Spot;
use crate::index::legal_page;
use crate::kernel::before::SafeSet;
use crate::kernel::sets::{CellList, Site, with_lanes};
use crate::vector::{Vector, Words};
use mansuba_core::{Colour, Result};

/// Which of the defender's moves [`Step::prepare`] lets him make.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Escapes {
    All,
    Captures,
    None,
}

impl Step<'_, '_> {
    /// Fills `safe` with the legal positions and the defender's legal captures, and `open` with
    /// the legal positions that no pawn move holds up. Sorts the exits into events.
    pub fn prepare(
        &mut self,
        escapes: Escapes,
        safe: &mut [Words],
        open: &mut [Words],
    ) -> Result<()> {
        let (attack, defender) = (self.attack, !self.attack.attacker);
        let mut legal = [0; 2];
        for (site, own) in self.sites() {
            let (safe, open) = (&mut safe[own.clone()], &mut open[own]);
            legal[attack.attacker as usize] += self.fill_legal(&site, attack.attacker, safe);
            legal[defender as usize] += self.fill_legal(&site, defender, open);
            self.read_exits(&site, attack.attacker, Exit::Capture, Block::None);
            self.read_exits(&site, attack.attacker, Exit::PawnMove, Block::Starts(safe));
            self.read_exits(&site, defender, Exit::PawnMove, Block::Loses(open));
            if escapes != Escapes::All {
                safe.fill(Words::default());
            }
            if escapes != Escapes::None {
                self.read_exits(&site, defender, Exit::Capture, Block::Gains(safe));
            }
        }
        for (tally, legal) in self.shard.tallies.iter_mut().zip(legal) {
            tally.legal = legal;
        }
        let events = self.worker.events.iter_mut();
        let events = events.map(|records| attack.events.put(records.finish()));
        self.shard.events = events.collect::<Result<_>>()?;
        while let Some(crate::scratch::Chunk::Empty) = self.shard.events.last() {
            self.shard.events.pop();
        }
        Ok(())
    }

    /// Finds the open positions in which the defender has no move into `safe`, among those
    /// `by_check` and not yet in `trapped`. They take the place of what is there.
    pub fn find_trapped(
        &mut self,
        by_check: [bool; 2],
        safe: &[Words],
        open: &[Words],
        trapped: &mut [CellList<'_>],
    ) {
        let (layout, defender) = (self.attack.layout, !self.attack.attacker);
        for ((site, own), trapped) in self.sites().zip(trapped) {
            self.worker.copy_block(&open[own]);
            self.worker.work.merge::<false>(layout, trapped);
            self.keep_by_check(&site, safe, by_check);
            self.worker
                .keep_trapped(&site, defender, SafeSet::Plane(safe));
            self.worker.work.prune(layout);
            self.worker.work.move_to(layout, trapped);
        }
    }

    fn read_exits(&mut self, site: &Site, side: Colour, exit: Exit, block: Block<'_>) {
        let mut reader = ExitReader {
            layout: self.attack.layout,
            site,
            exits: &self.attack.exits[side as usize],
            side,
            attacks: side == self.attack.attacker || self.attack.scoring.is_help(),
            block,
            events: &mut self.worker.events,
        };
        match exit {
            Exit::Capture => reader.read_captures(),
            Exit::PawnMove => reader.read_pawn_moves(),
        }
    }

    /// Sets `block` to the legal positions with `turn` to move, and counts the real ones.
    pub fn fill_legal(&self, site: &Site, turn: Colour, block: &mut [Words]) -> u64 {
        let (layout, frame) = (self.attack.layout, self.attack.layout.frame);
        let (area, words) = (frame.geometry.area, frame.geometry.words);
        let mut page = vec![0; layout.columns * 8 * words];
        let (mut outer, mut count) = (layout.outer(site, 0), 0);
        for fibre in 0..layout.fibres {
            if layout.has_fibre {
                outer[layout.far_axes] = Spot::new(fibre);
            }
            legal_page(frame, &outer, turn, &mut page[..area * words]);
            with_lanes!(few, frame, |V, W| {
                let words = frame.geometry.lane_words::<W>();
                let columns = page.chunks_exact(8 * words).enumerate();
                for (column, rows) in columns.skip(layout.first_column(fibre)) {
                    let at = layout.cell_at(column, fibre);
                    let doubling = u32::from(layout.counts_twice(layout.cells[at]));
                    for word in 0..words {
                        let vector = Words(std::array::from_fn(|i| rows[i * words + word]));
                        count += V::load(&vector).count_ones() << doubling;
                        block[at * words + word] = vector;
                    }
                }
            });
        }
        count * site.weight
    }
}
