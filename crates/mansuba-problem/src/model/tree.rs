//! A stipulation as a tree: branches of play, which fork into other branches and end in goals.
//!
//! A tree is asked of a position, together with the move that led to it.

use super::aim::{Aim, Goal};

#[derive(Clone, Debug)]
pub(crate) enum Tree {
    /// The move just played has reached this.
    Goal(Aim),
    Not(Box<Tree>),
    And(Box<[Tree; 2]>),
    Or(Box<[Tree; 2]>),
    Branch(Box<Branch>),
}

/// Who answers a check in the course of a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parry {
    /// Nobody: there must be none.
    Forbidden,
    Helper,
    Defender,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// The attacker has the move, and wins against every defence.
    Attack,
    /// The same with the defender to move.
    Defence,
    /// The sides take turns and help each other.
    Help,
    /// One side moves again and again.
    Series(Parry),
}

/// The place in [`Branch::turns`] of the attacker's moves.
pub(crate) const ATTACK: usize = 0;
/// The place in [`Branch::turns`] of the defender's moves.
pub(crate) const DEFENCE: usize = 1;

#[derive(Clone, Debug)]
pub(crate) struct Branch {
    /// Tells its findings from those of other branches. The first is 0.
    pub id: u8,
    pub kind: Kind,
    /// The fewest and the most half moves; those of a series are one side's.
    pub least: u16,
    pub most: u16,
    /// Attack and defence; the first and second helper; or the series alone.
    pub turns: [Turn; 2],
    /// Whether it is the other side that starts.
    pub is_flipped: bool,
    /// Whether the branch above may not go on from a position in which this one is solved.
    pub ends_play: bool,
    /// Whether its moves are left out of the solution.
    pub is_silent: bool,
}

/// What is asked around each move of one side.
#[derive(Clone, Debug, Default)]
pub(crate) struct Turn {
    /// It must hold before the move.
    pub guard: Option<Tree>,
    /// It must hold after the move.
    pub filter: Option<Tree>,
    /// Play ends well if one of them holds after the move.
    pub forks: Vec<Tree>,
}

impl Turn {
    pub fn forking(fork: Tree) -> Self {
        Self {
            forks: vec![fork],
            ..Self::default()
        }
    }

    /// The goal, if reaching it is all that is asked after the move.
    pub fn only_goal(&self) -> Option<Goal> {
        match (&self.filter, &self.forks[..]) {
            (None, &[Tree::Goal(Aim::Common(goal))]) => Some(goal),
            _ => None,
        }
    }

    /// A goal that the move must reach; `is_last` if the play is to end with it.
    pub fn needed_goal(&self, is_last: bool) -> Option<Goal> {
        match (&self.filter, &self.forks[..]) {
            _ if self.self_check_aim().is_some() => None,
            (_, &[Tree::Goal(Aim::Common(goal))]) if is_last => Some(goal),
            (_, [Tree::Goal(Aim::DoubleStalemate)]) if is_last => Some(Goal::Stalemate),
            (&Some(Tree::Goal(Aim::Common(goal))), _) => Some(goal),
            _ => None,
        }
    }

    /// The goal for whose sake the mover may leave himself in check.
    pub fn self_check_aim(&self) -> Option<Aim> {
        self.forks.iter().find_map(|fork| match fork {
            Tree::Goal(aim) if aim.allows_self_check() => Some(*aim),
            _ => None,
        })
    }

    pub fn trees(&self) -> impl Iterator<Item = &Tree> {
        self.forks.iter().chain(&self.guard).chain(&self.filter)
    }
}

impl Branch {
    pub fn new(kind: Kind, most: u16, turns: [Turn; 2]) -> Self {
        Self {
            id: 0,
            kind,
            least: 1,
            most,
            turns,
            is_flipped: false,
            ends_play: false,
            is_silent: false,
        }
    }

    /// The attacker's moves in battle play.
    pub fn span(&self) -> Span {
        let moves = |plies: u16| (plies + u16::from(self.kind == Kind::Attack)) / 2;
        Span {
            least: moves(self.least),
            most: moves(self.most),
        }
    }

    /// Whether the defender answers the attacker's last move.
    pub fn ends_with_defence(&self) -> bool {
        self.most.is_multiple_of(2) == (self.kind == Kind::Attack)
    }

    /// The turn of move `ply` of help or series play, counted from 0.
    pub fn turn_at(&self, ply: u16) -> usize {
        usize::from(self.kind == Kind::Help && ply % 2 == 1)
    }

    /// The lengths at which help or series play may end, shortest first.
    pub fn lengths(&self) -> impl Iterator<Item = u16> {
        (self.least..=self.most)
            .filter(|length| !self.turns[self.turn_at(length + 1)].forks.is_empty())
    }
}

/// How many more moves an attacker must make, and how many he may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub least: u16,
    pub most: u16,
}

impl Span {
    /// What is left after one of them.
    pub fn after_move(self) -> Self {
        Self {
            least: self.least.saturating_sub(1),
            most: self.most - 1,
        }
    }

    pub fn within(self, most: u16) -> Self {
        Self { most, ..self }
    }
}

impl From<Branch> for Tree {
    fn from(branch: Branch) -> Self {
        Tree::Branch(Box::new(branch))
    }
}

impl Tree {
    pub fn negated(self) -> Self {
        Tree::Not(Box::new(self))
    }

    /// Itself and all below it.
    pub fn descendants(&self) -> Vec<&Tree> {
        let children: Vec<&Tree> = match self {
            Tree::Goal(_) => Vec::new(),
            Tree::Not(operand) => vec![operand],
            Tree::And(operands) | Tree::Or(operands) => operands.iter().collect(),
            Tree::Branch(branch) => branch.turns.iter().flat_map(Turn::trees).collect(),
        };
        let below = children.into_iter().flat_map(Tree::descendants);
        [self].into_iter().chain(below).collect()
    }

    pub fn branches(&self) -> impl Iterator<Item = &Branch> {
        self.descendants()
            .into_iter()
            .filter_map(|tree| match tree {
                Tree::Branch(branch) => Some(&**branch),
                _ => None,
            })
    }

    /// The sum of the lengths of its branches.
    pub fn plies(&self) -> usize {
        match self {
            Tree::Goal(_) => 0,
            Tree::Not(operand) => operand.plies(),
            Tree::And(operands) | Tree::Or(operands) => operands.iter().map(Tree::plies).sum(),
            Tree::Branch(branch) => {
                let below = branch.turns.iter().flat_map(Turn::trees).map(Tree::plies);
                usize::from(branch.most) + below.sum::<usize>()
            }
        }
    }

    pub fn aims(&self) -> impl Iterator<Item = Aim> {
        self.descendants()
            .into_iter()
            .filter_map(|tree| match tree {
                Tree::Goal(aim) => Some(*aim),
                _ => None,
            })
    }

    /// Gives each branch its `id`, from `next` on.
    pub fn number(&mut self, next: &mut u8) {
        match self {
            Tree::Goal(_) => {}
            Tree::Not(operand) => operand.number(next),
            Tree::And(operands) | Tree::Or(operands) => {
                operands.iter_mut().for_each(|operand| operand.number(next));
            }
            Tree::Branch(branch) => {
                branch.id = *next;
                *next += 1;
                for Turn {
                    guard,
                    filter,
                    forks,
                } in &mut branch.turns
                {
                    let below = forks.iter_mut().chain(guard).chain(filter);
                    below.for_each(|tree| tree.number(next));
                }
            }
        }
    }
}
