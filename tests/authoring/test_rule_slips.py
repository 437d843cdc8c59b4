import json

import pytest

GOLD = """\
tiles: [{name: Gold, copies: 4, traits: {points: 3}}, {name: Stone, copies: 4}]
end: [{when: {at_least: [turns, 6]}, winners: {most: tiles}}]
turn:
  - flip: {as: chosen}
  - %s
  - turn_down: {}
"""


def warnings(cli, write, step):
    report = json.loads(cli("check --json", write(GOLD % step)).stdout)
    assert report["ok"]
    return [each["message"] for each in report["warnings"] if each["line"] == 5]


@pytest.mark.parametrize("step", ["pick: {empty: true}", "swap: $chosen"])
def test_a_step_that_never_has_anything_to_act_on_is_warned_of(cli, write, step):
    [found] = warnings(cli, write, step)
    assert "never had anything to act on" in found


def test_one_that_sometimes_has_is_not(cli, write):
    assert warnings(cli, write, "take: {art: gold}") == []
