//! What the file of a condition needs.

pub(super) use super::entry::{Entry, attribute, condition, man, sided};
pub(super) use crate::engine::general::{
    AROUND, Cell, Change, Effect, FirstRank, Game, Kind, Level, Man, Offer, Phase, Plane, Play,
    Power, Scope, Setup, Slot, Special, State, Step, Steps, View, Zone, in_steps, squared_length,
    sum, times,
};
pub(super) use crate::model::attribute::Attribute;
pub(super) use crate::model::conditions::{Argument, Terms, Variant};
pub(super) use mansuba_core::{Colour, Mode, Offset};

pub(super) const REX: &[Variant] = &[Variant::RexInclusive, Variant::RexExclusive];

/// The orthodox kind that starts the game on the file of `cell`.
pub(super) fn officer_of_file(game: &Game, cell: Cell) -> Kind {
    const ARRAY: [Kind; 8] = [
        Kind::ROOK,
        Kind::KNIGHT,
        Kind::BISHOP,
        Kind::QUEEN,
        Kind::KING,
        Kind::BISHOP,
        Kind::KNIGHT,
        Kind::ROOK,
    ];
    game.standard(ARRAY[game.plane.file(cell) as usize % 8])
}

/// Whether a man is neither royal nor a pawn.
pub(super) fn is_officer(game: &Game, man: Man) -> bool {
    !man.is_royal() && !game.traits(man.kind()).is_pawn
}

/// The steps that the rules leave to the side's king, legal or not.
#[inline]
pub(super) fn king_steps(view: View<'_>) -> Steps {
    let mut steps = Steps::new();
    if let Some(king) = view.king() {
        view.steps_of(king, &mut steps);
    }
    steps
}

/// The steps without capture that the man on `cell` has by the walk of a kind.
#[inline]
pub(super) fn quiet_steps(view: View<'_>, cell: Cell, walk: Kind) -> Steps {
    let mut steps = Steps::new();
    view.walk(
        cell,
        Power {
            mode: Mode::Quiet,
            ..view.power(walk, cell)
        },
        &mut steps,
    );
    steps
}

/// The same by his own powers.
#[inline]
pub(super) fn own_quiet_steps(view: View<'_>, cell: Cell) -> Steps {
    let mut steps = Steps::new();
    view.walk_all(cell, &mut steps);
    steps.retain(|step| !step.is_capture());
    steps
}

/// Makes each man walk as the kind that `walk` gives for his square, if any, instead of his own.
pub(super) fn replace_walk(
    setup: &mut Setup,
    walk: impl Fn(View<'_>, Cell) -> Option<Kind> + Send + Sync + 'static,
) {
    setup.lend(move |view, cell, powers| {
        if let Some(walk) = walk(view, cell) {
            powers.replace_walk(walk);
        }
    });
}
