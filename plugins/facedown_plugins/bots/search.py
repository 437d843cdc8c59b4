"""Shares a bot's effort among the moves of a position, and among imagined games."""

from collections.abc import Callable, Sequence

from facedown.plugin import Chance, Node, RuleError
from facedown_plugins.bots.ability_moves import uses_in
from facedown_plugins.bots.evaluation import Evaluator
from facedown_plugins.bots.lookahead import Lookahead, Plans
from facedown_plugins.bots.move_ordering import MoveOrder

_WORK_FOR_A_LINE, _MOVES_AT_FULL_WIDTH = 2, 4
_WORK_FOR_A_WORLD, _MORE_FOR_WORLDS, _MOST_FOR_WORLDS = 2, 5, 1000
_TURNS_FORGONE = 4
_MOST_USES = 10  # of one ability in a turn: one that is free and pays must not stall the game


class Search:
    """The values of the moves of one position."""

    def __init__(
        self, evaluator: Evaluator, root: Node, effort: float, chance: Chance, reply: float = 0
    ) -> None:
        """`effort` is about how many moves it may try in all the choices of a turn."""
        self._evaluator, self._root, self._order = (
            evaluator,
            root,
            MoveOrder(evaluator.study, chance),
        )
        self._budget = effort / evaluator.study.turn_stats.choices
        self.lookahead = Lookahead(evaluator, self._order, root.state.turn, reply)
        self.lookahead.needs_worlds = hangs_on_the_deal(root)
        self._calls: set[str] = set()

    def moves(self) -> list[str]:
        """The moves that are worth a look, in the order in which to look at them.

        That is one move of each promise, the rest, and then the abilities.
        """
        state, promises = self._root.state, self._order.moves(self._root, False)
        unlike = {promise: move for move, promise in reversed(promises.items())}
        used = state.used
        uses = [use for use in uses_in(state) if used.count((state.side, use[4:])) < _MOST_USES]
        return [*dict.fromkeys([*reversed(unlike.values()), *promises, *uses])]

    def values(self, moves: Sequence[str], imagine: Callable[[], Node] | None) -> dict[str, float]:
        """The values of as many moves as effort allows. It may ask for more imagined games."""
        # Abilities come on top, or holding one would take thought from the step's own moves.
        uses, worlds = uses_in(self._root.state), 1
        width = min(sum(move not in uses for move in moves), _MOVES_AT_FULL_WIDTH) or 1
        lines = self._budget / _WORK_FOR_A_LINE / width
        most = self._budget / _WORK_FOR_A_WORLD
        totals: dict[str, Plans] = {}
        for move in moves:
            if len(totals) < 2 or move in uses or self._has_room():
                totals[move] = self._plans(self._root, move, lines)
        while imagine and self.lookahead.needs_worlds and self._has_room() and worlds < most:
            self._add_world(imagine(), totals, lines)
            worlds += 1
        values = {move: max(plans.values()) / worlds for move, plans in totals.items()}
        return self._with_fair_abilities(self._with_turns_forgone(values))

    def _has_room(self) -> bool:
        more = min(self._budget * _MORE_FOR_WORLDS, _MOST_FOR_WORLDS) * self.lookahead.needs_worlds
        return self.lookahead.work <= self._budget + more

    def _add_world(self, world: Node, totals: dict[str, Plans], lines: float) -> None:
        """Plans are averaged before the best is taken, as the bot cannot tell the worlds apart."""
        self.lookahead.work += 1 + world.toil  # a rare deal is work to find
        for move, so_far in totals.items():
            plans = self._plans(world, move, lines)
            best = max(plans.values())
            for reply in so_far:
                so_far[reply] += plans.get(reply, best)

    def _with_turns_forgone(self, values: dict[str, float]) -> dict[str, float]:
        """Calling the last turns gives up what playing on would still bring, as this turn does."""
        going_on = [value for move, value in values.items() if move not in self._calls]
        if self._calls and going_on:
            gain = max(max(going_on) - self._evaluator.value(self._root), 0)
            values |= {move: values[move] - _TURNS_FORGONE * gain for move in self._calls}
        return values

    def _with_fair_abilities(self, values: dict[str, float]) -> dict[str, float]:
        """Where a search stops at once, an ability's line lacks the move that the others have."""
        state, uses = self._root.state, uses_in(self._root.state)
        if uses and self.lookahead.stops_at(self._root):
            own = max((value for move, value in values.items() if move not in uses), default=0)
            for use in values.keys() & uses:
                if not state.abilities[state.side][use[4:]].instead:
                    values[use] += own - self._evaluator.value(self._root)
        return {move: value - 1e-6 * (move in uses) for move, value in values.items()}

    def _plans(self, node: Node, move: str, lines: float) -> Plans:
        try:
            after = node.after(move)
            if after.state.order.owed is not None and node.state.order.owed is None:
                self._calls.add(move)
            return self.lookahead.plans(node, move, after, lines)
        except RuleError:
            return {"": -self._evaluator.stake}  # it is for the real game to report


def hangs_on_the_deal(node: Node) -> bool:
    """Whether a rule or a score may read what the mover does not know, without showing it."""
    state = node.state
    if state.rules.round:
        return True
    owned = sum(region.cells for region in state.layout.declared if region.owner is not None)
    hidden = owned & state.occupied & ~state.showing
    is_dealt = len(node.known(state.side, hidden)) < hidden.bit_count()
    return (
        is_dealt
        or bool(state.hidden_tracks)
        or any(secret.audience != state.side for secret in state.secrets.values())
    )
