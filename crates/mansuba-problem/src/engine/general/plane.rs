//! Squares as numbers, and the arithmetic of a board.

use mansuba_core::geometry::SquareSet;
use mansuba_core::prelude::*;
use mansuba_core::{Board, Colour, Offset, Square};

/// A square, by its place in [`Board::squares`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(pub u16);

impl Cell {
    pub const NONE: Cell = Cell(u16::MAX);

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Itself, unless it is [`Cell::NONE`].
    #[inline(always)]
    pub fn get(self) -> Option<Cell> {
        (self != Self::NONE).then_some(self)
    }

    /// Its bit in a set of squares. On a larger board, those that are 64 apart share one.
    #[inline(always)]
    pub fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }

    #[inline(always)]
    pub fn is_in(self, set: u64) -> bool {
        set & self.bit() != 0
    }

    pub fn set_of(cells: impl IntoIterator<Item = Cell>) -> u64 {
        cells.into_iter().fold(0, |set, cell| set | cell.bit())
    }

    /// The squares of a set, on a board of up to 64.
    #[inline(always)]
    pub fn members(set: u64) -> impl Iterator<Item = Cell> {
        set.squares().map(|square| Cell(square.0))
    }
}

/// The steps of a king.
#[rustfmt::skip]
pub(crate) const AROUND: [Offset; 8] = [
    Offset::new(0, 1), Offset::new(1, 1), Offset::new(1, 0), Offset::new(1, -1),
    Offset::new(0, -1), Offset::new(-1, -1), Offset::new(-1, 0), Offset::new(-1, 1),
];

pub(crate) fn times(offset: Offset, factor: i8) -> Offset {
    Offset::new(
        offset.files.saturating_mul(factor),
        offset.ranks.saturating_mul(factor),
    )
}

pub(crate) fn sum(one: Offset, other: Offset) -> Offset {
    Offset::new(one.files + other.files, one.ranks + other.ranks)
}

pub(crate) fn squared_length(offset: Offset) -> i32 {
    i32::from(offset.files).pow(2) + i32::from(offset.ranks).pow(2)
}

/// The shortest step that leads along `way`, and how many of it make the way.
pub(crate) fn in_steps(way: Offset) -> (Offset, usize) {
    let (mut count, mut rest) = (way.files.abs(), way.ranks.abs());
    while rest != 0 {
        (count, rest) = (rest, count % rest);
    }
    let count = count.max(1);
    (
        Offset::new(way.files / count, way.ranks / count),
        count as usize,
    )
}

#[derive(Clone, Copy)]
pub(crate) struct Plane {
    pub board: Board,
    pub files: i8,
    pub ranks: i8,
    /// Divides by the number of files with a product and a shift.
    reciprocal: u32,
}

impl Plane {
    pub fn new(board: Board) -> Self {
        Self {
            board,
            files: board.files() as i8,
            ranks: board.ranks() as i8,
            reciprocal: (1 << 16) / u32::from(board.files()) + 1,
        }
    }

    #[inline(always)]
    pub fn area(self) -> usize {
        self.files as usize * self.ranks as usize
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.area() as u16).map(Cell)
    }

    pub fn cell(self, square: Square) -> Cell {
        Cell(self.board.index(square) as u16)
    }

    pub fn square(self, cell: Cell) -> Square {
        self.board.square_at(cell.index())
    }

    #[inline(always)]
    pub fn rank(self, cell: Cell) -> i8 {
        ((u32::from(cell.0) * self.reciprocal) >> 16) as i8
    }

    #[inline(always)]
    pub fn file(self, cell: Cell) -> i8 {
        (cell.0 as i16 - i16::from(self.rank(cell)) * i16::from(self.files)) as i8
    }

    #[inline(always)]
    pub fn at(self, file: i8, rank: i8) -> Option<Cell> {
        ((0..self.files).contains(&file) && (0..self.ranks).contains(&rank))
            .then(|| Cell(rank as u16 * self.files as u16 + file as u16))
    }

    #[inline]
    pub fn step(self, from: Cell, by: Offset) -> Option<Cell> {
        self.at(
            self.file(from).checked_add(by.files)?,
            self.rank(from).checked_add(by.ranks)?,
        )
    }

    #[inline]
    pub fn offset(self, from: Cell, to: Cell) -> Offset {
        Offset::new(
            self.file(to) - self.file(from),
            self.rank(to) - self.rank(from),
        )
    }

    /// The squares that repeated steps reach, up to the edge.
    pub fn ray(self, from: Cell, step: Offset) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.step(from, step), move |&at| self.step(at, step))
    }

    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        (AROUND.into_iter()).filter_map(move |step| self.step(cell, step))
    }

    /// Turns a rank as `side` counts them into one as White does, or back.
    #[inline]
    pub fn seen_by(self, side: Colour, rank: i8) -> i8 {
        match side {
            Colour::White => rank,
            Colour::Black => self.ranks - 1 - rank,
        }
    }

    /// The rank of a square as `side` counts them, from 0.
    #[inline]
    pub fn rank_for(self, side: Colour, cell: Cell) -> i8 {
        self.seen_by(side, self.rank(cell))
    }

    /// The square in front, as `side` sees it.
    #[inline]
    pub fn ahead(self, side: Colour, cell: Cell) -> Option<Cell> {
        self.step(cell, Offset::new(0, 1).seen_by(side))
    }

    #[inline]
    pub fn is_light(self, cell: Cell) -> bool {
        (self.file(cell) + self.rank(cell)) & 1 == 1
    }

    pub fn is_edge(self, cell: Cell) -> bool {
        [0, self.files - 1].contains(&self.file(cell))
            || [0, self.ranks - 1].contains(&self.rank(cell))
    }

    /// The square across the centre.
    pub fn opposite(self, cell: Cell) -> Cell {
        Cell(self.area() as u16 - 1 - cell.0)
    }

    /// The square on the other wing.
    pub fn mirrored(self, cell: Cell) -> Cell {
        Cell((cell.0 as i16 + i16::from(self.files - 1 - 2 * self.file(cell))) as u16)
    }
}
