//! A general table as pages of a file: runs of whole lines, White's to move and then Black's.

use super::ending::GeneralEnding;
use super::lanes::Lanes;
use super::laws::Referee;
use super::solver::Solved;
use crate::format::{PageShape, PageSource, TableFile};
use crate::objective::Scoring;
use crate::objective::score::{Code, NONE, Score};
use crate::vector::{VectorPath, with_vectors};
use mansuba_core::geometry::SquareSet;
use mansuba_core::{Colour, Result};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// How the positions are numbered and which are cared for, as a file's header names it.
pub(crate) const INDEX: &str = "sides=both;axes=width;domains=regions;fold=anchor+like;legality=1";

/// The code that an unpacked page has for what is no legal position.
const ILLEGAL: Code = Code(u16::MAX);

impl GeneralEnding {
    fn page_shape(&self) -> PageShape {
        let board = self.rules.board();
        let rows = board.area();
        PageShape { board, rows }
    }

    fn page_lines(&self) -> usize {
        self.page_shape().values() / self.width()
    }

    /// The pages of one side to move.
    fn side_pages(&self) -> usize {
        self.index.lines.div_ceil(self.page_lines())
    }

    pub fn pages(&self) -> usize {
        2 * self.side_pages()
    }

    /// The side to move and the lines of a page.
    pub(super) fn page_content(&self, page: usize) -> (Colour, Range<usize>) {
        let first = page % self.side_pages() * self.page_lines();
        let lines = first..self.index.lines.min(first + self.page_lines());
        (Colour::BOTH[page / self.side_pages()], lines)
    }

    /// The page of a line, and the place of its first code there.
    pub(super) fn page_of(&self, turn: Colour, line: usize) -> (usize, usize) {
        let (page, row) = (line / self.page_lines(), line % self.page_lines());
        (turn as usize * self.side_pages() + page, row * self.width())
    }

    /// Sets the care mask of a page from the legal lanes of its lines.
    fn care(&self, legal: impl Iterator<Item = Lanes>, care: &mut [u64]) {
        let (area, words) = (self.page_shape().rows, self.page_shape().row_words());
        care.fill(0);
        for (n, lanes) in legal.enumerate() {
            let (row, lane) = (n * self.width() / area, n * self.width() % area);
            let row = care[row * words..][..words].iter_mut();
            row.zip((lanes << lane).words())
                .for_each(|(word, bits)| *word |= bits);
        }
    }

    /// The codes of a page, with [`ILLEGAL`] wherever there is no position.
    pub fn unpack(&self, file: &TableFile, page: usize) -> Result<Vec<Code>> {
        let (shape, (turn, lines)) = (self.page_shape(), self.page_content(page));
        let referee = Referee::new(self, turn);
        let legal: Vec<_> = lines.map(|line| referee.legal(&self.line(line))).collect();
        let (mut care, mut codes) = (
            vec![0; shape.care_words()],
            vec![Code::default(); shape.values()],
        );
        self.care(legal.iter().copied(), &mut care);
        file.read_page(page as u64, &care, bytemuck::cast_slice_mut(&mut codes))?;
        let every_lane = Lanes::MAX >> (Lanes::CAPACITY - self.width());
        for (codes, legal) in codes.chunks_mut(self.width()).zip(legal) {
            (every_lane & !legal)
                .squares()
                .for_each(|lane| codes[lane.index()] = ILLEGAL);
        }
        Ok(codes)
    }

    /// The positions of a page, by their places in it.
    pub fn codes(
        &self,
        file: &TableFile,
        page: usize,
    ) -> Result<impl Iterator<Item = (usize, Code)> + use<>> {
        let places = 0..self.page_content(page).1.len() * self.width();
        Ok(places
            .zip(self.unpack(file, page)?)
            .filter(|&(_, code)| code != ILLEGAL))
    }
}

/// A table that a build reads. Each page is unpacked when it is first needed.
pub(super) struct Unpacked {
    ending: Arc<GeneralEnding>,
    file: Arc<TableFile>,
    scoring: Scoring,
    page_lines: u32,
    /// By side to move.
    pages: [Vec<OnceLock<Result<Vec<Score>>>>; 2],
}

impl Unpacked {
    pub fn new(ending: Arc<GeneralEnding>, file: Arc<TableFile>, scoring: Scoring) -> Self {
        Self {
            page_lines: ending.page_lines() as u32,
            pages: Colour::BOTH.map(|_| vec![OnceLock::new(); ending.side_pages()]),
            ending,
            file,
            scoring,
        }
    }

    /// The worth of each lane of a line.
    #[inline(always)]
    pub fn line(&self, turn: Colour, line: usize) -> Result<&[Score]> {
        let (page, row) = (line as u32 / self.page_lines, line as u32 % self.page_lines);
        let (page, width) = (
            &self.pages[turn as usize][page as usize],
            self.ending.width(),
        );
        match page.get_or_init(|| self.page_worths(turn, line)) {
            Ok(worths) => Ok(&worths[row as usize * width..][..width]),
            Err(error) => Err(error.clone()),
        }
    }

    /// Those of the page that holds a line.
    fn page_worths(&self, turn: Colour, line: usize) -> Result<Vec<Score>> {
        let (page, _) = self.ending.page_of(turn, line);
        let codes = self.ending.unpack(&self.file, page)?;
        let mut worths = vec![NONE; codes.len()];
        self.scoring.to_worths(turn, &codes, &mut worths);
        for (worth, code) in worths.iter_mut().zip(codes) {
            *worth = if code == ILLEGAL { NONE } else { *worth };
        }
        Ok(worths)
    }
}

/// A table that has just been solved.
pub(crate) struct SolvedTable<'a> {
    pub(super) ending: &'a GeneralEnding,
    pub(super) sides: [Solved; 2],
    pub(super) vectors: VectorPath,
}

impl PageSource for SolvedTable<'_> {
    fn shape(&self) -> PageShape {
        self.ending.page_shape()
    }

    fn index(&self) -> &str {
        INDEX
    }

    fn pages(&self) -> u64 {
        self.ending.pages() as u64
    }

    fn read(&self, page: u64, care: &mut [u64], codes: &mut [u16]) -> Result<()> {
        let ((turn, lines), width) = (self.ending.page_content(page as usize), self.ending.width());
        let (side, layout) = (&self.sides[turn as usize], self.ending.layout);
        let nodes = lines.map(|line| layout.node(line));
        with_vectors!(self.vectors, |V| {
            let mut own = [Code::default(); _];
            for (node, codes) in nodes.clone().zip(codes.chunks_exact_mut(width)) {
                side.values.codes.read::<V>(node, &mut own);
                codes.copy_from_slice(bytemuck::cast_slice(&own[..width]));
            }
        });
        self.ending
            .care(nodes.map(|node| layout.get(&side.legal, node)), care);
        Ok(())
    }
}
