"""From a path, or standard input, to lines of text."""

import codecs
import io
import os
import re
import sys
from contextlib import nullcontext
from typing import TextIO

MOST_BYTES = 1_000_000_000
OTHER_FORMAT = re.compile(
    r'\s*(\{\s*["\\]|\[\s*([\[{]|[-\d.\s]+,)|<(\?xml|!doctype|html|table)|%PDF)', re.IGNORECASE
)


def open_text(source: str | os.PathLike[str]) -> tuple[TextIO, int]:
    """The file's text, with its line ends as they are, and how many lines it has."""
    from bs4 import UnicodeDammit  # slow to import, and not needed until a file is read

    data = _read_bytes(source)
    if data in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE):  # the decoder would log a warning
        raise ValueError("it is empty")
    # A byte-order mark decides. Without one, the first of these that fits does.
    encodings = ["utf-8", "windows-1252", "latin-1"]
    text = UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
    del data
    if "\0" in text or OTHER_FORMAT.match(text):
        raise ValueError(
            "this is not a table in plain text; export it as CSV (in a spreadsheet, File > "
            "Save As > CSV UTF-8; in pandas, to_csv), or unpack it if it is compressed"
        )
    n_lines = 1 + max(text.count("\n"), text.count("\r"))
    # StringIO would hold four bytes for each character.
    return io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline=""), n_lines


def name_of(source: str | os.PathLike[str]) -> str:
    """What to call a file in a message."""
    return "standard input" if source == "-" else os.fspath(source)


def _read_bytes(source: str | os.PathLike[str]) -> bytes:
    with nullcontext(sys.stdin.buffer) if source == "-" else open(source, "rb") as file:
        if source == "-" or os.path.getsize(source) <= MOST_BYTES:
            data = io.BytesIO()  # a pipe's size is not known until it has been read
            while data.tell() <= MOST_BYTES and data.write(file.read(2**20)):
                pass
            if data.tell() <= MOST_BYTES:
                return data.getvalue()
    raise ValueError(f"larger than the limit of {MOST_BYTES:,} bytes; pass a sample of its rows")
