//! The conditions in which a player moves the other's men, or takes his place.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
condition("AllInChess", "A side may also move the enemy's men, but not take back a move without capture.", |setup, _| {
    move_enemies(setup);
    let [left, reached] = [(); 2].map(|()| setup.fleeting_slot());
    setup.apply_in(Scope::Memory, Phase::Arrival, move |play| {
        if !play.victim.is_man() && !play.step.is_castling() {
            play.after.remember_cell(left, play.step.from);
            play.after.remember_cell(reached, play.step.to);
        }
    });
    setup.allow(Level::Move, move |view, step| {
        [reached, left].map(|slot| view.state.recall_cell(slot)) != [Some(step.from), Some(step.to)]
    });
}),
condition("MainlyInChess", "A side may also move the enemy's men, but not the man who has just moved.", |setup, _| {
    move_enemies(setup);
    let mover = setup.fleeting_slot();
    setup.apply_in(Scope::Memory, Phase::End, move |play| play.after.remember_cell(mover, play.mover));
    setup.paralyse(Level::Move, move |view, cell| view.state.recall_cell(mover) == Some(cell));
}),
condition("HalfInChess", "A side moves the enemy's men, and not its own.", |setup, _| {
    move_enemies(setup);
    setup.paralyse(Level::Move, |view, _| view.side == view.state.turn);
}),
condition(
    "RoleExchange",
    "In place of a move White may turn the board round and change sides, as often as the number says.",
    exchange_roles,
)
.taking(Argument::Numbers)];

fn move_enemies(setup: &mut Setup) {
    setup.claim("the enemy's men");
    if setup
        .game
        .diagram
        .all_men()
        .any(|(_, man)| man.is_neutral())
    {
        setup.refuse("is not supported with neutral men");
    }
    setup.extra(|view, steps| {
        let mut his = Steps::new();
        for (cell, _) in view.state.men(!view.side) {
            view.enemy().steps_of(cell, &mut his);
            steps.extend_from_slice(&his);
        }
    });
}

fn exchange_roles(setup: &mut Setup, terms: &Terms) {
    let limit = terms
        .values
        .numbers
        .first()
        .map(|&limit| (setup.lasting_slot(), limit));
    setup.extra(move |view, steps| {
        if view.side == Colour::White
            && limit.is_none_or(|(used, limit)| view.state.recall(used) < limit)
        {
            steps.push(Step {
                special: Special::RoleExchange,
                ..Step::PASS
            });
        }
    });
    setup.apply_if(Phase::Arrival, move |play| {
        if play.step.special == Special::RoleExchange {
            let plane = play.game.plane;
            let men: Vec<_> = play.before.all_men().collect();
            men.iter().for_each(|&(cell, _)| _ = play.lift(cell));
            men.iter()
                .for_each(|&(cell, man)| play.after.put(plane.opposite(cell), man.turned()));
            if let Some((used, _)) = limit {
                play.after.remember(used, play.before.recall(used) + 1);
            }
        }
        true
    });
}
