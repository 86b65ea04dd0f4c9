"""A table with a pawn, its smaller endings stored, against Syzygy's generator."""

from bench.endings import chosen, time_build
from bench.generators import time_syzygy
from bench.harness import MIB, Bench, figure, peer, ratio, seconds

LONG = True


def run(bench: Bench) -> None:
    for ending in chosen(bench, ["KRvKP"], ["KRPvKR"]):
        build = time_build(bench, ending)
        figure(f"build {ending}, compressing and writing included, one thread", seconds(build.wall))
        ratio("  peak memory", build.peak_memory / MIB, at_most=1024, unit="MiB")
        if syzygy := peer("SYZYGY"):
            solved = time_syzygy(bench, syzygy, ending, "-g")
            figure("  Syzygy's generator with -g", seconds(solved.wall))
            ratio("  speed, to that", solved.wall / build.wall, at_least=10)
