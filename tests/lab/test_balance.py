"""The review finds what is planted in a game, and nothing in a sound one."""

import random
from collections import Counter
from dataclasses import replace
from math import comb

import pytest

from facedown.lab.balance import task_player
from facedown.lab.balance.evidence import Evidence
from facedown.lab.balance.half_way import HalfWay
from facedown.lab.balance.inquiry import Inquiry
from facedown.lab.balance.report import as_text, html_page, opening
from facedown.lab.balance.review import review
from facedown.lab.balance.running import run_games
from facedown.lab.balance.trial_design import Trial, TrialDesign
from facedown.lab.estimates import Estimate, Mean
from facedown.loading.merging.mix import Mix
from facedown.loading.registry import Registry
from facedown.plugin import Bot
from tests.generated.planted import FLAWS, generated, is_mended, review_of
from tests.support import library, ruleset

SOUND = """
    players: {min: 2, max: 3}
    tiles: []
    dice: {die: [1, 2, 3, 4, 5, 6]}
    tracks: {score: {per_side: true}}
    turn:
      - {id: roll, roll: {as: rolled}}
      - id: decide
        choose:
          keep: [advance: {track: score, by: $rolled}]
          turn-over: [advance: {track: score, by: {minus: [7, $rolled]}}]
    end:
      - id: time
        when: {at_least: [turns, {times: [sides, 2]}]}
        winners: {most: {track: score}}
"""
TOGETHER = """
    end:
      - id: made-it
        when: {at_least: [together: {track: score}, %d]}
        winners: everybody
      - {id: time, when: {at_least: [turns, 4]}, winners: nobody}
"""
NO_TURN_OVER = (
    "turn: {replace: {decide: {choose: {keep: [advance: {track: score, by: $rolled}], %s}}}}"
)


@pytest.fixture(autouse=True)
def hasty_bots(monkeypatch):
    """These games are so small that a little effort plays them well."""
    for name in ("child", "adult", "perfect"):
        bot = library().registry.bot(name)
        monkeypatch.setattr(bot, "settings", {**bot.settings, "effort": 8})


def reviewed(rules, games=150, players=2, seed=1, teams=None, stronger_bots=False, seconds=60):
    design = TrialDesign.of(rules, players, teams, seed, seconds)
    inquiry = Inquiry(
        rules,
        design
        if stronger_bots
        else replace(design, harder=None, expert=None, is_expert_curbed=False),
    )
    run_games(inquiry, games)
    return review(inquiry, 0)


@pytest.fixture
def planted(write, load):
    """Reviews the sound game with some changes."""

    def planted(changes="", **how):
        write(SOUND, "sound.yaml")
        lines = [line.removeprefix("    ") for line in changes.splitlines()]
        return reviewed(load("\n".join(["extends: sound.yaml", *lines])), **how)

    return planted


def ids(found, key="flaws"):
    return [(each["id"], each["about"]) for each in found[key]]


def findings(found, kind):
    return [each for q in found["questions"] for each in q["findings"] if each["id"] == kind]


def value(found, kind, figure=0):
    return findings(found, kind)[0]["figures"][figure]["value"]


@pytest.mark.slow
def test_a_sound_game_raises_no_alarm(planted):
    found = planted(games=700, players=None)
    assert (found["flaws"], found["warnings"], found["together"]) == ([], [], False)
    assert found["questions"][0]["id"] == "trust"
    assert found["conclusion"]["text"].startswith("Found no flaw in what is settled.")
    assert {"seats", "length", "choices"} <= {*found["summary"]["sound"]}
    assert [each["about"] for each in found["questions"][1]["findings"]] == [2, 3]
    assert value(found, "length") == 4 and findings(found, "always-ends")
    assert value(found, "skill") > 0.7 and 0.7 < value(found, "leader") < 0.95


def test_a_sound_memory_game_raises_no_alarm():
    found = reviewed(ruleset("classic-memory", pairs=5), games=60)
    assert found["flaws"] == [] and ids(found, "warnings") == [("few-games", None)]


@pytest.mark.slow
def test_the_seed_decides_the_review(planted):
    assert planted(games=30) == planted(games=30)
    assert planted(games=30)["questions"] != planted(games=30, seed=2)["questions"]


def test_a_first_player_who_always_wins(planted):
    found = planted("setup: [advance: {track: score, by: 20}]", games=100)
    assert ids(found) == [("unfair-seat", 2)]
    assert "the seat decides" in findings(found, "skill")[0]["text"]
    assert "seat 1 wins 100%" in findings(found, "unfair-seat")[0]["text"]
    assert [each["verdict"] for each in findings(found, "bots-untested")] == ["note"]


def test_the_opening_tells_an_unfair_seat_once_and_denies_no_untried_remedy(write):
    write(SOUND, "sound.yaml")
    mod = write("""
        extends: sound.yaml
        options: {lead: {default: 20}}
        setup: [advance: {track: score, by: $lead}]
    """)
    rules = library().load(mod)
    design = replace(TrialDesign.of(rules, None, None, 1, 60), harder=None, expert=None)
    run_games(without := Inquiry(rules, design), 150)
    inquiry = Inquiry(rules, design, lambda options: library().load(mod, Mix(options)))
    inquiry.evidence, inquiry.spent = without.evidence, without.spent
    summary = review(inquiry, 0)["summary"]
    assert summary["flaws"] == ["an unfair seat with 2 or 3 players"]
    assert summary["remedies"][0] == "other values of the options have had too few games"


def test_a_seat_that_is_held_back_at_one_number_of_players(planted):
    head_start = "setup: [each_side: {of: [1, 2], do: [advance: {track: score, by: 4}]}]"
    assert ids(planted(head_start, players=None)) == [("unfair-seat", 3)]


def test_teams_are_judged_as_teams(planted):
    teams = "players: {max: 4, teams: {from: 4, min: 2, max: 2}}"
    found = planted(f"{teams}\nsetup: [advance: {{track: score, by: 3}}]", players=None, teams=2)
    assert ids(found) == [("unfair-seat", 4)] and "team 1 wins" in found["flaws"][0]["text"]


@pytest.mark.slow
def test_an_ability_that_decides_the_game_among_others_that_do_not(planted):
    found = planted(
        """
    abilities:
      jackpot: {offered: roll, do: [advance: {track: score, by: 20}]}
      nudge: {offered: decide, do: [advance: score]}
      locked: {offered: roll, if: {at_least: [0, 1]}, do: [advance: score]}
      curse: {offered: roll, do: [each_side: {of: rivals, do: [advance: {track: score, by: 5}]}]}
    """,
        games=300,
    )
    assert [(kind, about.rpartition("/")[2]) for kind, about in ids(found)] == [
        ("never-holds", "if"),
        ("decisive-ability", "jackpot"),
        ("dead-ability", "locked"),
        ("never-used", "curse"),
    ]


def test_a_rare_ability_that_wins_whenever_it_comes_up(planted):
    found = planted("""
    abilities:
      six:
        offered: decide
        if: {is: [$rolled, 6]}
        do: [advance: {track: score, by: 20}]
    """)
    assert [each["id"] for each in found["flaws"]] == ["decisive-ability"]
    assert "whoever uses it" in found["flaws"][0]["text"]


def test_a_dead_ending(planted):
    dead = "end: {add: {id: century, when: {at_least: [track: score, 100]}, winners: achiever}}"
    assert ids(planted(dead)) == [("dead-ending", "century")]
    hasty = planted(dead, games=10)
    assert not hasty["flaws"] and findings(hasty, "dead-ending")[0]["verdict"] == "unsure"


@pytest.mark.parametrize(
    ("turn", "games"),
    [
        ("{replace: {decide: {advance: {track: score, by: $rolled}}}}", 70),
        ("{change: {decide: {turn-over: [advance: {track: score, by: $rolled}]}}}", 600),
    ],
    ids=["no choice", "an empty choice"],
)
@pytest.mark.slow
def test_pure_luck(planted, turn, games):
    found = planted(f"turn: {turn}", games=games)
    assert ("luck", "skill") in ids(found)
    assert found["questions"][0]["findings"][0]["id"] == "no-better-than-random"


def test_a_choice_that_is_always_taken(planted):
    found = planted(
        NO_TURN_OVER % "gift: [each_side: {of: rivals, do: [advance: {track: score, by: 9}]}]"
    )
    assert ids(found) == [("always-taken", "turn/decide")]
    assert "mod.yaml:2" in found["flaws"][0]["text"] and "'keep'" in found["flaws"][0]["text"]


@pytest.mark.slow
def test_options_that_are_never_taken_or_never_open(planted):
    found = planted("""
    turn:
      replace:
        decide:
          choose:
            keep: [advance: {track: score, by: $rolled}]
            turn-over: [advance: {track: score, by: {minus: [7, $rolled]}}]
            gift: [each_side: {of: rivals, do: [advance: {track: score, by: 9}]}]
            wish: [only_if: {at_least: [0, 1], do: [advance: score]}]
      add: {id: bonus, if: {at_least: [track: score, 99]}, choose: {a: [], b: []}}
    """)
    texts = {each["id"]: each["text"] for each in found["flaws"]}
    assert texts.keys() == {"dead-option", "never-taken", "dead-choice", "never-holds"}
    assert "'wish'" in texts["dead-option"] and "'gift'" in texts["never-taken"]


def test_a_runaway_leader_of_a_race(planted):
    found = planted("""
    turn:
      add: {if: {at_most: [turns, 1]}, advance: {track: score, by: {times: [track: score, 50]}}}
    """)
    assert value(found, "runaway-leader") > 0.95


@pytest.mark.slow
def test_the_lead_where_fewest_wins_and_where_an_achiever_does(planted):
    fewest = "end: {change: {time: {winners: {fewest: {track: score}}}}}"
    race = "end: [{when: {at_least: [track: score, 18]}, winners: %s}]"
    for changes in (fewest, race % "achiever", race % "others"):
        assert value(planted(changes, games=50), "leader") > 0.6


@pytest.mark.parametrize(
    ("turn", "score"),
    [
        (
            "roll, {if: {at_most: [turns, 1]}, send: {top: deck, to: hole}}",
            "total: {trait: n, cells: hole}",
        ),
        (
            "roll, {if: {equal: [turns, 1]}, send: {top: deck, to: hole}}",
            "divide: [1, tiles: hole]",
        ),
    ],
    ids=["in a face-down tile", "over a side with no score"],
)
def test_a_lead_that_nobody_is_shown(load, turn, score):
    rules = load(f"""
        players: {{min: 2, max: 2}}
        tiles: [{{each: {{n: [1, 2, 3]}}, name: $n}}]
        zones: {{deck: {{shape: pile, holds: all}}, hole: {{shape: pile, per_side: true}}}}
        dice: {{die: [1]}}
        turn: [{turn}]
        end: [{{when: {{at_least: [turns, 8]}}, winners: {{most: {{{score}}}}}}}]
    """)
    game, half_way = rules.new_game(2, 1), HalfWay()
    while game.turn < 8:
        half_way.note(game)
        game.play("roll")
    assert half_way.leader("") is not None


@pytest.mark.slow
def test_a_game_played_together(planted):
    found = planted(TOGETHER % 19, players=None)
    assert found["together"] and found["flaws"] == []
    assert [each["about"] for each in findings(found, "win-rate")] == [2, 3]
    assert 0.7 < value(found, "win-rate", 1) < 0.95 and findings(found, "better-than-random")
    assert "lead" not in [question["id"] for question in found["questions"]]
    assert ("too-easy", None) in ids(planted(TOGETHER % 4, games=200))
    assert ("too-hard", None) in ids(planted(TOGETHER % 25, games=400))


@pytest.mark.slow
def test_an_ability_that_decides_a_game_played_together(planted):
    boost = "abilities: {boost: {offered: roll, do: [advance: {track: score, by: 9}]}}"
    assert [each["id"] for each in planted(TOGETHER % 23 + boost, games=300)["flaws"]] == [
        "decisive-ability"
    ]


@pytest.mark.slow
def test_alone_skill_shows_in_the_turns_or_the_score(planted):
    memory = reviewed(ruleset("classic-memory", pairs=4), games=60, players=1)
    assert not memory["flaws"] and "turns" in findings(memory, "better-than-random")[0]["text"]
    dice = planted("players: {min: 1}", games=150, players=1)
    assert not dice["flaws"] and "score" in findings(dice, "better-than-random")[0]["text"]


def test_bots_that_stall_are_named_with_a_game_to_watch(planted, cli):
    race = "end: [{when: {at_least: [track: score, 11]}, winners: achiever}]"
    found = planted(f"{race}\nturn_limit: 4", games=60)
    assert ("stalls", None) in ids(found, "warnings") and ("unfinished", "turn-limit") in ids(found)
    flags = findings(found, "unfinished")[0]["text"].partition("simulate with ")[2].rstrip(".")
    assert "limit of 4 turns" in cli("simulate mod.yaml", flags).stdout


def test_an_endless_game_is_broken_off(planted, monkeypatch):
    monkeypatch.setattr(task_player, "MOST_MOVES", 300)
    monkeypatch.setattr(task_player, "_PATIENCE", 100)
    unreached = "end: [{when: {at_least: [track: score, 1]}, winners: achiever}]"
    found = planted(f"turn: [roll]\nturn_limit: 100000000\n{unreached}", games=3)
    assert ids(found) == [("unfinished", "stalled")] and findings(found, "broken-off")
    assert found["together"] is None


def thinker(effort, needed):
    class Thinker(Bot):
        """Sees the better choice only with enough effort."""

        name, settings = "thinker", {"effort": effort}

        def __init__(self, rules, seat, seed, settings):
            self.is_sharp = settings["effort"] >= needed

        def choose(self, sight):
            if len(sight.moves) == 1:
                return sight.moves[0]
            is_high = int(sight.view()["dice"]["die"]["last"]) > 3
            return "keep" if is_high or not self.is_sharp else "turn-over"

    return Thinker


@pytest.fixture
def thinkers(monkeypatch):
    """Seats bots that need so much effort to see the better choice."""

    def thinkers(needed):
        bots = {"perfect": thinker(10, needed), "expert": thinker(1000, needed)}
        bots |= dict.fromkeys(("child", "adult"), bots["perfect"])
        installed = Registry.bots
        monkeypatch.setattr(Registry, "bots", lambda registry: installed(registry) | bots)

    return thinkers


@pytest.mark.parametrize(
    ("needed", "named"),
    [(0, None), (40, "a perfect bot at effort 40"), (100, "an expert bot at effort 200")],
)
@pytest.mark.slow
def test_a_gain_from_more_effort(planted, thinkers, needed, named):
    thinkers(needed)
    longer = "end: {change: {time: {when: {at_least: [turns, 10]}}}}"
    found = planted(longer, games=600, stronger_bots=True)
    warnings = [each["text"] for each in findings(found, "gains-from-effort")]
    assert [f"{named} wins" in text for text in warnings] == [True] * bool(named)


@pytest.mark.parametrize(
    ("needed", "seconds", "verdict", "claim"),
    [
        (500, 60, "unsure", "may or may not"),
        (500, 300, "ok", "matters"),
        (0, 300, "note", "little"),
    ],
)
@pytest.mark.slow
def test_only_the_expert_in_full_can_show_that_thought_matters_little(
    planted, thinkers, needed, seconds, verdict, claim
):
    thinkers(needed)
    found = planted(games=2500, stronger_bots=True, seconds=seconds)
    [thought] = findings(found, "thought")
    assert thought["verdict"] == verdict and claim in thought["text"]
    assert [each["verdict"] for each in findings(found, "effort")] != ["ok"] or not needed


def judged(load, finding, *, players=2, **duels):
    """The finding on so many wins in so many games of perfect bots against each rival."""
    rules = load(SOUND.replace("max: 3", "max: 8"))
    inquiry = Inquiry(rules, TrialDesign.of(rules, players, None, 1, 300))
    for rival, (wins, games) in duels.items():
        evidence = Evidence(
            Counter({(key,): games for key in ("split", "finished", "had a choice")})
        )
        evidence.means["own share",] = Mean(games, wins, wins)
        is_expert = rival == "expert"
        bots = (inquiry.design.expert, "perfect") if is_expert else ("perfect", rival)
        inquiry.add(Trial(players, *bots), evidence)
    return findings(review(inquiry, 0), finding)[0]


@pytest.mark.parametrize(
    ("finding", "players", "duel", "claim"),
    [
        ("skill", 8, {"random": (3, 3)}, "not settled"),
        ("skill", 2, {"random": (22, 28)}, "Skill matters:"),
        ("skill", 2, {"random": (85, 100)}, "a great deal"),
        ("memory", 2, {"child": (7, 19)}, "may or may not"),
        ("memory", 2, {"child": (150, 300)}, "matters little"),
        ("thought", 2, {"expert": (6, 19)}, "may or may not"),
    ],
)
def test_a_claim_is_as_strong_as_its_interval(load, finding, players, duel, claim):
    assert claim in judged(load, finding, players=players, **duel)["text"]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("changes", ["", TOGETHER % 19, "setup: [advance: {track: score, by: 20}]"])
@pytest.mark.slow
def test_a_handful_of_games_settles_nothing_and_gives_no_all_clear(planted, changes, seed):
    found = planted(changes, games=6, players=None, seed=seed)
    for each in (each for question in found["questions"] for each in question["findings"]):
        if each["verdict"] in ("ok", "flaw"):
            assert max(figure["games"] for figure in each["figures"]) >= 10
        assert all(low < high for low, high in (f["interval"] for f in each["figures"]))
    assert found["conclusion"]["verdict"] != "ok"
    assert "no flaw" not in as_text(found, 100) + html_page(found)


def test_a_review_of_no_games_claims_nothing():
    found = reviewed(ruleset("plains-walker"), games=0, players=None)
    verdicts = {each["verdict"] for q in found["questions"] for each in q["findings"]}
    assert verdicts == {"warning", "unsure"}


def test_the_evidence_does_not_grow_with_the_games(load):
    rules = load(SOUND)
    player = task_player.TaskPlayer(rules, TrialDesign.of(rules, 2, None, 1, 60))
    few, many = (
        player.play(task_player.TrialTask(Trial(2, "random"), range(n))) for n in (30, 300)
    )
    assert (few.counts.keys(), few.means.keys()) == (many.counts.keys(), many.means.keys())


@pytest.mark.parametrize("games", [2, 3, 10, 50, 400])
@pytest.mark.parametrize("fair", [1 / 8, 1 / 2])
def test_chance_alone_seldom_passes_for_sure(games, fair):
    """Summed exactly over the binomial distribution, with twenty figures looked at."""
    sure = [n for n in range(games + 1) if Estimate.share(n, games).is_favoured(fair, 1, 20)]
    assert 20 * sum(comb(games, n) * fair**n * (1 - fair) ** (games - n) for n in sure) < 0.05
    assert sure or games <= 10


@pytest.mark.parametrize("limit", [0.05, 0.6])
def test_a_look_after_every_game_seldom_passes_a_limit_that_is_only_met(limit):
    """Summed exactly over all runs of 400 games, of which the bare interval would pass 15%."""
    runs = {0: 1.0}
    for games in range(1, 401):
        before, runs = runs, Counter()
        for wins, chance in before.items():
            runs.update({wins + 1: chance * limit, wins: chance * (1 - limit)})
        while Estimate.share(max(runs), games).is_above(limit):
            del runs[max(runs)]
    assert 0.95 < sum(runs.values()) < 0.99


def test_paired_deals_cancel_the_luck_of_the_deal(load):
    """Equal bots are known to be equal after a few deals, and each has every seat."""
    rules = load(SOUND)
    player = task_player.TaskPlayer(rules, TrialDesign.of(rules, 2, None, 1, 60))
    evidence = player.play(task_player.TrialTask(Trial(2, "perfect", "adult"), range(40)))
    paired = Estimate.rate(evidence.mean("own share"))
    assert (paired.games, evidence.games, evidence.deals) == (80, 80, 40)
    assert paired.is_below(0.6) and not Estimate.share(40, 80).is_below(0.6)
    assert evidence.share(0, 80).high == Estimate.share(0, 40).high


@pytest.mark.slow
def test_what_is_settled_is_asked_no_more_and_the_review_ends(planted):
    found = planted("setup: [advance: {track: score, by: 20}]", games=100_000)
    games = {tuple(trial["bots"]): trial["games"] for trial in found["trials"]}
    assert 600 <= games["adult",] < 700 and found["games"] < 1800
    assert found["summary"]["seconds_more"] is None


def test_where_games_are_dear_the_seats_get_nearly_all_the_time(planted):
    games = {tuple(trial["bots"]): trial["games"] for trial in planted(games=170)["trials"]}
    assert games["adult",] >= 150


def test_the_usual_number_of_players_comes_first_and_the_others_take_one_line(planted):
    found = planted("players: {max: 7}", games=60, players=None)
    adult = {t["players"]: t["games"] for t in found["trials"] if t["bots"] == ["adult"]}
    assert adult.pop(2) > 3 * sum(adult.values())
    text = as_text(found, 80)
    assert "\n  unsure   Not settled with 3, 4, 5, 6 or 7 players.\n" in text
    assert "With 2 players, no seat is shown" in text and "With 3" not in text


def test_the_opening_has_five_lines_at_most_and_names_the_time_that_is_needed(planted):
    dead = [f"{{id: never-{n}, when: track(score) > 9{n}, winners: achiever}}" for n in range(6)]
    found = planted(f"end: {{add: [{', '.join(dead)}]}}", games=200)
    lines = as_text(found, 80).partition("\n\n")[0].splitlines()
    assert lines[0] == "Wrong:     the ending 'never-0' never comes up; and 5 more."
    assert len(lines) <= 5 and max(map(len, lines)) <= 80 and "more would settle" in lines[-1]
    assert "never-5" in opening(found)[0][1]


def test_the_time_that_is_named_grows_with_the_time_that_was_taken(load):
    rules = load(SOUND)
    inquiry = Inquiry(rules, TrialDesign.of(rules, 2, None, 1, 60))
    run_games(inquiry, 60)
    games = review(inquiry, 0)["games"]
    short, long = (review(inquiry, seconds)["summary"]["seconds_more"] for seconds in (6, 60))
    assert 6 < short == long / 10 and review(inquiry, 0)["games"] == games


@pytest.mark.slow
def test_a_wished_win_rate_is_found_between_the_first_values_tried():
    dice, mod = generated(1, "too-hard")
    found = review_of(mod, 1, 700, wish=0.8)
    [remedy] = findings(found, "remedy")
    assert abs(dice.reaches(remedy["set"]["goal"]) - 0.8) < 0.05
    assert f"--set goal={remedy['set']['goal']}" in opening(found)[1][1]
    assert ("too-hard", None) in ids(found) and ("luck", "skill") not in ids(found)


@pytest.mark.slow
def test_a_value_that_breaks_the_game_or_ties_it_is_no_remedy(write):
    write(SOUND, "sound.yaml")
    mod = write("""
        extends: sound.yaml
        options: {scale: {default: 1, max: 1}, parts: {default: 1, max: 1}, last: {default: 2}}
        players: {max: 2}
        setup: [advance: {track: score, by: 20 * $scale}]
        turn:
          add:
            - advance: {track: score, by: $rolled / $parts}
            - {if: $scale = 0, advance: {track: score, by: 0 - track(score)}}
        end: {change: {time: {when: turns >= $last}}}
    """)
    rules = library().load(mod)
    design = replace(TrialDesign.of(rules, 2, None, 1, 60), harder=None, expert=None)
    inquiry = Inquiry(rules, design, lambda options: library().load(mod, Mix(options)))
    run_games(inquiry, 500)
    found = review(inquiry, 0)
    assert ("unfair-seat", 2) in ids(found) and findings(found, "no-remedy")
    assert {"scale": 0} in [trial["set"] for trial in found["trials"]]
    assert not findings(found, "remedy") and not findings(found, "unfinished")


@pytest.mark.parametrize(
    "flaw", [pytest.param(f, marks=[pytest.mark.slow] * (f != "unfair-seat")) for f in FLAWS]
)
@pytest.mark.slow
def test_a_flaw_that_is_planted_in_a_generated_game_is_found(flaw):
    dice, mod = generated(0, flaw)
    found = review_of(mod, 0, 500 if flaw == "unfair-seat" else 1000)
    assert flaw in [each["id"] for each in found["flaws"]]
    assert flaw not in ("unfair-seat", "too-hard", "too-easy") or is_mended(dice, found)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_a_generated_game_without_one_raises_no_alarm(seed):
    assert review_of(generated(seed)[1], seed, 250)["flaws"] == []


def test_the_interval_of_a_mean_of_few_games_covers_it():
    chance, covered = random.Random(1), 0
    for _ in range(1000):
        mean = Mean()
        for _ in range(10):
            mean.add(round(chance.gauss(1000, 100)))
        estimate = Estimate.average(mean)
        covered += estimate.low < 1000 < estimate.high
    assert 935 < covered < 965


@pytest.mark.slow
def test_an_if_that_never_or_always_holds(planted):
    turn = """
    options: {bonus: {default: false}}
    turn:
      add:
        - {id: dead, if: {more_than: [$rolled, 6]}, say: Hm}
        - {id: idle, if: {at_least: [$rolled, 1]}, say: Hm}
        - {id: sound, if: {is: [$rolled, 1]}, say: Hm}
        - {id: off, if: $bonus, say: Hm}
    """
    found = planted(turn, games=400, players=None)
    assert ids(found) == [("never-holds", "turn/dead/if"), ("always-holds", "turn/idle/if")]
    assert "mod.yaml:6:" in found["flaws"][0]["text"]
    assert "$rolled went from 1 to 6" in found["flaws"][0]["text"]
    hasty = planted(turn, games=20)
    assert not hasty["flaws"] and findings(hasty, "never-holds")[0]["verdict"] == "unsure"


def test_what_bots_only_think_of_is_not_counted(load):
    """Good play never gives the gift, but tries it out."""
    gift = "gift: [each_side: {of: rivals, do: [advance: {track: score, by: 99}]}]"
    rich = "- {if: {at_least: [together: {track: score}, 99]}, say: Hm}"
    rules = load(SOUND.replace("    end:", f"          {gift}\n      {rich}\n    end:"))
    player = task_player.TaskPlayer(rules, TrialDesign.of(rules, 2, None, 1, 60))
    evidence = player.play(task_player.TrialTask(Trial(2, "perfect"), range(3)))
    assert [held for _, held in evidence.counted("if")] == [False]
