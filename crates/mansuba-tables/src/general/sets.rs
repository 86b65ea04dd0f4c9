//! What the solver knows of the positions with one side to move.

use super::codes::Codes;
use super::events::Events;
use super::nodes::Nodes;
use super::planes::Plane;
use crate::objective::Tally;
use crate::objective::score::Ply;
use crate::vector::Words;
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

    /// Whether anything may be decided from `ply` on.
    pub fn has_work(&self, ply: Ply) -> bool {
        let sets = [&self.safe, &self.won, &self.lost];
        self.events.any_from(ply) || sets.into_iter().any(Changing::has_changed)
    }
}

/// Sets each word of `own` from it and that of `other`.
#[inline(always)]
pub(super) fn combine(own: &mut [Words], other: &[Words], word: impl Fn(u64, u64) -> u64) {
    let own: &mut [u64] = bytemuck::cast_slice_mut(own);
    for (own, &other) in own.iter_mut().zip(bytemuck::cast_slice(other)) {
        *own = word(*own, other);
    }
}

#[inline(always)]
pub(super) fn has_any(cells: &[Words]) -> bool {
    let words = bytemuck::cast_slice::<_, u64>(cells).iter();
    words.fold(0, |all, word| all | word) != 0
}

/// The values of all stages so far.
pub(super) struct Values {
    pub codes: Codes,
    pub tally: Tally,
}
