//! The conditions in which an attack or a check makes men change sides.

use crate::conditions::prelude::*;
use smallvec::SmallVec;

pub(crate) const ENTRIES: &[Entry] = &[
    attribute(
        Attribute::Magic,
        "A man whom he comes to attack or guard changes sides, unless royal or magic.",
        |setup, _| {
            let game = &setup.game;
            let winds =
                |man: Man| man.is(Attribute::Magic) && game.species[man.kind().index()].winds();
            if game.diagram.all_men().any(|(_, man)| winds(man)) {
                setup.refuse("is not supported for a man whose lines wind, such as a rose");
            }
            setup.track_men();
            setup.apply(Phase::Aftermath, enchant);
        },
    ),
    condition(
        "Masand",
        "When the mover checks, the men whom he attacks or guards change sides, except the kings.",
        |setup, _| {
            setup.apply(Phase::Aftermath, |play| {
                if gives_check(play) {
                    turn_observed(play, &[play.mover]);
                }
            });
        },
    ),
    condition(
        "MasandGeneralised",
        "As Masand, for every man who checks after a move.",
        |setup, _| {
            setup.apply(Phase::Aftermath, |play| {
                turn_observed(play, &checkers(play))
            });
        },
    ),
    condition("Anda", "Every man has the attribute Anda.", |setup, _| {
        setup.give_all(Attribute::Anda)
    }),
    condition(
        "AndaInverse",
        "Every man has the attribute AndaInverse.",
        |setup, _| setup.give_all(Attribute::AndaInverse),
    ),
    attribute(
        Attribute::Anda,
        "When he moves and checks he becomes neutral, or if neutral a man of the side that moved him.",
        |setup, _| {
            anda(setup, Attribute::Anda, true);
        },
    ),
    attribute(
        Attribute::AndaInverse,
        "As Anda, when he moves and does not check.",
        |setup, _| anda(setup, Attribute::AndaInverse, false),
    ),
    condition(
        "#C",
        "After a mate the checking men change sides and play goes on, unless that would check their own king.",
        |setup, _| {
            setup.apply(Phase::End, |play| {
                let view = play.view();
                if play.is_trial
                    || view.state.nesting > 0
                    || !view.enemy().is_check()
                    || !view.enemy().look_ahead(view.state, |view| view.is_mated())
                {
                    return;
                }
                let (checkers, mut turned) = (checkers(play), play.after.clone());
                checkers
                    .iter()
                    .for_each(|&cell| turned.put(cell, turned.at(cell).turned()));
                if !view.of(&turned).is_check() {
                    turn_all(play, &checkers);
                }
            });
        },
    ),
];

type Cells = SmallVec<[Cell; 16]>;

fn gives_check(play: &Play<'_>) -> bool {
    let is_own = play.moved().is_some_and(|man| man.is_of(play.side));
    is_own
        && !play.is_trial
        && play
            .after
            .king(!play.side)
            .is_some_and(|king| play.view().attacks(play.mover, king, Level::Check))
}

fn checkers(play: &Play<'_>) -> Cells {
    let king = play.after.king(!play.side).filter(|_| !play.is_trial);
    king.into_iter()
        .flat_map(|king| play.view().observers(king, Level::Check))
        .map(|(cell, _)| cell)
        .collect()
}

fn turn_all(play: &mut Play<'_>, cells: &[Cell]) {
    for &cell in cells {
        if !play.after.at(cell).is_royal() {
            play.record(|| Effect::Aside);
            play.turn(cell);
        }
    }
}

fn turn_observed(play: &mut Play<'_>, observers: &[Cell]) {
    let is_observed = |&cell: &Cell| {
        observers
            .iter()
            .any(|&from| play.view().attacks(from, cell, Level::Observation))
    };
    if !observers.is_empty() {
        let observed: Cells = play
            .after
            .all_men()
            .map(|(cell, _)| cell)
            .filter(is_observed)
            .collect();
        turn_all(play, &observed);
    }
}

fn anda(setup: &mut Setup, attribute: Attribute, on_check: bool) {
    setup.apply_in(
        Scope::moves_of(attribute, Change::MoversSide),
        Phase::Aftermath,
        move |play| {
            if let Some(man) = play
                .moved()
                .filter(|man| man.is(attribute) && !man.is_royal() && gives_check(play) == on_check)
            {
                let man = man.with_owner(man.is_neutral().then_some(play.side));
                play.place(play.mover, man);
                play.record(|| Effect::Neutralised { man });
            }
        },
    );
}

/// A magic man's attack: who he is, whom he attacks and from which direction, and where that man is.
type Gaze = ((Option<usize>, Option<usize>, Offset), Cell);

fn gazes(game: &Game, state: &State) -> SmallVec<[Gaze; 16]> {
    let mut gazes = SmallVec::new();
    for (from, magician) in state.all_men().filter(|(_, man)| man.is(Attribute::Magic)) {
        let view = game.view(state, magician.owner().unwrap_or(state.turn));
        for (target, man) in view.within_reach(from).filter(|&(_, man)| {
            !man.is_royal() && !man.is(Attribute::Magic) && man.identity().is_some()
        }) {
            view.any_attack(from, target, Level::Observation, |step| {
                let direction =
                    in_steps(game.plane.offset(step.via.get().unwrap_or(from), target)).0;
                gazes.push(((magician.identity(), man.identity(), direction), target));
                false
            });
        }
    }
    gazes
}

fn enchant(play: &mut Play<'_>) {
    let (mut old, new) = (gazes(play.game, play.before), gazes(play.game, play.after));
    if let Some(captor) = play.captor().filter(|_| play.mover != play.step.to) {
        // A captor who is reborn is seen anew.
        old.retain(|((_, seen, _), _)| *seen != captor.identity());
    }
    let is_turned = |&cell: &Cell| {
        new.iter()
            .filter(|gaze| gaze.1 == cell && old.iter().all(|own| own.0 != gaze.0))
            .count()
            % 2
            == 1
    };
    let turned: Cells = play
        .after
        .all_men()
        .map(|(cell, _)| cell)
        .filter(is_turned)
        .collect();
    turn_all(play, &turned);
}
