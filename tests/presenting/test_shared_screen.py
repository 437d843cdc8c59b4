import pytest

from facedown import Table
from facedown.presenting.stage import Stage
from tests.support import ruleset
from tests.table.test_undo import FOREST, after

FOUR = ("Ann", "Bo", "Cy", "Di")
PACK_RAT = """
tiles: [{name: Arch, copies: 6}, {name: Cave, copies: 6}]
grid: {rows: 2, columns: 2}
stacks: 2
turn:
  - take_top:
  - {if: {equal: [seat, 2]}, hide: {paired: false}}
  - {id: draw, name: {among: [rest], as: rest}}
abilities: {forest: high-country}
end: [{when: {at_least: [turns, 9]}, winners: everybody}]
"""


@pytest.mark.parametrize("seed", range(4))
def test_moves_that_could_tell_a_hidden_tile_are_shown_to_the_mover_alone(load, seed):
    table = Table(load(PACK_RAT), FOUR[:2], seed=seed)
    stage = Stage(table)
    for move in ("take 1", "name rest", "take 1"):
        table.play(move)
        assert stage.now().private_to is None
    table.play(stage.now().view["moves"][0]["move"])  # Bo hides his tile
    assert stage.now().private_to == 1  # whether or not Ann holds its twin


@pytest.mark.parametrize(("move", "deed"), [("swap", "swaps"), ("keep", "does not swap")])
def test_a_teammate_learns_whether_the_swap_was_made(load, move, deed):
    table = after(load(FOREST), "use forest", "peek a1", "peek b1", seats=FOUR)
    stages = [Stage(table, people) for people in ((2,), (1,), None)]
    table.play(move)
    assert [stage.latest()[0].text for stage in stages] == [
        f"In secret, Ann {deed} a1 and b1.",
        *["Ann may have swapped a1 and b1."] * 2,
    ]
    assert stages[2].allowed_to_look(0) == "Ann and Cy"


def test_teammates_take_turns_in_the_draft():
    table, pickers = Table(ruleset("grand-tour"), FOUR, seed=1), []
    while not (view := table.view(table.seat))["turn"]:
        pickers.append(table.seat)
        table.play(view["moves"][0]["move"])
    assert (pickers, table.seat) == ([0, 1, 3, 2, 0, 1, 3, 2], 0)
