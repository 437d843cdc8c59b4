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
    rules,
    seats,
    skill,
    trust,
)
from facedown.lab.balance.trial_design import ADULT, Style
from facedown.lab.estimates import counted

_QUESTIONS = (
    ("trust", "Can these figures be trusted?", trust.answer),
    ("seats", "Is it fair to each seat?", seats.answer),
    ("difficulty", "How often do children and adults win?", difficulty.answer),
    ("length", "How long is it, and does it always end?", length.answer),
    ("skill", "How much do memory and skill matter, against luck?", skill.answer),
    ("endings", "Does every ending come up?", endings.answer),
    ("choices", "Is every choice a real one?", choices.answer),
    ("rules", "Does every 'if' go both ways?", rules.answer),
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
        "conclusion": _conclusion(questions),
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
