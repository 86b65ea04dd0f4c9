//! Judges steps without playing them, on boards of up to 64 squares.
//!
//! A *plain* step moves one man, may take an enemy where it ends and may promote, and does nothing
//! else; the [scopes](super::Scope) of the conditions tell which steps are. No other step is ever
//! cut. A man's *reach* is what he attacks on the board that suits him best.

mod flights;
mod last_moves;
mod net;
mod safety;

pub(super) use net::Net;

use super::{Cell, Special, Step, View, Zone};

impl View<'_> {
    /// Whether a step is plain, unless its squares make it otherwise.
    #[inline(always)]
    fn looks_plain(self, step: &Step) -> bool {
        matches!(step.special, Special::None | Special::LongStep)
            && step.from.is_in(self.state.near_men(self.side))
            && (!step.is_capture()
                || step.victim == step.to && !self.game.footprint.alters_captures)
    }

    /// The steps that their squares keep from being plain, if men attack by their own walks alone.
    #[inline(always)]
    fn unruly(self) -> Option<Zone> {
        let footprint = self
            .game
            .has_plain_attacks
            .then_some(&self.game.footprint)?;
        Some(footprint.zone(self.state).or(footprint.loan_zone(self))).filter(|zone| !zone.is_all())
    }

    /// The enemy king and the [unruly](Self::unruly) steps, if nothing but an attack checks him.
    #[inline(always)]
    fn quarry(self) -> Option<(Cell, Zone)> {
        let king = self
            .enemy()
            .king()
            .filter(|_| self.game.rules.check.is_none())?;
        Some((king, self.unruly()?))
    }
}
