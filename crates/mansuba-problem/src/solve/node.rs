//! A position as the solver sees it, whichever engine plays it.
//!
//! All that is written against this trait is compiled once, and not once for each engine.

use super::ending::Ending;
use crate::engine::describe::{Census, Facts, Sway};
use crate::model::diagram::Diagram;
use crate::model::stipulation::{Classic, Goal};
use crate::model::tree::Branch;
use crate::search::{Finding, Request, Schedule, Watcher};
use mansuba_core::{Colour, Monitor, Square};

/// Is handed positions, and returns true to stop them.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(&dyn Node) -> bool;

/// What the specialised search for battle play answers, each for a number of the attacker's moves.
#[derive(Clone, Copy)]
pub(super) enum Question {
    /// In how few he wins with the move.
    Length,
    /// In how few he wins by the move just played.
    LengthAfter,
    /// Whether the move just played wins with that many more.
    WinsAfter,
    /// Whether the defender has a move, and none that holds.
    DefencesLose,
}

/// One length of classic help or series play, for the specialised search.
pub(super) struct Order<'a> {
    pub schedule: &'a Schedule,
    /// The first moves to try, by their places among [`Node::children`].
    pub firsts: &'a [usize],
    pub enough: usize,
    pub progress: &'a Monitor,
    pub name: &'a str,
}

/// The lines after one first move, as the specialised search hands them over.
pub(super) trait LineSink {
    /// The first move with this place among [`Node::children`] has been searched.
    fn first_move(&mut self, index: usize);
    /// Announces a solution, and tells whether it is wanted.
    fn solution(&mut self) -> bool;
    fn step(&mut self, node: &dyn Node);
    fn end_line(&mut self);
    /// No more lines start with this move.
    fn end_first_move(&mut self);
}

/// A position, and the move that led to it. A method with a visitor tells whether that stopped it.
pub(super) trait Node: Sync {
    fn turn(&self) -> Colour;
    fn is_check(&self, side: Colour) -> bool;
    /// Whether play may start here.
    fn is_legal(&self) -> bool;
    /// The same men with the other side to move.
    fn passing(&self) -> Box<dyn Node + '_>;
    /// The positions after the legal moves.
    fn moves(&self, visit: Visitor<'_>) -> bool;
    /// At least those from each square to its `targets`, which are [bits](Census) of the first word.
    fn moves_to(&self, targets: &[u64; 64], visit: Visitor<'_>) -> bool;
    /// Those that reach a goal.
    fn goal_moves(&self, goal: Goal, visit: Visitor<'_>) -> bool;
    /// The positions after the legal moves, in the order of [`moves`](Self::moves).
    fn children(&self) -> Vec<Box<dyn Node + '_>>;
    /// The positions after the moves that leave the mover in check.
    fn self_checks(&self) -> Vec<Box<dyn Node + '_>>;
    fn can_move(&self) -> bool;
    fn reaches(&self, goal: Goal) -> bool;
    fn can_reach(&self, goal: Goal) -> bool;

    /// What the last move did, unless this is the diagram.
    fn facts(&self) -> Option<Facts>;
    fn spell(&self) -> String;
    /// A number that the last move shares with the same move in other positions.
    fn choices(&self) -> u64;
    fn diagram(&self) -> Diagram;
    fn census(&self, word: usize) -> Census;
    fn sway(&self) -> Sway;
    fn is_royal(&self, square: Square) -> bool;
    fn origin(&self, square: Square) -> Option<Square>;

    fn recall(&self, tag: u32) -> Option<Finding>;
    fn remember(&self, tag: u32, finding: Finding);

    /// Hands `work` the same position, with plans for an ending if they can be drawn up.
    fn with_plans(&self, ending: &Ending, work: &mut dyn FnMut(&dyn Node));
    /// Whether the moves since then have left no plan within reach, and the branch needs one.
    fn is_astray(&self, branch: &Branch) -> bool;

    /// Hands `work` the same position with a search of its own, which [`ask`](Self::ask) then uses.
    fn with_prover(&self, work: &mut dyn FnMut(&dyn Node));
    /// `None` without a prover. For yes or no, the answer is `moves` or none.
    fn ask(&self, question: Question, moves: u16) -> Option<Option<u16>>;
    /// Decides the first moves of classic battle play; does nothing for any other.
    fn survey(&self, request: &Request<'_>, watch: Watcher<'_>);
    /// Hands `work` a function that searches this position by the specialised search for help play.
    fn with_helper(&self, classic: Classic, work: &mut dyn FnMut(&Helper<'_>));
}

pub(super) type Helper<'a> = dyn Fn(&Order<'_>, &mut dyn LineSink) + 'a;
