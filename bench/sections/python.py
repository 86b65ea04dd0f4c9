"""Probes a second from Python, against python-chess's Gaviota reader on the same positions.

It needs the packages mansuba (a release build), numpy and chess, and four-man Gaviota tables in
$GAVIOTA_TABLES.
"""

import random
import statistics
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from bench.harness import Bench, check, figure, peer, ratio

if TYPE_CHECKING:
    import chess

Prober = Callable[[], Sequence[int]]


def run(bench: Bench) -> None:
    if not (gaviota := peer("GAVIOTA_TABLES")):
        return
    names = (path.name.split(".")[0] for path in gaviota.glob("*.gtb.cp4"))
    endings = sorted(name for name in names if len(name) == 4)
    check(bool(endings), f"{gaviota} has no four-man tables")
    count = 1000 if bench.quick else 100_000
    compare(bench, gaviota, f"all {len(endings)} endings", random_boards(endings, count))
    # The reader's best case: all the blocks of one side of one table fit its cache.
    one_side = [board for board in random_boards(["kqkr"], 2 * count) if board.turn]
    compare(bench, gaviota, "KQvKR, White to move", one_side)


def random_boards(endings: Sequence[str], count: int) -> "list[chess.Board]":
    import chess

    rng, boards = random.Random(count), list[chess.Board]()
    while len(boards) < count:
        ending, board = rng.choice(endings), chess.Board.empty()
        letters = ending[: ending.rindex("k")].upper() + ending[ending.rindex("k") :]
        board.turn = rng.choice(chess.COLORS)
        for letter, square in zip(letters, rng.sample(chess.SQUARES, len(letters)), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        if board.is_valid():
            boards.append(board)
    return boards


def compare(bench: Bench, gaviota: Path, title: str, boards: "list[chess.Board]") -> None:
    import chess.gaviota
    import mansuba

    fens, folder = [board.fen() for board in boards], bench.scratch / "tables"
    expected = mansuba.Tablebase(path=folder).probe_many(fens).dtm.tolist()

    def rate(prober: Prober) -> float:
        start = time.perf_counter()
        answers = prober()
        elapsed = time.perf_counter() - start
        check(list(answers) == expected[: len(answers)], f"{title}: the distances differ")
        return len(answers) / elapsed

    def fresh(threads: int | None = None) -> mansuba.Tablebase:
        return mansuba.Tablebase(path=folder, build=False, threads=threads)

    with chess.gaviota.PythonTablebase() as reader:
        reader.add_directory(str(gaviota))
        # The reader is slow, so it gets the first twentieth, after another to fill its cache.
        share = len(boards) // 20
        for board in boards[-share:]:
            reader.probe_dtm(board)
        baseline = rate(lambda: [reader.probe_dtm(board) for board in boards[:share]])
    figure(f"{title}: python-chess's Gaviota reader", f"{baseline:,.0f} /s")

    warm = fresh()
    warm.probe_many(fens)
    batches: dict[str, Prober] = {
        "boards, empty cache": lambda: fresh().probe_many(boards).dtm.tolist(),
        "boards, empty cache, one thread": lambda: fresh(1).probe_many(boards).dtm.tolist(),
        "boards, warm cache": lambda: warm.probe_many(boards).dtm.tolist(),
        "FENs, warm cache": lambda: warm.probe_many(fens).dtm.tolist(),
    }
    for name, prober in batches.items():
        speed = statistics.median(rate(prober) for _ in range(3))
        ratio(f"  probe_many of {name}: {speed:,.0f} /s", speed / baseline, at_least=50)
    speed = rate(lambda: [warm.probe(board).dtm or 0 for board in boards])
    ratio(f"  probe of each board, warm cache: {speed:,.0f} /s", speed / baseline)
