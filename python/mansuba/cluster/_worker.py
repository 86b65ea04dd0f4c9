"""What runs on the workers."""

import time
from dataclasses import dataclass
from pathlib import Path

from dask.system import CPU_COUNT
from distributed import Worker, WorkerPlugin, get_worker

from mansuba import Rules, Tablebase
from mansuba._native import available_memory

RESOURCE = "MEMORY"
# Dask pauses a worker at 80% of its limit, and Python takes some of that.
_OFFERED_SHARE = 0.7


@dataclass(frozen=True)
class Built:
    """A table that is now in the folder, with the worker that saw to it and the time it took."""

    material: str
    worker: str
    seconds: float


@dataclass(frozen=True)
class Capacity:
    host: str
    memory: int
    cores: int


class OfferMemory(WorkerPlugin):
    """Gives the resource to workers started without it, those that join later included."""

    name = "mansuba-offer-memory"
    idempotent = True

    async def setup(self, worker: Worker) -> None:
        if RESOURCE not in worker.state.total_resources:
            limit = worker.memory_manager.memory_limit or available_memory()
            await worker.set_resources(**{RESOURCE: int(limit * _OFFERED_SHARE)})


def capacity(dask_worker: Worker) -> Capacity:
    memory = int(dask_worker.state.total_resources.get(RESOURCE, 0))
    return Capacity(dask_worker.ip, memory, CPU_COUNT)


def build_table(
    material: str, rules: Rules, folder: Path, memory: int, threads: int, after: object
) -> Built:
    """`after` is there only to give the graph its edges."""
    start = time.monotonic()
    Tablebase(rules, folder, threads=min(threads, CPU_COUNT), memory=memory).build(material)
    return Built(material, get_worker().address, time.monotonic() - start)
