"""The work on one chunk. These functions run on a thread or on a Dask worker, and touch no file."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from golfsolve.batch.sources import Chunk, items_of
from golfsolve.engine.dealing import deal_decks, decks_of, start_boards
from golfsolve.engine.runtime.arrays import Array
from golfsolve.engine.solver import classify_boards
from golfsolve.errors import InputError
from golfsolve.formats.results.columns import CLASSIFY_COLUMNS, OUTPUT_FORMATS, RATE_COLUMNS, csv_text
from golfsolve.game.deal import DECK_SIZE
from golfsolve.game.dealers import Dealer
from golfsolve.game.rules import Rules, require_rules
from golfsolve.rating.model import RATING_VERSION
from golfsolve.rating.ratings import Ratings, rate_decks

# Ctrl-C does not reach compiled code, so a chunk is about a tenth of a second's work.
CHUNK_SIZES = {"classify": 1024, "rate": 128}
COLUMNS_OF = {"classify": CLASSIFY_COLUMNS, "rate": RATE_COLUMNS}

_TEXT_COLUMNS = frozenset(("cards", "dealer", "ranks", "draw", "solutions", "tier"))


@dataclass(frozen=True)
class Job:
    """What to do with each chunk of a batch."""

    task: str
    dealer: Dealer
    rules: Rules
    format: str = "csv"

    def __post_init__(self) -> None:
        if self.task not in COLUMNS_OF:
            raise InputError(f"the command must be {' or '.join(COLUMNS_OF)}, not {self.task!r}")
        if self.format not in OUTPUT_FORMATS:
            raise InputError(f"the format must be {' or '.join(OUTPUT_FORMATS)}, not {self.format!r}")
        require_rules(self.rules)

    def decks(self, chunk: Chunk) -> Array:
        """The card codes of a chunk, dealing what is still a seed."""
        if isinstance(chunk, range):
            return deal_decks(self.dealer, chunk)
        spelled = np.array([item.cards is not None for item in chunk], np.bool_)
        decks = np.empty((len(chunk), DECK_SIZE), np.uint8)
        decks[spelled] = decks_of([item.cards for item in chunk if item.cards is not None])
        decks[~spelled] = deal_decks(self.dealer, [item.seed or 0 for item in chunk if item.cards is None])
        return decks

    def classify(self, chunk: Chunk) -> Array:
        """Whether each deal can be won."""
        return classify_boards(start_boards(self.decks(chunk)), self.rules)

    def rate(self, chunk: Chunk) -> Ratings:
        """The full rating of each deal."""
        return rate_decks(self.decks(chunk), self.rules)

    def header(self) -> bytes:
        """What the output starts with."""
        return f"{','.join(COLUMNS_OF[self.task])}\n".encode() if self.format == "csv" else b""

    def rows(self, chunk: Chunk) -> bytes:
        """The chunk's part of the output."""
        spell_id = csv_text if self.format == "csv" else json.dumps
        if isinstance(chunk, range):
            ids = list(map(str if self.format == "csv" else '"{}"'.format, chunk))
        else:
            ids = [spell_id(item.id) for item in chunk]
        if self.task == "classify":
            columns = [ids, _truths(self.classify(chunk))]
        else:
            columns = [ids, *self._rating_columns(chunk)]
        return "".join(map(self._row_template().format, *columns)).encode()

    def _row_template(self) -> str:
        names = COLUMNS_OF[self.task]
        if self.format == "csv":
            return ",".join("{}" for _ in names) + "\n"
        members = (f'"{name}": "{{}}"' if name in _TEXT_COLUMNS else f'"{name}": {{}}' for name in names)
        return "{{" + ", ".join(members) + "}}\n"

    def _rating_columns(self, chunk: Chunk) -> Iterator[list[str]]:
        ratings = self.rate(chunk)
        nothing = "" if self.format == "csv" else "null"
        columns = {
            "cards": ratings.cards.tolist(),
            "dealer": [item.dealer for item in items_of(chunk, self.dealer)],
            "ranks": [self.rules.ranks] * len(chunk),
            "draw": [self.rules.draw] * len(chunk),
            "winnable": _truths(ratings.winnable),
            "min_cards_left": _spelled(ratings.min_cards_left, "d"),
            "min_draws": np.where(ratings.winnable, _spelled(ratings.min_draws, "d"), nothing).tolist(),
            "solutions": _spelled(ratings.solutions, "d"),
            "branching": _spelled(ratings.branching, ".4f"),
            "casual_win": _spelled(ratings.casual_win, ".12g"),
            "longest_run_win": _spelled(ratings.longest_run_win, ".12g"),
            "planner_win": _spelled(ratings.planner_win, ".4g"),
            "difficulty": np.where(ratings.winnable, _spelled(ratings.difficulty, ".2f"), nothing).tolist(),
            "tier": ratings.tier.tolist(),
            "rating_version": [str(RATING_VERSION)] * len(chunk),
        }
        return (columns[name] for name in RATE_COLUMNS[1:])


def _truths(values: Array) -> list[str]:
    return ["true" if value else "false" for value in values.tolist()]


def _spelled(values: Array, specification: str) -> list[str]:
    return [format(value, specification) for value in values.tolist()]
