//! The hoppers who act on their hurdle.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    attribute(
        Attribute::HurdleColourChanging,
        "His hurdle changes sides, unless it is royal.",
        |setup, _| {
            on_hop(setup, Attribute::HurdleColourChanging, |play, hurdle| {
                if !play.after.at(hurdle).is_royal() {
                    play.turn(hurdle);
                }
                true
            });
        },
    ),
    attribute(
        Attribute::Bul,
        "His hurdle must then hop as he does, without capture.",
        |setup, _| {
            setup.game.rules.plays_checks = true;
            on_hop(setup, Attribute::Bul, |play, hurdle| {
                send_on(play, hurdle, play.step.walk)
            });
        },
    ),
    attribute(
        Attribute::Dob,
        "His hurdle must then make a move of its own, without capture.",
        |setup, _| {
            setup.game.rules.plays_checks = true;
            on_hop(setup, Attribute::Dob, |play, hurdle| {
                send_on(play, hurdle, play.after.at(hurdle).kind())
            });
        },
    ),
];

fn on_hop(setup: &mut Setup, attribute: Attribute, act: fn(&mut Play<'_>, Cell) -> bool) {
    setup.game.rules.hurdles_matter = true;
    // A pawn promotes to such hoppers as the diagram has, with the attribute or without.
    let kinds = |has_it| {
        let men = setup
            .game
            .diagram
            .all_men()
            .filter(|(_, man)| man.is(attribute) == has_it);
        men.map(|(_, man)| man.kind()).collect::<Vec<_>>()
    };
    let (to, plain) = (kinds(true), kinds(false));
    let imposed_on = to
        .iter()
        .copied()
        .filter(|kind| !plain.contains(kind))
        .collect();
    setup.game.promotion_offers.push(Offer {
        attribute,
        to,
        imposed_on,
    });
    setup.apply_in_if(
        Scope::moves_of(attribute, Change::OneMore),
        Phase::Change,
        move |play| {
            let hurdle = play
                .step
                .via
                .get()
                .filter(|_| play.man.is(attribute) && play.step.special == Special::None);
            hurdle.is_none_or(|hurdle| !play.after.at(hurdle).is_man() || act(play, hurdle))
        },
    );
}

fn send_on(play: &mut Play<'_>, hurdle: Cell, walk: Kind) -> bool {
    let man = play.after.at(hurdle);
    let side = man.owner().unwrap_or(play.side);
    let steps = quiet_steps(play.game.view(play.after, side), hurdle, walk);
    let squares: smallvec::SmallVec<[Cell; 32]> = steps.iter().map(|step| step.to).collect();
    play.pick_square(&squares).is_some_and(|to| {
        play.carry(hurdle, to, man);
        play.promote(to, side)
    })
}
