"""Finds the way to a gain that lies several turns away, as if the rivals let their turns pass."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from heapq import heappop, heappush
from math import fsum

from facedown.plugin import Chance, Node, RuleError
from facedown_plugins.bots import weights
from facedown_plugins.bots.ability_moves import own_moves
from facedown_plugins.bots.effort import Effort
from facedown_plugins.bots.evaluation import Evaluator
from facedown_plugins.bots.inquiry import Line
from facedown_plugins.bots.move_ordering import MoveOrder
from facedown_plugins.bots.outcomes import FEW_FACES, Outcomes
from facedown_plugins.bots.stalling import look_of

_SWEEPS, _MOST_FORCED = 60, 4

Way = list[tuple[float, "_Place"]]
"""Where a move may lead, with the odds."""


class _Place:
    """All positions in which the table looks the same. The first that is found stands for them."""

    def __init__(self, node: Node, line: Line, gain: float, look: Hashable) -> None:
        self.node, self.line, self.gain, self.look = node, line, gain, look
        self.ways: dict[str, Way] = {}
        self.worth = gain


class Routes:
    """A map of the positions that the side can bring about, the most advanced ones first."""

    def __init__(
        self, evaluator: Evaluator, effort: Effort, chance: Chance, is_old: Callable[[Node], bool]
    ) -> None:
        """To come back to a position that `is_old` is no gain."""
        self._evaluator, self._effort = evaluator, effort
        self._is_old, self._is_open = is_old, evaluator.study.turn_stats.is_open
        self._outcomes = Outcomes(MoveOrder(evaluator.study, chance), effort.after)
        root = effort.root
        self._start = _Place(root, (), 0, look_of(root, evaluator.side))
        self._places: dict[Hashable, _Place] = {(self._start.look, root.state.at): self._start}
        self._waiting, self._headway = [(0.0, 0, self._start)], evaluator.headway(root)
        self._win: _Place | None = None

    def solution(self, work: float) -> Line:
        """Where nothing else has a say: the moves to a win, to a gain, or off the map."""
        if not self._map(work):
            return ()
        goal = self._win or max(self._places.values(), key=lambda place: place.gain)
        if goal.gain <= 0 and self._waiting:
            goal = self._waiting[0][-1]
        place, moves = self._start, list[str]()
        for move in goal.line:  # after the first gain it is worth looking again
            if place.node.state.side != self._evaluator.side or (place.gain > 0 and not self._win):
                break
            moves.append(move)
            place = place.ways[move][0][1]
        return (*moves,)

    def values(self, work: float) -> dict[str, float]:
        """Of the moves, by how soon they lead to a gain. Empty unless one lies further on."""
        if not (self._evaluator.study.turn_stats.can_be_mapped and self._map(work)):
            return {}
        places = [place for place in reversed(self._places.values()) if place.ways]
        for _ in range(_SWEEPS):
            before = [place.worth for place in places]
            for place in places:
                place.worth = max(place.gain, *map(_value, place.ways.values()))
            if before == [place.worth for place in places]:
                break
        is_far = any(place.worth > 0 for place in places[:-1])
        return {move: _value(way) for move, way in self._start.ways.items()} if is_far else {}

    def _map(self, work: float) -> bool:
        """Returns whether the game is one that can be mapped."""
        has_room, start = self._effort.allowance(work), self._start
        while self._waiting and has_room() and not self._win:
            place = heappop(self._waiting)[-1]
            node = alone(self._evaluator, place.node)
            for move in own_moves(node.state):
                with suppress(RuleError):  # it is for the real game to report
                    after = self._effort.after(node, move)
                    if self._is_open and (after.found or after.die or after.is_uncertain):
                        return False  # the study met no luck, but here is some
                    cases = self._outcomes.main_cases(node, move, after, FEW_FACES)
                    place.ways[move] = [(p, self._reach(place, move, case)) for p, case in cases]
                    if not self._is_open and any(map(self._has_drawn, place.ways[move])):
                        return False
            if place is start and not self._is_open and not _leads_apart(start):
                return False
        return True

    def _has_drawn(self, case: tuple[float, _Place]) -> bool:
        """Where tiles are hidden and move too, a look at the table does not tell the position."""
        return not case[1].gain and case[1].node.state.occupied != self._start.node.state.occupied

    def _reach(self, origin: _Place, move: str, node: Node) -> _Place:
        evaluator, is_open = self._evaluator, self._is_open
        for _ in range(0 if is_open else _MOST_FORCED):  # such as a roll, which changes no table
            if len(node.state.moves) == 1 and evaluator.headway(node) <= self._headway:
                node = self._effort.after(alone(evaluator, node), node.state.moves[0])
        state, look = node.state, look_of(node, evaluator.side)
        key: Hashable = look, state.at
        if is_open and look == origin.look and state.turn == origin.node.state.turn:
            key = origin, move  # a choice that is yet to show
        if (place := self._places.get(key)) is None:
            gain, line = evaluator.headway(node) - self._headway, (*origin.line, move)
            is_news = gain <= 0 or state.result or not self._is_old(node)
            place = self._places[key] = _Place(node, line, gain if is_news else 0, look)
            is_ours = state.side == evaluator.side or evaluator.study.goals.together
            if is_open and evaluator.has_won(node):
                self._win = self._win or place
            elif state.moves and is_ours and (is_open or gain <= 0):
                heappush(
                    self._waiting, (weights.DETOUR * len(line) - gain, len(self._places), place)
                )
        return place


def alone(evaluator: Evaluator, node: Node) -> Node:
    """The same position, but that no rival will have the next turn."""
    if evaluator.study.goals.together or node.state.extra_turn:
        return node
    state = node.state.copy()
    state.play_again()
    return Node(state)


def _leads_apart(start: _Place) -> bool:
    ends = (place.node.state for way in start.ways.values() for _, place in way)
    return len({tuple(state.markers.values()) for state in ends}) > 1


def _value(way: Way) -> float:
    return weights.DISCOUNT * fsum([odds * place.worth for odds, place in way])
