"""Running a batch into a stream or a file."""

import logging
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

from filelock import FileLock, Timeout

from golfsolve.atomic import cannot_write, is_stream
from golfsolve.batch.resume import PartialOutput
from golfsolve.batch.runner import Runner
from golfsolve.batch.sources import Chunk, Item, Source, items_of
from golfsolve.batch.work import RowJob
from golfsolve.errors import GolfError, InputError
from golfsolve.formats.notation.seeds import format_seed_ranges
from golfsolve.formats.results.writing import Layout
from golfsolve.progress import progress_bar

_log = logging.getLogger("golfsolve")


@dataclass(frozen=True)
class Run:
    """A batch, what to do with it, and where."""

    source: Source
    job: RowJob
    runner: Runner
    progress: bool = False
    format: str = "csv"

    @property
    def _layout(self) -> Layout:
        return Layout(self.job.columns, self.format)

    def to_stream(self, write: Callable[[bytes], object]) -> None:
        """Pass the output to `write`, piece by piece. Input that fails at once writes nothing."""
        header = self._layout.header()
        for _, rows in self._rows(self.source.count() if self.source.items is None else None):
            write(header + rows)
            header = b""
        write(header)

    def to_file(self, path: Path, resume: bool = False) -> None:
        """Write the output to `path`, which changes only when the run is whole."""
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        if (
            self.source.path
            and path.exists()
            and self.source.path.exists()
            and path.samefile(self.source.path)
        ):
            raise InputError(f"{path} is the input too: choose another name for the output")
        try:
            if is_stream(path):
                with path.open("ab") as device:
                    return self.to_stream(device.write)
            path = path.resolve() if path.is_symlink() else path
            with _sole_writer(path):
                self._write_file(PartialOutput(path, self._recipe()), resume)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise cannot_write(path, error) from None

    def _recipe(self) -> dict[str, object]:
        return {
            "command": self.job.task,
            "seeds": format_seed_ranges(self.source.ranges) or "from an input",
            "dealer": self.source.dealer.label,
            "output_format": self.format,
            **self.job.recipe(),
        }

    def _write_file(self, output: PartialOutput, resume: bool) -> None:
        if output.exists() and not resume:
            raise InputError(
                f"{output.rows_path} is an unfinished run: add --resume to go on, or delete it to start again"
            )
        if resume and not output.exists() and output.path.exists():
            self._confirm_whole(output.path)
            output.state_path.unlink(missing_ok=True)
            return
        if output.exists():
            output.load()
        total = self.source.count()
        rest, skip = self, output.checkpoint.deals
        if self.source.items is not None:
            items = iter(self.source.items)
            if _crc_of_items(islice(items, skip), 0) != output.checkpoint.input_crc:
                raise output.refusal("it was made from other deals")
            rest, skip = replace(self, source=replace(self.source, items=items)), 0
        output.open()
        try:
            rest._fill(output, total, skip)
            output.finish()
        except (KeyboardInterrupt, GolfError, OSError) as error:
            # A full disk may refuse this too. The checkpoint before it is still good.
            with suppress(GolfError, OSError, ValueError):
                output.save()
            failure = cannot_write(output.rows_path, error) if isinstance(error, OSError) else error
            if output.checkpoint.deals:
                failure.add_note(
                    f"{output.rows_path} holds the work so far. To go on, run the same command with --resume."
                )
            raise failure from None
        finally:
            output.close()

    def _fill(self, output: PartialOutput, total: int | None, skip: int) -> None:
        if output.checkpoint.size == 0:
            output.append(self._layout.header(), 0, 0)
        for chunk, rows in self._rows(total, skip, output.checkpoint.deals):
            read = () if self.source.items is None else items_of(chunk, self.source.dealer)
            output.append(rows, len(chunk), _crc_of_items(read, output.checkpoint.input_crc))

    def _confirm_whole(self, path: Path) -> None:
        """A finished file carries no recipe, so the only proof that it is this run's is to compare them."""
        _log.info("%s is not an unfinished run; checking that it holds this run's result", path)
        refusal = InputError(
            f"cannot resume {path}: it was made with other seeds, rules or rating version, or has been cut "
            "or edited. To replace it, leave out --resume"
        )
        with path.open("rb") as file:

            def compare(rows: bytes) -> None:
                if file.read(len(rows)) != rows:
                    raise refusal

            self.to_stream(compare)
            if file.read(1):
                raise refusal

    def _rows(self, total: int | None, skip: int = 0, done: int = 0) -> Iterator[tuple[Chunk, bytes]]:
        size, work = self.job.chunk_size, partial(_rows_of, self.job, self._layout)
        with (
            progress_bar(self.progress, self.job.task, total, done, size) as bar,
            closing(self.runner.map(work, self.source.chunks(size, skip))) as results,
        ):
            for chunk, rows in results:
                yield chunk, rows
                bar.update(len(chunk))


def _rows_of(job: RowJob, layout: Layout, chunk: Chunk) -> bytes:
    ids = chunk if isinstance(chunk, range) else [item.id for item in chunk]
    return layout.rows({"id": ids, **job.values(chunk)})


def _crc_of_items(items: Iterable[Item], crc: int) -> int:
    for item in items:
        crc = zlib.crc32(f"{item.id}\0{item.dealer}\0{item.cards or item.seed}\0".encode(), crc)
    return crc


@contextmanager
def _sole_writer(path: Path) -> Iterator[None]:
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: the folder {path.parent} does not exist")
    lock_path = path.with_name(f"{path.name}.lock")
    try:
        held = FileLock(lock_path, blocking=False).acquire()
    except Timeout:
        raise GolfError(f"another run is writing {path}") from None
    try:
        with held:
            yield
    finally:
        with suppress(OSError):
            lock_path.unlink()
