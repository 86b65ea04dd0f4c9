//! The mechanisms of played variants, as the plain solver knows them.

use super::Plies;
use super::game::{Game, KING, Man, Point, State};
use fastrand::Rng;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum King {
    #[default]
    Royal,
    /// As in atomic chess: royal, unless the kings touch or the other is blown up.
    Atomic,
    /// He may be taken, which loses the game.
    Mortal,
    /// He is a man like any other, and whoever has none left wins.
    Common,
}

#[derive(Clone, Debug, Default)]
pub struct Laws {
    pub king: King,
    pub blasts: bool,
    pub must_capture: bool,
    pub bans_checks: bool,
    pub bans_facing: bool,
    /// A king in check may only take his one attacker.
    pub stands_in_check: bool,
    /// So many win; 0 if they are not counted.
    pub checks: u8,
    /// A king who reaches it wins.
    pub goal: Option<Point>,
    /// Whether the kings keep off the first file.
    pub confines_kings: bool,
}

impl Laws {
    pub fn random(rng: &mut Rng, size: Point) -> Self {
        let kings = [King::Atomic, King::Mortal, King::Common];
        let king = *kings.get(rng.usize(..6)).unwrap_or(&King::Royal);
        let (is_royal, goal) = (king == King::Royal, (rng.i8(1..size.0), rng.i8(0..size.1)));
        let mut now_and_then = || rng.u8(..3) == 0;
        Self {
            king,
            blasts: king == King::Atomic || !is_royal && now_and_then(),
            must_capture: now_and_then(),
            bans_checks: is_royal && now_and_then(),
            bans_facing: is_royal && now_and_then(),
            stands_in_check: is_royal && now_and_then(),
            checks: 2 * u8::from(is_royal && now_and_then()),
            goal: now_and_then().then_some(goal),
            confines_kings: is_royal && now_and_then(),
        }
    }

    /// As lines of a variants file.
    pub fn keys(&self, size: Point) -> String {
        let mortal = "king = -; commoner = k; extinctionValue = loss; extinctionPieceTypes = k";
        let files = (1..size.0).map(|file| format!(" {}*", char::from(b'a' + file as u8)));
        let files: String = files.collect();
        let region = format!("mobilityRegionWhiteKing ={files}; mobilityRegionBlackKing ={files}");
        let (goal, gap) = (self.goal.unwrap_or_default(), size.0 - 1);
        let goal = format!("flagPiece = k; flagRegion = {}", super::game::name(goal));
        let empty = format!("{}/", size.0).repeat(size.1 as usize - 2);
        let checks = self.checks;
        let checks = format!(
            "checkCounting = true; startFen = {gap}k/{empty}{gap}K w - - {checks}+{checks} 0 1"
        );
        let keys = [
            (matches!(self.king, King::Atomic | King::Mortal), mortal),
            (self.king == King::Atomic, "extinctionPseudoRoyal = true"),
            (
                self.king == King::Common,
                "king = -; commoner = k; extinctionValue = win; extinctionPieceTypes = *",
            ),
            (self.blasts, "blastOnCapture = true"),
            (self.must_capture, "mustCapture = true"),
            (self.bans_checks, "checking = false"),
            (self.bans_facing, "flyingGeneral = true"),
            (self.stands_in_check, "makpongRule = true"),
            (self.checks > 0, &checks),
            (self.goal.is_some(), &goal),
            (self.confines_kings, &region),
        ];
        let used = keys.into_iter().filter(|(is_used, _)| *is_used);
        used.map(|(_, keys)| keys.replace("; ", "\n") + "\n")
            .collect()
    }

    pub(super) fn admits(&self, man: Man) -> bool {
        !(self.confines_kings && man.kind == KING && man.at.0 == 0)
    }
}

fn touch(one: Point, other: Point) -> bool {
    (one.0 - other.0).abs().max((one.1 - other.1).abs()) <= 1
}

fn kings_face(state: &State) -> bool {
    let [Some(one), Some(other)] = [false, true].map(|is_black| state.king(is_black)) else {
        return false;
    };
    let (low, high) = (one.min(other), one.max(other));
    let is_between = |at: Point| low < at && at < high && (low.0 == high.0 || at.1 == low.1);
    (low.0 == high.0 || low.1 == high.1) && !state.men().any(|man| is_between(man.at))
}

impl Game {
    pub fn is_in_check(&self, state: &State, is_black: bool) -> bool {
        let (Some(king), Some(other)) = (state.king(is_black), state.king(!is_black)) else {
            return false;
        };
        let is_royal = match self.laws.king {
            King::Royal => true,
            King::Atomic => !touch(king, other),
            King::Mortal | King::Common => false,
        };
        is_royal && !self.attackers(state, king, !is_black).is_empty()
    }

    /// Whether the side that is not to move may have left the board so.
    pub(super) fn is_legal(&self, state: &State) -> bool {
        let (laws, mover) = (&self.laws, !state.black_to_move);
        !(self.is_in_check(state, mover)
            || laws.king == King::Atomic && state.king(mover).is_none()
            || laws.bans_checks && self.is_in_check(state, !mover)
            || laws.bans_facing && kings_face(state))
    }

    /// The state after a capture has landed on `centre`.
    pub(super) fn blasted(&self, state: State, centre: Point) -> State {
        let is_hit =
            |man: &Man| man.at == centre || touch(man.at, centre) && !self.kind(*man).is_pawn;
        let hit = state.men().filter(|man| self.laws.blasts && is_hit(man));
        hit.fold(state, |state, man| state.without(man.at))
    }

    /// Keeps the legal ones of the states that moves lead to, and counts their checks.
    pub(super) fn keep_lawful(&self, state: &State, successors: &mut Vec<State>) {
        let (laws, mover) = (&self.laws, state.black_to_move);
        successors.retain(|next| self.is_legal(next));
        if laws.stands_in_check && self.is_in_check(state, mover) {
            let king = state.king(mover).unwrap();
            let attackers = self.attackers(state, king, !mover);
            let stands_or_takes = |at: Point| at == king || attackers == [at];
            successors.retain(|next| next.king(mover).is_some_and(stands_or_takes));
        }
        let captures = |next: &State| next.men().count() < state.men().count();
        if laws.must_capture && successors.iter().any(captures) {
            successors.retain(captures);
        }
        for next in successors.iter_mut().filter(|_| laws.checks > 0) {
            next.checks_given[usize::from(mover)] += u8::from(self.is_in_check(next, !mover));
        }
    }

    /// The result, if the game is over whatever moves there are.
    pub(super) fn sudden_end(&self, state: &State) -> Option<Plies> {
        let (laws, mover) = (&self.laws, state.black_to_move);
        let (lost, won) = (Some(Some(0)), Some(Some(1)));
        let has_men = |is_black| state.men().any(|man| man.is_black == is_black);
        // Where a blast takes both sides' last, it counts for the one who set it off.
        match laws.king {
            King::Common if !has_men(!mover) => lost,
            King::Common if !has_men(mover) => won,
            King::Atomic | King::Mortal if state.king(!mover).is_none() => won,
            King::Atomic | King::Mortal if state.king(mover).is_none() => lost,
            _ if laws.goal.is_some() && state.king(!mover) == laws.goal => lost,
            _ if laws.checks > 0 && state.checks_given[usize::from(!mover)] == laws.checks => lost,
            _ => None,
        }
    }
}
