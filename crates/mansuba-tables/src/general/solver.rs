//! The retrograde loop of the general generator. Both sides' wins are found together.

use super::codes::Codes;
use super::ending::GeneralEnding;
use super::exit_steps::Probe;
use super::nodes::Nodes;
use super::planes::Plane;
use super::prepare::Preparation;
use super::sets::{Sets, Values};
use super::settle::Settlement;
use super::successors::Successors;
use super::sweep::Sweep;
use super::variant::Variant;
use crate::objective::score::{MOST_PLIES, Ply};
use crate::objective::{Tally, help::Lines};
use crate::vector::Vector;
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Error, Monitor, Result};

/// The values of the positions with one side to move.
pub(super) struct Solved {
    pub legal: Plane,
    pub values: Values,
}

pub(super) struct Solver<'a> {
    pub variant: &'a Variant,
    pub ending: &'a GeneralEnding,
    pub probe: Probe<'a>,
    pub monitor: &'a Monitor,
    pub task: &'a str,
}

/// A side's own item of a pair, and the other side's.
fn own_and_other<T>([white, black]: &mut [T; 2], turn: Colour) -> (&mut T, &T) {
    match turn {
        Colour::White => (white, black),
        Colour::Black => (black, white),
    }
}

impl Solver<'_> {
    pub fn solve(&self, successors: [Successors; 2]) -> Result<[Solved; 2]> {
        let nodes = |turn| Nodes::new(self.ending, turn, self.monitor);
        let (white, black) = (nodes(Colour::White)?, nodes(Colour::Black)?);
        let sweeps = [
            Sweep::new(&white, &black, self.variant.vectors)?,
            Sweep::new(&black, &white, self.variant.vectors)?,
        ];
        let mut values = [&white, &black].map(|nodes| Values {
            codes: Codes::new(self.ending.layout, nodes.rows()),
            tally: Tally::default(),
        });
        let last = self.ending.stages() - 1;
        for stage in 0..last {
            let sets = self.prepare(stage, &sweeps, &successors, &values)?;
            self.run_plies(stage, &sweeps, sets, &mut values)?;
        }
        let sets = self.prepare(last, &sweeps, &successors, &values)?;
        // Their pages make room for the codes.
        drop(successors);
        self.run_plies(last, &sweeps, sets, &mut values)?;
        drop(sweeps);
        let [of_white, of_black] = values;
        Ok([self.finish(white, of_white), self.finish(black, of_black)])
    }

    fn prepare(
        &self,
        stage: usize,
        sweeps: &[Sweep<'_>; 2],
        successors: &[Successors; 2],
        values: &[Values; 2],
    ) -> Result<[Sets; 2]> {
        let sets = |nodes: &Nodes<'_>| {
            let in_stage = || nodes.plane_of(self.monitor, |line| line.in_stage(stage));
            Sets::new(
                nodes,
                (self.ending.stages() > 1).then(in_stage).transpose()?,
            )
        };
        let mut sets = [sets(sweeps[0].origins)?, sets(sweeps[1].origins)?];
        for turn in Colour::BOTH {
            let (own, other) = own_and_other(&mut sets, turn);
            let preparation = Preparation {
                sweep: &sweeps[turn as usize],
                successors: &successors[turn as usize],
                safe: &other.safe.plane,
                codes: &values[!turn as usize].codes,
                scoring: self.variant.scoring,
                probe: self.probe,
                monitor: self.monitor,
            };
            preparation.run(own)?;
        }
        Ok(sets)
    }

    fn run_plies(
        &self,
        stage: usize,
        sweeps: &[Sweep<'_>; 2],
        mut sets: [Sets; 2],
        values: &mut [Values; 2],
    ) -> Result<()> {
        let (scoring, mut ply) = (self.variant.scoring, Ply(0));
        while sets.iter().any(|sets| sets.has_work(ply)) {
            let done = stage as f64 + 1.0 - 0.7 * 0.95_f64.powi(ply.0.into());
            self.monitor
                .report(self.task, done / self.ending.stages() as f64);
            self.monitor.check()?;
            if ply > MOST_PLIES {
                let cause = format!("a distance is over {} plies", MOST_PLIES.0);
                return Err(Error::limit(cause));
            }
            for turn in Colour::BOTH {
                let (own, other) = own_and_other(&mut sets, turn);
                let settlement = Settlement {
                    sweep: &sweeps[turn as usize],
                    ply,
                    code: scoring.code(ply, Lines::One),
                    target: [&other.safe, &other.lost][usize::from(ply.is_odd())],
                    monitor: self.monitor,
                };
                settlement.run(own, &mut values[turn as usize])?;
            }
            // A win leaves `safe` just before the ply of the losses that it causes.
            if ply.is_odd() == (scoring.loss_lag() == 1) {
                for sets in &mut sets {
                    sets.withdraw_wins(self.ending.layout)?;
                }
            }
            ply = ply + 1;
        }
        Ok(())
    }

    fn finish(&self, nodes: Nodes<'_>, mut values: Values) -> Solved {
        let (ending, legal) = (self.ending, nodes.legal);
        for row in 0..ending.layout.rows {
            let cells = legal[ending.layout.row(row)].iter();
            let positions: u64 = cells.map(|cell| cell.count_ones()).sum();
            values.tally.legal += ending.row_weight(row) * positions;
        }
        values.tally.divide(ending.orders);
        Solved { legal, values }
    }
}
