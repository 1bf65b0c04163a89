"""Shapes and summons through the commands and the turn card, and with all that can be done to an entry."""

import pytest

from rules.core import limits
from tests.dice import every_die
from tests.reading import says
from tests.simulator.forms import submit
from tests.simulator.helpers import channel, create, exported


async def table(game, edition):
    await game.gm("gm settings", edition=edition)
    spells = "Conjure Animals, Conjure Elemental, Giant Insect, Polymorph, Find Familiar"
    await create(game.sam, "Fern", "Druid 9", wis=18, max_hp=60, ac=15, spells=spells)
    await create(game.ana, "Tor", "Fighter 5", max_hp=50, weapons="Longsword")
    await game.gm("create monster", kind="Ogre", hp="200")
    await game.fight("Fern", "Ogre", "Tor")
    await game.gm("fight next")
    return game


@pytest.fixture
async def old(game):
    with every_die(game, 10):
        yield await table(game, "2014")


async def pick_kind(person, card, kind):
    assert card.private and "Which kind?" in card
    if kind in card.labels:
        return await person.tap(card, kind)
    options = {one["label"].partition(" · ")[0]: one["value"] for menu in card.controls for one in menu["options"]}
    return await person.pick(card, options[kind])


def names(game):
    return sorted(name for (name,) in game.query("SELECT name FROM characters"))


async def board(game):
    return await game.gm("fight show")


async def wolves(game):
    cast = await game.sam("cast", spell="Conjure Animals", kind="Dire Wolf")
    await game.gm.react(cast)
    return cast


async def breaking_blow(game, amount="30"):
    """The save is a 10, against DC 15."""
    return await game.gm("damage", target="Fern", amount=amount)


@pytest.mark.parametrize(
    ("edition", "spell", "kind", "comes"),
    [
        ("2014", "Conjure Animals", "Wolf", "Fern's Wolf 1-8 appear"),
        ("2024", "Giant Insect", "Giant Insect (Wasp)", "Fern's Giant Insect appears, to act after Fern"),
    ],
)
async def test_a_druid_shapes_attacks_is_knocked_out_of_it_and_summons_with_no_typing(
    game, edition, spell, kind, comes
):
    with every_die(game, 10):
        await table(game, edition)
        shaped = await pick_kind(game.sam, await game.sam.tap(game.last, "Wild Shape"), "Brown Bear")
        assert (
            says(shaped, "Wild Shape: Brown Bear", "(Brown Bear, 4 h)")
            and "Waiting" not in shaped
            and "Cast" not in shaped.labels
        )
        attack = await submit(game.sam, await game.sam.tap(game.last, "Attack"))
        assert says(attack, "Bite", "Claw")
        await game.gm.react(attack)
        assert names(game) == ["Fern", "Ogre", "Tor"]
        if edition == "2014":
            assert says(await game.gm("damage", target="Fern", amount="40"), "own form", "54/60")
        else:
            await game.gm("condition add", target="Fern", name="Stunned")
            await game.gm("condition remove", target="Fern", name="Stunned")
        assert "Wild Shape (" not in await board(game)
        asked = await submit(game.sam, await game.sam.tap(game.last, "Cast"), spell=spell)
        cast = await pick_kind(game.sam, asked, kind)
        assert "would appear" in cast and len(names(game)) == 3
        await game.gm.react(cast)
        assert comes in cast


async def test_revert_is_one_tap_and_a_stranger_cannot_press_it(old):
    await old.sam("feature use", name="Wild Shape", kind="Wolf")
    card = old.last
    assert (await old.ana.tap(card, "Revert")).private
    assert says(await old.sam.tap(card, "Revert"), "own form", "60/60")
    assert "already in their own form" in await old.sam.tap(card, "Revert")


async def test_reverting_from_anothers_polymorph_is_for_the_gm_to_allow(old):
    await old.gm.react(await old.sam("cast", spell="Polymorph", kind="Wolf", target="Tor"))
    assert "Waiting" in await old.ana("condition remove", target="Tor", name="Polymorph")


async def test_undoing_the_blow_that_broke_a_shape_and_a_concentration_brings_all_back(old):
    await wolves(old)
    await old.sam("feature use", name="Wild Shape", kind="Wolf")
    before = (await board(old)).text
    await breaking_blow(old)
    assert names(old) == ["Fern", "Ogre", "Tor"] and "41/60" in await board(old)
    await old.gm("undo")
    assert (await board(old)).text == before and "Fern's Dire Wolf 1" in names(old)


async def test_a_fix_to_the_breaking_blow_brings_a_summons_back_to_its_place(old):
    await wolves(old)
    before = (await board(old)).text
    blow = await breaking_blow(old)
    await old.gm("damage", target="Ogre", amount="0")
    await old.gm.tap(await old.gm("fix", entry=blow.number), "Apply")
    assert (await board(old)).text == before
    await old.gm("undo")
    assert names(old) == ["Fern", "Ogre", "Tor"]


async def test_a_fix_that_breaks_concentration_takes_back_what_the_summons_did(old):
    await wolves(old)
    blow = await breaking_blow(old, "2")
    await old.gm.react(await old.sam("attack", by="Fern's Dire Wolf 1", target="Ogre"))
    assert "200/200" not in await old.gm("sheet", target="Ogre")
    await old.gm.tap(await old.gm("fix", entry=blow.number, amount="30"), "Apply")
    assert names(old) == ["Fern", "Ogre", "Tor"] and "Dire Wolf" not in await board(old)
    assert "200/200" in await old.gm("sheet", target="Ogre")


async def test_a_late_answer_that_keeps_concentration_keeps_the_summons(old):
    await old.gm("feature add", target="Fern", name="Grit", does="when I fail a save, I may: +9 to the roll")
    await wolves(old)
    blow = await breaking_blow(old)
    assert "Dire Wolf" not in await board(old)
    await old.sam.tap(blow, "Fern: Grit")
    assert "Fern's Dire Wolf" in await board(old)


async def test_a_blow_that_would_end_a_summons_waits_for_the_ruling_on_its_earlier_attack(old):
    await wolves(old)
    bite = await old.sam("attack", by="Fern's Dire Wolf 1", target="Ogre")
    assert "Held" in await breaking_blow(old)
    await old.gm.react(bite)
    assert names(old) == ["Fern", "Ogre", "Tor"] and "185/200" in await old.gm("sheet", target="Ogre")


async def test_a_rejected_summons_makes_nothing_and_a_restart_loses_nothing(old):
    await old.gm.react(await old.sam("cast", spell="Conjure Animals", kind="Wolf"), "❌")
    cast = await old.sam("cast", spell="Conjure Animals", kind="Dire Wolf")
    await old.restart()
    await old.gm.react(cast)
    assert names(old) == ["Fern", "Fern's Dire Wolf 1", "Fern's Dire Wolf 2", "Ogre", "Tor"]


async def test_a_summons_is_its_casters_players_and_no_member_of_the_party(old):
    await wolves(old)
    assert (await old.ana("attack", by="Fern's Dire Wolf 1", target="Ogre")).private
    assert "Druid 9" in await old.sam("sheet")
    await old.gm("damage", target="Fern's Dire Wolf 1", amount="30")
    await old.gm("fight end")
    assert "Dire Wolf" not in old.last
    assert "Dire Wolf" not in await old.gm("heal", target="party", amount="1")
    assert "Conjure Animals ends" in await old.gm("rest short")
    assert names(old) == ["Fern", "Ogre", "Tor"]


async def test_dismiss_sends_away_those_whose_turn_it_is_and_the_turn_moves_on(old):
    await old.gm.react(await old.sam("cast", spell="Giant Insect", kind="Giant Spider"))
    await old.sam.tap(old.last, "End turn")
    await old.sam.tap(old.last, "Dismiss")
    assert names(old) == ["Fern", "Ogre", "Tor"] and "Ogre's turn" in old.last
    assert "Concentration" not in await board(old)


async def test_an_elemental_that_breaks_loose_is_the_gms(old):
    await old.gm.react(await old.sam("cast", spell="Conjure Elemental", kind="Fire Elemental"))
    await breaking_blow(old)
    assert (await old.sam("attack", by="Fern's Fire Elemental", target="Ogre")).private
    assert "102" not in await old.sam("sheet", target="Fern's Fire Elemental")


async def test_a_hidden_casters_summons_is_hidden(old):
    await old.gm("create monster", kind="Mage", name="Lurker", hidden=True)
    await old.gm("fight join", target="Lurker")
    await old.gm("cast", by="Lurker", spell="Conjure Elemental", kind="Air Elemental", slot=0)
    assert "Lurker's Air Elemental" in names(old)
    assert not any("Elemental" in post or "Lurker" in post for post in old.posts())


async def test_players_do_not_learn_an_enemys_rating_from_polymorph(old):
    assert await old.sam.suggest("cast", "kind", "mam", spell="Polymorph", target="Ogre")
    strong = await old.sam("cast", spell="Polymorph", kind="Mammoth", target="Ogre")
    weak = await old.sam("cast", spell="Polymorph", kind="Cat", target="Ogre")
    assert "Waiting" in strong and strong.text.replace(f"#{strong.number}", f"#{weak.number}").startswith(
        weak.text.partition("#")[0]
    )
    await old.gm.react(strong)
    assert "limit" not in strong and "the limit is 2" in await old.gm("log", entry=strong.number)
    assert "the limit is 2" in await old.gm("cast", by="Fern", spell="Polymorph", kind="Mammoth", target="Ogre", slot=0)


async def test_a_summons_that_would_overfill_the_fight_is_refused(old, monkeypatch):
    monkeypatch.setattr(limits, "COMBATANTS", 10)
    assert "A fight holds at most 10" in await old.sam("cast", spell="Conjure Animals", kind="Wolf")
    assert "level 3: 3/3" in await old.sam("sheet")


async def test_a_familiar_joins_the_next_fight_and_a_dead_one_goes_with_its_fight(old):
    await old.gm.react(await old.sam("cast", spell="Find Familiar", kind="Owl"))
    await old.gm("fight end")
    await old.sam.tap(await old.gm("fight start"), "Join")
    assert "Fern's Owl" in await board(old)
    await old.gm("damage", target="Fern's Owl", amount="5")
    await old.gm("fight end")
    assert "Fern's Owl" not in names(old)


@pytest.mark.parametrize("edition", ["2014", "2024"])
async def test_an_export_has_the_numbers_in_force_and_comes_back_whole(game, edition):
    with every_die(game, 10):
        await table(game, edition)
        await game.gm("damage", target="Fern", amount="5")
        await game.gm.react(await game.sam("cast", spell="Giant Insect", kind="Wasp"))
        await game.sam("feature use", name="Wild Shape", kind="Giant Spider")
        await game.gm("damage", target="Fern", amount="1")
        await game.gm("fight end")
        file = (await game.gm("gm export")).file
        first = await exported(game)
        fern = first["Fern"]
        assert (fern["shape"], fern["ac"], fern["dex"], fern["wis"]) == ("Giant Spider", 14, 16, 18)
        assert fern["hp"] == (25 if edition == "2014" else 55) and fern["weapons"][0]["name"] == "Bite"
        await game.gm("character delete", target="Fern, Tor, Ogre")
        assert names(game) == []
        card = await game.gm("gm import", file=("corpsman.json", file))
        assert "2 player characters, " in card and "summoned creature" in card
        again = await exported(game)
        assert again.keys() == first.keys()
        assert {**again["Fern"], "conditions": 0} == {**fern, "conditions": 0}
        assert says(await game.sam("condition remove", target="Fern", name="Wild Shape"), "55/60")
        assert "Web" not in await game.sam("sheet", target="Fern")
        await game.sam("condition remove", target="Fern", name="Concentration")
        assert names(game) == ["Fern", "Ogre", "Tor"]


async def test_a_countered_summons_never_came(old):
    await old.gm("create monster", kind="Mage", name="Vex")
    await old.gm("fight join", target="Vex")
    cast = await wolves(old)
    await old.gm.tap(await old.gm.tap(old.last, "GM view"), f"Vex: Counterspell (#{cast.number})")
    assert names(old) == ["Fern", "Ogre", "Tor", "Vex"] and "Wolf" not in await board(old)


async def test_a_table_can_teach_a_stronger_shape(old):
    does = "action: spend 1 Wild Shape, take a shape up to CR 3"
    await old.gm("feature add", target="Fern", name="Moon Form", does=does)
    assert "the limit is 3" in await old.sam("feature use", name="Moon Form", kind="Elephant")
    assert "52/52" in await old.sam("feature use", name="Moon Form", kind="Giant Scorpion")


async def test_a_waiting_polymorph_reads_the_same_whether_or_not_the_enemy_has_saved(game):
    with every_die(game, 10):
        await table(game, "2024")
    titles = set()
    for face in (1, 20):
        with every_die(game, face):
            cast = await game.sam("cast", spell="Polymorph", kind="Cat", target="Ogre", slot=0)
        titles.add(cast.text.partition("#")[0])
    assert len(titles) == 1


async def test_on_its_summons_turn_a_bare_cast_is_the_casters(old):
    await old.gm.react(await old.sam("cast", spell="Giant Insect", kind="Giant Scorpion"))
    await old.sam.tap(old.last, "End turn")
    assert "Fern casts" in await old.sam("cast", spell="Longstrider")
    assert "cannot cast Shield" in await old.sam("cast", spell="Shield", by="Fern's Giant Scorpion")


async def test_a_summons_goes_with_its_caster_to_another_player_or_campaign(old):
    await old.gm("fight end")
    await old.gm.react(await old.sam("cast", spell="Find Familiar", kind="Owl"))
    await old.gm("character edit", target="Fern", player=old.ana.actor)
    side = await channel(old, "side")
    await old.gm("campaign create", name="Side", channel=side)
    await old.gm("campaign move", target="Fern", to="Side")
    assert "Owl" not in await old.gm("squad")
    await old.gm("cast", channel=side, by="Fern", spell="Find Familiar", kind="Cat")
    assert names(old) == ["Fern", "Fern's Cat", "Ogre", "Tor"]
    assert "is gone" in await old.ana("condition remove", channel=side, target="Fern's Cat", name="Familiar")


async def test_again_does_not_offer_a_shapes_attack_once_it_has_ended(old):
    await old.sam("feature use", name="Wild Shape", kind="Wolf")
    await old.gm.react(await old.sam("attack", target="Ogre"))
    assert any("Again" in label for label in old.last.labels)
    assert not any("Again" in label for label in (await old.sam.tap(old.last, "Revert")).labels)


async def test_the_recap_leaves_out_what_befell_a_shapes_hit_points(old):
    await old.sam("feature use", name="Wild Shape", kind="Brown Bear")
    for command, amount in (("damage", "10"), ("heal", "3"), ("damage", "30")):
        await old.gm(command, target="Fern", amount=amount)
    await old.gm("fight end")
    assert "took 3" in old.last and "healed 3" not in old.last


async def test_a_lasting_spell_works_on_a_character_of_the_other_5e_game(old):
    await old.ana("create operator", name="Falke", con=10)
    await old.gm("cast", by="Fern", spell="Bless", target="Falke")
    assert "Bless" in (await old.gm("save", target="Falke", ability="dex", dc=10)).text.splitlines()[1]


async def test_a_bite_is_no_light_or_finesse_weapon(old):
    await create(old.ana, "Fox", "Druid 2 / Rogue 3")
    await old.ana("feature use", name="Wild Shape", kind="Wolf", by="Fox")
    for extra in ("Off-hand Attack", "Sneak Attack"):
        assert (await old.ana("attack", by="Fox", target="Ogre", weapon="Bite", extra=extra)).refuses("works only")
