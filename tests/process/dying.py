"""`corpsman run`, killed as it begins the third step of a /forget or an erasure."""

import itertools
import os
import signal

from bot import cli
from bot.store import jobs


def _fatal(step):
    calls = itertools.count(1)

    def counted(*arguments):
        if next(calls) == 3:
            os.kill(os.getpid(), signal.SIGKILL)
        return step(*arguments)

    return counted


def main(arguments):
    jobs.forget_some, jobs.erase_some = _fatal(jobs.forget_some), _fatal(jobs.erase_some)
    return cli.main(arguments)
