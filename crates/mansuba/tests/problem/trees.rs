//! What set play, post-key play and their options print. The expected lines are Popeye 4.104's.

use crate::solve;

/// The printed moves, sorted.
#[track_caller]
fn printed(body: &str) -> Vec<String> {
    let report = solve(&format!("{body} NoBoard"));
    let moves = report.text().lines().filter(|line| line.starts_with(' '));
    let mut moves: Vec<_> = moves.map(|line| line.trim().to_owned()).collect();
    moves.sort();
    moves
}

#[test]
fn set_play_has_threats_only_with_variations() {
    let body = "Pieces White Kh5 Pb5b4 Rd6c2 Black Kh8 Stipulation #3 Option SetPlay";
    let found = printed(body);
    assert!(found.len() == 54 && found.contains(&"2.Rc2-c7".to_owned()));
    assert!(printed(&format!("{body} Variation")).contains(&"2.Rc2-c7 threat:".to_owned()));
}

#[test]
fn set_play_is_short_only_beside_longer_play() {
    let rest = "Stipulation #3 Option SetPlay NoShortVariations";
    assert_eq!(
        printed(&format!(
            "Pieces White Kd6 OKd1c3c5 Pb5 Black Ka4 Pg6 {rest}"
        )),
        ["1...Ka4-a5", "2.OKc5-d3 #", "2.OKc5-d7 #"]
    );
    assert!(
        printed(&format!(
            "Pieces White Kb5 Qh3 Black Kd5 Qe1 Re5 Sc1 {rest}"
        ))
        .is_empty()
    );
}

#[test]
fn a_helpself_in_one_has_no_set_play() {
    let men = "Pieces White Ka8 RLg4d2b3 Black Kb6 Pa3b8 RLb7";
    let body = format!("{men} Stipulation hsx1 Option HalfDuplex");
    assert_eq!(printed(&format!("{body} SetPlay")), printed(&body));
}

#[test]
fn a_reflex_goal_in_the_diagram_ends_even_exact_play() {
    let body = "Pieces White Kg8 Pe3 Sg7 Black Kb3 Re6 Pf7 Stipulation exact-semi-r+2 Option";
    assert_eq!(printed(&format!("{body} PostKeyPlay")), ["1...Re6-e8 +"]);
    let mut set_play = printed(&format!("{body} SetPlay"));
    set_play.retain(|line| !line.ends_with('!'));
    assert_eq!(set_play, ["1...Re6-e8 +"]);
}

#[test]
fn post_key_play_names_no_stipulation_exact() {
    let men = "Pieces White Kg8 Pe3 Sg7 Black Kb3 Re6 Pf7";
    let report = solve(&format!(
        "{men} Stipulation exact-r+2 Option PostKeyPlay Twin Stipulation exact-rx2"
    ));
    assert!(report.text().contains("b) rx2") && !report.text().contains("exact"));
}

#[test]
fn exact_play_has_no_short_variations_to_hide() {
    let body =
        "Pieces White Kg8 Black Ka3 LEd7 Bh7 Pb1 OKf7 Stipulation exact-r+3 Option Variation";
    // Popeye prints these lines without the option, and fewer with it.
    assert_eq!(printed(&format!("{body} NoShortVariations")), printed(body));
}
