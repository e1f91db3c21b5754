"""A log of played games: a table with `won`, and `cards` or `seed`."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from golfsolve.errors import InputError
from golfsolve.formats.notation.cards import parse_deal
from golfsolve.formats.notation.seeds import parse_seed
from golfsolve.formats.results.columns import respell
from golfsolve.formats.results.rows import Row, Table, check_rules, count_in
from golfsolve.formats.text.input import open_input
from golfsolve.game.deal import Deal
from golfsolve.messages import quoted

AID_COLUMNS = ("undos", "hints", "restarts", "aided")

_SIMULATE_COLUMNS = frozenset(("id", "won", "cards_left", "moves"))
_TRUTHS = {
    **dict.fromkeys(("true", "t", "yes", "y", "1", "1.0", "1,0"), True),
    **dict.fromkeys(("false", "f", "no", "n", "0", "0.0", "0,0"), False),
}
_OUTCOMES = {**_TRUTHS, "won": True, "win": True, "lost": False, "loss": False}
_LOG = Table(
    known=_SIMULATE_COLUMNS | {"cards", "seed", "dealer", "ranks", "draw", *AID_COLUMNS},
    keys=frozenset(("won",)),
    no_key="there is no `won` column: a log needs a header with `won`, and `cards` or `seed`",
)


class LoggedGame(NamedTuple):
    """One row of a log. Text that the row does not give is empty."""

    deal: Deal | int
    """The deal, or its seed."""
    dealer: str
    ranks: str
    draw: str
    won: bool
    aided: bool | None
    """None if the log has no column that would say."""
    proof: str
    """For a row of `simulate`, its moves. Its id is taken to be a seed, and replaying them confirms it."""


def read_log(path: str | os.PathLike[str]) -> Iterator[tuple[str, LoggedGame]]:
    """Stream each game with its place, from CSV or JSON."""
    with open_input(path) as source:
        for number, game in _LOG.read(source, _game):
            yield source.place(number), game


def _game(row: Row) -> LoggedGame:
    respell(row)
    check_rules(row)
    won = _OUTCOMES.get(row["won"].lower())
    if won is None:
        raise InputError(f"`won` must be true or false, yes or no, or 1 or 0, not {quoted(row['won'])}")
    aids = [_marks_aid(row, column) for column in AID_COLUMNS if column in row]
    deal, proof = _deal(row)
    dealer, ranks, draw = (row.get(column, "") for column in ("dealer", "ranks", "draw"))
    return LoggedGame(deal, dealer, ranks, draw, won, any(aids) if aids else None, proof)


def _deal(row: Row) -> tuple[Deal | int, str]:
    if row.get("cards"):
        return parse_deal(row["cards"]), ""
    if row.get("seed"):
        return parse_seed(row["seed"]), ""
    if "cards" in row or "seed" in row:
        raise InputError("the game has neither cards nor a seed")
    if not (row.keys() >= _SIMULATE_COLUMNS and row["moves"]):
        raise InputError("there is no `cards` or `seed` column, to say which deal was played")
    try:
        return parse_seed(row["id"]), row["moves"]
    except InputError:
        raise InputError(
            f"the id {quoted(row['id'])} is not a seed: add a `cards` or `seed` column"
        ) from None


def _marks_aid(row: Row, column: str) -> bool:
    cell = row[column].lower() or "0"
    return _TRUTHS[cell] if cell in _TRUTHS else count_in(row, column) > 0
