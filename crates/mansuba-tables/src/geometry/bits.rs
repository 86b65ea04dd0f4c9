//! Sets of squares as slices of words, bit `n` for square `n`.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// A square by its index on the board.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Pod,
    Zeroable,
    Serialize,
    Deserialize,
)]
#[repr(transparent)]
pub(crate) struct Spot(u16);

impl Spot {
    #[inline(always)]
    pub const fn new(index: usize) -> Self {
        Self(index as u16)
    }
}

impl From<Spot> for usize {
    #[inline(always)]
    fn from(square: Spot) -> usize {
        square.0.into()
    }
}

/// The words in a set of squares on the largest board.
pub(crate) const MOST_WORDS: usize = (26 * 26_usize).div_ceil(64);

/// A set of squares that fits any board.
pub(crate) type SquareSet = [u64; MOST_WORDS];

/// The words in a set whose capacity is `W`. Only the largest capacity serves several sizes.
#[inline(always)]
pub(crate) const fn words_of<const W: usize>(words: usize) -> usize {
    if W < MOST_WORDS { W } else { words }
}

/// Lets the compiler keep a set of one word in a register.
#[inline(always)]
fn word_of(set: &[u64], word: usize) -> usize {
    if set.len() == 1 { 0 } else { word }
}

#[inline(always)]
pub(crate) fn contains(set: &[u64], square: usize) -> bool {
    set[word_of(set, square / 64)] >> (square % 64) & 1 != 0
}

#[inline(always)]
pub(crate) fn insert(set: &mut [u64], square: usize) {
    set[word_of(set, square / 64)] |= 1 << (square % 64);
}

#[inline(always)]
pub(crate) fn meet(a: &[u64], b: &[u64]) -> bool {
    a.iter().zip(b).any(|(a, b)| a & b != 0)
}

#[inline(always)]
pub(crate) fn subtract(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(a, b)| *a &= !b);
}

#[inline(always)]
pub(crate) fn unite(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(a, b)| *a |= b);
}

/// Word `word` of the set that holds `square` alone.
#[inline(always)]
pub(crate) fn only(square: usize, word: usize) -> u64 {
    u64::from(square / 64 == word) << (square % 64)
}

/// Byte `n` of the set that holds `square` alone.
#[inline(always)]
pub(crate) fn only_in_byte(square: usize, n: usize) -> u8 {
    u8::from(square / 8 == n) << (square % 8)
}

/// Half word `n` of the set that holds `square` alone.
#[inline(always)]
pub(crate) fn only_in_half_word(square: usize, n: usize) -> u32 {
    u32::from(square / 32 == n) << (square % 32)
}

/// The members `8 * n..8 * n + 8`.
#[inline(always)]
pub(crate) fn byte(set: &[u64], n: usize) -> u8 {
    (set[word_of(set, n / 8)] >> (n % 8 * 8)) as u8
}

/// The members `32 * n..32 * n + 32`.
#[inline(always)]
pub(crate) fn half_word(set: &[u64], n: usize) -> u32 {
    (set[n / 2] >> (n % 2 * 32)) as u32
}

/// The members of a set, ascending.
#[inline(always)]
pub(crate) fn members(set: &[u64]) -> Members<'_> {
    Members {
        word: set[0],
        base: 0,
        rest: &set[1..],
    }
}

/// The members of one word, ascending.
#[inline(always)]
pub(crate) fn ones(word: u64) -> Members<'static> {
    Members {
        word,
        base: 0,
        rest: &[],
    }
}

pub(crate) struct Members<'a> {
    word: u64,
    base: usize,
    rest: &'a [u64],
}

impl Iterator for Members<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            (self.word, self.rest) = self.rest.split_first().map(|(&word, rest)| (word, rest))?;
            self.base += 64;
        }
        let member = self.base + self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(member)
    }
}
