//! Brings a page of a table into the cache of results.

use super::cache::{Filler, RUN};
use super::{ILLEGAL, Resolved, Table};
use crate::geometry::Geometry;
use crate::geometry::bits::{self, Spot};
use crate::index::PageReader;
use crate::vector::{SHORTS, Vector, with_vectors};
use mansuba_core::Colour;
use std::cell::RefCell;

thread_local! {
    /// Room for a page, with the area of its board.
    static READER: RefCell<Option<(usize, PageReader)>> = const { RefCell::new(None) };
}

/// The cells of the cache that a row takes: whole runs.
#[inline]
pub(super) fn row_cells(area: usize) -> usize {
    area.next_multiple_of(RUN)
}

impl Resolved {
    /// Brings a page into the cache from its `first` cell on, and gives the result in one row and lane.
    #[cold]
    pub(super) fn unpack(
        &self,
        table: &Table,
        (page, turn): (u64, Colour),
        outer: &[Spot],
        first: u64,
        (row, lane): (usize, usize),
    ) -> Option<u8> {
        let (geometry, ending) = (&*self.compiled.geometry, &*table.ending);
        READER.with_borrow_mut(|reader| {
            reader.take_if(|reader| reader.0 != geometry.area);
            let (_, reader) =
                reader.get_or_insert_with(|| (geometry.area, PageReader::new(ending)));
            reader
                .read(ending, &*table.pages, (page, turn), outer)
                .ok()?;
            with_vectors!(self.compiled.vectors, |V| {
                fill::<V>(self.cache.filler(first), geometry, reader);
            });
            Some(
                match bits::contains(&reader.care[row * geometry.words..], lane) {
                    true => reader.codes[row * geometry.area + lane]
                        .0
                        .min(ILLEGAL.into()) as u8,
                    false => ILLEGAL,
                },
            )
        })
    }
}

#[inline(always)]
fn fill<V: Vector>(mut filler: Filler<'_>, geometry: &Geometry, page: &PageReader) {
    for (row, care) in page.care.chunks_exact(geometry.words).enumerate() {
        for (n, lane) in (0..geometry.area).step_by(SHORTS).enumerate() {
            let codes = V::load_shorts(&page.codes[row * geometry.area + lane..]);
            let (legal, mut sets) = (bits::half_word(care, n), [0; 3]);
            for (bit, set) in sets.iter_mut().enumerate() {
                let own = V::splat_short(1 << bit);
                let illegal = if ILLEGAL >> bit & 1 == 1 { !legal } else { 0 };
                *set = codes.and(own).equal_shorts(own) & legal | illegal;
            }
            filler.push(sets.map(|set| set as u16));
            if lane + RUN < geometry.area {
                filler.push(sets.map(|set| (set >> RUN) as u16));
            }
        }
    }
}
