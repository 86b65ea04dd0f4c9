"""Results and distances to zeroing in atomic, giveaway and suicide against Syzygy's tables.

$SYZYGY_VARIANTS names a folder with their files. Every ending that it holds is compared.
"""

import os
import random
from pathlib import Path

import chess
import chess.syzygy
import chess.variant
import pytest
from program import answers

FOLDER = Path(os.environ.get("SYZYGY_VARIANTS", "/nonexistent"))
POSITIONS = 500
GAMES: dict[str, tuple[type[chess.Board], str]] = {
    "atomic": (chess.variant.AtomicBoard, "*.atbw"),
    "giveaway": (chess.variant.GiveawayBoard, "*.gtbw"),
    "suicide": (chess.variant.SuicideBoard, "*.stbw"),
}
CATEGORIES = ["loss", "blessed-loss", "draw", "cursed-win", "win"]


def random_board(game: type[chess.Board], ending: str, rng: random.Random) -> chess.Board:
    white, black = ending.split("v")
    men = [chess.Piece.from_symbol(letter) for letter in white + black.lower()]
    while True:
        board = game.empty()
        board.set_piece_map(dict(zip(rng.sample(chess.SQUARES, len(men)), men, strict=True)))
        board.turn = rng.choice(chess.COLORS)
        if not board.pawns & chess.BB_BACKRANKS and not board.was_into_check():
            return board


@pytest.mark.parametrize("variant", GAMES)
def test_results_and_distances_equal_syzygy_s(variant: str, tmp_path: Path) -> None:
    game, pattern = GAMES[variant]
    endings = sorted(path.stem for path in FOLDER.glob(pattern))
    if not endings:
        pytest.skip(f"set SYZYGY_VARIANTS to a folder of Syzygy's {variant} tables")
    rng = random.Random(1)
    with chess.syzygy.open_tablebase(str(FOLDER), VariantBoard=game) as syzygy:
        for ending in endings:
            boards = [random_board(game, ending, rng) for _ in range(POSITIONS)]
            flags = ["--variant", variant, "--tables", str(tmp_path)]
            fens = [board.fen() for board in boards]
            mates = answers("probe", *flags, fens=fens)
            distances = answers("probe", "--metric=dtz", *flags, fens=fens)
            for board, mate, distance in zip(boards, mates, distances, strict=True):
                category = CATEGORIES[syzygy.probe_wdl(board) + 2]
                assert distance["category"] == category, board.fen()
                # A win that the fifty-move rule spoils is still a win by mate.
                assert mate["category"] == category.split("-")[-1], board.fen()
                if not board.is_game_over():
                    # Syzygy may round a distance down by one ply. With pawns and forced captures
                    # it may also give one ply more than its own best move does.
                    least = -1 if board.pawns and game.captures_compulsory else 0
                    excess = abs(distance["dtz"] or 0) - abs(syzygy.probe_dtz(board))
                    assert least <= excess <= 1, board.fen()
