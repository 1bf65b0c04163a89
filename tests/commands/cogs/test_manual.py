"""The manual keeps up with the commands, and its links lead somewhere."""

import re
from pathlib import Path

from discord import app_commands

ROOT = Path(__file__).parents[3]
PAGES = {path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
EXAMPLE = re.compile(r"(?:^|(?<=`))/([a-z][^`\n]*)", re.MULTILINE)
OPTION = re.compile(r" ([a-z_0-9]+):")


def options_by_command(bot):
    commands = [one for one in bot.tree.walk_commands() if isinstance(one, app_commands.Command)]
    return {one.qualified_name: {option.display_name for option in one.parameters} for one in commands}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", PAGES[page], re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


async def test_the_reference_names_every_command_with_all_its_options(game):
    rows = [line for line in PAGES[ROOT / "docs/commands.md"].splitlines() if line.startswith("| `/")]
    missing = {}
    for command, options in options_by_command(game.bot).items():
        cells = [" ".join(row.split("|")[1:3]) for row in rows if re.search(f"`/{command}[ `]", row.split("|")[1])]
        named = set(re.findall(r"\w+", " ".join(cells)))
        if command != "help" and not (cells and options <= named):
            missing[command] = options - named
    assert missing == {}


async def test_every_example_uses_a_real_command_and_its_options(game):
    known = options_by_command(game.bot)
    examples = [found for text in PAGES.values() for found in EXAMPLE.findall(text) if OPTION.search(found)]
    examples = [re.sub(" does:.*", " does:", one) for one in examples]
    wrong = [one for one in examples if not set(OPTION.findall(one)) <= known.get(OPTION.split(one)[0], set())]
    assert examples and wrong == []


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page, text in PAGES.items():
        for link in re.findall(r'(?:\]\(|src=")(?!https://)([^)"]+)', text):
            file, _, anchor = link.partition("#")
            target = (page.parent / file).resolve() if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []
