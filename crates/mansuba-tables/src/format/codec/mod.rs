//! Packs a page into bytes, at one to three bits a value.
//!
//! Each value is predicted from its neighbours on the board ([`predict`]), 64 values at a time
//! ([`grid`]). What it turns out to be is one of 16 [`symbols`], which is entropy-coded
//! ([`rans`]) by how often it occurs in that context ([`model`]) in this table ([`mod@train`]).

mod cluster;
mod grid;
mod model;
mod predict;
mod rans;
mod symbols;
#[cfg(test)]
mod tests;
mod train;

pub(super) use cluster::{BIT, log2};

use super::layout::Head;
use super::page::{Page, PageShape, PageSource, RowOrder};
use crate::vector::{SHORTS, Vector, VectorPath, with_vectors};
use grid::GridShape;
use mansuba_core::Result;
use model::Model;
use predict::Plane;
use rans::Decoder;
use std::cell::RefCell;
use symbols::Tokens;

/// How many byte planes a packed page has. With none, one code follows,
/// which is that of every value.
type PlaneCount = u8;

thread_local! {
    static ROOM: RefCell<(Plane, Tokens)> = RefCell::default();
}

/// Packs and unpacks the pages of one table.
pub(super) struct Codec {
    shape: GridShape,
    model: Model,
    vectors: VectorPath,
    /// Whether it unpacks the pages of format 1, which have another third guess.
    is_old: bool,
}

/// Fits a model to a sample of the table's pages, and returns it as it is stored.
pub(super) fn train(source: &dyn PageSource) -> Result<Vec<u8>> {
    let shape = GridShape::new(source.shape(), source.row_order());
    train::fit(source, |page, count| {
        ROOM.with_borrow_mut(|(plane, tokens)| {
            analyse(VectorPath::usual(), &shape, page, plane, tokens);
            count(tokens.finish());
        });
    })
}

impl Codec {
    /// The codec with a stored model, unless that is malformed.
    pub fn new(shape: PageShape, order: RowOrder, model: &[u8]) -> Option<Self> {
        Some(Self {
            shape: GridShape::new(shape, order),
            model: Model::parse(model)?,
            vectors: VectorPath::usual(),
            is_old: false,
        })
    }

    /// The codec that unpacks what a [`Head`] describes.
    pub fn of(head: &Head) -> Option<Self> {
        let codec = Self::new(head.shape, head.row_order, &head.model)?;
        Some(Self {
            is_old: head.codec == 1,
            ..codec
        })
    }

    /// Packs a page. The bytes do not depend on the codes that are not cared for.
    pub fn encode(&self, page: &Page) -> Vec<u8> {
        ROOM.with_borrow_mut(|(plane, tokens)| {
            match analyse(self.vectors, &self.shape, page, plane, tokens) {
                Analysis::Uniform(code) => [&[0][..], &code.to_le_bytes()].concat(),
                Analysis::Planes(count) => rans::encode(&self.model, count, tokens.finish()),
            }
        })
    }

    /// Unpacks at least the `wanted` rows of a page, unless it is malformed. Rows that come early
    /// in the [`RowOrder`] take a fraction of the time.
    pub fn decode(
        &self,
        bytes: &[u8],
        care: &[u64],
        wanted: &dyn Fn(usize) -> bool,
        codes: &mut [u16],
    ) -> Option<()> {
        let shape = &self.shape;
        if let [0, low, high] = *bytes {
            codes.fill(u16::from_le_bytes([low, high]));
            return Some(());
        }
        let count @ (1 | 2) = bytes.first()? % (1 << rans::COUNT_BITS) else {
            return None;
        };
        let mut decoder = Decoder::new(&self.model, bytes)?;
        // The second plane starts where the first ends.
        let last = shape
            .rows
            .iter()
            .rposition(|&row| count == 2 || wanted(row));
        let rows = &shape.rows[..last.map_or(0, |last| last + 1)];
        ROOM.with_borrow_mut(|(plane, _)| {
            with_vectors!(self.vectors, |V| {
                let (coded, end) = (
                    plane.set_care::<V>(shape, care),
                    rows.len() + shape.longest_delay,
                );
                for number in 0..count {
                    plane.clear(shape);
                    let lines = coded.start..coded.end.min(end);
                    match self.is_old {
                        true => plane.scan::<V, true>(shape, lines, &mut decoder),
                        false => plane.scan::<V, false>(shape, lines, &mut decoder),
                    }
                    shape.unskew::<V>(bytemuck::cast_slice_mut(&mut plane.levels), end);
                    for (line, row) in rows.iter().enumerate() {
                        let codes = &mut codes[row * shape.lanes..][..shape.lanes];
                        add_levels(codes, shape.line(&mut plane.levels, line), number);
                    }
                }
            });
        });
        (rows.len() < shape.rows.len() || decoder.is_finished()).then_some(())
    }
}

#[inline(always)]
fn add_levels(codes: &mut [u16], levels: &[u8], plane: PlaneCount) {
    if plane == 0 {
        for (code, &low) in codes.iter_mut().zip(levels) {
            *code = from_planes(low, 0);
        }
    } else {
        for (code, &high) in codes.iter_mut().zip(levels) {
            *code = from_planes(to_planes(*code)[0], high);
        }
    }
}

/// A page as it is before entropy coding.
enum Analysis {
    Uniform(u16),
    Planes(PlaneCount),
}

/// Leaves the page's tokens in `tokens`, unless it is uniform.
fn analyse(
    vectors: VectorPath,
    shape: &GridShape,
    page: &Page,
    plane: &mut Plane,
    tokens: &mut Tokens,
) -> Analysis {
    with_vectors!(vectors, |V| {
        let (any_bits, all_bits) = cared_bits::<V>(shape, page);
        if any_bits == all_bits {
            return Analysis::Uniform(any_bits);
        }
        let coded = plane.set_care::<V>(shape, &page.care);
        let count: PlaneCount = if any_bits < 256 { 1 } else { 2 };
        for number in 0..count {
            plane.clear(shape);
            for (line, row) in shape.rows.iter().enumerate() {
                let codes = &page.codes[row * shape.lanes..][..shape.lanes];
                let levels = shape.line(&mut plane.levels, line).iter_mut().zip(codes);
                match number {
                    0 => levels.for_each(|(level, &code)| *level = to_planes(code)[0]),
                    _ => levels.for_each(|(level, &code)| *level = to_planes(code)[1]),
                }
            }
            shape.skew::<V>(bytemuck::cast_slice_mut(&mut plane.levels));
            plane.scan::<V, false>(shape, coded.clone(), tokens);
        }
        Analysis::Planes(count)
    })
}

/// The bits that any code has, and those that all have, among the codes that are cared for.
#[inline(always)]
fn cared_bits<V: Vector>(shape: &GridShape, page: &Page) -> (u16, u16) {
    let (mut present, mut absent) = (V::splat(0), V::splat(0));
    for (row, care) in page.care.chunks_exact(shape.strips.len()).enumerate() {
        for n in 0..shape.lanes.div_ceil(SHORTS) {
            let cared = ((care[n / 2] & shape.strips[n / 2].on_board) >> (n % 2 * SHORTS)) as u32;
            let codes = V::load_shorts_or_less(&page.codes[row * shape.lanes + n * SHORTS..]);
            present = present.or(codes.keep_shorts(cared));
            absent = absent.or(codes.xor(V::splat(!0)).keep_shorts(cared));
        }
    }
    let [present, absent]: [[u16; SHORTS]; 2] = bytemuck::cast([present, absent]);
    let union = |shorts: [u16; SHORTS]| shorts.into_iter().fold(0, |all, bits| all | bits);
    (union(present), !union(absent))
}

/// Splits a code into two levels. The low one counts moves, up for wins and down for losses, so
/// that like results are near; the high one is 0 for all games of under 255 plies.
#[inline(always)]
fn to_planes(code: u16) -> [u8; 2] {
    let moves = (code >> 1) ^ (code & 1).wrapping_neg();
    [moves as u8, (moves.wrapping_add(128) >> 8) as u8]
}

#[inline(always)]
fn from_planes(low: u8, high: u8) -> u16 {
    let moves = (i16::from(high) << 8).wrapping_add(i16::from(low as i8));
    ((moves << 1) ^ (moves >> 15)) as u16
}
