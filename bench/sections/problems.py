"""`solve` beside Popeye ($POPEYE) on the shared cases that take it half a second or more."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from bench.harness import SHARED, Bench, Run, check, figure, peer, ratio, seconds

LONG = True
CASES = SHARED / "problems" / "cases.jsonl"
# Below this, starting the program and its threads is too large a part of a run.
LONGER_CASE_SECONDS = 0.3


@dataclass(frozen=True)
class Timing:
    case: dict[str, Any]
    path: Path
    ours: Run

    @property
    def is_intelligent(self) -> bool:
        return "intell" in self.case["input"].lower()

    @property
    def family(self) -> str:
        stipulation, *fairy = self.case["family"].split()
        if self.is_intelligent:
            return f"{stipulation} with Intelligent"
        return f"{stipulation} with fairy men or conditions" if fairy else str(stipulation)


def run(bench: Bench) -> None:
    if not CASES.exists():
        print(f"(skipped: there is no {CASES})")
        return
    cases = [json.loads(line) for line in CASES.read_text().splitlines()]
    cases = [case for case in cases if case["popeye_seconds"] >= 0.5]
    if bench.quick:
        cases = sorted(cases, key=lambda case: case["popeye_seconds"])[:3]
    popeye = peer("POPEYE")
    timings, speedups = [], []
    for case in cases:
        path = bench.scratch / (re.sub(r"\W", "-", case["id"]) + ".inp")
        path.write_text(case["input"])
        timings.append(Timing(case, path, solve(bench, case, path, threads=1)))
        if popeye:
            speedups.append(time_popeye(bench, popeye, case, path).cpu / timings[-1].ours.cpu)
    total = sum(timing.ours.cpu for timing in timings)
    figure(f"all {len(cases)} cases, one thread", seconds(total))
    if popeye:
        report_speedups(list(zip(timings, speedups, strict=True)))
    report_threads(bench, [timing for timing in timings if timing.ours.cpu >= LONGER_CASE_SECONDS])


def solve(bench: Bench, case: dict[str, Any], path: Path, threads: int) -> Run:
    done = bench.time(
        [bench.mansuba, "solve", "--json", "--no-store", f"--threads={threads}", path]
    )
    found = json.loads(done.stdout)["solutions"]
    check(list(map(sorted, found)) == list(map(sorted, case["solutions"])), case["id"])
    return done


def time_popeye(bench: Bench, popeye: Path, case: dict[str, Any], path: Path) -> Run:
    done = bench.time([popeye, path], cwd=bench.scratch)
    moves = [move for twin in case["solutions"] for solution in twin for move in solution]
    check(all(move.encode() in done.stdout for move in moves), f"Popeye on {case['id']}")
    return done


def report_speedups(results: list[tuple[Timing, float]]) -> None:
    for is_intelligent, target in ((False, 10), (True, 2)):
        families: dict[str, list[float]] = defaultdict(list)
        for timing, speedup in results:
            if timing.is_intelligent == is_intelligent:
                families[timing.family].append(speedup)
        if every := [speedup for family in families.values() for speedup in family]:
            kind = f"{len(every)} cases {'with' if is_intelligent else 'without'} Intelligent"
            ratio(f"Popeye's time over ours, {kind}", geometric_mean(every), at_least=target)
        for name, family in sorted(families.items()):
            ratio(f"  {name}: {len(family)}, the least {min(family):.1f} x", geometric_mean(family))
    timing, least = min(results, key=lambda result: result[1])
    ratio(f"our time over Popeye's at worst ({timing.case['id']})", 1 / least, at_most=3)


def report_threads(bench: Bench, timings: list[Timing]) -> None:
    def gain(timing: Timing) -> float:
        one, two = bench.race(
            lambda: solve(bench, timing.case, timing.path, threads=1),
            lambda: solve(bench, timing.case, timing.path, threads=2),
            rounds=3,
        )
        return one.wall / two.wall

    if gains := [gain(timing) for timing in timings]:
        cases = f"{len(gains)} longer cases, the least {min(gains):.2f} x"
        ratio(f"two threads over one, {cases}", geometric_mean(gains), at_least=1.7)
