//! The order in which a table of distances to zeroing is solved.
//!
//! A step that zeroes the clock is an exit, so what it leads to must be solved first. The *stage*
//! of a position is the most such steps that its men can still make. Any other table has one stage.

use super::ending::{GeneralEnding, MenSet};
use super::jumps::{Jump, Jumps};
use super::lanes::Lanes;
use super::line::{Line, each};
use mansuba_core::geometry::{SquareIndex, SquareSet};

/// One man's share of the stage.
pub(super) struct Stages {
    of_square: Vec<u8>,
    squares: Vec<Lanes>,
}

impl Stages {
    /// `None` unless just the steps that zero lead to a lower stage: a man may undo one by others.
    pub fn new(area: usize, steps: &Jumps, zeroes: impl Fn(&Jump) -> bool) -> Option<Self> {
        let steps = steps
            .all()
            .iter()
            .map(|jump| (jump.from, jump.to, zeroes(jump)));
        let (steps, mut stage) = (Vec::from_iter(steps), vec![0_u8; area]);
        for _ in 0..area {
            let before = stage.clone();
            for &(from, to, zeroes) in &steps {
                let least = before[to.index()] + u8::from(zeroes);
                stage[from.index()] = stage[from.index()].max(least);
            }
            if stage == before {
                break;
            }
        }
        let is_ordered = steps.iter().all(|&(from, to, zeroes)| match zeroes {
            true => stage[from.index()] > stage[to.index()],
            false => stage[from.index()] == stage[to.index()],
        });
        let mut squares = vec![0; usize::from(*stage.iter().max()?) + 1];
        for (square, &stage) in (0..).map(SquareIndex).zip(&stage) {
            squares[usize::from(stage)] |= Lanes::of(square);
        }
        is_ordered.then_some(Self {
            of_square: stage,
            squares,
        })
    }

    /// Whether a step zeroes the clock.
    #[inline(always)]
    pub fn zeroes(&self, from: SquareIndex, to: SquareIndex) -> bool {
        self.of_square[from.index()] != self.of_square[to.index()]
    }
}

impl GeneralEnding {
    pub(super) fn stages(&self) -> usize {
        let steps = self.men.iter().map(|man| man.stages.squares.len() - 1);
        steps.sum::<usize>() + 1
    }

    /// The men who have steps that zero.
    pub(super) fn zeroing_men(&self) -> MenSet {
        let men = self.men.iter().enumerate();
        men.fold(0, |set, (n, man)| {
            set | MenSet::from(man.stages.squares.len() > 1) << n
        })
    }
}

impl Line<'_> {
    /// The lanes that are in a stage.
    pub fn in_stage(&self, stage: usize) -> Lanes {
        let (ending, [white, black]) = (self.ending, self.ending.sides);
        let own = |man: usize| ending.men[man].stages.of_square[self.squares[man].index()];
        let outer = each(white.outer | black.outer).map(|man| usize::from(own(man)));
        let (Some(rest), lane) = (stage.checked_sub(outer.sum()), ending.lane) else {
            return 0;
        };
        lane.map_or(Lanes::FULL.when(rest == 0), |lane| {
            let squares = &ending.men[lane].stages.squares;
            squares.get(rest).copied().unwrap_or(0)
        })
    }
}
