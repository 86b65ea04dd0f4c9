//! The lanes of one strip that have one code, row after row.
//!
//! Most rows are like one of a few earlier ones, their *pattern*. So a row is told by four kinds of
//! question, each of which is only reached if the one before leaves something open:
//!
//! ```text
//! which pattern?  ->  any change?  ->  any in these 8 lanes?  ->  in this lane?
//! ```

use super::model::Context;
use super::range::Coder;
use super::setting::Setting;
use crate::geometry::bits;
use crate::vector::{SHORTS, Vector};

/// More rows than two ranks have.
const KEPT_ROWS: usize = 64;
const PATTERNS: usize = 8;

/// A context starts with a 1, and each kind of question has another number of bits after that.
pub(super) const QUESTION: Context = Context(1);

/// The bits of a lane's context that are only known once the lanes before it are.
const LEFT_CHANGED: u32 = 1 << 11;
const BELOW_CHANGED: u32 = 1 << 10;
const OCTET_CHANGED: u32 = 1 << 8;

pub(super) struct Layer {
    is_loss: bool,
    /// The latest rows, wrapped around. Lanes that are not cared for follow their row's pattern.
    rows: [u64; KEPT_ROWS],
    /// Likewise, the number of each row's pattern.
    picks: [u8; KEPT_ROWS],
    /// The last row that differed from the one after it.
    former: u64,
    /// Each lane as it last was in two rows running.
    usual: u64,
    ever_cared: u64,
    ever_changed: u64,
    has_just_changed: bool,
}

impl Layer {
    #[inline(always)]
    pub fn new(is_loss: bool) -> Self {
        Self {
            is_loss,
            rows: [0; KEPT_ROWS],
            picks: [0; KEPT_ROWS],
            former: 0,
            usual: 0,
            ever_cared: 0,
            ever_changed: 0,
            has_just_changed: false,
        }
    }

    /// Codes which of the lanes in `care` have the code, and returns them.
    #[inline(always)]
    pub fn code<V: Vector, C: Coder>(
        &mut self,
        coder: &mut C,
        at: Setting<'_>,
        care: u64,
        actual: u64,
    ) -> u64 {
        let (last, slot) = (self.back(at, 1), at.place % KEPT_ROWS);
        if care == 0 {
            (self.rows[slot], self.picks[slot]) = (last, 0);
            return 0;
        }
        let (pick, pattern) = self.pattern(coder, at, care, actual);
        let mut changes = (pattern ^ actual) & care;
        changes = match coder.decide(self.row_context(at, care, pattern), changes != 0) {
            true => self.changes::<V, C>(coder, at, care, pattern, changes),
            false => 0,
        };
        let row = pattern ^ changes;
        (self.rows[slot], self.picks[slot]) = (row, pick);
        if (row ^ last) & care != 0 {
            self.former = last;
        }
        self.usual = row & last | (row | last) & self.usual;
        self.ever_cared |= care;
        self.ever_changed |= changes;
        self.has_just_changed = changes != 0;
        row & care
    }

    #[inline(always)]
    fn back(&self, at: Setting<'_>, rows: usize) -> u64 {
        self.rows[at.place.wrapping_sub(rows) % KEPT_ROWS]
    }

    /// Offers the patterns one by one, but for those that are like one that was turned down.
    #[inline(always)]
    fn pattern<C: Coder>(
        &self,
        coder: &mut C,
        at: Setting<'_>,
        care: u64,
        actual: u64,
    ) -> (u8, u64) {
        let patterns: [u64; PATTERNS] = [
            self.back(at, 1),
            self.back(at, at.files),
            self.back(at, at.files + 1),
            self.back(at, at.files - 1),
            self.back(at, 2),
            self.former,
            0,
            !0,
        ];
        let best = match C::READS {
            true => 0,
            false => nearest(&patterns, care, actual),
        };
        let pick_below = self.picks[at.place.wrapping_sub(at.files) % KEPT_ROWS];
        let mut untried = u8::MAX;
        loop {
            let pick = untried.trailing_zeros() as usize % PATTERNS;
            let mut alike = 0_u8;
            for (n, other) in patterns.iter().enumerate() {
                alike |= u8::from((other ^ patterns[pick]) & care == 0) << n;
            }
            untried &= !alike;
            let context = QUESTION.and([self.is_loss]).and_byte(alike.reverse_bits());
            let context = context.and([at.is_barred, at.starts_rank, alike >> pick_below & 1 != 0]);
            if untried == 0 || coder.decide(context, alike >> best & 1 != 0) {
                return (pick as u8, patterns[pick]);
            }
        }
    }

    #[inline(always)]
    fn row_context(&self, at: Setting<'_>, care: u64, pattern: u64) -> Context {
        let touching = at.bearings.touching & care;
        let edges = ((pattern ^ pattern << 1) | (pattern ^ pattern << at.files)) & care;
        QUESTION.and([
            self.is_loss,
            (pattern ^ self.usual) & care != 0,
            touching & !pattern != 0,
            edges.count_ones() >= 8,
            self.has_just_changed,
            care & !self.ever_cared != 0,
            touching & self.ever_changed != 0,
            at.is_barred,
            touching & pattern != 0,
            touching & at.by_men != 0,
            care.count_ones() < 12,
        ])
    }

    /// Codes the lanes in which a row differs from its pattern, an *octet* of eight at a time.
    #[inline(always)]
    fn changes<V: Vector, C: Coder>(
        &self,
        coder: &mut C,
        at: Setting<'_>,
        care: u64,
        pattern: u64,
        actual: u64,
    ) -> u64 {
        let octet_facts = self.octet_facts(at, care, pattern);
        let lane_contexts = self.lane_contexts::<V>(at, care, pattern);
        let (mut changes, mut changed_octets) = (0_u64, 0);
        for top in bits::ones(tops_of_filled_octets(care)) {
            let (cared, below) = (care & 0xFF << (top - 7), changes << at.files);
            let context = QUESTION
                .and([self.is_loss, below & cared != 0, changed_octets > 0])
                .and_byte(octet_facts[top / 8 % 8])
                .and([at.is_barred, changed_octets > 1]);
            if !coder.decide(context, actual & cared != 0) {
                continue;
            }
            let (mut lanes, mut found, mut learnt) = (cared, 0, 0);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % 64;
                lanes &= lanes - 1;
                let above_change = (below >> lane & 1) as u32 * BELOW_CHANGED;
                let context = Context((u32::from(lane_contexts[lane]) | above_change) ^ learnt);
                let is_only_one_left = lanes | found == 0;
                let differs = is_only_one_left || coder.decide(context, actual >> lane & 1 != 0);
                found |= u64::from(differs) << lane;
                learnt &= OCTET_CHANGED;
                learnt |= u32::from(differs) * (LEFT_CHANGED | OCTET_CHANGED);
            }
            changes |= found;
            changed_octets += 1;
        }
        changes
    }

    /// For each octet, a bit for each of some sets that has a lane in it.
    #[inline(always)]
    fn octet_facts(&self, at: Setting<'_>, care: u64, pattern: u64) -> [u8; 8] {
        let sets = [
            at.bearings.touching,
            !pattern,
            pattern ^ pattern << at.files,
            pattern ^ self.back(at, 2 * at.files),
            at.bearings.oblique,
            at.by_men,
            pattern ^ self.back(at, at.files),
            at.bearings.touching << at.files,
        ];
        let mut facts = 0;
        for (n, set) in sets.into_iter().enumerate() {
            facts |= tops_of_filled_octets(set & care) >> n;
        }
        facts.to_le_bytes()
    }

    /// The context of each lane, as it is if no other has changed.
    #[inline(always)]
    fn lane_contexts<V: Vector>(&self, at: Setting<'_>, care: u64, pattern: u64) -> [u16; 64] {
        let sets = [
            (1 << 12, pattern),
            (LEFT_CHANGED, pattern ^ pattern << 1),
            (1 << 9, at.bearings.touching),
            (1 << 7, at.by_men),
            (1 << 6, pattern ^ pattern << at.files),
            (1 << 5, pattern ^ self.usual),
            (1 << 4, at.bearings.straight),
            (1 << 3, at.bearings.near),
            (1 << 2, self.ever_changed),
            (1 << 1, care << at.files),
            (1, at.bearings.diagonal),
        ];
        let question = QUESTION.and([self.is_loss]).0 << 13;
        let mut contexts = [V::splat_short(question as u16); 2];
        for (bit, set) in sets {
            for (half, contexts) in contexts.iter_mut().enumerate() {
                let lanes = (set >> (half * SHORTS)) as u32;
                *contexts = contexts.or(V::splat_short(bit as u16).keep_shorts(lanes));
            }
        }
        bytemuck::cast(contexts)
    }
}

/// The number of the pattern that differs in the fewest lanes. Early ones are cheaper to name.
#[inline(always)]
fn nearest(patterns: &[u64; PATTERNS], care: u64, actual: u64) -> u32 {
    let mut least = u32::MAX;
    for (number, pattern) in (0..).zip(patterns) {
        let cost = match ((pattern ^ actual) & care).count_ones() {
            0 => 0,
            changes => 4 * changes + number,
        };
        least = least.min(cost * PATTERNS as u32 + number);
    }
    least % PATTERNS as u32
}

/// The highest bit of each byte that is not 0.
#[inline(always)]
fn tops_of_filled_octets(lanes: u64) -> u64 {
    const LOWER: u64 = u64::from_ne_bytes([0x7F; 8]);
    (((lanes & LOWER) + LOWER) | lanes) & !LOWER
}
