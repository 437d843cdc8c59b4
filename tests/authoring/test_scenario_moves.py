"""A scenario spells moves as a player may, and can say who starts."""

import pytest

from facedown.authoring.scenarios.running import run_scenario, scenarios_of
from facedown.loading.library import Library

GAME = """\
tiles: []
players: {min: 2, max: 3}
setup: [%s]
turn: [choose: {line 2: [say: two], line 5: [say: five]}]
end: [{when: turns = 9, winners: everybody}]
scenarios: [{name: It, players: 3, %s}]
"""


def problems(tmp_path, scenario, setup="say: hello"):
    path, library = tmp_path / "lines.yaml", Library()
    path.write_text(GAME % (setup, scenario))
    source = library.catalog.read(path)
    [written] = scenarios_of(source, library)
    return [problem.message for problem in run_scenario(written, source, library)]


def test_a_move_can_be_written_as_its_branch_is(tmp_path):
    assert not problems(tmp_path, "play: [line 2, expect: {seat: 1, moves: [Line 2, line-5]}]")
    assert problems(tmp_path, "play: [expect: {cannot: [line 2]}]")


@pytest.mark.parametrize("setup", ["say: hello", "play_next: next"])
def test_a_scenario_says_who_starts(tmp_path, setup):
    play = "play: [expect: {seat: 2}, line 2, expect: {seat: 0}]"
    assert not problems(tmp_path, f"starts: 2, {play}", setup)
    assert "from 0 to 2" in problems(tmp_path, f"starts: 3, {play}", setup)[0]


def test_a_scenario_can_take_a_marker_off(tmp_path):
    path, library = tmp_path / "pawns.yaml", Library()
    path.write_text("""
        players: {min: 2, max: 2}
        tiles: [{name: Owl, copies: 4}]
        markers: {pam: {per_side: true}}
        setup: [each_side: [put: {marker: pam, at: a1}]]
        turn: [flip]
        end: [{when: turns = 9, winners: everybody}]
        scenarios:
          - {name: It, markers: {pam: [off, b1]}, play: [expect: {markers: {pam: [off, b1]}}]}
    """)
    source = library.catalog.read(path)
    [written] = scenarios_of(source, library)
    assert not run_scenario(written, source, library)
