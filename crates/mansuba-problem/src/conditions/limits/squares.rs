//! The conditions that allow a move by its squares alone.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    condition(
        "MonochromChess",
        "A move must end on a square of the colour on which it starts.",
        |setup, _| by_colour(setup, true),
    ),
    condition(
        "BichromChess",
        "A move must end on a square of the other colour.",
        |setup, _| by_colour(setup, false),
    ),
    sided(
        ["WhiteEdgeMover", "BlackEdgeMover"],
        "The side's moves must end on the edge.",
        |setup, terms| {
            let binds = terms.binding();
            setup.allow(Level::Geometry, move |view, step| {
                !binds(view.side) || view.plane().is_edge(step.to)
            });
        },
    ),
    condition(
        "NoCapture",
        "No man may capture, though kings are in check as ever.",
        |setup, terms| {
            let binds = terms.binding();
            setup.allow_capture(Level::Move, move |view, _| !binds(view.side));
        },
    )
    .or_sided(["NoWhiteCapture", "NoBlackCapture"]),
    condition("Dummy", "It changes nothing.", |_, _| {}),
    condition(
        "HaanerChess",
        "A square that a man has left becomes a hole.",
        |setup, _| {
            setup.apply(Phase::Aftermath, |play| {
                let partner = play.step.is_castling().then_some(play.step.via);
                for cell in [play.step.from]
                    .into_iter()
                    .chain(partner)
                    .chain(play.step.victim.get())
                {
                    if play.after.is_empty(cell) {
                        play.after.put(cell, Man::HOLE);
                    }
                }
            });
        },
    ),
];

fn by_colour(setup: &mut Setup, keeps_it: bool) {
    setup.allow(Level::Geometry, move |view, step| {
        let fits =
            |from, to| (view.plane().is_light(from) == view.plane().is_light(to)) == keeps_it;
        fits(step.from, step.to) && (!step.is_castling() || fits(step.via, step.crossed()))
    });
}
