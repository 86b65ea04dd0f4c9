//! Moves that leave a frame. Their results are known, and each is switched on at its own ply.
//!
//! A capture is a move to an index where captor and victim share a square, so `before` finds it
//! like any other move. A pawn's move has no index, and acts on the position it starts from.

use crate::geometry::bits::Spot;
use crate::index::{Lookup, Place, Scores};
use crate::kernel::sets::{Layout, RecordWriter, Site, with_lanes};
use crate::objective::score::{self, DRAW, NONE, Ply, Score};
use crate::vector::{SHORTS, Vector, Words};
use mansuba_core::Colour;
use std::hint::black_box;
use std::sync::Arc;

/// The moves of one side that leave a frame.
#[derive(Default)]
pub(crate) struct Exits {
    /// For each enemy man, what it is worth to reach each position without him.
    pub captures: Vec<(Place, Arc<Scores>)>,
    /// For each legal position, the worth of the best pawn move; anything for the others.
    pub pawn_moves: Option<Scores>,
}

/// Which kind of exit an event belongs to.
#[derive(Clone, Copy)]
pub(crate) enum Exit {
    Capture,
    PawnMove,
}

impl Exit {
    /// The place of this kind's events of `ply` in a list of all.
    #[inline(always)]
    pub fn slot(self, ply: Ply) -> usize {
        2 * ply.index() + self as usize
    }

    /// The ply at which an exit worth `worth` acts: a capture on the position it leads to.
    #[inline(always)]
    pub fn ply(self, worth: Score) -> Ply {
        match self {
            Exit::Capture => score::plies(worth) - 1,
            Exit::PawnMove => score::plies(worth),
        }
    }
}

/// Sorts one side's exits from one block into events by ply.
pub(crate) struct ExitReader<'a> {
    pub layout: &'a Layout<'a>,
    pub site: &'a Site,
    pub exits: &'a Exits,
    pub side: Colour,
    /// The attacker's exits matter when they win, the defender's when they lose.
    pub attacks: bool,
    pub block: Block<'a>,
    pub events: &'a mut Vec<RecordWriter>,
}

/// A block of a plane, and what it has to do with the exits that are read.
pub(crate) enum Block<'a> {
    None,
    /// It gains the position after each legal capture, whatever its worth.
    Gains(&'a mut [Words]),
    /// It has the positions whose pawn moves count.
    Starts(&'a [Words]),
    /// Likewise, and it loses those that have any.
    Loses(&'a mut [Words]),
}

/// Where a man stands in the positions of a block.
#[derive(Clone, Copy)]
enum Stand {
    At(usize),
    Fibre,
    Row,
}

impl Stand {
    #[inline(always)]
    fn square(self, fibre: usize, row: usize) -> usize {
        match self {
            Stand::At(square) => square,
            Stand::Fibre => fibre,
            Stand::Row => row,
        }
    }
}

/// Finds the lines of a block in an array of scores.
struct BlockLines<'a> {
    scores: &'a [Score],
    fibre_stride: usize,
    row_stride: usize,
}

impl<'a> BlockLines<'a> {
    fn new(layout: &Layout<'_>, far: &[Spot], lookup: &Lookup<'a>) -> Self {
        Self {
            scores: &lookup.scores[lookup.start(far)..],
            fibre_stride: lookup.strides[layout.far_axes],
            row_stride: lookup.strides[layout.frame.axes.len() - 1],
        }
    }

    #[inline(always)]
    fn line(&self, fibre: usize, row: usize) -> &'a [Score] {
        &self.scores[fibre * self.fibre_stride + row * self.row_stride..]
    }
}

impl ExitReader<'_> {
    pub fn read_captures(&mut self) {
        let (layout, frame) = (self.layout, self.layout.frame);
        for (victim, scores) in &self.exits.captures {
            let lookup = scores.seen_from(frame.axes.len(), Some(*victim));
            let lines = BlockLines::new(layout, &self.site.far, &lookup);
            let victim = self.stand(*victim);
            if self.side == Colour::Black {
                self.read_lane_captures(&lines, victim);
            }
            let side = self.side;
            for axis in (0..frame.axes.len()).filter(|&axis| frame.axes[axis].colour == side) {
                self.read_lines(
                    &lines,
                    Exit::Capture,
                    [self.stand(Place::Axis(axis)), victim],
                );
            }
        }
    }

    pub fn read_pawn_moves(&mut self) {
        if let Some(scores) = &self.exits.pawn_moves {
            let lookup = scores.seen_from(self.layout.frame.axes.len(), None);
            let lines = BlockLines::new(self.layout, &self.site.far, &lookup);
            self.read_lines(&lines, Exit::PawnMove, [Stand::Fibre; 2]);
        }
    }

    fn stand(&self, place: Place) -> Stand {
        match place {
            Place::Fixed(man) => Stand::At(self.layout.frame.fixed[man].1.into()),
            Place::Axis(axis) if axis < self.layout.far_axes => {
                Stand::At(self.site.far[axis].into())
            }
            Place::Axis(axis) if axis + 1 == self.layout.frame.axes.len() => Stand::Row,
            Place::Axis(_) => Stand::Fibre,
        }
    }

    /// The lane king takes on one square of each line.
    fn read_lane_captures(&mut self, lines: &BlockLines<'_>, victim: Stand) {
        let layout = self.layout;
        let mut worths = vec![NONE; layout.frame.geometry.area];
        for fibre in 0..layout.fibres {
            let first_row = 8 * layout.first_column(fibre);
            let worths = &mut worths[first_row..];
            // A loop that does nothing but load has many cache misses under way at once.
            for (row, worth) in (first_row..).zip(&mut *worths) {
                *worth = lines.line(fibre, row)[victim.square(fibre, row)];
            }
            let place = |row| {
                let square = victim.square(fibre, row);
                (layout.word_at(fibre, row, square / 64), 1 << (square % 64))
            };
            if let Block::Gains(legal) = &mut self.block {
                let legal: &mut [u64] = bytemuck::cast_slice_mut(legal);
                for (row, &worth) in (first_row..).zip(&*worths) {
                    let (at, lane) = place(row);
                    legal[at] |= if worth == NONE { 0 } else { lane };
                }
            }
            for (row, &worth) in (first_row..).zip(&*worths) {
                if if self.attacks {
                    worth.is_win()
                } else {
                    worth.is_loss()
                } {
                    let (at, lane) = place(row);
                    self.note_event(Exit::Capture, worth, at, lane);
                }
            }
        }
    }

    /// Reads the lines in which the two men of `pair` share a square.
    fn read_lines(&mut self, lines: &BlockLines<'_>, exit: Exit, pair: [Stand; 2]) {
        let (layout, area) = (self.layout, self.layout.frame.geometry.area);
        with_lanes!(few, layout.frame, |V, W| {
            for fibre in 0..layout.fibres {
                let rows = match pair {
                    [Stand::Row, other] | [other, Stand::Row] => {
                        other.square(fibre, 0)..other.square(fibre, 0) + 1
                    }
                    [a, b] if a.square(fibre, 0) == b.square(fibre, 0) => 0..area,
                    _ => continue,
                };
                for row in rows.start.max(8 * layout.first_column(fibre))..rows.end {
                    let line = &lines.line(fibre, row)[..layout.frame.line_length()];
                    for word in 0..layout.frame.geometry.lane_words::<W>() {
                        let worths = &line[word * 64..line.len().min(word * 64 + 64)];
                        self.read_word::<V>(worths, exit, layout.word_at(fibre, row, word));
                    }
                }
            }
        });
    }

    /// Makes one event of all lanes of a word that are worth the same.
    #[inline(always)]
    fn read_word<V: Vector>(&mut self, worths: &[Score], exit: Exit, at: usize) {
        let low = V::load_shorts(worths);
        let high = if worths.len() > SHORTS {
            V::load_shorts(&worths[SHORTS..])
        } else {
            V::splat(0)
        };
        macro_rules! lanes {
            ($test:ident($with:expr)) => {
                u64::from(low.$test($with)) | u64::from(high.$test($with)) << SHORTS
            };
        }
        // Seen through, these masks are taken apart and put together again bit by bit.
        let legal = black_box(lanes!(shorts_from(NONE.short() + 1)));
        let legal = match &mut self.block {
            Block::None => legal,
            Block::Gains(block) => {
                block[at / 8].0[at % 8] |= legal;
                legal
            }
            Block::Starts(block) => legal & block[at / 8].0[at % 8],
            Block::Loses(block) => {
                let starts = &mut block[at / 8].0[at % 8];
                legal & std::mem::replace(starts, *starts & !legal)
            }
        };
        let mut left = match self.attacks {
            true => legal & black_box(lanes!(shorts_from(DRAW.short() + 1))),
            false => legal & !black_box(lanes!(shorts_from(DRAW.short()))),
        };
        // Each round waits for the last, so it takes a worth from either end.
        while left != 0 {
            let first = worths[left.trailing_zeros() as usize];
            let last = worths[left.ilog2() as usize];
            let like_first = lanes!(equal_shorts(V::splat_short(first.short())));
            let like_last = lanes!(equal_shorts(V::splat_short(last.short())));
            left &= !(like_first | like_last);
            self.note_event(exit, first, at, legal & like_first);
            self.note_event(exit, last, at, legal & like_last & !like_first);
        }
    }

    #[inline(always)]
    fn note_event(&mut self, exit: Exit, worth: Score, at: usize, lanes: u64) {
        let slot = exit.slot(exit.ply(worth));
        if self.events.len() <= slot {
            grow(self.events, slot + 1);
        }
        self.events[slot].add(self.site.block, at, lanes);
    }
}

#[cold]
fn grow(events: &mut Vec<RecordWriter>, slots: usize) {
    events.resize(slots, RecordWriter::default());
}
