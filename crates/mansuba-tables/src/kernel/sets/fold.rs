//! Placements of the far men that hold the same positions share one block, that of the first.
//!
//! Two are alike if one becomes the other by a transform that leaves White's king in place, as on a
//! diagonal, or by exchanging like men. That is also how the [index](crate::index) picks a page.

use crate::geometry::Transform;
use crate::geometry::bits::Spot;
use crate::index::{Frame, like_runs};
use std::ops::Range;

/// No index has room for more, even on the smallest board.
const MOST_MEN: usize = 16;

/// The placements of the far men, numbered like digits.
pub(crate) struct Placements<'a> {
    frame: &'a Frame,
    men: usize,
    /// The runs of like far men.
    like: Vec<Range<usize>>,
}

impl<'a> Placements<'a> {
    pub fn new(frame: &'a Frame, men: usize) -> Self {
        let like = like_runs(&frame.axes[..men]);
        Self { frame, men, like }
    }

    pub fn count(&self) -> usize {
        (0..self.men).map(|axis| self.frame.extent(axis)).product()
    }

    /// No more than this many have a block of their own. It is found without trying them.
    pub fn most_blocks(&self) -> u64 {
        let (frame, board) = (self.frame, self.frame.geometry.board);
        let area = frame.geometry.area as f64;
        let sorted_share =
            |men: usize| (1..men).map(move |n| (area + n as f64) / area / (n + 1) as f64);
        let runs = self.like.iter().flat_map(|run| sorted_share(run.len()));
        let sorted = self.count() as f64 * runs.product::<f64>();
        let Some(symmetry) = frame.symmetry.as_ref().filter(|_| self.men > 1) else {
            return sorted.ceil() as u64;
        };
        // A transform leaves no greater share of them as they are than a line has of the board.
        let unmoved = 1.0 / f64::from(board.files().min(board.ranks()));
        let share = |&king: &Spot| {
            let transforms = symmetry.homing[usize::from(king)].len() as f64;
            (1.0 + (transforms - 1.0) * unmoved) / transforms
        };
        let shares: f64 = symmetry.region.iter().map(share).sum();
        (sorted * shares / symmetry.region.len() as f64).ceil() as u64
    }

    /// Whether any placement with White's king where `far` has him is like another.
    #[inline]
    pub fn fold(&self, far: &[Spot]) -> bool {
        !self.like.is_empty() || far.len() > 1 && self.homing(far).len() > 1
    }

    /// The first placement that is like `far`, and the transform that brings the men there.
    pub fn home(&self, far: &[Spot]) -> (usize, Transform) {
        let mut first = (usize::MAX, Transform::NONE);
        for &transform in self.homing(far) {
            first = first.min((self.image(far, transform), transform));
        }
        first
    }

    /// How many real positions each one of a placement stands for: none if an earlier is like it.
    pub fn weight(&self, placement: usize) -> u64 {
        let far = &self.frame.squares(self.men, placement);
        let kings = self
            .frame
            .symmetry
            .as_ref()
            .map_or(1, |symmetry| symmetry.class_size(far[0]));
        if !self.fold(far) {
            return kings;
        } else if self.home(far).0 != placement {
            return 0;
        }
        let homing = self.homing(far);
        let keeping = homing
            .iter()
            .filter(|&&transform| self.image(far, transform) == placement);
        let orders = self.like.iter().flat_map(|run| 1..=run.len() as u64);
        kings * (homing.len() / keeping.count()) as u64 * orders.product::<u64>()
    }

    fn homing(&self, far: &[Spot]) -> &[Transform] {
        match &self.frame.symmetry {
            Some(symmetry) => &symmetry.homing[usize::from(far[0])],
            None => &[Transform::NONE],
        }
    }

    /// The placement of the far men after `transform`, like men ascending.
    #[inline(always)]
    fn image(&self, far: &[Spot], transform: Transform) -> usize {
        let (frame, transformed) = (self.frame, self.frame.geometry.transformed(transform));
        let mut image = [Spot::default(); MOST_MEN];
        let image = &mut image[..far.len()];
        for (image, &square) in image.iter_mut().zip(far) {
            *image = transformed[usize::from(square)];
        }
        for run in &self.like {
            image[run.clone()].sort_unstable();
        }
        let king = frame.digit(0, image[0]).unwrap_or(0);
        let others = image[1..].iter().map(|&square| usize::from(square));
        others.fold(king, |number, square| number * frame.geometry.area + square)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tablebase::{Tablebase, TablebaseOptions};
    use mansuba_core::{Colour, Material, RuleOptions};

    #[test]
    fn blocks_stand_for_all_placements_and_keep_within_their_estimate() {
        let tablebase = Tablebase::open(TablebaseOptions::default()).unwrap();
        for board in ["3x3", "4x4", "5x5", "5x3", "6x3", "7x7"] {
            let mut options = RuleOptions::default();
            options.board = board.parse().ok();
            for men in ["KNBRvK", "KNNRvK", "KNNNvK"] {
                let material = Material::parse(men, &options.build().unwrap()).unwrap();
                let compiled = tablebase.compiled(material.rules());
                let sides = compiled.sides(&material);
                let (ending, _) = compiled.ending(sides, Colour::White).unwrap();
                let (frame, area) = (&ending.frame, ending.frame.geometry.area as u64);
                for far in 1..=4 {
                    let placements = Placements::new(frame, far);
                    let (mut blocks, mut real) = (0, 0);
                    for placement in 0..placements.count() {
                        let weight = placements.weight(placement);
                        blocks += u64::from(weight > 0);
                        real +=
                            weight * u64::from(frame.occupied(&frame.squares(far, placement)).1);
                    }
                    let apart: u64 = (0..far as u64).map(|placed| area - placed).product();
                    assert_eq!(real, apart, "{far} of {men} on {board}");
                    assert!(
                        blocks <= placements.most_blocks(),
                        "{far} of {men} on {board}"
                    );
                }
            }
        }
    }
}
