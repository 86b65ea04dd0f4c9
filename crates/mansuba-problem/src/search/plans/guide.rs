//! The plans that are still within reach as a line goes on, and the moves that keep one so.

use super::Plans;
use super::chart::{NEVER, Station};
use super::draw::Fate;
use crate::engine::fast::KindId;
use mansuba_core::Colour;
use mansuba_core::geometry::{SquareIndex, SquareSet};
use std::sync::OnceLock;

/// With more plans within reach, nearly every move serves one.
const FEW_LEADS: usize = 48;

/// The last is the whole board.
pub(super) type Circles = [u64; 8];

/// A move, as far as plans care.
#[derive(Clone, Copy)]
pub(crate) struct Journey {
    pub from: SquareIndex,
    pub to: SquareIndex,
    pub becomes: KindId,
    pub victim: Option<SquareIndex>,
    /// The start and end of the rook who castles.
    pub rook: Option<(SquareIndex, SquareIndex)>,
}

/// A plan that is still within targets.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    plan: u32,
    /// The moves that each side has beyond those that the plan needs.
    spare: [u8; 2],
    /// The men whom the winner has yet to take.
    victims: u8,
}

/// The plans within reach of one position.
pub(crate) struct Guide {
    leads: Vec<Lead>,
    /// For each square with a man, his place in the diagram's list and his kind.
    men: [(u8, KindId); 64],
    sides: [u64; 2],
    winner_moves: usize,
}

impl Default for Guide {
    fn default() -> Self {
        Self {
            leads: Vec::new(),
            men: [(0, KindId::KING); 64],
            sides: [0; 2],
            winner_moves: 0,
        }
    }
}

impl Plans {
    /// The guide for the diagram.
    pub fn guide(&self) -> Guide {
        let fresh = |plan| Lead {
            plan,
            spare: self.routes.moves.map(|moves| moves as u8),
            victims: 0,
        };
        let mut guide = Guide {
            leads: (0..self.roles[0].len() as u32).map(fresh).collect(),
            winner_moves: self.routes.moves[self.winner as usize],
            ..Guide::default()
        };
        for (index, (man, roles)) in (0..).zip(self.routes.men.iter().zip(&self.roles)) {
            guide.men[man.start.square().index()] = (index, man.start.kind());
            guide.sides[man.colour as usize] |= u64::of(man.start.square());
            let row = self.row(man.colour, man.start);
            for (lead, &role) in guide.leads.iter_mut().zip(roles) {
                lead.spare[man.colour as usize] -= row[usize::from(role)];
                lead.victims += u8::from(matches!(self.fates[usize::from(role)], Fate::Taken(_)));
            }
        }
        guide
    }

    /// Fills `after` with the plans within reach after a move; tells whether there are any.
    pub fn follow(&self, guide: &Guide, side: Colour, played: Journey, after: &mut Guide) -> bool {
        after.winner_moves = (guide.winner_moves).saturating_sub((side == self.winner).into());
        let mover = self.progress(guide, side, played.from, played.to, played.becomes);
        let rook = played.rook;
        let rook_progress =
            rook.map(|(from, to)| self.progress(guide, side, from, to, KindId::ROOK));
        let victim = played.victim.map(|at| {
            let (man, _) = guide.men[at.index()];
            &self.roles[usize::from(man)]
        });
        let scene = played.victim.unwrap_or(played.to);
        after.leads.clear();
        for lead in &guide.leads {
            let plan = lead.plan as usize;
            let gain = mover.gain(plan) + rook_progress.as_ref().map_or(0, |rook| rook.gain(plan));
            let spare = i32::from(lead.spare[side as usize]) - 1 + gain;
            if spare < 0 {
                continue;
            }
            let mut lead = *lead;
            lead.spare[side as usize] = spare as u8;
            match victim.map_or(Fate::Any, |roles| self.fates[usize::from(roles[plan])]) {
                Fate::Any => {}
                Fate::Away(start) if start.square() != scene => {}
                // He has come back, as another kind perhaps, and the move counted for him is made.
                Fate::Away(start) if start.kind() != guide.men[scene.index()].1 => {}
                Fate::Taken(squares) if squares.has(scene) => lead.victims -= 1,
                _ => continue,
            }
            if usize::from(lead.victims) <= after.winner_moves {
                after.leads.push(lead);
            }
        }
        if after.leads.is_empty() {
            return false;
        }
        after.men = guide.men;
        after.men[played.to.index()] = (guide.men[played.from.index()].0, played.becomes);
        after.sides = guide
            .sides
            .map(|men| men & !u64::of(played.from) & !u64::of(scene));
        after.sides[side as usize] |= u64::of(played.to);
        if let Some((from, to)) = rook {
            after.sides[side as usize] ^= u64::of(from) | u64::of(to);
            after.men[to.index()] = guide.men[from.index()];
        }
        true
    }

    /// The guide after a side has let one of its moves go by, if any plan is still within reach.
    pub fn skip(&self, guide: &Guide, side: Colour) -> Option<Guide> {
        let winner_moves = (guide.winner_moves).saturating_sub((side == self.winner).into());
        let keep = |&(mut lead): &Lead| {
            lead.spare[side as usize] = lead.spare[side as usize].checked_sub(1)?;
            (usize::from(lead.victims) <= winner_moves).then_some(lead)
        };
        let leads: Vec<Lead> = guide.leads.iter().filter_map(keep).collect();
        (!leads.is_empty()).then_some(Guide {
            leads,
            winner_moves,
            ..*guide
        })
    }

    /// For each square, where its man may go without losing every plan; `None` if that is not worth knowing.
    pub fn targets(&self, guide: &Guide, side: Colour) -> Option<[u64; 64]> {
        if guide.leads.len() > FEW_LEADS {
            return None;
        }
        let mut all = [0; 64];
        for from in guide.sides[side as usize].squares() {
            let ((man, kind), targets) = (guide.men[from.index()], &mut all[from.index()]);
            let (roles, row) = (
                &self.roles[usize::from(man)],
                self.row(side, Station::new(kind, from)),
            );
            for lead in &guide.leads {
                let role = usize::from(roles[lead.plan as usize]);
                let moves = usize::from(row[role]) + usize::from(lead.spare[side as usize]);
                *targets |= match moves.checked_sub(1) {
                    None => 0,
                    Some(_) if role == 0 || self.routes.chart.is_pawn(kind) => u64::FULL,
                    Some(left) => self.circles(side, kind, role)[left.min(7)],
                };
                if *targets == u64::FULL {
                    break;
                }
            }
        }
        Some(all)
    }

    fn circles(&self, side: Colour, kind: KindId, role: usize) -> &Circles {
        let of_kind = &self.circles[side as usize][kind.index()];
        let of_kind = of_kind.get_or_init(|| self.fates.iter().map(|_| OnceLock::new()).collect());
        of_kind[role].get_or_init(|| {
            let mut circles = [0, 0, 0, 0, 0, 0, 0, u64::FULL];
            for square in u64::FULL.squares() {
                let moves = self.row(side, Station::new(kind, square))[role];
                (circles.iter_mut().skip(moves.into()))
                    .for_each(|circle| *circle |= u64::of(square));
            }
            circles
        })
    }

    fn progress(
        &self,
        guide: &Guide,
        side: Colour,
        from: SquareIndex,
        to: SquareIndex,
        becomes: KindId,
    ) -> Progress<'_> {
        let (man, kind) = guide.men[from.index()];
        Progress {
            roles: &self.roles[usize::from(man)],
            before: self.row(side, Station::new(kind, from)),
            after: self.row(side, Station::new(becomes, to)),
        }
    }

    fn row(&self, side: Colour, from: Station) -> &[u8] {
        self.rows[side as usize][from.index()].get_or_init(|| {
            let distances = self.routes.distances(side, from);
            let mut nearest = [NEVER; 64];
            for (station, &moves) in self.routes.chart.stations().zip(distances) {
                nearest[station.square().index()] = moves.min(nearest[station.square().index()]);
            }
            let moves_to = |fate: &Fate| match *fate {
                Fate::Any => 0,
                Fate::Away(start) => u8::from(start == from),
                Fate::At(station) => distances[station.index()],
                Fate::Taken(scene) => scene
                    .squares()
                    .fold(NEVER, |least, at| least.min(nearest[at.index()])),
            };
            self.fates.iter().map(moves_to).collect()
        })
    }
}

/// One man's move, as each plan sees it.
struct Progress<'a> {
    roles: &'a [u16],
    before: &'a [u8],
    after: &'a [u8],
}

impl Progress<'_> {
    /// How much nearer he is to his fate.
    #[inline]
    fn gain(&self, plan: usize) -> i32 {
        let role = usize::from(self.roles[plan]);
        i32::from(self.before[role]) - i32::from(self.after[role])
    }
}
