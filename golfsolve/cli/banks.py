"""The `bank` commands."""

from pathlib import Path

import click

from golfsolve.batch.runner import Runner
from golfsolve.batch.sources import seed_source
from golfsolve.cli.options import Deals, deal_options, quiet_option, rule_options, runner_options
from golfsolve.cli.reporting import FAILED_PROOF
from golfsolve.game.rules import Rules
from golfsolve.messages import counted
from golfsolve.rating.model import DEFAULT_BANK_SIZE

_folder_argument = click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")


@click.group()
def bank() -> None:
    """Build, verify and describe the four banks of deals.

    \b
    Examples:
      golfsolve bank build --out my-banks --size 100
      golfsolve bank verify my-banks
      golfsolve bank report my-banks
    """


@bank.command()
@click.option(
    "--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="Where to write them."
)
@click.option(
    "--size",
    type=click.IntRange(min=1),
    default=DEFAULT_BANK_SIZE,
    show_default=True,
    metavar="N",
    help="Deals in each bank.",
)
@click.option(
    "--exclude",
    multiple=True,
    type=click.Path(),
    metavar="PATH",
    help="Keep out the deals in this file, or in this folder of banks. May be repeated.",
)
@deal_options
@rule_options
@runner_options
@quiet_option
def build(
    out: Path, size: int, exclude: tuple[str, ...], deals: Deals, rules: Rules, runner: Runner, quiet: bool
) -> None:
    """Write winnable.json, easy.json, medium.json and hard.json.

    Scans the dealer's seeds in order, or SEEDS, or --input, until every bank is full. The output of
    `rate` is not rated again. The same command always writes the same bytes.

    \b
    Examples:
      golfsolve bank build --out my-banks --size 100
      golfsolve bank build --out putt-putt --ranks wrap --dealer pysol
      golfsolve bank build --out pack-2 --size 50 --input ratings.csv --exclude pack-1
    """
    source = deals.source() if deals.given else seed_source([deals.dealer.seeds], deals.dealer)

    from golfsolve.banks import building

    excluded = building.excluded_cards(exclude, deals.dealer)
    scanned = building.build(out, size, source, rules, excluded, runner, progress=not quiet)
    click.echo(f"Wrote four banks of {counted(size, 'deal')} to {out}, from {scanned:,} scanned.", err=True)


@bank.command()
@_folder_argument
@quiet_option
def verify(folder: Path, quiet: bool) -> None:
    """Re-deal every seed and replay every solution.

    It uses the plain-Python rules and none of the solver. The exit status is 1 if any entry fails.

    \b
    Example:
      golfsolve bank verify banks
    """
    from golfsolve.banks.verification import verify_banks

    result = verify_banks(folder, progress=not quiet)
    for fault in result.faults:
        click.echo(fault)
    if result.faults:
        click.echo(f"Failed: {counted(len(result.faults), 'fault')} in {counted(result.deals, 'deal')}.")
        raise click.exceptions.Exit(FAILED_PROOF)
    click.echo(f"All {result.deals:,} deals pass: each solution wins, and never draws while a card plays.")


@bank.command()
@_folder_argument
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="[default: DIR/report.html]"
)
@quiet_option
def report(folder: Path, output: Path | None, quiet: bool) -> None:
    """Write one HTML page with plots of the banks, and print its path.

    It needs the `plot` extra.

    \b
    Example:
      golfsolve bank report banks -o report.html
    """
    from golfsolve.banks.report import report_banks

    click.echo(report_banks(folder, output, progress=not quiet))


COMMANDS = (bank,)
