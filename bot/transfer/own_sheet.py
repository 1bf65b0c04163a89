"""The one character in a file that a player sends to /character import."""

from bot.journal.characters.roster import Arrival
from bot.transfer import pdf, upload
from rules import games
from rules.core.game import Form
from rules.core.house import House
from rules.core.refusal import Refused

_BY_HAND = "Or type it: /create hero name:Mira class:Wizard level:5 dex:14 con:14 int:16 ac:12 weapons:Dagger"
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"RIFF", b"GIF8")
_UNKNOWN_FORM = "I don't know that form. I read D&D Beyond's PDF, and the publisher's fillable sheets of 2014 and 2024."
_NOT_A_PLAYERS = "That is not a player's character. A hero needs a Class column, and an operator needs CON."


def read(filename: str, data: bytes, house: House, make: str | None) -> tuple[Arrival, list[str]]:
    """Return the character, and notes on what was left out. `make` is the form of a character who is being updated."""
    if data.startswith(_PICTURES):
        raise Refused(f"Nothing was imported. That is a picture or a scan, with no boxes that I can read. {_BY_HAND}")
    if pdf.is_pdf(filename, data):
        return _from_pdf(data, house)
    parcel = upload.read(filename, data, make, for_a_player=True)
    if len(parcel.arrivals) != 1:
        raise Refused(
            f"Nothing was imported. The file has {len(parcel.arrivals)} characters, and this takes one. "
            "A GM brings in several with /gm import."
        )
    (arrival,) = parcel.arrivals
    source = arrival.source
    if arrival.encounter or (source.for_gm if isinstance(source, Form) else source.npc or source.template):
        raise Refused(f"Nothing was imported. {_NOT_A_PLAYERS}")
    return arrival, parcel.notes


def _from_pdf(data: bytes, house: House) -> tuple[Arrival, list[str]]:
    try:
        reading = games.filled_form(pdf.boxes(data), house)
        if not reading:
            raise Refused(_UNKNOWN_FORM)
    except Refused as refusal:
        raise Refused(f"Nothing was imported. {refusal} {_BY_HAND}") from refusal
    return Arrival(reading.sheet, unstated=reading.unstated), reading.notes
