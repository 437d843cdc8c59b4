"""Seats that change hands: to a bot, to a newcomer, and back."""

from dataclasses import asdict

from facedown.engine.errors import SetupError
from facedown.language.nodes import one_line
from facedown.table.seats import BOT, Seat
from facedown.table.table import newcomers_start, watching
from facedown.web.group import PICTURES, Chair
from facedown.web.room import Room

NEWCOMER, BACK = "newcomer", "back"


def give_seat(room: Room, seat: int, to: str) -> str:
    """`to` is `bot:NAME`, NEWCOMER or BACK. The old link only watches now. Returns the news."""
    if seat not in range(len(room.table.seats)):
        raise SetupError("This table has no such seat.")
    chair, old = room.group.chairs[seat], room.table.seats[seat]
    if to == BACK:
        news = f"{_give_back(room, seat, chair)} has the seat back from {old.name}."
    elif to == NEWCOMER or to.startswith(BOT):
        room.table.reseat(seat, Seat("Newcomer") if to == NEWCOMER else to)
        if not (chair.needs_a_name or (old.bot and chair.lent_by)):  # stand-ins have no claim
            chair.lent_by.append({**asdict(old), "holder": chair.holder, "picture": chair.picture})
        if to == NEWCOMER:  # who is not the last one back, although they are called the same
            watching(room.table).seen[seat] = newcomers_start(room.table, seat)
        room.group.holders += 1
        chair.holder, chair.needs_a_name = room.group.holders, to == NEWCOMER
        news = f"{room.table.seats[seat].name} takes the seat of {old.name}."
    else:
        raise SetupError("A seat can go to a bot, to a newcomer, or back.")
    chair.go_to(room.game)
    return news


def _give_back(room: Room, seat: int, chair: Chair) -> str:
    if not chair.lent_by:
        raise SetupError("This seat has had no other player.")
    earlier = chair.lent_by[-1]
    room.table.reseat(seat, Seat(earlier["name"], earlier["bot"]))
    chair.lent_by.pop()
    chair.holder, chair.picture, chair.needs_a_name = earlier["holder"], earlier["picture"], False
    return room.table.seats[seat].name


def introduce(room: Room, seat: int, name: str, picture: str) -> str:
    """A player's choice of picture, and a newcomer's name. Returns the news, if it is any."""
    chair = room.group.chairs[seat]
    if picture not in [*PICTURES]:
        raise SetupError("Choose one of the pictures that are shown.")
    is_naming = room.attendance.needs_a_name(seat)
    if is_naming and not one_line(name):
        raise SetupError("Please type your name.")
    chair.picture = picture
    if not is_naming:
        return ""
    seen = watching(room.table).seen[seat]
    room.table.reseat(seat, Seat(name))
    watching(room.table).note([seat], seen)  # only the name is new
    chair.needs_a_name = False
    return f"{room.table.seats[seat].name} joins the game."
