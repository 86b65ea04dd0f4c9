//! The conditions in which an attacked man walks like his attackers, or in some other new way.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    condition(
        "TransmutedKings",
        "A king in check walks only like the men who check him.",
        |setup, terms| {
            transmute(setup, terms, false);
        },
    )
    .or_sided(["WhiteTransmutedKing", "BlackTransmutedKing"]),
    condition(
        "ReflectiveKings",
        "A king in check may also walk like the men who check him.",
        |setup, terms| {
            transmute(setup, terms, true);
        },
    )
    .or_sided(["WhiteReflectiveKing", "BlackReflectiveKing"]),
    sided(
        ["WhiteSuperTransmutingKing", "BlackSuperTransmutingKing"],
        "A king in check must walk like a man who checks him, and becomes that man for good.",
        super_transmute,
    ),
    condition(
        "VaultingKings",
        "A king in check may also walk like the men listed, or else like an equihopper.",
        vault,
    )
    .or_sided(["WhiteVaultingKing", "BlackVaultingKing"])
    .taking(Argument::Men)
    .varying(&[Variant::Transmuting]),
    condition(
        "TransmissionMenace",
        "A man may also walk like the enemies who attack him.",
        |setup, _| {
            setup.lend(|view, cell, powers| {
                for walk in view.game.kinds().filter(|_| !view.is_nested) {
                    let power = view.power(walk, cell);
                    if powers.matters(view.game, power)
                        && view
                            .enemy()
                            .nested()
                            .observes_by(cell, Level::Observation, |man| man.kind() == walk)
                    {
                        powers.add(power);
                    }
                }
            });
        },
    ),
];

fn transmute(setup: &mut Setup, terms: &Terms, keeps_own: bool) {
    let binds = terms.binding();
    for side in terms.sides() {
        setup.claim(["White's king", "Black's king"][side as usize]);
    }
    setup.lend_to_kings(move |view, cell, powers| {
        if view.is_nested || !binds(view.side) {
            return;
        }
        let own = powers.list.len();
        let enemy = view.enemy().nested();
        let mut attackers = smallvec::SmallVec::<[Kind; 8]>::new();
        let matters = |walk: Kind| powers.matters(view.game, view.power(walk, cell));
        if view.game.kinds().any(matters) {
            for (from, _) in view.state.men(enemy.side) {
                enemy.any_attack(from, cell, Level::Observation, |step| {
                    attackers.push(step.walk);
                    false
                });
            }
        }
        if !attackers.is_empty() && !keeps_own {
            powers.list.drain(..own);
        }
        attackers
            .into_iter()
            .for_each(|walk| powers.add(view.power(walk, cell)));
    });
}

fn super_transmute(setup: &mut Setup, terms: &Terms) {
    transmute(setup, terms, false);
    setup.game.rules.kings_come_and_go = true;
    setup.game.rules.walks_matter = true;
    let binds = terms.binding();
    let transmutes = |man: Man, step: &Step| man.is_royal() && step.walk != man.kind();
    setup.allow(Level::Move, move |view, step| {
        let is_attacked = |king| view.enemy().nested().observes(king, Level::Observation);
        !binds(view.side)
            || view
                .king()
                .is_none_or(|king| king == step.from || !is_attacked(king))
    });
    setup.apply(Phase::Arrival, move |play| {
        if binds(play.side) && transmutes(play.man, &play.step) {
            play.after
                .put(play.mover, play.man.without(Attribute::Royal));
            play.change_kind(play.mover, play.step.walk);
        }
    });
}

fn vault(setup: &mut Setup, terms: &Terms) {
    let transmuting = terms.of(Variant::Transmuting);
    let mut walks = setup.kinds_of(
        &[
            &terms.values.men[..],
            transmuting.map_or(&[], |own| &own.men),
        ]
        .concat(),
    );
    if walks.is_empty() {
        walks.push(setup.kind("EQ"));
    }
    let (binds, keeps_own) = (terms.binding(), transmuting.is_none());
    setup.lend_to_kings(move |view, cell, powers| {
        let is_bound = !view.is_nested && binds(view.side);
        if is_bound && view.enemy().nested().observes(cell, Level::Observation) {
            powers.list.retain(|_| keeps_own);
            walks
                .iter()
                .for_each(|&walk| powers.add(view.power(walk, cell)));
        }
    });
}
