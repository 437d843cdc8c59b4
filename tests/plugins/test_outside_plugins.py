import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import facedown
from facedown.plugin import Selector, Step, hookimpl
from tests.support import FACEDOWN, ROOT, plugin


class Shout(Step):
    word = "say"

    def run(self, state):
        state.say("HELLO")


class Broken(Selector):
    word = "broken"

    def select(self, state, among):
        return 1 // 0


def test_two_plugins_that_claim_a_word_are_both_named(load):
    loud = plugin(steps=[Shout])
    with pytest.raises(facedown.ModError, match="'loud' and 'rude' both define 'say'"):
        load("{extends: classic-memory, setup: [say]}", loud=loud, rude=plugin(steps=[Shout]))
    rules = load("{extends: classic-memory, setup: [loud.say, builtin.say: hi]}", loud=loud)
    assert [event["text"] for event in rules.new_game(1, 1).events(0)[:2]] == ["HELLO", "hi"]


def test_a_plugin_cannot_declare_one_word_twice(load):
    with pytest.raises(TypeError, match=r"the step loud\.say twice"):
        load("extends: classic-memory", loud=plugin(steps=[Shout, Shout]))


def test_a_plugin_that_fails_in_play_is_named(load):
    rules = load(
        "{extends: classic-memory, setup: [turn_up: broken]}", shaky=plugin(selectors=[Broken])
    )
    with pytest.raises(facedown.RuleError, match=r"mod.yaml:1:44: .*plugin 'shaky'.*ZeroDivision"):
        rules.new_game(1, 1)


@pytest.fixture
def site(tmp_path):
    """A folder of packages that commands can see, with pip to install into it."""
    folder = tmp_path / "site"
    env = {**os.environ, "PYTHONPATH": str(folder)}

    def run(*command):
        return subprocess.run(command, env=env, capture_output=True, text=True, input="")

    def install(package):
        pip = ["pip", "install", "--no-index", "--no-build-isolation", "--target", folder, package]
        installed = run(sys.executable, "-m", *pip)
        assert installed.returncode == 0, installed.stderr

    return SimpleNamespace(folder=folder, run=run, install=install)


@pytest.mark.slow
def test_the_example_plugin_installs_and_plays_and_its_save_needs_it(site, cli):
    site.install(ROOT / "examples" / "landslide")
    assert "closest" in site.run(*FACEDOWN, "plugins").stdout
    played = site.run(
        *FACEDOWN, "play", "landslide", "--seats=bot:adult,bot:child", "--seed=1", "--save=g.json"
    )
    assert "The grid is empty." in played.stdout and " moves a tile from " in played.stdout
    without = cli("resume g.json")
    assert without.exit_code == 1 and "needs the plugin 'landslide' (0.1.0)" in without.stderr


@pytest.mark.slow
def test_the_starter_plugin_installs_and_passes_its_own_test(site, cli):
    assert cli("new plugin glimpse").exit_code == 0
    site.install("./glimpse")
    assert "1 passed" in site.run(sys.executable, "-m", "pytest", "glimpse").stdout


def test_a_plugin_that_fails_to_load_is_named_and_the_rest_works(site):
    about = site.folder / "bad-1.0.dist-info"
    about.mkdir(parents=True)
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: bad\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text("[facedown]\nbad = no_such_module\n")
    listed = site.run(*FACEDOWN, "list")
    assert listed.returncode == 0 and "plains-walker" in listed.stdout
    assert "The plugin 'bad' failed to load: ModuleNotFoundError" in listed.stderr


def test_a_clashing_plugin_breaks_no_shipped_game_and_no_save(load):
    class OtherFlip(Shout):
        word = "flip"

    plugins = {"loud": plugin(steps=[Shout, OtherFlip])}
    facedown.Table(
        load("{extends: classic-memory, setup: [say: hi]}"), ["Ann"], save="g.json"
    ).close()
    assert (
        facedown.load("classic-memory", plugins=plugins).new_game(1, 1).legal_moves()[0]
        == "flip a1"
    )
    assert facedown.Table.resume("g.json", plugins=plugins).view(0)["moves"]


def test_every_implementation_of_a_hook_counts(load):
    class Whisper(Shout):
        word = "whisper"

    class Bellow(Shout):
        word = "bellow"

    class Twice:
        @hookimpl
        def facedown_steps(self):
            return [Whisper]

        @hookimpl(specname="facedown_steps")
        def facedown_more_steps(self):
            yield Bellow

    rules = load("{extends: classic-memory, setup: [whisper, bellow]}", twice=Twice())
    assert [event["kind"] for event in rules.new_game(1, 1).events(0)[:2]] == ["said", "said"]


def test_a_save_that_uses_two_words_of_one_name_opens_also_as_format_1_wrote_it(load):
    class OtherFlip(Shout):
        word = "flip"

    plugins = {"loud": plugin(steps=[OtherFlip])}
    rules = load("{extends: classic-memory, setup: [loud.flip]}", **plugins)
    facedown.Table(rules, ["Ann"], save="g.json").close()
    written = Path("g.json").read_text()
    assert '"builtin.flip"' in written
    older = json.dumps({**json.loads(written.replace('"builtin.flip"', '"flip"')), "format": 1})
    for text in (written, older):
        Path("g.json").write_text(text)
        table = facedown.Table.peruse("g.json", plugins=plugins)
        assert table.view(0)["moves"][0]["move"] == "flip a1"
        assert table.rewound().latest_events(0)[0]["text"] == "HELLO"
