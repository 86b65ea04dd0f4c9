//! Tables know no right to take en passant, so such captures are played out.

use super::{Men, RESULTS, Resolved};
use crate::objective::Wdl;
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Man, Outcome, Position};
use smallvec::SmallVec;

impl Resolved {
    /// The result of the best capture en passant; `Some(None)` if none is legal.
    pub(super) fn best_en_passant(
        &self,
        men: &Men,
        turn: Colour,
        passed: usize,
    ) -> Option<Option<Wdl>> {
        let (compiled, board) = (&*self.compiled, self.compiled.rules.board());
        let pawns = |colour| {
            (0..men.len()).filter(move |&n| men[n].0 == colour && compiled.is_pawn(men[n].1))
        };
        // A pawn's jumps are single steps, so the one who has passed stands a quiet one further on.
        let jumps = |n: usize, from: usize| {
            compiled
                .species(men[n].1)
                .kind
                .moves(men[n].0)
                .from
                .get(from)
                .into_iter()
                .flatten()
        };
        let is_empty = |square: usize| men.iter().all(|man| man.2 != square);
        let has_passed = |&n: &usize| {
            let start = (2 * passed).checked_sub(men[n].2);
            start.is_some_and(is_empty)
                && jumps(n, passed)
                    .any(|jump| jump.mode.moves() && usize::from(jump.to) == men[n].2)
        };
        let mut victims = pawns(!turn).filter(has_passed);
        // With Berolina pawns, two may have passed the square.
        let (victim, None) = (victims.next()?, victims.next()) else {
            return None;
        };
        let takes = |&n: &usize| {
            jumps(n, men[n].2).any(|jump| jump.mode.captures() && usize::from(jump.to) == passed)
        };
        let promotes = !compiled
            .rules
            .pawn_ranks()
            .contains(&board.relative_rank(turn, board.square_at(passed)));
        let mut best = None;
        for taker in pawns(turn).filter(takes) {
            let kinds = if promotes {
                &compiled.promotions[..]
            } else {
                std::slice::from_ref(&men[taker].1)
            };
            for &kind in kinds {
                let mut after = men.clone();
                after[taker] = (turn, kind, passed);
                after.swap_remove(victim);
                best = best.max(
                    RESULTS
                        .get(usize::from(self.result(&after, !turn)?))
                        .map(|&result| -result),
                );
            }
        }
        Some(best)
    }

    /// Whether the side to move would be stalemated without the right.
    pub(super) fn is_stalemate(&self, men: &[(Man, usize)], turn: Colour) -> bool {
        let rules = &self.compiled.rules;
        let men: SmallVec<[_; 12]> = men
            .iter()
            .map(|&(man, at)| (rules.board().square_at(at), man))
            .collect();
        Position::if_legal(rules, &men, turn).and_then(|position| position.outcome())
            == Some(Outcome::Stalemate)
    }
}
