"""`classify` and `rate` for callers who want NumPy arrays."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from golfsolve.batch.runner import Runner
from golfsolve.batch.sources import Chunk, DealerLike, DealLike, Source, source_of
from golfsolve.batch.work import CHUNK_SIZES, Job
from golfsolve.game.rules import DEFAULT_RULES, Rules
from golfsolve.progress import progress_bar
from golfsolve.rating.ratings import Ratings, join_ratings

R = TypeVar("R")


def classify(
    deals: Iterable[DealLike],
    *,
    dealer: DealerLike = "mulberry32",
    rules: Rules = DEFAULT_RULES,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> NDArray[np.bool_]:
    """Whether each deal can be won, in the order given."""
    source = source_of(deals, dealer)
    job = Job("classify", source.dealer, rules)
    return np.concatenate(_gather(source, job, job.classify, Runner(jobs, scheduler), progress))


def rate(
    deals: Iterable[DealLike],
    *,
    dealer: DealerLike = "mulberry32",
    rules: Rules = DEFAULT_RULES,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Ratings:
    """The full rating of each deal, in the order given."""
    source = source_of(deals, dealer)
    job = Job("rate", source.dealer, rules)
    return join_ratings(_gather(source, job, job.rate, Runner(jobs, scheduler), progress))


def _gather(source: Source, job: Job, work: Callable[[Chunk], R], runner: Runner, progress: bool) -> list[R]:
    parts, size = [], CHUNK_SIZES[job.task]
    with progress_bar(progress, job.task, source.count(), step=size) as bar:
        for chunk, part in runner.map(work, source.chunks(size)):
            parts.append(part)
            bar.update(len(chunk))
    return parts or [work([])]
