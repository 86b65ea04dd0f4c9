"""lila-tablebase's own tests and lichess-bot's own code, pointed at our server.

LILA_TABLEBASE and LICHESS_BOT name checkouts of github.com/lichess-org/lila-tablebase and
github.com/lichess-bot-devs/lichess-bot.
"""

import importlib
import os
import subprocess
import sys
from types import SimpleNamespace

import chess
import pytest
import requests  # type: ignore[import-untyped, unused-ignore]

# Each test, and the ending that it needs if that is too large to be built unasked.
LILA_TESTS = {
    "six_piece_mate": None,
    "eight_piece_mate": None,
    "syzygy_win": None,
    "unknown": None,
    "cbor_six_piece_mate": None,
    "blessed_loss": "KNPvKQ",
    "castling": "KQQvKRR",
    "barely_losing": "KBBvKN",
}


def checkout(variable: str) -> str:
    return os.environ.get(variable) or pytest.skip(f"{variable} is not set")


@pytest.mark.parametrize(("name", "ending"), LILA_TESTS.items())
def test_lila_tablebase(url: str, name: str, ending: str | None) -> None:
    script = os.path.join(checkout("LILA_TABLEBASE"), "test.py")
    if ending and requests.get(f"{url}/api/plan?material={ending}&metric=dtz").json()["tables"]:
        pytest.skip(f"LICHESS_TABLES lacks {ending} under the metric dtz")
    command = [sys.executable, "-B", script, f"TablebaseTest.test_{name}"]
    subprocess.run(command, env=os.environ | {"TABLEBASE_ENDPOINT": url}, check=True)


@pytest.mark.parametrize("quality", ["best", "suggest"])
def test_lichess_bot_mates_from_our_tables(
    url: str, quality: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.syspath_prepend(checkout("LICHESS_BOT"))
    look_up = importlib.import_module("lib.engine_wrapper").get_lichess_egtb_move

    def get(address: str, params: dict[str, str], **_: object) -> object:
        """Stands for the bot's HTTP client, whose host is fixed."""
        return requests.get(f"{url}/{address.rsplit('/', 1)[1]}", params).json()

    lichess, game = SimpleNamespace(online_book_get=get), SimpleNamespace(id="game")
    board = chess.Board("8/8/8/3k4/8/8/8/KR6 w - - 60 90")
    while not board.is_game_over(claim_draw=True):
        own_quality = quality if board.turn == chess.BLACK else "best"
        moves, result, _ = look_up(lichess, game, board, own_quality, "standard")
        assert result == (2 if board.turn == chess.WHITE else -2)
        board.push_uci(moves if isinstance(moves, str) else moves[0])
    assert board.is_checkmate()
