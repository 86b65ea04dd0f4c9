//! What conditions promise about their hooks. A hook that promises nothing switches off every cut.

use super::{Cell, Man, State, View};
use crate::model::attribute::Attribute;

/// The steps that leave one set of squares or arrive on another. Sets have a bit for each square,
/// modulo 64.
#[derive(Clone, Copy, Default)]
pub(crate) struct Zone {
    pub from: u64,
    pub to: u64,
}

impl Zone {
    pub const ALL: Zone = Zone { from: !0, to: !0 };

    pub fn leaving(cells: impl IntoIterator<Item = Cell>) -> Self {
        let from = Cell::set_of(cells);
        Self { from, to: 0 }
    }

    pub fn reaching(cells: impl IntoIterator<Item = Cell>) -> Self {
        let to = Cell::set_of(cells);
        Self { from: 0, to }
    }

    #[inline]
    pub fn is_all(self) -> bool {
        self.from == !0
    }

    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self {
            from: self.from | other.from,
            to: self.to | other.to,
        }
    }
}

/// The most that a hook does to the kinds, sides and squares of the men.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Change {
    /// Men leave the board, the mover becomes another kind, or a captor ends elsewhere.
    Mover,
    /// The same, and he may change sides.
    MoversSide,
    /// One other man appears or changes.
    OneMore,
    Anything,
}

type ZoneOf = Box<dyn Fn(&State) -> Zone + Send + Sync>;
type Loans = Box<dyn Fn(View<'_>) -> Zone + Send + Sync>;

/// The moves on which an [`Apply`](super::rules::Apply) acts.
pub(crate) enum Scope {
    /// It only remembers.
    Memory,
    /// It refuses moves, and changes none.
    Veto,
    /// It changes or refuses only captures.
    Captures(Change),
    /// It also acts on castlings and exchanges, and on the steps in a zone. A step outside the zone
    /// that takes nobody must leave the zone as it is for all other men.
    Within(ZoneOf, Change),
}

impl Scope {
    pub fn within(zone: impl Fn(&State) -> Zone + Send + Sync + 'static, change: Change) -> Self {
        Self::Within(Box::new(zone), change)
    }

    pub fn every_move(change: Change) -> Self {
        Self::within(|_| Zone::ALL, change)
    }

    pub fn moves_of(attribute: Attribute, change: Change) -> Self {
        let has_it = move |(cell, man): (Cell, Man)| man.is(attribute).then_some(cell);
        Self::within(
            move |state| Zone::leaving(state.all_men().filter_map(has_it)),
            change,
        )
    }
}

/// How far all the hooks of a game depart from plain play.
#[derive(Default)]
pub(crate) struct Footprint {
    zones: Vec<ZoneOf>,
    pub(super) changes: Vec<Change>,
    pub(super) alters_captures: bool,
    /// A king's step to a safe and empty square may be illegal, even outside the zones.
    pub(super) bars_flights: bool,
    /// It may be so if it gives check.
    pub(super) bars_checks: bool,
    /// A man may have steps that none of his powers gives him.
    pub(super) adds_steps: bool,
    /// Some of those are not just castlings with a rook of the side.
    pub(super) adds_odd_steps: bool,
    /// A bit for each kind that may walk as another, or from another square.
    pub(super) borrowing_kinds: u32,
    /// Whether royal men of any kind may.
    pub(super) kings_borrow: bool,
    /// The zones of the hooks that [lend within one](super::Setup::lend_within).
    pub(super) loans: Vec<Loans>,
}

impl Footprint {
    pub(super) fn add(&mut self, scope: Scope) {
        match scope {
            Scope::Memory => {}
            Scope::Veto => self.bars_flights = true,
            Scope::Captures(change) => {
                self.alters_captures = true;
                self.changes.push(change);
            }
            Scope::Within(zone, change) => {
                self.zones.push(zone);
                self.add(Scope::Captures(change));
            }
        }
    }

    /// The steps after which a man of the side may borrow a power.
    #[inline]
    pub(super) fn loan_zone(&self, view: View<'_>) -> Zone {
        // A neutral man's move changes both sides.
        match !self.loans.is_empty() && view.state.has_neutrals() {
            true => Zone::ALL,
            false => (self.loans.iter()).fold(Zone::default(), |all, zone| all.or(zone(view))),
        }
    }

    /// The steps without capture that may have effects.
    #[inline]
    pub(super) fn zone(&self, state: &State) -> Zone {
        (self.zones.iter()).fold(Zone::default(), |all, zone| all.or(zone(state)))
    }
}
