"""One pawnless table, in memory and stored, against Syzygy's generator, Prophet and FairyGen."""

from bench.endings import chosen, time_build
from bench.generators import longest_loss, time_fairygen, time_prophet, time_syzygy
from bench.harness import Bench, check, figure, peer, ratio, seconds

LONG = True


def run(bench: Bench) -> None:
    for ending in chosen(bench, ["KQvKR"], ["KBBvKN"]):
        measure(bench, ending)


def measure(bench: Bench, ending: str) -> None:
    stats = bench.median([bench.mansuba, "stats", ending, "--no-store", "--json", "--threads=1"])
    build = time_build(bench, ending)
    figure(f"stats {ending} --no-store, one thread", seconds(stats.wall))
    figure(f"build {ending}, its smaller endings stored, one thread", seconds(build.wall))

    if syzygy := peer("SYZYGY"):
        solved = time_syzygy(bench, syzygy, ending, "-g")
        figure("Syzygy's generator with -g", seconds(solved.wall))
        ratio("  speed of stats, to that", solved.wall / stats.wall, at_least=10)
        whole = time_syzygy(bench, syzygy, ending)
        figure("Syzygy's whole run", seconds(whole.wall))
        ratio("  speed of build, to that", whole.wall / build.wall, at_least=8)
    if prophet := peer("PROPHET_GENERATOR"):
        whole = time_prophet(bench, prophet, ending)
        figure("Prophet's whole run", seconds(whole.wall))
        ratio("  speed of build, to that", whole.wall / build.wall, at_least=20)
    if fairygen := peer("FAIRYGEN"):
        solved, moves = time_fairygen(bench, fairygen, ending)
        check(moves == longest_loss(stats), f"FairyGen's longest mate has {moves} moves")
        figure("FairyGen, White's wins only", seconds(solved.wall))
        ratio("  speed of stats, to that", solved.wall / stats.wall)
