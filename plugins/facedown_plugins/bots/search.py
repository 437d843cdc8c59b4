"""Looks ahead through the rest of the turn, averaging over what hidden tiles and dice may bring.

It never plans inside a guessed deal. A hidden tile stays undecided until a move shows it, so a
flip is worth exactly what it may find and teach.
"""

from collections import Counter
from typing import NamedTuple

from facedown.plugin import Chance, State, Undecided, faces_known, follow
from facedown_plugins.bots.goals import Goals
from facedown_plugins.bots.judge import Judge
from facedown_plugins.bots.kinds import Kinds

_IDLE_TURN = 2.0
_MOST_MOVES = 24
_MOST_USES = 10  # of one ability in a turn: one that is free and pays must not stall the game
_SHARED_REVEALS = 2  # of the tiles that one move shows, so many are averaged over; the rest sampled


class Effort(NamedTuple):
    """How hard to look: kinds of move tried below the root, the depth, and a cap on positions."""

    hidden: int
    open: int
    detailed: int
    """Down to this depth, tiles' types tell kinds apart."""
    depth: int
    positions: int


WIDE = Effort(hidden=2, open=2, detailed=1, depth=7, positions=1500)
NARROW = Effort(hidden=1, open=1, detailed=0, depth=8, positions=800)
_SHALLOW = Effort(hidden=1, open=1, detailed=0, depth=2, positions=1500)
_GLANCE = Effort(hidden=1, open=1, detailed=0, depth=1, positions=10**9)


class _TooMuch(Exception):
    """The search has used up its positions."""


class _Line(NamedTuple):
    """How the search got to a position."""

    drawn: tuple[int, ...] = ()
    depth: int = 0
    own_moves: int = 0  # those of the turn itself, outside abilities
    settled: bool = False


class Search:
    """The values of the moves of one position."""

    def __init__(
        self, goals: Goals, root: State, hunches: dict[int, dict[int, float]], chance: Chance
    ) -> None:
        self._root, self._chance = root, chance
        self.judge = Judge(goals, root, root.rules.kit.deal.unseen(faces_known(root)))
        self.kinds = Kinds(self.judge, root, hunches, chance)
        self._effort, self._left = WIDE, 0

    def best_move(self) -> str:
        """An ability if one beats playing on without it, and else the best of the other moves."""
        root = self._root
        own = root.at.asker.moves(root) or ("skip",)
        worn = {
            f"use {slot}"
            for _, slot in root.used
            if root.used.count((root.side, slot)) >= _MOST_USES
        }
        uses = [move for move in root.moves if move not in own and move not in worn]
        if uses:
            use, advantage = max(((u, self.advantage(u)) for u in uses), key=lambda pair: pair[1])
            if advantage > 0:
                return use
        moves = [move for move, _ in self.kinds.moves(root, detailed=True)][:_MOST_MOVES]
        if root.frame is not None and len(own) <= _MOST_MOVES:
            moves += [move for move in own if move not in moves]  # here the cell itself may matter
        if len(moves) == 1:
            return moves[0]
        values = self._values(moves, NARROW if root.frame else WIDE)
        best = [
            move for move, value in zip(moves, values, strict=True) if value > max(values) - 1e-9
        ]
        return best[self._chance.below(len(best))]

    def advantage(self, use: str) -> float:
        """How much better it is to use an ability now than to keep it."""
        used, *plain = self._values([use, *self._candidates(self._root, NARROW, 1)], NARROW)
        return used - max(plain)

    def _values(self, moves: list[str], effort: Effort) -> list[float]:
        """The moves' values, all at the greatest effort that stays within its cap."""
        for self._effort in dict.fromkeys((effort, NARROW, _SHALLOW, _GLANCE)):
            self._left = self._effort.positions
            try:
                return [self._expect(self._root, move, _Line()) for move in moves]
            except _TooMuch:
                continue
        raise AssertionError("a glance has no cap")

    def _expect(
        self, state: State, move: str, line: _Line, outcomes: tuple[int, ...] = ()
    ) -> float:
        while True:
            self._left -= 1
            if self._left < 0:
                raise _TooMuch
            try:
                after = follow(state, move, outcomes)
                break
            except Undecided as undecided:
                options = self._outcomes(state, undecided, line)
            if len(outcomes) < _SHARED_REVEALS:
                return sum(
                    p * self._expect(state, move, to, (*outcomes, o)) for o, p, to in options
                )
            outcome, _, line = options[pick(self._chance, [p for _, p, _ in options])]
            outcomes += (outcome,)
        own = state.frame is None and not move.startswith("use ")
        # A tile leaving the grid is the point of a turn. Seen from afar, the rest is detail.
        settles = own and line.own_moves > 0 and bool(state.filled & ~after.filled)
        return self._value(
            after, _Line(line.drawn, line.depth + 1, line.own_moves + own, line.settled or settles)
        )

    def _outcomes(
        self, state: State, undecided: Undecided, line: _Line
    ) -> list[tuple[int, float, _Line]]:
        if undecided.spot is None:
            faces = undecided.faces
            options = [
                (faces.index(face), n / len(faces), line) for face, n in Counter(faces).items()
            ]
        else:
            detailed = line.depth < self._effort.detailed
            rough = self._effort is not WIDE or line.own_moves > 1
            options = [
                (face, chance, line._replace(drawn=(*line.drawn, face)))
                for face, chance in self.kinds.outcomes(
                    state, undecided.spot, line.drawn, detailed, rough
                )
            ]
        return options

    def _value(self, state: State, line: _Line) -> float:
        root, effort = self._root, self._effort
        over = state.result is not None or state.turn != root.turn or state.side != root.side
        if over or line.depth >= effort.depth or (line.settled and not _is_reward(state)):
            return self.judge.value(state) - (_IDLE_TURN if self.judge.is_idle(state) else 0)
        entering = state.frame is not None and line.depth == 1 and root.frame is None
        moves = self._candidates(state, effort, 3 if entering else 1, line.depth)
        return max(self._expect(state, move, line) for move in moves)

    def _candidates(self, state: State, effort: Effort, width: int, depth: int = 0) -> list[str]:
        if len(state.moves) == 1:
            return list(state.moves)
        kinds = self.kinds.moves(state, depth < effort.detailed)
        if " " not in kinds[0][0] and not state.at.asker.secret:
            width *= 2  # branches by name: nothing says which is the more promising
        hidden = [move for move, is_hidden in kinds if is_hidden][: effort.hidden * width]
        return hidden + [move for move, is_hidden in kinds if not is_hidden][: effort.open * width]


def _is_reward(state: State) -> bool:
    """Whether the step only asks which ability to refresh, a gain that must not be cut off."""
    asker = state.at.asker
    return any("ability" in (asker.target(state, move) or ()) for move in asker.moves(state)[:1])


def pick(chance: Chance, weights: list[float]) -> int:
    """An index, drawn in proportion to `weights`."""
    point = chance.below(1 << 30) / (1 << 30) * sum(weights)
    for index, weight in enumerate(weights):
        point -= weight
        if point < 0:
            return index
    return len(weights) - 1
