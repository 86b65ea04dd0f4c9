//! The stages of a move, and the hooks that conditions hang there. An empty list costs nothing.
//!
//! | stage | hooks |
//! | --- | --- |
//! | generate | [`Lend`] says how a man walks, [`Amend`] changes his steps, [`Paralysis`] and [`Filter`] drop them |
//! | observe | the same, but [`Amend`], decide who attacks a square; [`Test`] may redefine check |
//! | apply | each [`Apply`] adds its effects, in the order of [`Phase`] |
//! | judge | a [`Judge`] looks at the new position, and a [`Measure`] keeps the best moves |

use super::{Cell, Game, Kind, Play, State, Step, Steps, View};
use mansuba_core::{Colour, Mode};
use smallvec::SmallVec;

/// How much is asked of an attack. A rule of one level also binds all that follow.
///
/// A rule that asks about attacks itself does so at a lower level, so that the asking ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    /// The man's line leads there.
    Geometry,
    /// And he is not paralysed.
    Observer,
    /// And he may capture there.
    Observation,
    /// And the capture, if it is of a king, could be carried out.
    Check,
    /// A move that is really played.
    Move,
}

/// When a rule acts on a move. Within a phase, rules keep the order of the registry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    /// Before the man leaves.
    Departure,
    Arrival,
    Promotion,
    /// Men change their kind.
    Change,
    /// The mover is carried on.
    Transfer,
    /// Men change their side.
    Turn,
    /// The victim comes back.
    Rebirth,
    /// The move acts on other men.
    Aftermath,
    /// The mover may make another step.
    Again,
    /// The position is final, and a rule may still refuse it.
    End,
}

/// A walk that a man may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Power {
    pub walk: Kind,
    /// He is carried here first.
    pub start: Cell,
    pub mode: Mode,
    /// The side whose forward he takes for his.
    pub facing: Colour,
}

/// The walks of one man, as the conditions work them out.
pub(crate) struct Powers {
    pub list: SmallVec<[Power; 8]>,
    /// The only square that matters, if an attack is being tested.
    pub target: Option<Cell>,
}

impl Powers {
    pub fn add(&mut self, power: Power) {
        if !self.list.contains(&power) {
            self.list.push(power);
        }
    }

    pub fn replace_walk(&mut self, walk: Kind) {
        self.list.iter_mut().for_each(|power| power.walk = walk);
    }

    /// False if a power is sure to make no difference, so that nobody need ask whether he has it.
    #[inline]
    pub fn matters(&self, game: &Game, power: Power) -> bool {
        self.target.is_none_or(|target| {
            game.traits(power.walk).borrows
                || game
                    .program(power.walk, power.facing, power.start)
                    .might_take(target)
        })
    }
}

pub(crate) type Lend = Box<dyn Fn(View<'_>, Cell, &mut Powers) + Send + Sync>;
pub(crate) type Amend = Box<dyn Fn(View<'_>, Cell, &mut Steps) + Send + Sync>;
/// Adds steps that belong to no man of the side.
pub(crate) type Extra = Box<dyn Fn(View<'_>, &mut Steps) + Send + Sync>;
pub(crate) type Paralysis = Box<dyn Fn(View<'_>, Cell) -> bool + Send + Sync>;
/// Whether a step is allowed.
pub(crate) type Filter = Box<dyn Fn(View<'_>, &Step) -> bool + Send + Sync>;
/// False if the move is illegal.
pub(crate) type Apply = Box<dyn Fn(&mut Play<'_>) -> bool + Send + Sync>;
/// Acts on a victim who fell on one square and is reborn on another.
pub(crate) type Reborn = Box<dyn Fn(&mut Play<'_>, Cell, Cell) + Send + Sync>;
/// Whether a step is legal, given the position before it and the one after.
pub(crate) type Judge = Box<dyn Fn(View<'_>, &Step, &State) -> bool + Send + Sync>;
pub(crate) type Measure = Box<dyn Fn(View<'_>, &Step) -> i32 + Send + Sync>;
pub(crate) type Test = Box<dyn Fn(View<'_>) -> bool + Send + Sync>;
pub(crate) type Begin = Box<dyn Fn(&Game, &mut State) + Send + Sync>;
/// The board as the man on a square sees it.
pub(crate) type Lens = Box<dyn Fn(&State, Cell) -> State + Send + Sync>;

#[derive(Default)]
pub(crate) struct Rules {
    pub begin: Vec<Begin>,

    pub lens: Option<Lens>,
    pub lend: Vec<Lend>,
    pub amend: Vec<Amend>,
    pub extra: Vec<Extra>,
    pub paralyses: Vec<(Level, Paralysis)>,
    pub filters: Vec<(Level, Filter)>,
    pub check_filters: Vec<Filter>,
    pub apply: Vec<(Phase, Apply)>,
    pub reborn: Vec<Reborn>,
    pub judges: Vec<Judge>,
    /// Judges that do not count when it is asked whether a side is mated.
    pub duties: Vec<Judge>,
    pub measures: [Option<Measure>; 2],
    /// For each side, whether illegal moves compete in its measure too.
    pub measures_illegal_moves: [bool; 2],
    /// Whether a side is in check, if that is not just an attack on its king.
    pub check: Option<Test>,
    /// Whether a side counts as unable to move, if that is not just the lack of a legal move.
    pub immobility: Option<Test>,
    /// A check counts only if the capture of the king gets through every [`Apply`].
    pub plays_checks: bool,
    /// A side that has not even an illegal move is stalemated, also in check.
    pub suffocates: bool,
    /// What rules remember of the last move outlasts a pass, as it must between the moves of a series.
    pub remembers_over_pass: bool,
    /// Men may go to the underworld.
    pub hides_men: bool,
    /// Men may take those of their own side, except the king.
    pub takes_own: bool,
    /// The side that is not to move may be in check in the diagram.
    pub tolerates_check: bool,
    /// A move may leave a side without its royal man.
    pub kings_come_and_go: bool,
    /// A man paralyses as the kind whose walk he uses, and not as his own.
    pub walks_paralyse: bool,
    /// Steps that differ only in their hurdle are different moves.
    pub hurdles_matter: bool,
    /// So are steps that differ only in their walk.
    pub walks_matter: bool,
}

impl Rules {
    /// Whether a man may fail to check a king whom his walk can take.
    #[inline]
    pub fn voids_attacks(&self) -> bool {
        self.plays_checks
            || !(self.filters.is_empty()
                && self.paralyses.is_empty()
                && self.check_filters.is_empty())
    }
}
