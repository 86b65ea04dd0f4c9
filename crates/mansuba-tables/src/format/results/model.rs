//! How likely a yes is in each context of one table.
//!
//! Each half of the pages has chances of its own, since it mostly has the other side to move. They
//! are stored as a binary tree over the contexts, in which those that are rare or alike share a leaf.

use super::range::Coder;
use crate::format::codec::{BIT, log2};

pub(super) const CONTEXTS: usize = 1 << 15;
pub(super) const HALVES: usize = 2;

/// Starts a node whose two halves follow. Any other byte is a leaf's level.
const SPLIT: u8 = 0;
/// What a leaf adds to the stored tree: itself and a split.
const LEAF_BITS: u64 = 16;
/// What a leaf seems to save by luck alone, since a sample flatters itself.
const LUCK: u64 = 2 * BIT;

/// For each context, the chance of a yes in 65,536.
pub(super) type Chances = [u16; CONTEXTS];

/// How often the answer was no, and how often yes.
pub(super) type Counts = [u32; 2];

/// What is asked, and what is known when it is. The facts that matter most have the highest bits.
#[derive(Clone, Copy)]
pub(super) struct Context(pub u32);

impl Context {
    /// Appends a bit for each fact.
    #[inline(always)]
    pub fn and<const N: usize>(mut self, facts: [bool; N]) -> Self {
        for fact in facts {
            self.0 = 2 * self.0 + u32::from(fact);
        }
        self
    }

    #[inline(always)]
    pub fn and_byte(self, facts: u8) -> Self {
        Self(self.0 << 8 | u32::from(facts))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize % CONTEXTS
    }
}

impl Coder for &mut [Counts] {
    #[inline(always)]
    fn decide(&mut self, context: Context, answer: bool) -> bool {
        self[context.index()][usize::from(answer)] += 1;
        answer
    }
}

pub(super) struct Model(Vec<u16>);

impl Model {
    pub fn parse(mut bytes: &[u8]) -> Option<Self> {
        let mut chances = vec![0; HALVES * CONTEXTS];
        parse_node(&mut bytes, &mut chances)?;
        bytes.is_empty().then_some(Self(chances))
    }

    pub fn chances(&self, half: usize) -> &Chances {
        &self.0.as_chunks().0[half]
    }
}

fn parse_node(bytes: &mut &[u8], chances: &mut [u16]) -> Option<()> {
    match *bytes.split_off_first()? {
        SPLIT if chances.len() == 1 => return None,
        SPLIT => {
            let (lower, upper) = chances.split_at_mut(chances.len() / 2);
            parse_node(bytes, lower)?;
            parse_node(bytes, upper)?;
        }
        level => chances.fill(chance_at(level)),
    }
    Some(())
}

/// Levels lie closest together where an answer is nearly sure.
fn chance_at(level: u8) -> u16 {
    let rarer = 2 * u16::from(level.min(level.wrapping_neg())).pow(2);
    match level {
        ..128 => rarer,
        _ => rarer.wrapping_neg(),
    }
}

fn level_for([no, yes]: Counts) -> u8 {
    // An answer that the sample lacks may yet be given.
    let (rarer, all) = (u64::from(no.min(yes)), u64::from(no) + u64::from(yes));
    let twice = (((3 * rarer + 1) << 17) / (3 * all + 2)).isqrt();
    let level = twice.div_ceil(2).max(1) as u8;
    if yes < no {
        level
    } else {
        level.wrapping_neg()
    }
}

/// The stored form of the model that suits the counts of a sample, which is one page in `share`.
/// It uses integers only, so that every machine writes the same bytes.
pub(super) fn fit(counts: &[Counts], share: u64) -> Vec<u8> {
    let mut tree = Vec::new();
    prune(counts, LUCK + LEAF_BITS * BIT / share, &mut tree);
    tree
}

/// Appends the cheapest tree for some contexts. Returns their total counts and its cost.
fn prune(contexts: &[Counts], leaf_cost: u64, tree: &mut Vec<u8>) -> (Counts, u64) {
    let start = tree.len();
    let (counts, split_cost) = match contexts {
        [counts] => (*counts, u64::MAX),
        _ if contexts.iter().all(|&counts| counts == [0; 2]) => ([0; 2], u64::MAX),
        _ => {
            tree.push(SPLIT);
            let (lower, upper) = contexts.split_at(contexts.len() / 2);
            let (lower, upper) = (prune(lower, leaf_cost, tree), prune(upper, leaf_cost, tree));
            ([0, 1].map(|n| lower.0[n] + upper.0[n]), lower.1 + upper.1)
        }
    };
    let seen = counts.into_iter().filter(|&count| count > 0);
    let bits = seen.map(|count| u64::from(count) * (log2(counts[0] + counts[1]) - log2(count)));
    let cost = leaf_cost + bits.sum::<u64>();
    if cost <= split_cost {
        tree.truncate(start);
        tree.push(level_for(counts));
    }
    (counts, cost.min(split_cost))
}
