"""The log's record of a file that a library could not read."""

import logging
import traceback

log = logging.getLogger(__name__)


def record(what: str, error: BaseException) -> None:
    """Log a failure to read a file. An exception's message may quote the file, so only type and frames are written."""
    lines = []
    cause: BaseException | None = error
    while cause:
        lines += [f"{type(cause).__name__}, raised at:\n", *traceback.format_tb(cause.__traceback__)]
        cause = cause.__cause__
    log.warning("A member's %s could not be read. %s", what, "".join(lines).rstrip())
