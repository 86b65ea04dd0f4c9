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
    // With no table of distances to zeroing, the answer knows no move-count rule.
    let served = Served::start(&sandbox, &["--auto-build", "0"]);
    let fen = "4k3/6KP/8/8/8/8/7p/8_w_-_-_100_1";
    let mut answer = look_up(&served, fen);
    let moves = answer.as_object_mut().unwrap().remove("moves").unwrap();
    let position = json!({
        "dtz": null, "precise_dtz": null, "dtc": null, "dtm": 17, "dtw": null,
        "checkmate": false, "stalemate": false, "variant_win": false, "variant_loss": false,
        "insufficient_material": false, "category": "win",
    });
    let best = json!({
        "uci": "h7h8q", "san": "h8=Q+", "zeroing": true, "conversion": true,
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
fn the_clock_curses_a_win_and_ends_its_mainline() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, &[]);
    // White mates on the third ply.
    for (clock, category, reply, plies, winner) in [
        (97, "win", "loss", 3, json!("w")),
        (98, "cursed-win", "blessed-loss", 2, Value::Null),
    ] {
        let fen = format!("k7/8/2K5/8/8/8/8/1R6_w_-_-_{clock}_80");
        let answer = look_up(&served, &fen);
        let told = |of: &Value| json!([of["category"], of["dtz"], of["precise_dtz"], of["dtm"]]);
        assert_eq!(told(&answer), json!([category, 3, 3, 3]));
        assert_eq!(told(&answer["moves"][0]), json!([reply, -2, -2, -2]));
        let line = served.get(&format!("/standard/mainline?fen={fen}")).json();
        assert_eq!(line["mainline"].as_array().unwrap().len(), plies);
        assert_eq!((&line["winner"], &line["dtz"]), (&winner, &json!(3)));
    }
}

#[test]
fn a_result_follows_from_the_moves() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, &["--auto-build", "1000000"]);
    let best = |answer: &Value| {
        json!([
            answer["category"],
            answer["moves"][0]["san"],
            answer["moves"][0]["category"]
        ])
    };
    for (fen, expected) in [
        (
            "7k/7p/1R6/6P1/P7/5n2/4r3/7K_b_-_-_0_41",
            ["win", "Rh2#", "loss"],
        ),
        (
            "7k/7p/1R6/6P1/P7/5n2/4r3/7K_b_-_-_100_99",
            ["cursed-win", "Rh2#", "blessed-loss"],
        ),
        ("4k2q/8/8/8/8/8/8/4K2R_w_K_-_0_1", ["win", "Rxh8+", "loss"]),
    ] {
        assert_eq!(best(&look_up(&served, fen)), json!(expected), "{fen}");
    }
}

#[test]
fn atomic_and_antichess_have_their_own_ends() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, &["--auto-build", "0"]);
    for (target, san, flag, category) in [
        (
            "/atomic?fen=6nk/8/8/8/8/8/8/K5R1_w",
            "Rxg8",
            "variant_loss",
            "win",
        ),
        (
            "/antichess?fen=r7/8/8/8/8/8/8/R7_w",
            "Rxa8",
            "variant_win",
            "loss",
        ),
    ] {
        let answer = served.get(target).json();
        let best = &answer["moves"][0];
        assert!(best["san"].as_str().unwrap().starts_with(san), "{best}");
        assert_eq!(
            (&best[flag], &answer["category"]),
            (&json!(true), &json!(category))
        );
    }
    // White moves into the rook's line, and is taken.
    let flags = ["--variant", "antichess"];
    sandbox.run(&[&["build", "RvR"], &flags[..]].concat()).ok();
    let answer = served.get("/antichess?fen=1r6/8/8/8/8/8/8/R7_w").json();
    assert_eq!(
        (&answer["category"], &answer["dtw"]),
        (&json!("win"), &answer["dtm"])
    );
    assert_eq!(answer["dtz"], Value::Null);
    let build = [&["build", "RvR", "--metric", "dtz"], &flags[..]].concat();
    sandbox.run(&build).ok();
    let answer = served.get("/antichess?fen=1r6/8/8/8/8/8/8/R7_w").json();
    assert_eq!(
        (&answer["dtz"], &answer["moves"][0]["dtz"]),
        (&json!(2), &json!(-1))
    );
}

#[test]
fn a_client_that_asks_for_cbor_gets_the_same_in_that() {
    use std::io::Read;
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, &[]);
    for route in ["/standard", "/standard/mainline"] {
        let (target, mut bytes) = (format!("{route}?fen={ROOK_ENDING}"), Vec::new());
        let request = served.request(&format!("GET {target}"), "Accept: application/cbor\r\n", "");
        served.open(&request).read_to_end(&mut bytes).unwrap();
        let body = bytes
            .windows(4)
            .position(|four| four == b"\r\n\r\n")
            .unwrap()
            + 4;
        let answer: Value = ciborium::from_reader(&bytes[body..]).unwrap();
        assert_eq!(answer, served.get(&target).json());
    }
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
