//! The conditions in which an attack paralyses, and those in which such an attack is illegal.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    condition("Madrasi", "A man attacked by an enemy of his own kind can neither move nor check.", |setup, terms| {
        let includes_kings = terms.includes_kings(false);
        setup.paralyse(Level::Observer, move |view, cell| meets_peer(view, cell, includes_kings));
    })
    .varying(REX),
    condition("Isardam", "A move is illegal if after it a man attacks an enemy of his own kind; in TypeB, checks count all the same.", |setup, terms| {
        let includes_kings = terms.includes_kings(false);
        forbid(setup, !terms.has(Variant::TypeB), move |view, cell| meets_peer(view, cell, includes_kings));
    })
    .varying(&[Variant::TypeA, Variant::TypeB, Variant::RexInclusive, Variant::RexExclusive]),
    condition("EiffelChess", "A pawn paralyses the knight whom he attacks, and so on through bishop, rook and queen to the pawn.", |setup, _| {
        setup.paralyse(Level::Observer, meets_predecessor);
    }),
    condition("Leffie", "A move is illegal if after it a man is paralysed as in Eiffel chess.", |setup, _| {
        forbid(setup, true, meets_predecessor);
    }),
    attribute(Attribute::Paralysing, "He cannot capture, and paralyses the enemies whom he attacks.", |setup, _| {
        setup.game.rules.suffocates = true;
        setup.paralyse(Level::Observer, |view, cell| {
            view.enemy().observes_by(cell, Level::Geometry, |man| man.is(Attribute::Paralysing))
        });
        setup.allow_capture(Level::Observer, |view, step| !view.at(step.from).is(Attribute::Paralysing));
    }),
    condition("PartialParalysis", "An attacked man may not make a move that his attacker's walk would make from his square.", |setup, _| {
        setup.allow(Level::Observer, |view, step| {
            view.enemy().observers(step.from, Level::Geometry).all(|(_, attacker)| {
                let power = view.power(attacker.kind(), step.from);
                match step.victim.get() {
                    Some(victim) => !view.attacks_by(step.from, power, victim, |own| own.to == step.to),
                    None => !quiet_steps(view, step.from, attacker.kind()).iter().any(|own| own.to == step.to),
                }
            })
        });
    }),
];

/// Whether an enemy of a kind attacks `cell`.
#[inline]
fn is_met_by(view: View<'_>, cell: Cell, kind: Kind) -> bool {
    let enemy = view.enemy();
    if !view.game.rules.walks_paralyse {
        return enemy.observes_by(cell, Level::Geometry, |man| man.kind() == kind);
    }
    (view.state.men(enemy.side))
        .any(|(from, _)| enemy.any_attack(from, cell, Level::Geometry, |step| step.walk == kind))
}

fn meets_peer(view: View<'_>, cell: Cell, includes_kings: bool) -> bool {
    let own = view.at(cell);
    (includes_kings || !own.is_royal()) && is_met_by(view, cell, own.kind())
}

fn meets_predecessor(view: View<'_>, cell: Cell) -> bool {
    const DOWNWARD: [Kind; 6] = [
        Kind::PAWN,
        Kind::QUEEN,
        Kind::ROOK,
        Kind::BISHOP,
        Kind::KNIGHT,
        Kind::PAWN,
    ];
    let own = view.at(cell).kind();
    let predecessor = view.game.after(own, &DOWNWARD);
    predecessor != own && is_met_by(view, cell, predecessor)
}

fn forbid(
    setup: &mut Setup,
    binds_checks: bool,
    is_paralysed: impl Fn(View<'_>, Cell) -> bool + Send + Sync + 'static,
) {
    let is_clear = move |view: View<'_>| {
        [view, view.enemy()].into_iter().all(|view| {
            !view
                .state
                .men(view.side)
                .any(|(cell, _)| is_paralysed(view, cell))
        })
    };
    if binds_checks {
        setup.game.rules.plays_checks = true;
        let is_clear = std::sync::Arc::new(is_clear);
        let on_trial = is_clear.clone();
        setup.apply_in_if(Scope::Veto, Phase::End, move |play| {
            !play.is_trial || on_trial(play.view())
        });
        setup.judge(move |view, _, after| is_clear(view.of(after)));
    } else {
        setup.judge(move |view, _, after| is_clear(view.of(after)));
    }
}
