from pathlib import Path

from PIL import Image

import facedown

ORIENTATION, CAMERA = 0x0112, 0x010F


def test_photos_become_upright_whole_small_and_bare_pairs(cli):
    Path("photos").mkdir()
    sideways = Image.new("RGB", (2000, 1500), "blue")
    sideways.paste("red", (0, 0, 1000, 1500))  # its top, once it is turned upright
    exif = Image.Exif()
    exif.update({ORIENTATION: 6, CAMERA: "Private camera"})
    sideways.save("photos/Gran: No.1.JPG", "JPEG", exif=exif, comment="Private note")
    Image.new("RGBA", (50, 80)).save("photos/no.png")
    Path("photos/new.heic").write_bytes(b"\0\0\0\x18ftypheic")

    made = cli("new ruleset family --pictures photos")

    assert made.exit_code == 0 and "Left out new.heic" in made.stdout
    kit = facedown.load("family/family.yaml").rules.kit
    assert [tile.name for tile in kit.tiles] == ["Gran: No.1", "no"] and kit.deal.size == 4
    picture = Path(kit.tiles[0].look.picture)
    with Image.open(picture) as copy:
        assert copy.size == (600, 800)
        assert copy.getpixel((590, 10))[0] > 200 and copy.getpixel((10, 790))[2] > 200
    assert b"Private" not in picture.read_bytes()


def test_too_few_photos_write_nothing(cli):
    Path("photos").mkdir()
    assert "needs 2 to" in cli("new ruleset family --pictures photos").stderr
    assert not Path("family").exists()


def test_in_a_mix_of_two_games_only_the_same_photo_pairs(cli):
    photos = {"one/a.png": "red", "one/a.bmp": "blue", "two/a.png": "green", "two/b.png": "red"}
    for path, colour in photos.items():
        Path(path).parent.mkdir(exist_ok=True)
        Image.new("RGB", (9, 9), colour).save(path)
    cli("new ruleset first --pictures one"), cli("new ruleset second --pictures two")
    assert 'name: "a 2"' in Path("first/first.yaml").read_text()
    kit = facedown.load(
        "classic-memory", tiles=["first/first.yaml", "second/second.yaml"]
    ).rules.kit
    arts = {tile.name: tile.art for tile in kit.tiles}
    assert [*arts] == ["a", "a 2", "a 3", "b"]
    assert arts["a 2"] == arts["b"] and len(set(arts.values())) == 3


def test_a_cameras_name_is_no_caption(cli):
    Path("photos").mkdir()
    for name, colour in (("IMG_2041.png", "red"), ("Oma.png", "blue")):
        Image.new("RGB", (9, 9), colour).save(f"photos/{name}")
    cli("new ruleset family --pictures photos")
    tiles = facedown.load("family/family.yaml").rules.kit.tiles
    assert [(tile.name, tile.look.unlabelled) for tile in tiles] == [
        ("Photo", True),
        ("Oma", False),
    ]
