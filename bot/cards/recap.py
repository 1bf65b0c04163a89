"""The words of a fight's recap, which go with its chart."""

from bot.cards import text
from bot.cards.card import Card, Embed
from bot.journal.past.recap import Recap, Track
from rules.core import describing
from rules.core.wording import counted

ALT_TEXT_LENGTH = 500


def card(recap: Recap | None) -> Card:
    if not recap or not recap.tracks:
        return Card([Embed("Recap", "No player character has been in this fight.")])
    closest_call = _closest_call(min(recap.tracks, key=_safety), recap.rounds)

    def version(name_length: int) -> list[str]:
        lines = [_line(number, track, name_length) for number, track in enumerate(recap.tracks, 1)]
        return [*lines, closest_call]

    description = text.fullest(version(name_length) for name_length in (64, 16))
    shades = [describing.status(track.last).shade for track in recap.tracks]
    worst = max(shades, key=lambda shade: shade.severity)
    title = f"Recap: {counted(recap.rounds, 'round')}" if recap.rounds else "Recap: before round 1"
    return Card([Embed(title, description, worst.colour)], chart=recap)


def _line(number: int, track: Track, name_length: int) -> str:
    parts = [f"took {track.taken}", f"healed {track.healed}"]
    if track.saves:
        parts.append(counted(track.saves, "save"))
    if track.corrections:
        parts.append("corrected by the GM")
    if track.last.dead and track.deaths:
        parts.append(f"died in round {int(track.deaths[-1])}")
    return f"`{number}` **{text.escaped_within(track.last.name, name_length)}** {', '.join(parts)}"


def _safety(track: Track) -> tuple[bool, float, int]:
    """Return a sort key that is lowest for the survivor who came nearest to death."""
    _, sheet = track.closest_call()
    return track.last.dead, track.share(sheet), -describing.status(sheet).failures


def _closest_call(track: Track, rounds: int) -> str:
    if track.last.dead:
        return "**Closest call:** nobody survived."
    time, sheet = track.closest_call()
    if sheet.hp == track.out_of(sheet):
        return "**Closest call:** no survivor was hurt."
    failures = describing.status(sheet).failures
    tally = f" with {counted(failures, 'failure')}" if failures else ""
    when = f" in round {int(time)}" if rounds else ""
    return f"**Closest call:** {text.plain(track.last.name)}, at {sheet.hp}/{track.out_of(sheet)}{tally}{when}."


def alt_text(recap: Recap) -> str:
    stories = " ".join(map(_story, recap.tracks))
    return text.clip(f"Hit points over {counted(recap.rounds, 'round')}. {stories}", ALT_TEXT_LENGTH)


def _story(track: Track) -> str:
    sheets = [sheet for _, sheet in track.points]
    first = sheets[0]
    lowest = min(sheet.hp for sheet in sheets)
    fate = "dead" if track.last.dead else f"at {track.last.hp}"
    return f"{track.last.name} starts at {first.hp} of {first.max_hp}, is lowest at {lowest} and ends {fate}."
