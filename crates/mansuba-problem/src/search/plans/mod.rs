//! Help play guided from its end: the final positions within reach are sketched first, and a move
//! is tried only if some sketch is still within reach after it.
//!
//! This assumes that mate and stalemate are orthodox, and that men get nowhere but by their own
//! moves. So it is off with neutral men and with most conditions, and for stalemate unless all men
//! are simple. It is also given up where the plans would cost more than they save.

mod chart;
mod course;
mod draw;
mod guide;
mod routes;

pub(crate) use course::Course;
pub(crate) use guide::{Guide, Journey};

use super::table::Fold;
use super::{Control, Schedule};
use crate::engine::Engine;
use crate::engine::fast::{FastEngine, KindId, Layout, State};
use crate::model::stipulation::Goal;
use chart::{Chart, NEVER};
use draw::{Fate, Sketch};
use guide::{Circles, Lead};
use indexmap::IndexSet;
use mansuba_core::Colour;
use mansuba_core::geometry::{SquareIndex, SquareSet};
use routes::Routes;
use std::hash::BuildHasherDefault;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

/// Shorter play is searched faster than it is planned.
const LEAST_TURNS: usize = 5;
/// The same for play that ends in a forced move, which plans tell less about.
const LEAST_FORCING_TURNS: usize = 7;
/// What a plan costs in the search, in steps of drawing.
const PLAN_COST: usize = 20;
/// A side in check, or one of blocked pawns, will soon have more moves.
const LEAST_CHOICES: usize = 16;
/// Keeps the rows of distances short.
const MOST_FATES: usize = 1 << 14;

pub(crate) struct Plans {
    routes: Routes,
    winner: Colour,
    fates: IndexSet<Fate, BuildHasherDefault<Fold>>,
    /// For each man and each plan, his fate's place in `fates`.
    roles: Vec<Vec<u16>>,
    /// For each side and station, the fewest moves to each fate.
    rows: [Vec<OnceLock<Vec<u8>>>; 2],
    /// For each side, kind and fate, the squares within 0, 1, 2… moves of it.
    circles: [Vec<OnceLock<Vec<OnceLock<Circles>>>>; 2],
}

impl Plans {
    pub fn new<L: Layout>(
        engine: &FastEngine<L>,
        start: &State<L>,
        schedule: &Schedule,
        goal: Goal,
        control: &Control<'_>,
    ) -> Option<Self> {
        let loser = schedule
            .turns
            .last()
            .map(|&last| if schedule.forced { last } else { !last })?;
        let moves = Colour::BOTH.map(|side| {
            let turns = schedule.turns.iter().filter(|&&turn| turn == side);
            let parries = if side == schedule.turns[0] {
                0
            } else {
                schedule.parries
            };
            turns.count() + parries + usize::from(schedule.forced && side != loser)
        });
        let least_turns = if schedule.forced {
            LEAST_FORCING_TURNS
        } else {
            LEAST_TURNS
        };
        let applies = engine.board.area() <= u64::CAPACITY
            && !engine.has_neutrals
            && engine.nature.keeps_final_positions()
            && (least_turns..NEVER.into()).contains(&(moves[0] + moves[1]));
        let chart = applies.then(|| Chart::new(engine, start))?;
        if !(goal == Goal::Mate || goal == Goal::Stalemate && chart.is_simple) {
            return None;
        }
        let budget = search_cost(engine, start, schedule);
        Self::draw(
            Routes::new(chart, start, moves),
            goal,
            loser,
            budget,
            control,
        )
    }

    fn draw(
        routes: Routes,
        goal: Goal,
        loser: Colour,
        budget: usize,
        control: &Control<'_>,
    ) -> Option<Self> {
        let is_royal =
            |own: &routes::Traveller| own.colour == loser && own.start.kind() == KindId::KING;
        let royal = routes.men.iter().position(is_royal)?;
        let most_plans = control.table_bytes / 4 / (4 * routes.men.len() + 8 * size_of::<Lead>());
        let most_fates = MOST_FATES.min(control.table_bytes / 24 / routes.chart.stations().count());
        let work = AtomicUsize::new(0);
        let drawn = Mutex::new((
            IndexSet::from_iter([Fate::Any]),
            vec![Vec::new(); routes.men.len()],
        ));
        let keep = |plan: &[Fate]| {
            let (fates, roles) = &mut *drawn.lock().ok()?;
            for (role, &fate) in roles.iter_mut().zip(plan) {
                role.push(if fate == Fate::Any {
                    0
                } else {
                    fates.insert_full(fate).0 as u16
                });
            }
            (fates.len() < most_fates && roles[0].len() < most_plans).then_some(())
        };
        let squares = routes.men[royal].ranges[0].1[routes.moves[loser as usize]];
        let kings: Vec<SquareIndex> = squares.squares().collect();
        let is_complete = !control.any(kings.len(), &|index| {
            let mut goes_on = true;
            Sketch::draw(&routes, goal, royal, kings[index], &mut |plan, steps| {
                goes_on = plan.is_none_or(|plan| keep(plan).is_some())
                    && work.fetch_add(plan.map_or(steps, |_| PLAN_COST), Relaxed) < budget
                    && !control.is_stopped();
                goes_on
            });
            !goes_on
        });
        let (fates, roles) = drawn.into_inner().ok().filter(|_| is_complete)?;
        Some(Self {
            winner: !loser,
            fates,
            roles,
            rows: [0; 2].map(|_| routes.chart.stations().map(|_| OnceLock::new()).collect()),
            circles: [0; 2].map(|_| {
                routes
                    .chart
                    .stations()
                    .step_by(64)
                    .map(|_| OnceLock::new())
                    .collect()
            }),
            routes,
        })
    }
}

/// A guess at the cost of searching without plans, in steps of drawing: the number of positions
/// before the last turn, if each side kept its number of moves and most orders of them transposed.
fn search_cost<L: Layout>(engine: &FastEngine<L>, start: &State<L>, schedule: &Schedule) -> usize {
    let positions = [*start, start.passing()].map(|state| {
        let choices = engine.successors(&state).len().max(LEAST_CHOICES) as f64;
        let turns = schedule
            .turns
            .iter()
            .rev()
            .skip(1)
            .filter(|&&side| side == state.turn);
        let growth = (1..=turns.count()).map(|turn| (choices / (turn as f64).powf(0.7)).max(2.0));
        growth.product::<f64>()
    });
    (positions[0] * positions[1]) as usize
}
