import copy
import json
import pickle
import random
from numbers import Number

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from facedown import IllegalMove, SetupError
from facedown.rl import env
from tests.support import EXAMPLES, SHIPPED, exchanged, hidden_spots, ruleset


@pytest.mark.filterwarnings("ignore::UserWarning")  # advice on dict observations, which masks need
@pytest.mark.parametrize("name", [*SHIPPED, *EXAMPLES], ids=lambda name: name.rpartition("/")[2])
@pytest.mark.slow
def test_pettingzoos_own_tests(name):
    api_test(env(ruleset(name), players=min(3, ruleset(name).player_counts[-1])), num_cycles=60)
    seed_test(lambda: env(ruleset(name)), num_cycles=20)
    render_test(lambda render_mode: env(ruleset(name), render_mode=render_mode))


def test_a_whole_game_rewards_the_winners():
    game, rewards = env(ruleset("plains-walker"), players=4), {}
    game.reset(seed=1)
    for agent in game.agent_iter():
        observation, rewards[agent], over, stopped, _ = game.last()
        game.step(None if over or stopped else observation["action_mask"].argmax())
    assert [
        seat for seat in range(4) if rewards[f"player_{seat}"] == 1
    ] == game._game.result.winners
    assert set(rewards.values()) <= {1, -1}


def test_an_observation_shows_a_miss_but_no_hidden_tile():
    game = env(ruleset("classic-memory"))
    game.reset(seed=1)
    for move in ("flip a1", "flip b1"):
        game.step(game.moves.index(move))
    seen = game.observe("player_1")["observation"]
    shown = {
        feature[1]
        for feature, at in game._encoder.features.items()
        if feature[0] == "shown" and seen[at]
    }
    assert shown == {("grid", 0, 0), ("grid", 0, 1)}
    game._game = exchanged(game._game, *hidden_spots(game._game)[4:6])
    assert (game.observe("player_1")["observation"] == seen).all()


def test_events_are_a_list_to_programs_and_one_value_to_a_replay_buffer():
    game, stored = env(ruleset("classic-memory")), []
    game.reset(seed=1)
    for move in ("flip a1", "flip b1"):
        game.step(game.moves.index(move))
        stored.append(game.last()[-1]["events"])
    info, events = game.infos["player_1"], game._game.events(1)
    assert isinstance(info["events"], list) and info["events"] == events
    assert json.loads(json.dumps(info)) == {"events": events}
    assert len(stored[0]) != len(stored[1])
    assert np.stack(stored).shape == (2,) and np.stack(stored)[1] == events
    assert isinstance(info["events"], Number)  # what Tianshou asks; `make train` runs the real one


COPIERS = [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]


def played_out(game):
    steps = []
    for _ in game.agent_iter():
        observation, reward, over, stopped, info = game.last()
        steps.append((observation["observation"].tolist(), reward, info))
        game.step(None if over or stopped else observation["action_mask"].argmax())
    return steps


@pytest.mark.parametrize("copier", COPIERS, ids=["deepcopy", "pickle"])
def test_a_copy_goes_on_like_the_original_and_into_the_next_game(copier):
    game = env(ruleset("orchard-memo"))
    game.reset(seed=1)
    game.step(game.moves.index("roll"))
    twin = copier(game)
    for _ in range(2):
        assert played_out(twin) == played_out(game)
        twin.reset()
        game.reset()


@pytest.mark.parametrize("name", [*SHIPPED, *EXAMPLES], ids=lambda name: name.rpartition("/")[2])
@pytest.mark.slow
def test_every_shipped_game_goes_on_alike_in_a_copy(name):
    game, chance = env(ruleset(name)), random.Random(1)
    game.reset(seed=1)
    twins = []
    for number, _ in enumerate(game.agent_iter(25)):
        twins += [copier(game) for copier in COPIERS if number == 1]
        seen, *others = game.last()
        for twin in twins:
            twin_seen, *twin_others = twin.last()
            assert twin_others == others
            assert all(np.array_equal(twin_seen[key], seen[key]) for key in seen)
        legal = [*np.flatnonzero(seen["action_mask"])]
        action = chance.choice(legal) if legal else None
        for each in (game, *twins):
            each.step(action)
    assert twins


@pytest.mark.parametrize("copier", COPIERS, ids=["deepcopy", "pickle"])
def test_copies_of_an_unseeded_environment_deal_different_games(copier):
    game = env(ruleset("classic-memory"))
    game.reset()
    twin = copier(game)
    twin.reset()
    game.reset()
    assert twin._game.to_json()["cells"] != game._game.to_json()["cells"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda rules: env("plains-walker"), "what `facedown.load` gives, not 'plains-walker'"),
        (lambda rules: env(rules, "2"), "'players' is a whole number"),
        (lambda rules: env(rules, 4, True), "'teams' is a whole number"),
        (lambda rules: env(rules, render_mode="rgb_array"), "'ansi', 'human' or None"),
        (lambda rules: env(rules, render_mode="ansi").render(), "Call `reset` first"),
        (lambda rules: env(rules).reset("one"), "A seed is a whole number"),
        (lambda rules: env(rules).step(0), "Call `reset` first"),
        (lambda rules: env(rules).observe("player_0"), "Call `reset` first"),
    ],
)
def test_a_wrong_call_is_named(call, message):
    with pytest.raises(SetupError, match=message):
        call(ruleset("plains-walker"))


def test_a_wrong_action_or_agent_is_named():
    game = env(ruleset("plains-walker"), np.int64(4), np.int64(2))
    game.reset(np.int64(1))
    for action in ("flip a1", 1.5, None, -1, len(game.moves)):
        with pytest.raises(IllegalMove, match="actions are whole numbers from 0 to"):
            game.step(action)
    with pytest.raises(SetupError, match=r"one of player_0, .*, not 0"):
        game.observe(0)


def test_a_frame_shows_a_miss_but_no_hidden_tile(capsys):
    game = env(ruleset("classic-memory"), render_mode="ansi")
    game.reset(seed=1)
    for move in ("flip a1", "flip b1"):
        game.step(game.moves.index(move))
    frame = game.render()
    [second] = [e["tile"]["name"] for e in game._game.events(None) if e["kind"] == "revealed"][1:]
    assert [tile.name for tile in game._ruleset.rules.kit.tiles if tile.name in frame] == [second]
    assert frame.count("[ ? ]") == len(game._game.view(None)["grid"])
    assert frame.splitlines()[-1].startswith("player_1: ")
    assert capsys.readouterr().out == ""


def test_a_frame_names_the_mover_in_a_team():
    game = env(ruleset("plains-walker"), 4, 2, render_mode="ansi")
    game.reset(seed=1)
    game.step(game.moves.index("flip a1"))
    assert game.render().startswith("player_0 flips a1: ")
    while game.agent_selection == "player_0":
        game.step(game.observe("player_0")["action_mask"].argmax())
    assert "Turn 2: player_1.\n" in game.render()


def test_human_mode_prints_each_move_by_itself_up_to_the_verdict(capsys):
    game = env(ruleset("orchard-memo"), render_mode="human")
    game.reset(seed=1)
    moves = len(played_out(game)) - len(game.possible_agents)
    printed = capsys.readouterr().out
    assert printed.count("\nCrow: ") == moves + 1
    assert printed.rstrip().endswith(game._game.result.reason)


def test_rendering_without_a_mode_warns():
    with pytest.warns(UserWarning, match="no `render_mode`"):
        assert env(ruleset("orchard-memo")).render() is None


@pytest.mark.parametrize("more", ["", "variables: {kept: {holds: number}}"], ids=["plain", "wide"])
def test_a_track_without_a_floor_has_none_in_the_observation_space(load, more):
    game = env(load(f"extends: classic-memory\ntracks: {{debt: {{}}, way: {{length: 5}}}}\n{more}"))
    low, features = game.observation_space("player_0")["observation"].low, game._encoder.features
    assert (low[features["track", "debt"]], low[features["track", "way"]]) == (-np.inf, 0)
