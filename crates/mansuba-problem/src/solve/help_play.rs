//! The root of help and series play: its lines, length by length.

use super::ending::Ending;
use super::first_moves::{FirstMove, first_moves};
use super::judge::Judge;
use super::lines::{Lines, Solution};
use super::node::{LineSink, Node, Order};
use super::phases::Side;
use super::steps::{number, step};
use crate::event::{Event, Phase, Step};
use crate::model::aim::Aim;
use crate::model::stipulation::Classic;
use crate::model::tree::{Branch, Kind};
use crate::popeye::write::order::sort_lines;
use crate::search::{Schedule, Stop};
use mansuba_core::Monitor;
use mansuba_core::prelude::*;
use std::time::{Duration, Instant};

/// How many times more work a line of help play is thought to take for each further half move.
const GROWTH: f64 = 3.0;
/// For how long after a stop the lines that were found are still written.
const GRACE: Duration = Duration::from_millis(200);
/// How many lines are sorted at once.
const MOST_HELD: usize = 5000;

/// How the lines of one length are told.
#[derive(Clone, Copy)]
struct Telling {
    /// How many half moves of the first move are left out.
    skipped: usize,
    renumbers: bool,
    is_short: bool,
    /// Whether they are of the full length in the play proper, where first moves have numbers.
    is_main: bool,
    phase: Phase,
}

impl Side<'_> {
    pub fn lines(&mut self, branch: &Branch, start: &dyn Node, late: usize, phase: Phase) {
        if let Some(classic) = self.task.classic() {
            return self.classic_lines(classic, start, phase);
        }
        let is_set = phase == Phase::SetPlay;
        let mut telling = Telling {
            skipped: late + usize::from(is_set),
            renumbers: false,
            is_short: false,
            is_main: false,
            phase,
        };
        if is_set && branch.kind != Kind::Help {
            return self.collect(telling, &|lines| lines.forks(&branch.turns[0].forks, start));
        }
        let turn = usize::from(is_set);
        let (duties, is_free) = self.is_free(branch.turns[turn].guard.as_ref(), start, 0);
        for duty in duties {
            let mut line = [duty];
            number(&mut line, telling.skipped, false);
            (self.emit)(Event::Line(&line));
        }
        let mut judge = self.judge();
        let may_start =
            is_free && (is_set || self.control.install(|| judge.may_start(branch, start)));
        let lengths: Vec<u16> = branch
            .lengths()
            .filter(|&length| length >= turn as u16)
            .collect();
        let shares = shares(lengths.iter().map(|&length| length.into()).collect());
        for (length, (done, share)) in lengths.into_iter().zip(shares) {
            (telling.is_short, telling.is_main) =
                (length < branch.most, length == branch.most && !is_set);
            match length - turn as u16 {
                _ if self.skips(telling, phase) => {}
                0 if is_set => {
                    self.collect(telling, &|lines| lines.forks(&branch.turns[0].forks, start))
                }
                0 => self.collect(telling, &|lines| lines.of_length(branch, start, 0)),
                left if may_start => {
                    let (ending, progress) = (
                        Ending::of(branch, start.turn(), turn, left),
                        self.progress.part(done, share),
                    );
                    let mut search = |start: &dyn Node| {
                        self.of_length(branch, start, (turn, left), telling, &progress)
                    };
                    match ending {
                        Some(ending) => start.with_plans(&ending, &mut search),
                        None => search(start),
                    }
                }
                _ => {}
            }
            self.end_length();
        }
    }

    /// A search that is taken up again in the middle has been through the shorter lengths.
    fn skips(&self, telling: Telling, phase: Phase) -> bool {
        let is_resumed = self.task.options.start_move.is_some_and(|first| first > 1);
        let is_over = self.wanted() == 0 || self.found.stop == Some(Stop::Short);
        is_over
            || self.control.is_stopped()
            || is_resumed && phase == Phase::Play && !telling.is_main
    }

    fn end_length(&mut self) {
        if self.task.options.stop_on_short && self.found.has_short {
            self.found.stop.get_or_insert(Stop::Short);
        }
    }

    fn collect(&mut self, telling: Telling, find: &(dyn Fn(&mut Lines<'_, '_>) + Sync)) {
        let mut judge = self.judge();
        let mut lines = Lines::new(&mut judge, self.wanted());
        self.control.install(|| find(&mut lines));
        self.tell_all(lines.found, telling);
    }

    fn of_length(
        &mut self,
        branch: &Branch,
        start: &dyn Node,
        (turn, left): (usize, u16),
        telling: Telling,
        progress: &Monitor,
    ) {
        let Self {
            task,
            aims,
            control,
            ..
        } = *self;
        let (children, wanted) = (
            self.judge().children(&branch.turns[turn], start),
            self.wanted(),
        );
        let firsts = first_moves(&children, task, telling.is_main);
        let search = |index: usize| {
            let mut judge = Judge::new(control, aims, task.options.restrictions);
            let mut lines = Lines::new(&mut judge, wanted);
            lines.through(branch, &*children[firsts[index].place], turn, left - 1);
            let count = lines.found.len();
            ((firsts[index], lines.found), count)
        };
        control.in_order(
            firsts.len(),
            wanted,
            progress,
            &self.name(),
            &search,
            &mut |(first, found)| {
                if telling.is_main && self.wanted() > 0 {
                    self.announce(first, &children);
                }
                self.tell_all(found, telling);
            },
        );
    }

    fn tell_all(&mut self, solutions: Vec<Solution>, telling: Telling) {
        let mut held = Vec::new();
        for solution in solutions {
            let is_short = telling.is_short || solution.is_short;
            if self.accepts(Telling {
                is_short,
                ..telling
            }) {
                solution
                    .lines
                    .into_iter()
                    .for_each(|line| self.tell_or_hold(line, telling, &mut held));
            }
        }
        self.tell_held(&mut held, telling);
    }

    /// In Popeye's order, a line waits for the others with its first move, unless they are very many.
    fn tell_or_hold(&mut self, line: Vec<Step>, telling: Telling, held: &mut Vec<Vec<Step>>) {
        held.push(line);
        if !self.task.options.in_popeyes_order || held.len() == MOST_HELD {
            self.tell_held(held, telling);
        }
    }

    fn tell_held(&mut self, held: &mut Vec<Vec<Step>>, telling: Telling) {
        sort_lines(held, 0);
        held.drain(..)
            .for_each(|mut line| self.tell_line(&mut line, telling));
    }

    /// Counts a solution, unless there are enough or the time for writing them has run out.
    fn accepts(&mut self, telling: Telling) -> bool {
        let is_late = self.control.stop().is_some_and(|stop| stop != Stop::Memory)
            && self.stopped_at.get_or_insert_with(Instant::now).elapsed() > GRACE;
        let is_accepted = self.wanted() > 0 && !is_late;
        if is_accepted {
            self.count(telling.is_short);
        }
        is_accepted
    }

    fn tell_line(&mut self, line: &mut [Step], telling: Telling) {
        number(line, telling.skipped, telling.renumbers);
        if telling.phase == Phase::Play {
            (self.emit)(Event::Found {
                moves: line,
                within: None,
            });
        }
        (self.emit)(Event::Line(line));
        (self.found.solutions).push(line.iter().map(|step| (step.side, step.bare())).collect());
    }

    fn classic_lines(&mut self, classic: Classic, start: &dyn Node, phase: Phase) {
        let schedules = match phase {
            Phase::SetPlay => Schedule::of_set_play(classic, !start.turn()).unwrap_or_default(),
            Phase::Play => Schedule::all(classic, start.turn()),
        };
        let (children, name) = (start.children(), self.name());
        let shares = shares(schedules.iter().map(|own| own.turns.len()).collect());
        start.with_helper(classic, &mut |search| {
            for (schedule, &(done, share)) in schedules.iter().zip(&shares) {
                let telling = Telling {
                    skipped: schedule.skipped,
                    renumbers: schedule.intro > 0 && schedule.renumbers,
                    is_short: schedule.is_short,
                    is_main: !schedule.is_short && phase == Phase::Play,
                    phase,
                };
                if self.skips(telling, phase) {
                    continue;
                }
                let mut firsts = first_moves(&children, self.task, telling.is_main);
                firsts.retain(|first| {
                    self.testing
                        .share
                        .is_none_or(|share| share.has(first.place))
                });
                if phase == Phase::Play {
                    self.begin_length(schedule.length, firsts.len());
                }
                let order = Order {
                    schedule,
                    firsts: &firsts.iter().map(|first| first.place).collect::<Vec<_>>(),
                    enough: self.wanted(),
                    progress: &self.progress.part(done, share),
                    name: &name,
                };
                let (aim, line) = (Aim::Common(classic.goal), Vec::new());
                search(
                    &order,
                    &mut Teller {
                        side: self,
                        telling,
                        aim,
                        firsts: &firsts,
                        children: &children,
                        line,
                        held: Vec::new(),
                    },
                );
                self.end_length();
            }
        });
    }
}

/// For each length, the share of the work that is done before it, and its own.
fn shares(lengths: Vec<usize>) -> Vec<(f64, f64)> {
    let longest = lengths.iter().copied().max().unwrap_or(0);
    let weight = |length: &usize| GROWTH.powi(*length as i32 - longest as i32);
    let (total, mut done) = (lengths.iter().map(weight).sum::<f64>(), 0.0);
    let share = |length| {
        let (before, share) = (done, weight(length) / total);
        done += share;
        (before, share)
    };
    lengths.iter().map(share).collect()
}

/// Tells the lines of the specialised search.
struct Teller<'t, 'a, 'n> {
    side: &'t mut Side<'a>,
    telling: Telling,
    aim: Aim,
    firsts: &'t [FirstMove],
    children: &'t [Box<dyn Node + 'n>],
    line: Vec<Step>,
    held: Vec<Vec<Step>>,
}

impl LineSink for Teller<'_, '_, '_> {
    fn first_move(&mut self, place: usize) {
        if self.telling.phase == Phase::Play && !self.side.control.is_stopped() {
            self.side.clear_first_move(&*self.children[place]);
        }
        let first = self.firsts.iter().find(|first| first.place == place);
        if let Some(&first) = first.filter(|_| self.telling.is_main && self.side.wanted() > 0) {
            self.side.announce(first, self.children);
        }
    }

    fn solution(&mut self) -> bool {
        self.side.accepts(self.telling)
    }

    fn step(&mut self, node: &dyn Node) {
        self.line.push(step(node));
    }

    fn end_line(&mut self) {
        self.line
            .last_mut()
            .into_iter()
            .for_each(|last| last.aim = Some(self.aim));
        let line = std::mem::take(&mut self.line);
        self.side.tell_or_hold(line, self.telling, &mut self.held);
    }

    fn end_first_move(&mut self) {
        self.side.tell_held(&mut self.held, self.telling);
    }
}
