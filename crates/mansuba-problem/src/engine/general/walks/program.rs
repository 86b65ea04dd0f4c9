//! A walk from one square, compiled to a branching program.
//!
//! A node looks at one square and jumps by whether that is empty. A strand is a start node; it
//! covers one line of the walk. Moves run every strand, and a test for an attack runs only those
//! that can take on its square.

use super::roam::Roam;
use crate::engine::general::{Cell, Kind, Man, Special, State, Step};
use mansuba_core::{Colour, Mode};

/// The place of a node in its program.
pub(super) type Label = u16;
pub(super) const END: Label = Label::MAX;

/// The man may stop here if the square is empty.
pub(super) const LANDS: u8 = 1;
/// He may take an enemy here.
pub(super) const TAKES: u8 = 2;
/// An enemy here is taken by a later node's [`POUNCES`].
pub(super) const PREY: u8 = 4;
/// He may stop here if the square is empty, and takes the last man whom he passed.
pub(super) const POUNCES: u8 = 8;
/// With [`LANDS`]: it is a pawn's long step.
pub(super) const LONG: u8 = 16;
/// He may take en passant here.
pub(super) const PASSANT: u8 = 32;

/// Only an enemy serves as a hurdle here.
pub(super) const FOE: u8 = 64;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub cell: Cell,
    pub flags: u8,
    pub if_empty: Label,
    pub if_full: Label,
}

impl Node {
    pub fn is_last(&self) -> bool {
        self.if_empty == END && self.if_full == END
    }

    /// What follows if `man` or a hole is on its square.
    #[inline(always)]
    fn past(&self, man: Man, side: Colour) -> Label {
        let serves = if self.flags & FOE == 0 {
            man.is_man()
        } else {
            man.is_of(!side)
        };
        if serves { self.if_full } else { END }
    }
}

#[derive(Default)]
pub(crate) struct Program {
    /// The squares on which he might take. Like the next four, they are [bits](Cell::bit).
    pub targets: u64,
    /// All that he may look at.
    pub looks: u64,
    /// Where a step might end.
    pub landings: u64,
    /// Where he can go whenever that square is empty.
    pub leaps: u64,
    /// The squares that have a say in whether he attacks another.
    pub passes: u64,
    /// Whether he goes on past a man.
    pub hops: bool,
    /// Whether he takes beside the square on which he lands.
    pub pounces: bool,
    pub(super) nodes: Vec<Node>,
    pub(super) strands: Vec<Label>,
    /// The strands that can take on each square are `aimed[bounds[square]..bounds[square + 1]]`.
    pub(super) bounds: Vec<u16>,
    pub(super) aimed: Vec<Label>,
    /// For each of those, a bit for each square that it looks at, modulo 64.
    pub(super) ways: Vec<u64>,
    /// Whether two strands may give the same move.
    pub repeats: bool,
    pub(super) roam: Option<Roam>,
}

/// A man about to use a walk from `start`, where he must stand.
#[derive(Clone, Copy)]
pub(crate) struct Walker {
    pub from: Cell,
    pub start: Cell,
    pub walk: Kind,
    pub side: Colour,
    pub mode: Mode,
}

impl Walker {
    #[inline(always)]
    pub(super) fn step(&self, to: Cell, victim: Cell, via: Cell, special: Special) -> Step {
        Step {
            from: self.from,
            start: self.start,
            to,
            victim,
            via,
            walk: self.walk,
            special,
            prelude: 0,
        }
    }
}

impl Program {
    /// False if he can never take on `target`.
    #[inline(always)]
    pub fn might_take(&self, target: Cell) -> bool {
        target.is_in(self.targets)
    }

    /// A bit for each square, modulo 64, that has a say in whether he attacks `target`.
    pub fn way_to(&self, target: Cell) -> u64 {
        if self.roam.is_some() {
            return !0;
        }
        let [first, end] = [0, 1].map(|at| usize::from(self.bounds[target.index() + at]));
        self.ways[first..end].iter().fold(0, |all, way| all | way)
    }

    /// Hands over every step. `is_prey` tells whom he may take.
    #[inline]
    pub fn run(
        &self,
        state: &State,
        walker: &Walker,
        is_prey: impl Fn(Man) -> bool,
        mut found: impl FnMut(Step),
    ) {
        let allowed = match walker.mode {
            Mode::Either => !0,
            Mode::Quiet => LANDS | LONG,
            Mode::Capture => !LANDS,
        };
        if let Some(roam) = &self.roam {
            return roam.run(state, walker.start, Cell::NONE, &mut |to| {
                if state.is_empty(to) && allowed & LANDS != 0 {
                    found(walker.step(to, Cell::NONE, Cell::NONE, Special::None));
                } else if is_prey(state.at(to)) && allowed & TAKES != 0 {
                    found(walker.step(to, to, Cell::NONE, Special::None));
                }
            });
        }
        for &strand in &self.strands {
            let (mut label, mut hurdle) = (strand, Cell::NONE);
            while let Some(node) = self.nodes.get(usize::from(label)) {
                let (to, flags) = (node.cell, node.flags & allowed);
                let man = state.at(to);
                if !man.is_none() {
                    if flags & TAKES != 0 && is_prey(man) && to != walker.start {
                        found(walker.step(to, to, hurdle, Special::None));
                    }
                    label = node.past(man, walker.side);
                    hurdle = to;
                    continue;
                }
                label = node.if_empty;
                if flags & LANDS != 0 {
                    let long = [Special::None, Special::LongStep][usize::from(flags & LONG != 0)];
                    found(walker.step(to, Cell::NONE, hurdle, long));
                } else if flags & POUNCES != 0 {
                    if is_prey(state.at(hurdle)) && hurdle != walker.start {
                        found(walker.step(to, hurdle, Cell::NONE, Special::None));
                    }
                } else if flags & PASSANT != 0 && state.passage.passed.contains(&to) {
                    let other = state
                        .passage
                        .other
                        .get()
                        .filter(|_| to == state.passage.passed[1]);
                    let passer = other.unwrap_or(state.passage.passer);
                    if walker.side == state.turn
                        && state.at(passer).is_of(!walker.side)
                        && passer != walker.start
                    {
                        // A locust lands behind the square on which he takes.
                        let landing = self.nodes.get(usize::from(node.if_full));
                        let to = landing.map_or(to, |behind| behind.cell);
                        if state.is_empty(to) {
                            found(walker.step(to, passer, Cell::NONE, Special::EnPassant));
                        }
                    }
                }
            }
        }
    }

    /// Whether a step has a way on which each square passes `fits`, which is told if it is a hurdle.
    pub fn has_way(&self, state: &State, step: &Step, fits: impl Fn(Cell, bool) -> bool) -> bool {
        let follows = |&strand: &Label| {
            let mut label = strand;
            while let Some(node) = self.nodes.get(usize::from(label)) {
                if node.cell == step.to && node.flags & (LANDS | TAKES | POUNCES) != 0 {
                    return true;
                }
                let is_hurdle = !state.is_empty(node.cell) || node.cell == step.victim;
                label = if is_hurdle {
                    node.if_full
                } else {
                    node.if_empty
                };
                if label != END && !fits(node.cell, is_hurdle) {
                    return false;
                }
            }
            false
        };
        self.roam.is_some() || self.strands.iter().any(follows)
    }

    /// Whether `accept` takes one of the steps that would capture an enemy on `target`.
    #[inline]
    pub fn attacks(
        &self,
        state: &State,
        walker: &Walker,
        target: Cell,
        mut accept: impl FnMut(Step) -> bool,
    ) -> bool {
        if let Some(roam) = &self.roam {
            let mut is_reached = false;
            roam.run(state, walker.start, target, &mut |to| {
                is_reached |= to == target
            });
            return is_reached && accept(walker.step(target, target, Cell::NONE, Special::None));
        }
        let [first, end] = [0, 1].map(|at| usize::from(self.bounds[target.index() + at]));
        for &strand in &self.aimed[first..end] {
            let (mut label, mut hurdle) = (strand, Cell::NONE);
            while let Some(node) = self.nodes.get(usize::from(label)) {
                let (to, man) = (node.cell, state.at(node.cell));
                if to == target {
                    if node.flags & TAKES != 0 && accept(walker.step(to, to, hurdle, Special::None))
                    {
                        return true;
                    }
                    (label, hurdle) = (node.if_full, to);
                } else if man.is_none() {
                    if node.flags & POUNCES != 0
                        && hurdle == target
                        && accept(walker.step(to, target, Cell::NONE, Special::None))
                    {
                        return true;
                    }
                    label = node.if_empty;
                } else {
                    (label, hurdle) = (node.past(man, walker.side), to);
                }
            }
        }
        false
    }
}
