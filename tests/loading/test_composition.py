from pathlib import Path

import pytest

import facedown
from facedown.loading.library import Library
from facedown.loading.portable import resolved_data, to_yaml
from tests.support import SHIPPED, arranged, finished, ruleset


def data(rules):
    return resolved_data(rules, lambda picture: None)


def step_ids(rules):
    return [step.get("id") for step in data(rules)["turn"]]


def test_the_smallest_option_mod(load):
    rules = load("extends: plains-walker\nname: Short hike\noptions:\n  pairs_to_win: 2\n")
    assert (rules.id, rules.name, rules.options["pairs_to_win"]) == ("mod", "Short hike", 2)


def test_the_smallest_tile_mod(load):
    rules = load("""
        extends: classic-memory
        name: Our zoo
        tiles:
          - {name: Lion, copies: 2}
          - {name: Zebra, copies: 2}
          - {name: Red panda, copies: 2}
    """)
    area = finished(rules.new_game(1, 1)).view(0)["sides"][0]["area"]
    assert {held["tile"]["art"] for held in area} == {"lion", "zebra", "red-panda"}


def test_tiles_are_patched_by_art(load):
    rules = load("""
        extends: orchard-memo
        tiles:
          remove: Plum
          change: {pear: {name: Quince}}
          replace: {cherry: {name: Fig, copies: 4}}
          add: {name: Lime, copies: 4}
    """)
    tiles = [(tile.art, tile.name) for tile in rules.rules.kit.tiles]
    assert tiles == [("apple", "Apple"), ("pear", "Quince"), ("fig", "Fig"), ("lime", "Lime")]


def test_steps_are_inserted_replaced_changed_and_removed(load):
    rules = load("""
        extends: plains-walker
        turn:
          remove: match
          replace: {draw: {draw: {face: down}}}
          change: {flip: {flip: {count: 3}}}
          add:
            - {id: first, before: flip, set: {spent: a1}}
            - {id: then, after: take, say: taken}
    """)
    assert step_ids(rules) == [
        "first",
        "flip",
        "take",
        "then",
        "keep",
        "draw",
        "hiker",
        "turn-down",
    ]
    assert data(rules)["turn"][1]["flip"] == {"count": 3, "as": "flipped"}


def test_abilities_and_endings_are_changed_and_removed(load):
    rules = load("""
        extends: plains-walker
        abilities: {remove: water, sun: {per_turn: 2}, forest: {from: tidewater, per_turn: 1}}
        end: {remove: pairs}
    """).rules
    limits = {ability.name: ability.per_turn for ability in rules.abilities.values()}
    assert limits == {"Sun": 2, "Mangrove": 1, "Mountain": None}
    assert [ending.id for ending in rules.endings] == ["stacks"]


def test_parents_that_change_different_things_combine(write, load):
    write("{extends: plains-walker, options: {rows: 4}, turn: {add: {id: a, say: a}}}", "tall.yaml")
    write(
        "{extends: plains-walker, options: {columns: 5}, turn: {add: {id: b, say: b}}}", "wide.yml"
    )
    rules = load("extends: [tall, wide]")
    assert (rules.options["rows"], rules.options["columns"], step_ids(rules)[-2:]) == (
        4,
        5,
        ["a", "b"],
    )


def test_parents_that_disagree_are_both_named_unless_the_child_decides(write, load):
    write("{extends: plains-walker, options: {rows: 4}}", "a.yaml")
    write("{extends: plains-walker, options: {rows: 5}}", "b.yaml")
    with pytest.raises(
        facedown.ModError, match=r"mod.yaml:1:1: .*options.rows.*a.yaml:1.*b.yaml:1"
    ):
        load("extends: [a, b]")
    assert load("{extends: [a, b], options: {rows: 2}}").options["rows"] == 2


def test_where_mods_are_found(write, tmp_path, monkeypatch):
    monkeypatch.setenv("FACEDOWN_PATH", str(tmp_path / "work" / "searched"))
    write("{extends: classic-memory, name: Data}", "../home/mods/both.yaml")
    write("{extends: classic-memory, id: Other Name}", "../home/mods/set/file.yaml")
    write("{extends: classic-memory, name: Searched}", "searched/both.yaml")
    write("not: [valid", "searched/broken.yaml")
    write("{extends: classic-memory, options: {pairs: 2}}", "far/both.yaml")
    assert facedown.load("BOTH").name == "Searched"
    assert facedown.load("other-name").id == "other-name"
    assert facedown.load(write("extends: both", "far/child.yaml")).options["pairs"] == 2
    listings, faults = Library().listings()
    assert len(listings) == len(SHIPPED) + 3 and faults[0].place.file.endswith("broken.yaml")


@pytest.mark.parametrize(
    ("requires", "problem"),
    [
        ("{sets: {tidewater: '>=2'}}", "in version >=2, but it is 1.0"),
        ("{sets: {tidewatter: any}}", "Did you mean 'tidewater'"),
        ("{plugins: {absent: any}}", "'absent' is not installed"),
        ("{plugins: {builtin: soon}}", "is not a version"),
    ],
)
def test_requirements(load, requires, problem):
    load(
        "{extends: classic-memory, requires: {sets: {tidewater: 1.0}, plugins: {builtin: '>=0.1'}}}"
    )
    with pytest.raises(facedown.ModError, match=problem):
        load(f"{{extends: classic-memory, requires: {requires}}}")


@pytest.mark.parametrize("name", SHIPPED)
def test_the_printed_result_is_the_same_game(name, write):
    printed = facedown.load(write(to_yaml(data(ruleset(name))).encode()))
    assert (
        finished(printed.new_game(seed=1)).to_json()
        == finished(ruleset(name).new_game(seed=1)).to_json()
    )


def test_park_tiles_in_the_orchard_are_dealt_evenly_and_make_the_die():
    rules = facedown.load("orchard-memo", tiles=["plains-walker"])
    data = rules.new_game(2, 1).to_json()
    types = [data["faces"][face].partition("/")[2] for face in data["cells"]]
    assert sorted(map(types.count, set(types))) == [3, 3, 3, 3, 4]
    assert set(rules.rules.kit.dice["die"]) == {*types, "basket", "crow"}


def test_an_ability_added_to_a_game_without_any_can_be_used_once():
    rules = facedown.load("orchard-memo", abilities={"forest": "plains-walker"})
    game = arranged(rules, ["roll", "use forest", "peek a1", "peek b1", "keep"], rolls=["pear"])
    assert game.view(0)["sides"][0]["abilities"] == {"forest": False}


def test_sets_that_share_an_art_give_more_pairs(write):
    write("tiles: [{name: Apple, copies: 3}]", "more.yaml")
    assert (
        facedown.load("classic-memory", tiles=["orchard-memo", "more.yaml"]).rules.kit.deal.size
        == 18
    )


@pytest.mark.parametrize(
    ("name", "mix", "reason"),
    [
        ("classic-memory", {"abilities": {"mountain": "plains-walker"}}, "step 'hiker'"),
        ("orchard-memo", {"abilities": {"forest": "tidewater"}}, "needs stacks"),
        ("plains-walker", {"abilities": {"snu": "tidewater"}}, "Did you mean 'sun'"),
        ("plains-walker", {"draft": ["orchard-memo"]}, "no abilities"),
        ("grand-tour", {"tiles": ["orchard-memo"]}, "takes 16 of the 16 tiles"),
    ],
)
def test_a_mix_that_cannot_work_is_refused(name, mix, reason):
    with pytest.raises(facedown.SetupError, match=reason):
        facedown.load(name, **mix)


def test_added_steps_keep_their_order_and_a_list_can_replace_a_step(load):
    rules = load("""
        extends: classic-memory
        turn:
          replace: {match: [turn_down, say: missed]}
          add: [{id: one, after: flip, say: one}, {id: two, after: flip, say: two}]
    """)
    assert step_ids(rules) == ["flip", "one", "two", "match"]


def test_change_sets_a_parameter_also_beside_a_bare_value(load):
    rules = load("""
        extends: classic-memory
        routines: {look: [{id: glance, peek: a1}]}
        turn: {change: {flip: {count: 3}}}
    """)
    assert data(rules)["turn"][0]["flip"] == {"count": 3, "as": "flipped"}
    child = "{extends: mod, routines: {look: {change: {glance: {as: seen}}}}, setup: [run: look]}"
    Path("child.yaml").write_text(child)
    game = facedown.load("child.yaml").new_game(1, 1)
    assert game.legal_moves() == ["peek a1"]


def test_an_option_can_be_a_condition_and_one_that_no_rule_uses_cannot_be_set(write):
    write("""
        extends: plains-walker
        options: {open: {default: false}}
        grid: {rows: 4}
        setup: [{if: $open, turn_up: {}}]
    """)
    games = [facedown.load("mod.yaml", {"open": value}).new_game(2, 1) for value in (False, True)]
    assert [game.view(0)["grid"]["c4"]["face_up"] for game in games] == [False, True]
    with pytest.raises(facedown.SetupError, match="No rule of this game uses the option 'rows'"):
        facedown.load("mod.yaml", {"rows": 2})


@pytest.fixture
def album(write):
    """Writes a set with numbered arts, whose pictures hold the given texts."""

    def album(path, **pictures):
        tiles = []
        for number, (name, content) in enumerate(pictures.items(), 1):
            write(content, str(Path(path).with_name(f"{number}.svg")))
            tiles.append(f"{{name: {name}, art: photo-{number}, copies: 2, picture: {number}.svg}}")
        return write(f"extends: classic-memory\ntiles: [{', '.join(tiles)}]", path)

    return album


def faces(rules):
    """For each art, its name, what its picture holds, and how many tiles have it."""
    kit, found = rules.rules.kit, {}
    for tile in (kit.tiles[face] for face in kit.deal.deck):
        found.setdefault(tile.art, [tile.name, Path(tile.look.picture).read_text(), 0])[2] += 1
    return found


@pytest.mark.parametrize(
    "mod",
    [
        "{extends: classic-memory, tiles: [a, b]}",
        "{extends: a, tiles: {add: b}}",
        None,
    ],
)
def test_one_art_with_other_pictures_in_two_sets_is_two_arts(album, load, mod):
    sets = [album("a/a.yaml", Gran="1", Cat="2"), album("b/b.yaml", Gran="3", Puss="2")]
    rules = load(mod) if mod else facedown.load("classic-memory", tiles=sets)
    assert faces(rules) == {
        "photo-1": ["Gran", "1", 2],
        "photo-2": ["Cat", "2", 4],
        "b-photo-1": ["Gran 2", "3", 2],
    }


def test_sets_with_one_id_are_told_apart_too(album):
    sets = [album(f"{year}/family.yaml", Gran=year) for year in "123"]
    assert [*faces(facedown.load("classic-memory", tiles=sets))] == [
        "photo-1",
        "family-photo-1",
        "family-photo-1-2",
    ]


def test_a_mix_of_a_mix_pairs_equal_pictures_and_can_be_patched(album, write, load):
    album("a/a.yaml", Gran="1"), album("b/b.yaml", Dog="2")
    write("{extends: classic-memory, tiles: [a, b]}", "both.yaml")
    assert faces(load("{extends: classic-memory, tiles: [b, both]}")) == {
        "photo-1": ["Dog", "2", 4],
        "a-photo-1": ["Gran", "1", 2],
    }
    assert [*faces(load("{extends: both, tiles: {remove: b-photo-1}}"))] == ["photo-1"]


def test_an_art_is_shared_within_a_set_and_with_a_tile_without_a_picture(album, write, load):
    album("a/a.yaml", Gran="1", Cat="2")
    write(Path("a/a.yaml").read_text().replace("photo-2", "photo-1"), "a/a.yaml")
    mixed = load("{extends: a, tiles: {add: {name: Gran, art: photo-1, copies: 2}}}")
    assert [tile.art for tile in mixed.rules.kit.tiles] == ["photo-1"] * 3


def test_two_photos_with_one_name_read_differently(album, write):
    path = album("a/a.yaml", a="1", other="2")
    write(Path(path).read_text().replace("other", "a"), path)
    assert [name for name, *_ in faces(facedown.load(path)).values()] == ["a", "a 2"]


def test_bare_names_under_tiles_are_told_how_to_list_tiles(load):
    with pytest.raises(facedown.ModError) as refused:
        load("{extends: classic-memory, tiles: [Red panda, 'Lion, old']}")
    advised = [each.message.partition("write ")[2][:-1] for each in refused.value.problems]
    rules = load(f"{{extends: classic-memory, tiles: [{', '.join(advised)}]}}")
    assert [tile.name for tile in rules.rules.kit.tiles] == ["Red panda", "Lion, old"]


def test_among_many_mods_an_id_is_found_and_a_slip_is_corrected(write):
    for number in range(150):
        write(f"{{id: set-{number}-x, extends: orchard-memo}}", f"../home/mods/{number}.yaml")
    library = Library()
    assert library.find("set-99-x").path.name == "99.yaml"
    with pytest.raises(facedown.SetupError, match="Did you mean 'set-99-x'"):
        library.find("set-99-y")


CARDS = "turn: [flip]\nend: [{when: {at_least: [turns, 1]}, winners: achiever}]\ntiles: "


def test_remove_reaches_a_set_that_the_same_patch_adds(load):
    kit = load(CARDS + "{add: standard-deck, remove: queen-of-clubs}").rules.kit
    assert kit.deal.size == 51 and "queen-of-clubs" not in kit.values("art")


@pytest.mark.parametrize("added", ["standard-deck", "{each: {n: 1 to 52}, name: $n of clubs}"])
def test_a_patch_changes_a_tile_that_only_it_adds(load, added):
    text = f"{CARDS}{{add: {added}, change: {{2-of-clubs: {{copies: 3}}}}}}"
    assert load(text).rules.kit.deal.size == 54


def test_an_inherited_tile_still_gives_way_to_an_added_one(load):
    text = "extends: standard-deck\n" + CARDS + "{add: standard-deck, remove: queen-of-clubs}"
    assert load(text).rules.kit.deal.size == 103


@pytest.mark.parametrize(
    ("patch", "message"),
    [
        ("{add: standard-deck, remove: quen-of-clubs}", "Did you mean 'queen-of-clubs'"),
        ("{add: standard-deck, replace: {2-of-clubs: {name: X}}}", "its set under 'extends'"),
        ("{add: {name: Joker}, remove: joker}", "There is no tile 'joker'"),
    ],
)
def test_a_patch_that_misses_an_added_tile_says_so(load, patch, message):
    with pytest.raises(facedown.ModError, match=message):
        load(CARDS + patch)
