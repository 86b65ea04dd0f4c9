//! Positions and moves as the searches hold them: small, copied rather than undone.

use super::processor::has_bit_instructions;
use crate::engine::Packable;
use crate::engine::describe::Census;
use mansuba_core::Colour;
use mansuba_core::geometry::{SquareIndex, SquareSet, Words};
use std::hash::{Hash, Hasher};

/// How much a position must be able to hold. The searches are compiled once for each layout.
pub(crate) trait Layout: Copy + Eq + Send + Sync + 'static {
    type Set: SquareSet;
    /// Plane `n` holds the men whose [`KindId`] has bit `n` set.
    type Planes: Copy + Eq + Send + Sync + AsRef<[Self::Set]> + AsMut<[Self::Set]>;
    const NO_PLANES: Self::Planes;
    const KINDS: usize;
    /// Whether there may be conditions, neutral men, or kinds beyond the orthodox six.
    const FAIRY: bool;
    const NEEDS_BIT_INSTRUCTIONS: bool = Self::Set::CAPACITY == u64::CAPACITY;

    /// Whether it holds a board with so many kinds of men, on this processor.
    fn holds(area: usize, kinds: usize) -> bool {
        area <= Self::Set::CAPACITY
            && kinds <= Self::KINDS
            && (!Self::NEEDS_BIT_INSTRUCTIONS || has_bit_instructions())
    }
}

macro_rules! layout {
    ($(#[$doc:meta])* $name:ident: $set:ty, $planes:literal planes, fairy: $fairy:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) struct $name;

        impl Layout for $name {
            type Set = $set;
            type Planes = [$set; $planes];
            const NO_PLANES: Self::Planes = [<$set>::EMPTY; $planes];
            const KINDS: usize = 1 << $planes;
            const FAIRY: bool = $fairy;
        }
    };
}

layout!(
    /// Orthodox men and rules, on up to 64 squares.
    Orthodox: u64, 3 planes, fairy: false
);
layout!(
    /// Any rules on up to 64 squares.
    Fairy: u64, 4 planes, fairy: true
);
layout!(
    /// Any rules on up to 128 squares.
    Medium: u128, 4 planes, fairy: true
);
layout!(
    /// Any rules on any board.
    Large: Words<11, false>, 5 planes, fairy: true
);

/// A kind of man, by its place in the engine's list. The orthodox six come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KindId(pub u8);

impl KindId {
    pub const KING: KindId = KindId(0);
    pub const BISHOP: KindId = KindId(1);
    pub const ROOK: KindId = KindId(2);
    pub const QUEEN: KindId = KindId(3);
    pub const KNIGHT: KindId = KindId(4);
    pub const PAWN: KindId = KindId(5);
    /// The English codes of the kinds above, in their order.
    pub const ORTHODOX: [&str; 6] = ["K", "B", "R", "Q", "S", "P"];

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn is_fairy(self) -> bool {
        self.index() >= Self::ORTHODOX.len()
    }
}

/// The side that a man belongs to; `None` for a neutral man, who belongs to both.
pub(crate) type Owner = Option<Colour>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Special {
    None,
    EnPassant,
    Castling,
}

/// A move, with every choice that its player has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub from: SquareIndex,
    pub to: SquareIndex,
    /// Where the captured man stands, or [`SquareIndex::NONE`].
    pub victim: SquareIndex,
    pub kind: KindId,
    /// What the man is on arrival: `kind`, unless he promotes.
    pub becomes: KindId,
    /// What the victim promotes to, if he is reborn on his last rank.
    pub victim_becomes: Option<KindId>,
    pub special: Special,
}

impl Move {
    #[inline(always)]
    pub fn new(kind: KindId, from: SquareIndex, to: SquareIndex, victim: SquareIndex) -> Self {
        Self {
            from,
            to,
            victim,
            kind,
            becomes: kind,
            victim_becomes: None,
            special: Special::None,
        }
    }

    #[inline(always)]
    pub fn is_capture(self) -> bool {
        self.victim != SquareIndex::NONE
    }
}

/// A position. It is its own key in the hash table, so equal states must have equal futures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct State<L: Layout> {
    /// A neutral man is in both sets.
    sides: [L::Set; 2],
    planes: L::Planes,
    pub turn: Colour,
    /// A bit for each king and rook that may still castle.
    pub castling: u8,
    /// The square that a pawn has just passed, if he can be taken there; else [`SquareIndex::NONE`].
    pub passed: SquareIndex,
    /// Where that pawn stands.
    pub passer: SquareIndex,
}

impl<L: Layout> Packable for State<L> {
    type Packed = Self;

    #[inline]
    fn pack(&self) -> Self {
        *self
    }

    #[inline]
    fn is(&self, packed: &Self) -> bool {
        self == packed
    }
}

impl<L: Layout> State<L> {
    #[inline]
    pub fn census(&self, word: usize) -> Census {
        let word = |set: L::Set| set.words().nth(word).unwrap_or(0);
        let plane = |at| self.planes.as_ref().get(at).copied().map_or(0, word);
        Census {
            sides: self.sides.map(word),
            planes: std::array::from_fn(plane),
        }
    }

    pub fn empty(turn: Colour) -> Self {
        Self {
            sides: [L::Set::EMPTY; 2],
            planes: L::NO_PLANES,
            turn,
            castling: 0,
            passed: SquareIndex::NONE,
            passer: SquareIndex::NONE,
        }
    }

    #[inline(always)]
    pub fn side(&self, colour: Colour) -> L::Set {
        self.sides[colour as usize]
    }

    #[inline(always)]
    pub fn occupied(&self) -> L::Set {
        self.sides[0] | self.sides[1]
    }

    #[inline(always)]
    pub fn men(&self, colour: Colour, kind: KindId) -> L::Set {
        let mut men = self.side(colour);
        for (bit, &plane) in self.planes.as_ref().iter().enumerate() {
            men &= plane ^ L::Set::FULL.when(kind.0 >> bit & 1 == 0);
        }
        men
    }

    /// The orthodox men who ride along ranks and files, and those who ride along diagonals.
    #[inline(always)]
    pub fn riders(&self, colour: Colour) -> [L::Set; 2] {
        let queens = self.men(colour, KindId::QUEEN);
        [
            self.men(colour, KindId::ROOK) | queens,
            self.men(colour, KindId::BISHOP) | queens,
        ]
    }

    /// The king's square, or the empty row of every table if there is no king.
    #[inline(always)]
    pub fn king(&self, colour: Colour) -> SquareIndex {
        self.men(colour, KindId::KING).first()
    }

    #[inline(always)]
    pub fn kind_at(&self, square: SquareIndex) -> KindId {
        let planes = self.planes.as_ref().iter().enumerate();
        KindId(planes.fold(0, |kind, (bit, plane)| {
            kind | u8::from(plane.has(square)) << bit
        }))
    }

    pub fn owner_at(&self, square: SquareIndex) -> Owner {
        match self.sides.map(|side| side.has(square)) {
            [true, false] => Some(Colour::White),
            [false, true] => Some(Colour::Black),
            _ => None,
        }
    }

    /// Puts a man on a square, in place of whoever stands there.
    pub fn put(&mut self, square: SquareIndex, kind: KindId, owner: Owner) {
        let square = L::Set::of(square);
        self.clear(square);
        for (side, colour) in self.sides.iter_mut().zip(Colour::BOTH) {
            *side |= square.when(owner != Some(!colour));
        }
        for (bit, plane) in self.planes.as_mut().iter_mut().enumerate() {
            *plane |= square.when(kind.0 >> bit & 1 == 1);
        }
    }

    #[inline(always)]
    pub fn clear(&mut self, squares: L::Set) {
        self.update_sets(|set| set & !squares);
    }

    /// Moves a man to a square that is empty, or his own.
    #[inline(always)]
    pub fn relocate(&mut self, from: SquareIndex, to: SquareIndex) {
        let (from, to) = (L::Set::of(from), L::Set::of(to));
        self.update_sets(|set| set ^ (from ^ to).when((set & from).any()));
    }

    #[inline(always)]
    fn update_sets(&mut self, update: impl Fn(L::Set) -> L::Set) {
        for side in &mut self.sides {
            *side = update(*side);
        }
        for plane in self.planes.as_mut() {
            *plane = update(*plane);
        }
    }

    /// The same men with the other side to move.
    #[inline(always)]
    pub fn passing(&self) -> Self {
        Self {
            turn: !self.turn,
            passed: SquareIndex::NONE,
            passer: SquareIndex::NONE,
            ..*self
        }
    }
}

impl<L: Layout> Hash for State<L> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for set in self.sides.iter().chain(self.planes.as_ref()) {
            set.words().for_each(|word| hasher.write_u64(word));
        }
    }
}
