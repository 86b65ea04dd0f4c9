"""King hunts: the fewest moves in a row that take a king whose army stands still."""

from dataclasses import dataclass, field

from mansuba import _native
from mansuba._arguments import PositionLike, Progress, count
from mansuba.diagram import Diagram


@dataclass(frozen=True)
class Hunt:
    """The shortest hunts in UCI. `moves` is None if there is none within the limit.

    It is `ambiguous` if several are shortest, and `partial` if there are over a million.
    """

    moves: int | None
    solutions: list[list[str]]
    ambiguous: bool
    partial: bool
    diagram: Diagram = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.diagram.svg(self.solutions[0] if self.solutions else ())


def hunt(
    position: PositionLike,
    rules: _native.Rules | None = None,
    *,
    moves: int = 3,
    movers: str | None = None,
    all: bool = False,
    progress: Progress | None = None,
) -> Hunt:
    """Hunts the king of the side not to move, in at most `moves` moves. There is no check.

    `movers` are the letters of the men who may move. `all` lists every shortest hunt.
    """
    return Hunt(*_native.hunt(position, rules, count("moves", moves), movers, all, progress))
