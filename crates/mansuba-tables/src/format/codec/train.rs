//! Fits a model to a table: counts symbols in a sample of its pages, then keeps the splits of the
//! context tree that save more than they cost, and lets like leaves share a distribution.
//!
//! It uses integers only, so that every machine writes the same bytes.

use super::cluster::{BIT, Counts, add, cluster, log2};
use super::model::{CONTEXTS, LEAF, SAME, SPLIT, SYMBOLS, Token, Weights};
use crate::format::page::{Page, PageSource};
use crate::format::sample::Sample;
use mansuba_core::Result;

const SAMPLE: Sample = Sample {
    share: 20,
    entries: (1 << 20, 1 << 28),
    thread_entries: 1 << 19,
};

/// What a leaf must save, which is more than the bytes that it is stored in: it takes time to fit.
const LEAF_BYTES: u64 = 16;

/// The stored form of the model for `source`, whose pages `tokens` turns into symbols.
pub(super) fn fit(
    source: &dyn PageSource,
    tokens: impl Fn(&Page, &mut dyn FnMut(&[Token])) + Sync,
) -> Result<Vec<u8>> {
    let sums = SAMPLE.count(
        source,
        CONTEXTS * size_of::<Counts>(),
        &|_, page, counts| {
            let counts = counts.as_mut_slice::<Counts>();
            tokens(page, &mut |tokens| {
                for token in tokens {
                    counts[usize::from(token.context())][usize::from(token.symbol())] += 1;
                }
            });
        },
    )?;
    // A leaf is stored once, while what it saves in the sample recurs in the rest.
    let leaf_cost = LEAF_BYTES * 8 * BIT * SAMPLE.pages(source) / source.pages().max(1);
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
