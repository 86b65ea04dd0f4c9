//! The strong lower bound: could the king be taken in time if no move ever spoilt anything?
//!
//! In this relaxed game a man who moves also stays where he was, and a square that could once
//! be empty, or full, can be so for ever. Every real hunt is a relaxed one too, whatever the men.
//!
//! One man takes the king. His moves and his helpers' moves are counted apart, in a grid:
//!
//! ```text
//!                    hunter's moves ->
//!   helpers' moves   0,0  1,0  2,0  3,0      each cell holds what its left neighbour allows
//!         |          0,1  1,1  2,1           after a move of the hunter, and what its upper
//!         v          0,2  1,2                neighbour allows after a move of the helpers
//! ```
//!
//! So the moves that clear his way are added to his own, and men who can never move are walls.

use super::approach::Ring;
use super::reach::{Army, Ground};
use super::search::{Field, Places};
use super::squares::Squares;

/// Men who move together, and everywhere they may have come to.
#[derive(Clone, PartialEq)]
struct Team<const WORDS: usize> {
    places: Places<WORDS>,
    /// Every square they may stand on, promoted men who cannot move included.
    covered: Squares<WORDS>,
    /// The squares that they may have left or cleared.
    vacated: Squares<WORDS>,
}

impl<const WORDS: usize> Team<WORDS> {
    /// The men of the field who stand on `members`.
    fn new(field: &Field<WORDS>, members: Squares<WORDS>) -> Self {
        Self {
            places: field.places.iter().map(|&men| men & members).collect(),
            covered: field.full & members,
            vacated: Squares::NONE,
        }
    }

    /// Makes every possible move at once, and returns the enemy men who may be taken.
    fn advance(&mut self, army: &Army<WORDS>, ground: &Ground<WORDS>) -> Squares<WORDS> {
        let (mut taken, mut promoted) = (Squares::NONE, Squares::NONE);
        for (kind, places) in army.kinds.iter().zip(&mut self.places) {
            if places.is_empty() {
                continue;
            }
            for man in (*places & !ground.empty).bits().map(Squares::only) {
                if !kind.reach(man, ground).landings.is_empty() {
                    self.vacated |= man;
                }
            }
            let reach = kind.reach(*places, ground);
            if kind.is_locust {
                self.vacated |= reach.taken;
            }
            *places |= reach.landings & !kind.zone;
            promoted |= reach.landings & kind.zone;
            self.covered |= reach.landings;
            taken |= reach.taken;
        }
        for kind in army.promoted_kinds() {
            self.places[kind] |= promoted;
        }
        taken
    }

    fn absorb(&mut self, other: &Self) {
        for (places, &more) in self.places.iter_mut().zip(&other.places) {
            *places |= more;
        }
        self.covered |= other.covered;
        self.vacated |= other.vacated;
    }
}

#[derive(Clone, PartialEq)]
struct Cell<const WORDS: usize> {
    hunter: Team<WORDS>,
    helpers: Team<WORDS>,
}

pub struct Relaxation<'a, const WORDS: usize> {
    pub army: &'a Army<WORDS>,
    pub field: &'a Field<WORDS>,
    pub king: usize,
}

impl<const WORDS: usize> Relaxation<'_, WORDS> {
    /// False only if no number of moves takes the king.
    pub fn may_ever_take(&self) -> bool {
        let mut everyone = Team::new(self.field, Squares::ALL);
        loop {
            let before = everyone.clone();
            let ground = self.ground(before.vacated, before.covered);
            if everyone.advance(self.army, &ground).contains(self.king) {
                return true;
            }
            if everyone == before {
                return false;
            }
        }
    }

    /// False only if `moves` moves cannot take the king. `rings` gives the cheap bound.
    pub fn may_take<'r>(&self, moves: u32, rings: impl Fn(u32) -> &'r [Ring<WORDS>]) -> bool {
        // Nearest men first: they are the likeliest to succeed, which ends the work.
        let mut tried = Squares::NONE;
        (1..=moves).any(|distance| {
            let hunters = self.field.movers_in(rings(distance)) & !tried;
            tried |= hunters;
            (hunters.bits()).any(|hunter| self.may_take_with(hunter, moves, moves - distance))
        })
    }

    fn may_take_with(&self, hunter: usize, moves: u32, most_help: u32) -> bool {
        let hunter = Squares::only(hunter);
        let mut row = vec![Cell {
            hunter: Team::new(self.field, hunter),
            helpers: Team::new(self.field, !hunter),
        }];
        for help in 0..=most_help {
            let own_moves = (moves - help) as usize;
            row.truncate(own_moves);
            if help > 0 && !self.help(&mut row) {
                return false;
            }
            if self.run(&mut row, own_moves) {
                return true;
            }
        }
        false
    }

    /// Gives the helpers one more move in every cell, and says whether that changed any.
    fn help(&self, row: &mut [Cell<WORDS>]) -> bool {
        let mut changed = false;
        for Cell { hunter, helpers } in row {
            let before = helpers.clone();
            let vacated = hunter.vacated | helpers.vacated;
            let ground = self.ground(vacated, hunter.covered | helpers.covered);
            helpers.advance(self.army, &ground);
            changed |= *helpers != before;
        }
        changed
    }

    /// Lets the hunter move along the row, and says whether he takes the king.
    /// The row ends where its cells stop changing.
    fn run(&self, row: &mut Vec<Cell<WORDS>>, moves: usize) -> bool {
        for made in 0..moves {
            let mut next = row[made].clone();
            // A man is never his own hurdle.
            let vacated = next.hunter.vacated | next.helpers.vacated;
            let ground = self.ground(vacated, next.helpers.covered);
            if next.hunter.advance(self.army, &ground).contains(self.king) {
                return true;
            }
            if let Some(cell) = row.get_mut(made + 1) {
                cell.hunter.absorb(&next.hunter);
                cell.helpers.absorb(&next.helpers);
            } else if next == row[made] {
                break;
            } else {
                row.push(next);
            }
        }
        false
    }

    fn ground(&self, vacated: Squares<WORDS>, full: Squares<WORDS>) -> Ground<WORDS> {
        Ground {
            empty: !self.field.full | vacated & !Squares::only(self.king),
            full,
            prey: self.field.prey,
        }
    }
}
