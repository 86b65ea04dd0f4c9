//! What the general engine can tell a search beyond the rules.

use super::Adviser;
use crate::engine::Visitor;
use crate::engine::general::{Game, Move, State, Steps};
use crate::model::stipulation::Goal;

impl Adviser for Game {
    fn forcing_candidates(&self, state: &State, goal: Goal, visit: Visitor<'_, Self>) -> bool {
        let view = self.to_move(state);
        view.any_move_in(view.net_to_force(goal).as_ref(), visit)
    }

    fn helping_candidates(&self, state: &State, goal: Goal, visit: Visitor<'_, Self>) -> bool {
        let view = self.to_move(state);
        view.any_move_in(view.net_to_help(goal).as_ref(), visit)
    }

    fn moves_to(&self, state: &State, targets: &[u64; 64], visit: Visitor<'_, Self>) -> bool {
        let view = self.to_move(state);
        view.any_move_in(view.net_to(targets).as_ref(), visit)
    }

    fn repeat(&self, state: &State, played: Move) -> Option<State> {
        self.to_move(state).repeat(played)
    }

    fn is_narrow(&self) -> bool {
        self.rules.measures.iter().any(Option::is_some)
    }

    fn slot(&self, played: Move) -> usize {
        played
            .step
            .from
            .index()
            .wrapping_mul(64)
            .wrapping_add(played.step.to.index())
    }

    fn is_capture(&self, played: Move) -> bool {
        played.step.is_capture()
    }

    fn mobility(&self, state: &State) -> usize {
        let (view, mut count) = (self.to_move(state), 0);
        if view.is_check() {
            view.any_move(&mut |_, _| {
                count += 1;
                false
            });
            return count;
        }
        let mut steps = Steps::new();
        for (cell, _) in state.men(state.turn) {
            view.steps_of(cell, &mut steps);
            count += steps.len();
        }
        count
    }
}
