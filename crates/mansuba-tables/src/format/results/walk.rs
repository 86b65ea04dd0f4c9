//! A page as a series of decisions: which codes it has, and then a [`Layer`] for each but the last.

use super::layer::{Layer, QUESTION};
use super::range::Coder;
use super::setting::{Chart, Surroundings};
use crate::format::page::Page;
use crate::geometry::bits::MOST_WORDS;
use crate::vector::{SHORTS, Vector};
use smallvec::SmallVec;

/// Every code of a result, in the order of the layers. The odd ones are losses.
pub(super) const CODES: [u16; 5] = [2, 1, 4, 3, 0];

type Codes = SmallVec<[u16; CODES.len()]>;
/// Those of every strip of the largest board fit, so that a probe need not allocate.
type Layers = SmallVec<[Layer; (MOST_WORDS * (CODES.len() - 1)).next_power_of_two()]>;

/// Tells a page that cares for some code, row by row in the order of `rows`.
#[inline(always)]
pub(super) fn write<V: Vector>(coder: &mut impl Coder, chart: &Chart, rows: &[usize], page: &Page) {
    let (mut is_present, mut strays) = ([false; CODES.len()], 0);
    for (row, cares) in page.care.chunks_exact(chart.strips).enumerate() {
        for (strip, &care) in cares.iter().enumerate() {
            let (entries, mut open) = (&page.codes[row * chart.lanes + 64 * strip..], care);
            for (is_present, code) in is_present.iter_mut().zip(CODES) {
                let lanes = lanes_with::<V>(entries, code) & care;
                *is_present |= lanes != 0;
                open &= !lanes;
            }
            strays |= open;
        }
    }
    assert!(strays == 0, "a table of results has only their codes");
    let codes = present_codes(coder, is_present);
    if codes.len() > 1 {
        walk::<V>(coder, chart, rows, &page.care, &codes, &mut &page.codes[..]);
    }
}

/// Sets at least the codes of `rows`, which are the first that were written.
#[inline(always)]
pub(super) fn read<V: Vector>(
    coder: &mut impl Coder,
    chart: &Chart,
    rows: &[usize],
    care: &[u64],
    mut entries: &mut [u16],
) -> Option<()> {
    let codes = present_codes(coder, [false; CODES.len()]);
    entries.fill(*codes.last()?);
    if codes.len() > 1 {
        walk::<V>(coder, chart, rows, care, &codes, &mut entries);
    }
    Some(())
}

#[inline(always)]
fn present_codes(coder: &mut impl Coder, is_present: [bool; CODES.len()]) -> Codes {
    let (mut context, mut codes) = (QUESTION, Codes::new());
    for (code, is_present) in CODES.into_iter().zip(is_present) {
        let is_present = coder.decide(context, is_present);
        context = context.and([is_present]);
        if is_present {
            codes.push(code);
        }
    }
    codes
}

#[inline(always)]
fn walk<V: Vector>(
    coder: &mut impl Coder,
    chart: &Chart,
    rows: &[usize],
    care: &[u64],
    codes: &[u16],
    entries: &mut impl Entries,
) {
    let (surroundings, codes) = (Surroundings::new(chart, care), &codes[..codes.len() - 1]);
    let mut layers = Layers::new();
    for _ in 0..chart.strips {
        layers.extend(codes.iter().map(|code| Layer::new(code % 2 == 1)));
    }
    let layers = &mut layers[..];
    for (place, &row) in rows.iter().enumerate() {
        for strip in 0..chart.strips {
            let (at, start) = (
                surroundings.setting(place, row, strip),
                row * chart.lanes + 64 * strip,
            );
            let mut open = care[row * chart.strips + strip];
            for (layer, &code) in layers[strip * codes.len()..].iter_mut().zip(codes) {
                let lanes = layer.code::<V, _>(coder, at, open, entries.get::<V>(start, code));
                entries.set::<V>(start, code, lanes);
                open &= !lanes;
            }
        }
    }
}

/// The codes of a page, 64 from `start` on at a time. A writer gets them, and a reader sets them.
trait Entries {
    #[inline(always)]
    fn get<V: Vector>(&self, _start: usize, _code: u16) -> u64 {
        0
    }

    #[inline(always)]
    fn set<V: Vector>(&mut self, _start: usize, _code: u16, _lanes: u64) {}
}

impl Entries for &[u16] {
    #[inline(always)]
    fn get<V: Vector>(&self, start: usize, code: u16) -> u64 {
        lanes_with::<V>(&self[start..], code)
    }
}

impl Entries for &mut [u16] {
    #[inline(always)]
    fn set<V: Vector>(&mut self, start: usize, code: u16, lanes: u64) {
        let Some(entries) = self[start..].first_chunk_mut::<64>() else {
            let entries = self[start..].iter_mut().enumerate();
            let chosen = entries.filter(|(lane, _)| lanes >> lane & 1 != 0);
            return chosen.for_each(|(_, entry)| *entry = code);
        };
        for (half, entries) in entries.chunks_exact_mut(SHORTS).enumerate() {
            let (old, lanes) = (V::load_shorts(entries), (lanes >> (half * SHORTS)) as u32);
            let change = old.xor(V::splat_short(code)).keep_shorts(lanes);
            old.xor(change).store_shorts(entries);
        }
    }
}

/// Which of the first 64 entries have `code`. Any that are missing count as 0.
#[inline(always)]
fn lanes_with<V: Vector>(entries: &[u16], code: u16) -> u64 {
    let (code, upper) = (V::splat_short(code), entries.get(SHORTS..));
    let lower = V::load_shorts_or_less(entries).equal_shorts(code);
    let upper = V::load_shorts_or_less(upper.unwrap_or_default()).equal_shorts(code);
    u64::from(upper) << SHORTS | u64::from(lower)
}
