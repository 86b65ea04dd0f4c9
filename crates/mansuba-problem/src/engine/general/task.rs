//! The general engine as the searches and the solver see it.

use super::game::ROLES;
use super::notation::Notation;
use super::state::Passage;
use super::{Cell, Change, Effect, Game, Kind, Man, Move, Special, State, Step, View, Zone};
use crate::engine::describe::{Census, Describe, Facts, Sway};
use crate::engine::{Engine, Visitor};
use crate::model::aim::Goal;
use crate::model::diagram::Diagram;
use crate::model::language::Language;
use crate::model::task::Task;
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Error, Result, Square};

impl Game {
    #[inline(always)]
    pub fn to_move<'a>(&'a self, state: &'a State) -> View<'a> {
        self.view(state, state.turn)
    }

    fn effects(&self, state: &State, played: Move) -> Vec<Effect> {
        let mut effects = Vec::new();
        self.to_move(state).replay(played, Some(&mut effects));
        effects
    }
}

impl Engine for Game {
    type State = State;
    type Move = Move;

    fn turn(&self, state: &State) -> Colour {
        state.turn
    }

    fn passing(&self, state: &State) -> State {
        let mut state = state.clone();
        state.pass();
        if !self.rules.remembers_over_pass {
            state.forget_last_move();
        }
        state
    }

    fn moves(&self, state: &State, visit: Visitor<'_, Self>) -> bool {
        self.to_move(state).any_move(visit)
    }

    #[cfg(feature = "test-hooks")]
    fn successors_plainly(&self, state: &State) -> Vec<(Move, State)> {
        let mut successors = Vec::new();
        (self.to_move(state)).any_move_where(None, Zone::ALL, |_, _| true, &mut |played, next| {
            successors.push((played, next.clone()));
            false
        });
        successors
    }

    fn bulk(&self) -> usize {
        let hides = self.rules.hides_men || !self.diagram.underworld.is_empty();
        let hidden = if hides {
            self.diagram.all_men().count() + self.diagram.underworld.len()
        } else {
            0
        };
        self.diagram.packed_bulk(hidden)
    }

    fn is_check(&self, state: &State, side: Colour) -> bool {
        self.view(state, side).is_check()
    }

    fn reaches(&self, goal: Goal, played: Move, next: &State) -> bool {
        let view = self.to_move(next);
        match goal {
            Goal::Capture => played.step.is_capture(),
            Goal::Check => view.is_check(),
            Goal::Mate => view.is_mated(),
            Goal::Stalemate => view.is_stalemated(),
        }
    }

    fn goal_moves(&self, state: &State, goal: Goal, visit: &mut dyn FnMut(Move) -> bool) -> bool {
        let view = self.to_move(state);
        let net = view.net_for(goal);
        // The test for a legal move is dearer than that for a check, and cheaper than that for mate.
        let may_reach = |played: Move, next: &State| match goal {
            Goal::Mate | Goal::Check => self.to_move(next).is_check(),
            _ => self.reaches(goal, played, next),
        };
        view.any_move_where(net.as_ref(), Zone::ALL, may_reach, &mut |played, next| {
            (goal != Goal::Mate || self.to_move(next).cannot_escape()) && visit(played)
        })
    }
}

impl Describe for Game {
    fn start_of(&self, task: &Task, turn: Colour) -> State {
        let mut state = self.diagram.clone();
        state.turn = turn;
        for cell in self
            .plane
            .cells()
            .filter(|&cell| !task.options.no_castling.contains(&self.plane.square(cell)))
        {
            self.renew_castling(&mut state, cell);
        }
        for squares in &task.options.en_passant {
            let cells: Vec<Cell> = squares
                .iter()
                .map(|&square| self.plane.cell(square))
                .collect();
            if let [from, ref passed @ .., passer] = cells[..]
                && state.at(passer).is_of(!turn)
                && (!state.at(passer).is_neutral() || (passer < from) == (turn == Colour::White))
            {
                let passed = [0, 1].map(|at| passed.get(at).copied().unwrap_or(Cell::NONE));
                if state.passage == Passage::NONE {
                    state.passage = Passage {
                        passer,
                        passed,
                        other: Cell::NONE,
                    };
                } else {
                    (state.passage.passed[1], state.passage.other) = (passed[0], passer);
                }
            }
        }
        self.rules
            .begin
            .iter()
            .for_each(|hook| hook(self, &mut state));
        state
    }

    fn after(&self, state: &State, played: Move) -> State {
        self.to_move(state).replay(played, None)
    }

    fn spell(&self, state: &State, played: Move, language: Language) -> String {
        Notation::spell(self, language, &self.effects(state, played))
    }

    fn facts(&self, state: &State, played: Move) -> Facts {
        let square = |cell: Cell| self.plane.square(cell.get().unwrap_or(Cell(0)));
        let (step, mut to, mut rebirths) = (played.step, played.step.to, smallvec::SmallVec::new());
        let mut has_vanished = false;
        for effect in self.effects(state, played) {
            match effect {
                Effect::Ended { at } => {
                    (to, has_vanished) = (at.get().unwrap_or(to), at == Cell::NONE)
                }
                Effect::Added { at, .. } if at != step.from || self.revives => {
                    rebirths.push(square(at))
                }
                _ => {}
            }
        }
        Facts {
            from: square(step.from),
            to: square(to),
            has_vanished,
            is_capture: step.is_capture(),
            is_en_passant: step.special == Special::EnPassant,
            is_castling: step.special == Special::Castling,
            rebirths,
        }
    }

    fn choices(&self, played: Move) -> u64 {
        let Step {
            from,
            start,
            victim,
            to,
            prelude,
            ..
        } = played.step;
        let start = if self.shows_starts { start } else { from };
        let aside = if victim == to { Cell::NONE } else { victim };
        let squares = [from, to, start, aside].into_iter();
        let squares = squares.fold(0, |all, cell| all << 10 | u64::from(cell.0 % 1024));
        squares << 24 | u64::from(played.choices.meaning) << 8 | u64::from(prelude)
    }

    fn diagram(&self, state: &State, task: &Task) -> Diagram {
        let square = |cell| self.plane.square(cell);
        let hidden = state.underworld.iter().filter(|own| own.1.is_man());
        Diagram {
            board: task.diagram.board,
            men: state
                .all_men()
                .map(|(cell, man)| (square(cell), self.figure(man)))
                .collect(),
            holes: self
                .plane
                .cells()
                .filter(|&cell| state.at(cell) == Man::HOLE)
                .map(square)
                .collect(),
            imitators: state.imitators().map(square).collect(),
            underworld: hidden
                .map(|&(cell, man)| (square(cell), self.figure(man)))
                .collect(),
        }
    }

    fn census(&self, state: &State, word: usize) -> Census {
        state.census(word, self.species.len())
    }

    fn sway(&self) -> Sway {
        let rules = &self.rules;
        let promotes_last = |colour: Colour| {
            let is_last = |cell| {
                self.plane
                    .board
                    .relative_rank(colour, self.plane.square(cell))
                    + 1
                    == self.plane.board.ranks()
            };
            (self.plane.cells())
                .all(|cell| self.promotion_squares[colour as usize][cell.index()] == is_last(cell))
        };
        let footprint = &self.footprint;
        let walks_as_usual = footprint.borrowing_kinds == 0
            && rules.lens.is_none()
            && self.first_rank == Default::default()
            && Colour::BOTH.into_iter().all(promotes_last);
        let (changes, castles) = (&footprint.changes, footprint.adds_steps);
        let count = |wanted| changes.iter().filter(|&&change| change == wanted).count();
        let has_odd_steps = footprint.adds_odd_steps || !rules.extra.is_empty();
        let has_usual_kings =
            (self.diagram.all_men()).all(|(_, man)| !man.is_royal() || man.kind() == Kind::KING);
        if count(Change::Anything) > 0 || (has_odd_steps || castles) && !changes.is_empty() {
            Sway::Any
        } else if !changes.is_empty() {
            Sway::Arrivals {
                most: 1 + count(Change::OneMore),
                are_movers: count(Change::Mover) == changes.len(),
            }
        } else if has_odd_steps || rules.takes_own || self.standard != ROLES {
            Sway::TwoMen
        } else if walks_as_usual && !castles && !footprint.kings_borrow {
            Sway::Walks
        } else if walks_as_usual && has_usual_kings {
            Sway::KingsRoam { castles }
        } else if castles {
            Sway::TwoMen
        } else {
            Sway::OneMan
        }
    }

    fn is_royal(&self, state: &State, square: Square) -> bool {
        state.at(self.plane.cell(square)).is_royal()
    }

    fn origin(&self, state: &State, square: Square) -> Option<Square> {
        Game::origin(self, state.at(self.plane.cell(square))).map(|cell| self.plane.square(cell))
    }

    fn self_checks(&self, state: &State, visit: Visitor<'_, Self>) -> bool {
        let (view, mut after) = (self.to_move(state), state.clone());
        view.any_step(|step| {
            view.any_outcome(step, &mut after, |played, after| {
                view.of(after).is_check() && visit(played, after)
            })
        })
    }

    fn tolerates_check(&self) -> bool {
        self.rules.tolerates_check
    }

    fn finish(&self) -> Result<()> {
        match self.has_given_up() {
            true => Err(Error::limit(
                "the conditions make the legality of a move depend on a chain of moves without end, so the problem is not solved",
            )),
            false => Ok(()),
        }
    }
}
