//! Circe, in which the captured man comes back.

use super::landing::Outcome;
use super::options::{Full, Place, Rebirth, Scene, VARIANTS};
use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    attribute(
        Attribute::Frischauf,
        "He counts as promoted, and under Circe Frischauf is reborn as a fairy man is.",
        |_, _| {},
    ),
    attribute(
        Attribute::Kamikaze,
        "He vanishes when he captures; under Circe he is then reborn too.",
        |setup, _| {
            setup.game.rules.plays_checks = true;
            setup.apply_in_if(Scope::Captures(Change::Mover), Phase::Arrival, |play| {
                let Some(man) = play.captor().filter(|man| man.is(Attribute::Kamikaze)) else {
                    return true;
                };
                if !play.game.revives {
                    play.remove(play.mover);
                }
                !man.is_royal() || play.is_trial || play.game.revives
            });
        },
    ),
    condition(
        "LastCapture",
        "Names the man whom the move before the diagram took, for Circe Parrain.",
        |setup, terms| {
            setup.last_capture = (terms.values.figure.as_ref())
                .map(|(square, figure)| (setup.cell(*square), setup.man(figure)));
        },
    )
    .taking(Argument::Figure),
    condition(
        "Circe",
        "A captured man is reborn on his home square, if it is empty.",
        install,
    )
    .varying(VARIANTS),
];

fn install(setup: &mut Setup, terms: &Terms) {
    let is_bound = terms.has(Variant::TakeAndMake);
    let rebirth = Rebirth::new(
        setup,
        terms,
        false,
        if is_bound {
            Full::Strict
        } else {
            Full::Relaxed
        },
    );
    rebirth.prepare(setup);
    if rebirth.includes_kings {
        (setup.game.rules.plays_checks, setup.game.revives_kings) = (true, true);
    }
    let is_late = [Variant::LastMove, Variant::Parrain, Variant::ContraParrain]
        .into_iter()
        .any(|own| terms.has(own));
    if is_late || terms.has(Variant::WaitCapture) {
        return defer(setup, rebirth, !is_late);
    }
    setup.game.revives = true;
    let has_kamikazes = setup.attributes.has(Attribute::Kamikaze);
    if has_kamikazes && matches!(rebirth.place, Place::Anywhere | Place::Cage | Place::Make) {
        setup.refuse(
            "is not supported with Kamikaze men where the player chooses the square of rebirth",
        );
    }
    let change = match has_kamikazes {
        true => Change::Anything,
        false => Change::OneMore,
    };
    setup.apply_in_if(Scope::Captures(change), Phase::Rebirth, move |play| {
        if !play.victim.is_man() {
            return true;
        }
        let capture = Capture {
            victim: play.victim,
            captor: play.man,
            at: play.step.victim,
            by: play.side,
        };
        revive_kamikaze(play, &rebirth);
        revive(play, &rebirth, capture)
    });
}

#[derive(Clone, Copy)]
struct Capture {
    victim: Man,
    captor: Man,
    at: Cell,
    by: Colour,
}

/// The way of a move; in castling, that of both men together.
fn way(play: &Play<'_>) -> Offset {
    let (plane, step) = (play.game.plane, play.step);
    let own = plane.offset(step.from, step.to);
    if step.is_castling() {
        sum(own, plane.offset(step.via, step.crossed()))
    } else {
        own
    }
}

fn revive(play: &mut Play<'_>, rebirth: &Rebirth, capture: Capture) -> bool {
    if !rebirth.concerns(capture.victim) {
        return true;
    }
    let man = rebirth.reborn(play.game, capture.victim, capture.captor);
    let (decider, side) = match rebirth.couscous {
        true => (play.moved().unwrap_or(capture.captor), capture.by),
        false => (man, !capture.by),
    };
    let scene = Scene {
        man: decider,
        side,
        at: capture.at,
        departure: play.step.from,
        way: way(play),
    };
    match rebirth.land(play, man, None, scene) {
        Outcome::Reborn => true,
        Outcome::NoRoom => {
            rebirth.full != Full::Strict || play.is_trial && capture.victim.is_royal()
        }
        Outcome::Illegal => false,
    }
}

fn revive_kamikaze(play: &mut Play<'_>, rebirth: &Rebirth) {
    if let Some(man) = play.moved().filter(|man| man.is(Attribute::Kamikaze)) {
        let (at, step) = (play.mover, play.step);
        let scene = Scene {
            man,
            side: play.side,
            at: step.victim,
            departure: step.from,
            way: way(play),
        };
        if !rebirth.concerns(man) || rebirth.land(play, man, Some(at), scene) != Outcome::Reborn {
            play.lift(at);
        }
    }
}

/// The rebirth waits for the next move, or for the next capture.
fn defer(setup: &mut Setup, rebirth: Rebirth, waits_for_capture: bool) {
    let [who, place] = [(); 2].map(|()| {
        if waits_for_capture {
            setup.lasting_slot()
        } else {
            setup.fleeting_slot()
        }
    });
    if rebirth.clones || rebirth.couscous {
        setup.refuse("is not supported with a late rebirth that depends on the captor");
    }
    if let Some((cell, man)) = setup.last_capture {
        setup.begin(move |_, state| {
            state.remember(who, man.0);
            state.remember_cell(place, cell);
        });
    }
    let is_due = move |state: &State| !waits_for_capture && state.recall_cell(place).is_some();
    let zone = move |state: &State| {
        if is_due(state) {
            Zone::ALL
        } else {
            Zone::default()
        }
    };
    setup.apply_in_if(
        Scope::within(zone, Change::OneMore),
        Phase::Rebirth,
        move |play| {
            if !play.step.moves_a_man() || waits_for_capture && !play.victim.is_man() {
                return true;
            }
            if play.victim.is_man() {
                play.after.remember(who, play.victim.0);
                play.after.remember_cell(place, play.step.victim);
            }
            play.before.recall_cell(place).is_none_or(|at| {
                let victim = Man(play.before.recall(who));
                let by = victim.owner().map_or(!play.side, |owner| !owner);
                let mover = std::mem::replace(&mut play.side, by);
                let is_legal = revive(
                    play,
                    &rebirth,
                    Capture {
                        victim,
                        captor: Man::NONE,
                        at,
                        by,
                    },
                );
                play.side = mover;
                is_legal
            })
        },
    );
}
