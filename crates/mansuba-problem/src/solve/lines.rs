//! Every line of a tree that holds. Only moves that the judge has seen lead to the end are followed.

use super::judge::{Judge, before_start, enter};
use super::node::Node;
use super::steps::step;
use crate::event::Step;
use crate::model::tree::{ATTACK, Branch, DEFENCE, Kind, Parry, Span, Tree};

/// The lines of one solution: several where a defender has a choice, or several things are asked.
pub(super) struct Solution {
    pub lines: Vec<Vec<Step>>,
    /// Whether a branch below the root is shorter than it may be.
    pub is_short: bool,
}

pub(super) struct Lines<'j, 'a> {
    judge: &'j mut Judge<'a>,
    path: Vec<Step>,
    enough: usize,
    /// Whether the lines found now belong to the last solution.
    is_joined: bool,
    is_short: bool,
    /// The place in `path` of the first move of a branch that is numbered afresh.
    count_start: Option<usize>,
    pub found: Vec<Solution>,
}

impl<'j, 'a> Lines<'j, 'a> {
    pub fn new(judge: &'j mut Judge<'a>, enough: usize) -> Self {
        Self {
            judge,
            path: Vec::new(),
            enough,
            is_joined: false,
            is_short: false,
            count_start: None,
            found: Vec::new(),
        }
    }

    fn is_done(&self) -> bool {
        self.judge.control.is_stopped() || !self.is_joined && self.found.len() >= self.enough
    }

    fn record(&mut self) {
        if self.is_done() {
            return;
        }
        self.judge
            .control
            .spend(size_of::<Step>() * self.path.len());
        match self.found.last_mut().filter(|_| self.is_joined) {
            Some(solution) => solution.lines.push(self.path.clone()),
            None => self.found.push(Solution {
                lines: vec![self.path.clone()],
                is_short: self.is_short,
            }),
        }
    }

    /// Makes one solution of all that `work` finds.
    fn joined(&mut self, work: &mut dyn FnMut(&mut Self)) {
        if self.is_joined {
            return work(self);
        }
        if !self.is_done() {
            self.found.push(Solution {
                lines: Vec::new(),
                is_short: self.is_short,
            });
            self.is_joined = true;
            work(self);
            self.is_joined = false;
            if self.judge.control.is_stopped()
                || self.found.last().is_some_and(|own| own.lines.is_empty())
            {
                self.found.pop();
            }
        }
    }

    fn after(&mut self, node: &dyn Node, work: &mut dyn FnMut(&mut Self)) -> bool {
        self.path.push(Step {
            starts_count: self.count_start == Some(self.path.len()),
            ..step(node)
        });
        work(self);
        self.path.pop();
        self.is_done()
    }

    /// Follows a tree that holds.
    pub fn follow(&mut self, tree: &Tree, node: &dyn Node) {
        match tree {
            Tree::Goal(aim) => {
                self.path
                    .last_mut()
                    .into_iter()
                    .for_each(|last| last.aim = Some(*aim));
                self.record();
                self.path
                    .last_mut()
                    .into_iter()
                    .for_each(|last| last.aim = None);
            }
            Tree::Not(_) => self.record(),
            Tree::And(operands) => self.joined(&mut |lines| {
                let told = operands
                    .iter()
                    .filter(|operand| !matches!(operand, Tree::Not(_)));
                if told.map(|operand| lines.follow(operand, node)).count() == 0 {
                    lines.record();
                }
            }),
            Tree::Or(operands) => self.forks(&operands[..], node),
            Tree::Branch(branch) if branch.is_silent => self.record(),
            Tree::Branch(branch) => {
                enter(branch, node, &mut |node| {
                    match branch.kind {
                        Kind::Attack => self.attacks(branch, node, branch.span()),
                        Kind::Defence => self.defences(branch, node, branch.span()),
                        _ => branch.lengths().for_each(|length| {
                            let (was_short, count_start) = (self.is_short, self.count_start);
                            if branch.most > 1 + u16::from(branch.kind == Kind::Help) {
                                self.count_start = Some(self.path.len());
                            }
                            self.is_short |= length < branch.most;
                            self.of_length(branch, node, length);
                            (self.is_short, self.count_start) = (was_short, count_start);
                        }),
                    }
                    true
                });
            }
        }
    }

    pub fn forks(&mut self, forks: &[Tree], node: &dyn Node) {
        for fork in forks {
            if self.judge.holds(fork, node) {
                self.follow(fork, node);
            }
        }
    }

    pub fn of_length(&mut self, branch: &Branch, node: &dyn Node, length: u16) {
        if length == 0 {
            before_start(branch, node, &mut |node| {
                self.forks(&branch.turns[branch.turn_at(1)].forks, node);
                true
            });
        } else if self.judge.has_line(branch, node, length) {
            self.moves(branch, node, 0, length);
        }
    }

    fn moves(&mut self, branch: &Branch, node: &dyn Node, turn: usize, left: u16) {
        for child in self.judge.children(&branch.turns[turn], node) {
            if self.through(branch, &*child, turn, left - 1) {
                break;
            }
        }
    }

    /// Follows a move of help or series play, if it leads anywhere. Tells whether that is enough.
    pub fn through(&mut self, branch: &Branch, node: &dyn Node, turn: usize, left: u16) -> bool {
        // Against a defender, as in any battle, only the quickest way counts.
        let is_battle = branch.kind == Kind::Series(Parry::Defender) && branch.least < branch.most;
        let is_detour = |judge: &mut Judge<'_>| {
            (0..left).any(|less| judge.leads_after(branch, node, turn, less))
        };
        if !self.judge.leads_after(branch, node, turn, left) || is_battle && is_detour(self.judge) {
            return self.is_done();
        }
        self.after(node, &mut |lines| match branch.kind {
            _ if left == 0 => lines.forks(&branch.turns[turn].forks, node),
            Kind::Series(_) if !node.is_check(node.turn()) => {
                lines.moves(branch, &*node.passing(), 0, left)
            }
            Kind::Series(Parry::Defender) => lines.joined(&mut |lines| {
                node.moves(&mut |parry| {
                    if let Some(end) = lines.judge.parry_end(branch, parry) {
                        return lines.after(parry, &mut |lines| lines.follow(end, parry));
                    }
                    let left = lines.judge.shortest(branch, parry, left);
                    left.is_some_and(|left| {
                        lines.after(parry, &mut |lines| lines.moves(branch, parry, 0, left))
                    })
                });
            }),
            Kind::Series(_) => {
                node.moves(&mut |parry| {
                    lines.judge.leads(branch, parry, 0, left)
                        && lines.after(parry, &mut |lines| lines.moves(branch, parry, 0, left))
                });
            }
            _ => lines.moves(branch, node, 1 - turn, left),
        })
    }

    fn attacks(&mut self, branch: &Branch, node: &dyn Node, span: Span) {
        let Some(length) = self.judge.length(branch, node, span) else {
            return;
        };
        let (turn, rest) = (&branch.turns[ATTACK], span.within(length).after_move());
        for child in self.judge.children(turn, node) {
            let child = &*child;
            if self.judge.wins_after(branch, child, rest) {
                self.after(child, &mut |lines| match lines.judge.fork(turn, child) {
                    Some(fork) if rest.least == 0 => lines.follow(fork, child),
                    _ => lines.defences(branch, child, rest),
                });
            }
        }
    }

    fn defences(&mut self, branch: &Branch, node: &dyn Node, rest: Span) {
        let turn = &branch.turns[DEFENCE];
        self.joined(&mut |lines| {
            for child in lines.judge.children(turn, node) {
                lines.after(
                    &*child,
                    &mut |lines| match lines.judge.fork(turn, &*child) {
                        Some(fork) => lines.follow(fork, &*child),
                        None => lines.attacks(branch, &*child, rest),
                    },
                );
            }
        });
    }
}
