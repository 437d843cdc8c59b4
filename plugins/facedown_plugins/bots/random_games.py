"""The random games from which a bot learns about a ruleset. Their seeds are its own."""

from contextlib import suppress
from itertools import groupby, pairwise

from facedown.plugin import Chance, Node, RuleError, Rules

Seats = tuple[tuple[int, ...], ...]
Line = list[Node]

_MOVES, _CELLS = 1500, 3_000_000  # the second limits the memory that a vast game takes


def random_games(rules: Rules, seats: Seats) -> list[Line]:
    """The positions of each. The last may be cut short."""
    chance, games = Chance(0), [[Node.dealt(rules, seats, 0)]]
    left = min(_MOVES, _CELLS // (games[0][0].state.layout.size + 1))
    with suppress(RuleError):  # the real game will report it, if it gets there
        for _ in range(left):
            node = games[-1][-1]
            if moves := node.state.moves:
                games[-1].append(node.after(moves[chance.below(len(moves))]))
            else:
                games.append([Node.dealt(rules, seats, len(games))])
    return games


def turns_of(games: list[Line]) -> list[Line]:
    """The positions of each turn, and the one after its last move."""
    lines = []
    for game in games:
        turns = [[*turn] for _, turn in groupby(game, key=lambda node: node.state.turn)]
        lines += [turn + following[:1] for turn, following in pairwise([*turns, []])]
    return lines
