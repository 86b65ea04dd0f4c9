//! The search over a stipulation's tree: does it hold in a position?
//!
//! Where a specialised search is at hand for the root, it answers for that branch. A search that is
//! stopped stores nothing, and its answers mean nothing.

mod battle;
mod help;

pub(super) use help::before_start;

use super::aims::Aims;
use super::node::{Node, Visitor};
use super::proof::Memo;
use crate::model::options::Restrictions;
use crate::model::tree::{Branch, Kind, Tree, Turn};
use crate::search::{Control, Finding};

/// One thread's search.
pub(super) struct Judge<'a> {
    pub control: &'a Control<'a>,
    pub aims: &'a Aims,
    restrictions: Restrictions,
    /// How many defences that are not trivial the line in hand may still have to spare.
    spare: u16,
    /// For each turn and length, the last move that decided.
    killers: [Vec<u64>; 2],
    memo: Memo,
}

impl<'a> Judge<'a> {
    pub fn new(control: &'a Control<'a>, aims: &'a Aims, restrictions: Restrictions) -> Self {
        Self {
            control,
            aims,
            restrictions,
            spare: restrictions.non_trivial.map_or(0, |limit| limit.spare),
            killers: Default::default(),
            memo: Memo::default(),
        }
    }

    pub fn holds(&mut self, tree: &Tree, node: &dyn Node) -> bool {
        match tree {
            Tree::Goal(aim) => self.aims.is_reached(*aim, node),
            Tree::Not(operand) => !self.holds(operand, node),
            // The second operand is the shorter in reciprocal play.
            Tree::And(operands) => operands
                .iter()
                .rev()
                .all(|operand| self.holds(operand, node)),
            Tree::Or(operands) => operands.iter().any(|operand| self.holds(operand, node)),
            Tree::Branch(branch) => enter(branch, node, &mut |node| match branch.kind {
                Kind::Attack => self.attack_wins(branch, node, branch.span()),
                Kind::Defence => self.defences_lose(branch, node, branch.span()),
                _ => branch
                    .lengths()
                    .any(|length| self.has_line(branch, node, length)),
            }),
        }
    }

    pub fn allows(&mut self, constraint: Option<&Tree>, node: &dyn Node) -> bool {
        constraint.is_none_or(|tree| self.holds(tree, node))
    }

    /// The first of a turn's forks that holds after its move.
    pub fn fork<'t>(&mut self, turn: &'t Turn, node: &dyn Node) -> Option<&'t Tree> {
        turn.forks.iter().find(|fork| self.holds(fork, node))
    }

    /// The positions after the moves of a turn.
    pub fn children<'n>(&self, turn: &Turn, node: &'n dyn Node) -> Vec<Box<dyn Node + 'n>> {
        let mut children = node.children();
        if let Some(aim) = turn.self_check_aim() {
            children.extend(self.aims.self_checks(aim, node));
        }
        children
    }

    /// A position's findings depend on the branch, on a length, and on the spare defences.
    fn tag(&self, branch: &Branch, length: u16) -> u32 {
        u32::from(branch.id) << 26 | u32::from(self.spare) << 16 | u32::from(length)
    }

    fn remember(&self, node: &dyn Node, tag: u32, finding: Finding) {
        if !self.control.is_stopped() {
            node.remember(tag, finding);
        }
    }
}

fn moves(aims: &Aims, turn: &Turn, node: &dyn Node, visit: Visitor<'_>) -> bool {
    node.moves(visit)
        || (turn.self_check_aim()).is_some_and(|aim| {
            aims.self_checks(aim, node)
                .iter()
                .any(|child| visit(&**child))
        })
}

/// Runs `work` on the position in which a branch starts, if that is legal.
pub(super) fn enter(branch: &Branch, node: &dyn Node, work: Visitor<'_>) -> bool {
    match branch.is_flipped {
        false => work(node),
        true => !node.is_check(node.turn()) && work(&*node.passing()),
    }
}
