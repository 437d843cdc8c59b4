"""For moves that name tiles which a rival may hold: they differ in the odds of a hit."""

from collections.abc import Iterator
from contextlib import suppress
from math import sqrt

from facedown.plugin import Node, RuleError, bits
from facedown_plugins.bots import weights
from facedown_plugins.bots.effort import Effort
from facedown_plugins.bots.evaluation import Evaluator

_MISSES_TRIED = 2  # the worse one counts, as luck may follow a miss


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
