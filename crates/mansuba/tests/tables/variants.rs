//! Tables under the mechanisms of played variants. `verify` holds every position against its
//! successors with the plain move generator, which in turn is held against Fairy-Stockfish.

use crate::{Counts, built, built_for};
use fastrand::Rng;
use mansuba::{
    Category, Colour, ErrorKind, Man, Material, Metric, Monitor, Position, Query, RuleOptions,
    Rules, Tablebase, TablebaseOptions, Wdl,
};
use mansuba_tables::VectorPath;

fn variant(name: &str) -> Rules {
    let mut options = RuleOptions::default();
    options.variant = Some(name.into());
    options.build().unwrap()
}

/// A built-in game with some keys of `variants.ini` changed.
fn changed(parent: &str, keys: &str) -> mansuba::Result<Rules> {
    let mut options = RuleOptions::default();
    options.variant = Some("small".into());
    options.variants_ini = Some(format!("[small:{parent}]\n{}", keys.replace("; ", "\n")));
    options.build()
}

/// A move-count rule that spoils many wins even on a small board.
const SHORT_CLOCK: &str = "nMoveRule = 2";

/// Checks an ending under each metric that its rules allow.
fn check(material: &Material, about: &str) {
    let tables = Tablebase::open(Default::default()).unwrap();
    for &metric in Metric::ALL {
        let (tables, about) = (tables.with_objective(metric), format!("{about}, {metric}"));
        match tables.plan(std::slice::from_ref(material)) {
            Err(error) if metric == Metric::Wdl && error.to_string().contains("counted checks") => {
            }
            _ => check_with_its_successors(&tables, material, &about),
        }
    }
}

/// Builds an ending, and checks it in full; for distance to mate, also the last tables before it.
fn check_with_its_successors(tables: &Tablebase, material: &Material, about: &str) {
    let monitor = Monitor::default();
    let wanted = std::slice::from_ref(material);
    let mut endings: Vec<_> = (tables.plan(wanted).unwrap().into_iter())
        .map(|t| t.material)
        .collect();
    endings.dedup();
    // A smaller ending that no mechanism touches is asked of the orthodox kernel.
    tables
        .build(&endings, &monitor)
        .unwrap_or_else(|error| panic!("{about}: {error}"));
    let is_usual = tables.objective().metric() == Metric::Dtm;
    for ending in endings.iter().rev().take(if is_usual { 3 } else { 1 }) {
        let checked = tables.verify(ending, None, &monitor);
        assert!(
            checked
                .unwrap_or_else(|error| panic!("{about}: {error}"))
                .complete
        );
    }
}

const FOUR_BY_FOUR: &str = "maxFile = 4; maxRank = 4; promotionRank = 4; doubleStep = false";
const THREE_BY_FIVE: &str = "maxFile = 3; maxRank = 5; promotionRank = 5; doubleStepRegionWhite = *2; \
    doubleStepRegionBlack = *4; promotionPieceTypes = r";
const PALACES: &str = "maxFile = 5; maxRank = 6; soldierPromotionRank = 4; \
    startFen = 1bak1/1a3/p4/P4/1A3/1BAK1 w - - 0 1; \
    mobilityRegionWhiteKing = b1 c1 d1 b2 c2 d2; mobilityRegionBlackKing = b5 c5 d5 b6 c6 d6; \
    mobilityRegionWhiteFers = b1 c1 d1 b2 c2 d2; mobilityRegionBlackFers = b5 c5 d5 b6 c6 d6; \
    mobilityRegionWhiteElephant = *1 *2 *3; mobilityRegionBlackElephant = *4 *5 *6";

#[test]
fn each_mechanism_agrees_with_the_plain_moves() {
    let hill = format!("{FOUR_BY_FOUR}; flagRegion = b2 c3");
    let race = format!("{FOUR_BY_FOUR}; flagRegion = *4");
    let rows = "maxFile = 3; maxRank = 5; flagRegionWhite = *5; flagRegionBlack = *1";
    let checks = format!("{THREE_BY_FIVE}; startFen = k2/3/3/3/2K w - - 2+2 0 1");
    let horde = format!(
        "{THREE_BY_FIVE}; doubleStepRegionWhite = *1 *2; enPassantRegionWhite = *4; \
        enPassantRegionBlack = *3; startFen = k2/3/3/3/PPP w - - 0 1"
    );
    let limited = format!(
        "{THREE_BY_FIVE}; promotionRank = 4; promotionPieceTypes = rn; \
        promotionLimit = r:1; mandatoryPawnPromotion = false; immobilityIllegal = true"
    );
    // Men who never turn back: as the anchor, and as the lane man.
    let [creeper, runner] = ["fWsW", "fQsR"]
        .map(|moves| format!("{FOUR_BY_FOUR}; customPiece1 = z:{moves}; nMoveRuleTypes = z"));
    let checking_runner = format!("{runner}; startFen = k3/4/4/3K w - - 2+2 0 1");
    let immune_rook = format!("{THREE_BY_FIVE}; blastOnCapture = true; blastImmuneTypes = r");
    let no_checks = format!("{checks}; checking = false");
    let cases = [
        ("antichess", &*creeper, "ZRvN"),
        ("antichess", &runner, "ZZvN"),
        ("3check", &checking_runner, "KZvK"),
        ("atomic", FOUR_BY_FOUR, "KRvKN"),
        ("atomic", THREE_BY_FIVE, "KPvKP"),
        ("antichess", &immune_rook, "KPvKN"),
        ("nocheckatomic", FOUR_BY_FOUR, "KBvKN"),
        ("atomar", FOUR_BY_FOUR, "KRvK"),
        ("antichess", FOUR_BY_FOUR, "NNvRB"),
        ("antichess", THREE_BY_FIVE, "PPvPP"),
        ("suicide", THREE_BY_FIVE, "PPvN"),
        ("losers", FOUR_BY_FOUR, "KRvKN"),
        ("horde", &horde, "PPvKP"),
        ("spartan", FOUR_BY_FOUR, "KRvKK"),
        ("extinction", FOUR_BY_FOUR, "KRvKN"),
        ("misere", FOUR_BY_FOUR, "KRvKB"),
        ("kingofthehill", &hill, "KRvKB"),
        ("racingkings", &race, "KRvKN"),
        ("breakthrough", rows, "PPvPP"),
        ("3check", &checks, "KPvKP"),
        ("3check", &no_checks, "KPvKN"),
        ("makpong", FOUR_BY_FOUR, "KRvKN"),
        ("xiangqi", PALACES, "KCPvKA"),
        ("xiangqi", PALACES, "KNvKAB"),
        ("chess", &limited, "KRPvK"),
    ];
    for (parent, keys, ending) in cases {
        let rules = changed(parent, &format!("{keys}; {SHORT_CLOCK}"))
            .unwrap_or_else(|error| panic!("{parent}: {error}"));
        let material = Material::parse(ending, &rules).unwrap();
        check(&material, &format!("{parent} {ending}"));
    }
}

/// Keys that each set one mechanism. A later key overrules an earlier one.
const MECHANISMS: &[&str] = &[
    "mustCapture = true",
    "checking = false",
    "flyingGeneral = true",
    "makpongRule = true",
    "checkCounting = true",
    "checkmateValue = win",
    "stalemateValue = loss; stalematePieceCount = true",
    "flagPiece = k; flagRegion = b3",
    "flagRegionWhite = a4 c4; flagRegionBlack = a1; flagPieceSafe = true",
    "flagPiece = k; flagRegion = *4; flagMove = true",
    "flagRegion = b2 b3; flagPieceCount = 2; flagPieceBlockedWin = true",
    "mobilityRegionWhiteKing = *1 *2; mobilityRegionBlackRook = a* c*",
    "extinctionValue = loss; extinctionPieceTypes = *; extinctionPieceCount = 1; extinctionClaim = true; extinctionOpponentPieceCount = 2",
    "promotionPieceTypesWhite = n; promotionPieceTypesBlack = c",
    "king = -; commoner = k; extinctionValue = loss; extinctionPieceTypes = k",
    "king = -; commoner = k; extinctionValue = loss; extinctionPieceTypes = kr; extinctionPseudoRoyal = true",
    "king = -; commoner = k; extinctionValue = loss; extinctionPieceTypes = k; extinctionPseudoRoyal = true; blastOnCapture = true",
    "king = -; commoner = k; extinctionValue = win; extinctionPieceTypes = *; blastOnCapture = true; blastImmuneTypes = r",
];

#[test]
fn mechanisms_in_random_combination_agree_with_the_plain_moves() {
    let count = std::env::var("MANSUBA_CASES").map_or(30, |count| count.parse().unwrap());
    let mut played = 0;
    for seed in 0..count {
        let mut rng = Rng::with_seed(seed);
        let board = match rng.bool() {
            true => THREE_BY_FIVE,
            false => {
                "maxFile = 3; maxRank = 4; promotionRank = 4; doubleStep = false; promotionPieceTypes = r"
            }
        };
        let mechanisms = rng
            .choose_multiple(MECHANISMS.iter().copied(), 3)
            .join("; ");
        let keys = format!(
            "{board}; cannon = c; horse = h; customPiece1 = g:gQ; {SHORT_CLOCK}; {mechanisms}"
        );
        let men = ["R", "N", "C", "H", "G", "P", "P", ""];
        let [one, other] = [(); 2].map(|()| rng.choice(men).unwrap());
        let ending = match rng.bool() {
            true => format!("K{one}vK{other}"),
            false => format!("K{one}{other}vK"),
        };
        // Some combinations are refused by name.
        if let Ok(material) =
            changed("chess", &keys).and_then(|rules| Material::parse(&ending, &rules))
        {
            check(&material, &format!("seed {seed}: {ending}, {keys}"));
            played += 1;
        }
    }
    assert!(
        played > count / 2,
        "only {played} of {count} games could be played"
    );
}

/// The longest mates, in moves, that xiangqitb (github.com/noobpwnftw/xiangqitb) finds.
#[test]
fn xiangqi_has_the_published_longest_mates() {
    let published = [
        ("KRvK", 2),
        ("KNvK", 7),
        ("KCAvK", 9),
        ("KPvK", 10),
        ("KRvKAA", 10),
        ("KRvKBB", 12),
        ("KNvKB", 16),
        ("KNvKA", 19),
    ];
    let rules = variant("xiangqi");
    for (ending, moves) in published {
        let material = Material::parse(ending, &rules).unwrap();
        let plies = Counts::of(&built(&material), &material, Colour::White).longest_win();
        assert_eq!(
            plies.map(|plies| plies.div_ceil(2)),
            Some(moves),
            "{ending}"
        );
    }
}

#[test]
fn a_stored_table_is_the_same_on_any_number_of_threads_and_serves_both_colours() {
    let rules = variant("atomic");
    let material = Material::parse("KvKQ", &rules).unwrap();
    let files = [1, 3].map(|threads| {
        let (folder, mut options) = (tempfile::tempdir().unwrap(), TablebaseOptions::default());
        (options.folder, options.threads) = (Some(folder.path().into()), Some(threads));
        let build = Tablebase::open(options.clone()).unwrap();
        build
            .build(std::slice::from_ref(&material), &Monitor::default())
            .unwrap();

        let tables = Tablebase::open(options).unwrap();
        let dtm = |fen| {
            tables
                .probe(&Position::read(fen, &rules).unwrap())
                .unwrap()
                .dtm()
        };
        // A queen mates alone, but cannot touch a king who stands beside her own.
        assert_eq!(dtm("7k/8/8/8/8/8/6Q1/K7 w"), Some(1));
        assert_eq!(dtm("k7/6q1/8/8/8/8/8/7K b"), Some(1));
        assert_eq!(dtm("8/8/8/3kK3/8/8/8/Q7 b"), None);
        let stored = tables.tables().unwrap().into_iter();
        stored
            .map(|table| std::fs::read(table.unwrap().path).unwrap())
            .collect::<Vec<_>>()
    });
    assert!(!files[0].is_empty() && files[0] == files[1]);
}

#[test]
fn every_vector_path_agrees_with_the_plain_moves() {
    // On the wide board a line takes two words, and some leaps span over 64 squares.
    let hill = "maxFile = 22; maxRank = 4; flagRegion = a2 v2; customPiece1 = g:GgR";
    let cases = [
        ("kingofthehill", hill, "KGvK"),
        ("atomic", FOUR_BY_FOUR, "KRBvKN"),
    ];
    for (parent, keys, ending) in cases {
        let material = Material::parse(ending, &changed(parent, keys).unwrap()).unwrap();
        for path in VectorPath::available() {
            let (mut options, monitor) = (TablebaseOptions::default(), Monitor::default());
            options.set_vectors(path);
            let tables = Tablebase::open(options).unwrap();
            tables
                .build(std::slice::from_ref(&material), &monitor)
                .unwrap();
            let checked = tables.verify(&material, Some(4000), &monitor);
            checked.unwrap_or_else(|error| panic!("{ending} on {path}: {error}"));
        }
    }
}

#[test]
fn find_goes_by_the_distance_to_zeroing() {
    let rules = changed("atomic", &format!("{THREE_BY_FIVE}; {SHORT_CLOCK}")).unwrap();
    let material = Material::parse("KPvKR", &rules).unwrap();
    let (tables, mut query) = (built_for(&material, Metric::Dtz), Query::default());
    query.set("plies", "2..").unwrap();
    let mut categories = Vec::new();
    let check = |found: mansuba::Found| {
        let value = tables.probe_dtz(&found.position).unwrap();
        assert_eq!(found.plies, value.dtz().map(i32::unsigned_abs));
        let is_spoilt = matches!(value.wdl(), Wdl::CursedWin | Wdl::BlessedLoss);
        assert_eq!(found.category == Category::Draw, is_spoilt);
        categories.push(found.category);
        std::ops::ControlFlow::Continue(())
    };
    tables
        .find(&material, &query, &Monitor::default(), check)
        .unwrap();
    assert!(categories.contains(&Category::Draw) && categories.contains(&Category::Win));
}

#[test]
fn find_counts_what_probes_of_every_placement_count() {
    let rules = changed("antichess", FOUR_BY_FOUR).unwrap();
    let (material, monitor) = (Material::parse("NvBB", &rules).unwrap(), Monitor::default());
    let (tables, squares) = (built(&material), Vec::from_iter(rules.board().squares()));
    let (mut zugzwangs, mut only_moves) = (0, 0);
    for [n, b, c] in (0..16 * 16 * 16).map(|number| [number / 256, number / 16 % 16, number % 16]) {
        let men = [
            (n, Colour::White, 'N'),
            (b, Colour::Black, 'B'),
            (c, Colour::Black, 'B'),
        ];
        let men = men.map(|(at, colour, letter)| (squares[at], Man::new(colour, letter)));
        if n == b || n == c || b >= c {
            continue;
        }
        let results = Colour::BOTH.map(|turn| {
            let position = Position::new(&rules, men, turn).unwrap();
            let (own, moves) = (
                tables.probe(&position).unwrap().category(),
                tables.moves(&position).unwrap(),
            );
            let keeping = moves
                .iter()
                .filter(|(_, after)| after.before().category() == own);
            only_moves += u64::from(moves.len() > 1 && keeping.count() == 1);
            own
        });
        zugzwangs +=
            u64::from(results.contains(&Category::Loss) && !results.contains(&Category::Win));
    }
    for (filter, expected) in [("zugzwang", zugzwangs), ("only-move", only_moves)] {
        let (mut query, mut lengths) = (Query::default(), Vec::new());
        query.set(filter, "").unwrap();
        assert_eq!(
            tables.count(&material, &query, &monitor).unwrap(),
            expected,
            "{filter}"
        );
        let note = |found: mansuba::Found| {
            lengths.push(found.plies);
            std::ops::ControlFlow::Continue(())
        };
        tables.find(&material, &query, &monitor, note).unwrap();
        assert!(lengths.iter().rev().is_sorted());
        assert!(
            (expected.div_ceil(8)..expected / 2).contains(&(lengths.len() as u64)),
            "{filter}"
        );
    }
}

#[test]
fn what_the_general_generator_lacks_is_refused_by_name() {
    let (tables, monitor) = (
        Tablebase::open(Default::default()).unwrap(),
        Monitor::default(),
    );
    let refusal = |tables: &Tablebase, rules: &Rules, ending| {
        let error = tables
            .build(&[Material::parse(ending, rules).unwrap()], &monitor)
            .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        error.to_string()
    };
    let (atomic, helpmates) = (
        variant("atomic"),
        tables.with_objective(mansuba::Goal::Helpmate),
    );
    assert!(refusal(&helpmates, &atomic, "KRvK").contains("helpmate tables cannot play"));
    assert!(refusal(&tables, &atomic, "KQRBNvKQR").contains("placements"));
    let circling = changed("atomic", "customPiece1 = z:fWbF; nMoveRuleTypes = z").unwrap();
    let [dtz, wdl] = [Metric::Dtz, Metric::Wdl].map(|metric| tables.with_objective(metric));
    assert!(refusal(&dtz, &circling, "KZvK").contains("undo a step that zeroes"));
    assert!(refusal(&wdl, &variant("3check"), "KRvK").contains("counted checks"));
    let wide = changed("atomic", "maxFile = 13; maxRank = 10").unwrap();
    assert!(refusal(&tables, &wide, "KRvK").contains("at most 128 squares"));
}
