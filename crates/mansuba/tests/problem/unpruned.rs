//! The fast search against the one without cuts, on seeded random problems.
//!
//! Most boards are small, because that makes solutions common and the slow search bearable.

use crate::{problem, solve_with, sorted};
use fastrand::Rng;
use mansuba::Monitor;
use mansuba::problem::SolveOptions;

const SHORT_PLAY: [&str; 16] = [
    "@2",
    "@2",
    "s@1",
    "s@2",
    "r@2",
    "semi-r@2",
    "exact-@2",
    "exact-s@2",
    "h@1",
    "h@1.5",
    "hs@1",
    "hs@2",
    "ser-@2",
    "ser-h@2",
    "ser-s@2",
    "1->ser-h@1",
];
/// Long enough for the hash table, and for plans of the final position.
const LONG_PLAY: [&str; 6] = ["@3", "s@3", "h@2.5", "ser-@5", "ser-h@4", "1->ser-h@3"];
const CONDITIONS: [&str; 15] = [
    "PWC",
    "Circe",
    "MirrorCirce",
    "AntiCirce",
    "AntiCirce Cheylan",
    "Madrasi",
    "AndernachChess",
    "Take&MakeChess",
    "KoeKo",
    "NoCapture",
    "Maximummer",
    "WhiteMaximummer",
    "BlackMaximummer",
    "Hole",
    "PromOnly S G DU",
];
/// One of each scope that a condition of the general engine can have.
const SCOPED_CONDITIONS: [&str; 24] = [
    "NoIProm",
    "ChecklessChess",
    "ExclusiveChess",
    "Circe RexInclusive",
    "SuperCirce",
    "ParrainCirce",
    "AntiCirce File",
    "GhostChess",
    "Breton",
    "KobulKings",
    "SeriesCapture",
    "MagicSquares b2c4d3",
    "Wormholes a1c3e4",
    "Football R S",
    "ChameleonChess",
    "MessignyChess",
    "Bicaptures",
    "MultiCaptures",
    "Patrouille",
    "Disparate",
    "AnnanChess",
    "NannaChess",
    "Take&MakeChess Absolute",
    "WhiteMinimummer",
];
const FAIRY_MEN: &str = "WE FE DA AL CA Z GI AN 15 16 24 25 35 36 37 BU RF GN BI OK ZE SQ EK MA MO N CR ZR GR WR FR RO AM EM PR ET WA G RH BH NH CH ZH GH KH KP LI RL BL NL LE PA VA NA L LR LB LN BP DU";
const OWN_MEN: [&str; 8] = [
    "mNcB", "mRcN", "R2fF", "fRbB", "nAnD", "DDW", "mWcgQ", "kangaroo",
];

#[derive(Clone, Copy)]
struct Recipe<'a> {
    board: (u8, u8),
    men: usize,
    orthodox: &'a [&'a str],
    kinds: &'a [&'a str],
    conditions: &'a [&'a str],
    has_neutrals: bool,
    goals: &'a [&'a str],
    play: &'a [&'a str],
}

const PLAIN: Recipe<'static> = Recipe {
    board: (5, 5),
    men: 5,
    orthodox: &["Q", "R", "B", "S", "P", "P"],
    kinds: &[],
    conditions: &[],
    has_neutrals: false,
    goals: &["#", "#", "#", "=", "=", "+", "x"],
    play: &SHORT_PLAY,
};

fn pick<'a>(rng: &mut Rng, words: &[&'a str]) -> &'a str {
    words[rng.usize(..words.len())]
}

fn compose(rng: &mut Rng, recipe: Recipe<'_>) -> String {
    let (files, ranks) = recipe.board;
    let mut squares: Vec<(u8, u8)> = (0..files)
        .flat_map(|file| (1..=ranks).map(move |rank| (file, rank)))
        .collect();
    rng.shuffle(&mut squares);
    if files >= 8 {
        let corner = (rng.u8(..2) * (files - 1), 1 + rng.u8(..2) * (ranks - 1));
        squares.sort_by_key(|(file, rank)| {
            file.abs_diff(corner.0).max(rank.abs_diff(corner.1)).max(3)
        });
    }
    let mut squares = squares
        .iter()
        .map(|&(file, rank)| format!("{}{rank}", char::from(b'a' + file)));
    let mut square = || squares.next().unwrap();
    let mut text = format!("Board {files}x{ranks} Option Duplex Pieces ");
    text += &match recipe.has_neutrals && rng.u8(..4) == 0 {
        true => format!("Neutral K{}", square()),
        false => format!("Black K{} White K{}", square(), square()),
    };
    let colours = ["White", "White", "Black", "Neutral"];
    for _ in 0..rng.usize(2..=recipe.men) {
        let colour = pick(rng, &colours[..3 + usize::from(recipe.has_neutrals)]);
        let is_fairy = !recipe.kinds.is_empty() && rng.bool();
        let kind = pick(
            rng,
            if is_fairy {
                recipe.kinds
            } else {
                recipe.orthodox
            },
        );
        text += &format!(" {colour} {kind}{}", square());
    }
    for &condition in recipe.conditions {
        let hole = (condition == "Hole").then(&mut square);
        text += &format!(" Condition {condition} {}", hole.unwrap_or_default());
    }
    let stipulation = pick(rng, recipe.play).replace('@', pick(rng, recipe.goals));
    format!("{text} Stipulation {stipulation}")
}

/// Compares problems until `wanted` of them have had solutions.
fn compare(seed: u64, wanted: usize, preamble: &str, recipe: Recipe<'_>) {
    let (mut rng, mut solved) = (Rng::with_seed(seed), 0);
    let scale: usize = std::env::var("MANSUBA_TEST_SCALE").map_or(1, |n| n.parse().unwrap());
    for _ in 0..100 * wanted * scale {
        let text = format!("{preamble} {}", compose(&mut rng, recipe));
        let problem = problem(&text);
        let mut options = SolveOptions::default();
        (options.threads, options.memory) = (Some(1), Some(1 << 30));
        let report = match problem.solve(&options, &Monitor::default()) {
            Ok(report) => report,
            Err(error) if error.to_string().contains("chain of moves without end") => continue,
            Err(error) => panic!("{error} in {text}"),
        };
        let mut fast = sorted(report.solutions());
        if report.is_partial() {
            // A few random problems have more solutions than the memory holds, and say so.
            assert!(fast[0].len() > 10_000, "{text}");
            continue;
        }
        fast[0].dedup();
        assert_eq!(fast, problem.solve_plainly(), "{text}");
        solved += usize::from(!fast[0].is_empty());
        if !fast[0].is_empty() && solved.is_multiple_of(4) {
            let by_tree = solve_with(&problem.without_specialised_search(), |_| {});
            assert_eq!(
                sorted(by_tree.solutions()),
                sorted(report.solutions()),
                "{text}"
            );
            assert_eq!(by_tree.verdict(), report.verdict(), "{text}");
        }
        if solved == wanted * scale {
            return;
        }
    }
    panic!("only {solved} problems had solutions, so the comparison shows little");
}

/// Circe needs eight files.
fn board_for(conditions: &[&str]) -> (u8, u8) {
    if conditions.iter().any(|own| own.contains("Circe")) {
        (8, 4)
    } else {
        (5, 5)
    }
}

#[test]
fn orthodox_play() {
    compare(1, 150, "", PLAIN);
    compare(
        2,
        40,
        "",
        Recipe {
            board: (8, 8),
            men: 8,
            ..PLAIN
        },
    );
}

/// Crowded boards, where the bounds on the last two moves have pins, parries and batteries to judge.
#[test]
fn last_two_moves() {
    compare(
        11,
        40,
        "",
        Recipe {
            board: (6, 6),
            men: 12,
            goals: &["#"],
            play: &["@2"],
            ..PLAIN
        },
    );
}

/// Random selfmates hardly ever have a solution, so these are a walk from one that has to the next.
#[test]
fn selfmates_in_two() {
    let mut men: Vec<String> = [
        "White Ka1",
        "Black Ka3",
        "White Qe3",
        "Black Bb3",
        "Black Pa4",
        "Black Pb4",
        "Black Rc5",
    ]
    .map(String::from)
    .into();
    let scale: usize = std::env::var("MANSUBA_TEST_SCALE").map_or(1, |n| n.parse().unwrap());
    let (mut rng, mut of_full_length) = (Rng::with_seed(12), 0);
    for _ in 0..400 * scale {
        let square = format!("{}{}", rng.char('a'..='e'), rng.u8(1..=6));
        let (mut changed, at) = (men.clone(), rng.usize(..men.len()));
        match rng.u8(..3) {
            _ if men.iter().any(|man| man.ends_with(&square)) => continue,
            0 if men.len() < 11 => changed.push(format!(
                "{} {}{square}",
                pick(&mut rng, &["White", "Black"]),
                pick(&mut rng, PLAIN.orthodox)
            )),
            1 if at > 1 => drop(changed.remove(at)),
            _ => changed[at].replace_range(7.., &square),
        }
        let text = format!(
            "Board 5x6 Pieces {} Stipulation exact-s#2 Twin Stipulation s#2",
            changed.join(" ")
        );
        let problem = problem(&text);
        let (fast, plain) = (
            solve_with(&problem, |options| options.threads = Some(1)),
            problem.solve_plainly(),
        );
        assert_eq!(sorted(fast.solutions()), plain, "{text}");
        of_full_length += usize::from(!plain[0].is_empty());
        if !plain[0].is_empty() || of_full_length == 0 && !plain[1].is_empty() {
            men = changed;
        }
    }
    assert!(of_full_length >= 20, "only {of_full_length} had solutions");
}

#[test]
fn long_play() {
    let long = Recipe {
        board: (4, 5),
        men: 4,
        orthodox: &["R", "B", "S", "P", "P"],
        goals: &["#", "="],
        play: &LONG_PLAY,
        ..PLAIN
    };
    compare(3, 30, "", long);
    compare(
        14,
        6,
        "",
        Recipe {
            board: (3, 4),
            orthodox: &["Q", "R", "S", "P"],
            men: 3,
            play: &["@4", "s@4", "semi-r@4"],
            ..long
        },
    );
    compare(
        3,
        4,
        "",
        Recipe {
            board: (3, 5),
            orthodox: &["S", "P"],
            play: &["h@3.5", "hs@3.5", "ser-s@6"],
            ..long
        },
    );
    compare(
        4,
        8,
        "",
        Recipe {
            kinds: &["WE", "DA", "EM", "DU", "EK"],
            ..long
        },
    );
    compare(
        5,
        8,
        "",
        Recipe {
            kinds: &["G", "N", "PA", "MA", "L", "BP"],
            ..long
        },
    );
    for conditions in [["Hole"], ["BlackMaximummer"], ["PWC"], ["Madrasi"]] {
        compare(
            6,
            3,
            "",
            Recipe {
                conditions: &conditions,
                ..long
            },
        );
    }
}

#[test]
fn each_condition() {
    for condition in CONDITIONS {
        let conditions = &[condition];
        let recipe = Recipe {
            board: board_for(conditions),
            conditions,
            ..PLAIN
        };
        compare(7, 12, "", recipe);
        compare(
            8,
            12,
            "",
            Recipe {
                kinds: &["G", "PA", "N", "L", "MA", "BP"],
                ..recipe
            },
        );
        compare(
            9,
            6,
            "",
            Recipe {
                has_neutrals: true,
                ..recipe
            },
        );
    }
}

#[test]
fn each_pair_of_conditions() {
    for (seed, (at, one)) in (0..).zip(CONDITIONS.into_iter().enumerate()) {
        for other in &CONDITIONS[at + 1..] {
            let both = |a: &str, b: &str| one.starts_with(a) && other.contains(b);
            if both("Anti", "Anti")
                || both("Anti", "Take")
                || both("Anti", "KoeKo")
                || both("Maxi", "Maxi")
            {
                continue;
            }
            let conditions = &[one, other];
            compare(
                seed,
                2,
                "",
                Recipe {
                    board: board_for(conditions),
                    conditions,
                    kinds: &["G"],
                    ..PLAIN
                },
            );
        }
    }
}

#[test]
fn each_kind_of_man() {
    for (seed, kind) in (0..).zip(FAIRY_MEN.split(' ')) {
        compare(
            seed,
            4,
            "",
            Recipe {
                board: (8, 5),
                kinds: &[kind],
                has_neutrals: seed % 3 == 0,
                ..PLAIN
            },
        );
    }
    for (seed, betza) in (0..).zip(OWN_MEN) {
        compare(
            seed,
            8,
            &format!("Define XY {betza}"),
            Recipe {
                kinds: &["XY"],
                ..PLAIN
            },
        );
    }
}

#[test]
fn large_boards() {
    let play = &["@1", "s@1", "h@1", "ser-@2"];
    for board in [(10, 8), (13, 12)] {
        compare(
            10,
            10,
            "",
            Recipe {
                board,
                play,
                kinds: &["G", "N", "RO"],
                conditions: &["PWC"],
                ..PLAIN
            },
        );
    }
}

#[test]
fn the_two_engines_agree() {
    let (mut rng, mut solved) = (Rng::with_seed(13), 0);
    for condition in CONDITIONS.into_iter().cycle().take(10 * CONDITIONS.len()) {
        let conditions = &[condition];
        let recipe = Recipe {
            board: board_for(conditions),
            conditions,
            kinds: &["G", "PA", "N", "L", "MA", "BP"],
            has_neutrals: rng.bool(),
            ..PLAIN
        };
        let text = compose(&mut rng, recipe);
        // With no imitator this changes nothing, but only the general engine knows it.
        let [fast, general] = ["", "Condition NoIProm"].map(|more| {
            let report = solve_with(&problem(&format!("{text} {more}")), |options| {
                options.threads = Some(1)
            });
            sorted(report.solutions())
        });
        assert_eq!(fast, general, "{text}");
        solved += usize::from(!fast[0].is_empty());
    }
    assert!(solved > 10, "only {solved} problems had solutions");
}

#[test]
fn each_scope_of_a_condition() {
    for (seed, condition) in (0..).zip(SCOPED_CONDITIONS) {
        let conditions = &[condition];
        let recipe = Recipe {
            board: board_for(conditions),
            men: 4,
            conditions,
            goals: &["#", "#", "=", "+"],
            play: &["@1", "h@1", "h@1", "s@1", "hs@1", "ser-h@2"],
            ..PLAIN
        };
        compare(seed, 10, "", recipe);
        let kinds = &["G", "PA", "L", "MA", "SI", "M", "EQ", "BP", "UU"];
        compare(
            seed,
            10,
            "",
            Recipe {
                kinds,
                has_neutrals: seed % 2 == 0,
                ..recipe
            },
        );
    }
}

/// Only the fast engine draws up plans.
#[test]
fn plans_guide_the_search_over_a_tree() {
    let mut rng = Rng::with_seed(15);
    for play in [
        "h@2.5 Option GoalIsEnd",
        "h@1 SStipulation Black 1h[-4hh[@]]h",
        "h@1 SStipulation Black 2s[3h[@]h]",
        "h@1 SStipulation Black 3h[2hh[@]&!1h[+]h]h",
        "pser-h@3",
        "phser-@3",
    ] {
        let recipe = Recipe {
            board: (4, 5),
            men: 4,
            goals: &["#", "#", "="],
            play: &[play],
            ..PLAIN
        };
        let has_solutions = |_: &usize| {
            let text = compose(&mut rng, recipe);
            let [planned, unplanned] = ["", "Condition NoIProm"].map(|more| {
                sorted(
                    solve_with(&problem(&format!("{text} {more}")), |options| {
                        options.threads = Some(1)
                    })
                    .solutions(),
                )
            });
            assert_eq!(planned, unplanned, "{text}");
            !planned[0].is_empty()
        };
        assert_eq!(
            (0..500).filter(has_solutions).take(10).count(),
            10,
            "{play}"
        );
    }
}
