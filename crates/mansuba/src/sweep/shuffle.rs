//! Moves bits about within lanes: a step of the lane king, or a turn of the board.

use super::vector::Vector;
use std::collections::BTreeMap;

/// Bits that travel the same distance between the same two words move in one rotation.
struct Rotation {
    from_word: usize,
    to_word: usize,
    by: u64,
    lands_on: u64,
}

/// A set of (from, to) pairs of bits, applied to eight lanes at once.
#[derive(Default)]
pub(crate) struct Shuffle(Vec<Rotation>);

impl Shuffle {
    pub fn new(pairs: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut groups = BTreeMap::<_, u64>::new();
        for (from, to) in pairs {
            let by = to.wrapping_sub(from) as u64 % 64;
            *groups.entry((to / 64, from / 64, by)).or_default() |= 1 << (to % 64);
        }
        let rotation = |((to_word, from_word, by), lands_on)| Rotation {
            from_word,
            to_word,
            by,
            lands_on,
        };
        Self(groups.into_iter().map(rotation).collect())
    }

    /// The `to` bit of every pair whose `from` bit is set.
    #[inline(always)]
    pub fn apply<V: Vector, const W: usize>(&self, lanes: &[V; W]) -> [V; W] {
        let mut moved = [V::zeroed(); W];
        for rotation in &self.0 {
            let (from, to) = match W {
                1 => (0, 0),
                _ => (rotation.from_word, rotation.to_word),
            };
            let landed = lanes[from].rotate(rotation.by);
            moved[to] = moved[to].or(landed.and(V::splat(rotation.lands_on)));
        }
        moved
    }
}
