"""The command line: a thin front for the other layers. Commands import the solver only when they run."""

from itertools import chain

import click

from golfsolve.cli import (
    banks,
    batches,
    bench,
    calibrate,
    coach,
    dealers,
    deals,
    hidden,
    simulate,
    stats,
    variants,
    web,
)
from golfsolve.cli.reporting import ReportingGroup
from golfsolve.version import __version__

_JOBS = {
    "One deal, with the stock known": deals.COMMANDS,
    "One deal, with the stock hidden": (*hidden.COMMANDS, *coach.COMMANDS),
    "Many deals": (*batches.COMMANDS, *simulate.COMMANDS, *stats.COMMANDS, *bench.COMMANDS),
    "Seeds for your own game": (*variants.COMMANDS, *dealers.COMMANDS, *banks.COMMANDS, *calibrate.COMMANDS),
    "In a browser": web.COMMANDS,
}


class _GroupedByJob(ReportingGroup):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for job, commands in _JOBS.items():
            with formatter.section(job):
                formatter.write_dl(
                    [(f"{command.name:{width}}", command.get_short_help_str(80)) for command in commands]
                )


@click.group(
    cls=_GroupedByJob, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, prog_name="golfsolve")
def main() -> None:
    """Solve, rate and design deals of Golf solitaire and its relatives, exactly.

    \b
    Examples:
      golfsolve solve 10
      golfsolve solve 10 --variant tripeaks
      golfsolve rate 1-1000 -o ratings.csv
      golfsolve bank build --out my-banks --size 100
      golfsolve play

    \b
    For tab completion in bash (or zsh_source, fish_source):
      eval "$(_GOLFSOLVE_COMPLETE=bash_source golfsolve)"
    """


for command in chain.from_iterable(_JOBS.values()):
    main.add_command(command)
