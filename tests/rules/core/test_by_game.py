from rules.core.by_game import by_game


class Plain:
    pass


class Special(Plain):
    pass


def test_a_game_that_registers_late_replaces_a_function_that_its_sheets_have_already_called():
    @by_game
    def greeting(sheet, *, loudly):
        return "HELLO" if loudly else "hello"

    assert greeting(Special(), loudly=True) == "HELLO"

    @greeting.register(Special)
    def special_greeting(sheet, *, loudly):
        return greeting.standard(sheet, loudly=loudly) + "!"

    assert (greeting(Special(), loudly=False), greeting(Plain(), loudly=False)) == ("hello!", "hello")
