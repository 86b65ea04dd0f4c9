//! A man's gaits compiled for one board: as lists of jumps, and as shifts of whole sets.

use super::jumps::Jump;
use super::lanes::{Lanes, LineSets};
use crate::geometry::{Geometry, shapes};
use mansuba_core::geometry::{SquareIndex, SquareSet};
use mansuba_core::{Colour, Gait, Offset, Path};

/// A gait, with the squares on which a man has it.
pub(super) struct PlacedGait<'a> {
    pub gait: &'a Gait,
    pub from: Lanes,
    pub passed: Option<Offset>,
}

impl PlacedGait<'_> {
    pub fn jumps(&self, geometry: &Geometry, colour: Colour) -> Vec<Jump> {
        let shapes = shapes(geometry, self.gait, colour);
        let mut jumps = Vec::new();
        for from in self.from.squares() {
            let at = |by| Some(SquareIndex(geometry.step(from.index(), by)? as u16));
            jumps.extend(shapes.iter().filter_map(|shape| {
                let mut gates = shape.gates.iter();
                Some(Jump {
                    gates: gates.try_fold(0, |all, &gate| Some(all | Lanes::of(at(gate)?)))?,
                    from,
                    to: at(shape.to).filter(|&to| to != from)?,
                    hurdle: shape.hurdle.and_then(at),
                    passed: self.passed.and_then(|by| at(by.seen_by(colour))),
                })
            }));
        }
        jumps
    }
}

/// Brings each square of a set to the square from which one step leads there.
struct StepBack {
    distance: i16,
    starts: Lanes,
    /// The most such steps in a row that the board has room for.
    most: u8,
}

impl StepBack {
    fn new(geometry: &Geometry, step: Offset) -> Self {
        let starts = (0..geometry.area).filter(|&from| geometry.step(from, step).is_some());
        let (files, ranks) = (geometry.board.files(), geometry.board.ranks());
        let room = |length: u8, by: i8| (length - 1).checked_div(by.unsigned_abs());
        let rooms = [room(files, step.files), room(ranks, step.ranks)];
        Self {
            distance: -(i16::from(step.ranks) * i16::from(files) + i16::from(step.files)),
            starts: Lanes::gather(starts.map(|from| SquareIndex(from as u16))),
            most: rooms.into_iter().flatten().min().unwrap_or(0),
        }
    }

    #[inline(always)]
    fn of<S: LineSets>(&self, targets: S) -> S {
        targets.moved_by(self.distance).and(S::all(self.starts))
    }

    /// The squares from which up to `steps` steps over empty ones end on a target.
    #[inline(always)]
    fn ride<S: LineSets>(&self, mut targets: S, occupied: S, steps: u8) -> S {
        let mut starts = S::all(0);
        for _ in 0..steps.min(self.most) {
            targets = self.of(targets);
            starts = starts.or(targets);
            targets = targets.minus(occupied);
        }
        starts
    }
}

/// A gait that moves the lane man on all his squares at once.
pub(super) struct Fill {
    step: StepBack,
    gates: Vec<StepBack>,
    path: Path,
    from: Lanes,
}

impl Fill {
    pub fn new(geometry: &Geometry, placed: &PlacedGait<'_>, colour: Colour) -> Self {
        let back = |step: &Offset| StepBack::new(geometry, step.seen_by(colour));
        Self {
            step: back(&placed.gait.step),
            gates: match &placed.gait.path {
                Path::Lame { gates } => gates.iter().map(back).collect(),
                _ => Vec::new(),
            },
            path: placed.gait.path.clone(),
            from: placed.from,
        }
    }

    /// The squares from which the gait reaches one of `targets`.
    #[inline(always)]
    pub fn before<S: LineSets>(&self, targets: S, occupied: S) -> S {
        let step = &self.step;
        let mut starts = match self.path {
            Path::Ride { range } => step.ride(targets, occupied, range),
            Path::Hop { approach, beyond } => {
                let hurdles = step.ride(targets, occupied, beyond).and(occupied);
                step.ride(hurdles, occupied, approach)
            }
            _ => step.of(targets),
        };
        for gate in &self.gates {
            starts = starts.and(gate.of(S::all(Lanes::FULL).minus(occupied)));
        }
        starts.and(S::all(self.from))
    }
}
