//! The options of the Circe family: who is reborn, as what, where, and what a full square does.

use crate::conditions::changes::sequences::{CHAMELEON, EINSTEIN_DOWN, EINSTEIN_UP, Sequence};
use crate::conditions::prelude::*;
use Variant as V;

#[rustfmt::skip]
pub(super) const VARIANTS: &[Variant] = &[
    V::RexInclusive, V::RexExclusive, V::LastMove, V::WaitCapture, V::Clone, V::Couscous, V::Mirror, V::April,
    V::Equipollents, V::Parrain, V::ContraParrain, V::Rank, V::File, V::Symmetry, V::VerticalSymmetry,
    V::HorizontalSymmetry, V::Diagram, V::Pwc, V::Antipodes, V::Super, V::TakeAndMake, V::Cage, V::CaptureSquare,
    V::Diametral, V::VerticalMirror, V::Frischauf, V::Chameleon, V::Turncoats, V::Einstein, V::ReversalEinstein,
    V::Relaxed, V::Strict, V::Assassin, V::Volcanic, V::Parachute, V::Calvet, V::Cheylan,
];

/// The variants that mean nothing unless a man really comes back.
#[rustfmt::skip]
const NEED_A_REBIRTH: &[Variant] = &[
    V::LastMove, V::WaitCapture, V::Clone, V::Parrain, V::ContraParrain, V::TakeAndMake, V::Cage, V::Chameleon,
    V::Turncoats, V::Einstein, V::ReversalEinstein, V::Relaxed, V::Assassin, V::Volcanic, V::Parachute, V::Cheylan,
];

/// The variants of each group exclude each other.
#[rustfmt::skip]
const GROUPS: [&[Variant]; 7] = [
    &[V::RexInclusive, V::RexExclusive],
    &[V::Equipollents, V::Parrain, V::ContraParrain, V::File, V::Symmetry, V::VerticalSymmetry, V::HorizontalSymmetry,
      V::Diagram, V::Pwc, V::Antipodes, V::Super, V::TakeAndMake, V::Cage, V::CaptureSquare],
    &[V::Relaxed, V::Strict, V::Assassin, V::Volcanic, V::Parachute],
    &[V::Chameleon, V::Einstein, V::ReversalEinstein, V::Clone],
    &[V::Diametral, V::VerticalMirror, V::Rank],
    &[V::LastMove, V::WaitCapture],
    &[V::Calvet, V::Cheylan],
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Home,
    /// His first rank, on the file of the scene.
    File,
    Opposite,
    OtherWing,
    OtherHalf,
    Antipodes,
    Diagram,
    /// Where the captor stood.
    Departure,
    Scene,
    /// As far from the scene as the move went, in its direction or against it.
    Along(i8),
    /// Any empty square.
    Anywhere,
    /// A move of the victim's away from the scene.
    Make,
    /// Any empty square from which he cannot move.
    Cage,
}

/// What happens if the square of rebirth is occupied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Full {
    /// The man is lost.
    Relaxed,
    /// The move is illegal.
    Strict,
    /// The occupant is lost.
    Assassin,
    /// The man waits under the occupant.
    Volcanic,
    /// The occupant waits under the man.
    Parachute,
}

/// The facts of a move that may decide where a man is reborn.
#[derive(Clone, Copy)]
pub(super) struct Scene {
    /// The man whose home counts, and the side for which it is taken.
    pub man: Man,
    pub side: Colour,
    pub at: Cell,
    pub departure: Cell,
    pub way: Offset,
}

impl Scene {
    /// A man where he stands, with no move.
    pub fn standing(view: View<'_>, at: Cell) -> Self {
        Self {
            man: view.at(at),
            side: view.side,
            at,
            departure: at,
            way: Offset::new(0, 0),
        }
    }
}

#[derive(Clone)]
pub(super) struct Rebirth {
    pub includes_kings: bool,
    pub place: Place,
    pub full: Full,
    /// The other man of the capture decides the square.
    pub couscous: bool,
    /// He takes the kind of the other man of the capture.
    pub clones: bool,
    pub turns_coat: bool,
    pub cheylan: bool,
    mirror: bool,
    adaptation: Option<Variant>,
    sequence: Option<Sequence>,
    /// The only kinds that are reborn, if not all.
    only: Option<Vec<Kind>>,
}

impl Rebirth {
    pub fn new(setup: &mut Setup, terms: &Terms, includes_kings: bool, full: Full) -> Self {
        for group in GROUPS {
            let mut stated = group.iter().filter(|&&variant| terms.has(variant));
            if let (Some(one), Some(other)) = (stated.next(), stated.next()) {
                setup.refuse(&format!(
                    "has {} and {}, which exclude each other: keep one",
                    one.keyword(),
                    other.keyword()
                ));
            }
        }
        let first = |group: &[Variant]| group.iter().copied().find(|&variant| terms.has(variant));
        let mirror = terms.has(V::Mirror) || terms.has(V::ContraParrain);
        let place = match first(GROUPS[1]) {
            Some(V::Equipollents | V::Parrain | V::ContraParrain) => {
                Place::Along(if mirror { -1 } else { 1 })
            }
            Some(V::File) => Place::File,
            Some(V::Symmetry) => Place::Opposite,
            Some(V::VerticalSymmetry) => Place::OtherWing,
            Some(V::HorizontalSymmetry) => Place::OtherHalf,
            Some(V::Diagram) => Place::Diagram,
            Some(V::Pwc) => Place::Departure,
            Some(V::Antipodes) => Place::Antipodes,
            Some(V::Super) => Place::Anywhere,
            Some(V::TakeAndMake) => Place::Make,
            Some(V::Cage) => Place::Cage,
            Some(V::CaptureSquare) => Place::Scene,
            _ => Place::Home,
        };
        match place {
            Place::Home => setup.need_homes(),
            Place::Antipodes => setup.need_orthodox_board(),
            Place::Diagram => setup.track_men(),
            _ => {}
        }
        if terms.has(V::Frischauf) {
            setup.claim("the mark");
            setup.game.promotion_marks = Attribute::Frischauf.into();
        }
        let sequence = match first(GROUPS[3]) {
            Some(V::Chameleon) => terms
                .of(V::Chameleon)
                .map(|own| Sequence::stated(setup, &own.men, CHAMELEON)),
            Some(V::Einstein) => Some(Sequence::Roles(EINSTEIN_DOWN)),
            Some(V::ReversalEinstein) => Some(Sequence::Roles(EINSTEIN_UP)),
            _ => None,
        };
        Self {
            includes_kings: terms.includes_kings(includes_kings),
            place,
            full: match first(GROUPS[2]) {
                Some(V::Relaxed) => Full::Relaxed,
                Some(V::Strict) => Full::Strict,
                Some(V::Assassin) => Full::Assassin,
                Some(V::Volcanic) => Full::Volcanic,
                Some(V::Parachute) => Full::Parachute,
                _ => full,
            },
            couscous: terms.has(V::Couscous),
            clones: terms.has(V::Clone),
            turns_coat: terms.has(V::Turncoats),
            cheylan: terms.has(V::Cheylan),
            mirror,
            adaptation: first(GROUPS[4]),
            sequence,
            only: terms.of(V::April).map(|own| setup.kinds_of(&own.men)),
        }
    }

    /// For a condition that asks only for the square of a rebirth that never takes place.
    pub fn of_square_alone(setup: &mut Setup, terms: &Terms, includes_kings: bool) -> Self {
        Self::refuse_variants(setup, terms, NEED_A_REBIRTH);
        Self::new(setup, terms, includes_kings, Full::Strict)
    }

    /// A captor climbs the sequence of Einstein chess, where a victim goes down.
    pub fn for_captor(mut self) -> Self {
        if let Some(Sequence::Roles(roles)) = &mut self.sequence
            && *roles != CHAMELEON
        {
            *roles = if *roles == EINSTEIN_UP {
                EINSTEIN_DOWN
            } else {
                EINSTEIN_UP
            };
        }
        self
    }

    /// Refuses the variants that have no meaning for the condition at hand.
    pub fn refuse_variants(setup: &mut Setup, terms: &Terms, variants: &[Variant]) {
        if let Some(variant) = variants.iter().find(|&&variant| terms.has(variant)) {
            setup.refuse(&format!("is not supported with {}", variant.keyword()));
        }
    }

    pub fn concerns(&self, man: Man) -> bool {
        (self.includes_kings || !man.is_royal())
            && self
                .only
                .as_ref()
                .is_none_or(|only| only.contains(&man.kind()))
    }

    /// What a man is reborn as; `other` is the other man of the capture.
    pub fn reborn(&self, game: &Game, man: Man, other: Man) -> Man {
        match &self.sequence {
            Some(sequence) => man.with_kind(sequence.next(game, man.kind())),
            None if self.clones && !other.is_royal() => man.with_kind(other.kind()),
            None => man,
        }
    }

    /// The square of rebirth, for the places that leave no choice.
    pub fn square(&self, game: &Game, scene: Scene) -> Option<Cell> {
        let (plane, at) = (game.plane, scene.at);
        let side = if self.mirror { !scene.side } else { scene.side };
        let cell = match self.place {
            Place::Home if self.adaptation == Some(V::Rank) => {
                let is_even = plane.rank(at) % 2 == 0;
                home(
                    game,
                    scene.man,
                    if is_even {
                        Colour::White
                    } else {
                        Colour::Black
                    },
                    at,
                )?
            }
            Place::Home => home(game, scene.man, side, at)?,
            Place::File => plane.at(
                plane.file(at),
                plane.rank(home(game, scene.man, side, Cell(0))?),
            )?,
            Place::Opposite => plane.opposite(at),
            Place::OtherWing => plane.mirrored(at),
            Place::OtherHalf => plane.mirrored(plane.opposite(at)),
            Place::Antipodes => Cell(at.0 ^ 0o44),
            Place::Diagram => game.origin(scene.man)?,
            Place::Departure => scene.departure,
            Place::Scene => at,
            Place::Along(sign) => plane.step(at, times(scene.way, sign))?,
            Place::Anywhere | Place::Make | Place::Cage => return None,
        };
        match self.adaptation {
            Some(V::Diametral) => Some(plane.opposite(cell)),
            Some(V::VerticalMirror) => Some(plane.mirrored(cell)),
            Some(V::Rank) => plane.at(plane.file(cell), plane.rank(at)),
            _ => Some(cell),
        }
    }
}

/// Where a man of `side` goes after a capture on `scene`: an officer to his first square of the
/// scene's colour, a pawn to his second rank on its file, and a fairy man to where he could have
/// promoted.
pub(in crate::conditions) fn home(
    game: &Game,
    man: Man,
    side: Colour,
    scene: Cell,
) -> Option<Cell> {
    let (plane, traits) = (game.plane, game.traits(man.kind()));
    let at = |file, rank| plane.at(file, plane.seen_by(side, rank));
    let of_its_colour = |file| {
        at(file, 0)
            .filter(|&cell| plane.is_light(cell) == plane.is_light(scene))
            .or(at(7 - file, 0))
    };
    let is_promoted =
        man.is(Attribute::Frischauf) && game.promotion_marks.has(Attribute::Frischauf);
    match game.role(man.kind()).filter(|_| !is_promoted) {
        _ if traits.is_reversed => at(plane.file(scene), plane.ranks - 2),
        _ if traits.is_pawn => at(plane.file(scene), 1),
        Some(Kind::KING) => at(4, 0),
        Some(Kind::QUEEN) => at(3, 0),
        Some(Kind::ROOK) => of_its_colour(0),
        Some(Kind::KNIGHT) => of_its_colour(1),
        Some(Kind::BISHOP) => of_its_colour(2),
        _ => at(plane.file(scene), game.promotion_rank),
    }
}
