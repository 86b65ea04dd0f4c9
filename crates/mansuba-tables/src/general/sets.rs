//! What the solver knows of the positions with one side to move.

use super::codes::Codes;
use super::events::Events;
use super::nodes::Nodes;
use super::planes::{Layout, Plane, combine};
use crate::objective::Tally;
use crate::objective::score::Ply;
use crate::parallel;
use mansuba_core::Result;

/// A plane, and the rows in which it last changed.
pub(super) struct Changing {
    pub plane: Plane,
    pub changed: Vec<bool>,
}

impl Changing {
    fn empty(nodes: &Nodes<'_>) -> Result<Self> {
        Ok(Self {
            plane: nodes.empty_plane()?,
            changed: vec![false; nodes.rows()],
        })
    }

    pub fn has_changed(&self) -> bool {
        self.changed.contains(&true)
    }
}

/// The positions of one stage.
pub(super) struct Sets {
    /// Those with a step to choose, and no value yet.
    pub open: Plane,
    /// The rows that had any at the start.
    pub open_rows: Vec<bool>,
    /// Those that an exit keeps from being lost by now.
    pub held: Plane,
    /// Those that a step may enter, and that are not yet won.
    pub safe: Changing,
    /// The latest wins and losses of each row, among those of `safe`.
    pub won: Changing,
    pub lost: Changing,
    pub events: Events,
}

impl Sets {
    /// Opens the legal positions of a stage; `None` is all of them.
    pub fn new(nodes: &Nodes<'_>, stage: Option<Plane>) -> Result<Self> {
        let mut sets = Self {
            open: nodes.empty_plane()?,
            open_rows: Vec::new(),
            held: nodes.empty_plane()?,
            safe: Changing::empty(nodes)?,
            won: Changing::empty(nodes)?,
            lost: Changing::empty(nodes)?,
            events: Events::default(),
        };
        sets.open.copy_from_slice(&nodes.legal);
        if let Some(stage) = stage {
            combine(&mut sets.open, &stage, |legal, stage| legal & stage);
        }
        sets.safe.plane.copy_from_slice(&sets.open);
        if let Some(barred) = nodes.barred() {
            combine(&mut sets.safe.plane, barred, |open, barred| open & !barred);
        }
        Ok(sets)
    }

    /// Takes the last wins out of `safe`.
    pub fn withdraw_wins(&mut self, layout: Layout) -> Result<()> {
        let (Self { safe, won, .. }, rows) = (self, layout.shard_rows());
        safe.changed.copy_from_slice(&won.changed);
        let shards = safe.plane.chunks_mut(layout.rows_length(rows));
        let shards = shards.zip(won.changed.chunks(rows)).enumerate();
        let busy = shards.filter(|(_, (_, changed))| changed.contains(&true));
        parallel::each(busy, |_, (n, (safe, changed))| {
            for row in (0..changed.len()).filter(|&row| changed[row]) {
                let won = &won.plane[layout.row(n * rows + row)];
                combine(&mut safe[layout.row(row)], won, |safe, won| safe & !won);
            }
            Ok(())
        })
    }

    /// Whether anything may be decided from `ply` on.
    pub fn has_work(&self, ply: Ply) -> bool {
        let sets = [&self.safe, &self.won, &self.lost];
        self.events.any_from(ply) || sets.into_iter().any(Changing::has_changed)
    }
}

/// The values of all stages so far.
pub(super) struct Values {
    pub codes: Codes,
    pub tally: Tally,
}
