//! Solves a problem twin by twin, and tells what is found as a stream of events.

mod aims;
mod battle_play;
mod duals;
mod ending;
mod engines;
mod first_moves;
mod help_play;
mod judge;
mod keys;
mod lines;
mod node;
mod phases;
#[cfg(feature = "test-hooks")]
mod plainly;
mod proof;
mod replay;
mod steps;
mod variations;

use crate::event::Event;
use crate::model::options::Sides;
use crate::model::problem::{Problem, Setting};
use crate::model::task::Task;
use crate::popeye::write::{Layout, TextWriter};
use crate::report::{Report, Twin, Verdict};
use crate::search::{Control, Stop, Tables};
use crate::testing::Testing;
use aims::Aims;
use engines::Means;
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Monitor, Result};
use phases::{Found, Side};
use proof::Target;
use std::collections::HashSet;
use std::time::{Duration, Instant};

/// The resources that solving may use, and how it writes.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    /// How many threads search; by default, one for each core.
    pub threads: Option<usize>,
    /// The most bytes to use.
    pub memory: u64,
    /// When to stop with a partial result, if the problem's own `MaxTime` does not come first.
    pub time: Option<Duration>,
    /// Tables that answer at once, where they are already built.
    pub tables: Option<&'a dyn Tables>,
    /// How the text closes.
    pub layout: Layout,
    /// What a tester asks besides.
    pub testing: Testing<'a>,
}

impl Problem {
    /// Finds every solution, and tells `listener` of each part as soon as it is known.
    pub fn solve(
        &self,
        resources: &Resources<'_>,
        monitor: &Monitor,
        listener: &mut dyn FnMut(Event<'_>),
    ) -> Result<Report> {
        let time = resources
            .time
            .into_iter()
            .chain(self.header.options.max_time)
            .min();
        let depth = self
            .settings
            .iter()
            .map(|own| own.task.stipulation.depth())
            .max();
        let threads = resources.threads.unwrap_or(0);
        let mut control =
            Control::new(monitor, threads, resources.memory, time, depth.unwrap_or(0))?;
        control.journal = resources.testing.journal;
        let means = Means {
            control: &control,
            tables: resources.tables,
        };
        let mut writer = TextWriter::start(self, resources.layout, listener);
        let (mut twins, mut stopped_at) = (Vec::new(), None);
        let share = 1.0 / self.settings.len() as f64;
        for (index, setting) in self.settings.iter().enumerate() {
            let mut setting = setting.clone();
            setting.task.options.in_popeyes_order = resources.layout != Layout::Verdict;
            let setting = &setting;
            let mut emit = |event: Event<'_>| writer.write(event);
            emit(Event::Twin(index));
            let progress = monitor.part(index as f64 * share, share);
            let twin = solve_twin(
                setting,
                resources,
                means,
                &progress,
                &mut emit,
                &mut stopped_at,
            )?;
            if let Some(error) = control.take_error() {
                return Err(error);
            }
            emit(Event::Solved(&twin));
            twins.push(twin);
        }
        let mut report = Report {
            text: String::new(),
            twins,
            has_filled_table: control.has_filled_table(),
        };
        report.text = writer.finish(&report);
        Ok(report)
    }
}

/// For each side that a task is solved for: who moves first, and who defends.
fn roles(task: &Task) -> Vec<(Colour, Colour)> {
    let (first, defender) = (task.stipulation.starter, task.stipulation.defender);
    match task.options.sides {
        Sides::Usual => vec![(first, defender)],
        Sides::Turned => vec![(!first, !defender)],
        Sides::Both => vec![(first, defender), (!first, !defender)],
    }
}

fn solve_twin(
    setting: &Setting,
    resources: &Resources<'_>,
    means: Means<'_>,
    progress: &Monitor,
    emit: &mut dyn FnMut(Event<'_>),
    stopped_at: &mut Option<Instant>,
) -> Result<Twin> {
    let (task, control) = (&setting.task.at_start(), means.control);
    let (roles, mut sides) = (roles(task), Vec::new());
    let share = 1.0 / roles.len() as f64;
    let mut is_cut = false;
    for (half, (first, defender)) in roles.into_iter().enumerate() {
        if setting.fault.is_some() {
            break;
        }
        if !control.is_stopped() {
            engines::set_up(task, defender, Some(means), &mut |starts| {
                let aims = &Aims {
                    board: task.diagram.board,
                    target: Target::of(task, starts[0].sway()),
                };
                let progress = progress.part(half as f64 * share, share);
                let side = Side {
                    task,
                    aims,
                    control,
                    progress,
                    testing: resources.testing,
                    is_eager: resources.layout == Layout::Popeye,
                    emit,
                    found: Found::default(),
                    stopped_at,
                };
                sides.push(side.solve(starts[first as usize], starts[!first as usize]));
            })?;
        }
        is_cut = control.is_stopped();
    }
    let stop = control.stop().filter(|_| is_cut);
    let stop: Option<Stop> = stop.or(sides.iter().find_map(|side| side.stop));
    let meant = resources.testing.solutions.or(task.options.meant_solutions);
    let verdict = match verdict(&sides, meant.unwrap_or(1)) {
        _ if setting.fault.is_some() => Verdict::Faulty,
        _ if stop.is_some() => Verdict::Partial,
        Verdict::Illegal => Verdict::Illegal,
        _ if task.options.narrowed_by().is_some() || resources.testing.share.is_some() => {
            Verdict::Restricted
        }
        verdict => verdict,
    };
    let cleared = sides
        .last()
        .and_then(|side| side.cleared.clone())
        .filter(|_| is_cut);
    let duals = sides.iter().flat_map(|side| side.duals.clone()).collect();
    let is_duplex = sides.len() > 1;
    let mut lines: Vec<_> = sides.into_iter().flat_map(|side| side.solutions).collect();
    if is_duplex {
        let mut seen = HashSet::new();
        lines.retain(|line| {
            seen.insert(
                line.iter()
                    .map(|(_, text)| text.clone())
                    .collect::<Vec<_>>(),
            )
        });
    }
    let (movers, solutions) = lines
        .into_iter()
        .map(|line| line.into_iter().unzip())
        .unzip();
    Ok(Twin {
        heading: setting.heading(),
        setting: setting.clone(),
        solutions,
        movers,
        verdict,
        stop,
        meant,
        cleared,
        duals,
    })
}

/// The worst of both halves of a duplex. One that is illegal alone just has no solution.
fn verdict(sides: &[Found], meant: usize) -> Verdict {
    let verdicts = sides.iter().map(|side| side.verdict(meant));
    if verdicts.clone().all(|own| own == Verdict::Illegal) {
        return Verdict::Illegal;
    }
    let legal = verdicts.map(|own| {
        if own == Verdict::Illegal {
            Verdict::NoSolution
        } else {
            own
        }
    });
    legal
        .max_by_key(|&own| {
            (
                own != Verdict::Sound,
                own == Verdict::NoSolution,
                own == Verdict::Short,
                own as u8,
            )
        })
        .unwrap_or(Verdict::NoSolution)
}
