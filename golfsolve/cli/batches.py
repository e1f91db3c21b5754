"""The commands for many deals: `classify`, `rate` and `stats`."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from golfsolve.batch.sources import Source
from golfsolve.cli.options import format_option, quiet_option
from golfsolve.cli.running import Batch, TableColumns, batch_options, yes_or_no
from golfsolve.cli.text import table_text

if TYPE_CHECKING:
    from golfsolve.batch.summary import Summary
    from golfsolve.batch.work import Job

_BAR_WIDTH = 40
_VERDICT_TABLE: TableColumns = {"winnable": ("Winnable", yes_or_no)}
_RATING_TABLE: TableColumns = {
    **_VERDICT_TABLE,
    "tier": ("Tier", str),
    "difficulty": ("Difficulty", lambda cell: cell and f"{float(cell):.1f}"),
    "min_cards_left": ("Left", str),
    "min_draws": ("Draws", str),
    "solutions": ("Solutions", lambda cell: f"{int(cell):,}"),
    "planner_win": ("Planner", lambda cell: f"{float(cell):.1%}"),
}


@click.command()
@batch_options
def classify(batch: Batch) -> None:
    """Say of each deal whether it can be won.

    SEEDS is one or more of 7, 1-1000 and 3,5,10-20.

    \b
    Examples:
      golfsolve classify 1-20
      golfsolve classify 0-9999999 -o verdicts.csv --resume
      golfsolve classify --input deals.csv --ranks wrap --format jsonl
    """
    _run("classify", batch, _VERDICT_TABLE)


@click.command()
@batch_options
def rate(batch: Batch) -> None:
    """Rate each deal: exact measures, difficulty and tier.

    SEEDS is one or more of 7, 1-1000 and 3,5,10-20. On a terminal a short batch is a table of the main
    columns; --format csv shows them all.

    \b
    Examples:
      golfsolve rate 1-20
      golfsolve rate 1-10000 --dealer pysol -o ratings.csv
      golfsolve rate --input deals.csv --skip-invalid --draw stuck
    """
    _run("rate", batch, _RATING_TABLE)


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@format_option("text", "json")
@quiet_option
def stats(file: str, format: str, quiet: bool) -> None:
    """Summarise the output of classify or rate.

    \b
    Examples:
      golfsolve stats ratings.csv
      golfsolve classify 1-100000 | golfsolve stats - --format json
    """
    from golfsolve.batch import summary

    result = summary.stats(file, progress=not quiet and file != "-")
    click.echo(json.dumps(asdict(result)) if format == "json" else _summary_text(result))


def _run(task: str, batch: Batch, table: TableColumns) -> None:
    def job_for(source: Source) -> "Job":
        from golfsolve.batch.work import Job

        return Job(task, source.dealer, batch.rules)

    batch.run(job_for, table)


def _summary_text(summary: "Summary") -> str:
    low, high = summary.interval
    places = 3 if summary.deals >= 1_000_000 else 2 if summary.deals >= 10_000 else 1
    parts = [
        f"Deals     {summary.deals:,}\nWinnable  {summary.winnable:,}\n"
        f"Win rate  {summary.win_rate:.{places}%} (95% interval {low:.{places}%} to {high:.{places}%})"
    ]
    if summary.tiers:
        rows = [[tier, f"{count:,}", f"{count / summary.deals:.1%}"] for tier, count in summary.tiers.items()]
        parts.append(table_text([["Tier", "Deals", "Share"], *rows]))
    if summary.histogram:
        step, tallest = 100 // len(summary.histogram), max(summary.histogram)
        rows = [
            [f"{step * index}-{step * (index + 1)}", f"{count:,}", "#" * -(-_BAR_WIDTH * count // tallest)]
            for index, count in enumerate(summary.histogram)
        ]
        parts += [
            table_text([["Difficulty", "Deals", ""], *rows]),
            f"Mean difficulty {summary.mean_difficulty:.1f}",
        ]
    return "\n\n".join(parts)


COMMANDS = (classify, rate, stats)
