"""The cost of a position and ply with hoppers, lame leapers and larger boards."""

from bench.endings import VERIFIED
from bench.generators import histograms, longest_win
from bench.harness import Bench, Run, check, figure, ratio, seconds

MEN = {"cannon": "mRcpR", "grasshopper": "gQ", "lame knight": "nN"}
# Kotesovec's longest mates with bishop and knight, OEIS A225556.
LONGEST_MATES = {"10x10": 47, "16x16": 93}


def run(bench: Bench) -> None:
    ending = "KXvKR" if bench.quick else "KRXvKR"
    orthodox = solve(bench, ending, "--piece=X=B")
    figure(f"{ending.replace('X', 'B')} in memory, one thread", seconds(orthodox.wall))
    figure("  for a position and ply", f"{cost(orthodox) * 1e12:.2f} ps")

    def compare(what: str, fairy: Run) -> None:
        figure(what, seconds(fairy.wall))
        ratio("  cost of a position and ply, to that", cost(fairy) / cost(orthodox), at_most=3)

    for name, moves in MEN.items():
        piece = f"--piece=X={moves}"
        bench.time([bench.mansuba, "verify", ending, piece, "--no-store", f"--sample={VERIFIED}"])
        compare(f"{ending} with a {name}", solve(bench, ending, piece))
    for board in ["10x10"] if bench.quick else ["10x10", "16x16"]:
        large = solve(bench, "KBNvK", f"--board={board}")
        check(longest_win(large) == LONGEST_MATES[board], f"the longest mate on {board}")
        compare(f"KBNvK on {board}", large)


def solve(bench: Bench, ending: str, rule: str) -> Run:
    return bench.median(
        [bench.mansuba, "stats", ending, rule, "--no-store", "--json", "--threads=1"]
    )


def cost(stats: Run) -> float:
    """Seconds for each legal position and each ply up to the longest mate."""
    sides = histograms(stats)
    positions: int = sum(side["legal"] for side in sides)
    return stats.wall / positions / max(len(side["plies"]) for side in sides)
