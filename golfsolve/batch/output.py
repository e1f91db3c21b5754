"""Running a batch into a stream or a file."""

import json
import logging
import os
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from itertools import chain, islice, starmap, zip_longest
from operator import eq
from pathlib import Path
from typing import Self

from golfsolve.atomic import cannot_write, is_stream, sole_writer
from golfsolve.batch.items import Chunk, Item, items_of
from golfsolve.batch.resume import PartialOutput
from golfsolve.batch.runner import Runner
from golfsolve.batch.sources import Source
from golfsolve.batch.work import NOTES, RowJob, log_notes
from golfsolve.errors import GolfError, InputError, is_closed_pipe
from golfsolve.formats.notation.seeds import format_seed_ranges
from golfsolve.formats.results.columns import OUTPUT_FORMATS, Column, columns_of_first_release
from golfsolve.formats.results.parquet import parquet_rows, require_parquet, write_parquet
from golfsolve.formats.results.writing import Layout, misleading_name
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
    columns: tuple[Column, ...] | None = None
    """The columns to write, if not all the job's."""

    def __post_init__(self) -> None:
        if not isinstance(self.format, str) or self.format not in OUTPUT_FORMATS:
            raise InputError(f"the format must be one of {', '.join(OUTPUT_FORMATS)}, not {self.format!r}")

    def to_stream(self, write: Callable[[bytes], object]) -> None:
        """Pass the output to `write`, piece by piece. Input that fails at once writes nothing."""
        if self._is_parquet:
            raise InputError("Parquet cannot be streamed: name a file with -o")
        header = self._layout.header()
        for _, rows in self._rows(self.source.count() if self.source.ranges else None):
            write(header + rows)
            header = b""
        write(header)

    def to_file(self, path: Path, resume: bool = False) -> None:
        """Write the output to `path`, which changes only when the run is whole."""
        try:
            if path.is_dir():
                raise InputError(f"cannot write {path}: it is a folder")
            self._spare_input(path)
            if is_stream(path):
                with path.open("ab") as device:
                    return self.to_stream(device.write)
            if self._is_parquet:
                require_parquet()
            path = Path(os.path.realpath(path)) if path.is_symlink() else path
            if not path.parent.is_dir():
                raise InputError(f"cannot write {path}: the folder {path.parent} does not exist")
            if warning := misleading_name(path, self.format):
                _log.warning("%s", warning)
            with sole_writer(path):
                self._write_file(PartialOutput(path, self._recipe()), resume)
        except OSError as error:
            raise error if is_stream(path) and is_closed_pipe(error) else cannot_write(path, error) from None

    @property
    def _is_parquet(self) -> bool:
        return self.format == "parquet"

    @property
    def _layout(self) -> Layout:
        return Layout(self.columns or self.job.columns, as_csv=self.format == "csv")

    def _recipe(self) -> dict[str, object]:
        return {
            "command": self.job.task,
            "seeds": format_seed_ranges(self.source.ranges) or "from an input",
            "dealer": self.source.origin.resume_label,
            "output_format": self.format,
            **self.job.recipe(),
        }

    def _spare_input(self, path: Path) -> None:
        if self.source.comes_from(path):
            raise InputError(f"{path} is the input too: choose another name for the output")

    def _write_file(self, output: PartialOutput, resume: bool) -> None:
        if output.is_unfinished():
            if not resume:
                raise InputError(
                    f"{output.rows_path} is an unfinished run: add --resume to go on, "
                    "or delete it to start again"
                )
            output.load()
        elif resume and output.path.exists():
            self._in_columns_of(output.path)._confirm_whole(output.path)
            output.state.path.unlink(missing_ok=True)
            return
        total = self.source.count()
        rest, skip = self, output.checkpoint.deals
        if output.checkpoint.size:
            rest = self._in_columns_of(output.rows_path)
        if self.source.items is not None:
            items = iter(self.source.items)
            if crc_of_items(islice(items, skip), 0) != output.checkpoint.input_crc:
                raise output.state.refusal("it was made from other deals")
            rest, skip = replace(rest, source=replace(self.source, items=items)), 0
        rest._complete(output, total, skip)

    def _in_columns_of(self, path: Path) -> Self:
        """This run, without the columns that had not been added when the file was begun."""
        if (columns := columns_of_first_release(self.job.task)) is None:
            return self
        with path.open("rb") as file:
            if not Layout(columns, self._layout.as_csv).opens(file):
                return self
        added = ", ".join(column.name for column in self.job.columns[len(columns) :])
        _log.info("%s comes from an earlier golfsolve, and keeps its columns: it lacks %s", path, added)
        return replace(self, columns=columns)

    def _complete(self, output: PartialOutput, total: int | None, skip: int) -> None:
        output.open()
        try:
            if output.checkpoint.size == 0:
                output.append(self._layout.header(), 0, 0)
            for chunk, rows in self._rows(total, skip, output.checkpoint.deals):
                read = () if self.source.items is None else items_of(chunk, self.source.dealer)
                self._spare_input(output.path)  # A pipe or an iterator shows its file only as it is read.
                output.append(rows, len(chunk), crc_of_items(read, output.checkpoint.input_crc))
            output.finish(partial(write_parquet, self.job.columns) if self._is_parquet else None)
        except (KeyboardInterrupt, GolfError, OSError, MemoryError) as error:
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

    def _confirm_whole(self, path: Path) -> None:
        """A finished file carries no recipe, so the only proof that it is this run's is to compare them."""
        _log.info("%s is not an unfinished run; checking that it holds this run's result", path)
        if not (self._matches_parquet(path) if self._is_parquet else self._matches_text(path)):
            raise InputError(
                f"cannot resume {path}: it was made with other seeds, rules or rating version, or has been "
                "cut or edited. To replace it, leave out --resume"
            )

    def _matches_text(self, path: Path) -> bool:
        with path.open("rb") as file, closing(self._pieces()) as pieces:
            for line in chain.from_iterable(map(BytesIO, chain([self._layout.header()], pieces))):
                # The first release put an apostrophe before a negative id, as before a formula.
                if file.readline(len(line) + 1).replace(b"'-", b"-", line.startswith(b"-")) != line:
                    return False
            return not file.read(1)

    def _matches_parquet(self, path: Path) -> bool:
        with closing(self._pieces()) as pieces:
            expected = (json.loads(line) for piece in pieces for line in piece.splitlines())
            return all(starmap(eq, zip_longest(expected, parquet_rows(path), fillvalue="no row")))

    def _pieces(self) -> Generator[bytes, None, None]:
        return (rows for _, rows in self._rows(self.source.count()))

    def _rows(self, total: int | None, skip: int = 0, done: int = 0) -> Iterator[tuple[Chunk, bytes]]:
        size, work = self.job.chunk_size, partial(_rows_of, self.job, self._layout)
        with (
            progress_bar(self.progress, self.job.task, total, done, size) as bar,
            closing(self.runner.map(work, self.source.chunks(size, skip))) as results,
        ):
            for chunk, (rows, notes) in results:
                log_notes(chunk, notes)
                yield chunk, rows
                bar.update(len(chunk))


def crc_of_items(items: Iterable[Item], crc: int) -> int:
    """`crc`, carried on over more deals. A run resumes only if the deals that it has done are the same."""
    for item in items:
        crc = zlib.crc32(f"{item.id}\0{item.dealer}\0{item.cards or item.seed}\0".encode(), crc)
    return crc


def _rows_of(job: RowJob, layout: Layout, chunk: Chunk) -> tuple[bytes, Sequence[str]]:
    ids = chunk if isinstance(chunk, range) else [item.id for item in chunk]
    values = job.values(chunk)
    return layout.rows({"id": ids, **values}), values.get(NOTES, ())
