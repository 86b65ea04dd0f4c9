//! `mansuba hunt`.

use crate::support::Sandbox;
use serde_json::json;

const TWO_WAYS: &str = "7k/8/8/8/8/8/8/R7 w";

#[test]
fn the_first_of_several_hunts_comes_with_a_warning() {
    let sandbox = Sandbox::new();
    let first = sandbox.run(&["hunt", TWO_WAYS, "--json"]);
    assert!(first.stderr.contains("several hunts"));
    assert_eq!(
        first.ok(),
        "{\"moves\":2,\"solutions\":[[\"a1a8\",\"a8h8\"]]}\n"
    );
    let all = sandbox.run(&["hunt", TWO_WAYS, "--all"]);
    assert_eq!(all.stderr, "");
    assert_eq!(
        all.ok(),
        "The king falls in 2 moves:\na1a8 a8h8\na1h1 h1h8\n"
    );
}

#[test]
fn no_hunt_is_an_answer() {
    let sandbox = Sandbox::new();
    for limit in [["--moves", "1"], ["--movers", "np"]] {
        let answer = sandbox
            .run(&["hunt", TWO_WAYS, "--json", limit[0], limit[1]])
            .json();
        assert_eq!(answer, [json!({"moves": null, "solutions": []})]);
    }
}

#[test]
fn hunts_follow_the_rule_flags() {
    let sandbox = Sandbox::new();
    let moves = |flags: &[&str]| {
        let args = [&["hunt", "3/3/3/P2/2k w", "--json", "--moves", "9"], flags].concat();
        sandbox.run(&args).json()[0]["moves"].as_u64()
    };
    assert_eq!(moves(&[]), Some(4));
    assert_eq!(moves(&["--no-double-step"]), Some(5));
    assert_eq!(moves(&["--promote", "none"]), None);
    assert_eq!(moves(&["--piece", "P=knight"]), Some(1));
}

#[test]
fn bad_hunts_are_refused() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&["hunt", "8/8/8/8/8/8/8/R7 w"])
        .refused(&["0 kings"]);
    sandbox
        .run(&["hunt", TWO_WAYS, "--moves", "5000"])
        .refused(&["1 to 1000"]);
    sandbox
        .run(&["hunt", TWO_WAYS, "--movers", "RZ"])
        .refused(&["movers", "Z"]);
}
