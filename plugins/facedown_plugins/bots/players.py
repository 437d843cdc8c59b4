"""The random bot, and one planner with three memories."""

from collections.abc import Mapping, Sequence
from math import inf
from operator import index
from typing import Any, ClassVar

from facedown.plugin import Bot, Chance, Json, Rules, Sight
from facedown_plugins.bots import weights
from facedown_plugins.bots.ability_moves import Line
from facedown_plugins.bots.decision import Decision
from facedown_plugins.bots.memory import Memory
from facedown_plugins.bots.stalling import StallGuard
from facedown_plugins.bots.study.study import Study, study_of
from facedown_plugins.text import tr

MOST_EFFORT = 10**7


class RandomBot(Bot):
    """Picks uniformly among the legal moves."""

    name = "random"
    title = tr("Random bot")
    watches = False

    def __init__(self, rules: Rules, seat: int, seed: int, settings: Mapping[str, float]) -> None:
        super().__init__(rules, seat, seed, settings)
        self.chance = Chance(seed)

    def choose(self, sight: Sight) -> str:
        return sight.moves[self.chance.below(len(sight.moves))]

    def save(self) -> Any:
        return [self.chance.counter, str(self.chance.pool)]

    def load(self, saved: Any) -> None:
        self.chance.counter, self.chance.pool = index(saved[0]), int(saved[1])


class Perfect(RandomBot):
    """Forgets nothing that it has seen."""

    name = "perfect"
    title = tr("Perfect bot")
    watches = True
    # capacity: the hidden tiles that it can keep in mind from one turn to the next.
    # fading: the chance that it loses each of them at the start of any player's turn.
    # effort: about how many moves it tries in the course of a turn.
    settings: ClassVar[Mapping[str, float]] = {
        "capacity": inf,
        "fading": 0.0,
        "effort": weights.QUICK,
    }

    def __init__(self, rules: Rules, seat: int, seed: int, settings: Mapping[str, float]) -> None:
        super().__init__(rules, seat, seed, settings)
        if settings["fading"] > 1:
            raise ValueError("'fading' is a chance, from 0 to 1.")
        if not 1 <= settings["effort"] <= MOST_EFFORT:
            raise ValueError(f"'effort' must be from 1 to {MOST_EFFORT:,}.")
        self._memory = Memory(rules, settings["capacity"], settings["fading"], self.chance)
        self.effort = settings["effort"]
        self._stall_guard = StallGuard()
        self._study: Study | None = None
        self._tails: dict[str, float] = {}
        self._plan: list[str] = []
        """The rest of a line that it has begun."""

    def observe(self, events: Sequence[Json]) -> None:
        self._memory.observe(events)

    def choose(self, sight: Sight) -> str:
        side = next(side for side, seats in enumerate(sight.sides) if self.seat in seats)
        belief = self._memory.belief(len(sight.sides), side)
        if self._plan and (move := self._plan.pop(0)) in sight.moves:
            return move
        self._plan = []
        if len(sight.moves) == 1:
            return sight.moves[0]
        # Kept, as a server may have more games under way than studies are shared.
        self._study = self._study or study_of(self.rules, sight.sides)
        most_work = weights.MOST_WORK * max(self.effort / weights.THOROUGH, 1)
        decision = Decision(self._study, sight, belief, self.chance, most_work)
        self._stall_guard.notice(decision.root, len(belief.faces))
        if self._stall_guard.has_run_out(
            decision.study, decision.root.state
        ) and not self.chance.below(3):
            return super().choose(sight)
        decision.is_old, decision.tails = self._stall_guard.has_been_at, self._tails
        if self._stall_guard.is_wearing_thin:
            decision.evaluator.reluctance = self._stall_guard.reluctance
        move, *self._plan = self.decide(decision)
        return move

    def decide(self, decision: Decision) -> Line:
        """The move, where there is more than one, and any that are to follow it."""
        return decision.line(self.effort)

    def save(self) -> Any:
        return {
            "chance": super().save(),
            "memory": self._memory.save(),
            "patience": self._stall_guard.save(),
            "plan": self._plan[:],
            "tails": {**self._tails},
        }

    def load(self, saved: Any) -> None:
        super().load(saved["chance"])
        self._memory.load(saved["memory"])
        self._stall_guard.load(saved.get("patience", StallGuard().save()))
        self._plan = [move + "" for move in saved.get("plan", ())]
        self._tails = {case: float(gain) for case, gain in dict(saved.get("tails", {})).items()}


class Adult(Perfect):
    """Keeps a handful of tiles in mind, and loses one now and then."""

    name = "adult"
    title = tr("Adult bot")
    settings = {**Perfect.settings, "capacity": 6, "fading": 0.08}


class Child(Perfect):
    """Keeps two or three tiles in mind, and not for long."""

    name = "child"
    title = tr("Child bot")
    settings = {**Perfect.settings, "capacity": 3, "fading": 0.3}
