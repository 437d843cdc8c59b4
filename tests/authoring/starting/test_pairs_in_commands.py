"""What `check` and `new --pairs` say about a sheet."""

import os
from pathlib import Path

from PIL import Image

import facedown
from tests.support import picture

SUMS = "2+5,7\n1+1,2\n3+4,7\n"
SOLO = "extends: classic-memory\nplayers: {max: 1}\n"


def test_check_shows_a_first_row_that_could_be_a_header(cli, write):
    write("Obst,Farbe\nFeige,lila", "words.csv")
    result = cli("check", write(SOLO + "tiles: [pairs: words.csv]"))
    assert result.stdout.startswith("words.csv:1:1: The row 'Obst' | 'Farbe' is taken as a pair.")


def test_check_is_silent_once_header_settles_it(cli, write):
    write("Englisch,Deutsch\ndog,Hund\ncat,Katze", "words.csv")
    result = cli("check --strict", write(SOLO + "tiles: [{pairs: words.csv, header: true}]"))
    assert result.exit_code == 0 and "words.csv" not in result.output


def test_new_takes_the_sheet_and_its_pictures_along(cli, write):
    write(picture("red"), "class/Photos/Lion.JPG")
    write("Bild;Wort\nphotos/lion.jpg;Löwe\ncat;Katze".encode("cp1252"), "class/week#1.csv")
    assert "Made 2 pairs" in cli("new ruleset zoo --header --pairs class/week#1.csv").output
    os.rename("class", "gone")
    tiles = facedown.load("zoo/zoo.yaml").rules.kit.tiles
    assert [tile.name for tile in tiles] == ["lion", "Löwe", "cat", "Katze"]
    assert Path(tiles[0].look.picture).read_bytes() == picture("red")


def test_new_scales_down_a_photo_that_is_past_the_limit(cli, write):
    Image.new("RGB", (90, 60), "red").save("fox.jpg")
    with open("fox.jpg", "ab") as photo:
        photo.write(bytes(6_000_000))
    assert cli("new ruleset zoo --pairs", write("fox.jpg,fox", "words.csv")).exit_code == 0
    with Image.open(facedown.load("zoo/zoo.yaml").rules.kit.tiles[0].look.picture) as picture:
        assert picture.size == (90, 60)


def test_new_writes_nothing_for_a_faulty_sheet(cli, write):
    result = cli("new ruleset zoo --pairs", write(f"dog,Hund\nant.png,{'x' * 81}", "words.csv"))
    assert result.exit_code == 1 and not Path("zoo").exists()
    assert "words.csv:2:1: There is no picture 'ant.png'." in result.stderr
    assert "words.csv:2:2: A tile's name has at most 80 characters." in result.stderr


def test_new_deals_some_of_a_list_that_no_grid_holds(cli, write):
    cli("new ruleset long --pairs", write("\n".join(map(str, range(400))), "numbers.txt"))
    deal = facedown.load("long/long.yaml").rules.kit.deal
    assert (deal.size, len(deal.deck)) == (48, 800)


def test_a_sheet_or_a_new_folder_in_place_of_a_mod_is_told_the_way(cli, write):
    assert "new ruleset NAME --pairs" in cli("play", write(SUMS, "sums.csv")).stderr
    cli("new ruleset sums --pairs sums.csv")
    assert f"Name the mod in it: {Path('sums/sums.yaml')}" in cli("play sums").stderr
