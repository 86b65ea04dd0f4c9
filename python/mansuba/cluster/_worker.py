"""What runs on the workers."""

import time
from dataclasses import dataclass
from pathlib import Path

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
    memory: int
    threads: int


class OfferMemory(WorkerPlugin):
    """Gives the resource to workers started without it, those that join later included."""

    name = "mansuba-offer-memory"
    idempotent = True

    async def setup(self, worker: Worker) -> None:
        if RESOURCE not in worker.state.total_resources:
            limit = worker.memory_manager.memory_limit or available_memory()
            await worker.set_resources(**{RESOURCE: int(limit * _OFFERED_SHARE)})


def capacity(dask_worker: Worker) -> Capacity:
    state = dask_worker.state
    return Capacity(int(state.total_resources.get(RESOURCE, 0)), state.nthreads)


def build_table(material: str, rules: Rules, folder: Path, memory: int, *_needs: Built) -> Built:
    worker, start = get_worker(), time.monotonic()
    Tablebase(rules, folder, threads=worker.state.nthreads, memory=memory).build(material)
    return Built(material, worker.address, time.monotonic() - start)
