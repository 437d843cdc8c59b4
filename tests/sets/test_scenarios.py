"""Each rule and ruling on an arranged deal. The cases are the scenarios beside the sets."""

import pytest

from facedown.authoring.scenarios.running import run_scenario, scenarios_of
from tests.support import EXAMPLES, SHIPPED, library

SOURCES = [library().find(name) for name in (*SHIPPED, *EXAMPLES)]


@pytest.mark.parametrize(
    ("source", "scenario"),
    [
        pytest.param(source, scenario, id=f"{source.id}: {scenario['name']}")
        for source in SOURCES
        for scenario in scenarios_of(source, library())
    ],
)
def test_scenario(source, scenario):
    assert run_scenario(scenario, source, library()) == []


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.id)
def test_every_set_has_scenarios(source):
    assert scenarios_of(source, library())
