//! One ply for one side to move.
//!
//! An odd ply wins the open positions that have a step into a loss. An even ply loses those that
//! no exit holds, and that have no step into `safe`. Both ask only the rows that an event falls on,
//! or from which a step reaches a change. A shard writes only to itself.

use super::events::{Event, Events};
use super::lanes::Lanes;
use super::planes::{Layout, MOST_SHARD_ROWS, Plane, combine, has_any};
use super::sets::{Changing, Sets, Values};
use super::sweep::{Asked, Sweep, Target};
use crate::objective::Example;
use crate::objective::score::{Code, Ply};
use crate::parallel;
use crate::vector::{Vector, Words, with_vectors};
use mansuba_core::geometry::SquareSet;
use mansuba_core::prelude::*;
use mansuba_core::{Monitor, Result};
use smallvec::SmallVec;
use std::ops::Range;

pub(super) struct Settlement<'a> {
    pub sweep: &'a Sweep<'a>,
    pub ply: Ply,
    pub code: Code,
    /// The other side's losses at an odd ply, and his safe positions at an even one.
    pub target: &'a Changing,
    pub monitor: &'a Monitor,
}

/// A run of rows, with its part of each set.
struct Shard<'a> {
    rows: Range<usize>,
    open: &'a mut [Words],
    held: &'a mut [Words],
    /// The wins or the losses, and the rows in which they change.
    decided: &'a mut [Words],
    changed: &'a mut [bool],
    code_bits: SmallVec<[&'a mut [Words]; 8]>,
    count: &'a mut Count,
}

/// What a shard has decided, as the statistics count it.
#[derive(Clone, Default)]
struct Count {
    positions: u64,
    first: Option<(usize, Lanes)>,
}

impl Settlement<'_> {
    pub fn run(&self, sets: &mut Sets, values: &mut Values) -> Result<()> {
        let decided = match self.ply.is_odd() {
            true => &mut sets.won,
            false => &mut sets.lost,
        };
        decided.changed.fill(false);
        if !self.target.has_changed() && !sets.events.any_at(self.ply) {
            return Ok(());
        }
        let rows = self.layout().shard_rows();
        let length = self.layout().rows_length(rows);
        let mut counts = vec![Count::default(); decided.changed.len().div_ceil(rows)];
        let code_bits = values.codes.planes_of(self.code)?;
        let mut code_bits = Vec::from_iter(code_bits.map(|plane| plane.chunks_mut(length)));
        let [mut open, mut held, mut plane] =
            [&mut sets.open, &mut sets.held, &mut decided.plane].map(|all| all.chunks_mut(length));
        let shards = decided.changed.chunks_mut(rows).zip(&mut counts);
        let shards = shards.enumerate().map_while(|(n, (changed, count))| {
            Some(Shard {
                rows: n * rows..n * rows + changed.len(),
                open: open.next()?,
                held: held.next()?,
                decided: plane.next()?,
                changed,
                code_bits: code_bits.iter_mut().filter_map(Iterator::next).collect(),
                count,
            })
        });
        parallel::each(shards, |_, shard| {
            self.settle(shard, &sets.events, &sets.open_rows, &sets.safe.plane);
            self.monitor.check()
        })?;
        let positions = counts.iter().map(|count| count.positions);
        values.tally.add(self.ply, positions.sum());
        if let Some((node, lanes)) = counts.iter().find_map(|count| count.first)
            && let Some((line, _)) = self.sweep.origins.get(node)
        {
            let (plies, squares) = (self.ply, line.placement(lanes.first()));
            values.tally.offer(Example { plies, squares });
        }
        Ok(())
    }

    fn layout(&self) -> Layout {
        self.sweep.origins.ending.layout
    }

    fn settle(&self, mut shard: Shard<'_>, events: &Events, open_rows: &[bool], safe: &Plane) {
        let (layout, wins, first_row) = (self.layout(), self.ply.is_odd(), shard.rows.start);
        let nodes = first_row * layout.row_nodes..shard.rows.end * layout.row_nodes;
        let events = events.due(self.ply, nodes.clone());
        let place = |event: &Event| event.node as usize - nodes.start;
        let mut has_event = [false; MOST_SHARD_ROWS];
        for event in events.clone() {
            layout.change(shard.held, place(event), |held| held & !event.lanes);
            has_event[place(event) / layout.row_nodes] = true;
        }
        let is_asked = |&row: &usize| {
            has_event[row - first_row]
                || open_rows[row] && self.sweep.routes.may_reach(row, &self.target.changed)
        };
        let rows = Vec::from_iter(shard.rows.clone().filter(is_asked));
        if rows.is_empty() {
            return;
        }
        let mut found = self.decided_by_steps(&shard, &rows);
        for event in events.filter(|event| wins || event.is_final) {
            let open = layout.get(shard.open, place(event)) | Lanes::FULL.when(event.is_final);
            layout.change(&mut found, place(event), |found| found | event.lanes & open);
        }
        with_vectors!(self.sweep.vectors, |V| for &row in &rows {
            let found = &found[layout.row(row - first_row)];
            if has_any(found) {
                self.decide::<V>(&mut shard, row, found, &safe[layout.row(row)]);
            }
        });
    }

    /// The positions that their steps win or lose now, in some rows of a shard.
    fn decided_by_steps(&self, shard: &Shard<'_>, rows: &[usize]) -> Vec<Words> {
        let (layout, wins, first_row) = (self.layout(), self.ply.is_odd(), shard.rows.start);
        let mut cells = vec![Words::default(); shard.open.len()];
        let each_row = || rows.iter().map(|row| layout.row(row - first_row));
        for row in each_row() {
            let asked = &mut cells[row.clone()];
            asked.copy_from_slice(&shard.open[row.clone()]);
            if !wins {
                combine(asked, &shard.held[row], |open, held| open & !held);
            }
        }
        let asked = Asked {
            first_row,
            cells: &mut cells,
            rows,
        };
        // A loss in any other row has had its effect already.
        let target = Target {
            plane: &self.target.plane,
            only_rows: wins.then_some(&self.target.changed),
        };
        self.sweep.remove_before(asked, target);
        for row in each_row().filter(|_| wins) {
            combine(&mut cells[row.clone()], &shard.open[row], |left, open| {
                open & !left
            });
        }
        cells
    }

    /// Gives the ply's code to some positions of a row.
    #[inline(always)]
    fn decide<V: Vector>(
        &self,
        shard: &mut Shard<'_>,
        row: usize,
        found: &[Words],
        safe: &[Words],
    ) {
        let (layout, mut positions) = (self.layout(), 0);
        let places = layout.row(row - shard.rows.start);
        for (place, (found, safe)) in places.zip(found.iter().zip(safe)) {
            let found = V::load(found);
            shard.decided[place] = found.and(V::load(safe)).words();
            if found.any() {
                shard.open[place] = V::load(&shard.open[place]).minus(found).words();
                for bit in &mut shard.code_bits {
                    bit[place] = V::load(&bit[place]).or(found).words();
                }
                positions += found.count_ones();
            }
        }
        shard.changed[row - shard.rows.start] = true;
        let weight = self.sweep.origins.ending.row_weight(row);
        shard.count.positions += weight * positions;
        if weight > 0 && shard.count.first.is_none() {
            let mut nodes = (0..layout.row_nodes)
                .map(|place| (row * layout.row_nodes + place, layout.get(found, place)));
            shard.count.first = nodes.find(|&(_, lanes)| lanes != 0);
        }
    }
}
