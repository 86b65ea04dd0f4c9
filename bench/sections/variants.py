"""Xiangqi, atomic and giveaway tables, built and stored, against xiangqitb and Syzygy."""

import json
import shutil
from pathlib import Path
from typing import NamedTuple

from bench.endings import VERIFIED, ending_of
from bench.harness import Bench, Run, check, figure, peer, ratio, seconds

LONG = True


class Build(NamedTuple):
    """An ending built with all that it needs, and the names of those tables."""

    run: Run
    tables: list[str]


def run(bench: Bench) -> None:
    xiangqitb, syzygy = peer("XIANGQITB"), peer("SYZYGY")
    for ending in ["KRvKAABB"] if bench.quick else ["KRvKAABB", "KNPvKAABB", "KCPvKAABB"]:
        ours = time_build(bench, "xiangqi", ending)
        ratio("  memory", ours.run.peak_memory / 2**30, at_most=1, unit="GiB")
        if xiangqitb:
            compare(ours.run.wall, "xiangqitb", time_xiangqitb(bench, xiangqitb, ending))
    atomic = "KRvKN" if bench.quick else "KRNvKB"
    for variant, program, ending in [("atomic", "atbgen", atomic), ("giveaway", "gtbgen", "RNvKB")]:
        ours = time_build(bench, variant, ending)
        if syzygy:
            compare(
                ours.run.wall,
                f"Syzygy's {program}",
                time_syzygy(bench, syzygy / program, ours.tables),
            )


def compare(ours: float, name: str, theirs: float) -> None:
    figure(f"  {name}", seconds(theirs))
    ratio("  speed, to that", theirs / ours, at_least=10)


def time_build(bench: Bench, variant: str, ending: str) -> Build:
    folder = bench.scratch / f"{variant}-{ending}"
    shutil.rmtree(folder, ignore_errors=True)

    def mansuba(*words: str) -> Run:
        return bench.time([bench.mansuba, *words, ending, "--variant", variant, "--tables", folder])

    plan = mansuba("build", "--dry-run", "--json").stdout.splitlines()
    build = mansuba("build", "--threads=1")
    mansuba("verify", f"--sample={VERIFIED}")
    figure(f"{variant} {ending} from nothing, one thread", seconds(build.wall))
    return Build(build, [json.loads(line)["material"] for line in plan])


def time_xiangqitb(bench: Bench, program: Path, ending: str) -> float:
    """It finds the smaller endings itself, and needs their results and distances to conversion."""
    folder = bench.scratch / f"xiangqitb-{ending}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / "option.ini").write_text("MaxMem = 8192\nThreads = 1\nGenerateRunList = 0\n")
    (folder / "autoList.txt").write_text(ending.replace("v", "") + "\n")
    wall = bench.time([program], cwd=folder).wall
    check(any(folder.rglob(f"{ending.replace('v', '')}*.lzdtm")), f"xiangqitb built no {ending}")
    return wall


def time_syzygy(bench: Bench, program: Path, endings: list[str]) -> float:
    folder = bench.scratch / program.name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    paths = dict.fromkeys(["TBPATH", "ATBPATH", "GTBPATH"], str(folder))
    names = [ending_of(*ending.split("v")) for ending in endings]
    if program.name == "atbgen":
        names.remove("KvK")
    return sum(bench.time([program, "-t", "1", name], env=paths, cwd=folder).wall for name in names)
