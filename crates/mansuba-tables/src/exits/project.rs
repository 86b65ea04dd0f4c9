//! Copies a table's values into a frame that orders, colours or fixes the same men otherwise.

use super::mapping::{Mapping, NOWHERE, mappings, wanted_pages};
use super::views::Views;
use crate::geometry::bits::{self, MOST_WORDS, Spot, SquareSet};
use crate::index::{Ending, Frame, LaneOrder, PageReader, Pages, Scores, Shared, Spots};
use crate::objective::score::{NONE, Score};
use crate::parallel;
use crate::vector::{SHORTS, Vector, with_vectors};
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Result};
use smallvec::SmallVec;

const BATCH_PAGES: usize = 16;

/// The values to copy, in the ending's own frame.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// A side to move that its table keeps.
    Table(&'a dyn Pages, Colour),
    /// The other side of an ending without pawns.
    Worths(&'a Scores),
}

impl Views<'_> {
    /// The worths of `frames`, which have the men of `ending` and differ at most in the square of
    /// a fixed piece. Each page is read once for all of them.
    pub(crate) fn project(
        &self,
        frames: &[Frame],
        ending: &Ending,
        swapped: bool,
        source: Source<'_>,
    ) -> Result<Vec<Scores>> {
        let mut worths = frames
            .iter()
            .cloned()
            .map(Scores::new)
            .collect::<Result<Vec<_>>>()?;
        let (mut slice, mut targets) = (0, Vec::new());
        for (frame, worths) in frames.iter().zip(&mut worths) {
            let found;
            (slice, found) = mappings(frame, ending, swapped);
            let shared = worths.shared(!swapped);
            let target = |mapping| Target::new(mapping, shared, frame.line_length());
            targets.extend(found.into_iter().map(target));
        }
        let frame = &ending.frame;
        let mut wanted = wanted_pages(frame, targets.iter().map(|target| &target.mapping));
        // With the colours swapped, White's king is the target's lane king. The pages that differ
        // only in him are then copied together, so that each line is fetched once for all of them.
        let period = match swapped {
            true => frame.pages().div_ceil(frame.extent(0)),
            false => frame.pages(),
        };
        wanted.sort_by_key(|page| page % period);
        let alike = wanted.chunk_by(|a, b| a % period == b % period);
        let batches = Vec::from_iter(alike.flat_map(|pages| pages.chunks(BATCH_PAGES)));
        parallel::each_run(batches.len(), &|run| {
            let mut batch = Batch::new(ending, slice, source);
            batches[run].iter().try_for_each(|pages| {
                batch.read(pages, &targets)?;
                targets.iter().for_each(|target| target.write(&batch));
                self.monitor.check()
            })
        })?;
        Ok(worths)
    }
}

/// One way in which the table's pages go into one frame.
struct Target<'a> {
    /// Without the lane king.
    mapping: Mapping,
    lanes: LaneOrder,
    /// Those that have a place.
    rows: SquareSet,
    scores: Shared<'a>,
}

/// Some pages of the table, as worths.
struct Batch<'a> {
    ending: &'a Ending,
    slice: u64,
    pawns: Spots,
    source: Source<'a>,
    reader: PageReader,
    lines: Vec<Score>,
    /// For each page, the squares of its axes and where it starts in `lines`.
    pages: Vec<(Spots, usize)>,
    /// The same in all of them.
    first_row: usize,
}

impl<'a> Target<'a> {
    fn new(mut mapping: Mapping, scores: Shared<'a>, line_length: usize) -> Self {
        let placed = |offsets: &[usize]| {
            let squares = offsets.iter().copied().enumerate();
            Vec::from_iter(squares.filter(|&(_, offset)| offset != NOWHERE))
        };
        let lanes = mapping.pop().expect("the lane king comes last");
        let mut rows = [0; MOST_WORDS];
        for (row, _) in placed(&mapping[mapping.len() - 1]) {
            bits::insert(&mut rows, row);
        }
        Self {
            lanes: match scores {
                Shared::Scores(_) => LaneOrder::Scattered(placed(&lanes)),
                Shared::Lines(_) => LaneOrder::within_line(&lanes, line_length),
            },
            mapping,
            rows,
            scores,
        }
    }

    /// Where a page goes, if anywhere.
    fn start(&self, outer: &[Spot]) -> Option<usize> {
        let offsets = self.mapping.iter().zip(outer);
        let offsets = offsets.map(|(man, &square)| man[usize::from(square)]);
        Some(offsets.fold(0, usize::saturating_add)).filter(|&start| start != NOWHERE)
    }

    fn write(&self, batch: &Batch<'_>) {
        let (frame, pages) = (&batch.ending.frame, batch.pages.iter());
        let pages = pages.filter_map(|(outer, from)| Some((*from, self.start(outer)?)));
        let pages: SmallVec<[_; BATCH_PAGES]> = pages.collect();
        if pages.is_empty() {
            return;
        }
        let (length, offsets) = (frame.line_length(), &self.mapping[self.mapping.len() - 1]);
        let rows = bits::members(&self.rows[..frame.geometry.words]);
        for row in rows.filter(|&row| row >= batch.first_row) {
            let lines = (&batch.lines[row * length..], length);
            self.scores.write(offsets[row], lines, &pages, &self.lanes);
        }
    }
}

impl<'a> Batch<'a> {
    fn new(ending: &'a Ending, slice: u64, source: Source<'a>) -> Self {
        Self {
            ending,
            slice,
            pawns: ending.pawn_squares(slice),
            source,
            reader: PageReader::new(ending),
            lines: Vec::new(),
            pages: Vec::new(),
            first_row: 0,
        }
    }

    /// Reads those of some pages that are kept, as far as `targets` have a place for their rows.
    fn read(&mut self, numbers: &[usize], targets: &[Target<'_>]) -> Result<()> {
        let (ending, frame) = (self.ending, &self.ending.frame);
        let length = frame.geometry.area * frame.line_length();
        // The gap keeps the pages from evicting each other.
        let pitch = length + SHORTS;
        self.lines
            .resize(self.lines.len().max(numbers.len() * pitch), NONE);
        self.pages.clear();
        for (&number, from) in numbers.iter().zip((0..).step_by(pitch)) {
            let outer = frame.squares(frame.axes.len() - 1, number);
            let page = self.slice * frame.pages() as u64 + number as u64;
            let squares: Spots = self.pawns.iter().chain(&outer).copied().collect();
            if !ending.is_kept(page, &squares) {
                continue;
            }
            let lines = &mut self.lines[from..][..length];
            match self.source {
                Source::Worths(worths) => {
                    lines.copy_from_slice(&worths.all()[number * length..][..length])
                }
                Source::Table(pages, turn) => {
                    self.reader.rows = [0; MOST_WORDS];
                    for target in targets
                        .iter()
                        .filter(|target| target.start(&outer).is_some())
                    {
                        bits::unite(&mut self.reader.rows, &target.rows);
                    }
                    self.reader.read(ending, pages, (page, turn), &squares)?;
                    to_worths(ending, turn, &self.reader, lines);
                }
            }
            self.first_row = ending.first_row(&squares);
            self.pages.push((outer, from));
        }
        Ok(())
    }
}

/// Turns the rows just read into lines of worths.
pub(super) fn to_worths(ending: &Ending, turn: Colour, reader: &PageReader, lines: &mut [Score]) {
    let (frame, geometry) = (&ending.frame, &*ending.frame.geometry);
    with_vectors!(frame.vectors, |V| {
        for row in bits::members(&reader.rows[..geometry.words]) {
            let line = &mut lines[row * frame.line_length()..][..frame.line_length()];
            ending
                .scoring
                .to_worths(turn, &reader.codes[row * geometry.area..], line);
            let care = &reader.care[row * geometry.words..];
            for (n, worths) in line.chunks_exact_mut(SHORTS).enumerate() {
                V::load_shorts(worths)
                    .keep_shorts(bits::half_word(care, n))
                    .store_shorts(worths);
            }
        }
    });
}
