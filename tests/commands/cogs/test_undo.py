import re

from tests.reading import refused


async def test_repeating_undo_goes_further_back_in_this_channel_only(squad):
    elsewhere = squad.guild.create_text_channel("other")
    for amount in "12":
        await squad.gm("damage", target="Falke", amount=amount)
    await squad.gm("damage", channel=elsewhere, target="Doc", amount="4")
    assert "33/34" in await squad.gm("undo")
    await squad.gm("undo")
    assert (squad.hp("Falke"), squad.hp("Doc")) == (34, 18)


async def undo_as_advised(game, number):
    """The last answer, after undoing first whatever each refusal says to."""
    answer = await game.gm("undo", entry=number)
    if refused(answer) and (first := re.search(r"[Uu]ndo #(\d+)", answer.text)):
        assert not refused(await undo_as_advised(game, int(first[1]))), answer
        return await undo_as_advised(game, number)
    return answer


async def test_nobody_is_told_to_undo_a_forget_or_to_correct_a_sheet_that_is_gone(squad):
    lee = squad.member("Lee")
    await lee("create operator", name="Ghost", con=10)
    hit = await squad.gm("damage", target="Ghost", amount="2")
    await squad.fight("Ghost")
    join = await squad.gm("fight join", target="Falke", initiative=5)
    await lee.tap(await lee("forget"), "Forget me")
    for entry in (hit, join):
        assert "/gm set" not in await undo_as_advised(squad, entry.number)
    assert "Ghost" not in squad.sheets()
