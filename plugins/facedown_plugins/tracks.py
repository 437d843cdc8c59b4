"""A track that a rule names, outright or by a variable."""

from facedown.plugin import Kit, Name, RuleError, State, suggest


def track_meant(track: str | Name, state: State) -> str:
    """Its name now."""
    if isinstance(track, str):
        return track
    name, tracks = track.get(state), state.rules.kit.tracks
    if name is None:
        raise RuleError("This needs a track, but nothing has set its name.", track.place)
    if name not in tracks:
        raise RuleError(f"There is no track '{name}'.{suggest(name, tracks)}", track.place)
    return name


def may_be(track: str | Name, kit: Kit) -> list[str]:
    """The tracks that it can stand for."""
    if not kit.tracks:
        raise ValueError("This needs a track, and this game has none.")
    return [track] if isinstance(track, str) else [*kit.tracks]
