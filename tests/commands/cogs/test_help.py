import re

from tests.reading import says
from tests.releases import surface
from tests.rules.stat_blocks import OLD_LAYOUT
from tests.simulator.helpers import exported


async def next_step(person):
    card = await person("help")
    assert card.private
    return card.message.embeds[0].description


def tips(card):
    return [followup for followup in card.followups if "💡" in followup]


async def test_help_starts_with_what_this_person_can_do_next(game):
    gm, sam = game.gm, game.sam
    assert "</create operator:" in await next_step(sam) and "</create hostile:" in await next_step(gm)
    await sam("create operator", name="Falke", con=10)
    await gm("create hostile", name="Guard", hp=9)
    assert "Falke" in await next_step(sam) and "</fight start:" in await next_step(gm)
    await gm("fight start")
    assert "join" in (await next_step(sam)).lower() and "</fight join:" in await next_step(gm)
    await gm("fight join", target="Falke", initiative=9)
    await gm("fight next")
    assert "Falke's turn" in await next_step(sam) and "</create operator:" in await next_step(game.ana)
    await sam("damage", target="Guard", amount="1")
    assert "</gm inbox:" in await next_step(gm)


async def test_help_points_the_player_of_someone_dying_outside_a_fight_to_the_death_save(squad):
    await squad.gm("damage", target="Falke", amount="34")
    assert re.search("death ?save", (await next_step(squad.sam)).lower())


async def test_every_command_in_help_is_real_and_tappable_even_after_a_restart(game):
    commands = surface.commands(game.bot)
    for _ in range(2):
        card = await game.sam("help")
        named = set(re.findall(r"</([a-z ]+):\d+>", card.text))
        assert "deathsave" in named and named <= set(commands) and "`/" not in card
        await game.restart()


async def test_every_topic_opens_and_together_they_name_each_features_command(game):
    listed = (await game.sam("help")).message.embeds[0].fields[-1].value.split(", ")
    cards = []
    for topic in listed:
        assert topic in await game.sam.suggest("help", "topic", topic)
        cards.append(await game.sam("help", topic=topic))
        await game.env.advance_time(1)
    assert all(card.private and card.message.embeds for card in cards)
    assert len({card.message.embeds[0].title for card in cards}) == len(listed)
    assert (await game.sam("help", topic="zzz")).refuses(listed[0])
    text = "\n".join(card.text for card in cards)
    features = ("attack", "weapon", "save", "counter", "condition", "encounter", "campaign", "fix", "away", "deathsave")
    assert [name for name in features if f"/{name}" not in text] == []


async def test_a_players_help_is_short_and_of_their_own_game(band):
    card = await band.sam("help")
    assert len(re.findall(r"</", card.text)) <= 10 and len(re.sub(r":\d+>", "", card.text)) < 600
    assert not any(word in card for word in ("deathsave", "attack", "cast", "spells", "/gm", "encounter"))
    topics = await band.sam.suggest("help", "topic")
    assert "wounds" in topics and not {"bleed", "spells", "screen"} & set(topics)
    assert "screen" in await band.gm.suggest("help", "topic") and "edition" not in await band.gm("gm settings")
    await band.sam("create hero", name="Ivy", spells="Bless", **{"class": "Cleric"})
    assert "</cast:" in await band.sam("help") and "spells" in await band.sam.suggest("help", "topic")


async def test_there_are_at_most_82_commands(game):
    assert len(surface.commands(game.bot)) <= 82


async def test_a_host_can_turn_a_game_off_and_its_characters_still_open(party):
    party.games = ["wounds"]
    await party.restart()
    commands = set(surface.commands(party.bot))
    assert {"treat", "damage", "create adventurer", "attack", "weapon add"} <= commands
    assert not {"cast", "feature add", "create hero", "create operator", "weapon reload", "deathsave"} & commands
    assert "Fighter 3" in await party.sam("sheet") and "Tor" in await exported(party)


async def test_help_leaves_out_a_game_that_is_off_even_where_it_has_characters(party):
    party.games = ["wounds"]
    await party.restart()
    card = await party.sam("help")
    assert "/treat" in card and "/deathsave" not in card and "spells" not in card


async def test_no_file_or_paste_brings_in_a_character_of_a_game_that_is_off(game):
    game.games = ["wounds"]
    await game.restart()
    for rows in (b"Name,HP\nGuard,9", b"Kind\nOgre", b"Name,HP,Encounter\nGuard,9,Gate"):
        assert "has turned off" in await game.gm("gm import", file=("enemies.csv", rows))
    assert "is for Classic 5E" in await game.gm.fill(await game.gm("gm paste"), text=OLD_LAYOUT)
    assert "None yet" in await game.gm("encounter list")
    await game.gm("gm import", file=("enemies.csv", b"Name,Role\nWolf,common"))
    assert list(game.sheets()) == ["Wolf"]


async def test_a_topic_can_be_found_by_the_name_of_its_command(game):
    words = ("attack", "weapon", "fix", "undo", "deathsave", "heal", "rest", "encounter", "roll", "import")
    assert [word for word in words if not (await game.sam("help", topic=word)).message.embeds] == []


async def test_each_gm_gets_one_private_tip_at_their_first_fight(squad):
    assert not (await squad.sam("fight start")).followups
    assert not (await squad.gm("fight start", encounter="Missing")).followups
    (tip,) = tips(await squad.gm("fight start"))
    assert tip.private and says(tip, "</weapon add:")
    await squad.gm("undo")
    await squad.restart()
    assert not tips(await squad.gm("fight start"))
    await squad.gm("fight end")
    await squad.gm("weapon add", target="party, Guard 1-3", name="M4", damage="1d6")
    other = squad.member("Lee", roles=[squad.guild.create_role("DM")])
    (tip,) = tips(await other("fight start"))
    assert says(tip, "</encounter save:")


async def test_a_lasting_wounds_table_is_not_told_about_weapons(band):
    (tip,) = tips(await band.gm("fight start"))
    assert "weapon" not in tip


async def test_help_does_not_say_that_you_play_someone_dead(band):
    await band.gm("gm set", target="Bob", state="dead")
    card = await band.sam("help")
    assert says(card, "Bob is dead") and "You play" not in card
