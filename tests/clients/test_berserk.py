"""Lichess's Python client, unchanged, against the server on the loopback address."""

import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

import berserk
import pytest


@pytest.fixture
def client(tmp_path: Path) -> Iterator[berserk.Client]:
    program = os.environ.get("MANSUBA", "target/debug/mansuba")
    command = [program, "serve", "--port", "0", "--json", "--tables", str(tmp_path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            url = json.loads(server.stdout.readline())["url"]
            yield berserk.Client(base_url=url, tablebase_url=url, explorer_url=url)
        finally:
            server.terminate()


def test_a_win_a_draw_and_an_unknown_position(client: berserk.Client) -> None:
    win = client.tablebase.standard("k7/8/2K5/8/8/8/8/1R6 w - - 0 1")
    assert (win["category"], win["dtm"], win["dtz"]) == ("win", 3, None)
    assert [win["moves"][0][key] for key in ("san", "category", "dtm")] == ["Kc7", "loss", -2]
    draw = client.tablebase.look_up("k7/8/K7/P7/8/8/8/8 w - - 0 1")
    assert (draw["category"], draw["dtm"]) == ("draw", 0)
    start = client.tablebase.standard("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
    assert (start["category"], len(start["moves"])) == ("unknown", 20)


def test_a_bad_fen_raises_the_clients_own_error(client: berserk.Client) -> None:
    with pytest.raises(berserk.exceptions.ResponseError) as raised:
        client.tablebase.standard("nonsense")
    assert raised.value.status_code == 400
