//! The steps that are exits: those that give a counted check, and those that zero the clock.

use super::best::LaneScores;
use super::codes::Codes;
use super::ending::MenSet;
use super::exits::{Arrival, Exits};
use super::lanes::Lanes;
use super::line::each;
use super::links::Change;
use super::planes::Plane;
use super::steps::Step;
use crate::geometry::Transform;
use crate::objective::score::{Code, NONE, Score};
use crate::vector::with_vectors;
use mansuba_core::geometry::{SquareIndex, SquareSet};
use mansuba_core::prelude::*;
use mansuba_core::{Position, Result};

/// What it is worth to move into a position of a finished table.
pub(crate) type Probe<'a> = &'a (dyn Fn(&Position) -> Result<Score> + Sync);

impl Exits<'_> {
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
        let (line, ending, targets) = (self.line, self.line.ending, self.targets);
        for step in targets.steps_from(line, men) {
            let (man, to) = (step.man, step.jump.to);
            if ending.men[man].stages.zeroes(step.jump.from, to) {
                let lanes = lanes & targets.admitted(|plane| step.entering(ending, plane));
                let mut worths = self.worths(codes, step.node, step.transform);
                self.best.offer_each(lanes, true, &mut worths);
                self.note(man, to, lanes);
            }
        }
        for man in each(men & !ending.side(self.turn()).outer) {
            let node = ending.layout.node(line.number);
            let worths = self.worths(codes, node, Transform::NONE);
            for to in targets
                .admitted(|plane| ending.layout.get(plane, node))
                .squares()
            {
                if let (lanes, true) = self.lane_man_steps(man, lanes, to) {
                    self.best.offer(lanes, true, worths[to.index()]);
                    self.note(man, to, lanes);
                }
            }
        }
    }

    /// Those of a solved node, by the lanes that `transform` takes there.
    fn worths(&self, codes: &Codes, node: usize, transform: Transform) -> LaneScores {
        let (mut own, mut worths) = ([Code::default(); _], [NONE; _]);
        with_vectors!(self.best.vectors, |V| {
            codes.read::<V>(node, &mut own);
            (self.best.scoring).to_worths(self.targets.turn(), &own, &mut worths);
        });
        if transform != Transform::NONE && self.line.ending.lane.is_some() {
            let (there, geometry) = (worths, &self.line.ending.ground.geometry);
            for (worth, &image) in worths.iter_mut().zip(geometry.transformed(transform)) {
                *worth = there[usize::from(image)];
            }
        }
        worths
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
