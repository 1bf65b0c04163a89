"""What one audience may know. Every card, suggestion and look-up starts here, so none decides what to hide."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.records.entry import Effect, Entry, Prompt, Result
from bot.records.events import Advance, Ask, Away, PlainRoll
from bot.records.outline import Outline
from bot.records.table import Character, Fight
from bot.world import World
from rules.core import describing, offering
from rules.core.names import roll_call
from rules.core.sheet import Sheet
from rules.core.status import Answer, Moves, Occasion, Owed, Status
from rules.core.wording import series

MOST_NAMED = 3  # A larger group is counted instead of named.


class HitPoints(NamedTuple):
    current: int
    maximum: int


class RollAgain(NamedTuple):
    """A button that answers a prompt once more, and the number of that prompt's card."""

    answer: Answer
    prompt_card: int


class Figure(NamedTuple):
    """A figure is a character as one audience sees it."""

    id: int
    name: str
    status: Status
    hp: HitPoints | None  # This is None if the audience may not see the numbers.
    dead: bool
    owner: int = 0
    hidden: bool = False  # The character is hidden from players.

    def without_background(self, before: "Figure | None" = None) -> "Figure":
        """Leave out the marks that have long been there. With no `before`, all of them have."""
        old = set(self.status.background).intersection((before or self).status.background)
        if not old:
            return self
        marks = tuple(one for one in self.status.marks if one not in old)
        return self._replace(status=self.status._replace(marks=marks))


@dataclass(frozen=True)
class Outcome:
    """An outcome is an entry's effect on one character, as one audience sees it."""

    figure: Figure
    was: Figure | None = None
    present: bool = True
    withheld: bool = False  # The figure shows the state before the entry, as the result is secret until applied.
    passes: bool = False  # The character's turn ended as soon as it began.
    headline: str = ""
    title: str = ""
    roll: str = ""
    own_roll: bool = False
    shows_dice: bool = False
    working: str = ""
    basis: str = ""
    steps: Sequence[str] = ()
    reminders: Sequence[str] = ()
    standing: Sequence[str] = ()  # These of the steps state a fact, such as an AC, and tell of no event.
    again: RollAgain | None = None


@dataclass(frozen=True)
class Question:
    """A question is a prompt as one audience sees it."""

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
    """An account is an entry as one audience sees it."""

    summary: str
    outcomes: list[Outcome]
    asides: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    more: int = 0  # This many outcomes are missing, because only an outline of the entry was read.
    listed: bool = False  # The summary does not say whom the outcomes are about, so each line has to.


@dataclass(frozen=True)
class View:
    """A view is an audience: everyone, the GM, or one member."""

    gm: bool = False
    member: int = 0

    def knows(self, character: Character) -> bool:
        return self.gm or not character.hidden

    def opens(self, sheet: Sheet) -> bool:
        """Return whether this audience may see the sheet's numbers."""
        return self.gm or not sheet.npc

    def reads(self, entry: Entry) -> bool:
        return self.gm or not entry.private

    def names(self, world: World) -> dict[int, str]:
        if self.gm or not world.hidden:
            return dict(world.names)
        return {id_: name for id_, name in world.names.items() if id_ not in world.hidden}

    def characters(self, world: World, ids: Iterable[int] | None = None) -> list[Character]:
        return list(filter(self.knows, world.characters(ids)))

    def fight(self, world: World, fight: Fight) -> Fight:
        """A fight as this audience knows it. It is only for reading, and must never be stored."""
        hidden = fight.hidden_turn
        if self.gm or not hidden or not world.hidden.issuperset(fight.order.active):
            return fight
        order = fight.order.but(round=hidden.seen_round, turn=hidden.seen_turn, sharing=hidden.seen_sharing)
        return fight.but(order=order, hidden_turn=None)

    def acting(self, world: World, fight: Fight) -> list[Character]:
        return self.characters(world, self.fight(world, fight).order.active)

    def whose_turn(self, world: World, fight: Fight) -> str:
        """Name those who are acting. It is empty if this audience knows of none of them."""
        acting = self.acting(world, fight)
        living = [one for one in acting if not one.sheet.dead] or acting
        return roll_call([one.name for one in living], 4) if living else ""

    def figure(self, character: Character) -> Figure:
        return self._figure(character.id, character.sheet, character.owner, character.hidden and self.gm)

    def _figure(self, id_: int, sheet: Sheet, owner: int = 0, hidden: bool = False) -> Figure:
        sees_numbers = self.opens(sheet)
        hp = HitPoints(sheet.hp, sheet.max_hp) if sees_numbers else None
        return Figure(
            id_, sheet.name, describing.status(sheet, for_players=not sees_numbers), hp, sheet.dead, owner, hidden
        )

    def figures(self, world: World, ids: Iterable[int] | None = None) -> list[Figure]:
        return list(map(self.figure, self.characters(world, ids)))

    def facts(self, character: Character) -> dict[str, str]:
        return describing.facts(character.sheet, gm=self.gm) if self.opens(character.sheet) else {}

    def moves(self, character: Character) -> Moves:
        return offering.moves(character.sheet, for_players=not self.opens(character.sheet))

    def suggestions(self, character: Character, option: str, *, from_sheet: bool) -> dict[str, str]:
        sheet = character.sheet
        if from_sheet and not self.opens(sheet):
            return {}
        if option == "counter":
            return {counter.name: f"{counter.name} · {counter.left}/{counter.max}" for counter in sheet.counters}
        return offering.suggestions(sheet, option)

    def attack_options(self, character: Character, occasion: Occasion = "turn") -> dict[str, str]:
        return offering.attack_options(character.sheet, occasion) if self.opens(character.sheet) else {}

    def question(self, prompt: Prompt) -> Question:
        figure = self._figure(prompt.character, prompt.sheet)
        return Question(prompt.card, figure, prompt.owed, prompt.rolled, prompt.closed)

    def secrets(self, entry: Entry) -> list[str]:
        is_secret_roll = isinstance(entry.event, PlainRoll) and entry.event.secret
        is_the_roller = self.member != 0 and self.member == entry.member.id
        if self.gm or (is_secret_roll and is_the_roller):
            return entry.result.secrets
        return []

    def reminders_for_gm(self, entry: Entry) -> list[str]:
        steps = [step for effect in entry.effects for step in effect.report.steps] if self.gm else []
        return list(dict.fromkeys(step.text for step in steps if step.gm_only and step.reminder))

    def version(self, entry: Entry) -> Entry:
        """Return an entry as this audience knows it.

        To players, an action that a fix has left with only hidden targets is void.
        """
        if self.gm or not entry.result.lapsed or entry.state != "applied":
            return entry
        reasons = [line for line in entry.result.lines if line.strip()]
        ruling = entry.ruling.model_copy(update={"state": "void", "why": "\n".join(reasons)})
        return entry.model_copy(update={"ruling": ruling, "result": Result(lapsed=entry.result.lapsed)})

    def account(self, entry: Entry) -> Account:
        if not self.gm and _by_someone_hidden(entry):
            return Account("A roll of the GM's", [])
        outcomes: list[Outcome] = []
        asides: list[str] = []
        for effect in entry.effects:
            if not self.knows(effect.character) and not entry.known_as(effect.character):
                continue
            if effect.aside:
                asides += self.asides(entry, effect)
            else:
                outcomes.append(self._outcome(entry, effect))
        more = self._outcomes_left_out(entry)
        passes_a_turn = isinstance(entry.event, Advance) and any(outcome.passes for outcome in outcomes)
        return Account(
            summary=_summary(entry, outcomes, more),
            outcomes=outcomes,
            asides=asides,
            lines=[*entry.result.lines, *self.secrets(entry)],
            questions=self._questions(entry),
            more=more,
            listed=len(outcomes) > 1 or passes_a_turn,
        )

    def _outcomes_left_out(self, entry: Entry) -> int:
        if not isinstance(entry, Outline):
            return 0
        return entry.more_seen + entry.more_hidden if self.gm else entry.more_seen

    def _questions(self, entry: Entry) -> list[Question]:
        prompts = entry.prompts
        if not isinstance(entry.event, Ask):
            # A prompt for the GM is stored with the entry that caused it, but is not shown on that entry's card.
            prompts = [prompt for prompt in prompts if not prompt.owed.of_gm]
        return [self.question(prompt) for prompt in prompts if self.gm or not prompt.hidden]

    def _withholds(self, entry: Entry, effect: Effect) -> bool:
        if self.gm or entry.happened:
            return False
        return effect.character.npc or effect.report.surprise

    def _steps(self, entry: Entry, effect: Effect, *, reminders: bool = False) -> list[str]:
        """Return either the steps that tell the story, or those that only recall a rule."""
        if self._withholds(entry, effect) or not entry.stands or not self.knows(effect.character):
            return []
        steps = [step for step in effect.report.steps if step.reminder == reminders]
        if entry.pending and not self.gm:
            steps = [step for step in steps if not step.once_real]
        if not self.opens(effect.character.sheet):
            return [step.for_players for step in steps if step.for_players]
        steps = [step for step in steps if self.gm or not step.gm_only]
        if entry.pending:
            return [step.would or step.text for step in steps]
        return [step.text for step in steps]

    def asides(self, entry: Entry, effect: Effect) -> list[str]:
        """Return the steps of an effect on someone who is not a target.

        On a turn's card, a step that is about someone else says whom.
        """
        if not self.gm and _could_tell_of_an_enemy(entry, effect):
            return []
        name, steps = effect.character.name, self._steps(entry, effect)
        return [f"{name}: {step}" if entry.result.hooks and name not in step else step for step in steps]

    def _outcome(self, entry: Entry, effect: Effect) -> Outcome:
        character, report = effect.character, effect.report
        if not self.knows(character):
            return self._outcome_for_hidden(entry, effect)
        sees_numbers = self.opens(character.sheet)
        withheld = self._withholds(entry, effect)
        was = self.figure(effect.before) if effect.before and self.knows(effect.before) else None
        figure = self.figure(effect.before if withheld and effect.before else character)
        figure = figure.without_background(was) if was else figure
        if sees_numbers:
            headline = report.headline
            title = report.title
        elif report.for_players_once_real and not withheld:
            headline = report.for_players_once_real
            title = report.title_for_players.replace(report.for_players, report.for_players_once_real)
        else:
            headline = report.for_players
            title = report.title_for_players
        last_hooks = dict(entry.result.hooks)
        return Outcome(
            figure=figure,
            was=was,
            present=effect.after is not None,
            withheld=withheld,
            passes=last_hooks.get(character.id) == "end",
            headline=headline,
            title=title or f"{character.name} {headline}",
            roll=report.roll,
            own_roll=report.own_roll,
            shows_dice=report.has_dice,
            working=report.working if sees_numbers else "",
            basis=report.basis,
            steps=self._steps(entry, effect),
            standing=[step.text for step in report.steps if step.standing] if sees_numbers else (),
            reminders=self._steps(entry, effect, reminders=True) if report.steps else (),
            again=RollAgain(report.again, character.prompt or 0) if report.again else None,
        )

    def _outcome_for_hidden(self, entry: Entry, effect: Effect) -> Outcome:
        """Return the outcome for a target who has been hidden since the roll.

        A player named this character before it was hidden, and learns nothing of what has become of it.
        """
        character, report = effect.character, effect.report
        figure = self._figure(character.id, entry.when_rolled[character.id])
        title = report.title_for_players or f"{figure.name} {report.for_players}"
        return Outcome(
            figure,
            present=False,
            headline=report.for_players,
            title=title,
            roll=report.roll,
            own_roll=report.own_roll,
            shows_dice=report.has_dice,
        )


PUBLIC = View()
GM = View(gm=True)


def of(entry: Entry) -> View:
    """Return the audience of an entry's own card."""
    return GM if entry.private else PUBLIC


def group(names: list[str]) -> str:
    return series(names) if 0 < len(names) <= MOST_NAMED else f"{len(names)} characters"


def _could_tell_of_an_enemy(entry: Entry, aside: Effect) -> bool:
    """Whether an effect on a bystander could give away what a waiting roll does to an enemy.

    What a waiting roll would do to a bystander, such as one whom its target holds, tells what it does to that.
    """
    if entry.happened or not entry.request or aside.character.id in entry.request.actors:
        return False
    return any(effect.character.npc for effect in entry.subjects)


def _by_someone_hidden(entry: Entry) -> bool:
    """Return whether this is the action of a hidden character, who is revealed only once it has happened."""
    if not entry.request or entry.happened:
        return False
    actors = entry.request.actors
    return any(effect.before and effect.before.id in actors and effect.before.hidden for effect in entry.effects)


def _summary(entry: Entry, outcomes: list[Outcome], more: int) -> str:
    # A member's name is in no stored text, so that /forget can take it out.
    if isinstance(entry.event, Away):
        return f"{entry.member.name} {entry.result.title}"
    if entry.result.title:
        return entry.result.title
    if entry.result.lapsed and not outcomes:
        return entry.result.lapsed
    if len(outcomes) == 1:
        return outcomes[0].title
    names = [outcome.figure.name for outcome in outcomes]
    whom = f"{len(names) + more} characters" if more else group(names)
    return entry.event.heading(whom, entry.result.actor)
