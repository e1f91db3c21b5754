"""A file or standard input, opened as text in the encoding that its first bytes show."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TextIO

from golfsolve.messages import error_at

STANDARD_INPUT = "-"
UNDECODABLE = "\N{REPLACEMENT CHARACTER}"

_BINARY_SIGNATURES = {
    b"PK\x03\x04": "this is a workbook or a zip archive, not text: save it as CSV",
    b"\xd0\xcf\x11\xe0": "this is a workbook, not text: save it as CSV",
    b"\x1f\x8b": "this is a gzip archive, not text: unpack it first",
    # With the first byte of its metadata, since a line of text may start with `PAR1`.
    b"PAR1\x15": "this is a Parquet file, which golfsolve does not read: use CSV or JSON lines",
}


@contextmanager
def open_decoded(path: str, name: str) -> Iterator[TextIO]:
    """The text at `path`, with every line end as `\\n`. Errors start with `name`.

    Bytes that do not decode become UNDECODABLE, so that the caller can name their line.
    """
    with ExitStack() as stack:
        with naming_read_errors(name):
            stream = _open_bytes(path, name, stack)
            if not isinstance(stream, io.BufferedReader) or len(stream.peek()) == 1:
                # A pipe may give one byte, which shows no encoding. A second buffer waits for more.
                stream = stack.enter_context(_left_open(io.BufferedReader(stream)))
            head = stream.peek()
        for signature, cause in _BINARY_SIGNATURES.items():
            if head.startswith(signature):
                raise error_at(name, cause)
        text = io.TextIOWrapper(stream, json.detect_encoding(head), errors="replace")
        yield stack.enter_context(_left_open(text))


@contextmanager
def naming_read_errors(name: str) -> Iterator[None]:
    """Turn an OSError into an InputError that starts with `name`."""
    try:
        yield
    except FileNotFoundError:
        raise error_at(name, "no such file") from None
    except OSError as error:
        raise error_at(name, f"cannot be read: {error.strerror or error}") from None


def _open_bytes(path: str, name: str, stack: ExitStack) -> Any:
    if path == STANDARD_INPUT:
        if not hasattr(sys.stdin, "buffer") or sys.stdin.closed:
            raise error_at(name, "it is not open")
        return sys.stdin.buffer
    if Path(path).is_dir():
        raise error_at(name, "this is a folder, not a file")
    return stack.enter_context(Path(path).open("rb"))


@contextmanager
def _left_open(wrapper: Any) -> Iterator[Any]:
    """A wrapper would close the stream under it, which may be standard input."""
    try:
        yield wrapper
    finally:
        if not wrapper.closed:
            wrapper.detach()
