//! Packs the pages of a table of results, which have five codes at most and few surprises.
//!
//! A page is a [`walk`] of yes-or-no questions about whole rows ([`layer`]), whose answers are
//! entropy-coded ([`range`]) by how often they are given in that context ([`model`]) in this table.
//! That leaves a few dozen bytes, so a *bundle* of pages shares a checksum and a directory entry.

mod layer;
mod model;
mod range;
mod setting;
#[cfg(test)]
mod tests;
mod walk;

use super::layout::Head;
use super::page::{Page, PageSource};
use super::sample::Sample;
use crate::vector::{VectorPath, with_vectors};
use mansuba_core::Result;
use model::{CONTEXTS, Counts, HALVES, Model};
use range::{Decoder, Encoder};
use setting::Chart;

const SAMPLE: Sample = Sample {
    share: 16,
    entries: (1 << 21, 1 << 27),
    thread_entries: 1 << 21,
};

/// Packs and unpacks the bundles of one table.
pub(super) struct ResultCodec {
    chart: Chart,
    rows: Vec<usize>,
    pages: u64,
    bundle_pages: u64,
    model: Model,
    vectors: VectorPath,
}

fn half_of(page: u64, pages: u64) -> usize {
    usize::from(page >= pages / 2)
}

/// Fits a model to a sample of the table's pages, and returns it as it is stored.
pub(super) fn train(source: &dyn PageSource) -> Result<Vec<u8>> {
    let (shape, pages) = (source.shape(), source.pages());
    let (chart, rows) = (Chart::new(shape.board), source.row_order().rows(shape));
    let bytes = HALVES * CONTEXTS * size_of::<Counts>();
    let sums = SAMPLE.count(source, bytes, &|n, page, counts| {
        let mut own = &mut counts.as_mut_slice::<Counts>()[half_of(n, pages) * CONTEXTS..];
        with_vectors!(VectorPath::usual(), |V| {
            walk::write::<V>(&mut own, &chart, &rows, page);
        });
    })?;
    Ok(model::fit(
        sums.as_slice(),
        pages.max(1) / SAMPLE.pages(source).max(1),
    ))
}

impl ResultCodec {
    /// The codec of what a [`Head`] describes, unless its model is malformed.
    pub fn of(head: &Head) -> Option<Self> {
        Some(Self {
            chart: Chart::new(head.shape.board),
            rows: head.row_order.rows(head.shape),
            pages: head.pages,
            bundle_pages: head.bundle_pages(),
            model: Model::parse(&head.model)?,
            vectors: VectorPath::usual(),
        })
    }

    /// Packs a bundle, with `page` as room: the length of each page's stream, then the streams.
    /// `None` if it cares for no code.
    pub fn pack(
        &self,
        source: &dyn PageSource,
        bundle: u64,
        page: &mut Page,
    ) -> Result<Option<Vec<u8>>> {
        let (mut lengths, mut streams, mut is_filled) = (Vec::new(), Vec::new(), false);
        for n in bundle * self.bundle_pages..(bundle + 1) * self.bundle_pages {
            let start = streams.len();
            if n < self.pages && page.load(source, n)? {
                self.encode(n, page, &mut streams);
                is_filled = true;
            }
            push_length(streams.len() - start, &mut lengths);
        }
        Ok(is_filled.then(|| [lengths, streams].concat()))
    }

    fn encode(&self, n: u64, page: &Page, out: &mut Vec<u8>) {
        let chances = self.model.chances(half_of(n, self.pages));
        with_vectors!(self.vectors, |V| {
            let mut encoder = Encoder::new(chances, out);
            walk::write::<V>(&mut encoder, &self.chart, &self.rows, page);
            encoder.finish();
        });
    }

    /// Unpacks at least the `wanted` rows of page `n` from its bundle, unless that is malformed.
    pub fn unpack(
        &self,
        (bundle, n): (&[u8], u64),
        care: &[u64],
        wanted: &dyn Fn(usize) -> bool,
        codes: &mut [u16],
    ) -> Option<()> {
        let stream = self.stream(bundle, n)?;
        let chances = self.model.chances(half_of(n, self.pages));
        let last = self.rows.iter().rposition(|&row| wanted(row));
        let rows = &self.rows[..last.map_or(0, |last| last + 1)];
        with_vectors!(self.vectors, |V| {
            let mut decoder = Decoder::new(chances, stream);
            let read = walk::read::<V>(&mut decoder, &self.chart, rows, care, codes);
            read.filter(|()| rows.len() < self.rows.len() || decoder.is_finished())
        })
    }

    fn stream<'a>(&self, mut bundle: &'a [u8], n: u64) -> Option<&'a [u8]> {
        let (mut own, mut end) = (0..0, 0);
        for slot in 0..self.bundle_pages {
            let start = end;
            end += take_length(&mut bundle)?;
            if slot == n % self.bundle_pages {
                own = start..end;
            }
        }
        (end == bundle.len()).then(|| &bundle[own])
    }
}

/// Seven bits to a byte, the lowest first. The eighth says that more follow.
fn push_length(mut length: usize, out: &mut Vec<u8>) {
    while length >= 0x80 {
        out.push(length as u8 | 0x80);
        length >>= 7;
    }
    out.push(length as u8);
}

fn take_length(bytes: &mut &[u8]) -> Option<usize> {
    let mut length = 0;
    for shift in [0, 7, 14, 21] {
        let byte = *bytes.split_off_first()?;
        length |= usize::from(byte % 0x80) << shift;
        if byte < 0x80 {
            return Some(length);
        }
    }
    None
}
