//! The conditions in which a man goes home before he walks.

use super::options::{Place, Rebirth, Scene, VARIANTS};
use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    condition(
        "MarsCirce",
        "To capture, a man first goes to his home square, which must be empty.",
        |setup, terms| {
            walk_from_home(setup, terms, true, Some(Mode::Quiet), Mode::Capture);
        },
    )
    .varying(VARIANTS),
    condition(
        "AntiMarsCirce",
        "To move without capture, a man first goes to his home square, which must be empty.",
        |setup, terms| {
            walk_from_home(setup, terms, true, Some(Mode::Capture), Mode::Quiet);
        },
    )
    .varying(VARIANTS),
    condition(
        "PhantomChess",
        "A man other than the king may also walk from his home square, if it is empty.",
        |setup, terms| {
            walk_from_home(setup, terms, false, None, Mode::Either);
            setup.let_pawns_leave_first_rank(FirstRank::Single);
            setup.trim(|_, _, steps| prefer_direct(steps));
        },
    )
    .varying(VARIANTS),
    condition(
        "PlusChess",
        "A man on a central square may also capture from the other empty ones.",
        |setup, _| {
            const CENTRE: [Cell; 4] = [Cell(27), Cell(28), Cell(35), Cell(36)];
            setup.need_orthodox_board();
            setup.claim("the start of a walk");
            setup.trim(|_, _, steps| prefer_direct(steps));
            let centre = Zone::reaching(CENTRE);
            let zone = move |view: View<'_>| match view.state.near_men(view.side) & centre.to {
                0 => centre,
                _ => Zone::ALL,
            };
            setup.lend_within(zone, |view, cell, powers| {
                for start in CENTRE
                    .into_iter()
                    .filter(|&own| CENTRE.contains(&cell) && view.state.is_empty(own))
                {
                    powers.add(Power {
                        start,
                        mode: Mode::Capture,
                        ..powers.list[0]
                    });
                }
            });
        },
    ),
];

/// Drops the steps by way of another square that the man can also make from his own.
fn prefer_direct(steps: &mut Steps) {
    let direct: Steps = steps
        .iter()
        .copied()
        .filter(|step| step.start == step.from)
        .collect();
    steps.retain(|step| {
        step.start == step.from
            || direct
                .iter()
                .all(|own| (own.to, own.victim) != (step.to, step.victim))
    });
}

/// A man keeps the mode `here` where he stands, or all if there is none, and has `there` at home.
fn walk_from_home(
    setup: &mut Setup,
    terms: &Terms,
    includes_kings: bool,
    here: Option<Mode>,
    there: Mode,
) {
    Rebirth::refuse_variants(setup, terms, &[Variant::Couscous, Variant::Equipollents]);
    setup.claim("the start of a walk");
    let rebirth = Rebirth::of_square_alone(setup, terms, includes_kings);
    if there == Mode::Quiet {
        castle_from_home(setup, rebirth.clone());
    }
    setup.lend(move |view, cell, powers| {
        if !rebirth.concerns(view.at(cell)) {
            return;
        }
        let mut go_from = |start: Cell| {
            let power = Power {
                start,
                mode: there,
                ..powers.list[0]
            };
            if start == cell || view.state.is_empty(start) {
                powers.list.push(power);
            }
        };
        match rebirth.place {
            Place::Anywhere => view.plane().cells().for_each(go_from),
            _ => rebirth
                .square(view.game, Scene::standing(view, cell))
                .into_iter()
                .for_each(&mut go_from),
        }
        powers.list[0].mode = here.unwrap_or(Mode::Either);
    });
}

/// King and rook both go home first, and so may castle from anywhere.
fn castle_from_home(setup: &mut Setup, rebirth: Rebirth) {
    setup.game.has_castling = false;
    let home = move |view: View<'_>, cell| match rebirth.concerns(view.at(cell)) {
        true => rebirth.square(view.game, Scene::standing(view, cell)),
        false => Some(cell),
    };
    let rook_home = home.clone();
    setup.amend(move |view, king, steps| {
        let is = |man: Man, role| man.kind() == view.game.standard(role);
        let is_orthodox = view.plane().board == mansuba_core::Board::ORTHODOX;
        for (rook, man) in view
            .state
            .men(view.side)
            .filter(|_| is_orthodox && is(view.at(king), Kind::KING))
        {
            let Some((start, corner)) = home(view, king)
                .zip(home(view, rook))
                .filter(|_| is(man, Kind::ROOK))
            else {
                continue;
            };
            let mut state = view.state.clone();
            let men = [king, rook].map(|cell| state.take(cell));
            // The king goes first, so the rook must not stand on his home.
            let are_free = start != rook && state.is_empty(start) && state.is_empty(corner);
            if view.may_castle && start != corner && are_free {
                state.put(start, men[0]);
                state.put(corner, men[1]);
                let mut castlings = Steps::new();
                state.castling = !0;
                view.of(&state).add_castlings(start, &mut castlings);
                let his = castlings.into_iter().filter(|step| step.via == corner);
                steps.extend(his.map(|step| Step {
                    from: king,
                    via: rook,
                    ..step
                }));
            }
        }
    });
    setup.apply(Phase::Departure, move |play| {
        let Step {
            from, start, via, ..
        } = play.step;
        if let Some(corner) = play
            .step
            .is_castling()
            .then(|| rook_home(play.origin(), via))
            .flatten()
        {
            let men = [from, via].map(|cell| play.after.take(cell));
            for (man, (from, to)) in men.into_iter().zip([(from, start), (via, corner)]) {
                play.after.put(to, man);
                if from != to {
                    play.record(|| Effect::Carried {
                        from,
                        to,
                        man,
                        becomes: man,
                    });
                }
            }
            (play.step.from, play.step.via) = (start, corner);
        }
    });
}
