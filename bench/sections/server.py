"""`serve` under load from wrk on the same cores: probes of a stored table, and a constant route."""

import http.client
import json
import random
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.boards import placement
from bench.harness import MIB, Bench, check, figure, ratio

MEN = "KQkr"
MATERIAL = "KQvKR"
LONG_BUILD = "KPPvKP"

SCRIPT = """
local requests, at = {{}}, 0
function init()
  for path in io.lines({paths}) do requests[#requests + 1] = wrk.format("GET", path) end
end
function request()
  at = at % #requests + 1
  return requests[at]
end
function done(all, latency)
  local e = all.errors
  local errors = e.connect + e.read + e.write + e.status + e.timeout
  print(string.format("%d %d %d %d", all.requests, all.duration, errors, latency:percentile(99)))
end
"""


@dataclass(frozen=True)
class Load:
    """One run of wrk. Times are in seconds."""

    requests: int
    wall: float
    slowest_percent: float

    @property
    def rate(self) -> float:
        return self.requests / self.wall


@dataclass(frozen=True)
class Server:
    address: str
    pid: int

    def ask(self, path: str, method: str = "GET") -> dict[str, Any]:
        with closing(http.client.HTTPConnection(self.address)) as connection:
            connection.request(method, path)
            return dict(json.load(connection.getresponse()))

    def memory(self) -> float:
        """The resident MiB."""
        kib = subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])
        return int(kib) * 1024 / MIB

    def load(self, script: Path, seconds: int, connections: int = 32) -> Load:
        options = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout=30s", "-s", str(script)]
        output = subprocess.check_output(["wrk", *options, f"http://{self.address}"], text=True)
        requests, microseconds, errors, slowest = map(int, output.splitlines()[-1].split())
        check(requests > 0 and errors == 0, f"{errors} of {requests} requests failed")
        return Load(requests, microseconds / 1e6, slowest / 1e6)


def run(bench: Bench) -> None:
    if not shutil.which("wrk"):
        print("(install wrk to measure the server)", flush=True)
        return
    bench.time([bench.mansuba, "build", MATERIAL])
    with serving(bench) as server:
        probes = write_script(bench, "probes", checked_paths(bench, server))
        constant = write_script(bench, "constant", ["/api/health"])
        seconds, wanted = (1, 1) if bench.quick else (5, 1_000_000)
        server.load(probes, 1)
        memory, loads = server.memory(), [server.load(probes, seconds)]
        while sum(load.requests for load in loads) < wanted:
            loads.append(server.load(probes, seconds))
        requests = sum(load.requests for load in loads)
        rate = requests / sum(load.wall for load in loads)
        ratio(f"/api/probe, {MATERIAL}: {requests:,} requests", rate, at_least=5000, unit="/s")
        figure("  memory before and after, MiB", f"{memory:.1f}, {server.memory():.1f}")
        constant_rate = server.load(constant, seconds).rate
        ratio("/api/health, a constant", constant_rate, unit="/s")
        ratio("  probes to that", rate / constant_rate)

        seconds = min(seconds, 3)
        idle = server.load(probes, seconds, connections=1)
        build = server.ask(f"/api/builds?material={LONG_BUILD}", "POST")
        busy = server.load(probes, seconds, connections=1)
        check(server.ask(f"/api/builds/{build['id']}")["state"] == "running", "the build runs")
        for name, load in [("one client", idle), ("one client, during a build", busy)]:
            ratio(name, load.rate, unit="/s")
            figure("  99 in 100 within", f"{load.slowest_percent * 1000:.2f} ms")


@contextmanager
def serving(bench: Bench) -> Iterator[Server]:
    tables = bench.scratch / "tables"
    command = [str(bench.mansuba), "serve", "--port", "0", "--json", "--tables", str(tables)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            url = json.loads(process.stdout.readline() if process.stdout else "")["url"]
            yield Server(re.sub("^http://|/$", "", url), process.pid)
        finally:
            process.terminate()


def checked_paths(bench: Bench, server: Server) -> list[str]:
    """Probes of random legal positions, each answered as the command answers it."""
    rng, answers = random.Random(MATERIAL), dict[str, Any]()
    while len(answers) < (200 if bench.quick else 5000):
        men = dict(zip(rng.sample(range(64), len(MEN)), MEN, strict=True))
        fen = f"{placement(men)}_{rng.choice('wb')}"
        answer = server.ask(f"/api/probe?fen={fen}")
        if "error" in answer:
            check("check" in answer["error"], f"{fen}: {answer['error']}")
        else:
            answers[fen] = answer
    fens = bench.scratch / "fens"
    fens.write_text("\n".join(answers))
    printed = bench.time([bench.mansuba, "probe", "--json", "--moves"], stdin=fens).stdout
    check(list(map(json.loads, printed.splitlines())) == list(answers.values()), "/api/probe")
    return [f"/api/probe?fen={fen}" for fen in answers]


def write_script(bench: Bench, name: str, paths: list[str]) -> Path:
    """A script that has wrk go round the paths."""
    listing, script = bench.scratch / f"{name}.txt", bench.scratch / f"{name}.lua"
    listing.write_text("\n".join(paths))
    script.write_text(SCRIPT.format(paths=json.dumps(str(listing), ensure_ascii=False)))
    return script
