//! A position as one side sees it: its steps, its attacks, and whether it is in check.

use super::rules::{Level, Power, Powers};
use super::walks::{Program, Walker};
use super::{Cell, Game, Kind, Man, Plane, Special, State, Step, Steps};
use mansuba_core::{Colour, Mode};
use smallvec::SmallVec;

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub game: &'a Game,
    pub state: &'a State,
    pub side: Colour,
    /// Set while a rule that lends walks to attacked men asks who attacks; it then lends none.
    pub is_nested: bool,
    /// Cleared where check is defined by moves, since castling is defined by check.
    pub may_castle: bool,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn at(self, cell: Cell) -> Man {
        self.state.at(cell)
    }

    #[inline(always)]
    pub fn plane(self) -> Plane {
        self.game.plane
    }

    #[inline(always)]
    pub fn enemy(self) -> Self {
        Self {
            side: !self.side,
            ..self
        }
    }

    pub fn nested(self) -> Self {
        Self {
            is_nested: true,
            ..self
        }
    }

    pub fn without_castling(self) -> Self {
        Self {
            may_castle: false,
            ..self
        }
    }

    /// The same side in another position.
    #[inline(always)]
    pub fn of<'b>(self, state: &'b State) -> View<'b>
    where
        'a: 'b,
    {
        View { state, ..self }
    }

    #[inline(always)]
    pub fn king(self) -> Option<Cell> {
        self.state.king(self.side)
    }

    /// How many men of the side are of a kind.
    pub fn count(self, kind: Kind) -> usize {
        (self.state.men(self.side))
            .filter(|(_, man)| man.kind() == kind)
            .count()
    }

    /// The walk of a kind from a square, with nothing changed.
    #[inline(always)]
    pub fn power(self, walk: Kind, start: Cell) -> Power {
        Power {
            walk,
            start,
            mode: Mode::Either,
            facing: self.side,
        }
    }

    /// Whether `accept` takes one of a man's powers. Only those that may take on a `target` matter.
    #[inline(always)]
    fn any_power(
        self,
        cell: Cell,
        target: Option<Cell>,
        mut accept: impl FnMut(Power) -> bool,
    ) -> bool {
        let own = self.power(self.at(cell).kind(), cell);
        let mut powers;
        let list = if self.game.may_borrow(self.at(cell)) {
            powers = Powers {
                list: SmallVec::new(),
                target,
            };
            powers.list.push(own);
            for lend in &self.game.rules.lend {
                lend(self, cell, &mut powers);
            }
            &powers.list[..]
        } else {
            std::slice::from_ref(&own)
        };
        list.iter().any(|&power| accept(power))
    }

    #[inline(always)]
    pub fn is_paralysed(self, cell: Cell, level: Level) -> bool {
        (self.game.rules.paralyses.iter())
            .any(|(own, paralyses)| *own <= level && paralyses(self, cell))
    }

    #[inline(always)]
    pub fn allows(self, step: &Step, level: Level) -> bool {
        (self.game.rules.filters.iter()).all(|(own, allows)| *own > level || allows(self, step))
    }

    /// Calls `walk` with the board on which the man on `from` uses a power.
    #[inline(always)]
    fn walking<T>(
        self,
        from: Cell,
        power: Power,
        program: &Program,
        walk: impl FnOnce(&State, &Walker) -> T,
    ) -> T {
        let Power { start, mode, .. } = power;
        let walker = Walker {
            from,
            start,
            walk: power.walk,
            side: self.side,
            mode,
        };
        let changed;
        let sees_no_change = start == from
            || program.looks & (from.bit() | start.bit()) == 0 && from != self.state.passage.passer;
        let state = if sees_no_change && self.game.rules.lens.is_none() {
            self.state
        } else {
            changed = self.board_for(from, start);
            &changed
        };
        walk(state, &walker)
    }

    #[inline(never)]
    fn board_for(self, from: Cell, start: Cell) -> State {
        match &self.game.rules.lens {
            Some(lens) => lens(self.state, from).with_man_moved(from, start),
            None => self.state.with_man_moved(from, start),
        }
    }

    /// Adds the steps that one power gives the man on `from`, before any rule sees them.
    #[inline]
    pub fn walk(self, from: Cell, power: Power, steps: &mut Steps) {
        let program = self.game.program(power.walk, power.facing, power.start);
        let rules = &self.game.rules;
        let is_prey =
            |man: Man| man.is_of(!self.side) || rules.takes_own && man.is_man() && !man.is_royal();
        let may_repeat = program.repeats || !steps.is_empty();
        self.walking(from, power, program, |state, walker| {
            program.run(state, walker, is_prey, |step| {
                let is_same = |own: &Step| {
                    (own.to, own.victim, own.start) == (step.to, step.victim, step.start)
                        && (!rules.hurdles_matter || own.via == step.via)
                        && (!rules.walks_matter || own.walk == step.walk)
                };
                if step.to != from && !(may_repeat && steps.iter().any(is_same)) {
                    steps.push(step);
                }
            });
        });
    }

    /// Adds the steps of every power of a man.
    #[inline]
    pub fn walk_all(self, cell: Cell, steps: &mut Steps) {
        self.any_power(cell, None, |power| {
            self.walk(cell, power, steps);
            false
        });
    }

    /// Replaces `steps` by those that the rules leave to a man.
    #[inline]
    pub fn steps_of(self, cell: Cell, steps: &mut Steps) {
        steps.clear();
        if self.is_paralysed(cell, Level::Move) {
            return;
        }
        self.walk_all(cell, steps);
        if self.state.castling != 0 && self.may_castle {
            self.add_castlings(cell, steps);
        }
        for amend in &self.game.rules.amend {
            amend(self, cell, steps);
        }
        if !self.game.rules.filters.is_empty() {
            steps.retain(|step| self.allows(step, Level::Move));
        }
    }

    /// Visits the side's steps, those of its king first, until `visit` returns true.
    #[inline]
    pub fn any_step(self, visit: impl FnMut(&Step) -> bool) -> bool {
        self.any_step_of(|_| true, visit)
    }

    /// The same without the steps of the men whom `is_mover` refuses.
    #[inline]
    pub(super) fn any_step_of(
        self,
        is_mover: impl Fn(Cell) -> bool,
        mut visit: impl FnMut(&Step) -> bool,
    ) -> bool {
        let mut steps = Steps::new();
        let king = self.king();
        let others = self.state.men(self.side).map(|(cell, _)| cell);
        for cell in king
            .into_iter()
            .chain(others.filter(|&cell| Some(cell) != king))
            .filter(|&cell| is_mover(cell))
        {
            self.steps_of(cell, &mut steps);
            if steps.iter().any(&mut visit) {
                return true;
            }
        }
        steps.clear();
        for extra in &self.game.rules.extra {
            extra(self, &mut steps);
        }
        steps.iter().any(visit)
    }

    /// False if a power attacks `target` on no board.
    #[inline(always)]
    pub fn might_attack_by(self, power: Power, target: Cell) -> bool {
        target.is_in(self.game.reach(power.walk, power.facing, power.start))
    }

    /// Whether `accept` takes a step by which one power of the man on `from` attacks `target`.
    #[inline(always)]
    pub fn attacks_by(
        self,
        from: Cell,
        power: Power,
        target: Cell,
        accept: impl FnMut(Step) -> bool,
    ) -> bool {
        if !self.might_attack_by(power, target) {
            return false;
        }
        let program = self.game.program(power.walk, power.facing, power.start);
        program.might_take(target)
            && power.mode.captures()
            && power.start != target
            && self.walking(from, power, program, |state, walker| {
                program.attacks(state, walker, target, accept)
            })
    }

    /// Whether the man on `from` attacks `target`, as if an enemy stood there.
    #[inline(always)]
    pub fn attacks(self, from: Cell, target: Cell, level: Level) -> bool {
        self.may_attack(from, self.at(from), target) && self.has_attack(from, target, level)
    }

    #[inline(always)]
    fn may_attack(self, from: Cell, man: Man, target: Cell) -> bool {
        target.is_in(self.game.reach(man.kind(), self.side, from))
            | self.game.may_borrow(man)
            | (target == self.state.passage.passer)
    }

    #[inline(never)]
    fn has_attack(self, from: Cell, target: Cell, level: Level) -> bool {
        self.any_attack(from, target, level, |_| true)
    }

    /// At least the squares, as [bits](Cell::bit), that the man on `from` attacks.
    #[inline]
    fn reach_of(self, from: Cell) -> u64 {
        let man = self.at(from);
        match self.game.may_borrow(man) {
            true => !0,
            false => self.game.reach(man.kind(), self.side, from) | self.state.passage.passer.bit(),
        }
    }

    /// The same for all men of the side.
    pub fn reach(self) -> u64 {
        (self.state.men(self.side)).fold(0, |all, (from, _)| all | self.reach_of(from))
    }

    /// At least the men of either side whom the man on `from` attacks.
    #[inline]
    pub fn within_reach(self, from: Cell) -> impl Iterator<Item = (Cell, Man)> {
        self.state.men_among(self.reach_of(from))
    }

    /// Whether `accept` takes one of the steps by which the man on `from` attacks `target`.
    #[inline]
    pub fn any_attack(
        self,
        from: Cell,
        target: Cell,
        level: Level,
        mut accept: impl FnMut(&Step) -> bool,
    ) -> bool {
        let mut counts = |step: Step| {
            !self.is_paralysed(from, level)
                && self.allows(&step, level)
                && (level < Level::Check || self.is_real_check(&step))
                && accept(&step)
        };
        let by = |power: Power| {
            self.attacks_by(from, power, target, &mut counts)
                || target == self.state.passage.passer
                    && self.en_passant(from, power).is_some_and(&mut counts)
        };
        from != target && self.any_power(from, Some(target), by)
    }

    #[inline(always)]
    fn is_real_check(self, capture: &Step) -> bool {
        let rules = &self.game.rules;
        rules
            .check_filters
            .iter()
            .all(|allows| allows(self, capture))
            && (!rules.plays_checks || self.takes_for_good(capture))
    }

    #[inline(never)]
    pub(super) fn en_passant(self, from: Cell, power: Power) -> Option<Step> {
        let reach = self.game.reach(power.walk, power.facing, power.start);
        if !self.game.traits(power.walk).takes_en_passant || !self.state.passage.meets(reach) {
            return None;
        }
        let mut steps = Steps::new();
        self.walk(from, power, &mut steps);
        (steps.iter().copied()).find(|step| step.special == Special::EnPassant)
    }

    /// Whether a man of the side who passes `who` attacks `target`.
    #[inline]
    pub fn observes_by(self, target: Cell, level: Level, who: impl Fn(Man) -> bool) -> bool {
        (self.state.men(self.side)).any(|(from, man)| {
            who(man) && self.may_attack(from, man, target) && self.has_attack(from, target, level)
        })
    }

    /// Whether any man of the side attacks `target`.
    pub fn observes(self, target: Cell, level: Level) -> bool {
        self.observes_by(target, level, |_| true)
    }

    /// The men of the side who attack `target`.
    pub fn observers(self, target: Cell, level: Level) -> impl Iterator<Item = (Cell, Man)> {
        (self.state.men(self.side)).filter(move |&(from, _)| self.attacks(from, target, level))
    }

    /// Check as orthodox chess has it.
    #[inline]
    pub fn is_king_attacked(self) -> bool {
        (self.king()).is_some_and(|king| self.enemy().observes(king, Level::Check))
    }

    #[inline]
    pub fn is_check(self) -> bool {
        match &self.game.rules.check {
            None => self.is_king_attacked(),
            Some(is_check) => is_check(self),
        }
    }
}
