import io
import os
import shutil

import pytest
from PIL import Image

from facedown.authoring.maker.project import (
    ChangedElsewhere,
    EditedByHand,
    Project,
    folder_of,
    projects,
    sweep_projects,
)
from facedown.engine.errors import SetupError
from facedown.loading.library import Library
from facedown.loading.merging.catalog import mods_folder

TOKEN = "0123456789abcdef"


def draft(*pairs, title="Zoo", game="classic-memory"):
    def faces(pair):
        return [f if isinstance(f, dict) else {"text": f} for f in pair]

    return {"title": title, "game": game, "pairs": [{"faces": faces(pair)} for pair in pairs]}


def stored(*pairs, **more):
    project = Project(TOKEN)
    project.edit(draft(*pairs, **more), project.revision, "page")
    project.store(Library())
    return Project(TOKEN)


def tiles_of(project):
    return Library().load(project.mod.id).rules.kit.tiles


def red_and_blue():
    photo, data = Image.new("RGB", (80, 40), "red"), io.BytesIO()
    photo.paste("blue", (40, 0, 80, 40))
    photo.save(data, "PNG")
    return Project(TOKEN).album.add(data.getvalue())


def edit_by_hand(project):
    with project.mod.path.open("a") as file:
        file.write("# mine\n")


def test_any_text_stays_text_and_only_partners_match():
    names = ["<b>&amp;", "a: [b", "- null", "Null", "#x", "*y", "$pairs", "2-2", "2/2", "A", "a"]
    names += ["007", "back", "cat.jpg", "x.csv", "'\"", "كلب", "👩‍👧", "!!python/object:x", "..."]
    project = stored(*([name] for name in names), title="../<i>: {x")
    assert [tile.name for tile in tiles_of(project)] == names
    assert len({tile.art for tile in tiles_of(project)}) == len(names)
    assert Library().load(project.mod.id).name == "../<i>: {x"
    assert project.mod.path == mods_folder() / "i-x" / "i-x.yaml"


@pytest.mark.slow
def test_the_mod_passes_check(cli):
    stored(["dog", "Hund"], [{"photo": red_and_blue(), "text": "Flag", "caption": False}, "Flag"])
    assert cli("check zoo --strict").exit_code == 0


def test_pairs_that_share_a_face_all_match():
    project = stored(["2 + 5", "7"], ["1 + 1", "2"], ["3 + 4", "7"])
    arts = {tile.name: tile.art for tile in tiles_of(project)}
    assert arts["2 + 5"] == arts["3 + 4"] == arts["7"] != arts["2"]


def test_a_name_that_the_game_has_for_a_piece_is_still_a_tile():
    project = stored(["Crow"], ["Basket"], ["Apple"], ["Fig"], game="orchard-memo")
    assert [tile.art for tile in tiles_of(project)] == ["crow-2", "basket-2", "apple-2", "fig"]


def test_a_crop_can_be_changed_again_and_the_mod_holds_only_what_it_shows():
    photo = red_and_blue()
    for crop, channel in (([0, 0, 0.5, 1], 0), ([0.5, 0, 1, 1], 2)):
        project = stored([{"photo": photo, "crop": crop}], ["Owl"])
        (picture,) = project.mod.path.parent.glob("pictures/*")
        assert Image.open(picture).getpixel((20, 20))[channel] > 240
        assert tiles_of(project)[0].look.unlabelled


@pytest.mark.parametrize(
    ("title", "name"),
    [("Classic memory", "classic-memory-2"), ("ZOO", "zoo-2"), ("nul", "nul-game"), ("?", "game")],
)
@pytest.mark.slow
def test_a_new_game_takes_no_name_that_is_in_use(title, name):
    mods_folder().mkdir(parents=True)
    (mods_folder() / "zoo.yaml").write_text("not: [valid")
    assert stored(["a"], ["b"], title=title).mod.id == name


def test_a_mod_that_was_edited_by_hand_is_replaced_only_when_asked():
    edit_by_hand(project := stored(["a"], ["b"]))
    original = project.mod.path
    for change in (project.store, project.delete):
        with pytest.raises(EditedByHand):
            change(Library())
    project.store(Library(), as_copy=True)
    assert (project.mod.id, "# mine" in original.read_text()) == ("zoo-2", True)
    edit_by_hand(project)
    project.store(Library(), overwrite=True)
    assert "# mine" not in project.mod.path.read_text()


def test_deleting_leaves_only_files_that_somebody_else_put_there():
    project = stored([{"photo": red_and_blue()}], ["b"])
    notes = project.mod.path.with_name("notes.txt")
    notes.touch()
    project.delete(Library())
    assert [*notes.parent.iterdir()] == [notes]
    assert not folder_of(TOKEN).exists()


def test_a_game_that_another_mod_builds_on_is_not_deleted():
    project = stored(["a"], ["b"])
    (mods_folder() / "child.yaml").write_text("extends: zoo")
    with pytest.raises(SetupError, match="child"):
        project.delete(Library())


def test_a_game_whose_mod_was_removed_is_a_draft_again():
    shutil.rmtree(stored(["a"], ["b"]).mod.path.parent)
    assert [(each.design.title, each.mod) for each in projects()] == [("Zoo", None)]


def test_changes_are_kept_apart_from_the_mod_and_can_be_dropped():
    project = stored(["a"], ["b"])
    project.edit(draft(["a"], [""]), project.revision, "page")
    with pytest.raises(SetupError, match="Pair 2 has a blank tile"):
        project.store(Library())
    assert (Project(TOKEN).is_stored, len(tiles_of(project))) == (False, 2)
    project.revert()
    assert Project(TOKEN).is_stored


def test_a_page_may_repeat_itself_but_not_overwrite_another():
    project = Project(TOKEN)
    project.edit(draft(["a"]), 0, "phone")
    project.edit(draft(["a"], ["b"]), 0, "phone")
    with pytest.raises(ChangedElsewhere):
        project.edit(draft(), 1, "laptop")
    assert len(Project(TOKEN).design.pairs) == 2


def test_photos_that_never_became_a_game_go_after_a_while():
    red_and_blue()
    sweep_projects()
    os.utime(folder_of(TOKEN), (0, 0))
    sweep_projects()
    assert not folder_of(TOKEN).exists()
