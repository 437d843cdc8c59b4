"""An inquiry's answers, as the JSON that the text and the page are made from."""

from facedown.engine.kit import Json
from facedown.lab.balance.findings import Verdict
from facedown.lab.balance.inquiry import Inquiry
from facedown.lab.balance.questions import (
    abilities,
    choices,
    difficulty,
    endings,
    lead,
    length,
    seats,
    skill,
    trust,
)
from facedown.lab.balance.trials import ADULT, Style

_QUESTIONS = (
    ("trust", "Can these figures be trusted?", trust.answer),
    ("seats", "Is it fair to each seat?", seats.answer),
    ("difficulty", "How often do children and adults win?", difficulty.answer),
    ("length", "How long is it, and does it always end?", length.answer),
    ("skill", "How much do memory and skill matter, against luck?", skill.answer),
    ("endings", "Does every ending come up?", endings.answer),
    ("choices", "Is every choice a real one?", choices.answer),
    ("abilities", "Does an ability decide the game, or go unused?", abilities.answer),
    ("lead", "Does whoever leads half-way go on to win?", lead.answer),
)


def review(inquiry: Inquiry, seconds: float, partial: bool = False) -> Json:
    """What `balance --json` prints. A question that does not apply to the game is left out."""
    questions: list[Json] = [
        {"id": name, "question": question, "findings": findings}
        for name, question, answer in _QUESTIONS
        if (findings := [finding.to_json() for finding in answer(inquiry)])
    ]
    findings = [finding for question in questions for finding in question["findings"]]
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
        "warnings": [each for each in findings if each["verdict"] == Verdict.WARNING],
        "flaws": [each for each in findings if each["verdict"] == Verdict.FLAW],
        "questions": questions,
        "lengths": {str(turns): games for turns, games in lengths},
        "trials": [
            {
                "players": trial.players,
                "bots": list(trial.bots),
                "abilities_dealt": trial.handout is not None,
                "games": evidence.games,
                "unfinished": evidence.count("unfinished"),
                "broken_off": evidence.count("broken off"),
            }
            for trial, evidence in sorted(
                inquiry.evidence.items(), key=lambda each: each[0].players
            )
        ],
    }
