"""The `stats` command."""

import json
from dataclasses import asdict

import click

from golfsolve.batch.summary import GameSummary, Summary, rules_text, summaries, variant_of
from golfsolve.cli.options import format_option, quiet_option, variant_option
from golfsolve.cli.text import table_text
from golfsolve.errors import InputError
from golfsolve.game.variant import Variant
from golfsolve.messages import counted

_BAR_WIDTH = 40


@click.command()
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@variant_option
@format_option("text", "json")
@quiet_option
def stats(file: str, variant: Variant, format: str, quiet: bool) -> None:
    """Summarise the output of classify, rate or simulate.

    Each rule set in FILE gets a summary of its own: in JSON, one object a line. --variant keeps only
    that game's rows, and those that state no rules.

    \b
    Examples:
      golfsolve stats ratings.csv
      golfsolve classify 1-100000 | golfsolve stats - --format json
      golfsolve simulate 1-10000 --player planner | golfsolve stats -
    """
    found = summaries(file, not quiet and file != "-", variant)
    if not variant.is_classic and not (found := [each for each in found if variant_of(each) == variant]):
        raise InputError(f"no row is of the variant {variant}: leave out --variant")
    if format == "json":
        click.echo("\n".join(json.dumps(_members(summary)) for summary in found))
    else:
        click.echo("\n\n\n".join(map(_summary_text, found)))


def _members(summary: Summary | GameSummary) -> dict[str, object]:
    """Classic Golf has neither a variant nor an undecided deal, and its JSON does not name them."""
    return {
        key: value for key, value in asdict(summary).items() if value or key not in ("variant", "undecided")
    }


def _summary_text(summary: Summary | GameSummary) -> str:
    if isinstance(summary, Summary):
        counts, parts = f"Deals     {summary.deals:,}\nWinnable  {summary.winnable:,}", _deal_parts(summary)
    else:
        counts, parts = f"Games     {summary.deals:,}\nWon       {summary.won:,}", _score_parts(summary)
    low, high = summary.interval
    places = 3 if summary.deals >= 1_000_000 else 2 if summary.deals >= 10_000 else 1
    rate = f"{summary.win_rate:.{places}%} (95% interval {low:.{places}%} to {high:.{places}%})"
    return "\n\n".join([f"{counts}\nWin rate  {rate}\nRules     {rules_text(summary)}", *parts])


def _deal_parts(summary: Summary) -> list[str]:
    parts = []
    if summary.undecided:
        parts.append(
            f"Not counted: {counted(summary.undecided, 'deal')} with no verdict, for want of --memory."
        )
    if summary.tiers:
        rows = [[tier, f"{count:,}", f"{count / summary.deals:.1%}"] for tier, count in summary.tiers.items()]
        parts.append(table_text([["Tier", "Deals", "Share"], *rows]))
    if summary.histogram:
        step = 100 // len(summary.histogram)
        counts = {f"{step * at}-{step * (at + 1)}": count for at, count in enumerate(summary.histogram)}
        parts += [_bars("Difficulty", "Deals", counts), f"Mean difficulty {summary.mean_difficulty:.1f}"]
    return parts


def _score_parts(summary: GameSummary) -> list[str]:
    scores, (low, median, high) = summary.scores, summary.score_quartiles
    counts = {str(score): scores.get(score, 0) for score in range(min(scores), max(scores) + 1)}
    return [
        _bars("Score", "Games", counts),
        "A loss scores the cards left in the columns, and a win minus the cards left in the stock.\n"
        f"Mean score {summary.mean_score:.2f}, standard deviation {summary.score_deviation:.2f}. "
        f"Median {median}, quartiles {low} and {high}.\nMean cards left {summary.mean_cards_left:.2f}.",
    ]


def _bars(label: str, unit: str, counts: dict[str, int]) -> str:
    tallest = max(counts.values())
    rows = [[name, f"{count:,}", "#" * -(-_BAR_WIDTH * count // tallest)] for name, count in counts.items()]
    return table_text([[label, unit, ""], *rows])


COMMANDS = (stats,)
