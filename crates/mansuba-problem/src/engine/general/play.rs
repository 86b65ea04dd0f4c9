//! A move under way: its orthodox part, the choices of its player, and the phases in which rules act.

use super::castling::right_of;
use super::rules::Phase;
use super::step::Choices;
use super::{Cell, Effect, Game, Man, Special, State, Step, View};
use mansuba_core::Colour;

/// The most options of one choice. A longer list takes two.
const DIGIT: usize = u8::MAX as usize;

pub(crate) struct Play<'a> {
    pub game: &'a Game,
    pub before: &'a State,
    pub after: &'a mut State,
    pub side: Colour,
    pub step: Step,
    /// The mover as he left.
    pub man: Man,
    /// Where he stands by now, or [`Cell::NONE`].
    pub mover: Cell,
    /// The captured man, or [`Man::NONE`].
    pub victim: Man,
    /// Whether this is only the capture of a king, to see if he is in check.
    pub is_trial: bool,
    pub(super) choices: &'a mut Choices,
    pub(super) effects: Option<&'a mut Vec<Effect>>,
}

impl<'a> Play<'a> {
    /// The mover's side in the position as it stands by now.
    #[inline]
    pub fn view(&self) -> View<'_> {
        self.game.view(self.after, self.side)
    }

    /// The mover's side before the move.
    #[inline]
    pub fn origin(&self) -> View<'a> {
        self.game.view(self.before, self.side)
    }

    /// The mover as he is by now, unless he is gone.
    #[inline]
    pub fn moved(&self) -> Option<Man> {
        (self.mover.get().map(|cell| self.after.at(cell))).filter(|man| man.is_man())
    }

    /// The same, if he has captured.
    #[inline]
    pub fn captor(&self) -> Option<Man> {
        self.moved().filter(|_| self.victim.is_man())
    }

    pub fn is_recorded(&self) -> bool {
        self.effects.is_some()
    }

    #[inline]
    pub fn record(&mut self, effect: impl FnOnce() -> Effect) {
        if let Some(effects) = &mut self.effects {
            effects.push(effect());
        }
    }

    /// The player's choice among `count` options. The move is played once for each.
    pub fn choose(&mut self, count: usize) -> usize {
        let place = self.choose_place(count);
        if place > 0 {
            self.choices.mean(place as u16);
        }
        place
    }

    /// The player's choice among squares.
    pub fn pick_square(&mut self, squares: &[Cell]) -> Option<Cell> {
        let square = *squares.get(self.choose_place(squares.len()))?;
        self.choices.mean(square.0);
        Some(square)
    }

    /// The player's choice among the squares that pass `fits`, of which all readings together test
    /// each about once. He takes none if he `may_decline` or has none. `None` refuses the reading.
    pub fn pick_square_where(
        &mut self,
        may_decline: bool,
        mut fits: impl FnMut(&Self, Cell) -> bool,
    ) -> Option<Option<Cell>> {
        let area = self.game.plane.area();
        let first = self.choose_place(area + 1);
        let mut fits = |play: &Self, place: usize| fits(play, Cell(place as u16));
        let place = if area < DIGIT {
            let place = (first..area).find(|&place| fits(self, place));
            self.choices.skip_to(place.unwrap_or(area) as u8);
            place
        } else if first == area || fits(self, first) {
            Some(first).filter(|&first| first < area)
        } else {
            return None;
        };
        match place {
            Some(place) => self.choices.mean(place as u16),
            None if may_decline || !(0..first).any(|place| fits(self, place)) => {}
            None => return None,
        }
        Some(place.map(|place| Cell(place as u16)))
    }

    fn choose_place(&mut self, count: usize) -> usize {
        if count > DIGIT {
            let block = DIGIT * self.choose_place(count.div_ceil(DIGIT));
            return block + self.choose_place(DIGIT.min(count - block));
        }
        if count <= 1 {
            return 0;
        }
        let choice = self.choices.choose(count as u8);
        choice.map_or_else(
            || {
                self.game.give_up();
                0
            },
            usize::from,
        )
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        options.get(self.choose(options.len())).copied()
    }

    /// Plays [`Self::step`] through every phase; false if it is illegal.
    #[inline(always)]
    pub fn run(&mut self) -> bool {
        let hooks = &self.game.rules.apply;
        if hooks.is_empty() {
            self.move_men();
            return self.promote_mover();
        }
        let mut rest = &hooks[..];
        let mut until = |play: &mut Self, end: Phase| {
            while let [(phase, apply), later @ ..] = rest
                && *phase <= end
            {
                if !apply(play) {
                    return false;
                }
                rest = later;
            }
            true
        };
        if !until(self, Phase::Departure) {
            return false;
        }
        self.move_men();
        until(self, Phase::Arrival) && self.promote_mover() && until(self, Phase::End)
    }

    #[inline(always)]
    fn move_men(&mut self) {
        let step = self.step;
        if !step.moves_a_man() {
            return self.record(|| Effect::Step {
                step,
                man: Man::NONE,
                partner: Man::NONE,
            });
        }
        let man = self.after.take(step.from);
        let mut partner = Man::NONE;
        self.victim = step
            .victim
            .get()
            .map_or(Man::NONE, |cell| self.after.take(cell));
        if self.after.castling != 0 {
            self.after.castling &=
                !(right_of(step.from) | right_of(step.victim) | right_of(step.to));
        }
        if step.special != Special::None {
            partner = self.do_special(man);
        }
        self.after.put(step.to, man);
        (self.man, self.mover) = (man, step.to);
        self.record(|| Effect::Step { step, man, partner });
    }

    /// Gives the second man who moves, if there is one.
    fn do_special(&mut self, man: Man) -> Man {
        let step = self.step;
        let (from, to) = match step.special {
            Special::Castling | Special::FreeCastling => (step.via, step.crossed()),
            Special::Swap => (step.to, step.from),
            Special::LongStep if self.game.traits(man.kind()).opens_en_passant => {
                self.after.passage = self.game.passage(step.start, step.to);
                return Man::NONE;
            }
            _ => return Man::NONE,
        };
        let partner = self.after.take(from);
        self.after.put(to, partner);
        self.after.castling &= !right_of(from);
        partner
    }
}
