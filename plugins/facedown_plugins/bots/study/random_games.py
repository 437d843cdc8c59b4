"""The random games from which a bot learns about a ruleset. Their seeds are its own."""

from functools import partial
from itertools import groupby, pairwise

from facedown.plugin import Node, RuleError, Rules, random_games
from facedown_plugins.bots import weights

Seats = tuple[tuple[int, ...], ...]
Line = list[Node]

_MOVES, _CELLS = 1500, 3_000_000  # the second limits the memory that a vast game takes


def games_to_study(rules: Rules, seats: Seats) -> list[Line]:
    """The positions of each. The last may be cut short."""
    games: dict[int, Line] = {}
    moves = min(_MOVES, _CELLS // (rules.kit.layout(len(seats)).size + 1))
    work = weights.STUDY
    try:
        for seed, node in random_games(partial(Node.dealt, rules, seats), moves):
            games.setdefault(seed, []).append(node)
            if (work := work - 1 - node.toil) < 0:
                break
    except RuleError:  # the real game will report it, if it gets there
        if not games:
            raise
    return [*games.values()]


def turns_of(games: list[Line]) -> list[Line]:
    """The positions of each turn, and the one after its last move."""
    lines = []
    for game in games:
        turns = [[*turn] for _, turn in groupby(game, key=lambda node: node.state.turn)]
        lines += [turn + following[:1] for turn, following in pairwise([*turns, []])]
    return lines
