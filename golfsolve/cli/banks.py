"""The `bank` commands."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

import click
from click.core import ParameterSource

from golfsolve.api.banks import chosen_plan, export_banks
from golfsolve.banks.plan.limits import LARGEST_BANK
from golfsolve.batch.dealer_command import DealerCommand
from golfsolve.batch.dealing import chosen_dealer
from golfsolve.batch.runner import Runner
from golfsolve.cli.options import (
    Deals,
    bundle,
    deal_options,
    dealer_command_options,
    format_option,
    jobs_option,
    memory_option,
    quiet_option,
    rule_options,
    runner_options,
)
from golfsolve.cli.reporting import fail_proof
from golfsolve.errors import InputError
from golfsolve.formats.notation.seeds import parse_seed_ranges
from golfsolve.game.dealers import Dealer
from golfsolve.game.rules import RULE_KEYS, Rules
from golfsolve.messages import counted, quoted
from golfsolve.rating.model import DEFAULT_BANK_SIZE

if TYPE_CHECKING:
    from golfsolve.banks.scan.filling import Search

_folder_argument = click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")


class _Searching(NamedTuple):
    """The options that say how to look for deals."""

    exclude: tuple[Path, ...]
    resume: bool
    tune: bool
    memory: float | None
    runner: Runner
    quiet: bool

    def among(self, deals: Deals) -> "Search":
        from golfsolve.banks.scan.filling import Search

        source = (lambda dealer: replace(deals, dealer=dealer).source()) if deals.given else None
        return Search(source, self.exclude, self.runner, self.resume, not self.quiet, self.memory, self.tune)


_search_options = bundle(
    "searching",
    _Searching,
    exclude=click.option(
        "--exclude",
        multiple=True,
        type=click.Path(path_type=Path),
        metavar="PATH",
        help="Keep out the deals in this file, or in this folder of banks. May be repeated.",
    ),
    resume=click.option(
        "--resume",
        is_flag=True,
        help="Fail, rather than start again, if DIR holds the stopped work of another command.",
    ),
    tune=click.option(
        "--tune", is_flag=True, help="Swap cards until deals fit, for a game that loads cards and not seeds."
    ),
    memory=memory_option,
    runner=runner_options,
    quiet=quiet_option,
)


@click.group()
def bank() -> None:
    """Build, extend, mend, verify, export and describe banks of deals.

    \b
    Examples:
      golfsolve bank build --out my-banks --plan balanced --size 100
      golfsolve bank verify my-banks
      golfsolve bank export my-banks --format seeds
    """


@bank.command()
@click.option(
    "--out", required=True, type=click.Path(path_type=Path), metavar="DIR", help="Where to write them."
)
@click.option(
    "--size",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"Deals in each of the four usual banks.  [default: {DEFAULT_BANK_SIZE}]",
)
@click.option(
    "--plan",
    type=click.Path(),
    metavar="balanced|FILE",
    help="Choose the four banks by simulated players of each skill, or build those that a TOML file lists.",
)
@deal_options
@rule_options
@_search_options
def build(
    out: Path, size: int | None, plan: str | None, deals: Deals, rules: Rules, searching: _Searching
) -> None:
    """Write winnable.json, easy.json, medium.json and hard.json, or the banks of a plan.

    Scans the dealer's seeds in order, or SEEDS, or --input, until every bank is full. The output of
    `rate` is not rated again. The same command always writes the same bytes, and if it was stopped,
    goes on from there.

    \b
    A plan has a table like this for each bank:
      [[bank]]
      name = "levels"
      size = 200
      ramp = [10, 90]    # or difficulty = [0, 22], or cycle = [20, 50, 80]
      by = "difficulty"  # optional: the column that the ramp or cycle measures
      where = { beginner_win = [0.1, 1], par = [0, 12] }  # optional, or alone
      won_by = "expert"  # optional: only deals that this player wins

    \b
    Examples:
      golfsolve bank build --out my-banks --plan balanced --size 100
      golfsolve bank build --out peaks --variant tripeaks --size 20
      golfsolve bank build --out levels --plan plan.toml --dealer-command "node deal.js"
      golfsolve bank build --out pack-2 --size 50 --input ratings.csv --exclude pack-1
    """
    source_of = click.get_current_context().get_parameter_source
    given = {key: getattr(rules, key) for key in RULE_KEYS if source_of(key) is ParameterSource.COMMANDLINE}
    banks, rules = chosen_plan(plan, size, given)

    from golfsolve.banks import building

    scanned = building.build(out, banks, rules, deals.dealer, searching.among(deals))
    total, how = counted(sum(bank.size for bank in banks), "deal"), "tuned" if searching.tune else "scanned"
    click.echo(f"Wrote {total} in {counted(len(banks), 'bank')} to {out}, from {scanned:,} {how}.", err=True)


@bank.command()
@_folder_argument
@click.option(
    "--by", required=True, type=click.IntRange(min=1), metavar="N", help="Deals to add to each bank."
)
@deal_options
@_search_options
def extend(folder: Path, by: int, deals: Deals, searching: _Searching) -> None:
    """Add deals at the end of each bank. Every earlier entry keeps its place.

    The plan, the rules and the dealer are the banks' own; only a --dealer-command must be given again.
    The scan goes on from the last one's seeds, or takes SEEDS or --input. A cycle carries on, and a ramp
    stays at its end. A set that was tuned is extended by tuning.

    \b
    Examples:
      golfsolve bank extend my-banks --by 50
      golfsolve bank extend levels --by 30 --dealer-command "node deal.js"
    """
    from golfsolve.banks import extending

    dealer = deals.dealer if deals.dealer_given else None
    scanned = extending.extend(folder, by, dealer, searching.among(deals))
    click.echo(f"Added {counted(by, 'deal')} to each bank in {folder}, from {scanned:,} scanned.", err=True)


@bank.command("replace")
@_folder_argument
@click.argument("name", metavar="BANK")
@click.argument("numbers", nargs=-1, required=True, metavar="NUMBER...")
@click.option(
    "--with",
    "cards",
    multiple=True,
    metavar="CARDS",
    help="Your own deal. Give one for each NUMBER, in order.",
)
@click.option(
    "--input",
    type=click.Path(allow_dash=True, readable=False),
    metavar="FILE",
    help="Look among the deals in FILE, or in standard input for -.",
)
@dealer_command_options
@_search_options
def replace_command(
    folder: Path,
    name: str,
    numbers: tuple[str, ...],
    cards: tuple[str, ...],
    input: str | None,
    dealer_command: DealerCommand | None,
    searching: _Searching,
) -> None:
    """Put other deals in some places of a bank, counted from 1. Every other entry stays as it is.

    The new deals fit those places of the plan, and are found as by `bank extend`. The deal that replaces
    a spike fits its neighbours too. Your own deal need only be winnable.

    \b
    Examples:
      golfsolve bank replace season levels 37
      golfsolve bank replace season levels 3 10-12 --dealer-command "node deal.js"
      golfsolve bank replace season levels 37 --with CARDS
    """
    from golfsolve.banks.replacing import replace_entries

    places = _entry_numbers(numbers)
    dealer = chosen_dealer(dealer_command) if dealer_command else None
    search = searching.among(Deals((), input, False, dealer or chosen_dealer(Dealer())))
    for number, entry in zip(
        places, replace_entries(folder, name, places, cards, dealer, search)[0], strict=True
    ):
        deal = f"seed {entry.seed}" if entry.seed is not None else entry.cards
        click.echo(
            f"Entry {number} of {name} is now {deal}: difficulty {entry.difficulty:g}, par {entry.par}."
        )


def _entry_numbers(arguments: tuple[str, ...]) -> list[int]:
    try:
        ranges = parse_seed_ranges(arguments)
    except InputError:
        raise InputError(
            f"{quoted(' '.join(arguments))} are not numbers of entries, such as 37 or 10-12"
        ) from None
    if any(not 0 < number <= LARGEST_BANK for numbers in ranges for number in (numbers[0], numbers[-1])):
        raise InputError(f"entries are counted from 1, and no bank has over {LARGEST_BANK:,}")
    return [number for numbers in ranges for number in numbers]


@bank.command()
@_folder_argument
@click.option("--rerate", is_flag=True, help="Also work out each figure and `won_by` again.")
@dealer_command_options
@memory_option
@runner_options
@quiet_option
def verify(
    folder: Path,
    rerate: bool,
    dealer_command: DealerCommand | None,
    memory: float | None,
    runner: Runner,
    quiet: bool,
) -> None:
    """Re-deal every seed, replay every solution, and check the banks against their recipe.

    Without --rerate it uses the plain-Python rules and none of the solver.
    The exit status is 1 if anything fails.

    \b
    Examples:
      golfsolve bank verify banks
      golfsolve bank verify levels --rerate --dealer-command "node deal.js"
    """
    from golfsolve.banks.check.verification import verify_banks

    result = verify_banks(
        folder,
        dealer=dealer_command,
        rerate=rerate,
        jobs=runner.jobs,
        scheduler=runner.scheduler,
        progress=not quiet,
        memory=memory,
    )
    if result.faults:
        verdict = f"Failed: {counted(len(result.faults), 'fault')} in {counted(result.deals, 'deal')}."
        fail_proof([*result.faults, verdict])
    click.echo(f"All {result.deals:,} deals pass: each solution wins, and never draws while a card plays.")
    if rerate:
        click.echo("Rated again, each has the figures that it records.")


@bank.command()
@_folder_argument
@format_option("seeds", "csv")
def export(folder: Path, format: Literal["seeds", "csv"]) -> None:
    """Print each bank's seeds as one JSON object, or every entry as CSV.

    Banks that fail `bank verify` are refused.

    \b
    Examples:
      golfsolve bank export banks > seeds.json
      golfsolve bank export banks --format csv > deals.csv
    """
    click.echo(export_banks(folder, format), nl=False)


@bank.command()
@_folder_argument
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="[default: DIR/report.html]"
)
@click.option(
    "--game", metavar="URL", help="The game that each level links into.  [default: that of `golfsolve play`]"
)
@jobs_option
@quiet_option
def report(folder: Path, output: Path | None, game: str | None, jobs: int | None, quiet: bool) -> None:
    """Write one HTML page of the banks, level by level, and print its path.

    It names the spikes: levels that some skill finds much harder or easier than those around them.
    It needs the `plot` extra.

    \b
    Example:
      golfsolve bank report banks -o report.html
    """
    from golfsolve.banks.report.page import LOCAL_GAME, report_banks

    click.echo(report_banks(folder, output, progress=not quiet, game=game or LOCAL_GAME, jobs=jobs))


COMMANDS = (bank,)
