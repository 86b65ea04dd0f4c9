"""Orthodox endings for the table sections: their names, positions, builds and checks."""

import csv
import itertools
import json
import os
import random
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from bench.boards import placement
from bench.harness import SHARED, Bench, Run, check

ORDER = "KQRBNP"
LONGEST_MATES = SHARED / "reference" / "prophet-longest-mates.csv"
VERIFIED = 2000


def chosen(bench: Bench, quick: Sequence[str], full: Sequence[str]) -> Sequence[str]:
    """The endings that $ENDINGS lists, else a section's own."""
    return os.environ.get("ENDINGS", "").split() or (quick if bench.quick else full)


def ending_of(white: str, black: str) -> str:
    """The name with the men in order and the stronger side first."""
    sides = ["".join(sorted(side, key=ORDER.index)) for side in (white, black)]
    return "v".join(sorted(sides, key=lambda side: (-len(side), [*map(ORDER.index, side)])))


def smaller_endings(ending: str) -> list[str]:
    """All that captures and promotions lead to, each after those that it needs."""
    found: list[str] = []
    for own, other in itertools.permutations(ending.split("v")):
        for man in own[1:]:
            for successor in ["", *("QRBN" if man == "P" else "")]:
                smaller = ending_of(own.replace(man, successor, 1), other)
                found += [*smaller_endings(smaller), smaller]
    return list(dict.fromkeys(found))


def four_man_endings() -> list[str]:
    pairs = list(itertools.combinations_with_replacement(ORDER[1:], 2))
    return [name for a, b in pairs for name in (f"K{a}{b}vK", f"K{a}vK{b}")]


def random_position(ending: str, rng: random.Random) -> tuple[dict[int, str], str]:
    """The men of a legal position, and the side to move."""
    white, black = ending.split("v")
    letters, turn = white + black.lower(), rng.choice("wb")
    while True:
        men = dict(zip(rng.sample(range(64), len(letters)), letters, strict=True))
        king = next(at for at, man in men.items() if man == ("k" if turn == "w" else "K"))
        movers = (at for at, man in men.items() if man.isupper() == (turn == "w"))
        pawns_fit = all(8 <= at < 56 for at, man in men.items() if man in "Pp")
        if pawns_fit and not any(attacks(men, at, king) for at in movers):
            return men, turn


def attacks(men: Mapping[int, str], start: int, end: int) -> bool:
    files, ranks = end % 8 - start % 8, end // 8 - start // 8
    short, long = sorted((abs(files), abs(ranks)))
    if (man := men[start]) in "Pp":
        return abs(files) == 1 and ranks == (1 if man == "P" else -1)
    if man in "KkNn":
        return long == 1 if man in "Kk" else (short, long) == (1, 2)
    in_line = (short == 0 and man in "QqRr") or (short == long and man in "QqBb")
    return in_line and not any(at in men for at in range(start, end, (end - start) // long)[1:])


def fen(men: Mapping[int, str], turn: str) -> str:
    return f"{placement(men)} {turn} - - 0 1"


def stored_bytes(tables: Path) -> int:
    return sum(file.stat().st_size for file in tables.glob("*.mtb"))


def fresh_folder(bench: Bench) -> Path:
    """The folder that the section's commands use for tables, emptied."""
    tables = bench.scratch / "tables"
    shutil.rmtree(tables, ignore_errors=True)
    return tables


def forget(bench: Bench, ending: str) -> None:
    for file in (bench.scratch / "tables").glob(f"{ending}-*.mtb"):
        file.unlink()


def time_build(bench: Bench, ending: str) -> Run:
    """Builds one table on one thread, its smaller endings being stored, and verifies it."""
    bench.time([bench.mansuba, "build", *smaller_endings(ending)])
    forget(bench, ending)
    build = bench.time([bench.mansuba, "build", ending, "--json", "--threads=1"])
    check(len(build.stdout.splitlines()) == 1, f"{ending} was not the one table built")
    bench.time([bench.mansuba, "verify", ending, "--sample", str(VERIFIED)])
    return build


def probe_all(bench: Bench, fens: Sequence[str]) -> list[int | None]:
    """Each position's distance to mate in plies, or None for a draw."""
    file = bench.scratch / "checked.fen"
    file.write_text("".join(f"{position}\n" for position in fens))
    answers = bench.time([bench.mansuba, "probe", "--json"], stdin=file).stdout
    return [json.loads(line)["dtm"] for line in answers.splitlines()]


def prophet_rows(most_men: int) -> Iterator[dict[str, str]]:
    """Prophet's size and longest mate for each of its tables, if the list is at hand."""
    if not LONGEST_MATES.exists():
        print(f"(no {LONGEST_MATES} to compare with)", flush=True)
        return
    with LONGEST_MATES.open() as file:
        yield from (row for row in csv.DictReader(file) if len(row["id"]) <= most_men)


def check_longest_mates(bench: Bench, most_men: int) -> None:
    rows = [row for row in prophet_rows(most_men) if row["fen"]]
    for row, plies in zip(rows, probe_all(bench, [row["fen"] for row in rows]), strict=True):
        check(plies == int(row["dtm"]), f"{row['fen']} has {plies} plies, not {row['dtm']}")
