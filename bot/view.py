"""What one audience may know. Every card, suggestion and look-up starts here, so none decides what to hide."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from bot.records import Character, Effect, Entry, Prompt
from bot.records.entry import Result
from bot.records.events import Advance, Ask, Away, PlainRoll
from bot.records.outline import Outline
from bot.world import World
from rules.sheet import Sheet
from rules.status import Answer, Moves, Owed, Status
from rules.wording import series


@dataclass(frozen=True)
class Figure:
    """A character as it is seen."""

    id: int
    name: str
    status: Status
    hp: tuple[int, int] | None  # With the maximum.
    dead: bool
    owner: int = 0
    unseen: bool = False  # By players.


@dataclass(frozen=True)
class Outcome:
    """An effect as it is seen."""

    figure: Figure
    was: Figure | None = None
    present: bool = True
    withheld: bool = False  # The figure is as it is now, since what it would be is a secret until it is real.
    passes: bool = False  # Their turn ended as it began.
    headline: str = ""
    title: str = ""
    roll: str = ""
    own_roll: bool = False
    working: str = ""
    basis: str = ""
    steps: Sequence[str] = ()
    again: tuple[Answer, int] | None = None  # With the card of its prompt.


@dataclass(frozen=True)
class Question:
    """A prompt as it is seen."""

    card: int
    figure: Figure
    owed: Owed
    rolled: int = 0
    closed: str = ""

    @property
    def asking(self) -> bool:
        return not self.closed and self.owed.count > self.rolled


@dataclass
class Account:
    """An entry as it is seen."""

    summary: str
    outcomes: list[Outcome]
    asides: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    more: int = 0  # How many further outcomes there are, where only an outline was read.
    listed: bool = False  # Its summary does not say whom the outcomes are about, so each line has to.


@dataclass(frozen=True)
class View:
    gm: bool = False
    member: int = 0

    def knows(self, character: Character) -> bool:
        return self.gm or not character.unseen

    def opens(self, sheet: Sheet) -> bool:
        """Whether its numbers may be seen."""
        return self.gm or not sheet.npc

    def reads(self, entry: Entry) -> bool:
        return self.gm or not entry.private

    def names(self, world: World) -> dict[int, str]:
        return {id_: name for id_, name in world.names.items() if self.gm or id_ not in world.unseen}

    def characters(self, world: World, ids: Iterable[int] | None = None) -> list[Character]:
        return list(filter(self.knows, world.characters(ids)))

    def figure(self, character: Character) -> Figure:
        return self._figure(character.id, character.sheet, character.owner, character.unseen and self.gm)

    def _figure(self, id_: int, sheet: Sheet, owner: int = 0, unseen: bool = False) -> Figure:
        open_ = self.opens(sheet)
        hp = (sheet.hp, sheet.max_hp) if open_ else None
        return Figure(id_, sheet.name, sheet.status(veiled=not open_), hp, sheet.dead, owner, unseen)

    def figures(self, world: World, ids: Iterable[int] | None = None) -> list[Figure]:
        return list(map(self.figure, self.characters(world, ids)))

    def facts(self, character: Character) -> dict[str, str]:
        return character.sheet.facts(gm=self.gm) if self.opens(character.sheet) else {}

    def moves(self, character: Character) -> Moves:
        return character.sheet.moves(veiled=not self.opens(character.sheet))

    def suggestions(self, character: Character, option: str, *, from_sheet: bool) -> dict[str, str]:
        sheet = character.sheet
        if from_sheet and not self.opens(sheet):
            return {}
        counters = {one.name: f"{one.name} · {one.left}/{one.max}" for one in sheet.counters}
        return counters if option == "counter" else sheet.suggestions(option)

    def question(self, prompt: Prompt) -> Question:
        figure = self._figure(prompt.character, prompt.sheet)
        return Question(prompt.card, figure, prompt.owed, prompt.rolled, prompt.closed)

    def secrets(self, entry: Entry) -> list[str]:
        own = isinstance(entry.event, PlainRoll) and entry.event.secret and self.member == entry.actor.id != 0
        return entry.result.secrets if self.gm or own else []

    def version(self, entry: Entry) -> Entry:
        """To players, an action that a fix has left with only hidden targets is void."""
        if self.gm or not entry.result.lapsed or entry.state != "applied":
            return entry
        reasons = [line for line in entry.result.lines if line.strip()]
        ruling = entry.ruling.model_copy(update={"state": "void", "why": "\n".join(reasons)})
        return entry.model_copy(update={"ruling": ruling, "result": Result(lapsed=entry.result.lapsed)})

    def account(self, entry: Entry) -> Account:
        if not self.gm and _by_someone_hidden(entry):
            return Account("A roll of the GM's", [])
        known = [effect for effect in entry.effects if self.knows(effect.character) or entry.known_as(effect.character)]
        outcomes = [self._outcome(entry, effect) for effect in known if not effect.aside]
        # A prompt for the GM stays with the entry that caused it, off its card.
        prompts = [p for p in entry.prompts if isinstance(entry.event, Ask) or not p.owed.of_gm]
        more = entry.more_seen + (entry.more_unseen if self.gm else 0) if isinstance(entry, Outline) else 0
        return Account(
            _summary(entry, outcomes, more),
            outcomes,
            [step for effect in known if effect.aside for step in self._steps(entry, effect)],
            [*entry.result.lines, *self.secrets(entry)],
            [self.question(prompt) for prompt in prompts if self.gm or not prompt.unseen],
            more=more,
            listed=len(outcomes) > 1 or (isinstance(entry.event, Advance) and any(one.passes for one in outcomes)),
        )

    def _withholds(self, entry: Entry, effect: Effect) -> bool:
        return (effect.character.npc or effect.report.surprise) and not self.gm and not entry.happened

    def _steps(self, entry: Entry, effect: Effect) -> list[str]:
        if self._withholds(entry, effect) or not entry.stands or not self.knows(effect.character):
            return []
        steps = effect.report.steps
        if not self.opens(effect.character.sheet):
            return [step.veiled for step in steps if step.veiled]
        return [(entry.pending and step.would) or step.text for step in steps if self.gm or not step.gm_only]

    def _outcome(self, entry: Entry, effect: Effect) -> Outcome:
        character, report = effect.character, effect.report
        if not self.knows(character):
            # A player named it before it was hidden, and learns nothing of what has become of it.
            figure = self._figure(character.id, entry.stood[character.id])
            title = report.veiled_title or f"{figure.name} {report.veiled}"
            return Outcome(
                figure, present=False, headline=report.veiled, title=title, roll=report.roll, own_roll=report.own_roll
            )
        open_, withheld = self.opens(character.sheet), self._withholds(entry, effect)
        was = self.figure(effect.before) if effect.before and self.knows(effect.before) else None
        figure = self.figure(effect.before if withheld and effect.before else character)
        headline, title = (report.headline, report.title) if open_ else (report.veiled, report.veiled_title)
        if report.veiled_once_real and not open_ and not withheld:
            headline, title = report.veiled_once_real, title.replace(headline, report.veiled_once_real)
        return Outcome(
            figure=figure,
            was=was,
            present=effect.after is not None,
            withheld=withheld,
            passes=dict(entry.result.hooks).get(character.id) == "end",
            headline=headline,
            title=title or f"{character.name} {headline}",
            roll=report.roll,
            own_roll=report.own_roll,
            working=report.working if open_ else "",
            basis=report.basis,
            steps=self._steps(entry, effect),
            again=(report.again, character.prompt or 0) if report.again else None,
        )


PUBLIC, GM = View(), View(gm=True)


def of(entry: Entry) -> View:
    """The audience of an entry's own card."""
    return GM if entry.private else PUBLIC


def group(names: list[str]) -> str:
    return series(names) if 0 < len(names) <= 3 else f"{len(names)} characters"


def _by_someone_hidden(entry: Entry) -> bool:
    """Whether it is the action of a hidden character, who is revealed only once that has happened."""
    helper = entry.request.helper if entry.request and not entry.happened else None
    return any(effect.before and effect.before.id == helper and effect.before.unseen for effect in entry.effects)


def _summary(entry: Entry, outcomes: list[Outcome], more: int) -> str:
    # A member's name is in no stored text, so that /forget can take it out.
    if isinstance(entry.event, Away):
        return f"{entry.actor.name} {entry.result.title}"
    if entry.result.title:
        return entry.result.title
    if entry.result.lapsed and not outcomes:
        return entry.result.lapsed
    if len(outcomes) == 1:
        return outcomes[0].title
    whom = f"{len(outcomes) + more} characters" if more else group([outcome.figure.name for outcome in outcomes])
    return entry.event.heading(whom, entry.result.helper)
