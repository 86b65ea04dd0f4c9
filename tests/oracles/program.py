"""Runs the `mansuba` program: the one in $MANSUBA, or else the release build."""

import json
import os
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

PROGRAM = os.environ.get("MANSUBA", str(Path(__file__).parents[2] / "target/release/mansuba"))


def run(*args: str, lines: Iterable[str] = ()) -> subprocess.CompletedProcess[str]:
    text = "".join(f"{line}\n" for line in lines)
    return subprocess.run([PROGRAM, *args], input=text, capture_output=True, text=True, check=False)


def answers(*args: str, fens: list[str]) -> list[dict[str, Any]]:
    """The JSON answer to each FEN."""
    done = run(*args, "--json", lines=fens)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]
