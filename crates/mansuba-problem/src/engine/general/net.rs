//! Rules out last moves without playing them.
//!
//! A *plain* step moves one man, may take an enemy where it ends and may promote, and does nothing
//! else. If it is to mate, the king and each of his flights must come into the reach of some man.
//! Reach is that on the most favourable board, so rules that void attacks make no difference.

use super::walks::Program;
use super::{Cell, Kind, Man, Special, Step, View, Zone};
use crate::model::aim::Goal;
use smallvec::SmallVec;

/// The steps of the side to move that may reach a goal: all but some plain ones.
pub(super) struct Net {
    /// The men who have such steps, each with the squares for his plain ones.
    movers: SmallVec<[(Cell, u64); 8]>,
    men: u64,
    are_captures_plain: bool,
}

impl Net {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.movers.is_empty()
    }

    #[inline]
    pub fn has_mover(&self, cell: Cell) -> bool {
        self.movers.iter().any(|mover| mover.0 == cell)
    }

    #[inline]
    pub fn admits(&self, step: &Step) -> bool {
        let is_plain = matches!(step.special, Special::None | Special::LongStep)
            && step.from.is_in(self.men)
            && (!step.is_capture() || self.are_captures_plain && step.victim == step.to);
        !is_plain || (self.movers.iter()).any(|&(from, to)| from == step.from && step.to.is_in(to))
    }
}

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

/// The squares in the reach of at least one man of a side, and of at least two.
#[derive(Clone, Copy, Default)]
struct Cover {
    once: u64,
    twice: u64,
}

impl View<'_> {
    /// The moves that may reach a goal, if the rules let any be ruled out.
    #[inline]
    pub(super) fn net_for(self, goal: Goal) -> Option<Net> {
        Some(self.weave(&self.demands(goal)?))
    }

    /// The moves after which the enemy may be able to reach a goal.
    ///
    /// If he could not with the move now, another man than the king can change that only by filling
    /// a flight, opening a line, or offering a capture with effects.
    #[inline]
    pub(super) fn net_to_help(self, goal: Goal) -> Option<Net> {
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
    pub(super) fn net_to_force(self, goal: Goal) -> Option<Net> {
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

    /// True only if the king has a legal step, duties aside.
    #[inline]
    pub fn has_sure_flight(self) -> bool {
        let Some((king, zone)) = self.enemy().quarry() else {
            return false;
        };
        let flights = self.flights(king, zone);
        flights != 0
            && flights & !self.enemy().cover().once != 0
            && !(self.game.footprint.bars_checks && self.enemy().is_check())
    }

    /// The enemy king and the steps that are not plain, if only a man's own walk can check him.
    #[inline(always)]
    fn quarry(self) -> Option<(Cell, Zone)> {
        let king = self.enemy().king().filter(|_| self.game.has_plain_checks)?;
        let footprint = &self.game.footprint;
        let zone = footprint.zone(self.state).or(footprint.loan_zone(self));
        (!zone.is_all()).then_some((king, zone))
    }

    /// The squares to which the king can surely go unless he is attacked there, now and after any
    /// plain and legal step of the enemy's to another square.
    #[inline(always)]
    fn flights(self, king: Cell, zone: Zone) -> u64 {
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
    fn without_checks(self, king: Cell, flights: u64) -> u64 {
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
    fn cover(self) -> Cover {
        (self.state.men(self.side)).fold(Cover::default(), |cover, (cell, man)| {
            let reach = self.game.reach(man.kind(), self.side, cell);
            Cover {
                once: cover.once | reach,
                twice: cover.twice | cover.once & reach,
            }
        })
    }

    /// The plain steps after which a man who has not moved may attack `king`.
    #[inline(always)]
    fn lines_to(self, king: Cell) -> Zone {
        let mut lines = Zone::default();
        for (from, man) in self.state.men(self.side) {
            if king.is_in(self.game.reach(man.kind(), self.side, from)) {
                // An attack that some rule voids may become a check by a move anywhere.
                if self.attacks_by(from, self.power(man.kind(), from), king, |_| true) {
                    return Zone::ALL;
                }
                let program = self.game.program(man.kind(), self.side, from);
                let way = program.way_to(king) & program.passes;
                lines.from |= way;
                lines.to |= if program.hops { way } else { 0 };
            }
        }
        lines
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

    /// The net of the steps in a zone, and of the plain ones to the squares that each man is given.
    #[inline(always)]
    fn gather(self, zone: Zone, targets: impl Fn(Cell, Man) -> u64) -> Net {
        let mut net = Net {
            movers: SmallVec::new(),
            men: self.state.near_men(self.side),
            are_captures_plain: !self.game.footprint.alters_captures,
        };
        for (from, man) in self.state.men(self.side) {
            let program = self.game.program(man.kind(), self.side, from);
            let targets = match from.is_in(zone.from) {
                true => !0,
                false => targets(from, man) | self.landings(program) & zone.to,
            };
            if targets != 0 || self.may_have_odd_steps(man.kind(), program) {
                net.movers.push((from, targets));
            }
        }
        net
    }

    #[inline(always)]
    fn landings(self, program: &Program) -> u64 {
        if self.game.footprint.adds_steps {
            !0
        } else {
            program.landings
        }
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

    /// False if all his steps are plain.
    #[inline(always)]
    fn may_have_odd_steps(self, kind: Kind, program: &Program) -> bool {
        let (game, state) = (self.game, self.state);
        let prey = match game.rules.takes_own {
            true => state.occupied(),
            false => state.near_men(!self.side),
        };
        game.footprint.adds_steps
            || (game.footprint.alters_captures || program.pounces) && program.targets & prey != 0
            || state.castling != 0 && kind == game.standard(Kind::KING)
            || state.passage.meets(program.targets)
    }
}
