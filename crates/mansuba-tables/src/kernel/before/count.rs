//! Counts the moves into a set, up to two. That tells which helpmates have one solution.
//!
//! It runs forward, and only from the few positions that may still be sound.

use super::far::{FarMove, add_far_moves, far_moves};
use crate::geometry::bits::{self, MOST_WORDS, Spot, SquareSet};
use crate::geometry::{Jump, Moves};
use crate::kernel::sets::{CellList, Layout, RecordReader, Site, WorkBlock};
use crate::vector::Words;
use mansuba_core::{Colour, Mode};

pub(crate) struct MoveCounter<'a> {
    layout: &'a Layout<'a>,
    /// The candidates in which one move has been found. A second one strikes them out.
    once: Vec<Words>,
    reached: WorkBlock,
    spare: WorkBlock,
    far_moves: Vec<FarMove<'a>>,
    /// The fibre man, the row man and the lane king.
    inner: [Option<InnerMan<'a>>; 3],
}

struct InnerMan<'a> {
    colour: Colour,
    moves: &'a Moves,
    /// By square, ordered by target: two gaits that reach the same square are one move.
    jumps: Vec<Vec<Jump>>,
}

/// The positions of one word: all men are placed but the lane king.
struct Line<'a> {
    fibre: usize,
    row: usize,
    word: usize,
    occupied: &'a SquareSet,
}

/// Notes a move in `lanes`.
#[inline(always)]
fn count(candidates: &mut u64, once: &mut u64, lanes: u64) {
    *candidates &= !(*once & lanes);
    *once |= lanes & *candidates;
}

impl<'a> MoveCounter<'a> {
    pub fn new(layout: &'a Layout<'a>) -> Self {
        let men = [
            layout.fibre_man(),
            Some(layout.row_man()),
            Some(&layout.frame.lane),
        ];
        let inner = men.map(|man| {
            let (colour, moves) = man.map(|man| (man.colour, man.moves()))?;
            let mut jumps = moves.from.clone();
            jumps
                .iter_mut()
                .for_each(|jumps| jumps.sort_by_key(|jump| jump.to));
            Some(InnerMan {
                colour,
                moves,
                jumps,
            })
        });
        Self {
            layout,
            once: vec![Words::default(); layout.block_vectors()],
            reached: WorkBlock::new(layout),
            spare: WorkBlock::new(layout),
            far_moves: Vec::new(),
            inner,
        }
    }

    /// See [`Worker::keep_single_moves`](super::Worker::keep_single_moves).
    pub fn keep_single(
        &mut self,
        site: &Site,
        side: Colour,
        frontier: &[CellList<'_>],
        pawn_moves: [RecordReader<'_>; 2],
        work: &mut WorkBlock,
    ) {
        let (layout, words) = (self.layout, self.layout.frame.geometry.words);
        for cell in &work.cells {
            self.once[cell.index as usize * words..][..words].fill(Words::default());
        }
        for (lines, mut events) in (1..).zip(pawn_moves) {
            let has_events = events.enter(site.block);
            while has_events && let Some((at, lanes)) = events.next_word() {
                let (candidates, once) = (&mut work.vectors[at / 8], &mut self.once[at / 8]);
                (0..lines)
                    .for_each(|_| count(&mut candidates.0[at % 8], &mut once.0[at % 8], lanes));
            }
        }
        self.count_far_moves(site, side, frontier, work);
        if !frontier[site.block].is_empty() {
            self.reached.merge::<true>(layout, &frontier[site.block]);
            match words {
                1 => self.count_inner_moves::<1>(site, side, work),
                _ => self.count_inner_moves::<MOST_WORDS>(site, side, work),
            }
            self.reached.cells.clone_from(&frontier[site.block].cells);
            self.reached.clear(layout);
        }
        work.prune(layout);
    }

    fn count_far_moves(
        &mut self,
        site: &Site,
        side: Colour,
        frontier: &[CellList<'_>],
        work: &mut WorkBlock,
    ) {
        let (layout, words) = (self.layout, self.layout.frame.geometry.words);
        far_moves(layout, site, side, &mut self.far_moves);
        self.far_moves
            .retain(|far_move| !frontier[far_move.block].is_empty());
        self.far_moves.sort_unstable_by_key(FarMove::target);
        for gaits in self.far_moves.chunk_by(|a, b| a.target() == b.target()) {
            add_far_moves(
                layout,
                site,
                gaits,
                frontier,
                &mut self.reached,
                &mut self.spare,
            );
            for cell in &work.cells {
                for at in cell.index as usize * words..(cell.index as usize + 1) * words {
                    let (candidates, once) = (&mut work.vectors[at].0, &mut self.once[at].0);
                    for (i, lanes) in self.reached.vectors[at].0.into_iter().enumerate() {
                        count(&mut candidates[i], &mut once[i], lanes);
                    }
                }
            }
            self.reached.list_marked(layout);
            self.reached.clear(layout);
        }
    }

    fn count_inner_moves<const W: usize>(
        &mut self,
        site: &Site,
        side: Colour,
        work: &mut WorkBlock,
    ) {
        let (layout, words) = (self.layout, self.layout.frame.geometry.lane_words::<W>());
        let reached: &[u64] = bytemuck::cast_slice(&self.reached.vectors);
        let [fibre_man, row_man, lane_king] =
            (self.inner.each_ref()).map(|man| man.as_ref().filter(|man| man.colour == side));
        for cell in &work.cells {
            for (word, i) in (0..words).flat_map(|word| (0..8).map(move |i| (word, i))) {
                let at = cell.index as usize * words + word;
                let (candidates, once) = (&mut work.vectors[at].0[i], &mut self.once[at].0[i]);
                if *candidates == 0 {
                    continue;
                }
                let (fibre, row) = (usize::from(cell.fibre), usize::from(cell.column) * 8 + i);
                let mut occupied = site.occupied;
                bits::insert(&mut occupied[..W], row);
                if layout.has_fibre {
                    bits::insert(&mut occupied[..W], fibre);
                }
                let line = Line {
                    fibre,
                    row,
                    word,
                    occupied: &occupied,
                };
                if let Some(man) = fibre_man {
                    let target = |to| reached[layout.word_holding(to, row, word)];
                    man.count::<W>(&line, fibre, target, candidates, once);
                }
                if let Some(man) = row_man {
                    let target = |to| reached[layout.word_holding(fibre, to, word)];
                    man.count::<W>(&line, row, target, candidates, once);
                }
                if let Some(king) = lane_king {
                    for lane in bits::ones(*candidates) {
                        let target = |to: usize| {
                            let lanes = reached[layout.word_at(line.fibre, line.row, to / 64)];
                            (lanes >> (to % 64) & 1) << lane
                        };
                        king.count::<W>(&line, word * 64 + lane, target, candidates, once);
                    }
                }
            }
        }
    }
}

impl InnerMan<'_> {
    /// Counts his moves from a square. `target` gives the lanes in which a square is in the set.
    #[inline(always)]
    fn count<const W: usize>(
        &self,
        line: &Line<'_>,
        from: usize,
        target: impl Fn(usize) -> u64,
        candidates: &mut u64,
        once: &mut u64,
    ) {
        let (mut last, mut counted) = (Spot::default(), 0);
        for jump in &self.jumps[from] {
            let mut lanes = target(jump.to.into()) & *candidates;
            if lanes != 0 {
                lanes &= self.open_lanes::<W>(line, jump);
                counted = if jump.to == last { counted } else { 0 };
                count(candidates, once, lanes & !counted);
                (last, counted) = (jump.to, counted | lanes);
            }
        }
    }

    /// The lanes in which the other men allow a jump.
    #[inline(always)]
    fn open_lanes<const W: usize>(&self, line: &Line<'_>, jump: &Jump) -> u64 {
        let (gates, occupied) = (self.moves.gates::<W>(jump), &line.occupied[..W]);
        let suits = match bits::contains(occupied, jump.to.into()) {
            true => jump.mode != Mode::Quiet,
            false => jump.mode != Mode::Capture,
        };
        match jump.hurdle.map(usize::from) {
            _ if !suits || bits::meet(gates, occupied) => 0,
            Some(hurdle) if !bits::contains(occupied, hurdle) => bits::only(hurdle, line.word),
            _ => !gates[line.word],
        }
    }
}
