"""What a start screen or a lobby offers, and how its answers become a table."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from inspect import getdoc
from pathlib import Path

from facedown.engine.kit import Json
from facedown.loading.library import Library
from facedown.loading.merging.mix import Mix
from facedown.loading.ruleset import Ruleset, compiled_of
from facedown.table.lineup import Lineup, line_up
from facedown.table.seats import Seat, read_seats
from facedown.table.table import Table


def catalogue(library: Library) -> Json:
    """The games, tile sets, abilities and bots that there are."""
    listings, faults = library.listings()
    return {
        "games": [
            {"id": each.id, "name": each.name, "description": each.description}
            for each in listings
            if each.is_ruleset
        ],
        "tile_sets": [{"id": s.id, "name": s.name, "tiles": s.tiles} for s in listings if s.tiles],
        "ability_sets": [
            {"id": s.id, "name": s.name, "abilities": s.abilities} for s in listings if s.abilities
        ],
        "bots": [
            {"id": name, "description": (getdoc(bot) or "").partition("\n")[0]}
            for name, bot in library.registry.bots().items()
        ],
        "faults": [str(problem) for problem in faults],
    }


def choices(ruleset: Ruleset) -> Json:
    """What can be set for one game."""
    compiled = compiled_of(ruleset)
    players, teams = ruleset.rules.players, ruleset.rules.players.teams
    return {
        "players": [*ruleset.player_counts],
        "usual": players.usual,
        "teams_from": teams.players if teams else None,
        "teams": [*range(teams.fewest, teams.most + 1)] if teams else [],
        "slots": [*ruleset.rules.kit.slots],
        "options": [
            {
                key: getattr(option, key)
                for key in ("type", "value", "min", "max", "choices", "text")
            }
            | {"name": name}
            for name, option in compiled.options.items()
            if name not in compiled.unused_options
        ],
    }


@dataclass(frozen=True)
class Order:
    """A filled-in form."""

    ruleset: str
    seats: Sequence[str | Seat]
    mix: Mix = field(default_factory=Mix)
    teams: int | None = None
    first: int = 0
    """Which of `seats` starts. The others follow round the table."""
    team_of: Sequence[int] = ()
    """The team of each of `seats`, if they were chosen."""

    def load(self, library: Library) -> Ruleset:
        """The game that was asked for."""
        return library.load(self.ruleset, self.mix)

    def lineup(self, ruleset: Ruleset) -> Lineup:
        """Who sits where at that game."""
        return line_up(ruleset.rules.players, len(self.seats), self.teams, self.team_of, self.first)

    def table(self, ruleset: Ruleset, save: Path | bool, seed: int | None = None) -> Table:
        """Seat the players at that game. Equal names are numbered by their place in the form."""
        seats, lineup = read_seats(self.seats), self.lineup(ruleset)
        seated = [seats[player] for player in lineup.players]
        return Table(ruleset, seated, teams=lineup.teams, seed=seed, save=save)
