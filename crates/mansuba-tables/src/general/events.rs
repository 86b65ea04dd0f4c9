//! Values that are known from the start, each of which falls due at its ply.

use super::lanes::Lanes;
use super::nodes::RUN;
use crate::objective::score::{self, DRAW, Ply, Score};
use std::ops::Range;

/// It is packed, since long lists of it take much of a build's memory.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(super) struct Event {
    pub lanes: Lanes,
    pub node: u32,
    ply: Ply,
    /// Whether the positions have no step to weigh against it.
    pub is_final: bool,
}

/// The events of [`RUN`] nodes.
#[derive(Default)]
pub(super) struct EventRun(Vec<Event>);

impl EventRun {
    /// Nodes come in ascending order.
    #[inline(always)]
    pub fn add(&mut self, node: usize, score: Score, lanes: Lanes, is_final: bool) {
        if score != DRAW && lanes != 0 {
            self.0.push(Event {
                lanes,
                node: node as u32,
                ply: score::plies(score),
                is_final,
            });
        }
    }

    /// Orders them by ply, and then by node.
    pub fn sorted(self) -> Self {
        let last = self.0.iter().map(|event| event.ply.index()).max();
        let mut places = vec![0; last.map_or(0, |last| last + 2)];
        (self.0.iter()).for_each(|event| places[event.ply.index() + 1] += 1);
        (1..places.len()).for_each(|ply| places[ply] += places[ply - 1]);
        let mut sorted = self.0.clone();
        for event in self.0 {
            sorted[places[event.ply.index()]] = event;
            places[event.ply.index()] += 1;
        }
        Self(sorted)
    }
}

/// The events of one side to move.
#[derive(Default)]
pub(super) struct Events {
    runs: Vec<EventRun>,
    /// Whether each ply has any.
    is_due: Vec<bool>,
}

impl Events {
    pub fn new(runs: Vec<EventRun>) -> Self {
        let mut is_due = Vec::new();
        for EventRun(events) in &runs {
            let mut rest = &events[..];
            while let Some(&Event { ply, .. }) = rest.first() {
                is_due.resize(is_due.len().max(ply.index() + 1), false);
                is_due[ply.index()] = true;
                rest = &rest[rest.partition_point(|event| event.ply.0 <= ply.0)..];
            }
        }
        Self { runs, is_due }
    }

    pub fn any_at(&self, ply: Ply) -> bool {
        self.is_due.get(ply.index()) == Some(&true)
    }

    pub fn any_from(&self, ply: Ply) -> bool {
        ply.index() < self.is_due.len()
    }

    pub fn due(&self, ply: Ply, nodes: Range<usize>) -> impl Iterator<Item = &Event> + Clone {
        let runs = match self.any_at(ply) {
            true => &self.runs[nodes.start / RUN..nodes.end.div_ceil(RUN)],
            false => &[],
        };
        runs.iter().flat_map(move |EventRun(events)| {
            let key = |event: &Event| (event.ply.0, event.node as usize);
            let first = events.partition_point(|event| key(event) < (ply.0, nodes.start));
            let later = events[first..].iter();
            later.take_while(move |event| key(event) < (ply.0, nodes.end))
        })
    }
}
