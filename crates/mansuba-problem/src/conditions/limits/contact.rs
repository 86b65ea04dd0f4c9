//! The conditions that ask whether a man ends his move next to another.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[
    condition(
        "KoeKo",
        "A man must end his move next to another.",
        |setup, terms| demand_contact(setup, terms, true),
    )
    .varying(&[Variant::Neighbour]),
    condition(
        "AntiKoeko",
        "A man may not end his move next to another.",
        |setup, terms| demand_contact(setup, terms, false),
    )
    .varying(&[Variant::Neighbour]),
    condition(
        "NewKoeko",
        "A man must end his move next to another if he started so, and else may not.",
        |setup, _| {
            demand(setup, |play| {
                has_contact(play.view(), play.step.to, Kind::KING)
                    == has_contact(play.origin(), play.step.from, Kind::KING)
            });
        },
    ),
    attribute(
        Attribute::Jigger,
        "He must end his move next to another man.",
        |setup, _| {
            demand(setup, |play| {
                !play.man.is(Attribute::Jigger)
                    || has_contact(play.view(), play.step.to, Kind::KING)
            });
        },
    ),
];

fn demand_contact(setup: &mut Setup, terms: &Terms, is_wanted: bool) {
    let named = terms.of(Variant::Neighbour).and_then(|own| own.men.first());
    let walk = named.map_or(Kind::KING, |species| setup.kind_of(species));
    demand(setup, move |play| {
        has_contact(play.view(), play.step.to, walk) == is_wanted
    });
}

pub(super) fn demand(setup: &mut Setup, holds: impl Fn(&Play<'_>) -> bool + Send + Sync + 'static) {
    setup.game.rules.plays_checks = true;
    setup.apply_in_if(Scope::Veto, Phase::End, move |play| {
        !play.step.moves_a_man() || holds(play)
    });
}

/// Whether a man stands one step of `walk` away.
fn has_contact(view: View<'_>, cell: Cell, walk: Kind) -> bool {
    if walk == Kind::KING {
        return view
            .plane()
            .neighbours(cell)
            .any(|near| view.at(near).is_man());
    }
    (view.state.all_men())
        .any(|(near, _)| view.attacks_by(cell, view.power(walk, cell), near, |_| true))
}
