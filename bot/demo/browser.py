import asyncio
import webbrowser

from bot.demo.scenes import SCENES
from bot.demo.stage import GM, stage


async def serve(game: str, port: int | None, *, open_browser: bool) -> None:
    scene = SCENES[game]
    steps = "\n".join(f"{n}. {step}" for n, step in enumerate(scene.to_try, 1))
    guide = (
        "**Things to try.** *Viewing as*, at the top, switches person. "
        f"Type `/`, pick a command, fill in its boxes and press Enter. `/help` has the rest.\n{steps}"
    )
    async with stage() as table:
        await table.cast[GM].send(table.channel, guide)
        await scene.opening(table)
        # Again at the bottom, where the page opens.
        await table.cast[GM].send(table.channel, guide)
        viewers = list(table.cast.values())
        async with table.env.preview(table.channel, viewers=viewers, layout="channel", port=port or 0) as page:
            print(f"The demo is at {page.url}\nNothing reaches Discord, and nothing is saved. Ctrl+C stops it.")
            if open_browser:
                await asyncio.to_thread(webbrowser.open, page.url)
            await page.wait_closed()
