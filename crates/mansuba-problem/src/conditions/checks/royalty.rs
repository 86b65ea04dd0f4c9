//! The conditions that change who is royal, and what a check is.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    attribute(
        Attribute::Royal,
        "He is his side's king, whatever his walk.",
        |_, _| {},
    ),
    condition(
        "RoyalDynasty",
        "A king is royal only while he is his side's only one; pawns may promote to kings.",
        |setup, _| {
            uncrown(setup);
            setup.begin(crown_sole_kings);
            setup.apply(Phase::Aftermath, |play| {
                crown_sole_kings(play.game, play.after)
            });
            setup.judge(|view, step, _| !step.is_capture() || !view.at(step.victim).is_royal());
        },
    ),
    condition(
        "ExtinctionChess",
        "The last man of each kind is royal; pawns may promote to kings.",
        |setup, _| {
            uncrown(setup);
            setup.check(|view, _| {
                (view.state.men(view.side)).any(|(cell, man)| {
                    let enemy = view.enemy();
                    let mut ends_kind = |capture: &Step| {
                        enemy.any_trial(capture, |after| view.of(after).count(man.kind()) == 0)
                    };
                    view.count(man.kind()) == 1
                        && (enemy.observers(cell, Level::Check)).any(|(from, _)| {
                            enemy.any_attack(from, cell, Level::Check, &mut ends_kind)
                        })
                })
            });
        },
    ),
    sided(
        ["WhiteRoyalSquare", "BlackRoyalSquare"],
        "The side has no king, and is in check when the square given is attacked.",
        |setup, terms| {
            let (binds, diagram) = (terms.binding(), &setup.game.diagram);
            let has_king = |side| {
                diagram
                    .men(side)
                    .any(|(_, man)| man.is_royal() || setup.game.traits(man.kind()).is_king)
            };
            let is_crowned = Colour::BOTH
                .into_iter()
                .any(|side| binds(side) && has_king(side));
            let (&[square], false) = (&terms.values.squares[..], is_crowned) else {
                return setup.refuse("takes one square, in place of the side's king");
            };
            let cell = setup.cell(square);
            setup.check(move |view, earlier| match binds(view.side) {
                true => view.enemy().observes(cell, Level::Check),
                false => earlier(view),
            });
        },
    )
    .taking(Argument::Squares),
    condition(
        "LosingChess",
        "There is no check, a side that can capture must, and pawns may promote to kings.",
        |setup, _| {
            uncrown(setup);
            for side in Colour::BOTH {
                setup.measure(side, |_, step| step.is_capture().into());
            }
        },
    ),
    condition(
        "BrunnerChess",
        "A king is in check only if his capture would not expose the captor's own king.",
        |setup, _| {
            setup.allow_check(|view, capture| {
                view.any_trial(capture, |after| {
                    view.of(after).king().is_none_or(|king| {
                        !view.of(after).enemy().observes(king, Level::Observation)
                    })
                })
            });
        },
    ),
    condition(
        "Bicolores",
        "A king is also in check from the men of his own side.",
        |setup, _| {
            setup.check(|view, earlier| {
                earlier(view)
                    || view
                        .king()
                        .is_some_and(|king| view.observes(king, Level::Check))
            });
        },
    ),
    condition(
        "VogtlaenderChess",
        "A side is in check when it attacks the enemy king.",
        |setup, _| {
            setup.check(|view, earlier| earlier(view.enemy()));
        },
    ),
    condition(
        "AntiKings",
        "A king is in check when he is not attacked.",
        |setup, _| setup.check(|view, earlier| !earlier(view)),
    ),
    condition(
        "LeseMajeste",
        "A king may stand in check in the diagram with the enemy to move; he cannot be captured.",
        |setup, _| {
            setup.game.rules.tolerates_check = true;
        },
    ),
];

fn uncrown(setup: &mut Setup) {
    setup.claim("royalty");
    setup.crowns_kings = false;
    setup.game.rules.kings_come_and_go = true;
    setup.more_promotions.push(setup.game.standard(Kind::KING));
}

fn crown_sole_kings(game: &Game, state: &mut State) {
    for side in Colour::BOTH {
        let kings = state
            .men(side)
            .filter(|(_, man)| man.kind() == game.standard(Kind::KING));
        let kings: smallvec::SmallVec<[(Cell, Man); 4]> = kings.collect();
        if kings.len() > 1 {
            state.castling &= !(1 << (3 * side as u8));
        }
        for &(cell, man) in &kings {
            state.put(
                cell,
                if kings.len() == 1 {
                    man.with(Attribute::Royal)
                } else {
                    man.without(Attribute::Royal)
                },
            );
        }
    }
}
