"""An inquiry's answers, as the JSON that the text and the page are made from."""

from collections.abc import Iterable
from copy import copy
from math import ceil, floor, log10

from facedown.engine.kit import Json
from facedown.lab.balance.findings import Finding, Verdict
from facedown.lab.balance.inquiry import Inquiry
from facedown.lab.balance.questions import (
    abilities,
    choices,
    difficulty,
    endings,
    lead,
    length,
    rules,
    seats,
    skill,
    trust,
)
from facedown.lab.balance.summary import summary
from facedown.lab.balance.trial_design import ADULT, Style, Trial
from facedown.lab.estimates import ENOUGH_GAMES, FEWEST_GAMES, counted

_QUESTIONS = (  # with an id, and a topic for the summary
    ("trust", "the bots", "Can these figures be trusted?", trust.answer),
    ("seats", "seats", "Is it fair to each seat?", seats.answer),
    ("difficulty", "win rates", "How often do children and adults win?", difficulty.answer),
    ("length", "length", "How long is it, and does it always end?", length.answer),
    ("skill", "skill", "How much do memory and skill matter, against luck?", skill.answer),
    ("endings", "endings", "Does every ending come up?", endings.answer),
    ("choices", "choices", "Is every choice a real one?", choices.answer),
    ("rules", "ifs", "Does every 'if' go both ways?", rules.answer),
    ("abilities", "abilities", "Does an ability decide the game, or go unused?", abilities.answer),
    ("lead", "the lead", "Does whoever leads half-way go on to win?", lead.answer),
)
_FORESEEN_GAMES = 2000  # of a trial. What these would not settle is too near its limit.


def _answers(inquiry: Inquiry) -> dict[str, list[Finding]]:
    return {topic: list(answer(inquiry)) for _, topic, _, answer in _QUESTIONS}


def _asks(inquiry: Inquiry, findings: Iterable[Finding]) -> list[Trial]:
    main = [inquiry.design.main]
    asks = (main * each.is_open if each.asks is None else each.asks for each in findings)
    return list(dict.fromkeys(trial for trials in asks for trial in trials))


def asked_for(inquiry: Inquiry) -> list[list[Trial]]:
    """For each question, the trials that would settle what is open in it."""
    return [_asks(inquiry, findings) for findings in _answers(inquiry).values()]


def review(inquiry: Inquiry, seconds: float, partial: bool = False) -> Json:
    """What `balance --json` prints. A question that does not apply to the game is left out."""
    answers = _answers(inquiry)
    questions: list[Json] = [
        {"id": name, "question": question, "findings": [each.to_json() for each in answers[topic]]}
        for name, topic, question, _ in _QUESTIONS
        if answers[topic]
    ]
    findings = [finding for question in questions for finding in question["findings"]]
    in_brief = summary(answers, inquiry.design.focus, skill.is_misread(inquiry))
    lengths = sorted(inquiry.table(ADULT).counted("length").items())
    return {
        "ruleset": inquiry.ruleset.id,
        "name": inquiry.ruleset.name,
        "seed": inquiry.design.seed,
        "players": inquiry.design.focus,
        "together": inquiry.style and inquiry.style is Style.TOGETHER,
        "games": sum(evidence.games for evidence in inquiry.evidence.values()),
        "seconds": round(seconds, 1),
        "partial": partial,
        "summary": in_brief | _forecast(inquiry, seconds),
        "warnings": [each for each in findings if each["verdict"] == Verdict.WARNING],
        "flaws": [each for each in findings if each["verdict"] == Verdict.FLAW],
        "conclusion": _conclusion(questions),
        "questions": questions,
        "lengths": {str(turns): games for turns, games in lengths},
        "trials": [
            {
                "players": trial.players,
                "bots": list(trial.bots),
                "abilities_dealt": trial.handout is not None,
                "set": dict([trial.change] if trial.change else []),
                "games": evidence.games,
                "unfinished": evidence.count("unfinished"),
                "broken_off": evidence.count("broken off"),
            }
            for trial, evidence in sorted(
                inquiry.evidence.items(), key=lambda each: each[0].players
            )
        ],
    }


def _forecast(inquiry: Inquiry, seconds: float) -> Json:
    """Doubles the games that are asked for, as if they went on as they have, until none are."""
    future, untried = copy(inquiry), set[Trial]()
    future.evidence, future.spent = dict(inquiry.evidence), dict(inquiry.spent)
    spent, cost, needed = sum(inquiry.spent.values()), 0.0, 0.0

    def still_open() -> list[Finding]:
        found = (each for answers in _answers(future).values() for each in answers if each.is_open)
        return [f for f in found if not (asks := _asks(future, [f])) or untried.isdisjoint(asks)]

    def can_grow(trial: Trial) -> bool:
        return future.of(trial).games <= max(_FORESEEN_GAMES / 2, inquiry.of(trial).games)

    left = still_open()
    at_first = fewest = len(left)
    while spent and (trials := [*filter(can_grow, _asks(future, left))]):
        for trial in trials:
            if future.of(trial).games < FEWEST_GAMES:  # too few to go by
                untried.add(trial)
                cost += 2 * ENOUGH_GAMES * inquiry.cost(trial) / inquiry.games_a_deal(trial)
            else:
                cost += future.spent[trial]
                future.add(trial, future.of(trial), future.spent[trial])
        if len(left := still_open()) < fewest:
            fewest, needed = len(left), cost
    more = max(needed * seconds / spent, 1) if needed else 0
    step = 10 ** max(floor(log10(more or 1)) - 1, 0)  # two digits are all that it is good for
    return {
        "open": at_first,
        "would_settle": at_first - fewest,
        "seconds_more": ceil(more / step) * step or None,
    }


def _conclusion(questions: list[Json]) -> Json:
    """That no flaw was found is said only where the games could have shown one."""

    def count(verdict: Verdict, findings: list[Json]) -> int:
        return sum(finding["verdict"] == verdict for finding in findings)

    def is_mostly_unsure(findings: list[Json]) -> bool:
        return 2 * count(Verdict.UNSURE, findings) >= len(findings)

    findings = [finding for question in questions for finding in question["findings"]]
    flaws, warnings, unsure = (
        count(verdict, findings) for verdict in (Verdict.FLAW, Verdict.WARNING, Verdict.UNSURE)
    )
    is_open = (
        is_mostly_unsure(findings)
        or 2 * sum(is_mostly_unsure(each["findings"]) for each in questions) >= len(questions)
        or any(finding["id"] == "few-games" for finding in findings)
    )
    if flaws:
        verdict, text = Verdict.FLAW, f"Found {counted(flaws, 'flaw')}."
    elif is_open:
        verdict, text = Verdict.UNSURE, "Inconclusive: too little is settled to rule out a flaw."
    else:
        verdict, text = Verdict.OK, f"Found no flaw{' in what is settled' * (unsure > 0)}."
    if unsure:
        text += f" Of {len(findings)} answers, {unsure} {'is' if unsure == 1 else 'are'} unsure."
    text += f" Mind the warning{'s' * (warnings > 1)} about the figures." * (warnings > 0)
    return {"verdict": verdict.value, "text": text + " Allow more --seconds." * is_open}
