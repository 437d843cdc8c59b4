"""For moves that differ mostly in their odds of a hit: counts in imagined deals where tiles lie."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import takewhile
from math import ceil, sqrt
from statistics import fmean
from typing import NamedTuple

from facedown.plugin import Node, RuleError, bits
from facedown_plugins.bots import weights
from facedown_plugins.bots.ability_moves import cells_of, own_moves
from facedown_plugins.bots.effort import Effort
from facedown_plugins.bots.evaluation import Evaluator

_MANY_CELLS, _HITS_TRIED = 6, 3
_MISSES_TRIED = 2  # the worse one counts, as luck may follow a miss

After = Callable[[Node, str], Node]


class Aim(NamedTuple):
    """A move hits if one of these cells has one of these faces."""

    cells: list[int]
    faces: frozenset[int]

    def hits(self, worlds: list[Node]) -> list[Node]:
        """The deals in which it does."""
        cells, faces = self
        return [*{w: 0 for w in worlds for cell in cells if w.faces[cell] in faces}]


def surveyed(
    evaluator: Evaluator, effort: Effort, deals: Iterator[Node], work: float, has_clues: bool
) -> list[str]:
    """The best of such moves, and all moves of other kinds. Empty if there are no such moves."""
    root = effort.root
    with suppress(RuleError):  # it is for the real game to report
        aims = _at_cells(root) if has_clues else {}
        if not aims and not root.state.layout.private:
            return []
        after = cache(effort.after)
        if aims := aims or _at_names(root, evaluator.study.tile_sets.faces_called, after):
            worlds = _dealt(effort, deals, aims, work)
            moves = root.state.chance.copy().shuffle([*aims])
            hits = {move: aims[move].hits(worlds) for move in moves}
            best = _best(aims, hits, worlds, after, evaluator)
            return [best, *(move for move in root.state.moves if move not in aims)]
    return []


def _at_cells(root: Node) -> dict[str, Aim]:
    """Where many hidden tiles could be tried, and most are alike."""
    state, moves = root.state, own_moves(root.state)
    hidden = state.occupied & state.layout.boards & ~state.showing
    pointed = zip(moves, cells_of(root, moves), strict=True)
    cells = {move: cell for move, cell in pointed if cell >= 0 and hidden >> cell & 1}
    if len(cells) < _MANY_CELLS:
        return {}
    boards = sum({state.layout.region(cell).cells for cell in cells.values()})
    around = bits(boards & state.occupied)
    [(plain, count)] = Counter([int(root.faces[cell]) for cell in around]).most_common(1)
    others = frozenset(range(len(state.rules.kit.tiles))) - {plain}
    return {move: Aim([c], others) for move, c in cells.items()} if 2 * count > len(around) else {}


def _at_names(root: Node, called: dict[str, set[int]], after: After) -> dict[str, Aim]:
    """Where every move names some tiles, and ends the turn with an answer about a hand."""
    state, layout = root.state, root.state.layout
    names = {move: move.rpartition(" ")[2] for move in state.moves}
    if not called.keys() >= {*names.values()}:
        return {}
    first = after(root, state.moves[0])
    cells = bits(first.state.consulted & layout.private & ~layout.private_to[state.side])
    if not cells or not first.is_answer or first.state.turn == state.turn:
        return {}
    return {move: Aim(cells, frozenset(called[name])) for move, name in names.items()}


def _dealt(effort: Effort, deals: Iterator[Node], aims: dict[str, Aim], work: float) -> list[Node]:
    """A few, and more to tell many moves apart, unless one of them hits in every deal."""
    has_room, worlds = effort.allowance(work * weights.FOR_A_SURVEY), [effort.root]
    fewest, most = weights.COUNTED * sqrt(work), min(len(aims) // 2, weights.SURVEYED)
    sure = [*aims.values()]
    while has_room():
        sure = [aim for aim in sure if aim.hits(worlds[-1:])]
        if len(worlds) >= fewest and (sure or len(worlds) >= most):
            break
        worlds.append(next(deals))
        effort.spent += 1 + worlds[-1].toil
    return worlds


def _best(
    aims: dict[str, Aim],
    hits: dict[str, list[Node]],
    worlds: list[Node],
    after: After,
    evaluator: Evaluator,
) -> str:
    """By the odds of a hit, and what that brings.

    Where a hit gives another try, a run gains most in the order of gain times hits over misses.
    """
    missed = ((world, next((m for m in aims if world not in hits[m]), "")) for world in worlds)
    misses = [(world, move) for world, move in missed if move][:_MISSES_TRIED]
    miss = min((evaluator.progress(after(*each)) for each in misses), default=0)
    ranked = sorted(hits, key=lambda move: -len(hits[move]))
    tries = ceil(_HITS_TRIED / max(len({aims[move].faces for move in hits if hits[move]}), 1))
    gains: dict[frozenset[int], tuple[float, bool]] = {}
    worths = dict.fromkeys(ranked, 0.0)
    for move in takewhile(hits.__getitem__, ranked):
        if (faces := aims[move].faces) not in gains:
            gains[faces] = _gain([after(w, move) for w in hits[move][:tries]], miss, evaluator)
        (gain, goes_again), count = gains[faces], len(hits[move])
        if goes_again and count == len(worlds):
            return move
        worths[move] = gain * count / (len(worlds) - count * goes_again)
    return max(worths, key=worths.__getitem__)


def _gain(hits: list[Node], miss: float, evaluator: Evaluator) -> tuple[float, bool]:
    """What these bring more than a miss, and whether another try. Only a trap brings less."""
    gain = fmean([evaluator.progress(hit) for hit in hits]) - miss
    if gain < -weights.A_GAIN:
        return gain, False
    return max(gain, weights.AS_GOOD), all(hit.state.side == evaluator.side for hit in hits)
