import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest
from PIL import ExifTags, Image

import facedown
from facedown import ModError
from facedown.authoring.sharing.installing import install
from facedown.authoring.sharing.packing import pack
from facedown.loading.library import Library
from facedown.plugin import Step, hookimpl

TWO = "[{name: Ant, copies: 2}, {name: Bee, copies: 2}]"


def files_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def faces(name):
    tiles = facedown.load(name).rules.kit.tiles
    return {t.name: t.look.picture and Path(t.look.picture).read_text() for t in tiles}


def test_a_pack_holds_what_the_mod_needs_wherever_it_lies(cli, write, monkeypatch, tmp_path, mods):
    here = Path.cwd()
    monkeypatch.setenv("FACEDOWN_PATH", str(here / "shelf"))
    write(
        "extends: classic-memory\ntiles: [{name: Owl, copies: 2, picture: owl.svg}]", "far/b.yaml"
    )
    write("tiles: [{name: Cod, copies: 2, picture: COD.svg}]", "shelf/fish/fish.yaml")
    write("version: '2'\ntiles: [{name: Elk, copies: 2}]", "../home/mods/deer.yaml")
    write(f"tiles: {TWO}", "far/bugs.yaml")
    scenario = f"{{name: Flips, mix: {{tiles: [{here}/far/bugs.yaml]}}, play: [flip a1]}}"
    write(f"scenarios: [{scenario}]", "me/zoo.scenarios.yaml")
    write("dog,Hund\ncat,pictures/cat.svg\n", "me/words.csv")
    for picture in ("far/owl", "shelf/fish/cod", "me/pictures/cat", "me/yak", "me/unused"):
        write(f"<svg>{Path(picture).name}</svg>", f"{picture}.svg")
    text = f"""
        # yaml-language-server: $schema={here}/schema.json
        extends: &parent {here}/far/b.yaml  # a comment stays
        requires: {{sets: {{deer: ">=2"}}}}
        tiles:
          - fish
          - pairs: words.csv
          - {{name: Yak, copies: 2, picture: {here}/me/yak.svg}}
    """
    before = faces(write(text, "me/zoo.yaml"))

    assert cli("pack me/zoo.yaml -o out.zip").stderr == ""

    files = files_of("out.zip")
    assert {name.removeprefix("zoo/") for name in files} == {
        *("zoo.yaml", "zoo.scenarios.yaml", "words.csv", "pictures/cat.svg", "yak.svg"),
        *("sets/2-b/b.yaml", "sets/2-b/owl.svg", "sets/3-fish/fish.yaml", "sets/3-fish/cod.svg"),
        *("sets/1-bugs/bugs.yaml", "sets/4-deer/deer.yaml", "facedown-pack.json"),
    }
    assert not any(str(tmp_path).encode() in content for content in files.values())
    assert b"# a comment stays" in files["zoo/zoo.yaml"]
    for folder in ("far", "shelf", "me", mods):
        shutil.rmtree(folder)
    assert faces("out.zip") == before
    assert cli("install out.zip").exit_code == 0 and faces("zoo") == before
    assert cli("pack zoo").exit_code == 0 and files_of("zoo.zip") == files


@pytest.mark.slow
def test_borrowed_abilities_and_a_parent_named_like_a_shipped_set_go_along(write):
    shutil.copytree(Library().find("tidewater").path.parent, "sea")
    write("extends: plains-walker\ndescription: Mine", "plains-walker.yaml")
    Path("sea/tidewater.yaml").rename("sea/coast.yaml")
    coast = Library().find("sea/coast.yaml")
    slot = next(iter(coast.document["abilities"]))
    write(f"extends: plains-walker\nabilities: {{{slot}: {coast.id}/{slot}}}", "mod.yaml")
    files = files_of(io.BytesIO(pack(Library(), "mod.yaml").data))
    assert f"'sets/2-{coast.id}/{coast.id}.yaml/{slot}'".encode() in files["mod/mod.yaml"]
    assert b"Mine" in files["mod/sets/1-plains-walker/plains-walker.yaml"]


@pytest.mark.slow
def test_commands_take_a_pack_and_leave_it_alone(cli, packed, mods):
    zoo = packed()
    shutil.rmtree("zoo-source")
    for command in ("check --time-limit 0.01", "rules", "play --seats bot:random,bot:random"):
        assert cli(command, zoo).exit_code == 0
    assert cli("mix", zoo, "-o mixed.yaml").exit_code == 0
    assert "extends: zoo.zip" in Path("mixed.yaml").read_text() and "Lion" in faces("mixed.yaml")
    for overwriting in ("print zoo.zip", "mix zoo.zip", "pack zoo.zip", "pack mixed.yaml"):
        assert cli(overwriting, "-o zoo.zip --force").exit_code == 2
    assert not mods.exists()


def test_a_fault_is_located_inside_its_pack(cli, zipped):
    zipped(("g/g.yaml", "extends: classic-memory\ntils: []"))
    for command in ("check", "play", "install"):
        refused = cli(command, "game.zip")
        assert refused.exit_code == 1
        assert refused.stderr.startswith(f"{Path('game.zip/g/g.yaml')}:2:1: ")
    assert "    tils: []" in cli("check game.zip").stderr


@pytest.mark.parametrize(
    ("tiles", "flags", "status", "message"),
    [
        ("[{name: A, copies: 2, picture: gone.svg}]", "", 1, "mod.yaml:2:"),
        ("[{name: A, copies: 4, picture: aux.svg}]", "", 1, "on Windows"),
        (TWO, "-o mod.yaml --force", 2, "ends in .zip"),
        (TWO, "-o taken.zip", 2, "exists"),
    ],
)
def test_a_refusal_writes_nothing(cli, write, tree, tiles, flags, status, message):
    write(f"extends: classic-memory\ntiles: {tiles}"), write("<svg/>", "aux.svg")
    write("mine", "taken.zip")
    before = tree()
    refused = cli("pack mod.yaml", flags)
    assert (refused.exit_code, tree()) == (status, before) and message in refused.stderr


class Yodel(Step):
    """Does nothing."""

    word = "yodel"

    def run(self, state):
        pass

    def describe(self):
        return "yodel"


class Alpine:
    __version__ = "1.2"

    @hookimpl
    def facedown_steps(self):
        return [Yodel]


@pytest.mark.parametrize(
    "text",
    [
        "extends: classic-memory\nturn: {add: [yodel]}",
        "abilities: {sun: {name: Song, text: Sing., do: [yodel]}}",
    ],
)
def test_plugins_that_are_lacking_are_named(write, mods, text):
    data = pack(Library({"alpine": Alpine()}), write(text)).data
    manifest = json.loads(files_of(io.BytesIO(data))["mod/facedown-pack.json"])
    assert manifest["plugins"] == {"alpine": "1.2"}
    with pytest.raises(ModError, match=r"plugin 'alpine' \(1.2\), which is not installed"):
        install(Library(), data, Path("mod.zip"))
    assert not mods.exists()


@pytest.mark.parametrize("suffix", ["JPG", "png", "webp"])
def test_a_photo_loses_the_place_where_it_was_taken_and_stays_upright(write, suffix):
    photo, exif = Image.new("RGB", (40, 20), "red"), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    photo.save(f"away.{suffix}", exif=exif)
    photo.save("edited.jpg", xmp=b'<x exif:GPSLatitude="52,31N"/>')
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (52.0, 31.0, 0.0)}
    photo.save(f"home.{suffix}", exif=exif)
    pairs = f"[home.{suffix}, away.{suffix}, edited.jpg]"
    write(f"extends: classic-memory\nplayers: {{max: 1}}\ntiles: [pairs: {pairs}]")
    packed = pack(Library(), "mod.yaml")
    files = files_of(io.BytesIO(packed.data))
    with Image.open(io.BytesIO(files[f"mod/home.{suffix}"])) as copy:
        assert (copy.size, dict(copy.getexif())) == ((20, 40), {})
    assert b"GPS" not in files["mod/edited.jpg"]
