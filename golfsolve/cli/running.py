"""What the commands that write a row for each deal share: their options, and where the rows go."""

import csv
import io
import os
import stat
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from golfsolve.batch.runner import Runner
from golfsolve.batch.sources import Source
from golfsolve.cli.options import Deals, bundle, deal_options, quiet_option, rule_options, runner_options
from golfsolve.cli.text import table_text
from golfsolve.errors import InputError
from golfsolve.formats.results.columns import OUTPUT_FORMATS, unguard
from golfsolve.game.rules import Rules

if TYPE_CHECKING:
    from golfsolve.batch.work import RowJob

TableColumns = Mapping[str, tuple[str, Callable[[str], str]]]
"""For each column that a terminal shows after the id: its heading, and how to respell its CSV cells."""

_LONGEST_TABLE = 100


@dataclass(frozen=True)
class Batch:
    """The batch that the command line asks for."""

    deals: Deals
    rules: Rules
    output: str | None
    format: str | None
    resume: bool
    runner: Runner
    quiet: bool

    def run(self, job_for: Callable[[Source], "RowJob"], table: TableColumns) -> None:
        """Run the job, which is made only once the options have proved sound, since that imports Numba."""
        path = None if self.output in (None, "-") else Path(self.output)
        if self.resume and path is None:
            raise click.UsageError("--resume needs -o FILE.")
        as_table = self.format == "table"
        if as_table and path is not None:
            raise click.UsageError(
                "--format table prints to the screen: leave out -o, or choose another format."
            )
        source = self.deals.source(self.rules)
        if path is None and _is_standard_output_read_by(source):
            raise InputError("standard output goes to the input file: choose another for the output")

        from golfsolve.batch.output import Run

        format = (
            "csv" if as_table else self.format or ("jsonl" if path and path.suffix == ".jsonl" else "csv")
        )
        run = Run(source, job_for(source), self.runner, not self.quiet, format)
        if path is not None:
            return run.to_file(path, self.resume)
        if sys.stdout.isatty():
            if self.format is None:
                source, as_table = _peek(source)
            # Rows and a bar on one terminal would garble each other.
            run = replace(run, source=source, progress=run.progress and as_table)
        if as_table:
            run.to_stream((rows := io.BytesIO()).write)
            click.echo(_rows_table(rows.getvalue().decode(), table))
        else:
            run.to_stream(lambda piece: click.echo(piece, nl=False))


batch_options = bundle(
    "batch",
    Batch,
    deals=deal_options,
    rules=rule_options,
    output=click.option(
        "-o",
        "--output",
        type=click.Path(allow_dash=True, readable=False),
        metavar="FILE",
        help="Write to FILE.",
    ),
    format=click.option(
        "--format",
        type=click.Choice((*OUTPUT_FORMATS, "table")),
        help="table is for people to read. parquet needs -o and the `parquet` extra.  "
        "[default: csv, or jsonl for a FILE that ends so]",
    ),
    resume=click.option("--resume", is_flag=True, help="Go on with the unfinished run for FILE."),
    runner=runner_options,
    quiet=quiet_option,
)


def yes_or_no(cell: str) -> str:
    """A true or false cell, for a table."""
    return "yes" if cell == "true" else "no"


def _is_standard_output_read_by(source: Source) -> bool:
    try:
        output = os.fstat(sys.stdout.fileno())
    except OSError:
        return False
    return stat.S_ISREG(output.st_mode) and source.reads(output)


def _peek(source: Source) -> tuple[Source, bool]:
    """The same deals, and whether they are few enough for a table."""
    items = source.each()
    first = list(islice(items, _LONGEST_TABLE + 1))
    if source.items is not None:
        source = replace(source, items=chain(first, items))
    return source, len(first) <= _LONGEST_TABLE


def _rows_table(text: str, table: TableColumns) -> str:
    rows = list(csv.DictReader(io.StringIO(text, newline="")))
    shown = {"id": ("Deal", unguard)} | {
        name: table[name] for name in table if any(row.get(name) for row in rows)
    }
    cells = [[row[name] and spell(row[name]) for name, (_, spell) in shown.items()] for row in rows]
    return table_text([[heading for heading, _ in shown.values()], *cells])
