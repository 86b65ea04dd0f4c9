//! The conditions in which a capture acts on a third man.

use crate::conditions::prelude::*;
use smallvec::SmallVec;

pub(crate) const ENTRIES: &[Entry] = &[
    condition("Breton", "A capture also removes a man of the victim's kind from the captor's side, or with Adverse from the victim's; with PY, after any promotion, and neutral men too.", breton)
        .varying(&[Variant::Adverse, Variant::Chromatic, Variant::Py]),
    condition("KobulKings", "A king becomes of the kind of the last officer whom his side has lost, and a king again when it loses a pawn.", |setup, _| {
setup.apply_in(Scope::Captures(Change::OneMore), Phase::Change, |play| {
            if play.victim.is_man() {
                let is_pawn = play.game.traits(play.victim.kind()).is_pawn;
                change_king(play, if is_pawn { play.game.standard(Kind::KING) } else { play.victim.kind() });
            }
        });
    }),
    condition("SnekChess", "A lost queen, rook or bishop is replaced by the next lower officer, and a knight by the king, until a pawn is lost.", |setup, _| {
setup.apply_in(Scope::Captures(Change::OneMore), Phase::Change, |play| match play.game.role(play.victim.kind()).filter(|_| play.victim.is_man()) {
            Some(Kind::KNIGHT) => {
                let king = play.after.king(!play.side).map(|king| play.after.at(king).kind());
                if king == Some(play.game.standard(Kind::KING)) {
                    change_king(play, play.victim.kind());
                }
            }
            Some(Kind::PAWN) => change_king(play, play.game.standard(Kind::KING)),
            _ => replace_victim(play),
        });
    }),
    condition("SnekCircleChess", "A lost queen, rook or bishop is replaced by the next lower officer, and a knight by a queen.", |setup, _| {
setup.apply_in(Scope::Captures(Change::OneMore), Phase::Change, replace_victim);
    }),
];

fn men_of_kind(play: &Play<'_>, side: Colour, kind: Kind) -> SmallVec<[Cell; 16]> {
    (play.after.men(side).filter(|(_, man)| man.kind() == kind))
        .map(|(cell, _)| cell)
        .collect()
}

fn breton(setup: &mut Setup, terms: &Terms) {
    let (is_adverse, is_chromatic) = (terms.has(Variant::Adverse), terms.has(Variant::Chromatic));
    let is_late = terms.has(Variant::Py);
    let phase = if is_late {
        Phase::Promotion
    } else {
        Phase::Arrival
    };
    setup.apply_in(Scope::Captures(Change::OneMore), phase, move |play| {
        if !play.victim.is_man() {
            return;
        }
        let side = if is_adverse { !play.side } else { play.side };
        let mut peers = men_of_kind(play, side, play.victim.kind());
        peers.retain(|cell| {
            let man = play.after.at(*cell);
            !man.is_royal() && (is_late || !man.is_neutral())
        });
        if let Some(cell) = play.pick_square(&peers) {
            play.record(|| Effect::Aside);
            if is_chromatic {
                play.turn(cell)
            } else {
                play.remove(cell)
            }
        }
    });
}

fn change_king(play: &mut Play<'_>, kind: Kind) {
    if let Some(king) = play.after.king(!play.side) {
        let old = play.after.at(king);
        if old.kind() != kind {
            play.place(king, old.with_kind(kind));
            // The notation does not repeat that a king is neutral.
            let man = old.with_kind(kind).with_owner(Some(!play.side));
            play.record(|| Effect::Aside);
            play.record(|| Effect::NewKind { at: king, man });
        }
    }
}

fn replace_victim(play: &mut Play<'_>) {
    const DOWNWARD: [Kind; 5] = [
        Kind::QUEEN,
        Kind::ROOK,
        Kind::BISHOP,
        Kind::KNIGHT,
        Kind::QUEEN,
    ];
    let lost = play.victim.kind();
    let lower = play.game.after(lost, &DOWNWARD);
    if play.victim.is_man()
        && lower != lost
        && let Some(cell) = play.pick(&men_of_kind(play, !play.side, lower))
    {
        play.record(|| Effect::Aside);
        play.change_kind(cell, lost);
    }
}
