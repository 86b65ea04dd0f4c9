//! What one thread does to one block in one ply.
//!
//! One side is the attacker. `safe` holds the positions with the attacker to move that he has not
//! won yet, and `open` those with the defender to move that may still be lost. A position is won
//! when it has a move into the positions just lost, and lost when it has no move into `safe`.

use super::count::MoveCounter;
use super::far::{FarMove, add_far_moves, far_moves, remove_far_moves};
use super::inner::{Inner, Tiles};
use super::surroundings::Surroundings;
use crate::geometry::bits::{self, MOST_WORDS, Spot};
use crate::kernel::sets::{
    CellList, Layout, RecordReader, RecordWriter, Rewrite, Site, WorkBlock, with_lanes,
};
use crate::vector::{Vector, Words};
use mansuba_core::Colour;

/// A thread's scratch space. Each step leaves its result on `work` for the next.
pub(crate) struct Worker<'a> {
    layout: &'a Layout<'a>,
    pub work: WorkBlock,
    spare: WorkBlock,
    tiles: Tiles,
    far_moves: Vec<FarMove<'a>>,
    /// By side.
    surroundings: [Option<Surroundings>; 2],
    /// Only help play needs one.
    counter: Option<MoveCounter<'a>>,
    pub logs: [RecordWriter; 4],
    pub events: Vec<RecordWriter>,
}

/// The positions of `safe` that a defender's move can reach.
#[derive(Clone, Copy)]
pub(crate) enum SafeSet<'a> {
    /// The block itself, where the defender has no far man.
    Block(&'a [Words]),
    Plane(&'a [Words]),
}

/// What an event does to a block of a plane.
pub(crate) enum Effect<'a> {
    None,
    AddTo(&'a mut [Words]),
    RemoveFrom(&'a mut [Words]),
}

impl<'a> Worker<'a> {
    pub fn new(layout: &'a Layout<'a>) -> Self {
        Self {
            layout,
            work: WorkBlock::new(layout),
            spare: WorkBlock::new(layout),
            tiles: Tiles::new(layout),
            far_moves: Vec::new(),
            logs: Default::default(),
            surroundings: [None, None],
            counter: None,
            events: Vec::new(),
        }
    }

    /// Adds the positions in which `side` has a move into `frontier`, and some that are not real.
    pub fn add_moves_into(&mut self, site: &Site, side: Colour, frontier: &[CellList<'_>]) {
        let layout = self.layout;
        far_moves(layout, site, side, &mut self.far_moves);
        self.far_moves
            .retain(|far_move| !frontier[far_move.block].is_empty());
        let (work, spare) = (&mut self.work, &mut self.spare);
        add_far_moves(layout, site, &self.far_moves, frontier, work, spare);

        let own = &frontier[site.block];
        if !own.is_empty() {
            spare.merge::<true>(layout, own);
            let mut inner = Inner {
                layout,
                site,
                side,
                source: &spare.vectors,
                tiles: &mut self.tiles,
            };
            inner.add_to(work, &own.cells);
            spare.cells.clone_from(&own.cells);
            spare.clear(layout);
        }
    }

    /// Keeps the listed positions in which `side` has no move into `safe`.
    pub fn keep_trapped(&mut self, site: &Site, side: Colour, safe: SafeSet<'_>) {
        let layout = self.layout;
        if self.work.cells.is_empty() {
            return;
        }
        let source = match safe {
            SafeSet::Block(block) => block,
            SafeSet::Plane(plane) => &plane[site.block * layout.block_vectors()..],
        };
        let mut inner = Inner {
            layout,
            site,
            side,
            source,
            tiles: &mut self.tiles,
        };
        inner.remove_from(&mut self.work);
        if let (SafeSet::Plane(plane), false) = (safe, self.work.cells.is_empty()) {
            far_moves(layout, site, side, &mut self.far_moves);
            remove_far_moves(layout, site, &self.far_moves, plane, &mut self.work);
        }
    }

    /// Keeps the listed positions in which `side` has no two moves that lead into `frontier` or
    /// are among the `pawn_moves`: events that stand for one line, and for several.
    pub fn keep_single_moves(
        &mut self,
        site: &Site,
        side: Colour,
        frontier: &[CellList<'_>],
        pawn_moves: [RecordReader<'_>; 2],
    ) {
        if !self.work.cells.is_empty() {
            let counter = self
                .counter
                .get_or_insert_with(|| MoveCounter::new(self.layout));
            counter.keep_single(site, side, frontier, pawn_moves, &mut self.work);
        }
    }

    /// Replaces the listed positions by marks on their [`Surroundings`].
    pub fn mark_surroundings(&mut self, side: Colour) {
        self.surroundings[side as usize]
            .get_or_insert_with(|| Surroundings::new(self.layout, side))
            .mark(self.layout, &mut self.work);
    }

    /// Lists all positions of `block`, which must be all that is on the work block.
    pub fn copy_block(&mut self, block: &[Words]) {
        let layout = self.layout;
        (0..layout.columns).for_each(|column| self.work.mark_column(layout, column));
        self.work.list_marked(layout);
        self.work.rewrite(layout, Rewrite::CopyOf(block));
    }

    /// Adds the positions of the block's events, and tells whether there were any.
    pub fn add_events(
        &mut self,
        site: &Site,
        events: &mut RecordReader<'_>,
        mut effect: Effect<'_>,
    ) -> bool {
        if !events.enter(site.block) {
            return false;
        }
        let words = self.layout.frame.geometry.words;
        while let Some((at, lanes)) = events.next_word() {
            let (vector, word) = (at / 8, at % 8);
            self.work.vectors[vector].0[word] |= lanes;
            self.work
                .mark(if words == 1 { vector } else { vector / words });
            match &mut effect {
                Effect::None => {}
                Effect::AddTo(block) => block[vector].0[word] |= lanes,
                Effect::RemoveFrom(block) => block[vector].0[word] &= !lanes,
            }
        }
        true
    }

    /// Writes the listed positions to one of the logs.
    pub fn log_positions(&mut self, site: &Site, slot: usize) {
        let (layout, work, log) = (self.layout, &self.work, &mut self.logs[slot]);
        log.reserve(
            site.block,
            work.cells.len() * 8 * layout.frame.geometry.words,
        );
        with_lanes!(layout.frame, |V, W| {
            let words = layout.frame.geometry.lane_words::<W>();
            let first = layout.first_kept_fibre(site);
            for cell in work.cells.iter().filter(|cell| cell.fibre >= first) {
                for at in cell.index as usize * words..(cell.index as usize + 1) * words {
                    let vector = &work.vectors[at];
                    for i in bits::ones(V::load(vector).nonzero_words().into()) {
                        log.push(at * 8 + i, vector.0[i % 8]);
                    }
                }
            }
        });
    }

    /// The squares of the first listed position, as an [`Example`](crate::objective::Example) has them.
    pub fn example(&self, site: &Site) -> Option<Vec<Spot>> {
        let layout = self.layout;
        let start = self.work.cells.first()?.index as usize * layout.frame.geometry.words;
        let position = bits::members(bytemuck::cast_slice(&self.work.vectors[start..])).next()?;
        let (cell, row, word) = layout.locate::<MOST_WORDS>(start * 8 + position / 64);
        let fixed = layout.frame.fixed.iter().map(|man| man.1);
        let outer = fixed.chain(layout.outer(site, cell.fibre.into()));
        Some(
            outer
                .chain([Spot::new(row), Spot::new(word * 64 + position % 64)])
                .collect(),
        )
    }
}
