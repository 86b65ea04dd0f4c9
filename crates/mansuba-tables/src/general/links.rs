//! The endings that a capture, a promotion or a counted check leads to.

use super::ending::{Armies, GeneralEnding, MenSet};
use super::index::MOST_MEN;
use super::line::each;
use super::variant::Variant;
use mansuba_core::geometry::SquareSet;
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Man, Result, Shelter};
use std::collections::BTreeSet;
use std::sync::Arc;

/// What a move does to the men.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Change {
    pub removed: MenSet,
    /// The man who promotes, and his new letter.
    pub promotion: Option<(usize, char)>,
}

/// Where a [`Change`] leads.
pub(super) struct Link {
    pub change: Change,
    pub ending: Arc<GeneralEnding>,
    /// The same with one check fewer to give, where checks are counted.
    pub after_check: Option<Arc<GeneralEnding>>,
    /// Whether the ending has the colours swapped, and the board turned half a circle.
    pub swapped: bool,
    /// The side to move there, in its colours.
    pub turn: Colour,
    /// For each of its men, which of ours he is.
    pub men: [usize; MOST_MEN],
}

impl GeneralEnding {
    /// The endings whose tables this one is built from.
    pub fn successors(&self, variant: &Variant) -> Result<Vec<Arc<GeneralEnding>>> {
        let mut successors = Vec::<Arc<Self>>::new();
        for mover in Colour::BOTH {
            for link in self.links(variant, mover)? {
                for next in [link.ending].into_iter().chain(link.after_check) {
                    let is_known = |known: &Self| known.identity == next.identity;
                    if next.foregone_verdict(link.turn).is_none()
                        && !is_known(self)
                        && !successors.iter().any(|known| is_known(known))
                    {
                        successors.push(next);
                    }
                }
            }
        }
        Ok(successors)
    }

    /// A link for every change that a move of `mover` may make, in their order.
    pub(super) fn links(&self, variant: &Variant, mover: Colour) -> Result<Vec<Link>> {
        if self.foregone_verdict(mover).is_some() || self.checks_verdict(mover).is_some() {
            return Ok(Vec::new());
        }
        let mut changes = BTreeSet::new();
        for man in each(self.side(mover).men) {
            let captures = self
                .victims(man)
                .flat_map(|victim| self.captures(man, victim));
            changes.extend(captures.chain(self.changes(man, 0)));
        }
        // A step that leaves the men as they are leaves the table only by a check that counts.
        changes.retain(|change| *change != Change::default() || self.counts_checks());
        let link = |change| self.link(variant, mover, change);
        changes.into_iter().map(link).collect()
    }

    /// The men whom `man` may take. A royal man is never taken: the position would be illegal.
    pub(super) fn victims(&self, man: usize) -> impl Iterator<Item = usize> {
        let (own, role) = (self.men[man].man, &self.men[man].role);
        let enemy = self.side(!own.colour);
        each(enemy.men & !enemy.pseudo_royals).filter(move |&victim| {
            let is_spared = role.spares_his_like && self.men[victim].man.letter == own.letter;
            Some(victim) != enemy.king && !is_spared
        })
    }

    /// The letters that a man may promote to now.
    pub(super) fn promotions(&self, man: usize) -> impl Iterator<Item = char> {
        let colour = self.men[man].man.colour;
        let letters = self.men[man].role.promotions.iter().copied();
        letters.filter(move |&letter| {
            let there = self
                .armies
                .of(colour)
                .filter(|man| man.letter == letter)
                .count();
            let limit = self.rules.role(colour, letter).and_then(|role| role.limit);
            limit.is_none_or(|most| there < most.into())
        })
    }

    /// The bystanders whom the blast of a capture may take.
    pub(super) fn exposed(&self, man: usize, victim: usize) -> MenSet {
        let bystanders = (0..self.men.len()).filter(|&other| other != man && other != victim);
        let exposed = bystanders.filter(|&other| self.men[other].role.shelter == Shelter::None);
        let exposed = exposed.fold(0, |set, other| set | 1 << other);
        exposed.when(self.rules.laws().blasts)
    }

    /// A move of `man` that takes some others. He meets its blast as what he has become.
    #[inline]
    pub(super) fn change(&self, man: usize, taken: MenSet, promotion: Option<char>) -> Change {
        let own = &self.men[man];
        let promoted = || self.rules.role(own.man.colour, promotion?);
        let is_sheltered = || promoted().unwrap_or(&own.role).shelter == Shelter::Always;
        let is_blown_up = taken != 0 && self.rules.laws().blasts && !is_sheltered();
        Change {
            removed: taken | MenSet::from(is_blown_up) << man,
            promotion: promotion.filter(|_| !is_blown_up).map(|to| (man, to)),
        }
    }

    /// That move as it is, and as each of its promotions.
    fn changes(&self, man: usize, taken: MenSet) -> impl Iterator<Item = Change> {
        let promotions = self.promotions(man).map(Some).chain([None]);
        promotions.map(move |promotion| self.change(man, taken, promotion))
    }

    /// Every change that a capture may make. No side blows up its own royal men.
    pub(super) fn captures(&self, man: usize, victim: usize) -> impl Iterator<Item = Change> {
        let exposed = self.exposed(man, victim);
        let royals = self.side(self.men[man].man.colour).pseudo_royals;
        let smaller = move |&set: &MenSet| set.checked_sub(1).map(|less| less & exposed);
        std::iter::successors(Some(exposed), smaller)
            .flat_map(move |set| self.changes(man, set | 1 << victim))
            .filter(move |change| !change.removed.meets(royals))
    }

    fn link(&self, variant: &Variant, mover: Colour, change: Change) -> Result<Link> {
        let mut left: Vec<(usize, Man)> = (self.men.iter().map(|man| man.man).enumerate())
            .filter(|&(n, _)| change.removed >> n & 1 == 0)
            .collect();
        for (n, man) in &mut left {
            let promotion = change.promotion.filter(|promotion| promotion.0 == *n);
            man.letter = promotion.map_or(man.letter, |promotion| promotion.1);
        }
        let armies = |checks| Armies::new(left.iter().map(|&(_, man)| man), checks);
        let (ending, swapped) = variant.ending(&armies(self.armies.checks))?;
        let counted = self.armies.checks.filter(|_| self.counts_checks());
        let after_check = counted.map(|mut checks| {
            checks[mover as usize] -= 1;
            variant
                .ending(&armies(Some(checks)))
                .map(|(ending, _)| ending)
        });
        // From the last, so that our lane man is the lane man there if he can be.
        let mut men = [0; MOST_MEN];
        for (slot, wanted) in ending.men.iter().enumerate().rev() {
            let wanted = recoloured(wanted.man, swapped);
            let place = left.iter().rposition(|&(_, man)| man == wanted);
            men[slot] = left.remove(place.expect("an ending has its own men")).0;
        }
        Ok(Link {
            change,
            ending,
            after_check: after_check.transpose()?,
            swapped,
            turn: if swapped { mover } else { !mover },
            men,
        })
    }
}

pub(super) fn recoloured(man: Man, swapped: bool) -> Man {
    Man::new(if swapped { !man.colour } else { man.colour }, man.letter)
}
