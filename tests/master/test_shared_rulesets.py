import pytest
from PIL import Image

from facedown.loading.library import Library
from facedown.master.shared_rulesets import SharedRulesets

MOD = """\
format: 1
id: zoo
extends: classic-memory
tiles:
  - {name: Lion, picture: lion.png, copies: 2}
  - pairs: [[cat, Katze]]
"""


@pytest.fixture
def load(tmp_path):
    (tmp_path / "zoo.yaml").write_text(MOD)
    Image.new("RGB", (8, 8), "red").save(tmp_path / "lion.png")
    library, rulesets = Library(), SharedRulesets()
    return lambda: rulesets.share(library.afresh().load(tmp_path / "zoo.yaml"))


def test_tables_with_the_same_rules_share_them(load):
    assert load() is load()


@pytest.mark.parametrize("text", [MOD.replace("Katze", "chat"), f"# one line down\n{MOD}"])
def test_an_edited_mod_is_not_shared(load, tmp_path, text):
    before = load()
    (tmp_path / "zoo.yaml").write_text(text)
    assert load() is not before


def test_a_mod_with_a_changed_picture_is_not_shared(load, tmp_path):
    before = load()
    Image.new("RGB", (80, 80), "blue").save(tmp_path / "lion.png")
    assert load() is not before
