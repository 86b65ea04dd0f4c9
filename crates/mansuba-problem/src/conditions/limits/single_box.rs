//! Single box: a side never has more men of a kind than the game array.

use crate::conditions::prelude::*;
use crate::engine::general::Shortage;

pub(crate) const ENTRIES: &[Entry] = &[condition(
    "SingleBox",
    "A pawn promotes only to a man whom his side has lost; in Type2 and Type3 he may wait for one on the last rank.",
    install,
)
.varying(&[Variant::Type1, Variant::Type2, Variant::Type3])];

fn install(setup: &mut Setup, terms: &Terms) {
    if terms.has(Variant::Type3) {
        promote_before_moving(setup);
    } else if terms.has(Variant::Type2) {
        setup.game.shortage = Shortage::Waits;
        setup.apply(Phase::Aftermath, |play| {
            if let Some((cell, kind)) = play.pick(&promotions(play.view().enemy())) {
                play.change_kind(cell, kind);
            }
        });
        // No pawn may be left waiting for a man who is to be had.
        setup.judge(|view, _, after| {
            let view = view.of(after);
            promotions(view).is_empty() && promotions(view.enemy()).is_empty()
        });
    } else {
        (setup.game.shortage, setup.game.rules.plays_checks) = (Shortage::Forbids, true);
        setup.judge(|view, _, after| {
            let fits = |view: View<'_>| {
                view.game.kinds().all(|kind| {
                    view.game.role(kind).is_none() || view.count(kind) <= view.game.in_the_box(kind)
                })
            };
            fits(view.of(after)) && fits(view.of(after).enemy())
        });
    }
}

/// Each waiting pawn of the side with each kind that he could become.
fn promotions(view: View<'_>) -> Vec<(Cell, Kind)> {
    let waiting = view
        .state
        .men(view.side)
        .filter(|&(cell, man)| view.game.promotes_on(man.kind(), view.side, cell));
    let spare = || {
        view.game
            .promotions
            .iter()
            .copied()
            .filter(|&kind| view.count(kind) < view.game.in_the_box(kind))
    };
    waiting
        .flat_map(|(cell, _)| spare().map(move |kind| (cell, kind)))
        .collect()
}

fn promoted(state: &State, (cell, kind): (Cell, Kind)) -> State {
    let mut state = state.clone();
    state.put(cell, state.at(cell).with_kind(kind));
    state
}

/// In Type3 a waiting pawn is promoted by his own side, just before its next move.
fn promote_before_moving(setup: &mut Setup) {
    setup.game.shortage = Shortage::Waits;
    setup.paralyse(Level::Move, |view, _| {
        !view.is_nested && !promotions(view).is_empty()
    });
    setup.extra(|view, steps| {
        for (at, promotion) in promotions(view)
            .into_iter()
            .enumerate()
            .filter(|_| !view.is_nested)
        {
            view.nested()
                .of(&promoted(view.state, promotion))
                .any_step(|step| {
                    steps.push(Step {
                        prelude: at as u8 + 1,
                        ..*step
                    });
                    false
                });
        }
    });
    setup.apply(Phase::Departure, |play| {
        if let Some(at) = play.step.prelude.checked_sub(1) {
            let (cell, kind) = promotions(play.origin())[usize::from(at)];
            play.change_kind(cell, kind);
        }
    });
    setup.check(|view, earlier| {
        earlier(view)
            || promotions(view.enemy())
                .into_iter()
                .any(|promotion| earlier(view.of(&promoted(view.state, promotion))))
    });
}
