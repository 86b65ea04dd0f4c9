//! The conditions in which a captured man waits under the square where he fell.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    condition(
        "GhostChess",
        "A captured man comes back, uncapturable, when his square is left.",
        |setup, _| {
            setup.attributes = setup.attributes.with(Attribute::Uncapturable);
            haunt(setup, |man| man.with(Attribute::Uncapturable));
        },
    ),
    condition(
        "HauntedChess",
        "A captured man comes back when his square is left.",
        |setup, _| haunt(setup, |man| man),
    ),
];

fn haunt(setup: &mut Setup, as_ghost: fn(Man) -> Man) {
    setup.claim("the underworld");
    setup.game.rules.hides_men = true;
    let haunted = |state: &State| Zone::leaving(state.underworld.iter().map(|own| own.0));
    setup.apply_in(
        Scope::within(haunted, Change::Anything),
        Phase::Aftermath,
        move |play| {
            let from = play.step.from;
            let waiting = play
                .after
                .underworld
                .iter()
                .rposition(|&(cell, man)| cell == from && man.is_man());
            if let Some(at) = waiting.filter(|_| play.after.is_empty(from)) {
                let (_, ghost) = play.after.underworld.remove(at);
                play.add(from, ghost);
            }
            if play.victim.is_man() && !play.victim.is_royal() {
                let (at, ghost) = (play.step.victim, as_ghost(play.victim));
                if play.after.is_empty(at) {
                    return play.add(at, ghost);
                }
                let place = play.after.underworld.partition_point(|own| own.0 <= at);
                play.after.underworld.insert(place, (at, ghost));
            }
        },
    );
}
