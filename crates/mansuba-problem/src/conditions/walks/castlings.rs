//! The conditions that add other castlings, and exchanges of places.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    condition(
        "CastlingChess",
        "A king may castle anywhere, on any queen's line, with any man three or more squares away.",
        |setup, _| {
            let castlings = free_castlings(setup, |_, _, _| true);
            setup.amend(castlings);
            setup.apply_if(Phase::Promotion, |play| {
                play.step.special != Special::FreeCastling
                    || play.promote(play.step.crossed(), play.side)
            });
        },
    ),
    condition(
        "Rokagogo",
        "A king may castle anywhere with a rook of his side, three or more squares away on a rook's line.",
        |setup, _| {
            let castlings = free_castlings(setup, |view, partner, way| {
                partner.is_of(view.side)
                    && partner.kind() == view.game.standard(Kind::ROOK)
                    && squared_length(way) == 1
            });
            setup.add_castlings(castlings);
        },
    ),
    condition(
        "ExchangeCastling",
        "Once in the game, a king may change places with an officer of his side.",
        |setup, _| {
            let used = setup.lasting_slot();
            setup.amend(move |view, cell, steps| {
                let is_left = view.state.recall(used) >> view.side as u32 & 1 == 0;
                if let Some(king) = view
                    .king()
                    .filter(|_| is_left && is_officer(view.game, view.at(cell)))
                {
                    steps.push(Step::new(view.at(cell).kind(), cell, king, Special::Swap));
                }
            });
            setup.apply_in(Scope::Memory, Phase::Arrival, move |play| {
                if play.step.special == Special::Swap
                    && play.before.at(play.step.to).is_of(play.side)
                {
                    play.after
                        .remember(used, play.after.recall(used) | 1 << play.side as u32);
                }
            });
        },
    ),
    condition(
        "MessignyChess",
        "A man may change places with an enemy of his kind, unless one of them has just done so.",
        messigny,
    )
    .varying(REX),
];

/// Takes away the usual castling, and gives a hook that adds the free ones.
fn free_castlings(
    setup: &mut Setup,
    is_partner: fn(View<'_>, Man, Offset) -> bool,
) -> impl Fn(View<'_>, Cell, &mut Steps) + use<> {
    setup.claim("castling");
    setup.game.has_castling = false;
    move |view, king, steps| {
        for way in AROUND
            .into_iter()
            .filter(|_| view.at(king).is_royal() && view.may_castle)
        {
            let mut line = view.plane().ray(king, way).enumerate();
            let Some((2.., via)) = line.find(|&(_, cell)| !view.state.is_empty(cell)) else {
                continue;
            };
            let to = view.plane().step(king, times(way, 2)).unwrap_or(via);
            let step = Step {
                via,
                ..Step::new(view.at(king).kind(), king, to, Special::FreeCastling)
            };
            if view.at(via).is_man() && is_partner(view, view.at(via), way) && view.may_cross(&step)
            {
                steps.push(step);
            }
        }
    }
}

fn messigny(setup: &mut Setup, terms: &Terms) {
    let (swapped, includes_kings) = (
        [setup.fleeting_slot(), setup.fleeting_slot()],
        terms.includes_kings(true),
    );
    setup.amend(move |view, cell, steps| {
        let is_fresh = |cell: Cell| {
            swapped
                .iter()
                .all(|&slot| view.state.recall_cell(slot) != Some(cell))
        };
        let own = view.at(cell);
        if is_fresh(cell) && (includes_kings || !own.is_royal()) {
            let peers = view
                .state
                .men(!view.side)
                .filter(|&(to, man)| man.kind() == own.kind() && to != cell && is_fresh(to));
            steps.extend(peers.map(|(to, _)| Step::new(own.kind(), cell, to, Special::Swap)));
        }
    });
    setup.apply_in(Scope::Memory, Phase::Arrival, move |play| {
        if play.step.special == Special::Swap {
            play.after.remember_cell(swapped[0], play.step.from);
            play.after.remember_cell(swapped[1], play.step.to);
        }
    });
}
