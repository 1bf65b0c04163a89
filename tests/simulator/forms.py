"""Reading a form, and filling it in."""


def fields(form):
    return {row["component"]["custom_id"]: row["component"] for row in form.modal["components"]}


def offered(form, field):
    return [option["label"] for option in fields(form)[field]["options"]]


def chosen(form, field):
    return next((option["label"] for option in fields(form)[field]["options"] if option.get("default")), "")


async def submit(person, form, channel=None, **wanted):
    """Picks options by the start of their labels, leaving the rest as shown. `taps` counts from the turn card."""
    values, taps = {}, 2
    for id_, field in fields(form).items():
        options = field.get("options", ())
        shown = picks = [option["value"] for option in options if option.get("default")]
        if id_ in wanted:
            labels = wanted[id_].split(", ")
            picks = [next(one["value"] for one in options if one["label"].startswith(label)) for label in labels]
        taps += picks != shown
        if picks:
            values[id_] = picks[0] if field["type"] == 21 else picks
    card = await person.fill(form, channel, **values)
    card.taps = taps
    return card


async def shoot(person, turn, **wanted):
    return await submit(person, await person.tap(turn, "Attack"), **wanted)
