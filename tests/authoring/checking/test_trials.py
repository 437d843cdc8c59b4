import itertools
import json

import pexpect
import pytest

from facedown import Ruleset
from facedown.authoring.checking import trials
from facedown.lab.match import Match, SeatingPlan
from tests.support import FACEDOWN, ruleset

FOR_EVER = "extends: classic-memory\nturn_limit: 1000000000\n"
ENDLESS = FOR_EVER + "options: {pairs: 2}\nturn: [flip, turn_down]\n"


def large(arts, copies):
    tiles = "".join(f"- {{name: T{number}, copies: {copies}}}\n" for number in range(arts))
    sets = f"deal: {{sets_of: {copies}}}\nturn: {{change: {{flip: {{count: {copies}}}}}}}"
    return f"{FOR_EVER}tiles:\n{tiles}{sets}\n"


@pytest.fixture
def few_moves(monkeypatch):
    monkeypatch.setattr(trials, "_MOST_MOVES", 6000)
    monkeypatch.setattr(trials, "_RANDOM_PATIENCE", 1000)
    monkeypatch.setattr(trials, "_SKILLED_PATIENCE", 100)


@pytest.fixture
def a_second_a_move(monkeypatch):
    monkeypatch.setattr(trials, "monotonic", itertools.count().__next__)


def test_a_game_that_goes_nowhere_is_a_problem(cli, write, few_moves):
    checked = cli("check", write(ENDLESS))
    assert (checked.exit_code, checked.stdout) == (1, "mod.yaml: 1 problem.\n")
    assert checked.stderr.startswith("mod.yaml:4:7: An endless game: it did not end in 6,000")


def test_so_is_one_that_stops_getting_anywhere(cli, write, few_moves):
    once = "turn: [{if: {at_most: [turns, 0]}, collect: a1}, flip, turn_down]"
    checked = cli("check", write(f"{FOR_EVER}options: {{pairs: 2}}\n{once}"))
    assert checked.exit_code == 1 and "An endless game" in checked.stderr


YES_OR_NO = "end: {change: {empty: {when: {not: {at_least: [tiles_left, 1]}}}}}"


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        (large(100, 2), "an ending was coming nearer"),
        (large(100, 2) + YES_OR_NO, "no ending was coming nearer"),
        (large(60, 3), "no ending was coming nearer"),
    ],
    ids=["pairs", "an ending without degrees", "triples that only a memory finds"],
)
@pytest.mark.slow
def test_a_long_game_is_neither_ok_nor_faulty(cli, write, few_moves, text, sign):
    checked = cli("check", write(text))
    assert checked.exit_code == 0 and checked.stdout.startswith("mod.yaml: 1 warning (0 trial")
    assert "not established that this game can end" in checked.stderr and sign in checked.stderr


def test_a_game_that_is_endless_only_for_some_players(cli, write, few_moves):
    alone = "end: {change: {empty: {when: {equal: [together: 1, 1], at_least: [turns, 3]}}}}"
    checked = cli("check", write(ENDLESS + alone))
    assert checked.exit_code == 0 and "With 2 playing, the game may be endless" in checked.stderr
    assert "No game of 2, 3, 4, 5, 6, 7 or 8 players" in checked.stdout


CLIMB = """
    players: {min: 1, max: 1}
    tiles: []
    tracks: {height: {length: 99}, fallen: {length: 1}}
    turn_limit: %d
    turn:
      - choose:
          climb: [advance: height]
          slip: [advance: {track: height, by: -%d}]
          %s
    end: [{when: [at_least: [track: height, %d], equal: [track: fallen, 0]], winners: everybody}]
"""


@pytest.mark.parametrize(
    ("limit", "slip", "more", "goal", "is_endless"),
    [
        (20, 3, "", 4, False),
        (60, 99, "", 15, False),
        (10, 3, "", 15, True),
        (60, 3, "fall: [advance: fallen]", 4, True),
    ],
    ids=["slow by chance", "hopeless by chance", "too low a limit", "a trap"],
)
def test_a_game_is_not_endless_only_because_chance_is_slow(
    cli, write, limit, slip, more, goal, is_endless
):
    checked = cli("check --strict --time-limit inf", write(CLIMB % (limit, slip, more, goal)))
    assert (checked.exit_code, "An endless game?" in checked.stderr) == (is_endless, is_endless)


@pytest.mark.slow
def test_nor_is_a_search_for_three_alike_that_needs_a_memory(cli, write):
    write(
        large(12, 3).replace("turn_limit: 1000000000", "turn_limit: 300\nplayers: {min: 2, max: 2}")
    )
    assert "limit of 300 turns" in cli("simulate mod.yaml --watch 1").stdout
    assert cli("check --strict --time-limit inf mod.yaml").exit_code == 0


def test_the_time_limit_stops_the_trials(cli, write, a_second_a_move):
    checked = cli("check --time-limit 400", write(ENDLESS))
    assert checked.exit_code == 0 and "After 300 random moves" in checked.stderr
    assert checked.stdout.endswith("The trials were cut short by --time-limit 400.\n")


def test_lack_of_time_does_not_make_an_ability_faulty(cli, write, a_second_a_move):
    rare = "extends: plains-walker\nabilities:\n  sun: {if: {at_least: [tiles, 40]}}"
    found = json.loads(cli("check --json --time-limit 1000", write(rare)).stdout)
    assert found["ok"] and "the time ran out" in found["warnings"][0]["message"]


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "soon"])
def test_a_time_limit_is_a_positive_number(cli, seconds):
    checked = cli("check plains-walker --time-limit", seconds)
    assert checked.exit_code == 2 and "--time-limit" in checked.stderr


def test_trial_games_are_those_that_simulate_plays(cli, monkeypatch):
    games, new_game = {}, Ruleset.new_game

    def remembered(self, players, seed, *others, **named):
        game = new_game(self, players, seed, *others, **named)
        games.setdefault((players, seed), []).append(game)
        return game

    monkeypatch.setattr(Ruleset, "new_game", remembered)
    cli("check plains-walker")
    for players in (2, 5):
        Match(ruleset("plains-walker"), SeatingPlan(players, None, ("random",) * players, 0)).play(
            3
        )
        tried, simulated = games[players, 3]
        assert tried.to_json() == simulated.to_json()


def test_progress_shows_on_a_terminal(write, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    child = pexpect.spawn(FACEDOWN[0], [*FACEDOWN[1:], "check", write(ENDLESS)], timeout=120)
    try:
        child.expect(r"File 1 of 1: 0 trial games, [\d,]+ moves")
    finally:
        child.close(force=True)
