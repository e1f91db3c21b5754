"""Tuning many deals: the work on one chunk, and the rows that it gives."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from golfsolve.batch.items import Chunk, Item, items_of
from golfsolve.batch.runner import Runner
from golfsolve.batch.sources import Source
from golfsolve.design.search import SEARCH_VERSION
from golfsolve.design.targets import Targets
from golfsolve.design.tuning import Tuning, movable_places, tune_to
from golfsolve.engine.solver import gigabytes
from golfsolve.formats.results.columns import ID_COLUMN, Column
from golfsolve.formats.results.writing import Values
from golfsolve.game.dealers import Dealer
from golfsolve.game.players import PLAYTEST_VERSION
from golfsolve.game.rules import Rules
from golfsolve.progress import progress_bar
from golfsolve.rating.measures import MEASURES

_MOMENTS = ("before", "after")


@dataclass(frozen=True)
class TuneJob:
    """The `RowJob` of `tune`."""

    targets: Targets
    keep: str | None
    dealer: Dealer
    rules: Rules
    memory: float | None = None
    nested: bool = False
    """Whether rows hold JSON's arrays and objects. If not, each figure has a column of its own."""

    task = "tune"
    chunk_size = 1

    def __post_init__(self) -> None:
        movable_places(self.rules.variant, self.keep)
        gigabytes(self.memory)

    @property
    def columns(self) -> tuple[Column, ...]:
        figures = [Column(moment, "json") for moment in _MOMENTS] if self.nested else self._figure_columns
        return (
            ID_COLUMN,
            Column("cards", "text"),
            Column("met", "truth"),
            Column("swaps", "json" if self.nested else "text"),
            *figures,
            Column("solution", "text"),
            Column("original", "text"),
            *(Column(name, "json" if self.nested else "text") for name in self.rules.to_cells()),
        )

    def recipe(self) -> dict[str, object]:
        return {
            **self.rules.to_record(),
            "targets": ", ".join(f"{name}={low}:{high}" for name, (low, high) in self.targets.items()),
            "keep": self.keep,
            "memory": gigabytes(self.memory),
            "playtest_version": PLAYTEST_VERSION,
            "search_version": SEARCH_VERSION,
        }

    def values(self, chunk: Chunk) -> Values:
        rows = list(map(self._row, self.tune(chunk)))
        return {column.name: [row[column.name] for row in rows] for column in self.columns[1:]}

    def tune(self, chunk: Chunk) -> list[Tuning]:
        """Each deal, tuned."""
        deals = (item.deal(self.rules.variant) for item in items_of(chunk, self.dealer))
        return [tune_to(deal, self.rules, self.targets, self.keep, self.memory) for deal in deals]

    def each(self, source: Source, runner: Runner, progress: bool) -> Iterator[tuple[Item, Tuning]]:
        """Each deal of a batch with its tuning, in order."""
        with progress_bar(progress, self.task, source.count()) as bar:
            for chunk, tunings in runner.map(self.tune, source.chunks(self.chunk_size)):
                yield from zip(items_of(chunk, self.dealer), tunings, strict=True)
                bar.update(len(chunk))

    @property
    def _figure_columns(self) -> list[Column]:
        columns = []
        for name in self.targets:
            measure = MEASURES[name]
            for heading in (f"{name}_{moment}" for moment in _MOMENTS):
                if name == "solutions":  # It can pass 2**64.
                    columns.append(Column(heading, "text"))
                elif measure.kind in ("truth", "count"):
                    columns.append(Column(heading, "truth" if measure.kind == "truth" else "integer"))
                else:
                    columns.append(Column(heading, "decimal", measure.digits))
        return columns

    def _row(self, tuning: Tuning) -> dict[str, Any]:
        row = {name: getattr(tuning, name) for name in ("cards", "met", "solution", "original")}
        if self.nested:
            values = {"swaps": tuning.swaps, "before": tuning.before, "after": tuning.after}
            return row | {
                name: json.dumps(value) for name, value in (values | self.rules.to_record()).items()
            }
        figures = {
            f"{name}_{moment}": getattr(tuning, moment)[name] for name in self.targets for moment in _MOMENTS
        }
        swaps = " ".join(
            f"({place} {other})" for place, other in tuning.swaps
        )  # A spreadsheet takes 3-12 for a date.
        return {**row, "swaps": swaps, **figures, **self.rules.to_cells()}
