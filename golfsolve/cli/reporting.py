"""How every command reports: messages on standard error, no tracebacks, and the exit status."""

import contextlib
import io
import logging
import os
import sys
from typing import Any, NoReturn

import click

from golfsolve.errors import GolfError

FAILED_PROOF = 1
_BAD_INPUT = 2
_INTERRUPTED = 130


class ReportingGroup(click.Group):
    """Turns what goes wrong in a command into a message and an exit status."""

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # Ids may hold any character, and a board must have the same bytes on every system.
            sys.stdout.reconfigure(encoding="utf-8", newline="\n")
        logger, handler = logging.getLogger("golfsolve"), _Messages()
        logger.setLevel(logging.INFO)
        logger.addHandler(handler)
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            _discard_output()
            raise click.exceptions.Exit(0) from None
        except KeyboardInterrupt as error:
            _fail("Stopped.", error, _INTERRUPTED)
        except GolfError as error:
            _fail(f"Error: {error}", error, _BAD_INPUT)
        except OSError as error:
            _discard_output()
            _fail(
                f"Error: {error.filename or 'standard output'}: {error.strerror or error}", error, _BAD_INPUT
            )
        finally:
            logger.removeHandler(handler)
        return result


class _Messages(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._said_compiling = False

    def emit(self, record: logging.LogRecord) -> None:
        from tqdm import tqdm

        if record.name != "golfsolve.compile":
            tqdm.write(record.getMessage(), file=sys.stderr)
        elif not self._said_compiling:
            self._said_compiling = True
            click.echo("Compiling the solver for this machine. Later runs start at once.", err=True)


def _fail(message: str, error: BaseException, status: int) -> NoReturn:
    click.echo("\n".join([message, *getattr(error, "__notes__", ())]), err=True)
    raise click.exceptions.Exit(status) from None


def _discard_output() -> None:
    """Python flushes standard output as it exits, and would complain a second time."""
    with contextlib.suppress(io.UnsupportedOperation):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
