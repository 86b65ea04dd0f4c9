//! Positions, their legal moves and their notation: plain, and obviously right.
//!
//! Text is read into an unchecked [`Setup`], which is validated once into a [`Position`].

mod counters;
mod counting;
mod ends;
mod fen;
mod generate;
mod legality;
mod moves;
mod notation;
mod reader;
mod rights;
mod setup;

pub use counting::Counting;
pub use ends::Outcome;
pub use moves::{Move, MoveExt};
pub use reader::SetupExt;
pub use setup::{Man, Setup};

use crate::prelude::*;
use crate::rules::Landing;
use crate::{Castling, Colour, DoubleStep, Error, Material, Mechanism, Result, Rules, Square};
use counters::Counters;
use fen::Fen;
use legality::Scene;
use rights::Rights;
use setup::Men;
use smallvec::SmallVec;
use std::fmt;

/// A legal position: each side has the king that it needs, and the side not to move is not in
/// check. The game may have ended.
///
/// ```
/// use mansuba_core::{Outcome, Position, Rules};
/// let position = Position::from_fen("k7/8/1K6/8/8/8/8/7R w", &Rules::default())?;
/// let mate = position.parse_uci("h1h8")?;
/// assert_eq!(position.san(mate), "Rh8#");
/// assert_eq!(position.play(mate).outcome(), Some(Outcome::Mate));
/// # Ok::<(), mansuba_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Position {
    men: Men,
    turn: Colour,
    /// Set only where the capture is legal.
    en_passant: Option<DoubleStep>,
    rights: Rights,
    /// The checks that each side has still to give.
    checks: Option<[u8; 2]>,
    counters: Counters,
    rules: Rules,
}

impl Position {
    /// Validates a placement of men, with no right to castle or to take en passant. Where checks
    /// are counted, the next one wins.
    pub fn new(
        rules: &Rules,
        men: impl IntoIterator<Item = (Square, Man)>,
        turn: Colour,
    ) -> Result<Self> {
        Self::validated(rules, men.into_iter().collect(), turn)
    }

    fn validated(rules: &Rules, mut men: Men, turn: Colour) -> Result<Self> {
        men.sort_unstable_by_key(|&(square, _)| square);
        if let Some(pair) = men.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(Error::input(format!("two men stand on {}", pair[0].0)));
        }
        for &(square, man) in &men {
            check_placement(rules, square, man)?;
        }
        let scene = generate::scene(rules, &men);
        for king in Colour::BOTH
            .into_iter()
            .filter_map(|side| Some(Man::new(side, rules.king()?)))
        {
            let (colour, count) = (king.colour, scene.count(king));
            let is_needed = rules.royal_of(colour).is_some();
            if count > 1 || count == 0 && is_needed {
                let need = if is_needed {
                    "needs exactly"
                } else {
                    "may have"
                };
                return Err(Error::input(format!(
                    "{colour} has {count} kings ({king}), and {need} one"
                )));
            }
        }
        if scene.kings_face() {
            return Err(Error::input("the kings face each other").way_out("put a man between them"));
        }
        if scene.is_exposed(!turn) {
            let error = Error::input(format!("{} is in check with {turn} to move", !turn));
            return Err(error
                .way_out("move a man")
                .way_out("change the side to move"));
        }
        Ok(Self::trusted(rules, men, turn))
    }

    fn trusted(rules: &Rules, mut men: Men, turn: Colour) -> Self {
        men.sort_unstable_by_key(|&(square, _)| square);
        Self {
            men,
            turn,
            en_passant: None,
            rights: Rights::default(),
            checks: rules.laws().checks.map(|_| [1; 2]),
            counters: Counters::FRESH,
            rules: rules.clone(),
        }
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The side to move.
    pub fn turn(&self) -> Colour {
        self.turn
    }

    /// All men, in the order of their squares.
    pub fn men(&self) -> &[(Square, Man)] {
        &self.men
    }

    /// The man on a square.
    pub fn man_at(&self, square: Square) -> Option<Man> {
        setup::man_at(&self.men, square)
    }

    /// The ending that it belongs to.
    pub fn material(&self) -> Material {
        let letters = |colour| self.scene().of(colour).map(|(_, man)| man.letter);
        let sides = Colour::BOTH.map(|colour| SmallVec::<[char; 8]>::from_iter(letters(colour)));
        Material::of_all_men(&self.rules, sides)
    }

    /// The checks that White and Black have still to give, if the variant counts them.
    pub fn checks_left(&self) -> Option<[u8; 2]> {
        self.checks
    }

    /// The same position with other [`checks_left`](Self::checks_left), if they are counted.
    #[must_use]
    pub fn with_checks_left(mut self, checks: [u8; 2]) -> Self {
        self.checks = self.checks.and(Some(checks));
        self
    }

    /// The square on which a pawn can legally take en passant.
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant.map(|step| step.passed)
    }

    /// Whether a side has a right to castle left. No table holds such a position.
    pub fn has_castling_rights(&self) -> bool {
        !self.rights.is_empty()
    }

    /// The plies since the last capture or pawn move.
    pub fn clock(&self) -> u32 {
        self.counters.clock
    }

    /// The number of the move to come, from 1.
    pub fn move_number(&self) -> u32 {
        self.counters.move_number
    }

    /// Its FEN, with all six fields, as if a game began here: the counters are `0 1`.
    pub fn fen(&self) -> String {
        self.to_string()
    }

    /// Its FEN with the counters of the game.
    pub fn fen_with_counters(&self) -> String {
        self.fields(self.counters).to_string()
    }

    fn castling_letters(&self) -> impl Iterator<Item = char> {
        let letter = |right| Some(fen::home_rank(&self.rules, &self.men)?.letter(right));
        self.rights.iter().filter_map(letter)
    }

    fn fields(&self, counters: Counters) -> Fen<'_> {
        Fen {
            rules: &self.rules,
            men: &self.men,
            turn: self.turn,
            rights: self.rights,
            en_passant: self.en_passant.map(reader::en_passant_field),
            checks: self.checks,
            counters,
        }
    }
}

/// The [FEN](Position::fen).
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fields(Counters::FRESH).fmt(f)
    }
}

/// What the other crates of the workspace need of a [`Position`]. It is not released.
pub trait PositionExt: Sized {
    /// As [`new`](Self::new) for men known to be well placed, without the cost of a message.
    fn if_legal(rules: &Rules, men: &[(Square, Man)], turn: Colour) -> Option<Self>;

    /// Whether a move that neither takes nor promotes [zeroes](Position::zeroes) the clock.
    fn step_zeroes(rules: &Rules, man: Man, from: Square, to: Square) -> bool;

    /// The rights left, whether or not they can be used at once.
    fn castlings(&self) -> impl Iterator<Item = Castling>;

    /// The last move, if it may be answered en passant.
    fn double_step(&self) -> Option<DoubleStep>;

    /// The error with which a table refuses a right to castle.
    fn refuse_castling(&self) -> Result<()>;

    /// Those of its [material](MaterialExt::mechanisms), but found faster.
    fn mechanisms(&self) -> Vec<Mechanism>;

    /// The same fields, to be edited.
    fn setup(&self) -> Setup;
}

impl PositionExt for Position {
    fn step_zeroes(rules: &Rules, man: Man, from: Square, to: Square) -> bool {
        let (scene, mut returns) = (Scene { rules, men: &[] }, false);
        if !scene.role(man).zeroes {
            return false;
        }
        scene.walk(to, man, &mut |landing: Landing, _| {
            returns |= landing.to == from
        });
        !returns
    }

    fn castlings(&self) -> impl Iterator<Item = Castling> {
        self.rights.iter()
    }

    fn double_step(&self) -> Option<DoubleStep> {
        self.en_passant
    }

    #[inline]
    fn refuse_castling(&self) -> Result<()> {
        let Some(letter) = self.castling_letters().next() else {
            return Ok(());
        };
        Err(Error::input(format!(
            "the castling right {letter} is usable, and tables know no castling: \
             write - for the rights if the king or the rook has moved"
        )))
    }

    #[inline]
    fn mechanisms(&self) -> Vec<Mechanism> {
        let men = self.men.iter().map(|(_, man)| (man.colour, man.letter));
        Mechanism::touching(&self.rules, men)
    }

    fn setup(&self) -> Setup {
        let field = self.en_passant.map(reader::en_passant_field);
        Setup {
            men: self.men.clone(),
            turn: self.turn,
            castling: Some(self.castling_letters().collect()),
            rights: self.rights,
            counters: self.counters,
            checks: self.checks,
            en_passant: field.map(|(passed, _)| passed),
            passing_pawn: field.and_then(|(_, pawn)| pawn),
        }
    }

    fn if_legal(rules: &Rules, men: &[(Square, Man)], turn: Colour) -> Option<Self> {
        (!generate::scene(rules, men).is_exposed(!turn))
            .then(|| Self::trusted(rules, men.into(), turn))
    }
}

fn check_placement(rules: &Rules, square: Square, man: Man) -> Result<()> {
    let board = rules.board();
    if board.square(square.file(), square.rank()).is_none() {
        return Err(Error::input(format!(
            "a board of {board} has no square {square}"
        )));
    }
    let piece = rules.require(man.letter)?;
    if rules
        .role(man.colour, man.letter)
        .is_some_and(|role| role.squares.contains(square))
    {
        return Ok(());
    }
    let name = if piece.is_pawn() {
        "pawn"
    } else {
        piece.name()
    };
    let name = if Some(man.letter) == rules.king() {
        "king"
    } else {
        name
    };
    let role = generate::scene(rules, &[]).role(man);
    let why = if rules.laws().holes.contains(square) {
        "it is a hole"
    } else if !role.landings.contains(square) {
        "it is outside his region"
    } else if piece.is_pawn() && board.relative_rank(man.colour, square) == 0 {
        "pawns start on their second rank"
    } else if role.promotes_on.is_empty() {
        "he could never move from there"
    } else {
        "it would have promoted"
    };
    Err(Error::input(format!(
        "{}'s {name} cannot stand on {square}: {why}",
        man.colour
    )))
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
