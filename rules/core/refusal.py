class Refused(Exception):
    """Nothing changes. The message is plain text for the user: the cause, and what to do instead.

    Players read these about the GM's characters too, so one never quotes a target's numbers.
    """


class Unable(Refused):
    """This target's state rules the action out. In a group, the others go ahead."""
