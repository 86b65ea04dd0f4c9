//! Who moves when, in each length of help or series play that a stipulation allows.

use crate::model::stipulation::{Classic, Play, SeriesEnd};
use mansuba_core::Colour;
use std::iter::repeat_n;

/// The turns of the solutions of one length.
pub(crate) struct Schedule {
    /// The side of each half move that the two sides choose together.
    pub turns: Vec<Colour>,
    /// Whether the other side is then forced to reach the goal. If not, the last turn reaches it.
    pub forced: bool,
    /// How many moves the side that does not start may have besides, to parry checks.
    pub parries: usize,
    /// How many of the turns are an introduction to a series.
    pub intro: usize,
    /// Whether the moves after the introduction are numbered afresh.
    pub renumbers: bool,
    /// How many half moves of the first move are left out.
    pub skipped: usize,
    /// Whether its solutions are shorter than stipulated.
    pub is_short: bool,
    /// The length of the stipulation that asks for it, without any introduction.
    pub length: f64,
}

impl Schedule {
    /// Every length, shortest first; none for battle play. `first` is the side to move.
    pub fn all(stipulation: Classic, first: Colour) -> Vec<Self> {
        let lengths =
            |longest: usize| (0..=longest).filter(move |&n| !stipulation.exact || n == longest);
        match stipulation.play {
            Play::Battle { .. } => Vec::new(),
            Play::Help { half_moves, forced } => {
                let longest = usize::from(half_moves) - usize::from(forced);
                let is_possible = |&n: &usize| n % 2 == longest % 2 && (n > 0 || forced);
                let schedule = |length| Self {
                    turns: [first, !first].into_iter().cycle().take(length).collect(),
                    forced,
                    parries: 0,
                    intro: 0,
                    renumbers: false,
                    skipped: usize::from(half_moves % 2),
                    is_short: length < longest,
                    length: (length + usize::from(forced)) as f64 / 2.0,
                };
                lengths(longest).filter(is_possible).map(schedule).collect()
            }
            Play::Series { intro, moves, end } => {
                let (longest_intro, longest) = (usize::from(intro), usize::from(moves));
                let mover = if intro > 0 { !first } else { first };
                let schedule = move |(intro, length)| Self {
                    turns: (repeat_n(first, intro).chain(repeat_n(mover, length)))
                        .chain((end == SeriesEnd::Help).then_some(!mover))
                        .collect(),
                    forced: end == SeriesEnd::Forced,
                    parries: 0,
                    intro,
                    renumbers: moves > 1,
                    skipped: 0,
                    is_short: intro < longest_intro || length < longest,
                    length: length as f64,
                };
                let series = |intro| lengths(longest).filter(|&n| n > 0).map(move |n| (intro, n));
                (longest_intro.min(1)..=longest_intro)
                    .flat_map(series)
                    .map(schedule)
                    .collect()
            }
        }
    }

    /// Plain help play in which the sides move in this order.
    pub fn of_turns(turns: Vec<Colour>, parries: usize) -> Self {
        Self {
            length: turns.len() as f64 / 2.0,
            turns,
            forced: false,
            parries,
            intro: 0,
            renumbers: false,
            skipped: 0,
            is_short: false,
        }
    }

    /// The schedules of set play, in which `first` does not move at first.
    pub fn of_set_play(mut stipulation: Classic, first: Colour) -> Option<Vec<Self>> {
        if let Play::Series {
            intro: intro @ 1.., ..
        } = &mut stipulation.play
        {
            *intro = 0;
            let skip = |schedule| Self {
                skipped: 1,
                ..schedule
            };
            return Some(
                Self::all(stipulation, !first)
                    .into_iter()
                    .map(skip)
                    .collect(),
            );
        }
        if let Play::Help {
            half_moves: ..=2,
            forced: true,
        } = stipulation.play
        {
            return None;
        }
        let mut schedules = Self::all(stipulation, first);
        if let Play::Series { end, .. } = stipulation.play {
            if end == SeriesEnd::Direct {
                return None;
            }
            schedules.truncate(1);
        }
        schedules.retain(|own| own.turns.len() + usize::from(own.forced) > 1);
        for schedule in &mut schedules {
            schedule.turns.drain(
                ..schedule
                    .turns
                    .iter()
                    .take_while(|&&turn| turn == first)
                    .count(),
            );
            schedule.skipped += 1;
        }
        (!schedules.is_empty()).then_some(schedules)
    }

    /// Whether a shorter line could have this turn as its last. Play ends there if the goal is
    /// forced, or if a check or a capture is the goal and is made; a series goes on past a stalemate.
    #[inline]
    pub fn may_end_after(&self, ply: usize) -> bool {
        ply >= self.intro && Some(&self.turns[ply]) == self.turns.last()
    }

    /// Whether play ends before the first turn, if the side to move is forced to reach the goal.
    pub fn may_end_at_once(&self) -> bool {
        self.forced && self.intro == 0 && self.turns.first() != self.turns.last()
    }

    /// Tells apart the rests of different schedules of one stipulation, from `ply` on.
    pub fn tag(&self, ply: usize) -> u32 {
        ((self.turns.len() - ply) | self.intro.saturating_sub(ply) << 16) as u32
    }
}
