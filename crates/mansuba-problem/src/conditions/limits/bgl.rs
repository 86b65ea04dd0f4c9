//! BGL, in which moves use up a length.

use crate::conditions::prelude::*;

pub(crate) const ENTRIES: &[Entry] = &[condition(
    "BGL",
    "The moves of each side, or of both together, may not be longer in all than the length given.",
    install,
)
.taking(Argument::Lengths)];

const NO_LIMIT: u32 = u32::MAX;

/// In hundredths of a square.
fn length(plane: Plane, step: &Step) -> u32 {
    (100.0 * f64::from(squared_length(plane.offset(step.from, step.to))).sqrt()).round() as u32
}

fn spell(left: u32) -> String {
    if left == NO_LIMIT {
        "-".to_owned()
    } else {
        (f64::from(left) / 100.0).to_string()
    }
}

fn install(setup: &mut Setup, terms: &Terms) {
    let budgets: Vec<(Slot, u32)> = terms
        .values
        .numbers
        .iter()
        .map(|&length| (setup.lasting_slot(), length))
        .collect();
    let (Some(white), Some(black)) = (budgets.first(), budgets.last()) else {
        return setup.refuse("needs a length, or one for each side");
    };
    let (slots, count) = ([white.0, black.0], budgets.len());
    setup.begin(move |_, state| {
        budgets
            .iter()
            .for_each(|&(slot, length)| state.remember(slot, length))
    });
    setup.allow(Level::Observation, move |view, step| {
        length(view.plane(), step) <= view.state.recall(slots[view.side as usize])
    });
    setup.apply_in(Scope::Memory, Phase::End, move |play| {
        let slot = slots[play.side as usize];
        if play.after.recall(slot) != NO_LIMIT {
            play.after.remember(
                slot,
                play.after
                    .recall(slot)
                    .saturating_sub(length(play.game.plane, &play.step)),
            );
            let left = slots.map(|slot| play.after.recall(slot));
            play.record(|| Effect::Remark(format!(" ({})", left.map(spell)[..count].join("/"))));
        }
    });
}
