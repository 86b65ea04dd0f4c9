//! The nodes with one side to move, and which of their positions are legal.
//!
//! A node is a line, or its *twin* with a right to take en passant. Twins fill rows of their own,
//! after those of the lines.

use super::ending::GeneralEnding;
use super::jumps::Jump;
use super::lanes::Lanes;
use super::laws::Referee;
use super::line::{Line, each};
use super::planes::{Plane, combine};
use crate::parallel;
use mansuba_core::geometry::{SquareIndex, SquareSet};
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Monitor, Result};
use std::ops::Range;

/// The nodes that one thread takes at a time, where it works on one after another.
pub(super) const RUN: usize = 2048;

/// What a double step leaves behind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Trace {
    pub passed: SquareIndex,
    pub to: SquareIndex,
}

impl Trace {
    fn of(jump: &Jump) -> Option<Self> {
        let to = jump.to;
        jump.passed.map(|passed| Self { passed, to })
    }
}

pub(super) struct Nodes<'a> {
    pub ending: &'a GeneralEnding,
    pub referee: Referee,
    /// By their lines, ascending.
    twins: Vec<(usize, Trace)>,
    pub legal: Plane,
    /// Those with the king attacked, where a rule asks.
    pub checked: Option<Plane>,
    /// Whether a step that gives check stays in the table: it is neither forbidden nor counted.
    admits_checks: bool,
}

impl<'a> Nodes<'a> {
    pub fn new(ending: &'a GeneralEnding, turn: Colour, monitor: &Monitor) -> Result<Self> {
        let (layout, laws) = (ending.layout, ending.rules.laws());
        let mut nodes = Self {
            ending,
            referee: Referee::new(ending, turn),
            twins: twins(ending, turn)?,
            legal: Plane::empty(layout, 0)?,
            checked: None,
            admits_checks: laws.may_check && ending.armies.checks.is_none(),
        };
        let legal = nodes.plane_of(monitor, |line| nodes.referee.legal(line))?;
        if !nodes.admits_checks || laws.king_stands_in_check {
            let mut checked = nodes.plane_of(monitor, |line| line.king_attacked(turn))?;
            combine(&mut checked, &legal, |checked, legal| checked & legal);
            nodes.checked = Some(checked);
        }
        Ok(Self { legal, ..nodes })
    }

    pub fn turn(&self) -> Colour {
        self.referee.turn
    }

    pub fn rows(&self) -> usize {
        let layout = self.ending.layout;
        layout.rows + self.twins.len().div_ceil(layout.row_nodes)
    }

    pub fn twins(&self) -> Range<usize> {
        let first = self.ending.layout.rows * self.ending.layout.row_nodes;
        first..first + self.twins.len()
    }

    pub fn empty_plane(&self) -> Result<Plane> {
        Plane::empty(self.ending.layout, self.rows())
    }

    /// The positions that `lanes` picks from the line of each node.
    pub fn plane_of(
        &self,
        monitor: &Monitor,
        lanes: impl Fn(&Line<'_>) -> Lanes + Sync,
    ) -> Result<Plane> {
        let (layout, mut plane) = (self.ending.layout, self.empty_plane()?);
        let count = self.rows() * layout.row_nodes;
        parallel::each(plane.chunks_mut(layout.vectors(RUN)), |run, cells| {
            for node in run * RUN..count.min((run + 1) * RUN) {
                if let Some((line, _)) = self.get(node) {
                    layout.put(cells, node % RUN, lanes(&line));
                }
            }
            monitor.check()
        })?;
        Ok(plane)
    }

    /// `None` for the padding of a row.
    #[inline(always)]
    pub fn get(&self, node: usize) -> Option<(Line<'a>, Option<Trace>)> {
        let layout = self.ending.layout;
        let row = (node as u32 / layout.row_nodes as u32) as usize;
        let place = node - row * layout.row_nodes;
        let (line, trace) = match node.checked_sub(self.twins().start) {
            Some(n) => self.twins.get(n).map(|twin| (twin.0, Some(twin.1)))?,
            None if place < layout.row_lines => (row * layout.row_lines + place, None),
            None => return None,
        };
        Some((self.ending.line(line), trace))
    }

    /// The positions that no step enters, though they may be legal.
    pub fn barred(&self) -> Option<&Plane> {
        self.checked.as_ref().filter(|_| !self.admits_checks)
    }

    /// Of the positions that `pick` takes from a plane, those that a step may enter.
    pub fn admitted(&self, pick: impl Fn(&Plane) -> Lanes) -> Lanes {
        pick(&self.legal) & !self.barred().map_or(0, pick)
    }

    /// The twin that `jump` leads to, if it ends in `line` and may be answered en passant.
    #[inline(always)]
    pub fn twin_after(&self, line: usize, jump: &Jump) -> Option<usize> {
        let trace = Trace::of(jump)?;
        let first = self.twins.partition_point(|twin| twin.0 < line);
        let mut own = self.twins[first..].iter().take_while(|twin| twin.0 == line);
        Some(self.twins().start + first + own.position(|twin| twin.1 == trace)?)
    }
}

fn twins(ending: &GeneralEnding, turn: Colour) -> Result<Vec<(usize, Trace)>> {
    let (takers, passers) = (ending.side(turn).outer, ending.side(!turn).outer);
    let takers: Vec<_> = each(takers)
        .filter(|&man| ending.men[man].en_passant != 0)
        .collect();
    let passers: Vec<_> = each(passers)
        .filter(|&man| ending.men[man].leaves_traces())
        .collect();
    if takers.is_empty() || passers.is_empty() {
        return Ok(Vec::new());
    }
    let twins_of = |number| {
        let (line, mut twins) = (ending.line(number), Vec::new());
        let last_steps = |&man: &usize| {
            let jumps = ending.men[man].double_steps.iter();
            jumps.filter(move |jump| jump.to == line.squares[man])
        };
        for trace in passers.iter().flat_map(last_steps).filter_map(Trace::of) {
            let may_take = |&man: &usize| line.takes_en_passant(man, trace.passed) != 0;
            if takers.iter().any(may_take) && !twins.contains(&(number, trace)) {
                twins.push((number, trace));
            }
        }
        twins
    };
    let lines = ending.index.lines;
    let in_run = |n: usize| {
        let run = n * RUN..lines.min((n + 1) * RUN);
        Ok(run.flat_map(twins_of).collect::<Vec<_>>())
    };
    Ok(parallel::map(lines.div_ceil(RUN), in_run)?.concat())
}

impl Line<'_> {
    /// The lanes in which a man could take on the empty square `passed`, but not step there.
    pub fn takes_en_passant(&self, man: usize, passed: SquareIndex) -> Lanes {
        let (taker, from) = (&self.ending.men[man], self.squares[man]);
        if !taker.en_passant.has(passed) || self.occupied.has(passed) {
            return 0;
        }
        let reaches = |jumps| self.joins(jumps, from, passed);
        let steps = reaches(&taker.steps) | reaches(&taker.promoting_steps);
        self.lanes & self.vacating(Lanes::of(passed)) & reaches(&taker.captures) & !steps
    }
}
