"""KRNvKNN from nothing within 4 GiB, against the last release with three times as much."""

from bench.endings import probe_all, stored_bytes
from bench.harness import MIB, Bench, check, figure, peer, ratio, seconds
from bench.release import Builder, check_same_counts, compare, compare_sizes

LONG = True

# An ending, its memory in MiB, and a longest mate in plies from Prophet TB.
FULL = "KRNvKNN", 4 * 1024, "6N1/5KR1/2n5/8/8/8/2n5/1k6 w", 523
QUICK = "KQvKR", 64, "8/8/8/8/2r5/8/2k5/K6Q w", 69


def run(bench: Bench) -> None:
    ending, memory, position, plies = QUICK if bench.quick else FULL
    ours, name = (
        Builder.fresh(bench, bench.mansuba, "tables"),
        f"build {ending} --memory {memory}MiB",
    )
    build = ours.build(ending, f"--memory={memory}MiB")
    check(probe_all(bench, [position]) == [plies], f"the longest mate of {ending}")
    figure(name, seconds(build.wall))
    if release := peer("MANSUBA_RELEASE"):
        theirs = Builder.fresh(bench, release, "release")
        compare(build, theirs.build(ending, f"--memory={3 * memory}MiB"), 3)
        check_same_counts(ours, theirs, [ending])
        compare_sizes(ours, theirs)
    ratio("  peak memory", build.peak_memory / MIB, at_most=memory, unit="MiB")
    ratio("  size, with its smaller endings", stored_bytes(ours.tables) / MIB, unit="MiB")
