//! How the positions of a table are those of a frame that orders, colours or fixes its men otherwise.

use crate::geometry::Transform;
use crate::geometry::bits::{self, Spot};
use crate::index::{Ending, Frame, Place, Spots, Unit};
use mansuba_core::Colour;
use smallvec::SmallVec;

/// The offset of a square on which the frame never has that man.
pub(super) const NOWHERE: usize = usize::MAX;

/// One way to read the table's positions as the frame's: a transform, and an order of like men. For
/// each of the table's men but its pawns, and each square, it has an offset in the frame's scores.
pub(super) type Mapping = Vec<Vec<usize>>;

/// The frame's men, `None` being its lane king.
type Targets = SmallVec<[Option<Place>; 8]>;

/// The pages of the table's `frame` that any of `mappings` has a place for. A fixed piece leaves few.
pub(super) fn wanted_pages<'a>(
    frame: &Frame,
    mappings: impl Iterator<Item = &'a Mapping>,
) -> Vec<usize> {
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
pub(super) fn mappings(frame: &Frame, ending: &Ending, swapped: bool) -> (u64, Vec<Mapping>) {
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
