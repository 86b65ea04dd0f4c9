"""`hunt --moves 8` on 1,000 random crowded boards of each of several kinds; the worst time."""

import json
import random
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass

from bench.boards import SQUARES, crowded_board, placement
from bench.harness import Bench, check, figure, seconds


def is_dark(square: int) -> bool:
    return (square + square // 8) % 2 == 0


def spoil_bishops(men: dict[int, str]) -> None:
    """Turns the bishops on the king's colour into men who stand still."""
    king = next(square for square, man in men.items() if man == "k")
    men.update({at: "N" for at, man in men.items() if man == "B" and is_dark(at) == is_dark(king)})


@dataclass(frozen=True)
class Kind:
    name: str
    white: str
    flags: str = ""
    adjust: Callable[[dict[int, str]], None] = lambda men: None


KINDS = [
    Kind("all men move", "QRBNP"),
    Kind("the contest's rules", "QRBNP", "--movers RNP --promote none --no-double-step"),
    Kind("pawns that promote", "BNNPP", "--movers PQR"),
    Kind(
        "pawns, and bishops that miss the king", "BBP", "--movers BP --promote none", spoil_bishops
    ),
    Kind("grasshoppers and cannons", "GXNNN", "--piece G=gQ --piece X=mRcpR --movers GX"),
]


def run(bench: Bench) -> None:
    for kind in KINDS:
        rng = random.Random(kind.name)
        cases = [time_case(bench, kind, rng) for _ in range(10 if bench.quick else 1000)]
        times = [wall for wall, _ in cases]
        missed = sum(moves is None for _, moves in cases)
        figure(f"{kind.name}: worst ({missed} kings out of reach)", seconds(max(times)))
        figure("  median", seconds(statistics.median(times)))


def time_case(bench: Bench, kind: Kind, rng: random.Random) -> tuple[float, int | None]:
    men = crowded_board(rng, kind.white)
    kind.adjust(men)
    fen = f"{placement(men)} w"
    command = [str(bench.mansuba), "hunt", fen, "--moves", "8", "--json", *kind.flags.split()]
    start = time.perf_counter()
    answer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    wall = time.perf_counter() - start
    for hunt in answer["solutions"]:
        check(len(hunt) == answer["moves"] and takes_king(men, hunt), fen)
    return wall, answer["moves"]


def takes_king(men: dict[int, str], hunt: list[str]) -> bool:
    """Whether White's men, moved as the hunt says, take the king and none of their own."""
    men, taken = dict(men), "."
    for move in hunt:
        start, end = SQUARES.index(move[:2]), SQUARES.index(move[2:4])
        mover, taken = men.pop(start, "."), men.get(end, ".")
        if not mover.isupper() or taken.isupper():
            return False
        men[end] = mover
    return taken == "k"
