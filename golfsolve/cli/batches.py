"""The commands for many deals: `classify` and `rate`."""

from typing import TYPE_CHECKING

import click

from golfsolve.batch.sources import Source
from golfsolve.cli.options import memory_option
from golfsolve.cli.running import Batch, TableColumns, batch_options, yes_or_no

if TYPE_CHECKING:
    from golfsolve.batch.work import Job

_VERDICT_TABLE: TableColumns = {"winnable": ("Winnable", yes_or_no)}
_RATING_TABLE: TableColumns = {
    **_VERDICT_TABLE,
    "tier": ("Tier", str),
    "difficulty": ("Difficulty", lambda cell: f"{float(cell):.1f}"),
    "min_cards_left": ("Left", str),
    "min_draws": ("Draws", str),
    "solutions": ("Solutions", lambda cell: f"{int(cell):,}"),
    "planner_win": ("Planner", lambda cell: f"{float(cell):.1%}"),
}


@click.command()
@memory_option
@batch_options
def classify(batch: Batch, memory: float | None) -> None:
    """Say of each deal whether it can be won.

    SEEDS is one or more of 7, 1-1000 and 3,5,10-20.

    \b
    Examples:
      golfsolve classify 1-20
      golfsolve classify 0-9999999 -o verdicts.csv --resume
      golfsolve classify --input deals.csv --ranks wrap --format jsonl
    """
    _run("classify", batch, memory, _VERDICT_TABLE)


@click.command()
@memory_option
@batch_options
def rate(batch: Batch, memory: float | None) -> None:
    """Rate each deal: exact measures, difficulty and tier.

    SEEDS is one or more of 7, 1-1000 and 3,5,10-20. --format table shows the main columns for people
    to read, as does a short batch on a terminal.

    \b
    Examples:
      golfsolve rate 1-20
      golfsolve rate 1-20 --variant tripeaks --format table
      golfsolve rate 1-10000 --dealer pysol -o ratings.csv
      golfsolve rate --input deals.csv --skip-invalid --draw stuck
    """
    _run("rate", batch, memory, _RATING_TABLE)


def _run(task: str, batch: Batch, memory: float | None, table: TableColumns) -> None:
    def job_for(source: Source) -> "Job":
        from golfsolve.batch.work import Job

        return Job(task, source.dealer, batch.rules, memory)

    batch.run(job_for, table)


COMMANDS = (classify, rate)
