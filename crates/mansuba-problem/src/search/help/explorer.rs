//! One thread's search for the lines of one length.

use super::{Help, Line, Solutions};
use crate::engine::Step;
use crate::model::stipulation::Goal;
use crate::search::journal::Stopwatch;
use crate::search::plans::{Guide, Plans};
use crate::search::{Adviser, Finding, Key, Schedule};
use mansuba_core::Colour;
use std::borrow::Cow;
use std::sync::OnceLock;

/// Shorter searches are not worth handing to another thread, timing, or asking a table about.
const LONG_TURNS: usize = 4;
/// About what a move of a solution takes as text, in `solutions`, and for replay.
const BYTES_PER_MOVE: usize = 40;

pub(super) struct Explorer<'a, E: Adviser> {
    help: &'a Help<'a, E>,
    start: &'a E::State,
    schedule: &'a Schedule,
    plans: Option<&'a Plans>,
    enough: usize,
    path: Line<E::Move>,
    found: Solutions<E::Move>,
    spare_guides: Vec<Guide>,
    spare_steps: Vec<Vec<Step<E>>>,
}

impl<'a, E: Adviser> Explorer<'a, E> {
    pub fn new(
        help: &'a Help<'a, E>,
        start: &'a E::State,
        schedule: &'a Schedule,
        enough: usize,
    ) -> Self {
        let (path, found, spare_guides, spare_steps) = Default::default();
        Self {
            help,
            start,
            schedule,
            plans: None,
            enough,
            path,
            found,
            spare_guides,
            spare_steps,
        }
    }

    pub fn guided_by(self, plans: Option<&'a Plans>) -> Self {
        Self { plans, ..self }
    }

    /// The solutions of a schedule of one turn or none.
    pub fn finish_at_once(mut self) -> Solutions<E::Move> {
        self.finish(self.start);
        self.found
    }

    /// The fewest half moves to the goal, if a table holds the position.
    pub fn distance(&self, state: &E::State) -> Option<Option<u32>> {
        (self.help.oracle?).plies(self.help.engine, state, *self.schedule.turns.last()?)
    }

    /// The solutions that begin with a legal move.
    pub fn beginning_with(&self, guide: &Guide, (played, next): &Step<E>) -> Solutions<E::Move> {
        let side = self.help.engine.turn(self.start);
        (self.going_on(*played, next)).map_or_else(Vec::new, |next| {
            self.branch(side, guide, &(*played, next.into_owned()))
        })
    }

    /// Follows one move with an explorer of its own, as another thread can.
    fn branch(&self, side: Colour, guide: &Guide, (played, next): &Step<E>) -> Solutions<E::Move> {
        let mut explorer = Explorer {
            path: self.path.clone(),
            found: Vec::new(),
            spare_guides: Vec::new(),
            spare_steps: Vec::new(),
            ..*self
        };
        explorer.follow(side, guide, *played, next);
        explorer.found
    }

    fn is_done(&self) -> bool {
        self.found.len() >= self.enough || self.help.control.is_stopped()
    }

    /// The position for the next turn after a legal move, if a line may go on from it.
    #[inline]
    fn going_on<'s>(&self, played: E::Move, next: &'s E::State) -> Option<Cow<'s, E::State>> {
        let (engine, ply) = (self.help.engine, self.path.len());
        let moves_again = self.schedule.turns[ply + 1] != engine.turn(next);
        let is_barred = moves_again && engine.is_check(next, engine.turn(next))
            || self.schedule.may_end_after(ply) && self.is_over(played, next, moves_again);
        (!is_barred).then(|| match moves_again {
            true => Cow::Owned(engine.passing(next)),
            false => Cow::Borrowed(next),
        })
    }

    /// The key of a position at some ply. The last turn is tried sooner than it is looked up.
    #[inline]
    fn key<'s>(&self, state: &'s E::State, ply: usize) -> Option<Key<'s, E::State>> {
        (ply + 1 < self.schedule.turns.len() || self.schedule.forced)
            .then(|| Key::new(state, self.schedule.tag(ply)))
    }

    /// Searches the position that [`going_on`](Self::going_on) gave for a move.
    #[inline]
    fn follow(&mut self, side: Colour, guide: &Guide, played: E::Move, next: &E::State) {
        let key = self.key(next, self.path.len() + 1);
        if key.is_some_and(|key| self.help.table.get(&key).is_some()) {
            return;
        }
        self.path.push((side, played));
        if let Some((plans, journey)) = self.plans.zip(self.help.engine.journey(played)) {
            let mut narrower = self.spare_guides.pop().unwrap_or_default();
            if plans.follow(guide, side, journey, &mut narrower) {
                self.explore(next, &narrower);
            }
            self.spare_guides.push(narrower);
        } else {
            self.explore(next, guide);
        }
        self.path.pop();
    }

    /// Whether a move has already ended the play, so that a longer line cannot go on from it.
    #[inline]
    fn is_over(&self, played: E::Move, next: &E::State, moves_again: bool) -> bool {
        let Help { engine, goal, .. } = *self.help;
        match goal {
            // Where the sides take turns, no line goes on from a forced end anyway.
            Goal::Mate | Goal::Stalemate if !(moves_again && self.schedule.forced) => false,
            _ if self.schedule.forced => engine.is_forced_to_reach(goal, next),
            _ => engine.reaches(goal, played, next),
        }
    }

    fn explore(&mut self, state: &E::State, guide: &Guide) {
        let (scope, ply) = (self.help.scope, self.path.len());
        let turns = self.schedule.turns.len() - ply;
        let Some(key) = self.key(state, ply) else {
            return self.finish(state);
        };
        let found_before = self.found.len();
        let stopwatch = Stopwatch::start(scope.filter(|_| turns >= LONG_TURNS));
        let is_too_far = |plies: Option<u32>| plies.is_none_or(|plies| plies as usize > turns);
        if turns == 1 {
            self.finish(state);
        } else if self.key(state, ply + 1).is_none() {
            self.follow_at_once(state, guide);
        } else if turns < LONG_TURNS || !self.distance(state).is_some_and(is_too_far) {
            self.expand(state, guide, turns >= LONG_TURNS);
        }
        if self.found.len() == found_before && !self.is_done() {
            self.help.note_dead_end(&key, turns);
            if let Some(scope) = stopwatch.if_worth_noting(ply) {
                scope.note(
                    state,
                    self.schedule.tag(0),
                    Finding::failing(0),
                    &self.places(),
                );
            }
        }
    }

    /// The moves so far, each by its place among those of its position.
    fn places(&self) -> Vec<u16> {
        let (engine, mut state) = (self.help.engine, self.start.clone());
        let place = |&(side, played): &(Colour, E::Move)| {
            let mut steps = engine.successors(&self.help.with_turn(state.clone(), side));
            let place = steps
                .iter()
                .position(|(own, _)| *own == played)
                .expect("the move was legal");
            state = steps.swap_remove(place).1;
            place as u16
        };
        self.path.iter().map(place).collect()
    }

    /// Follows the second last moves as they are made, since no lookup waits for them.
    fn follow_at_once(&mut self, state: &E::State, guide: &Guide) {
        let Help { engine, goal, .. } = *self.help;
        let (side, plans) = (engine.turn(state), self.plans);
        let is_helper = self.schedule.turns.last() != Some(&side);
        let mut visit = |played, next: &E::State| {
            if let Some(next) = self.going_on(played, next) {
                self.follow(side, guide, played, &next);
            }
            self.is_done()
        };
        match plans.and_then(|plans| plans.targets(guide, side)) {
            Some(targets) => engine.moves_to(state, &targets, &mut visit),
            None if is_helper => engine.helping_candidates(state, goal, &mut visit),
            None => engine.moves(state, &mut visit),
        };
    }

    /// Follows every move. If the search `is_long`, idle threads take a share of them.
    fn expand(&mut self, state: &E::State, guide: &Guide, is_long: bool) {
        let Help {
            engine, control, ..
        } = *self.help;
        let (side, mut steps) = (
            engine.turn(state),
            self.spare_steps.pop().unwrap_or_default(),
        );
        let mut visit = |played, next: &E::State| {
            steps.extend(
                self.going_on(played, next)
                    .map(|next| (played, next.into_owned())),
            );
            control.is_stopped()
        };
        match self.plans.and_then(|plans| plans.targets(guide, side)) {
            Some(targets) => engine.moves_to(state, &targets, &mut visit),
            None => engine.moves(state, &mut visit),
        };
        let keys = steps
            .iter()
            .map(|(_, next)| self.key(next, self.path.len() + 1));
        keys.flatten()
            .for_each(|key| self.help.table.prefetch(&key));
        for (at, (played, next)) in steps.iter().enumerate() {
            if self.is_done() {
                break;
            }
            if is_long && self.enough == usize::MAX && control.has_idle_threads() {
                self.share(side, guide, &steps[at..]);
                break;
            }
            self.follow(side, guide, *played, next);
        }
        steps.clear();
        self.spare_steps.push(steps);
    }

    fn share(&mut self, side: Colour, guide: &Guide, steps: &[Step<E>]) {
        let found: Vec<_> = steps.iter().map(|_| OnceLock::new()).collect();
        self.help.control.any(steps.len(), &|index| {
            found[index].get_or_init(|| self.branch(side, guide, &steps[index]));
            false
        });
        (self.found).extend(found.into_iter().filter_map(OnceLock::into_inner).flatten());
    }

    /// Tries the last turn; or, if the schedule has none, the forced move alone.
    fn finish(&mut self, state: &E::State) {
        let Help { engine, goal, .. } = *self.help;
        let side = engine.turn(state);
        if self.schedule.turns.is_empty() {
            if engine.is_forced_to_reach(goal, state) {
                self.record_forced(state);
            }
        } else if self.schedule.forced {
            engine.forcing_candidates(state, goal, &mut |played, next| {
                if engine.is_forced_to_reach(goal, next) {
                    self.path.push((side, played));
                    self.record_forced(next);
                    self.path.pop();
                }
                self.is_done()
            });
        } else {
            engine.goal_moves(state, goal, &mut |played| {
                self.found.push(vec![self.line_with(side, played)]);
                self.is_done()
            });
        }
    }

    fn record_forced(&mut self, state: &E::State) {
        let replies = self.help.engine.successors(state).into_iter();
        let lines = replies
            .map(|(reply, _)| self.line_with(self.help.engine.turn(state), reply))
            .collect();
        self.found.push(lines);
    }

    fn line_with(&self, side: Colour, last: E::Move) -> Line<E::Move> {
        self.help
            .control
            .spend(BYTES_PER_MOVE * (self.path.len() + 2));
        self.path.iter().copied().chain([(side, last)]).collect()
    }
}
