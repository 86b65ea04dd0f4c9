//! The programs of one game, and tables of their reach. All are filled in when first needed.

use super::{FirstRank, Program, compile};
use crate::engine::general::{Cell, Kind, Plane};
use crate::model::species::Species;
use mansuba_core::Colour;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

#[derive(Default)]
pub(crate) struct Library {
    /// What a program is written from.
    sources: Option<(Vec<Arc<Species>>, Plane, FirstRank)>,
    area: usize,
    programs: Vec<OnceLock<Program>>,
    /// The targets of each program, packed close; every square until it is written.
    reaches: Vec<AtomicU64>,
    posts: Vec<OnceLock<[u64; 64]>>,
}

impl Library {
    pub fn new(species: &[Arc<Species>], plane: Plane, first_rank: FirstRank) -> Self {
        let (armies, area) = (2 * species.len(), plane.area());
        Self {
            sources: Some((species.to_vec(), plane, first_rank)),
            area,
            programs: (0..armies * area).map(|_| OnceLock::new()).collect(),
            reaches: (0..armies * area).map(|_| AtomicU64::new(!0)).collect(),
            posts: (0..armies).map(|_| OnceLock::new()).collect(),
        }
    }

    #[inline(always)]
    fn place(&self, kind: Kind, side: Colour, from: Cell) -> usize {
        (2 * kind.index() + side as usize) * self.area + from.index()
    }

    #[inline(always)]
    pub fn program(&self, kind: Kind, side: Colour, from: Cell) -> &Program {
        match self.programs[self.place(kind, side, from)].get() {
            Some(program) => program,
            None => self.write(kind, side, from),
        }
    }

    #[cold]
    fn write(&self, kind: Kind, side: Colour, from: Cell) -> &Program {
        let (species, plane, first_rank) = self.sources.as_ref().expect("the game is set up");
        let place = self.place(kind, side, from);
        let program = self.programs[place]
            .get_or_init(|| compile(&species[kind.index()], *plane, side, from, *first_rank));
        self.reaches[place].store(program.targets, Relaxed);
        program
    }

    /// At least the squares on which a man might take by his own walk.
    #[inline(always)]
    pub fn reach(&self, kind: Kind, side: Colour, from: Cell) -> u64 {
        self.reaches[self.place(kind, side, from)].load(Relaxed)
    }

    /// For each square of a board of up to 64, those from which a man might take there.
    #[inline(always)]
    pub fn posts(&self, kind: Kind, side: Colour) -> &[u64; 64] {
        self.posts[2 * kind.index() + side as usize].get_or_init(|| {
            let mut posts = [0; 64];
            for from in (0..self.area as u16).map(Cell) {
                for target in Cell::members(self.program(kind, side, from).targets) {
                    posts[target.index()] |= from.bit();
                }
            }
            posts
        })
    }
}
