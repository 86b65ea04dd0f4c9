//! Moves between two squares, and the ways in which a line looks them up.

use super::lanes::{Lanes, LineSets};
use mansuba_core::geometry::{SquareIndex, SquareSet};

/// One move between two squares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Jump {
    /// The squares that must be empty.
    pub gates: Lanes,
    pub from: SquareIndex,
    pub to: SquareIndex,
    /// The square that must be full.
    pub hurdle: Option<SquareIndex>,
    /// Where the man may then be taken en passant.
    pub passed: Option<SquareIndex>,
}

impl Jump {
    /// Those of `lanes` in which the way is as the jump needs it, for another man than the lane
    /// man. `occupied` has all men but him, and `solid` is every square, or none without him.
    #[inline(always)]
    pub fn allowed<S: LineSets>(&self, lanes: S, occupied: S, solid: S) -> S {
        let gates = S::all(self.gates);
        let lanes = lanes.minus(gates.and(solid)).unless(gates.and(occupied));
        let Some(hurdle) = self.hurdle else {
            return lanes;
        };
        let hurdle = S::all(Lanes::of(hurdle));
        lanes.minus(lanes.minus(hurdle.and(solid)).unless(hurdle.and(occupied)))
    }
}

/// The jumps of a man, by either of their ends.
pub(super) struct Jumps {
    /// By their first square, and then by their last.
    all: Vec<Jump>,
    /// Where those of each pair of squares begin.
    starts: Vec<u32>,
    area: usize,
    leaving: Vec<Vec<Fan>>,
    arriving: Vec<Vec<Fan>>,
}

/// Jumps that share one end and their hurdle, and differ in the other end.
struct Fan {
    hurdle: Lanes,
    ends: Lanes,
    gates: Lanes,
    /// For each of the gates, its place in `cut_off`: the ends that a man there blocks.
    places: [u8; Lanes::CAPACITY],
    cut_off: Vec<Lanes>,
}

impl Fan {
    fn add(fans: &mut Vec<Self>, jump: &Jump, end: SquareIndex) {
        let hurdle = Lanes::gather(jump.hurdle);
        let has_room = |fan: &Self| fan.hurdle == hurdle && !fan.ends.has(end);
        let place = fans.iter().position(has_room).unwrap_or_else(|| {
            fans.push(Self {
                hurdle,
                ends: 0,
                gates: 0,
                places: [0; _],
                cut_off: Vec::new(),
            });
            fans.len() - 1
        });
        let fan = &mut fans[place];
        for gate in jump.gates.squares() {
            if !fan.gates.has(gate) {
                fan.places[gate.index()] = fan.cut_off.len() as u8;
                fan.cut_off.push(0);
            }
            fan.cut_off[usize::from(fan.places[gate.index()])] |= Lanes::of(end);
        }
        fan.gates |= jump.gates;
        fan.ends |= Lanes::of(end);
    }

    #[inline]
    fn open_ends(fans: &[Self], occupied: Lanes) -> Lanes {
        let mut open = 0;
        for fan in fans.iter().filter(|fan| fan.hurdle & !occupied == 0) {
            let blockers = (fan.gates & occupied).squares();
            let cut_off = blockers.map(|at| fan.cut_off[usize::from(fan.places[at.index()])]);
            open |= fan.ends & !Lanes::union(cut_off);
        }
        open
    }
}

impl Jumps {
    pub fn new(area: usize, jumps: impl IntoIterator<Item = Jump>) -> Self {
        let fans = || Vec::from_iter((0..area).map(|_| Vec::new()));
        let (mut all, mut leaving, mut arriving) = (Vec::from_iter(jumps), fans(), fans());
        let pair = |jump: &Jump| jump.from.index() * area + jump.to.index();
        all.sort_by_key(pair);
        let mut starts = vec![0; area * area + 1];
        for jump in &all {
            starts[pair(jump) + 1] += 1;
            Fan::add(&mut leaving[jump.from.index()], jump, jump.to);
            Fan::add(&mut arriving[jump.to.index()], jump, jump.from);
        }
        (1..starts.len()).for_each(|pair| starts[pair] += starts[pair - 1]);
        Self {
            all,
            starts,
            area,
            leaving,
            arriving,
        }
    }

    pub fn all(&self) -> &[Jump] {
        &self.all
    }

    #[inline(always)]
    fn of_pairs(&self, first: usize, count: usize) -> &[Jump] {
        &self.all[self.starts[first] as usize..self.starts[first + count] as usize]
    }

    #[inline(always)]
    pub fn from(&self, square: SquareIndex) -> &[Jump] {
        self.of_pairs(square.index() * self.area, self.area)
    }

    #[inline(always)]
    pub fn between(&self, from: SquareIndex, to: SquareIndex) -> &[Jump] {
        self.of_pairs(from.index() * self.area + to.index(), 1)
    }

    /// The squares that a man on `from` reaches.
    #[inline(always)]
    pub fn targets(&self, from: SquareIndex, occupied: Lanes) -> Lanes {
        Fan::open_ends(&self.leaving[from.index()], occupied)
    }

    /// The squares from which a man reaches `to`.
    #[inline(always)]
    pub fn origins(&self, to: SquareIndex, occupied: Lanes) -> Lanes {
        Fan::open_ends(&self.arriving[to.index()], occupied)
    }
}
