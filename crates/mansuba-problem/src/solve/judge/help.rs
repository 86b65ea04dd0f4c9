//! Help and series play. `left` counts the moves that a branch has still to make.

use super::{Judge, moves};
use crate::model::tree::{Branch, DEFENCE, Kind, Parry, Tree, Turn};
use crate::search::Finding;
use crate::solve::node::{Node, Visitor};

impl Judge<'_> {
    /// Whether the branch has a line of just this length.
    pub fn has_line(&mut self, branch: &Branch, node: &dyn Node, length: u16) -> bool {
        match length {
            0 => before_start(branch, node, &mut |node| {
                self.fork(&branch.turns[branch.turn_at(1)], node).is_some()
            }),
            _ => self.may_start(branch, node) && self.leads(branch, node, 0, length),
        }
    }

    /// Whether play has not ended before its first move.
    pub fn may_start(&mut self, branch: &Branch, node: &dyn Node) -> bool {
        let ends = |fork: &&Tree| matches!(fork, Tree::Branch(below) if below.ends_play);
        branch.kind != Kind::Help
            || !(branch.turns[1].forks.iter().filter(ends)).any(|fork| self.holds(fork, node))
    }

    pub fn leads(&mut self, branch: &Branch, node: &dyn Node, turn: usize, left: u16) -> bool {
        let own = &branch.turns[turn];
        if node.is_astray(branch) || !self.allows(own.guard.as_ref(), node) {
            return false;
        }
        if let Some(goal) = own.only_goal().filter(|_| left == 1) {
            return node.can_reach(goal);
        }
        if (self.aims.target.as_ref())
            .is_some_and(|target| target.is_out_of_reach(branch, node, left, &mut self.memo))
        {
            return false;
        }
        let tag = self.tag(branch, 2 * left + turn as u16);
        if let Some(known) = node.recall(tag) {
            return known.wins == left;
        }
        let aims = self.aims;
        let mut visit = |child: &dyn Node| {
            self.control.is_stopped() || self.leads_after(branch, child, turn, left - 1)
        };
        let targets = (aims
            .target
            .as_ref()
            .filter(|_| own.self_check_aim().is_none()))
        .and_then(|target| target.targets(branch, node, left));
        let leads = match (own.needed_goal(left == 1), &targets) {
            (Some(goal), _) => node.goal_moves(goal, &mut visit),
            (None, Some(targets)) => node.moves_to(targets, &mut visit),
            (None, None) => moves(aims, own, node, &mut visit),
        } && !self.control.is_stopped();
        let wins = if leads { left } else { u16::MAX };
        self.remember(node, tag, Finding { fails: left, wins });
        leads
    }

    /// The same after a move of `turn`.
    pub fn leads_after(
        &mut self,
        branch: &Branch,
        node: &dyn Node,
        turn: usize,
        left: u16,
    ) -> bool {
        let own = &branch.turns[turn];
        if !self.allows(own.filter.as_ref(), node) {
            return false;
        }
        if left == 0 {
            return self.fork(own, node).is_some();
        }
        if self.is_over(own, node) {
            return false;
        }
        match branch.kind {
            Kind::Series(_) if !node.is_check(node.turn()) => {
                self.leads(branch, &*node.passing(), 0, left)
            }
            Kind::Series(Parry::Forbidden) => false,
            Kind::Series(Parry::Helper) => {
                node.moves(&mut |parry| self.leads(branch, parry, 0, left))
            }
            Kind::Series(Parry::Defender) => {
                node.can_move()
                    && !node.moves(&mut |parry| {
                        self.parry_end(branch, parry).is_none()
                            && self.shortest(branch, parry, left).is_none()
                    })
            }
            _ => self.leads(branch, node, 1 - turn, left),
        }
    }

    /// The goal that a parry has reached, where it is the defender who is to be forced to that.
    pub fn parry_end<'t>(&mut self, branch: &'t Branch, node: &dyn Node) -> Option<&'t Tree> {
        match &branch.turns[0].forks[..] {
            [Tree::Branch(last)] if last.kind == Kind::Defence && branch.least < branch.most => {
                self.fork(&last.turns[DEFENCE], node)
            }
            _ => None,
        }
    }

    /// The fewest moves with which a series goes on to its end after a defender's parry.
    pub fn shortest(&mut self, branch: &Branch, node: &dyn Node, most: u16) -> Option<u16> {
        let least = if branch.least == branch.most { most } else { 1 };
        (least..=most).find(|&left| self.leads(branch, node, 0, left))
    }

    /// Whether a move has ended the play, so that no longer line goes on from it.
    fn is_over(&mut self, turn: &Turn, node: &dyn Node) -> bool {
        turn.forks.iter().any(|fork| match fork {
            Tree::Goal(aim) => !aim.immobilises() && self.holds(fork, node),
            Tree::Branch(below) => below.ends_play && self.holds(fork, node),
            _ => false,
        }) || turn.self_check_aim().is_some() && node.is_check(!node.turn())
    }
}

/// Runs `work` on the position that the forks of a branch see if it makes no move.
pub fn before_start(branch: &Branch, node: &dyn Node, work: Visitor<'_>) -> bool {
    match branch.kind {
        Kind::Series(_) => work(&*node.passing()),
        _ => work(node),
    }
}
