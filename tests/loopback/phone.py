"""Menus and forms as Discord's app treats them, which is not always as the bot sent them."""

from tests.loopback.messages import controls
from tests.loopback.payloads import GM

MENU, TEXT_BOX, LABEL, RADIO, CHECKBOX = 3, 4, 18, 21, 23


def fields(form):
    return {row["component"]["custom_id"]: row["component"] for row in form["components"] if row["type"] == LABEL}


def _values(menu, names):
    offered = {name: option["value"] for option in menu["options"] for name in names if name in option["label"]}
    assert len(offered) == len(names) <= menu.get("max_values", 1), f"{names} cannot be picked from {menu}"
    return list(offered.values())


def _filled(field, given):
    if field["type"] == TEXT_BOX:
        answer = {"value": given or field.get("value") or ""}
    elif field["type"] == CHECKBOX:
        answer = {"value": bool(given or field.get("default"))}
    else:
        values = _values(field, given) if given else [o["value"] for o in field["options"] if o.get("default")]
        answer = {"value": next(iter(values), None)} if field["type"] == RADIO else {"values": values}
    assert any(answer.values()) or not field.get("required", field["type"] != CHECKBOX), f"{field} is required"
    return {"type": field["type"], "custom_id": field["custom_id"], **answer}


class Phone:
    def __init__(self, server, who=GM):
        self.server, self.who = server, who
        self._forms = {}
        self._chosen = {}

    async def tap(self, message, label):
        return self._shown(await self.server.click(message, label, self.who), message)

    async def pick(self, message, *names):
        menu = next(item for item in controls(message) if item["type"] == MENU)
        values = _values(menu, names)
        assert self.ticked(message) != values, "a menu does not send the same choice twice running"
        self._chosen[message["id"], message["edited_timestamp"]] = values
        data = {"custom_id": menu["custom_id"], "component_type": MENU, "values": values}
        return self._shown(await self.server.answer_to(self.server.event_on(message, 3, data, self.who)), message)

    def ticked(self, message):
        """A choice stays ticked until its message is edited."""
        return self._chosen.get((message["id"], message["edited_timestamp"]))

    async def fill(self, form, **given):
        assert given.keys() <= fields(form).keys()
        rows = [{"type": LABEL, "component": _filled(field, given.get(id_))} for id_, field in fields(form).items()]
        data = {"custom_id": form["custom_id"], "components": rows}
        return await self.server.answer_to(self.server.event_on(form["from"], 5, data, self.who))

    def _shown(self, answer, message):
        """A form has the contents that its id had the first time."""
        if answer.get("callback") != 9:
            return answer
        return self._forms.setdefault(answer["custom_id"], answer) | {"from": message}
