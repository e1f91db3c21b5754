"""The commands for many deals: `classify`, `rate` and `stats`."""

import csv
import io
import json
import sys
from dataclasses import asdict, replace
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from golfsolve.batch.runner import Runner
from golfsolve.batch.sources import Source
from golfsolve.cli.options import (
    Command,
    Deals,
    deal_options,
    format_option,
    quiet_option,
    rule_options,
    runner_options,
)
from golfsolve.cli.text import table_text
from golfsolve.formats.results.columns import OUTPUT_FORMATS, unguard
from golfsolve.game.rules import Rules

if TYPE_CHECKING:
    from golfsolve.batch.summary import Summary

_LONGEST_TABLE = 100
_BAR_WIDTH = 40
_TABLE_COLUMNS = {
    "id": ("Deal", unguard),
    "winnable": ("Winnable", {"true": "yes", "false": "no"}.__getitem__),
    "tier": ("Tier", str),
    "difficulty": ("Difficulty", lambda cell: cell and f"{float(cell):.1f}"),
    "min_cards_left": ("Left", str),
    "min_draws": ("Draws", str),
    "solutions": ("Solutions", lambda cell: f"{int(cell):,}"),
    "planner_win": ("Planner", lambda cell: f"{float(cell):.1%}"),
}


def _batch_options(command: Command) -> Command:
    options: list[Any] = [
        deal_options,
        rule_options,
        click.option(
            "-o",
            "--output",
            type=click.Path(allow_dash=True, readable=False),
            metavar="FILE",
            help="Write to FILE.",
        ),
        click.option(
            "--format",
            type=click.Choice(OUTPUT_FORMATS),
            help="[default: csv, or jsonl for a FILE that ends so]",
        ),
        click.option("--resume", is_flag=True, help="Go on with the unfinished run for FILE."),
        runner_options,
        quiet_option,
    ]
    for add_option in reversed(options):
        command = add_option(command)
    return command


@click.command()
@_batch_options
def classify(**options: Any) -> None:
    """Say of each deal whether it can be won.

    SEEDS is one or more of 7, 1-1000 and 3,5,10-20.

    \b
    Examples:
      golfsolve classify 1-20
      golfsolve classify 0-9999999 -o verdicts.csv --resume
      golfsolve classify --input deals.csv --ranks wrap --format jsonl
    """
    _run("classify", **options)


@click.command()
@_batch_options
def rate(**options: Any) -> None:
    """Rate each deal: exact measures, difficulty and tier.

    SEEDS is one or more of 7, 1-1000 and 3,5,10-20. On a terminal a short batch is a table of the main
    columns; --format csv shows them all.

    \b
    Examples:
      golfsolve rate 1-20
      golfsolve rate 1-10000 --dealer pysol -o ratings.csv
      golfsolve rate --input deals.csv --skip-invalid --draw stuck
    """
    _run("rate", **options)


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


def _run(
    task: str,
    deals: Deals,
    rules: Rules,
    output: str | None,
    format: str | None,
    resume: bool,
    runner: Runner,
    quiet: bool,
) -> None:
    path = None if output in (None, "-") else Path(output)
    if resume and path is None:
        raise click.UsageError("--resume needs -o FILE.")
    source = deals.source(rules)

    from golfsolve.batch.output import Run
    from golfsolve.batch.work import Job

    job = Job(task, source.dealer, rules, format or ("jsonl" if path and path.suffix == ".jsonl" else "csv"))
    if path is not None:
        return Run(source, job, runner, progress=not quiet).to_file(path, resume)
    on_terminal, is_short = sys.stdout.isatty(), False
    if on_terminal and format is None:
        source, is_short = _peek(source)
    # Rows and a bar on one terminal would garble each other.
    run = Run(source, job, runner, progress=not quiet and not on_terminal)
    if is_short:
        run.to_stream((rows := io.BytesIO()).write)
        click.echo(_rows_table(rows.getvalue().decode()))
    else:
        run.to_stream(lambda piece: click.echo(piece, nl=False))


def _peek(source: Source) -> tuple[Source, bool]:
    """The same deals, and whether they are few enough for a table."""
    items = source.each()
    first = list(islice(items, _LONGEST_TABLE + 1))
    if source.items is not None:
        source = replace(source, items=chain(first, items))
    return source, len(first) <= _LONGEST_TABLE


def _rows_table(text: str) -> str:
    rows = list(csv.DictReader(io.StringIO(text, newline="")))
    shown = {name: column for name, column in _TABLE_COLUMNS.items() if name in rows[0]}
    cells = [[spell(row[name]) for name, (_, spell) in shown.items()] for row in rows]
    return table_text([[heading for heading, _ in shown.values()], *cells])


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
