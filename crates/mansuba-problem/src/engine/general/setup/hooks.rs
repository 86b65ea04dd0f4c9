//! How a condition hangs its rules on the stages of a move.
//!
//! Where a stage has several methods, the narrower ones leave more cuts to the search.

use super::Setup;
use crate::engine::general::rules::Powers;
use crate::engine::general::{
    Cell, Change, Game, Kind, Level, Phase, Play, Scope, State, Step, Steps, View, Zone,
};
use mansuba_core::Colour;

/// What a hook must be, to be shared by the threads of a search.
pub(crate) trait Hook: Send + Sync + 'static {}

impl<T: Send + Sync + 'static> Hook for T {}

impl Setup {
    pub fn begin(&mut self, hook: impl Fn(&Game, &mut State) + Hook) {
        self.game.rules.begin.push(Box::new(hook));
    }

    pub fn lend(&mut self, hook: impl Fn(View<'_>, Cell, &mut Powers) + Hook) {
        self.game.footprint.borrowing_kinds = !0;
        self.game.rules.lend.push(Box::new(hook));
    }

    /// For a hook that lends by where the side's own men stand. `zone` has the steps after which it
    /// may lend to one of them, and all steps if it does so now. It is asked on up to 64 squares.
    pub fn lend_within(
        &mut self,
        zone: impl Fn(View<'_>) -> Zone + Hook,
        hook: impl Fn(View<'_>, Cell, &mut Powers) + Hook,
    ) {
        self.game.footprint.loans.push(Box::new(zone));
        self.lend(hook);
    }

    /// For a hook that acts only on the walk of one kind.
    pub fn lend_to(&mut self, kind: Kind, hook: impl Fn(View<'_>, Cell, &mut Powers) + Hook) {
        self.game.footprint.borrowing_kinds |= 1 << kind.0;
        self.game.rules.lend.push(Box::new(hook));
    }

    pub fn lend_to_kings(&mut self, hook: impl Fn(View<'_>, Cell, &mut Powers) + Hook) {
        self.game.footprint.kings_borrow = true;
        self.game
            .rules
            .lend
            .push(Box::new(move |view, cell, powers| {
                if view.at(cell).is_royal() {
                    hook(view, cell, powers);
                }
            }));
    }

    /// Adds steps of a man, or changes his captures.
    pub fn amend(&mut self, hook: impl Fn(View<'_>, Cell, &mut Steps) + Hook) {
        let footprint = &mut self.game.footprint;
        (footprint.adds_odd_steps, footprint.alters_captures) = (true, true);
        self.add_castlings(hook);
    }

    /// Adds steps by which a king castles with a rook of his side, who keeps to a rook's line.
    pub fn add_castlings(&mut self, hook: impl Fn(View<'_>, Cell, &mut Steps) + Hook) {
        self.game.footprint.adds_steps = true;
        self.game.rules.amend.push(Box::new(hook));
    }

    /// Drops captures of a man, or steps that start on another square than his.
    pub fn trim(&mut self, hook: impl Fn(View<'_>, Cell, &mut Steps) + Hook) {
        self.game.rules.amend.push(Box::new(hook));
    }

    pub fn extra(&mut self, hook: impl Fn(View<'_>, &mut Steps) + Hook) {
        self.game.rules.extra.push(Box::new(hook));
    }

    pub fn paralyse(&mut self, level: Level, hook: impl Fn(View<'_>, Cell) -> bool + Hook) {
        self.game.footprint.bars_flights = true;
        self.game.rules.paralyses.push((level, Box::new(hook)));
    }

    pub fn allow(&mut self, level: Level, hook: impl Fn(View<'_>, &Step) -> bool + Hook) {
        self.game.footprint.bars_flights = true;
        self.game.rules.filters.push((level, Box::new(hook)));
    }

    pub fn allow_capture(&mut self, level: Level, hook: impl Fn(View<'_>, &Step) -> bool + Hook) {
        let allows = move |view: View<'_>, step: &Step| !step.is_capture() || hook(view, step);
        self.game.rules.filters.push((level, Box::new(allows)));
    }

    /// Decides on the steps by an orthodox pawn's walk.
    pub fn allow_pawn(&mut self, level: Level, hook: impl Fn(View<'_>, &Step) -> bool + Hook) {
        let allows = move |view: View<'_>, step: &Step| step.walk != Kind::PAWN || hook(view, step);
        self.game.rules.filters.push((level, Box::new(allows)));
    }

    /// Decides whether the capture of a king makes a check.
    pub fn allow_check(&mut self, hook: impl Fn(View<'_>, &Step) -> bool + Hook) {
        self.game.rules.check_filters.push(Box::new(hook));
    }

    /// Adds effects to moves, or refuses them.
    pub fn apply_if(&mut self, phase: Phase, hook: impl Fn(&mut Play<'_>) -> bool + Hook) {
        self.apply_in_if(Scope::every_move(Change::Anything), phase, hook);
    }

    /// Adds effects to the moves of men.
    pub fn apply(&mut self, phase: Phase, hook: impl Fn(&mut Play<'_>) + Hook) {
        self.apply_in(Scope::every_move(Change::Anything), phase, hook);
    }

    /// [`apply_if`](Self::apply_if) for a hook that keeps to a scope.
    pub fn apply_in_if(
        &mut self,
        scope: Scope,
        phase: Phase,
        hook: impl Fn(&mut Play<'_>) -> bool + Hook,
    ) {
        self.game.footprint.add(scope);
        self.game.rules.apply.push((phase, Box::new(hook)));
    }

    /// [`apply`](Self::apply) for a hook that keeps to a scope.
    pub fn apply_in(&mut self, scope: Scope, phase: Phase, hook: impl Fn(&mut Play<'_>) + Hook) {
        self.apply_in_if(scope, phase, move |play| {
            if play.step.moves_a_man() {
                hook(play);
            }
            true
        });
    }

    pub fn after_rebirth(&mut self, hook: impl Fn(&mut Play<'_>, Cell, Cell) + Hook) {
        self.game.rules.reborn.push(Box::new(hook));
    }

    pub fn judge(&mut self, hook: impl Fn(View<'_>, &Step, &State) -> bool + Hook) {
        self.game.footprint.bars_flights = true;
        self.game.rules.judges.push(Box::new(hook));
    }

    /// Judges the moves that give check.
    pub fn judge_check(&mut self, hook: impl Fn(View<'_>, &State) -> bool + Hook) {
        self.game.footprint.bars_checks = true;
        self.game.rules.judges.push(Box::new(move |view, _, after| {
            !view.of(after).enemy().is_check() || hook(view, after)
        }));
    }

    pub fn oblige(&mut self, hook: impl Fn(View<'_>, &Step, &State) -> bool + Hook) {
        self.game.rules.duties.push(Box::new(hook));
    }

    /// Leaves a side only its legal moves of the highest measure.
    pub fn measure(&mut self, side: Colour, hook: impl Fn(View<'_>, &Step) -> i32 + Hook) {
        self.claim(["White's choice", "Black's choice"][side as usize]);
        self.game.rules.measures[side as usize] = Some(Box::new(hook));
    }

    /// Redefines check. The hook is handed the definition so far.
    pub fn check(&mut self, hook: impl Fn(View<'_>, &dyn Fn(View<'_>) -> bool) -> bool + Hook) {
        let earlier = self.game.rules.check.take();
        let earlier = earlier.unwrap_or_else(|| Box::new(|view| view.is_king_attacked()));
        self.game.rules.check = Some(Box::new(move |view| hook(view, &*earlier)));
    }

    pub fn immobility(&mut self, hook: impl Fn(View<'_>) -> bool + Hook) {
        self.claim("immobility");
        self.game.footprint.bars_flights = true;
        self.game.rules.immobility = Some(Box::new(hook));
    }
}
