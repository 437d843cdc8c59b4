import shutil
from itertools import count
from pathlib import Path

import pytest

import facedown
from facedown.loading.library import Library

SMALL = "extends: classic-memory\ntiles: [{name: Ant, copies: 2}, {name: Bee, copies: 2}]"


def first_tile(name):
    return facedown.load(name).rules.kit.tiles[0].name


def test_packs_with_different_parents_of_one_name_do_not_disturb_each_other(cli, packed, mods):
    added = cli("install", packed("zoo", "Lion"))
    assert "added the game “Zoo” (zoo)" in added.stdout and "with base inside" in added.stdout
    (mods / "base.yaml").write_text(SMALL)
    cli("install", packed("farm", "Hen"))
    assert [*map(first_tile, ("zoo", "farm", "base"))] == ["Lion", "Hen", "Ant"]
    assert cli("uninstall zoo").exit_code == 0
    assert sorted(path.name for path in mods.iterdir()) == ["base.yaml", "farm"]
    assert first_tile("farm") == "Hen"


@pytest.mark.slow
def test_a_new_version_replaces_the_old_only_when_told_to(cli, packed, mods, tree):
    cli("install", packed("zoo", "Lion"))
    (mods / "zoo/notes.txt").write_text("mine")
    newer, before = packed("zoo", "Tiger"), tree()
    refused = cli("install", newer)
    assert refused.exit_code == 2 and "--force" in refused.stderr and tree() == before
    assert cli("install --force", newer).exit_code == 0 and first_tile("zoo") == "Tiger"
    assert [*mods.iterdir()] == [mods / "zoo"] and (mods / "zoo/notes.txt").read_text() == "mine"


@pytest.mark.parametrize("home", ["shipped", "shelf", "../home/mods", "../home/mods/other"])
@pytest.mark.slow
def test_nothing_is_hidden_or_lost_without_consent(cli, write, zipped, monkeypatch, tree, home):
    monkeypatch.setenv("FACEDOWN_PATH", "shelf")
    name = "go-fish" if home == "shipped" else "own"
    write(f"id: own\n{SMALL}  # my work", f"{home}/mine.yaml")
    zipped((f"{name}.yaml", SMALL.replace("Ant", "Yak")))
    before = tree()
    assert cli("install game.zip").exit_code == 2 and tree() == before
    assert cli("install game.zip --force").exit_code == 0
    assert any(b"# my work" in content for content in tree().values() if content)


def test_a_folder_of_the_same_name_is_left_alone(cli, write, zipped, mods):
    write(SMALL, "../home/mods/zoo/other.yaml")
    assert cli("install", zipped(("zoo.yaml", SMALL))).exit_code == 0
    assert cli("uninstall zoo").exit_code == 0
    assert sorted(mods.rglob("*")) == [mods / "zoo", mods / "zoo/other.yaml"]


def test_uninstall_keeps_the_users_own_work(cli, packed, mods, tree):
    cli("install", packed())
    (mods / "zoo/zoo.yaml").write_text("extends: [my broken edit")
    (mods / "zoo/variant.yaml").write_text(SMALL)
    (mods / "zoo/.DS_Store").write_text("")
    before = tree()
    assert "changed zoo.yaml" in cli("uninstall zoo").stderr and tree() == before
    assert "variant.yaml" in cli("uninstall zoo --force").stdout
    assert [*(mods / "zoo").iterdir()] == [mods / "zoo/variant.yaml"]
    assert [p.read_text() for p in mods.glob(".removed/*/zoo/*.yaml")] == [
        "extends: [my broken edit"
    ]
    assert "zoo" not in [listing.id for listing in Library().rulesets()]


@pytest.mark.parametrize("name", ["classic-memory", "nothing", "..", ".", "../work", "/", "mine"])
def test_uninstall_removes_nothing_else(cli, write, tree, name):
    write(SMALL, "../home/mods/mine.yaml")
    before = tree()
    assert cli("uninstall", name).exit_code == 2 and tree() == before


@pytest.mark.slow
def test_a_linked_folder_is_unlinked_and_not_emptied(cli, write, mods):
    mods.mkdir(parents=True)
    (mods / "zoo").symlink_to(Path(write(SMALL, "zoo/zoo.yaml")).parent.absolute())
    assert cli("uninstall zoo --force").exit_code == 0
    assert Path("zoo/zoo.yaml").exists() and not (mods / "zoo").exists()


@pytest.mark.slow
def test_a_failure_at_any_step_leaves_all_as_it_was(cli, zipped, mods, tree, fail_at_rename):
    cli("install", zipped(("zoo.yaml", SMALL)))
    (mods / "zoo/zoo.yaml").write_text(f"{SMALL}  # edited")
    (mods / "zoo/notes.txt").write_text("mine")
    before = tree()
    for failing in count():
        fail_at_rename(failing)
        outcome = cli("install game.zip --force")
        if outcome.exit_code == 0:
            break
        assert "No space left" in outcome.stderr and tree() == before
    assert failing > 4


def test_a_game_from_a_pack_is_saved_with_its_pictures(cli, packed):
    with facedown.Table(facedown.load(packed()), ["Ann", "Bo"], save=True) as table:
        shutil.rmtree(Path(table.ruleset.rules.kit.tiles[0].look.picture).parent)
    picture = facedown.Table.peruse(table.path).ruleset.rules.kit.tiles[0].look.picture
    assert Path(picture).read_text() == "<svg>Lion</svg>"
