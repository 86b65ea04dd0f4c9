//! Single rules and past disagreements. The expected lines are Popeye 4.104's unless a test says why not.

use crate::{lines, solve};

#[test]
fn a_king_may_stalemate_by_guarding_the_last_flight() {
    let keys = lines("Pieces White Qf8 Kf7 Re8 Black Kh8 Sg8 Stipulation =1");
    assert!(keys.contains(&"Kf7-g6".to_owned()), "{keys:?}");
}

#[test]
fn play_ends_when_the_goal_is_reached_or_forced() {
    let found = lines("Pieces White DUa4b3b4c3 Ph3 Black Pa5 Stipulation hsx2");
    assert_eq!(found, ["h3-h4 a5*b4"]);
    let found = lines("Pieces White Ra1 Black Pa2b2 Stipulation ser-x2");
    assert!(found.contains(&"Ra1*a2".to_owned()) && !found.contains(&"Ra1*a2 Ra2*b2".to_owned()));
}

#[test]
fn exact_play_too_ends_at_an_early_capture() {
    let found = lines("Pieces White Ra1 Black Pa2b2 Stipulation exact-ser-x2");
    assert_eq!(found, ["Ra1-b1 Rb1*b2"]);
}

#[test]
fn an_early_capture_refutes_exact_self_play() {
    let keys = lines("Pieces White Ke1 Qh4h1 Black Kf3 Pg2e2 Bd3e8 Rh3 Sf1 Stipulation exact-sx2");
    assert_eq!(keys, ["Qh1*h3"]);
}

#[test]
fn play_ends_where_the_diagram_already_forces_the_goal() {
    let men = "Pieces White Ka4 Re8d4 DUh7 Pc5 Black Kb1 Pa3a5d5 Bc4 Qb5 Option HalfDuplex";
    assert_eq!(lines(&format!("{men} Stipulation hsx1.5")), ["Ka4*a3"]);
    assert!(lines(&format!("{men} Stipulation exact-hsx1.5")).is_empty());
}

#[test]
fn a_series_goes_on_past_a_stalemate() {
    let found = lines("Pieces White Kc7 Pb6h2 Black Ka8 Stipulation ser-=2");
    assert!(found.contains(&"h2-h4".to_owned()) && found.contains(&"h2-h4 h4-h5".to_owned()));
}

#[test]
fn castling_needs_men_at_home_and_comes_back_with_a_rebirth() {
    let men = "Pieces White Ke1 Rh1 Black Kf8 Stipulation +1";
    assert!(lines(men).contains(&"0-0".to_owned()));
    assert!(!lines(&format!("{men} Option NoCastling h1")).contains(&"0-0".to_owned()));
    let reborn = lines("Pieces White Ke1 Rd5 Black Kf8 Pe6 Stipulation h+1 Condition Circe");
    assert!(
        reborn.contains(&"e6*d5[+wRh1] 0-0".to_owned()),
        "{reborn:?}"
    );
}

#[test]
fn plans_allow_for_castling_and_en_passant() {
    for body in [
        "Pieces White Ke1 Rh1 Pe2g2 Black Kf4 Pe3g3e5g5 Stipulation ser-h#4",
        "Pieces White Ke1 Ra1 Pe2 Black Kb3 Pb4 Stipulation ser-h=4",
        "Pieces White Kf7 Ph5 Black Kh8 Pg7h7 Ba1 Stipulation ser-h#4",
        "Pieces White Kc7 Pb5 Black Ka8 Pa7 Stipulation h=2.5",
    ] {
        let problem = crate::problem(body);
        assert_eq!(
            crate::sorted(solve(body).solutions()),
            problem.solve_plainly(),
            "{body}"
        );
    }
}

#[test]
fn an_en_passant_key_needs_the_option() {
    let men = "Pieces White Kc7 Pb5 Black Ka8 Pa5 Stipulation x1";
    assert!(lines(men).is_empty());
    let report = solve(&format!("{men} Option EnPassant a7a6a5"));
    assert!(report.text().contains("1.b5*a6 ep. x !"));
    assert_eq!(report.solutions(), [[["b5*a6"]]]);
}

#[test]
fn set_play_of_a_selfmate_shows_mates_that_are_forced_at_once() {
    let text = solve(
        "Pieces White Ke4 Qh5 Bd6e3 Sc1g4 Pd3d4f5 Black Kg3 Rg2 Bh1 Pc2d7f4f6h2 \
         Condition Andernach Stipulation s#2 Option SetPlay",
    );
    assert!(text.text().contains("\n      1...Rg2-g1 #\n"));
}

#[test]
fn exact_reflex_play_goes_on_past_an_early_goal() {
    let report = solve(
        "Pieces White Kh1 Rc7d8 Pd6b6g1 Black Ka8 Re5 Pg2 Qh4 Condition AntiCirce \
         Stipulation exact-rx2 Option Variation",
    );
    assert!(
        report
            .text()
            .contains("\n      1...Qh4*d8[bQd8->d8]\n          2.")
    );
}

#[test]
fn set_play_leaves_out_an_introduction() {
    let report = solve("Pieces Black Ra8 Ke8 White Kh2 Stipulation 2->ser-hx2 Option SetPlay");
    assert!(
        report
            .text()
            .contains("\n  1...Ra8-a1 Ra1-h1 +   2.Kh2*h1 x")
    );
}

#[test]
fn variations_tries_and_threats_have_popeyes_layout() {
    let report =
        solve("Pieces White Kc6 Rb5 Black Ka8 Ph7 Stipulation #2 Option NoBoard Try Variation");
    let expected = "
   1.Kc6-c7 ! threat:
          2.Rb5-a5 #

   1.Rb5-a5 + ?
    but
      1...Ka8-b8 !


solution finished.
Verdict: sound

";
    assert_eq!(report.text(), expected);
}

/// Popeye's hash table loses the longest of these.
#[test]
fn a_series_may_repeat_a_position_again_and_again() {
    let found = lines("Pieces White Qc4 Ka8 Sb7 Black Ka6 Pb6 Stipulation ser-h#7");
    assert_eq!(found.len(), 8);
}

/// Popeye takes the retraction for a refutation, though White then wins in one.
#[test]
fn a_key_stands_if_taking_it_back_leaves_a_short_solution() {
    let keys = lines(
        "Pieces White Ka6 Pd7 Bb8 Black Ka8 Se2d2 Pb7b5 Neutral Pa4a7 \
         Condition MirrorCirce AntiCirce Stipulation x2",
    );
    assert!(keys.contains(&"nPa4-a5".to_owned()), "{keys:?}");
}

/// Popeye allows this move, with its check, anywhere but at the end.
#[test]
fn a_neutral_king_gives_check_by_stepping_into_it() {
    assert_eq!(
        lines("Pieces Neutral Ka1 White Bc2 Black Sa2 Stipulation +1"),
        ["nKa1-b1"]
    );
}

#[test]
fn men_of_ones_own_play_on_other_boards() {
    let found =
        lines("Pieces White Ka1 XYc2 Black Kj8 Pi7j7 Stipulation #1 Define XY RN Board 10x8");
    assert_eq!(found, ["XYc2-c8"]);
}

#[test]
fn boards_follow_a_solution() {
    let report = solve("Pieces White Ke1 Rd5 Black Kf8 Pe6 Stipulation h+1 Condition Circe");
    let twin = &report.twins()[0];
    let castling = twin
        .solutions()
        .iter()
        .position(|moves| moves[1] == "0-0")
        .unwrap();
    let men = |at: usize| -> Vec<String> {
        let boards = twin.boards(castling);
        boards[at]
            .men()
            .map(|(square, man)| format!("{}{square}", man.code()))
            .collect()
    };
    assert_eq!(men(0), ["Ke1", "Rh1", "Pd5", "Kf8"]);
    assert_eq!(men(1), ["Rf1", "Kg1", "Pd5", "Kf8"]);
}
