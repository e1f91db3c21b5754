"""A file or standard input, opened as text in the encoding that its first bytes show."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, TextIO, cast

from golfsolve.messages import error_at

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    from _typeshed import WriteableBuffer

STANDARD_INPUT = "-"
UNDECODABLE = "\N{REPLACEMENT CHARACTER}"

_SIGNATURE_LENGTH = 5
_BYTE_ORDER_MARKS = (  # UTF-32 first: its little-endian mark starts with UTF-16's.
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_ENCODINGS_BY_ZERO_BYTES = {
    (False, True, False, True): "utf-16-le",
    (True, False, True, False): "utf-16-be",
}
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
    with _open_bytes(path, name) as stream:
        raw = _SniffedBytes(stream, name)
        for signature, cause in _BINARY_SIGNATURES.items():
            if raw.signature.startswith(signature):
                raise error_at(name, cause)
        with io.TextIOWrapper(io.BufferedReader(raw), _encoding(raw.signature), errors="replace") as text:
            yield text


def _open_bytes(path: str, name: str) -> "AbstractContextManager[io.BufferedIOBase]":
    if path == STANDARD_INPUT:
        if not hasattr(sys.stdin, "buffer") or sys.stdin.closed:
            raise error_at(name, "it is not open")
        return nullcontext(cast(io.BufferedIOBase, sys.stdin.buffer))
    try:
        if Path(path).is_dir():
            raise error_at(name, "this is a folder, not a file")
        return Path(path).open("rb")
    except FileNotFoundError:
        raise error_at(name, "no such file") from None
    except OSError as error:
        raise error_at(name, f"cannot be read: {error.strerror or error}") from None


def _encoding(signature: bytes) -> str:
    for marks, encoding in _BYTE_ORDER_MARKS:
        if signature.startswith(marks):
            return encoding
    zero_bytes = tuple(byte == 0 for byte in signature[:4])
    return next(
        (name for zeros, name in _ENCODINGS_BY_ZERO_BYTES.items() if zeros == zero_bytes), "utf-8-sig"
    )


class _SniffedBytes(io.RawIOBase):
    """A stream whose first bytes can be seen and then read again, though a pipe cannot seek."""

    def __init__(self, stream: io.BufferedIOBase, name: str) -> None:
        self._stream = stream
        self._name = name
        self.signature = b""
        while len(self.signature) < _SIGNATURE_LENGTH and (byte := self._read(1)):
            self.signature += byte
        self._unread = self.signature

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        data = self._unread[: len(view)] or self._read(len(view))
        self._unread = self._unread[len(view) :]
        view[: len(data)] = data
        return len(data)

    def _read(self, size: int) -> bytes:
        try:
            return self._stream.read1(size)
        except OSError as error:
            raise error_at(self._name, f"cannot be read: {error.strerror or error}") from None
