//! A position of the general engine. It is copied rather than undone.

use super::{Cell, Kind, Man};
use crate::engine::Packable;
use crate::engine::describe::Census;
use mansuba_core::Colour;
use smallvec::SmallVec;
use std::hash::{Hash, Hasher};

/// The squares that are held in line; the rest of a larger board is on the heap.
const NEAR: usize = 64;

/// A word of a position that a condition keeps for itself.
#[derive(Clone, Copy)]
pub(crate) struct Slot(pub(super) usize);

impl Slot {
    /// The slots before this one are cleared by every move.
    pub(super) const FIRST_LASTING: usize = 4;
    pub(super) const COUNT: usize = 10;
}

/// A pawn's long step, as far as it matters for en passant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Passage {
    pub passer: Cell,
    pub passed: [Cell; 2],
    /// Another pawn who may have passed the second square instead. Only a diagram can have one.
    pub other: Cell,
}

impl Passage {
    pub const NONE: Passage = Passage {
        passer: Cell::NONE,
        passed: [Cell::NONE; 2],
        other: Cell::NONE,
    };

    /// Whether a square that was passed is among some [bits](Cell::bit).
    #[inline]
    pub fn meets(self, set: u64) -> bool {
        (self.passed.iter()).any(|&cell| cell != Cell::NONE && cell.is_in(set))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Inline {
    near: [Man; NEAR],
    /// A bit for each near square with a man of the side.
    sides: [u64; 2],
    /// The same for those with a man or a hole.
    occupied: u64,
    kings: [Cell; 2],
    memory: [u32; Slot::COUNT],
    pub passage: Passage,
    pub turn: Colour,
    /// A bit for each king and rook that may still castle.
    pub castling: u8,
    /// How many rules are now looking ahead to judge a move; 0 in every position of a search.
    pub nesting: u8,
}

#[derive(PartialEq, Eq)]
pub(crate) struct State {
    inline: Inline,
    far: Vec<Man>,
    /// Men who wait under a square, oldest first, and imitators, who are [`Man::NONE`] here.
    pub underworld: Vec<(Cell, Man)>,
}

impl std::ops::Deref for State {
    type Target = Inline;

    #[inline(always)]
    fn deref(&self) -> &Inline {
        &self.inline
    }
}

impl std::ops::DerefMut for State {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Inline {
        &mut self.inline
    }
}

impl Clone for State {
    #[inline(always)]
    fn clone(&self) -> Self {
        let (far, underworld) = match self.far.len() + self.underworld.len() {
            0 => (Vec::new(), Vec::new()),
            _ => (self.far.clone(), self.underworld.clone()),
        };
        Self {
            inline: self.inline,
            far,
            underworld,
        }
    }

    #[inline(always)]
    fn clone_from(&mut self, other: &Self) {
        self.inline = other.inline;
        if other.far.len() + other.underworld.len() + self.underworld.len() > 0 {
            self.far.clone_from(&other.far);
            self.underworld.clone_from(&other.underworld);
        }
    }
}

/// The [words](State::each_word) of a position. Those of up to 14 men need no heap.
pub(crate) struct Packed(SmallVec<[u32; 20]>);

#[inline(always)]
fn mix(sum: u64, word: u32) -> u64 {
    (sum.rotate_left(26) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Hash for Packed {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.iter().copied().fold(0, mix));
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let mut sum = 0;
        self.each_word(|word| sum = mix(sum, word));
        hasher.write_u64(sum);
    }
}

impl Packable for State {
    type Packed = Packed;

    fn pack(&self) -> Packed {
        let mut words = SmallVec::new();
        self.each_word(|word| words.push(word));
        Packed(words)
    }

    fn is(&self, packed: &Packed) -> bool {
        let (mut words, mut is_same) = (packed.0.iter(), true);
        self.each_word(|word| is_same &= words.next() == Some(&word));
        is_same && words.next().is_none()
    }
}

impl State {
    pub fn empty(area: usize, turn: Colour) -> Self {
        Self {
            inline: Inline {
                near: [Man::NONE; NEAR],
                sides: [0; 2],
                occupied: 0,
                kings: [Cell::NONE; 2],
                memory: [0; Slot::COUNT],
                passage: Passage::NONE,
                turn,
                castling: 0,
                nesting: 0,
            },
            far: vec![Man::NONE; area.saturating_sub(NEAR)],
            underworld: Vec::new(),
        }
    }

    /// Words that tell it from every other position of a search on its board.
    #[inline(always)]
    fn each_word(&self, mut visit: impl FnMut(u32)) {
        let pair = |low: Cell, high: Cell| u32::from(low.0) | u32::from(high.0) << 16;
        let Passage {
            passer,
            passed,
            other,
        } = self.passage;
        let is_blank = self.memory == [0; Slot::COUNT];
        let slots = (self.memory.iter().enumerate()).filter(|(_, word)| **word != 0);
        let used = match is_blank {
            true => 0,
            false => slots.clone().fold(0, |used, (at, _)| used | 1 << at),
        };
        visit(used << 9 | u32::from(self.castling) << 1 | self.turn as u32);
        visit(pair(passer, other));
        visit(pair(passed[0], passed[1]));
        visit(self.occupied as u32);
        visit((self.occupied >> 32) as u32);
        Cell::members(self.occupied).for_each(|cell| visit(self.near[cell.index() % NEAR].0));
        if !is_blank {
            slots.for_each(|(_, &word)| visit(word));
        }
        self.far.iter().for_each(|man| visit(man.0));
        for &(cell, man) in &self.underworld {
            visit(cell.0.into());
            visit(man.0);
        }
    }

    /// How many times its own size a packed position may take, with so many men in the underworld.
    pub fn packed_bulk(&self, hidden: usize) -> usize {
        let words = 5 + Slot::COUNT + NEAR + self.far.len() + 2 * hidden;
        1 + (size_of::<u32>() * words).div_ceil(size_of::<Packed>())
    }

    /// The near squares with a man or a hole.
    #[inline(always)]
    pub fn occupied(&self) -> u64 {
        self.occupied
    }

    #[inline(always)]
    pub fn near_men(&self, side: Colour) -> u64 {
        self.sides[side as usize]
    }

    /// Whether a neutral man stands on a near square.
    #[inline(always)]
    pub fn has_neutrals(&self) -> bool {
        self.sides[0] & self.sides[1] != 0
    }

    /// The game has so many `kinds`.
    pub fn census(&self, word: usize, kinds: usize) -> Census {
        let mut census = Census::default();
        if word > 0 {
            let men = self.far.iter().skip(64 * word - NEAR).take(64).enumerate();
            for (at, man) in men.filter(|(_, man)| man.is_man()) {
                census.add(at, man.owner(), man.kind().index());
            }
            return census;
        }
        let mut sets = [0; Kind::COUNT];
        for cell in Cell::members(self.sides[0] | self.sides[1]) {
            sets[self.near[cell.index() % NEAR].kind().index()] |= cell.bit();
        }
        census.sides = self.sides;
        (0..kinds).for_each(|kind| census.name(sets[kind], kind));
        census
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> Man {
        match self.near.get(cell.index()) {
            Some(&man) => man,
            None => self.far[cell.index() - NEAR],
        }
    }

    #[inline(always)]
    pub fn is_empty(&self, cell: Cell) -> bool {
        self.at(cell).is_none()
    }

    /// Where the royal man of a side stands.
    #[inline(always)]
    pub fn king(&self, side: Colour) -> Option<Cell> {
        self.kings[side as usize].get()
    }

    /// Empties a square, and gives what stood there.
    #[inline(always)]
    pub fn take(&mut self, cell: Cell) -> Man {
        let man = match self.inline.near.get_mut(cell.index()) {
            Some(man) => {
                self.inline.sides = self.inline.sides.map(|side| side & !(1 << cell.0));
                self.inline.occupied &= !(1 << cell.0);
                std::mem::take(man)
            }
            None => std::mem::take(&mut self.far[cell.index() - NEAR]),
        };
        if man.is_royal() {
            self.kings = (self.kings).map(|king| if king == cell { Cell::NONE } else { king });
        }
        man
    }

    /// Puts a man on a square, in place of whoever stands there.
    #[inline(always)]
    pub fn put(&mut self, cell: Cell, man: Man) {
        if self.at(cell).is_man() {
            self.take(cell);
        }
        match self.inline.near.get_mut(cell.index()) {
            Some(place) => {
                *place = man;
                self.inline.occupied &= !(1 << cell.0);
                self.inline.occupied |= u64::from(!man.is_none()) << cell.0;
                for side in Colour::BOTH {
                    self.inline.sides[side as usize] |= u64::from(man.is_of(side)) << cell.0;
                }
            }
            None => self.far[cell.index() - NEAR] = man,
        }
        if man.is_royal() {
            for side in Colour::BOTH.into_iter().filter(|&side| man.is_of(side)) {
                self.kings[side as usize] = cell;
            }
        }
    }

    /// A copy in which a man stands elsewhere.
    pub fn with_man_moved(&self, from: Cell, to: Cell) -> Self {
        let mut state = self.clone();
        let man = state.take(from);
        state.put(to, man);
        state
    }

    /// The men of a side, neutral ones included, in the order of their squares.
    #[inline(always)]
    pub fn men(&self, side: Colour) -> Men<'_> {
        Men::new(self, self.sides[side as usize], 1 << side as u32)
    }

    #[inline(always)]
    pub fn all_men(&self) -> Men<'_> {
        Men::new(self, self.sides[0] | self.sides[1], 0b11)
    }

    /// At least the men on a set of [bits](Cell::bit).
    #[inline(always)]
    pub fn men_among(&self, set: u64) -> Men<'_> {
        Men::new(self, (self.sides[0] | self.sides[1]) & set, 0b11)
    }

    pub fn imitators(&self) -> impl Iterator<Item = Cell> + Clone {
        (self.underworld.iter()).filter_map(|(cell, man)| man.is_none().then_some(*cell))
    }

    #[inline(always)]
    pub fn recall(&self, slot: Slot) -> u32 {
        self.memory[slot.0]
    }

    #[inline(always)]
    pub fn remember(&mut self, slot: Slot, word: u32) {
        self.memory[slot.0] = word;
    }

    #[inline]
    pub fn recall_cell(&self, slot: Slot) -> Option<Cell> {
        Cell((self.recall(slot) as u16).wrapping_sub(1)).get()
    }

    #[inline]
    pub fn remember_cell(&mut self, slot: Slot, cell: Cell) {
        self.remember(slot, cell.0.wrapping_add(1).into());
    }

    /// Hands the move to the other side.
    #[inline(always)]
    pub fn pass(&mut self) {
        self.turn = !self.turn;
        self.passage = Passage::NONE;
    }

    #[inline(always)]
    pub fn forget_last_move(&mut self) {
        self.memory[..Slot::FIRST_LASTING].fill(0);
    }
}

pub(crate) struct Men<'a> {
    state: &'a State,
    near: u64,
    next_far: usize,
    sides: u32,
}

impl<'a> Men<'a> {
    #[inline(always)]
    fn new(state: &'a State, near: u64, sides: u32) -> Self {
        Self {
            state,
            near,
            next_far: 0,
            sides,
        }
    }
}

impl Iterator for Men<'_> {
    type Item = (Cell, Man);

    #[inline(always)]
    fn next(&mut self) -> Option<(Cell, Man)> {
        if self.near != 0 {
            let index = self.near.trailing_zeros() as usize % NEAR;
            self.near &= self.near - 1;
            return Some((Cell(index as u16), self.state.near[index]));
        }
        while let Some(&man) = self.state.far.get(self.next_far) {
            self.next_far += 1;
            if man.0 & self.sides != 0 {
                return Some((Cell((NEAR + self.next_far - 1) as u16), man));
            }
        }
        None
    }
}
