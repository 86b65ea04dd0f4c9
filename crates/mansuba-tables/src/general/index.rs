//! The numbers of an ending's lines. `docs/format.md` has the rule.
//!
//! An axis is one man, or several like men, on the squares of their domain. The first axis is the
//! anchor, who stands only on the least square of each class of mirror images.

use super::ending::MenSet;
use super::lanes::Lanes;
use super::variant::Ground;
use crate::geometry::Transform;
use mansuba_core::geometry::{SquareIndex, SquareSet};
use smallvec::SmallVec;
use std::ops::Range;

pub(super) const MOST_MEN: usize = 12;

/// A square for each man of an ending. The lane man may have [`SquareIndex::NONE`]: all of his.
pub(super) type Squares = [SquareIndex; MOST_MEN];

struct Axis {
    men: Range<usize>,
    squares: Vec<SquareIndex>,
    /// The place of each square in `squares`.
    places: [u8; Lanes::CAPACITY],
    /// `ways[k][n]` is the number of ways to put `k + 1` like men on `n` squares.
    ways: Vec<Vec<usize>>,
    stride: usize,
}

impl Axis {
    fn new(men: Range<usize>, domain: Lanes) -> Self {
        let squares: Vec<_> = domain.squares().collect();
        let mut places = [0; Lanes::CAPACITY];
        (0..)
            .zip(&squares)
            .for_each(|(n, at)| places[at.index()] = n);
        let one_more = |fewer: &Vec<usize>| {
            let sums = fewer.iter().scan(0_usize, |sum, &ways| {
                Some(std::mem::replace(sum, sum.saturating_add(ways)))
            });
            Some(sums.collect())
        };
        let ways = std::iter::successors(Some((0..=squares.len()).collect()), one_more);
        Self {
            ways: ways.take(men.len()).collect(),
            men,
            squares,
            places,
            stride: 0,
        }
    }

    fn extent(&self) -> usize {
        self.ways[self.men.len() - 1][self.squares.len()]
    }

    /// The number of a placement in the combinatorial number system.
    #[inline(always)]
    fn digit(&self, square_of: impl Fn(usize) -> SquareIndex) -> usize {
        let place = |man| self.places[square_of(man).index()];
        if self.men.len() == 1 {
            return place(self.men.start).into();
        }
        let places = Lanes::gather(self.men.clone().map(|man| SquareIndex(place(man).into())));
        let terms = places.squares().zip(&self.ways);
        terms.map(|(place, ways)| ways[place.index()]).sum()
    }

    #[inline(always)]
    fn place(&self, mut digit: usize, squares: &mut Squares) {
        for k in (1..self.men.len()).rev() {
            let place = self.ways[k].partition_point(|&ways| ways <= digit) - 1;
            digit -= self.ways[k][place];
            squares[self.men.start + k] = self.squares[place];
        }
        squares[self.men.start] = self.squares[digit];
    }
}

pub(super) struct Index {
    axes: Vec<Axis>,
    axis_of: [usize; MOST_MEN],
    /// For each square of the anchor, the transforms that take it to the least of its class.
    /// Empty where the ending has no symmetry.
    homes: Vec<SmallVec<[Transform; 8]>>,
    transforms: usize,
    /// It saturates.
    pub lines: usize,
}

/// The least square of each class that `transforms` make of `domain`.
pub(super) fn folded(ground: &Ground, domain: Lanes, transforms: &[Transform]) -> Lanes {
    let is_least = |&square: &SquareIndex| {
        (transforms.iter()).all(|&transform| ground.square_image(transform, square).0 >= square.0)
    };
    Lanes::gather(domain.squares().filter(is_least))
}

impl Index {
    /// Each group is a number of like men and their domain. With more than one transform, the
    /// first group is one man.
    pub fn new(ground: &Ground, groups: &[(usize, Lanes)], transforms: &[Transform]) -> Self {
        let (mut axes, mut axis_of, mut homes) = (Vec::<Axis>::new(), [0; MOST_MEN], Vec::new());
        for &(count, mut domain) in groups {
            let first = axes.last().map_or(0, |axis| axis.men.end);
            if first == 0 && transforms.len() > 1 {
                domain = folded(ground, domain, transforms);
                let squares = (0..ground.geometry.area as u16).map(SquareIndex);
                homes.extend(squares.map(|square| {
                    let leads_home = |&t: &Transform| domain.has(ground.square_image(t, square));
                    transforms.iter().copied().filter(leads_home).collect()
                }));
            }
            axis_of[first..first + count].fill(axes.len());
            axes.push(Axis::new(first..first + count, domain));
        }
        let mut lines = 1_usize;
        for axis in axes.iter_mut().rev() {
            axis.stride = lines;
            lines = lines.saturating_mul(axis.extent());
        }
        Self {
            axes,
            axis_of,
            homes,
            transforms: transforms.len(),
            lines,
        }
    }

    #[inline(always)]
    pub fn squares(&self, line: usize) -> Squares {
        let (mut squares, mut rest) = ([SquareIndex::NONE; MOST_MEN], line as u32);
        for axis in &self.axes {
            let stride = axis.stride as u32;
            axis.place((rest / stride) as usize, &mut squares);
            rest %= stride;
        }
        squares
    }

    /// The transforms that bring a placement with the anchor on this square into the index.
    #[inline(always)]
    pub fn homes(&self, anchor: SquareIndex) -> &[Transform] {
        self.homes
            .get(anchor.index())
            .map_or(&[Transform::NONE], |homes| homes)
    }

    #[inline(always)]
    pub fn is_anchor(&self, man: usize) -> bool {
        man == 0 && !self.homes.is_empty()
    }

    /// The men of the last axis, and their placements. The anchor is never among them.
    pub fn row(&self) -> (MenSet, usize) {
        match self.axes.last() {
            Some(axis) if !self.is_anchor(axis.men.start) && self.lines > 0 => {
                ((1 << axis.men.end) - (1 << axis.men.start), axis.extent())
            }
            _ => (0, 1),
        }
    }

    /// How many placements a line stands for.
    pub fn weight(&self, line: usize) -> u64 {
        match self.axes.first().filter(|_| self.is_anchor(0)) {
            Some(axis) => {
                (self.transforms / self.homes(axis.squares[line / axis.stride]).len()) as u64
            }
            None => 1,
        }
    }

    /// The line of a placement, after one of its [`homes`](Self::homes).
    #[inline(always)]
    pub fn line(&self, ground: &Ground, squares: &Squares, transform: Transform) -> usize {
        let image = |man: usize| ground.square_image(transform, squares[man]);
        (self.axes.iter())
            .map(|axis| axis.digit(image) * axis.stride)
            .sum()
    }

    /// The line with one man elsewhere. The anchor must stay on a least square.
    #[inline(always)]
    pub fn moved(&self, line: usize, squares: &Squares, man: usize, to: SquareIndex) -> usize {
        let axis = &self.axes[self.axis_of[man]];
        let old = axis.digit(|other| squares[other]);
        let new = axis.digit(|other| if other == man { to } else { squares[other] });
        line - old * axis.stride + new * axis.stride
    }
}
