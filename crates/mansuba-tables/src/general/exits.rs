//! The moves that leave a table or a stage: captures, promotions, counted checks and zeroing steps.

use super::best::BestExits;
use super::codes::Codes;
use super::ending::MenSet;
use super::lanes::Lanes;
use super::laws::Options;
use super::line::{Line, each};
use super::links::Change;
use super::nodes::{Nodes, Trace};
use super::planes::Plane;
use super::steps::Step;
use super::successors::{Capture, Successors};
use crate::geometry::Transform;
use crate::objective::score::{Code, NONE, Score};
use crate::vector::with_vectors;
use mansuba_core::geometry::{SquareIndex, SquareSet};
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Position, Result};

/// What it is worth to move into a position of a finished table.
pub(crate) type Probe<'a> = &'a (dyn Fn(&Position) -> Result<Score> + Sync);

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
struct Arrival {
    man: usize,
    to: SquareIndex,
    lanes: Lanes,
}

impl Exits<'_> {
    fn turn(&self) -> Colour {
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
        let (line, ending, mut removed) = (self.line, self.line.ending, capture.removed);
        let (blast, mut lanes) = (ending.ground.neighbours[arrival.to.index()], arrival.lanes);
        let mut lane_man = 0;
        for man in each(capture.exposed) {
            match line.squares[man] {
                SquareIndex::NONE => lane_man = 1 << man,
                square => removed |= MenSet::from(blast.has(square)) << man,
            }
        }
        if lane_man != 0 {
            let near = lanes & blast;
            self.arrive(
                Arrival {
                    lanes: near,
                    ..arrival
                },
                removed | lane_man,
            )?;
            lanes &= !near;
        }
        self.arrive(Arrival { lanes, ..arrival }, removed)
    }

    /// A move that removes some men, as it is and as each of its promotions.
    #[inline]
    fn arrive(&mut self, arrival: Arrival, removed: MenSet) -> Result<()> {
        let (ending, Arrival { man, to, .. }) = (self.line.ending, arrival);
        if arrival.lanes == 0 {
            return Ok(());
        }
        if removed != 0 && ending.men[man].stays.has(to) {
            self.follow(arrival, Change::new(removed, None), true)?;
        }
        if ending.men[man].promotes_on.has(to) {
            for letter in ending.promotions(man) {
                self.follow(arrival, Change::new(removed, Some((man, letter))), true)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn follow(&mut self, arrival: Arrival, change: Change, is_zeroing: bool) -> Result<()> {
        let (Arrival { man, to, lanes }, mut squares) = (arrival, self.line.squares);
        squares[man] = to;
        let legal = self
            .successors
            .follow((change, is_zeroing), &squares, lanes, self.best)?;
        self.note(man, to, legal);
        Ok(())
    }

    /// Notes that a move is legal in some lanes.
    fn note(&mut self, man: usize, to: SquareIndex, lanes: Lanes) {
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

    /// The steps that give check, where checks are counted.
    pub fn add_checks(&mut self, lanes: Lanes, probe: Probe<'_>) -> Result<()> {
        let (line, ending, targets) = (self.line, self.line.ending, self.targets);
        let Some(checked) = (targets.checked.as_ref()).filter(|_| ending.counts_checks()) else {
            return Ok(());
        };
        let side = ending.side(self.turn());
        for step in targets.steps_from(line, side.outer) {
            let (man, to) = (step.man, step.jump.to);
            let lanes = lanes & step.entering(ending, checked);
            if targets.twins().contains(&step.node) {
                self.add_checking_double_step(Step { lanes, ..step }, probe)?;
            } else if lanes != 0 {
                let is_zeroing = ending.men[man].stages.zeroes(step.jump.from, to);
                self.follow(Arrival { man, to, lanes }, Change::default(), is_zeroing)?;
            }
        }
        let node = ending.layout.node(line.number);
        for man in each(side.men & !side.outer) {
            for to in ending.layout.get(checked, node).squares() {
                let (lanes, is_zeroing) = self.lane_man_steps(man, lanes, to);
                self.follow(Arrival { man, to, lanes }, Change::default(), is_zeroing)?;
            }
        }
        Ok(())
    }

    /// Those of `lanes` from which the lane man steps to a square, and whether that zeroes. They
    /// are of one stage, so it does from all or from none.
    fn lane_man_steps(&self, man: usize, lanes: Lanes, to: SquareIndex) -> (Lanes, bool) {
        let man = &self.line.ending.men[man];
        let lanes = lanes & self.line.joins(&man.steps, SquareIndex::NONE, to);
        (lanes, lanes != 0 && man.stages.zeroes(lanes.first(), to))
    }

    /// No table keeps a right to take en passant, so these few positions are probed one by one.
    fn add_checking_double_step(&mut self, step: Step<'_>, probe: Probe<'_>) -> Result<()> {
        let (line, ending) = (self.line, self.line.ending);
        let board = ending.ground.geometry.board;
        let [from, to] = [step.jump.from, step.jump.to].map(|at| board.square_at(at.index()));
        for lane in step.lanes.squares() {
            let position = ending.position(&line.placement(lane), self.turn(), false)?;
            let is_it = |played: &mansuba_core::Move| (played.from(), played.to()) == (from, to);
            if let Some(played) = position.legal_moves().into_iter().find(is_it) {
                let worth = probe(&position.play(played))?;
                self.best
                    .offer(Lanes::of(lane), position.zeroes(played), worth);
                self.note(step.man, step.jump.to, Lanes::of(lane));
            }
        }
        Ok(())
    }

    /// The steps of `men` into an earlier stage, which has `codes`.
    pub fn add_zeroing_steps(&mut self, lanes: Lanes, men: MenSet, codes: &Codes) {
        if men == 0 {
            return;
        }
        let (line, ending, targets) = (self.line, self.line.ending, self.targets);
        let (scoring, vectors) = (self.best.scoring, self.best.vectors);
        let worths_of = |node| {
            let (mut own, mut worths) = ([Code::default(); _], [NONE; Lanes::CAPACITY]);
            with_vectors!(vectors, |V| {
                codes.read::<V>(node, &mut own);
                scoring.to_worths(targets.turn(), &own, &mut worths);
            });
            worths
        };
        for step in targets.steps_from(line, men) {
            if (ending.men[step.man].stages).zeroes(step.jump.from, step.jump.to) {
                let barred = targets.barred().map(|plane| step.entering(ending, plane));
                let lanes = lanes & step.entering(ending, &targets.legal) & !barred.unwrap_or(0);
                let mut worths = worths_of(step.node);
                if step.transform != Transform::NONE && ending.lane.is_some() {
                    let (there, images) =
                        (worths, ending.ground.geometry.transformed(step.transform));
                    for (worth, &image) in worths.iter_mut().zip(images) {
                        *worth = there[usize::from(image)];
                    }
                }
                self.best.offer_each(lanes, true, &mut worths);
                self.note(step.man, step.jump.to, lanes);
            }
        }
        for man in each(men & !ending.side(self.turn()).outer) {
            let node = ending.layout.node(line.number);
            let (get, worths) = (
                |plane: &Plane| ending.layout.get(plane, node),
                worths_of(node),
            );
            for to in (get(&targets.legal) & !targets.barred().map_or(0, get)).squares() {
                if let (lanes, true) = self.lane_man_steps(man, lanes, to) {
                    self.best.offer(lanes, true, worths[to.index()]);
                    self.note(man, to, lanes);
                }
            }
        }
    }

    /// Notes the king's steps into `safe`, where one onto a goal square is a last reply.
    pub fn note_last_replies(&mut self, lanes: Lanes, safe: &Plane) {
        let (line, ending, targets) = (self.line, self.line.ending, self.targets);
        let goal = ending.rules.laws().goal.as_ref();
        let king = ending.side(self.turn()).king;
        if let Some(king) = king.filter(|_| goal.is_some_and(|goal| goal.last_reply)) {
            for step in targets.steps_from(line, 1 << king) {
                self.note(king, step.jump.to, lanes & step.entering(ending, safe));
            }
        }
    }
}
