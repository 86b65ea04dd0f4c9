//! `/standard` against the replies that lila-tablebase's README documents.

use super::{ROOK_ENDING, Served};
use crate::support::Sandbox;
use serde_json::{Value, json};

fn look_up(served: &Served, fen: &str) -> Value {
    served.get(&format!("/standard?fen={fen}")).json()
}

fn find_move<'a>(answer: &'a Value, san: &str) -> Option<&'a Value> {
    let moves = answer["moves"].as_array().unwrap();
    moves.iter().find(|listed| listed["san"] == san)
}

#[test]
fn the_documented_reply_is_matched_field_by_field() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, &[]);
    assert_eq!(served.get("/api/plan?material=KPvKP").json()["small"], true);
    // A GET would build it too, but gives up waiting on a very busy machine.
    sandbox.run(&["build", "KPvKP"]).ok();
    let fen = "4k3/6KP/8/8/8/8/7p/8_w_-_-_0_1";
    let mut answer = look_up(&served, fen);
    let moves = answer.as_object_mut().unwrap().remove("moves").unwrap();
    let position = json!({
        "dtz": null, "precise_dtz": null, "dtc": null, "dtm": 17, "dtw": null,
        "checkmate": false, "stalemate": false, "variant_win": false, "variant_loss": false,
        "insufficient_material": false, "category": "win",
    });
    let best = json!({
        "uci": "h7h8q", "san": "h8=Q+", "zeroing": true,
        "dtz": null, "precise_dtz": null, "dtc": null, "dtm": -16, "dtw": null,
        "checkmate": false, "stalemate": false, "variant_win": false, "variant_loss": false,
        "insufficient_material": false, "category": "loss",
    });
    assert_eq!((&answer, &moves[0]), (&position, &best));

    let mainline = served.get(&format!("/standard/mainline?fen={fen}")).json();
    let steps = mainline["mainline"].as_array().unwrap();
    assert_eq!((steps.len(), &mainline["winner"]), (17, &json!("w")));
    assert!(steps[16]["san"].as_str().unwrap().ends_with('#'));
}

#[test]
fn ends_of_games_are_flagged_and_draws_have_a_distance_of_zero() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, &[]);
    for (fen, flag, category) in [
        ("R6k/8/7K/8/8/8/8/8_b", "checkmate", "loss"),
        ("7k/6R1/7K/8/8/8/8/8_b", "stalemate", "draw"),
        ("7k/8/7K/8/8/8/8/N7_b", "insufficient_material", "draw"),
        ("7k/8/7K/8/8/8/8/8_b", "insufficient_material", "draw"),
        (
            "1b1b3k/8/7K/8/8/8/8/2B1B1B1_w",
            "insufficient_material",
            "draw",
        ),
    ] {
        let answer = look_up(&served, fen);
        let told = [&answer[flag], &answer["category"], &answer["dtm"]];
        assert_eq!(told, [&json!(true), &json!(category), &json!(0)], "{fen}");
    }
    let capture = &look_up(&served, "7k/6R1/8/8/8/8/8/K7+b+-+e3")["moves"][0];
    assert_eq!(
        (&capture["san"], &capture["zeroing"]),
        (&json!("Kxg7"), &json!(true))
    );
    assert_eq!(capture["insufficient_material"], true);
}

#[test]
fn a_position_beyond_the_tables_is_unknown_with_all_its_moves() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, &[]);
    // The counts of moves are those of the Chess Programming Wiki's perft positions.
    for (fen, count) in [
        (
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR_w_KQkq_-_0_1",
            20,
        ),
        (
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R_w_KQkq_-",
            48,
        ),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8_w_-_-_0_1", 14),
        (
            "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R_w_KQ_-_1_8",
            44,
        ),
    ] {
        let answer = look_up(&served, fen);
        assert_eq!(
            (&answer["category"], &answer["dtm"]),
            (&json!("unknown"), &Value::Null)
        );
        assert_eq!(answer["moves"].as_array().unwrap().len(), count, "{fen}");
        served
            .get(&format!("/standard/mainline?fen={fen}"))
            .refused(404, "");
    }
    let through_check = look_up(&served, "3k1r2/8/8/8/8/8/8/R3K2R_w_KQ_-");
    assert_eq!(find_move(&through_check, "O-O"), None);
    assert_eq!(find_move(&through_check, "O-O-O+").unwrap()["uci"], "e1c1");
    assert!(!sandbox.tables().exists());

    served.get("/standard?fen=nonsense").refused(400, "FEN");
    assert_eq!(
        look_up(&served, &format!("{ROOK_ENDING}&source=any"))["dtm"],
        27
    );
}
