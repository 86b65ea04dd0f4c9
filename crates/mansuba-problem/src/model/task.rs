//! One twin of a problem, with everything that is needed to solve it.

use super::aim::Aim;
use super::conditions::Conditions;
use super::diagram::{Diagram, Figure};
use super::language::Language;
use super::options::Options;
use super::species::Species;
use super::stipulation::{Classic, Stipulation};
use mansuba_core::prelude::*;
use mansuba_core::{Board, Colour, Error, Result, Square};
use std::sync::Arc;

/// How many kinds of men a problem may have, the orthodox six included.
const MAX_KINDS: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub language: Language,
    /// The six kinds that every game has: king, bishop, rook, queen, knight and pawn.
    pub orthodox: Vec<Arc<Species>>,
    /// What pawns become, if not the orthodox men and the fairy men of the diagram.
    pub promotions: Option<Vec<Arc<Species>>>,
    pub diagram: Diagram,
    /// Where play leads from one position to another, the one that `diagram` is not.
    pub other_diagram: Option<Diagram>,
    pub stipulation: Stipulation,
    pub conditions: Conditions,
    pub options: Options,
}

impl Task {
    /// The stipulation as Popeye prints it: without `exact-` after the key, and with the limits of the search.
    pub fn caption(&self) -> String {
        let (text, limits) = (&self.stipulation.text, self.options.restrictions);
        let mut caption = text.replace(
            if self.options.post_key_play {
                "exact-"
            } else {
                ""
            },
            "",
        );
        let number = |limit: Option<u16>| limit.map(|limit| limit.to_string()).unwrap_or_default();
        if limits.threat.or(limits.flights).is_some() {
            caption += &format!("/{}", number(limits.threat));
        }
        caption.extend(limits.flights.map(|most| format!("/{most}")));
        caption.extend(
            limits
                .non_trivial
                .map(|own| format!(";{},{}", own.spare, own.length)),
        );
        caption
    }

    /// The stipulation for the specialised searches, if they can solve the task.
    pub fn classic(&self) -> Option<Classic> {
        let is_restricted =
            self.options.restrictions != Default::default() && self.stipulation.is_battle();
        self.stipulation.classic.filter(|_| !is_restricted)
    }

    pub fn has_aim(&self, is_wanted: impl Fn(Aim) -> bool) -> bool {
        self.stipulation.tree.aims().any(is_wanted)
    }

    /// Whether men and rules are those of chess.
    pub fn is_orthodox(&self) -> bool {
        self.species().len() == self.orthodox.len()
            && self.conditions.is_empty()
            && !self.diagram.has_neutrals()
            && self.is_basic()
    }

    /// Whether the fast engine can play it.
    pub fn is_basic(&self) -> bool {
        let options = &self.options;
        self.conditions.are_basic()
            && [&self.diagram]
                .into_iter()
                .chain(&self.other_diagram)
                .all(Diagram::has_plain_men)
            && !self.has_aim(|aim| aim.allows_self_check() || aim.follows_men())
            && (options.en_passant.is_empty() || options.double_step().is_some())
            && options.exclusive_castlings.is_empty()
            && !options.null_moves
            && !options.no_double_step
    }

    /// The same with the position in which play starts as its diagram, and any to reach as the other.
    pub fn at_start(&self) -> Self {
        let start = if self.has_aim(|aim| aim == Aim::ProofGame) {
            Self::game_array(&self.orthodox, self.diagram.board).ok()
        } else {
            self.other_diagram
                .clone()
                .filter(|_| self.has_aim(Aim::is_position))
        };
        let mut task = self.clone();
        task.other_diagram = start.map(|start| {
            task.diagram.men = start.men;
            self.diagram.clone()
        });
        task
    }

    pub fn game_array(orthodox: &[Arc<Species>], board: Board) -> Result<Diagram> {
        if board != Board::ORTHODOX {
            return Err(Error::input(format!(
                "a board of {board} has no game array"
            )));
        }
        let mut diagram = Diagram::empty(board);
        for (square, colour) in board
            .squares()
            .flat_map(|square| Colour::BOTH.map(|colour| (square, colour)))
        {
            let kind = match board.relative_rank(colour, square) {
                0 => [2, 4, 1, 3, 0, 1, 4, 2][usize::from(square.file())],
                1 => 5,
                _ => continue,
            };
            diagram
                .men
                .insert(square, Figure::new(Some(colour), orthodox[kind].clone()));
        }
        Ok(diagram)
    }

    /// The orthodox kinds, then the others that there are or can be.
    pub fn species(&self) -> Vec<Arc<Species>> {
        let mut all = self.orthodox.clone();
        let diagrams = [&self.diagram].into_iter().chain(&self.other_diagram);
        let hidden = self.diagram.underworld.iter().map(|own| &own.1);
        let figures = diagrams
            .flat_map(Diagram::men)
            .map(|own| own.1)
            .chain(hidden);
        let shown = figures.map(|figure| &figure.species);
        for species in shown.chain(self.listed_promotions().into_iter().flatten()) {
            if !all.contains(species) {
                all.push(species.clone());
            }
        }
        all
    }

    fn listed_promotions(&self) -> Option<&[Arc<Species>]> {
        self.conditions.promotions().or(self.promotions.as_deref())
    }

    /// What pawns become, in the order in which that is tried.
    pub fn promotion_species(&self) -> Vec<Arc<Species>> {
        self.listed_promotions().map(Vec::from).unwrap_or_else(|| {
            let fairies = self.species().into_iter().skip(self.orthodox.len());
            let orthodox = [3, 4, 2, 1].map(|kind| self.orthodox[kind].clone());
            orthodox
                .into_iter()
                .chain(fairies.filter(|own| own.is_promotion()))
                .collect()
        })
    }

    /// Refuses what cannot be solved, and returns warnings about the rest.
    pub fn validate(&self) -> Result<Vec<String>> {
        let diagram = &self.diagram;
        self.validate_stipulation()?;
        if diagram.men.is_empty() && self.options.no_king != [true; 2] {
            return Err(Error::input("the board is empty: add Pieces or Forsyth"));
        }
        if let Some(hole) = (diagram.holes.iter()).find(|hole| diagram.men.contains_key(hole)) {
            return Err(Error::input(format!(
                "a man stands in the hole on {hole}: remove one of the two"
            )));
        }
        if self.species().len() > MAX_KINDS {
            return Err(Error::limit(format!(
                "a diagram may have up to {} kinds of fairy men",
                MAX_KINDS - self.orthodox.len()
            )));
        }
        let mut warnings = Vec::new();
        for (colour, option) in Colour::BOTH.into_iter().zip(["NoWk", "NoBk"]) {
            match diagram.kings(colour) {
                0 if !self.options.no_king[colour as usize] => warnings.push(format!(
                    "{colour} has no king; if that is meant, add the option {option}"
                )),
                0 | 1 => {}
                _ if !self.is_basic() => {}
                kings => {
                    return Err(Error::input(format!(
                        "{colour} has {kings} kings: keep one, and write the erlking EK for others"
                    )));
                }
            }
        }
        for squares in &self.options.en_passant {
            self.validate_en_passant(squares)?;
        }
        Ok(warnings)
    }

    fn validate_stipulation(&self) -> Result<()> {
        if self.has_aim(|aim| aim == Aim::ProofGame) {
            Self::game_array(&self.orthodox, self.diagram.board)?;
        }
        let has_imitators = (self.conditions.stated().iter()).any(|own| own.keyword == "Imitator");
        if has_imitators && self.has_aim(Aim::is_position) {
            return Err(Error::input("a proof game with Imitator is not supported"));
        }
        let has_first = self
            .other_diagram
            .as_ref()
            .is_some_and(|first| !first.men.is_empty());
        if self.has_aim(|aim| aim == Aim::SecondDiagram) && !has_first {
            return Err(Error::input(
                "a=>b needs the men of one diagram before it, and those of the other after it",
            ));
        }
        Ok(())
    }

    fn validate_en_passant(&self, squares: &[Square]) -> Result<()> {
        let Ok(squares @ [from, passed, to]) = <[Square; 3]>::try_from(squares) else {
            return Ok(());
        };
        let men = self.at_start().diagram.men;
        let [start, middle, end] = squares.map(|square| men.get(&square));
        let index = |square| self.diagram.board.index(square);
        let is_pawn = end.is_some_and(|figure| figure.species.traits().takes_en_passant);
        let is_straight = index(from) + index(to) == 2 * index(passed);
        // Under some conditions the step leaves other traces.
        if start.is_none() && middle.is_none() && is_pawn && is_straight
            || !self.conditions.are_basic()
        {
            return Ok(());
        }
        Err(Error::input(format!(
            "EnPassant {from}{passed}{to} is no double step that was just played: it needs a pawn \
             on {to}, and the other two squares empty and in line"
        )))
    }
}
