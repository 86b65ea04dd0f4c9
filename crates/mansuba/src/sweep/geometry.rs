//! A board as the kernel sees it: sets of squares, and the turns that map it onto itself.

use super::bits::{self, MOST_WORDS, Spot, SquareSet};
use super::shuffle::Shuffle;
use crate::Board;
use crate::rules::Offset;

/// A symmetry of the board: mirror the files, then the ranks, then swap the two, each or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Turn(u8);

impl Turn {
    pub const NONE: Turn = Turn(0);
    pub const MIRROR_FILES: Turn = Turn(1);
    const MIRROR_RANKS: Turn = Turn(2);
    pub const HALF_CIRCLE: Turn = Turn(3);
    const SWAP: Turn = Turn(4);

    /// The turns of `board`, starting with [`Turn::NONE`].
    pub fn all(board: Board) -> impl Iterator<Item = Turn> {
        let square = board.files() == board.ranks();
        (0..if square { 8 } else { 4 }).map(Turn)
    }

    fn includes(self, part: Turn) -> bool {
        self.0 & part.0 != 0
    }

    pub fn inverse(self) -> Turn {
        // Only the quarter circles are not their own inverses.
        Turn([0, 1, 2, 3, 4, 6, 5, 7][usize::from(self.0)])
    }

    pub fn apply(self, Offset { files, ranks }: Offset) -> Offset {
        let mirrored = |part, n: i8| if self.includes(part) { -n } else { n };
        let files = mirrored(Turn::MIRROR_FILES, files);
        let ranks = mirrored(Turn::MIRROR_RANKS, ranks);
        if self.includes(Turn::SWAP) {
            Offset::new(ranks, files)
        } else {
            Offset::new(files, ranks)
        }
    }

    fn image(self, board: Board, square: usize) -> Spot {
        // Doubled coordinates put the centre of any board on a whole number.
        let (files, ranks) = (board.files() as i8, board.ranks() as i8);
        let square = board.square_at(square);
        let turned = self.apply(Offset::new(
            2 * square.file() as i8 + 1 - files,
            2 * square.rank() as i8 + 1 - ranks,
        ));
        let (file, rank) = ((turned.files + files) / 2, (turned.ranks + ranks) / 2);
        rank as Spot * files as Spot + file as Spot
    }
}

pub(crate) struct Geometry {
    pub board: Board,
    pub area: usize,
    /// The words in a set of squares.
    pub words: usize,
    pub all_squares: SquareSet,
    images: Vec<Vec<Spot>>,
    /// For each turn, the shuffles that undo it on a set of squares. Its parts are cheap one by
    /// one, whereas a quarter circle in one go would move every bit by another distance.
    undoing: Vec<Vec<Shuffle>>,
    /// For each word and square, that word of the set of all other squares.
    others: Vec<u64>,
}

impl Geometry {
    pub fn new(board: Board) -> Self {
        let (area, words) = (board.area(), board.area().div_ceil(64));
        let mut all_squares = [0; MOST_WORDS];
        (0..area).for_each(|square| bits::insert(&mut all_squares, square));
        let images: Vec<Vec<Spot>> = Turn::all(board)
            .map(|turn| (0..area).map(|square| turn.image(board, square)).collect())
            .collect();
        let shuffle = |part: Turn| {
            let image = &images[usize::from(part.0)];
            Shuffle::new(
                words,
                (0..area).map(|square| (square, image[square].into())),
            )
        };
        let undoing = Turn::all(board).map(|turn| {
            let parts = [Turn::SWAP, Turn::MIRROR_RANKS, Turn::MIRROR_FILES].into_iter();
            let parts = parts.filter(|&part| turn.includes(part));
            parts.map(shuffle).collect()
        });
        let others = (0..words).flat_map(|word| (0..area).map(move |s| !bits::only(s, word)));
        Self {
            board,
            area,
            words,
            all_squares,
            undoing: undoing.collect(),
            others: others.collect(),
            images,
        }
    }

    /// [`words`](Self::words), as a constant where the capacity `W` of a lane is 1.
    #[inline(always)]
    pub fn lane_words<const W: usize>(&self) -> usize {
        if W == 1 { 1 } else { self.words }
    }

    /// Where `turn` takes each square.
    #[inline(always)]
    pub fn turned(&self, turn: Turn) -> &[Spot] {
        &self.images[usize::from(turn.0)]
    }

    #[inline(always)]
    pub fn undoing(&self, turn: Turn) -> &[Shuffle] {
        &self.undoing[usize::from(turn.0)]
    }

    /// For each square, word `word` of the set of all other squares.
    #[inline(always)]
    pub fn others(&self, word: usize) -> &[u64] {
        &self.others[word * self.area..][..self.area]
    }

    /// The square `by` away from `from`, if the board has it.
    pub fn step(&self, from: usize, by: Offset) -> Option<usize> {
        let to = self.board.step(self.board.square_at(from), by)?;
        Some(self.board.index(to))
    }
}

/// One square of each class that an ending's turns make.
pub(crate) struct Symmetry {
    /// The least square of each class, ascending.
    pub region: Vec<Spot>,
    /// For each square, a turn that takes it into the region, and its place there.
    pub home: Vec<(Turn, usize)>,
    class_sizes: Vec<u64>,
}

impl Symmetry {
    pub fn new(geometry: &Geometry, turns: &[Turn]) -> Self {
        let least = |square: usize| {
            let images = turns.iter().map(|&t| (geometry.turned(t)[square], t));
            images.min().unwrap_or((square as Spot, Turn::NONE))
        };
        let squares = 0..geometry.area as Spot;
        let region: Vec<Spot> = squares.filter(|&s| least(s.into()).0 == s).collect();
        let home = (0..geometry.area).map(least);
        let home = home.map(|(image, turn)| (turn, region.partition_point(|&s| s < image)));
        let home: Vec<_> = home.collect();
        let mut class_sizes = vec![0; region.len()];
        home.iter().for_each(|&(_, place)| class_sizes[place] += 1);
        Self {
            home,
            class_sizes,
            region,
        }
    }

    /// How many squares are in the class of `square`.
    pub fn class_size(&self, square: Spot) -> u64 {
        self.class_sizes[self.home[usize::from(square)].1]
    }
}
