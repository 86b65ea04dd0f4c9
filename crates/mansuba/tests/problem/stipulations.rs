//! Goals, kinds of play and options beyond the classic ones.

use crate::{lines, solve};
use fastrand::Rng;
use mansuba::problem::{Verdict, read};
use mansuba::{Position, Rules};

/// Paragraphs of a problem and the lines that Popeye 4.104 prints for it.
const CASES: &str = include_str!("stipulations.txt");

#[test]
fn each_prints_what_popeye_does() {
    for case in CASES.split("\n\n") {
        let (body, expected) = case.split_once('\n').unwrap();
        let report = solve(&format!("{body} Option NoBoard"));
        let mut found: Vec<&str> = report
            .text()
            .lines()
            .filter(|line| line.starts_with(' '))
            .collect();
        let mut expected: Vec<&str> = expected.lines().collect();
        found.sort_unstable();
        expected.sort_unstable();
        assert_eq!(found, expected, "{body}");
    }
}

#[test]
fn a_restricted_run_is_no_full_test() {
    for option in [
        "Threat 1",
        "MaxFlightsquares 2",
        "NonTrivial 0 1",
        "StartMoveNumber 2",
        "UpToMoveNumber 30",
    ] {
        let report = solve(&format!(
            "Pieces White Kc6 Rb5 Black Ka8 Ph7 Stipulation #2 Option {option}"
        ));
        assert_eq!(report.twins()[0].verdict(), Verdict::Restricted);
        let name = option.split(' ').next().unwrap();
        assert_eq!(
            report.verdict(),
            format!("no full test (1 solution under {name})")
        );
    }
}

#[test]
fn ranges_of_first_moves_share_out_the_solutions() {
    for stipulation in ["exact-h#2", "#3", "exact-hr+1.5"] {
        let body = format!("Pieces White Kc6 Rb5 Black Ka8 Ph7 Stipulation {stipulation}");
        let [early, late] =
            ["UpTo 2", "Start 3"].map(|range| lines(&format!("{body} Option {range}")));
        let mut both = [early, late].concat();
        both.sort();
        assert_eq!(both, lines(&body));
    }
}

/// The bound on the moves that a diagram needs must never cut a game that leads to it.
#[test]
fn a_random_game_is_among_the_proofs_of_its_position() {
    let starts = [
        "r3k2r/pP4p1/8/3p4/4P3/8/P1p3PP/R3K2R b KQkq -",
        "rn2k3/2pp2P1/8/4P3/1p6/8/P1P5/2B1K2R b Kq -",
    ];
    let mut rng = Rng::with_seed(5);
    let forsyth = |position: &Position| {
        let fen = position.fen();
        fen.split(' ')
            .next()
            .unwrap()
            .replace('n', "s")
            .replace('N', "S")
    };
    for round in 0..120 {
        let start = Position::read(starts[round % 2], &Rules::default()).unwrap();
        let (mut position, mut targets) = (start.clone(), Vec::new());
        for _ in 0..4 {
            let moves = position.legal_moves();
            let castlings: Vec<_> = moves
                .iter()
                .copied()
                .filter(|own| own.is_castling())
                .collect();
            let wanted = rng.choice(castlings).filter(|_| rng.bool());
            let Some(played) = wanted.or(rng.choice(moves)) else {
                break;
            };
            targets.push(if played.is_castling() {
                "0-0".to_owned()
            } else {
                played.to().to_string()
            });
            position = position.play(played);
        }
        let body = format!(
            "Forsyth {} Stipulation a=>b2 Forsyth {}",
            forsyth(&start),
            forsyth(&position)
        );
        let is_game = |line: &String| {
            line.split(' ')
                .zip(&targets)
                .all(|(played, to)| played.contains(to))
        };
        assert!(
            targets.len() < 4 || lines(&body).iter().any(is_game),
            "{body}: {targets:?}"
        );
    }
}

#[test]
fn a_fairy_game_is_among_the_proofs_of_its_position() {
    let start = "Pieces White Ke1 Rh1 Sd5 Pb7 Black Ke8 Ra8 Bc7 Pe2";
    let mut rng = Rng::with_seed(6);
    for condition in [
        "AntiCirce Symmetry",
        "Circe Turncoats",
        "ParrainCirce",
        "AndaInverse",
        "LostPieces",
        "Make&TakeChess",
        "EinsteinChess",
        "Sentinelles",
        "Breton",
        "Disparate",
        "MessignyChess",
        "AllInChess",
        "Rokagogo",
        "TransmutedKings",
    ] {
        let start = format!("Condition {condition} {start}");
        let report = solve(&format!("{start} SStipulation Black 1h[1h[1h[~]h]h]h"));
        let games = &report.twins()[0];
        for mark in ["-", "*", "0-0", "["].repeat(3) {
            let has_mark = |&at: &usize| {
                games.solutions()[at]
                    .iter()
                    .any(|played| played.contains(mark))
            };
            let Some(at) = rng.choice(Vec::from_iter(
                (0..games.solutions().len()).filter(has_mark),
            )) else {
                continue;
            };
            let end = games.boards(at).pop().unwrap();
            let men = end.men().map(|(square, man)| {
                let side = man
                    .colour()
                    .map_or("Neutral".to_owned(), |side| side.to_string());
                format!("{side} {}{square} ", man.code())
            });
            let body = format!(
                "{start} Stipulation a=>b1.5 Pieces {}",
                String::from_iter(men)
            );
            let game = games.solutions()[at].join(" ");
            assert!(lines(&body).contains(&game), "{body}: {game}");
        }
    }
}

#[test]
fn a_faulty_structured_stipulation_names_where_it_fails() {
    for (text, complaint) in [
        ("3a[#]d", "starts with the side to move"),
        ("White 3a[#]x", "from \"x\" on"),
        ("White 3a[#]", "ends too soon"),
        ("White #", "from 1 to 32 branches"),
    ] {
        let text =
            format!("BeginProblem Pieces White Kc6 Black Ka8 SStipulation {text} EndProblem");
        let error = read(&text).remove(0).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}
