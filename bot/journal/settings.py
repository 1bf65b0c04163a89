from collections.abc import Mapping

from bot.journal.sitting import Sitting
from bot.records import Settings


def configure(sitting: Sitting, changes: Mapping[str, object]) -> Settings:
    """Manage Server is always enough, so that a deleted or mistaken role locks nobody out."""
    if not (sitting.caller and sitting.caller.manages_server):
        sitting.require_gm("see or change the settings")
    settings = Settings.checked({**dict(sitting.settings), **changes})
    last_gm = sitting.actor.id if sitting.gm and changes else sitting.table.server.last_gm
    sitting.table.server = sitting.table.server.but(settings=settings, last_gm=last_gm)
    return settings
