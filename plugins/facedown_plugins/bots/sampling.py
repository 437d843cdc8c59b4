"""Chooses by trying each move in games that are imagined from a belief.

It serves where the turn search does not reach: declared zones, rounds and pawns.
"""

from collections.abc import Sequence
from contextlib import suppress
from operator import index
from typing import TypeVar

from facedown.plugin import Belief, Chance, Json, RuleError, Rules, Sight, Spot, State, follow
from facedown_plugins.bots.goals import Goals

T = TypeVar("T")

# In units of one step toward an ending.
_WIN = 10.0
_GOING_AGAIN, _STAYING_IN, _LEARNING = 1.0, 2.0, 0.3
_AS_GOOD = 0.05  # moves that come this near to the best at once are played out further
_WORLDS, _TRIES, _MOVES_PLAYED_OUT = 24, 300, 1500
_HORIZON, _DISCOUNT = 24, 0.95
_CLUES_FOR_A_TILE = 4


def needs_sampling(rules: Rules) -> bool:
    """Whether a game has what the turn search and its memory know nothing of."""
    return bool(rules.kit.zones or rules.kit.pawns or rules.round)


class Sampler:
    """A belief that can be made to forget, and the choices that follow from it."""

    def __init__(self, rules: Rules, capacity: float, fading: float, chance: Chance) -> None:
        self._rules, self._capacity, self._fading, self._chance = rules, capacity, fading, chance
        self._belief: Belief | None = None
        self._unread: list[Json] = []  # a belief needs the number of sides, which a sight brings
        self._sides = self._turns = 0
        self._goals: Goals | None = None

    def observe(self, events: Sequence[Json]) -> None:
        """Take in events."""
        self._turns += sum(event["kind"] == "turn_began" for event in events)
        if self._belief is None:
            self._unread += events
        else:
            self._belief.observe(events)

    def choose(self, sight: Sight) -> str:
        """The best move at once or, among those that are as good, in the longer run."""
        known = sight.sketch(0)
        belief = self._remembered(known)
        if len(sight.moves) == 1:
            return sight.moves[0]
        goals = self._goals = self._goals or Goals(known)
        goals.forget()
        moves = self._chance.shuffle([*sight.moves])
        count = max(min(_WORLDS, _TRIES // len(moves)), 2)
        worlds = [sight.world(self._chance.below(1 << 60), belief) for _ in range(count)]
        judge = _Judge(goals, known, belief)
        at_once = {move: sum(judge.at_once(w, move) for w in worlds) / count for move in moves}
        best = [move for move in moves if at_once[move] >= max(at_once.values()) - _AS_GOOD]
        if len(best) == 1:
            return best[0]
        plays = max(_MOVES_PLAYED_OUT // (_HORIZON * len(best)), 1)
        seeds = [self._chance.below(1 << 60) for _ in range(plays)]

        def later(move: str) -> float:
            gains = (judge.later(worlds[n % count], move, seed) for n, seed in enumerate(seeds))
            return at_once[move] + sum(gains) / plays

        return max(best, key=later)

    def save(self) -> Json:
        """Everything, as JSON."""
        belief = self._belief and self._belief.to_json()
        return {
            "belief": belief,
            "unread": self._unread[:],
            "sides": self._sides,
            "turns": self._turns,
        }

    def load(self, saved: Json) -> None:
        """Take back what `save` returned."""
        self._sides, self._turns = index(saved["sides"]), index(saved["turns"])
        self._unread, self._belief = [*saved["unread"]], None
        if saved["belief"] is not None:
            self._belief = Belief(self._rules, self._sides)
            self._belief.load(saved["belief"])
        Belief(self._rules, self._rules.players.most).observe(self._unread)  # damage shows now

    def _remembered(self, known: State) -> Belief:
        if self._belief is None:
            self._sides = len(known.seats)
            self._belief = Belief(self._rules, self._sides)
            self._belief.observe(self._unread)
            self._unread = []
        belief, in_sight = self._belief, known.in_sight()
        hidden = [c for c in belief.faces if not (in_sight >> c & 1 and known.faces_in(1 << c))]
        for cell in self._lost(hidden, self._capacity):
            del belief.faces[cell]
        for clue in self._lost([*belief.clues], self._capacity * _CLUES_FOR_A_TILE):
            del belief.clues[clue]
        self._turns = 0
        return belief

    def _lost(self, oldest_first: list[T], capacity: float) -> list[T]:
        """What has faded in the turns since the last choice, or no longer has room."""
        staying = (1 - self._fading) ** self._turns * 1000
        kept = [
            each for each in oldest_first if staying == 1000 or self._chance.below(1000) < staying
        ]
        room = {*kept[max(len(kept) - int(min(capacity, len(kept))), 0) :]}
        return [each for each in oldest_first if each not in room]


class _Judge:
    """Values what follows from one position, for the side that is to move there."""

    def __init__(self, goals: Goals, root: State, belief: Belief) -> None:
        self._goals, self._root, self._side = goals, root, root.side
        self._unknown = root.occupied & ~root.showing & ~sum(1 << cell for cell in belief.faces)

    def at_once(self, world: State, move: str) -> float:
        """What the move itself brings."""
        try:
            after = follow(world, move)
        except RuleError:
            return -_WIN
        shown = any(
            record[0] in ("revealed", "peeked") and self._is_new(record[3]) for record in after.log
        )
        again = (
            after.turn != world.turn
            and after.turn_side == self._side
            and after.round == world.round
        )
        dropped = any(
            record[0] == "dropped_out" and record[2] == self._side for record in after.log
        )
        gain = self._lead(after) - self._lead(world)
        return gain + _LEARNING * shown + _GOING_AGAIN * again - _STAYING_IN * dropped

    def later(self, world: State, move: str, seed: int) -> float:
        """What random play brings after the move, to the end of the round at most."""
        state, chance, total, weight = world.copy(), Chance(seed), 0.0, 1.0
        state.chance, made = Chance(seed + 1), {move}
        with suppress(RuleError):
            state = follow(state, move)
            lead = self._lead(state)
            for _ in range(_HORIZON):
                if state.result or state.round != world.round:
                    break
                # A move that was made already tends to lead back to where play has been.
                moves = [each for each in state.moves if each not in made] or state.moves
                made.add(chosen := moves[chance.below(len(moves))])
                turn, state, weight = state.turn, follow(state, chosen), weight * _DISCOUNT
                if state.turn != turn or state.result:
                    before, lead = lead, self._lead(state)
                    total += weight * (lead - before)
        return total

    def _is_new(self, spot: Spot) -> bool:
        return spot[0] == "cell" and bool(self._unknown >> spot[1] & 1)

    def _lead(self, state: State) -> float:
        goals, me = self._goals, self._side
        rivals = [] if goals.together else [goals.standing(state, s) for s in state.rivals(me)]
        lead = goals.standing(state, me) - sum(rivals) / max(len(rivals), 1)
        if state.result is None:
            return lead
        return lead + (_WIN if state.seats[me][0] in state.result.winners else -_WIN)
