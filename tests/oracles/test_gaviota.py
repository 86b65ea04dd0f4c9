"""Distances to mate against Gaviota's tables, read with python-chess.

Debian's `gaviotatb` has the three-man tables. $GAVIOTA_TABLES names a folder with more.
"""

import os
import random
from pathlib import Path

import chess
import chess.gaviota
import pytest
from program import answers

FOLDER = Path(os.environ.get("GAVIOTA_TABLES", "/usr/share/gaviotatb/gtb4"))
POSITIONS_PER_ENDING = 3500


def endings(men: int) -> list[str]:
    """Names such as `kqkr`."""
    names = (path.name.split(".")[0] for path in FOLDER.glob("*.gtb.cp4"))
    return sorted(name for name in names if len(name) == men)


def random_position(ending: str, rng: random.Random) -> chess.Board:
    second_king = ending.rindex("k")
    letters = ending[:second_king].upper() + ending[second_king:]
    while True:
        board = chess.Board.empty()
        board.turn = rng.choice(chess.COLORS)
        for letter, square in zip(letters, rng.sample(chess.SQUARES, len(letters)), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        if board.is_valid():
            return rng.choice([board, board.mirror()])


def expected_dtm(tables: chess.gaviota.PythonTablebase, board: chess.Board) -> int | None:
    """python-chess gives 0 both for a draw and for a mate on the board."""
    return tables.probe_dtm(board) or (0 if board.is_checkmate() else None)


@pytest.mark.parametrize("men", [3, 4])
def test_random_positions_agree(men: int, tmp_path: Path) -> None:
    names = endings(men)
    if not names:
        pytest.skip(f"{FOLDER} has no tables of {men} men: set GAVIOTA_TABLES")
    rng = random.Random(men)
    boards = [random_position(name, rng) for name in names for _ in range(POSITIONS_PER_ENDING)]
    ours = answers("probe", "--tables", str(tmp_path), fens=[board.fen() for board in boards])
    with chess.gaviota.PythonTablebase() as tables:
        tables.add_directory(str(FOLDER))
        for board, answer in zip(boards, ours, strict=True):
            assert answer["dtm"] == expected_dtm(tables, board), board.fen()
