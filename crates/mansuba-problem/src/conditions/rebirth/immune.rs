//! The conditions in which a home square allows a capture or a move, and nobody is reborn.

use super::options::{Rebirth, Scene, VARIANTS, home};
use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    condition(
        "ImmunChess",
        "A man cannot be captured while his home square is taken by another than his captor.",
        |setup, terms| {
            let rebirth = options(setup, terms);
            setup.allow_capture(Level::Observation, move |view, step| {
                let way = view.plane().offset(step.from, step.to);
                let victim = Scene {
                    departure: step.from,
                    way,
                    ..Scene::standing(view.enemy(), step.victim)
                };
                let scene = if rebirth.couscous {
                    Scene {
                        man: view.at(step.from),
                        side: view.side,
                        ..victim
                    }
                } else {
                    victim
                };
                let is_free = |home: Cell| home == step.from || view.state.is_empty(home);
                !victim.man.is_man()
                    || !rebirth.concerns(victim.man)
                    || rebirth.square(view.game, scene).is_none_or(is_free)
            });
        },
    )
    .varying(VARIANTS),
    condition(
        "GenevaChess",
        "A man cannot capture while his own home square is taken.",
        |setup, terms| {
            Rebirth::refuse_variants(setup, terms, &[Variant::Couscous, Variant::Equipollents]);
            let rebirth = options(setup, terms);
            setup.allow_capture(Level::Observation, move |view, step| {
                let scene = Scene::standing(view, step.from);
                !rebirth.concerns(scene.man)
                    || rebirth
                        .square(view.game, scene)
                        .is_none_or(|home| view.state.is_empty(home))
            });
        },
    )
    .varying(VARIANTS),
    condition(
        "PowerTransfer",
        "A man walks like whoever stands on his home square.",
        |setup, terms| {
            setup.need_homes();
            let includes_kings = terms.includes_kings(false);
            replace_walk(setup, move |view, cell| {
                let man = view.at(cell);
                let tenant = view.at(home(view.game, man, view.side, cell)?);
                (tenant.is_man() && (includes_kings || !man.is_royal())).then(|| tenant.kind())
            });
        },
    )
    .varying(REX),
    condition(
        "Immobilio",
        "A man can neither move nor check while his home square is taken, even by himself; if any men are listed, only they.",
        |setup, terms| {
            setup.need_homes();
            let kinds = setup.kinds_of(&terms.values.men);
            setup.paralyse(Level::Observer, move |view, cell| {
                let man = view.at(cell);
                (kinds.is_empty() || kinds.contains(&man.kind()))
                    && home(view.game, man, view.side, cell).is_some_and(|home| !view.state.is_empty(home))
            });
        },
    )
    .taking(Argument::Men),
    condition(
        "DangerCirce",
        "An attacked man may also go to his home square, and capture there.",
        |setup, _| {
            setup.need_homes();
            setup.amend(|view, cell, steps| {
                if let Some(step) = flight_home(view, cell)
                    .filter(|step| !steps.iter().any(|own| own.to == step.to))
                {
                    steps.push(step);
                }
            });
            setup.apply(Phase::Arrival, |play| {
                if play.step.via == play.step.from {
                    play.game.renew_castling(play.after, play.mover);
                }
            });
            setup.check(|view, earlier| {
                let takes_king = |(cell, man): (Cell, Man)| {
                    home(view.game, man, !view.side, cell) == view.king()
                        && flight_home(view.enemy(), cell)
                            .is_some_and(|step| view.enemy().allows(&step, Level::Check))
                };
                earlier(view) || view.state.men(!view.side).any(takes_king)
            });
        },
    ),
];

fn options(setup: &mut Setup, terms: &Terms) -> Rebirth {
    Rebirth::refuse_variants(setup, terms, &[Variant::Super, Variant::CaptureSquare]);
    Rebirth::of_square_alone(setup, terms, false)
}

/// The step home of an attacked man. It is marked by having his own square for a hurdle.
fn flight_home(view: View<'_>, cell: Cell) -> Option<Step> {
    let man = view.at(cell);
    let to = home(view.game, man, view.side, cell).filter(|&to| to != cell)?;
    let is_capture = view.at(to).is_of(!view.side);
    ((is_capture || view.state.is_empty(to)) && view.enemy().observes(cell, Level::Observation))
        .then(|| Step {
            victim: if is_capture { to } else { Cell::NONE },
            via: cell,
            ..Step::new(man.kind(), cell, to, Special::None)
        })
}
