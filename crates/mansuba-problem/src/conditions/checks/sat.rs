//! SAT, in which a king is in check when he can flee.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    condition(
        "SAT",
        "A king is in check when he has a square to go to; with numbers for White and Black, when he has more safe squares than that, his own included.",
        install,
    )
    .taking(Argument::Numbers),
    condition(
        "StrictSAT",
        "As SAT, and a king who has once been attacked is in check whenever he is not.",
        strict,
    ),
];

fn install(setup: &mut Setup, terms: &Terms) {
    let numbers = &terms.values.numbers;
    let limits = [numbers.first(), numbers.last()].map(|own| own.map_or(1, |&own| own as usize));
    setup.claim("royalty");
    setup.check(move |view, _| {
        let limit = limits[view.side as usize];
        has_flights(
            view,
            limit + usize::from(limit > 1 && view.is_king_attacked()),
        )
    });
}

fn strict(setup: &mut Setup, terms: &Terms) {
    if setup.game.rules.check.is_none() {
        install(setup, terms);
    }
    let once_attacked = setup.lasting_slot();
    let note_attacks = move |game: &Game, state: &mut State| {
        for side in Colour::BOTH {
            let bit = u32::from(game.view(state, side).is_king_attacked()) << side as u32;
            state.remember(once_attacked, state.recall(once_attacked) | bit);
        }
    };
    setup.begin(note_attacks);
    setup.apply(Phase::End, move |play| {
        if !play.is_trial {
            note_attacks(play.game, play.after);
        }
    });
    setup.check(move |view, earlier| {
        let was_attacked = view.state.recall(once_attacked) >> view.side as u32 & 1 != 0;
        was_attacked && !view.is_king_attacked() || earlier(view)
    });
}

/// Whether the king has `count` moves after which he is not attacked.
fn has_flights(view: View<'_>, count: usize) -> bool {
    if view.unguarded_flights().count_ones() as usize >= count.max(1) {
        return true;
    }
    let steps = king_steps(view.without_castling());
    let is_flight = |step: &&Step| {
        Some(step.victim) != view.enemy().king()
            && view.any_trial(step, |after| !view.of(after).is_king_attacked())
    };
    view.king().is_some() && steps.iter().filter(is_flight).take(count).count() == count
}
