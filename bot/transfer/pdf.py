"""The boxes of a PDF form. Nothing else in the file is unpacked."""

import io
import logging
import time
from collections.abc import Iterator
from typing import Any

from bot.transfer import faults
from rules.core import limits
from rules.core.refusal import Refused

MEGABYTE = 1 << 20
TOO_BIG = f"The PDF is over {limits.PDF_BYTES // MEGABYTE} MB. Export it again without its pictures."
_TOO_COMPLEX = "The PDF is far larger inside than a character sheet. Export the sheet by itself."
_ENCRYPTED = "The PDF is encrypted, and needs a password to open. Save a copy with no password."
_SCAN = "The PDF is a scan: it has only pictures, and no boxes that I can read."
_FLATTENED = "The PDF is flattened, as Print to PDF leaves one: its boxes have become plain print. Send the original."
_LONGEST_TEXT = 8_000
_ALL_TEXT = 500_000
_HEADER_WITHIN = 1024
_LARGEST_BITE = 256  # The reader takes more than this at once only to copy a stream, such as a picture.
_LONGEST_ESCAPE = 4

# It warns of every slip in a file that it goes on to read, which is nothing that a host can mend.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


class _TooCostly(BaseException):
    """Stops the reading of a PDF that costs too much. It is no `Exception`, since pypdf reads on past any of those."""


class _Metered(io.BytesIO):
    """A file in memory that stops the PDF reader once it has done too much work.

    The reader seeks before each object, so this stops it wherever a file has sent it round in circles. It takes a text
    a few bytes at a time, and holds many times that much memory, so this stops it in a long one too.
    """

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._deadline = time.thread_time() + limits.PDF_SECONDS
        self._parsed = 0

    def seek(self, offset: int, whence: int = 0, /) -> int:
        if time.thread_time() > self._deadline:
            raise _TooCostly
        is_another_object = whence == io.SEEK_SET and not 0 <= self.tell() - offset <= _LONGEST_ESCAPE
        if is_another_object:
            self._parsed = 0
        return super().seek(offset, whence)

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        if len(data) <= _LARGEST_BITE:
            self._parsed += len(data)
        if self._parsed > limits.PDF_STREAM_BYTES:
            raise _TooCostly
        return data


def is_pdf(filename: str, data: bytes) -> bool:
    return filename.lower().endswith(".pdf") or data[:_HEADER_WITHIN].lstrip().startswith(b"%PDF-")


def boxes(data: bytes) -> list[tuple[str, str]]:
    """The name and the text of each box, in the order of the pages. A ticked box has the name of its tick."""
    import pypdf

    if len(data) > limits.PDF_BYTES:
        raise Refused(TOO_BIG)
    if data.count(b"endobj") > limits.PDF_OBJECTS:
        raise Refused(_TOO_COMPLEX)
    unpacked = dict.fromkeys(
        [f"{way}_maximum_output_length" for way in ("zlib", "lzw", "run_length", "brotli", "ascii85")],
        limits.PDF_STREAM_BYTES,
    )
    try:
        with pypdf.apply_configuration(None, **unpacked):
            return _boxes(_reader(data))
    except Refused:
        raise
    except (_TooCostly, pypdf.errors.LimitReachedError) as error:
        raise Refused(_TOO_COMPLEX) from error
    except pypdf.errors.FileNotDecryptedError as error:
        # The reader has tried the empty password, which opens a file that has only an owner's.
        raise Refused(_ENCRYPTED) from error
    except Exception as error:
        faults.record("PDF", error)
        raise Refused("The PDF is damaged, or is no PDF. Export it again.") from error


def _reader(data: bytes) -> Any:
    import pypdf

    class Reader(pypdf.PdfReader):
        """A reader that bounds the sum of the packed groups of objects that it opens, since it keeps each one."""

        unpacked = 0

        def cache_indirect_object(self, generation: int, idnum: int, obj: Any) -> Any:
            if isinstance(obj, pypdf.generic.StreamObject) and obj.get("/Type") == "/ObjStm":
                self.unpacked += len(obj.get_data())
            if self.unpacked > limits.PDF_UNPACKED_BYTES:
                raise _TooCostly
            return super().cache_indirect_object(generation, idnum, obj)

    return Reader(_Metered(data))


def _boxes(reader: Any) -> list[tuple[str, str]]:
    root = reader.root_object
    pages = _leaves(
        [root["/Pages"]], limits.PDF_PAGES, f"The PDF has over {limits.PDF_PAGES} pages. Send only the sheet's."
    )
    # D&D Beyond's files have no index of their form, so the boxes are found among the pages' annotations.
    annotations = [annotation for page in pages for annotation in _at(page, "/Annots") or ()]
    if len(annotations) > limits.PDF_FIELDS:
        raise Refused(_TOO_COMPLEX)
    found = list(_named([annotation.get_object() for annotation in annotations]))
    if not found:
        found = list(_named(_leaves(_at(_at(root, "/AcroForm"), "/Fields") or [], limits.PDF_FIELDS, _TOO_COMPLEX)))
    if not found:
        raise Refused(_SCAN if all(map(_is_picture, pages)) else _FLATTENED)
    return found


def _at(node: Any, key: str) -> Any:
    return node[key] if isinstance(node, dict) and key in node else None


def _leaves(roots: list[Any], most: int, too_many: str) -> list[Any]:
    """The ends of a tree of pages or of fields, in order. A tree that loops is too large as well."""
    leaves, to_visit = [], list(reversed(roots))
    for _ in range(3 * most):
        if not to_visit:
            break
        node = to_visit.pop().get_object()
        kids = _at(node, "/Kids")
        if kids is None:
            leaves.append(node)
        else:
            to_visit += reversed(kids[: 3 * most])
    if to_visit or len(leaves) > most:
        raise Refused(too_many)
    return leaves


def _named(widgets: list[Any]) -> Iterator[tuple[str, str]]:
    """Yield the name and text of each box.

    A box that is shown in two places keeps its name and its text in their parent.
    """
    all_text = 0
    for widget in widgets:
        parent = _at(widget, "/Parent")
        name, value = _at(widget, "/T") or _at(parent, "/T"), _at(widget, "/V") or _at(parent, "/V")
        name = _with_parents_name(name, widget)
        if isinstance(name, str) and _at(widget, "/Subtype") in (None, "/Widget"):
            text = str(value)[:_LONGEST_TEXT] if isinstance(value, str | int | float) else ""
            all_text += len(text)
            if all_text > _ALL_TEXT:
                raise Refused(f"The PDF's boxes hold over {_ALL_TEXT:,} characters. Export the sheet by itself.")
            yield name[: limits.TEXT_LENGTH], text


def _with_parents_name(name: Any, widget: Any) -> Any:
    """A box whose own name is only a number is one of a list, and is known as Text105.3 is."""
    field = widget if _at(widget, "/T") else _at(widget, "/Parent")
    of_list = _at(_at(field, "/Parent"), "/T")
    return f"{of_list}.{name}" if isinstance(name, str) and name.isdecimal() and isinstance(of_list, str) else name


def _is_picture(page: Any) -> bool:
    resources = _at(page, "/Resources")
    drawn = _at(resources, "/XObject") or {}
    return not _at(resources, "/Font") and any(_at(drawn[name], "/Subtype") == "/Image" for name in drawn)
