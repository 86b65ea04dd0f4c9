//! Plans for a search that holds many positions at once, each with a guide of its own.

use super::{Guide, Journey, Plans};
use mansuba_core::Colour;
use std::sync::Arc;

#[derive(Clone, Default)]
pub(crate) enum Course<'a> {
    #[default]
    Unplanned,
    Guided(&'a Plans, Arc<Guide>),
    /// No plan is within reach.
    Lost,
}

impl<'a> Course<'a> {
    pub fn start(plans: &'a Plans) -> Self {
        Self::Guided(plans, Arc::new(plans.guide()))
    }

    pub fn skipping(&self, side: Colour) -> Self {
        let Self::Guided(plans, guide) = self else {
            return self.clone();
        };
        (plans.skip(guide, side)).map_or(Self::Lost, |guide| Self::Guided(plans, Arc::new(guide)))
    }

    #[inline]
    pub fn after(&self, side: Colour, journey: impl FnOnce() -> Option<Journey>) -> Self {
        let Self::Guided(plans, guide) = self else {
            return self.clone();
        };
        let mut narrower = Guide::default();
        match journey().map(|journey| plans.follow(guide, side, journey, &mut narrower)) {
            Some(true) => Self::Guided(plans, Arc::new(narrower)),
            Some(false) => Self::Lost,
            None => Self::Unplanned,
        }
    }
}
