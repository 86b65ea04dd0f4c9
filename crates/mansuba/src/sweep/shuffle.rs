//! Moves bits about within lanes: a step of the lane king, or a turn of the board.

use super::vector::{Vector, Words};
use std::collections::BTreeMap;

/// Bits that travel the same distance between the same two words move in one rotation.
#[derive(Clone)]
struct Rotation {
    from_word: usize,
    by: u64,
    lands_on: u64,
}

/// A set of (from, to) pairs of bits, applied to eight lanes at once. For each word of a lane, it
/// has the rotations that land in it.
#[derive(Default)]
pub(crate) struct Shuffle(Vec<Vec<Rotation>>);

impl Shuffle {
    pub fn new(words: usize, pairs: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut groups = BTreeMap::<_, u64>::new();
        for (from, to) in pairs {
            let by = to.wrapping_sub(from) as u64 % 64;
            *groups.entry((to / 64, from / 64, by)).or_default() |= 1 << (to % 64);
        }
        let mut rotations = vec![Vec::new(); words];
        for ((to_word, from_word, by), lands_on) in groups {
            rotations[to_word].push(Rotation {
                from_word,
                by,
                lands_on,
            });
        }
        Self(rotations)
    }

    /// One word of the `to` bits of all pairs whose `from` bit is set in `lanes`.
    #[inline(always)]
    pub fn word<V: Vector>(&self, lanes: &[Words], word: usize) -> V {
        let mut moved = V::splat(0);
        for rotation in &self.0[word] {
            let from = if lanes.len() == 1 {
                0
            } else {
                rotation.from_word
            };
            let landed = V::load(&lanes[from]).rotate(rotation.by);
            moved = moved.or(landed.and(V::splat(rotation.lands_on)));
        }
        moved
    }
}
