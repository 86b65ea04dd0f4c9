//! The rules of one problem, compiled: its kinds of men, their walks, and the conditions' hooks.

use super::rules::Rules;
use super::scope::Footprint;
use super::state::Passage;
use super::walks::{FirstRank, Library, Program};
use super::{Cell, Kind, Man, Offer, Plane, Shortage, State, View};
use crate::model::attribute::{Attribute, Attributes};
use crate::model::diagram::Figure;
use crate::model::species::{Species, Traits};
use mansuba_core::{Colour, Offset};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The orthodox kinds, in the order of their numbers.
pub(crate) const ROLES: [Kind; 6] = [
    Kind::KING,
    Kind::BISHOP,
    Kind::ROOK,
    Kind::QUEEN,
    Kind::KNIGHT,
    Kind::PAWN,
];

pub(crate) struct Game {
    pub plane: Plane,
    /// What each [`Kind`] stands for.
    pub species: Vec<Arc<Species>>,
    pub(super) traits: [Traits; Kind::COUNT],
    pub(super) library: Library,
    pub rules: Rules,
    pub(super) footprint: Footprint,
    /// Whether the board has up to 64 squares, and every attack is by a man's own walk or by one
    /// that is lent within a zone.
    pub(super) has_plain_attacks: bool,
    /// The side that a condition without a colour binds.
    pub defender: Colour,
    /// The diagram, before any rule has prepared it for play.
    pub diagram: State,
    /// The diagram's square of each identity, if men are tracked.
    pub origins: Vec<Cell>,
    /// Who plays the part of each orthodox kind.
    pub standard: [Kind; 6],
    /// The attributes that a condition gives to every man.
    pub common: Attributes,
    /// The attributes that the notation leaves out.
    pub unspoken: Attributes,
    /// Whether the notation tells where a man was carried before he walked.
    pub shows_starts: bool,
    pub first_rank: FirstRank,
    pub has_castling: bool,
    pub promotions: Vec<Kind>,
    pub marine_promotions: Vec<Kind>,
    /// For each side and square, whether a pawn promotes there.
    pub promotion_squares: [Vec<bool>; 2],
    /// The same as [bits](Cell::bit).
    pub(super) promotion_sets: [u64; 2],
    /// The rank on which pawns promote, for each side from its own, unless squares are listed.
    pub promotion_rank: i8,
    pub promotion_offers: Vec<Offer>,
    /// What every promoted man is.
    pub promotion_marks: Attributes,
    pub promotes_to_imitator: bool,
    pub shortage: Shortage,
    /// Captured men come back at once.
    pub revives: bool,
    /// A captured king may come back, and then was not in check.
    pub revives_kings: bool,
    pub(super) gave_up: AtomicBool,
}

impl Game {
    #[inline(always)]
    pub fn view<'a>(&'a self, state: &'a State, side: Colour) -> View<'a> {
        View {
            game: self,
            state,
            side,
            is_nested: false,
            may_castle: true,
        }
    }

    #[inline(always)]
    pub fn program(&self, kind: Kind, side: Colour, from: Cell) -> &Program {
        self.library.program(kind, side, from)
    }

    #[inline(always)]
    pub(super) fn reach(&self, kind: Kind, side: Colour, from: Cell) -> u64 {
        self.library.reach(kind, side, from)
    }

    #[inline(always)]
    pub(super) fn posts(&self, kind: Kind, side: Colour) -> &[u64; 64] {
        self.library.posts(kind, side)
    }

    /// Whether a man may have other powers than his own walk.
    #[inline(always)]
    pub(super) fn may_borrow(&self, man: Man) -> bool {
        let footprint = &self.footprint;
        (footprint.borrowing_kinds >> man.kind().0 & 1 != 0)
            | (footprint.kings_borrow & man.is_royal())
    }

    #[inline(always)]
    pub fn traits(&self, kind: Kind) -> Traits {
        self.traits[kind.index() % Kind::COUNT]
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        (0..self.species.len() as u8).map(Kind)
    }

    /// Who plays the part of an orthodox kind.
    #[inline]
    pub fn standard(&self, role: Kind) -> Kind {
        self.standard[role.index()]
    }

    /// The orthodox kind whose part a kind plays.
    #[inline]
    pub fn role(&self, kind: Kind) -> Option<Kind> {
        (self.standard.iter().position(|&own| own == kind)).map(|at| ROLES[at])
    }

    /// The next kind in a sequence of orthodox parts; any other kind stays.
    pub fn after(&self, kind: Kind, sequence: &[Kind]) -> Kind {
        let pair = sequence
            .windows(2)
            .find(|pair| self.standard(pair[0]) == kind);
        pair.map_or(kind, |pair| self.standard(pair[1]))
    }

    /// How many men of a kind a side has in the game array.
    pub fn in_the_box(&self, kind: Kind) -> usize {
        match self.role(kind) {
            Some(Kind::KING | Kind::QUEEN) => 1,
            Some(Kind::PAWN) => 8,
            Some(_) => 2,
            None => 0,
        }
    }

    #[inline]
    pub fn promotes_on(&self, kind: Kind, side: Colour, cell: Cell) -> bool {
        (self.promotes_as(kind, side))
            .is_some_and(|side| self.promotion_squares[side as usize][cell.index()])
    }

    #[inline]
    pub(super) fn promotion_set(&self, kind: Kind, side: Colour) -> u64 {
        (self.promotes_as(kind, side)).map_or(0, |side| self.promotion_sets[side as usize])
    }

    /// The side on whose squares of promotion a man promotes, if he is a pawn.
    #[inline]
    fn promotes_as(&self, kind: Kind, side: Colour) -> Option<Colour> {
        let traits = self.traits(kind);
        (traits.is_pawn).then_some(if traits.is_reversed { !side } else { side })
    }

    pub fn promotions_of(&self, pawn: Kind) -> &[Kind] {
        if self.traits(pawn).is_marine {
            &self.marine_promotions
        } else {
            &self.promotions
        }
    }

    /// What a pawn's long step leaves open to en passant.
    pub fn passage(&self, from: Cell, to: Cell) -> Passage {
        let way = self.plane.offset(from, to);
        let step = Offset::new(way.files.signum(), way.ranks.signum());
        let mut passed = self.plane.ray(from, step).take_while(|&cell| cell != to);
        Passage {
            passer: to,
            other: Cell::NONE,
            passed: [(); 2].map(|()| passed.next().unwrap_or(Cell::NONE)),
        }
    }

    /// The square on which a man stood in the diagram.
    pub fn origin(&self, man: Man) -> Option<Cell> {
        self.origins.get(man.identity()?).copied()
    }

    pub fn figure(&self, man: Man) -> Figure {
        let species = self.species[man.kind().index()].clone();
        let mut attributes = man.attributes().without(self.common);
        if species.traits().is_king {
            attributes = attributes.without(Attribute::Royal);
        }
        Figure {
            owner: man.owner(),
            species,
            attributes,
        }
    }

    /// Notes that a move could not be judged, so that no answer may be trusted.
    pub fn give_up(&self) {
        self.gave_up.store(true, Ordering::Relaxed);
    }

    pub fn has_given_up(&self) -> bool {
        self.gave_up.load(Ordering::Relaxed)
    }
}
