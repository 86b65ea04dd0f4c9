//! The best exit of each position of a line.

use super::lanes::Lanes;
use crate::objective::Scoring;
use crate::objective::score::{NONE, Score};
use crate::vector::{SHORTS, Vector, VectorPath, with_vectors};
use mansuba_core::Colour;
use mansuba_core::geometry::{SquareIndex, SquareSet};

/// A score for each lane.
pub(super) type LaneScores = [Score; Lanes::CAPACITY];

pub(super) struct BestExits {
    pub scoring: Scoring,
    pub vectors: VectorPath,
    turn: Colour,
    scores: LaneScores,
    /// Those that have an exit.
    lanes: Lanes,
}

/// The lanes of one vector of scores.
#[inline(always)]
fn part(lanes: Lanes, n: usize) -> u32 {
    (lanes >> (n * SHORTS)) as u32
}

impl BestExits {
    pub fn new(scoring: Scoring, vectors: VectorPath, turn: Colour) -> Self {
        Self {
            scoring,
            vectors,
            turn,
            scores: [NONE; _],
            lanes: 0,
        }
    }

    pub fn lanes(&self) -> Lanes {
        self.lanes
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.lanes) != 0 {
            self.scores = [NONE; _];
        }
    }

    /// A move into a position of one `worth`. Returns the lanes in which it is legal.
    #[inline(always)]
    pub fn offer(&mut self, lanes: Lanes, is_zeroing: bool, worth: Score) -> Lanes {
        let score = self.scoring.moved(self.turn, is_zeroing, worth);
        let lanes = lanes.when(worth != NONE);
        for SquareIndex(lane) in lanes.squares() {
            let best = &mut self.scores[usize::from(lane) % Lanes::CAPACITY];
            *best = score.max(*best);
        }
        self.lanes |= lanes;
        lanes
    }

    /// As [`offer`](Self::offer), with a worth for each lane.
    pub fn offer_each(&mut self, lanes: Lanes, is_zeroing: bool, worths: &mut LaneScores) -> Lanes {
        let (scoring, turn, mut illegal) = (self.scoring, self.turn, 0);
        with_vectors!(self.vectors, |V| {
            let bests = self.scores.chunks_exact_mut(SHORTS);
            for (n, (best, worths)) in bests.zip(worths.chunks_exact_mut(SHORTS)).enumerate() {
                if part(lanes, n) == 0 {
                    continue;
                }
                if scoring.rescores_exits(turn) {
                    for worth in &mut *worths {
                        *worth = scoring.moved(turn, is_zeroing, *worth);
                    }
                }
                let scores = V::load_shorts(worths).keep_shorts(part(lanes, n));
                illegal |= Lanes::from(scores.equal_shorts(V::splat(0))) << (n * SHORTS);
                scores.max_shorts(V::load_shorts(best)).store_shorts(best);
            }
        });
        self.lanes |= lanes & !illegal;
        lanes & !illegal
    }

    /// Visits each score that some of `lanes` have, with those lanes.
    pub fn each_score(&self, mut lanes: Lanes, mut visit: impl FnMut(Score, Lanes)) {
        lanes &= self.lanes;
        if lanes == 0 {
            return;
        }
        with_vectors!(self.vectors, |V| while lanes != 0 {
            let (score, mut alike) = (self.scores[lanes.first().index()], 0);
            for (n, scores) in self.scores.chunks_exact(SHORTS).enumerate() {
                let equal = V::load_shorts(scores).equal_shorts(V::splat_short(score.short()));
                alike |= Lanes::from(equal) << (n * SHORTS);
            }
            visit(score, lanes & alike);
            lanes &= !alike;
        });
    }
}
