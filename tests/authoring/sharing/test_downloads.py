"""`install` takes whatever a browser has left in the downloads, and keeps namesakes apart."""

import shutil
import zipfile
from pathlib import Path

import pytest

import facedown
from facedown.authoring.sharing.installing import Clash, KeepBoth, Replace, install, read_pack
from facedown.authoring.sharing.packing import pack
from facedown.loading.library import Library
from facedown.loading.packs import loose
from tests.support import picture

GAME = "extends: classic-memory\ntiles: [pairs: [%s, Bee]]\n"


def add(name, way=None):
    return install(Library(), read_pack(Path(name), Library()), Path(name), way)


def first_tile(name):
    return facedown.load(name).rules.kit.tiles[0].name


@pytest.mark.parametrize("name", ["zoo (1).zip", "zoo(2).ZIP", "zoo.zip (1)", "attachment"])
def test_a_pack_is_installed_under_any_name(packed, name):
    Path(packed()).rename(name)
    assert add(name).id == "zoo" and first_tile("zoo") == "Lion"


def test_a_second_download_of_a_zip_by_hand_still_names_its_mod(zipped):
    name = zipped(("a.yaml", GAME % "Ant"), ("b.yaml", GAME % "Yak"), name="b (1).zip")
    assert add(name).id == "b"


@pytest.mark.parametrize("name", ["bugs.yaml", "bugs (1).yaml", "bugs.yml", "bugs.yaml.txt"])
def test_a_lone_mod_is_installed(write, name):
    assert add(write(GAME % "Ant", name)).id == "bugs" and first_tile("bugs") == "Ant"


def test_a_yaml_file_brings_what_it_names_and_nothing_else(cli, packed, mods):
    packed()
    Path("zoo-source/diary.txt").write_text("private")
    assert cli("install zoo-source/zoo.yaml").exit_code == 0
    shutil.rmtree("zoo-source")
    assert first_tile("zoo") == "Lion" and not [*mods.rglob("diary.txt")]


def test_a_fault_in_a_lone_mod_is_located_in_it(cli, write):
    write(f"{GAME % 'Ant'}scenarios: [{{name: S, play: [flip z9]}}]", "bugs.yaml")
    assert cli("install bugs.yaml").stderr.startswith("bugs.yaml:3:")


def test_a_folder_is_installed_as_safari_unzips_it(cli, packed, mods):
    with zipfile.ZipFile(packed()) as archive:
        archive.extractall()
    Path("zoo").rename("zoo-2")
    Path("zoo-2/.DS_Store").write_text("")
    assert cli("install zoo-2").exit_code == 0
    shutil.rmtree("zoo-2")
    assert first_tile("zoo") == "Lion" and [*mods.iterdir()] == [mods / "zoo"]


def test_a_folder_that_is_no_mod_is_refused(cli, write, monkeypatch, mods):
    for name in "abc":
        write("", f"photos/{name}.png")
    assert "no mod" in cli("install photos").stderr
    monkeypatch.setattr(loose, "MAX_FILES", 2)
    assert "more files than the limit" in cli("install photos").stderr and not mods.exists()


def test_what_is_there_already_is_not_installed_again(cli, packed, tree):
    cli("install", packed())
    Path("shipped.zip").write_bytes(pack(Library(), "orchard-memo").data)
    before = tree()
    for name in ("zoo.zip", "shipped.zip --keep-both"):
        again = cli("install", name)
        assert again.exit_code == 0 and "already have" in again.stdout and tree() == before


@pytest.mark.parametrize(
    "text",
    [
        f"# from school\n{GAME % 'Yak'}",
        f"# from school\nid: my-game\nname: >\n  My game\n{GAME % 'Yak'}",
        "---\n# from school\n{extends: classic-memory, tiles: [pairs: [Yak, Bee]]}",
        "# from school\n  extends: classic-memory\n  tiles: [pairs: [Yak, Bee]]\n  name: My game",
    ],
)
def test_two_games_with_one_id_are_both_kept(cli, zipped, mods, text):
    cli("install", zipped(("my-game.yaml", GAME % "Ant")))
    refused = cli("install", zipped(("my-game.yaml", text)))
    assert refused.exit_code == 2 and "--keep-both" in refused.stderr
    assert "facedown play my-game-2" in cli("install game.zip --keep-both").stdout
    assert [*map(first_tile, ("my-game", "my-game-2"))] == ["Ant", "Yak"]
    assert facedown.load("my-game-2").name == "My game (2)"
    assert "# from school" in (mods / "my-game-2/my-game-2.yaml").read_text()
    assert "already have “My game (2)”" in cli("install game.zip").stdout
    assert cli("pack my-game-2").exit_code == 0 and cli("uninstall my-game-2").exit_code == 0
    assert [*mods.iterdir()] == [mods / "my-game"] and first_tile("my-game-2.zip") == "Yak"


def test_a_new_version_can_replace_the_one_that_was_kept_beside(zipped):
    add(zipped(("my-game.yaml", GAME % "Ant")))
    add(zipped(("my-game.yaml", GAME % "Yak")), KeepBoth("From Mr Li"))
    with pytest.raises(Clash) as clash:
        add(zipped(("my-game.yaml", GAME % "Elk")))
    assert [rival.name for rival in clash.value.rivals] == ["My game", "From Mr Li"]
    add("game.zip", Replace("my-game-2"))
    assert [*map(first_tile, ("my-game", "my-game-2"))] == ["Ant", "Elk"]
    assert facedown.load("my-game-2").name == "From Mr Li"


@pytest.mark.slow
def test_a_kept_namesake_still_knows_its_own_abilities(cli):
    sets = Library().find("tidewater").path.parent
    shutil.copytree(sets, "tidewater")
    mod = Path("tidewater/tidewater.yaml")
    mod.write_text(mod.read_text().replace('version: "', 'version: "7'))
    Path("tidewater/tidewater.scenarios.yaml").write_text(
        "scenarios:\n  - {name: S, mix: {draft: [tidewater.yaml, high-country]},"
        " play: [draft tidewater/water]}"
    )
    assert cli("install tidewater --keep-both").exit_code == 0
    assert "tidewater-2/water" in facedown.load("tidewater-2").rules.abilities


def test_equal_names_are_told_apart(write):
    for mod_id in ("a", "b"):
        write(f"name: Go Fish\n{GAME % 'Ant'}", f"../home/mods/{mod_id}.yaml")
    titles = Library().titles()
    assert [titles[each] for each in ("a", "b")] == ["Go Fish (2)", "Go Fish (3)"]


def test_a_game_whose_photo_alone_differs_is_another(cli, zipped):
    for colour, status in (("red", 0), ("red", 0), ("blue", 2)):
        zipped(("ours.yaml", GAME % "gran.png"), ("gran.png", picture(colour)))
        assert cli("install game.zip").exit_code == status


def test_a_game_that_comes_back_to_its_maker_is_known(cli, write, mods):
    write(picture("red", (3000, 2000), "JPEG"), mods / "ours/gran.jpg")
    write(GAME % "gran.jpg", mods / "ours/ours.yaml")
    cli("pack ours")
    assert "already have" in cli("install ours.zip").stdout
