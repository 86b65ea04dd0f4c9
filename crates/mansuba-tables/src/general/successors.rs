//! The values that a move out of a table finds in the tables that it leads to.

use super::ending::GeneralEnding;
use super::index::Squares;
use super::lanes::Lanes;
use super::laws::{Referee, score_of};
use super::links::{Change, Link};
use super::pages::Unpacked;
use super::variant::Variant;
use crate::objective::Scoring;
use crate::objective::score::{NONE, Score};
use mansuba_core::geometry::{SquareIndex, SquareSet};
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Result};
use std::sync::Arc;

/// For each lane, the best that a move out of the table scores.
pub(super) struct BestExits {
    pub scoring: Scoring,
    worths: [Score; Lanes::CAPACITY],
    pub lanes: Lanes,
}

impl BestExits {
    pub fn new(scoring: Scoring) -> Self {
        Self {
            scoring,
            worths: [NONE; Lanes::CAPACITY],
            lanes: 0,
        }
    }

    /// A move into a position of this `worth`.
    #[inline(always)]
    pub fn offer(&mut self, lane: SquareIndex, is_zeroing: bool, worth: Score) {
        let worth = self.scoring.moved(Colour::White, is_zeroing, worth);
        let best = &mut self.worths[lane.index() % Lanes::CAPACITY];
        *best = if self.lanes.has(lane) {
            worth.max(*best)
        } else {
            worth
        };
        self.lanes |= Lanes::of(lane);
    }

    /// Each worth that some of `lanes` have, with those lanes.
    pub fn groups(&self, mut lanes: Lanes) -> impl Iterator<Item = (Score, Lanes)> {
        lanes &= self.lanes;
        std::iter::from_fn(move || {
            let worth = self.worths[lanes.squares().next()?.index()];
            let is_alike = |lane: SquareIndex| self.worths[lane.index()] == worth;
            let group = Lanes::union(lanes.squares().map(|at| Lanes::of(at).when(is_alike(at))));
            lanes &= !group;
            Some((worth, group))
        })
    }
}

/// The values of an ending with one side to move.
enum Source {
    Table(Arc<Unpacked>),
    /// The game is over wherever the men stand.
    Foregone(Referee, Score),
    /// The table being built, which only a check leaves.
    Own,
}

/// What it is worth to move into the positions of one line.
#[derive(Clone, Copy)]
enum LineWorths<'a> {
    Each(&'a [Score]),
    Alike(Lanes, Score),
}

impl LineWorths<'_> {
    #[inline(always)]
    fn get(self, lane: SquareIndex) -> Score {
        match self {
            Self::Each(worths) => worths[lane.index()],
            Self::Alike(legal, worth) if legal.has(lane) => worth,
            Self::Alike(..) => NONE,
        }
    }
}

struct Successor {
    link: Link,
    plain: Source,
    /// In place of `plain` where the move gives a check that is counted.
    after_check: Option<Source>,
    minds_checks: bool,
}

/// All that one side's moves lead to.
pub(super) struct Successors {
    /// By the men that the move removes.
    by_removal: Vec<Vec<Successor>>,
}

impl Successors {
    pub fn new(
        variant: &Variant,
        ending: &GeneralEnding,
        mover: Colour,
        open: &mut dyn FnMut(&Arc<GeneralEnding>) -> Result<Arc<Unpacked>>,
    ) -> Result<Self> {
        let mut by_removal: Vec<_> = (0..1 << ending.men.len()).map(|_| Vec::new()).collect();
        for link in ending.links(variant, mover)? {
            let mut source = |next: &Arc<GeneralEnding>| match next.foregone_verdict(link.turn) {
                Some(end) => Ok(Source::Foregone(
                    Referee::new(next, link.turn),
                    variant.scoring.before(score_of(end)),
                )),
                None if next.identity == ending.identity => Ok(Source::Own),
                None => open(next).map(Source::Table),
            };
            by_removal[link.change.removed as usize].push(Successor {
                plain: source(&link.ending)?,
                after_check: link.after_check.as_ref().map(source).transpose()?,
                minds_checks: link.after_check.is_some() || !ending.rules.laws().may_check,
                link,
            });
        }
        Ok(Self { by_removal })
    }

    /// Offers `best` what a move is worth in each of `lanes`, and returns those in which it is
    /// legal. `squares` are those of the men after it.
    pub fn follow(
        &self,
        (change, is_zeroing): (Change, bool),
        squares: &Squares,
        lanes: Lanes,
        best: &mut BestExits,
    ) -> Result<Lanes> {
        let mut successors = self.by_removal[change.removed as usize].iter();
        match successors.find(|next| next.link.change == change) {
            Some(successor) if lanes != 0 => successor.follow(squares, lanes, is_zeroing, best),
            _ => Ok(0),
        }
    }
}

impl Successor {
    fn follow(
        &self,
        ours: &Squares,
        lanes: Lanes,
        is_zeroing: bool,
        best: &mut BestExits,
    ) -> Result<Lanes> {
        let (ending, link) = (&*self.link.ending, &self.link);
        let last = ending.ground.geometry.area as u16 - 1;
        let turned = |at: SquareIndex| {
            if link.swapped {
                SquareIndex(last - at.0)
            } else {
                at
            }
        };
        let (mut squares, mut lane_man) = (*ours, None);
        for (slot, &man) in link.men[..ending.men.len()].iter().enumerate() {
            match ours[man] {
                SquareIndex::NONE => lane_man = Some(slot),
                square => squares[slot] = turned(square),
            }
        }
        let mut legal = 0;
        let mut offer = |lane, worth: Score| {
            if worth != NONE {
                best.offer(lane, is_zeroing, worth);
                legal |= Lanes::of(lane);
            }
        };
        let own_lane = |squares: &Squares| ending.lane.map(|lane| squares[lane]);
        match lane_man {
            None => {
                let worth = self.line(&squares)?(own_lane(&squares));
                lanes
                    .when(worth != NONE)
                    .squares()
                    .for_each(|lane| offer(lane, worth));
            }
            Some(_) if lane_man == ending.lane => {
                let worth = self.line(&squares)?;
                lanes
                    .squares()
                    .for_each(|lane| offer(lane, worth(Some(turned(lane)))));
            }
            Some(slot) => {
                for lane in lanes.squares() {
                    squares[slot] = turned(lane);
                    offer(lane, self.line(&squares)?(own_lane(&squares)));
                }
            }
        }
        Ok(legal)
    }

    /// The worth for each square of the successor's lane man, or for none if it has no such man.
    #[inline(always)]
    fn line(&self, squares: &Squares) -> Result<impl Fn(Option<SquareIndex>) -> Score + use<'_>> {
        let (ending, turn) = (&*self.link.ending, self.link.turn);
        let transform = ending.index.homes(squares[0])[0];
        let number = ending.index.line(&ending.ground, squares, transform);
        let plain = self.plain.line(ending, turn, number)?;
        let checks = match self.minds_checks {
            true => ending.line(number).king_attacked(turn),
            false => 0,
        };
        let checking = match &self.after_check {
            Some(source) if checks != 0 => source.line(ending, turn, number)?,
            _ => LineWorths::Alike(0, NONE),
        };
        Ok(move |lane: Option<SquareIndex>| {
            let lane = lane.map_or(SquareIndex(0), |at| {
                ending.ground.square_image(transform, at)
            });
            if checks.has(lane) { checking } else { plain }.get(lane)
        })
    }
}

impl Source {
    #[inline(always)]
    fn line(&self, ending: &GeneralEnding, turn: Colour, number: usize) -> Result<LineWorths<'_>> {
        Ok(match self {
            Self::Table(table) => LineWorths::Each(table.line(turn, number)?),
            Self::Foregone(referee, worth) => {
                LineWorths::Alike(referee.legal(&ending.line(number)), *worth)
            }
            Self::Own => LineWorths::Alike(0, NONE),
        })
    }
}
