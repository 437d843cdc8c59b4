import json
import os
import shutil
from pathlib import Path

import pytest

import facedown
from facedown import Table
from tests.support import saves_folder


@pytest.fixture
def game(write):
    def game(drawing="lion"):
        write(f"<svg>{drawing}</svg>", "zoo/lion.svg")
        tiles = "[{name: Lion, copies: 2, picture: lion.svg}, {name: Gnu, copies: 2}]"
        return facedown.load(write(f"extends: classic-memory\ntiles: {tiles}", "zoo/zoo.yaml"))

    return game


def saved(ruleset, save=True):
    with Table(ruleset, ["Ann", "Bo"], save=save) as table:
        return table.path


def lion_in(save):
    picture = Table.peruse(save).ruleset.rules.kit.tiles[0].look.picture
    return picture and Path(picture).read_text()


def copies():
    return sorted((saves_folder() / "pictures").iterdir())


def test_saves_share_one_copy_which_outlasts_the_mod(game):
    first, table = saved(game()), Table(game(), ["Ann", "Bo"], save=True)
    shutil.rmtree("zoo")
    with table, table.again() as next_game, Table.resume(first) as resumed:
        resumed.play("flip a1")
    assert {lion_in(save) for save in (first, table.path, next_game.path)} == {"<svg>lion</svg>"}
    assert len(copies()) == 1 and "picture_files" not in first.read_text()


def test_a_named_save_and_a_saves_folder_travel_to_another_machine(game, monkeypatch):
    usual = saved(game())
    with Table(game(), ["Ann", "Bo"], save="named.json") as table:
        table.play("flip a1")
        assert "picture_files" not in Path("named.json").read_text()
    shutil.move(saves_folder(), "stick")
    shutil.rmtree("zoo")
    monkeypatch.setenv("FACEDOWN_HOME", "elsewhere")
    assert lion_in(Path("stick", usual.name)) == lion_in("named.json") == "<svg>lion</svg>"
    assert Table.peruse("named.json").moves == ["flip a1"]


def test_only_old_copies_that_no_save_names_are_deleted(game):
    kept = saved(game("kept"))
    saved(game("old")).unlink()
    for copy in copies():
        os.utime(copy, (0, 0))
    saved(game("new")).unlink()
    saved(game("newest"))
    assert {copy.read_text()[5:-6] for copy in copies()} == {"kept", "new", "newest"}
    assert lion_in(kept) == "<svg>kept</svg>"


def test_a_save_cannot_put_a_file_where_it_likes(game):
    save = saved(game())
    data = json.loads(save.read_text())
    data["pictures"] = dict.fromkeys(data["pictures"], "../stray.svg")
    save.write_text(json.dumps({**data, "picture_files": {"../stray.svg": "AAAA", "a": "é"}}))
    assert lion_in(save) == "<svg>lion</svg>" and not (saves_folder() / "stray.svg").exists()


def test_a_game_is_saved_although_its_pictures_cannot_be_copied(game):
    saves_folder().parent.mkdir()
    saves_folder().write_text("not a folder")
    assert lion_in(saved(game(), "named.json")) == "<svg>lion</svg>"
