//! The fewest moves in which one side's men fill its posts in the target, each man one post.
//!
//! Where the other side has no move left, one of them must also make the way to each man who is to
//! be taken.

use super::assignment::Assignment;
use super::chart::{Chart, Cost, KING, NEVER, PAWN};
use crate::engine::describe::Sway;
use mansuba_core::{Board, Castling, Colour, Wing};
use smallvec::SmallVec;

/// A man or a post: the index of a square, and a kind.
pub(super) type Station = (usize, usize);
pub(super) type Army = SmallVec<[Station; 16]>;

pub(super) struct Journeys {
    /// Each side's, in the order of their squares.
    posts: [Army; 2],
    is_pawn: Vec<bool>,
    /// Without one, a man gets anywhere in a move.
    chart: Option<Chart>,
}

impl Journeys {
    pub fn new(posts: [Army; 2], is_pawn: Vec<bool>, chart: Option<Chart>) -> Self {
        Self {
            posts,
            is_pawn,
            chart,
        }
    }

    /// The chart, if it has every kind of man.
    pub fn full_chart(&self) -> Option<&Chart> {
        self.chart
            .as_ref()
            .filter(|_| self.is_pawn.len() == PAWN + 1)
    }

    /// The fewest moves of a side that may take `prey` men.
    pub fn moves(&self, side: Colour, army: &[Station], prey: usize) -> usize {
        self.assign(side, army, prey)
            .map_or(usize::MAX, |assignment| {
                (assignment.total as usize).saturating_sub(self.castling_pays(side, army).into())
            })
    }

    /// For each square, at least those to which its man may go with the first of so many `moves`.
    pub fn targets(
        &self,
        side: Colour,
        army: &[Station],
        prey: usize,
        moves: usize,
    ) -> Option<[u64; 64]> {
        let (chart, assignment) = (self.full_chart()?, self.assign(side, army, prey)?);
        let spare = moves as i32 + i32::from(self.castling_pays(side, army)) - assignment.total;
        let last_rank = 0xff << if side == Colour::White { 56 } else { 0 };
        let mut targets = [0; 64];
        for (&(from, own), discount) in army.iter().zip(&assignment.discounts) {
            // What is left for him after the move, on top of the price of any post.
            let (left, squares) = (spare + discount - 1, &mut targets[from]);
            *squares = match own {
                _ if left >= 0 => !0,
                PAWN => last_rank,
                _ => 0,
            };
            for (&post, price) in self.posts[side as usize].iter().zip(&assignment.prices) {
                *squares |= chart
                    .ways(side, own, post)
                    .map_or(0, |ways| ways.within(price + left));
            }
        }
        for castling in Wing::BOTH.map(|wing| Castling::orthodox(side, wing)) {
            targets[Board::ORTHODOX.index(castling.king)] |=
                1 << Board::ORTHODOX.index(castling.king_to);
        }
        Some(targets)
    }

    /// Whether each of some enemies who cannot move can be taken on the way, within `moves` in all.
    pub fn can_fetch(
        &self,
        side: Colour,
        army: &[Station],
        (prey, victims): (usize, &[Station]),
        moves: usize,
    ) -> bool {
        if victims.is_empty() || self.full_chart().is_none() {
            return true;
        }
        self.assign(side, army, prey).is_some_and(|assignment| {
            // Castling moves two men at once.
            let spare = moves as i32 + 1 - assignment.total;
            (victims.iter())
                .all(|&victim| self.is_on_a_way(side, army, victim, &assignment.prices, spare))
        })
    }

    /// The least for a man to come to a square as one of `kind`.
    #[inline]
    fn cost(&self, side: Colour, (from, own): Station, (to, kind): Station) -> Cost {
        if own != kind && !self.is_pawn[own] {
            return NEVER;
        }
        match (self.chart.as_ref()).and_then(|chart| chart.ways(side, own, (to, kind))) {
            Some(ways) => ways.costs[from],
            None => Cost::of(((from, own) != (to, kind)).into()),
        }
    }

    /// `None` if some post cannot be filled. The army must not be smaller than the target's.
    fn assign(&self, side: Colour, army: &[Station], prey: usize) -> Option<Assignment> {
        let posts = &self.posts[side as usize];
        let cost = |post: usize, man: usize| {
            let cost = self.cost(side, army[man], posts[post]);
            if usize::from(cost.captures) <= prey {
                cost
            } else {
                NEVER
            }
        };
        let held = army.iter().map(|man| posts.binary_search(man).ok());
        let (mut assignment, mut captures) = (Assignment::new(posts.len(), held), 0);
        for post in (0..posts.len()).filter(|&post| army.binary_search(&posts[post]).is_err()) {
            let least = (0..army.len()).fold(NEVER, |least, man| least.or(cost(post, man)));
            captures += usize::from(least.captures);
            if least.moves == NEVER.moves || captures > prey {
                return None;
            }
            assignment.fill(post, |post, man| cost(post, man).moves.into());
        }
        Some(assignment)
    }

    /// Whether castling may bring two men on their ways by one move.
    fn castling_pays(&self, side: Colour, army: &[Station]) -> bool {
        let index = |square| Board::ORTHODOX.index(square);
        let mut castlings = Wing::BOTH
            .into_iter()
            .map(|wing| Castling::orthodox(side, wing));
        (self.chart.as_ref()).is_none_or(|chart| chart.sway == Sway::KingsRoam { castles: true })
            || castlings.any(|castling| {
                let [home, castled] = [castling.king, castling.king_to].map(|at| (index(at), KING));
                let is_no_detour = |&post: &Station| {
                    self.cost(side, castled, post).moves < self.cost(side, home, post).moves
                };
                army.contains(&home) && self.posts[side as usize].iter().any(is_no_detour)
            })
    }

    /// Whether some man can take a victim on the way to a post, in `spare` moves more than its price.
    fn is_on_a_way(
        &self,
        side: Colour,
        army: &[Station],
        (at, victim): Station,
        prices: &[i32],
        spare: i32,
    ) -> bool {
        let may_be_passing = self.is_pawn[victim] && (24..40).contains(&at);
        let arrivals: [u8; PAWN + 1] = std::array::from_fn(|kind| {
            let costs = army.iter().map(|&man| self.cost(side, man, (at, kind)));
            costs.fold(NEVER, Cost::or).moves
        });
        let is_on_the_way = |(&post, &price): (&Station, &i32)| {
            let total = |kind| self.cost(side, (at, kind), post).then(arrivals[kind]).moves;
            i32::from(total(post.1).min(total(PAWN))) <= price + spare
        };
        may_be_passing
            || self.posts[side as usize]
                .iter()
                .zip(prices)
                .any(is_on_the_way)
    }
}
