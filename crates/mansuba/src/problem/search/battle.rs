//! Direct, self and reflex play: in how few moves does the attacker win against every defence?
//!
//! Each position is tried at growing lengths, so the table holds its exact length or a length at
//! which it fails. A search that is stopped fails everywhere and stores nothing, so a win that it
//! reports is still certain.

use super::Control;
use super::table::{Finding, Key, Table};
use crate::problem::game::{Game, Kind, Layout, Move, Set, State};
use crate::problem::stipulation::{Goal, Win};
use rayon::prelude::*;

/// Shorter searches are not worth handing to another thread.
const SPLIT_LENGTH: u16 = 3;

/// Answers from an endgame table: in how many moves the side to move mates, if it does.
pub(crate) type Oracle<'a, L> = &'a (dyn Fn(&State<L>) -> Option<Option<u32>> + Sync);

/// What the threads of one search share.
pub(crate) struct Battle<'a, L: Layout> {
    game: &'a Game<L>,
    goal: Goal,
    win: Win,
    /// Whether the goal counts only on the last move.
    exact: bool,
    oracle: Option<Oracle<'a, L>>,
    control: &'a Control<'a>,
    table: Table<L>,
}

impl<'a, L: Layout> Battle<'a, L> {
    pub fn new(
        game: &'a Game<L>,
        (goal, win, exact): (Goal, Win, bool),
        oracle: Option<Oracle<'a, L>>,
        control: &'a Control<'a>,
    ) -> Self {
        let table = Table::new(control.table_bytes);
        Self {
            game,
            goal,
            win,
            exact,
            oracle,
            control,
            table,
        }
    }

    pub fn prover(&self) -> Prover<'_, L> {
        Prover {
            battle: self,
            refutations: Vec::new(),
            steps: 0,
        }
    }
}

/// One thread's search.
#[derive(Clone)]
pub(crate) struct Prover<'a, L: Layout> {
    battle: &'a Battle<'a, L>,
    /// For each length, the last two defences that held.
    refutations: Vec<[Option<Move>; 2]>,
    steps: u32,
}

impl<L: Layout> Prover<'_, L> {
    pub fn win(&self) -> Win {
        self.battle.win
    }

    pub fn control(&self) -> &Control<'_> {
        self.battle.control
    }

    pub fn is_stopped(&self) -> bool {
        self.battle.control.is_stopped()
    }

    /// The moves with which the attacker of reflex play would have to reach the goal himself.
    pub fn duties(&self, state: &State<L>) -> Vec<Move> {
        let Battle {
            game, goal, win, ..
        } = *self.battle;
        let duties = (win == Win::Reflex).then(|| game.goal_move_list(state, goal));
        duties.unwrap_or_default()
    }

    /// The fewest moves, up to `limit`, in which the attacker wins with the move.
    pub fn length(&mut self, state: &State<L>, limit: u16) -> Option<u16> {
        let Battle {
            game,
            goal,
            win,
            exact,
            control,
            oracle,
            ref table,
        } = *self.battle;
        if limit == 0 || win == Win::Reflex && game.can_reach(goal, state) {
            return None;
        }
        if limit == 1 {
            return self.wins_at_once(state).then_some(1);
        }
        let key = self.key(state, limit);
        let known = table.get(&key).unwrap_or_default();
        if known.solved || known.length >= limit {
            return (known.solved && known.length <= limit).then_some(known.length);
        }
        if control.tick(&mut self.steps) {
            return None;
        }
        if let Some(mate) = oracle.and_then(|oracle| oracle(state)) {
            return mate
                .filter(|&moves| moves <= limit.into())
                .map(|moves| moves as u16);
        }
        let first = if exact { limit } else { known.length + 1 };
        let found = (first..=limit).find(|&length| self.wins_in(state, length));
        if !control.is_stopped() {
            let (length, solved) = (found.unwrap_or(limit), found.is_some());
            table.insert(key, Finding { length, solved });
        }
        found
    }

    /// The fewest moves, up to `limit`, in which the attacker wins by the move just played.
    pub fn length_after(&mut self, played: Move, next: &State<L>, limit: u16) -> Option<u16> {
        let first = if self.battle.exact { limit } else { 1 };
        (first..=limit).find(|length| self.wins_after(played, next, length - 1))
    }

    /// Whether the move just played wins with `rest` more, given that it does not with fewer.
    pub fn wins_after(&mut self, played: Move, next: &State<L>, rest: u16) -> bool {
        let Battle {
            game, goal, win, ..
        } = *self.battle;
        match (rest, win) {
            (0, Win::Direct) => game.reaches(goal, played, next),
            (0, Win::Forced) => game.is_forced_to_reach(goal, next),
            (0, Win::SemiReflex | Win::Reflex) => game.can_reach(goal, next),
            _ => self.defences_lose(next, rest),
        }
    }

    /// The defences that hold, if there are from one to `most`.
    pub fn few_refutations(
        &mut self,
        state: &State<L>,
        rest: u16,
        most: usize,
    ) -> Option<Vec<Move>> {
        if most == 0 || rest == 0 && self.battle.win != Win::Forced {
            return None;
        }
        let defences = self.battle.game.successors(state).into_iter();
        let holding = defences.filter(|(defence, next)| self.holds(*defence, next, rest));
        let holding: Vec<Move> = holding.take(most + 1).map(|(defence, _)| defence).collect();
        (1..=most).contains(&holding.len()).then_some(holding)
    }

    /// Whether a defence is the very move that the attacker wants to force.
    #[inline]
    pub fn defence_ends_play(&self, defence: Move, next: &State<L>, rest: u16) -> bool {
        let Battle {
            game,
            goal,
            win,
            exact,
            ..
        } = *self.battle;
        win == Win::Forced && (!exact || rest == 0) && game.reaches(goal, defence, next)
    }

    /// Whether the defender has a move, and none that holds out against `rest` more.
    pub fn defences_lose(&mut self, state: &State<L>, rest: u16) -> bool {
        let game = self.battle.game;
        if self.refutations.len() <= rest.into() {
            self.refutations.resize(usize::from(rest) + 1, [None; 2]);
        }
        let remembered = self.refutations[usize::from(rest)];
        if rest <= 1 {
            for defence in remembered.into_iter().flatten() {
                if game
                    .repeat(state, defence)
                    .is_some_and(|next| self.holds(defence, &next, rest))
                {
                    self.remember(defence, rest);
                    return false;
                }
            }
        }
        let mut defences = game.successors(state);
        if rest >= 2 {
            if defences
                .iter()
                .any(|(defence, next)| self.is_known_to_hold(*defence, next, rest))
            {
                return false;
            }
            defences.sort_by_cached_key(|(defence, next)| {
                self.attacker_prospects(next) - 4 * i32::from(remembered.contains(&Some(*defence)))
            });
        }
        let holding = defences
            .iter()
            .find(|(defence, next)| self.holds(*defence, next, rest));
        holding.inspect(|&&(defence, _)| self.remember(defence, rest));
        holding.is_none() && !defences.is_empty()
    }

    fn key(&self, state: &State<L>, limit: u16) -> Key<L> {
        Key(*state, if self.battle.exact { limit.into() } else { 0 })
    }

    fn holds(&mut self, defence: Move, next: &State<L>, rest: u16) -> bool {
        !self.defence_ends_play(defence, next, rest) && self.length(next, rest).is_none()
    }

    fn is_known_to_hold(&self, defence: Move, next: &State<L>, rest: u16) -> bool {
        let known = self.battle.table.get(&self.key(next, rest));
        known.is_some_and(|known| known.length >= rest + u16::from(known.solved))
            && !self.defence_ends_play(defence, next, rest)
    }

    fn remember(&mut self, defence: Move, rest: u16) {
        let remembered = &mut self.refutations[usize::from(rest)];
        if remembered[0] != Some(defence) {
            *remembered = [Some(defence), remembered[0]];
        }
    }

    /// A guess at the work of refuting the attacker from here: few moves, and a free king, are best.
    fn attacker_prospects(&self, state: &State<L>) -> i32 {
        let game = self.battle.game;
        let (us, prey) = (state.turn, game.prey(state));
        let mut moves = 0;
        if game.is_check(state, us) {
            game.moves(state, |_, _| {
                moves += 1;
                false
            });
        } else {
            for kind in game.kinds() {
                let men = state.men(us, kind).cells();
                moves += men
                    .map(|from| game.targets(state, kind, from, prey).count())
                    .sum::<u32>();
            }
        }
        let king = state.men(!us, Kind::KING).first();
        let steps = (game.near[king].king & !state.side(!us)).cells();
        let flights = steps
            .filter(|&to| !game.attackers(state, us, to).any())
            .count();
        moves as i32 - 2 * flights as i32
    }

    fn wins_at_once(&self, state: &State<L>) -> bool {
        let Battle {
            game, goal, win, ..
        } = *self.battle;
        match win {
            Win::Direct => game.can_reach(goal, state),
            Win::Forced => game.forcing_moves(state, goal, &mut |_, _| true),
            Win::SemiReflex | Win::Reflex => {
                game.moves(state, |_, next| game.can_reach(goal, next))
            }
        }
    }

    /// Whether the attacker wins in `length` moves, given that he does not in fewer.
    fn wins_in(&mut self, state: &State<L>, length: u16) -> bool {
        if length == 1 {
            return self.wins_at_once(state);
        }
        let game = self.battle.game;
        let attacks = game.successors(state);
        for (at, (played, next)) in attacks.iter().enumerate() {
            if length >= SPLIT_LENGTH && self.battle.control.has_idle_threads() {
                let wins = |(played, next): &(Move, State<L>)| {
                    self.clone().wins_after(*played, next, length - 1)
                };
                return attacks[at..].par_iter().with_max_len(1).any(wins);
            }
            if self.wins_after(*played, next, length - 1) {
                return true;
            }
        }
        false
    }
}
