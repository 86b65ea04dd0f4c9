//! The conditions that make a side play a certain kind of move if it can.

use crate::conditions::prelude::*;

pub(super) const STRICTNESS: &[Variant] = &[Variant::Exact, Variant::Ultra];

pub(crate) const ENTRIES: &[Entry] = &[
    sided(["WhiteMustCapture", "BlackMustCapture"], "The side must capture if it can.", |setup, terms| {
        must(setup, terms, |_, step| step.is_capture());
    })
    .varying(STRICTNESS),
    sided(["WhiteFollowMyLeader", "BlackFollowMyLeader"], "The side must move to the square that the enemy has just left, if it can.", |setup, terms| {
        let [left, _] = last_move(setup);
        must(setup, terms, move |view, step| view.state.recall_cell(left) == Some(step.to));
    })
    .varying(STRICTNESS),
    sided(["WhiteSynchronMover", "BlackSynchronMover"], "The side must move as far and in the same direction as the enemy just has, if it can.", |setup, terms| {
        synchronise(setup, terms, 1);
    })
    .varying(STRICTNESS),
    sided(["WhiteAntiSynchronMover", "BlackAntiSynchronMover"], "The side must move as far as the enemy just has and in the opposite direction, if it can.", |setup, terms| {
        synchronise(setup, terms, -1);
    })
    .varying(STRICTNESS),
    sided(["WhiteForcedSquare", "BlackForcedSquare"], "The side must move to one of the squares listed if it can.", |setup, terms| {
        let is_forced = setup.area(&terms.values.squares);
        must(setup, terms, move |_, step| is_forced[step.to.index()]);
    })
    .taking(Argument::Squares),
    sided(["WhiteConsequentForcedSquare", "BlackConsequentForcedSquare"], "As a forced square, but an illegal move there binds too, and the duty voids checks elsewhere.", |setup, terms| {
        let (is_forced, mut terms) = (setup.area(&terms.values.squares), terms.clone());
        terms.add(Variant::Ultra, Default::default());
        for side in terms.sides() {
let is_forced = is_forced.clone();
prefer(setup, &terms, side, move |_, step| is_forced[step.to.index()].into());
}
    })
    .taking(Argument::Squares),
    condition("DuellistChess", "A side must go on with the man whom it moved last, if it can.", |setup, terms| {
        let duellists = [setup.lasting_slot(), setup.lasting_slot()];
setup.apply_in(Scope::Memory, Phase::End, move |play| play.after.remember_cell(duellists[play.side as usize], play.mover));
        must(setup, terms, move |view, step| view.state.recall_cell(duellists[view.side as usize]) == Some(step.from));
    }),
    condition("AlphabeticChess", "A side must move the man whose square comes first in the order a1, a2 and so on, of those who can.", |setup, terms| {
        for side in terms.sides() {
            prefer(setup, terms, side, |view, step| -(32 * i32::from(view.plane().file(step.from)) + i32::from(view.plane().rank(step.from))));
        }
    })
    .or_sided(["WhiteAlphabeticChess", "BlackAlphabeticChess"]),
    condition("BackHome", "A side must move a man back to his square in the diagram if it can, even rather than capture the king.", |setup, terms| {
        setup.track_men();
        let goes_home = |view: View<'_>, step: &Step| view.game.origin(view.at(step.from)) == Some(step.to);
        must(setup, terms, goes_home);
        setup.allow_check(move |view, capture| {
            goes_home(view, capture)
                || !view.look_ahead(view.state, |view| view.can_move_by(|step| step.moves_a_man() && goes_home(view, step)))
        });
    }),
];

/// With `exact`, illegal moves compete too; with `ultra`, so must a check.
pub(super) fn prefer(
    setup: &mut Setup,
    terms: &Terms,
    side: Colour,
    measure: impl Fn(View<'_>, &Step) -> i32 + Clone + Send + Sync + 'static,
) {
    setup.game.rules.measures_illegal_moves[side as usize] =
        terms.has(Variant::Exact) || terms.has(Variant::Ultra);
    setup.measure(side, measure.clone());
    if terms.has(Variant::Ultra) {
        setup.allow_check(move |view, capture| {
            view.side != side || {
                let own = measure(view, capture);
                !view
                    .without_castling()
                    .any_step(|step| step.moves_a_man() && measure(view, step) > own)
            }
        });
    }
}

/// With `ultra`, no other move or check counts at all.
fn must(
    setup: &mut Setup,
    terms: &Terms,
    complies: impl Fn(View<'_>, &Step) -> bool + Clone + Send + Sync + 'static,
) {
    for side in terms.sides() {
        let complies = complies.clone();
        if terms.has(Variant::Ultra) {
            setup.allow(Level::Check, move |view, step| {
                view.side != side || complies(view, step)
            });
        } else {
            prefer(setup, terms, side, move |view, step| {
                complies(view, step).into()
            });
        }
    }
}

/// The two squares of the last move.
fn last_move(setup: &mut Setup) -> [Slot; 2] {
    let slots = [setup.fleeting_slot(), setup.fleeting_slot()];
    setup.apply_in(Scope::Memory, Phase::Arrival, move |play| {
        play.after.remember_cell(slots[0], play.step.from);
        play.after.remember_cell(slots[1], play.step.to);
    });
    slots
}

fn synchronise(setup: &mut Setup, terms: &Terms, sign: i8) {
    let slots = last_move(setup);
    must(setup, terms, move |view, step| {
        let [from, to] = slots.map(|slot| view.state.recall_cell(slot));
        from.zip(to).is_some_and(|(from, to)| {
            times(view.plane().offset(from, to), sign) == view.plane().offset(step.from, step.to)
        })
    });
}
