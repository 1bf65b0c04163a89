"""`make screenshots`: the manual's pictures, taken from the demo."""

import base64
import sys
from pathlib import Path

from tests.browser.demo import demo

BYTES_OF_IMAGE = """async image => {
    const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight);
    canvas.getContext("2d").drawImage(image, 0, 0);
    const bytes = new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
    return btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(""));
}"""
ROUNDS = [
    [("heal", "Falke", "12"), ("damage", "Brick, Wren", "14"), ("damage", "Doc", "6")],
    [("damage", "Wren", "18"), ("heal", "Falke", "9"), ("damage", "Brick", "12")],
    [("damage", "Doc", "11"), ("damage", "Wren", "32"), ("heal", "Brick", "8")],
]


def shoot(table, first, last, path):
    table.card(last).scroll_into_view_if_needed()
    top, bottom = table.card(first).bounding_box(), table.card(last).bounding_box()
    height = bottom["y"] + bottom["height"] - top["y"]
    table.page.screenshot(path=path, clip={"x": top["x"], "y": top["y"], "width": 560, "height": height + 8})


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with demo(height=1700) as table:
        table.be("Lee")
        table.type("attack", target="Guard 1", mode="burst", roll=17)
        table.be("Kit (GM)")
        table.type("fight show")
        table.type("fight next")
        table.be("Sam")
        shoot(table, "Brick hits", "Death save for Falke", folder / "fight.png")
        table.be("Kit (GM)")
        table.type("fight remove", target="Guard 1-5, Sniper")
        for actions in ROUNDS:
            for command, target, amount in actions:
                table.type(command, target=target, amount=amount)
                table.type("fight next")
        table.type("recap")
        image = table.card("Recap").locator(".embed-card img")
        (folder / "recap.png").write_bytes(base64.b64decode(image.evaluate(BYTES_OF_IMAGE)))
    with demo("classic", width=560, height=1700) as table:
        table.be("Kit (GM)")
        table.type("heal", target="Mira", amount="32")
        table.type("condition remove", target="Mira", name="Prone")
        table.type("fight remove", target="Tor")
        table.type("fight next")
        table.be("Ana")
        table.type("cast", spell="Fireball", target="Goblin 1, Ogre")
        table.be("Kit (GM)")
        table.confirm("Mira casts Fireball")
        table.type("fight next")
        table.type("attack", by="Goblin 2", target="Mira", roll=10)
        table.be("Ana")
        shoot(table, "Mira casts Fireball", "Goblin 2 hits Mira", folder / "classic.png")
    with demo("wounds", height=1700) as table:
        shoot(table, "Bob takes 5", "Lasting Wound for Bob", folder / "wound.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
