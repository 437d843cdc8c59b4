"""Follows a move through the rest of the turn, averaging over what hidden tiles and dice may bring.

A tile that a move shows is tried with each face that it may have, so a flip is worth what it may
find and teach, and not what happens to lie there in one imagined game. Throughout, `lines` is how
many ways to go on there is room for; each branching shares it out.
"""

from collections.abc import Hashable
from math import fsum, sqrt

from facedown.plugin import Node, fingerprint
from facedown_plugins.bots.effort import Effort
from facedown_plugins.bots.evaluation import Evaluator
from facedown_plugins.bots.move_ordering import MoveOrder
from facedown_plugins.bots.outcomes import FEW_FACES, Outcomes
from facedown_plugins.bots.race import Plans

_DEEPEST = 10


class Lookahead:
    """Values the moves of one turn, for the evaluator's side."""

    def __init__(
        self, evaluator: Evaluator, order: MoveOrder, effort: Effort, reply: float
    ) -> None:
        """With some lines for the `reply`, it goes on through the next turn, whoever has that."""
        self._evaluator, self._order, self._effort, self._reply = evaluator, order, effort, reply
        self._turn = effort.root.state.turn
        self._outcomes, self._rhythm = Outcomes(order, effort.after), evaluator.study.turn_stats
        self._upsides: dict[Hashable, float] = {}
        self._endings = 0
        self.tails: dict[str, float] = {}
        """What the quiet rest of a turn has been seen to add, by its question and its tension."""
        self._replied: dict[Hashable, float] = {}
        self.tries_faces = True
        """False where only a whole deal can say which faces a tile may have."""
        self.needs_worlds = False
        """Whether some line hung on chance that it could not average over."""
        self.has_seen_a_win = False

    def plans(self, node: Node, move: str, after: Node, lines: float) -> Plans:
        """The value of the move that leads to `after`; if it teaches nothing, of each next one."""
        before, state = node.state, after.state
        if after.found or after.die or after.is_uncertain:
            if self._rhythm.is_quiet(before) and not self._reply:
                lines = 1
            elif not (after.found and self._order.hints(node).finds):  # a find, or else nothing
                lines = max(lines, FEW_FACES)
            return {"": self._expected(node, move, after, lines, 1)}
        is_quiet = self._rhythm.is_quiet(state) and not self._reply
        if (
            is_quiet
            or (state.side, state.turn) != (before.side, before.turn)
            or self._is_leaf(after, 1)
        ):
            value = self._value(after, lines, 1)
            if self._chose_to_go_again(node, after):
                value = max(value, self._once_more(after, lines))
            return {"": value}
        return self._moves(after, lines, 1)

    def stops_at(self, node: Node) -> bool:
        """Whether it would look no further from here, though the turn goes on."""
        return not self._reply and self._is_settled(node)

    def _chose_to_go_again(self, node: Node, after: Node) -> bool:
        """Another turn that comes with no gain is worth only what it brings."""
        before, state, evaluator = node.state, after.state, self._evaluator
        if (
            self._reply
            or evaluator.study.goals.together
            or state.result
            or state.side != before.side
        ):
            return False
        is_again = state.turn == before.turn + 1 and state.round == before.round
        return is_again and evaluator.progress(after) <= evaluator.progress(node)

    def _once_more(self, node: Node, lines: float) -> float:
        self._turn += 1
        try:
            return self._best(node, max(lines, FEW_FACES), 1)
        finally:
            self._turn -= 1

    def _value(self, node: Node, lines: float, depth: int) -> float:
        state = node.state
        if self._reply and state.turn == self._turn + 1 and not (state.played or state.result):
            return self._after_the_reply(node)
        if self._is_leaf(node, depth):
            if state.result is not None:
                self._endings += 1
                self.has_seen_a_win |= self._evaluator.has_won(node)
            return self._evaluator.value(node)
        if not self._rhythm.is_quiet(state):
            return self._best(node, lines, depth)
        return self._best(node, min(lines, 1), depth) if self._reply else self._tail(node, depth)

    def _tail(self, node: Node, depth: int) -> float:
        """The quiet rest of a turn is searched once for like cases, unless it ends the game."""
        value, tension = self._evaluator.value(node), self._evaluator.tension(node)
        if not tension:
            return value
        if (case := f"{node.state.at.path} {tension}") in self.tails:
            return value + self.tails[case]
        endings, found = self._endings, self._best(node, 1, depth)
        if endings == self._endings and not self.needs_worlds and depth < _DEEPEST - 3:
            self.tails[case] = found - value
        return found

    def _best(self, node: Node, lines: float, depth: int) -> float:
        """Of the moves that look good by what it knows, a rival takes the worst for this side."""
        values = self._moves(node, lines, depth).values()
        is_ours = node.state.side == self._evaluator.side or self._evaluator.study.goals.together
        return max(values) if is_ours else min(values)

    def _moves(self, node: Node, lines: float, depth: int) -> Plans:
        moves = [*self._order.moves(node, lines < len(node.state.moves) ** 2)]
        is_last = self._rhythm.is_last(node.state)
        moves = moves[: max(round(lines if is_last else sqrt(lines)), 1)]
        lines, after = lines / len(moves), self._effort.after
        return {
            move: self._expected(node, move, after(node, move), lines, depth + 1) for move in moves
        }

    def _expected(self, node: Node, move: str, after: Node, lines: float, depth: int) -> float:
        if after.is_uncertain or (after.found and not self.tries_faces):
            self.needs_worlds = True
        elif after.found and self.needs_worlds and not self._order.hints(node).finds:
            pass  # no face stands out, so the worlds will do the averaging
        elif after.found and lines < FEW_FACES:
            return self._roughly_expected(node, move, after, lines, depth)
        elif after.die or after.found:
            cases = self._outcomes.main_cases(node, move, after, lines)
            lines /= len(cases)
            return fsum([odds * self._value(case, lines, depth) for odds, case in cases])
        return self._value(after, lines, depth)

    def _roughly_expected(
        self, node: Node, move: str, after: Node, lines: float, depth: int
    ) -> float:
        """The value if a tile turns out plain, plus what the chance of a find adds.

        The latter is worked out once for like cases, or lines with more room would seem better.
        """
        state, hints = node.state, self._order.hints(node)
        value = self._value(self._outcomes.plain(node, move, after), lines, depth)
        if self._rhythm.is_quiet(state) or not hints.finds:
            return value
        case = state.side, state.at, state.memo is None, hints.finds, hints.has_found()
        if case not in self._upsides:
            odds, find = self._outcomes.find(node, move, after)
            self._upsides[case] = odds and odds * (self._value(find, lines, depth) - value)
        return value + self._upsides[case]

    def _after_the_reply(self, node: Node) -> float:
        """Many lines end alike, so each reply is searched once."""
        state, known = node.state, node.known(self._evaluator.side, -1)
        pieces = fingerprint(
            (state.markers, state.tracks, state.side_tracks, state.order, state.variables)
        )
        key = (
            state.side,
            state.showing,
            state.locked,
            state.active,
            state.marks,
            pieces,
            *known.items(),
        )
        if key not in self._replied:
            self._replied[key] = self._best(node, self._reply, 0)
        return self._replied[key]

    def _is_leaf(self, node: Node, depth: int) -> bool:
        state = node.state
        if state.result is not None or depth >= _DEEPEST or self._effort.is_used_up:
            return True
        if self._reply and state.turn <= self._turn + 1:
            return state.turn > self._turn and self._is_settled(node)
        return state.turn != self._turn or state.side != self._evaluator.side

    def _is_settled(self, node: Node) -> bool:
        """Whether the rest of the turn is unlikely to matter."""
        return self._rhythm.is_quiet(node.state) and not self._evaluator.tension(node)
