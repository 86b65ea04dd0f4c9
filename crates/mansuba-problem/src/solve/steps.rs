//! Makes the steps of a solution from the positions of a search.

use super::judge::Judge;
use super::node::Node;
use crate::event::{Role, Step};
use crate::model::aim::Aim;
use crate::model::tree::Tree;

/// The move that led to a position.
pub(super) fn step(node: &dyn Node) -> Step {
    let facts = node.facts().expect("a move led here");
    Step {
        text: node.spell(),
        side: !node.turn(),
        from: facts.from,
        to: facts.to,
        ply: 0,
        number: 1,
        opens_move: true,
        starts_count: false,
        role: Role::Help,
        is_check: node.is_check(node.turn()),
        aim: None,
        outlook: None,
    }
}

/// The goal that a fork which holds has seen reached by the last move.
pub(super) fn goal_of(judge: &mut Judge<'_>, fork: &Tree, node: &dyn Node) -> Option<Aim> {
    match fork {
        Tree::Goal(aim) => judge.holds(fork, node).then_some(*aim),
        Tree::And(operands) | Tree::Or(operands) => operands
            .iter()
            .find_map(|operand| goal_of(judge, operand, node)),
        Tree::Not(_) | Tree::Branch(_) => None,
    }
}

impl Step {
    /// At a depth of a tree.
    pub(super) fn at_ply(self, ply: usize) -> Self {
        let (number, opens_move) = (ply / 2 + 1, ply.is_multiple_of(2));
        Self {
            ply,
            number,
            opens_move,
            ..self
        }
    }
}

/// Numbers a line whose first `skipped` half moves are left out. With `renumbers`, the side that
/// moves second starts again from 1.
pub(super) fn number(line: &mut [Step], skipped: usize, renumbers: bool) {
    let Some(first) = line.first().map(|step| step.side) else {
        return;
    };
    let (mut counted, mut number) = (if skipped == 1 { !first } else { first }, skipped.min(1));
    for (ply, step) in line.iter_mut().enumerate() {
        if step.starts_count && ply > 0 || renumbers && counted == first && step.side != first {
            (counted, number) = (step.side, 0);
        }
        step.opens_move = step.side == counted;
        number += usize::from(step.opens_move);
        (step.ply, step.number) = (ply, number);
    }
}
