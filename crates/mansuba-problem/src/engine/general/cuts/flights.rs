//! The squares to which a king can surely go.

use crate::engine::general::{Cell, Kind, View, Zone};

/// The squares in the reach of at least one man of a side, and of at least two.
#[derive(Clone, Copy, Default)]
pub(super) struct Cover {
    pub once: u64,
    pub twice: u64,
}

impl View<'_> {
    /// True only if the king has a legal step, duties aside.
    #[inline]
    pub fn has_sure_flight(self) -> bool {
        self.game.rules.check.is_none()
            && self.unguarded_flights() != 0
            && !(self.game.footprint.bars_checks && self.enemy().is_check())
    }

    /// Some of the squares to which the king can step, and on which he is not attacked.
    #[inline]
    pub fn unguarded_flights(self) -> u64 {
        let flights = (self.king().zip(self.enemy().unruly()))
            .map_or(0, |(king, zone)| self.flights(king, zone));
        if flights == 0 {
            0
        } else {
            flights & !self.enemy().cover().once
        }
    }

    /// The squares to which the king can surely go unless he is attacked there, now and after any
    /// plain and legal step of the enemy's to another square.
    #[inline(always)]
    pub(super) fn flights(self, king: Cell, zone: Zone) -> u64 {
        let (game, kind) = (self.game, self.at(king).kind());
        if game.footprint.bars_flights
            || game.rules.measures_illegal_moves[self.side as usize]
            || game.traits(kind).is_pawn
            || king.is_in(zone.from)
            || game.footprint.loan_zone(self).is_all()
        {
            return 0;
        }
        let flights = game.program(kind, self.side, king).leaps & !self.state.occupied() & !zone.to;
        match game.footprint.bars_checks {
            true => self.without_checks(king, flights),
            false => flights,
        }
    }

    /// Those of the king's flights that, if they are safe, surely give no check.
    pub(super) fn without_checks(self, king: Cell, flights: u64) -> u64 {
        let is_orthodox = |king| self.at(king).kind() == Kind::KING;
        if self.game.rules.voids_attacks()
            || !self.game.rules.lend.is_empty()
            || self.state.has_neutrals()
            || !(is_orthodox(king) && self.enemy().king().is_none_or(is_orthodox))
        {
            return 0;
        }
        let ways = (self.state.men(self.side)).fold(0, |ways, (cell, man)| {
            ways | self.game.program(man.kind(), self.side, cell).passes
        });
        if king.is_in(ways) { 0 } else { flights & !ways }
    }

    #[inline(always)]
    pub(super) fn cover(self) -> Cover {
        (self.state.men(self.side)).fold(Cover::default(), |cover, (cell, man)| {
            let reach = self.game.reach(man.kind(), self.side, cell);
            Cover {
                once: cover.once | reach,
                twice: cover.twice | cover.once & reach,
            }
        })
    }
}
