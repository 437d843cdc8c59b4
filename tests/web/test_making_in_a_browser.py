import io
import json
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

import facedown
from facedown.loading.merging.catalog import mod_files
from tests.support import mods_folder, recording
from tests.web.tables import bounds_of

PHONE = {"width": 360, "height": 740, "has_touch": True, "is_mobile": True}
RED, BLUE = 0, 2


@pytest.fixture
def maker(server, device):
    """Opens the maker from the lobby of a new server."""

    def open_maker(**more):
        page = device(server().lobby, **more)
        page.get_by_role("link", name="Make a game").click()
        page.locator(".intake").wait_for()
        return page

    return open_maker


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def photo(name, left="red"):
    """Twice as wide as high, and blue on the right."""
    image, data = Image.new("RGB", (200, 100), left), io.BytesIO()
    image.paste("blue", (100, 0, 200, 100))
    image.save(data, "PNG")
    return file(name, data.getvalue())


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def type_pairs(page, text, total):
    page.locator("textarea").fill(text)
    press(page, "Add these pairs")
    page.locator(".list-dialog > .buttons .primary").first.click()
    page.locator(".pair").nth(total - 1).wait_for()


def save(page):
    press(page, "Save")
    page.get_by_text("Saved in the lobby").wait_for()


def names(page):
    return [each.input_value() for each in page.locator(".pair input:visible").all()]


def crop(page, gesture):
    """The colour that then fills the first tile of the saved game."""
    page.locator(".change").first.click()
    page.locator(".stage img[style]").wait_for()
    gesture(page.locator(".stage"))
    press(page, "Done")
    page.get_by_text("Your changes are kept").wait_for()
    save(page)
    picture = Image.open(facedown.load("my-game").rules.kit.tiles[0].look.picture)
    corners = [picture.getpixel((x, 5)) for x in (5, picture.width - 5)]
    return {corner.index(max(corner)) for corner in corners}


def test_a_game_is_made_played_changed_and_deleted_on_a_phone(maker):
    page = maker(**PHONE)
    files = [photo("Lion.png"), file("junk.jpg", b"no"), photo("IMG_0001.png", "green")]
    page.locator("[name=photos]").set_input_files(files)
    page.locator(".pair").nth(1).wait_for()
    assert "Left out junk.jpg" in page.locator(".notes").inner_text()
    type_pairs(page, "<img src=x>\ta: [b\nOwl = Eule", 4)
    page.get_by_label("Pair 2, name").fill("Frog")
    press(page, "Remove pair 4")
    press(page, "Pair the photos with their names")
    page.locator("[name=title]").fill("<b>Zoo")
    scroll_bar = page.evaluate("innerWidth - document.documentElement.clientWidth")  # in Firefox
    assert page.evaluate("document.documentElement.scrollWidth") + scroll_bar == PHONE["width"]

    press(page, "▶ Play")
    expect(page.locator("[data-move]")).to_have_count(6)

    page.go_back()
    page.get_by_role("link", name="Edit").click()
    page.locator(".pair").first.wait_for()
    assert names(page) == ["Lion", "Lion", "Frog", "Frog", "<img src=x>", "a: [b"]
    press(page, "Delete")
    page.locator("dialog").get_by_text("Delete it", exact=True).click()
    page.locator(".entrance").wait_for()
    assert not mod_files(mods_folder())


@pytest.mark.chromium("event for a script's download")
def test_a_game_is_shared_with_its_photos(maker):
    page = maker(**PHONE)
    page.locator("[name=photos]").set_input_files([photo("a.png"), photo("b.png", "green")])
    page.locator(".pair").nth(1).wait_for()
    page.locator("[name=title]").fill("<b>Zoo")
    with page.expect_download() as download:
        press(page, "Share")
        press(page, "A pack")
    assert sum(".png" in name for name in zipfile.ZipFile(download.value.path()).namelist()) == 2


@pytest.mark.chromium("pinch")
def test_a_photo_is_cropped_by_mouse_keys_and_touch(maker):
    page = maker(has_touch=True)
    page.locator("[name=photos]").set_input_files([photo("a.png"), photo("b.png", "green")])
    page.locator(".pair").nth(1).wait_for()
    save(page)

    def drag(stage):
        box = bounds_of(stage)
        page.get_by_role("slider").fill("2")
        stage.hover()
        page.mouse.down()
        page.mouse.move(box["x"] + box["width"], box["y"] + 50)
        page.mouse.up()

    def type_keys(stage):
        for key in ["+", *["ArrowRight"] * 25]:
            stage.press(key)

    def pinch_at_the_left(stage):
        box, screen = bounds_of(stage), page.context.new_cdp_session(page)
        pinch = [("touchStart", 10, 30), ("touchMove", 10, 50), ("touchEnd",)]
        for kind, *places in [*pinch, ("touchStart", 10), ("touchMove", 900), ("touchEnd",)]:
            points = [
                {"x": box["x"] + x, "y": box["y"] + 99, "id": n} for n, x in enumerate(places)
            ]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    assert crop(page, drag) == {RED}
    assert crop(page, type_keys) == {BLUE}
    assert crop(page, pinch_at_the_left) == {RED}
    assert crop(page, lambda _: page.get_by_role("slider").fill("1")) == {RED, BLUE}


def test_the_croppers_done_is_in_view_on_a_phone(maker):
    page = maker(**PHONE)
    page.locator("[name=photos]").set_input_files([photo("a.png"), photo("b.png", "green")])
    press(page, "Pair the photos with their names")
    page.locator(".change").first.click()
    page.locator(".stage img[style]").wait_for()
    expect(page.get_by_role("button", name="Done")).to_be_in_viewport(ratio=1)


def test_a_first_row_that_could_be_a_heading_is_asked_about(maker):
    page = maker()
    page.locator("textarea").fill("Obst\tFarbe\nFeige\tlila\nKiwi\tgrün")
    press(page, "Add these pairs")
    press(page, "A heading: add the rest")
    expect(page.locator(".pair")).to_have_count(2)
    assert names(page) == ["Feige", "lila", "Kiwi", "grün"]


def test_save_does_not_pass_over_lines_in_the_box(maker):
    page = maker()
    page.locator("textarea").fill("1+1 = 2\nOwl\n2+2 = 4")
    press(page, "Save")
    press(page, "Add 2 pairs, and leave 1")
    expect(page.locator("#notice")).to_contain_text("still in the box")
    assert page.locator("textarea").input_value() == "Owl" and not mod_files(mods_folder())
    press(page, "Save")
    press(page, "Add 1 pair")
    page.get_by_text("Saved in the lobby").wait_for()
    assert facedown.load("my-game").rules.kit.deal.size == 6


FIVE_COLUMNS = """\
Nr;Expression;Reading;Meaning;Audio
1;猫;ねこ;cat;[sound:neko.wav]
2;犬;いぬ;dog;inu.wav
"""


@pytest.mark.chromium("event for a script's download")
def test_five_columns_with_sounds_are_played_printed_and_shared(maker):
    page = maker(**PHONE)
    files = [file("neko.wav", recording(800)), file("inu.wav", recording(900))]
    page.locator("[name=sheets]").set_input_files(
        [*files, file("w.csv", FIVE_COLUMNS.encode("cp932"))]
    )
    page.get_by_role("combobox", name="Second tile", exact=True).select_option("4")
    expect(page.locator("th[data-chosen]")).to_have_text(["Expression", "Meaning", "Audio"])
    page.locator("dialog").get_by_label("Language of the first tile").select_option("ja")
    press(page, "Add 2 pairs")
    expect(page.locator(".pair .warning")).to_have_text(["", ""])
    expect(page.locator(".sending")).to_be_hidden()
    with page.expect_download() as download:
        press(page, "Share")
        press(page, "A pack")
    download.value.save_as("friend.zip")
    tiles = facedown.load("friend.zip").rules.kit.tiles
    assert [(tile.name, tile.look.language) for tile in tiles[::2]] == [("猫", "ja"), ("犬", "ja")]
    assert [Path(tile.look.sound).read_bytes() for tile in tiles[::2]] == [
        f["buffer"] for f in files
    ]
    press(page, "Print")
    press(page, "Make the sheets")
    with page.expect_popup() as sheets:
        page.get_by_role("link", name="Open to print").press("Enter")
    expect(sheets.value.locator("[lang=ja]").first).to_contain_text("猫")
    page.keyboard.press("Escape")
    press(page, "▶ Play")
    expect(page.locator("[data-move]")).to_have_count(4)


def test_two_files_of_one_name_are_not_taken_for_each_other(maker):
    page = maker()
    files = [
        file("w.csv", b"Word,Sound\nHund,de/dog.wav\nperro,es/dog.wav"),
        file("dog.wav", recording()),
    ]
    page.locator("[name=sheets]").set_input_files(files)
    press(page, "Add 2 pairs")
    expect(page.locator(".notes")).to_contain_text("several folders have a file of this name")
    expect(page.locator(".pair .warning")).to_contain_text(["de/dog.wav", "es/dog.wav"])


@pytest.mark.chromium("microphone")
def test_a_sound_is_recorded_for_a_tile(maker):
    page = maker()
    page.evaluate("""() => {
      navigator.mediaDevices.getUserMedia = async () => {
        const context = new AudioContext();
        const tone = context.createOscillator();
        const microphone = context.createMediaStreamDestination();
        tone.connect(microphone);
        tone.start();
        return microphone.stream;
      };
    }""")
    type_pairs(page, "cow\nhen", 2)
    page.locator(".change").first.click()
    page.get_by_role("button", name="● Record").last.click()
    page.wait_for_timeout(500)  # the length of the recording
    press(page, "■ Stop")
    page.wait_for_function("() => document.querySelector('dialog audio')?.readyState > 0")
    press(page, "Done")
    save(page)
    cow, moo, _ = facedown.load("my-game").rules.kit.tiles
    assert moo.art == cow.art and moo.look.unlabelled and Path(moo.look.sound).stat().st_size > 500


def test_nothing_is_lost_to_a_dead_connection_and_a_reload(maker):
    page = maker()
    page.locator("[name=sheets]").set_input_files(file("a.csv", b"lion.png,lion\ndog,Hund\n"))
    press(page, "Add 2 pairs")
    page.get_by_text("Add lion.png").wait_for()
    page.route("**/api/**", lambda route: route.abort())
    page.get_by_label("Pair 2, tile 2").fill("chien")
    page.locator("textarea").fill("half a li")
    page.locator("[name=photos]").set_input_files(photo("Lion.PNG"))
    page.get_by_text("No answer").wait_for()
    page.reload()
    page.locator(".lost").wait_for()
    page.unroute("**/api/**")
    page.reload()
    page.get_by_text("Crop…").wait_for()
    assert names(page) == ["lion", "lion", "dog", "chien"]
    assert page.locator("textarea").input_value() == "half a li"


def test_edits_by_hand_and_in_another_window_are_asked_about(maker):
    page = maker()
    type_pairs(page, "a\nb", 2)
    save(page)
    mod = mods_folder() / "my-game/my-game.yaml"
    (record,) = mods_folder().parent.glob("maker/*/project.json")
    record.write_text(json.dumps({**json.loads(record.read_text()), "revision": 99, "writer": "x"}))
    page.get_by_label("Pair 1, name").fill("c")
    press(page, "Keep what is here")
    page.get_by_text("Your changes are kept").wait_for()
    mod.write_text(mod.read_text() + "# mine\n")
    press(page, "Save")
    press(page, "Save as a new game")
    page.get_by_text("Saved in the lobby").wait_for()
    assert mod.read_text().endswith("# mine\n")
    assert facedown.load("my-game-2").rules.kit.tiles[0].name == "c"
