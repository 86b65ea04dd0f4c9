//! The solver's compiled moves against the library's plain move generator, on all sizes of board.

use crate::solve_with;
use fastrand::Rng;
use mansuba::problem::Problem;
use mansuba::{Colour, Man, Move, Piece, Position, RuleOptions};

/// Whether a move, which led to a position, reaches the goal.
type Goal = fn(Move, &Position) -> bool;

fn count(position: &Position, is_goal: Goal) -> usize {
    let goals = |position: Position| {
        let moves = position.legal_moves().into_iter();
        moves
            .filter(|&last| is_goal(last, &position.play(last)))
            .count()
    };
    (position.legal_moves().into_iter())
        .map(|first| goals(position.play(first)))
        .sum()
}

#[test]
fn every_catalogue_man_moves_as_in_the_tables() {
    let (mut rng, mut lines) = (Rng::with_seed(1), 0);
    for (entry, board) in (Piece::catalogue().iter())
        .flat_map(|entry| ["7x6", "10x8", "12x11"].map(|board| (entry, board)))
    {
        let mut options = RuleOptions::default();
        options.board = Some(board.parse().unwrap());
        options.pieces = vec![format!("X={}", entry.name)];
        let promotes = !entry.piece().is_pawn() && entry.name != "dummy";
        options.promote = Some(if promotes { "QRBNX" } else { "QRBN" }.into());
        let rules = options.build().unwrap();
        let position = std::iter::repeat_with(|| {
            let mut squares: Vec<_> = rules.board().squares().collect();
            rng.shuffle(&mut squares);
            let men = "KXXXPPR"
                .chars()
                .flat_map(|letter| Colour::BOTH.map(|side| Man::new(side, letter)));
            Position::new(&rules, squares.into_iter().zip(men), Colour::Black)
        });
        let position = position.flatten().next().unwrap();
        let goals: [(&str, Goal); 2] = [
            ("hx1", |last, _| last.is_capture()),
            ("h+1", |_, end| end.is_check()),
        ];
        for (stipulation, is_goal) in goals {
            let fen = position.fen();
            let problem =
                Problem::from_fen_with_pieces(&fen, stipulation, &options.pieces).unwrap();
            let found =
                solve_with(&problem, |options| options.threads = Some(1)).solutions()[0].len();
            assert_eq!(
                found,
                count(&position, is_goal),
                "{} {stipulation} {fen}",
                entry.name
            );
            lines += found;
        }
    }
    assert!(lines > 10_000, "{lines}");
}
