//! The conditions that put other men in the place of the orthodox officers, and rule promotion.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    condition(
        "Leofamily",
        "Leo, pao, vao and mao stand for queen, rook, bishop and knight.",
        |setup, _| {
            enlist(setup, &CHINESE);
        },
    ),
    condition(
        "ChineseChess",
        "Pawns may also promote to leo, pao, vao and mao.",
        |setup, _| {
            let chinese = CHINESE.map(|(_, code)| setup.kind(code));
            setup.more_promotions.extend(chinese);
        },
    ),
    condition(
        "CavalierMajeur",
        "The nightrider stands for the knight.",
        |setup, _| enlist(setup, &[(Kind::KNIGHT, "N")]),
    ),
    condition(
        "ArgentinianChess",
        "Senora, faro, loco and saltador stand for queen, rook, bishop and knight.",
        |setup, _| {
            enlist(
                setup,
                &[
                    (Kind::QUEEN, "SE"),
                    (Kind::ROOK, "FA"),
                    (Kind::BISHOP, "LO"),
                    (Kind::KNIGHT, "SA"),
                ],
            );
        },
    ),
    condition(
        "MarineChess",
        "Marine men stand for the orthodox officers and pawns.",
        |setup, _| enlist(setup, &MARINE[1..]),
    ),
    condition(
        "UltramarineChess",
        "Marine men stand for all orthodox men, the poseidon for the king.",
        |setup, _| enlist(setup, &MARINE),
    ),
    condition(
        "PromOnly",
        "Pawns promote only to the men listed.",
        |setup, terms| {
            setup.promotions = Some(setup.kinds_of(&terms.values.men));
        },
    )
    .taking(Argument::Men),
    sided(
        ["WhitePromSquares", "BlackPromSquares"],
        "The side's pawns promote on the squares listed, and on no others.",
        |setup, terms| {
            for side in terms.sides() {
                setup.game.promotion_squares[side as usize] = setup.area(&terms.values.squares);
            }
        },
    )
    .taking(Argument::Squares),
    sided(
        ["NoWhitePromotion", "NoBlackPromotion"],
        "The side's pawns may not go to their last rank.",
        |setup, terms| {
            let binds = terms.binding();
            setup.apply_in_if(Scope::Veto, Phase::Arrival, move |play| {
                !(binds(play.side)
                    && play.moved().is_some_and(|man| {
                        play.game.promotes_on(man.kind(), play.side, play.mover)
                    }))
            });
        },
    ),
    condition(
        "GlasgowChess",
        "Pawns promote on their last rank but one.",
        |setup, _| {
            let plane = setup.game.plane;
            setup.game.promotion_rank = plane.ranks - 2;
            let is_there = |side| {
                plane
                    .cells()
                    .map(|cell| plane.rank_for(side, cell) == plane.ranks - 2)
                    .collect()
            };
            setup.game.promotion_squares = Colour::BOTH.map(is_there);
        },
    ),
    condition(
        "NormalPawn",
        "A pawn on his first rank may step forward and capture.",
        |setup, _| {
            setup.let_pawns_leave_first_rank(FirstRank::Single);
        },
    ),
];

const CHINESE: [(Kind, &str); 4] = [
    (Kind::QUEEN, "LE"),
    (Kind::KNIGHT, "MA"),
    (Kind::ROOK, "PA"),
    (Kind::BISHOP, "VA"),
];

const MARINE: [(Kind, &str); 6] = [
    (Kind::KING, "PO"),
    (Kind::QUEEN, "SI"),
    (Kind::ROOK, "TR"),
    (Kind::BISHOP, "ND"),
    (Kind::KNIGHT, "MS"),
    (Kind::PAWN, "MP"),
];

fn enlist(setup: &mut Setup, army: &[(Kind, &str)]) {
    setup.claim("the army");
    for &(role, code) in army {
        setup.game.standard[role.index()] = setup.kind(code);
    }
}
