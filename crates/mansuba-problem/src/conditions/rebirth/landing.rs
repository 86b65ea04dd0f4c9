//! How a man comes back onto the board, in Circe and AntiCirce alike.

use super::options::{Full, Place, Rebirth, Scene};
use crate::conditions::prelude::*;

/// How an attempt at rebirth ends.
#[derive(PartialEq, Eq)]
pub(super) enum Outcome {
    Reborn,
    /// There is no square, or it is taken.
    NoRoom,
    /// The player has chosen what he may not.
    Illegal,
}

impl Rebirth {
    /// Adds what the options need besides the rebirth itself.
    pub(super) fn prepare(&self, setup: &mut Setup) {
        if matches!(self.place, Place::Along(_) | Place::Cage) {
            setup.let_pawns_leave_first_rank(FirstRank::Single);
        }
        if matches!(self.place, Place::Cage | Place::Anywhere)
            && !matches!(self.full, Full::Relaxed | Full::Strict)
        {
            setup.refuse("is not supported with a free choice among occupied squares");
        }
        if matches!(self.full, Full::Volcanic | Full::Parachute) {
            setup.claim("the underworld");
            setup.game.rules.hides_men = true;
            setup.apply(Phase::Aftermath, uncover);
        }
        setup.game.rules.kings_come_and_go |= self.full == Full::Parachute;
        if self.full == Full::Assassin {
            setup.check(|view, earlier| earlier(view) || can_be_displaced(view));
        }
    }

    /// Brings `man` back. `from` is where he stands, if he is carried rather than added.
    pub(super) fn land(
        &self,
        play: &mut Play<'_>,
        man: Man,
        from: Option<Cell>,
        scene: Scene,
    ) -> Outcome {
        let standing = from.map(|from| play.after.take(from));
        let choice = self.choose_square(play, man, scene);
        let occupant = (choice.flatten()).map_or(Man::HOLE, |square| play.after.at(square));
        if let Some((from, standing)) = from.zip(standing) {
            play.after.put(from, standing);
        }
        let Some(square) = choice else {
            return Outcome::Illegal;
        };
        if play.after.imitators().any(|own| Some(own) == square) {
            return Outcome::Illegal;
        }
        let is_barred = occupant == Man::HOLE
            || occupant.is_man() && matches!(self.full, Full::Relaxed | Full::Strict);
        let Some(square) =
            square.filter(|&square| !(is_barred || self.cheylan && from == Some(square)))
        else {
            return Outcome::NoRoom;
        };
        let mover = play.mover;
        if occupant.is_man() {
            play.lift(square);
        }
        match from {
            Some(from) => play.carry(from, square, man),
            None => play.add(square, man),
        }
        let side = if from.is_some() {
            play.side
        } else {
            !play.side
        };
        if !play.promote(square, side)
            || self.place == Place::Cage
                && !is_caged(play.game, &mut play.after.clone(), square, side)
        {
            return Outcome::Illegal;
        }
        if self.turns_coat && !man.is_royal() {
            play.turn(square);
        }
        if from.is_none() {
            for hook in &play.game.rules.reborn {
                hook(play, scene.at, square);
            }
        }
        match self.full {
            Full::Parachute if occupant.is_man() => play.after.underworld.push((square, occupant)),
            Full::Volcanic if occupant.is_man() => {
                let buried = play.lift(square);
                play.after.put(square, occupant);
                play.after.underworld.insert(0, (square, buried));
                play.mover = if from.is_some() { Cell::NONE } else { mover };
                play.record(|| Effect::Suffix("->v".to_owned()));
            }
            _ => {}
        }
        Outcome::Reborn
    }

    /// The square of rebirth, if there is one, while `man` is off the board. `None` refuses the move.
    fn choose_square(&self, play: &mut Play<'_>, man: Man, scene: Scene) -> Option<Option<Cell>> {
        match self.place {
            // In SuperCirce the captor may also leave his victim off the board.
            Place::Anywhere => play.pick_square_where(self.full == Full::Relaxed, |play, cell| {
                play.after.is_empty(cell)
            }),
            Place::Cage => {
                let mut state = play.after.clone();
                play.pick_square_where(false, |play, cell| {
                    state.is_empty(cell) && is_cage(play.game, &mut state, man, cell, scene.side)
                })
            }
            Place::Make => {
                let mut state = play.after.clone();
                state.put(scene.at, scene.man);
                let steps = own_quiet_steps(play.game.view(&state, scene.side), scene.at);
                Some(play.pick(&steps).map(|step| step.to))
            }
            _ => Some(self.square(play.game, scene)),
        }
    }
}

/// Whether a man would be caged on an empty square, be it only after a promotion.
fn is_cage(game: &Game, state: &mut State, man: Man, cell: Cell, side: Colour) -> bool {
    let own = [man.kind()];
    let kinds = if game.promotes_on(man.kind(), side, cell) {
        game.promotions_of(man.kind())
    } else {
        &own
    };
    let is_cage = kinds.iter().any(|&kind| {
        state.put(cell, man.with_kind(kind));
        is_caged(game, state, cell, side)
    });
    state.take(cell);
    is_cage
}

/// Whether the man on `cell` has no legal move but captures.
fn is_caged(game: &Game, state: &mut State, cell: Cell, side: Colour) -> bool {
    state.turn = state.at(cell).owner().unwrap_or(side);
    let (view, mut steps) = (game.view(state, state.turn), Steps::new());
    view.steps_of(cell, &mut steps);
    !steps
        .iter()
        .any(|step| !step.is_capture() && view.can_play(step))
}

/// Brings up the men who wait under a square that has become empty.
fn uncover(play: &mut Play<'_>) {
    let is_free = |state: &State, (cell, man): &(Cell, Man)| man.is_man() && state.is_empty(*cell);
    while let Some(at) = play
        .after
        .underworld
        .iter()
        .rposition(|own| is_free(play.after, own))
    {
        let (cell, man) = play.after.underworld.remove(at);
        play.add(cell, man);
    }
}

/// Whether a rebirth after some capture would take the place of the side's king.
fn can_be_displaced(view: View<'_>) -> bool {
    let enemy = view.enemy();
    let displaces = |step: &Step| enemy.any_trial(step, |after| after.king(view.side).is_none());
    view.king().is_some()
        && view.state.men(view.side).any(|(prey, _)| {
            (view.state.men(enemy.side)).any(|(from, _)| {
                enemy.attacks(from, prey, Level::Geometry)
                    && enemy.any_attack(from, prey, Level::Observation, |step| displaces(step))
            })
        })
}
