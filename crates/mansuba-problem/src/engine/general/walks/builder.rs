//! Writes the [`Program`] of a walk from lines of squares.

use super::program::{END, LANDS, LONG, Label, Node, PASSANT, POUNCES, PREY, Program, TAKES};
use super::roam::Roam;
use crate::engine::general::plane::{Cell, Plane, times};
use mansuba_core::{Colour, Gait, Mode, Offset, Path};

/// A square of a line. A man passes a gate like any other square, but cannot stop there.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub cell: Cell,
    pub is_gate: bool,
}

pub(super) type Line = Vec<Stop>;

pub(super) const FAR: usize = usize::MAX;

/// How far a pawn may step from his first rank.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FirstRank {
    #[default]
    Stuck,
    Single,
    Triple,
}

pub(super) struct Builder {
    pub plane: Plane,
    pub from: Cell,
    pub side: Colour,
    pub first_rank: FirstRank,
    /// Only moves that go up the board (1) or down (-1) count, if this is not 0.
    pub heading: i8,
    program: Program,
    /// Each strand with a square on which it can take, and the squares that it looks at.
    aims: Vec<(Cell, Label, u64)>,
    /// Where the nodes of the next strand begin.
    fresh: usize,
}

pub(super) fn flags_of(mode: Mode) -> u8 {
    (u8::from(mode.moves()) * LANDS) | (u8::from(mode.captures()) * TAKES)
}

impl Builder {
    pub fn new(plane: Plane, from: Cell, side: Colour, first_rank: FirstRank) -> Self {
        Self {
            plane,
            from,
            side,
            first_rank,
            heading: 0,
            program: Program::default(),
            aims: Vec::new(),
            fresh: 0,
        }
    }

    pub fn finish(mut self) -> Program {
        self.aims.sort_unstable();
        self.aims.dedup();
        let mut program = self.program;
        program.bounds = (0..=self.plane.area())
            .map(|cell| self.aims.partition_point(|aim| aim.0.index() < cell) as u16)
            .collect();
        program.aimed = self.aims.iter().map(|aim| aim.1).collect();
        program.ways = self.aims.iter().map(|aim| aim.2).collect();
        program.targets |= Cell::set_of(self.aims.iter().map(|aim| aim.0));
        for node in &program.nodes {
            if node.flags & (LANDS | TAKES | POUNCES) != 0 {
                program.landings |= node.cell.bit();
            }
            program.looks |= node.cell.bit();
            program.hops |= node.if_full != END;
            program.pounces |= node.flags & POUNCES != 0;
        }
        let ends_in = |flag: u8| {
            let ends = program.nodes.iter().filter(|node| node.flags & flag != 0);
            let mut ends: Vec<Cell> = ends.map(|node| node.cell).collect();
            ends.sort_unstable();
            ends
        };
        program.repeats = ([LANDS, TAKES, POUNCES].map(ends_in).iter())
            .any(|ends| ends.windows(2).any(|pair| pair[0] == pair[1]));
        program
    }

    pub fn roam(&mut self, roam: Roam) {
        let program = &mut self.program;
        (
            program.targets,
            program.looks,
            program.landings,
            program.passes,
        ) = (!0, !0, !0, !0);
        program.roam = Some(roam);
    }

    pub fn node(&mut self, cell: Cell, flags: u8, if_empty: Label, if_full: Label) -> Label {
        let is_astray =
            self.heading != 0 && self.plane.offset(self.from, cell).ranks.signum() != self.heading;
        let flags = if is_astray { flags & PREY } else { flags };
        if flags == 0 && if_empty == END && if_full == END {
            return END;
        }
        self.program.nodes.push(Node {
            cell,
            flags,
            if_empty,
            if_full,
        });
        (self.program.nodes.len() - 1) as Label
    }

    /// Makes a strand of the nodes written since the last.
    pub fn strand(&mut self, start: Label) {
        if start != END {
            self.program.strands.push(start);
            let first = self.program.nodes[usize::from(start)];
            if first.flags & (LANDS | LONG) == LANDS && first.cell != self.from {
                self.program.leaps |= first.cell.bit();
            }
            let nodes = self.program.nodes[self.fresh..].iter();
            let way = Cell::set_of(nodes.clone().map(|node| node.cell));
            let aims = nodes
                .clone()
                .filter(|node| node.flags & (TAKES | PREY) != 0);
            if aims.clone().next().is_some() {
                let passed = nodes.filter(|node| !node.is_last() || node.flags & POUNCES != 0);
                self.program.passes |= Cell::set_of(passed.map(|node| node.cell));
            }
            self.aims.extend(aims.map(|node| (node.cell, start, way)));
        }
        self.fresh = self.program.nodes.len();
    }

    /// Follows steps from a square up to the edge; each tells whether it ends on a gate.
    pub fn trace(&self, from: Cell, steps: impl IntoIterator<Item = (Offset, bool)>) -> Line {
        let stops = steps.into_iter().scan(from, |at, (step, is_gate)| {
            *at = self.plane.step(*at, step)?;
            Some(Stop { cell: *at, is_gate })
        });
        stops.collect()
    }

    pub fn ray(&self, from: Cell, step: Offset, range: usize) -> Line {
        self.trace(from, std::iter::repeat_n((step, false), range))
    }

    /// Nodes that go along a line up to the first man.
    pub fn slide(&mut self, line: &[Stop], flags: u8) -> Label {
        line.iter().rev().fold(END, |next, stop| {
            self.node(stop.cell, if stop.is_gate { 0 } else { flags }, next, END)
        })
    }

    /// Nodes that go to the first man of a line, and on with what `beyond` writes for his place.
    pub fn seek(
        &mut self,
        line: &[Stop],
        mut beyond: impl FnMut(&mut Self, usize) -> Label,
    ) -> Label {
        (0..line.len()).rev().fold(END, |next, at| {
            let if_full = beyond(self, at);
            self.node(line[at].cell, 0, next, if_full)
        })
    }

    pub fn ride(&mut self, line: &[Stop], mode: Mode) {
        let start = self.slide(line, flags_of(mode));
        self.strand(start);
    }

    /// Passes `hurdles` men, the first within `approach` squares, and goes up to `beyond` more.
    pub fn hop(
        &mut self,
        line: &[Stop],
        hurdles: usize,
        [approach, beyond]: [usize; 2],
        mode: Mode,
    ) {
        // What follows from each place of the line, with ever more hurdles to come.
        let mut onward = vec![END; line.len() + 1];
        for at in (1..line.len()).rev() {
            let flags = if line[at].is_gate { 0 } else { flags_of(mode) };
            onward[at] = match beyond {
                FAR => self.node(line[at].cell, flags, onward[at + 1], END),
                _ => self.slide(&line[at..line.len().min(at + beyond)], flags_of(mode)),
            };
        }
        for left in (0..hurdles).rev() {
            let mut earlier = vec![END; line.len() + 1];
            let reach = if left == 0 { approach } else { FAR };
            for at in (left..line.len().min(reach)).rev() {
                earlier[at] = self.node(line[at].cell, 0, earlier[at + 1], onward[at + 1]);
            }
            onward = earlier;
        }
        self.strand(onward[0]);
    }

    /// Takes the first man of a line, and lands right behind him.
    pub fn pounce(&mut self, line: &[Stop], flags: u8) {
        let start = line.windows(2).rev().fold(END, |next, pair| {
            let landing = self.node(pair[1].cell, POUNCES, END, END);
            self.node(pair[0].cell, PREY | flags, next, landing)
        });
        self.strand(start);
    }

    pub fn gait(&mut self, gait: &Gait) {
        let range = |range: u8| if range == u8::MAX { FAR } else { range.into() };
        let step = gait.step.seen_by(self.side);
        let line = self.ray(self.from, step, FAR);
        match &gait.path {
            Path::Ride { range: far } => self.ride(&line[..line.len().min(range(*far))], gait.mode),
            Path::Lame { gates } => {
                let gate = |gate: &Offset| {
                    let cell = self.plane.step(self.from, gate.seen_by(self.side))?;
                    Some(Stop {
                        cell,
                        is_gate: true,
                    })
                };
                let way = gates.iter().map(gate).chain([line.first().copied()]);
                self.ride(
                    &way.collect::<Option<Line>>().unwrap_or_default(),
                    gait.mode,
                );
            }
            Path::Hop { approach, beyond } => {
                self.hop(&line, 1, [range(*approach), range(*beyond)], gait.mode);
            }
            Path::Kangaroo => self.hop(&line, 2, [FAR, 1], gait.mode),
            Path::Locust => self.pounce(&line, 0),
        }
    }

    /// How many squares a pawn may go who walks toward the enemy of `side`.
    pub fn stride(&self, side: Colour) -> i8 {
        match (self.plane.rank_for(side, self.from), self.first_rank) {
            (0, FirstRank::Stuck) => 0,
            (0, FirstRank::Triple) => 3,
            (1, _) if self.plane.ranks > 4 => 2,
            _ => 1,
        }
    }

    /// A gait of a pawn who walks toward the enemy of `side`.
    pub fn pawn_gait(&mut self, step: Offset, mode: Mode, side: Colour, takes_en_passant: bool) {
        let (step, stride) = (step.seen_by(side), self.stride(side));
        if mode.moves() {
            let start = (1..=stride).rev().fold(END, |next, length| {
                let flags = if length > 1 { LANDS | LONG } else { LANDS };
                let cell = self.plane.step(self.from, times(step, length));
                cell.map_or(END, |cell| self.node(cell, flags, next, END))
            });
            self.strand(start);
        }
        if mode.captures() && stride > 0 {
            let line = self.ray(self.from, step, 1);
            let start = self.slide(&line, TAKES | (u8::from(takes_en_passant) * PASSANT));
            self.strand(start);
        }
    }
}
