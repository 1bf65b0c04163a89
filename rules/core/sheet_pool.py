"""Sharing what is equal between the many sheets of one large record, so that less is in memory at once."""

from rules.core.sheet import Sheet


class SheetPool:
    """Give one as the context in which a record is validated. Every field that is an `AnySheet` then uses it."""

    def __init__(self) -> None:
        self._latest_by_name: dict[str, Sheet] = {}

    def shared(self, sheet: Sheet) -> Sheet:
        """Return an equal sheet that holds an earlier one's own weapons, counters and so on, where those are alike."""
        earlier = self._latest_by_name.get(sheet.name, sheet)
        if sheet == earlier:
            sheet = earlier
        else:
            lists = {field: value for field, value in earlier if isinstance(value, tuple)}
            unchanged = {field: value for field, value in lists.items() if value == getattr(sheet, field, None)}
            sheet = sheet.model_copy(update=unchanged)
        self._latest_by_name[sheet.name] = sheet
        return sheet
