//! The position that a proof game must reach, and a bound on the moves that it takes.
//!
//! A square with a man in the target is a *post*. The bound counts the posts that are still to be
//! filled and, if the rules allow, the [journeys](Journeys) to them.

mod assignment;
mod chart;
mod journeys;

use super::node::Node;
use crate::engine::describe::{Census, Sway};
use crate::model::diagram::Diagram;
use crate::model::task::Task;
use crate::model::tree::{Branch, Kind, Parry, Tree};
use crate::search::Fold;
use chart::Chart;
use journeys::{Army, Journeys};
use mansuba_core::geometry::SquareSet;
use mansuba_core::{Board, Castling, Colour, Wing};
use std::collections::HashMap;
use std::hash::BuildHasherDefault;

/// Keeps a thread's [`Memo`] near a megabyte.
const MEMO_ENTRIES: usize = 14_000;

/// The moves that an army needs, with so many men to take. Each meets many armies of the enemy's.
pub(super) type Memo = HashMap<(Census, usize), usize, BuildHasherDefault<Fold>>;

pub(super) struct Target {
    diagram: Diagram,
    /// One word for each 64 squares.
    men: Vec<Census>,
    /// How many men each side has.
    sizes: [usize; 2],
    /// For each side and wing, where king and rook stand after castling.
    castled: [[u64; 2]; 2],
    sway: Sway,
    journeys: Journeys,
}

impl Target {
    /// Of a task [at its start](Task::at_start).
    pub fn of(task: &Task, sway: Sway) -> Option<Self> {
        let (diagram, species) = (task.other_diagram.clone()?, task.species());
        let (board, has_neutrals) = (
            diagram.board,
            task.diagram.has_neutrals() || diagram.has_neutrals(),
        );
        let sway = match sway {
            Sway::Walks | Sway::KingsRoam { .. } | Sway::OneMan if has_neutrals => Sway::TwoMen,
            Sway::Arrivals { most, are_movers } => Sway::Arrivals {
                most,
                are_movers: are_movers && !has_neutrals,
            },
            sway => sway,
        };
        let mut men = vec![Census::default(); board.area().div_ceil(64)];
        for (square, figure) in diagram.men() {
            let kind = species.iter().position(|own| *own == figure.species)?;
            let at = board.index(square);
            men[at / 64].add(at % 64, figure.owner, kind);
        }
        let castled = |side, wing| {
            let Castling {
                king_to, rook_to, ..
            } = Castling::orthodox(side, wing);
            1 << Board::ORTHODOX.index(king_to) | 1 << Board::ORTHODOX.index(rook_to)
        };
        let posts = Colour::BOTH.map(|side| army(&men, side, |_| !0));
        let is_charted =
            matches!(sway, Sway::Walks | Sway::KingsRoam { .. }) && board == Board::ORTHODOX;
        Some(Self {
            sizes: posts.each_ref().map(Army::len),
            castled: Colour::BOTH.map(|side| Wing::BOTH.map(|wing| castled(side, wing))),
            journeys: Journeys::new(
                posts,
                species.iter().map(|own| own.piece.is_pawn()).collect(),
                is_charted.then(|| Chart::new(task, &diagram, sway)),
            ),
            diagram,
            men,
            sway,
        })
    }

    pub fn is_reached(&self, node: &dyn Node) -> bool {
        (self.men.iter().enumerate()).all(|(word, men)| node.census(word) == *men)
            && node.diagram().men == self.diagram.men
    }

    /// Whether the `left` moves of a branch, and those of its forks, are too few.
    pub fn is_out_of_reach(
        &self,
        branch: &Branch,
        node: &dyn Node,
        left: u16,
        memo: &mut Memo,
    ) -> bool {
        if self.sway == Sway::Any {
            return false;
        }
        let moves = moves_left(branch, left);
        if self.men.len() == 1 {
            return self.is_too_far(&[node.census(0)], node.turn(), moves, memo);
        }
        let men = Vec::from_iter((0..self.men.len()).map(|word| node.census(word)));
        self.is_too_far(&men, node.turn(), moves, memo)
    }

    #[inline(always)]
    fn is_too_far(
        &self,
        men: &[Census],
        turn: Colour,
        [own, other]: [usize; 2],
        memo: &mut Memo,
    ) -> bool {
        let open_posts = || self.count_changed(men, |_, target| target.men());
        // The side that has just moved is the likelier to have strayed.
        let sides = [(!turn, other), (turn, own)];
        match self.sway {
            Sway::Any => false,
            Sway::TwoMen => {
                open_posts().max(self.count_changed(men, |own, _| own.men())) > 2 * (own + other)
            }
            Sway::Arrivals {
                are_movers: true, ..
            } => (sides.iter()).any(|&(side, moves)| self.arrivals(men, side) > moves),
            Sway::Arrivals { most, .. } => {
                let castlings = self.castlings(men, turn) + self.castlings(men, !turn);
                open_posts() > most * (own + other) + castlings
            }
            Sway::Walks | Sway::KingsRoam { .. } | Sway::OneMan => {
                let [Some(black), Some(white)] = Colour::BOTH.map(|side| self.surplus(men, side))
                else {
                    return true;
                };
                let prey = |side: Colour| [white, black][side as usize];
                for (side, moves) in sides {
                    if prey(side) > moves || self.moves_needed(men, side, prey(side), memo) > moves
                    {
                        return true;
                    }
                }
                other == 0 && !self.can_fetch(men, turn, prey(turn), own)
            }
        }
    }

    /// For each square, at least those to which its man may go, if the target is within reach.
    pub fn targets(&self, branch: &Branch, node: &dyn Node, left: u16) -> Option<[u64; 64]> {
        self.journeys.full_chart()?;
        let (men, side, [moves, _]) = ([node.census(0)], node.turn(), moves_left(branch, left));
        let prey = self.surplus(&men, !side)?;
        self.journeys
            .targets(side, &army(&men, side, |_| !0), prey, moves)
    }

    /// How many of the squares that `among` picks from a position and the target differ in the two.
    #[inline(always)]
    fn count_changed(&self, men: &[Census], among: impl Fn(&Census, &Census) -> u64) -> usize {
        let words = men.iter().zip(&self.men);
        (words.map(|(own, target)| (among(own, target) & own.differences(target)).count())).sum()
    }

    /// How many more men a side has than in the target.
    #[inline(always)]
    fn surplus(&self, men: &[Census], side: Colour) -> Option<usize> {
        let size: usize = men
            .iter()
            .map(|word| word.sides[side as usize].count())
            .sum();
        size.checked_sub(self.sizes[side as usize])
    }

    /// The fewest moves that fill a side's posts, if a man gets anywhere as any kind.
    fn arrivals(&self, men: &[Census], side: Colour) -> usize {
        self.count_changed(men, |_, target| target.sides[side as usize])
            .saturating_sub(self.castlings(men, side))
    }

    /// How often a side's castling may fill two open posts at once.
    fn castlings(&self, men: &[Census], side: Colour) -> usize {
        if self.sway == (Sway::KingsRoam { castles: true }) {
            // The king fills his post only once.
            return 1;
        }
        let open = self.men[0].men() & men[0].differences(&self.men[0]);
        (self.castled[side as usize].iter())
            .filter(|&both| both & !open == 0)
            .count()
    }

    #[inline(always)]
    fn moves_needed(&self, men: &[Census], side: Colour, prey: usize, memo: &mut Memo) -> usize {
        let work_out = || {
            let journeys = self.journeys.moves(side, &army(men, side, |_| !0), prey);
            journeys.max(self.arrivals(men, side))
        };
        let [word] = men else {
            return work_out();
        };
        let key = (word.of(side), prey);
        if let Some(&moves) = memo.get(&key) {
            return moves;
        }
        if memo.len() == MEMO_ENTRIES {
            memo.clear();
        }
        *memo.entry(key).or_insert_with(work_out)
    }

    fn can_fetch(&self, men: &[Census], side: Colour, prey: usize, moves: usize) -> bool {
        let victims = army(men, !side, |word| men[word].differences(&self.men[word]));
        (self.journeys).can_fetch(side, &army(men, side, |_| !0), (prey, &victims), moves)
    }
}

/// A side's men on the squares that `among` gives for each word.
fn army(men: &[Census], side: Colour, among: impl Fn(usize) -> u64) -> Army {
    let mut army = Army::new();
    for (word, census) in men.iter().enumerate() {
        for at in (census.sides[side as usize] & among(word)).squares() {
            army.push((64 * word + at.index(), census.kind_at(at.index())));
        }
    }
    army
}

/// The most moves that the side to move has left, and the other side.
fn moves_left(branch: &Branch, left: u16) -> [usize; 2] {
    let forks = branch.turns.iter().flat_map(|turn| &turn.forks);
    let below: usize = forks.map(Tree::plies).sum();
    let (left, own_below) = (usize::from(left), if below > 1 { below } else { 0 });
    match branch.kind {
        Kind::Series(Parry::Forbidden) => [left + own_below, below],
        Kind::Series(_) => [left + own_below, left + below],
        _ => [left.div_ceil(2) + below, left / 2 + below],
    }
}
