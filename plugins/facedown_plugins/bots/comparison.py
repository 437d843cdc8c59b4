"""Values the moves of a position by following each through the turn, in imagined games."""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from math import inf
from statistics import fmean

from facedown.plugin import Chance, Node, RuleError
from facedown_plugins.bots import weights
from facedown_plugins.bots.ability_moves import uses_in
from facedown_plugins.bots.effort import Effort
from facedown_plugins.bots.evaluation import Evaluator
from facedown_plugins.bots.horizons.turn import Turn
from facedown_plugins.bots.move_ordering import MoveOrder
from facedown_plugins.bots.race import Plans, Race, slack_of, tied
from facedown_plugins.bots.search import Search
from facedown_plugins.bots.shortlist import shortlist


class Comparison:
    """The values of the moves of one position."""

    def __init__(
        self,
        evaluator: Evaluator,
        effort: Effort,
        chance: Chance,
        tails: dict[str, float] | None = None,
        horizon: type[Turn] = Turn,
    ) -> None:
        self._evaluator, self._effort, self._root = evaluator, effort, effort.root
        self._order = MoveOrder(evaluator.study, chance)
        self.horizon = horizon(evaluator, self._order, effort, {} if tails is None else tails)
        self._search = Search(self.horizon)
        self.horizon.needs_worlds = hangs_on_the_deal(self._root)
        self._calls: set[str] = set()
        self.questions: set[str] = set()
        """The moves that get an answer from a secret, and move no tile."""

    def moves(self, work: float = inf) -> list[str]:
        """The moves that are worth a look, in the order in which to look at them."""
        return shortlist(self._root, self._evaluator.study, self._order, self._share(work))

    def values(self, moves: Sequence[str], work: float) -> dict[str, float]:
        """Of as many moves as there is room for. `work` is for all the choices of a turn."""
        if len(moves) == 1:
            return {moves[0]: 0.0}
        root, study, horizon = self._root, self._evaluator.study, self.horizon
        slack = slack_of(self._evaluator.stake, work)
        # Abilities come on top, or holding one would take thought from the step's own moves.
        uses, work = uses_in(root.state), self._share(work)
        width = min(sum(move not in uses for move in moves), weights.FULL_WIDTH) or 1
        lines = work / study.heft / weights.FOR_A_LINE / width
        is_last = study.turn_stats.is_last(root.state)
        has_room = self._effort.allowance(work * (weights.FOR_LAST_MOVES if is_last else 1))
        has_more_room = self._effort.allowance(work * weights.FOR_WORLDS)
        first: dict[str, Plans] = {}
        for move in moves:
            is_due = len(first) < 2 or move in uses or horizon.is_a_second_look
            if is_due or has_room() or (horizon.needs_worlds and has_more_room()):
                first[move] = self._plans(root, move, lines)
        if horizon.needs_worlds:
            return self._adjusted(self._raced(first, lines, work, slack))
        return self._adjusted({move: round(max(first[move].values()), 9) for move in first})

    def _share(self, work: float) -> float:
        """For one choice. It is small in a long turn, where one choice can mend another."""
        choices = self._evaluator.study.turn_stats.choices
        return work / choices / max(choices - 1, 1)

    def _raced(
        self, first: dict[str, Plans], lines: float, work: float, slack: float
    ) -> dict[str, float]:
        """A world counts for what a move gains in it, and not for how well it was dealt."""
        root, worlds, standing = self._root, self._effort.worlds, cache(self._evaluator.value)

        @cache
        def tried(world: Node, move: str) -> Plans:
            luck = standing(world) - standing(root)
            return {plan: value - luck for plan, value in self._plans(world, move, lines).items()}

        def raced(share: float, fewest: int) -> dict[str, float]:
            race = Race(first)
            race.run(worlds(work * share), tried, slack, self._adjusted, fewest)
            return race.values()

        values = raced(weights.FOR_WORLDS, weights.FEWEST_WORLDS)
        if self.horizon.has_seen_a_win and max(values.values()) > standing(root) + weights.A_GAIN:
            values = raced(weights.FOR_A_WIN, weights.WORLDS_FOR_A_WIN)
        for call in filter(self._calls.__contains__, tied(self._adjusted(values))):
            many = [root, *islice(worlds(work * weights.FOR_A_WIN), weights.WORLDS_FOR_A_WIN - 1)]
            values[call] = fmean([max(tried(world, call).values()) for world in many])
        return values

    def _adjusted(self, values: dict[str, float]) -> dict[str, float]:
        return self._with_fair_abilities(self._with_turns_forgone({**values}))

    def _with_turns_forgone(self, values: dict[str, float]) -> dict[str, float]:
        """Calling the last turns gives up what playing on would still bring, as this turn does."""
        going_on = [value for move, value in values.items() if move not in self._calls]
        if self._calls and going_on:
            gain = max(max(going_on) - self._evaluator.value(self._root), 0)
            values |= {move: values[move] - weights.TURNS_FORGONE * gain for move in self._calls}
        return values

    def _with_fair_abilities(self, values: dict[str, float]) -> dict[str, float]:
        """Where a search stops at once, an ability's line lacks the move that the others have."""
        state, uses = self._root.state, uses_in(self._root.state)
        if uses and self.horizon.is_over_at(self._root):
            own = max((value for move, value in values.items() if move not in uses), default=0)
            for use in values.keys() & uses:
                if not state.abilities[state.side][use[4:]].instead:
                    values[use] += own - self._evaluator.value(self._root)
        return {move: value - 1e-6 * (move in uses) for move, value in values.items()}

    def _plans(self, node: Node, move: str, lines: float) -> Plans:
        lines = max(lines, weights.FOR_AN_ABILITY) if move in uses_in(node.state) else lines
        try:
            after = self._effort.after(node, move)
            if after.state.order.owed is not None and node.state.order.owed is None:
                self._calls.add(move)
            if after.is_answer and after.state.occupied == node.state.occupied:
                self.questions.add(move)
            return self._search.values(self.horizon.plans(node, move, after, lines))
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
