//! Wormholes, which send a man on.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[condition(
    "Wormholes",
    "A man who moves to one of the squares listed must go on to another of them that is empty.",
    install,
)
.taking(Argument::Squares)];

fn install(setup: &mut Setup, terms: &Terms) {
    let cells = terms
        .values
        .squares
        .iter()
        .map(|&square| setup.cell(square));
    let holes = Vec::from_iter(indexmap::IndexSet::<Cell>::from_iter(cells));
    setup.game.rules.plays_checks = true;
    if setup.game.first_rank == FirstRank::Stuck {
        let holes = holes.clone();
        setup.let_pawns_leave_first_rank(FirstRank::Single);
        setup.allow_pawn(Level::Geometry, move |view, step| {
            view.plane().rank_for(view.side, step.from) > 0 || holes.contains(&step.from)
        });
    }
    let zone = Zone::reaching(holes.iter().copied());
    setup.apply_in_if(
        Scope::within(move |_| zone, Change::Anything),
        Phase::Transfer,
        move |play| {
            let Some(man) = play.moved().filter(|_| holes.contains(&play.mover)) else {
                return true;
            };
            let is_exit = |&cell: &Cell| {
                play.after.is_empty(cell)
                    && (play.victim.is_man() || man != play.man || cell != play.step.from)
            };
            let exits: smallvec::SmallVec<[Cell; 16]> =
                holes.iter().copied().filter(is_exit).collect();
            play.pick(&exits).is_some_and(|exit| {
                play.carry(play.mover, exit, man);
                play.promote_mover()
            })
        },
    );
}
