//! The men who have no walk but those that others lend them.

use crate::conditions::prelude::*;
use smallvec::SmallVec;

pub(crate) const ENTRIES: &[Entry] = &[
    man(
        "O",
        "An orphan walks like the enemies who attack him, and passes that on to enemy orphans.",
        |setup, _| {
            let orphan = setup.kind("O");
            borrow(setup, orphan, |view| view.enemy());
            setup.allow(Level::Geometry, move |view, step| {
                step.special != Special::EnPassant || view.at(step.from).kind() != orphan
            });
        },
    ),
    man(
        "F",
        "A friend walks like the men of his side who guard him, and passes that on to other friends.",
        |setup, _| {
            let friend = setup.kind("F");
            borrow(setup, friend, |view| view);
        },
    ),
];

type Lenders = for<'a> fn(View<'a>) -> View<'a>;

fn borrow(setup: &mut Setup, borrower: Kind, lenders: Lenders) {
    if setup.game.first_rank == FirstRank::Stuck {
        // A borrower can use a pawn's walk on his first rank, where a pawn cannot.
        setup.let_pawns_leave_first_rank(FirstRank::Single);
        setup.allow(Level::Geometry, |view, step| {
            view.plane().rank_for(view.side, step.from) > 0
                || !view.game.species[view.at(step.from).kind().index()]
                    .piece
                    .is_pawn()
        });
    }
    setup.lend_to(borrower, move |view, cell, powers| {
        let Some(at) = powers.list.iter().position(|power| power.walk == borrower) else {
            return;
        };
        let own = powers.list.remove(at);
        let on_board =
            (view.state.all_men()).fold(0u32, |kinds, (_, man)| kinds | 1 << man.kind().0);
        let may_lend =
            |walk: &Kind| on_board >> walk.0 & 1 != 0 && !view.game.traits(*walk).borrows;
        for walk in view.game.kinds().filter(may_lend) {
            let power = Power { walk, ..own };
            if powers.matters(view.game, power)
                && is_lent(view, cell, walk, borrower, lenders, &mut SmallVec::new())
            {
                powers.add(power);
            }
        }
    });
}

/// Whether a chain of borrowers, none of them `seen`, leads from a man of the kind `walk` to `cell`.
fn is_lent(
    view: View<'_>,
    cell: Cell,
    walk: Kind,
    borrower: Kind,
    lenders: Lenders,
    seen: &mut SmallVec<[Cell; 16]>,
) -> bool {
    let lending = lenders(view);
    seen.push(cell);
    lending.observes_by(cell, Level::Observation, |man| man.kind() == walk)
        || view.state.men(lending.side).any(|(from, man)| {
            let counts = |step: Step| {
                !lending.is_paralysed(from, Level::Observation)
                    && lending.allows(&step, Level::Observation)
            };
            man.kind() == borrower
                && lending.might_attack_by(lending.power(walk, from), cell)
                && !seen.contains(&from)
                && lending.attacks_by(from, lending.power(walk, from), cell, counts)
                && is_lent(lending, from, walk, borrower, lenders, seen)
        })
}
