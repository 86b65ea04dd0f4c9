//! Fairy men and conditions, against answers that Popeye gave to small problems of our own.

use super::{lines, problem};
use mansuba::problem::{Rule, Vocabulary, read};

/// Each line is a problem, `=>`, and its solutions. `tests/popeye/cases.py` writes them.
const CASES: &str = include_str!("fairy.txt");
const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/fairy.md");

fn english() -> Vocabulary {
    Vocabulary::of("English").unwrap()
}

#[test]
fn cases_have_popeyes_solutions() {
    let differs = |case: &&str| {
        let (body, expected) = case.split_once(" => ").unwrap();
        lines(body).join(", ") != expected
    };
    assert_eq!(CASES.lines().filter(differs).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_condition_and_attribute_has_a_case() {
    // These only prepare for another condition, or change no move of a legal position.
    let idle = [
        "AliceA",
        "ChameleonSequence",
        "Dummy",
        "Frischauf",
        "LastCapture",
        "LeseMajeste",
        "NoIProm",
    ];
    let has_case = |word: &&str| idle.contains(word) || CASES.split(' ').any(|own| own == *word);
    let rules = english()
        .conditions()
        .into_iter()
        .chain(english().attributes());
    let missing = rules.filter(|rule| !rule.keywords.iter().any(has_case));
    assert_eq!(
        missing.map(|rule| rule.keywords[0]).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn a_check_in_the_diagram_is_legal_under_lese_majeste() {
    let body = "Pieces White Kc7 Ra1 Black Ka8 Stipulation #1";
    assert!(lines(body).is_empty());
    assert!(lines(&format!("{body} Condition LeseMajeste")).contains(&"Ra1-a2".to_owned()));
}

#[test]
fn no_pawn_is_left_waiting_while_the_box_has_a_man() {
    let body = "Pieces White Pa2 Black Ph1b7 Condition SingleBox Type2 Option NoWk NoBk";
    assert!(lines(&format!("{body} Stipulation h~1")).is_empty());
    assert!(lines(&format!("{body} Stipulation ~1")).contains(&"a2-a3[h1=Q]".to_owned()));
}

#[test]
fn every_man_walks_on_the_largest_and_the_smallest_board() {
    for (code, _) in english().men() {
        for (board, far) in [("3x3", "c3"), ("26x26", "z26")] {
            let men = format!("White {code} b2 Black DUa1a2{far}");
            let body = format!("Board {board} Pieces {men} Stipulation ~1 Option NoWk NoBk");
            assert!(
                lines(&body).iter().all(|line| line.contains("b2")),
                "{body}"
            );
        }
    }
    let far = lines("Board 26x26 Pieces White EQa1 Black DUm2 Stipulation ~1 Option NoWk NoBk");
    assert_eq!(far, ["EQa1-y3"]);
}

#[test]
fn what_is_not_played_is_refused_by_name() {
    for (conditions, words) in [
        ("Circe File Symmetry", ["File", "Symmetry"]),
        ("MarsCirce Imitator d4", ["MarsCirce", "Imitator"]),
        (
            "BlackMaximummer BlackMustCapture",
            ["BlackMaximummer", "BlackMustCapture"],
        ),
        ("Lortap Woozles", ["Lortap", "Woozles"]),
        ("Circe Cage Volage", ["Circe", "Volage"]),
        ("AnnanChess Lortap", ["AnnanChess", "Lortap"]),
        (
            "SuperCirce Pieces White Kamikaze Rd4",
            ["Circe", "Kamikaze"],
        ),
        ("Circe Pieces White Magic ROd4", ["Magic", "rose"]),
    ] {
        let body = format!("Pieces White Ka1 Black Kh8 Stipulation #1 Condition {conditions}");
        let error = read(&format!("BeginProblem {body} EndProblem"))
            .remove(0)
            .unwrap_err();
        assert!(
            words.iter().all(|word| error.to_string().contains(word)),
            "{error}"
        );
    }
    for conditions in [
        "WhiteMaximummer BlackMustCapture",
        "Circe Volage",
        "AnnanChess Patrouille",
    ] {
        problem(&format!(
            "Pieces White Ka1 Black Kh8 Stipulation #1 Condition {conditions}"
        ));
    }
}

#[test]
fn the_clashes_name_only_rules_and_families() {
    const CLASHES: &str = include_str!("../../../mansuba-problem/src/conditions/clashes.txt");
    let rules = [english().conditions(), english().attributes()].concat();
    let is_known = |word: &&str| {
        let mut parts = word.split(':');
        let (name, variant) = (parts.next().unwrap(), parts.next());
        let is_meant = |rule: &Rule| {
            rule.keywords.contains(&name) && variant.is_none_or(|own| rule.variants.contains(&own))
        };
        ["are", "with", "but", "any"].contains(word)
            || CLASHES
                .lines()
                .any(|line| line.starts_with(&format!("{word} are ")))
            || rules.iter().any(is_meant)
            || english().men().iter().any(|man| man.0 == name)
    };
    let unknown = CLASHES.split_whitespace().filter(|word| !is_known(word));
    assert_eq!(Vec::from_iter(unknown), [""; 0]);
}

fn quoted(words: &[&str]) -> String {
    Vec::from_iter(words.iter().map(|word| format!("`{word}`"))).join(" ")
}

fn row(rule: &Rule) -> String {
    let variants = match rule.variants.len() {
        0 => String::new(),
        1..=10 => format!(" Variants: {}.", quoted(&rule.variants)),
        _ => " It takes the variants of the Circe family.".to_owned(),
    };
    format!(
        "| {} | {}{variants} |\n",
        quoted(&rule.keywords),
        rule.definition
    )
}

/// If `MANSUBA_MANUAL` names a file, the page as it should be is written there.
#[test]
fn the_manual_lists_the_registry() {
    let table = |head: &str, rows: String| {
        format!("\n### {head}\n\n| word | meaning |\n| --- | --- |\n{rows}")
    };
    let men = english()
        .men()
        .into_iter()
        .map(|(code, name)| format!("| `{code}` | {name} |\n"));
    let shorthands = english()
        .shorthands()
        .into_iter()
        .map(|(short, long)| format!("| `{short}` | `{long}` |\n"));
    let lists = [
        table(
            "Conditions",
            english().conditions().iter().map(row).collect(),
        ),
        table("Short forms", shorthands.collect()),
        table(
            "Attributes",
            english().attributes().iter().map(row).collect(),
        ),
        table("Men", men.collect()),
    ];
    let manual = std::fs::read_to_string(MANUAL).unwrap().replace('\r', "");
    let (text, _) = manual.split_once("## Lists\n").unwrap();
    let wanted = format!("{text}## Lists\n{}", lists.concat());
    if let Some(path) = std::env::var_os("MANSUBA_MANUAL") {
        return std::fs::write(path, wanted).unwrap();
    }
    assert!(
        manual == wanted,
        "run this test with MANSUBA_MANUAL=$PWD/docs/fairy.md"
    );
}
