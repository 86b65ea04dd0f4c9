"""KRNvKNN from nothing within 12 GiB, against the spike."""

from bench.endings import fresh_folder, probe_all, stored_bytes
from bench.harness import MIB, Bench, check, figure, ratio, seconds

LONG = True

# An ending, its memory in MiB, the spike's ending, and a longest mate in plies from Prophet TB.
FULL = "KRNvKNN", 12 * 1024, "KBBvKN", "6N1/5KR1/2n5/8/8/8/2n5/1k6 w", 523
QUICK = "KQvKR", 64, "KQvKR", "8/8/8/8/2r5/8/2k5/K6Q w", 69


def run(bench: Bench) -> None:
    ending, memory, baseline, position, plies = QUICK if bench.quick else FULL
    tables = fresh_folder(bench)
    build = bench.time([bench.mansuba, "build", ending, f"--memory={memory}MiB"])
    check(probe_all(bench, [position]) == [plies], f"the longest mate of {ending}")
    figure(f"build {ending} --memory {memory}MiB", seconds(build.wall))
    if spike := bench.spike():
        sweep = bench.time([spike, baseline])
        figure(f"  sweep {baseline}", seconds(sweep.wall))
        ratio("  time, to the spike's", build.wall / sweep.wall, at_most=250)
    ratio("  peak memory", build.peak_memory / MIB, at_most=memory, unit="MiB")
    ratio("  size, with its smaller endings", stored_bytes(tables) / MIB, unit="MiB")
