//! The conditions in which a man becomes the next kind of a sequence.

use crate::conditions::prelude::*;
use crate::model::species::Species;
use std::sync::Arc;

pub(in crate::conditions) const CHAMELEON: &[Kind] = &[
    Kind::KNIGHT,
    Kind::BISHOP,
    Kind::ROOK,
    Kind::QUEEN,
    Kind::KNIGHT,
];
pub(in crate::conditions) const EINSTEIN_UP: &[Kind] = &[
    Kind::PAWN,
    Kind::KNIGHT,
    Kind::BISHOP,
    Kind::ROOK,
    Kind::QUEEN,
];
pub(in crate::conditions) const EINSTEIN_DOWN: &[Kind] = &[
    Kind::QUEEN,
    Kind::ROOK,
    Kind::BISHOP,
    Kind::KNIGHT,
    Kind::PAWN,
];

pub(crate) const ENTRIES: &[Entry] = &[
    condition(
        "EinsteinChess",
        "A capture makes a man the next of pawn, knight, bishop, rook and queen; another move, the one before.",
        |setup, _| {
            einstein(setup, EINSTEIN_UP, EINSTEIN_DOWN);
        },
    ),
    condition(
        "ReversalEinsteinChess",
        "As Einstein chess, with the sequence reversed.",
        |setup, _| {
            einstein(setup, EINSTEIN_DOWN, EINSTEIN_UP);
        },
    ),
    condition(
        "AntiEinsteinChess",
        "A move without capture makes a man the next of queen, rook, bishop, knight and pawn.",
        |setup, _| {
            einstein(setup, &[], EINSTEIN_DOWN);
        },
    ),
    condition(
        "NorskSjakk",
        "Queen and knight, and rook and bishop, turn into each other when they move; a man captures only his own kind.",
        |setup, _| {
            setup.allow_capture(Level::Move, |view, step| {
                view.at(step.from).kind() == view.at(step.victim).kind()
                    && step.special != Special::EnPassant
            });
            setup.apply(Phase::Arrival, |play| {
                let game = play.game;
                let pairs = [
                    [Kind::QUEEN, Kind::KNIGHT, Kind::QUEEN],
                    [Kind::ROOK, Kind::BISHOP, Kind::ROOK],
                ];
                let next = |kind| pairs.iter().fold(kind, |kind, pair| game.after(kind, pair));
                play.change_mover(next);
                if play.step.is_castling() {
                    play.change_kind(
                        play.step.crossed(),
                        next(play.after.at(play.step.crossed()).kind()),
                    );
                }
            });
        },
    ),
    condition(
        "ChameleonSequence",
        "Lists the kinds that a chameleon becomes in turn.",
        |setup, terms| {
            setup.chameleon_sequence = terms.values.men.clone();
        },
    )
    .taking(Argument::Men),
    condition(
        "ChameleonChess",
        "Every officer is a chameleon; the men listed are his kinds in turn.",
        |setup, terms| {
            setup.give_all(Attribute::Chameleon);
            setup
                .chameleon_sequence
                .extend(terms.values.men.iter().cloned());
        },
    )
    .taking(Argument::Men),
    attribute(
        Attribute::Chameleon,
        "Each move makes him the next of knight, bishop, rook, queen and knight again.",
        |setup, _| {
            let sequence = Sequence::stated(setup, &setup.chameleon_sequence.clone(), CHAMELEON);
            let to = setup
                .game
                .kinds()
                .filter(|&kind| sequence.next(&setup.game, kind) != kind)
                .collect();
            setup.game.promotion_offers.insert(
                0,
                Offer {
                    attribute: Attribute::Chameleon,
                    to,
                    imposed_on: Vec::new(),
                },
            );
            let scope = Scope::moves_of(Attribute::Chameleon, Change::Mover);
            setup.apply_in(scope, Phase::Arrival, move |play| {
                if play.man.is(Attribute::Chameleon) {
                    let game = play.game;
                    play.change_mover(|kind| sequence.next(game, kind));
                }
            });
        },
    ),
];

#[derive(Clone)]
pub(in crate::conditions) enum Sequence {
    /// Of those who play these orthodox parts.
    Roles(&'static [Kind]),
    Kinds(Vec<Kind>),
}

impl Sequence {
    pub fn stated(setup: &mut Setup, men: &[Arc<Species>], usual: &'static [Kind]) -> Self {
        if men.is_empty() {
            Self::Roles(usual)
        } else {
            Self::Kinds(setup.kinds_of(men))
        }
    }

    pub fn next(&self, game: &Game, kind: Kind) -> Kind {
        match self {
            Self::Roles(roles) => game.after(kind, roles),
            Self::Kinds(kinds) => kinds
                .windows(2)
                .rfind(|pair| pair[0] == kind)
                .map_or(kind, |pair| pair[1]),
        }
    }
}

/// Pawns do not promote, and may go three squares from their first rank.
fn einstein(setup: &mut Setup, on_capture: &'static [Kind], otherwise: &'static [Kind]) {
    setup.claim("Einstein's sequence");
    setup.let_pawns_leave_first_rank(FirstRank::Triple);
    setup
        .game
        .promotion_squares
        .iter_mut()
        .for_each(|squares| squares.fill(false));
    setup.apply_in(
        Scope::every_move(Change::Mover),
        Phase::Change,
        move |play| {
            let (game, sequence) = (
                play.game,
                if play.victim.is_man() {
                    on_capture
                } else {
                    otherwise
                },
            );
            play.change_mover(|kind| game.after(kind, sequence));
            if play.step.is_castling() {
                let partner = play.step.crossed();
                play.change_kind(partner, game.after(play.after.at(partner).kind(), sequence));
            }
        },
    );
}
