"""`python3 -m bench.estimate`: the time and disk for a whole set of tables on a cluster.

Measured tables give a cost for each position, one with pawns and one without. The library's plan
is then played out on equal machines, each of which takes the ready table of the longest chain.
"""

import argparse
import heapq
from collections.abc import Sequence
from dataclasses import dataclass

from mansuba import PlannedTable, Tablebase
from mansuba.cluster import critical_paths

GIB = 1 << 30


@dataclass(frozen=True)
class Measured:
    material: str
    seconds: float
    size: float


def parse_measured(text: str) -> Measured:
    material, seconds, mebibytes = text.split(":")
    return Measured(material, float(seconds), float(mebibytes) * (1 << 20))


def rates(measured: Sequence[Measured]) -> tuple[float, float]:
    """Seconds and bytes for each position."""
    tables = Tablebase(store=False)
    positions = sum(tables.plan(table.material)[-1].positions for table in measured)
    seconds, size = sum(m.seconds for m in measured), sum(m.size for m in measured)
    return seconds / positions, size / positions


def makespan(plan: Sequence[PlannedTable], costs: Sequence[float], machines: int) -> float:
    urgency = critical_paths(plan, costs)
    waiting = sorted(range(len(plan)), key=lambda place: -urgency[place])
    running: list[tuple[float, int]] = []
    now, done = 0.0, set[int]()
    while waiting or running:
        ready = [place for place in waiting if done.issuperset(plan[place].needs)]
        for place in ready[: machines - len(running)]:
            waiting.remove(place)
            heapq.heappush(running, (now + costs[place], place))
        now, finished = heapq.heappop(running)
        done.add(finished)
    return now


def critical_path(plan: Sequence[PlannedTable], costs: Sequence[float]) -> list[int]:
    urgency = critical_paths(plan, costs)
    path, followers = [], list(range(len(plan)))
    while followers:
        path.append(max(followers, key=urgency.__getitem__))
        followers = [place for place, table in enumerate(plan) if path[-1] in table.needs]
    return path


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m bench.estimate", description=__doc__)
    parser.add_argument("measured", nargs="+", type=parse_measured, metavar="MATERIAL:SECONDS:MIB")
    parser.add_argument("--men", type=int, default=6)
    parser.add_argument("--machines", type=int, nargs="+", default=[1, 16, 128])
    arguments = parser.parse_args()
    kinds = [[m for m in arguments.measured if ("P" in m.material) == has] for has in (False, True)]
    if not all(kinds):
        parser.error("give a table with pawns and one without")
    pawnless, with_pawns = map(rates, kinds)
    plan = Tablebase(store=False).plan(men=arguments.men)
    prices = [
        (table.positions, with_pawns if "P" in table.material else pawnless) for table in plan
    ]
    costs = [positions * seconds for positions, (seconds, _) in prices]
    disk = sum(positions * size for positions, (_, size) in prices)
    largest = max(plan, key=lambda table: table.least_memory)
    print(f"{len(plan)} tables, about {disk / GIB:,.0f} GiB of disk")
    print(f"least memory of a worker: {largest.least_memory / GIB:.1f} GiB, for {largest.material}")
    for machines in arguments.machines:
        print(f"{machines:>4} machines: about {makespan(plan, costs, machines) / 3600:,.1f} hours")
    path = critical_path(plan, costs)
    hours = sum(costs[place] for place in path) / 3600
    print(f"critical path, {hours:,.1f} hours:", ", ".join(plan[place].material for place in path))


if __name__ == "__main__":
    main()
