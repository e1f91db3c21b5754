"""The command line: a thin front for the other layers. Commands import the solver only when they run."""

import click

from golfsolve.cli import banks, batches, bench, deals, web
from golfsolve.cli.reporting import ReportingGroup
from golfsolve.version import __version__


@click.group(
    cls=ReportingGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, prog_name="golfsolve")
def main() -> None:
    """Solve and rate Golf solitaire deals exactly, and build banks of winnable ones.

    \b
    Examples:
      golfsolve solve 10
      golfsolve rate 1-1000 -o ratings.csv
      golfsolve bank build --out my-banks --size 100
      golfsolve play

    \b
    For tab completion in bash (or zsh_source, fish_source):
      eval "$(_GOLFSOLVE_COMPLETE=bash_source golfsolve)"
    """


for command in (
    deals.deal,
    deals.solve,
    deals.hint,
    deals.check,
    deals.identify,
    batches.classify,
    batches.rate,
    batches.stats,
    banks.bank,
    bench.bench,
    web.play,
    web.site,
):
    main.add_command(command)
