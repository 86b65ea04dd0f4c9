//! The conditions that join a capture to a move by the victim's walk.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    condition(
        "Take&MakeChess",
        "A man who captures goes on with a move of his victim's that is no capture.",
        |setup, terms| {
            setup.amend(|view, _, steps| {
                for at in (0..steps.len()).rev() {
                    if steps[at].is_capture() {
                        let take = steps.remove(at);
                        steps.extend(makes(view, &take));
                    }
                }
            });
            if terms.has(Variant::Absolute) {
                setup.allow_check(|view, take| !makes(view, take).is_empty());
            }
        },
    )
    .varying(&[Variant::Absolute]),
    condition(
        "Make&TakeChess",
        "Before he captures, a man must make a move of his victim's that is no capture.",
        make_and_take,
    ),
];

/// A pawn may not end on his first rank.
fn makes(view: View<'_>, take: &Step) -> Steps {
    let mut state = view.state.clone();
    let (captor, victim) = (state.take(take.from), state.take(take.victim));
    state.put(take.to, victim);
    let traits = view.game.traits(captor.kind());
    let is_barred = |to: Cell| traits.is_pawn && view.plane().rank_for(view.side, to) == 0;
    let steps = own_quiet_steps(view.enemy().of(&state), take.to).into_iter();
    steps
        .filter(|make| !is_barred(make.to))
        .map(|make| Step {
            to: make.to,
            ..*take
        })
        .collect()
}

fn make_and_take(setup: &mut Setup, _: &Terms) {
    setup.claim("the start of a walk");
    setup.game.shows_starts = false;
    let starts = |view: View<'_>, cell: Cell, victim: Kind| {
        let mut steps = Steps::new();
        view.walk(
            cell,
            Power {
                mode: Mode::Quiet,
                facing: !view.side,
                ..view.power(victim, cell)
            },
            &mut steps,
        );
        steps
    };
    setup.lend(move |view, cell, powers| {
        let Some(&own) = powers.list.first() else {
            return;
        };
        powers.list[0].mode = Mode::Quiet;
        let aimed = powers.target.map(|target| view.at(target).kind());
        let is_prey = |&kind: &Kind| {
            aimed.map_or_else(|| view.enemy().count(kind) > 0, |aimed| aimed == kind)
        };
        for victim in view.game.kinds().filter(is_prey) {
            for make in starts(view, cell, victim) {
                let power = Power {
                    start: make.to,
                    mode: Mode::Capture,
                    ..own
                };
                if powers.matters(view.game, power) {
                    powers.add(power);
                }
            }
        }
    });
    setup.trim(move |view, cell, steps| {
        let fits = |take: &Step| {
            starts(view, cell, view.at(take.victim).kind())
                .iter()
                .any(|make| make.to == take.start)
        };
        steps.retain(|step| !step.is_capture() || fits(step));
        drop_repeats(steps);
    });
    if !setup.game.revives_kings {
        setup.check(|view, earlier| earlier(view) || is_checked_by_castling(view));
    }
}

/// An enemy on the king's home square may make his castling, and capture him from there.
fn is_checked_by_castling(view: View<'_>) -> bool {
    let is_king = |&king: &Cell| {
        view.state.castling != 0 && view.at(king).kind() == view.game.standard(Kind::KING)
    };
    let Some(king) = view.king().filter(is_king) else {
        return false;
    };
    let mut makes = (view.state.men(!view.side)).flat_map(|(cell, _)| view.castlings_from(cell));
    makes.any(|make| {
        let state = (view.state.with_man_moved(make.from, make.to))
            .with_man_moved(make.via, make.crossed());
        let enemy = view.enemy().of(&state);
        enemy.attacks_by(make.to, enemy.power(make.walk, make.to), king, |_| true)
    })
}

/// Keeps one of the steps that differ only in where they start.
fn drop_repeats(steps: &mut Steps) {
    let mut at = 0;
    while let Some(&step) = steps.get(at) {
        if steps[..at]
            .iter()
            .any(|own| (own.to, own.victim) == (step.to, step.victim))
        {
            steps.remove(at);
        } else {
            at += 1;
        }
    }
}
