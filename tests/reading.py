"""Questions about cards and sheets, which suit both the simulator's game and the journal's."""

import re


def says(card, *words):
    return all(word.lower() in card.text.lower() for word in words)


def shows(card, number):
    """Whether the number stands by itself, and not as an entry's."""
    return bool(re.search(rf"(?<![#\w]){number}(?!\w)", card.text))


def refused(card):
    return card.refuses("") and not says(card, "went wrong")


def conditions(game, name):
    return {condition["name"]: condition["rounds"] for condition in game.stored(name, "conditions")}


INSIST = "Go on regardless"


def holds(game):
    return [post for post in game.posts() if INSIST in post.buttons]


def hold(game, roll):
    assert len(holds(game)) == 1, f"nothing is held: {game.last}"
    (card,) = holds(game)
    assert "Held" in card and card.pings == [game.gm.id]
    assert {f"Confirm #{roll.number}", f"Reject #{roll.number}"} <= set(card.buttons)
    return card
