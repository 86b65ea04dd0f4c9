"""Popeye's layout of output, reduced to what two solvers must agree on."""

import re

Tree = list[tuple[str, "Tree"]]

# Banners, progress, closing lines and verdicts. Popeye prints its complaints elsewhere.
CHATTER = re.compile(
    r"Popeye .*|Verdict: .*|.* (not applicable|nicht anwendbar|pas applicable).*|\s*\d+\s+\(.*"
    r"|\d+ (potential positions|moegliche Stellungen|positions potentielles) .*"
    r"|(solution finished|Loesung beendet|solution terminee)\..*"
)
MOVE = re.compile(r"\s+\d+\.")
BUT = {"but", "Aber", "mais"}


def canonical(text: str) -> list[Tree]:
    """Each paragraph of moves as a tree with sorted branches; other lines stay in their order."""
    sections: list[list[str]] = [[]]
    for line in text.splitlines():
        line = line.rstrip()
        if not line or CHATTER.fullmatch(line):
            continue
        if MOVE.match(line) or (sections[-1] and is_remark_on_move(line)):
            sections[-1].append(line)
        else:
            sections += [[line], []]
    return [nest(section) for section in sections if section]


def is_remark_on_move(line: str) -> bool:
    return line.strip() in BUT | {"refutes.", "Widerlegt.", "Refute."}


def indent(line: str) -> int:
    """A refutation stands beside the variations, so `but` counts as one of them."""
    if line.strip() in BUT:
        return 8
    number = MOVE.match(line)
    return number.end() if number else len(line) - len(line.lstrip()) + 4


def nest(lines: list[str]) -> Tree:
    """The lines of a threat are indented twice, and so must not swallow the defences."""
    tree: list[tuple[str, list[str]]] = []
    for line in lines:
        if tree and indent(line) > indent(tree[-1][0]):
            tree[-1][1].append(line)
        else:
            tree.append((line, []))
    return sorted((line, nest(below)) for line, below in tree)
