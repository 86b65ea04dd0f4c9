//! A game in the making, as conditions see it when they install themselves.

mod hooks;
mod task;

use super::game::ROLES;
use super::rules::Rules;
use super::walks::Library;
use super::{Cell, FirstRank, Game, Kind, Man, Plane, Shortage, Slot, State};
use crate::model::attribute::{Attribute, Attributes};
use crate::model::diagram::{Diagram, Figure};
use crate::model::language::Language;
use crate::model::species::Species;
use mansuba_core::prelude::*;
use mansuba_core::{Board, Colour, Error, Result, Square};
use std::sync::Arc;

pub(crate) struct Setup {
    pub game: Game,
    pub language: Language,
    /// The condition that is being installed, for messages.
    pub keyword: &'static str,
    /// What pawns may become, if not the officers and the fairy men of the diagram.
    pub promotions: Option<Vec<Kind>>,
    /// What they may become besides.
    pub more_promotions: Vec<Kind>,
    /// Whether kings are royal by their nature.
    pub crowns_kings: bool,
    /// The kinds of a chameleon in turn, if the problem states them.
    pub chameleon_sequence: Vec<Arc<Species>>,
    /// The man whom the move before the diagram took.
    pub last_capture: Option<(Cell, Man)>,
    /// How many of the kinds are those of the diagram.
    pub(super) shown: usize,
    /// The attributes that some man has or may get.
    pub attributes: Attributes,
    /// The jobs that only one condition can do, and who does them.
    claims: Vec<(&'static str, &'static str)>,
    slots: [std::ops::Range<usize>; 2],
    fault: Option<Error>,
}

impl Setup {
    pub fn new(
        diagram: &Diagram,
        species: &[Arc<Species>],
        language: Language,
        defender: Colour,
    ) -> Self {
        let plane = Plane::new(diagram.board);
        let last_rank = |side| {
            plane
                .cells()
                .map(|cell| plane.rank_for(side, cell) == plane.ranks - 1)
                .collect()
        };
        let game = Game {
            plane,
            species: species.to_vec(),
            traits: Default::default(),
            library: Library::default(),
            rules: Rules::default(),
            footprint: Default::default(),
            has_plain_attacks: false,
            defender,
            diagram: State::empty(plane.area(), Colour::White),
            origins: Vec::new(),
            standard: ROLES,
            common: Attributes::default(),
            unspoken: Attributes::default(),
            shows_starts: true,
            first_rank: Default::default(),
            has_castling: true,
            promotions: Vec::new(),
            marine_promotions: Vec::new(),
            promotion_squares: Colour::BOTH.map(last_rank),
            promotion_sets: [0; 2],
            promotion_rank: plane.ranks - 1,
            promotion_offers: Vec::new(),
            promotion_marks: Attributes::default(),
            promotes_to_imitator: false,
            shortage: Shortage::Ignored,
            revives: false,
            revives_kings: false,
            gave_up: false.into(),
        };
        let mut setup = Self {
            game,
            language,
            keyword: "",
            promotions: None,
            more_promotions: Vec::new(),
            crowns_kings: true,
            chameleon_sequence: Vec::new(),
            last_capture: None,
            shown: species.len(),
            attributes: Attributes::default(),
            claims: Vec::new(),
            slots: [0..Slot::FIRST_LASTING, Slot::FIRST_LASTING..Slot::COUNT],
            fault: None,
        };
        setup.place(diagram);
        setup
    }

    fn place(&mut self, diagram: &Diagram) {
        for (square, figure) in diagram.men() {
            let (cell, man) = (self.cell(square), self.man(figure));
            self.game.diagram.put(cell, man);
        }
        for &hole in &diagram.holes {
            self.game.diagram.put(self.game.plane.cell(hole), Man::HOLE);
        }
        for (square, figure) in &diagram.underworld {
            let hidden = (self.cell(*square), self.man(figure));
            self.game.diagram.underworld.push(hidden);
        }
        let imitators = diagram
            .imitators
            .iter()
            .map(|&square| (self.game.plane.cell(square), Man::NONE));
        self.game.diagram.underworld.extend(imitators);
    }

    /// Completes the game, unless a condition has refused it.
    pub fn finish(mut self) -> Result<Game> {
        self.settle_promotions();
        self.crown();
        let game = &mut self.game;
        for (traits, species) in game.traits.iter_mut().zip(&game.species) {
            *traits = species.traits();
        }
        game.library = Library::new(&game.species, game.plane, game.first_rank);
        game.promotion_sets = (game.promotion_squares.each_ref())
            .map(|squares| Cell::set_of(game.plane.cells().filter(|cell| squares[cell.index()])));
        game.has_plain_attacks = game.plane.area() <= 64
            && game.rules.lend.len() == game.footprint.loans.len()
            && game.rules.lens.is_none();
        game.rules.apply.sort_by_key(|(phase, _)| *phase);
        self.fault.map_or(Ok(self.game), Err)
    }

    /// Gives the men the attributes that their kinds and the conditions imply.
    fn crown(&mut self) {
        let Game {
            diagram,
            species,
            common,
            ..
        } = &mut self.game;
        for (cell, man) in diagram.all_men().collect::<Vec<_>>() {
            let is_king = self.crowns_kings && species[man.kind().index()].traits().is_king;
            diagram.put(
                cell,
                if is_king {
                    man.with(Attribute::Royal)
                } else {
                    man
                }
                .with(*common),
            );
        }
        for side in Colour::BOTH {
            let kings = self
                .game
                .diagram
                .men(side)
                .filter(|(_, man)| man.is_royal())
                .count();
            if kings > 1 {
                self.fail(Error::input(format!(
                    "{side} has {kings} kings: keep one, and write the erlking EK for others"
                )));
            }
        }
    }

    fn fail(&mut self, error: Error) {
        self.fault.get_or_insert(error);
    }

    /// Refuses the problem, because the condition at hand `does` something.
    pub fn refuse(&mut self, does: &str) {
        self.fail(Error::input(format!("{} {does}", self.keyword)));
    }

    pub fn need_orthodox_board(&mut self) {
        let board = self.game.plane.board;
        if board != Board::ORTHODOX {
            self.refuse(&format!(
                "is defined for a board of 8x8, and this one is {board}"
            ));
        }
    }

    pub fn need_homes(&mut self) {
        let board = self.game.plane.board;
        if board.files() != 8 {
            self.refuse(&format!(
                "needs the home squares of a board with 8 files, and this one is {board}"
            ));
        }
    }

    /// Takes on a job that only one condition can do.
    pub fn claim(&mut self, job: &'static str) {
        match self.claims.iter().find(|own| own.0 == job && own.1 != self.keyword) {
            Some(&(_, other)) if job.ends_with("maximum") => self.refuse(&format!(
                "and {other} have no agreed meaning together: for both sides write WhiteMaximummer BlackMaximummer"
            )),
            Some(&(_, other)) => self.refuse(&format!("and {other} have no agreed meaning together: drop one of them")),
            None => self.claims.push((job, self.keyword)),
        }
    }

    pub fn cell(&self, square: Square) -> Cell {
        self.game.plane.cell(square)
    }

    /// For each square of the board, whether it is among `squares`.
    pub fn area(&self, squares: &[Square]) -> Vec<bool> {
        (self
            .game
            .plane
            .board
            .squares()
            .map(|square| squares.contains(&square)))
        .collect()
    }

    pub fn kind_of(&mut self, species: &Arc<Species>) -> Kind {
        let known = &mut self.game.species;
        let at = known
            .iter()
            .position(|own| own == species)
            .unwrap_or(known.len());
        if at == Kind::COUNT {
            let most = Kind::COUNT - ROLES.len();
            self.fail(Error::limit(format!(
                "a diagram may have up to {most} kinds of fairy men"
            )));
            return Kind::KING;
        }
        if at == known.len() {
            known.push(species.clone());
        }
        Kind(at as u8)
    }

    pub fn kinds_of(&mut self, species: &[Arc<Species>]) -> Vec<Kind> {
        species.iter().map(|own| self.kind_of(own)).collect()
    }

    /// The kind that has an English code in Popeye.
    pub fn kind(&mut self, code: &str) -> Kind {
        let species = Species::listed(code, self.language).expect("conditions name listed men");
        self.kind_of(&species)
    }

    pub fn has_kind(&self, is: impl Fn(&Species) -> bool) -> bool {
        self.game.species.iter().any(|species| is(species))
    }

    pub fn man(&mut self, figure: &Figure) -> Man {
        self.attributes = self.attributes.with(figure.attributes);
        Man::new(self.kind_of(&figure.species), figure.owner).with(figure.attributes)
    }

    pub fn let_pawns_leave_first_rank(&mut self, how: FirstRank) {
        self.game.first_rank = self.game.first_rank.max(how);
    }

    /// Gives an attribute to every man.
    pub fn give_all(&mut self, attribute: Attribute) {
        self.game.common = self.game.common.with(attribute);
        self.attributes = self.attributes.with(attribute);
    }

    /// Makes every man know his square in the diagram.
    pub fn track_men(&mut self) {
        let men: Vec<_> = self.game.diagram.all_men().collect();
        if men.len() > Man::IDENTITIES {
            return self.refuse(&format!("can follow up to {} men", Man::IDENTITIES));
        }
        self.game.origins = men.iter().map(|&(cell, _)| cell).collect();
        for (identity, (cell, man)) in men.into_iter().enumerate() {
            self.game
                .diagram
                .put(cell, man.with_identity(Some(identity)));
        }
    }

    /// A word of the position that lasts until the next move, or a pass outside series play.
    pub fn fleeting_slot(&mut self) -> Slot {
        self.slot(0)
    }

    pub fn lasting_slot(&mut self) -> Slot {
        self.slot(1)
    }

    fn slot(&mut self, pool: usize) -> Slot {
        let free = self.slots[pool].next();
        if free.is_none() {
            self.refuse("is one too many of the conditions that remember earlier moves");
        }
        Slot(free.unwrap_or(0))
    }
}
