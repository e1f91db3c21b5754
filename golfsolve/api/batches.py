"""The functions that write a batch's results to a file."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from golfsolve.batch.runner import Runner
from golfsolve.batch.sources import DealerLike, DealLike, source_of
from golfsolve.game.rules import DEFAULT_RULES, Rules


def write_results(
    command: Literal["classify", "rate"],
    deals: Iterable[DealLike],
    path: str | os.PathLike[str],
    *,
    dealer: DealerLike = "mulberry32",
    rules: Rules = DEFAULT_RULES,
    format: Literal["csv", "jsonl"] = "csv",
    resume: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> None:
    """Write the file that the command writes, in constant memory. `resume` goes on with an unfinished one."""
    from golfsolve.batch.output import Run
    from golfsolve.batch.work import Job

    source = source_of(deals, dealer)
    job = Job(command, source.dealer, rules)
    Run(source, job, Runner(jobs, scheduler), progress, format).to_file(Path(path), resume)
