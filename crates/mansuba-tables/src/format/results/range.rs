//! The entropy coder: a binary range coder. Its streams have no state to store, so a page with
//! little to tell takes a byte or two.

use super::model::{Chances, Context};
use std::hint::select_unpredictable;

/// The range is never left below this.
const FLOOR: u64 = 1 << 32;

/// Whatever goes through the decisions of a page. One walk serves writing, reading and counting.
pub(super) trait Coder {
    /// Whether the answers come from a stream, and those that it is given mean nothing.
    const READS: bool = false;

    /// Returns the true answer.
    fn decide(&mut self, context: Context, answer: bool) -> bool;
}

/// The lower part of a range, which stands for yes.
#[inline(always)]
fn share_of_yes(range: u64, chances: &Chances, context: Context) -> u64 {
    (range >> 16) * u64::from(chances[context.index()])
}

pub(super) struct Encoder<'a> {
    chances: &'a Chances,
    low: u64,
    range: u64,
    out: &'a mut Vec<u8>,
    /// Where its stream begins in `out`.
    start: usize,
}

impl<'a> Encoder<'a> {
    /// Appends a stream to `out`.
    #[inline(always)]
    pub fn new(chances: &'a Chances, out: &'a mut Vec<u8>) -> Self {
        Self {
            chances,
            low: 0,
            range: u64::MAX,
            start: out.len(),
            out,
        }
    }

    #[inline(always)]
    fn raise(&mut self, by: u64) {
        let overflows;
        (self.low, overflows) = self.low.overflowing_add(by);
        if overflows {
            carry(self.out);
        }
    }

    /// Ends on the number in the range that has the most zero bytes, which a reader supplies itself.
    #[inline(always)]
    pub fn finish(mut self) {
        let mut gaps = (0..8).map(|bytes| self.low.wrapping_neg() & (u64::MAX >> (8 * bytes)));
        let gap = gaps.find(|&gap| gap < self.range).unwrap_or(0);
        self.raise(gap);
        self.out.extend(self.low.to_be_bytes());
        while self.out.len() > self.start && self.out.last() == Some(&0) {
            self.out.pop();
        }
    }
}

/// Adds 1 to a big-endian number.
fn carry(number: &mut [u8]) {
    for byte in number.iter_mut().rev() {
        *byte = byte.wrapping_add(1);
        if *byte != 0 {
            break;
        }
    }
}

impl Coder for Encoder<'_> {
    #[inline(always)]
    fn decide(&mut self, context: Context, answer: bool) -> bool {
        let yes = share_of_yes(self.range, self.chances, context);
        self.raise(select_unpredictable(answer, 0, yes));
        self.range = select_unpredictable(answer, yes, self.range - yes);
        if self.range < FLOOR {
            self.out.extend(((self.low >> 32) as u32).to_be_bytes());
            (self.low, self.range) = (self.low << 32, self.range << 32);
        }
        answer
    }
}

/// Reads a stream. A malformed one yields arbitrary answers.
pub(super) struct Decoder<'a> {
    chances: &'a Chances,
    /// How far the stream's number lies above the start of the range.
    value: u64,
    range: u64,
    unread: &'a [u8],
}

impl<'a> Decoder<'a> {
    #[inline(always)]
    pub fn new(chances: &'a Chances, stream: &'a [u8]) -> Self {
        let mut decoder = Self {
            chances,
            value: 0,
            range: u64::MAX,
            unread: stream,
        };
        decoder.take_word();
        decoder.take_word();
        decoder
    }

    #[inline(always)]
    fn take_word(&mut self) {
        let byte = |n: usize| self.unread.get(n).copied().unwrap_or(0);
        let word = u32::from_be_bytes([byte(0), byte(1), byte(2), byte(3)]);
        self.value = self.value << 32 | u64::from(word);
        self.unread = self.unread.get(4..).unwrap_or_default();
    }

    pub fn is_finished(&self) -> bool {
        self.unread.is_empty()
    }
}

impl Coder for Decoder<'_> {
    const READS: bool = true;

    #[inline(always)]
    fn decide(&mut self, context: Context, _: bool) -> bool {
        let yes = share_of_yes(self.range, self.chances, context);
        let answer = self.value < yes;
        self.value -= select_unpredictable(answer, 0, yes);
        self.range = select_unpredictable(answer, yes, self.range - yes);
        if self.range < FLOOR {
            self.range <<= 32;
            self.take_word();
        }
        answer
    }
}
