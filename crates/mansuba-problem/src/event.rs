//! A solution as a stream of events. Text, JSON and pages are all written from it.

use crate::model::aim::Aim;
use crate::report::Twin;
use crate::testing::Cleared;
use mansuba_core::{Colour, Square};

/// What solving a problem tells its listener, in the order of the printed solution.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The twin with this index begins.
    Twin(usize),
    /// A phase begins. A duplex has its phases once for each side.
    Phase(Phase),
    /// The diagram has the defender to move, as after a key.
    AfterKey {
        /// Whether he is in check.
        is_check: bool,
        /// What he faces if not.
        outlook: Option<Outlook>,
    },
    /// Under `MoveNumbers`, a first move has been searched. What was found after it follows.
    FirstMove(usize, &'a Step),
    /// A move in the tree of battle play. It follows the latest move with a lower [`Step::ply`].
    Move(&'a Step),
    /// One whole line of help or series play.
    Line(&'a [Step]),
    /// A key or a line has been found. It is also told in its place, which may be much later.
    Found {
        /// The key, or the moves of the line.
        moves: &'a [Step],
        /// For a key, the length within which it is known to win.
        within: Option<u16>,
    },
    /// More of the search is done.
    Cleared(&'a Cleared),
    /// The phase has ended.
    PhaseEnd,
    /// The twin has ended.
    Solved(&'a Twin),
    /// The next piece of the solution in Popeye's layout, which tells the other events in words.
    Text(&'a str),
}

/// A part of a twin's solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// What would follow if the first move could be left out.
    SetPlay,
    /// The play proper, with its tries.
    Play,
}

/// The part that a move plays in a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A first move that wins.
    Key,
    /// A first move that has few refutations.
    Try,
    /// What the attacker would play if he could move again.
    Threat,
    /// A defender's move that loses.
    Defence,
    /// The attacker's answer to a defence.
    Attack,
    /// A defender's move that holds against a try.
    Refutation,
    /// A defender's move that holds in the play after a key.
    Escape,
    /// A move that the attacker of reflex play has to make, against his own interest.
    Duty,
    /// A move in a line of help or series play.
    Help,
}

/// What a defender faces who is not in check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outlook {
    /// The attacker would win if he could move again.
    Threat,
    /// He would not.
    Zugzwang,
}

/// A move of a solution.
#[derive(Clone, Debug)]
pub struct Step {
    pub(crate) text: String,
    pub(crate) side: Colour,
    pub(crate) from: Square,
    pub(crate) to: Square,
    pub(crate) ply: usize,
    /// The number of its whole move, and whether it is the first of that.
    pub(crate) number: usize,
    pub(crate) opens_move: bool,
    /// Whether it starts a branch whose moves are numbered afresh.
    pub(crate) starts_count: bool,
    pub(crate) role: Role,
    pub(crate) is_check: bool,
    pub(crate) aim: Option<Aim>,
    pub(crate) outlook: Option<Outlook>,
}

impl Step {
    /// The move with all its effects in Popeye's notation, such as `Sg1*f3[+bPf7]`.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The marks for a check and for the goal, each after a space: ` +`, ` #` or ` + x`.
    pub fn marks(&self) -> String {
        let is_covered = self.aim.is_some_and(Aim::covers_check);
        let check = if self.is_check && !is_covered {
            "+"
        } else {
            ""
        };
        let marks = [check, self.aim.map_or("", Aim::mark)].into_iter();
        marks
            .filter(|mark| !mark.is_empty())
            .flat_map(|mark| [" ", mark])
            .collect()
    }

    /// Who plays it.
    pub fn side(&self) -> Colour {
        self.side
    }

    /// Where the man starts.
    pub fn from(&self) -> Square {
        self.from
    }

    /// Where he moves to.
    pub fn to(&self) -> Square {
        self.to
    }

    /// Its depth in a tree, where a key has 0, and a defence 1 and a threat 2; its place in a line.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The number of the move that it is part of, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Whether it is the first half of that move, and so is written after the number and one dot.
    pub fn opens_move(&self) -> bool {
        self.opens_move
    }

    /// Its part in the solution.
    pub fn role(&self) -> Role {
        self.role
    }

    /// What the defender faces after it, where that was looked at.
    pub fn outlook(&self) -> Option<Outlook> {
        self.outlook
    }

    /// As lists of solutions have it.
    pub(crate) fn bare(&self) -> String {
        self.text.replace(" ep.", "")
    }
}
