//! Republican chess, in which a king appears only to be mated.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[condition(
    "RepublicanChess",
    "There are no kings, but a move may put the enemy's on a square where he is mated; in Type2 the enemy may answer in kind.",
    install,
)
.varying(&[Variant::Type1, Variant::Type2])];

fn install(setup: &mut Setup, terms: &Terms) {
    let may_answer = !terms.has(Variant::Type1);
    // Whether a king is mated is asked without the answer in kind.
    let zone = |state: &State| match state.nesting {
        0 => Zone::ALL,
        _ => Zone::default(),
    };
    setup.apply_in_if(
        Scope::within(zone, Change::OneMore),
        Phase::End,
        move |play| {
            let is_due = play.step.moves_a_man() && !play.is_trial && play.before.nesting == 0;
            let has_king = |side| play.after.king(side).is_some();
            !is_due || has_king(!play.side) || !may_answer && has_king(play.side) || crown(play)
        },
    );
}

/// Lets the mover put the enemy king where he is mated, if he likes.
fn crown(play: &mut Play<'_>) -> bool {
    let (game, side) = (play.game, !play.side);
    let king = Man::new(game.standard(Kind::KING), Some(side)).with(Attribute::Royal);
    let mut state = play.after.clone();
    state.nesting += 1;
    let in_reach = play.view().reach();
    let square = play.pick_square_where(true, |_, cell| {
        cell.is_in(in_reach) && state.is_empty(cell) && {
            state.put(cell, king);
            let view = game.view(&state, side);
            let is_mated = !view.has_sure_flight()
                && view.enemy().observes(cell, Level::Geometry)
                && view.is_mated();
            state.take(cell);
            is_mated
        }
    });
    if let Some(cell) = square.flatten() {
        play.add(cell, king);
    }
    square.is_some()
}
