"""The mods that build on a deleted one play as before."""

from itertools import count

import pytest

import facedown
from facedown.authoring.sharing.bundle import essence
from facedown.loading.library import Library

SMALL = "extends: classic-memory\ntiles: [pairs: [Ant, Bee]]"


def as_played(name):
    library = Library()
    return {**essence(library.find(name), library.catalog), "scenarios": None}


@pytest.mark.parametrize("path", ["safari.yaml", "safari/safari.yaml", "zoo/safari.yaml"])
@pytest.mark.parametrize(
    "text",
    [
        "extends: zoo",
        "{extends: classic-memory, tiles: [Zoo, pairs: [Yak]]}",
        "extends: MODS/zoo/zoo.yaml\nrequires: {sets: {zoo: any}}",
        f"{SMALL}\nscenarios: [{{name: S, mix: {{tiles: [zoo]}}, play: [flip a1]}}]",
    ],
)
def test_a_mix_gets_its_own_copy(cli, write, packed, mods, path, text):
    cli("install", packed())
    write(f"# my notes\n{text.replace('MODS', str(mods))}", mods / path)
    before = as_played("safari")
    assert "own copy: safari" in cli("uninstall zoo").stdout
    assert as_played("safari") == before and "# my notes" in (mods / path).read_text()
    assert "zoo" not in Library().titles() and cli("check safari --time-limit=0.01").exit_code == 0
    cli("uninstall safari --force")
    assert [each for each in mods.glob("[!.]*/**/*") if each.is_file()] == []


def test_an_ability_and_a_chain_of_mixes_outlive_their_sets(cli, write, mods):
    write("extends: tidewater", mods / "shore.yaml")
    write("{extends: plains-walker, abilities: {sun: shore/sun}}", mods / "first.yaml")
    write("extends: first", mods / "second.yaml")
    before = as_played("second")
    for name in ("shore", "first"):
        assert cli("uninstall --force", name).exit_code == 0
        assert as_played("second") == before


def test_an_installed_mix_is_not_then_taken_for_the_users_work(cli, packed, write, mods):
    cli("install", packed())
    cli("install", write("extends: zoo", "safari.yaml"))
    assert cli("uninstall zoo").exit_code == cli("uninstall safari").exit_code == 0
    assert not (mods / "safari").exists()


def test_a_mod_outside_the_mods_folder_is_not_touched(cli, packed, write, monkeypatch, tree):
    cli("install", packed())
    monkeypatch.setenv("FACEDOWN_PATH", "shelf")
    write("extends: zoo", "shelf/safari.yaml")
    before, refused = tree(), cli("uninstall zoo")
    assert refused.exit_code == 2 and "stop loading: safari" in refused.stderr and tree() == before


def test_a_made_game_is_put_aside_with_its_originals(cli, write, mods):
    write(SMALL, mods / "ours/ours.yaml")
    write(b"photo", mods / "ours/originals/gran.jpg")
    assert cli("uninstall ours --force").exit_code == 0 and not (mods / "ours").exists()
    assert [each.read_bytes() for each in mods.glob(".removed/*/ours/originals/*")] == [b"photo"]


def test_a_changed_pack_is_put_aside_whole_and_can_be_brought_back(cli, packed, write, mods):
    cli("install", packed())
    write(f"name: Ours\n{(mods / 'zoo/zoo.yaml').read_text()}", mods / "zoo/zoo.yaml")
    write(b"photo", mods / "zoo/originals/gran.jpg")
    assert cli("uninstall zoo --force").exit_code == 0 and not (mods / "zoo").exists()
    [kept] = mods.glob(".removed/*/zoo")
    assert (kept / "originals/gran.jpg").exists() and cli("install", kept).exit_code == 0
    assert facedown.load("zoo").name == "Ours"


def test_of_two_mods_with_one_id_only_the_one_that_is_found_goes(cli, packed, write, mods):
    cli("install", packed())
    write(SMALL, mods / "zoo.yaml")
    cli("uninstall zoo --force")
    assert facedown.load("zoo").rules.kit.tiles[0].name == "Lion"


@pytest.mark.slow
def test_a_failure_while_mending_leaves_all_as_it_was(
    cli, packed, write, mods, tree, fail_at_rename
):
    cli("install", packed())
    write("extends: zoo", mods / "safari.yaml")
    before = tree()
    for failing in count():
        fail_at_rename(failing)
        if cli("uninstall zoo").exit_code == 0:
            break
        assert tree() == before
    assert failing > 8
