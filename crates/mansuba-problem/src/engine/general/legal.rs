//! Which moves are legal, and when play is over.

use super::cuts::Net;
use super::state::Passage;
use super::step::Choices;
use super::{Cell, Effect, Man, Move, Play, State, Step, Steps, View, Zone};
use mansuba_core::Colour;

/// How deep rules may look ahead, each for the one before, until the position counts as undecidable.
const MAX_NESTING: u8 = 24;

/// Is handed moves, each with the position after it, and returns true to stop them.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(Move, &State) -> bool;

impl View<'_> {
    /// Plays a step on a copy of the position, with one reading of its choices; false if a rule
    /// refuses it on the way.
    #[inline(always)]
    fn apply(
        self,
        step: &Step,
        after: &mut State,
        choices: &mut Choices,
        effects: Option<&mut Vec<Effect>>,
        is_trial: bool,
    ) -> bool {
        after.pass();
        after.forget_last_move();
        after.turn = !self.side;
        let man = step.from.get().map_or(Man::NONE, |cell| self.at(cell));
        let mut play = Play {
            game: self.game,
            before: self.state,
            after,
            side: if man.is_of(!self.side) && !man.is_neutral() {
                !self.side
            } else {
                self.side
            },
            step: *step,
            man,
            mover: Cell::NONE,
            victim: Man::NONE,
            is_trial,
            choices,
            effects,
        };
        let is_done = play.run();
        let at = play.mover;
        play.record(|| Effect::Ended { at });
        if after.passage.passer != Cell::NONE {
            self.settle_passage(after);
        }
        is_done
    }

    /// Forgets a long step that nobody can answer, so that equal positions are equal.
    #[inline(never)]
    fn settle_passage(self, after: &mut State) {
        let enemy = self.of(after).enemy();
        let could_take = |(cell, man): (Cell, Man)| {
            enemy
                .en_passant(cell, enemy.power(man.kind(), cell))
                .is_some()
        };
        let is_plain = self.game.rules.lend.is_empty() && self.game.rules.amend.is_empty();
        if is_plain && !after.men(enemy.side).any(could_take) {
            after.passage = Passage::NONE;
        }
    }

    /// Visits each way to play a step, legal or not.
    #[inline(always)]
    pub fn any_outcome(
        self,
        step: &Step,
        after: &mut State,
        mut visit: impl FnMut(Move, &State) -> bool,
    ) -> bool {
        let mut choices = Choices::default();
        loop {
            after.clone_from(self.state);
            if self.apply(step, after, &mut choices, None, false)
                && visit(
                    Move {
                        step: *step,
                        choices: choices.taken,
                    },
                    after,
                )
            {
                return true;
            }
            if !choices.advance() {
                return false;
            }
        }
    }

    /// Whether `holds` after some way to play a step as a mere trial.
    pub fn any_trial(self, step: &Step, mut holds: impl FnMut(&State) -> bool) -> bool {
        self.any_result(step, true, &mut holds)
    }

    #[inline(never)]
    fn any_result(
        self,
        step: &Step,
        is_trial: bool,
        holds: &mut dyn FnMut(&State) -> bool,
    ) -> bool {
        let mut choices = Choices::default();
        loop {
            let mut after = self.state.clone();
            if self.apply(step, &mut after, &mut choices, None, is_trial) && holds(&after) {
                return true;
            }
            if !choices.advance() {
                return false;
            }
        }
    }

    /// Whether a capture can be carried out, and, if it is of a king, leaves him off the board.
    pub fn takes_for_good(self, capture: &Step) -> bool {
        let may_return = self.game.revives_kings && self.at(capture.victim).is_royal();
        self.any_trial(capture, |after| {
            !may_return || after.king(!self.side).is_none()
        })
    }

    /// The position after a move from another position, if it is legal here too.
    pub fn repeat(self, played: Move) -> Option<State> {
        let Step { from, .. } = played.step;
        let is_plain = self.game.rules.measures[self.side as usize].is_none()
            && played.choices == Choices::default().taken;
        let mut steps = Steps::new();
        if is_plain
            && from
                .get()
                .is_some_and(|from| self.at(from).is_of(self.side))
        {
            self.steps_of(from, &mut steps);
        }
        let step = steps.iter().find(|&&own| own == played.step)?;
        let mut after = self.state.clone();
        (self.apply(step, &mut after, &mut Choices::default(), None, false)
            && self.is_legal(step, &after, Zone::ALL))
        .then_some(after)
    }

    /// The position after a move that was found legal. What it did goes to `effects`.
    pub fn replay(self, played: Move, effects: Option<&mut Vec<Effect>>) -> State {
        let mut after = self.state.clone();
        self.apply(
            &played.step,
            &mut after,
            &mut Choices::of(played),
            effects,
            false,
        );
        after
    }

    /// Whether a step that led to `after` is legal, duties aside.
    #[inline(always)]
    fn is_sound(self, step: &Step, after: &State, risks: Zone) -> bool {
        self.keeps_kings(after)
            && (self.is_safe(step, risks) || !self.of(after).is_check())
            && (self.game.rules.judges.iter()).all(|judge| judge(self, step, after))
    }

    #[inline(always)]
    fn keeps_kings(self, after: &State) -> bool {
        let is_lost = |side: Colour| after.king(side).is_none() && self.state.king(side).is_some();
        !Colour::BOTH.into_iter().any(is_lost) || self.game.rules.kings_come_and_go
    }

    #[inline(always)]
    fn is_legal(self, step: &Step, after: &State, risks: Zone) -> bool {
        self.is_sound(step, after, risks)
            && (self.game.rules.duties.iter()).all(|duty| duty(self, step, after))
    }

    /// Visits the legal moves in a net that are `wanted`. That is asked first, as it is often cheaper.
    #[inline]
    pub(super) fn any_move_where(
        self,
        net: Option<&Net>,
        risks: Zone,
        wanted: impl Fn(Move, &State) -> bool,
        visit: Visit<'_>,
    ) -> bool {
        if net.is_some_and(Net::is_empty) && self.game.rules.extra.is_empty() {
            return false;
        }
        let mut after = self.state.clone();
        let mut play = |step: &Step| {
            net.is_none_or(|net| net.admits(self, step))
                && self.any_outcome(step, &mut after, |played, after| {
                    wanted(played, after)
                        && self.is_legal(step, after, risks)
                        && visit(played, after)
                })
        };
        match self.game.rules.measures[self.side as usize] {
            None => self.any_step_of(|cell| net.is_none_or(|net| net.has_mover(cell)), play),
            Some(_) => self.best_steps().iter().any(&mut play),
        }
    }

    pub fn any_move(self, visit: Visit<'_>) -> bool {
        self.any_move_in(None, visit)
    }

    /// Visits legal moves: at least those in a net.
    #[inline(never)]
    pub fn any_move_in(self, net: Option<&Net>, visit: Visit<'_>) -> bool {
        let risks = self.risks();
        let parries = if net.is_none() && risks.is_all() {
            self.net_to_parry()
        } else {
            None
        };
        self.any_move_where(net.or(parries.as_ref()), risks, |_, _| true, visit)
    }

    /// The steps of the highest measure that any legal move has.
    #[inline(never)]
    fn best_steps(self) -> Steps {
        let Some(measure) = &self.game.rules.measures[self.side as usize] else {
            return Steps::new();
        };
        let mut ranked = smallvec::SmallVec::<[(i32, Step); 96]>::new();
        self.any_step(|step| {
            ranked.push((
                if step.moves_a_man() {
                    measure(self, step)
                } else {
                    0
                },
                *step,
            ));
            false
        });
        while let Some(top) = ranked.iter().map(|&(length, _)| length).max() {
            let best: Steps = (ranked.iter().filter(|own| own.0 == top).map(|own| own.1)).collect();
            if self.game.rules.measures_illegal_moves[self.side as usize]
                || (best.iter()).any(|step| {
                    self.any_result(step, false, &mut |after| {
                        self.is_legal(step, after, Zone::ALL)
                    })
                })
            {
                return best;
            }
            ranked.retain(|own| own.0 < top);
        }
        Steps::new()
    }

    /// Whether a step can be played legally, duties aside.
    pub fn can_play(self, step: &Step) -> bool {
        self.any_result(step, false, &mut |after| {
            self.is_sound(step, after, Zone::ALL)
        })
    }

    /// Whether a man can make a legal step that passes `counts`, duties aside.
    #[inline]
    pub fn can_move_by(self, counts: impl Fn(&Step) -> bool) -> bool {
        let net = self.net_to_parry();
        self.any_step_of(
            |cell| net.as_ref().is_none_or(|net| net.has_mover(cell)),
            |step| {
                counts(step)
                    && net.as_ref().is_none_or(|net| net.admits(self, step))
                    && self.can_play(step)
            },
        )
    }

    pub fn is_immobile(self) -> bool {
        match &self.game.rules.immobility {
            None if self.game.rules.measures_illegal_moves[self.side as usize] => {
                !self.any_move(&mut |_, _| true)
            }
            None => !self.has_sure_flight() && !self.can_move_by(Step::moves_a_man),
            Some(is_immobile) => is_immobile(self),
        }
    }

    fn is_suffocated(self) -> bool {
        self.game.rules.suffocates && !self.any_step(|_| true)
    }

    /// Whether a side that is known to be in check is mated.
    pub fn cannot_escape(self) -> bool {
        self.is_immobile() && !self.is_suffocated()
    }

    pub fn is_mated(self) -> bool {
        self.is_check() && self.cannot_escape()
    }

    pub fn is_stalemated(self) -> bool {
        let rules = &self.game.rules;
        if self.is_check() {
            self.is_suffocated()
        } else if rules.duties.is_empty() || rules.immobility.is_some() {
            self.is_immobile()
        } else {
            !self.any_move(&mut |_, _| true)
        }
    }

    /// Asks about the future of `state` for a rule that judges a move. Such rules may call each
    /// other without end; then the game gives up.
    pub fn look_ahead(self, state: &State, ask: impl FnOnce(View<'_>) -> bool) -> bool {
        if state.nesting >= MAX_NESTING || self.game.has_given_up() {
            self.game.give_up();
            return false;
        }
        let mut deeper = state.clone();
        deeper.nesting += 1;
        ask(self.of(&deeper))
    }
}
