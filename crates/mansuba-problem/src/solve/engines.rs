//! Picks the engine for a task, and shows its positions as [`Node`]s.

use super::ending::Ending;
use super::node::{Helper, LineSink, Node, Order, Question, Visitor};
use super::steps::step;
use crate::conditions;
use crate::engine::describe::{Census, Describe, Facts, Sway};
use crate::engine::{fast, general};
use crate::event::Step;
use crate::model::diagram::Diagram;
use crate::model::stipulation::{Classic, Goal, Play};
use crate::model::task::Task;
use crate::model::tree::Branch;
use crate::search::{
    Adviser, Battle, Control, Course, Finding, Help, Key, Line, Oracle, Prover, Request, Schedule,
    Table, Tables, Watcher,
};
use mansuba_core::{Colour, Result, Square};
use std::sync::{Mutex, PoisonError};

/// Calls a function that is generic over the engine with the fastest that plays a task.
macro_rules! with_engine {
    ($task:expr, $function:ident($($argument:expr),*)) => {{
        use crate::engine::fast::{Fairy, FastEngine, Large, Layout, Medium, Orthodox};
        let task: &Task = $task;
        let (area, kinds) = (task.diagram.board.area(), task.species().len());
        if !task.is_basic() {
            $function::<crate::engine::general::Game>($($argument),*)
        } else if !Medium::holds(area, kinds) {
            $function::<FastEngine<Large>>($($argument),*)
        } else if !Fairy::holds(area, kinds) {
            $function::<FastEngine<Medium>>($($argument),*)
        } else if !task.is_orthodox() {
            $function::<FastEngine<Fairy>>($($argument),*)
        } else {
            $function::<FastEngine<Orthodox>>($($argument),*)
        }
    }};
}
#[cfg(feature = "test-hooks")]
pub(super) use with_engine;

/// An engine that can be made from a task.
pub(super) trait ForTask: Describe {
    /// `defender` is the side that a condition without a colour binds.
    fn for_task(task: &Task, defender: Colour) -> Result<Self>;
}

impl<L: fast::Layout> ForTask for fast::FastEngine<L> {
    fn for_task(task: &Task, defender: Colour) -> Result<Self> {
        Ok(Self::new(task, defender))
    }
}

impl ForTask for general::Game {
    fn for_task(task: &Task, defender: Colour) -> Result<Self> {
        conditions::compile(task, defender)
    }
}

/// What a search needs besides its task.
#[derive(Clone, Copy)]
pub(super) struct Means<'a> {
    pub control: &'a Control<'a>,
    pub tables: Option<&'a dyn Tables>,
}

/// Hands `work` the diagram with White and with Black to move. Without `means` it can only be played.
pub(super) fn set_up(
    task: &Task,
    defender: Colour,
    means: Option<Means<'_>>,
    work: &mut dyn FnMut([&dyn Node; 2]),
) -> Result<()> {
    with_engine!(task, set_up_for(task, defender, means, work))
}

/// The moves of a side in the diagram that are illegal only for leaving it in check.
pub(super) fn self_checks(task: &Task, side: Colour) -> Vec<Step> {
    let mut steps = Vec::new();
    // Only the general engine can tell them; a task that it refuses has none.
    let _ = set_up_for::<general::Game>(task, task.stipulation.defender, None, &mut |starts| {
        let children = starts[side as usize].self_checks();
        steps.extend(children.iter().map(|child| step(&**child)));
    });
    steps
}

fn set_up_for<E: Adviser + ForTask>(
    task: &Task,
    defender: Colour,
    means: Option<Means<'_>>,
    work: &mut dyn FnMut([&dyn Node; 2]),
) -> Result<()> {
    let engine = &E::for_task(task, defender)?;
    let starts = Colour::BOTH.map(|turn| engine.start_of(task, turn));
    let oracle = means.and_then(|means| Oracle::new(means.tables?, task, engine, means.control));
    let control = means.map(|means| means.control);
    let battle = match (task.classic(), control) {
        (
            Some(Classic {
                goal,
                play: Play::Battle { win, .. },
                exact,
            }),
            Some(control),
        ) => Some(Battle::new(
            engine,
            (goal, win, exact),
            oracle.as_ref(),
            control,
        )),
        _ => None,
    };
    let table = control.filter(|_| task.classic().is_none());
    let game = Game {
        engine,
        task,
        control,
        oracle: oracle.as_ref(),
        battle,
        table: table.map(|control| Table::new(control.table_bytes / engine.bulk())),
    };
    let [white, black] = starts.map(|state| At {
        game: &game,
        prover: None,
        course: Course::Unplanned,
        ending: None,
        last: None,
        state,
    });
    work([&white, &black]);
    engine.finish()
}

/// What all positions of one search share.
struct Game<'g, E: Adviser> {
    engine: &'g E,
    task: &'g Task,
    control: Option<&'g Control<'g>>,
    oracle: Option<&'g Oracle<'g>>,
    battle: Option<Battle<'g, E>>,
    table: Option<Table<E::State>>,
}

struct At<'a, 'g, E: Adviser> {
    game: &'g Game<'g, E>,
    prover: Option<&'a Mutex<Prover<'g, E>>>,
    course: Course<'a>,
    /// What the course leads to.
    ending: Option<&'a Ending>,
    /// The position before the last move, and that move.
    last: Option<(&'a E::State, E::Move)>,
    state: E::State,
}

impl<'g, E: Adviser + Describe> At<'_, 'g, E> {
    #[inline(always)]
    fn then(&self, played: E::Move, state: E::State) -> At<'_, 'g, E> {
        let engine = self.game.engine;
        At {
            course: (self.course).after(engine.turn(&self.state), || engine.journey(played)),
            last: Some((&self.state, played)),
            state,
            ..*self
        }
    }

    fn with(&self, state: E::State) -> At<'_, 'g, E> {
        let course = self.course.clone();
        At {
            course,
            state,
            ..*self
        }
    }

    fn hand_over(&self, line: &Line<E::Move>, sink: &mut dyn LineSink) {
        let (engine, mut before) = (self.game.engine, self.state.clone());
        for &(side, played) in line {
            if side != engine.turn(&before) {
                before = engine.passing(&before);
            }
            let (last, state) = (Some((&before, played)), engine.after(&before, played));
            let node = At {
                last,
                ..self.with(state)
            };
            sink.step(&node);
            before = node.state;
        }
        sink.end_line();
    }
}

impl<E: Adviser + Describe> Node for At<'_, '_, E> {
    fn turn(&self) -> Colour {
        self.game.engine.turn(&self.state)
    }

    fn is_check(&self, side: Colour) -> bool {
        self.game.engine.is_check(&self.state, side)
    }

    fn is_legal(&self) -> bool {
        self.game.engine.tolerates_check() || !self.is_check(!self.turn())
    }

    fn passing(&self) -> Box<dyn Node + '_> {
        let mut node = self.with(self.game.engine.passing(&self.state));
        if self.ending.is_some_and(|ending| ending.parries > 0) {
            node.course = self.course.skipping(self.turn());
        }
        Box::new(node)
    }

    fn moves(&self, visit: Visitor<'_>) -> bool {
        (self.game.engine).moves(&self.state, &mut |played, next| {
            visit(&self.then(played, next.clone()))
        })
    }

    fn moves_to(&self, targets: &[u64; 64], visit: Visitor<'_>) -> bool {
        (self.game.engine).moves_to(&self.state, targets, &mut |played, next| {
            visit(&self.then(played, next.clone()))
        })
    }

    fn goal_moves(&self, goal: Goal, visit: Visitor<'_>) -> bool {
        let engine = self.game.engine;
        engine.goal_moves(&self.state, goal, &mut |played| {
            visit(&self.then(played, engine.after(&self.state, played)))
        })
    }

    fn children(&self) -> Vec<Box<dyn Node + '_>> {
        let successors = self.game.engine.successors(&self.state).into_iter();
        (successors.map(|(played, next)| Box::new(self.then(played, next)) as Box<dyn Node>))
            .collect()
    }

    fn self_checks(&self) -> Vec<Box<dyn Node + '_>> {
        let mut children: Vec<Box<dyn Node>> = Vec::new();
        self.game
            .engine
            .self_checks(&self.state, &mut |played, next| {
                children.push(Box::new(self.then(played, next.clone())));
                false
            });
        children
    }

    fn can_move(&self) -> bool {
        self.game.engine.can_move(&self.state)
    }

    fn reaches(&self, goal: Goal) -> bool {
        match (self.last, goal) {
            (Some((_, played)), _) => self.game.engine.reaches(goal, played, &self.state),
            (None, Goal::Capture) => false,
            (None, Goal::Check) => self.is_check(self.turn()),
            (None, _) => self.is_check(self.turn()) == (goal == Goal::Mate) && !self.can_move(),
        }
    }

    fn can_reach(&self, goal: Goal) -> bool {
        self.game.engine.can_reach(goal, &self.state)
    }

    fn facts(&self) -> Option<Facts> {
        (self.last).map(|(before, played)| self.game.engine.facts(before, played))
    }

    fn spell(&self) -> String {
        let Game { engine, task, .. } = self.game;
        (self.last).map_or_else(String::new, |(before, played)| {
            engine.spell(before, played, task.language)
        })
    }

    fn choices(&self) -> u64 {
        (self.last).map_or(0, |(_, played)| self.game.engine.choices(played))
    }

    fn diagram(&self) -> Diagram {
        self.game.engine.diagram(&self.state, self.game.task)
    }

    fn census(&self, word: usize) -> Census {
        self.game.engine.census(&self.state, word)
    }

    fn sway(&self) -> Sway {
        self.game.engine.sway()
    }

    fn is_royal(&self, square: Square) -> bool {
        self.game.engine.is_royal(&self.state, square)
    }

    fn origin(&self, square: Square) -> Option<Square> {
        self.game.engine.origin(&self.state, square)
    }

    fn recall(&self, tag: u32) -> Option<Finding> {
        self.game.table.as_ref()?.get(&Key::new(&self.state, tag))
    }

    fn remember(&self, tag: u32, finding: Finding) {
        if let Some((table, control)) = self.game.table.as_ref().zip(self.game.control) {
            control.note_table(table.insert(&Key::new(&self.state, tag), finding));
        }
    }

    fn with_plans(&self, ending: &Ending, work: &mut dyn FnMut(&dyn Node)) {
        let (engine, schedule) = (
            self.game.engine,
            Schedule::of_turns(ending.turns.clone(), ending.parries),
        );
        let plans = self.game.control.and_then(|control| {
            control.install(|| engine.plans(&self.state, &schedule, ending.goal, control))
        });
        work(&At {
            course: plans.as_ref().map(Course::start).unwrap_or_default(),
            ending: Some(ending),
            ..self.with(self.state.clone())
        });
    }

    fn is_astray(&self, branch: &Branch) -> bool {
        matches!(self.course, Course::Lost)
            && self
                .ending
                .is_some_and(|ending| ending.branches >> branch.id & 1 != 0)
    }

    fn with_prover(&self, work: &mut dyn FnMut(&dyn Node)) {
        let prover = self
            .game
            .battle
            .as_ref()
            .map(|battle| Mutex::new(battle.prover()));
        work(&At {
            prover: prover.as_ref(),
            ..self.with(self.state.clone())
        });
    }

    fn ask(&self, question: Question, moves: u16) -> Option<Option<u16>> {
        let mut prover = self.prover?.lock().unwrap_or_else(PoisonError::into_inner);
        let (state, played) = (&self.state, self.last.map(|(_, played)| played));
        Some(match question {
            Question::Length => prover.length(state, moves),
            Question::LengthAfter => prover.length_after(played?, state, moves),
            Question::WinsAfter => prover.wins_after(played?, state, moves).then_some(moves),
            Question::DefencesLose => prover.defences_lose(state, moves).then_some(moves),
        })
    }

    fn survey(&self, request: &Request<'_>, watch: Watcher<'_>) {
        if let Some(battle) = &self.game.battle {
            battle.survey(&self.state, request, watch);
        }
    }

    fn with_helper(&self, classic: Classic, work: &mut dyn FnMut(&Helper<'_>)) {
        let Some(control) = self.game.control else {
            return;
        };
        let help = Help::new(self.game.engine, classic.goal, self.game.oracle, control);
        work(&|order: &Order<'_>, sink: &mut dyn LineSink| {
            let Order {
                schedule,
                firsts,
                enough,
                progress,
                name,
            } = *order;
            let mut deliver = |first: Option<usize>, solutions: Vec<Vec<Line<E::Move>>>| {
                if let Some(first) = first {
                    sink.first_move(first);
                }
                for lines in &solutions {
                    if !sink.solution() {
                        break;
                    }
                    lines.iter().for_each(|line| self.hand_over(line, sink));
                }
                sink.end_first_move();
            };
            help.solve(
                &self.state,
                schedule,
                firsts,
                enough,
                (progress, name),
                &mut deliver,
            );
        });
    }
}
