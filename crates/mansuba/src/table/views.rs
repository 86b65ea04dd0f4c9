//! Solved tables as other frames see them: what it is worth to move into each position.

use super::ending::{Ending, Sides};
use super::game::Game;
use super::pages::Pages;
use super::project::Source;
use crate::sweep::bits::Spot;
use crate::sweep::{Exits, Frame, Place, Scores};
use crate::{Colour, Monitor, Result};
use lru::LruCache;
use smallvec::SmallVec;
use std::sync::{Arc, Mutex, PoisonError};

/// Where the solved tables are.
pub(crate) trait Shelf: Sync {
    fn pages(&self, game: &Game, ending: &Ending) -> Result<Arc<dyn Pages>>;
}

/// A frame's men, the side to move, and whether White's king is confined.
type Key = (SmallVec<[(Colour, u8, Option<Spot>); 8]>, Colour, bool);

pub(crate) struct Views<'a> {
    pub(super) game: &'a Game,
    pub(super) monitor: &'a Monitor,
    shelf: &'a dyn Shelf,
    /// The table that is being made, which is not on the shelf yet.
    unfinished: Option<(&'a Ending, Arc<dyn Pages>)>,
    /// Neighbouring slices lead into the same frames. With its size in bytes.
    cache: Mutex<(LruCache<Key, Arc<Scores>>, usize)>,
    cache_bytes: usize,
}

impl<'a> Views<'a> {
    pub fn new(
        game: &'a Game,
        shelf: &'a dyn Shelf,
        cache_bytes: u64,
        monitor: &'a Monitor,
    ) -> Self {
        Self {
            game,
            monitor,
            shelf,
            unfinished: None,
            cache: Mutex::new((LruCache::unbounded(), 0)),
            cache_bytes: cache_bytes as usize,
        }
    }

    pub(super) fn with_unfinished(self, ending: &'a Ending, pages: Arc<dyn Pages>) -> Self {
        let unfinished = Some((ending, pages));
        Self { unfinished, ..self }
    }

    /// For each position of `frame` with `turn` to move, what it is worth to the other side.
    pub fn worths(&self, frame: &Frame, turn: Colour) -> Result<Arc<Scores>> {
        let key = key(frame, turn);
        let cache = || self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = cache().0.get(&key) {
            return Ok(known.clone());
        }
        let men = frame.men().filter(|(_, unit)| !unit.kind.royal);
        let sides = Sides::new(men.map(|(_, unit)| (unit.colour, unit.kind.id)));
        let (ending, swapped) = self.game.ending(sides, turn)?;
        let worths = Arc::new(if swapped == (turn == Colour::Black) {
            self.project(
                frame,
                &ending,
                swapped,
                Source::Table(&*self.pages(&ending)?),
            )?
        } else if swapped && frame.fixed.is_empty() {
            // In its own colours the ending has its symmetry, and so far fewer positions.
            let own = self.reply(&ending.frame, Colour::Black, None)?;
            self.project(frame, &ending, swapped, Source::Worths(&own))?
        } else {
            self.reply(frame, turn, None)?
        });

        let (entries, bytes) = &mut *cache();
        *bytes += size_of_val(worths.all());
        let mut dropped = entries.put(key, worths.clone());
        loop {
            *bytes -= dropped.map_or(0, |dropped| size_of_val(dropped.all()));
            if *bytes <= self.cache_bytes {
                return Ok(worths);
            }
            dropped = entries.pop_lru().map(|(_, dropped)| dropped);
        }
    }

    fn pages(&self, ending: &Ending) -> Result<Arc<dyn Pages>> {
        match &self.unfinished {
            Some((unfinished, pages)) if unfinished.sides == ending.sides => Ok(pages.clone()),
            _ => self.shelf.pages(self.game, ending),
        }
    }

    /// For each man whom the unfixed men of `side` can take, what the positions without him are worth.
    pub(super) fn captures(
        &self,
        frame: &Frame,
        side: Colour,
    ) -> Result<Vec<(Place, Arc<Scores>)>> {
        let without = |victim| Ok((victim, self.worths(&frame.without(victim), !side)?));
        frame.victims(!side).map(without).collect()
    }

    /// The moves of both sides that leave `frame`.
    pub(super) fn exits(&self, frame: &Frame) -> Result<[Exits; 2]> {
        let mut exits = <[Exits; 2]>::default();
        // The pawns come first, as they need the most memory on the way.
        for side in Colour::BOTH {
            exits[side as usize].pawn_moves = self.legal_fixed_moves(frame, side)?;
        }
        for side in Colour::BOTH {
            exits[side as usize].captures = self.captures(frame, side)?;
        }
        Ok(exits)
    }
}

fn key(frame: &Frame, turn: Colour) -> Key {
    let axes = frame
        .axes
        .iter()
        .map(|unit| (unit.colour, unit.kind.id, None));
    let fixed = frame
        .fixed
        .iter()
        .map(|(unit, at)| (unit.colour, unit.kind.id, Some(*at)));
    let mut men: SmallVec<_> = axes.chain(fixed).collect();
    men[frame.axes.len()..].sort_unstable();
    (men, turn, frame.symmetry.is_some())
}
