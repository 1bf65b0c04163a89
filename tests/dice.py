from contextlib import contextmanager


class Loaded:
    """Rolls the faces that it was given, and fails the test on any roll that was not expected."""

    def __init__(self, *faces):
        self.faces = list(faces)
        self.otherwise = None

    def randint(self, low, high):
        if not self.faces and self.otherwise:
            return self.otherwise.randint(low, high)
        assert self.faces, f"an unexpected d{high} was rolled"
        assert low == 1 <= self.faces[0] <= high
        return self.faces.pop(0)


class Fixed:
    """Every die shows this face, or its highest if it has no such face."""

    def __init__(self, face=1000):
        self.face, self.sides = face, []

    def randint(self, low, high):
        self.sides.append(high)
        return min(self.face, high)


@contextmanager
def every_die(game, face=1000):
    """Gives the sides of each die that is rolled meanwhile."""
    game.dice.otherwise = fixed = Fixed(face)
    try:
        yield fixed.sides
    finally:
        game.dice.otherwise = None
