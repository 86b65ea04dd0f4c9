//! The conditions in which a capture depends on the number of attacks.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    condition("CASTChess", "A man captures and checks only while he attacks one enemy alone; with Inverse, only while he attacks several.", |setup, terms| {
        let is_inverse = terms.has(Variant::Inverse);
        setup.allow_capture(Level::Observation, move |view, step| {
            let mut others = view.within_reach(step.from).filter(|&(cell, man)| man.is_of(!view.side) && cell != step.victim);
            let is_direct = |attack: &Step| attack.special != Special::EnPassant;
            others.any(|(cell, _)| view.any_attack(step.from, cell, Level::Observer, is_direct)) == is_inverse
        });
    })
    .varying(&[Variant::Inverse]),
    condition("MultiCaptures", "A man can be captured or checked only while he is attacked in two ways.", |setup, terms| {
        let binds = terms.binding();
        setup.allow_capture(Level::Observation, move |view, step| !binds(view.side) || count_attacks(view, step.victim) > 1);
    })
    .taking(Argument::Side),
    condition("Pepo", "An attacked king can neither move nor check, and he is in check only if two men attack him.", |setup, _| {
        setup.paralyse(Level::Observation, |view, cell| view.at(cell).is_royal() && view.enemy().observes(cell, Level::Observer));
        setup.check(|view, _| view.king().is_some_and(|king| view.enemy().observers(king, Level::Check).count() > 1));
    }),
    condition("Bicaptures", "A man may also capture the men of his own side, except the king.", |setup, _| {
        setup.game.rules.takes_own = true;
    }),
];

fn count_attacks(view: View<'_>, target: Cell) -> usize {
    let mut count = 0;
    for (from, _) in view
        .state
        .men(view.side)
        .filter(|&(from, _)| view.attacks(from, target, Level::Geometry))
    {
        view.any_attack(from, target, Level::Observer, |_| {
            count += 1;
            false
        });
    }
    count
}
