//! The conditions in which the kings change places, or the board turns.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    condition("ActuatedRevolvingBoard", "After each move the board turns a quarter clockwise.", |setup, _| {
        setup.need_orthodox_board();
        setup.apply(Phase::Aftermath, |play| play.rearrange(clockwise));
    }),
    condition("ActuatedRevolvingCentre", "After a move to or from the centre, its four squares turn a quarter clockwise.", |setup, _| {
        setup.need_orthodox_board();
        let centre = [27, 28, 35, 36].map(Cell);
        let is_central = move |cell: Cell| centre.contains(&cell);
        let zone = Zone::leaving(centre).or(Zone::reaching(centre));
        setup.apply_in(Scope::within(move |_| zone, Change::Anything), Phase::Aftermath, move |play| {
            if is_central(play.step.from) || is_central(play.step.to) {
                play.rearrange(|cell| if is_central(cell) { clockwise(cell) } else { cell });
            }
        });
    }),
    sided(
        ["WhiteOscillatingKings", "BlackOscillatingKings"],
        "After each move of the side the kings change places; in TypeB it must be legal before that too, and in TypeC they do so only after a check.",
        |setup, terms| oscillate(setup, terms, terms.has(Variant::TypeC)),
    )
    .varying(&[Variant::TypeA, Variant::TypeB, Variant::TypeC]),
    condition("SwappingKings", "After a check the kings change places.", |setup, terms| oscillate(setup, terms, true)),
];

fn clockwise(cell: Cell) -> Cell {
    Cell(8 * (7 - cell.0 % 8) + cell.0 / 8)
}

fn oscillate(setup: &mut Setup, terms: &Terms, needs_check: bool) {
    let (binds, must_be_safe) = (terms.binding(), terms.has(Variant::TypeB));
    setup.apply_if(Phase::Turn, move |play| {
        let (Some(black), Some(white)) = (
            play.after.king(Colour::Black),
            play.after.king(Colour::White),
        ) else {
            return true;
        };
        if !binds(play.side) || play.is_trial {
            return true;
        }
        if must_be_safe && play.view().is_check() {
            return false;
        }
        if !needs_check || play.view().enemy().is_check() {
            play.swap([black, white]);
            for king in [black, white].into_iter().filter(|_| !needs_check) {
                play.game.renew_castling(play.after, king);
            }
        }
        true
    });
}
