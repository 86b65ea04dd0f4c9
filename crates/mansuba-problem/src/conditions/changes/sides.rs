//! The conditions in which the mover changes sides. Royal men never do.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    condition(
        "TraitorChess",
        "A black man who enters White's half becomes white.",
        |setup, _| {
            setup.apply(Phase::Turn, |play| {
                // The notation does not tell of it.
                if let Some(man) = play
                    .moved()
                    .filter(|man| play.side == Colour::Black && !man.is_royal() && defects(play))
                {
                    play.place(play.mover, man.turned());
                }
            });
        },
    ),
    condition(
        "DarkSide",
        "A man who moves into the enemy's half changes sides.",
        |setup, _| {
            turn_if(setup, defects);
        },
    ),
    condition(
        "Volage",
        "Every man has the attribute Volage.",
        |setup, _| setup.give_all(Attribute::Volage),
    ),
    condition(
        "Hypervolage",
        "A man changes sides whenever he moves to a square of the other colour.",
        |setup, _| {
            on_change_of_colour(setup, |play, at| play.turn(at));
        },
    ),
    attribute(
        Attribute::Volage,
        "He changes sides the first time that he moves to a square of the other colour.",
        |setup, _| {
            on_change_of_colour(setup, |play, at| {
                let man = play.after.at(at);
                if man.is(Attribute::Volage) {
                    play.after.put(at, man.without(Attribute::Volage));
                    play.turn(at);
                }
            });
        },
    ),
    condition(
        "MagicSquares",
        "A man who moves to one of the squares listed changes sides; in Type2, before AntiCirce sends him home.",
        |setup, terms| {
            let phase = if terms.has(Variant::Type2) { Phase::Change } else { Phase::Turn };
            let is_magic = setup.area(&terms.values.squares);
            let zone = Zone::reaching(terms.values.squares.iter().map(|&square| setup.cell(square)));
            setup.apply_in(Scope::within(move |_| zone, Change::MoversSide), phase, move |play| {
                if play.mover.get().is_some_and(|cell| is_magic[cell.index()]) {
                    play.turn_mover();
                }
            });
        },
    )
    .taking(Argument::Squares)
    .varying(&[Variant::Type1, Variant::Type2]),
    condition(
        "Tibet",
        "A black man who captures one of another kind becomes white.",
        |setup, _| {
            turn_captor_if(setup, |play| {
                play.side == Colour::Black && takes_other_kind(play)
            });
        },
    ),
    condition(
        "DoubleTibet",
        "A man who captures one of another kind changes sides.",
        |setup, _| turn_captor_if(setup, takes_other_kind),
    ),
    condition(
        "AndernachChess",
        "A man who captures changes sides.",
        |setup, _| turn_captor_if(setup, |_| true),
    ),
    condition(
        "AntiAndernachChess",
        "A man who moves without capture changes sides.",
        |setup, _| {
            turn_if(setup, |play| !play.victim.is_man());
            setup.apply(Phase::Turn, |play| {
                if play.step.is_castling() {
                    play.turn(play.step.crossed());
                }
            });
        },
    ),
    condition(
        "ChameleonPursuit",
        "A man who moves to the square that the last mover left changes sides.",
        |setup, _| {
            let left = setup.fleeting_slot();
            setup.apply_in(Scope::Memory, Phase::Arrival, move |play| {
                play.after.remember_cell(left, play.step.from)
            });
            turn_if(setup, move |play| {
                play.before.recall_cell(left) == Some(play.step.to)
            });
        },
    ),
    attribute(
        Attribute::HalfNeutral,
        "A move makes him neutral, and the next makes him a man of the side that plays it.",
        |setup, _| {
            if setup.game.diagram.all_men().any(|(_, man)| {
                man.is(Attribute::HalfNeutral) && (man.is_royal() || man.kind() == Kind::KING)
            }) {
                setup.refuse("is not supported for a king");
            }
            let scope = Scope::moves_of(Attribute::HalfNeutral, Change::MoversSide);
            setup.apply_in(scope, Phase::Turn, |play| {
                if let Some(man) = play.moved().filter(|man| man.is(Attribute::HalfNeutral)) {
                    play.change_owner(play.mover, man.is_neutral().then_some(play.side));
                    play.record(|| Effect::Suffix("h".to_owned()));
                }
            });
        },
    ),
];

fn turn_if(setup: &mut Setup, holds: impl Fn(&Play<'_>) -> bool + Send + Sync + 'static) {
    let scope = Scope::every_move(Change::MoversSide);
    setup.apply_in(scope, Phase::Turn, move |play| {
        if holds(play) {
            play.turn_mover();
        }
    });
}

fn turn_captor_if(setup: &mut Setup, holds: fn(&Play<'_>) -> bool) {
    setup.apply_in(
        Scope::Captures(Change::MoversSide),
        Phase::Turn,
        move |play| {
            if play.victim.is_man() && holds(play) {
                play.turn_mover();
            }
        },
    );
}

fn defects(play: &Play<'_>) -> bool {
    let plane = play.game.plane;
    2 * plane.rank_for(play.side, play.step.to) >= plane.ranks
}

/// Acts on a man who is not royal, when a move or a rebirth brings him to the other colour.
fn on_change_of_colour(setup: &mut Setup, act: fn(&mut Play<'_>, Cell)) {
    let follow = move |play: &mut Play<'_>, from: Cell, to: Cell| {
        let (plane, man) = (play.game.plane, play.after.at(to));
        if man.is_man() && !man.is_royal() && plane.is_light(from) != plane.is_light(to) {
            act(play, to);
        }
    };
    setup.after_rebirth(follow);
    setup.apply(Phase::Turn, move |play| {
        if let Some(to) = play.mover.get() {
            follow(play, play.step.from, to);
        }
    });
}

fn takes_other_kind(play: &Play<'_>) -> bool {
    play.captor()
        .is_some_and(|man| man.kind() != play.victim.kind())
}
