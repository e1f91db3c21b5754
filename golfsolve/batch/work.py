"""The work on one chunk. These functions run on a thread or on a Dask worker, and touch no file."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from golfsolve.batch.items import Chunk, items_of
from golfsolve.engine.dealing import deal_decks, decks_of, start_boards
from golfsolve.engine.runtime.arrays import Array
from golfsolve.engine.solver import classify_boards
from golfsolve.formats.results.columns import COLUMNS_OF, Column
from golfsolve.formats.results.writing import Values
from golfsolve.game.dealers import Dealer
from golfsolve.game.rules import Rules, require_rules
from golfsolve.game.variant import CLASSIC, Variant
from golfsolve.rating.model import model_for
from golfsolve.rating.ratings import Ratings, rate_decks

CHUNK_SIZES = {"classify": 1024, "rate": 128}


class RowJob(Protocol):
    """Work that gives a row of output for each deal. It is pickled for a cluster."""

    @property
    def task(self) -> str:
        """The command's name."""

    @property
    def chunk_size(self) -> int:
        """About a tenth of a second's work, since Ctrl-C does not reach compiled code."""

    @property
    def columns(self) -> tuple[Column, ...]:
        """The columns of the output, `id` first."""

    def recipe(self) -> dict[str, object]:
        """The job's settings that change its output, as JSON values. A run resumes only with the same."""

    def values(self, chunk: Chunk) -> Values:
        """The chunk's values for every column but `id`."""


def chunk_decks(chunk: Chunk, dealer: Dealer, variant: Variant = CLASSIC) -> Array:
    """The card codes of a chunk, dealing what is still a seed."""
    if isinstance(chunk, range):
        return deal_decks(dealer, chunk, variant)
    spelled = np.array([item.cards is not None for item in chunk], np.bool_)
    decks = np.empty((len(chunk), variant.card_count), np.uint8)
    decks[spelled] = decks_of([item.cards for item in chunk if item.cards is not None], variant)
    decks[~spelled] = deal_decks(dealer, [item.seed or 0 for item in chunk if item.cards is None], variant)
    return decks


@dataclass(frozen=True)
class Job:
    """The `RowJob` of `classify` or `rate`."""

    task: str
    dealer: Dealer
    rules: Rules

    def __post_init__(self) -> None:
        require_rules(self.rules)

    @property
    def chunk_size(self) -> int:
        return CHUNK_SIZES[self.task]

    @property
    def columns(self) -> tuple[Column, ...]:
        return COLUMNS_OF[self.task]

    def recipe(self) -> dict[str, object]:
        version = model_for(self.rules).version if self.task == "rate" else None
        return {**self.rules.to_record(), "rating_version": version}

    def values(self, chunk: Chunk) -> Values:
        if self.task == "classify":
            return {"winnable": self.classify(chunk).tolist()}
        ratings = self.rate(chunk)
        values = {name: [setting] * len(chunk) for name, setting in self.recipe().items()}
        values["dealer"] = [item.dealer for item in items_of(chunk, self.dealer)]
        for column in self.columns[1:]:
            if column.name not in values:
                values[column.name] = getattr(ratings, column.name).tolist()
        for name in ("min_draws", "difficulty"):
            values[name] = [
                value if won else None for value, won in zip(values[name], ratings.winnable, strict=True)
            ]
        return values

    def classify(self, chunk: Chunk) -> Array:
        """Whether each deal can be won."""
        return classify_boards(start_boards(chunk_decks(chunk, self.dealer)), self.rules)

    def rate(self, chunk: Chunk) -> Ratings:
        """The full rating of each deal."""
        return rate_decks(chunk_decks(chunk, self.dealer), self.rules)
