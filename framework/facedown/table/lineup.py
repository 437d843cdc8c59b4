"""Seats the players so that each is in the team that they chose, and the chosen one starts."""

from collections.abc import Sequence
from dataclasses import dataclass

from facedown.engine.errors import SetupError
from facedown.engine.seating import Players, Teaming


@dataclass(frozen=True)
class Lineup:
    """How a table is to be set."""

    players: list[int]
    """For each seat of the game, the place in the form of whoever sits there."""
    teams: Teaming


def line_up(
    rule: Players, players: int, teams: int | None, team_of: Sequence[int], first: int
) -> Lineup:
    """Play goes round from `first`. Without `team_of`, neighbours are in different teams."""
    usual = rule.seat(players, teams)
    if first not in range(players):
        raise SetupError(f"Player {first + 1} cannot start: only {players} play.")
    in_turn = [(first + step) % players for step in range(players)]
    if len(usual) == players and teams is None:
        return Lineup(in_turn, None)
    team_of = team_of or [player % len(usual) for player in range(players)]
    if len(team_of) != players or not set(team_of) <= set(range(len(usual))):
        raise SetupError(f"Put each player in one of the {len(usual)} teams.")
    if empty := set(range(len(usual))) - set(team_of):
        raise SetupError(f"Nobody is in team {min(empty) + 1}. Put somebody in it.")
    members: dict[int, list[int]] = {}
    for player in in_turn:
        members.setdefault(team_of[player], []).append(player)
    sizes = tuple(map(len, members.values()))
    seated = [team[lap] for lap in range(max(sizes)) for team in members.values() if team[lap:]]
    return Lineup(seated, teams if sizes == tuple(map(len, usual)) else sizes)
