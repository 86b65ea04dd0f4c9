//! Conditions as a problem states them. Their rules are in `crate::conditions`.

mod basic;
mod terms;

pub(crate) use basic::Condition;
pub(crate) use terms::{Argument, GridLine, Terms, Values, Variant};

use super::species::{Form, Species};
use std::sync::Arc;

/// One condition.
#[derive(Clone, Debug)]
pub(crate) struct Stated {
    /// The name of its entry in the registry.
    pub name: &'static str,
    /// The English word that states it, which may bind one side.
    pub keyword: &'static str,
    pub terms: Terms,
}

impl Stated {
    fn promotions(&self) -> Option<&[Arc<Species>]> {
        (self.name == "PromOnly").then_some(&self.terms.values.men)
    }
}

/// The conditions of a twin, each at most once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Conditions(Vec<Stated>);

impl Conditions {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn stated(&self) -> &[Stated] {
        &self.0
    }

    /// The condition with the keyword of `new`, which is added if there is none yet.
    pub fn state(&mut self, new: Stated) -> &mut Stated {
        let at = self.0.iter().position(|own| own.keyword == new.keyword);
        let at = at.unwrap_or_else(|| {
            self.0.push(new);
            self.0.len() - 1
        });
        &mut self.0[at]
    }

    /// Whether the fast engine plays them all.
    pub fn are_basic(&self) -> bool {
        let has_gaits = |men: &[Arc<Species>]| men.iter().all(|own| own.form == Form::Gaits);
        (self.0.iter()).all(|own| own.basic().is_some() || own.promotions().is_some_and(has_gaits))
    }

    /// What pawns become, if a condition lists that.
    pub fn promotions(&self) -> Option<&[Arc<Species>]> {
        self.0.iter().find_map(Stated::promotions)
    }

    /// Those that the fast engine plays, in the order in which they act on a move.
    pub fn iter(&self) -> impl Iterator<Item = Condition> + use<> {
        let mut basic: Vec<Condition> = self.0.iter().filter_map(Stated::basic).collect();
        basic.sort();
        basic.into_iter()
    }
}
