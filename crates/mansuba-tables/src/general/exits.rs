//! The moves that leave a table by changing its men: captures and promotions.

use super::best::BestExits;
use super::ending::MenSet;
use super::lanes::Lanes;
use super::laws::Options;
use super::line::{Line, each};
use super::links::Change;
use super::nodes::{Nodes, Trace};
use super::successors::{Capture, Successors};
use mansuba_core::geometry::{SquareIndex, SquareSet};
use mansuba_core::{Colour, Result};

/// Finds the exits of one node.
pub(super) struct Exits<'a> {
    pub line: &'a Line<'a>,
    /// The nodes of the other side to move.
    pub targets: &'a Nodes<'a>,
    pub successors: &'a Successors,
    pub best: &'a mut BestExits,
    pub options: Options,
}

/// A move of one man, in some lanes.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub man: usize,
    pub to: SquareIndex,
    pub lanes: Lanes,
}

impl Exits<'_> {
    pub fn turn(&self) -> Colour {
        !self.targets.turn()
    }

    pub fn add_captures(&mut self, lanes: Lanes, trace: Option<Trace>) -> Result<()> {
        let (line, ending) = (self.line, self.line.ending);
        let enemies = ending.side(!self.turn()).men;
        for capture @ &Capture { man, victim, .. } in &self.successors.captures {
            let (from, to) = (line.squares[man], line.squares[victim]);
            if let Some(Trace { passed: to, .. }) = trace.filter(|trace| trace.to == to)
                && from != SquareIndex::NONE
            {
                let lanes = lanes & line.takes_en_passant(man, to);
                self.capture(Arrival { man, to, lanes }, capture)?;
            }
            let mut lanes = lanes & line.joins(&ending.men[man].captures, from, to);
            if lanes == 0 {
                continue;
            }
            if ending.stands_in_check(man) {
                lanes &= !line.attacked(man, enemies & !(1 << victim));
            }
            if to != SquareIndex::NONE {
                self.capture(Arrival { man, to, lanes }, capture)?;
                continue;
            }
            for to in lanes.squares() {
                let lanes = Lanes::of(to);
                self.capture(Arrival { man, to, lanes }, capture)?;
            }
        }
        self.options.captures = self.options.moves;
        Ok(())
    }

    #[inline(always)]
    fn capture(&mut self, arrival: Arrival, capture: &Capture) -> Result<()> {
        let (line, ending, mut taken) = (self.line, self.line.ending, 1 << capture.victim);
        let (blast, mut lanes) = (ending.ground.neighbours[arrival.to.index()], arrival.lanes);
        let mut lane_man = 0;
        for man in each(capture.exposed) {
            match line.squares[man] {
                SquareIndex::NONE => lane_man = 1 << man,
                square => taken |= MenSet::from(blast.has(square)) << man,
            }
        }
        if lane_man != 0 {
            let near = lanes & blast;
            self.arrive(
                Arrival {
                    lanes: near,
                    ..arrival
                },
                taken | lane_man,
            )?;
            lanes &= !near;
        }
        self.arrive(Arrival { lanes, ..arrival }, taken)
    }

    /// A move that takes some men, as it is and as each of its promotions.
    #[inline]
    fn arrive(&mut self, arrival: Arrival, taken: MenSet) -> Result<()> {
        let (ending, Arrival { man, to, .. }) = (self.line.ending, arrival);
        if arrival.lanes == 0 {
            return Ok(());
        }
        if taken != 0 && ending.men[man].stays.has(to) {
            self.follow(arrival, ending.change(man, taken, None), true)?;
        }
        if ending.men[man].promotes_on.has(to) {
            for letter in ending.promotions(man) {
                self.follow(arrival, ending.change(man, taken, Some(letter)), true)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn follow(&mut self, arrival: Arrival, change: Change, is_zeroing: bool) -> Result<()> {
        let (Arrival { man, to, lanes }, mut squares) = (arrival, self.line.squares);
        squares[man] = to;
        let legal = self
            .successors
            .follow(change, is_zeroing, &squares, lanes, self.best)?;
        self.note(man, to, legal);
        Ok(())
    }

    /// Notes that a move is legal in some lanes.
    pub fn note(&mut self, man: usize, to: SquareIndex, lanes: Lanes) {
        let ending = self.line.ending;
        let arrives = ending.side(self.turn()).king == Some(man) && ending.men[man].goal.has(to);
        self.options.moves |= lanes;
        self.options.arrives |= lanes.when(arrives);
    }

    /// The promotions that take nothing.
    pub fn add_promotions(&mut self, lanes: Lanes) -> Result<()> {
        let (line, ending) = (self.line, self.line.ending);
        for man in each(ending.side(self.turn()).outer) {
            for jump in ending.men[man].promoting_steps.from(line.squares[man]) {
                let to = jump.to;
                let lanes = lanes & line.allows(jump) & line.vacating(Lanes::of(to));
                if lanes != 0 && !line.occupied.has(to) {
                    self.arrive(Arrival { man, to, lanes }, 0)?;
                }
            }
        }
        Ok(())
    }
}
