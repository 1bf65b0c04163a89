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
