//! A set of rules compiled for the general generator: its men, its board and its endings.

use super::ending::{Armies, GeneralEnding};
use super::gaits::PlacedGait;
use super::jumps::Jumps;
use super::lanes::{Lanes, index_of, lanes_of};
use super::men::ManType;
use crate::geometry::bits::Spot;
use crate::geometry::{Geometry, Transform};
use crate::objective::{Objective, Scoring};
use crate::vector::VectorPath;
use mansuba_core::geometry::{SquareIndex, SquareSet};
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Error, Man, Material, Offset, Path, Piece, Region, Result, Rules};
use quick_cache::sync::Cache;
use std::sync::{Arc, OnceLock};

const MOST_ENDINGS: usize = 1024;

pub(crate) struct Variant {
    pub rules: Rules,
    pub scoring: Scoring,
    pub(super) vectors: VectorPath,
    pub(super) ground: Arc<Ground>,
    /// By colour and letter, compiled when first needed.
    types: [[OnceLock<Option<Arc<ManType>>>; 26]; 2],
    endings: Cache<Armies, Arc<GeneralEnding>>,
}

/// The board, as sets of squares.
pub(super) struct Ground {
    pub geometry: Geometry,
    pub holes: Lanes,
    /// The squares that a blast on each square reaches.
    pub neighbours: Vec<Lanes>,
    /// The lines along which kings see each other.
    pub sight: Jumps,
    /// For each transform and each byte of a set, the image of each value of that byte.
    images: Vec<(Transform, Vec<[Lanes; 256]>)>,
}

impl Variant {
    pub fn new(rules: &Rules, objective: Objective, vectors: VectorPath) -> Result<Self> {
        let board = rules.board();
        if board.area() > Lanes::CAPACITY {
            let cause = format!(
                "tables under these rules have at most {} squares, and {board} has {}",
                Lanes::CAPACITY,
                board.area()
            );
            return Err(Error::limit(cause).way_out("use a smaller board"));
        }
        Ok(Self {
            rules: rules.clone(),
            scoring: Scoring::new(objective, rules),
            vectors,
            ground: Arc::new(Ground::new(rules)?),
            types: Default::default(),
            endings: Cache::new(MOST_ENDINGS),
        })
    }

    pub(super) fn man_type(&self, man: Man) -> Result<Arc<ManType>> {
        let role = self.rules.role(man.colour, man.letter);
        let role = role.ok_or_else(|| Error::input(format!("{} has no {man}", man.colour)))?;
        let local = role.local_gaits.iter().map(|local| &local.gait);
        let is_jump = |path: &Path| {
            matches!(
                path,
                Path::Ride { .. } | Path::Lame { .. } | Path::Hop { .. }
            )
        };
        if !role
            .gaits
            .iter()
            .chain(local)
            .all(|gait| is_jump(&gait.path))
        {
            return Err(crate::index::unswept(man.letter, &role.piece));
        }
        let slot = &self.types[man.colour as usize][man.letter as usize - 'A' as usize];
        let compile = || ManType::new(&self.rules, self.scoring, &self.ground.geometry, man);
        let compiled = slot.get_or_init(|| compile().map(Arc::new)).clone();
        compiled.ok_or_else(|| {
            let (metric, letter) = (self.scoring.objective.metric(), man.letter);
            Error::limit(format!(
                "{metric} tables cannot hold {letter}: he can undo a step that zeroes the clock"
            ))
        })
    }

    /// The command-line flags that ask for its tables.
    pub fn flags(&self) -> String {
        let flags = [self.rules.flags(), self.scoring.objective.flags()];
        flags.join(" ").trim().to_owned()
    }

    /// As [`ending`](Self::ending), with the checks that a game starts with.
    pub fn ending_of(&self, material: &Material) -> Result<(Arc<GeneralEnding>, bool)> {
        self.ending(&Armies::of_material(material))
    }

    /// The ending of some men, and whether it has their colours swapped. In a fair game White is
    /// the side with more men, or else with the greater spelling.
    pub fn ending(&self, armies: &Armies) -> Result<(Arc<GeneralEnding>, bool)> {
        let army = |colour| {
            let types = armies.of(colour).map(|man| self.man_type(man));
            let mut types = types.collect::<Result<Vec<_>>>()?;
            types.sort_by(|a, b| a.spelling.cmp(&b.spelling));
            Ok::<_, Error>(types)
        };
        let (white, black) = (army(Colour::White)?, army(Colour::Black)?);
        let by_spelling =
            || (white.iter().map(|man| &man.spelling)).cmp(black.iter().map(|man| &man.spelling));
        let swapped = self.rules.is_colour_symmetric()
            && white.len().cmp(&black.len()).then_with(by_spelling).is_lt();
        let armies = if swapped {
            armies.swapped()
        } else {
            armies.clone()
        };
        let make = || GeneralEnding::new(self, &armies).map(Arc::new);
        Ok((self.endings.get_or_insert_with(&armies, make)?, swapped))
    }
}

impl Ground {
    fn new(rules: &Rules) -> Result<Self> {
        let geometry = Geometry::new(rules.board());
        let (board, area) = (geometry.board, geometry.area);
        let neighbours = |centre| {
            let steps =
                (-1..=1).flat_map(|files| (-1..=1).map(move |ranks| Offset::new(files, ranks)));
            let squares = steps.filter_map(|step| geometry.step(centre, step));
            Lanes::gather(squares.map(|square| SquareIndex(square as u16)))
        };
        let rook: Piece = "R".parse()?;
        let sight = rook.gaits().iter().flat_map(|gait| {
            let (from, passed) = (lanes_of(Region::whole(board), board), None);
            PlacedGait { gait, from, passed }.jumps(&geometry, Colour::White)
        });
        let images = |transform| {
            let byte = |squares: &[Spot]| {
                std::array::from_fn(|bits| {
                    let members = squares
                        .iter()
                        .enumerate()
                        .filter(|(n, _)| bits >> n & 1 != 0);
                    Lanes::gather(members.map(|(_, &image)| index_of(image)))
                })
            };
            let bytes = geometry.transformed(transform).chunks(8).map(byte);
            (transform, bytes.collect())
        };
        Ok(Self {
            holes: lanes_of(rules.laws().holes, board),
            neighbours: (0..area).map(neighbours).collect(),
            sight: Jumps::new(area, sight),
            images: Transform::all(board).map(images).collect(),
            geometry,
        })
    }

    #[inline(always)]
    pub fn square_image(&self, transform: Transform, square: SquareIndex) -> SquareIndex {
        index_of(self.geometry.transformed(transform)[square.index()])
    }

    #[inline]
    pub fn image(&self, transform: Transform, lanes: Lanes) -> Lanes {
        let tables = self.images.iter().find(|(own, _)| *own == transform);
        let bytes = tables
            .iter()
            .flat_map(|(_, bytes)| bytes)
            .zip(lanes.to_le_bytes());
        Lanes::union(bytes.map(|(images, byte)| images[usize::from(byte)]))
    }
}
