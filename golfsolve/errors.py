"""The errors that golfsolve raises on purpose. Their text is fit to show to a user."""

import errno
import sys


class GolfError(Exception):
    """Base of every error that golfsolve raises on purpose."""


class InputError(GolfError, ValueError):
    """A seed, deal, move string, option or file is malformed."""


class IllegalMoveError(GolfError, ValueError):
    """A well-formed move breaks the rules in the position where it is made."""


def is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed because its reader has gone. Windows reports that as an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or on_windows


def missing_extra(feature: str, extra: str) -> GolfError:
    """The error for a feature whose optional packages are not installed."""
    return GolfError(
        f'{feature} needs the `{extra}` extra: in a clone of golfsolve, run pip install ".[{extra}]"'
    )
