"""The damage types that a game has, and the other words that people use for them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rules.core.refusal import Refused, Unable
from rules.core.wording import did_you_mean, quoted, series


@dataclass(frozen=True)
class DamageTypes:
    names: tuple[str, ...]
    other_words: Mapping[str, str] = field(default_factory=dict)

    def knows(self, typed: str) -> bool:
        word = typed.strip().lower()
        return word in self.names or word in self.other_words

    def resolve(self, typed: str) -> str:
        """This game's name for the type that was typed."""
        if not self.knows(typed):
            nearest = did_you_mean(typed, self.names)
            raise Unable(f"{quoted(typed)} is not a damage type.{nearest} Use {series(self.names, 'or')}, or none.")
        word = typed.strip().lower()
        return self.other_words.get(word, word)

    def along_with(self, others: Iterable[str]) -> "DamageTypes":
        """These types and any of another game's, which then have no effect beyond their damage."""
        foreign = [type_ for type_ in others if not self.knows(type_)]
        return DamageTypes((*self.names, *foreign), self.other_words) if foreign else self

    def listed(self, words: Iterable[str]) -> tuple[str, ...]:
        """A sheet's list of types, each once. It raises ValueError, as a field's validator must."""
        found = []
        for word in words:
            try:
                found.append(self.resolve(word))
            except Refused:
                raise ValueError(f"{quoted(word)} is not a damage type; use {series(self.names, 'or')}") from None
        return tuple(dict.fromkeys(found))


# Two games declare these, and `amount.parse` reads them unless it is given others.
MODERN = DamageTypes(
    names=(
        "piercing", "slashing", "bludgeoning", "fire", "cold", "electrical", "acid", "poison",
        "radiation", "force", "flash", "sound", "stun", "stress", "subdual",
    ),
    other_words={
        "pierce": "piercing", "slash": "slashing", "bludgeon": "bludgeoning", "blunt": "bludgeoning",
        "lightning": "electrical", "electric": "electrical", "electricity": "electrical", "shock": "electrical",
        "bang": "sound", "thunder": "sound", "sonic": "sound", "nonlethal": "subdual",
    },
)  # fmt: skip
