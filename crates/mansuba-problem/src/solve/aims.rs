//! Whether a move has reached a goal.

use super::node::Node;
use super::proof::Target;
use crate::engine::describe::Facts;
use crate::model::aim::{Aim, Goal};
use mansuba_core::prelude::*;
use mansuba_core::{Board, Square};

/// What some goals are measured against.
pub(super) struct Aims {
    pub board: Board,
    pub target: Option<Target>,
}

impl Aims {
    pub fn is_reached(&self, aim: Aim, node: &dyn Node) -> bool {
        let mover_is = |goal| node.passing().reaches(goal);
        match aim {
            Aim::Common(goal) => node.reaches(goal),
            Aim::MateOrStalemate => node.reaches(Goal::Mate) || node.reaches(Goal::Stalemate),
            Aim::DoubleStalemate => node.reaches(Goal::Stalemate) && mover_is(Goal::Stalemate),
            Aim::AutoStalemate => mover_is(Goal::Stalemate),
            Aim::AutoMate => node.is_check(!node.turn()) && mover_is(Goal::Mate),
            Aim::DoubleMate | Aim::CounterMate => {
                node.is_check(!node.turn()) && node.reaches(Goal::Mate) && mover_is(Goal::Mate)
            }
            Aim::AnyMove => true,
            Aim::ProofGame | Aim::SecondDiagram => {
                (self.target.as_ref()).is_some_and(|target| target.is_reached(node))
            }
            _ => (node.facts()).is_some_and(|facts| self.is_reached_by(aim, &facts, node)),
        }
    }

    fn is_reached_by(&self, aim: Aim, facts: &Facts, node: &dyn Node) -> bool {
        let arrivals = |by_rebirth| match by_rebirth {
            true => &facts.rebirths[..],
            false if facts.has_vanished => &[],
            false => std::slice::from_ref(&facts.to),
        };
        match aim {
            Aim::Castling => facts.is_castling,
            Aim::EnPassant => facts.is_en_passant,
            Aim::WinOfPiece => facts.is_capture && facts.rebirths.is_empty(),
            Aim::Target(_) | Aim::LastRank | Aim::Kiss(_) if facts.has_vanished => false,
            Aim::Target(square) => facts.to == square,
            Aim::LastRank => {
                self.board.relative_rank(!node.turn(), facts.to) + 1 == self.board.ranks()
            }
            Aim::Kiss(origin) => (self.board.squares()).any(|square| {
                are_neighbours(square, facts.to)
                    && node.origin(square) == Some(origin)
                    && self.count_neighbours(node, square) == 1
            }),
            Aim::Circuit { by_rebirth } => arrivals(by_rebirth)
                .iter()
                .any(|&square| node.origin(square) == Some(square)),
            Aim::Exchange { by_rebirth } => arrivals(by_rebirth)
                .iter()
                .any(|&square| self.has_swapped(node, square)),
            _ => false,
        }
    }

    /// For each side, whether it has a man on a square.
    fn sides_on(&self, node: &dyn Node, square: Square) -> [bool; 2] {
        let at = self.board.index(square);
        node.census(at / 64)
            .sides
            .map(|men| men >> (at % 64) & 1 != 0)
    }

    fn count_neighbours(&self, node: &dyn Node, centre: Square) -> usize {
        let around = (self.board.squares()).filter(|&square| are_neighbours(square, centre));
        (around.filter(|&square| self.sides_on(node, square).contains(&true))).count()
    }

    fn has_swapped(&self, node: &dyn Node, here: Square) -> bool {
        let there = node.origin(here).filter(|&there| there != here);
        there.is_some_and(|there| {
            let [one, other] = [here, there].map(|square| self.sides_on(node, square));
            node.origin(there) == Some(here) && (one[0] && other[0] || one[1] && other[1])
        })
    }

    /// The positions after the moves that reach a goal, though they leave the mover in check.
    pub fn self_checks<'a>(&self, aim: Aim, node: &'a dyn Node) -> Vec<Box<dyn Node + 'a>> {
        let may_try = match aim {
            Aim::CounterMate => node.reaches(Goal::Mate),
            Aim::DoubleMate => node.can_move(),
            _ => true,
        };
        let mut children = if may_try {
            node.self_checks()
        } else {
            Vec::new()
        };
        children.retain(|child| self.is_reached(aim, &**child));
        children
    }
}

fn are_neighbours(one: Square, other: Square) -> bool {
    one.file()
        .abs_diff(other.file())
        .max(one.rank().abs_diff(other.rank()))
        == 1
}
