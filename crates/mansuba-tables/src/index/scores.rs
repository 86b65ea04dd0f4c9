//! A dense array with a score for each position of a frame, line after line.

use super::frame::{Frame, Place, Spots};
use crate::geometry::bits::Spot;
use crate::objective::score::Score;
use crate::parallel;
use crate::scratch::Buffer;
use mansuba_core::Result;
use smallvec::SmallVec;
use std::sync::atomic::{AtomicU16, AtomicU64, Ordering};

const IN_WORD: usize = size_of::<u64>() / size_of::<Score>();

type PageWork<'a> = dyn Fn(&[Spot], &mut [Score]) -> Result<()> + Sync + 'a;

type PageRun<'a, 'p> = &'a mut dyn Iterator<Item = (usize, Spots, &'p mut [Score])>;

pub(crate) struct Scores {
    pub frame: Frame,
    buffer: Buffer,
}

impl Frame {
    /// The size of its [`Scores`].
    pub fn score_bytes(&self) -> usize {
        self.lines() * self.line_length() * size_of::<Score>()
    }
}

impl Scores {
    /// An array of [`NONE`](crate::objective::score::NONE).
    pub fn new(frame: Frame) -> Result<Self> {
        let buffer = Buffer::zeroed(frame.score_bytes())?;
        Ok(Self { frame, buffer })
    }

    #[inline(always)]
    pub fn all(&self) -> &[Score] {
        self.buffer.as_slice()
    }

    /// The scores, for many threads to write in any order: whole lines, or else single scores.
    pub fn shared(&mut self, by_lines: bool) -> Shared<'_> {
        let words: &mut [u64] = self.buffer.as_mut_slice();
        let (start, length) = (words.as_mut_ptr(), words.len());
        // SAFETY: atomics have the size of their integers, the buffer is aligned for vectors, and
        // the exclusive borrow rules out any other access for as long as the result lives.
        unsafe {
            match by_lines {
                true => Shared::Lines(std::slice::from_raw_parts(start.cast(), length)),
                false => Shared::Scores(std::slice::from_raw_parts(start.cast(), length * IN_WORD)),
            }
        }
    }

    /// Runs `work` in parallel on each page, with the squares of all axes but the last.
    pub fn each_page(&mut self, work: &PageWork<'_>) -> Result<()> {
        self.each_run(&|pages| {
            for (_, outer, page) in pages {
                work(&outer, page)?;
            }
            Ok(())
        })
    }

    /// As [`each_page`](Self::each_page), for work that keeps some room from page to page, or
    /// wants their numbers.
    pub fn each_run(
        &mut self,
        work: &(dyn Fn(PageRun<'_, '_>) -> Result<()> + Sync),
    ) -> Result<()> {
        let frame = &self.frame;
        let (length, run) = (
            frame.geometry.area * frame.line_length(),
            parallel::run_length(frame.pages()),
        );
        parallel::each(
            self.buffer.as_mut_slice().chunks_mut(run * length),
            |n, pages| {
                let pages = (n * run..).zip(pages.chunks_mut(length));
                work(&mut pages.map(|(number, page)| {
                    (number, frame.squares(frame.axes.len() - 1, number), page)
                }))
            },
        )
    }

    /// Finds the lines of this array from the squares of a larger frame that has `axes` axes and
    /// a man at `taken` besides.
    pub fn seen_from(&self, axes: usize, taken: Option<Place>) -> Lookup<'_> {
        let own_axis = |axis: usize| match taken {
            Some(Place::Axis(gone)) if axis == gone => None,
            Some(Place::Axis(gone)) if axis > gone => Some(axis - 1),
            _ => Some(axis),
        };
        let length = self.frame.line_length();
        let stride = |axis| own_axis(axis).map_or(0, |own| self.frame.stride(own) * length);
        Lookup {
            frame: &self.frame,
            scores: self.all(),
            strides: (0..axes).map(stride).collect(),
        }
    }
}

/// See [`Scores::shared`].
#[derive(Clone, Copy)]
pub(crate) enum Shared<'a> {
    Lines(&'a [AtomicU64]),
    Scores(&'a [AtomicU16]),
}

/// Where the scores of a line go.
pub(crate) enum LaneOrder {
    Same,
    /// Within a line: for each of its places, the lane that comes there.
    Transformed(Vec<Spot>),
    /// The lanes that have a place, and their offsets from the start.
    Scattered(Vec<(usize, usize)>),
}

impl LaneOrder {
    /// Brings each lane to its offset in a line of `length`.
    pub fn within_line(offsets: &[usize], length: usize) -> Self {
        if offsets.iter().copied().eq(0..offsets.len()) {
            return Self::Same;
        }
        let mut lanes: Vec<Spot> = (0..length).map(Spot::new).collect();
        (0..)
            .zip(offsets)
            .for_each(|(lane, &offset)| lanes[offset] = Spot::new(lane));
        Self::Transformed(lanes)
    }
}

impl Shared<'_> {
    /// Writes a line of each of some pages. A page is where its line starts in `lines`, which have
    /// a `length`, and where it goes, counted from `offset`.
    #[inline]
    pub fn write(
        self,
        offset: usize,
        (lines, length): (&[Score], usize),
        pages: &[(usize, usize)],
        order: &LaneOrder,
    ) {
        match (self, order) {
            (Self::Lines(words), _) => {
                for &(from, to) in pages {
                    let words = &words[(offset + to) / IN_WORD..];
                    write_line(words, &lines[from..][..length], order);
                }
            }
            (Self::Scores(scores), LaneOrder::Scattered(lanes)) => {
                for &(lane, place) in lanes {
                    let (lines, scores) = (&lines[lane..], &scores[offset + place..]);
                    for &(from, to) in pages {
                        scores[to].store(lines[from].short(), Ordering::Relaxed);
                    }
                }
            }
            _ => unreachable!("an array is shared by lines unless lanes are scattered"),
        }
    }
}

#[inline]
fn write_line(words: &[AtomicU64], line: &[Score], order: &LaneOrder) {
    let LaneOrder::Transformed(lanes) = order else {
        for (word, scores) in words.iter().zip(line.as_chunks::<IN_WORD>().0) {
            word.store(bytemuck::cast(*scores), Ordering::Relaxed);
        }
        return;
    };
    let score = |lane: Spot| line[usize::from(lane)];
    for (word, &[a, b, c, d]) in words.iter().zip(lanes.as_chunks().0) {
        let scores = [score(a), score(b), score(c), score(d)];
        word.store(bytemuck::cast(scores), Ordering::Relaxed);
    }
}

/// See [`Scores::seen_from`].
pub(crate) struct Lookup<'a> {
    frame: &'a Frame,
    pub scores: &'a [Score],
    /// How far one square along each axis of the larger frame leads in `scores`.
    pub strides: SmallVec<[usize; 8]>,
}

impl Lookup<'_> {
    /// Where the line starts that has `squares` on the first axes and square 0 on the others.
    #[inline(always)]
    pub fn start(&self, squares: &[Spot]) -> usize {
        let mut start = 0;
        for (axis, (&square, stride)) in squares.iter().zip(&self.strides).enumerate() {
            let digit = self.frame.digit(axis, square);
            start += digit.expect("the king stays in his region") * stride;
        }
        start
    }
}
