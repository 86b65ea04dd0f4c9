//! The moves that keep the men as they are, one line at a time.

use super::ending::{GeneralEnding, MenSet};
use super::jumps::Jump;
use super::lanes::Lanes;
use super::line::{Line, each};
use super::nodes::Nodes;
use super::planes::Plane;
use crate::geometry::Transform;
use mansuba_core::geometry::{SquareIndex, SquareSet};

/// A step of a man of the axes.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub man: usize,
    pub jump: &'a Jump,
    /// Those in which his way is open.
    pub lanes: Lanes,
    /// Where it leads, after `transform`.
    pub node: usize,
    pub transform: Transform,
}

impl Step<'_> {
    /// The lanes in which it leads into `plane`.
    #[inline(always)]
    pub fn entering(&self, ending: &GeneralEnding, plane: &Plane) -> Lanes {
        let lanes = ending.layout.get(plane, self.node);
        match self.transform == Transform::NONE || ending.lane.is_none() {
            true => self.lanes & lanes,
            false => self.lanes & ending.ground.image(self.transform.inverse(), lanes),
        }
    }
}

impl<'a> Nodes<'a> {
    /// The steps that some of the other side's men of the axes have from `line` to these nodes.
    #[inline(always)]
    pub fn steps_from(&self, line: &Line<'a>, men: MenSet) -> impl Iterator<Item = Step<'a>> {
        let (ending, mover) = (self.ending, !self.turn());
        each(men & ending.side(mover).outer).flat_map(move |man| {
            let free = match ending.stands_in_check(man) {
                true => !line.king_attacked(mover),
                false => Lanes::FULL,
            };
            let jumps = ending.men[man].steps.from(line.squares[man]).iter();
            jumps.filter_map(move |jump| {
                let lanes = line.allows(jump) & free;
                (lanes != 0 && !line.occupied.has(jump.to)).then(|| {
                    let (target, transform) = line.moved(man, jump.to);
                    let twin = self.twin_after(target, jump);
                    Step {
                        man,
                        jump,
                        lanes,
                        node: twin.unwrap_or_else(|| ending.layout.node(target)),
                        transform,
                    }
                })
            })
        })
    }

    /// The lanes of `line` from which the other side has a step into `plane`, one of these nodes'.
    pub fn before(&self, line: &Line<'a>, plane: &Plane) -> Lanes {
        let (ending, side) = (self.ending, self.ending.side(!self.turn()));
        let same_line = ending.layout.get(plane, ending.layout.node(line.number));
        let of_lane_man = each(side.men & !side.outer)
            .map(|man| ending.men[man].before(same_line, line.occupied));
        let of_others = self.steps_from(line, side.outer);
        Lanes::union(of_lane_man.chain(of_others.map(|step| step.entering(ending, plane))))
    }
}

impl Line<'_> {
    /// The line with one man elsewhere, and the transform that brings it into the index.
    #[inline(always)]
    pub fn moved(&self, man: usize, to: SquareIndex) -> (usize, Transform) {
        let index = &self.ending.index;
        let transform = match index.is_anchor(man) {
            true => index.homes(to)[0],
            false => Transform::NONE,
        };
        if transform == Transform::NONE {
            return (index.moved(self.number, &self.squares, man, to), transform);
        }
        let mut squares = self.squares;
        squares[man] = to;
        let line = index.line(&self.ending.ground, &squares, transform);
        (line, transform)
    }
}
