"""Pieces of messages for people."""

from golfsolve.errors import InputError

_LONGEST_QUOTE = 40


def error_at(place: str, cause: object) -> InputError:
    """An error that starts with its place: `deals.csv, line 3: 4S appears twice`."""
    return InputError(f"{place}: {cause}")


def quoted(text: str) -> str:
    """A user's text for a message: short, on one line, and with control characters escaped."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def counted(count: int, noun: str) -> str:
    """`1 card` or `4 cards`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
