//! Lost pieces, in which a man who cannot be saved leaves the board at once.

use crate::conditions::prelude::*;
use smallvec::SmallVec;

pub(crate) const ENTRIES: &[Entry] = &[condition(
    "LostPieces",
    "After a move, each attacked enemy but the king is removed if no move of his side, legal or not, would free him from attack.",
    |setup, _| {
        setup.track_men();
        setup.apply_in(Scope::every_move(Change::Mover), Phase::End, remove_lost);
    },
)];

fn remove_lost(play: &mut Play<'_>) {
    let view = play.view();
    if play.is_trial {
        return;
    }
    let is_attacked = |state: &State, cell| view.of(state).observes(cell, Level::Check);
    let mut lost: SmallVec<[(Cell, Man); 8]> = (view.state.men(!view.side))
        .filter(|&(cell, man)| !man.is_royal() && is_attacked(view.state, cell))
        .collect();
    if lost.is_empty() {
        return;
    }
    let mut saves_all = |next: &State| {
        lost.retain(|(_, man)| {
            let now = next
                .all_men()
                .find(|own| own.1.identity() == man.identity());
            now.is_none_or(|(cell, _)| is_attacked(next, cell))
        });
        lost.is_empty()
    };
    view.enemy()
        .any_step(|step| view.enemy().any_trial(step, &mut saves_all));
    for (cell, _) in lost {
        play.remove(cell);
    }
}
