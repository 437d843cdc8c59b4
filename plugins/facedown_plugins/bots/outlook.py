"""Tells apart equal ways to build on an open board, by what each leaves for the turn after it."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from math import fsum, inf, sqrt

from facedown.plugin import Node, RuleError, bits
from facedown_plugins.bots import weights
from facedown_plugins.bots.ability_moves import Line, own_moves
from facedown_plugins.bots.effort import Effort
from facedown_plugins.bots.evaluation import Evaluator
from facedown_plugins.bots.horizons.alone import alone
from facedown_plugins.bots.race import best_few, tied
from facedown_plugins.bots.tables import look_of

_FEW_MOVES, _MOST_CHOICES = 3, 3

Offer = tuple[Node, str, int]
"""A position, a move in it, and the cell of a board that the move points at."""


class Outlook:
    """On its own board a side keeps room for many draws. On a shared one it gives little away."""

    def __init__(self, evaluator: Evaluator, effort: Effort) -> None:
        self._evaluator, self._effort, self._root = evaluator, effort, effort.root
        self._after = cache(effort.after)
        self._cells: dict[Hashable, int | None] = {}

    def best(self, values: Mapping[str, float], work: float) -> str | None:
        """Of moves with about equal values, if they build on open boards in a game of luck."""
        state, boards = self._root.state, self._root.state.layout.boards
        study, stats = self._evaluator.study, self._evaluator.study.turn_stats
        if stats.is_open or boards & state.occupied & ~state.showing:
            return None
        close = best_few(values, weights.OUTLOOKS, weights.A_GAIN)
        with suppress(RuleError):  # it is for the real game to report
            changes = self._changes(close, work) if boards and close[1:] else {}
            if any(changes.values()) and len({line[0] for line in changes}) > 1:
                owners = {
                    r.owner for cells in changes.values() for r in state.layout.touched(cells)
                }
                is_own = study.goals.together or owners == {state.side}
                if not is_own and (stats.longest or inf) * study.heft < weights.FOR_A_PLAYOUT:
                    return None  # playing on to the end says more
                worlds = islice(self._effort.worlds(work, first=0), weights.OUTLOOKS)
                later = (self._room if is_own else self._gifts)(changes, worlds)
                return None if self._effort.is_used_up else max(later, key=later.__getitem__)[0]
        return None

    def _changes(self, moves: Sequence[str], work: float) -> dict[Line, int]:
        """The best ways to end the turn, with the cells that they change. Luck rules all out."""
        root, has_room, ends = self._root, self._effort.allowance(work), dict[Line, Node]()
        waiting: list[tuple[Node, Line]] = [(root, (move,)) for move in reversed(moves)]
        while waiting and has_room():
            node, line = waiting.pop()
            after = self._after(node, line[-1])
            if not _is_same_turn(after, root):
                ends[line] = after
            elif after.found or after.die or after.is_uncertain or len(line) == _MOST_CHOICES:
                return {}
            else:
                waiting += [(after, (*line, move)) for move in own_moves(after.state)]
        best = [*ends]
        if len(ends) > len(moves):
            best = tied({line: self._evaluator.progress(end) for line, end in ends.items()})
        return {line: _changed(root, ends[line]) for line in best[: weights.OUTLOOKS]}

    def _room(self, lines: Collection[Line], worlds: Iterable[Node]) -> dict[Line, float]:
        """How often each free place can be filled. One more draw matters most where few fit."""
        fits = {line: Counter[int]() for line in lines}
        for number, world in enumerate(worlds):
            for line, counts in fits.items():
                node = self._followed(alone(self._evaluator, world), line)
                if node.state.turn == world.state.turn + 1:  # else one has passed for want of room
                    offers = self._offers(node, number)
                    counts.update({c for at, _, c in offers if not at.state.occupied >> c & 1})
        return {line: fsum(map(sqrt, counts.values())) for line, counts in fits.items()}

    def _gifts(self, changes: dict[Line, int], worlds: Iterable[Node]) -> dict[Line, float]:
        """What the next side takes beside the changed cells. Worlds that look alike count alike."""
        known: dict[Hashable, dict[Line, float]] = {}
        losses = []
        for number, world in enumerate(worlds):
            first = self._followed(world, next(iter(changes)))
            if (key := (look_of(first, first.state.side), first.state.moves)) not in known:
                known[key] = {
                    line: self._loss(self._followed(world, line), cells, number)
                    for line, cells in changes.items()
                }
            losses.append(known[key])
        return {line: -fsum([each[line] for each in losses]) for line in changes}

    def _followed(self, node: Node, line: Line) -> Node:
        for move in line:
            if move in node.state.moves and not self._effort.is_used_up:
                node = self._after(node, move)
        return node

    def _loss(self, node: Node, changed: int, number: int) -> float:
        layout, progress = node.state.layout, self._evaluator.progress
        near = {c for cell in bits(changed) for c in bits(layout.region(cell).neighbours(cell))}
        replies = [(at, move) for at, move, cell in self._offers(node, number) if cell in near]
        ends = (self._after(*reply) for reply in replies if not self._effort.is_used_up)
        return progress(node) - min(map(progress, [node, *ends]))

    def _offers(self, node: Node, number: int, left: int = _MOST_CHOICES) -> Iterator[Offer]:
        """Those of the turn that begins here. Of many ways to them, each world tries another."""
        state = node.state
        moves = own_moves(state) if state.moves and not self._effort.is_used_up else []
        offers = [(node, move, c) for move in moves if (c := self._cell(node, move)) is not None]
        yield from offers
        if not offers and left:
            for move in moves if len(moves) <= _FEW_MOVES else [moves[number % len(moves)]]:
                if _is_same_turn(after := self._after(node, move), node):
                    yield from self._offers(after, number, left - 1)

    def _cell(self, node: Node, move: str) -> int | None:
        state = node.state
        if (key := (state.at, state.side, move)) not in self._cells:
            cell = node.cell_of(move)
            self._cells[key] = (
                cell if cell is not None and state.layout.boards >> cell & 1 else None
            )
        return self._cells[key]


def _is_same_turn(node: Node, other: Node) -> bool:
    state = node.state
    return not state.result and (state.turn, state.side) == (other.state.turn, other.state.side)


def _changed(before: Node, after: Node) -> int:
    cells = (before.state.occupied | after.state.occupied) & before.state.layout.boards
    return sum(1 << cell for cell in bits(cells) if before.faces[cell] != after.faces[cell])
