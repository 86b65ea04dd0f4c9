//! One side's men of one letter, compiled from their [`Role`].

use super::gaits::{Fill, PlacedGait};
use super::jumps::{Jump, Jumps};
use super::lanes::{Lanes, LineSets, index_of, lanes_of};
use super::spelling::spell_man;
use super::stages::Stages;
use crate::geometry::{Geometry, Transform};
use crate::objective::Scoring;
use mansuba_core::geometry::{SquareIndex, SquareSet};
use mansuba_core::prelude::*;
use mansuba_core::{Man, Position, Role, Rules};
use std::collections::HashSet;

pub(super) struct ManType {
    pub man: Man,
    pub role: Role,
    /// All that the rules say of him but his letter and colour.
    pub spelling: String,
    /// The squares on which a table has him.
    pub domain: Lanes,
    pub promotes_on: Lanes,
    /// Where he may end a move unpromoted.
    pub stays: Lanes,
    /// Where he takes en passant.
    pub en_passant: Lanes,
    /// The squares on which he counts towards his side's goal.
    pub goal: Lanes,
    /// The moves that take nothing and leave him what he is.
    pub steps: Jumps,
    /// The moves that take nothing and may promote him.
    pub promoting_steps: Jumps,
    /// Those of `steps` after which he may be taken en passant.
    pub double_steps: Vec<Jump>,
    pub captures: Jumps,
    /// The same moves as `steps`.
    fills: Vec<Fill>,
    pub stages: Stages,
    /// The transforms of the board that change nothing of the above.
    pub transforms: Vec<Transform>,
}

impl ManType {
    /// `None` if `scoring` counts to a zeroing move, and his steps have no [`Stages`].
    pub fn new(rules: &Rules, scoring: Scoring, geometry: &Geometry, man: Man) -> Option<Self> {
        let role = rules.role(man.colour, man.letter)?;
        let lanes = |region| lanes_of(region, geometry.board);
        let (domain, landings) = (lanes(role.usual_squares), lanes(role.landings));
        let (stays, promotes_on) = (lanes(role.stays) & domain, lanes(role.promotes_on));
        let everywhere = role.gaits.iter().map(|gait| PlacedGait {
            gait,
            from: domain,
            passed: None,
        });
        let local = role.local_gaits.iter().map(|local| PlacedGait {
            gait: &local.gait,
            from: domain & lanes(local.from),
            passed: local.passed,
        });
        let (quiet, taking): (Vec<_>, Vec<_>) = (
            (everywhere.clone().chain(local.clone()))
                .filter(|placed| placed.gait.mode.moves())
                .collect(),
            (everywhere.chain(local))
                .filter(|placed| placed.gait.mode.captures())
                .collect(),
        );
        let jumps = |gaits: &[PlacedGait<'_>], ends: Lanes| -> Vec<Jump> {
            let all = (gaits.iter()).flat_map(|placed| placed.jumps(geometry, man.colour));
            all.filter(|jump| (landings & ends).has(jump.to)).collect()
        };
        let goal = rules.laws().goal.as_ref();
        let goal =
            goal.filter(|goal| goal.men[man.colour as usize].is_none_or(|l| l == man.letter));
        let fill = |placed| Fill::new(geometry, placed, man.colour);
        let steps = Jumps::new(geometry.area, without_false_traces(jumps(&quiet, stays)));
        let zeroes = |jump: &Jump| {
            let [from, to] = [jump.from, jump.to].map(|at| geometry.board.square_at(at.index()));
            scoring.zeroes() && Position::step_zeroes(rules, man, from, to)
        };
        let mut compiled = Self {
            man,
            spelling: spell_man(rules, scoring, man),
            domain,
            promotes_on,
            stays: stays & landings,
            en_passant: lanes(role.en_passant),
            goal: goal.map_or(0, |goal| lanes(goal.regions[man.colour as usize])),
            stages: Stages::new(geometry.area, &steps, zeroes)?,
            double_steps: Vec::from_iter(
                steps
                    .all()
                    .iter()
                    .copied()
                    .filter(|jump| jump.passed.is_some()),
            ),
            steps,
            promoting_steps: Jumps::new(geometry.area, jumps(&quiet, promotes_on)),
            captures: Jumps::new(geometry.area, jumps(&taking, Lanes::FULL)),
            fills: quiet.iter().map(fill).collect(),
            transforms: Vec::new(),
            role: role.clone(),
        };
        let transforms = Transform::all(geometry.board);
        compiled.transforms = transforms
            .filter(|&transform| compiled.is_kept_by(geometry, transform))
            .collect();
        Some(compiled)
    }

    /// The squares from which he reaches one of `targets`, taking nothing.
    #[inline(always)]
    pub fn before<S: LineSets>(&self, targets: S, occupied: S) -> S {
        let (targets, mut starts) = (targets.and(S::all(self.stays)), S::all(0));
        for fill in &self.fills {
            starts = starts.or(fill.before(targets, occupied));
        }
        starts
    }

    /// Whether he may be taken en passant.
    pub fn leaves_traces(&self) -> bool {
        !self.double_steps.is_empty()
    }

    /// The number of his moves on an empty board.
    pub fn mobility(&self) -> usize {
        self.steps.all().len()
    }

    fn is_kept_by(&self, geometry: &Geometry, transform: Transform) -> bool {
        let square = |at: SquareIndex| index_of(geometry.transformed(transform)[at.index()]);
        let set = |lanes: Lanes| Lanes::gather(lanes.squares().map(square));
        let keeps_jumps = |jumps: &Jumps| {
            let key = |jump: &Jump| (jump.from, jump.to, jump.gates, jump.hurdle, jump.passed);
            let known: HashSet<_> = jumps.all().iter().map(key).collect();
            known.iter().all(|&(from, to, gates, hurdle, passed)| {
                let (hurdle, passed) = (hurdle.map(square), passed.map(square));
                known.contains(&(square(from), square(to), set(gates), hurdle, passed))
            })
        };
        let regions = [
            self.domain,
            self.promotes_on,
            self.stays,
            self.en_passant,
            self.goal,
        ];
        regions.into_iter().all(|region| set(region) == region)
            && [&self.steps, &self.promoting_steps, &self.captures]
                .into_iter()
                .all(keeps_jumps)
    }
}

/// A double step that the man can also make as an ordinary move leaves no trace.
fn without_false_traces(mut jumps: Vec<Jump>) -> Vec<Jump> {
    let is_plain = |jump: &&Jump| jump.passed.is_none() && jump.hurdle.is_none();
    let plain: Vec<Jump> = jumps.iter().filter(is_plain).copied().collect();
    jumps.retain(|double| {
        let replaces = |other: &Jump| {
            (other.from, other.to) == (double.from, double.to) && other.gates & !double.gates == 0
        };
        double.passed.is_none() || !plain.iter().any(replaces)
    });
    jumps
}
