//! An ending: the men of one table, with its colours in order.

use super::address::PawnGroup;
use super::compiled::CompiledRules;
use super::frame::{Frame, Unit};
use super::identity::Identity;
use crate::geometry::bits::Spot;
use crate::geometry::{Symmetry, Transform};
use crate::objective::Scoring;
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Error, Result};
use smallvec::SmallVec;
use std::ops::Range;
use std::sync::Arc;

/// No index may count more positions than this, eight men on 8x8.
const MOST_POSITIONS: f64 = (1_u64 << 46) as f64;

/// The kinds of both sides' men besides the kings, each side's ascending.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sides([SmallVec<[u8; 8]>; 2]);

impl Sides {
    pub fn new(men: impl Iterator<Item = (Colour, u8)>) -> Self {
        let mut sides = Self::default();
        men.for_each(|(colour, id)| sides.0[colour as usize].push(id));
        sides.0.iter_mut().for_each(|side| side.sort_unstable());
        sides
    }

    pub fn of(&self, colour: Colour) -> &[u8] {
        &self.0[colour as usize]
    }

    pub(crate) fn men(&self) -> impl Iterator<Item = (Colour, u8)> + Clone {
        let side = |colour| self.of(colour).iter().map(move |&id| (colour, id));
        Colour::BOTH.into_iter().flat_map(side)
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = u8> + Clone {
        self.men().map(|(_, id)| id)
    }

    /// Gives White more men, or else the more mobile ones, or else the move. Tells whether that
    /// swapped the colours.
    pub(crate) fn put_in_order(&mut self, turn: Colour) -> bool {
        let [white, black] = &self.0;
        let order = white.len().cmp(&black.len());
        let order = order.then_with(|| white.iter().rev().cmp(black.iter().rev()));
        let swapped = order.is_lt() || order.is_eq() && turn == Colour::Black;
        if swapped {
            self.0.swap(0, 1);
        }
        swapped
    }
}

/// The *men* of an ending are, in this order: its pawns, the axes of its frame, and Black's king.
pub(crate) struct Ending {
    pub sides: Sides,
    pub identity: Identity,
    pub scoring: Scoring,
    /// The sides to move that its table holds.
    pub turns: &'static [Colour],
    /// The frame of every slice, but for its pawns.
    pub frame: Frame,
    pub men: Vec<Unit>,
    pub(crate) pawn_groups: Vec<PawnGroup>,
    /// The runs of like men.
    pub(crate) like: Vec<Range<usize>>,
    /// The turns of the board that change no value.
    pub(crate) transforms: Vec<Transform>,
}

impl Ending {
    pub(crate) fn new(compiled: &CompiledRules, sides: &Sides) -> Result<Self> {
        let unit = |(colour, id)| compiled.unit(id, colour);
        let (pawns, pieces): (Vec<_>, Vec<_>) =
            sides.men().partition(|man| compiled.is_pawn(man.1));
        let kings = Colour::BOTH.map(|colour| (colour, compiled.king()));
        let axes = || [kings[0]].into_iter().chain(pieces.iter().copied());
        let men: Vec<Unit> = pawns
            .iter()
            .copied()
            .chain(axes())
            .chain([kings[1]])
            .map(unit)
            .collect();

        // Pawns tie an ending to all that they can become.
        let promotions = (!pawns.is_empty()).then_some(&compiled.promotions);
        let kinds = sides
            .ids()
            .chain([compiled.king()])
            .chain(promotions.into_iter().flatten().copied());
        let keeps = |turn: &Transform| {
            kinds
                .clone()
                .all(|id| compiled.species(id).transforms.contains(turn))
        };
        let transforms = Transform::all(compiled.rules.board()).filter(keeps);
        let transforms: Vec<Transform> = transforms
            .filter(|&turn| turn == Transform::NONE || men.len() > 2)
            .collect();
        let symmetry = (pawns.is_empty() && transforms.len() > 1)
            .then(|| Symmetry::new(&compiled.geometry, &transforms));

        let spelled = |ids: &[u8]| {
            ids.iter()
                .map(|&id| &compiled.species(id).spelling)
                .collect()
        };
        let king = &compiled.species(compiled.king()).spelling;
        let spelled_sides = Colour::BOTH.map(|colour| spelled(sides.of(colour)));
        let groups = pawns.chunk_by(|a, b| a == b);
        let scoring = compiled.scoring;
        let is_own_twin = scoring.swaps_colours() && sides.0[0] == sides.0[1];
        let ending = Self {
            scoring,
            turns: match scoring.stores_both_sides() && !is_own_twin {
                true => &Colour::BOTH,
                false => &[Colour::White],
            },
            identity: Identity::new(
                &compiled.rules,
                scoring,
                king,
                &spelled_sides,
                promotions.map(|ids| spelled(ids)),
            ),
            frame: Frame {
                geometry: compiled.geometry.clone(),
                vectors: compiled.vectors,
                axes: axes().map(unit).collect(),
                lane: unit(kings[1]),
                fixed: SmallVec::new(),
                symmetry: symmetry.map(Arc::new),
            },
            pawn_groups: groups
                .map(|like| PawnGroup::new(&compiled.rules, like[0].0, like.len()))
                .collect(),
            like: like_runs(&men),
            men,
            transforms,
            sides: sides.clone(),
        };
        ending.refuse_if_vast(compiled)?;
        Ok(ending)
    }

    fn refuse_if_vast(&self, compiled: &CompiledRules) -> Result<()> {
        let (frame, area) = (&self.frame, self.frame.geometry.area as f64);
        let slices: f64 = self
            .pawn_groups
            .iter()
            .map(|group| group.placements() as f64)
            .product();
        let positions = slices * frame.extent(0) as f64 * area.powi(frame.axes.len() as i32);
        if positions <= MOST_POSITIONS {
            return Ok(());
        }
        let material = compiled.material(&self.sides);
        let error = Error::limit(format!(
            "{material} on {} has {positions:.0e} positions and would need about {:.0e} GiB of \
             memory or disk; the limit is {MOST_POSITIONS:.0e} positions",
            compiled.rules.board(),
            positions / f64::from(1 << 30),
        ));
        Err(error
            .of_table(material)
            .way_out("use fewer men or a smaller board"))
    }

    pub fn pawns(&self) -> usize {
        self.men.len() - self.frame.axes.len() - 1
    }

    /// The frame of the slice with pawns on `squares`.
    pub fn frame_with(&self, squares: &[Spot]) -> Frame {
        let pawns = self.men[..self.pawns()]
            .iter()
            .cloned()
            .zip(squares.iter().copied());
        Frame {
            fixed: pawns.collect(),
            ..self.frame.clone()
        }
    }

    /// The orders of like men that a frame tells apart, and real positions do not.
    pub(crate) fn orders(&self) -> u64 {
        let pieces = self.like.iter().filter(|run| run.start >= self.pawns());
        pieces.flat_map(|run| 1..=run.len() as u64).product()
    }

    /// The endings that one capture or one promotion leads to.
    pub fn successors(&self, compiled: &CompiledRules) -> Vec<Sides> {
        let men: Vec<_> = self.sides.men().collect();
        let without = |men: &[(Colour, u8)], gone: usize| {
            let others = men.iter().enumerate().filter(|&(n, _)| n != gone);
            Sides::new(others.map(|(_, &man)| man))
        };
        let mut successors: Vec<Sides> = (0..men.len()).map(|gone| without(&men, gone)).collect();
        for pawn in (0..men.len()).filter(|&n| compiled.is_pawn(men[n].1)) {
            for &piece in &compiled.promotions {
                // A capture on promoting is a successor of this successor.
                let mut promoted = men.clone();
                promoted[pawn].1 = piece;
                successors.push(Sides::new(promoted.into_iter()));
            }
        }
        successors
    }
}

/// The runs of two or more like men.
pub(crate) fn like_runs(men: &[Unit]) -> Vec<Range<usize>> {
    let mut end = 0;
    let runs = men.chunk_by(|a, b| a == b).map(|run| {
        end += run.len();
        end - run.len()..end
    });
    runs.filter(|run| run.len() > 1).collect()
}
