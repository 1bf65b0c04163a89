from bot.cards import text
from bot.cards.card import Card, Embed
from bot.journal.recap import Recap, Track
from rules.wording import counted


def card(recap: Recap | None) -> Card:
    if not recap or not recap.tracks:
        return Card([Embed("Recap", "No player character has been in this fight.")])
    tracks = recap.tracks
    closest = min(tracks, key=_peril)
    versions = (
        [*(_line(n, track, room) for n, track in enumerate(tracks, 1)), _closest_call(closest, recap.rounds)]
        for room in (64, 16)
    )
    worst = max((track.last.status().shade for track in tracks), key=lambda shade: shade.severity)
    title = f"Recap: {counted(recap.rounds, 'round')}" if recap.rounds else "Recap: before round 1"
    embed = Embed(title, text.fullest(versions), worst.colour)
    return Card([embed], chart=recap)


def _line(number: int, track: Track, room: int) -> str:
    parts = [f"took {track.taken}", f"healed {track.healed}"]
    parts += [counted(track.saves, "save")] if track.saves else []
    parts += ["corrected by the GM"] if track.corrections else []
    parts += [f"died in round {int(track.deaths[-1])}"] if track.last.dead and track.deaths else []
    return f"`{number}` **{text.escaped_within(track.last.name, room)}** {', '.join(parts)}"


def _peril(track: Track) -> tuple[bool, float, int]:
    """Lowest for the survivor who came nearest to death."""
    _, sheet = track.closest_call()
    return track.last.dead, sheet.hp / sheet.max_hp, -sheet.status().failures


def _closest_call(track: Track, rounds: int) -> str:
    at, sheet = track.closest_call()
    if track.last.dead or sheet.hp == sheet.max_hp:
        return "**Closest call:** " + ("nobody survived." if track.last.dead else "no survivor was hurt.")
    failures = sheet.status().failures
    tally = f" with {counted(failures, 'failure')}" if failures else ""
    when = f" in round {int(at)}" if rounds else ""
    return f"**Closest call:** {text.plain(track.last.name)}, at {sheet.hp}/{sheet.max_hp}{tally}{when}."


def alt_text(recap: Recap) -> str:
    def story(track: Track) -> str:
        first, lowest = track.points[0][1], min(sheet.hp for _, sheet in track.points)
        fate = "dead" if track.last.dead else f"at {track.last.hp}"
        return f"{track.last.name} starts at {first.hp} of {first.max_hp}, is lowest at {lowest} and ends {fate}."

    return text.clip(f"Hit points over {counted(recap.rounds, 'round')}. {' '.join(map(story, recap.tracks))}", 500)
