"""The rows of a `classify`, `rate` or `simulate` output, read back."""

import os
import re
from collections.abc import Iterator

from golfsolve.errors import InputError
from golfsolve.formats.results.columns import CLASSIFY_COLUMNS, KNOWN_COLUMNS, respell
from golfsolve.formats.results.rows import Row, Table, check_rules, count_in
from golfsolve.formats.text.input import open_input
from golfsolve.game.variant_keys import MOST_TABLEAU_CARDS
from golfsolve.messages import quoted

_CLASSIFY_COLUMNS = frozenset(CLASSIFY_COLUMNS)
_VERDICTS = ("true", "false")
_HIGHEST_DIFFICULTY = 100
_NUMBER = re.compile(r"(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?")
_RESULTS = Table(
    known=KNOWN_COLUMNS | {"won", "cards_left", "moves", "variant"},
    keys=frozenset(("winnable", "won")),
    no_key="there is no `winnable` column, nor `won`: give the output of `classify`, `rate` or `simulate`",
)


def read_results(source: str | os.PathLike[str]) -> Iterator[tuple[int, Row]]:
    """Stream each row's line number and its known columns, from CSV or JSONL.

    A row is a game if `is_game` says so: `won` is `true` or `false`, and `cards_left` agrees with it. Else
    `winnable` is `true` or `false`, and `difficulty`, if there is one, is empty or a number from 0 to 100.
    `winnable` is empty where a variant's search ran out of memory.
    """
    with open_input(source) as opened:
        yield from _RESULTS.read(opened, _checked)


def is_game(row: Row) -> bool:
    """Whether the row describes a game that was played, and not a deal."""
    return "won" in row and ("cards_left" in row or "winnable" not in row)


def _checked(row: Row) -> Row:
    if row.keys() <= _CLASSIFY_COLUMNS and row["winnable"] in _VERDICTS:
        return row  # The longest files are plain `classify` output.
    respell(row)
    check_rules(row)
    if is_game(row):
        _check_game(row)
        return row
    if row["winnable"] or not ("variant" in row or (row.keys() <= _CLASSIFY_COLUMNS and row.get("id"))):
        _check_verdict(row, "winnable")
    difficulty = row.get("difficulty")
    if difficulty and not (_NUMBER.fullmatch(difficulty) and float(difficulty) <= _HIGHEST_DIFFICULTY):
        raise InputError(
            f"`difficulty` must be a number from 0 to {_HIGHEST_DIFFICULTY}, not {quoted(difficulty)}"
        )
    return row


def _check_verdict(row: Row, column: str) -> None:
    row[column] = row[column].lower()
    if row[column] not in _VERDICTS:
        raise InputError(f"`{column}` must be true or false, not {quoted(row[column])}")


def _check_game(row: Row) -> None:
    if "cards_left" not in row:
        raise InputError("there is no `cards_left` column. For a log of your players' games, use `calibrate`")
    _check_verdict(row, "won")
    cards_left = count_in(row, "cards_left")
    if cards_left > MOST_TABLEAU_CARDS:
        raise InputError(f"`cards_left` must be from 0 to {MOST_TABLEAU_CARDS}, not {cards_left}")
    if (cards_left == 0) != (row["won"] == "true"):
        raise InputError(f"`won` is {row['won']}, but `cards_left` is {cards_left}")
    row["cards_left"] = str(cards_left)
