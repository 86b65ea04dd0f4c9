//! Copies a table's values into a frame that orders, colours or fixes the same men otherwise.

use super::views::Views;
use crate::geometry::Transform;
use crate::geometry::bits::{self, MOST_WORDS, Spot};
use crate::index::{Ending, Frame, LaneOrder, PageReader, Pages, Place, Scores, Spots, Unit};
use crate::objective::score::{NONE, Score};
use crate::parallel;
use crate::vector::{SHORTS, Vector, with_vectors};
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Result};
use smallvec::SmallVec;

/// The offset of a square on which the frame never has that man.
const NOWHERE: usize = usize::MAX;

/// One way to read the table's positions as the frame's: a transform, and an order of like men. For
/// each of the table's men but its pawns, and each square, it has an offset in the frame's scores.
type Mapping = Vec<Vec<usize>>;

/// The frame's men, `None` being its lane king.
type Targets = SmallVec<[Option<Place>; 8]>;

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
        let (mut slice, mut copies) = (0, Vec::new());
        for (frame, worths) in frames.iter().zip(&mut worths) {
            let found;
            (slice, found) = mappings(frame, ending, swapped);
            // With the colours swapped, the table's lane king is on an axis of the frame.
            let shared = worths.shared(!swapped);
            copies.extend(found.into_iter().map(|mut mapping| {
                let lanes = mapping.pop().expect("the lane king comes last");
                let order = match swapped {
                    true => {
                        let offsets = lanes.into_iter().enumerate();
                        LaneOrder::Scattered(offsets.filter(|lane| lane.1 != NOWHERE).collect())
                    }
                    false => LaneOrder::within_line(&lanes, frame.line_length()),
                };
                let mut rows = [0; MOST_WORDS];
                let offsets = mapping.last().into_iter().flatten().enumerate();
                offsets
                    .filter(|row| *row.1 != NOWHERE)
                    .for_each(|(row, _)| bits::insert(&mut rows, row));
                (mapping, order, shared, rows)
            }));
        }
        let frame = &ending.frame;
        let (pawns, length) = (
            ending.pawn_squares(slice),
            frame.geometry.area * frame.line_length(),
        );
        let copy_page = |room: &mut Option<_>, number| {
            let outer = frame.squares(frame.axes.len() - 1, number);
            let start = |mapping: &Mapping| {
                let offsets = mapping
                    .iter()
                    .zip(&outer)
                    .map(|(man, &at)| man[usize::from(at)]);
                offsets.fold(0, usize::saturating_add)
            };
            let copies = copies.iter().filter(|copy| start(&copy.0) != NOWHERE);
            let page = slice * frame.pages() as u64 + number as u64;
            let squares: Spots = pawns.iter().chain(&outer).copied().collect();
            if !ending.is_kept(page, &squares) {
                return Ok(());
            }
            self.monitor.check()?;
            let lines = match source {
                Source::Worths(worths) => &worths.all()[number * length..][..length],
                Source::Table(pages, turn) => {
                    let (reader, lines) =
                        room.get_or_insert_with(|| (PageReader::new(ending), vec![NONE; length]));
                    reader.rows = [0; MOST_WORDS];
                    copies
                        .clone()
                        .for_each(|copy| bits::unite(&mut reader.rows, &copy.3));
                    reader.read(ending, pages, (page, turn), &squares)?;
                    to_worths(ending, turn, reader, lines);
                    lines
                }
            };
            let (first_row, line_length) = (ending.first_row(&squares), frame.line_length());
            for (mapping, order, shared, rows) in copies {
                let (start, offsets) = (start(mapping), &mapping[outer.len()]);
                for row in
                    bits::members(&rows[..frame.geometry.words]).filter(|&row| row >= first_row)
                {
                    shared.write(
                        start + offsets[row],
                        &lines[row * line_length..][..line_length],
                        order,
                    );
                }
            }
            Ok(())
        };
        let mut wanted = wanted_pages(frame, copies.iter().map(|copy| &copy.0));
        if swapped {
            // Pages that differ only in White's king are scattered into the same lines.
            let of_one_king = frame.pages().div_ceil(frame.extent(0));
            wanted.sort_by_key(|page| page % of_one_king);
        }
        parallel::each_run(wanted.len(), &|run| {
            let mut room = None;
            wanted[run]
                .iter()
                .try_for_each(|&number| copy_page(&mut room, number))
        })?;
        Ok(worths)
    }
}

/// The pages of the table's `frame` that any of `mappings` has a place for. A fixed piece leaves few.
fn wanted_pages<'a>(frame: &Frame, mappings: impl Iterator<Item = &'a Mapping>) -> Vec<usize> {
    let mut wanted = vec![0; frame.pages().div_ceil(64)];
    for mapping in mappings {
        let mut pages = vec![0];
        for (axis, offsets) in mapping[..frame.axes.len() - 1].iter().enumerate() {
            let squares = (0..offsets.len()).filter(|&square| offsets[square] != NOWHERE);
            let digits = squares.filter_map(|square| frame.digit(axis, Spot::new(square)));
            let digits: Vec<usize> = digits.collect();
            let longer = |page: usize| {
                digits
                    .iter()
                    .map(move |digit| page * frame.extent(axis) + digit)
            };
            pages = pages.into_iter().flat_map(longer).collect();
        }
        pages
            .into_iter()
            .for_each(|page| bits::insert(&mut wanted, page));
    }
    bits::members(&wanted).collect()
}

/// The slice that holds the frame's positions, and all ways in which it does.
fn mappings(frame: &Frame, ending: &Ending, swapped: bool) -> (u64, Vec<Mapping>) {
    let geometry = &*frame.geometry;
    let swap = geometry.transformed(if swapped {
        Transform::HALF_CIRCLE
    } else {
        Transform::NONE
    });
    let orders = orders(frame, ending, swapped);
    let fixed_square = |target: &Option<Place>| match target {
        Some(Place::Fixed(man)) => Some(frame.fixed[*man].1),
        _ => None,
    };
    let pawns = orders[0][..ending.pawns()].iter().filter_map(fixed_square);
    let pawns: Spots = pawns.map(|square| swap[usize::from(square)]).collect();
    let (slice, transforms) = ending.home_slice(&pawns);

    let offset = |target: &Option<Place>, square: Spot| match *target {
        None => Some(usize::from(square)),
        Some(Place::Axis(axis)) => {
            Some(frame.digit(axis, square)? * frame.stride(axis) * frame.line_length())
        }
        Some(Place::Fixed(man)) => (frame.fixed[man].1 == square).then_some(0),
    };
    let mut mappings = Vec::new();
    for transform in transforms {
        let squares = geometry
            .transformed(transform.inverse())
            .iter()
            .map(|&square| swap[usize::from(square)]);
        let offsets = |target| {
            squares
                .clone()
                .map(|square| offset(target, square).unwrap_or(NOWHERE))
                .collect()
        };
        mappings.extend(
            orders
                .iter()
                .map(|order| order[ending.pawns()..].iter().map(offsets).collect()),
        );
    }
    (slice, mappings)
}

/// Every way to pair the ending's men with the frame's. Like pawns are paired in one way only.
fn orders(frame: &Frame, ending: &Ending, swapped: bool) -> Vec<Targets> {
    let men = frame.men().map(|(place, unit)| (Some(place), unit));
    let men: SmallVec<[_; 8]> = men.chain([(None, &frame.lane)]).collect();
    let mut orders = vec![Targets::new()];
    for man in &ending.men {
        let colour: Colour = if swapped { !man.colour } else { man.colour };
        let matches = |unit: &Unit| unit.colour == colour && unit.kind.id == man.kind.id;
        let ways = if man.kind.piece.is_pawn() {
            1
        } else {
            usize::MAX
        };
        let extended = orders.iter().flat_map(|order| {
            let free = men
                .iter()
                .filter(|(target, unit)| matches(unit) && !order.contains(target));
            free.take(ways)
                .map(|(target, _)| order.iter().chain([target]).copied().collect())
        });
        orders = extended.collect();
    }
    orders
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
