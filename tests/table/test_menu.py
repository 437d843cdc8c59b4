import pytest

from facedown import SetupError
from facedown.table.menu import FilledForm
from tests.support import ruleset

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed"]


def teams_of(**chosen):
    table = FilledForm("plains-walker", NAMES, **chosen).table(ruleset("plains-walker"), save=False)
    return [[table.seats[n].name for n in side["seats"]] for side in table.view(None)["sides"]]


@pytest.mark.parametrize("first", range(5))
def test_who_starts_does_not_change_the_teams(first):
    teams = teams_of(first=first)
    assert teams[0][0] == NAMES[first]
    assert sorted(map(sorted, teams)) == [["Ann", "Cy", "Ed"], ["Bo", "Di"]]


def test_teams_are_as_chosen():
    assert teams_of(team_of=[0, 1, 1, 1, 1], first=2) == [["Cy", "Di", "Ed", "Bo"], ["Ann"]]


@pytest.mark.parametrize(
    ("team_of", "words"),
    [([0] * 5, "Nobody is in team 2"), ([0, 1, 2, 0, 1], "one of the 2 teams")],
)
def test_teams_that_cannot_be_are_refused(team_of, words):
    with pytest.raises(SetupError, match=words):
        teams_of(team_of=team_of)
