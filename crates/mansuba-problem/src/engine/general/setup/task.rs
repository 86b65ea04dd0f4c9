//! The rules that a task's goal and options add to those of its conditions.

use super::Setup;
use crate::engine::general::castling::right_of;
use crate::engine::general::{Game, Kind, Level, Phase, Scope, Special, Step};
use crate::model::aim::Aim;
use crate::model::task::Task;
use crate::model::tree;
use mansuba_core::{Colour, Result};

impl Game {
    /// `install` adds the rules of the conditions, which build on this engine.
    pub fn for_task(
        task: &Task,
        defender: Colour,
        install: impl FnOnce(&mut Setup),
    ) -> Result<Self> {
        let mut setup = Setup::new(&task.diagram, &task.species(), task.language, defender);
        setup.promotions = task
            .promotions
            .as_ref()
            .map(|species| setup.kinds_of(species));
        if task.has_aim(Aim::follows_men) {
            setup.keyword = "the goal";
            setup.track_men();
        }
        install(&mut setup);
        if task.has_aim(Aim::allows_self_check) {
            // Where both kings are in check, the capture of one is an escape for the other.
            setup.game.rules.kings_come_and_go = true;
            setup.allow_capture(Level::Move, |view, step| Some(step.victim) != view.king());
        }
        let mut branches = task.stipulation.tree.branches();
        setup.game.rules.remembers_over_pass =
            branches.any(|branch| matches!(branch.kind, tree::Kind::Series(_)));
        let passed = task
            .options
            .en_passant
            .iter()
            .map(|squares| squares.len().saturating_sub(2));
        if passed.sum::<usize>() > 2 {
            setup.keyword = "EnPassant";
            setup.refuse("is not supported for more than two squares passed");
        }
        refuse_odd_men(task, &mut setup);
        if task.has_aim(|aim| aim == Aim::ProofGame) {
            enlist_array(&mut setup.game);
        }
        if task.options.no_double_step {
            setup.allow(Level::Move, |_, step| step.special != Special::LongStep);
        }
        if task.options.null_moves {
            setup.extra(|_, steps| steps.push(Step::PASS));
        }
        for rooks in &task.options.exclusive_castlings {
            let rooks = rooks.map(|square| setup.cell(square));
            setup.apply_in(Scope::Memory, Phase::Arrival, move |play| {
                if play.step.is_castling() && rooks.contains(&play.step.via) {
                    play.after.castling &= !(right_of(rooks[0]) | right_of(rooks[1]));
                }
            });
        }
        setup.finish()
    }
}

/// Refuses the men whom the goal does not provide for.
fn refuse_odd_men(task: &Task, setup: &mut Setup) {
    if setup.game.rules.suffocates && task.has_aim(|aim| aim == Aim::AutoStalemate) {
        setup.keyword = "Paralysing";
        setup.refuse("is not supported with the goal !=");
    }
}

/// Puts the men who stand for the orthodox king and officers into the game array.
fn enlist_array(game: &mut Game) {
    for (cell, man) in Vec::from_iter(game.diagram.all_men()) {
        if man.kind() != Kind::PAWN {
            game.diagram
                .put(cell, man.with_kind(game.standard(man.kind())));
        }
    }
}
