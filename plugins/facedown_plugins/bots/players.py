"""One planner with three memories."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any, ClassVar

from facedown.plugin import Json, Rules, Sight
from facedown_plugins.bots.drafting import rate_abilities
from facedown_plugins.bots.goals import Goals
from facedown_plugins.bots.memory import Memory
from facedown_plugins.bots.random_bot import RandomBot
from facedown_plugins.bots.sampling import Sampler, needs_sampling
from facedown_plugins.bots.search import Search


class Perfect(RandomBot):
    """Forgets nothing that it has seen."""

    name = "perfect"
    watches = True
    # capacity: the hidden tiles that it can keep in mind from one turn to the next.
    # fading: the chance that it loses each of them at the start of any player's turn.
    settings: ClassVar[Mapping[str, float]] = {"capacity": inf, "fading": 0.0}

    def __init__(self, rules: Rules, seat: int, seed: int, settings: Mapping[str, float]) -> None:
        super().__init__(rules, seat, seed, settings)
        if settings["fading"] > 1:
            raise ValueError("'fading' is a chance, from 0 to 1.")
        limits = settings["capacity"], settings["fading"], self.chance
        self._memory = (
            Sampler(rules, *limits) if needs_sampling(rules) else Memory(rules.kit, *limits)
        )
        self._goals: Goals | None = None
        self._ability_worth: dict[str, float] | None = None

    def observe(self, events: Sequence[Json]) -> None:
        self._memory.observe(events)

    def choose(self, sight: Sight) -> str:
        if isinstance(self._memory, Sampler):
            return self._memory.choose(sight)
        if len(sight.moves) == 1:
            return sight.moves[0]
        sure, hunches = self._memory.recall()
        sketch = sight.sketch(self.chance.below(1 << 60), sure)
        self._goals = goals = self._goals or Goals(sketch)
        goals.forget()
        hunches = {cell: hunch for cell, hunch in hunches.items() if sketch.cells[cell] < 0}
        search = Search(goals, sketch, hunches, self.chance)
        if sketch.turn == 0:
            if self._ability_worth is None:
                self._ability_worth = rate_abilities(goals, sketch, self.chance)
            search.judge.ability_worth = self._ability_worth
        return search.best_move()

    def save(self) -> Any:
        return {
            "chance": super().save(),
            "memory": self._memory.save(),
            "worth": self._ability_worth,
        }

    def load(self, saved: Any) -> None:
        super().load(saved["chance"])
        self._memory.load(saved["memory"])
        worth = saved["worth"]
        self._ability_worth = worth if worth is None else {k: v + 0.0 for k, v in worth.items()}


class Adult(Perfect):
    """Keeps a handful of tiles in mind, and loses one now and then."""

    name = "adult"
    settings = {"capacity": 6, "fading": 0.08}


class Child(Perfect):
    """Keeps two or three tiles in mind, and not for long."""

    name = "child"
    settings = {"capacity": 3, "fading": 0.3}
