//! The engines, which generate and play moves, and all that a search needs of one.

pub(crate) mod describe;
pub(crate) mod fast;
pub(crate) mod general;

use crate::model::stipulation::Goal;
use mansuba_core::Colour;
use std::hash::Hash;

/// A move, and the position after it.
pub(crate) type Step<E> = (<E as Engine>::Move, <E as Engine>::State);

/// Is handed moves, each with the position after it, and returns true to stop them.
pub(crate) type Visitor<'a, E> =
    &'a mut dyn FnMut(<E as Engine>::Move, &<E as Engine>::State) -> bool;

/// A position that the hash table can hold.
pub(crate) trait Packable: Hash {
    /// All of the position in few bytes. It has the same hash.
    type Packed: Hash + Send + Sync;

    fn pack(&self) -> Self::Packed;

    fn is(&self, packed: &Self::Packed) -> bool;
}

/// The rules of one problem. A method that takes a visitor tells whether the visitor stopped it.
///
/// An engine may override the provided methods with quicker ones that give the same answers.
pub(crate) trait Engine: Sized + Sync {
    /// A position. It is its own key in the hash table, so equal states must have equal futures.
    type State: Clone + Eq + Packable + Send + Sync;
    type Move: Copy + Eq + Send + Sync;

    fn turn(&self, state: &Self::State) -> Colour;

    /// The same men with the other side to move.
    fn passing(&self, state: &Self::State) -> Self::State;

    /// Visits every legal move, always in the same order.
    fn moves(&self, state: &Self::State, visit: Visitor<'_, Self>) -> bool;

    /// How many times its own size a packed state may take, with what it holds on the heap.
    fn bulk(&self) -> usize {
        1
    }

    /// Whether the king of `side` is in check.
    fn is_check(&self, state: &Self::State, side: Colour) -> bool;

    /// Whether a legal move, which led to `next`, reaches the goal.
    fn reaches(&self, goal: Goal, played: Self::Move, next: &Self::State) -> bool;

    fn successors(&self, state: &Self::State) -> Vec<Step<Self>> {
        let mut successors = Vec::with_capacity(48);
        self.moves(state, &mut |played, next| {
            successors.push((played, next.clone()));
            false
        });
        successors
    }

    /// The same with no short cut, for the search that checks the others.
    #[cfg(feature = "test-hooks")]
    fn successors_plainly(&self, state: &Self::State) -> Vec<Step<Self>> {
        self.successors(state)
    }

    fn can_move(&self, state: &Self::State) -> bool {
        self.moves(state, &mut |_, _| true)
    }

    /// Visits the moves that reach the goal.
    fn goal_moves(
        &self,
        state: &Self::State,
        goal: Goal,
        visit: &mut dyn FnMut(Self::Move) -> bool,
    ) -> bool {
        self.moves(state, &mut |played, next| {
            self.reaches(goal, played, next) && visit(played)
        })
    }

    fn can_reach(&self, goal: Goal, state: &Self::State) -> bool {
        self.goal_moves(state, goal, &mut |_| true)
    }

    /// Visits every legal move in any order; or no move, if none reaches the goal.
    fn replies(&self, state: &Self::State, _goal: Goal, visit: Visitor<'_, Self>) -> bool {
        self.moves(state, visit)
    }

    /// Whether the side to move has a move, and none but those that reach the goal.
    fn is_forced_to_reach(&self, goal: Goal, state: &Self::State) -> bool {
        let mut can_move = false;
        let escapes = self.replies(state, goal, &mut |reply, next| {
            can_move = true;
            !self.reaches(goal, reply, next)
        });
        can_move && !escapes
    }
}
