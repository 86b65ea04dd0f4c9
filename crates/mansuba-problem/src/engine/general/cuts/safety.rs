//! Which steps may expose a king, and which may end a check.

use super::Net;
use crate::engine::general::walks::Program;
use crate::engine::general::{Cell, Step, View, Zone};

impl<'a> View<'a> {
    /// The plain steps that may leave the side in check.
    #[inline]
    pub fn risks(self) -> Zone {
        match self.enemy().quarry() {
            Some((king, unruly)) if !self.state.has_neutrals() => {
                (self.enemy().lines_to(king).or(unruly)).or(Zone::leaving([king]))
            }
            _ => Zone::ALL,
        }
    }

    /// True only if a step leaves the side out of check, given its [risks](Self::risks).
    #[inline(always)]
    pub fn is_safe(self, step: &Step, risks: Zone) -> bool {
        !step.from.is_in(risks.from) && !step.to.is_in(risks.to) && self.looks_plain(step)
    }

    /// The steps that may end a check, if there is one that no rule can void.
    pub fn net_to_parry(self) -> Option<Net> {
        let (game, enemy) = (self.game, self.enemy());
        if game.rules.voids_attacks() || !game.rules.lend.is_empty() {
            return None;
        }
        let (king, unruly) = enemy.quarry()?;
        let checker = (self.state.men(enemy.side))
            .find(|&(from, _)| enemy.has_line(from, king))?
            .0;
        let (program, way) = enemy.way(checker, king);
        let parries = Zone {
            from: king.bit() | checker.bit() | if program.hops { way } else { 0 },
            to: checker.bit() | way,
        };
        Some(self.gather(parries.or(unruly), |_, _| 0))
    }

    /// The plain steps after which a man who has not moved may attack `king`.
    #[inline(always)]
    pub(super) fn lines_to(self, king: Cell) -> Zone {
        let mut lines = Zone::default();
        for (from, man) in self.state.men(self.side) {
            if king.is_in(self.game.reach(man.kind(), self.side, from)) {
                // An attack that some rule voids may become a check by a move anywhere.
                if self.has_line(from, king) {
                    return Zone::ALL;
                }
                let (program, way) = self.way(from, king);
                lines.from |= way;
                lines.to |= if program.hops { way } else { 0 };
            }
        }
        lines
    }

    /// Whether the own walk of the man on `from` leads to `target`.
    #[inline(always)]
    fn has_line(self, from: Cell, target: Cell) -> bool {
        self.attacks_by(from, self.power(self.at(from).kind(), from), target, |_| {
            true
        })
    }

    /// His program, and the squares that have a say in that.
    #[inline(always)]
    fn way(self, from: Cell, target: Cell) -> (&'a Program, u64) {
        let program = self.game.program(self.at(from).kind(), self.side, from);
        (program, program.way_to(target) & program.passes)
    }
}
