"""Moves as people type them."""

from facedown.engine.kit import Json
from facedown.language.nodes import slug


def complete_move(text: str, view: Json) -> str:
    """The move that typed text most likely means: `b2` for `flip b2`, in any letter case."""
    legal = [entry["move"] for entry in view["moves"]]
    typed = " ".join(text.lower().split())
    for spellings in (legal, [move.partition(" ")[2] for move in legal]):
        pairs = zip(legal, spellings, strict=True)
        matches = [move for move, spelling in pairs if typed and slug(spelling) == slug(typed)]
        if len(matches) == 1:
            return str(matches[0])
    verbs = {move.partition(" ")[0] for move in legal if " " in move} - {"use"}
    if len(verbs) == 1 and typed.lstrip("abcdefghijklmnopqrstuvwxyz").isdigit() and len(typed) < 4:
        return f"{verbs.pop()} {typed}"  # so that the refusal gives the real reason
    return typed
