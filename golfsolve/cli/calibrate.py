"""The `calibrate` command."""

import json
import textwrap
from dataclasses import asdict
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from golfsolve.batch.dealing import DealerLike
from golfsolve.batch.runner import Runner
from golfsolve.cli.options import dealer_options, format_option, quiet_option, rule_options, runner_options
from golfsolve.cli.text import table_text
from golfsolve.errors import InputError
from golfsolve.game.rules import Rules

if TYPE_CHECKING:
    from golfsolve.calibration.report import Calibration, Observed

_TEXT_WIDTH = 100


def _per_cents(_context: click.Context, _parameter: click.Parameter, text: str) -> list[int]:
    try:
        return [int(part.strip().removesuffix("%")) for part in text.split(",")]
    except ValueError:
        raise click.BadParameter(f"give whole per cents, such as 80,60,40, not {text!r}.") from None


@click.command()
@click.argument("log", type=click.Path(allow_dash=True, readable=False))
@click.option(
    "--win-rates",
    default="75,50,25,10",
    show_default=True,
    callback=_per_cents,
    metavar="RATES",
    help="The win rates to find limits for, in per cent.",
)
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, readable=False),
    metavar="FILE",
    help="Draw predicted against observed, as .svg or .png. Needs the `plot` extra.",
)
@dealer_options
@rule_options
@format_option("text", "json", "plan")
@runner_options
@quiet_option
def calibrate(
    log: str,
    win_rates: list[int],
    plot: str | None,
    dealer: DealerLike,
    rules: Rules,
    format: str,
    runner: Runner,
    quiet: bool,
) -> None:
    """Fit difficulty limits to a log of your players' games.

    LOG is a CSV with `won`, and `cards` or `seed`. Games with undos, hints or restarts are left out. If it
    has `ranks` and `draw` columns, the commonest rules are used, unless the options pick others.

    \b
    Examples:
      golfsolve calibrate golf-results.csv --plot fit.svg
      golfsolve calibrate log.csv --dealer java --win-rates 80,60,40 --format plan > plan.toml
      golfsolve simulate 1-10000 --player longest-run | golfsolve calibrate - --format json
    """
    from golfsolve.api import calibration

    sources = map(click.get_current_context().get_parameter_source, rules.to_record())
    result = calibration.calibrate(
        log,
        dealer=dealer,
        rules=None if set(sources) == {ParameterSource.DEFAULT} else rules,
        win_rates=win_rates,
        plot=plot,
        jobs=runner.jobs,
        scheduler=runner.scheduler,
        progress=not quiet,
    )
    if format != "plan":
        click.echo(json.dumps(asdict(result)) if format == "json" else _calibration_text(result))
    elif result.plan:
        click.echo(_notes_text(result), err=True, nl=bool(result.notes))
        click.echo(result.plan, nl=False)
    else:
        raise InputError(f"the log gives no limits, so there is no plan.\n{_notes_text(result)}")


def _calibration_text(result: "Calibration") -> str:
    tiers = [[tier, *_observed_cells(observed)] for tier, observed in result.tiers.items()]
    parts = [
        f"Games  {result.games:,}\nRules  ranks {result.ranks}, draw {result.draw}",
        table_text([["Tier", "Games", "Won", "95% interval", "Predicted"], *tiers]),
    ]
    if result.auc_interval:
        low, high = result.auc_interval
        parts.append(
            f"Of a won game and a lost one, the lost one has the higher difficulty {result.auc:.0%} of the "
            f"time\n(95% interval {low:.0%} to {high:.0%}). At 50%, difficulty would predict nothing."
        )
    limits = [
        [f"{rate}%", f"{result.limits[rate]:.1f}", f"{bounds[0]:.1f} to {bounds[1]:.1f}"]
        for rate, bounds in result.limit_intervals.items()
        if bounds
    ]
    if limits:
        parts.append(table_text([["Win rate", "At difficulty", "95% interval"], *limits]))
    parts.append(_notes_text(result))
    if result.plan:
        parts.append(f"# For `golfsolve bank build --plan`:\n{result.plan.rstrip()}")
    return "\n\n".join(filter(None, parts))


def _observed_cells(observed: "Observed") -> list[str]:
    if observed.interval is None:
        return ["0", "", "", ""]
    low, high = observed.interval
    rates = f"{observed.win_rate:.1%}", f"{low:5.1%} to {high:5.1%}", f"{observed.predicted:.1%}"
    return [f"{observed.games:,}", *rates]


def _notes_text(result: "Calibration") -> str:
    return "\n".join(textwrap.fill(note, _TEXT_WIDTH, subsequent_indent="  ") for note in result.notes)


COMMANDS = (calibrate,)
