//! A cache of results that many threads share without a lock.
//!
//! Every cell of every table has a number. A word holds some results together with the number that
//! they belong to, so one load tells both whether they are there and what they are.

use crate::scratch::Buffer;
use mansuba_core::Result;
use std::ops::Deref;
use std::sync::atomic::{AtomicPtr, AtomicU64, Ordering::Relaxed};

/// The results in a word of a page. Their lowest bits lie side by side, then their middle ones and
/// their highest, as vectors give them. The other bits are its tag.
pub(super) const RUN: usize = 16;
const TAG_SHIFT: usize = 3 * RUN;
const MOST_TAGS: u64 = (1 << (64 - TAG_SHIFT)) - 1;
/// The places in which a single result may be: one cache line.
const WAYS: usize = 8;

pub(super) struct ResultCache {
    /// Whole pages, wrapped around. If all tables fit, nothing is ever replaced.
    runs: SharedWords,
    /// The very results that were asked for, which outlast their pages.
    singles: SharedWords,
}

/// Zeros that the system provides only as they are written. Probes land anywhere, so huge pages
/// spare them a walk of the page tables.
struct SharedWords {
    start: AtomicPtr<AtomicU64>,
    length: usize,
    _owner: Buffer,
}

impl SharedWords {
    fn zeroed(length: u64) -> Result<Self> {
        let mut owner = Buffer::zeroed(length as usize * size_of::<u64>())?;
        let words = &mut owner.as_mut_slice::<u64>()[..length as usize];
        Ok(Self {
            start: AtomicPtr::new(words.as_mut_ptr().cast()),
            length: words.len(),
            _owner: owner,
        })
    }
}

impl Deref for SharedWords {
    type Target = [AtomicU64];

    #[inline(always)]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: atomics have the size of their integers, and the buffer is aligned for vectors.
        // Its memory stays in place for as long as `self` lives, and is reached in no other way.
        unsafe { std::slice::from_raw_parts(self.start.load(Relaxed), self.length) }
    }
}

impl ResultCache {
    /// For `cells` numbers, in about `bytes`.
    pub fn new(cells: u64, bytes: u64) -> Result<Self> {
        let (runs, words) = (cells.div_ceil(RUN as u64), bytes / 8);
        let singles = if runs > words { (words / 4).max(1) } else { 0 };
        let kept = runs.min(words.saturating_sub(singles));
        Ok(Self {
            runs: SharedWords::zeroed(kept.max(runs / MOST_TAGS + 1))?,
            singles: SharedWords::zeroed(singles.next_multiple_of(WAYS as u64))?,
        })
    }

    #[inline]
    pub fn get(&self, cell: u64) -> Option<u8> {
        let (slot, tag) = self.place(cell);
        let word = self.runs[slot].load(Relaxed);
        if word >> TAG_SHIFT == tag {
            let bit = |n: usize| (word >> (n * RUN + cell as usize % RUN)) as u8 & 1;
            return Some(bit(0) | bit(1) << 1 | bit(2) << 2);
        }
        let mut words = self.ways(cell).iter().map(|way| way.load(Relaxed));
        words
            .find(|word| word >> 3 == cell + 1)
            .map(|word| word as u8 & 7)
    }

    /// Takes runs of results from the cell `first` on.
    #[inline(always)]
    pub fn filler(&self, first: u64) -> Filler<'_> {
        let (slot, tag) = self.place(first);
        Filler {
            runs: &self.runs,
            slot,
            tag,
        }
    }

    pub fn put_single(&self, cell: u64, result: u8) {
        let ways = self.ways(cell);
        let free = ways.iter().find(|way| way.load(Relaxed) == 0);
        if let Some(way) = free.or(ways.get(cell as usize % WAYS)) {
            way.store((cell + 1) << 3 | u64::from(result), Relaxed);
        }
    }

    #[inline]
    fn place(&self, cell: u64) -> (usize, u64) {
        let (run, slots) = (cell / RUN as u64, self.runs.len() as u64);
        ((run % slots) as usize, run / slots + 1)
    }

    #[inline]
    fn ways(&self, cell: u64) -> &[AtomicU64] {
        let (hash, sets) = (
            cell.wrapping_mul(0x9e37_79b9_7f4a_7c15),
            self.singles.len() / WAYS,
        );
        let set = ((u128::from(hash) * sets as u128) >> 64) as usize;
        self.singles
            .get(set * WAYS..(set + 1) * WAYS)
            .unwrap_or_default()
    }
}

pub(super) struct Filler<'a> {
    runs: &'a [AtomicU64],
    slot: usize,
    tag: u64,
}

impl Filler<'_> {
    /// Keeps the next [`RUN`] results, given as the sets of those that have each bit.
    #[inline(always)]
    pub fn push(&mut self, [low, middle, high]: [u16; 3]) {
        let results = u64::from(low) | u64::from(middle) << RUN | u64::from(high) << (2 * RUN);
        self.runs[self.slot].store(self.tag << TAG_SHIFT | results, Relaxed);
        self.slot += 1;
        if self.slot == self.runs.len() {
            (self.slot, self.tag) = (0, self.tag + 1);
        }
    }
}
