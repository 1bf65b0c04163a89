"""What was rolled first counts first, whenever the GM confirms it."""

import pytest

from rules.core import limits
from tests.dice import every_die
from tests.reading import conditions, refused, says


@pytest.fixture
async def fight(game):
    """Ana's Vex casts at +5 and Sam's Tor (AC 15) swings at +3. The Ogre has 200 HP and AC 11, and attacks at +6."""
    await game.ana.create_hero(name="Vex", cha=14, **{"class": "Warlock 5"})
    await game.sam.create_hero(name="Tor", ac=15, max_hp=50, weapons="Mace", **{"class": "Cleric 5"})
    await game.gm.create_monster(kind="Bandit", name="Thief", hp="200")
    await game.gm.create_monster(kind="Ogre", hp="200")
    await game.fight("Vex", "Tor", "Ogre", "Thief")
    await game.gm.fight_next()
    return game


async def cast(game, spell, target):
    return await game.ana.cast(spell=spell, target=target, slot=0)


async def miss_that_bless_turns(game):
    bless = await cast(game, "Bless", "Tor")
    game.roll(7)
    miss = await game.sam.attack(target="Ogre")
    assert "Tor misses Ogre" in miss
    game.roll(1, 5)
    await game.gm.confirm(bless)
    return bless, miss


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
@pytest.mark.parametrize("spell", ["Hex", "Hunter's Mark"])
async def test_each_beam_has_the_die_of_a_mark_that_was_still_waiting(fight, spell, order):
    with every_die(fight, 9):
        cards = [await cast(fight, spell, "Ogre"), await fight.ana.cast(spell="Eldritch Blast", target="Ogre")]
        await fight.ana.fight_next()
        for place in order:
            await fight.gm.confirm(cards[place])
    assert fight.hp("Ogre") == 200 - 2 * (9 + 6)


async def test_a_rejected_spell_gives_nothing(fight):
    with every_die(fight, 9):
        hex_, blast = await cast(fight, "Hex", "Ogre"), await fight.ana.cast(spell="Eldritch Blast", target="Ogre")
        await fight.gm.reject(hex_)
        await fight.gm.confirm(blast)
    assert fight.hp("Ogre") == 200 - 2 * 9


async def test_undoing_a_confirmation_takes_its_die_off_a_roll_that_still_waits(fight):
    with every_die(fight, 9):
        hex_, blast = await cast(fight, "Hex", "Ogre"), await fight.ana.cast(spell="Eldritch Blast", target="Ogre")
        await fight.gm.confirm(hex_)
        await fight.gm.undo()
        await fight.gm.confirm(blast)
    assert fight.hp("Ogre") == 200 - 2 * 9


async def test_taking_out_a_spell_that_was_confirmed_late_takes_its_die_back(fight):
    with every_die(fight, 9):
        hex_, blast = await cast(fight, "Hex", "Ogre"), await fight.ana.cast(spell="Eldritch Blast", target="Ogre")
        await fight.gm.confirm(hex_)
        await fight.gm.confirm(blast)
    await fight.gm.tap(await fight.gm.fix(entry=hex_.number), "Apply")
    assert fight.hp("Ogre") == 200 - 2 * 9


async def test_a_hit_on_someone_held_by_a_waiting_spell_is_critical_but_only_once_that_is_confirmed(fight):
    fight.roll(1)
    hold = await cast(fight, "Hold Person", "Thief")
    fight.roll(15, 4)
    hit = await fight.sam.attack(target="Thief")
    assert not says(hit, "Paralyzed") and not says(hit, "advantage")
    await fight.gm.confirm(hit)
    fight.roll(3, 5)
    await fight.gm.confirm(hold)
    assert fight.hp("Thief") == 200 - 4 - 5 and says(hit, "critically", f"corrected by #{fight.last.number}")


async def test_guiding_bolts_advantage_goes_to_the_next_attack_alone(fight):
    fight.roll(15, 1, 1, 1, 1)
    bolt = await cast(fight, "Guiding Bolt", "Ogre")
    fight.roll(2, 2)
    first, second = [await fight.sam.attack(target="Ogre") for _ in range(2)]
    fight.roll(3)
    await fight.gm.confirm(bolt)
    assert "advantage (2, 3)" in first and "advantage" not in second and conditions(fight, "Ogre") == {}


async def test_under_confirm_key_a_miss_that_becomes_a_hit_applies(fight):
    bless = await cast(fight, "Bless", "Tor")
    await fight.gm.gm_settings(confirm="key")
    fight.roll(7)
    await fight.sam.attack(target="Ogre")
    fight.roll(1, 5)
    await fight.gm.confirm(bless)
    assert fight.hp("Ogre") == 195


async def test_the_confirmation_cannot_be_undone_before_the_hit_that_it_made(fight):
    bless, hit = await miss_that_bless_turns(fight)
    await fight.gm.confirm(hit)
    assert (await fight.gm.tap(bless, "Undo")).refuses(f"#{bless.number} cannot be undone, because #{hit.number}")


async def test_a_hit_that_becomes_a_miss_is_corrected_and_one_undo_takes_it_all_back(fight):
    faith = await cast(fight, "Shield of Faith", "Tor")
    fight.roll(10, 3, 3)
    blow = await fight.gm.attack(by="Ogre", target="Tor", weapon="Greatclub")
    await fight.gm.confirm(faith)
    assert fight.hp("Tor") == 50 and "Ogre misses Tor" in blow and "corrected" not in faith
    assert says(fight.last, f"#{faith.number} was rolled first", f"#{blow.number} is now: Ogre misses Tor")
    await fight.gm.tap(faith, "Undo")
    assert (fight.hp("Tor"), conditions(fight, "Tor")) == (40, {}) and "Undone" in faith and "hits Tor" in blow


async def test_a_confirmation_that_changes_no_later_roll_posts_nothing(fight):
    faith = await cast(fight, "Shield of Faith", "Tor")
    fight.roll(19, 3, 3)
    blow = await fight.gm.attack(by="Ogre", target="Tor", weapon="Greatclub")
    await fight.gm.confirm(faith)
    assert fight.last.id == blow.id and "corrected" not in blow and fight.hp("Tor") == 40


async def test_an_enemy_whom_a_waiting_hit_had_killed_never_struck(fight):
    await fight.gm.gm_set(target="Ogre", hp=3)
    fight.roll(15, 4)
    hit = await fight.sam.attack(target="Ogre")
    fight.roll(19, 3, 3)
    blow = await fight.gm.attack(by="Ogre", target="Tor", weapon="Greatclub")
    await fight.gm.confirm(hit)
    assert fight.hp("Tor") == 50 and "Void" in blow


async def test_a_player_cannot_withdraw_a_spell_once_a_later_roll_could_depend_on_it(fight):
    await cast(fight, "Bless", "Tor")
    assert "Withdrawn" in await fight.ana.undo()
    bless = await cast(fight, "Bless", "Tor")
    fight.roll(19, 1)
    hit = await fight.sam.attack(target="Ogre")
    assert (await fight.ana.undo()).refuses(f"#{hit.number} was rolled after #{bless.number}")
    assert "Withdrawn" in await fight.gm.undo(entry=bless.number)


async def test_a_card_says_so_when_too_much_has_happened_since_it_was_rolled(fight, monkeypatch):
    monkeypatch.setattr(limits, "FIX_DEPTH", 1)
    bless = await cast(fight, "Bless", "Tor")
    for _ in range(2):
        await fight.gm.damage(target="Tor", amount="1")
    await fight.gm.confirm(bless)
    assert "too late" in bless and "Bless" in conditions(fight, "Tor")


async def test_healing_that_was_rolled_first_is_capped_before_a_later_blow(trio):
    await trio.gm.gm_set(target="Tor", hp=48)
    cure = await trio.sam.cast(by="Ivy", spell="Cure Wounds", target="Tor")
    await trio.gm.damage(target="Tor", amount="20")
    await trio.gm.confirm(cure)
    assert trio.hp("Tor") == 50 - 20


async def test_a_player_cannot_withdraw_a_ward_after_a_blow_that_had_no_dice(trio):
    await trio.sam.cast(by="Ivy", spell="Protection from Energy", target="Tor", type="fire")
    await trio.gm.damage(target="Tor", amount="2 fire")
    assert refused(await trio.sam.undo())


async def test_a_correction_says_that_it_broke_concentration(trio):
    bless = await trio.sam.cast(by="Ivy", spell="Bless", target="Tor")
    await trio.gm.damage(target="Ivy", amount="20")
    await trio.gm.confirm(bless)
    assert not conditions(trio, "Tor") and "counts first" in trio.last
    assert says(trio.last, "Bless") or says(trio.last, "concentration")
