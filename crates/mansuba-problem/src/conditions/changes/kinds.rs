//! The conditions in which a man's new kind comes from his victim or his square.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    condition(
        "FrankfurtChess",
        "A man who captures becomes of his victim's kind; a king stays royal.",
        |setup, _| {
            setup.apply_in(Scope::Captures(Change::Mover), Phase::Arrival, |play| {
                if play.victim.is_man() {
                    play.change_kind(play.mover, play.victim.kind());
                }
            });
        },
    ),
    condition(
        "ProteanChess",
        "Every man has the attribute Protean.",
        |setup, terms| {
            setup.give_all(Attribute::Protean);
            protean(setup, terms.includes_kings(true));
        },
    )
    .varying(REX),
    attribute(
        Attribute::Protean,
        "When he captures he becomes of his victim's kind; a pawn keeps the victim's direction.",
        |setup, _| {
            if !setup.game.common.has(Attribute::Protean) {
                protean(setup, true);
            }
        },
    ),
    condition(
        "RelegationChess",
        "An officer who moves to his second rank becomes a pawn.",
        |setup, _| {
            setup.apply_in(Scope::every_move(Change::Mover), Phase::Change, |play| {
                if is_officer(play.game, play.man)
                    && play.game.plane.rank_for(play.side, play.step.to) == 1
                {
                    play.change_mover(|_| Kind::PAWN);
                }
            });
        },
    ),
    condition(
        "LineChameleonChess",
        "An officer becomes the one who starts the game on the file of his arrival, unless that is the king.",
        |setup, _| {
            setup.need_homes();
            setup.apply_in(Scope::every_move(Change::Mover), Phase::Change, |play| {
                if play.moved().is_some_and(|man| is_officer(play.game, man))
                    && play.game.plane.file(play.mover) != 4
                {
                    play.change_kind(play.mover, officer_of_file(play.game, play.mover));
                }
            });
        },
    ),
    condition(
        "Football",
        "A man but the king who comes to the first or last file may become any of the men listed.",
        |setup, terms| {
            let listed = setup.kinds_of(&terms.values.men);
            let plane = setup.game.plane;
            let is_out = move |cell: &Cell| [0, plane.files - 1].contains(&plane.file(*cell));
            let zone = Zone::reaching(plane.cells().filter(is_out));
            setup.apply_in(
                Scope::within(move |_| zone, Change::Mover),
                Phase::Change,
                move |play| {
                    let is_out = is_out(&play.step.to);
                    if let Some(man) = play.moved().filter(|man| is_out && !man.is_royal()) {
                        let others: smallvec::SmallVec<[Kind; 16]> = listed
                            .iter()
                            .copied()
                            .filter(|&kind| kind != man.kind())
                            .collect();
                        if let Some(&kind) = others.get(play.choose(others.len() + 1)) {
                            play.change_mover(|_| kind);
                        }
                    }
                },
            );
        },
    )
    .taking(Argument::Men),
];

fn protean(setup: &mut Setup, includes_kings: bool) {
    let reversed = setup.kind("PP");
    setup.apply_in(
        Scope::Captures(Change::Mover),
        Phase::Arrival,
        move |play| {
            if play.captor().is_some_and(|man| {
                man.is(Attribute::Protean) && (includes_kings || !man.is_royal())
            }) {
                let kind = match play.victim.kind() {
                    Kind::PAWN => reversed,
                    kind if kind == reversed => Kind::PAWN,
                    kind => kind,
                };
                play.change_kind(play.mover, kind);
            }
        },
    );
}
