//! The conditions that change what a mate is, or allow a move by whether it checks or mates.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    condition(
        "ChecklessChess",
        "A check is legal only if it mates.",
        |setup, _| {
            setup.judge_check(|view, after| {
                view.enemy().look_ahead(after, |view| view.is_immobile())
            });
        },
    ),
    condition(
        "ExclusiveChess",
        "A mate is legal only if it is the side's only one.",
        |setup, _| setup.judge_check(is_exclusive),
    ),
    condition(
        "UltraSchachZwang",
        "The defender, or the side named, must check with every move.",
        |setup, terms| {
            let side = terms.side.unwrap_or(setup.game.defender);
            setup.oblige(move |view, _, after| {
                view.side != side || view.of(after).enemy().is_check()
            });
        },
    )
    .or_sided(["WhiteUltraSchachZwang", "BlackUltraSchachZwang"]),
    condition(
        "BlackChecks",
        "Black moves only to check, and passes if he cannot.",
        |setup, _| {
            let checks = |view: View<'_>, after: &State| view.of(after).enemy().is_check();
            setup.extra(|view, steps| {
                steps.extend((view.side == Colour::Black).then_some(Step::PASS))
            });
            setup.oblige(move |view, step, after| {
                view.side == Colour::White || !step.moves_a_man() || checks(view, after)
            });
            setup.measure(Colour::Black, |_, _| 1);
            setup.immobility(|view| !view.can_move_by(Step::moves_a_man));
        },
    ),
    condition(
        "MAFF",
        "A side is mated or stalemated only if its king has exactly one square to go to, and no other man can move.",
        |setup, _| {
            setup.immobility(|view| {
                king_steps(view)
                    .iter()
                    .filter(|step| view.can_play(step))
                    .count()
                    == 1
                    && !view.can_move_by(|step| Some(step.from) != view.king())
            });
        },
    ),
    condition(
        "OWU",
        "A side is mated or stalemated only if exactly one enemy stands in its king's field.",
        |setup, _| {
            setup.immobility(|view| {
                king_steps(view)
                    .iter()
                    .filter(|step| step.is_capture())
                    .count()
                    == 1
                    && !view.can_move_by(|_| true)
            });
        },
    ),
    condition(
        "AMU",
        "A mate counts only if the mover was attacked exactly once before he moved.",
        |setup, _| {
            let was_attacked_once = setup.fleeting_slot();
            setup.apply_in(Scope::Memory, Phase::End, move |play| {
                if !play.is_trial && play.view().enemy().is_check() {
                    let attackers = play
                        .origin()
                        .enemy()
                        .observers(play.step.from, Level::Observation)
                        .count();
                    play.after
                        .remember(was_attacked_once, (attackers == 1).into());
                }
            });
            setup.immobility(move |view| {
                (view.state.recall(was_attacked_once) == 1 || !view.is_check())
                    && !view.can_move_by(|_| true)
            });
        },
    ),
];

fn is_exclusive(view: View<'_>, after: &State) -> bool {
    let mates = |after: &State| {
        view.of(after).enemy().is_check()
            && view.enemy().look_ahead(after, |view| view.cannot_escape())
    };
    if !mates(after) {
        return true;
    }
    let (mut count, mut next) = (0, after.clone());
    !view.any_step(|step| {
        view.any_outcome(step, &mut next, |_, next| {
            count += usize::from(!view.of(next).is_check() && mates(next));
            count > 1
        })
    })
}
