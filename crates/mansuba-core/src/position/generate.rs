//! The plain move generator: try each move, and keep it if the rules allow what it leaves.

use super::Position;
use super::legality::{self, Scene};
use super::moves::{Move, RookMove};
use super::setup::{Man, Men};
use crate::prelude::*;
use crate::rules::{Castling, DoubleStep, Landing, Role};
use crate::{Rules, Square};

impl Position {
    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.scene().is_in_check(self.turn)
    }

    /// Every legal move, in a fixed order. A game that has ended has none.
    ///
    /// Only a bare king keeps his while the enemy has one man to lose: ask
    /// [`outcome`](Self::outcome).
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.sudden_end().is_some() || self.is_bared() && self.men.len() > 3 {
            return Vec::new();
        }
        self.playable()
    }

    /// The position after one of its own [`legal_moves`](Self::legal_moves).
    #[must_use]
    pub fn play(&self, played: Move) -> Self {
        let Move { from, to, .. } = played;
        let mut next = Self::trusted(&self.rules, self.men_after(played), !self.turn);
        next.counters = self.counters.after(self.turn, self.zeroes(played));
        next.counters.count = self.count_after(played, &next);
        if !self.rights.is_empty() {
            let mut rights = self.rights;
            rights.retain(|at| ![from, to].contains(&at) && next.man_at(at) == self.man_at(at));
            if let Some(rook) = played.rook
                && self.rules.castling().is_some_and(|rule| rule.opposite)
            {
                rights.forfeit(!self.turn, rook.from < from);
            }
            next.rights = rights;
        }
        next.checks = self.checks.map(|mut left| {
            let own = &mut left[self.turn as usize];
            *own = own.saturating_sub(next.scene().is_king_attacked(next.turn).into());
            left
        });
        match played.passed {
            Some(passed) => next.after_double_step(DoubleStep { from, passed, to }),
            None => next,
        }
    }

    /// Whether a move sets the [`clock`](Self::clock) back: a capture, a promotion, or a pawn's
    /// move that he cannot take back.
    pub fn zeroes(&self, played: Move) -> bool {
        let zeroes = |man| Self::step_zeroes(&self.rules, man, played.from, played.to);
        played.is_capture()
            || played.promotion.is_some()
            || self.man_at(played.from).is_some_and(zeroes)
    }

    /// The same position, with the right to take the man en passant if that is legal.
    pub(super) fn after_double_step(mut self, step: DoubleStep) -> Self {
        self.en_passant = Some(step);
        let mut is_answered = false;
        self.captures_en_passant(&mut |reply| is_answered |= self.is_allowed(reply));
        self.en_passant = is_answered.then_some(step);
        self
    }

    /// The moves that there would be if the game went on.
    pub(super) fn playable(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(48);
        self.candidates(|candidate| moves.push(candidate));
        moves.sort_unstable();
        // A first move that the man can also make in the ordinary way leaves no trace.
        moves.dedup_by_key(|candidate| Move {
            passed: None,
            ..*candidate
        });
        moves.retain(|&candidate| self.is_allowed(candidate));
        if self.rules.laws().must_capture && moves.iter().any(|legal| legal.is_capture()) {
            moves.retain(|legal| legal.is_capture());
        }
        moves
    }

    /// Whether a wanted move is allowed, but for the duty to capture.
    pub(super) fn has_move(&self, wanted: impl Fn(Move) -> bool) -> bool {
        let mut found = false;
        self.candidates(|candidate| {
            found = found || (wanted(candidate) && self.is_allowed(candidate))
        });
        found
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        scene(&self.rules, &self.men)
    }

    /// Every move but for check, some of them twice.
    fn candidates(&self, mut add: impl FnMut(Move)) {
        let scene = self.scene();
        for (from, man) in scene.of(self.turn) {
            let role = scene.role(man);
            scene.walk(from, man, |landing, passed| {
                let step = Move::landing(from, landing);
                self.arrivals(role, Move { passed, ..step }, &mut add);
            });
        }
        self.captures_en_passant(&mut add);
        let own_rights = self.rights.iter().filter(|right| right.colour == self.turn);
        (own_rights.filter_map(|right| self.castling(right))).for_each(add);
    }

    /// A move as it is, and as each of its promotions.
    fn arrivals(&self, role: &Role, plain: Move, add: &mut impl FnMut(Move)) {
        if role.stays.contains(plain.to) {
            add(plain);
        }
        if !role.promotes_on.contains(plain.to) {
            return;
        }
        for &letter in &role.promotions {
            let (scene, man) = (self.scene(), Man::new(self.turn, letter));
            if (scene.role(man).limit).is_none_or(|most| scene.count(man) < usize::from(most)) {
                let (promotion, passed) = (Some(letter), None);
                add(Move {
                    promotion,
                    passed,
                    ..plain
                });
            }
        }
    }

    fn captures_en_passant(&self, add: &mut impl FnMut(Move)) {
        let scene = self.scene();
        let Some(step) = self.en_passant.filter(|step| scene.is_empty(step.passed)) else {
            return;
        };
        let (to, victim) = (step.passed, Some(step.to));
        let mut halfway = self.men.clone();
        halfway.extend(self.man_at(step.to).map(|passer| (to, passer)));
        for (from, man) in scene.of(self.turn) {
            let role = scene.role(man);
            let reaches = |men| {
                let mut found = false;
                Scene { men, ..scene }.walk(from, man, |landing, _| found |= landing.to == to);
                found
            };
            if role.en_passant.contains(to) && reaches(&halfway) && !reaches(&self.men) {
                self.arrivals(role, Move::landing(from, Landing { to, victim }), add);
            }
        }
    }

    /// The move, if the way is free and a royal king neither starts in check nor crosses one.
    fn castling(&self, right: Castling) -> Option<Move> {
        let (now, king) = (self.scene(), self.man_at(right.king)?);
        let mut royals = now.pseudo_royals(self.turn).chain(now.king(self.turn));
        let is_royal = royals.any(|square| square == right.king);
        let is_safe_on = |to| {
            let mut men = self.men.clone();
            men.retain(|(square, _)| ![right.king, to].contains(square));
            men.push((to, king));
            let crossing = scene(&self.rules, &men);
            !crossing.is_threatened(to, self.turn) && !crossing.kings_face()
        };
        let is_free = right.must_be_empty().all(|at| now.is_empty(at));
        if !is_free || is_royal && !right.must_be_safe().all(is_safe_on) {
            return None;
        }
        let mut is_named = right.king == right.king_to || self.rules.castling()?.chess960;
        now.walk(right.king, king, |step, _| {
            is_named |= step.to == right.king_to
        });
        let (from, to) = (right.rook, right.rook_to);
        let rook = Some(RookMove { from, to, is_named });
        let (to, victim) = (right.king_to, None);
        Some(Move {
            rook,
            ..Move::landing(right.king, Landing { to, victim })
        })
    }

    fn is_allowed(&self, candidate: Move) -> bool {
        let (laws, us, men) = (self.rules.laws(), self.turn, self.men_after(candidate));
        let (before, after) = (self.scene(), scene(&self.rules, &men));
        let takes_his_like = || {
            let men = candidate
                .victim
                .and_then(|victim| Some((self.man_at(candidate.from)?, self.man_at(victim)?)));
            men.is_some_and(|(man, victim)| {
                man.letter == victim.letter && before.role(man).spares_his_like
            })
        };
        let blows_up_royal = || {
            let moved = |at| {
                if at == candidate.from {
                    candidate.to
                } else {
                    at
                }
            };
            candidate.is_capture() && before.pseudo_royals(us).any(|at| after.is_empty(moved(at)))
        };
        let flees = || {
            before.king(us) == Some(candidate.from)
                && (before.attackers(candidate.from, !us)).any(|checker| checker != candidate.to)
        };
        !(after.is_exposed(us)
            || takes_his_like()
            || laws.blasts && blows_up_royal()
            || laws.king_stands_in_check && flees()
            || !laws.may_check && after.is_king_attacked(!us))
    }

    fn men_after(&self, played: Move) -> Men {
        let mut men = Men::from_slice(&self.men);
        if let Some(victim) = played.victim {
            men.retain(|(square, _)| *square != victim);
        }
        for (square, man) in &mut men {
            if *square == played.from {
                *square = played.to;
                man.letter = played.promotion.unwrap_or(man.letter);
            } else if let Some(rook) = played.rook.filter(|rook| rook.from == *square) {
                *square = rook.to;
            }
        }
        if played.is_capture() && self.rules.laws().blasts {
            legality::blast(&self.rules, &mut men, played.to);
        }
        men
    }
}

pub(super) fn scene<'a>(rules: &'a Rules, men: &'a [(Square, Man)]) -> Scene<'a> {
    Scene { rules, men }
}
