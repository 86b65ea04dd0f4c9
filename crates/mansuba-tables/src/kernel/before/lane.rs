//! `before` for the lane king, whose moves stay within a lane.

use super::axis::landing;
use super::inner::Inner;
use crate::geometry::bits::MOST_WORDS;
use crate::kernel::sets::{Cell, put, with_lanes};
use crate::vector::{Vector, Words, with_vectors};

impl Inner<'_> {
    /// A leap of the lane king shifts bits within their lanes. Flags the cells that hold positions.
    pub(super) fn lane_moves<const ADD: bool>(
        &self,
        cells: &[Cell],
        vectors: &mut [Words],
        flags: &mut [bool],
    ) {
        let moves = self.layout.frame.lane.moves();
        if !moves.lane_jumps.is_empty() {
            self.lane_jumps(cells, vectors, ADD);
        }
        with_lanes!(self.layout.frame, |V, W| {
            let words = self.layout.frame.geometry.lane_words::<W>();
            let neighbours = moves.lane_neighbours.filter(|_| W == 1);
            for (cell, flag) in cells.iter().zip(flags) {
                let (at, mut any) = (cell.index as usize * words, false);
                let source = &self.source[at..][..words];
                for (word, own) in vectors[at..][..words].iter_mut().enumerate() {
                    let starts = match neighbours {
                        Some(neighbours) => neighbours.of(V::load(&source[0])),
                        None => moves.lane_leaps.word(source, word),
                    };
                    put::<V, ADD>(own, starts);
                    any |= V::load(own).any();
                }
                *flag = any;
            }
        });
    }

    /// The lane king's other moves: shifted targets, masked by shifted free squares.
    fn lane_jumps(&self, cells: &[Cell], vectors: &mut [Words], add: bool) {
        let (frame, words) = (self.layout.frame, self.layout.frame.geometry.words);
        let [mut free, mut targets] = [(); 2].map(|()| vec![Words::default(); words]);
        with_vectors!(frame.vectors, |V| {
            for &cell in cells {
                let at = cell.index as usize * words;
                for (word, free) in free.iter_mut().enumerate() {
                    *free = self
                        .layout
                        .apart::<V, MOST_WORDS>(self.site, cell, word)
                        .words();
                }
                for jump in &frame.lane.moves().lane_jumps {
                    for (word, target) in targets.iter_mut().enumerate() {
                        let source = V::load(&self.source[at + word]);
                        *target = landing(source, V::load(&free[word]), jump.mode).words();
                    }
                    for (word, own) in vectors[at..][..words].iter_mut().enumerate() {
                        let mut starts: V = jump.to.word(&targets, word);
                        for gate in &jump.gates {
                            starts = starts.and(gate.word(&free, word));
                        }
                        if let Some(hurdle) = &jump.hurdle {
                            starts = starts.minus(hurdle.word(&free, word));
                        }
                        match add {
                            true => put::<V, true>(own, starts),
                            false => put::<V, false>(own, starts),
                        }
                    }
                }
            }
        });
    }
}
