"""A quicker event loop, for tests that wait on no socket."""

import asyncio

MOST_CALLBACKS = 1000  # A test's own task may always be ready, and timers must still get their turn.


def hurry():
    """The running loop now runs what is ready, in the same order, without asking the system for news in between."""
    loop = asyncio.get_running_loop()
    ready = loop._ready

    def run_once():
        type(loop)._run_once(loop)
        for _ in range(MOST_CALLBACKS):
            if not ready or loop._stopping:
                return
            handle = ready.popleft()
            if not handle._cancelled:
                handle._run()

    loop._run_once = run_once
