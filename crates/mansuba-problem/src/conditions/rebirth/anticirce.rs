//! AntiCirce, in which the captor goes home.

use super::landing::Outcome;
use super::options::{Full, Place, Rebirth, Scene, VARIANTS};
use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[condition(
    "AntiCirce",
    "A man who captures is reborn at home, and cannot capture while his home is taken.",
    install,
)
.varying(VARIANTS)];

fn install(setup: &mut Setup, terms: &Terms) {
    let late = [
        Variant::LastMove,
        Variant::Parrain,
        Variant::ContraParrain,
        Variant::WaitCapture,
    ];
    Rebirth::refuse_variants(setup, terms, &late);
    let rebirth = Rebirth::new(setup, terms, true, Full::Strict).for_captor();
    rebirth.prepare(setup);
    setup.game.rules.plays_checks = true;
    // A king who captures may have to wait under his home.
    setup.game.rules.kings_come_and_go |= rebirth.full == Full::Volcanic;
    let change = match rebirth.turns_coat {
        true => Change::MoversSide,
        false => Change::Mover,
    };
    setup.apply_in_if(Scope::Captures(change), Phase::Transfer, move |play| {
        let Some(captor) = play.captor().filter(|&man| rebirth.concerns(man)) else {
            return true;
        };
        let man = rebirth.reborn(play.game, captor, play.victim);
        let (decider, side) = if rebirth.couscous || rebirth.place == Place::Make {
            (play.victim, !play.side)
        } else {
            (man, man.owner().unwrap_or(play.side))
        };
        let (step, at) = (play.step, play.mover);
        let way = play.game.plane.offset(step.from, step.to);
        let scene = Scene {
            man: decider,
            side,
            at: step.victim,
            departure: step.from,
            way,
        };
        match rebirth.land(play, man, Some(at), scene) {
            Outcome::Reborn => true,
            Outcome::NoRoom if rebirth.full == Full::Relaxed => {
                play.lift(at);
                true
            }
            _ => false,
        }
    });
}
