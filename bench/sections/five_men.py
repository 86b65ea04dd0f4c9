"""All of chess up to five men from nothing: time against the spike, and size."""

from bench.endings import check_longest_mates, fresh_folder, stored_bytes
from bench.harness import MIB, Bench, figure, ratio, seconds

LONG = True


def run(bench: Bench) -> None:
    men, baseline = (4, "KQvKR") if bench.quick else (5, "KBBvKN")
    tables = fresh_folder(bench)
    build = bench.time([bench.mansuba, "build", f"--men={men}", "--threads=2"])
    size = stored_bytes(tables)
    check_longest_mates(bench, men)
    figure(f"build --men {men}, two threads", seconds(build.wall))
    if spike := bench.spike():
        sweep = bench.time([spike, baseline])
        figure(f"  sweep {baseline}", seconds(sweep.wall))
        ratio("  time, to the spike's", build.wall / sweep.wall, at_most=400)
    ratio("  peak memory", build.peak_memory / MIB, unit="MiB")
    ratio("  size of the tables", size / MIB, at_most=10 if bench.quick else 2560, unit="MiB")
