"""What stat blocks say, as data that knows no sheet. A monster has its own, and anyone may have a shape's."""
