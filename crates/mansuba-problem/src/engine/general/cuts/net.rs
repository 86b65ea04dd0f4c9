//! The steps that are worth playing: all but some plain ones.

use crate::engine::general::walks::Program;
use crate::engine::general::{Cell, Kind, Man, Step, View, Zone};
use smallvec::SmallVec;

pub(crate) struct Net {
    /// The men who have such steps, each with the squares for his plain ones.
    movers: SmallVec<[(Cell, u64); 8]>,
}

impl Net {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.movers.is_empty()
    }

    #[inline]
    pub fn has_mover(&self, cell: Cell) -> bool {
        self.movers.iter().any(|mover| mover.0 == cell)
    }

    #[inline]
    pub fn admits(&self, view: View<'_>, step: &Step) -> bool {
        !view.looks_plain(step)
            || (self.movers.iter()).any(|&(from, to)| from == step.from && step.to.is_in(to))
    }
}

impl View<'_> {
    /// At least the steps from each square to its `targets`.
    pub fn net_to(self, targets: &[u64; 64]) -> Option<Net> {
        Some(self.gather(self.unruly()?, |from, _| targets[from.index()]))
    }

    /// The net of the steps in a zone, and of the plain ones to the squares that each man is given.
    #[inline(always)]
    pub(super) fn gather(self, zone: Zone, targets: impl Fn(Cell, Man) -> u64) -> Net {
        let mut net = Net {
            movers: SmallVec::new(),
        };
        for (from, man) in self.state.men(self.side) {
            let program = self.game.program(man.kind(), self.side, from);
            let targets = match from.is_in(zone.from) {
                true => !0,
                false => targets(from, man) | self.landings(program) & zone.to,
            };
            if targets != 0 || self.may_have_odd_steps(man.kind(), program) {
                net.movers.push((from, targets));
            }
        }
        net
    }

    #[inline(always)]
    pub(super) fn landings(self, program: &Program) -> u64 {
        if self.game.footprint.adds_steps {
            !0
        } else {
            program.landings
        }
    }

    /// False if all his steps are plain.
    #[inline(always)]
    fn may_have_odd_steps(self, kind: Kind, program: &Program) -> bool {
        let (game, state) = (self.game, self.state);
        let prey = match game.rules.takes_own {
            true => state.occupied(),
            false => state.near_men(!self.side),
        };
        game.footprint.adds_steps
            || (game.footprint.alters_captures || program.pounces) && program.targets & prey != 0
            || state.castling != 0 && kind == game.standard(Kind::KING)
            || state.passage.meets(program.targets)
    }
}
