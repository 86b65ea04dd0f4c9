//! The ways of orthodox men on the orthodox board, round the pawns that never move.

use crate::engine::describe::Sway;
use crate::model::diagram::Diagram;
use crate::model::species::Species;
use crate::model::task::Task;
use mansuba_core::geometry::{CompiledGait, Grid, Occupancy, SquareSet};
use mansuba_core::prelude::*;
use mansuba_core::{Board, Castling, Colour, DoubleStep, Square, Wing};
use std::sync::{Arc, OnceLock};

/// Places in [`Task::orthodox`].
pub(super) const KING: usize = 0;
const ROOK: usize = 2;
pub(super) const PAWN: usize = 5;

/// The least that a man needs to get somewhere.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    pub moves: u8,
    pub captures: u8,
}

pub(super) const NEVER: Cost = Cost {
    moves: 100,
    captures: 100,
};

impl Cost {
    pub fn of(moves: u8) -> Self {
        Self { moves, captures: 0 }
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            moves: self.moves.min(other.moves),
            captures: self.captures.min(other.captures),
        }
    }

    pub fn then(self, moves: u8) -> Self {
        if self.moves.max(moves) >= NEVER.moves {
            NEVER
        } else {
            Self {
                moves: self.moves + moves,
                ..self
            }
        }
    }
}

/// What it costs to come to one square.
pub(super) struct Ways {
    /// By square.
    pub costs: Vec<Cost>,
    /// The squares within 0, 1, 2… moves. The last is the whole board.
    circles: [u64; 12],
}

impl Ways {
    fn new(costs: Vec<Cost>) -> Self {
        let mut circles = [0; 12];
        for (at, cost) in costs.iter().enumerate() {
            (circles.iter_mut().skip(cost.moves.into())).for_each(|circle| *circle |= 1 << at);
        }
        circles[11] = !0;
        Self { costs, circles }
    }

    /// At least the squares within so many moves.
    pub fn within(&self, moves: i32) -> u64 {
        usize::try_from(moves).map_or(0, |moves| self.circles[moves.min(11)])
    }
}

/// The ways of a man of some kind, and those of a pawn who is to come as such a man.
type Costs = [Ways; 2];

pub(super) struct Chart {
    orthodox: Vec<Arc<Species>>,
    grid: Grid<u64>,
    pub sway: Sway,
    /// The pawns that the target has on their second rank.
    walls: u64,
    /// For each king, the squares that they guard against him.
    guarded: [u64; 2],
    /// By colour, kind and square.
    costs: Vec<OnceLock<Costs>>,
}

impl Chart {
    pub fn new(task: &Task, target: &Diagram, sway: Sway) -> Self {
        let (board, pawn) = (Board::ORTHODOX, &task.orthodox[PAWN]);
        let grid = Grid::by_ranks(board, &target.holes);
        let walls = Colour::BOTH.map(|colour| {
            grid.matching(|square| {
                let is_pawn = (target.men.get(&square))
                    .is_some_and(|man| man.species == *pawn && man.owner == Some(colour));
                is_pawn && board.relative_rank(colour, square) == 1
            })
        });
        // A condition may change what a check is, and a king may start in one.
        let guarded = Colour::BOTH.map(|king| {
            let gaits = CompiledGait::of_piece(&grid, &pawn.piece, !king, 0);
            let occupancy = Occupancy {
                empty: 0,
                full: !0,
                prey: !0,
            };
            let attacks = gaits
                .iter()
                .map(|gait| gait.landings(walls[!king as usize], &occupancy).squares);
            let is_king = |square| {
                task.diagram
                    .men
                    .get(&square)
                    .is_some_and(|man| man.species == task.orthodox[KING])
            };
            let attacks = attacks.fold(0, |all: u64, own| all | own) & !grid.matching(is_king);
            if task.conditions.is_empty() && task.is_basic() {
                attacks
            } else {
                0
            }
        });
        Self {
            orthodox: task.orthodox.clone(),
            walls: walls[0] | walls[1],
            guarded,
            grid,
            sway,
            costs: (0..2 * (PAWN + 1) * 64).map(|_| OnceLock::new()).collect(),
        }
    }

    /// For a man of the kind `own` to come to a square as one of `kind`. `None` for a fairy man, and
    /// for one who can never be of that kind.
    #[inline]
    pub fn ways(&self, colour: Colour, own: usize, (to, kind): (usize, usize)) -> Option<&Ways> {
        let costs = self.costs.get((2 * kind + colour as usize) * 64 + to)?;
        let survey = || {
            self.survey(colour, kind, Board::ORTHODOX.square_at(to))
                .map(Ways::new)
        };
        (own == kind || own == PAWN).then(|| &costs.get_or_init(survey)[usize::from(own != kind)])
    }

    fn survey(&self, colour: Colour, kind: usize, post: Square) -> [Vec<Cost>; 2] {
        let board = Board::ORTHODOX;
        if kind == PAWN {
            let costs: Vec<Cost> = board
                .squares()
                .map(|from| self.march(colour, from, post))
                .collect();
            return [costs.clone(), costs];
        }
        let mut moves = self.distances(colour, kind, post);
        let ends: Vec<Square> = board
            .squares()
            .filter(|&end| board.relative_rank(colour, end) == 7)
            .collect();
        let promoted = |from| {
            let ways = ends
                .iter()
                .map(|&end| self.march(colour, from, end).then(moves[board.index(end)]));
            ways.fold(NEVER, Cost::or)
        };
        let promoted = board.squares().map(promoted).collect();
        for castling in Wing::BOTH.map(|wing| Castling::orthodox(colour, wing)) {
            let (from, to) = match kind {
                KING => (castling.king, castling.king_to),
                ROOK => (castling.rook, castling.rook_to),
                _ => continue,
            };
            moves[board.index(from)] = moves[board.index(from)].min(1 + moves[board.index(to)]);
        }
        [
            moves
                .into_iter()
                .map(|moves| Cost::of(0).then(moves))
                .collect(),
            promoted,
        ]
    }

    /// An officer's moves to a square, which are as many as those from it.
    fn distances(&self, colour: Colour, kind: usize, post: Square) -> Vec<u8> {
        if kind == KING && self.sway != Sway::Walks {
            return (Board::ORTHODOX.squares().map(|from| (from != post).into())).collect();
        }
        let gaits = CompiledGait::of_piece(&self.grid, &self.orthodox[kind].piece, colour, 0);
        let guarded = if kind == KING {
            self.guarded[colour as usize]
        } else {
            0
        };
        let full = self.walls | self.grid.holes() | guarded;
        let occupancy = Occupancy {
            empty: !full,
            full,
            prey: 0,
        };
        let (mut moves, mut front) = (vec![NEVER.moves; 64], u64::of(self.grid.index(post)));
        let (mut seen, mut distance) = (0, 0);
        while front != 0 {
            front.squares().for_each(|at| moves[at.index()] = distance);
            (seen, distance) = (seen | front, distance + 1);
            front = gaits.iter().fold(0, |all, gait| {
                all | gait.landings(front, &occupancy).squares
            }) & !seen;
        }
        moves
    }

    /// A pawn takes a man for each file that he crosses.
    fn march(&self, colour: Colour, from: Square, to: Square) -> Cost {
        let (board, captures) = (Board::ORTHODOX, from.file().abs_diff(to.file()));
        let ranks = board
            .relative_rank(colour, to)
            .checked_sub(board.relative_rank(colour, from));
        let is_walled = self.walls.has(self.grid.index(from)) && from != to;
        let Some(ranks) = ranks.filter(|&ranks| ranks >= captures && !is_walled) else {
            return NEVER;
        };
        let steps_twice = DoubleStep::orthodox(board, colour, &self.orthodox[PAWN].piece, from)
            .next()
            .is_some();
        Cost {
            moves: ranks - u8::from(steps_twice && ranks >= captures + 2),
            captures,
        }
    }
}
