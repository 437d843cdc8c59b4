"""A review in a few words: what is wrong, what is sound, and what the rest would take."""

from collections.abc import Iterable, Mapping, Sequence

from facedown.engine.kit import Json
from facedown.lab.balance.findings import Finding, Verdict
from facedown.lab.balance.remedies import spelt
from facedown.lab.estimates import percent
from facedown.language.nodes import one_line
from facedown.text.lists import listed

_IN_BRIEF = {
    "unfair-seat": "an unfair seat with {players} players",
    "too-hard": "it can hardly be won",
    "too-easy": "it can hardly be lost",
    "unfinished": "it does not always end",
    "luck": "it is pure luck",
    "dead-ending": "the ending '{}' never comes up",
    "dead-choice": "a choice never comes up",
    "dead-option": "an option is never open",
    "never-taken": "an option is never taken",
    "always-taken": "an option is always taken",
    "never-holds": "an 'if' never holds",
    "always-holds": "an 'if' always holds",
    "decisive-ability": "'{}' decides the game",
    "dead-ability": "'{}' never comes up",
    "never-used": "'{}' is never used",
    "no-better-than-random": "the bots do no better than random play",
    "bots-untested": "the bots are untested",
    "stalls": "the bots stall",
    "slow-games": "slow games were broken off",
    "gains-from-effort": "stronger bots play better",
    "few-games": "too few games",
}
_ELSEWHERE = "other numbers of players"


def summary(by_topic: Mapping[str, Sequence[Finding]], focus: int, is_misread: bool) -> Json:
    """Lists of short phrases. A topic is sound if something in it is, and nothing is amiss.

    None is, in a game that `is_misread` by the bots.
    """
    topics: dict[str, list[Finding]] = {}
    for topic, findings in by_topic.items():
        for each in findings:
            is_elsewhere = isinstance(each.about, int) and each.about != focus
            name = _ELSEWHERE if is_elsewhere or each.id == "length-by-players" else topic
            topics.setdefault("remedies" if each.is_remedy else name, []).append(each)
    every = [each for findings in by_topic.values() for each in findings]

    def in_brief(verdict: Verdict) -> list[str]:
        found = [each for each in every if each.verdict is verdict]
        counts = listed([str(each.about) for each in found if each.id == "unfair-seat"], "or")
        return _once(_IN_BRIEF[each.id].format(each.about, players=counts) for each in found)

    names = sorted(topics, key=lambda name: name == _ELSEWHERE)
    unsure = [name for name in names if any(each.is_open for each in topics[name])]
    verdicts = {name: {each.verdict for each in topics[name]} - {Verdict.NOTE} for name in names}
    sound = [name for name in names if verdicts[name] == {Verdict.OK} and name not in unsure]
    return {
        "flaws": in_brief(Verdict.FLAW),
        "remedies": _once(_remedy(each, focus) for each in every if each.is_remedy),
        "warnings": in_brief(Verdict.WARNING),
        "sound": [] if is_misread else sound,
        "unsure": unsure,
    }


def _remedy(finding: Finding, focus: int) -> str:
    among = f" among {finding.about} players" * (finding.about != focus)
    if finding.change:
        who, rate, _ = finding.figures[0]
        text = f"with {spelt(finding.change)}, {who} {percent(rate.value)}{among}"
        return text + " so far" * finding.is_open
    if finding.is_open:
        return f"other values of the options have had too few games{among}"
    return f"no nearby value of an option does better than the present one{among}"


def _once(phrases: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(one_line, phrases)))
