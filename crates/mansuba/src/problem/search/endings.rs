//! The last move of any play: one that reaches the goal, or that forces the other side to.
//!
//! Nearly all positions of a search are met here, so only the moves in focus are tried.

use crate::Colour;
use crate::problem::game::{Aim, Cell, Game, Kind, Layout, Move, Set, State};
use crate::problem::stipulation::Goal;

impl<L: Layout> Game<L> {
    /// Whether a legal move, which led to `next`, reaches the goal.
    #[inline]
    pub fn reaches(&self, goal: Goal, played: Move, next: &State<L>) -> bool {
        match goal {
            Goal::Capture => played.is_capture(),
            Goal::Check => self.is_check(next, next.turn),
            Goal::Mate => self.is_check(next, next.turn) && !self.can_move(next),
            Goal::Stalemate => !self.can_move(next) && !self.is_check(next, next.turn),
        }
    }

    /// Whether the side to move has a move, and none but those that reach the goal.
    #[inline(never)]
    pub fn is_forced_to_reach(&self, goal: Goal, state: &State<L>) -> bool {
        let mut can_move = false;
        let escapes = self.moves(state, |reply, next| {
            can_move = true;
            !self.reaches(goal, reply, next)
        });
        can_move && !escapes
    }

    /// Visits the moves that reach the goal.
    #[inline(never)]
    pub fn goal_moves(
        &self,
        state: &State<L>,
        goal: Goal,
        visit: &mut dyn FnMut(Move) -> bool,
    ) -> bool {
        let aim = match goal {
            Goal::Mate | Goal::Check => Some(self.checks(state)),
            Goal::Stalemate => self.against_free_reply(state, false),
            Goal::Capture => None,
        };
        let unaimed = if goal == Goal::Capture {
            self.prey(state)
        } else {
            L::Set::FULL
        };
        let wanted = |kind, from| (aim.as_ref()).map_or(unaimed, |aim| aim.squares(kind, from));
        self.moves_among(state, wanted, |played, next| {
            self.reaches(goal, played, next) && visit(played)
        })
    }

    pub fn can_reach(&self, goal: Goal, state: &State<L>) -> bool {
        self.goal_moves(state, goal, &mut |_| true)
    }

    pub fn goal_move_list(&self, state: &State<L>, goal: Goal) -> Vec<Move> {
        let mut moves = Vec::new();
        self.goal_moves(state, goal, &mut |played| {
            moves.push(played);
            false
        });
        moves
    }

    /// Visits the moves after which the other side is forced to reach the goal.
    #[inline(never)]
    pub fn forcing_moves(
        &self,
        state: &State<L>,
        goal: Goal,
        visit: &mut dyn FnMut(Move, &State<L>) -> bool,
    ) -> bool {
        let aim = match goal {
            Goal::Mate | Goal::Check => self.against_free_reply(state, true),
            Goal::Capture => self.against_free_reply(state, false),
            Goal::Stalemate => None,
        };
        let wanted =
            |kind, from| (aim.as_ref()).map_or(L::Set::FULL, |aim| aim.squares(kind, from));
        self.moves_among(state, wanted, |played, next| {
            self.is_forced_to_reach(goal, next) && visit(played, next)
        })
    }

    /// Finds a quiet move that the other side could play now, and focuses on the moves that may
    /// take it away or, if it `must_not_check`, turn it into a check. It refutes all others.
    #[inline(always)]
    fn against_free_reply(&self, state: &State<L>, must_not_check: bool) -> Option<Aim<'_, L>> {
        if !self.has_steady_quiet_moves() {
            return None;
        }
        let (passed, us, them) = (state.passing(), state.turn, !state.turn);
        let is_attacked =
            |state: &State<L>, side: Colour| self.attackers(state, !side, state.king(side)).any();
        if must_not_check && is_attacked(state, us) {
            return None;
        }
        for kind in [
            Kind::KING,
            Kind::KNIGHT,
            Kind::BISHOP,
            Kind::ROOK,
            Kind::QUEEN,
            Kind::PAWN,
        ] {
            if self.can_be_paralysed(state, them, kind) {
                continue;
            }
            let barred = self.last_rank(them).when(kind == Kind::PAWN);
            for from in passed.men(them, kind).cells() {
                for to in (self.targets(&passed, kind, from, L::Set::EMPTY) & !barred).cells() {
                    let mut after = passed.passing();
                    after.relocate(from, to);
                    if is_attacked(&after, them) || must_not_check && is_attacked(&after, us) {
                        continue;
                    }
                    let mut aim = self.spoilers(&after, Move::new(kind, from, to, Cell::NONE));
                    if must_not_check {
                        self.add_reply_checks(&mut aim, &after);
                    }
                    return Some(aim);
                }
            }
        }
        None
    }
}
