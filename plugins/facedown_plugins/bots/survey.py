"""For many moves that differ in their odds of a hit: counts in imagined deals where tiles lie."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from math import fsum, sqrt

from facedown.plugin import Node, RuleError, bits
from facedown_plugins.bots import weights
from facedown_plugins.bots.ability_moves import cells_of, own_moves
from facedown_plugins.bots.effort import Effort
from facedown_plugins.bots.evaluation import Evaluator

_MANY_CELLS, _FINDS_TRIED = 6, 3
_MISSES_TRIED = 2  # the worse one counts, as luck may follow a miss


def surveyed(evaluator: Evaluator, effort: Effort, deals: Iterator[Node], work: float) -> list[str]:
    """The moves worth a look, where most hidden tiles are alike and many could be tried.

    Of those it keeps the likeliest to find another face; or the least likely, if that is a trap.
    """
    root, moves = effort.root, own_moves(effort.root.state)
    state, cells = root.state, dict(zip(moves, cells_of(root, moves), strict=True))
    hidden = state.occupied & state.layout.boards & ~state.showing
    cells = {move: cell for move, cell in cells.items() if cell >= 0 and hidden >> cell & 1}
    if len(cells) < _MANY_CELLS:
        return []
    around = bits(sum({state.layout.region(cell).cells for cell in cells.values()}))
    [(plain, count)] = Counter([int(root.faces[cell]) for cell in around]).most_common(1)
    if 2 * count <= len(around):
        return []
    has_room, worlds = effort.allowance(work), [root]
    sure = [cell for cell in cells.values() if root.faces[cell] != plain]
    while has_room() and len(worlds) < (weights.SURE_FIND if sure else weights.SURVEYED):
        worlds.append(world := next(deals))
        effort.spent += 1 + world.toil
        sure = [cell for cell in sure if world.faces[cell] != plain]
    finds = {move: [w for w in worlds if w.faces[cell] != plain] for move, cell in cells.items()}
    ranked = sorted(state.chance.copy().shuffle([*cells]), key=lambda move: -len(finds[move]))
    bold, safe = ranked[0], ranked[-1]
    bare = next((w for w in worlds if w not in finds[safe]), root)
    with suppress(RuleError):
        usual = evaluator.progress(effort.after(bare, safe))
        found = [evaluator.progress(effort.after(w, bold)) for w in finds[bold][:_FINDS_TRIED]]
        bold = safe if fsum(found) < usual * len(found) else bold
    return [bold, *(move for move in state.moves if move not in cells)]


def values_of_names(
    evaluator: Evaluator, effort: Effort, deals: Iterator[Node], work: float
) -> dict[str, float]:
    """The odds are counted in many deals, and the rules are asked what a hit and a miss bring.

    Empty unless every move names some tiles, and ends the turn with an answer about a hand.
    """
    root, called = effort.root, evaluator.study.tile_sets.faces_called
    state, private = root.state, root.state.layout.private
    if not private or not all(move.rpartition(" ")[2] in called for move in state.moves):
        return {}
    with suppress(RuleError):  # it is for the real game to report
        first = effort.after(root, state.moves[0])
        cells = bits(first.state.consulted & private & ~state.layout.private_to[state.side])
        if not cells or not first.is_answer or first.state.turn == state.turn:
            return {}
        worlds = [root]
        while len(worlds) < weights.COUNTED * sqrt(work) and not effort.is_used_up:
            worlds.append(next(deals))
            effort.spent += 1 + worlds[-1].toil
        held = {world: {world.faces[cell] for cell in cells} for world in worlds}
        named = {move: called[move.rpartition(" ")[2]] for move in state.moves}
        hits = {move: [w for w in worlds if held[w] & faces] for move, faces in named.items()}

        def value(world: Node, move: str) -> float:
            is_first = world is root and move == state.moves[0]
            return evaluator.value(first if is_first else effort.after(world, move))

        misses = ((w, next((m for m in hits if w not in hits[m]), "")) for w in worlds)
        tried = [(world, move) for world, move in misses if move][:_MISSES_TRIED]
        miss = min((value(*each) for each in tried), default=0)
        gains = {move: value(found[0], move) - miss for move, found in hits.items() if found}
        return {move: gains.get(move, 0) * len(hits[move]) / len(worlds) for move in hits}
    return {}
