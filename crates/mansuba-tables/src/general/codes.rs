//! The codes of one side to move, as a plane for each of their bits.
//!
//! So a ply writes whole cells, and a table takes no more bits than its longest distance.

use super::planes::{Layout, Plane};
use crate::objective::score::Code;
use crate::vector::{SHORTS, Vector};
use mansuba_core::Result;

/// A code for each lane of a node.
pub(super) type NodeCodes = [Code; 4 * SHORTS];

pub(super) struct Codes {
    layout: Layout,
    rows: usize,
    bits: Vec<Plane>,
}

impl Codes {
    /// At first every position is a draw.
    pub fn new(layout: Layout, rows: usize) -> Self {
        let bits = Vec::new();
        Self { layout, rows, bits }
    }

    /// The planes to add a position to, to give it this code.
    pub fn planes_of(&mut self, code: Code) -> Result<impl Iterator<Item = &mut Plane>> {
        while u32::from(code.0) >> self.bits.len() != 0 {
            self.bits.push(Plane::empty(self.layout, self.rows)?);
        }
        let bits = self.bits.iter_mut().enumerate();
        Ok(bits.filter_map(move |(bit, plane)| (code.0 >> bit & 1 == 1).then_some(plane)))
    }

    #[inline(always)]
    pub fn read<V: Vector>(&self, node: usize, codes: &mut NodeCodes) {
        let mut parts = [V::splat(0); 4];
        for (bit, plane) in self.bits.iter().enumerate() {
            let (lanes, value) = (self.layout.get(plane, node), V::splat_short(1 << bit));
            for (n, part) in parts.iter_mut().enumerate() {
                if n < 2 * self.layout.words {
                    *part = part.or(value.keep_shorts((lanes >> (n * SHORTS)) as u32));
                }
            }
        }
        *codes = bytemuck::cast(parts);
    }
}
