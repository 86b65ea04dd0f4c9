"""Boards of any size as SVG, which is how notebooks show them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import Literal

_CELL = 40
_MARGIN = 18
_SHADES = ("#b58863", "#f0d9b5")
_FILLS = {"white": "#fff", "black": "#222", "neutral": "#999"}
# The solid glyphs serve every colour. U+FE0E keeps the pawn from turning into an emoji.
_GLYPHS = {
    "king": "♚",
    "queen": "♛",
    "rook": "♜",
    "bishop": "♝",
    "knight": "♞",
    "pawn": "♟\ufe0e",
}
_SQUARE = re.compile(r"[a-z]\d+")


@dataclass(frozen=True)
class Man:
    """A man: his side, his letters, and his name in the catalogue or his Betza."""

    colour: Literal["white", "black", "neutral"]
    letters: str
    name: str


@dataclass(frozen=True)
class Diagram:
    """A board with its men, by the names of their squares, and the holes of a fairy problem."""

    files: int
    ranks: int
    men: dict[str, Man]
    holes: list[str]

    def svg(self, moves: Sequence[str] = (), scale: float = 1) -> str:
        """The picture, with an arrow for each move that names two squares."""
        width, height = self.files * _CELL + _MARGIN, self.ranks * _CELL + _MARGIN
        men = (self._man(square, man) for square, man in self.men.items())
        shapes = [*self._squares(), *self._coordinates(), *men, *map(self._arrow, moves)]
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width * scale:g}" height="{height * scale:g}" font-family="sans-serif" '
            f'text-anchor="middle">{"".join(shapes)}</svg>'
        )

    def _repr_svg_(self) -> str:
        return self.svg()

    def _centre(self, square: str) -> tuple[int, int]:
        file, rank = ord(square[0]) - ord("a"), int(square[1:])
        return _MARGIN + file * _CELL + _CELL // 2, (self.ranks - rank) * _CELL + _CELL // 2

    def _squares(self) -> Iterator[str]:
        for rank in range(self.ranks):
            for file in range(self.files):
                square = _name(file, rank)
                if square not in self.holes:
                    x, y = self._centre(square)
                    yield (
                        f'<rect x="{x - _CELL // 2}" y="{y - _CELL // 2}" width="{_CELL}" '
                        f'height="{_CELL}" fill="{_SHADES[(file + rank) % 2]}"/>'
                    )

    def _coordinates(self) -> Iterator[str]:
        for file in range(self.files):
            x, y = self._centre(square := _name(file, 0))
            yield _text(x, y + (_CELL + _MARGIN) // 2, square[0], 11, "#888")
        for rank in range(self.ranks):
            x, y = self._centre(square := _name(0, rank))
            yield _text(x - (_CELL + _MARGIN) // 2, y, square[1:], 11, "#888")

    def _man(self, square: str, man: Man) -> str:
        (x, y), fill = self._centre(square), _FILLS[man.colour]
        if glyph := _GLYPHS.get(man.name):
            shape = f'<g stroke="#000" stroke-width="0.9">{_text(x, y, glyph, 36, fill)}</g>'
        else:
            ink = "#fff" if man.colour == "black" else "#000"
            shape = f'<circle cx="{x}" cy="{y}" r="15" fill="{fill}" stroke="#000"/>'
            shape += _text(x, y, man.letters, 18 if len(man.letters) == 1 else 14, ink)
        return f"<g><title>{man.colour} {escape(man.name)} on {square}</title>{shape}</g>"

    def _arrow(self, move: str) -> str:
        squares = _SQUARE.findall(move)
        if len(squares) < 2 or squares[0] == squares[1]:
            return ""
        tail, tip = (complex(*self._centre(square)) for square in squares[:2])
        ahead = (tip - tail) / abs(tip - tail)
        neck, aside = tip - 14 * ahead, 1j * ahead
        left = [tail + 3 * aside, neck + 3 * aside, neck + 9 * aside]
        right = [neck - 9 * aside, neck - 3 * aside, tail - 3 * aside]
        points = " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in [*left, tip, *right])
        return f'<polygon points="{points}" fill="#15781b" opacity="0.65"/>'


def strip(steps: Iterable[tuple[Diagram, str, str]]) -> str:
    """HTML for a row of small boards, each with the move that led to it and a caption."""
    figures = (
        f'<figure style="margin:0;text-align:center">{diagram.svg([move], scale=0.55)}'
        f"<figcaption>{escape(caption)}</figcaption></figure>"
        for diagram, move, caption in steps
    )
    return f'<div style="display:flex;flex-wrap:wrap;gap:8px">{"".join(figures)}</div>'


def _name(file: int, rank: int) -> str:
    return f"{chr(ord('a') + file)}{rank + 1}"


def _text(x: int, y: int, text: str, size: int, fill: str) -> str:
    return (
        f'<text x="{x}" y="{y}" dy="0.35em" font-size="{size}" fill="{fill}">{escape(text)}</text>'
    )
