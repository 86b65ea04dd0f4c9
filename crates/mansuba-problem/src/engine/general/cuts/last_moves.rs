//! Nets for the last two moves.
//!
//! If a plain step is to mate, the king and each of his flights must come into the reach of some
//! man. That holds whatever attacks the rules void.

use super::Net;
use super::flights::Cover;
use crate::engine::general::{Cell, Kind, Man, View, Zone};
use crate::model::aim::Goal;

/// What a plain step must do.
struct Demands {
    king: Cell,
    /// The steps that are not plain by their squares, and so need do nothing.
    unruly: Zone,
    /// The steps that need not attack him: they may open a line to him, or no check is wanted.
    indirect: Zone,
    /// The squares that must be guarded or filled.
    flights: u64,
}

impl View<'_> {
    /// The moves that may reach a goal, if the rules let any be ruled out.
    #[inline]
    pub fn net_for(self, goal: Goal) -> Option<Net> {
        Some(self.weave(&self.demands(goal)?))
    }

    /// The moves after which the enemy may be able to reach a goal.
    ///
    /// If he could not with the move now, another man than the king can change that only by filling
    /// a flight, opening a line, or offering a capture with effects.
    #[inline]
    pub fn net_to_help(self, goal: Goal) -> Option<Net> {
        let (game, state, winner) = (self.game, self.state, self.enemy());
        let has_others = state.near_men(self.side) & state.near_men(self.side).wrapping_sub(1) != 0;
        if !has_others
            || game.footprint.bars_checks
            || !game.rules.lend.is_empty()
            || !game.rules.extra.is_empty()
            || state.has_neutrals()
        {
            return None;
        }
        let demands = winner
            .demands(goal)
            .filter(|demands| winner.weave(demands).is_empty())?;
        let cover = winner.cover();
        let pounces =
            |(cell, man): (Cell, Man)| game.program(man.kind(), winner.side, cell).pounces;
        let has_odd_captures =
            game.footprint.alters_captures || state.men(winner.side).any(pounces);
        let mut helpful = demands.unruly.or(Zone {
            from: demands.king.bit(),
            to: demands.flights & !cover.twice | if has_odd_captures { cover.once } else { 0 },
        });
        // Elsewhere a move that opens a line to the king is illegal.
        if game.rules.voids_attacks() && goal != Goal::Stalemate {
            helpful = helpful.or(demands.indirect);
        }
        Some(self.gather(helpful, |from, man| {
            let program = game.program(man.kind(), self.side, from);
            let long_steps = match game.traits(man.kind()).opens_en_passant {
                true => !program.leaps,
                false => 0,
            };
            program.landings & long_steps
        }))
    }

    #[inline(always)]
    fn demands(self, goal: Goal) -> Option<Demands> {
        let ((king, unruly), defender) = (self.quarry()?, self.enemy());
        let (indirect, flights) = match goal {
            Goal::Mate => (self.lines_to(king), defender.flights(king, unruly)),
            Goal::Check => (self.lines_to(king), 0),
            Goal::Stalemate if self.game.rules.duties.is_empty() => {
                (Zone::ALL, defender.flights(king, unruly))
            }
            _ => return None,
        };
        Some(Demands {
            king,
            unruly,
            indirect,
            flights,
        })
    }

    /// The moves after which the enemy may be forced to reach a goal.
    #[inline]
    pub fn net_to_force(self, goal: Goal) -> Option<Net> {
        let (king, zone) = self.quarry()?;
        let (defender, rules) = (self.enemy(), &self.game.rules);
        if !rules.duties.is_empty() || rules.measures[defender.side as usize].is_some() {
            return None;
        }
        let flights = match goal {
            Goal::Mate | Goal::Check => defender.without_checks(king, defender.flights(king, zone)),
            Goal::Capture => defender.flights(king, zone),
            Goal::Stalemate => return None,
        };
        Some(self.weave(&Demands {
            king,
            unruly: zone,
            indirect: Zone::ALL,
            flights,
        }))
    }

    #[inline(always)]
    fn weave(self, demands: &Demands) -> Net {
        // The king himself may be moved if he is neutral, and under some rules taken.
        let unruly = demands.unruly.or(Zone {
            from: demands.king.bit(),
            to: u64::from(self.game.rules.kings_come_and_go) * demands.king.bit(),
        });
        let cover = self.cover();
        self.gather(unruly, |from, man| {
            self.serving(from, man.kind(), demands, cover)
        })
    }

    /// Where a man may meet the demands.
    #[inline(always)]
    fn serving(self, from: Cell, kind: Kind, demands: &Demands, cover: Cover) -> u64 {
        let (game, side) = (self.game, self.side);
        let program = game.program(kind, side, from);
        let unguarded = demands.flights & !(cover.twice | cover.once & !program.targets);
        let serving = |kind: Kind, mut squares: u64| {
            let posts = game.posts(kind, side);
            if !from.is_in(demands.indirect.from) {
                squares &= posts[demands.king.index() % 64] | demands.indirect.to;
            }
            let mut flights = Cell::members(unguarded);
            while squares != 0
                && let Some(flight) = flights.next()
            {
                squares &= posts[flight.index() % 64] | flight.bit();
            }
            squares
        };
        let landings = self.landings(program);
        let mut targets = serving(kind, landings);
        let promoting = landings & game.promotion_set(kind, side);
        if promoting != 0 {
            for &kind in game.promotions_of(kind) {
                targets |= serving(kind, promoting);
            }
        }
        targets
    }
}
