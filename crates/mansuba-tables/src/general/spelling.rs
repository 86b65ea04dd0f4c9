//! The rules as a table's identity states them: all that can change a value, and no letter.
//!
//! These texts are in every stored file and its name, so they must never change.

use super::lanes::lanes_of;
use crate::index::spell_gait;
use crate::objective::Scoring;
use mansuba_core::prelude::*;
use mansuba_core::{Colour, Gait, Man, Region, Role, Rules, Shelter};

/// A man as his own side sees the board, so that both colours spell alike in a fair game.
pub(super) fn spell_man(rules: &Rules, scoring: Scoring, man: Man) -> String {
    // A chain of promotions may lead back to its start, so each man of it is spelled once.
    let mut chain = vec![man.letter];
    let mut text = String::new();
    for n in 0.. {
        let Some(&letter) = chain.get(n) else { break };
        let Some(role) = rules.role(man.colour, letter) else {
            continue;
        };
        let spell = |&letter: &char| {
            let role = rules.role(man.colour, letter)?;
            Some((
                spell_role(rules, scoring, Man::new(man.colour, letter), role),
                letter,
            ))
        };
        let mut promotions: Vec<_> = role.promotions.iter().filter_map(spell).collect();
        promotions.sort();
        text += &spell_role(rules, scoring, Man::new(man.colour, letter), role);
        for (_, letter) in promotions {
            let known = chain.iter().position(|&known| known == letter);
            text += &format!(">{}", known.unwrap_or(chain.len()));
            chain.extend(known.is_none().then_some(letter));
        }
    }
    text
}

fn spell_role(rules: &Rules, scoring: Scoring, man: Man, role: &Role) -> String {
    let laws = rules.laws();
    let region = |region| spell_region(rules, man.colour, region);
    let mut gaits: Vec<String> = role.gaits.iter().map(spell_gait).collect();
    gaits.extend(role.local_gaits.iter().map(|local| {
        let passed = local.passed.map(|by| format!("~{},{}", by.files, by.ranks));
        let gait: &Gait = &local.gait;
        let (from, passed) = (region(local.from), passed.unwrap_or_default());
        format!("{}@{from}{passed}", spell_gait(gait))
    }));
    gaits.sort();
    let regions = [
        role.usual_squares,
        role.landings,
        role.stays,
        role.promotes_on,
        role.en_passant,
    ];
    let is_counted = |rule: &mansuba_core::Extinction| rule.kinds.contains(&Some(man.letter));
    let runs = |goal: &mansuba_core::Goal| goal.men[man.colour as usize] == Some(man.letter);
    let marks = marked([
        (laws.king == Some(man.letter), "king"),
        (laws.extinction.as_ref().is_some_and(is_counted), "counted"),
        (laws.goal.as_ref().is_some_and(runs), "runner"),
        (laws.blasts && role.shelter == Shelter::Beside, "sheltered"),
        (laws.blasts && role.shelter == Shelter::Always, "immune"),
        (role.spares_his_like, "spares-like"),
        (role.zeroes && scoring.zeroes(), "zeroes"),
    ]);
    let limit = role.limit.map(|most| format!("|most={most}"));
    let (gaits, regions) = (gaits.join(" "), regions.map(region).join(","));
    format!("[{gaits}|{regions}|{marks}{}]", limit.unwrap_or_default())
}

fn spell_region(rules: &Rules, colour: Colour, region: Region) -> String {
    let board = rules.board();
    let seen = match colour {
        Colour::White => region,
        Colour::Black => region.turned(board),
    };
    format!("{:x}", lanes_of(seen, board))
}

/// The rules that belong to no one man.
pub(super) fn spell_laws(rules: &Rules) -> String {
    let laws = rules.laws();
    let marks = marked([
        (!laws.may_check, "no-checks"),
        (laws.must_capture, "must-capture"),
        (laws.kings_may_not_face, "no-facing"),
        (laws.king_stands_in_check, "king-stands"),
        (laws.blasts, "blasts"),
        (laws.stalemate_counts_men, "stalemate-counts"),
        (laws.baring, "baring"),
    ]);
    let holes = spell_region(rules, Colour::White, laws.holes);
    let (mate, stalemate) = (laws.mate, laws.stalemate);
    let mut text = format!("holes={holes};mated={mate};stalemate={stalemate};laws={marks}");
    if let Some(rule) = &laws.extinction {
        let marks = marked([
            (rule.kinds.contains(&None), "all-men"),
            (rule.last_reply, "last-reply"),
            (rule.pseudo_royal, "royal"),
            (rule.duple_check, "duple"),
        ]);
        let kinds = rule.kinds.iter().flatten().count();
        let (verdict, own, enemy) = (rule.verdict, rule.count, rule.enemy_count);
        text += &format!(";extinction={verdict},{kinds},{own},{enemy},{marks}");
    }
    if let Some(goal) = &laws.goal {
        let [white, black] =
            Colour::BOTH.map(|colour| spell_region(rules, colour, goal.regions[colour as usize]));
        let runs_king =
            |colour: Colour| laws.king.is_some() && goal.men[colour as usize] == laws.king;
        let marks = marked([
            (goal.men[0].is_none(), "any-white"),
            (goal.men[1].is_none(), "any-black"),
            (runs_king(Colour::White), "white-king"),
            (runs_king(Colour::Black), "black-king"),
            (goal.full_region_wins, "full"),
            (goal.last_reply, "last-reply"),
            (goal.must_be_safe, "safe"),
        ]);
        text += &format!(";flag={white},{black},{},{marks}", goal.count);
    }
    text
}

fn marked<const N: usize>(marks: [(bool, &str); N]) -> String {
    let set = marks.into_iter().filter(|mark| mark.0).map(|mark| mark.1);
    set.collect::<Vec<_>>().join("+")
}
