//! The plain solver's own rules of play.

use super::{Laws, Plies};
use std::collections::BTreeSet;

/// A file and a rank, or a step between two squares.
pub type Point = (i8, i8);

const MAX_MEN: usize = 6;
/// The royal kind.
pub(super) const KING: u8 = 0;

#[derive(Clone, Copy, Debug)]
pub enum Way {
    /// At most so many steps, over empty squares.
    Ride(i8),
    /// One step, unless a man stands on the square that this function gives for the step.
    Lame(fn(Point) -> Point),
    /// At most so many steps, past exactly one man.
    Cannon(i8),
    /// Past exactly one man, to the square behind him.
    Grasshopper,
}

/// A set of steps, as White sees them, that a man makes in one way.
#[derive(Clone, Debug)]
pub struct Leg {
    pub steps: Vec<Point>,
    pub way: Way,
    pub moves: bool,
    pub takes: bool,
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub letter: char,
    /// How the library is told of him.
    pub definition: String,
    pub legs: Vec<Leg>,
    pub is_pawn: bool,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub size: Point,
    /// The king comes first.
    pub kinds: Vec<Kind>,
    /// The kinds of White's men and of Black's, without the kings.
    pub armies: [Vec<u8>; 2],
    pub promotions: Vec<u8>,
    pub promotion_rank: i8,
    pub double_step: bool,
    pub en_passant: bool,
    /// `draw`, `loss` or `win`.
    pub stalemate: &'static str,
    pub baring: bool,
    pub laws: Laws,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Man {
    pub at: Point,
    pub kind: u8,
    pub is_black: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    /// Sorted, so that like men have no order.
    men: [Option<Man>; MAX_MEN],
    pub black_to_move: bool,
    /// The square that a pawn has just passed, and the one he stands on.
    double_step: Option<(Point, Point)>,
    /// By White and by Black, where they are counted.
    pub(super) checks_given: [u8; 2],
}

impl State {
    pub(super) fn men(&self) -> impl Iterator<Item = Man> {
        self.men.into_iter().flatten()
    }

    fn man_at(&self, square: Point) -> Option<Man> {
        self.men().find(|man| man.at == square)
    }

    pub(super) fn king(&self, is_black: bool) -> Option<Point> {
        let is_king = |man: &Man| man.kind == KING && man.is_black == is_black;
        self.men().find(is_king).map(|man| man.at)
    }

    pub(super) fn without(mut self, square: Point) -> Self {
        for place in &mut self.men {
            place.take_if(|man| man.at == square);
        }
        self.men.sort_unstable();
        self
    }

    fn with(mut self, man: Man) -> Self {
        *self.men.iter_mut().find(|place| place.is_none()).unwrap() = Some(man);
        self.men.sort_unstable();
        self
    }

    /// The same men, with the other side to move.
    pub fn passed(self) -> Self {
        Self {
            black_to_move: !self.black_to_move,
            double_step: None,
            ..self
        }
    }

    pub fn follows_double_step(&self) -> bool {
        self.double_step.is_some()
    }
}

pub(super) fn name((file, rank): Point) -> String {
    format!("{}{}", char::from(b'a' + file as u8), rank + 1)
}

fn advanced(from: Point, step: Point, times: i8) -> Point {
    (from.0 + step.0 * times, from.1 + step.1 * times)
}

/// Black plays on the board turned half a circle.
fn turned(step: Point, is_black: bool) -> Point {
    advanced((0, 0), step, if is_black { -1 } else { 1 })
}

impl Game {
    pub(super) fn kind(&self, man: Man) -> &Kind {
        &self.kinds[usize::from(man.kind)]
    }

    fn has(&self, square: Point) -> bool {
        (0..self.size.0).contains(&square.0) && (0..self.size.1).contains(&square.1)
    }

    fn own_rank(&self, man: Man) -> i8 {
        if man.is_black {
            self.size.1 - 1 - man.at.1
        } else {
            man.at.1
        }
    }

    fn promotes(&self, man: Man) -> bool {
        self.kind(man).is_pawn
            && !self.promotions.is_empty()
            && self.own_rank(man) >= self.promotion_rank
    }

    /// Every legal position of the two armies, with either side to move.
    pub fn placements(&self) -> Vec<State> {
        let mut states = vec![
            State::default(),
            State {
                black_to_move: true,
                ..State::default()
            },
        ];
        for (army, is_black) in self.armies.iter().zip([false, true]) {
            for &kind in army.iter().chain(&[KING]) {
                let squares = (0..self.size.0)
                    .flat_map(|file| (0..self.size.1).map(move |rank| (file, rank)));
                let mut men: Vec<_> = squares.map(|at| Man { at, kind, is_black }).collect();
                men.retain(|&man| {
                    !self.kind(man).is_pawn || (self.own_rank(man) > 0 && !self.promotes(man))
                });
                men.retain(|&man| self.laws.admits(man));
                let placed = states.iter().flat_map(|state| {
                    let free = men.iter().filter(|man| state.man_at(man.at).is_none());
                    free.map(|&man| state.with(man))
                });
                states = BTreeSet::from_iter(placed).into_iter().collect();
            }
        }
        states.retain(|state| self.is_legal(state));
        states
    }

    /// Whether the way is open for `times` steps, whoever stands at its end.
    fn is_open(state: &State, from: Point, step: Point, times: i8, way: Way) -> bool {
        let is_full = |square| state.man_at(square).is_some();
        let passed = || {
            (1..times)
                .filter(|&n| is_full(advanced(from, step, n)))
                .count()
        };
        match way {
            Way::Ride(range) => times <= range && passed() == 0,
            Way::Lame(gate) => times == 1 && !is_full(advanced(from, gate(step), 1)),
            Way::Cannon(range) => times <= range && passed() == 1,
            Way::Grasshopper => passed() == 1 && is_full(advanced(from, step, times - 1)),
        }
    }

    /// Calls `visit` with the leg and the step for each square that a man has an open way to.
    fn ways(
        &self,
        state: &State,
        man: Man,
        wanted: impl Fn(Point) -> bool,
        mut visit: impl FnMut(&Leg, Point, Point),
    ) {
        for leg in &self.kind(man).legs {
            for step in leg.steps.iter().map(|&step| turned(step, man.is_black)) {
                for times in (1..).take_while(|&times| self.has(advanced(man.at, step, times))) {
                    let to = advanced(man.at, step, times);
                    if wanted(to)
                        && self.laws.admits(Man { at: to, ..man })
                        && Self::is_open(state, man.at, step, times, leg.way)
                    {
                        visit(leg, step, to);
                    }
                }
            }
        }
    }

    /// The squares of one side's men who could take on `target`.
    pub(super) fn attackers(&self, state: &State, target: Point, is_black: bool) -> Vec<Point> {
        let mut attackers = Vec::new();
        for man in state.men().filter(|man| man.is_black == is_black) {
            let note = |leg: &Leg, _, _| attackers.extend(leg.takes.then_some(man.at));
            self.ways(state, man, |to| to == target, note);
        }
        attackers.dedup();
        attackers
    }

    /// The states after each legal move.
    pub fn successors(&self, state: &State) -> Vec<State> {
        let mover = state.black_to_move;
        let mut successors = Vec::new();
        for man in state.men().filter(|man| man.is_black == mover) {
            let lifted = State {
                black_to_move: !mover,
                double_step: None,
                ..state.without(man.at)
            };
            let is_pawn = self.kind(man).is_pawn;
            self.ways(
                state,
                man,
                |_| true,
                |leg, step, at| {
                    let mut arrive = |board: State, man: Man| {
                        let captures = board.men().count() < lifted.men().count();
                        let kinds = match self.promotes(man) {
                            true => &self.promotions[..],
                            false => &[man.kind],
                        };
                        let placed = kinds.iter().map(|&kind| board.with(Man { kind, ..man }));
                        successors.extend(placed.map(|next| match captures {
                            true => self.blasted(next, at),
                            false => next,
                        }));
                    };
                    let occupant = state.man_at(at);
                    if occupant.map_or(leg.moves, |other| leg.takes && other.is_black != mover) {
                        arrive(lifted.without(at), Man { at, ..man });
                    }
                    if let Some((passed, pawn)) = state.double_step
                        && is_pawn
                        && leg.takes
                        && at == passed
                    {
                        arrive(lifted.without(pawn), Man { at, ..man });
                    }
                    let far = advanced(at, step, 1);
                    let is_clear =
                        occupant.is_none() && self.has(far) && state.man_at(far).is_none();
                    if is_pawn
                        && leg.moves
                        && self.double_step
                        && self.own_rank(man) == 1
                        && is_clear
                    {
                        let double_step = self.en_passant.then_some((at, far));
                        arrive(
                            State {
                                double_step,
                                ..lifted
                            },
                            Man { at: far, ..man },
                        );
                    }
                },
            );
        }
        successors.sort_unstable();
        successors.dedup();
        self.keep_lawful(state, &mut successors);
        successors
    }

    /// Whether the move between two states takes a man or moves a pawn.
    pub fn zeroes(&self, from: &State, to: &State) -> bool {
        let has_left = |man: Man| self.kind(man).is_pawn && to.man_at(man.at) != Some(man);
        from.men().count() != to.men().count() || from.men().any(has_left)
    }

    /// The result, if the game is over.
    pub fn end(&self, state: &State, successors: &[State]) -> Option<Plies> {
        let both_bare = |state: &State| state.men().count() == 2;
        let is_bare = state
            .men()
            .filter(|man| man.is_black == state.black_to_move)
            .count()
            == 1;
        let is_stuck_against_one = successors.is_empty() && state.men().count() == 3;
        if let Some(end) = self.sudden_end(state) {
            Some(end)
        } else if self.baring && both_bare(state) {
            Some(None)
        } else if self.baring
            && is_bare
            && !is_stuck_against_one
            && !successors.iter().any(both_bare)
        {
            Some(Some(0))
        } else if !successors.is_empty() {
            None
        } else if self.stalemate == "loss" || self.is_in_check(state, state.black_to_move) {
            Some(Some(0))
        } else {
            Some((self.stalemate == "win").then_some(1))
        }
    }

    pub fn letters(&self, kinds: &[u8]) -> String {
        kinds
            .iter()
            .map(|&kind| self.kinds[usize::from(kind)].letter)
            .collect()
    }

    pub fn fen(&self, state: &State) -> String {
        let row = |rank| {
            let (mut row, mut gap) = (String::new(), 0);
            for file in 0..=self.size.0 {
                let man = state.man_at((file, rank));
                if gap > 0 && (man.is_some() || file == self.size.0) {
                    row += &std::mem::take(&mut gap).to_string();
                }
                match man {
                    Some(man) if man.is_black => {
                        row.push(self.kind(man).letter.to_ascii_lowercase())
                    }
                    Some(man) => row.push(self.kind(man).letter),
                    None => gap += 1,
                }
            }
            row
        };
        let rows: Vec<_> = (0..self.size.1).rev().map(row).collect();
        let passing = state
            .double_step
            .map_or("-".into(), |(passed, pawn)| name(passed) + &name(pawn));
        let turn = if state.black_to_move { 'b' } else { 'w' };
        let checks = match (self.laws.checks, state.checks_given) {
            (0, _) => String::new(),
            (all, [white, black]) => format!(" {}+{}", all - white, all - black),
        };
        format!("{} {turn} - {passing}{checks}", rows.join("/"))
    }
}
