//! Before the first ply: finds the exits and the finished games, and so which positions are open.

use super::best::BestExits;
use super::codes::Codes;
use super::events::{EventRun, Events};
use super::exit_steps::Probe;
use super::exits::Exits;
use super::laws::{Options, score_of};
use super::nodes::RUN;
use super::planes::{CELL, Plane, has_any};
use super::sets::Sets;
use super::successors::Successors;
use super::sweep::{Asked, Sweep, Target};
use crate::objective::Scoring;
use crate::parallel;
use crate::vector::Words;
use mansuba_core::geometry::SquareSet;
use mansuba_core::prelude::*;
use mansuba_core::{Monitor, Result, Verdict};

/// For one side to move.
pub(super) struct Preparation<'a> {
    pub sweep: &'a Sweep<'a>,
    pub successors: &'a Successors,
    /// Of the other side to move: what a step may enter, and the codes of the earlier stages.
    pub safe: &'a Plane,
    pub codes: &'a Codes,
    pub scoring: Scoring,
    pub probe: Probe<'a>,
    pub monitor: &'a Monitor,
}

impl Preparation<'_> {
    pub fn run(&self, sets: &mut Sets) -> Result<()> {
        let layout = self.sweep.origins.ending.layout;
        // Until a node's exits are known, `held` has its positions without a step.
        self.find_stuck(&sets.open, &mut sets.held)?;
        let length = layout.vectors(RUN);
        let mut runs = Vec::new();
        runs.resize_with(sets.open.len().div_ceil(length), EventRun::default);
        let cells = (sets.open.chunks_mut(length)).zip(sets.held.chunks_mut(length));
        parallel::each(cells.zip(&mut runs), |n, ((open, held), events)| {
            *events = self.find_exits(n * RUN, open, held)?;
            self.monitor.check()
        })?;
        sets.events = Events::new(runs);
        sets.open_rows = sets
            .open
            .chunks(layout.rows_length(1))
            .map(has_any)
            .collect();
        Ok(())
    }

    fn find_stuck(&self, legal: &Plane, stuck: &mut Plane) -> Result<()> {
        let layout = self.sweep.origins.ending.layout;
        let (rows, length) = (layout.shard_rows(), layout.rows_length(1));
        let shards = stuck.chunks_mut(rows * length);
        parallel::each(shards.zip(legal.chunks(rows * length)), |n, shard| {
            let (first_row, (cells, legal)) = (n * rows, shard);
            cells.copy_from_slice(legal);
            let rows = (first_row..).zip(legal.chunks(length));
            let rows = rows.filter_map(|(row, cells)| has_any(cells).then_some(row));
            let asked = Asked {
                first_row,
                cells,
                rows: &Vec::from_iter(rows),
            };
            let target = Target {
                plane: self.safe,
                only_rows: None,
            };
            self.sweep.remove_before(asked, target);
            self.monitor.check()
        })
    }

    fn find_exits(&self, first: usize, open: &mut [Words], held: &mut [Words]) -> Result<EventRun> {
        let (nodes, layout) = (self.sweep.origins, self.sweep.origins.ending.layout);
        let mut best = BestExits::new(self.scoring, self.sweep.vectors, nodes.turn());
        let mut events = EventRun::default();
        let laws = nodes.ending.rules.laws();
        let zeroing_men = nodes.ending.zeroing_men() & nodes.ending.side(nodes.turn()).men;
        for place in 0..open.len() / layout.words * CELL {
            let (node, legal) = (first + place, layout.get(open, place));
            let Some((line, trace)) = (legal != 0).then(|| nodes.get(node)).flatten() else {
                continue;
            };
            best.clear();
            let mut exits = Exits {
                line: &line,
                targets: self.sweep.targets,
                successors: self.successors,
                best: &mut best,
                options: Options::default(),
            };
            exits.add_captures(legal, trace)?;
            let unforced = legal & !exits.options.captures.when(laws.must_capture);
            exits.add_promotions(unforced)?;
            exits.add_checks(unforced, self.probe)?;
            exits.add_zeroing_steps(unforced, zeroing_men, self.codes);
            exits.note_last_replies(unforced, self.safe);
            let stepping = unforced & !layout.get(held, place);
            exits.options.moves |= stepping;

            let ends = nodes.referee.ends(&line, legal, exits.options);
            let (choosing, cornered) = (stepping & !ends.all(), legal & !stepping & !ends.all());
            layout.put(open, place, choosing);
            layout.put(held, place, best.lanes());
            for end in [Verdict::Loss, Verdict::Win] {
                events.add(node, score_of(end), ends.with(end), true);
            }
            best.each_score(cornered | choosing, |score, lanes| {
                events.add(node, score, lanes & cornered, true);
                events.add(node, score, lanes & choosing, false);
            });
        }
        Ok(events.sorted())
    }
}
