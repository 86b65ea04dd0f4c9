"""Long calls report progress, let other threads run, and stop on Ctrl-C."""

import itertools
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

import chess
import mansuba
import pytest

FEN = "k7/8/1K6/8/8/8/8/7R w"


def test_progress_rises_to_one_on_the_callers_thread() -> None:
    heard: list[tuple[float, threading.Thread]] = []
    mansuba.Tablebase(store=False).build(
        "KQvKR", progress=lambda _task, done: heard.append((done, threading.current_thread()))
    )
    fractions, threads = zip(*heard, strict=True)
    assert fractions[0] >= 0 and fractions[-1] == 1
    assert set(threads) == {threading.current_thread()}


def test_an_exception_from_the_callback_stops_the_build() -> None:
    def refuse(task: str, _done: float) -> None:
        raise TimeoutError(task)

    tables = mansuba.Tablebase(progress=refuse)
    with pytest.raises(TimeoutError):
        tables.probe("8/8/8/8/3k4/8/8/K2BBN2 w")
    assert tables.plan("KBBNvK")


@pytest.fixture
def ctrl_c() -> Iterator[None]:
    """A shell's background job ignores Ctrl-C, and so would every process that it starts."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.usefixtures("ctrl_c")
@pytest.mark.parametrize(
    "endless",
    [
        lambda: mansuba.Tablebase().build(men=5),
        lambda: mansuba.solve(chess.Board(), "#20"),
        lambda: mansuba.Tablebase().probe_many(itertools.repeat(FEN, 1 << 30)),
    ],
    ids=["build", "solve", "probe_many"],
)
def test_ctrl_c_stops_a_call(endless: Callable[[], object]) -> None:
    # The timer's thread can send the signal only if the call has released the GIL.
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless()
    assert mansuba.Tablebase().probe(FEN).dtm == 1


@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_ends_the_command_without_a_traceback() -> None:
    program, pipe = Path(sys.executable).with_name("mansuba"), subprocess.PIPE
    with subprocess.Popen([program, "probe"], stdin=pipe, stdout=pipe, stderr=pipe) as process:
        assert process.stdin and process.stdout and process.stderr
        process.stdin.write(f"{FEN}\n".encode())
        process.stdin.flush()
        assert b"#1" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=300) in (130, -signal.SIGINT)
        assert b"Traceback" not in process.stderr.read()
