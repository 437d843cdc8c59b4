"""Any ruleset as a PettingZoo AEC environment. Needs the `rl` extra."""

import operator
from collections.abc import Iterator
from contextlib import suppress
from numbers import Number
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from facedown.engine.arguments import as_number, wrong
from facedown.engine.chance import derive_seed
from facedown.engine.errors import IllegalMove, SetupError
from facedown.engine.game import zone_events, zone_view
from facedown.engine.kit import Json
from facedown.lab.encoding import Encoder, all_moves
from facedown.loading.ruleset import Ruleset


class EventList(list[Json]):
    """A list to programs and to `json`, but a scalar to numpy, so that its shape never varies."""

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[np.object_]:
        scalar = np.empty((), object)
        scalar[()] = self
        return scalar


# Tianshou splits any list of dicts into columns, which must then have one length at every step.
# The only values that it hands to numpy before it looks for such a list are numbers.
Number.register(EventList)


Observation = dict[str, Any]


class Environment(AECEnv[str, Observation, Any]):
    """Agents are `player_0` and so on. Winners get 1 and losers -1; a stopped game gives 0."""

    def __init__(
        self, ruleset: Ruleset, players: int | None = None, teams: int | None = None
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if not isinstance(ruleset, Ruleset):
            raise wrong("An environment's ruleset", "what `facedown.load` gives", ruleset)
        players = None if players is None else as_number(players, "'players'")
        teams = None if teams is None else as_number(teams, "'teams'")
        sides = ruleset.rules.players.seat(players, teams)
        self._ruleset, self._teams = ruleset, teams
        self._encoder = Encoder(ruleset, len(sides))
        self._seed: int | None = None
        self.moves = all_moves(ruleset.rules, len(sides))
        """The move that each action stands for."""
        self._action_of = {move: action for action, move in enumerate(self.moves)}
        self.possible_agents = [f"player_{seat}" for seat in range(sum(map(len, sides)))]
        self.action_spaces = {
            agent: spaces.Discrete(len(self.moves)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(
                    self._encoder.low, np.inf, (self._encoder.size,), np.float32
                ),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self.possible_agents
        }

    def __getstate__(self) -> dict[str, Any]:
        """The encoder holds compiled rules, which only the ruleset can take along."""
        return {**vars(self), "_encoder": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        sides = self._ruleset.rules.players.seat(len(self.possible_agents), self._teams)
        self._encoder = Encoder(self._ruleset, len(sides))

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        if seed is not None:
            try:
                self._seed = int(seed)
            except (TypeError, ValueError, OverflowError):
                raise wrong("A seed", "a whole number", seed) from None
        elif self._seed is not None:  # without one, copies in other workers must not deal alike
            self._seed = derive_seed(self._seed, "next game")
        self._game = self._ruleset.new_game(len(self.possible_agents), self._seed, self._teams)
        self.agents = self.possible_agents[:]
        self._heard, self._mover = 0, self._game.seat
        self._news: dict[str, list[Json]] = {agent: [] for agent in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self._after_move()

    def observe(self, agent: str) -> Observation:
        self._require_reset()
        if agent not in self.possible_agents:
            raise wrong("An agent", f"one of {', '.join(self.possible_agents)}", agent)
        seat = self.possible_agents.index(agent)
        view = zone_view(self._game, seat)
        news = zone_events(self._game, seat, self._heard - len(self._news[agent]))
        mask = np.zeros(len(self.moves), np.int8)
        mask[list(self._actions(view))] = 1
        return {
            "observation": self._encoder.encode(view, news, seat),
            "action_mask": mask,
        }

    def step(self, action: int | None) -> None:
        self._require_reset()
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._game.play(self._move(action))
        self._mover = self.possible_agents.index(agent)
        self._cumulative_rewards[agent] = 0
        self._news[agent] = []
        self._after_move()

    def close(self) -> None:
        """There is nothing to release."""

    def _require_reset(self) -> None:
        if not hasattr(self, "_game"):
            raise SetupError("There is no game yet. Call `reset` first.")

    def _move(self, action: Any) -> str:
        with suppress(TypeError):
            if 0 <= operator.index(action) < len(self.moves):
                return self.moves[operator.index(action)]
        raise IllegalMove(
            f"There is no action {action!r}: actions are whole numbers from 0 to "
            f"{len(self.moves) - 1}."
        )

    def _actions(self, view: Json) -> Iterator[int]:
        for entry in view["moves"]:
            if entry["move"] not in self._action_of:
                raise IllegalMove(
                    f"The step that offers '{entry['move']}' must list it in `all_moves`."
                )
            yield self._action_of[entry["move"]]

    def _after_move(self) -> None:
        game, result = self._game, self._game.result
        for seat, agent in enumerate(self.agents):
            self._news[agent] = self._news[agent] + game.events(seat, self._heard)
        self._public_news = zone_events(game, None, self._heard)
        self._heard += len(self._public_news)
        decided = result is not None and not result.unfinished
        self.rewards = {
            agent: (1 if seat in result.winners else -1) if result and decided else 0
            for seat, agent in enumerate(self.agents)
        }
        self.terminations = dict.fromkeys(self.agents, decided)
        self.truncations = dict.fromkeys(self.agents, result is not None and not decided)
        self.infos = {agent: {"events": EventList(self._news[agent])} for agent in self.agents}
        self.agent_selection = self.possible_agents[game.seat]
        self._accumulate_rewards()
