//! The conditions in which a man walks like another, by where the two stand.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    condition(
        "AnnanChess",
        "A man walks like the man of his side right behind him.",
        |setup, _| follow_neighbour(setup, false),
    ),
    condition(
        "NannaChess",
        "A man walks like the man of his side right in front of him.",
        |setup, _| follow_neighbour(setup, true),
    ),
    condition(
        "FaceToFace",
        "A man walks like the enemy right in front of him.",
        |setup, _| {
            confront(setup, vec![Offset::new(0, 1)]);
        },
    ),
    condition(
        "BackToBack",
        "A man walks like the enemy right behind him.",
        |setup, _| {
            confront(setup, vec![Offset::new(0, -1)]);
        },
    ),
    condition(
        "CheekToCheek",
        "A man walks like the enemies right beside him.",
        |setup, _| {
            confront(setup, vec![Offset::new(-1, 0), Offset::new(1, 0)]);
        },
    ),
    condition(
        "PointReflection",
        "Two men on opposite squares of the board exchange their walks.",
        |setup, _| {
            setup.allow(Level::Move, |view, step| {
                !step.is_castling()
                    || [step.from, step.via].iter().all(|&cell| {
                        let opposite = view.at(view.plane().opposite(cell));
                        !opposite.is_man() || opposite.kind() == view.at(cell).kind()
                    })
            });
            replace_walk(setup, |view, cell| {
                let opposite = view.at(view.plane().opposite(cell));
                opposite.is_man().then(|| opposite.kind())
            });
        },
    ),
];

fn kind_on(view: View<'_>, cell: Option<Cell>) -> Option<Kind> {
    let man = view.at(cell?);
    man.is_of(view.side).then(|| man.kind())
}

fn follow_neighbour(setup: &mut Setup, is_in_front: bool) {
    setup.game.rules.walks_paralyse = true;
    let zone = |view: View<'_>| {
        let (men, files) = (view.state.near_men(view.side), view.plane().files);
        match men << files & men {
            0 => Zone {
                from: 0,
                to: men << files | men >> files,
            },
            _ => Zone::ALL,
        }
    };
    setup.lend_within(zone, move |view, cell, powers| {
        let facing = if is_in_front { view.side } else { !view.side };
        if let Some(walk) = kind_on(view, view.plane().ahead(facing, cell)) {
            powers.replace_walk(walk);
        }
    });
}

fn confront(setup: &mut Setup, places: Vec<Offset>) {
    let is_stuck = setup.game.first_rank == FirstRank::Stuck;
    setup.let_pawns_leave_first_rank(FirstRank::Single);
    setup.lend(move |view, cell, powers| {
        let enemy = |place: &Offset| {
            kind_on(
                view.enemy(),
                view.plane().step(cell, place.seen_by(view.side)),
            )
        };
        let mut walks = places.iter().filter_map(enemy).peekable();
        if walks.peek().is_some() {
            powers.list.clear();
            walks.for_each(|walk| powers.add(view.power(walk, cell)));
        } else if is_stuck
            && view.at(cell).kind() == Kind::PAWN
            && view.plane().rank_for(view.side, cell) == 0
        {
            powers.list.clear();
        }
    });
}
