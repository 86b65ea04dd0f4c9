//! What all solutions of a tree have in common, if each holds a line of plain help play.
//!
//! The plans for that line then guide the judge, as they do the specialised search.

use crate::model::aim::{Aim, Goal};
use crate::model::tree::{Branch, Kind, Parry, Tree};
use mansuba_core::Colour;
use std::iter::repeat_n;

pub(super) struct Ending {
    pub goal: Goal,
    /// Who moves when, in the longest such line.
    pub turns: Vec<Colour>,
    /// A bit for each branch that it runs through.
    pub branches: u64,
    /// The most parries that the other side makes besides. It loses one whenever it passes.
    pub parries: usize,
}

impl Ending {
    /// For just `left` more moves of a branch, of which `side` makes the next in a `turn`.
    pub fn of(branch: &Branch, side: Colour, turn: usize, left: u16) -> Option<Self> {
        let left = usize::from(left);
        let (mut turns, last): (Vec<Colour>, _) = match branch.kind {
            Kind::Help => {
                let turns = [side, !side].into_iter().cycle().take(left);
                (turns.collect(), (turn + left + 1) % 2)
            }
            Kind::Series(Parry::Forbidden | Parry::Helper) => (repeat_n(side, left).collect(), 0),
            _ => return None,
        };
        let [fork] = &branch.turns[last].forks[..] else {
            return None;
        };
        let below = Self::of_tree(fork, !*turns.last()?)?;
        let has_parries = branch.kind == Kind::Series(Parry::Helper);
        let passes = |own: &Branch| own.is_flipped || matches!(own.kind, Kind::Series(_));
        if below.parries > 0 || has_parries && fork.branches().any(passes) {
            return None;
        }
        turns.extend(below.turns);
        Some(Self {
            goal: below.goal,
            turns,
            branches: below.branches | 1 << branch.id,
            parries: if has_parries { left - 1 } else { 0 },
        })
    }

    fn of_tree(tree: &Tree, side: Colour) -> Option<Self> {
        match tree {
            &Tree::Goal(Aim::Common(goal @ (Goal::Mate | Goal::Stalemate))) => Some(Self {
                goal,
                turns: Vec::new(),
                branches: 0,
                parries: 0,
            }),
            Tree::And(operands) => (operands.iter())
                .filter_map(|operand| Self::of_tree(operand, side))
                .max_by_key(|ending| ending.turns.len()),
            // Lines of every length must end with a move of the same side.
            Tree::Branch(branch) if branch.least > 0 => {
                let side = if branch.is_flipped { !side } else { side };
                let has_one_end = branch.turns.iter().any(|turn| turn.forks.is_empty());
                Self::of(branch, side, 0, branch.lengths().last()?).filter(|_| has_one_end)
            }
            _ => None,
        }
    }
}
