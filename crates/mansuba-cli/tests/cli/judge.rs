//! Both contest formats: the reference cases, as people save them, and spoilt.

use crate::support::Sandbox;
use serde_json::Value;
use std::io::Write;

const CAMEL_WAZIR: &[&str] = &["judge", "camel-wazir"];
const POSITIONS: &str = include_str!("../data/camel-wazir.in");
const VALUES: &str = include_str!("../data/camel-wazir.out");
const KING_HUNT: &[&str] = &["judge", "king-hunt"];

/// All reference hunts as one input, and its output.
fn reference_hunts() -> (String, String) {
    let cases = include_str!("../data/king-hunt.jsonl").lines();
    let cases = cases.map(|line| serde_json::from_str::<Value>(line).unwrap());
    let field = |case: &Value, name| case[name].as_str().unwrap().to_owned();
    cases
        .map(|case| (field(&case, "input"), field(&case, "output")))
        .collect()
}

fn as_people_save_it(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
        text.replace('\n', "\r").into(),
        format!(
            "\n \n{}",
            text.replace(' ', " \t ").replace('\n', " \n\n\t")
        )
        .into(),
        text.to_uppercase().into(),
        text.to_lowercase().trim_end().into(),
    ]
}

#[test]
fn camel_wazir_gives_the_reference_answers_however_they_are_saved() {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path().join("cases.in"), POSITIONS).unwrap();
    let ran = sandbox.run(&["judge", "camel-wazir", "cases.in"]);
    assert_eq!(ran.stderr, "");
    assert_eq!(ran.ok(), VALUES);
    for saved in as_people_save_it(POSITIONS) {
        assert_eq!(sandbox.feed(CAMEL_WAZIR, saved).ok(), VALUES);
    }
    assert!(!sandbox.tables().exists());
}

#[test]
fn camel_wazir_needs_no_count_and_numbers_lines_across_blocks() {
    let (sandbox, (_, positions)) = (Sandbox::new(), POSITIONS.split_once('\n').unwrap());
    let input = format!("{positions}\n").repeat(50);
    assert_eq!(sandbox.feed(CAMEL_WAZIR, &input).ok(), VALUES.repeat(50));
    for fault in ["a1 a1 c3 d4 w\n", "a1 h8 c3 d4\n"] {
        let ran = sandbox.feed(CAMEL_WAZIR, format!("{input}{fault}{input}"));
        assert_eq!(ran.refused(&["line 100051:"]), VALUES.repeat(50));
    }
}

#[test]
fn camel_wazir_answers_finished_games() {
    // The camel checks from b5 and the wazir guards b8; from h1 the camel leaves a stalemate.
    let answers = Sandbox::new().feed(CAMEL_WAZIR, "b6 a8 b5 c8 b\nb6 a8 h1 c8 b\n");
    assert_eq!(answers.ok(), "#0\n0\n");
}

#[test]
fn camel_wazir_names_the_faulty_line_after_the_answers_before_it() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("d2 f8 a1 i1 b", "\"i1\" is not a square"),
        ("d2 f9 a1 h1 b", "\"f9\" is not a square"),
        ("d0 f8 a1 h1 b", "\"d0\" is not a square"),
        ("d2 f8 a1 h1 x", "not a side to move"),
        ("d2 f8 a1 a1 b", "two men stand on a1"),
        ("d2 f8 f8 a1 b", "two men stand on f8"),
        ("d2 f8 a1 f7 w", "Black is in check"),
        ("d2 d3 a1 h1 b", "White is in check"),
        ("d2 f8 a1 h1", "too short"),
        ("d2 f8 a1 h1 b w", "too long"),
        ("7", "only the first line"),
    ] {
        let input = format!("3\nd2 f8 a1 h1 b\n{line}\nd2 f8 a1 h1 b\n");
        assert_eq!(
            sandbox
                .feed(CAMEL_WAZIR, input)
                .refused(&["line 3:", cause]),
            "#62\n"
        );
    }
}

#[test]
fn camel_wazir_holds_the_lines_to_their_count() {
    let sandbox = Sandbox::new();
    let judge = |count| {
        sandbox.feed(
            CAMEL_WAZIR,
            format!("{count}\n{}", "d2 f8 a1 h1 b\n".repeat(3)),
        )
    };
    assert_eq!(
        judge("2").refused(&["line 1:", "is 2", "number 3"]),
        "#62\n".repeat(3)
    );
    judge("2000001").refused(&["is 2000001", "number 3"]);
    assert_eq!(
        judge("1000000000000000000").refused(&["line 1:", "out of range"]),
        ""
    );
    sandbox
        .run(&["judge", "camel-wazir", "absent.in"])
        .refused(&["absent.in"]);
}

#[test]
fn king_hunt_gives_the_reference_answers_however_they_are_saved() {
    let (sandbox, (input, output)) = (Sandbox::new(), reference_hunts());
    // Long enough for cases to span blocks.
    let ran = sandbox.feed(KING_HUNT, input.repeat(30));
    assert_eq!(ran.stderr, "");
    assert_eq!(ran.ok(), output.repeat(30));
    for saved in as_people_save_it(&input) {
        assert_eq!(sandbox.feed(KING_HUNT, saved).ok(), output);
    }
}

#[test]
fn king_hunt_takes_any_armies() {
    let sandbox = Sandbox::new();
    let crowd: String = ('A'..='H')
        .flat_map(|file| (1..=3).map(move |rank| format!("K {file}{rank}\n")))
        .collect();
    for (input, output) in [
        (format!("25\n{crowd}P A7\n1\nK B8\n"), "1\nA7 B8\n"),
        ("0\n1\nK A1\n".into(), "None\n"),
        // No double step, no promotion, and queens stand still.
        ("1\nP A2\n1\nK B6\n".into(), "None\n"),
        ("2\nP A7\nQ H1\n1\nK H8\n".into(), "None\n"),
        ("1\nP A1\n1\nK B4\n".into(), "3\nA1 A2\nA2 A3\nA3 B4\n"),
    ] {
        assert_eq!(sandbox.feed(KING_HUNT, input).ok(), output);
    }
    let several = sandbox.feed(KING_HUNT, "1\nR A1\n1\nK H8\n");
    assert!(several.stderr.contains("line 1: several hunts"));
    assert_eq!(several.ok(), "2\nA1 A8\nA8 H8\n");
}

#[test]
fn king_hunt_names_the_faulty_line_after_the_answers_before_it() {
    let sandbox = Sandbox::new();
    for (case, words) in [
        ("1\nR I1\n", ["line 6", "I1"]),
        ("1\nR\n", ["line 6", "not a man"]),
        ("1\nZ A1\n", ["line 6", "not a man"]),
        ("1\nR A1\n1\nK A1\n", ["line 8", "two men stand on A1"]),
        (
            "2\nR A1\n1\nK A2\n",
            ["line 7", "is 2, but the list ends after 1"],
        ),
        ("1\nR A1\nR B1\n", ["line 7", "is 1, but this is man 2"]),
        (
            "1\nR A1\n2\nK A2\n",
            ["line 8", "is 2, but the list ends after 1"],
        ),
        ("1\nR A1\n", ["line 6", "enemy's men"]),
        ("1\nR A1\n1\nQ A2\n", ["line 8", "no king"]),
        ("1\nR A1\n2\nK A2\nK A3\n", ["line 9", "second king"]),
        ("1000000000000000000\n", ["line 5", "out of range"]),
        ("-1\n", ["line 5", "out of range"]),
        ("three\n", ["line 5", "not a count"]),
    ] {
        let input = format!("1\nR A1\n1\nK A8\n{case}");
        assert_eq!(sandbox.feed(KING_HUNT, input).refused(&words), "1\nA1 A8\n");
    }
}

#[test]
fn an_empty_input_gets_a_warning() {
    for args in [CAMEL_WAZIR, KING_HUNT] {
        let ran = Sandbox::new().feed(args, "\n");
        assert!(ran.stderr.contains("holds no case"));
        assert_eq!(ran.ok(), "");
    }
}

#[test]
fn the_readers_for_plain_and_for_untidy_lines_agree() {
    let (sandbox, mut random) = (Sandbox::new(), fastrand::Rng::with_seed(1));
    let (hunts, _) = reference_hunts();
    let first_hunts = &hunts[..hunts.find("\n3\nB E7").unwrap()];
    let positions = POSITIONS[5..]
        .split_inclusive('\n')
        .take(3)
        .collect::<String>();
    for (args, text, rounds) in [
        (CAMEL_WAZIR, &*positions, 40),
        (KING_HUNT, first_hunts, 200),
    ] {
        for _ in 0..rounds {
            let mut spoilt = text.as_bytes().to_vec();
            spoilt[random.usize(..text.len())] = random.choice(*b"09ahi`AHI@wbWK \n!").unwrap();
            let plain = String::from_utf8(spoilt).unwrap();
            let [plain, untidy] =
                [plain.clone(), plain.replace('\n', " \n")].map(|input| sandbox.feed(args, input));
            assert!(matches!(plain.status, Some(0 | 2)), "{plain:?}");
            assert_eq!((plain.stdout, plain.stderr), (untidy.stdout, untidy.stderr));
        }
    }
}

#[test]
fn an_endless_line_is_refused() {
    for args in [CAMEL_WAZIR, KING_HUNT] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.command(args).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        while stdin.write_all(&[b'1'; 4096]).is_ok() {}
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("line 1: the line is longer"));
    }
}
