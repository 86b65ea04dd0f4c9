//! Fairy conditions and attributes. Each is an [`Entry`]: a keyword, a sentence, and a function
//! that hangs its rules on the stages of the general engine.

mod changes;
mod checks;
mod clashes;
mod duties;
mod entry;
mod limits;
mod others;
mod prelude;
mod rebirth;
pub(crate) mod registry;
mod walks;

pub(crate) use entry::{Entry, Trigger};

use crate::engine::general::{Game, Setup};
use crate::model::conditions::{Conditions, Stated, Terms};
use crate::model::task::Task;
use mansuba_core::{Colour, Result};

/// The general engine with all the rules of a task.
/// `defender` is the side that a condition without a colour binds.
pub(crate) fn compile(task: &Task, defender: Colour) -> Result<Game> {
    Game::for_task(task, defender, |setup| install(&task.conditions, setup))
}

/// Refuses conditions that have no meaning together, on this board or with these men.
pub(crate) fn validate(task: &Task) -> Result<()> {
    if task.conditions.is_empty() && task.is_basic() {
        return Ok(());
    }
    compile(&task.at_start(), task.stipulation.defender).map(drop)
}

/// Adds the rules of the conditions, and those of the men and attributes that the game has.
fn install(conditions: &Conditions, setup: &mut Setup) {
    let mut in_force = Vec::new();
    for entry in registry::entries() {
        let is_implied = match entry.trigger {
            Trigger::Attribute(attribute) => setup.attributes.has(attribute),
            Trigger::Man(code) => setup.has_kind(|species| species.english == Some(code)),
            _ => false,
        };
        let implied = is_implied.then(|| Stated {
            name: entry.name,
            keyword: entry.name,
            terms: Terms::default(),
        });
        let is_own = |own: &&Stated| entry.keywords().any(|keyword| keyword == own.keyword);
        for stated in conditions
            .stated()
            .iter()
            .filter(is_own)
            .cloned()
            .chain(implied)
        {
            setup.keyword = stated.keyword;
            (entry.install)(setup, &stated.terms);
            in_force.push(stated);
        }
    }
    clashes::refuse(setup, &in_force);
}
