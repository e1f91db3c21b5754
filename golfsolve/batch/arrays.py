"""`classify` and `rate` for callers who want NumPy arrays."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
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
    parts = _gather(source, job, job.classify, Runner(jobs, scheduler), progress)
    return np.concatenate([part for _, part in parts])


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
    parts = _gather(source, job, job.rate, Runner(jobs, scheduler), progress)
    return join_ratings([replace(part, ids=_ids_of(chunk)) for chunk, part in parts])


def _ids_of(chunk: Chunk) -> NDArray[np.object_]:
    return np.array([str(item) if isinstance(item, int) else item.id for item in chunk], object)


def _gather(
    source: Source, job: Job, work: Callable[[Chunk], R], runner: Runner, progress: bool
) -> Iterator[tuple[Chunk, R]]:
    """Each chunk with its result. An empty batch is one empty chunk."""
    size, is_empty = CHUNK_SIZES[job.task], True
    with progress_bar(progress, job.task, source.count(), step=size) as bar:
        for chunk, part in runner.map(work, source.chunks(size)):
            yield chunk, part
            is_empty = False
            bar.update(len(chunk))
    if is_empty:
        yield [], work([])
