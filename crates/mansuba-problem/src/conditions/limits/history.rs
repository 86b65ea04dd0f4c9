//! The conditions in which earlier moves take away later ones.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    condition(
        "Disparate",
        "A move may not be answered by a man of the same kind.",
        |setup, _| {
            let last = setup.fleeting_slot();
            let code = |man: Man, side: Colour| Man::new(man.kind(), Some(side)).0;
            setup.apply_in(Scope::Memory, Phase::Arrival, move |play| {
                play.after.remember(last, code(play.man, !play.side))
            });
            setup.paralyse(Level::Observation, move |view, cell| {
                view.side == view.state.turn
                    && view.state.recall(last) == code(view.at(cell), view.side)
            });
        },
    ),
    condition(
        "FuddledMen",
        "A man who has moved can neither move nor check until another of his side has moved.",
        |setup, _| {
            let fuddled = [(); 2].map(|()| [setup.lasting_slot(), setup.lasting_slot()]);
            setup.apply_in(Scope::Memory, Phase::End, move |play| {
                let step = play.step;
                let partner = match step.special {
                    Special::Castling | Special::FreeCastling => step.crossed(),
                    Special::Swap => step.from,
                    _ => Cell::NONE,
                };
                for (slot, cell) in fuddled[play.side as usize]
                    .into_iter()
                    .zip([play.mover, partner])
                {
                    play.after.remember_cell(slot, cell);
                }
            });
            setup.paralyse(Level::Observation, move |view, cell| {
                fuddled[view.side as usize]
                    .iter()
                    .any(|&slot| view.state.recall_cell(slot) == Some(cell))
            });
        },
    ),
    condition(
        "PADChess",
        "A man vanishes with his second capture; with Strict, he may not make it, nor check.",
        pad,
    )
    .varying(&[
        Variant::Strict,
        Variant::RexInclusive,
        Variant::RexExclusive,
    ]),
];

fn pad(setup: &mut Setup, terms: &Terms) {
    // No bit of a man is spare, so the one of Frischauf tells that he has captured.
    const SPENT: Attribute = Attribute::Frischauf;
    setup.claim("the mark");
    setup.game.unspoken = SPENT.into();
    let (is_strict, includes_kings) = (terms.has(Variant::Strict), terms.includes_kings(false));
    setup.allow_capture(Level::Observation, move |view, step| {
        let man = view.at(step.from);
        let is_free_check = !is_strict && !includes_kings && view.at(step.victim).is_royal();
        is_free_check || !(man.is(SPENT) && (is_strict || man.is_royal()))
    });
    setup.apply_in(Scope::Captures(Change::Mover), Phase::Change, move |play| {
        play.victim = play.victim.without(SPENT);
        match play.captor() {
            Some(man) if man.is(SPENT) => play.remove(play.mover),
            Some(man) if includes_kings || !man.is_royal() => {
                play.after.put(play.mover, man.with(SPENT))
            }
            _ => {}
        }
    });
}
