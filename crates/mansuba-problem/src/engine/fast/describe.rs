//! The fast engine's moves and positions, as the solver tells of them.

use super::{Effect, FastEngine, KindId, Layout, Move, Special, State};
use crate::engine::describe::{Census, Describe, Facts, Sway};
use crate::model::diagram::Diagram;
use crate::model::language::Language;
use crate::model::task::Task;
use mansuba_core::geometry::SquareSet;
use mansuba_core::{Colour, Square};

impl<L: Layout> Describe for FastEngine<L> {
    fn start_of(&self, task: &Task, turn: Colour) -> State<L> {
        self.start(task, turn)
    }

    fn after(&self, state: &State<L>, played: Move) -> State<L> {
        self.replay(state, played).0
    }

    fn facts(&self, state: &State<L>, played: Move) -> Facts {
        let mut facts = Facts {
            from: self.square(played.from),
            to: self.square(played.to),
            has_vanished: false,
            is_capture: played.is_capture(),
            is_en_passant: played.special == Special::EnPassant,
            is_castling: played.special == Special::Castling,
            rebirths: Default::default(),
        };
        if self.some_rule(|rule| rule.follows(played)) {
            for effect in self.replay(state, played).1 {
                match effect {
                    Effect::Transfer { to } => facts.to = self.square(to),
                    Effect::Rebirth { at, .. } => facts.rebirths.push(self.square(at)),
                    Effect::Recolour { .. } => {}
                }
            }
        }
        facts
    }

    /// The victim counts where he decides how the move goes on.
    fn choices(&self, played: Move) -> u64 {
        let kind = |kind: Option<KindId>| kind.map_or(0, |kind| kind.index() + 1);
        let promotion = (played.becomes != played.kind).then_some(played.becomes);
        let victim = if self.victims_lead_on {
            played.victim.index()
        } else {
            0
        };
        let parts = [
            played.from.index(),
            played.to.index(),
            victim,
            kind(promotion),
            kind(played.victim_becomes),
        ];
        parts
            .into_iter()
            .fold(1, |all, part| all << 12 | part as u64 & 0xfff)
    }

    fn diagram(&self, state: &State<L>, task: &Task) -> Diagram {
        let mut diagram = task.diagram.clone();
        diagram.men = self.figures(state).collect();
        diagram
    }

    fn census(&self, state: &State<L>, word: usize) -> Census {
        state.census(word)
    }

    fn sway(&self) -> Sway {
        match self.nature {
            nature if nature.alters_captures || nature.alters_quiet_moves => Sway::TwoMen,
            nature if nature.varies_captures => Sway::OneMan,
            _ => Sway::Walks,
        }
    }

    fn is_royal(&self, state: &State<L>, square: Square) -> bool {
        let at = self.index(square);
        state.occupied().has(at) && state.kind_at(at) == KindId::KING
    }

    fn spell(&self, state: &State<L>, played: Move, language: Language) -> String {
        let square = |cell| self.square(cell);
        let (from, to) = (square(played.from), square(played.to));
        let owner = state.owner_at(played.from);
        let man = match played.kind {
            KindId::PAWN if owner.is_some() => String::new(),
            kind => self.man(kind, owner.is_none()),
        };
        let mut text = match played.special {
            Special::Castling if to > from => "0-0".to_owned(),
            Special::Castling => "0-0-0".to_owned(),
            _ if !played.is_capture() => format!("{man}{from}-{to}"),
            _ if played.victim == played.to => format!("{man}{from}*{to}"),
            Special::EnPassant => format!("{man}{from}*{to} ep."),
            Special::None => format!("{man}{from}*{}-{to}", square(played.victim)),
        };
        if played.becomes != played.kind {
            text += &format!("={}", self.man(played.becomes, owner.is_none()));
        }
        for effect in self.replay(state, played).1 {
            match effect {
                Effect::Transfer { to: home } => {
                    let (side, man) = (language.initial(owner), self.code(played.becomes));
                    text += &format!("[{side}{man}{to}->{}]", square(home));
                }
                Effect::Recolour { to } => {
                    // It belongs inside the brackets of a transfer.
                    let end = text.trim_end_matches(']').len();
                    text.insert_str(end, &format!("={}", language.initial(Some(to))));
                }
                Effect::Rebirth {
                    at,
                    kind,
                    becomes,
                    owner,
                } => {
                    let (side, man) = (language.initial(owner), self.code(kind));
                    text += &format!("[+{side}{man}{}", square(at));
                    if becomes != kind {
                        text += &format!("={}", self.man(becomes, owner.is_none()));
                    }
                    text += "]";
                }
            }
        }
        text
    }
}

impl<L: Layout> FastEngine<L> {
    fn man(&self, kind: KindId, is_neutral: bool) -> String {
        format!("{}{}", if is_neutral { "n" } else { "" }, self.code(kind))
    }

    fn code(&self, kind: KindId) -> &str {
        &self.species[kind.index()].code
    }
}
