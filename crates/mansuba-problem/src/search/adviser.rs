//! What an engine may know beyond the rules: which moves can matter, and which to try first.
//!
//! Every method has a default that knows nothing, and no answer depends on which is used.

use super::plans::{Journey, Plans};
use super::{Control, Schedule};
use crate::engine::Visitor;
use crate::engine::describe::Describe;
use crate::model::stipulation::Goal;
use crate::model::task::Task;
use mansuba_core::{Colour, Position, Rules};

pub(crate) trait Adviser: Describe {
    /// Visits legal moves: at least those after which the other side is forced to reach the goal.
    fn forcing_candidates(
        &self,
        state: &Self::State,
        _goal: Goal,
        visit: Visitor<'_, Self>,
    ) -> bool {
        self.moves(state, visit)
    }

    /// Visits legal moves: at least those after which the other side can reach the goal.
    fn helping_candidates(
        &self,
        state: &Self::State,
        _goal: Goal,
        visit: Visitor<'_, Self>,
    ) -> bool {
        self.moves(state, visit)
    }

    /// Visits legal moves: at least those that win in two, by mate or by selfmate.
    /// `hints` are defences that have held elsewhere.
    fn second_last_candidates(
        &self,
        state: &Self::State,
        _is_selfmate: bool,
        _hints: &[Option<Self::Move>],
        visit: Visitor<'_, Self>,
    ) -> bool {
        self.moves(state, visit)
    }

    /// The position after a move from another position, if that is quickly seen to be legal here.
    fn repeat(&self, _state: &Self::State, _played: Self::Move) -> Option<Self::State> {
        None
    }

    /// Whether a condition leaves one side hardly any choice.
    fn is_narrow(&self) -> bool {
        false
    }

    /// A number that like moves share, under which their record is kept.
    fn slot(&self, _played: Self::Move) -> usize {
        0
    }

    fn is_capture(&self, _played: Self::Move) -> bool {
        false
    }

    /// About how many moves the side to move has.
    fn mobility(&self, state: &Self::State) -> usize {
        self.successors(state).len()
    }

    /// About how many squares the king of the side not to move has.
    fn flights(&self, _state: &Self::State) -> usize {
        0
    }

    /// The final positions within reach of help play, where they can be drawn up.
    fn plans(&self, _start: &Self::State, _: &Schedule, _: Goal, _: &Control<'_>) -> Option<Plans> {
        None
    }

    /// Visits legal moves: at least those that lead from each square to one of its `targets`.
    fn moves_to(
        &self,
        state: &Self::State,
        _targets: &[u64; 64],
        visit: Visitor<'_, Self>,
    ) -> bool {
        self.moves(state, visit)
    }

    /// A move as plans see it. It is asked only of an engine that has made some.
    fn journey(&self, _played: Self::Move) -> Option<Journey> {
        None
    }

    /// The rules of endgame tables that hold this play, if there can be any.
    fn table_rules(&self, _task: &Task) -> Option<Rules> {
        None
    }

    /// A number that positions with the same men share, if they are few enough for a table.
    fn table_material(&self, _state: &Self::State) -> Option<u64> {
        None
    }

    /// The position under those rules, unless it has a right that tables lack. `white` is the side
    /// that plays White there.
    fn table_position(
        &self,
        _rules: &Rules,
        _state: &Self::State,
        _white: Colour,
    ) -> Option<Position> {
        None
    }
}
