"""Looks ahead through the rest of the turn, averaging over what hidden tiles and dice may bring.

A tile that a move shows is tried with each face that it may have, so a flip is worth what it may
find and teach, and not what happens to lie there in one imagined game.
"""

from collections.abc import Callable, Hashable, Sequence
from math import sqrt

from facedown.plugin import Chance, Node, RuleError
from facedown_plugins.bots.branches import FEW_FACES, Branches, uses_in
from facedown_plugins.bots.hunches import Hunches
from facedown_plugins.bots.judge import Judge

_DEEPEST, _TURNS_FORGONE = 10, 3
_WORK_FOR_A_WORLD, _MORE_FOR_WORLDS = 3, 5
_WORK_FOR_A_LINE, _MOVES_AT_FULL_WIDTH = 2, 4
_MOST_USES = 10  # of one ability in a turn: one that is free and pays must not stall the game

Plans = dict[str, float]
"""A move's value under "", or the value of each move that may follow it."""


class Search:
    """The values of the moves of one position."""

    def __init__(self, judge: Judge, root: Node, effort: float, chance: Chance) -> None:
        """`effort` is about how many moves it may try in all the choices of a turn."""
        self._judge, self._study, self._root = judge, judge.study, root
        self._turn = root.state.turn
        self._budget = effort / judge.study.choices
        self._branches = Branches(judge.study, chance)
        self._upsides: dict[Hashable, float] = {}
        self._calls: set[str] = set()
        self._needs_worlds = hangs_on_the_deal(root)
        self.tries_faces = True
        """False where only a whole deal can say which faces a tile may have."""
        self.reply = 0.0
        """With how many lines it goes on through the next turn, whoever has that."""
        self._replied: dict[Hashable, float] = {}
        self.work = 0
        """The moves that were tried."""

    def moves(self) -> list[str]:
        """The moves that are worth a look, in the order in which to look at them.

        That is the abilities, one move of each promise, and then the rest.
        """
        state, promises = self._root.state, self._branches.moves(self._root, False)
        unlike = {promise: move for move, promise in reversed(promises.items())}
        used = state.used
        uses = [use for use in uses_in(state) if used.count((state.side, use[4:])) < _MOST_USES]
        return [*dict.fromkeys([*uses, *reversed(unlike.values()), *promises])]

    def values(self, moves: Sequence[str], imagine: Callable[[], Node] | None) -> dict[str, float]:
        """The values of as many moves as effort allows. It may ask for more imagined games."""
        lines = self._budget / _WORK_FOR_A_LINE / min(len(moves), _MOVES_AT_FULL_WIDTH)
        fewest, worlds = 2 + len(uses_in(self._root.state)), 1
        most = self._budget / _WORK_FOR_A_WORLD
        totals: dict[str, Plans] = {}
        for move in moves:
            if len(totals) < fewest or self._has_room():
                totals[move] = self._plans(self._root, move, lines)
        while imagine and self._needs_worlds and self._has_room() and worlds < most:
            self._add_world(imagine(), totals, lines)
            worlds += 1
        values = {move: max(plans.values()) / worlds for move, plans in totals.items()}
        return self._with_fair_abilities(self._with_turns_forgone(values))

    def _has_room(self) -> bool:
        return self.work <= self._budget * (_MORE_FOR_WORLDS if self._needs_worlds else 1)

    def _add_world(self, world: Node, totals: dict[str, Plans], lines: float) -> None:
        self.work += 1 + world.state.chance.counter  # a deal that is hard to find is work too
        for move, so_far in totals.items():
            plans = self._plans(world, move, lines)
            best = max(plans.values())
            for reply in so_far:
                so_far[reply] += plans.get(reply, best)

    def _with_turns_forgone(self, values: dict[str, float]) -> dict[str, float]:
        """Calling the last turns gives up what playing on would still bring, as this turn does."""
        going_on = [value for move, value in values.items() if move not in self._calls]
        if self._calls and going_on:
            gain = max(max(going_on) - self._judge.value(self._root), 0)
            values |= {move: values[move] - _TURNS_FORGONE * gain for move in self._calls}
        return values

    def _with_fair_abilities(self, values: dict[str, float]) -> dict[str, float]:
        """Where a search stops at once, an ability's line lacks the move that the others have."""
        state, uses = self._root.state, uses_in(self._root.state)
        if uses and not self.reply and self._is_settled(self._root):
            own = max(value for move, value in values.items() if move not in uses)
            for use in values.keys() & uses:
                if not state.abilities[state.side][use[4:]].instead:
                    values[use] += own - self._judge.value(self._root)
        return {move: value - 1e-6 * (move in uses) for move, value in values.items()}

    def _plans(self, node: Node, move: str, lines: float) -> Plans:
        """A move's value; or if it teaches nothing, that of each move after it.

        Those are averaged over the worlds before the best is taken, as the bot cannot tell them
        apart either.
        """
        try:
            before, after = node.state, node.after(move)
            self.work += 1
            if after.state.order.owed is not None and before.order.owed is None:
                self._calls.add(move)
            if after.found or after.die or after.is_lucky:
                return {"": self._chance_value(node, move, after, max(lines, FEW_FACES), 1)}
            if after.state.side != before.side or after.state.result:
                return {"": self._value(after, lines, 1)}
            if after.state.turn != before.turn:
                return {"": self._going_again(node, after, lines)}
            return (
                {"": self._judge.value(after)}
                if self._is_leaf(after, 1)
                else self._replies(after, lines, 1)
            )
        except RuleError:
            return {"": -self._judge.stake}  # it is for the real game to report

    def _going_again(self, node: Node, after: Node, lines: float) -> float:
        """Another turn that is chosen, and not earned by a gain, is worth what it brings."""
        value = self._value(after, lines, 1)
        if self.reply or self._judge.progress(after) > self._judge.progress(node):
            return value
        self._turn += 1
        try:
            return max(value, self._best(after, max(lines, FEW_FACES), 1))
        finally:
            self._turn -= 1

    def _replies(self, node: Node, lines: float, depth: int) -> Plans:
        moves = [*self._branches.moves(node, lines < len(node.state.moves) ** 2)]
        is_last = self._study.moves_left(node.state) < 1.7
        moves = moves[: max(round(lines if is_last else sqrt(lines)), 1)]
        self.work += len(moves)
        return {
            move: self._chance_value(node, move, node.after(move), lines / len(moves), depth + 1)
            for move in moves
        }

    def _chance_value(self, node: Node, move: str, after: Node, lines: float, depth: int) -> float:
        if after.is_lucky or (after.found and not self.tries_faces):
            self._needs_worlds = True
        elif after.found and lines < FEW_FACES:
            return self._rough_value(node, move, after, lines, depth)
        elif after.die or after.found:
            outcomes = self._branches.outcomes(node, move, after, lines)
            self.work += len(outcomes) - 1
            lines /= len(outcomes)
            return sum([odds * self._value(each, lines, depth) for odds, each in outcomes])
        return self._value(after, lines, depth)

    def _rough_value(self, node: Node, move: str, after: Node, lines: float, depth: int) -> float:
        """The value if a tile turns out plain, plus what the chance of a find adds.

        The latter is worked out once for like cases, or lines with more room would seem better.
        """
        hunches = Hunches(self._study, node)
        value = self._value(self._branches.plain(node, move, after, hunches), lines, depth)
        if not hunches.finds:
            return value
        case = (
            node.state.side,
            node.state.at,
            node.state.memo is None,
            hunches.finds,
            hunches.has_found(),
        )
        if case not in self._upsides:
            odds, find = self._branches.find(node, move, after, hunches)
            self.work += 1
            self._upsides[case] = odds and odds * (self._value(find, lines, depth) - value)
        return value + self._upsides[case]

    def _value(self, node: Node, lines: float, depth: int) -> float:
        state = node.state
        if self.reply and state.turn == self._turn + 1 and not (state.played or state.result):
            return self._after_the_reply(node)
        if self._is_leaf(node, depth):
            return self._judge.value(node)
        return self._best(node, min(lines, 1) if self._study.is_quiet(state) else lines, depth)

    def _after_the_reply(self, node: Node) -> float:
        """Many lines end alike, so each reply is searched once."""
        state = node.state
        known = node.known(self._judge.side, -1)
        key = state.side, state.showing, state.locked, state.active, node.learnt, *known.items()
        key += (
            repr((state.markers, state.tracks, state.side_tracks, state.order, state.variables)),
        )
        if key not in self._replied:
            work = self.work
            self._replied[key] = self._best(node, self.reply, 0)
            self.work = work
        return self._replied[key]

    def _best(self, node: Node, lines: float, depth: int) -> float:
        """A rival takes the worst for this side of the moves that look good by what it knows."""
        values = self._replies(node, lines, depth).values()
        is_ours = node.state.side == self._judge.side or self._study.goals.together
        return max(values) if is_ours else min(values)

    def _is_leaf(self, node: Node, depth: int) -> bool:
        state = node.state
        if state.result is not None or depth >= _DEEPEST:
            return True
        if self.reply and state.turn <= self._turn + 1:
            return state.turn > self._turn and self._is_settled(node)
        return state.turn != self._turn or state.side != self._judge.side or self._is_settled(node)

    def _is_settled(self, node: Node) -> bool:
        """Whether the rest of the turn is unlikely to matter."""
        return self._study.is_quiet(node.state) and not self._judge.is_tense(node)


def hangs_on_the_deal(node: Node) -> bool:
    """Whether a rule or a score may read what the mover does not know, without showing it."""
    state = node.state
    if state.rules.round:
        return True
    owned = sum(region.cells for region in state.layout.declared if region.owner is not None)
    hidden = owned & state.occupied & ~state.showing
    return len(node.known(state.side, hidden)) < hidden.bit_count() or any(
        secret.side != state.side for secret in state.secrets.values()
    )
