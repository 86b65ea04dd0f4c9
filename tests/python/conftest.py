"""Fixtures for the tests of the installed package."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import mansuba
import pytest

Command = Callable[..., subprocess.CompletedProcess[str]]


@pytest.fixture(autouse=True)
def private_default_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("MANSUBA_TABLES", str(tmp_path / "default"))


@pytest.fixture(scope="session")
def tables(tmp_path_factory: pytest.TempPathFactory) -> mansuba.Tablebase:
    return mansuba.Tablebase(path=tmp_path_factory.mktemp("tables"))


@pytest.fixture
def command() -> Command:
    """Runs the `mansuba` command that the wheel installed."""

    def run(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
        program = Path(sys.executable).with_name("mansuba")
        return subprocess.run([program, *arguments], capture_output=True, text=True)

    return run
