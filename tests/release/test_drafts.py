"""What the maker of release 2 left in the data folder opens whole."""

import shutil
from pathlib import Path

import pytest
from PIL import Image

import facedown
from facedown.authoring.maker.project import Conflict, Project, drafts
from facedown.loading.library import Library
from tests.support import data_folder, mods_folder

SAVED, CHANGED, UNFINISHED = "1" * 16, "2" * 16, "3" * 16


@pytest.fixture(autouse=True)
def old_home(own_folders):
    shutil.copytree(Path(__file__).parent / "v2/home", data_folder(), dirs_exist_ok=True)


def words(design):
    return [[face.text for face in pair] for pair in design.pairs]


def test_only_unsaved_work_is_still_a_draft():
    assert {each.design.title for each in drafts()} == {"Changed", "Unfinished"}


def test_a_saved_game_keeps_its_whole_photo_and_its_crop_in_its_own_folder():
    Project(SAVED)
    shutil.rmtree(data_folder() / "maker")
    project = Project.of_mod(mods_folder() / "saved/saved.yaml")
    assert words(project.design) == [["Sea", "Meer"], ["2 + 5", "7"], ["3 + 4", "7"]]
    sea = project.design.pairs[0][0]
    assert (sea.crop, sea.caption) == ((0.5, 0, 1, 1), False)
    Path("whole.jpg").write_bytes(project.album.whole(sea).data)
    assert Image.open("whole.jpg").size == (80, 40)


def test_unsaved_changes_can_still_be_saved_in_their_game():
    Project(CHANGED).store(Library())
    assert [tile.name for tile in facedown.load("changed").rules.kit.tiles] == ["a", "b", "c", "C"]


def test_edits_by_hand_are_still_asked_about():
    with (mods_folder() / "changed/changed.yaml").open("a") as file:
        file.write("  - {name: mine, copies: 2}\n")
    with pytest.raises(Conflict):
        Project(CHANGED).store(Library())


def test_an_unfinished_draft_has_its_photo_its_blank_and_the_file_that_it_waits_for():
    project = Project(UNFINISHED)
    assert words(project.design) == [["Flag"], ["lion", "Löwe"], [""]]
    assert project.album.picture(project.design.pairs[0][0]).suffix == ".jpg"
    assert [fault[:26] for fault in project.design.faults()] == [
        "Pair 2 waits for lion.jpg.",
        "Pair 3 has a blank tile. W",
    ]
