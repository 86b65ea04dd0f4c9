//! The library against the plain solver, on seeded random games and on en passant.

use crate::plain::{self, Game, Kind, King, Laws, Leg, Plies, Solution, Way, random_game};
use crate::{Counts, built, dtm_of_plies};
use mansuba::{Colour, Material, Position, RuleOptions, Tablebase};
use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

/// About so many positions of a game are probed; the histograms cover them all.
const PROBES: usize = 1500;

/// The game as a user would state it. Only a variants file has keys for all of its rules.
pub fn options(game: &Game) -> RuleOptions {
    let (files, ranks) = game.size;
    let mut ini = format!(
        "[game]\nking = k\npawn = p\nqueen = q\nmaxFile = {files}\nmaxRank = {ranks}\n\
         promotionRank = {}\ndoubleStep = {}\ndoubleStepRegionBlack = *{}\nstalemateValue = {}\n",
        game.promotion_rank + 1,
        game.double_step,
        ranks - 1,
        game.stalemate,
    );
    if !game.en_passant {
        ini += "enPassantRegion = -\n";
    }
    if game.baring {
        ini += "extinctionValue = loss\nextinctionPieceTypes = *\nextinctionPieceCount = 1\n\
                extinctionOpponentPieceCount = 2\nextinctionClaim = true\n";
    }
    ini += &game.laws.keys(game.size);
    let define = |kind: &Kind| format!("{}={}", kind.letter, kind.definition);
    let mut options = RuleOptions::default();
    options.variants_ini = Some(ini);
    options.pieces = game
        .kinds
        .iter()
        .skip(usize::from(game.laws.king != King::Royal))
        .map(define)
        .collect();
    options.promote = Some(match &game.promotions[..] {
        [] => "none".into(),
        kinds => game.letters(kinds),
    });
    options
}

pub fn material(game: &Game) -> Material {
    let [white, black] = game.armies.each_ref().map(|army| game.letters(army));
    Material::parse(
        &format!("K{white}vK{black}"),
        &options(game).build().unwrap(),
    )
    .unwrap()
}

pub fn describe(game: &Game) -> String {
    format!("{} with {:?}", material(game), options(game))
}

fn counts(solution: &Solution, colour: Colour) -> Counts {
    let mut counts = Counts::default();
    let placements = solution
        .states
        .iter()
        .zip(&solution.plies)
        .take(solution.placements);
    for (_, &plies) in
        placements.filter(|(state, _)| state.black_to_move == (colour == Colour::Black))
    {
        counts.add(plies);
    }
    counts
}

/// Evenly spread states, and as many again of those after a double step.
fn samples(game: &Game, solution: &Solution) -> Vec<(String, plain::State, Plies)> {
    let all: Vec<_> = solution.states.iter().zip(&solution.plies).collect();
    let passing: Vec<_> = all
        .iter()
        .copied()
        .filter(|(state, _)| state.follows_double_step())
        .collect();
    let spread = [&all, &passing].map(|states| states.iter().step_by(states.len() / PROBES + 1));
    let picked = spread.into_iter().flatten();
    picked
        .map(|&(state, &plies)| (game.fen(state), *state, plies))
        .collect()
}

/// Returns the tables and the solution, which agree.
fn compare(game: &Game) -> (Tablebase, Solution) {
    let (material, solution) = (material(game), plain::solve(game));
    let read = |fen: &str| Position::from_fen(fen, material.rules()).unwrap();
    let samples = samples(game, &solution);
    for (fen, state, _) in &samples {
        let position = read(fen);
        let ours = position
            .legal_moves()
            .into_iter()
            .map(|next| position.play(next).fen());
        let mut successors = game.successors(state);
        // A bare king has no last move against several men.
        if position.men().len() > 3 && game.end(state, &successors).is_some() {
            successors.clear();
        }
        let plain = successors
            .into_iter()
            .map(|next| read(&game.fen(&next)).fen());
        assert_eq!(
            BTreeSet::from_iter(ours),
            BTreeSet::from_iter(plain),
            "{fen} in {}",
            describe(game)
        );
    }

    let tables = built(&material);
    for (fen, _, plies) in &samples {
        let value = tables.probe(&read(fen)).unwrap();
        assert_eq!(
            value.dtm(),
            dtm_of_plies(*plies),
            "{fen} in {}",
            describe(game)
        );
    }
    for colour in Colour::BOTH {
        let ours = Counts::of(&tables, &material, colour);
        assert_eq!(
            ours,
            counts(&solution, colour),
            "{colour} to move in {}",
            describe(game)
        );
    }
    (tables, solution)
}

/// `MANSUBA_SEEDS=100..900` tries other games than the usual ones.
pub fn seeds(usual: u64) -> Range<u64> {
    let Ok(range) = std::env::var("MANSUBA_SEEDS") else {
        return 0..usual;
    };
    let (first, end) = range.split_once("..").expect("a range such as 100..900");
    first.parse().unwrap()..end.parse().unwrap()
}

fn compare_random(games: u64, men: usize, area: RangeInclusive<i32>, pawns: usize) {
    let mut longest = None;
    for seed in seeds(games) {
        let (_, solution) = compare(&random_game(
            seed << 8 | (men * 8 + pawns) as u64,
            men,
            area.clone(),
            pawns,
        ));
        longest = longest.max(solution.plies.into_iter().max().flatten());
    }
    assert!(
        longest > Some(2),
        "the games are too dull to prove anything"
    );
}

#[test]
fn three_men() {
    compare_random(40, 3, 9..=30, 0);
}

#[test]
fn three_men_with_a_pawn() {
    compare_random(30, 3, 9..=30, 1);
}

#[test]
fn three_men_on_more_than_64_squares() {
    compare_random(1, 3, 65..=70, 0);
    compare_random(1, 3, 65..=66, 1);
}

#[test]
fn four_men() {
    compare_random(24, 4, 9..=16, 0);
}

#[test]
fn four_men_with_pawns() {
    compare_random(8, 4, 12..=15, 1);
    compare_random(8, 4, 15..=18, 2);
}

#[test]
fn five_men() {
    compare_random(3, 5, 9..=12, 0);
    compare_random(8, 5, 9..=9, 3);
}

/// Boards beyond the plain solver's reach are checked move by move instead.
#[test]
fn larger_games_pass_verification() {
    for seed in seeds(4) {
        let (men, area) = [(3, 100..=300), (4, 36..=72)][seed as usize % 2].clone();
        let game = random_game(seed, men, area, seed as usize % 3 % (men - 1));
        let material = material(&game);
        let verified = built(&material).verify(&material, Some(3000), &Default::default());
        assert!(verified.is_ok(), "{verified:?} in {}", describe(&game));
    }
}

#[test]
fn mechanisms_in_random_combination() {
    let mut longest = None;
    for seed in seeds(24) {
        let mut game = random_game(seed << 8 | 77, 4, 12..=15, seed as usize % 3);
        game.laws = Laws::random(&mut fastrand::Rng::with_seed(seed), game.size);
        (game.kinds[0], game.baring) = (Kind::king(), false);
        let (material, solution) = (material(&game), plain::solve(&game));
        let tables = built(&material);
        for (fen, state, plies) in samples(&game, &solution) {
            let about = || format!("seed {seed}: {fen} in {}", describe(&game));
            let position = Position::from_fen(&fen, material.rules());
            let position = position.unwrap_or_else(|error| panic!("{error}, {}", about()));
            let is_over = game.end(&state, &game.successors(&state)).is_some();
            assert_eq!(position.outcome().is_some(), is_over, "{}", about());
            let value = tables
                .probe(&position)
                .unwrap_or_else(|error| panic!("{error}, {}", about()));
            assert_eq!(value.dtm(), dtm_of_plies(plies), "{}", about());
            longest = longest.max(plies);
        }
    }
    assert!(
        longest > Some(8),
        "the games are too dull to prove anything"
    );
}

#[test]
fn like_men() {
    for seed in seeds(6) {
        let mut game = random_game(seed << 8 | 99, 4, 12..=20, 0);
        game.armies = [vec![game.armies.concat()[0]; 2], vec![]];
        compare(&game);
    }
}

/// The kernel folds like men in one way if they are far men, and in another if they are inner ones.
#[test]
fn like_men_in_every_place_pass_verification() {
    for (men, board) in [
        ("KRRvK", "9x9"),
        ("KRRvKP", "4x5"),
        ("KRNvKNN", "4x4"),
        ("KNNvKRR", "5x4"),
        ("KNNNvKR", "4x4"),
        ("KNRRvKQ", "4x4"),
    ] {
        let mut options = RuleOptions::default();
        options.board = board.parse().ok();
        let material = Material::parse(men, &options.build().unwrap()).unwrap();
        let verified = built(&material).verify(&material, Some(3000), &Default::default());
        assert!(verified.is_ok(), "{verified:?} in {men} on {board}");
    }
}

/// Kings and a pawn each, who become rooks.
pub fn pawn_race(size: (i8, i8), stalemate: &'static str) -> Game {
    let rook = Kind::new('R', "R", vec![Leg::new(&[(1, 0)], Way::Ride(i8::MAX))]);
    Game {
        size,
        kinds: vec![Kind::king(), Kind::pawn(false), rook],
        armies: [vec![1], vec![1]],
        promotions: vec![2],
        promotion_rank: size.1 - 1,
        double_step: true,
        en_passant: true,
        stalemate,
        baring: false,
        laws: Laws::default(),
    }
}

#[test]
fn every_en_passant_position_has_its_value() {
    let (mut decisive, mut only_moves) = (0, 0);
    for game in [
        pawn_race((3, 6), "draw"),
        pawn_race((3, 5), "loss"),
        pawn_race((3, 5), "win"),
    ] {
        let (tables, solution) = compare(&game);
        let rules = options(&game).build().unwrap();
        for (state, &plies) in solution
            .states
            .iter()
            .zip(&solution.plies)
            .filter(|(state, _)| state.follows_double_step())
        {
            let position = Position::from_fen(&game.fen(state), &rules).unwrap();
            let value = tables.probe(&position).unwrap();
            assert_eq!(value.dtm(), dtm_of_plies(plies), "{position}");
            let lapsed =
                Position::new(&rules, position.men().iter().copied(), position.turn()).unwrap();
            decisive += usize::from(tables.probe(&lapsed).unwrap().category() != value.category());
            only_moves +=
                usize::from(position.en_passant().is_some() && lapsed.legal_moves().is_empty());
        }
    }
    assert!(
        decisive > 0 && only_moves > 0,
        "{decisive} and {only_moves}"
    );
}

/// A ride along the long side must not be cut to the length of the short one.
#[test]
fn rooks_cross_oblong_boards() {
    for size in [(3, 7), (7, 3)] {
        let armies = [vec![2], vec![]];
        compare(&Game {
            armies,
            double_step: false,
            en_passant: false,
            ..pawn_race(size, "draw")
        });
    }
}
