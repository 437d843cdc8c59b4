"""One simulated game. Everything about it follows from the plan and its seed."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from facedown.engine.chance import Chance, derive_seed
from facedown.engine.errors import RuleError, SetupError
from facedown.engine.game import Game
from facedown.engine.program import Result
from facedown.loading.ruleset import Ruleset, registry_of
from facedown.table.seats import BotError, BotRecipe, SeatedBot

# A prime, so that a run's seeds go through every rotation in turn, and nearby runs share none.
_SEED_STRIDE = 1_000_003


@dataclass(frozen=True)
class SeatingPlan:
    """How the games of a run are seated. It holds only plain data, for the workers' sake."""

    players: int
    teams: int | None
    bots: tuple[str, ...]
    """One for each seat, before any rotation."""
    seed: int
    rotate: bool = False
    versus: str | None = None
    """The type of ability whose contenders change sides from game to game."""
    random_abilities: bool = False

    def seed_of(self, game: int) -> int:
        """The seed of a run's game, counted from 0."""
        return self.seed + game * _SEED_STRIDE


@dataclass(frozen=True)
class MatchOutcome:
    """What happened in one game."""

    seed: int
    result: Result
    sides: tuple[tuple[int, ...], ...]
    bots: tuple[str, ...]
    abilities: tuple[tuple[str, ...], ...]
    """By side."""
    counts: Counter[tuple[str, str]]
    """How often each ability was `refreshed` and `used`."""
    rotation: int
    """Which of the match's `rotations` it was played in."""


class Match:
    """Plays the games of a plan."""

    def __init__(self, ruleset: Ruleset, plan: SeatingPlan) -> None:
        """Raises SetupError for a plan that cannot be played."""
        self.ruleset, self.plan = ruleset, plan
        self.sides = ruleset.rules.players.seat(plan.players, plan.teams)
        self._recipes = {spec: BotRecipe.read(spec, registry_of(ruleset)) for spec in plan.bots}
        for recipe in self._recipes.values():
            SeatedBot(recipe, ruleset.rules, 0, plan.seed)
        if (plan.versus or plan.random_abilities) and len(self.sides) < 2:
            raise SetupError("Comparing abilities needs at least two sides.")
        if plan.random_abilities and not ruleset.rules.abilities:
            raise SetupError("This game has no abilities to hand out at random.")

    @property
    def contenders(self) -> int:
        """How many abilities change sides from game to game; 1 if none do."""
        return len(self.ruleset.rules.loadouts.get(self.plan.versus or "", ())) or 1

    @property
    def rotations(self) -> int:
        """After so many games, bots and abilities are seated as in the first."""
        return (self.plan.players if self.plan.rotate else 1) * self.contenders

    @property
    def pins_skill_to_seats(self) -> bool:
        """Whether some side has other bots than another in every game."""
        lineups = {tuple(self.plan.bots[seat] for seat in seats) for seats in self.sides}
        return not self.plan.rotate and len(set(self.plan.bots)) > 1 and len(lineups) > 1

    def bots_for(self, seed: int) -> tuple[str, ...]:
        """The bot in each seat."""
        shift = seed % self.plan.players if self.plan.rotate else 0
        return self.plan.bots[shift:] + self.plan.bots[:shift]

    def abilities_for(self, seed: int) -> list[list[str]] | None:
        """Each side's abilities, where the plan decides them."""
        rules, plan = self.ruleset.rules, self.plan
        if plan.random_abilities:
            chance = Chance(derive_seed(seed, "abilities"))
            choices: dict[str, list[str]] = {slot: [] for slot in rules.kit.slots}
            for name, ability in rules.abilities.items():
                choices[ability.slot].append(name)
            for slot, names in choices.items():  # a lone ability is compared with having none
                names += [""] if len(names) == 1 and slot in rules.loadouts else []
            picks = ([n[chance.below(len(n))] for n in choices.values()] for _ in self.sides)
            return [[name for name in picked if name] for picked in picks]
        if plan.versus is None:
            return None
        shift = seed // plan.players if plan.rotate else seed
        return [
            [
                names[(side + shift * (slot == plan.versus)) % len(names)]
                for slot, names in rules.loadouts.items()
            ]
            for side in range(len(self.sides))
        ]

    def new_game(self, seed: int) -> Game:
        """The game with this seed, before its first move."""
        plan = self.plan
        return self.ruleset.new_game(
            plan.players, seed, plan.teams, abilities=self.abilities_for(seed)
        )

    def play(
        self,
        seed: int,
        watch: Callable[[Game], None] | None = None,
        on_choice: Callable[[Game, str], None] | None = None,
    ) -> MatchOutcome:
        """Play one game. Before each move comes `watch`, and `on_choice` once it is chosen."""
        specs, rules = self.bots_for(seed), self.ruleset.rules
        bots = [SeatedBot(self._recipes[spec], rules, s, seed) for s, spec in enumerate(specs)]
        heard = [0] * len(bots)
        try:
            game = self.new_game(seed)
            while game.result is None:
                if watch:
                    watch(game)
                seat = game.seat
                if bots[seat].bot.watches:
                    events = game.events(seat, heard[seat])
                    heard[seat] += len(events)
                    bots[seat].observe(events)
                move = bots[seat].choose(game)
                if on_choice:
                    on_choice(game, move)
                game.play(move)
        except BotError:
            raise
        except RuleError as error:
            hint = f"(With {self.plan.players} players and seed {seed}.)"
            raise RuleError(error.reason, error.place, hint) from error
        held: tuple[tuple[str, ...], ...] = ()
        counts: Counter[tuple[str, str]] = Counter()
        if rules.abilities:
            sides = game.view(None)["sides"]
            held = tuple(tuple(a["id"] for a in side["ability_texts"].values()) for side in sides)
            counts.update((e["id"], e["kind"]) for e in game.events(None) if "ability" in e)
        return MatchOutcome(
            seed, game.result, self.sides, specs, held, counts, seed % self.rotations
        )
