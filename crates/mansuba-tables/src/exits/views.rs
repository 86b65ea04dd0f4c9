//! Solved tables as other frames see them: what it is worth to move into each position.

use super::project::Source;
use super::unfinished::Unfinished;
use crate::geometry::bits::Spot;
use crate::index::{
    CompiledRules, Ending, Frame, Identity, Pages, Place, Scores, Sides, UnpackedTable,
};
use crate::kernel::Exits;
use crate::store::TableStore;
use crate::vector::with_vectors;
use mansuba_core::{Colour, Monitor, Result};
use quick_cache::{OptionsBuilder, Weighter};
use smallvec::SmallVec;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A frame's men, the side to move, and whether White's king is confined.
type Key = (SmallVec<[(Colour, u8, Option<Spot>); 8]>, Colour, bool);

type Cache = quick_cache::unsync::Cache<Key, Arc<Scores>, FrameBytes>;

#[derive(Clone)]
struct FrameBytes;

impl Weighter<Key, Arc<Scores>> for FrameBytes {
    fn weight(&self, _: &Key, worths: &Arc<Scores>) -> u64 {
        size_of_val(worths.all()) as u64
    }
}

/// `proven` is the share for frames that were read again; no larger frame is kept at all.
fn new_cache(bytes: usize, proven: f64) -> Mutex<Cache> {
    let mut options = OptionsBuilder::new();
    options
        .shards(1)
        .estimated_items_capacity(256)
        .weight_capacity(bytes as u64)
        .hot_allocation(proven);
    let options = options.build().expect("the share is between 0 and 1");
    Mutex::new(Cache::with_options(
        options,
        FrameBytes,
        Default::default(),
        Default::default(),
    ))
}

/// A whole ending is worked out for one frame only if it fits so many times in the cache, or in a
/// slice of the table that is being made.
const WHOLE_IN_CACHE: usize = 16;
const WHOLE_IN_SLICE: usize = 3;

/// Tables that are stored, and also still at hand as they were before packing.
pub(crate) type Retained = Vec<(Identity, Arc<UnpackedTable>)>;

pub(crate) struct Views<'a> {
    pub(crate) compiled: &'a CompiledRules,
    pub(crate) monitor: &'a Monitor,
    store: &'a TableStore,
    /// The table that is being made, which is not in the store yet.
    pub(super) unfinished: Option<&'a Unfinished<'a>>,
    retained: &'a [(Identity, Arc<UnpackedTable>)],
    /// Neighbouring slices lead into the same frames.
    cache: Mutex<Cache>,
    pub(super) cache_bytes: usize,
}

impl<'a> Views<'a> {
    pub fn new(
        compiled: &'a CompiledRules,
        store: &'a TableStore,
        cache_bytes: u64,
        monitor: &'a Monitor,
    ) -> Self {
        Self {
            compiled,
            monitor,
            store,
            unfinished: None,
            retained: &[],
            cache: new_cache(cache_bytes as usize, 1.0),
            cache_bytes: cache_bytes as usize,
        }
    }

    pub fn while_making(self, unfinished: &'a Unfinished<'a>, retained: &'a Retained) -> Self {
        // Small frames that are read ahead need room to wait in, beside those of earlier levels.
        let proven = if unfinished.ending.has_small_slices() {
            0.25
        } else {
            1.0
        };
        Self {
            cache: new_cache(self.cache_bytes, proven),
            unfinished: Some(unfinished),
            retained,
            ..self
        }
    }

    /// For each position of `frame` with `turn` to move, what it is worth to the other side.
    pub fn worths(&self, frame: &Frame, turn: Colour) -> Result<Arc<Scores>> {
        let is_wanted_once = self.is_wanted_once(frame, turn);
        if let Some(known) = self.recall(&key(frame, turn), is_wanted_once) {
            return Ok(known);
        }
        let mut found = self.find(frame, turn)?;
        let own = Arc::new(found.pop().expect("the frame itself comes last"));
        let kept = found
            .into_iter()
            .map(Arc::new)
            .chain((!is_wanted_once).then(|| own.clone()));
        kept.for_each(|worths| self.remember(worths, turn));
        Ok(own)
    }

    /// The worths of `frame`, after those of other frames that were found on the way.
    fn find(&self, frame: &Frame, turn: Colour) -> Result<Vec<Scores>> {
        let (sides, alone) = (Sides::new(frame.material()), std::slice::from_ref(frame));
        if let Some(unfinished) = self.unfinished
            && let Some(solved) = unfinished.find(frame, &sides, turn)
        {
            return self.project(
                alone,
                unfinished.ending,
                false,
                Source::Table(&*solved.pages, turn),
            );
        }
        let (ending, swapped) = self.compiled.ending(sides, turn)?;
        let own_turn = if swapped { !turn } else { turn };
        if ending.turns.contains(&own_turn) {
            let (frames, pages) = (
                self.neighbours(frame, &ending, swapped),
                self.pages(&ending)?,
            );
            self.project(&frames, &ending, swapped, Source::Table(&*pages, own_turn))
        } else if self.is_quicker_whole(frame, turn, &ending, swapped) {
            let own = self.worths(&ending.frame, Colour::Black)?;
            self.project(alone, &ending, swapped, Source::Worths(&own))
        } else {
            Ok(vec![self.reply(frame, turn, None)?])
        }
    }

    /// Whether to find the side that is not kept for a whole pawnless ending, and copy `frame` from that.
    fn is_quicker_whole(
        &self,
        frame: &Frame,
        turn: Colour,
        ending: &Ending,
        swapped: bool,
    ) -> bool {
        if frame.fixed.is_empty() {
            // In its own colours the ending has its symmetry, and so far fewer positions.
            return swapped;
        }
        let slice = self
            .unfinished
            .map(|making| making.ending.frame.score_bytes());
        let room = (self.cache_bytes / WHOLE_IN_CACHE).max(slice.unwrap_or(0) / WHOLE_IN_SLICE);
        // Each move of a promoted man would lead to a frame of its own.
        ending.pawns() == 0
            && frame.fixed.iter().any(|man| man.0.colour == turn)
            && ending.frame.score_bytes() <= room
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn recall(&self, key: &Key, forget: bool) -> Option<Arc<Scores>> {
        match forget {
            true => self.cache().remove(key).map(|(_, known)| known),
            false => self.cache().get(key).cloned(),
        }
    }

    fn remember(&self, worths: Arc<Scores>, turn: Colour) {
        self.cache().insert(key(&worths.frame, turn), worths);
    }

    fn pages(&self, ending: &Ending) -> Result<Arc<dyn Pages>> {
        let retained = self
            .retained
            .iter()
            .find(|table| table.0 == ending.identity);
        match (self.unfinished, retained) {
            (Some(unfinished), _) if unfinished.ending.sides == ending.sides => {
                Ok(unfinished.table.clone())
            }
            (_, Some((_, table))) => Ok(table.clone()),
            _ => self.store.pages(self.compiled, ending),
        }
    }

    /// For each man whom the unfixed men of `side` can take, the scores of those captures.
    pub(crate) fn captures(
        &self,
        frame: &Frame,
        side: Colour,
    ) -> Result<Vec<(Place, Arc<Scores>)>> {
        let mut captures: Vec<(Place, Arc<Scores>)> = Vec::new();
        for victim in frame.victims(!side) {
            let after = frame.without(victim);
            // Whichever of two like men is taken, the same frame is left.
            let is_same = |known: &&Arc<Scores>| key(&known.frame, side) == key(&after, side);
            let scores = match captures.last().map(|known| &known.1).filter(is_same) {
                Some(known) => known.clone(),
                None => self.capture_scores(&after, side)?,
            };
            captures.push((victim, scores));
        }
        Ok(captures)
    }

    fn capture_scores(&self, after: &Frame, side: Colour) -> Result<Arc<Scores>> {
        let worths = self.worths(after, !side)?;
        if !self.compiled.scoring.rescores_exits(side) {
            return Ok(worths);
        }
        let mut scores = Scores::new(worths.frame.clone())?;
        self.score_exits(side, Some(&worths), &mut scores)?;
        Ok(Arc::new(scores))
    }

    /// Turns worths into the scores of captures and pawn moves that lead there. Without `worths`,
    /// it does so in place.
    pub(crate) fn score_exits(
        &self,
        side: Colour,
        worths: Option<&Scores>,
        scores: &mut Scores,
    ) -> Result<()> {
        let (scoring, vectors) = (self.compiled.scoring, self.compiled.vectors);
        let worths = worths.map(|worths| worths.seen_from(worths.frame.axes.len(), None));
        scores.each_page(&|outer, page| {
            if let Some(worths) = &worths {
                page.copy_from_slice(&worths.scores[worths.start(outer)..][..page.len()]);
            }
            with_vectors!(vectors, |_V| {
                for score in page {
                    *score = scoring.moved(side, true, *score);
                }
            });
            Ok(())
        })
    }

    /// The moves of both sides that leave `frame`.
    pub(crate) fn exits(&self, frame: &Frame) -> Result<[Exits; 2]> {
        let mut exits = <[Exits; 2]>::default();
        // The pawns come first, as they need the most memory on the way.
        for side in Colour::BOTH {
            exits[side as usize].pawn_moves = self.fixed_moves(frame, side, None)?;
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
