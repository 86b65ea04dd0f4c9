//! Groups counts of symbols that are alike, by k-means with the coded length as the distance.

use super::model::SYMBOLS;
use crate::vector::{VectorPath, with_vectors};
use std::sync::LazyLock;

/// Of this many distributions, the frequent ones fit in the nearest cache.
const CLUSTERS: usize = 1024;
const ROUNDS: usize = 4;

/// The unit of costs: they are counted in this many parts of a bit.
pub(in crate::format) const BIT: u64 = 1 << 16;

pub(super) type Counts = [u32; SYMBOLS];

pub(super) fn add(a: &Counts, b: &Counts) -> Counts {
    std::array::from_fn(|symbol| a[symbol] + b[symbol])
}

/// The total counts of each cluster, and the cluster of each of `leaves`.
pub(super) fn cluster(leaves: &[Counts]) -> (Vec<Counts>, Vec<usize>) {
    if leaves.len() <= CLUSTERS {
        return (leaves.to_vec(), (0..leaves.len()).collect());
    }
    let mut clusters = seeds(leaves);
    let mut members = Vec::new();
    for _ in 0..ROUNDS {
        members = nearest(leaves, &clusters);
        clusters.fill([0; SYMBOLS]);
        for (leaf, &own) in leaves.iter().zip(&members) {
            clusters[own] = add(&clusters[own], leaf);
        }
    }
    (clusters, members)
}

/// Leaves from all over the tree, closer together where the counts are high.
fn seeds(leaves: &[Counts]) -> Vec<Counts> {
    let weight = |leaf: &Counts| u64::from(leaf.iter().sum::<u32>().isqrt());
    let step = leaves.iter().map(weight).sum::<u64>() / CLUSTERS as u64;
    let mut passed = 0;
    let is_seed = |leaf: &&Counts| {
        passed += weight(leaf);
        passed.checked_sub(step).map(|left| passed = left).is_some()
    };
    leaves
        .iter()
        .filter(is_seed)
        .take(CLUSTERS)
        .copied()
        .collect()
}

/// For each leaf, the cluster that codes it in the fewest bits.
fn nearest(leaves: &[Counts], clusters: &[Counts]) -> Vec<usize> {
    // A length takes 11 bits and a share 11, which leaves the low 10 bits of a cost for the
    // number of the cluster. Those that do not exist are the dearest.
    let mut lengths = [[2047_u32; CLUSTERS]; SYMBOLS];
    for (number, counts) in clusters.iter().enumerate() {
        let total = counts.iter().map(|&count| u64::from(count)).sum::<u64>();
        for (lengths, &count) in lengths.iter_mut().zip(counts) {
            let slots = 1 + (8 * u64::from(count) + 1) * 4080 / (8 * total + SYMBOLS as u64);
            lengths[number] = ((12 * BIT - log2(slots as u32)) >> 9) as u32;
        }
    }
    let mut members = vec![0; leaves.len()];
    with_vectors!(VectorPath::usual(), |_V| {
        for (leaf, member) in leaves.iter().zip(&mut members) {
            let total = leaf.iter().map(|&count| u64::from(count)).sum::<u64>();
            let mut costs: [u32; CLUSTERS] = std::array::from_fn(|number| number as u32);
            for (&count, lengths) in leaf.iter().zip(&lengths).filter(|(count, _)| **count > 0) {
                let share = (((u64::from(count) << 11) / total) as u32) * CLUSTERS as u32;
                for (cost, length) in costs.iter_mut().zip(lengths) {
                    *cost = cost.wrapping_add(share.wrapping_mul(*length));
                }
            }
            let least = costs.into_iter().fold(u32::MAX, u32::min);
            *member = least as usize % CLUSTERS;
        }
    });
    members
}

/// The logarithm in parts of a [`BIT`], exact to 12 binary places of `number`.
pub(in crate::format) fn log2(number: u32) -> u64 {
    static FRACTIONS: LazyLock<Vec<u16>> = LazyLock::new(|| (4096..8192).map(fraction).collect());
    let leading = (u64::from(number) << 12 >> number.ilog2()) as usize;
    u64::from(number.ilog2()) * BIT + u64::from(FRACTIONS[leading - 4096])
}

/// The fraction of the logarithm of a number of 13 bits, a binary place at a time by squaring.
fn fraction(number: u64) -> u16 {
    let (mut log, mut mantissa) = (0, number << 19);
    for _ in 0..BIT.ilog2() {
        mantissa = (mantissa * mantissa) >> 31;
        let carry = mantissa >> 32;
        mantissa >>= carry;
        log = log << 1 | carry;
    }
    log as u16
}
