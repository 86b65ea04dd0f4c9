//! Sentinelles, in which men leave pawns behind.

use crate::conditions::prelude::*;
use Variant::{
    Berolina, MaximumBlack, MaximumTotal, MaximumWhite, ParaSentinelles, PionAdvers, PionNeutre,
    PionPropre,
};

pub(crate) const ENTRIES: &[Entry] = &[condition(
    "Sentinelles",
    "A man other than a pawn leaves a pawn on the square that he quits, except on the outer ranks, up to eight a side.",
    install,
)
.varying(&[PionPropre, PionAdvers, PionNeutre, ParaSentinelles, Berolina, MaximumWhite, MaximumBlack, MaximumTotal])];

fn install(setup: &mut Setup, terms: &Terms) {
    let pawn = if terms.has(Berolina) {
        setup.kind("BP")
    } else {
        Kind::PAWN
    };
    let limit = |variant, usual| {
        terms
            .of(variant)
            .and_then(|own| own.numbers.first())
            .map_or(usual, |&most| most as usize)
    };
    let (most, most_in_all) = (
        [limit(MaximumWhite, 8), limit(MaximumBlack, 8)],
        limit(MaximumTotal, 16),
    );
    let (is_adverse, keeps_neutral, is_even) = (
        terms.has(PionAdvers),
        terms.has(PionNeutre),
        terms.has(ParaSentinelles),
    );
    setup.apply_in(
        Scope::every_move(Change::OneMore),
        Phase::Aftermath,
        move |play| {
            let (plane, from) = (play.game.plane, play.step.from);
            let is_inner = (1..plane.ranks - 1).contains(&plane.rank(from));
            if !is_inner || play.game.traits(play.man.kind()).is_pawn || !play.after.is_empty(from)
            {
                return;
            }
            let side = if is_adverse { !play.side } else { play.side };
            let [own, others] =
                [side, !side].map(|side| play.game.view(play.after, side).count(pawn));
            if own < most[side as usize]
                && own + others < most_in_all
                && (!is_even || own <= others)
            {
                let owner = (!(keeps_neutral && play.man.is_neutral())).then_some(side);
                play.add(from, Man::new(pawn, owner).with(play.game.common));
            }
        },
    );
}
