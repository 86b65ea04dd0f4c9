//! The hash table that all threads share. Its keys are whole positions, so none is ever mistaken
//! for another. It starts empty, grows up to its limit, and then forgets what was cheapest to learn.

use super::control::locked;
use crate::engine::Packable;
use hashbrown::HashTable;
use std::hash::{BuildHasher, BuildHasherDefault, Hash, Hasher};
use std::sync::Mutex;

/// Growing or thinning a shard cannot be interrupted, so a large table has more of them.
const SHARD_BYTES: usize = 32 << 20;
const LEAST_SHARDS: usize = 16;
const MOST_SHARDS: usize = 1 << 12;

/// What a search has learnt about a position.
#[derive(Clone, Copy)]
pub(crate) struct Finding {
    /// A length at which the search fails.
    pub fails: u16,
    /// A length at which it succeeds, or `u16::MAX`.
    pub wins: u16,
}

impl Finding {
    pub fn failing(fails: u16) -> Self {
        let wins = u16::MAX;
        Self { fails, wins }
    }

    pub fn win(self) -> Option<u16> {
        (self.wins != u16::MAX).then_some(self.wins)
    }

    /// Whether a win is known, and none is shorter.
    pub fn is_shortest(self) -> bool {
        self.win().is_some_and(|wins| self.fails + 1 >= wins)
    }
}

/// A position, and a tag for whatever else the finding depends on.
pub(crate) struct Key<'a, S> {
    state: &'a S,
    tag: u32,
    pub(super) hash: u64,
}

impl<'a, S: Hash> Key<'a, S> {
    #[inline]
    pub fn new(state: &'a S, tag: u32) -> Self {
        let hash = BuildHasherDefault::<Fold>::default().hash_one((tag, state));
        Self { state, tag, hash }
    }
}

/// Multiplies and folds word by word. Positions come from the search, so none is hostile.
#[derive(Default)]
pub(crate) struct Fold(u64);

impl Hasher for Fold {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

struct Entry<S: Packable> {
    state: S::Packed,
    tag: u32,
    finding: Finding,
}

impl<S: Packable> Entry<S> {
    #[inline]
    fn has(&self, key: &Key<'_, S>) -> bool {
        self.tag == key.tag && key.state.is(&self.state)
    }

    fn hash(&self) -> u64 {
        Key::new(&self.state, self.tag).hash
    }
}

pub(crate) struct Table<S: Packable> {
    shards: Vec<Mutex<HashTable<Entry<S>>>>,
    shard_limit: usize,
}

impl<S: Packable> Table<S> {
    pub fn new(bytes: usize) -> Self {
        let shards = (bytes / SHARD_BYTES)
            .clamp(LEAST_SHARDS, MOST_SHARDS)
            .next_power_of_two();
        // A shard doubles as it grows, and is copied when it does.
        let slots = bytes / (shards + 2) / (size_of::<Entry<S>>() + 1);
        Self {
            shards: (0..shards).map(|_| Mutex::default()).collect(),
            shard_limit: (1 << slots.max(8).ilog2()) / 8 * 7,
        }
    }

    #[inline]
    pub fn get(&self, key: &Key<'_, S>) -> Option<Finding> {
        let shard = locked(self.shard(key));
        (shard.find(key.hash, |entry| entry.has(key))).map(|entry| entry.finding)
    }

    /// Starts to fetch what [`get`](Self::get) will want, so that several lookups wait at once.
    #[inline]
    pub fn prefetch(&self, key: &Key<'_, S>) {
        #[cfg(target_arch = "x86_64")]
        if let Some(entry) = locked(self.shard(key)).find(key.hash, |_| true) {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            let start = std::ptr::from_ref(entry).cast::<i8>();
            for address in [start, start.wrapping_add(size_of::<Entry<S>>() - 1)] {
                // SAFETY: every x86-64 has the instruction, and it reads nothing.
                unsafe { _mm_prefetch::<_MM_HINT_T0>(address) };
            }
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = key;
    }

    /// Tells whether older findings had to make room.
    pub fn insert(&self, key: &Key<'_, S>, finding: Finding) -> bool {
        let mut shard = locked(self.shard(key));
        if let Some(entry) = shard.find_mut(key.hash, |entry| entry.has(key)) {
            entry.finding = finding;
            return false;
        }
        let is_full = shard.len() >= self.shard_limit;
        if is_full {
            forget_half(&mut shard);
        }
        let (state, tag) = (key.state.pack(), key.tag);
        shard.insert_unique(
            key.hash,
            Entry {
                state,
                tag,
                finding,
            },
            Entry::hash,
        );
        is_full
    }

    #[inline]
    fn shard(&self, key: &Key<'_, S>) -> &Mutex<HashTable<Entry<S>>> {
        &self.shards[(key.hash >> 32) as usize & (self.shards.len() - 1)]
    }
}

/// Drops the shortest searches. The rest are put back afresh, which leaves no dead slots.
#[cold]
fn forget_half<S: Packable>(shard: &mut HashTable<Entry<S>>) {
    let (median, mut equals) = upper_half(shard.iter().map(|entry| entry.finding.fails).collect());
    let mut kept = Vec::with_capacity(shard.len() / 2 + 1);
    for entry in shard.drain() {
        let is_kept_equal = entry.finding.fails == median && equals > 0;
        equals -= usize::from(is_kept_equal);
        if entry.finding.fails > median || is_kept_equal {
            kept.push(entry);
        }
    }
    for entry in kept {
        shard.insert_unique(entry.hash(), entry, Entry::hash);
    }
}

/// The median of some lengths, and how often it occurs in their upper half.
fn upper_half(mut lengths: Vec<u16>) -> (u16, usize) {
    let half = lengths.len() / 2;
    let (_, &mut median, longer) = lengths.select_nth_unstable(half);
    (
        median,
        1 + longer.iter().filter(|&&length| length == median).count(),
    )
}
