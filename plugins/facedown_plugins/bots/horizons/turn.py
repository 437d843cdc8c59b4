"""To the end of the turn, or of the next one, averaging over what hidden tiles and dice may bring.

A tile that a move shows is tried with each face that it may have, so a flip is worth what it may
find and teach, and not what happens to lie there in one imagined game.
"""

from collections.abc import Hashable
from contextlib import suppress
from math import sqrt
from typing import NamedTuple

from facedown.plugin import Node, RuleError, State, fingerprint
from facedown_plugins.bots import weights
from facedown_plugins.bots.effort import Effort
from facedown_plugins.bots.evaluation import Evaluator
from facedown_plugins.bots.move_ordering import MoveOrder
from facedown_plugins.bots.outcomes import FEW_FACES, Outcomes
from facedown_plugins.bots.search import Horizon, Position, Search, Ways
from facedown_plugins.bots.tables import table_of

_DEEPEST = 10


class Step(NamedTuple):
    """`lines` is how many ways to go on there is room for. Each branching shares it out."""

    node: Node
    lines: float
    depth: int
    turn: int
    """The one that is being searched."""


Cases = list[tuple[float, Step]]


class Turn(Horizon[Step]):
    """The first camp is the evaluator's side. Its rivals are the second, and want its worst."""

    is_a_second_look = False
    """Whether the moves are few, and each must be tried whatever that costs."""

    def __init__(
        self, evaluator: Evaluator, order: MoveOrder, effort: Effort, tails: dict[str, float]
    ) -> None:
        """`tails` is what the quiet rest of a turn was seen to add, by its question and tension."""
        self._evaluator, self._order, self._effort, self._tails = evaluator, order, effort, tails
        self._outcomes, self._stats = Outcomes(order, effort.after), evaluator.study.turn_stats
        self._upsides: dict[Hashable, float] = {}
        self._one = Step(effort.root, 0, 0, effort.root.state.turn)
        """It is worth 1, so that a way can hold a sum that is known."""
        self._endings = 0
        self.tries_faces = True
        """False where only a whole deal can say which faces a tile may have."""
        self.needs_worlds = False
        """Whether some line hung on chance that it could not average over."""
        self.has_seen_a_win = False

    def plans(self, node: Node, move: str, after: Node, lines: float) -> Ways[Step]:
        """The first move, which leads to `after`; or if it teaches nothing, each next one."""
        before, state = node.state, after.state
        if after.found or after.die or after.is_uncertain:
            if self._is_quiet(before):
                lines = 1
            elif not (after.found and self._order.hints(node).finds):  # a find, or else nothing
                lines = max(lines, FEW_FACES)
            return {"": self._cases(node, move, Step(after, lines, 1, before.turn))}
        step = Step(after, lines, 1, before.turn)
        goes_on = (state.side, state.turn) == (before.side, before.turn)
        if goes_on and not (self._is_quiet(state) or self._stops_at(step)):
            return self._branches(step) or {"": [(1.0, step)]}
        if self._chose_to_go_again(node, after):
            again = Step(after, max(lines, FEW_FACES), 1, state.turn)
            return {"": [(1.0, step)], "again": [(1.0, again)]}
        return {"": [(1.0, step)]}

    def position(self, step: Step) -> Position:
        node, evaluator = step.node, self._evaluator
        if step is self._one:
            value = 1.0
        elif self._stops_at(step):
            if node.state.result is not None:
                self._endings += 1
                self.has_seen_a_win |= evaluator.has_won(node)
            value = evaluator.value(node)
        elif self._is_quiet(node.state):
            value = self._with_the_tail(step)
        else:
            is_ours = node.state.side == evaluator.side or evaluator.study.goals.together
            # It keeps this worth only if the rules fail on every move.
            return Position((-evaluator.stake, evaluator.stake), step.depth, 0 if is_ours else 1)
        return Position((value, -value))

    def ways(self, step: Step) -> Ways[Step]:
        return self._branches(step)

    def _branches(self, step: Step) -> Ways[Step]:
        node, lines, depth, turn = step
        lines = 1 if self._effort.is_used_up else lines
        roughly = lines < len(node.state.moves) ** 2 and not self._stats.is_open
        moves = [*self._order.moves(node, roughly)]
        moves = moves[: max(round(lines if self._stats.is_last(node.state) else sqrt(lines)), 1)]
        ways = {}
        for move in moves:
            with suppress(RuleError):  # it is for the real game to report
                first = Step(self._effort.after(node, move), lines / len(moves), depth + 1, turn)
                ways[move] = self._cases(node, move, first)
        return ways

    def is_over_at(self, node: Node) -> bool:
        """Whether it would look no further from here, though the turn goes on."""
        return self._is_quiet(node.state) and not self._evaluator.tension(node)

    def _stops_at(self, step: Step) -> bool:
        state = step.node.state
        if state.result is not None or step.depth >= _DEEPEST or self._effort.is_used_up:
            return True
        return self._is_beyond(step)

    def _is_beyond(self, step: Step) -> bool:
        return (step.node.state.turn, step.node.state.side) != (step.turn, self._evaluator.side)

    def _is_quiet(self, state: State) -> bool:
        return self._stats.is_quiet(state)

    def _chose_to_go_again(self, node: Node, after: Node) -> bool:
        """Another turn that comes with no gain is worth only what it brings."""
        before, state, evaluator = node.state, after.state, self._evaluator
        if evaluator.study.goals.together or state.result or state.side != before.side:
            return False
        is_again = state.turn == before.turn + 1 and state.round == before.round
        return is_again and evaluator.progress(after) <= evaluator.progress(node)

    def _with_the_tail(self, step: Step) -> float:
        """The quiet rest of a turn is searched once for like cases, unless it ends the game."""
        value, tension = self._evaluator.value(step.node), self._evaluator.tension(step.node)
        if not tension:
            return value
        if (case := f"{step.node.state.at.path} {tension}") in self._tails:
            return value + self._tails[case]
        endings = self._endings
        found = max(Search(self).values(self.ways(step._replace(lines=1))).values(), default=value)
        if endings == self._endings and not self.needs_worlds and step.depth < _DEEPEST - 3:
            self._tails[case] = found - value
        return found

    def _cases(self, node: Node, move: str, first: Step) -> Cases:
        """`first` is what the move led to in the imagined game as it is."""
        after, lines, depth, turn = first
        if after.is_uncertain or (after.found and not self.tries_faces):
            self.needs_worlds = True
        elif after.found and self._is_beyond(first) and _opens_with_a_tile(after):
            pass  # it is the same after every move
        elif after.found and self.needs_worlds and not self._order.hints(node).finds:
            pass  # no face stands out, so the worlds will do the averaging
        elif after.found and lines < FEW_FACES:
            return self._rough_cases(node, move, first)
        elif after.die or after.found:
            cases = self._outcomes.main_cases(node, move, after, lines)
            return [(odds, Step(case, lines / len(cases), depth, turn)) for odds, case in cases]
        return [(1.0, first)]

    def _rough_cases(self, node: Node, move: str, first: Step) -> Cases:
        """The tile turns out plain, and the chance of a find adds what a find is worth more.

        Like cases share the latter, or lines with more room would seem better.
        """
        state, hints = node.state, self._order.hints(node)
        plain = Step(self._outcomes.plain(node, move, first.node), *first[1:])
        if self._stats.is_quiet(state) or not hints.finds:
            return [(1.0, plain)]
        case = state.side, state.at, state.memo is None, hints.finds, hints.has_found()
        if case in self._upsides:
            return [(1.0, plain), (self._upsides[case], self._one)]
        odds, find = self._outcomes.find(node, move, first.node)
        cases = {"plain": [(1.0, plain)], "find": [(1.0, Step(find, *first[1:]))] if odds else []}
        values = Search(self).values(cases)
        upside = self._upsides[case] = odds * (values["find"] - values["plain"])
        return [(values["plain"] + upside, self._one)]


class NextTurn(Turn):
    """On through the next turn, whoever has that."""

    is_a_second_look = True

    def key(self, step: Step) -> Hashable:
        """Many lines end alike, so each reply is searched once."""
        if not _begins_the_reply(step):
            return step
        state, table = step.node.state, table_of(step.node, self._evaluator.side)
        return state.side, state.showing, state.locked, fingerprint(state.variables), table

    def position(self, step: Step) -> Position:
        return super().position(_shared_out(step))

    def ways(self, step: Step) -> Ways[Step]:
        if self._stats.is_quiet(step.node.state):
            step = step._replace(lines=min(step.lines, 1))
        return self._branches(_shared_out(step))

    def _is_beyond(self, step: Step) -> bool:
        state = step.node.state
        if state.turn == step.turn + 1:
            return self._stats.is_quiet(state) and not self._evaluator.tension(step.node)
        return state.turn > step.turn

    def _is_quiet(self, state: State) -> bool:
        return False  # what a turn leaves to the next is the very question

    def _chose_to_go_again(self, node: Node, after: Node) -> bool:
        return False


def _opens_with_a_tile(after: Node) -> bool:
    """Whether the only tile that a move showed is the one with which the next turn begins."""
    events = [record[0] for record in after.records if record[0] in ("turn_began", "revealed")]
    return events == ["turn_began", "revealed"]


def _begins_the_reply(step: Step) -> bool:
    state = step.node.state
    return state.turn == step.turn + 1 and not (state.played or state.result)


def _shared_out(step: Step) -> Step:
    """Each reply gets the same room, however little the line that led to it had left."""
    return step._replace(lines=weights.REPLY_LINES, depth=0) if _begins_the_reply(step) else step
