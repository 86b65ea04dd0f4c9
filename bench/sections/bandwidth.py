"""The bytes that the kernel fetches in a ply, against the rate of the memory."""

import re
import shutil
import time

from bench.endings import chosen
from bench.generators import histograms
from bench.harness import MIB, Bench, Command, check, figure, ratio, seconds

LONG = True
LINE_BYTES = 64
# A core's own cache, and a whole last level.
CACHE_MIB = (1, 32)


def run(bench: Bench) -> None:
    if not shutil.which("valgrind"):
        print("(install valgrind to count the bytes)", flush=True)
        return
    rate = reading_rate((64 if bench.quick else 1024) * MIB)
    figure("one thread reading memory in order", f"{rate / 1e9:.1f} GB/s")
    for ending in chosen(bench, ["KQvKR"], ["KBBvKN"]):
        measure(bench, ending, rate)


def reading_rate(size: int) -> float:
    """Bytes a second, at best, of the C library's search for a byte that is not there."""
    memory, times = b"\1" * size, []
    for _ in range(5):
        start = time.perf_counter()
        check(memory.find(0) < 0, "the search of memory")
        times.append(time.perf_counter() - start)
    return size / min(times)


def measure(bench: Bench, ending: str, rate: float) -> None:
    stats: Command = [bench.mansuba, "stats", ending, "--no-store", "--json", "--threads=1"]
    native = bench.median(stats)
    plies = max(len(side["plies"]) for side in histograms(native))
    figure(f"stats {ending} --no-store, for each of {plies} plies", seconds(native.wall / plies))
    for cache in CACHE_MIB:
        model = ["--cache-sim=yes", f"--LL={cache * MIB},16,{LINE_BYTES}"]
        model.append(f"--cachegrind-out-file={bench.scratch / 'cachegrind.out'}")
        modelled = bench.time(["valgrind", "--tool=cachegrind", *model, *stats])
        check(histograms(modelled) == histograms(native), f"the counts of {ending}")
        (misses,) = re.findall(rb"LL misses: +([\d,]+)", modelled.stderr)
        fetched = int(misses.replace(b",", b"")) * LINE_BYTES
        figure(
            f"  fetched in a ply, past a cache of {cache} MiB", f"{fetched / plies / 1e6:.1f} MB"
        )
        ratio("  rate, to the memory's", fetched / native.wall / rate)
