//! The values that a move out of a table finds in the tables that it leads to.

use super::best::BestExits;
use super::ending::{GeneralEnding, MenSet};
use super::index::Squares;
use super::lanes::{Lanes, index_of};
use super::laws::{Referee, score_of};
use super::line::each;
use super::links::{Change, Link};
use super::pages::Unpacked;
use super::variant::Variant;
use crate::geometry::Transform;
use crate::geometry::bits::Spot;
use crate::objective::score::{NONE, Score};
use mansuba_core::geometry::{SquareIndex, SquareSet};
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Result};
use std::sync::Arc;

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

/// A capture that the rules allow somewhere.
pub(super) struct Capture {
    pub man: usize,
    pub victim: usize,
    /// The bystanders whom its blast may take.
    pub exposed: MenSet,
}

/// All that one side's moves lead to.
pub(super) struct Successors {
    pub captures: Vec<Capture>,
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
        let mut captures = Vec::new();
        for man in each(ending.side(mover).men) {
            for victim in ending.victims(man) {
                let exposed = ending.exposed(man, victim);
                if ending.captures(man, victim).next().is_some() {
                    captures.push(Capture {
                        man,
                        victim,
                        exposed,
                    });
                }
            }
        }
        Ok(Self {
            captures,
            by_removal,
        })
    }

    /// Offers `best` what a move is worth in each of `lanes`, and returns those in which it is
    /// legal. `squares` are those of the men after it.
    pub fn follow(
        &self,
        change: Change,
        is_zeroing: bool,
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
        let own_lane = |squares: &Squares| ending.lane.map_or(SquareIndex(0), |lane| squares[lane]);
        let Some(slot) = lane_man else {
            return Ok(best.offer(
                lanes,
                is_zeroing,
                self.line(&squares)?.get(own_lane(&squares)),
            ));
        };
        let mut worths = [NONE; Lanes::CAPACITY];
        if lane_man == ending.lane {
            let line = self.line(&squares)?;
            match line.in_order().filter(|_| !link.swapped) {
                Some(all) => worths[..all.len()].copy_from_slice(all),
                None => (lanes.squares()).for_each(|at| worths[at.index()] = line.get(turned(at))),
            }
        } else {
            for lane in lanes.squares() {
                squares[slot] = turned(lane);
                worths[lane.index()] = self.line(&squares)?.get(own_lane(&squares));
            }
        }
        Ok(best.offer_each(lanes, is_zeroing, &mut worths))
    }

    #[inline(always)]
    fn line(&self, squares: &Squares) -> Result<Reached<'_>> {
        let (ending, turn) = (&*self.link.ending, self.link.turn);
        let transform = ending.index.homes(squares[0])[0];
        let number = ending.index.line(&ending.ground, squares, transform);
        let checks = match self.minds_checks {
            true => ending.line(number).king_attacked(turn),
            false => 0,
        };
        let transform = ending.lane.map_or(Transform::NONE, |_| transform);
        Ok(Reached {
            images: ending.ground.geometry.transformed(transform),
            transform,
            plain: self.plain.line(ending, turn, number)?,
            checks,
            checking: match &self.after_check {
                Some(source) if checks != 0 => source.line(ending, turn, number)?,
                _ => LineWorths::Alike(0, NONE),
            },
        })
    }
}

/// The line of a successor that a move leads to, after a transform.
struct Reached<'a> {
    transform: Transform,
    images: &'a [Spot],
    plain: LineWorths<'a>,
    /// The lanes in which the move gives a check that matters, and their worths.
    checks: Lanes,
    checking: LineWorths<'a>,
}

impl Reached<'_> {
    /// The worth with the successor's lane man on a square; on the first if it has no such man.
    #[inline(always)]
    fn get(&self, square: SquareIndex) -> Score {
        let lane = index_of(self.images[square.index()]);
        match self.checks.has(lane) {
            true => self.checking.get(lane),
            false => self.plain.get(lane),
        }
    }

    /// The worths for all his squares, if the table has them just so.
    #[inline(always)]
    fn in_order(&self) -> Option<&[Score]> {
        match self.plain {
            LineWorths::Each(all) if self.transform == Transform::NONE && self.checks == 0 => {
                Some(all)
            }
            _ => None,
        }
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
