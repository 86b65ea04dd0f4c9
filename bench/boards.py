"""Random 8x8 boards for the sections, as a letter for each full square, a1 being 0."""

import random
import re
from collections.abc import Mapping

SQUARES = [file + rank for rank in "12345678" for file in "abcdefgh"]


def crowded_board(rng: random.Random, white: str) -> dict[int, str]:
    """A king and 15 other men a side, on any squares. White's are drawn from `white`."""
    letters = ["K", *rng.choices(white, k=15), "k", *rng.choices("qrbnp", k=15)]
    return dict(zip(rng.sample(range(64), len(letters)), letters, strict=True))


def placement(men: Mapping[int, str]) -> str:
    """The first field of a FEN."""
    ranks = ("".join(men.get(8 * rank + file, ".") for file in range(8)) for rank in range(8))
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(reversed(list(ranks))))
