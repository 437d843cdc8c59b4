"""Scenarios and the workshop on laid tiles, grounds and marks."""

from pathlib import Path

import pytest

from facedown.authoring.scenarios.running import run_scenario, scenarios_of
from facedown.authoring.trace.wording import Wording
from facedown.authoring.workshop.inspection import inspect
from facedown.authoring.workshop.playthrough import Move, Playthrough
from facedown.authoring.workshop.scenario_text import scenario_text
from facedown.loading.library import Library
from facedown.loading.merging.mix import Mix

RIVERS = """\
players: {min: 2, max: 2}
tiles:
  - {name: Bend, copies: 3, edges: [river, river, meadow, meadow]}
  - {name: Straight, copies: 3, edges: [river, meadow, river, meadow]}
zones:
  pile: {shape: pile, holds: all}
  table: {shape: grid, border: false, seen_by: all}
setup: [send: {top: pile, to: table}]
turn: [turn_up: {top: pile}, lay: {top: pile, to: table, match: edges}]
end: [{when: turns >= 3, winners: everybody}]
"""
SEAS = """\
players: {min: 2, max: 2}
tiles: [{name: Ship, cells: 3, copies: 2}, {name: Boat, cells: 2, copies: 2}, {name: Water}]
zones:
  harbour: {shape: hand, per_side: true, seen_by: all, holds: {copies: 1}}
  sea: {shape: grid, rows: 3, columns: 3, per_side: true, seen_by: owner, ground: water}
setup: [each_side: [lay: {in: harbour, art: ship, to: sea}, lay: {in: harbour, to: sea}]]
turn:
  - pick: {sea: rivals, written: false, as: shot}
  - referee:
      - write: {text: miss, on: $shot}
      - {if: $shot.art != water, write: {text: hit, on: $shot}}
end: [{when: turns >= 4, winners: everybody}]
"""
CODE = """\
players: {min: 1, max: 2}
tiles: [{name: Red}, {name: Blue}, {name: Green}]
deal: {count: 4, repeats: true}
grid: {rows: 2, columns: 2}
turn: [flip]
end: [{when: turns >= 3, winners: everybody}]
"""
FLEETS = "sea 1: {a1: ship, a2: boat turned 1}, sea 2: {c1: ship turned 1, a3: boat}"


def problems(mod, scenarios):
    Path("mod.yaml").write_text(f"{mod}scenarios:\n{scenarios}")
    source = (library := Library()).find("mod.yaml")
    [scenario] = scenarios_of(source, library)
    return [problem.message for problem in run_scenario(scenario, source, library)]


def outcome(mod, arranged, *play):
    return problems(mod, f"- {{name: It, {arranged}, play: [{', '.join(play)}]}}")


@pytest.mark.parametrize(
    ("mod", "arranged", "play"),
    [
        (
            RIVERS,
            "zones: {table: {'3,0': bend turned 1}, pile: [straight, ...]}",
            "expect: {sizes: {table: 1, pile: 5}, cannot: 'lay table 4,0'},"
            "'lay table 4,0 turned 1', expect: {zones: {table:"
            " {'0,0': '-', '3,0': bend turned 1, '4,0': straight turned 1}}}",
        ),
        (
            SEAS,
            f"zones: {{{FLEETS}}}",
            "expect: {turn: 1, sizes: {sea 2: 2, harbour 1: 0, sea tiles 1: 2}},"
            "pick sea c2 of side 2, pick sea c2 of side 1,"
            "expect: {marks: {sea 2: {c2: hit, a1: []}, sea 1: {c2: miss}},"
            " zones: {sea 2: {c1: down ship turned 1, c2: part of ship, a1: '-', a2: water}},"
            " sees: {sea 1: {a1: ship}, sea 2: {c1: '?'}}},"
            "expect: {seen_by: 1, sees: {sea 1: {a1: '?'}, sea 2: {a3: boat}}}",
        ),
        (
            SEAS,
            "zones: {sea 1: {a1: up ship}}",
            "expect: {zones: {harbour 1: [boat]}, sizes: {harbour 2: 2}, can: lay boat sea a2},"
            "expect: {seen_by: all, sees: {sea 1: {a1: ship, a2: '?'}}}",
        ),
        (CODE, "zones: {grid: [red, red, red, red]}", "expect: {zones: {grid: {b2: down red}}}"),
        (CODE, "grid: [[blue, blue], [blue, blue]]", "flip a1, expect: {grid: {a1: blue}}"),
        (
            CODE,
            "players: 2, zones: {grid: {b1: up green}},"
            "marks: {grid: {a1: [x, {text: 7, back: true, seat: 1}]}}",
            "expect: {grid: {b1: green, a1: down}, sizes: {grid: 4}, marks: {grid: {a1: x}}},"
            "expect: {seen_by: 1, marks: {grid: {a1: [7, x]}}}",
        ),
    ],
)
def test_what_is_arranged_is_played_on(mod, arranged, play):
    assert outcome(mod, arranged, play) == []


@pytest.mark.parametrize(
    ("mod", "arranged", "expected", "words"),
    [
        (RIVERS, "table: {'0,0': bend}", "zones: {table: {'0,0': bend turned 1}}", "it is 'bend'"),
        (RIVERS, "table: {'0,0': straight turned 2}", "", "'straight', 'straight turned 1'"),
        (RIVERS, "table: [bend]", "", "by place, as in {'0,0': bend}"),
        (RIVERS, "table: {a1: bend}", "", "has no place 'a1'"),
        (RIVERS, "pile: [bend turned 1]", "", "Only on a board"),
        (RIVERS, "pile: {1: bend}", "", "is no board"),
        (SEAS, "sea 1: {b1: ship}", "", "does not fit there"),
        (SEAS, "sea 1: {a2: ship, b1: boat turned 1}", "", "Two tiles would lie on b2"),
        (SEAS, "sea tiles 1: [ship]", "", "arrange that"),
        (SEAS, FLEETS, "marks: {sea 1: {a1: hit}}", "to be [hit], but it is []"),
        (SEAS, FLEETS, "sees: {sea 2: {a3: boat}}", "but it is '?'"),
        (SEAS, FLEETS, "seen_by: 1, turn: 1", "goes with 'sees' or 'marks'"),
        (CODE, "grid: [red, red, red, red], out: [blue]", "", "cannot all be dealt"),
    ],
)
def test_what_is_amiss_is_told(mod, arranged, expected, words):
    [message] = outcome(mod, f"zones: {{{arranged}}}", f"expect: {{{expected or 'over: false'}}}")
    assert words in message


def played_through(ruleset, moves):
    played = Playthrough(ruleset, 2, None, 3)
    for _ in range(moves):
        played.follow([Move(played.games[-1].legal_moves()[-1])])
    return played


@pytest.mark.parametrize(("mod", "moves", "words"), [(RIVERS, 2, "turned"), (SEAS, 6, "marks: ")])
def test_a_game_that_is_written_as_a_scenario_holds(load, mod, moves, words):
    text = scenario_text("It", played_through(load(mod), moves), moves, Mix(), Path())
    assert words in text.partition("zones: ")[2]
    assert problems(mod, text) == []


def test_the_inspector_lists_a_laid_tile_once_and_no_bare_ground(load):
    played = Playthrough(load(SEAS), 2, None, 0)
    lays = ["lay ship sea a1 turned 1", "lay boat sea b1"]
    played.follow([*map(Move, (*lays, *lays, "pick sea a2 of side 2"))])
    _, sea = inspect(played.games[-1], Wording(played.names))["zones"]
    assert [(each["place"], each["tile"]) for each in sea["tiles"]] == [
        ("a1", "Ship turned 1"),
        ("b1", "Boat"),
        ("a2", "part of Ship, marked 'hit'"),
    ]
