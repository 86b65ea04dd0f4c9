//! Fits a model to a table: counts symbols in a sample of its pages, then keeps the splits of the
//! context tree that save more than they cost, and lets like leaves share a distribution.
//!
//! It uses integers only, so that every machine writes the same bytes.

use super::cluster::{BIT, Counts, add, cluster, log2};
use super::model::{CONTEXTS, LEAF, SAME, SPLIT, SYMBOLS, Token, Weights};
use crate::format::page::{Page, PageSource};
use crate::parallel;
use crate::scratch::Buffer;
use mansuba_core::Result;

/// The sample is a share of the pages, but has a number of entries within these bounds.
const SAMPLED_SHARE: u64 = 20;
const SAMPLED_ENTRIES: (u64, u64) = (1 << 20, 1 << 28);
/// A thread is only worth its own counts if it gets this many entries.
const THREAD_ENTRIES: u64 = 1 << 19;

/// What a leaf must save, which is more than the bytes that it is stored in: it takes time to fit.
const LEAF_BYTES: u64 = 16;

/// The stored form of the model for `source`, whose pages `tokens` turns into symbols.
pub(super) fn fit(
    source: &dyn PageSource,
    tokens: impl Fn(&Page, &mut dyn FnMut(&[Token])) + Sync,
) -> Result<Vec<u8>> {
    let (pages, entries) = (source.pages(), source.shape().values() as u64);
    let (least, most) = (SAMPLED_ENTRIES.0 / entries, SAMPLED_ENTRIES.1 / entries);
    let sampled = (pages / SAMPLED_SHARE).clamp(least, most).min(pages);
    let threads =
        (sampled * entries / THREAD_ENTRIES).clamp(1, rayon::current_num_threads() as u64);
    let count = |thread: u64| -> Result<Option<Buffer>> {
        // On the heap, these would teach the allocator to hold on to all that is smaller.
        let mut buffer = Buffer::zeroed(CONTEXTS * size_of::<Counts>())?;
        let counts = buffer.as_mut_slice::<Counts>();
        let mut page = Page::new(source.shape());
        for pick in (thread..sampled).step_by(threads as usize) {
            if page.load(source, sampled_page(pick, sampled, pages))? {
                tokens(&page, &mut |tokens| {
                    for token in tokens {
                        counts[usize::from(token.context())][usize::from(token.symbol())] += 1;
                    }
                });
            }
        }
        Ok(Some(buffer))
    };
    let shares = parallel::map(threads as usize, |thread| count(thread as u64))?;
    let mut shares = shares.into_iter().flatten();
    let mut sums = shares.next().expect("there is at least one thread");
    for share in shares {
        let pairs = sums.as_mut_slice().iter_mut().zip(share.as_slice());
        pairs.for_each(|(sum, own)| *sum = add(sum, own));
    }
    // A leaf is stored once, while what it saves in the sample recurs in the rest.
    let leaf_cost = LEAF_BYTES * 8 * BIT * sampled / pages.max(1);
    let mut tree = Vec::new();
    prune(sums.as_slice(), leaf_cost, &mut tree);
    Ok(spell(&tree))
}

/// The stored form of a tree in preorder, whose splits are `None`.
fn spell(tree: &[Option<Counts>]) -> Vec<u8> {
    let leaves: Vec<Counts> = tree.iter().flatten().copied().collect();
    let (clusters, members) = cluster(&leaves);
    let (mut members, mut spelled, mut out) = (members.into_iter(), Vec::new(), Vec::new());
    for node in tree {
        let Some(own) = node.and_then(|_| members.next()) else {
            out.push(SPLIT);
            continue;
        };
        match spelled.iter().position(|&earlier| earlier == own) {
            Some(number) => out.extend([SAME + (number >> 8) as u8, number as u8]),
            None => {
                spelled.push(own);
                out.push(LEAF);
                out.extend(weights(&clusters[own]));
            }
        }
    }
    out
}

/// One page from each of `sampled` equal stretches, scattered so as not to beat with the index.
pub(in crate::format) fn sampled_page(pick: u64, sampled: u64, pages: u64) -> u64 {
    let (start, end) = (pick * pages / sampled, (pick + 1) * pages / sampled);
    start + (pick.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) % (end - start)
}

/// Appends the cheapest tree for some contexts to `out`. Returns their total counts and its cost.
fn prune(contexts: &[Counts], leaf_cost: u64, out: &mut Vec<Option<Counts>>) -> (Counts, u64) {
    let start = out.len();
    let (counts, split_cost) = if contexts.as_flattened().iter().all(|&count| count == 0) {
        ([0; SYMBOLS], u64::MAX)
    } else if let [counts] = contexts {
        (*counts, u64::MAX)
    } else {
        out.push(None);
        let (first, second) = contexts.split_at(contexts.len() / 2);
        let (first, second) = (prune(first, leaf_cost, out), prune(second, leaf_cost, out));
        (add(&first.0, &second.0), first.1 + second.1)
    };
    let cost = leaf_cost + coding_cost(&counts);
    if cost <= split_cost {
        out.truncate(start);
        out.push(Some(counts));
    }
    (counts, cost.min(split_cost))
}

/// The entropy of the counts, and some bits for each symbol seen, since a sample flatters itself.
fn coding_cost(counts: &Counts) -> u64 {
    let total = log2(counts.iter().sum::<u32>().max(1));
    let seen = counts.iter().filter(|&&count| count > 0);
    seen.map(|&count| u64::from(count) * (total - log2(count)) + 2 * BIT)
        .sum()
}

fn weights(counts: &Counts) -> Weights {
    // A symbol that the sample lacks may yet occur.
    let smoothed = counts.map(|count| 8 * u64::from(count) + 1);
    let largest = smoothed.into_iter().fold(1, u64::max);
    smoothed.map(|count| (count * 510 * 510 / largest).isqrt().div_ceil(2) as u8)
}
